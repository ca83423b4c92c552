//! The status of a GatewayPlacement, and the conditions that it shares with the Gateway.

use jiff::Timestamp;
use pilotage_crds::{ClusterReport, ClusterState, Condition, GatewayPlacementStatus, RolloutStep};
use pilotage_model::text::{counted, printable, some_of, truncate};

use super::history::{DnsPlaces, history};
use crate::fleet::Absence;
use crate::hold::{Blocker, Hold};
use crate::progress::{Progress, ProofGap};
use crate::stages::targets::Target;
use crate::time::second_stamp;

/// The type of the condition that says whether the latest change has reached the clusters.
pub const ROLLED_OUT: &str = "RolledOut";
/// The reason of that condition while a rollout is under way.
pub const PROGRESSING: &str = "Progressing";

/// The reason of the `Available` condition of a gateway that no cluster serves, although one should.
pub const SERVED_NOWHERE: &str = "ServedNowhere";

/// The revisions and times of more clusters than this would not fit in one object. Their Deliveries have the revisions.
const MAX_CLUSTERS_WITH_REVISION: usize = 2000;

/// The status of a gateway's GatewayPlacement.
pub fn placement(progress: &Progress<'_>, now: Timestamp) -> GatewayPlacementStatus {
    let (plan, stored) = (progress.plan, progress.observed.placement.as_deref());
    let generation = stored.and_then(|placement| placement.metadata.generation).unwrap_or_default();
    let before = stored.and_then(|placement| placement.status.clone()).unwrap_or_default();

    let earlier_report = |target: &Target| {
        let position = before.clusters.binary_search_by(|report| report.name.cmp(&target.cluster.name));
        position.ok().map(|position| &before.clusters[position])
    };
    // While a plugin loads, the status repeats what it said before, so that a restart of the hub writes nothing.
    let state = |target: &Target| {
        let was_held = || earlier_report(target).is_some_and(|report| report.state == ClusterState::Held);
        let waits = matches!(target.blocker, Some(Blocker::Waiting(_)));
        if waits && was_held() { ClusterState::Held } else { progress.state(target) }
    };
    let places = DnsPlaces::of(progress);
    let shows_revisions = plan.targets.chosen.len() <= MAX_CLUSTERS_WITH_REVISION;
    let report = |target: &Target, state| {
        let delivery = progress.observed.delivery(&target.cluster);
        let revision = delivery.map_or("", |delivery| &delivery.revision);
        let since = match earlier_report(target) {
            Some(earlier) if earlier.state == state => earlier.since.clone(),
            _ => Some(second_stamp(now)),
        };
        ClusterReport {
            name: target.cluster.name.clone(),
            state,
            since: since.filter(|_| shows_revisions),
            revision: if shows_revisions { revision.to_owned() } else { String::new() },
            behind: shows_revisions && target.kept.is_some(),
            dns: places.word(progress, target),
        }
    };
    let mut clusters: Vec<_> = plan.targets.chosen.iter().map(|target| report(target, state(target))).collect();
    clusters.extend(progress.draining().iter().map(|target| report(target, ClusterState::Draining)));
    clusters.sort_by(|a, b| a.name.cmp(&b.name));

    let conditions = vec![
        served("Ready", progress, &before.conditions),
        held(progress, &before.conditions),
        available(progress, &before.conditions),
        rolled_out(progress, &before.conditions),
    ];
    let history = history(progress, &before, &places, &clusters, now);
    let mut status = GatewayPlacementStatus {
        conditions: Condition::stamp(conditions, &before.conditions, generation, now),
        programmed: format!(
            "{}/{}",
            plan.targets.chosen.iter().filter(|target| progress.serves(target)).count(),
            plan.targets.chosen.len()
        ),
        placement_held: if plan.placement.is_waiting() { before.placement_held } else { plan.placement.is_held() },
        waiting: progress.wait(),
        rollout: progress.rollout_status(),
        history,
        clusters,
        rejected: before.rejected.clone(),
        rejected_counts: before.rejected_counts.clone(),
    };
    let keeps_rejections = plan.placement.is_waiting() || (plan.placement.confirms_status && status == before);
    if !keeps_rejections {
        status.rejected.clone_from(&plan.placement.rejected);
        status.rejected_counts.clone_from(&plan.placement.rejected_counts);
    }
    status
}

