//! Which clusters get a gateway.
//!
//! Shared policies, taints, the annotation and `clusterSelector` leave the candidates; the hook narrows
//! and scores them; the best are picked; and a result that would leave too few is held.

mod guardrails;
mod hook;
mod pick;
mod shortlist;

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{DecidedBy, GatewayPlacementSpec, Rejection, TaintEffect, names};

use self::guardrails::{Enforcement, Guardrail};
pub(crate) use self::hook::read_weight;
use self::hook::{Hook, unscored};
use self::shortlist::{Cause, Shortlist};
use crate::evaluator::Choice;
use crate::fleet::{Absence, Fleet, FleetView};
use crate::hold::{Hold, Stop};
use crate::plan::{Context, Detail};
use crate::policy::{Form, PlacementRule, Policy, Rule};
use crate::precedence::Winners;
use crate::problem::{Blame, Problem, field_path};
use crate::selector::Selector;
use crate::taint::Taint;
use crate::text::{counted, some_of, truncate};

/// How many rejections of each cause a status shows.
const SHOWN_REJECTIONS: usize = 20;

/// The taint that a cluster counts as having while its agent is not alive.
const NOT_READY_TAINT: &str = "pilotage.dev/not-ready";

pub(crate) struct Decision {
    /// By name. When stopped, these are the clusters of last time.
    pub(crate) chosen: Vec<Choice>,
    pub(crate) stop: Option<Stop>,
    /// The clusters that have the gateway, and that a shared policy takes it from at once.
    pub(crate) evicted: BTreeSet<u32>,
    /// The chosen clusters that some shared policy has not admitted. They keep a Delivery, and get no first one.
    pub(crate) unadmitted: BTreeSet<u32>,
    pub(crate) decided_by: Option<DecidedBy>,
    pub(crate) rejected: Vec<Rejection>,
    pub(crate) rejected_counts: BTreeMap<String, u32>,
    /// Why nothing is chosen, when that was neither held nor asked for.
    pub(crate) nowhere: Option<String>,
    pub(crate) warnings: Vec<Problem>,
}

/// The last decision, less the clusters that are no longer registered.
pub(crate) fn standing(last: &GatewayPlacementSpec, fleet: &Fleet) -> Vec<Choice> {
    let chosen = last.clusters.iter().map(|cluster| (&cluster.name, cluster.score, cluster.weight));
    // A move whose destination has vanished is called off, so that its origin is not lost as well.
    let called_off = last.awaited.iter().any(|name| fleet.index_of(name).is_none());
    let returned = last.draining.iter().filter(|_| called_off).map(|name| (name, 0.0, None));
    let mut choices: Vec<_> = chosen
        .chain(returned)
        .filter_map(|(name, score, weight)| Some(Choice { cluster: fleet.index_of(name)?, score, weight }))
        .collect();
    choices.sort_by_key(|choice| choice.cluster);
    choices.dedup_by_key(|choice| choice.cluster);
    choices
}

