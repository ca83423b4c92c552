//! A route's status: one entry for each parent of ours, which sums up the gateway's clusters.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Condition, ObjectId, RouteFault};
use pilotage_model::text::{counted, printable, some_of, truncate};
use pilotage_model::{ObjectRef, ReferencesExt, StatusExt};
use serde_json::{Value, json};

use super::listener::relay;
use crate::hold::Blocker;
use crate::problem::FieldError;
use crate::progress::{Progress, RouteReports};
use crate::route::{MAX_PARENTS, Parent, Route};
use crate::stages::routes::CheckedRoute;
use crate::stages::targets::{Kept, Target};
use crate::stored::Stored;

const ACCEPTED: &str = "Accepted";
const RESOLVED_REFS: &str = "ResolvedRefs";
const PROGRAMMED: &str = "Programmed";

/// Builds the statuses of the routes that name one gateway.
pub struct RouteStatuses<'a> {
    /// `None` if the gateway is gone, is not ours, or does not deliver routes. Our entries are then removed.
    progress: Option<&'a Progress<'a>>,
    /// The Gateway and its ListenerSets.
    parents: HashSet<ObjectId>,
    clusters: Vec<ClusterRoutes<'a>>,
    /// Whether a live cluster has yet to report on its present Delivery. A route whose status is about its present version
    /// then keeps it, or an edit of one route would rewrite the status of all.
    is_catching_up: bool,
    controller: &'a str,
    now: Timestamp,
}

struct ClusterRoutes<'a> {
    target: &'a Target,
    reports: RouteReports<'a>,
    /// The routes of which the cluster has an earlier version, or none.
    old_copies: HashSet<&'a ObjectId>,
}

impl<'a> RouteStatuses<'a> {
    /// `parents` are the ids by which routes can name the gateway.
    pub fn new(
        progress: Option<&'a Progress<'a>>,
        parents: HashSet<ObjectId>,
        controller: &'a str,
        now: Timestamp,
    ) -> Self {
        let progress = progress.filter(|progress| progress.plan.delivers_routes());
        let (mut clusters, mut is_catching_up) = (Vec::new(), false);
        for (progress, target) in
            progress.iter().flat_map(|it| it.plan.targets.chosen.iter().map(move |target| (it, target)))
        {
            let is_delivered = progress.observed.delivery(&target.cluster).is_some_and(|it| target.is_delivered_by(it));
            let rendered = target.rendered.as_ref();
            let report = rendered.filter(|_| is_delivered).and_then(|it| progress.report_of(target, it.generation));
            let is_late = report.is_none() && target.cluster.ready && progress.last_report(target).is_some();
            is_catching_up |= is_late || matches!(target.blocker, Some(Blocker::Waiting(_)));
            let old_copies = rendered.into_iter().flat_map(|rendered| &rendered.old_copies).collect();
            clusters.push(ClusterRoutes { target, reports: RouteReports::of(report), old_copies });
        }
        Self { progress, parents, clusters, is_catching_up, controller, now }
    }

    /// The fields to set in a route's status, or `None` if it is to stay as it is.
    pub fn of(&self, stored: &Stored<Arc<Route>>) -> Option<Value> {
        let (route, before) = (&*stored.item, stored.status.parents());
        let checked = self.progress.and_then(|progress| progress.plan.routes.get(&route.id));
        if checked.is_some_and(|checked| checked.route != stored.item) {
            return None;
        }
        let is_ours = |entry: &&Value| {
            let parent = ObjectRef(&entry["parentRef"]).parent(&route.id.key.namespace);
            entry["controllerName"] == self.controller && parent.is_some_and(|parent| self.parents.contains(&parent))
        };
        let (old, mut all): (Vec<&Value>, Vec<&Value>) = before.iter().partition(is_ours);
        let (object, mut entries) = (self.progress.map(|_| route.object.unpack()).unwrap_or_default(), Vec::new());
        for parent in route.parents.iter().filter(|parent| self.parents.contains(&parent.id)) {
            let Some(reference) = object.parent_refs().nth(parent.index) else { continue };
            let old = old.iter().find(|entry| entry["parentRef"] == *reference.0).map(|entry| entry.conditions());
            let old = old.unwrap_or_default();
            let is_settled = old.first().is_some_and(|first| first.observed_generation == Some(route.generation));
            let conditions = match self.is_catching_up && is_settled {
                true => old,
                false => Condition::stamp(self.conditions(checked, parent), &old, route.generation, self.now),
            };
            entries
                .push(json!({"parentRef": reference.0, "controllerName": self.controller, "conditions": conditions}));
        }
        entries.truncate(MAX_PARENTS.saturating_sub(all.len()));
        if entries.iter().eq(old) {
            return None;
        }
        all.extend(&entries);
        Some(json!({"parents": all}))
    }

    fn conditions(&self, checked: Option<&CheckedRoute>, parent: &Parent) -> Vec<Condition> {
        let verdict = checked.and_then(|checked| checked.parents.iter().find(|it| it.parent == *parent));
        let (Some(checked), Some(verdict)) = (checked, verdict) else { return refused(&parent.not_allowed(), false) };
        let id = &checked.route.id;
        let denial = self.progress.and_then(|progress| progress.plan.targets.denied_routes.get(id));
        let denied_everywhere = denial.filter(|_| self.clusters.iter().all(|cluster| cluster.target.cluster.shared));
        if let Some(error) = verdict.listeners.as_ref().err().or(checked.refusal.as_ref()).or(denied_everywhere) {
            let has_copy = |cluster: &ClusterRoutes<'_>| {
                cluster.target.rendered.as_ref().is_some_and(|it| it.copy_of(id).is_some())
            };
            let is_kept = (!checked.is_admitted() || denial.is_some()) && self.clusters.iter().any(has_copy);
            return refused(error, is_kept);
        }

