//! Applies the tenant's own placement rule: its annotation, and its PlacementPolicy.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use pilotage_crds::{DecidedBy, Departures, Rejection, TaintEffect, Trouble, names};
use pilotage_model::Selector;
use pilotage_model::text::{counted, some_of, truncate};

use super::flapping::RecentDepartures;
use super::guardrails::Guardrail;
use super::pick::pick;
use super::replaced::Tiers;
use super::score::score_candidates;
use super::shortlist::{RejectionCause, Shortlist, false_filter};
use crate::evaluator::Choice;
use crate::fleet::{Absence, Reads};
use crate::hold::{Blocker, Hold};
use crate::hooks::PolicyHook;
use crate::policy::{Params, PlacementRule, Policy};
use crate::problem::{Problem, ProblemExt, field_path};
use crate::stages::context::{Context, Detail};
use crate::taint::Taint;

/// How many rejections of each cause a status shows.
const SHOWN_REJECTIONS: usize = 20;
/// A cluster counts as having this taint while its agent is not alive.
const NOT_READY_TAINT: &str = "pilotage.dev/not-ready";

/// A cluster that the last decision had chosen, and that this one leaves out.
pub(crate) struct LeftOut {
    pub(crate) name: String,
    pub(crate) why: String,
    /// Its score, if it has lost only by its rank.
    pub(crate) score: Option<f64>,
}

pub(super) struct Placer<'a> {
    context: &'a Context<'a>,
    policy: Option<&'a Policy>,
    rule: &'a PlacementRule,
    annotation: Option<Selector>,
    guardrails: &'a [Guardrail<'a>],
    /// The previous clusters that would still be candidates if there were no guardrails.
    pub(super) wanted: BTreeSet<u32>,
    shortlist: Shortlist<'a>,
    pub(super) warnings: Vec<Problem>,
    pub(super) decided_by: Option<DecidedBy>,
    pub(super) departures: Vec<Departures>,
    /// When a hold for flapping ends.
    pub(super) expiry: Option<Timestamp>,
}

