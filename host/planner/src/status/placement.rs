//! The status of a GatewayPlacement, and the conditions that it shares with the Gateway.

use jiff::Timestamp;
use pilotage_crds::{ClusterReport, ClusterState, Condition, GatewayPlacementStatus};

use crate::Hold;
use crate::fleet::Absence;
use crate::hold::Stop;
use crate::plan::Target;
use crate::proof::Lack;
use crate::rollout::Rollout;
use crate::text::{counted, printable, some_of, truncate};

/// The reason of the `Available` condition of a gateway that no cluster serves, although one should.
pub const SERVED_NOWHERE: &str = "ServedNowhere";

/// The status of a gateway's GatewayPlacement.
pub fn placement(rollout: &Rollout<'_>, now: Timestamp) -> GatewayPlacementStatus {
    let (plan, stored) = (rollout.plan, rollout.observed.placement.as_deref());
    let generation = stored.and_then(|placement| placement.metadata.generation).unwrap_or_default();
    let before = stored.and_then(|placement| placement.status.clone()).unwrap_or_default();

    // What waits for a plugin says what it said before, so that a restart of the hub writes nothing.
    let state = |target: &Target| {
        let was_held =
            |report: &ClusterReport| report.name == target.cluster.name && report.state == ClusterState::Held;
        let waits = matches!(target.stop, Some(Stop::Waiting(_)));
        if waits && before.clusters.iter().any(was_held) { ClusterState::Held } else { rollout.state(target) }
    };
    let report = |target: &Target, state| ClusterReport { name: target.cluster.name.clone(), state };
    let mut clusters: Vec<_> = plan.chosen.iter().map(|target| report(target, state(target))).collect();
    clusters.extend(rollout.draining().iter().map(|target| report(target, ClusterState::Draining)));
    clusters.sort_by(|a, b| a.name.cmp(&b.name));

    let conditions = vec![
        served("Ready", rollout, &before.conditions),
        held(rollout, &before.conditions),
        available(rollout, &before.conditions),
    ];
    let (rejected, rejected_counts) = if plan.placement_waits() {
        (before.rejected, before.rejected_counts)
    } else {
        (plan.rejected.clone(), plan.rejected_counts.clone())
    };
    GatewayPlacementStatus {
        conditions: Condition::stamp(conditions, &before.conditions, generation, now),
        programmed: format!(
            "{}/{}",
            plan.chosen.iter().filter(|target| rollout.serves(target)).count(),
            plan.chosen.len()
        ),
        placement_held: if plan.placement_waits() { before.placement_held } else { plan.is_placement_held() },
        waiting: rollout.wait(),
        clusters,
        rejected,
        rejected_counts,
    }
}

/// Whether clients are served: by some cluster, and by as many as the policy's count.
pub(super) fn available(rollout: &Rollout<'_>, before: &[Condition]) -> Condition {
    let (plan, before) = (rollout.plan, Condition::find(before, "Available"));
    let (mut whole, mut is_served, mut catching_up, mut first) = (0, false, 0, None);
    for target in rollout.targets() {
        let lacks = rollout.own_hosts(target).into_iter().map(|host| rollout.lack(target, host));
        // A cluster that is not enforcing an AuthPolicy has a hold of its own, and may well be serving.
        let lacks: Vec<_> =
            lacks.map(|lack| lack.filter(|lack| !matches!(lack, Lack::Auth | Lack::FirstProbe(_)))).collect();
        is_served |= lacks.contains(&None);
        match lacks.into_iter().flatten().next() {
            None => whole += 1,
            Some(Lack::Report) if rollout.last_report(target).is_some() => catching_up += 1,
            Some(lack) => first = first.or(Some(format!("; {}: {lack}", target.cluster.name))),
        }
    }
    let (wanted, why) = (plan.count.unwrap_or_default(), first.unwrap_or_default());
    // A data plane serves the last revision while it takes in the next, so an edit is no outage.
    let may_be_well =
        catching_up > 0 && (whole + catching_up >= wanted || before.is_some_and(|it| it.reason == "BelowCount"));
    let unavailable = |reason, message: String| Condition::new("Available", false, reason, message);
    match before {
        Some(before) if plan.placement_waits() && plan.chosen.is_empty() => before.clone(),
        _ if plan.count == Some(0) && plan.chosen.is_empty() => unavailable("ScaledToZero", "its count is 0".into()),
        _ if is_served && whole >= wanted => Condition::new("Available", true, "Available", "clients are served"),
        Some(before) if may_be_well && before.reason != SERVED_NOWHERE => before.clone(),
        _ if is_served => unavailable(
            "BelowCount",
            format!("its count is {wanted}, and it is served by {}{why}", counted(whole, "cluster")),
        ),
        _ => unavailable(SERVED_NOWHERE, format!("it is served nowhere{why}")),
    }
}

