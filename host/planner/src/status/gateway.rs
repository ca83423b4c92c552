//! A Gateway's status: one summary of all its clusters.
//!
//! What agents report is input. Nothing of it goes into the status unless the API server is sure to
//! take it, since one bad entry would fail the whole write.

use std::collections::BTreeSet;
use std::net::IpAddr;

use jiff::Timestamp;
use pilotage_crds::{Address, Condition, ConditionStatus, DeliveryStatus, ListenerReport};
use serde_json::{Value, json};

use super::placement::{held, served};
use super::{DNS_READY, conditions_of, merge_conditions};
use crate::dns::Host;
use crate::gateway::{Fault, Listener, is_hostname};
use crate::hold::Hold;
use crate::meta::items;
use crate::plan::Target;
use crate::rollout::Rollout;
use crate::text::{counted, printable, some_of, truncate};

const MAX_ADDRESSES: usize = 16;

/// The `conditions`, `addresses` and `listeners` of a Gateway whose status is now `stored`.
pub fn gateway(rollout: &Rollout<'_>, stored: &Value, now: Timestamp) -> Value {
    let plan = rollout.plan;
    let generation = plan.gateway.generation;
    let before = conditions_of(stored);

    let reports = rollout.targets().filter_map(|target| rollout.last_report(target));
    let addresses: BTreeSet<&Address> =
        reports.flat_map(|report| &report.addresses).filter(|address| is_valid(address)).collect();
    let mut programmed = served("Programmed", rollout, &before);
    if addresses.len() > MAX_ADDRESSES {
        programmed.message +=
            &format!("; status shows {MAX_ADDRESSES} of {} addresses, and the Deliveries have all", addresses.len());
    }
    let unresolved = plan.validity.backend.as_ref().map(|fault| (fault.reason, fault.message.clone())).or_else(|| {
        let listeners = plan.listeners().iter().filter(|listener| listener.unresolved.is_some());
        let names = some_of(listeners.map(|listener| &listener.name));
        (!names.is_empty()).then(|| ("ListenersNotResolved", format!("see the listeners {names}")))
    });
    let resolved = match unresolved {
        Some((reason, message)) => Condition::new("ResolvedRefs", false, reason, message),
        None => Condition::new("ResolvedRefs", true, "ResolvedRefs", "every reference resolves"),
    };
    let conditions = vec![accepted(rollout), programmed, resolved, held(plan, &before)];

    let listeners = plan.listeners().iter().map(|listener| {
        let stored =
            items(&stored["listeners"]).iter().find(|stored| stored["name"] == listener.name).unwrap_or(&Value::Null);
        let reports = rollout.targets().filter_map(|target| listener_report(rollout.last_report(target), listener));
        json!({
            "name": listener.name,
            "supportedKinds": listener.supported_kinds,
            // The same routes are usually applied in every cluster, so a sum would count them again and again.
            "attachedRoutes": reports.map(|report| report.attached_routes).max().unwrap_or_default(),
            "conditions": merge_conditions(listener_conditions(rollout, listener), stored, generation, now),
        })
    });
    let non_empty = |list: Vec<Value>| (!list.is_empty()).then_some(list);
    json!({
        "conditions": merge_conditions(conditions, stored, generation, now),
        "addresses": non_empty(addresses.into_iter().take(MAX_ADDRESSES).map(|address| json!(address)).collect()),
        "listeners": non_empty(listeners.collect()),
    })
}

