//! What the delegator says of each virtual Gateway, in the words of a data plane.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use pilotage_crds::{Address, Condition, Key, Kind, ObjectState};
use serde_json::{Value, json};

use super::gateway::{Listener, VirtualGateway};
use super::reconcile::Memo;
use super::site::Site;
use crate::ingress::site::Made;
use crate::outcome::Outcome;
use crate::parcel::Parcel;
use crate::view::View;

#[derive(Default, PartialEq)]
pub(crate) struct Findings {
    /// Whether the cluster has anything that the delegator made.
    pub(crate) has_objects: bool,
    /// The gateways that this mailbox's copies were made for.
    pub(crate) copied_for: BTreeSet<Key>,
    gateways: HashMap<Key, Served>,
}

#[derive(PartialEq)]
pub(crate) struct Served {
    revision: String,
    /// What became of its IngressClass.
    outcome: Outcome,
    /// The Gateway, with only its status.
    pub(crate) gateway: Value,
}

/// The Ingresses that one listener serves.
#[derive(Default)]
struct Load<'a> {
    ingresses: usize,
    addresses: BTreeSet<&'a str>,
}

impl Findings {
    /// `gateways` come with what became of their IngressClass.
    pub(super) fn new<'a>(
        gateways: impl Iterator<Item = (&'a VirtualGateway, Outcome)>,
        mailbox_uid: &str,
        site: &Site,
        memos: &BTreeMap<Key, Memo>,
    ) -> Self {
        let mut loads: HashMap<&str, Load<'_>> = HashMap::new();
        for (copy, memo) in memos.iter().filter_map(|(key, memo)| Some((site.copies.get(key)?, memo))) {
            for listener in &memo.listeners {
                let load = loads.entry(listener).or_default();
                load.ingresses += 1;
                load.addresses.extend(copy.addresses.iter().map(String::as_str));
            }
        }
        let serve = |(gateway, outcome): (&VirtualGateway, Outcome)| {
            let has_delegate = site.classes.contains_key(&gateway.delegate);
            let status = outcome.is_applied().then(|| status(gateway, &loads, has_delegate));
            (
                gateway.key.clone(),
                Served { revision: gateway.revision.clone(), outcome, gateway: json!({"status": status}) },
            )
        };
        let copied_for =
            site.copies.values().filter(|copy| copy.came_through(mailbox_uid)).flat_map(Made::gateways).collect();
        Self { has_objects: site.has_objects(), copied_for, gateways: gateways.map(serve).collect() }
    }

    /// What was found of this very version of a Delivery.
    pub(crate) fn of(&self, parcel: &Parcel) -> Option<&Served> {
        self.gateways.get(&parcel.delivery.spec.gateway.key()).filter(|served| served.revision == parcel.revision())
    }
}

impl Served {
    /// What became of each of the Delivery's objects.
    pub(crate) fn outcomes(&self, parcel: &Parcel, view: &View) -> Vec<Outcome> {
        let outcome = |(object, kind)| match kind {
            Some(Kind::Gateway) => self.outcome.clone(),
            Some(Kind::Secret) if view.data(parcel, object).is_none() => Outcome::without_data(),
            Some(Kind::Secret | Kind::ConfigMap | Kind::ReferenceGrant) => Outcome::applied(),
            _ => Outcome::blocking(
                ObjectState::Failed,
                "a virtual Gateway is served by Ingresses, to which this does not apply",
            ),
        };
        parcel.objects().iter().zip(parcel.items.iter().map(|item| item.kind())).map(outcome).collect()
    }
}

fn status(gateway: &VirtualGateway, loads: &HashMap<&str, Load<'_>>, has_delegate: bool) -> Value {
    let delegate = &gateway.delegate;
    let own_loads: Vec<_> = gateway.listeners.iter().filter_map(|listener| loads.get(&*listener.id)).collect();
    let addresses: BTreeSet<_> =
        own_loads.iter().flat_map(|load| &load.addresses).filter_map(|it| address(it)).collect();
    let unprogrammed = |reason: &str, message: &str| Condition::new("Programmed", false, reason, message);
    let hindrance = if !has_delegate || *delegate == gateway.class {
        let message = format!("this cluster has no IngressClass {delegate} to delegate to; install its controller");
        Some(unprogrammed("NoIngressClass", &message))
    } else if addresses.is_empty() && !own_loads.is_empty() {
        Some(unprogrammed("Pending", &format!("no address yet from the controller of the IngressClass {delegate}")))
    } else {
        None
    };
    let programmed = |listener: &Listener| match (&listener.fault, &hindrance) {
        (Some(fault), _) if fault.kind == "Accepted" => unprogrammed("Invalid", &fault.message),
        (Some(fault), _) => unprogrammed("Pending", &fault.message),
        (None, Some(hindrance)) => hindrance.clone(),
        (None, None) if listener.awaits_data() => unprogrammed("Pending", "its key has not reached the mailbox yet"),
        (None, None) => {
            Condition::new("Programmed", true, "Programmed", format!("Ingresses are delegated to {delegate}"))
        }
    };
    let holds = |kind| Condition::new(kind, true, kind, "");
    let of_listener = |listener: &Listener| {
        let check = |kind| listener.fault.clone().filter(|fault| fault.kind == kind).unwrap_or_else(|| holds(kind));
        json!({
            "name": listener.name,
            "attachedRoutes": loads.get(&*listener.id).map_or(0, |load| load.ingresses),
            "conditions": [check("Accepted"), check("ResolvedRefs"), programmed(listener)],
        })
    };
    // As well as its best listener, but not before every key that is on its way has come.
    let listeners = &gateway.listeners;
    let best = || listeners.iter().map(programmed).min_by_key(|it| (!it.holds(), it.reason != "Pending"));
    let overall = listeners.iter().find(|listener| listener.awaits_data()).map(programmed).or_else(best);
    json!({
        "conditions": Vec::from_iter([holds("Accepted")].into_iter().chain(overall)),
        "addresses": addresses,
        "listeners": listeners.iter().map(of_listener).collect::<Value>(),
    })
}

fn address(entry: &str) -> Option<Address> {
    let entry: Value = serde_json::from_str(entry).ok()?;
    let of = |(field, kind): (&str, &str)| {
        let value = entry[field].as_str().filter(|value| !value.is_empty())?;
        Some(Address { kind: kind.to_owned(), value: value.to_owned() })
    };
    [("ip", "IPAddress"), ("hostname", "Hostname")].into_iter().find_map(of)
}
