//! Begins a rollout when a cluster lacks its revision, and says what caused that.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{Edit, Kind, Rollout, RolloutStep, names};
use pilotage_model::text::some_of;

use super::{Runner, add};
use crate::edit::{MAX_EDITS, describe, spoken};
use crate::gate::{can_revert, is_unfinished, lists};
use crate::stages::render::short_digest;
use crate::time::stamp;

impl Runner<'_, '_> {
    pub(super) fn begin_if_needed(&mut self) {
        let (staging, state) = (&self.progress.plan.targets.staging, &self.state);
        let is_superseded = !staging.is_undo
            && self.members.all().any(|member| {
                let is_foreign = member.target.wanted_revision().is_some_and(|wanted| !lists(&state.revisions, wanted));
                !member.is_leaving && member.delivery.is_some() && member.is_behind() && is_foreign
            });
        let is_reopened = || {
            let is_at_once = self.is_at_once();
            let mut pending = self.pending().into_iter();
            pending.any(|member| (member.is_alive() || is_at_once) && !lists(&state.reverting, member.name()))
        };
        if is_superseded || state.undo != staging.is_undo || (state.step == RolloutStep::Complete && is_reopened()) {
            self.begin();
        } else if self.progress.plan.gateway.annotation(names::UNDO) != Some(&state.name) {
            // An edit that changes no revision must not keep the user from undoing this rollout.
            self.state.sources.clone_from(&staging.sources_digest);
        }
    }

    fn begin(&mut self) {
        self.take_over_clusters_on_trial();
        let (old, staging) = (self.state.clone(), &self.progress.plan.targets.staging);
        let now = stamp(self.progress.observed.now);
        self.state = Rollout {
            step: RolloutStep::Starting,
            since: now.clone(),
            started: now,
            undo: staging.is_undo,
            position: 0,
            stage: 0,
            passed: 0,
            clusters: Vec::new(),
            batch: Vec::new(),
            only_adds: false,
            failing: None,
            failure: String::new(),
            ..old.clone()
        };
        if staging.is_undo {
            if !old.undo {
                self.note(format!("the rollout {} is being undone", old.name), String::new(), Vec::new());
            }
            return;
        }

        let pending = self.members.all().filter(|member| self.is_pending(*member));
        let revisions: BTreeSet<&String> = pending.filter_map(|member| member.target.wanted_revision()).collect();
        self.state.revisions = revisions.into_iter().cloned().collect();
        self.state.sources.clone_from(&staging.sources_digest);
        self.state.name = self.new_name(!old.name.is_empty());
        self.remember_earlier_revision(is_unfinished(&old));
        if self.state.revisions.is_empty() {
            return;
        }
        // A cluster that was passed over gets the same revision, for the same cause.
        let is_resumed = self.state.revisions.iter().all(|revision| lists(&old.revisions, revision));
        let mut edits = Vec::new();
        if !is_resumed || old.sources != self.state.sources {
            (self.state.edited, self.state.cause, edits) = self.find_cause();
        }
        self.note(format!("the rollout {} began", self.state.name), self.state.cause.clone(), edits);
    }

    /// The clusters that were trying an earlier rollout's revision keep their last good one and their place out of DNS.
    fn take_over_clusters_on_trial(&mut self) {
        let is_trying = matches!(self.state.step, RolloutStep::Trying | RolloutStep::Probing) && !self.state.undo;
        let batch = if is_trying { self.members.named(&self.state.batch) } else { Vec::new() };
        let on_trial = batch.into_iter().chain(self.members.named(&self.state.reverting)).filter(|member| {
            member.delivery.is_some_and(|delivery| can_revert(delivery, &self.state.name, &self.state.unproven))
        });
        let on_trial: Vec<String> = on_trial.map(|member| member.name().clone()).collect();
        self.state.reverting.retain(|name| on_trial.contains(name));
        add(&mut self.state.unproven, on_trial);

        // A cluster whose last good revision is wanted again, or that cannot be rendered, has nothing to try.
        let returning = self.members.named(&self.state.unproven).into_iter().filter(|member| {
            let previous = member.delivery.and_then(|delivery| delivery.previous.as_ref());
            previous.is_some_and(|previous| {
                member.target.wanted_revision().is_none_or(|wanted| *wanted == previous.revision)
            })
        });
        add(&mut self.state.reverting, returning.map(|member| member.name().clone()));
    }

