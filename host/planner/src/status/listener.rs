//! A listener's status, in a Gateway or in a ListenerSet.

use jiff::Timestamp;
use pilotage_crds::{Condition, ConditionStatus, ListenerReport};
use pilotage_model::StatusExt;
use pilotage_model::text::{counted, printable, some_of, truncate};
use serde_json::{Value, json};

use super::{DNS_READY, merge_conditions};
use crate::problem::FieldError;
use crate::progress::Progress;
use crate::stages::hosts::Host;
use crate::stages::listeners::{CertificateState, CheckedListener};
use crate::stages::targets::Target;

/// A listener's entry in the status of its Gateway or ListenerSet, whose current status is `stored`.
pub(super) fn status(
    progress: &Progress<'_>,
    listener: &CheckedListener,
    conditions: Vec<Condition>,
    stored: &Value,
    generation: i64,
    now: Timestamp,
) -> Value {
    let stored = stored.listener_statuses().find(|(name, _)| *name == listener.own_name).map(|(_, stored)| stored);
    let reports = progress.targets().filter_map(|target| progress.listener_report(target, &listener.name));
    json!({
        "name": listener.own_name,
        "supportedKinds": listener.supported_kinds,
        // The same routes are usually applied in every cluster, so a sum would count each of them many times.
        "attachedRoutes": reports.map(|report| report.attached_routes).max().unwrap_or_default(),
        "conditions": merge_conditions(conditions, stored.unwrap_or(&Value::Null), generation, now),
    })
}

pub(super) fn conditions(progress: &Progress<'_>, listener: &CheckedListener) -> Vec<Condition> {
    let reports: Vec<(&Target, Option<&ListenerReport>)> = progress
        .plan
        .targets
        .chosen
        .iter()
        .map(|target| (target, progress.report(target).and(progress.listener_report(target, &listener.name))))
        .collect();
    let of_clusters = |kind: &'static str| {
        reports
            .iter()
            .filter_map(move |(target, report)| Some((*target, Condition::find(&(*report)?.conditions, kind)?)))
    };
    // A set from another namespace is told what is wrong, but nothing about the owner's clusters, zones or other
    // listeners.
    let is_other_namespace = listener.origin.key.namespace != progress.plan.gateway.key().namespace;
    let redact = |condition: Condition| match condition.is_true() {
        _ if !is_other_namespace => condition,
        true => Condition { message: "it is published".into(), ..condition },
        false => Condition { message: "the Gateway's owner can see the detail".into(), ..condition },
    };
    let failure = |kind| {
        of_clusters(kind)
            .find(|(_, condition)| is_failure(condition))
            .map(|(target, condition)| redact(relay(target, condition)))
    };
    let failed_issuance = match &listener.certificate {
        Some((secret, _)) if listener.certificate_state == CertificateState::BeingIssued && !is_other_namespace => {
            progress.observed.failed_issuances.get_key_value(secret)
        }
        _ => None,
    };
    let explain = |fault: &FieldError| match failed_issuance {
        Some((secret, why)) if listener.is_accepted() => format!("the certificate {secret} is not issued: {why}"),
        _ => fault.message.clone(),
    };
    let judged = |kind: &'static str, fault: Option<&FieldError>, fine: &str| match fault {
        Some(fault) => Condition::new(kind, false, fault.reason, explain(fault)),
        None => failure(kind).unwrap_or_else(|| Condition::new(kind, true, kind, fine)),
    };

    // If a cluster serves the gateway without this listener, a transform has removed the listener there.
    let is_expected = |(target, report): &&(&Target, Option<_>)| {
        report.is_some() || !progress.serves(target) || (listener.is_from_set() && target.has_listener(listener))
    };
    let expected = reports.iter().filter(is_expected).count();
    let serving = of_clusters("Programmed").filter(|(_, condition)| condition.is_true()).count();
    let tally = format!("served by {serving} of {}", counted(expected, "cluster"));
    let programmed = match (listener.fault(), failure("Programmed")) {
        _ if listener.is_accepted() && serving > 0 && serving == expected => {
            Condition::new("Programmed", true, "Programmed", tally)
        }
        (Some(fault), _) => {
            let reason = match listener.conflict() {
                _ if !listener.is_from_set() => "Invalid",
                Some(conflict) => conflict.reason,
                None if listener.certificate_state == CertificateState::BeingIssued => "Pending",
                None => "Invalid",
            };
            Condition::new("Programmed", false, reason, explain(fault))
        }
        (None, Some(failure)) => failure,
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
    .chain(
        dns_ready(progress, listener)
            .map(|condition| if condition.reason == "Pending" { condition } else { redact(condition) }),
    )
    .collect()
}

fn dns_ready(progress: &Progress<'_>, listener: &CheckedListener) -> Option<Condition> {
    if !listener.is_accepted() && !listener.is_denied {
        return None;
    }
    let host = listener.hostname.as_ref()?;
    let not_yet = |reason, message: &str| Condition::new(DNS_READY, false, reason, message);
    if let Host::Denied { reason, message: why, .. } = progress.plan.hosts.by_name.get(host)? {
        return Some(not_yet(reason, why));
    }
    let Some(record) = progress.record(host) else {
        let awaited = if progress.has_certificate(host) {
            "a cluster to serve it at an address"
        } else {
            "its first certificate"
        };
        return Some(not_yet("Pending", &format!("DNS waits for {awaited}")));
    };
    // The published clusters still count while the provider applies a change, so that a failover does not flap the
    // condition.
    Some(
        match record
            .status
            .as_ref()
            .and_then(|status| Some((Condition::find(&status.conditions, "Ready")?, &status.published)))
        {
            Some((ready, published)) if !published.is_empty() && (ready.is_true() || ready.reason == "Pending") => {
                Condition::new(DNS_READY, true, "Published", format!("{host} leads to {}", some_of(published)))
            }
            Some((ready, _)) if ready.is_true() => {
                not_yet("NoAddresses", "no address is published; the DNSRecord says why")
            }
            Some((ready, _)) => not_yet(&ready.reason, &ready.message),
            None => not_yet("Pending", "the provider has yet to confirm the record"),
        },
    )
}

pub(super) fn is_failure(condition: &Condition) -> bool {
    condition.status == ConditionStatus::False && condition.reason != "Pending"
}

/// Turns a failed condition from a cluster into a condition of the Gateway's status.
pub(super) fn relay(target: &Target, failure: &Condition) -> Condition {
    let is_word =
        (1..=64).contains(&failure.reason.len()) && failure.reason.bytes().all(|byte| byte.is_ascii_alphabetic());
    let message = format!("{} reports: {}", target.cluster.name, truncate(&printable(&failure.message), 512));
    Condition::new(&failure.kind, false, if is_word { &failure.reason } else { "Invalid" }, message)
}
