//! The status of a Gateway, which sums up all its clusters.
//!
//! Agents' reports are untrusted input. A value goes into the status only if the API server is sure to accept it, since
//! one bad entry would fail the whole write.

use std::collections::BTreeSet;
use std::net::IpAddr;

use jiff::Timestamp;
use pilotage_crds::{Address, Condition};
use pilotage_model::StatusExt;
use pilotage_model::address::MAX_ADDRESSES;
use pilotage_model::hostname::is_hostname;
use pilotage_model::text::{counted, some_of};
use serde_json::{Value, json};

use super::listener::{is_failure, relay};
use super::placement::{available, held, rolled_out, served};
use super::{listener, merge_conditions, set};
use crate::hold::Hold;
use crate::progress::Progress;

/// The `conditions`, `addresses`, `listeners` and `attachedListenerSets` of a Gateway whose current status is `stored`.
pub fn gateway(progress: &Progress<'_>, stored: &Value, now: Timestamp) -> Value {
    let plan = progress.plan;
    let generation = plan.gateway.generation;
    let before = stored.conditions();

    let reports = progress.targets().filter_map(|target| progress.last_report(target));
    let addresses: BTreeSet<&Address> =
        reports.flat_map(|report| &report.addresses).filter(|address| is_valid(address)).collect();
    let mut programmed = served("Programmed", progress, &before);
    if addresses.len() > MAX_ADDRESSES {
        programmed.message +=
            &format!("; status shows {MAX_ADDRESSES} of {} addresses, and the Deliveries have all", addresses.len());
    }
    let unresolved = plan.listeners.backend.as_ref().map(|fault| (fault.reason, fault.message.clone())).or_else(|| {
        let listeners = plan.listeners.of_gateway().iter().filter(|listener| listener.unresolved.is_some());
        let names = some_of(listeners.map(|listener| &listener.name));
        (!names.is_empty()).then(|| ("ListenersNotResolved", format!("see the listeners {names}")))
    });
    let resolved = match unresolved {
        Some((reason, message)) => Condition::new("ResolvedRefs", false, reason, message),
        None => Condition::new("ResolvedRefs", true, "ResolvedRefs", "every reference resolves"),
    };
    let conditions = vec![
        accepted(progress),
        programmed,
        resolved,
        held(progress, &before),
        available(progress, &before),
        rolled_out(progress, &before),
    ];

    let listeners = plan.listeners.of_gateway().iter();
    let listeners = listeners.map(|listener| {
        listener::status(progress, listener, listener::conditions(progress, listener), stored, generation, now)
    });
    // A CRD without `allowedListeners` would drop the count, and the hub would then write it again and again.
    let takes_sets = plan.gateway.spec().has_allowed_listeners();
    let sets = plan.listeners.sets().iter().filter(|source| set::is_accepted(plan, source)).count();
    let non_empty = |list: Vec<Value>| (!list.is_empty()).then_some(list);
    json!({
        "conditions": merge_conditions(conditions, stored, generation, now),
        "addresses": non_empty(addresses.into_iter().take(MAX_ADDRESSES).map(|address| json!(address)).collect()),
        "listeners": non_empty(listeners.collect()),
        "attachedListenerSets": takes_sets.then_some(sets),
    })
}

fn accepted(progress: &Progress<'_>) -> Condition {
    let plan = progress.plan;
    let refuse = |reason, message| Condition::new("Accepted", false, reason, message);
    if let Some(problem) = plan.gateway.refusal() {
        return refuse("Invalid", problem.detail());
    }
    if let Some(hold) = plan.diagnostics.holds.iter().find(|hold| hold.reason == Hold::INVALID_PARAMETERS) {
        return refuse("InvalidParameters", hold.to_string());
    }
    let refused: Vec<_> = plan
        .listeners
        .of_gateway()
        .iter()
        .filter(|listener| !listener.is_accepted())
        .map(|listener| &listener.name)
        .collect();
    if !refused.is_empty() {
        let message = format!("{} not accepted: {}", counted(refused.len(), "listener"), some_of(&refused));
        return Condition::new(
            "Accepted",
            refused.len() < plan.listeners.of_gateway().len(),
            "ListenersNotValid",
            message,
        );
    }
    // Only the data planes can validate such things as addresses and infrastructure parameters.
    let refusal = |target| {
        progress
            .condition(target, "Accepted")
            .filter(|accepted| is_failure(accepted) && accepted.reason != "ListenersNotValid")
    };
    match plan.targets.chosen.first().and_then(|target| Some((target, refusal(target)?))) {
        Some((target, condition)) if plan.targets.chosen.iter().all(|target| refusal(target).is_some()) => {
            relay(target, condition)
        }
        _ => Condition::new("Accepted", true, "Accepted", "the hub places this gateway"),
    }
}

fn is_valid(address: &Address) -> bool {
    match address.kind.as_str() {
        "IPAddress" => address.value.parse::<IpAddr>().is_ok(),
        "Hostname" => is_hostname(&address.value),
        _ => false,
    }
}