/// Decides, unless `blocked` says why nothing can be decided, and notes what each policy did.
pub(crate) fn decide(
    context: &Context<'_>,
    winners: &mut Winners<'_>,
    view: &FleetView,
    last: &GatewayPlacementSpec,
    mut standing: Vec<Choice>,
    blocked: Option<Stop>,
) -> Decision {
    let policy = winners.placement.map(AsRef::as_ref);
    let guardrails: Vec<_> = winners.guardrails.iter().map(|policy| Guardrail::run(context, policy, view)).collect();
    let built_in = PlacementRule::default();
    let mut placer = Placer {
        context,
        policy,
        rule: &built_in,
        annotation: None,
        guardrails: &guardrails,
        wanted: BTreeSet::new(),
        shortlist: Shortlist::new(view),
        warnings: Vec::new(),
        plugin_digest: None,
    };
    let blocked = blocked.or_else(|| guardrails.iter().find_map(|it| it.stop.clone()));
    let result = blocked.map_or_else(|| placer.choose(&standing), Err);
    let enforcement = Enforcement::settle(&guardrails, &standing, result.is_ok().then_some(&placer.wanted));
    let draining = last.draining.iter().filter_map(|name| view.fleet().index_of(name));
    let had_it = standing.iter().map(|choice| choice.cluster).chain(draining);
    let evicted: BTreeSet<u32> = had_it.filter(|cluster| enforcement.evicts(*cluster)).collect();
    // The tenant's own failure comes first, since that is the one that they can mend.
    let (chosen, stop) = match result.and_then(|chosen| enforcement.stops.first().cloned().map_or(Ok(chosen), Err)) {
        Ok(chosen) => (chosen, None),
        Err(stop) => {
            placer.apply_guardrails();
            placer.shortlist.reject_remaining(Cause::Held);
            standing.retain(|choice| !evicted.contains(&choice.cluster));
            standing.iter().for_each(|choice| placer.shortlist.set(choice.cluster, None));
            (standing, Some(stop))
        }
    };
    stop.iter().for_each(|stop| winners.note_stop(winners.placement, stop));
    for stop in guardrails.iter().flat_map(|it| &it.stop).chain(&enforcement.stops) {
        winners.note_stop(None, stop);
    }
    for guardrail in &guardrails {
        guardrail.shortfall().into_iter().for_each(|effect| winners.note(&guardrail.policy.id, effect));
        placer.warnings.extend(guardrail.warnings.iter().cloned());
    }
    let nowhere = (chosen.is_empty() && stop.is_none() && placer.rule.count != Some(0)).then(|| placer.why_nowhere());
    let gateway = &context.inputs.gateway.id;
    placer.warnings.extend(nowhere.iter().map(|why| gateway.warning("", format!("is placed nowhere: {why}"))));
    let limit = if context.detail == Detail::Explain { usize::MAX } else { SHOWN_REJECTIONS };
    let (rejected, rejected_counts) =
        placer.shortlist.rejections(limit, |cluster, cause| placer.describe(cluster, cause));
    let decided_by = policy.map(|policy| DecidedBy {
        policy: policy.id.key.name.clone(),
        generation: policy.generation,
        plugin_digest: placer.plugin_digest,
    });
    let unadmitted = chosen.iter().map(|choice| choice.cluster);
    let unadmitted = unadmitted.filter(|cluster| !guardrails.iter().all(|it| it.admits(*cluster))).collect();
    Decision {
        chosen,
        stop,
        evicted,
        unadmitted,
        decided_by,
        rejected,
        rejected_counts,
        nowhere,
        warnings: placer.warnings,
    }
}

struct Placer<'a> {
    context: &'a Context<'a>,
    policy: Option<&'a Policy>,
    rule: &'a PlacementRule,
    annotation: Option<Selector>,
    guardrails: &'a [Guardrail<'a>],
    /// The standing clusters that would be candidates, were there no shared policies.
    wanted: BTreeSet<u32>,
    shortlist: Shortlist<'a>,
    warnings: Vec<Problem>,
    plugin_digest: Option<String>,
}

