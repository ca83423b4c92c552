//! Virtual Gateways, as the Ingress controller receives them from the session.

use std::collections::BTreeMap;
use std::sync::Arc;

use pilotage_crds::{Condition, Key, Kind, names};
use pilotage_model::{AllowedNamespaces, GatewaySpec, Listener, ManifestExt, ObjectRef, Protocol, Selector};
use serde_json::Value;

use crate::delivery::{Cache, ParsedDelivery};
use crate::references::resolve;
use crate::withdrawals::Withdrawn;

/// All the virtual Gateways of a mailbox.
#[derive(Default, PartialEq)]
pub(crate) struct DesiredGateways {
    pub(crate) mailbox_uid: String,
    pub(crate) gateways: Vec<VirtualGateway>,
    /// The gateways whose copies may be removed. The copies for a gateway that is in neither list stay as they are.
    pub(crate) withdrawn: Withdrawn,
}

#[derive(PartialEq)]
pub(crate) struct VirtualGateway {
    /// The key of the Gateway on the hub.
    pub(super) key: Key,
    /// The [`ParsedDelivery::spec_version`] that this was read from.
    pub(super) spec_version: String,
    /// The IngressClass by which originals ask for this gateway.
    pub(super) class: String,
    /// The IngressClass of the copies.
    pub(super) delegate_class: String,
    pub(super) listeners: Vec<VirtualListener>,
}

#[derive(Default, PartialEq)]
pub(super) struct VirtualListener {
    /// The gateway's key and the listener's name, which together are unique in the cluster.
    pub(super) id: Arc<str>,
    pub(super) gateway: Key,
    pub(super) name: String,
    pub(super) port: u64,
    /// An empty hostname stands for every host.
    pub(super) hostname: String,
    /// Whether the hostname is a wildcard in a managed zone, under which each Ingress gets a host of its own.
    pub(super) is_managed_wildcard: bool,
    pub(super) namespaces: AdmittedNamespaces,
    pub(super) certificate: Option<Certificate>,
    /// The false condition that says why the listener cannot serve, if it cannot.
    pub(super) problem: Option<Condition>,
}

/// The namespaces whose Ingresses a listener admits.
#[derive(Default, PartialEq)]
pub(super) enum AdmittedNamespaces {
    #[default]
    None,
    One(String),
    Matching(Selector),
}

#[derive(PartialEq)]
pub(super) struct Certificate {
    /// The Secret on the hub.
    pub(super) source: Key,
    /// The Secret's data. While the mailbox lacks it, the Secrets that are already in the cluster go on serving.
    pub(super) data: Option<Value>,
}

impl DesiredGateways {
    pub(crate) fn contains(&self, key: &Key) -> bool {
        self.gateways.iter().any(|gateway| gateway.key == *key)
    }

    /// Whether this comes from the same mailbox as `previous`, and lacks none of its gateways.
    pub(crate) fn includes_all_of(&self, previous: &Self) -> bool {
        self.mailbox_uid == previous.mailbox_uid && previous.gateways.iter().all(|gateway| self.contains(&gateway.key))
    }

    pub(super) fn classes(&self) -> impl Iterator<Item = &String> {
        self.gateways.iter().map(|gateway| &gateway.class)
    }
}

impl VirtualGateway {
    /// Reads a Delivery. Returns `None` if its Gateway is not virtual.
    pub(crate) fn of(delivery: &ParsedDelivery, cache: &Cache) -> Option<Self> {
        let delegation = delivery.resource.spec.delegation.as_ref()?;
        let key = delivery.gateway_key();
        let gateway = delivery.objects().get(ParsedDelivery::GATEWAY_INDEX)?.unpack();
        let (spec, namespace) = (GatewaySpec::of(&gateway), gateway.namespace());
        let mut listeners = Vec::new();
        for listener in spec.listeners() {
            let hostname = listener.hostname().unwrap_or_default().to_owned();
            let certificate = listener
                .certificate_refs()
                .find_map(|reference| Certificate::delivered(reference, namespace, delivery, cache));
            listeners.push(VirtualListener {
                id: format!("{key}/{}", listener.name()).into(),
                gateway: key.clone(),
                name: listener.name().to_owned(),
                port: listener.port().unwrap_or_default(),
                is_managed_wildcard: hostname.starts_with("*.") && delegation.managed_hosts.contains(&hostname),
                hostname,
                namespaces: AdmittedNamespaces::of(listener, namespace),
                problem: listener_problem(listener, certificate.is_some(), spec.has_frontend_tls()),
                certificate,
            });
        }
        Some(Self {
            key,
            spec_version: delivery.spec_version(),
            class: delegation.gateway_class.clone(),
            delegate_class: delegation.ingress_class.clone(),
            listeners,
        })
    }
}

