//! Builds a Delivery's status from the results of its objects and from what the cluster's controllers report on them.
//!
//! The status must fit in etcd together with the Delivery's spec, however much those controllers report.

use std::cmp::Reverse;
use std::collections::HashMap;

use jiff::Timestamp;
use pilotage_crds::{Condition, DeliveryStatus, Key, Kind, ListenerReport, ObjectReport, ObjectState, names};
use pilotage_model::address::MAX_ADDRESSES;
use serde::Serialize;

use super::observed_status::{MAX_LISTENERS, ObservedStatus};
use super::parsed::{Entry, ParsedDelivery};
use crate::apply_result::ApplyResult;
use crate::kinds;

/// The limit for a Delivery's spec and status together. etcd accepts 1.5 MiB.
const MAX_STORED_BYTES: usize = 1400 << 10;
/// The limit for the messages of all objects and listeners together.
const MAX_MESSAGE_BYTES: usize = 64 << 10;
/// The most that routes and their report take in the Delivery itself.
const MAX_ROUTE_BYTES: usize = 160 << 10;

/// The Delivery's schema allows this many conditions for one listener.
const MAX_LISTENER_CONDITIONS: usize = 8;

/// `results` are in the order of the Delivery's objects. For the index of an object, `observe` returns the status of
/// the agent's copy in the cluster.
pub(crate) fn delivery_status(
    delivery: &ParsedDelivery,
    results: Vec<ApplyResult>,
    observe: impl Fn(usize) -> Option<ObservedStatus>,
    now: Timestamp,
) -> DeliveryStatus {
    let generation = delivery.resource.metadata.generation.unwrap_or_default();
    let mut status = DeliveryStatus { observed_generation: generation, ..DeliveryStatus::default() };
    let mut of_gateway = Vec::new();
    for (index, (entry, result)) in delivery.entries.iter().zip(results).enumerate() {
        if delivery.objects()[index].is_route() {
            continue;
        }
        let has_status = entry.kind().is_some_and(|kind| !kinds::is_supporting(kind));
        let mut observed = if has_status { observe(index).unwrap_or_default() } else { ObservedStatus::default() };
        if !result.is_applied() {
            // The conditions describe an earlier version than the one that was delivered.
            observed.clear_conditions();
        }
        let conditions = match entry.kind() {
            Some(Kind::Gateway) => {
                of_gateway = gateway_conditions(entry, &observed.conditions, &result);
                status.addresses = observed.addresses.into_iter().take(MAX_ADDRESSES).collect();
                Vec::new()
            }
            Some(Kind::ListenerSet) if result.is_applied() => listener_set_conditions(&observed.conditions),
            _ => worst_of_each_type(&observed.policy_conditions(&delivery.entries[ParsedDelivery::GATEWAY_INDEX].key)),
        };
        let set = if entry.kind() == Some(Kind::ListenerSet) { delivery.objects()[index].source() } else { None };
        for listener in observed.listeners.into_iter().take(MAX_LISTENERS) {
            status.listeners.push(listener_report(listener, set));
        }
        status.objects.push(ObjectReport {
            kind: entry.kind_name.clone(),
            namespace: entry.key.namespace.clone(),
            name: entry.key.name.clone(),
            state: result.state,
            message: result.message,
            conditions,
        });
    }

    let no_status = DeliveryStatus::default();
    let previous = delivery.resource.status.as_ref().unwrap_or(&no_status);
    stamp_objects_and_listeners(&mut status, previous, now);
    let mut conditions = vec![applied_condition(delivery, &status.objects)];
    conditions.append(&mut of_gateway);
    limit_messages(&mut status);
    conditions.extend(limit_listeners(delivery, &mut status));
    status.conditions = Condition::stamp(conditions, &previous.conditions, generation, now);
    status
}

/// Sets the generation and the transition time on the conditions of every object and listener.
fn stamp_objects_and_listeners(status: &mut DeliveryStatus, previous: &DeliveryStatus, now: Timestamp) {
    let generation = status.observed_generation;
    let stamp = |conditions: &mut Vec<Condition>, previous: Option<&[Condition]>| {
        *conditions = Condition::stamp(std::mem::take(conditions), previous.unwrap_or_default(), generation, now);
    };
    let previous_objects: HashMap<_, _> =
        previous.objects.iter().map(|old| ((&old.kind, &old.namespace, &old.name), &old.conditions[..])).collect();
    for object in &mut status.objects {
        let previous = previous_objects.get(&(&object.kind, &object.namespace, &object.name)).copied();
        stamp(&mut object.conditions, previous);
    }
    let previous_listeners: HashMap<_, _> =
        previous.listeners.iter().map(|old| (&old.name, &old.conditions[..])).collect();
    for listener in &mut status.listeners {
        stamp(&mut listener.conditions, previous_listeners.get(&listener.name).copied());
    }
}

