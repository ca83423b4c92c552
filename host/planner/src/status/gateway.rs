//! A Gateway's status: one summary of all its clusters.
//!
//! What agents report is input. Nothing of it goes into the status unless the API server is sure to
//! take it, since one bad entry would fail the whole write.

use std::collections::BTreeSet;
use std::net::IpAddr;

use jiff::Timestamp;
use pilotage_crds::{Address, Condition};
use serde_json::{Value, json};

use super::listener::{self, is_complaint, relay};
use super::placement::{available, held, served};
use super::{conditions_of, merge_conditions, set};
use crate::gateway::is_hostname;
use crate::hold::Hold;
use crate::rollout::Rollout;
use crate::text::{counted, some_of};

const MAX_ADDRESSES: usize = 16;

/// The `conditions`, `addresses`, `listeners` and `attachedListenerSets` of a Gateway whose status is now `stored`.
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
        let listeners = plan.own_listeners().iter().filter(|listener| listener.unresolved.is_some());
        let names = some_of(listeners.map(|listener| &listener.name));
        (!names.is_empty()).then(|| ("ListenersNotResolved", format!("see the listeners {names}")))
    });
    let resolved = match unresolved {
        Some((reason, message)) => Condition::new("ResolvedRefs", false, reason, message),
        None => Condition::new("ResolvedRefs", true, "ResolvedRefs", "every reference resolves"),
    };
    let conditions = vec![accepted(rollout), programmed, resolved, held(rollout, &before), available(rollout, &before)];

    let listeners = plan.own_listeners().iter();
    let listeners =
        listeners.map(|it| listener::status(rollout, it, listener::conditions(rollout, it), stored, generation, now));
    // A CRD without `allowedListeners` would drop the count, and so have it written again and again.
    let takes_sets = !plan.gateway.spec()["allowedListeners"].is_null();
    let sets = plan.parts[1..].iter().filter(|part| set::is_accepted(plan, part)).count();
    let non_empty = |list: Vec<Value>| (!list.is_empty()).then_some(list);
    json!({
        "conditions": merge_conditions(conditions, stored, generation, now),
        "addresses": non_empty(addresses.into_iter().take(MAX_ADDRESSES).map(|address| json!(address)).collect()),
        "listeners": non_empty(listeners.collect()),
        "attachedListenerSets": takes_sets.then_some(sets),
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
        plan.own_listeners().iter().filter(|listener| !listener.is_accepted()).map(|listener| &listener.name).collect();
    if !refused.is_empty() {
        let message = format!("{} not accepted: {}", counted(refused.len(), "listener"), some_of(&refused));
        return Condition::new("Accepted", refused.len() < plan.own_listeners().len(), "ListenersNotValid", message);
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

fn is_valid(address: &Address) -> bool {
    match address.kind.as_str() {
        "IPAddress" => address.value.parse::<IpAddr>().is_ok(),
        "Hostname" => is_hostname(&address.value),
        _ => false,
    }
}
