//! A Delivery's status: what became of its objects, and what the cluster's controllers say of them.

use std::collections::HashMap;

use jiff::Timestamp;
use pilotage_crds::{
    Address, Condition, ConditionStatus, DeliveryStatus, Key, Kind, ListenerReport, ObjectReport, ObjectState, names,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::CORE_KINDS;
use crate::outcome::Outcome;
use crate::parcel::{Item, Parcel};
use crate::references::items;

/// Of one Gateway or ListenerSet, by Gateway API.
const MAX_LISTENERS: usize = 64;
/// For a Delivery's objects and its status together. etcd takes 1.5 MiB.
const STORED_BYTES: usize = 1400 << 10;
/// For the messages of all objects and listeners together.
const MESSAGE_BYTES: usize = 64 << 10;

/// `outcomes` are in the order of the Delivery's objects. `live` gives ours in the cluster, by that place.
pub(crate) fn status(
    parcel: &Parcel,
    outcomes: Vec<Outcome>,
    live: impl Fn(usize) -> Option<Value>,
    now: Timestamp,
) -> DeliveryStatus {
    let generation = parcel.delivery.metadata.generation.unwrap_or_default();
    let nothing = DeliveryStatus::default();
    let before = parcel.delivery.status.as_ref().unwrap_or(&nothing);
    let objects_before: HashMap<_, _> =
        before.objects.iter().map(|it| ((&it.kind, &it.namespace, &it.name), &it.conditions[..])).collect();
    let listeners_before: HashMap<_, _> = before.listeners.iter().map(|it| (&it.name, &it.conditions[..])).collect();
    let stamp = |conditions, before: Option<&&[Condition]>| {
        Condition::stamp(conditions, before.copied().unwrap_or_default(), generation, now)
    };

    let mut status = DeliveryStatus { observed_generation: generation, ..DeliveryStatus::default() };
    let mut of_gateway = Vec::new();
    for (index, (object, outcome)) in parcel.objects().iter().zip(outcomes).enumerate() {
        let (item, kind) = (&parcel.items[index], parcel.items[index].kind());
        let has_status = kind.is_some_and(|kind| kind == Kind::Gateway || !CORE_KINDS.contains(&kind));
        let live = &has_status.then(|| live(index)).flatten().unwrap_or_default();
        let said = |status: &Value| if outcome.is_applied() { news(live, status) } else { Vec::new() };
        let conditions = match kind {
            Some(Kind::Gateway) => {
                of_gateway = gateway_conditions(item, &said(&live["status"]), &outcome);
                let addresses = items(&live["status"]["addresses"]).iter();
                status.addresses = addresses.filter_map(|it| Address::deserialize(it).ok()).take(16).collect();
                Vec::new()
            }
            Some(Kind::ListenerSet) if outcome.is_applied() => set_conditions(verdicts(said(&live["status"]))),
            _ => verdicts(policy_statuses(live, &parcel.items[0].key).flat_map(said).collect()),
        };
        let set = object.source().filter(|_| kind == Some(Kind::ListenerSet));
        for listener in items(&live["status"]["listeners"]).iter().take(MAX_LISTENERS) {
            let Some(name) = listener["name"].as_str() else { continue };
            let (name, conditions) = match &set {
                Some(set) => (names::set_listener(set, name), in_brief(said(listener))),
                None => (name.to_owned(), said(listener).into_iter().take(8).collect()),
            };
            let attached_routes = listener["attachedRoutes"].as_u64().and_then(|count| count.try_into().ok());
            let conditions = stamp(conditions, listeners_before.get(&name));
            status.listeners.push(ListenerReport {
                name,
                attached_routes: attached_routes.unwrap_or_default(),
                conditions,
            });
        }
        let (Key { namespace, name }, kind) = (item.key.clone(), item.kind_name.clone());
        let conditions = stamp(conditions, objects_before.get(&(&kind, &namespace, &name)));
        status.objects.push(ObjectReport {
            kind,
            namespace,
            name,
            state: outcome.state,
            message: outcome.message,
            conditions,
        });
    }
    let applied = applied(parcel, &status.objects);
    ration_messages(&mut status);
    let shortfall = fit_listeners(parcel, &mut status);
    let conditions = [applied].into_iter().chain(of_gateway).chain(shortfall).collect();
    status.conditions = stamp(conditions, Some(&&before.conditions[..]));
    status
}

/// The conditions in a `status` within `live`. What was said of an earlier version is no news of this one.
fn news(live: &Value, status: &Value) -> Vec<Condition> {
    let is_news = |condition: &Condition| {
        let observed = condition.observed_generation.or(status["observedGeneration"].as_i64());
        condition.status != ConditionStatus::Unknown && observed.is_none_or(|it| live["metadata"]["generation"] == it)
    };
    let conditions = items(&status["conditions"]).iter().filter_map(|condition| Condition::deserialize(condition).ok());
    conditions.filter(is_news).map(|it| Condition::new(&it.kind, it.holds(), &it.reason, &it.message)).collect()
}

fn applied(parcel: &Parcel, objects: &[ObjectReport]) -> Condition {
    let missing = parcel.required().map(|index| &objects[index]).filter(|it| it.state != ObjectState::Applied);
    match missing.min_by_key(|object| std::cmp::Reverse(object.state)) {
        Some(ObjectReport { kind, namespace, name, state, message, .. }) => {
            Condition::new("Applied", false, &format!("{state:?}"), format!("{kind} {namespace}/{name}: {message}"))
        }
        None => Condition::new("Applied", true, "Applied", "the Gateway and all that it needs are in the cluster"),
    }
}

fn gateway_conditions(gateway: &Item, said: &[Condition], outcome: &Outcome) -> Vec<Condition> {
    let programmed = Condition::find(said, "Programmed").cloned().unwrap_or_else(|| {
        let class = gateway.class.as_ref().filter(|_| outcome.is_applied());
        let message = class.map_or("the Gateway is not applied".to_owned(), |class| {
            format!("no word yet from the controller of the class {class}")
        });
        Condition::new("Programmed", false, "Pending", message)
    });
    Condition::find(said, "Accepted").cloned().into_iter().chain([programmed]).collect()
}

/// A policy's own status, and its status for each ancestor that is not another Gateway.
fn policy_statuses<'a>(policy: &'a Value, gateway: &Key) -> impl Iterator<Item = &'a Value> {
    let bears_on_it = move |ancestor: &&Value| {
        let (reference, own) = (&ancestor["ancestorRef"], &policy["metadata"]["namespace"]);
        reference["kind"].as_str().is_some_and(|kind| kind != "Gateway")
            || (reference["name"] == gateway.name && *reference.get("namespace").unwrap_or(own) == gateway.namespace)
    };
    [&policy["status"]].into_iter().chain(items(&policy["status"]["ancestors"]).iter().filter(bears_on_it))
}