/// Returns the condition `Applied`, which names the required object that is in the worst state.
fn applied_condition(delivery: &ParsedDelivery, objects: &[ObjectReport]) -> Condition {
    let required = delivery.required().into_iter().map(|index| &objects[index]);
    match required.filter(|object| object.state != ObjectState::Applied).min_by_key(|object| Reverse(object.state)) {
        Some(ObjectReport { kind, namespace, name, state, message, .. }) => {
            Condition::new("Applied", false, &format!("{state:?}"), format!("{kind} {namespace}/{name}: {message}"))
        }
        None => Condition::new("Applied", true, "Applied", "the Gateway and all that it needs are in the cluster"),
    }
}

/// Returns the data plane's `Accepted`, if there is one, and always a `Programmed`.
fn gateway_conditions(gateway: &Entry, observed: &[Condition], result: &ApplyResult) -> Vec<Condition> {
    let programmed = Condition::find(observed, "Programmed").cloned().unwrap_or_else(|| {
        let message = match &gateway.class_name {
            Some(class) if result.is_applied() => format!("no word yet from the controller of the class {class}"),
            _ => "the Gateway is not applied".to_owned(),
        };
        Condition::new("Programmed", false, "Pending", message)
    });
    Condition::find(observed, "Accepted").cloned().into_iter().chain([programmed]).collect()
}

/// Returns one condition of each type that the hub passes on: the first that is false, or else the first.
fn worst_of_each_type(conditions: &[Condition]) -> Vec<Condition> {
    let worst = |kind| {
        conditions
            .iter()
            .filter(|condition| condition.kind == kind)
            .min_by_key(|condition| condition.is_true())
            .cloned()
    };
    ["Accepted", "Enforced", "Programmed"].into_iter().filter_map(worst).collect()
}

fn listener_set_conditions(observed: &[Condition]) -> Vec<Condition> {
    let conditions = worst_of_each_type(observed);
    if conditions.is_empty() {
        let message =
            "no word yet from the data plane; if it lacks ListenerSets, give the GatewayClass `listenerSets: Merge`";
        return vec![Condition::new("Programmed", false, "Pending", message)];
    }
    conditions.into_iter().map(without_message_if_healthy).collect()
}

/// `set` is the hub's ListenerSet that the listener belongs to, if any. A Gateway can have a thousand such listeners,
/// so for them only `Programmed` and the first other problem are reported.
fn listener_report(mut listener: ListenerReport, set: Option<&Key>) -> ListenerReport {
    let Some(set) = set else {
        listener.conditions.truncate(MAX_LISTENER_CONDITIONS);
        return listener;
    };
    let programmed = Condition::find(&listener.conditions, "Programmed").cloned().map(without_message_if_healthy);
    let problem = listener.conditions.into_iter().find(|other| other.kind != "Programmed" && is_problem(other));
    ListenerReport {
        name: names::set_listener(set, &listener.name),
        attached_routes: listener.attached_routes,
        conditions: programmed.into_iter().chain(problem).collect(),
    }
}

fn is_problem(condition: &Condition) -> bool {
    match condition.kind.as_str() {
        "Conflicted" | "OverlappingTLSConfig" => condition.is_true(),
        _ => !condition.is_true(),
    }
}

fn without_message_if_healthy(condition: Condition) -> Condition {
    if is_problem(&condition) { condition } else { Condition { message: String::new(), ..condition } }
}

/// Clears the messages that exceed the budget, which leaves their states and reasons. The kinds of which a Delivery can
/// have hundreds get their share of the budget after the other objects, and listeners get theirs last.
fn limit_messages(status: &mut DeliveryStatus) {
    let mut budget = MAX_MESSAGE_BYTES;
    let mut charge = |message: &mut String| match budget.checked_sub(message.len()) {
        Some(rest) => budget = rest,
        None => message.clear(),
    };
    let is_numerous = |object: &&mut ObjectReport| matches!(&*object.kind, "ListenerSet" | "Secret" | "ReferenceGrant");
    let (numerous, others): (Vec<_>, Vec<_>) = status.objects.iter_mut().partition(is_numerous);
    for object in others.into_iter().chain(numerous) {
        charge(&mut object.message);
        for condition in &mut object.conditions {
            charge(&mut condition.message);
        }
    }
    for condition in status.listeners.iter_mut().flat_map(|listener| &mut listener.conditions) {
        charge(&mut condition.message);
    }
}