impl Certificate {
    /// Returns the certificate that a reference of the Gateway names, if the Delivery lists its Secret.
    fn delivered(reference: ObjectRef<'_>, namespace: &str, delivery: &ParsedDelivery, cache: &Cache) -> Option<Self> {
        let id = resolve(reference, namespace)?;
        let mut dependencies = delivery.entries[ParsedDelivery::GATEWAY_INDEX].dependencies.iter().copied();
        let secret =
            &delivery.objects()[dependencies.find(|index| delivery.entries[*index].id.as_ref() == Some(&id))?];
        Some(Self { source: secret.source()?.clone(), data: cache.secret_data(delivery, secret).cloned() })
    }
}

impl AdmittedNamespaces {
    /// Reads a listener's `allowedRoutes`. If that is invalid, the listener admits nothing.
    fn of(listener: Listener<'_>, gateway_namespace: &str) -> Self {
        // The API server defaults the group to Gateway API's, which has no kind of this name, so both groups count.
        let is_ingress = |kind: ObjectRef<'_>| {
            kind.kind() == Some("Ingress")
                && kind.group().is_none_or(|group| group == Kind::Ingress.group() || group == names::GATEWAY_GROUP)
        };
        let mut kinds = listener.route_kinds();
        if kinds.len() > 0 && !kinds.any(is_ingress) {
            return Self::None;
        }
        match listener.route_namespaces() {
            AllowedNamespaces::None => Self::None,
            AllowedNamespaces::Same => Self::One(gateway_namespace.to_owned()),
            AllowedNamespaces::All => Self::Matching(Selector::default()),
            selected @ AllowedNamespaces::Selector(_) => selected.selector().map_or(Self::None, Self::Matching),
        }
    }

    pub(super) fn contains(&self, namespace: &str, labels: &BTreeMap<String, String>) -> bool {
        match self {
            Self::None => false,
            Self::One(only) => only == namespace,
            Self::Matching(selector) => selector.matches(labels),
        }
    }
}

fn listener_problem(listener: Listener<'_>, has_certificate: bool, validates_clients: bool) -> Option<Condition> {
    let (kind, reason, message) = match listener.protocol() {
        Protocol::Http => return None,
        Protocol::Https if validates_clients => {
            ("Accepted", "UnsupportedValue", "an Ingress cannot check client certificates; remove spec.tls.frontend")
        }
        Protocol::Https if has_certificate => return None,
        Protocol::Https => ("ResolvedRefs", "InvalidCertificateRef", "its certificate has not reached the cluster"),
        _ => ("Accepted", "UnsupportedProtocol", "an Ingress can serve only HTTP and HTTPS"),
    };
    Some(Condition::new(kind, false, reason, message))
}

impl VirtualListener {
    /// Returns how specifically the listener's hostname matches `host`, or `None` if it does not match. A higher number
    /// is more specific. A `*` stands for one or more labels.
    pub(super) fn specificity(&self, host: &str) -> Option<usize> {
        match self.hostname.strip_prefix('*') {
            Some(suffix) => host.ends_with(suffix).then_some(suffix.len()),
            None if self.hostname.is_empty() => Some(0),
            None => (host == self.hostname).then_some(usize::MAX),
        }
    }

    /// Whether the Delivery lists the listener's Secret, but its data has not reached the mailbox.
    pub(super) fn awaits_secret_data(&self) -> bool {
        self.certificate.as_ref().is_some_and(|certificate| certificate.data.is_none())
    }
}
