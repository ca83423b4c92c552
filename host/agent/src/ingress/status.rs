//! The status of the virtual Gateways. The Ingress controller reports the same conditions as a data plane would, so
//! that the hub need not treat a virtual Gateway differently from a real one.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::Timestamp;
use pilotage_crds::{Address, Condition, DeliveryStatus, Key, Kind, ListenerReport};

use super::cache::IngressCache;
use super::gateway::{DesiredGateways, VirtualGateway, VirtualListener};
use super::resource::IngressAddress;
use super::sync::IngressState;
use crate::apply_result::ApplyResult;
use crate::delivery::{self, Cache, ObservedStatus, ParsedDelivery};
use crate::kinds;

/// What the Ingress controller reports to the session.
#[derive(PartialEq)]
pub(crate) struct DelegationStatus {
    /// Whether the cluster has any object that the controller created.
    pub(crate) has_objects: bool,
    /// The gateways for which this mailbox's copies were made.
    pub(crate) gateways_with_copies: BTreeSet<Key>,
    gateways: HashMap<Key, VirtualGatewayStatus>,
}

#[derive(PartialEq)]
struct VirtualGatewayStatus {
    /// The version of the Delivery that this status describes.
    spec_version: String,
    /// The result for the gateway's IngressClass, which is reported as the result for the Gateway.
    class_result: ApplyResult,
    status: ObservedStatus,
}

/// The Ingresses that one listener serves.
#[derive(Default)]
struct AttachedIngresses {
    count: usize,
    addresses: BTreeSet<Address>,
}

impl DelegationStatus {
    /// `class_result` returns the result for a gateway's IngressClass.
    pub(super) fn new(
        desired: &DesiredGateways,
        cache: &IngressCache,
        states: &BTreeMap<Key, IngressState>,
        class_result: impl Fn(&VirtualGateway) -> ApplyResult,
    ) -> Self {
        let attached = attached_by_listener(cache, states);
        let mut gateways = HashMap::new();
        for gateway in &desired.gateways {
            let class_result = class_result(gateway);
            let status = if class_result.is_applied() {
                gateway_status(gateway, &attached, cache.classes.contains_key(&gateway.delegate_class))
            } else {
                ObservedStatus::default()
            };
            let spec_version = gateway.spec_version.clone();
            gateways.insert(gateway.key.clone(), VirtualGatewayStatus { spec_version, class_result, status });
        }
        let own_copies = cache.copies.values().filter(|copy| !copy.is_from_other_mailbox(&desired.mailbox_uid));
        let gateways_with_copies = own_copies.flat_map(|copy| copy.gateways()).collect();
        Self { has_objects: cache.has_owned_objects(), gateways_with_copies, gateways }
    }

    /// Builds the status of a virtual Gateway's Delivery. Returns `None` until the controller has seen that spec.
    pub(crate) fn delivery_status(
        &self,
        delivery: &ParsedDelivery,
        cache: &Cache,
        now: Timestamp,
    ) -> Option<DeliveryStatus> {
        let gateway = self.gateways.get(&delivery.gateway_key())?;
        if gateway.spec_version != delivery.spec_version() {
            return None;
        }
        let mut results = Vec::new();
        for (object, entry) in delivery.objects().iter().zip(&delivery.entries) {
            results.push(match entry.kind() {
                Some(Kind::Gateway) => gateway.class_result.clone(),
                Some(Kind::Secret) if cache.secret_data(delivery, object).is_none() => {
                    ApplyResult::missing_secret_data()
                }
                Some(kind) if kinds::is_supporting(kind) => ApplyResult::applied(),
                _ => ApplyResult::failed("a virtual Gateway is served by Ingresses, to which this does not apply"),
            });
        }
        let observe = |index| (index == ParsedDelivery::GATEWAY_INDEX).then(|| gateway.status.clone());
        Some(delivery::delivery_status(delivery, results, observe, now))
    }
}

