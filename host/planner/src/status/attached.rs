//! The status of an attached policy: where it is applied, where it is not, and why.
//!
//! Kuadrant's kinds have `conditions`. Every other kind is assumed to have Gateway API's `ancestors`.

use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::names::{GATEWAY_GROUP, GROUP};
use pilotage_crds::{Condition, Kind, ObjectState};
use pilotage_model::StatusExt;
use pilotage_model::text::{printable, some_of, truncate};
use serde_json::{Value, json};

use super::listener::is_failure;
use super::object_report;
use super::policy::MAX_ANCESTORS;
use crate::attached::Attached;
use crate::catalog::ReachedGateways;
use crate::progress::Progress;
use crate::settings::Settings;
use crate::stages::targets::Target;
use crate::stored::Stored;

const ACCEPTED: &str = "Accepted";
/// No other controller writes this condition, so it also shows that Pilotage wrote a status.
const APPLIED: &str = "Applied";
const ENFORCED: &str = "Enforced";

/// The fields to set in a policy's status, given the progress of each of our gateways that it reaches. Returns `None`
/// until all of those have been planned with this version of the policy.
pub fn attached(
    stored: &Stored<Arc<Attached>>,
    reach: &ReachedGateways,
    gateways: &[Progress<'_>],
    settings: &Settings,
    now: Timestamp,
) -> Option<Value> {
    let (policy, generation) = (&*stored.item, stored.meta.generation);
    if policy.id.kind.group() != Kind::RateLimitPolicy.group() {
        return as_ancestors(stored, gateways, &settings.controller_name, now);
    }
    let before = stored.status.conditions();
    let (prefix, is_marked) =
        (format!("{}.{GROUP}/", settings.instance().id()), Condition::find(&before, APPLIED).is_some());
    // Instances must not overwrite each other. Either all would write the same plain conditions, or each uses its own
    // prefix.
    let (ours, takes_plain) = match gateways {
        _ if reach.splits(policy) => {
            let fault = Attached::spans_instances();
            (refused(fault.reason, &fault.message), true)
        }
        [] if reach.has_foreign => (Vec::new(), is_marked && !reach.has_other_instance),
        [] if is_marked || before.is_empty() => {
            (refused("TargetNotFound", "its target is no Gateway on the hub, and no HTTPRoute that one lets in"), true)
        }
        [] => (Vec::new(), false),
        _ if reach.has_foreign => {
            let prefixed =
                |condition: Condition| Condition { kind: format!("{prefix}{}", condition.kind), ..condition };
            (conditions(policy, gateways)?.into_iter().map(prefixed).collect(), is_marked)
        }
        _ => (conditions(policy, gateways)?, true),
    };
    let is_ours = |condition: &Condition| {
        condition.kind.starts_with(&prefix)
            || (takes_plain && [ACCEPTED, APPLIED, ENFORCED].contains(&&*condition.kind))
    };
    if ours.is_empty() && !before.iter().any(is_ours) {
        return Some(json!({}));
    }
    let mut all = Condition::stamp(ours, &before, generation, now);
    all.extend(before.iter().filter(|condition| !is_ours(condition)).cloned());
    all.sort_by(|a, b| a.kind.cmp(&b.kind));
    // Another controller may sort the conditions differently, so the order does not count as a change.
    let is_same = all.len() == before.len() && all.iter().all(|condition| before.contains(condition));
    Some(if is_same { json!({}) } else { json!({"conditions": all, "observedGeneration": generation}) })
}

fn as_ancestors(
    stored: &Stored<Arc<Attached>>,
    gateways: &[Progress<'_>],
    controller: &str,
    now: Timestamp,
) -> Option<Value> {
    let (ours, mut all): (Vec<&Value>, Vec<&Value>) =
        stored.status.ancestors().iter().partition(|entry| entry["controllerName"] == controller);
    let mut entries = Vec::new();
    for progress in gateways.iter().take(MAX_ANCESTORS.saturating_sub(all.len())) {
        let key = progress.plan.gateway.key();
        let reference =
            json!({"group": GATEWAY_GROUP, "kind": "Gateway", "namespace": key.namespace, "name": key.name});
        let before =
            ours.iter().find(|old| old["ancestorRef"] == reference).map(|old| old.conditions()).unwrap_or_default();
        let conditions = conditions(&stored.item, std::slice::from_ref(progress))?;
        let conditions = Condition::stamp(conditions, &before, stored.meta.generation, now);
        entries.push(json!({"ancestorRef": reference, "controllerName": controller, "conditions": conditions}));
    }
    if entries.iter().eq(ours) {
        return Some(json!({}));
    }
    all.extend(&entries);
    Some(json!({"ancestors": all}))
}

fn refused(reason: &str, message: &str) -> Vec<Condition> {
    [ACCEPTED, APPLIED, ENFORCED].map(|kind| Condition::new(kind, false, reason, message)).into()
}

/// The reason and the message for a cluster in which a policy is not applied or not enforced.
type ClusterError = (&'static str, String);

fn conditions(policy: &Attached, gateways: &[Progress<'_>]) -> Option<Vec<Condition>> {
    let (mut applied, mut enforced) = (Vec::new(), Vec::new());
    for progress in gateways {
        let attachment = progress.plan.attachments.iter().find(|attachment| *attachment.policy == *policy)?;
        if let Some(fault) = &attachment.refusal {
            return Some(refused(fault.reason, &fault.message));
        }
        for target in progress.targets() {
            let reported = application(policy, progress, target);
            applied.push((&target.cluster.name, reported.as_ref().err().cloned()));
            enforced.push((&target.cluster.name, reported.and_then(enforcement).err()));
        }
    }
    let accepted = Condition::new(ACCEPTED, true, ACCEPTED, "it follows its gateway");
    Some(vec![accepted, summary(APPLIED, applied), summary(ENFORCED, enforced)])
}

/// The conditions from the policy's controller in a cluster, once the policy is applied there.
fn application<'a>(
    policy: &Attached,
    progress: &Progress<'a>,
    target: &Target,
) -> Result<&'a [Condition], ClusterError> {
    match object_report(progress, target, &policy.id) {
        _ if target.keeps_old_copy(&policy.id) => {
            Err(("Held", "a transform of the gateway fails, so the cluster keeps what it had".to_owned()))
        }
        Some(report) if report.state == ObjectState::Applied => Ok(&report.conditions),
        Some(report) if report.state != ObjectState::Pending => Err(("Failed", report.message.clone())),
        _ => Err(("Pending", "it is on its way".to_owned())),
    }
}

fn enforcement(reported: &[Condition]) -> Result<(), ClusterError> {
    match reported.iter().find(|condition| is_failure(condition)) {
        Some(failure) => Err(("Failed", format!("{}: {}", failure.reason, failure.message))),
        None if !reported.is_empty() && reported.iter().all(Condition::is_true) => Ok(()),
        None => Err(("Pending", "no word yet from its controller there".to_owned())),
    }
}

fn summary(kind: &str, mut clusters: Vec<(&String, Option<ClusterError>)>) -> Condition {
    // The worst result comes first. A cluster that has two of the policy's gateways is listed once.
    clusters.sort_by(|a, b| (a.1.is_none(), &a.1, a.0).cmp(&(b.1.is_none(), &b.1, b.0)));
    clusters.dedup();
    let groups = clusters.chunk_by(|a, b| a.1 == b.1).map(|group| {
        let names = some_of(group.iter().map(|(name, _)| name));
        match &group[0].1 {
            Some((_, why)) => format!("not in {names}: {}", truncate(&printable(why), 300)),
            None => format!("{} in {names}", kind.to_lowercase()),
        }
    });
    let mut parts: Vec<_> = groups.collect();
    parts.sort_by_key(|part| part.starts_with("not "));
    match clusters.first() {
        None => Condition::new(kind, false, "NoClusters", "its gateway is placed nowhere"),
        Some((_, worst)) => {
            Condition::new(kind, worst.is_none(), worst.as_ref().map_or(kind, |error| error.0), parts.join("; "))
        }
    }
}