    /// The name follows from the revisions, so that an undo outlasts the loss of the GatewayPlacement. If there was an
    /// earlier rollout, an annotation with that name is left over from it, and must not apply to this one.
    fn new_name(&self, has_predecessor: bool) -> String {
        let gateway = &self.progress.plan.gateway;
        let mut name = short_digest([&gateway.uid].into_iter().chain(&self.state.revisions));
        while has_predecessor && [names::PROMOTE, names::UNDO].iter().any(|key| gateway.annotation(key) == Some(&name))
        {
            name = short_digest([name]);
        }
        name
    }

    /// Notes the hosts and the certificates that the new revision drops, which the clusters that are behind still need.
    fn remember_earlier_revision(&mut self, keeps_older: bool) {
        let (plan, state) = (self.progress.plan, &mut self.state);
        if !keeps_older {
            state.earlier_hosts.clear();
            state.earlier_certificates.clear();
        }
        let Some(last) = self.progress.last() else { return };
        add(&mut state.earlier_hosts, last.hosts.iter().cloned());
        state
            .earlier_hosts
            .retain(|host| !plan.hosts.by_name.contains_key(host) && self.progress.record(host).is_some());
        let mut known: BTreeSet<String> = plan.certificates.chosen.iter().map(|chosen| chosen.secret.clone()).collect();
        state.earlier_certificates.extend(last.certificates.iter().cloned());
        state.earlier_certificates.retain(|earlier| {
            let is_delivered = last.secrets.contains(&format!("{}/{}", plan.gateway.key().namespace, earlier.secret));
            earlier.issuer_ref.is_some() && is_delivered && known.insert(earlier.secret.clone())
        });
    }

    /// Returns the objects that were edited, the cause in words, and the edits for the history.
    fn find_cause(&self) -> (Vec<String>, String, Vec<Edit>) {
        let staging = &self.progress.plan.targets.staging;
        let no_sources = BTreeMap::new();
        let old = self.progress.last().map_or(&no_sources, |last| &last.sources);
        let mut edited = Vec::new();
        for object in old.keys().chain(staging.sources.keys()).collect::<BTreeSet<_>>() {
            let is = |kind: Kind| object.split('/').next() == Some(kind.name());
            let phrase = match (old.get(object), staging.sources.get(object)) {
                (old, new) if old == new => continue,
                _ if old.is_empty() => continue,
                _ if is(Kind::ListenerSet) => "its ListenerSets changed".to_owned(),
                _ if is(Kind::HTTPRoute) => "its routes changed".to_owned(),
                (Some(_), Some(_)) if is(Kind::GatewayClass) => {
                    format!("the parameters of {} were edited", spoken(object))
                }
                (Some(_), Some(_)) => format!("{} was edited", spoken(object)),
                // The Gateway has named another class, which its own edit says.
                _ if is(Kind::GatewayClass) => continue,
                (None, _) => format!("{} began to apply", spoken(object)),
                (_, None) => format!("{} was deleted or stopped applying", spoken(object)),
            };
            edited.push((object.clone(), phrase));
        }
        let gateway = self.progress.plan.gateway.id.to_string();
        let effects = staging.edits.iter().map(|edit| match edit.field.as_str() {
            "" => format!("{} {}", spoken(&edit.object), describe(edit)),
            field if edit.object == gateway => format!("{field} {}", describe(edit)),
            field => format!("{field} of {} {}", spoken(&edit.object), describe(edit)),
        });
        let parts = [some_of(edited.iter().map(|(_, phrase)| phrase)), Vec::from_iter(effects).join(" and ")];
        let cause = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(", so ");

        let objects: Vec<String> = edited.into_iter().map(|(object, _)| object).take(MAX_EDITS * 4).collect();
        let others = objects.iter().filter(|object| **object != gateway && !object.ends_with('*')).take(MAX_EDITS);
        let others = others.map(|object| Edit { object: object.clone(), ..Edit::default() });
        let edits = others.chain(staging.edits.iter().cloned()).collect();
        (objects, cause, edits)
    }
}