/// One condition of each type that the hub passes on: the first that does not hold, if any.
fn verdicts(said: Vec<Condition>) -> Vec<Condition> {
    let worst = |kind| said.iter().filter(|it| it.kind == kind).min_by_key(|it| it.holds()).cloned();
    ["Accepted", "Enforced", "Programmed"].into_iter().filter_map(worst).collect()
}

fn set_conditions(said: Vec<Condition>) -> Vec<Condition> {
    if said.is_empty() {
        let message =
            "no word yet from the data plane; if it lacks ListenerSets, give the GatewayClass `listenerSets: Merge`";
        return vec![Condition::new("Programmed", false, "Pending", message)];
    }
    said.into_iter().map(silent_if_well).collect()
}

/// Programmed, and the first thing that is wrong. A Gateway can have a thousand such listeners.
fn in_brief(said: Vec<Condition>) -> Vec<Condition> {
    let (programmed, others): (Vec<_>, Vec<_>) = said.into_iter().partition(|it| it.kind == "Programmed");
    programmed.into_iter().take(1).map(silent_if_well).chain(others.into_iter().find(is_wrong)).collect()
}

fn is_wrong(condition: &Condition) -> bool {
    condition.holds() == matches!(&*condition.kind, "Conflicted" | "OverlappingTLSConfig")
}

fn silent_if_well(condition: Condition) -> Condition {
    if is_wrong(&condition) { condition } else { Condition { message: String::new(), ..condition } }
}

/// Past the budget, states and reasons have to do. The kinds of which there can be hundreds come last.
fn ration_messages(status: &mut DeliveryStatus) {
    let of_sets = |object: &&mut ObjectReport| matches!(&*object.kind, "ListenerSet" | "Secret" | "ReferenceGrant");
    let (many, few): (Vec<_>, Vec<_>) = status.objects.iter_mut().partition(of_sets);
    let of_objects = few.into_iter().chain(many).flat_map(|ObjectReport { message, conditions, .. }| {
        [message].into_iter().chain(conditions.iter_mut().map(|it| &mut it.message))
    });
    let of_listeners = status.listeners.iter_mut().flat_map(|it| &mut it.conditions).map(|it| &mut it.message);
    let mut left = MESSAGE_BYTES;
    for message in of_objects.chain(of_listeners) {
        match left.checked_sub(message.len()) {
            Some(rest) => left = rest,
            None => message.clear(),
        }
    }
}