fn accepted(rollout: &Rollout<'_>) -> Condition {
    let plan = rollout.plan;
    let refuse = |reason, message| Condition::new("Accepted", false, reason, message);
    if let Some(problem) = plan.gateway.refusal() {
        return refuse("Invalid", problem.detail());
    }
    if let Some(hold) = plan.holds.iter().find(|hold| hold.reason == Hold::INVALID_PARAMETERS) {
        return refuse("InvalidParameters", hold.to_string());
    }
    let refused: Vec<_> =
        plan.listeners().iter().filter(|listener| !listener.is_accepted()).map(|listener| &listener.name).collect();
    if !refused.is_empty() {
        let message = format!("{} not accepted: {}", counted(refused.len(), "listener"), some_of(&refused));
        return Condition::new("Accepted", refused.len() < plan.listeners().len(), "ListenersNotValid", message);
    }
    // Only the data planes can judge such things as addresses and infrastructure parameters.
    let refusal = |target| {
        rollout.condition(target, "Accepted").filter(|it| is_complaint(it) && it.reason != "ListenersNotValid")
    };
    match plan.chosen.first().and_then(|target| Some((target, refusal(target)?))) {
        Some((target, condition)) if plan.chosen.iter().all(|target| refusal(target).is_some()) => {
            relay(target, condition)
        }
        _ => Condition::new("Accepted", true, "Accepted", "the hub places this gateway"),
    }
}

fn listener_conditions(rollout: &Rollout<'_>, listener: &Listener) -> Vec<Condition> {
    let reports: Vec<(&Target, Option<&ListenerReport>)> =
        rollout.plan.chosen.iter().map(|target| (target, listener_report(rollout.report(target), listener))).collect();
    let of_clusters = |kind: &'static str| {
        reports
            .iter()
            .filter_map(move |(target, report)| Some((*target, Condition::find(&(*report)?.conditions, kind)?)))
    };
    let complaint = |kind| of_clusters(kind).find(|(_, it)| is_complaint(it)).map(|(target, it)| relay(target, it));
    let judged = |kind: &'static str, fault: Option<&Fault>, fine: &str| match fault {
        Some(fault) => Condition::new(kind, false, fault.reason, &fault.message),
        None => complaint(kind).unwrap_or_else(|| Condition::new(kind, true, kind, fine)),
    };

    // A cluster that serves the gateway without this listener has had it transformed away.
    let expected = reports.iter().filter(|(target, report)| report.is_some() || !rollout.serves(target)).count();
    let serving = of_clusters("Programmed").filter(|(_, condition)| condition.holds()).count();
    let tally = format!("served by {serving} of {}", counted(expected, "cluster"));
    let programmed = match (listener.fault(), complaint("Programmed")) {
        _ if listener.is_accepted() && serving > 0 && serving == expected => {
            Condition::new("Programmed", true, "Programmed", tally)
        }
        (Some(fault), _) => Condition::new("Programmed", false, "Invalid", &fault.message),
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
    .chain(dns_ready(rollout, listener))
    .collect()
}

fn dns_ready(rollout: &Rollout<'_>, listener: &Listener) -> Option<Condition> {
    let host = listener.hostname.as_ref().filter(|_| listener.is_accepted())?;
    let not_yet = |reason, message: &str| Condition::new(DNS_READY, false, reason, message);
    if let Host::Denied(_, reason, why) = rollout.plan.hosts.by_name.get(host)? {
        return Some(not_yet(reason, why));
    }
    let Some(record) = rollout.observed.record_of(host) else {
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

fn is_complaint(condition: &Condition) -> bool {
    condition.status == ConditionStatus::False && condition.reason != "Pending"
}

/// A cluster's complaint, in the Gateway's status.
fn relay(target: &Target, complaint: &Condition) -> Condition {
    let is_word =
        (1..=64).contains(&complaint.reason.len()) && complaint.reason.bytes().all(|byte| byte.is_ascii_alphabetic());
    let message = format!("{} reports: {}", target.cluster.name, truncate(&printable(&complaint.message), 512));
    Condition::new(&complaint.kind, false, if is_word { &complaint.reason } else { "Invalid" }, message)
}

fn is_valid(address: &Address) -> bool {
    match address.kind.as_str() {
        "IPAddress" => address.value.parse::<IpAddr>().is_ok(),
        "Hostname" => is_hostname(&address.value),
        _ => false,
    }
}