impl Placer<'_> {
    fn choose(&mut self, standing: &[Choice]) -> Result<Vec<Choice>, Stop> {
        self.annotation = self.read_annotation()?;
        if let Some(policy) = self.policy {
            policy.ensure_valid(self.context.evaluator)?;
            if let Rule::Placement(rule) = &policy.body()?.rule {
                self.rule = rule;
            }
        }
        self.find_candidates();
        self.wanted.extend(standing.iter().map(|it| it.cluster).filter(|it| self.shortlist.cause(*it).is_none()));
        self.apply_guardrails();
        let scored = self.run_hook()?;
        let chosen = pick::pick(scored, self.rule, self.context.inputs.gateway.key(), &mut self.shortlist);
        self.guard_minimum(standing, chosen.len())?;
        Ok(chosen)
    }

    fn read_annotation(&mut self) -> Result<Option<Selector>, Stop> {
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
            Stop::held(Hold::INVALID_ANNOTATION, gateway.id.error(field_path("metadata.annotations", key), message))
        })
    }

    fn find_candidates(&mut self) {
        if self.annotation.is_none() && self.policy.is_none() {
            return self.shortlist.reject_remaining(Cause::NoRule);
        }
        let view = self.shortlist.view;
        let not_ready = Taint::new(NOT_READY_TAINT, TaintEffect::NoSchedule);
        for &index in view.fleet().restricted() {
            let (cluster, is_placed) = (view.fleet().cluster(index), view.is_placed(index));
            if self.repelling_taint(index).is_some() {
                self.shortlist.set(index, Some(Cause::Taint));
            } else if (cluster.absence.is_some() && !is_placed)
                || (!cluster.ready && not_ready.repels(is_placed, &self.rule.tolerations))
            {
                self.shortlist.set(index, Some(Cause::NotReady));
            }
        }
        if let Some(selector) = &self.annotation {
            self.shortlist.require(selector, Cause::Annotation);
        }
        self.shortlist.require(&self.rule.selector, Cause::Selector);
        if let Some(key) = &self.rule.spread_by {
            self.shortlist.require_label(key, Cause::SpreadLabel, |value| value.is_some());
        }
        // Emptying a placement must not depend on what the hook would have said.
        if self.rule.count == Some(0) {
            self.shortlist.reject_remaining(Cause::Count);
        }
    }

    /// Their reason replaces any of the tenant's, which it would be no use to mend.
    fn apply_guardrails(&mut self) {
        for guardrail in self.guardrails {
            let clusters = 0..self.shortlist.view.fleet().clusters().len() as u32;
            clusters
                .filter(|it| guardrail.keeps_out(*it))
                .for_each(|it| self.shortlist.set(it, Some(Cause::Guardrail)));
        }
    }

    fn run_hook(&mut self) -> Result<Vec<Choice>, Stop> {
        let Some(policy) = self.policy else { return Ok(unscored(&self.shortlist)) };
        let mut hook =
            Hook { context: self.context, policy, shortlist: &mut self.shortlist, warnings: &mut self.warnings };
        match &self.rule.form {
            Form::BuiltIn(()) => Ok(unscored(hook.shortlist)),
            Form::Cel(expressions) => hook.by_cel(expressions),
            Form::Plugin(key) => {
                let plugin = policy.ready_plugin(key, &self.context.inputs.plugins)?;
                self.plugin_digest = Some(plugin.digest().to_owned());
                hook.by_plugin(&*plugin)
            }
        }
    }

    fn guard_minimum(&self, standing: &[Choice], left: usize) -> Result<(), Stop> {
        let minimum = if self.rule.count == Some(0) { 0 } else { self.rule.min_clusters };
        // No hold of the tenant's could keep what a shared policy excludes.
        let lost = || {
            let lost = standing.iter().filter_map(|it| Some((it.cluster, self.shortlist.cause(it.cluster)?)));
            lost.filter(|(_, cause)| *cause != Cause::Guardrail)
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
        Err(Stop::held(Hold::TOO_FEW_CLUSTERS, problem))
    }

    fn repelling_taint(&self, index: u32) -> Option<&Taint> {
        let view = self.shortlist.view;
        view.fleet()
            .cluster(index)
            .taints
            .iter()
            .find(|taint| taint.repels(view.is_placed(index), &self.rule.tolerations))
    }

    fn describe(&self, index: u32, cause: Cause) -> String {
        let labels = &self.shortlist.view.fleet().cluster(index).labels;
        let note = || self.shortlist.notes.get(&index).map(|note| truncate(note, 512));
        let spread_by = self.rule.spread_by.as_deref().unwrap_or_default();
        match cause {
            Cause::NoRule => "the gateway has no placement annotation and no PlacementPolicy".to_owned(),
            Cause::Guardrail => {
                let firm = self.guardrails.iter().find(|guardrail| guardrail.excludes(index));
                let any = || self.guardrails.iter().find(|guardrail| guardrail.keeps_out(index));
                firm.or_else(any).map(|guardrail| guardrail.describe(index)).unwrap_or_default()
            }
            Cause::Taint => self
                .repelling_taint(index)
                .map(|taint| format!("the taint {taint} is not tolerated"))
                .unwrap_or_default(),
            Cause::NotReady => match self.shortlist.view.fleet().cluster(index).absence {
                Some(Absence::Unseen) => "its agent has never called, so it takes no gateways".to_owned(),
                Some(Absence::Missing) => "its Secret is missing, so it takes no new gateways".to_owned(),
                None => "its agent is not alive, so it takes no new gateways".to_owned(),
            },
            Cause::Annotation => {
                self.annotation.as_ref().and_then(|selector| selector.mismatch(labels)).unwrap_or_default()
            }
            Cause::Selector => self.rule.selector.mismatch(labels).unwrap_or_default(),
            Cause::SpreadLabel => format!("{spread_by} is not set, and spreadBy needs it"),
            Cause::Filter => "the filter is false".to_owned(),
            Cause::Plugin => note().unwrap_or_else(|| "the plugin did not choose it".to_owned()),
            Cause::Error => note().unwrap_or_default(),
            Cause::Spread => format!(
                "{spread_by} {} already has maxPerValue: {}",
                labels.get(spread_by).map_or("", String::as_str),
                self.rule.max_per_value.unwrap_or_default(),
            ),
            Cause::Count if self.rule.spread_by.is_some() => {
                format!(
                    "count: {} was reached by rank and by spread over {spread_by}",
                    self.rule.count.unwrap_or_default()
                )
            }
            Cause::Count => {
                format!("count: {} was reached by clusters that rank higher", self.rule.count.unwrap_or_default())
            }
            Cause::Held => "the last decision stays, and did not choose it".to_owned(),
        }
    }

    fn why_nowhere(&self) -> String {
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
