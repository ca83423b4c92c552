//! A virtual Gateway, as read from its Delivery.

use std::collections::BTreeMap;
use std::sync::Arc;

use pilotage_crds::{Condition, Key, Kind, LabelSelector, names};
use pilotage_planner::Selector;
use serde::Deserialize;
use serde_json::Value;

use crate::parcel::Parcel;
use crate::references::{items, target};
use crate::view::View;

#[derive(PartialEq)]
pub(crate) struct VirtualGateway {
    /// The Gateway on the hub.
    pub(crate) key: Key,
    pub(super) revision: String,
    /// The IngressClass by which Ingresses ask for it.
    pub(super) class: String,
    /// The IngressClass of the copies.
    pub(super) delegate: String,
    pub(super) listeners: Vec<Listener>,
}

#[derive(Default, PartialEq)]
pub(super) struct Listener {
    /// Differs from that of any other listener in the cluster.
    pub(super) id: Arc<str>,
    pub(super) gateway: Key,
    pub(super) name: String,
    pub(super) port: u64,
    /// Empty for any host.
    pub(super) hostname: String,
    /// Whether it is a wildcard in a managed zone.
    pub(super) is_managed: bool,
    /// The namespaces whose Ingresses it admits, if any.
    pub(super) namespaces: Option<Namespaces>,
    pub(super) certificate: Option<Certificate>,
    /// Why it serves nothing.
    pub(super) fault: Option<Condition>,
}

#[derive(PartialEq)]
pub(super) enum Namespaces {
    One(String),
    Matching(Selector),
}

#[derive(PartialEq)]
pub(super) struct Certificate {
    /// The Secret on the hub.
    pub(super) source: Key,
    /// Absent while the mailbox lacks it, which is no reason to take down what is there.
    pub(super) data: Option<Value>,
}

impl VirtualGateway {
    pub(crate) fn of(parcel: &Parcel, view: &View) -> Option<Self> {
        let (delegation, key) = (parcel.delivery.spec.delegation.as_ref()?, parcel.delivery.spec.gateway.key());
        let (gateway, needs) = (parcel.objects().first()?.unpack(), &parcel.items.first()?.needs);
        let namespace = gateway["metadata"]["namespace"].as_str().unwrap_or_default();
        let delivered = |reference: &Value| {
            let id = target(reference, namespace);
            let secret = &parcel.objects()[*needs.iter().find(|needed| parcel.items[**needed].id == id)?];
            Some(Certificate { source: secret.source()?.clone(), data: view.data(parcel, secret).cloned() })
        };
        let listener = |spec: &Value| {
            let [name, hostname] = ["name", "hostname"].map(|it| spec[it].as_str().unwrap_or_default().to_owned());
            let certificate = items(&spec["tls"]["certificateRefs"]).iter().find_map(delivered);
            Listener {
                id: format!("{key}/{name}").into(),
                gateway: key.clone(),
                port: spec["port"].as_u64().unwrap_or_default(),
                is_managed: hostname.starts_with("*.") && delegation.managed_hosts.contains(&hostname),
                namespaces: admitted(&spec["allowedRoutes"], namespace),
                fault: fault(spec, certificate.is_some(), !gateway["spec"]["tls"]["frontend"].is_null()),
                certificate,
                name,
                hostname,
            }
        };
        let listeners = items(&gateway["spec"]["listeners"]).iter().map(listener).collect();
        let (class, delegate) = (delegation.gateway_class.clone(), delegation.ingress_class.clone());
        Some(Self { key, revision: parcel.revision(), class, delegate, listeners })
    }
}

/// What cannot be read admits no one.
fn admitted(allowed: &Value, own: &str) -> Option<Namespaces> {
    // The group defaults to Gateway API's, which has no kind of this name.
    let is_ingress = |kind: &Value| {
        kind["kind"] == "Ingress"
            && kind["group"].as_str().is_none_or(|group| [Kind::Ingress.group(), names::GATEWAY_GROUP].contains(&group))
    };
    let kinds = items(&allowed["kinds"]);
    if !kinds.is_empty() && !kinds.iter().any(is_ingress) {
        return None;
    }
    match allowed["namespaces"]["from"].as_str().unwrap_or("Same") {
        "Same" => Some(Namespaces::One(own.to_owned())),
        "All" => Some(Namespaces::Matching(Selector::default())),
        "Selector" => {
            let selector = LabelSelector::deserialize(&allowed["namespaces"]["selector"]).ok()?;
            Selector::try_from(&selector).ok().map(Namespaces::Matching)
        }
        _ => None,
    }
}

fn fault(spec: &Value, has_certificate: bool, checks_clients: bool) -> Option<Condition> {
    let (kind, reason, message) = match spec["protocol"].as_str() {
        Some("HTTP") => return None,
        Some("HTTPS") if checks_clients => {
            ("Accepted", "UnsupportedValue", "an Ingress cannot check client certificates; remove spec.tls.frontend")
        }
        Some("HTTPS") if has_certificate => return None,
        Some("HTTPS") => ("ResolvedRefs", "InvalidCertificateRef", "its certificate has not reached the cluster"),
        _ => ("Accepted", "UnsupportedProtocol", "an Ingress can serve only HTTP and HTTPS"),
    };
    Some(Condition::new(kind, false, reason, message))
}

impl Listener {
    /// How closely its hostname fits a host, if at all. A `*` stands for one label or more.
    pub(super) fn fit(&self, host: &str) -> Option<usize> {
        match self.hostname.strip_prefix('*') {
            Some(suffix) => host.ends_with(suffix).then_some(suffix.len()),
            None if self.hostname.is_empty() => Some(0),
            None => (host == self.hostname).then_some(usize::MAX),
        }
    }

    pub(super) fn admits(&self, namespace: &str, labels: &BTreeMap<String, String>) -> bool {
        match &self.namespaces {
            Some(Namespaces::One(own)) => own == namespace,
            Some(Namespaces::Matching(selector)) => selector.matches(labels),
            None => false,
        }
    }

    pub(super) fn awaits_data(&self) -> bool {
        self.certificate.as_ref().is_some_and(|certificate| certificate.data.is_none())
    }
}