impl<'a> Placer<'a> {
    pub(super) fn new(
        context: &'a Context<'a>,
        policy: Option<&'a Policy>,
        default_rule: &'a PlacementRule,
        guardrails: &'a [Guardrail<'a>],
    ) -> Self {
        let (annotation, wanted, warnings, decided_by, departures, expiry) = Default::default();
        let mut shortlist = Shortlist::new(&context.view);
        shortlist.keeps_scores = context.detail == Detail::Explain;
        Self {
            context,
            policy,
            rule: default_rule,
            annotation,
            guardrails,
            wanted,
            shortlist,
            warnings,
            decided_by,
            departures,
            expiry,
        }
    }

    /// Falls back on the previous clusters that are not evicted, and rejects all others.
    pub(super) fn keep_previous(&mut self, evicted: &BTreeSet<u32>) -> Vec<Choice> {
        self.apply_guardrails();
        self.shortlist.reject_remaining(RejectionCause::Held);
        let mut kept = self.context.previous.clone();
        kept.retain(|choice| !evicted.contains(&choice.cluster));
        for choice in &kept {
            self.shortlist.set(choice.cluster, None);
        }
        kept
    }

    /// Returns the rejections to show, and the total for each reason.
    pub(super) fn rejections(&self) -> (Vec<Rejection>, BTreeMap<String, u32>) {
        let limit = if self.context.detail == Detail::Explain { usize::MAX } else { SHOWN_REJECTIONS };
        self.shortlist.rejections(limit, |cluster, cause| self.describe(cluster, cause))
    }

    /// See [`Placement::confirms_status`](super::Placement::confirms_status). The arguments are the result of
    /// [`Self::rejections`].
    pub(super) fn confirms_status(&self, shown: &[Rejection], counts: &BTreeMap<String, u32>) -> bool {
        let placement = self.context.observed.placement.as_ref();
        let Some(stored) = placement.and_then(|placement| placement.status.as_ref()) else { return false };
        let still_holds = |earlier: &Rejection| match shown.binary_search_by(|now| now.name.cmp(&earlier.name)) {
            Ok(position) => shown[position] == *earlier,
            Err(_) => self.shortlist.view.fleet().index_of(&earlier.name).is_some_and(|index| {
                let is_same = |cause: RejectionCause| {
                    cause.reason() == earlier.reason && self.describe(index, cause) == earlier.message
                };
                self.shortlist.cause(index).is_some_and(is_same)
            }),
        };
        stored.rejected_counts.values().map(|count| *count as usize).sum::<usize>() > stored.rejected.len()
            && stored.rejected_counts.iter().all(|(reason, count)| counts.get(reason).is_some_and(|now| now >= count))
            && stored.rejected.iter().all(still_holds)
    }

    pub(super) fn first_removed(&self) -> Option<LeftOut> {
        let mut previous = self.context.previous.iter().map(|choice| choice.cluster);
        let (index, cause) = previous.find_map(|index| Some((index, self.shortlist.cause(index)?)))?;
        Some(LeftOut {
            name: self.shortlist.view.fleet().cluster(index).name.clone(),
            why: self.describe(index, cause),
            score: if cause == RejectionCause::Count { self.shortlist.scores.get(&index).copied() } else { None },
        })
    }

    pub(super) fn choose(&mut self) -> Result<Vec<Choice>, Blocker> {
        let previous = &self.context.previous;
        self.annotation = self.read_annotation()?;
        let hook = self.policy.map(|policy| PolicyHook::new(&self.context.hooks, policy));
        if let Some(hook) = &hook {
            self.rule = hook.rule()?;
        }
        self.find_candidates();
        let previous_indexes = previous.iter().map(|choice| choice.cluster);
        self.wanted.extend(previous_indexes.filter(|cluster| self.shortlist.cause(*cluster).is_none()));
        self.apply_guardrails();
        let (scored, reads) = match &hook {
            Some(hook) => {
                let scores = score_candidates(hook, self.context.detail, &mut self.shortlist, &mut self.warnings)?;
                self.decided_by = Some(DecidedBy {
                    policy: hook.policy.id.key.name.clone(),
                    generation: hook.policy.generation,
                    plugin_digest: scores.plugin_digest,
                    params_digest: hook.params().ok().and_then(Params::digest).map(str::to_owned),
                });
                (scores.choices, scores.reads)
            }
            None => (self.shortlist.unscored(), Reads::default()),
        };
        let tiers = match self.rule.replace_after {
            Some(_) => Tiers::of(&self.context.last, &self.context.view),
            None => Tiers::default(),
        };
        let chosen = pick(scored, self.rule, self.context.inputs.gateway.key(), &tiers, &mut self.shortlist);
        if let Some(policy) = self.policy {
            self.guard_unreported(policy, &reads)?;
        }
        self.guard_minimum(previous, chosen.len())?;
        if let Some(policy) = self.policy {
            self.guard_flapping(policy, &reads, &chosen)?;
        }
        Ok(chosen)
    }

    /// The previous clusters that the hook's answers have cost their place.
    fn dropped_by_hook(&self) -> impl Iterator<Item = u32> {
        let previous = self.context.previous.iter().map(|choice| choice.cluster);
        previous.filter(|cluster| self.shortlist.cause(*cluster).is_some_and(RejectionCause::follows_from_hook))
    }

    /// Fails if the gateway would leave a cluster for lack of properties that its agent has yet to report.
    fn guard_unreported(&self, policy: &Policy, reads: &Reads) -> Result<(), Blocker> {
        let clusters = self.dropped_by_hook().map(|index| (index, self.shortlist.view.fleet().cluster(index)));
        let unreported = clusters.filter(|(index, cluster)| cluster.ready && reads.misses_report(*index, cluster));
        let names = some_of(unreported.map(|(_, cluster)| &cluster.name));
        let message = format!(
            "it would remove {names}, whose agent has not reported the properties that it reads; upgrade the agent"
        );
        if names.is_empty() {
            Ok(())
        } else {
            Err(Blocker::held(Hold::MISSING_PROPERTIES, policy.id.error("spec", message)))
        }
    }

    /// Fails if the hook moves the gateway back and forth, and otherwise notes the clusters that it leaves.
    fn guard_flapping(&mut self, policy: &Policy, reads: &Reads, chosen: &[Choice]) -> Result<(), Blocker> {
        let Context { view, last, .. } = self.context;
        if !reads.is_volatile() && policy.body()?.tick.is_none() {
            return Ok(());
        }
        let recent = RecentDepartures::of(self.context, self.decided_by.as_ref());
        let staying = chosen.iter().filter(|choice| view.is_placed(choice.cluster)).count();
        // A cluster that is replaced, tainted or removed has to be left, wherever that leads.
        let is_forced = staying + self.dropped_by_hook().count() < last.clusters.len();
        if let Some((blocker, end)) = recent.hold(self.context, policy, chosen).filter(|_| !is_forced) {
            self.expiry = Some(end);
            return Err(blocker);
        }
        self.departures = recent.with(self.dropped_by_hook().map(|index| &view.fleet().cluster(index).name));
        Ok(())
    }

    fn read_annotation(&mut self) -> Result<Option<Selector>, Blocker> {
        let gateway = &self.context.inputs.gateway;
        let mut present = [names::PLACEMENT, names::PLACEMENT_ALIAS]
            .into_iter()
            .filter_map(|key| Some((key, gateway.annotation(key)?)));
        let Some((key, text)) = present.next() else { return Ok(None) };
        if let Some((alias, _)) = present.next().filter(|(_, other)| *other != text) {
            let message = format!("is ignored, because {key} is set too; remove one of them");
            self.warnings.push(gateway.id.warning(field_path("metadata.annotations", alias), message));
        }
        let parsed = if text.trim().is_empty() {
            Err("is blank; give a label selector such as region=eu, or remove the annotation".to_owned())
        } else {
            text.parse().map_err(|mistake| format!("is not a label selector: {mistake}"))
        };
        parsed.map(Some).map_err(|message| {
            Blocker::held(Hold::INVALID_ANNOTATION, gateway.id.error(field_path("metadata.annotations", key), message))
        })
    }

    fn find_candidates(&mut self) {
        if self.annotation.is_none() && self.policy.is_none() {
            return self.shortlist.reject_remaining(RejectionCause::NoRule);
        }
        let view = self.shortlist.view;
        let not_ready = Taint::new(NOT_READY_TAINT, TaintEffect::NoSchedule);
        for &index in view.fleet().restricted() {
            let (cluster, is_placed) = (view.fleet().cluster(index), view.is_placed(index));
            if self.untolerated_taint(index).is_some() {
                self.shortlist.set(index, Some(RejectionCause::Taint));
            } else if (cluster.absence.is_some() && !is_placed)
                || (!cluster.ready && not_ready.keeps_away(is_placed, &self.rule.tolerations))
            {
                self.shortlist.set(index, Some(RejectionCause::NotReady));
            }
        }
        if let Some(selector) = &self.annotation {
            self.shortlist.require(selector, RejectionCause::Annotation);
        }
        self.shortlist.require(&self.rule.selector, RejectionCause::Selector);
        if let Some(key) = &self.rule.spread_by {
            self.shortlist.require_label(key, RejectionCause::SpreadLabel);
        }
        // Scaling to zero must work even if the hook would fail.
        if self.rule.count == Some(0) {
            self.shortlist.reject_remaining(RejectionCause::Count);
        }
    }

    /// Removes the clusters that a guardrail keeps out. That reason replaces any of the tenant's, because fixing the
    /// tenant's rule would not bring the cluster back.
    fn apply_guardrails(&mut self) {
        for guardrail in self.guardrails {
            let clusters = 0..self.shortlist.view.fleet().clusters().len() as u32;
            for cluster in clusters.filter(|cluster| guardrail.keeps_out(*cluster)) {
                self.shortlist.set(cluster, Some(RejectionCause::Guardrail));
            }
        }
    }

    /// Fails if the result would remove clusters and leave fewer than `minClusters`.
    fn guard_minimum(&self, previous: &[Choice], left: usize) -> Result<(), Blocker> {
        let minimum = if self.rule.count == Some(0) { 0 } else { self.rule.min_clusters };
        // Clusters that a guardrail excludes do not count, since no hold could keep the gateway there.
        let lost = || {
            let lost =
                previous.iter().filter_map(|choice| Some((choice.cluster, self.shortlist.cause(choice.cluster)?)));
            lost.filter(|(_, cause)| *cause != RejectionCause::Guardrail)
        };
        if left >= minimum || lost().next().is_none() {
            return Ok(());
        }
        let fleet = self.shortlist.view.fleet();
        let lost = some_of(
            lost().map(|(index, cause)| format!("{} ({})", fleet.cluster(index).name, self.describe(index, cause))),
        );
        let outcome = format!(
            "the result would remove {lost} and leave {}, fewer than minClusters: {minimum}",
            counted(left, "cluster")
        );
        let gateway = &self.context.inputs.gateway;
        let alias = gateway.annotation(names::PLACEMENT).is_none() && self.annotation.is_some();
        let problem = match self.policy {
            Some(policy) => policy.id.error("spec.minClusters", format!("{outcome}; to allow that, lower minClusters")),
            None => gateway.id.error(
                field_path("metadata.annotations", if alias { names::PLACEMENT_ALIAS } else { names::PLACEMENT }),
                format!("{outcome}; to allow that, add a PlacementPolicy with minClusters: 0"),
            ),
        };
        Err(Blocker::held(Hold::TOO_FEW_CLUSTERS, problem))
    }

    fn untolerated_taint(&self, index: u32) -> Option<&Taint> {
        let view = self.shortlist.view;
        view.fleet()
            .cluster(index)
            .taints
            .iter()
            .find(|taint| taint.keeps_away(view.is_placed(index), &self.rule.tolerations))
    }

    fn describe(&self, index: u32, cause: RejectionCause) -> String {
        let labels = &self.shortlist.view.fleet().cluster(index).labels;
        let note = || self.shortlist.notes.get(&index).map(|note| truncate(note, 512));
        let spread_by = self.rule.spread_by.as_deref().unwrap_or_default();
        match cause {
            RejectionCause::NoRule => "the gateway has no placement annotation and no PlacementPolicy".to_owned(),
            RejectionCause::Guardrail => {
                let firm = self.guardrails.iter().find(|guardrail| guardrail.excludes(index));
                let any = || self.guardrails.iter().find(|guardrail| guardrail.keeps_out(index));
                firm.or_else(any).map(|guardrail| guardrail.describe(index)).unwrap_or_default()
            }
            RejectionCause::Taint => self
                .untolerated_taint(index)
                .map(|taint| format!("the taint {taint} is not tolerated"))
                .unwrap_or_default(),
            RejectionCause::NotReady => match self.shortlist.view.fleet().cluster(index).absence {
                Some(Absence::Unseen) => "its agent has never called, so it takes no gateways".to_owned(),
                Some(Absence::Missing) => "its Secret is missing, so it takes no new gateways".to_owned(),
                None => "its agent is not alive, so it takes no new gateways".to_owned(),
            },
            RejectionCause::Annotation => {
                self.annotation.as_ref().and_then(|selector| selector.mismatch(labels)).unwrap_or_default()
            }
            RejectionCause::Selector => self.rule.selector.mismatch(labels).unwrap_or_default(),
            RejectionCause::SpreadLabel => format!("{spread_by} is not set, and spreadBy needs it"),
            RejectionCause::Filter => false_filter(note()),
            RejectionCause::Plugin => note().unwrap_or_else(|| "the plugin did not choose it".to_owned()),
            RejectionCause::Error => note().unwrap_or_default(),
            RejectionCause::Spread => format!(
                "{spread_by} {} already has maxPerValue: {}",
                labels.get(spread_by).map_or("", String::as_str),
                self.rule.max_per_value.unwrap_or_default(),
            ),
            RejectionCause::Count if self.rule.spread_by.is_some() => {
                format!(
                    "count: {} was reached by rank and by spread over {spread_by}{}",
                    self.rule.count.unwrap_or_default(),
                    self.comparison(index).unwrap_or_default()
                )
            }
            RejectionCause::Count => {
                let count = self.rule.count.unwrap_or_default();
                format!(
                    "count: {count} was reached by clusters that rank higher{}",
                    self.comparison(index).unwrap_or_default()
                )
            }
            RejectionCause::Replaced => {
                let troubled = &self.context.last.troubled;
                let name = &self.shortlist.view.fleet().cluster(index).name;
                let was_silent =
                    troubled.iter().any(|cluster| cluster.name == *name && cluster.trouble == Trouble::Silent);
                let what = if was_silent { "its agent was silent" } else { "it failed the gateway" };
                format!("{what} for replaceAfter, so it ranks last until the PlacementPolicy is edited")
            }
            RejectionCause::Held if self.context.previous.is_empty() => {
                "the placement is held, and there is no earlier decision".to_owned()
            }
            RejectionCause::Held => "the last decision stays, and did not choose it".to_owned(),
        }
    }

    /// Compares a cluster's score with that of the last cluster to be picked, if the plan is to be explained.
    fn comparison(&self, index: u32) -> Option<String> {
        let score = self.shortlist.scores.get(&index)? + 0.0;
        let view = self.shortlist.view;
        // Under a spread, a cluster competes first with those that have the same value of the label.
        let value = |cluster: u32| view.fleet().cluster(cluster).labels.get(self.rule.spread_by.as_ref()?);
        let rival = self.shortlist.picked.iter().rfind(|picked| value(picked.cluster) == value(index));
        let winner = rival.or(self.shortlist.picked.last())?;
        let name = &view.fleet().cluster(winner.cluster).name;
        Some(if winner.score > score {
            format!(": its score is {score}, and {name} has {}", winner.score + 0.0)
        } else if view.is_placed(winner.cluster) && !view.is_placed(index) {
            format!(": its score of {score} ties with {name}, which has the gateway already")
        } else {
            format!(": its score of {score} ties with {name}, which comes first in this gateway's order")
        })
    }

    pub(super) fn why_nowhere(&self) -> String {
        let inputs = self.context.inputs;
        let namespace = &inputs.gateway.key().namespace;
        if self.annotation.is_none() && self.policy.is_none() {
            format!("add the annotation {}, or a PlacementPolicy", names::PLACEMENT)
        } else if inputs.lacks_tenant_label {
            format!("to use the shared clusters, the Namespace {namespace} needs the label {}: \"true\"", names::TENANT)
        } else if inputs.fleet.clusters().is_empty() {
            format!("no cluster is registered in the namespace {namespace}")
        } else {
            format!(
                "none of {} is chosen; `pilotage explain` says why",
                counted(inputs.fleet.clusters().len(), "cluster")
            )
        }
    }
}