/// Groups the Ingresses that have a copy by the ids of their listeners.
fn attached_by_listener<'a>(
    cache: &IngressCache,
    states: &'a BTreeMap<Key, IngressState>,
) -> HashMap<&'a str, AttachedIngresses> {
    let mut by_listener: HashMap<&str, AttachedIngresses> = HashMap::new();
    for (key, state) in states {
        let Some(copy) = cache.copies.get(key) else { continue };
        for listener_id in &state.listener_ids {
            let attached = by_listener.entry(listener_id).or_default();
            attached.count += 1;
            attached.addresses.extend(copy.addresses.iter().filter_map(IngressAddress::to_gateway_address));
        }
    }
    by_listener
}

fn gateway_status(
    gateway: &VirtualGateway,
    attached: &HashMap<&str, AttachedIngresses>,
    delegate_class_exists: bool,
) -> ObservedStatus {
    let own: Vec<_> = gateway.listeners.iter().filter_map(|listener| attached.get(&*listener.id)).collect();
    let addresses: BTreeSet<Address> = own.iter().flat_map(|attached| attached.addresses.iter().cloned()).collect();
    let delegate = &gateway.delegate_class;
    let delegate_problem = if !delegate_class_exists || *delegate == gateway.class {
        let message = format!("this cluster has no IngressClass {delegate} to delegate to; install its controller");
        Some(not_programmed("NoIngressClass", &message))
    } else if addresses.is_empty() && !own.is_empty() {
        Some(not_programmed("Pending", &format!("no address yet from the controller of the IngressClass {delegate}")))
    } else {
        None
    };
    let programmed = |listener: &VirtualListener| programmed_condition(listener, delegate, delegate_problem.as_ref());

    let mut listeners = Vec::new();
    for listener in &gateway.listeners {
        let count = attached.get(&*listener.id).map_or(0, |attached| attached.count);
        listeners.push(ListenerReport {
            name: listener.name.clone(),
            attached_routes: count.try_into().unwrap_or_default(),
            conditions: vec![
                listener_condition(listener, "Accepted"),
                listener_condition(listener, "ResolvedRefs"),
                programmed(listener),
            ],
        });
    }
    // The Gateway takes the condition of its best listener, but it is not Programmed while any key is on its way.
    let rank = |condition: &Condition| (!condition.is_true(), condition.reason != "Pending");
    let overall = match gateway.listeners.iter().find(|listener| listener.awaits_secret_data()) {
        Some(waiting) => Some(programmed(waiting)),
        None => gateway.listeners.iter().map(programmed).min_by_key(rank),
    };
    ObservedStatus {
        conditions: [true_condition("Accepted")].into_iter().chain(overall).collect(),
        addresses: addresses.into_iter().collect(),
        listeners,
        ..ObservedStatus::default()
    }
}

fn programmed_condition(listener: &VirtualListener, delegate: &str, delegate_problem: Option<&Condition>) -> Condition {
    match (&listener.problem, delegate_problem) {
        (Some(problem), _) if problem.kind == "Accepted" => not_programmed("Invalid", &problem.message),
        (Some(problem), _) => not_programmed("Pending", &problem.message),
        (None, Some(problem)) => problem.clone(),
        (None, None) if listener.awaits_secret_data() => {
            not_programmed("Pending", "its key has not reached the mailbox yet")
        }
        (None, None) => {
            Condition::new("Programmed", true, "Programmed", format!("Ingresses are delegated to {delegate}"))
        }
    }
}

/// Returns the listener's problem if that is a condition of this type, and otherwise a true condition.
fn listener_condition(listener: &VirtualListener, kind: &str) -> Condition {
    match &listener.problem {
        Some(problem) if problem.kind == kind => problem.clone(),
        _ => true_condition(kind),
    }
}

fn true_condition(kind: &str) -> Condition {
    Condition::new(kind, true, kind, "")
}

fn not_programmed(reason: &str, message: &str) -> Condition {
    Condition::new("Programmed", false, reason, message)
}