pub(super) fn held(rollout: &Rollout<'_>, before: &[Condition]) -> Condition {
    let (plan, auth) = (rollout.plan, rollout.auth_hold());
    let holds: Vec<&Hold> = plan.holds.iter().chain(&auth).collect();
    match (&holds[..], Condition::find(before, "Held")) {
        (_, Some(before)) if plan.is_waiting() && before.holds() => before.clone(),
        ([], _) => Condition::new("Held", false, "NotHeld", "no failure holds a last good result"),
        ([hold], _) => Condition::new("Held", true, hold.reason, hold.to_string()),
        ([hold, others @ ..], _) => {
            Condition::new("Held", true, hold.reason, format!("{hold}\nand {}", counted(others.len(), "other failure")))
        }
    }
}

/// True only when the data plane of every chosen cluster has said so.
pub(super) fn served(kind: &str, rollout: &Rollout<'_>, before: &[Condition]) -> Condition {
    let plan = rollout.plan;
    if plan.chosen.is_empty() {
        if let Some(before) =
            Condition::find(before, kind).filter(|before| plan.placement_waits() && before.reason == "NoClusters")
        {
            return before.clone();
        }
        let message = match &plan.nowhere {
            Some(why) => format!("the gateway is placed nowhere: {why}"),
            None if plan.placement_waits() => "the placement waits for its plugin to load".to_owned(),
            None if plan.holds.is_empty() => "no cluster is chosen".to_owned(),
            None => "no cluster is chosen, and the placement is held".to_owned(),
        };
        return Condition::new(kind, false, "NoClusters", message);
    }

    let names = |targets: &[&Target]| some_of(targets.iter().map(|target| &target.cluster.name));
    let (serving, others): (Vec<_>, Vec<_>) = plan.chosen.iter().partition(|target| rollout.serves(target));
    let mut message = format!("served by {} of {}", serving.len(), counted(plan.chosen.len(), "cluster"));
    if !others.is_empty() {
        message += &format!("; not yet by {}", names(&others));
    }
    let complaint = plan.chosen.iter().find_map(|target| Some((target, rollout.complaint(target)?)));
    if let Some((target, complaint)) = complaint {
        message += &format!("; {} reports: {}", target.cluster.name, truncate(&printable(&complaint.message), 512));
    }
    let lacking = plan.chosen.iter().filter(|_| complaint.is_none()).find_map(|it| Some((it, rollout.first_lack(it)?)));
    if let Some((target, lack)) = lacking.filter(|(_, lack)| *lack != Lack::Report) {
        message += &format!("; {}: {lack}", target.cluster.name);
    }
    let silent: Vec<_> = plan.chosen.iter().filter(|target| !target.cluster.ready).collect();
    if !silent.is_empty() {
        message += &format!("; no heartbeat from {}", names(&silent));
    }
    let missing: Vec<_> = plan.chosen.iter().filter(|it| it.cluster.absence == Some(Absence::Missing)).collect();
    if !missing.is_empty() {
        message += &format!("; no Secret for {}", names(&missing));
    }
    if !rollout.draining().is_empty() {
        message += &format!("; draining {}", names(rollout.draining()));
    }
    let reason = match complaint {
        _ if others.is_empty() => "Programmed",
        Some((_, complaint)) if ["Conflict", "AddressNotAssigned"].contains(&complaint.reason.as_str()) => {
            &complaint.reason
        }
        Some(_) => "Invalid",
        None => "Pending",
    };
    Condition::new(kind, others.is_empty(), reason, message)
}