/// Drops the listeners that would make the Delivery too large to store, and returns a condition that says so.
fn limit_listeners(delivery: &ParsedDelivery, status: &mut DeliveryStatus) -> Option<Condition> {
    fn size(value: &impl Serialize) -> usize {
        serde_json::to_vec(value).map_or(0, |bytes| bytes.len())
    }
    let total = status.listeners.len();
    if total <= MAX_LISTENERS {
        return None;
    }
    // The routes are in parts if they are many, and their report has a budget of its own.
    let spec = &delivery.resource.spec;
    let routes: usize = spec.objects.iter().filter(|object| object.is_route()).map(|route| route.json().len()).sum();
    let mut stored = size(spec) - routes + routes.min(MAX_ROUTE_BYTES) + size(&status.objects);
    status.listeners.retain(|listener| {
        stored += size(listener);
        stored <= MAX_STORED_BYTES
    });
    let reported = status.listeners.len();
    let message = format!("there is room for only {reported} of {total} listeners; move some to another Gateway");
    (reported < total).then(|| Condition::new("ListenersReported", false, "LimitExceeded", message))
}

#[cfg(test)]
mod tests {
    use pilotage_crds::{Delivery, ObjectId, PackedObject};
    use serde_json::{Value, json};

    use super::*;

    fn delivery(objects: Vec<Value>) -> ParsedDelivery {
        let mut delivery = Delivery::new("web", Default::default());
        delivery.spec.objects = objects.iter().map(PackedObject::of).collect();
        ParsedDelivery::new(delivery, &[Kind::Gateway, Kind::ListenerSet, Kind::AuthPolicy])
    }

    fn object(kind: Kind, name: &str) -> Value {
        let mut object = ObjectId::new(kind, Key::new("shop", name)).manifest();
        object["metadata"]["annotations"] = json!({names::SOURCE: format!("shop/{name}")});
        object
    }

    fn condition(kind: &str, is_true: bool, message: &str) -> Condition {
        Condition::new(kind, is_true, kind, message)
    }

    #[test]
    fn a_status_fits_in_etcd_whatever_the_data_plane_says() {
        let faults = ["Accepted", "Programmed", "ResolvedRefs"].map(|kind| condition(kind, false, &"why ".repeat(99)));
        let listeners: Value = (0..5).map(|index| json!({"name": format!("l{index}"), "conditions": faults})).collect();
        let observed = ObservedStatus::parse(&json!({"conditions": faults, "listeners": listeners}), "shop", None);
        for (sets, is_complete) in [(200, true), (1000, false)] {
            let all = (0..sets).map(|index| object(Kind::ListenerSet, &format!("set-{index}")));
            let delivery = delivery([object(Kind::Gateway, "web")].into_iter().chain(all).collect());
            let results = vec![ApplyResult::applied(); sets + 1];
            let status = delivery_status(&delivery, results, |_| Some(observed.clone()), Timestamp::UNIX_EPOCH);
            assert!(json!([delivery.objects(), status]).to_string().len() < 1500 << 10);
            assert_eq!(status.listeners.len() == 5 * (sets + 1), is_complete);
            assert_eq!(Condition::find(&status.conditions, "ListenersReported").is_none(), is_complete);
        }
    }

    #[test]
    fn a_policy_reports_its_worst_ancestor_and_ignores_other_gateways() {
        let ancestor =
            |reference, conditions: &[Condition]| json!({"ancestorRef": reference, "conditions": conditions});
        let ancestors = [
            ancestor(
                json!({"name": "web"}),
                &[condition("Accepted", true, "ours"), condition("Enforced", true, "ours")],
            ),
            ancestor(json!({"name": "web", "namespace": "bank"}), &[condition("Accepted", false, "theirs")]),
            ancestor(json!({"name": "web", "kind": "HTTPRoute"}), &[condition("Enforced", false, "the route")]),
        ];
        let policy = ObservedStatus::parse(&json!({"ancestors": ancestors}), "shop", None);
        let delivery = delivery(vec![object(Kind::Gateway, "web"), object(Kind::AuthPolicy, "auth")]);
        let observe = |index| (index == 1).then(|| policy.clone());
        let status = delivery_status(&delivery, vec![ApplyResult::applied(); 2], observe, Timestamp::UNIX_EPOCH);
        let messages: Vec<_> = status.objects[1].conditions.iter().map(|condition| &condition.message).collect();
        assert_eq!(messages, ["ours", "the route"]);
    }
}