        let faults: Vec<(&Target, RouteFault)> =
            self.clusters.iter().filter_map(|cluster| Some((cluster.target, cluster.fault(id, denial)?))).collect();
        let failing =
            |kind: &'static str| faults.iter().filter(move |(_, fault)| fault.kind == kind && !fault.is_pending());
        let summed = |kind: &'static str, first: &(&Target, RouteFault)| {
            let relayed = relay(first.0, &Condition::new(kind, false, &first.1.reason, ""));
            Condition::new(kind, false, &relayed.reason, describe(failing(kind)))
        };
        let accepted = match failing(ACCEPTED).next() {
            Some(first) if failing(ACCEPTED).count() == self.clusters.len() => summed(ACCEPTED, first),
            _ => Condition::new(ACCEPTED, true, ACCEPTED, "it follows its gateway"),
        };
        let resolved = match failing(RESOLVED_REFS).next() {
            Some(first) => summed(RESOLVED_REFS, first),
            None => Condition::new(RESOLVED_REFS, true, RESOLVED_REFS, "no cluster lacks a backend"),
        };
        let served =
            format!("served by {} of {}", self.clusters.len() - faults.len(), counted(self.clusters.len(), "cluster"));
        let programmed = match faults.iter().map(|(_, fault)| fault).min_by_key(|fault| fault.is_pending()) {
            _ if self.clusters.is_empty() => {
                Condition::new(PROGRAMMED, false, "NoClusters", "its gateway is placed nowhere")
            }
            None => Condition::new(PROGRAMMED, true, PROGRAMMED, served),
            Some(worst) => {
                let reason = ["Pending", "Held", "Conflict"].into_iter().find(|known| *known == worst.reason);
                Condition::new(
                    PROGRAMMED,
                    false,
                    reason.unwrap_or("Invalid"),
                    format!("{served}; {}", describe(faults.iter())),
                )
            }
        };
        vec![accepted, resolved, programmed]
    }
}

impl ClusterRoutes<'_> {
    /// Why the cluster does not serve the route's present version.
    fn fault(&self, route: &ObjectId, denial: Option<&FieldError>) -> Option<RouteFault> {
        let fault = |reason: &str, message: &str| {
            Some(RouteFault {
                kind: "Applied".into(),
                reason: reason.into(),
                message: message.into(),
                ..RouteFault::default()
            })
        };
        let is_old = self.old_copies.contains(route);
        match (denial, self.target.kept) {
            (Some(denial), _) if self.target.cluster.shared => fault(denial.reason, &denial.message),
            _ if matches!(self.target.blocker, Some(Blocker::Held(_))) => {
                fault("Held", "the gateway is held, so it keeps what it had")
            }
            (_, Some(Kept::Waiting)) if is_old => fault("Pending", "the gateway's rollout has yet to reach it"),
            (_, Some(Kept::Held)) if is_old => fault("Held", "the gateway's rollout has failed or was undone"),
            _ if is_old => fault("Held", "a transform fails on the route, or its AuthPolicy is not delivered"),
            _ if !self.target.cluster.ready => fault("Pending", "its agent is silent"),
            _ => self.reports.fault(route).cloned(),
        }
    }
}

/// Says what is wrong in which clusters, with the clusters that have the same fault together.
fn describe<'a>(faults: impl Iterator<Item = &'a (&'a Target, RouteFault)>) -> String {
    let mut clusters: BTreeMap<(bool, &str), Vec<&String>> = BTreeMap::new();
    for (target, fault) in faults {
        let why = match &*fault.message {
            "" if fault.is_pending() => "it is on its way",
            "" => &fault.reason,
            message => message,
        };
        clusters.entry((fault.is_pending(), why)).or_default().push(&target.cluster.name);
    }
    let parts =
        clusters.iter().map(|((_, why), names)| format!("in {}: {}", some_of(names), truncate(&printable(why), 300)));
    parts.collect::<Vec<_>>().join("; ")
}

/// The conditions of a route that the hub does not deliver. `is_kept` says that clusters have an earlier version.
fn refused(error: &FieldError, is_kept: bool) -> Vec<Condition> {
    let why = format!("{}: {}", error.field, error.message);
    let outcome = if is_kept { "the clusters keep its last good version" } else { "it is not delivered" };
    // Gateway API reports a backend that is not permitted on a route that its parent accepts.
    let (accepted, resolved) = match error.reason {
        FieldError::REF_NOT_PERMITTED => (
            Condition::new(ACCEPTED, true, ACCEPTED, "its parent allows it"),
            Condition::new(RESOLVED_REFS, false, error.reason, why),
        ),
        _ => (
            Condition::new(ACCEPTED, false, error.reason, why),
            Condition::new(RESOLVED_REFS, true, RESOLVED_REFS, "no reference is known to be wrong"),
        ),
    };
    vec![accepted, resolved, Condition::new(PROGRAMMED, false, "Invalid", outcome)]
}