/// The `Available` condition: whether some cluster serves clients, and whether as many do as the policy's `count`.
pub(super) fn available(progress: &Progress<'_>, before: &[Condition]) -> Condition {
    let (plan, before) = (progress.plan, Condition::find(before, "Available"));
    let (mut whole, mut is_served, mut catching_up, mut first) = (0, false, 0, None);
    for target in progress.targets() {
        let gaps = progress.gateway_hosts(target).into_iter().map(|host| progress.gap(target, host));
        // A cluster that does not enforce an AuthPolicy may well be serving, and the `Held` condition reports that
        // case.
        let gaps: Vec<_> =
            gaps.map(|gap| gap.filter(|gap| !matches!(gap, ProofGap::Auth | ProofGap::FirstProbe(_)))).collect();
        is_served |= gaps.iter().any(|gap| matches!(gap, None | Some(ProofGap::Route { .. })));
        match gaps.into_iter().flatten().next() {
            None => whole += 1,
            Some(ProofGap::Report | ProofGap::Route { why: None, .. }) if progress.last_report(target).is_some() => {
                catching_up += 1
            }
            Some(gap) => first = first.or(Some(format!("; {}: {gap}", target.cluster.name))),
        }
    }
    let (wanted, why) = (plan.placement.count.unwrap_or_default(), first.unwrap_or_default());
    // A data plane serves the last revision while it loads the next, so an edit is not an outage.
    let may_be_well = catching_up > 0
        && (whole + catching_up >= wanted || before.is_some_and(|before| before.reason == "BelowCount"));
    let unavailable = |reason, message: String| Condition::new("Available", false, reason, message);
    match before {
        Some(before) if plan.placement.is_waiting() && plan.targets.chosen.is_empty() => before.clone(),
        _ if plan.placement.count == Some(0) && plan.targets.chosen.is_empty() => {
            unavailable("ScaledToZero", "its count is 0".into())
        }
        _ if is_served && whole >= wanted => Condition::new("Available", true, "Available", "clients are served"),
        Some(before) if may_be_well && before.reason != SERVED_NOWHERE => before.clone(),
        _ if is_served => unavailable(
            "BelowCount",
            format!("its count is {wanted}, and it is served by {}{why}", counted(whole, "cluster")),
        ),
        _ => unavailable(SERVED_NOWHERE, format!("it is served nowhere{why}")),
    }
}

/// The `RolledOut` condition: whether the latest change has reached the clusters.
pub(super) fn rolled_out(progress: &Progress<'_>, before: &[Condition]) -> Condition {
    let plan = progress.plan;
    if let Some(before) = Condition::find(before, ROLLED_OUT).filter(|_| plan.is_waiting()) {
        return before.clone();
    }
    match progress.rollout_status() {
        Some(rollout) if rollout.undo => Condition::new(ROLLED_OUT, false, Hold::ROLLOUT_UNDONE, rollout.summary()),
        Some(rollout) if rollout.step == RolloutStep::Failed => {
            Condition::new(ROLLED_OUT, false, Hold::ROLLOUT_FAILED, rollout.summary())
        }
        Some(rollout) if rollout.step != RolloutStep::Complete => {
            Condition::new(ROLLED_OUT, false, PROGRESSING, rollout.summary())
        }
        _ if plan.targets.chosen.iter().any(|target| target.blocker.is_some()) => {
            Condition::new(ROLLED_OUT, false, "Held", "a failure keeps the latest change from some cluster")
        }
        _ => Condition::new(ROLLED_OUT, true, ROLLED_OUT, "no change is on its way"),
    }
}