/// Leaves out the listeners that would have the whole status refused, and says so.
fn fit_listeners(parcel: &Parcel, status: &mut DeliveryStatus) -> Option<Condition> {
    fn size(value: &impl Serialize) -> usize {
        serde_json::to_vec(value).map_or(0, |bytes| bytes.len())
    }
    let all = status.listeners.len();
    if all <= MAX_LISTENERS {
        return None;
    }
    let mut stored = size(&parcel.delivery.spec) + size(&status.objects);
    status.listeners.retain(|listener| {
        stored += size(listener);
        stored <= STORED_BYTES
    });
    let reported = status.listeners.len();
    let message = format!("there is room for only {reported} of {all} listeners; move some to another Gateway");
    (reported < all).then(|| Condition::new("ListenersReported", false, "LimitExceeded", message))
}

#[cfg(test)]
mod tests {
    use pilotage_crds::{Delivery, PackedObject};
    use serde_json::json;

    use super::*;

    fn parcel(objects: Vec<Value>) -> Parcel {
        let mut delivery = Delivery::new("web", Default::default());
        delivery.spec.objects = objects.iter().map(PackedObject::of).collect();
        Parcel::new(delivery, &[Kind::Gateway, Kind::ListenerSet, Kind::AuthPolicy])
    }

    fn object(kind: Kind, name: &str) -> Value {
        let mut object = pilotage_crds::ObjectId::new(kind, Key::new("shop", name)).manifest();
        object["metadata"]["annotations"] = json!({names::SOURCE: format!("shop/{name}")});
        object
    }

    fn condition(kind: &str, holds: bool, message: &str) -> Condition {
        Condition::new(kind, holds, kind, message)
    }

    #[test]
    fn a_status_fits_in_etcd_whatever_the_data_plane_says() {
        let faults = ["Accepted", "Programmed", "ResolvedRefs"].map(|kind| condition(kind, false, &"why ".repeat(99)));
        let listeners: Value = (0..5).map(|index| json!({"name": format!("l{index}"), "conditions": faults})).collect();
        let live = json!({"status": {"conditions": faults, "listeners": listeners}});
        for (sets, is_complete) in [(200, true), (1000, false)] {
            let all = (0..sets).map(|index| object(Kind::ListenerSet, &format!("set-{index}")));
            let parcel = parcel([object(Kind::Gateway, "web")].into_iter().chain(all).collect());
            let status =
                status(&parcel, vec![Outcome::applied(); sets + 1], |_| Some(live.clone()), Timestamp::UNIX_EPOCH);
            assert!(json!([parcel.objects(), status]).to_string().len() < 1500 << 10);
            assert_eq!(status.listeners.len() == 5 * (sets + 1), is_complete);
            assert_eq!(Condition::find(&status.conditions, "ListenersReported").is_none(), is_complete);
        }
    }

    #[test]
    fn a_policy_is_as_good_as_its_worst_ancestor_that_is_not_another_gateway() {
        let ancestor = |reference, said: &[Condition]| json!({"ancestorRef": reference, "conditions": said});
        let ancestors = [
            ancestor(
                json!({"name": "web"}),
                &[condition("Accepted", true, "ours"), condition("Enforced", true, "ours")],
            ),
            ancestor(json!({"name": "web", "namespace": "bank"}), &[condition("Accepted", false, "theirs")]),
            ancestor(json!({"name": "web", "kind": "HTTPRoute"}), &[condition("Enforced", false, "the route")]),
        ];
        let policy = json!({"metadata": {"namespace": "shop"}, "status": {"ancestors": ancestors}});
        let parcel = parcel(vec![object(Kind::Gateway, "web"), object(Kind::AuthPolicy, "auth")]);
        let live = |index| (index == 1).then(|| policy.clone());
        let status = status(&parcel, vec![Outcome::applied(); 2], live, Timestamp::UNIX_EPOCH);
        assert_eq!(Vec::from_iter(status.objects[1].conditions.iter().map(|it| &it.message)), ["ours", "the route"]);
    }
}
