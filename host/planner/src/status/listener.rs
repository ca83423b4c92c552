//! A listener's status, in a Gateway or in a ListenerSet.

use jiff::Timestamp;
use pilotage_crds::{Condition, ConditionStatus, DeliveryStatus, ListenerReport};
use serde_json::{Value, json};

use super::{DNS_READY, merge_conditions};
use crate::dns::Host;
use crate::gateway::{Fault, Listener, Readiness};
use crate::meta::items;
use crate::plan::Target;
use crate::rollout::Rollout;
use crate::text::{counted, printable, some_of, truncate};

/// Its entry in a status that is now `stored`.
pub(super) fn status(
    rollout: &Rollout<'_>,
    listener: &Listener,
    conditions: Vec<Condition>,
    stored: &Value,
    generation: i64,
    now: Timestamp,
) -> Value {
    let stored = items(&stored["listeners"]).iter().find(|stored| stored["name"] == listener.own_name());
    let reports = rollout.targets().filter_map(|target| listener_report(rollout.last_report(target), listener));
    json!({
        "name": listener.own_name(),
        "supportedKinds": listener.supported_kinds,
        // The same routes are usually applied in every cluster, so a sum would count them again and again.
        "attachedRoutes": reports.map(|report| report.attached_routes).max().unwrap_or_default(),
        "conditions": merge_conditions(conditions, stored.unwrap_or(&Value::Null), generation, now),
    })
}

pub(super) fn conditions(rollout: &Rollout<'_>, listener: &Listener) -> Vec<Condition> {
    let reports: Vec<(&Target, Option<&ListenerReport>)> =
        rollout.plan.chosen.iter().map(|target| (target, listener_report(rollout.report(target), listener))).collect();
    let of_clusters = |kind: &'static str| {
        reports
            .iter()
            .filter_map(move |(target, report)| Some((*target, Condition::find(&(*report)?.conditions, kind)?)))
    };
    // A set of another namespace is told what is wrong, and nothing of the owner's clusters, zones or other listeners.
    let is_guest = listener.origin.key.namespace != rollout.plan.gateway.key().namespace;
    let discreet = |condition: Condition| match condition.holds() {
        _ if !is_guest => condition,
        true => Condition { message: "it is published".into(), ..condition },
        false => Condition { message: "the Gateway's owner can see the detail".into(), ..condition },
    };
    let complaint =
        |kind| of_clusters(kind).find(|(_, it)| is_complaint(it)).map(|(target, it)| discreet(relay(target, it)));
    let failure = listener.certificate.as_ref().filter(|_| listener.readiness == Readiness::BeingIssued && !is_guest);
    let failure = failure.and_then(|(secret, _)| Some((secret, rollout.observed.failed_issuances.get(secret)?)));
    let explain = |fault: &Fault| match failure {
        Some((secret, why)) if listener.is_accepted() => format!("the certificate {secret} is not issued: {why}"),
        _ => fault.message.clone(),
    };
    let judged = |kind: &'static str, fault: Option<&Fault>, fine: &str| match fault {
        Some(fault) => Condition::new(kind, false, fault.reason, explain(fault)),
        None => complaint(kind).unwrap_or_else(|| Condition::new(kind, true, kind, fine)),
    };

    // A cluster that serves the gateway without this listener has had it transformed away.
    let is_expected = |(target, report): &&(&Target, Option<_>)| {
        report.is_some() || !rollout.serves(target) || (listener.is_from_set() && target.has_listener(listener))
    };
    let expected = reports.iter().filter(is_expected).count();
    let serving = of_clusters("Programmed").filter(|(_, condition)| condition.holds()).count();
    let tally = format!("served by {serving} of {}", counted(expected, "cluster"));
    let programmed = match (listener.fault(), complaint("Programmed")) {
        _ if listener.is_accepted() && serving > 0 && serving == expected => {
            Condition::new("Programmed", true, "Programmed", tally)
        }
        (Some(fault), _) => {
            let reason = match listener.conflict() {
                _ if !listener.is_from_set() => "Invalid",
                Some(conflict) => conflict.reason,
                None if listener.readiness == Readiness::BeingIssued => "Pending",
                None => "Invalid",
            };
            Condition::new("Programmed", false, reason, explain(fault))
        }
        (None, Some(complaint)) => complaint,
        (None, None) => Condition::new("Programmed", false, "Pending", tally),
    };
    let conflicted = match listener.conflict() {
        Some(fault) => Condition::new("Conflicted", true, fault.reason, &fault.message),
        None => Condition::new("Conflicted", false, "NoConflicts", "no other listener is in its way"),
    };
    [
        judged("Accepted", listener.refusal.as_ref(), "the listener is valid"),
        judged("ResolvedRefs", listener.unresolved.as_ref(), "every reference resolves"),
        programmed,
        conflicted,
    ]
    .into_iter()
    .chain(dns_ready(rollout, listener).map(|it| if it.reason == "Pending" { it } else { discreet(it) }))
    .collect()
}

fn dns_ready(rollout: &Rollout<'_>, listener: &Listener) -> Option<Condition> {
    let host = listener.hostname.as_ref().filter(|_| listener.is_accepted() || listener.is_barred)?;
    let not_yet = |reason, message: &str| Condition::new(DNS_READY, false, reason, message);
    if let Host::Denied(_, reason, why) = rollout.plan.hosts.by_name.get(host)? {
        return Some(not_yet(reason, why));
    }
    let Some(record) = rollout.record(host) else {
        let awaited =
            if rollout.has_certificate(host) { "a cluster to serve it at an address" } else { "its first certificate" };
        return Some(not_yet("Pending", &format!("DNS waits for {awaited}")));
    };
    // The provider's last word stands while it takes in a change, so that a failover does not flap this.
    Some(
        match record
            .status
            .as_ref()
            .and_then(|status| Some((Condition::find(&status.conditions, "Ready")?, &status.published)))
        {
            Some((ready, published)) if !published.is_empty() && (ready.holds() || ready.reason == "Pending") => {
                Condition::new(DNS_READY, true, "Published", format!("{host} leads to {}", some_of(published)))
            }
            Some((ready, _)) if ready.holds() => {
                not_yet("NoAddresses", "no address is published; the DNSRecord says why")
            }
            Some((ready, _)) => not_yet(&ready.reason, &ready.message),
            None => not_yet("Pending", "the provider has yet to confirm the record"),
        },
    )
}

fn listener_report<'a>(report: Option<&'a DeliveryStatus>, listener: &Listener) -> Option<&'a ListenerReport> {
    report?.listeners.iter().find(|report| report.name == listener.name)
}

pub(super) fn is_complaint(condition: &Condition) -> bool {
    condition.status == ConditionStatus::False && condition.reason != "Pending"
}

/// A cluster's complaint, in the Gateway's status.
pub(super) fn relay(target: &Target, complaint: &Condition) -> Condition {
    let is_word =
        (1..=64).contains(&complaint.reason.len()) && complaint.reason.bytes().all(|byte| byte.is_ascii_alphabetic());
    let message = format!("{} reports: {}", target.cluster.name, truncate(&printable(&complaint.message), 512));
    Condition::new(&complaint.kind, false, if is_word { &complaint.reason } else { "Invalid" }, message)
}