pub(super) fn held(progress: &Progress<'_>, before: &[Condition]) -> Condition {
    let (plan, auth) = (progress.plan, progress.auth_hold());
    let holds: Vec<&Hold> = plan.diagnostics.holds.iter().chain(&auth).collect();
    match (&holds[..], Condition::find(before, "Held")) {
        (_, Some(before)) if plan.is_waiting() && before.is_true() => before.clone(),
        ([], _) => Condition::new("Held", false, "NotHeld", "no failure holds a last good result"),
        ([hold], _) => Condition::new("Held", true, hold.reason, hold.to_string()),
        ([hold, others @ ..], _) => {
            Condition::new("Held", true, hold.reason, format!("{hold}\nand {}", counted(others.len(), "other failure")))
        }
    }
}

/// The condition `kind`, which is true only when the data plane of every chosen cluster reports that it serves the
/// gateway.
pub(super) fn served(kind: &str, progress: &Progress<'_>, before: &[Condition]) -> Condition {
    let plan = progress.plan;
    if plan.targets.chosen.is_empty() {
        if let Some(before) =
            Condition::find(before, kind).filter(|before| plan.placement.is_waiting() && before.reason == "NoClusters")
        {
            return before.clone();
        }
        let message = match &plan.placement.nowhere {
            Some(why) => format!("the gateway is placed nowhere: {why}"),
            None if plan.placement.is_waiting() => "the placement waits for its plugin to load".to_owned(),
            None if plan.diagnostics.holds.is_empty() => "no cluster is chosen".to_owned(),
            None => "no cluster is chosen, and the placement is held".to_owned(),
        };
        return Condition::new(kind, false, "NoClusters", message);
    }

    let names = |targets: &[&Target]| some_of(targets.iter().map(|target| &target.cluster.name));
    let (serving, others): (Vec<_>, Vec<_>) = plan.targets.chosen.iter().partition(|target| progress.serves(target));
    let mut message = format!("served by {} of {}", serving.len(), counted(plan.targets.chosen.len(), "cluster"));
    let (behind, late): (Vec<&Target>, Vec<&Target>) =
        others.iter().partition(|target| target.kept.is_some() && target.rendered.is_some());
    if !behind.is_empty() {
        message += &format!("; an earlier revision by {}", names(&behind));
    }
    if !late.is_empty() {
        message += &format!("; not yet by {}", names(&late));
    }
    let failure = plan.targets.chosen.iter().find_map(|target| Some((target, progress.failure(target)?)));
    if let Some((target, failure)) = failure {
        message += &format!("; {} reports: {}", target.cluster.name, truncate(&printable(&failure.message), 512));
    }
    if failure.is_none()
        && let Some((target, gap)) =
            plan.targets.chosen.iter().find_map(|target| Some((target, progress.first_gap(target)?)))
        && gap != ProofGap::Report
    {
        message += &format!("; {}: {gap}", target.cluster.name);
    }
    let silent: Vec<_> = plan.targets.chosen.iter().filter(|target| !target.cluster.ready).collect();
    if !silent.is_empty() {
        message += &format!("; no heartbeat from {}", names(&silent));
    }
    let missing: Vec<_> =
        plan.targets.chosen.iter().filter(|target| target.cluster.absence == Some(Absence::Missing)).collect();
    if !missing.is_empty() {
        message += &format!("; no Secret for {}", names(&missing));
    }
    if !progress.draining().is_empty() {
        message += &format!("; draining {}", names(progress.draining()));
    }
    let reason = match failure {
        _ if others.is_empty() => "Programmed",
        Some((_, failure)) if ["Conflict", "AddressNotAssigned"].contains(&failure.reason.as_str()) => &failure.reason,
        Some(_) => "Invalid",
        None => "Pending",
    };
    Condition::new(kind, others.is_empty(), reason, message)
}
