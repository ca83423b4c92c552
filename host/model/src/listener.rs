//! One listener of a Gateway or a ListenerSet.

use std::collections::BTreeMap;

use pilotage_crds::{Kind, LabelSelector};
use serde::Deserialize;
use serde_json::Value;

use crate::reference::ObjectRef;
use crate::selector::Selector;

/// A view of one item of `spec.listeners`.
#[derive(Clone, Copy, Debug)]
pub struct Listener<'a>(pub &'a Value);

/// The protocol of a listener.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants are Gateway API's")]
pub enum Protocol<'a> {
    Http,
    Https,
    Tls,
    Tcp,
    Udp,
    /// A protocol of one data plane's own, or a mistake.
    Other(&'a str),
}

impl<'a> Protocol<'a> {
    /// The protocols that Gateway API defines.
    pub const STANDARD: [Self; 5] = [Self::Http, Self::Https, Self::Tls, Self::Tcp, Self::Udp];

    /// The protocol as it is written in a manifest.
    pub fn name(self) -> &'a str {
        match self {
            Self::Http => "HTTP",
            Self::Https => "HTTPS",
            Self::Tls => "TLS",
            Self::Tcp => "TCP",
            Self::Udp => "UDP",
            Self::Other(name) => name,
        }
    }

    /// Whether only a data plane can judge this protocol. Gateway API asks for a domain prefix on such names, but
    /// Istio's have none.
    pub fn is_implementation_specific(self) -> bool {
        matches!(self, Self::Other(name) if name.contains('/') || ["HBONE", "PROXY"].contains(&name))
    }
}

impl<'a> Listener<'a> {
    /// The name, which is unique within its Gateway or ListenerSet.
    pub fn name(self) -> &'a str {
        self.0["name"].as_str().unwrap_or_default()
    }

    /// The hostname. A listener without one serves every host.
    pub fn hostname(self) -> Option<&'a str> {
        self.0["hostname"].as_str()
    }

    /// The port.
    pub fn port(self) -> Option<u64> {
        self.0["port"].as_u64()
    }

    /// The protocol.
    pub fn protocol(self) -> Protocol<'a> {
        let name = self.0["protocol"].as_str().unwrap_or_default();
        Protocol::STANDARD.into_iter().find(|protocol| protocol.name() == name).unwrap_or(Protocol::Other(name))
    }

    /// The TLS settings.
    pub fn tls(self) -> Option<TlsConfig<'a>> {
        self.0.get("tls").filter(|tls| !tls.is_null()).map(TlsConfig)
    }

    /// Whether the listener decrypts TLS, and so needs a certificate.
    pub fn terminates_tls(self) -> bool {
        match self.tls() {
            Some(tls) => tls.mode() == Some(TlsMode::Terminate),
            None => self.protocol() == Protocol::Https,
        }
    }

    /// The items of `tls.certificateRefs`. Gateway API ignores them unless the listener terminates TLS.
    pub fn certificate_refs(self) -> impl ExactSizeIterator<Item = ObjectRef<'a>> + Clone + use<'a> {
        ObjectRef::list(&self.0["tls"]["certificateRefs"])
    }

    /// The list `tls.certificateRefs` of a listener's JSON, for editing.
    pub fn certificate_refs_mut(listener: &mut Value) -> Option<&mut Vec<Value>> {
        listener.pointer_mut("/tls/certificateRefs")?.as_array_mut()
    }

    /// The namespaces whose routes may attach.
    pub fn route_namespaces(self) -> AllowedNamespaces<'a> {
        AllowedNamespaces::of(&self.0["allowedRoutes"]["namespaces"], AllowedNamespaces::Same)
    }

    /// Whether the protocol and `allowedRoutes.kinds` let an HTTPRoute, or a GRPCRoute, attach.
    pub fn takes(self, route: Kind) -> bool {
        let is_meant = |kind: ObjectRef<'_>| {
            kind.kind() == Some(route.name()) && kind.group().is_none_or(|group| group == route.group())
        };
        matches!(self.protocol(), Protocol::Http | Protocol::Https)
            && (self.route_kinds().len() == 0 || self.route_kinds().any(is_meant))
    }

    /// The kinds of route that may attach. An empty list stands for those that fit the protocol.
    pub fn route_kinds(self) -> impl ExactSizeIterator<Item = ObjectRef<'a>> + Clone + use<'a> {
        ObjectRef::list(&self.0["allowedRoutes"]["kinds"])
    }
}

/// A view of a listener's `tls`.
#[derive(Clone, Copy, Debug)]
pub struct TlsConfig<'a>(pub &'a Value);

/// What a listener does with TLS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TlsMode {
    /// The listener decrypts the traffic.
    Terminate,
    /// The listener routes by SNI, and the backend decrypts the traffic.
    Passthrough,
}

impl<'a> TlsConfig<'a> {
    /// The mode, which is `Terminate` by default. `None` means that it is not valid.
    pub fn mode(self) -> Option<TlsMode> {
        match &self.0.as_object()?.get("mode") {
            None | Some(Value::Null) => Some(TlsMode::Terminate),
            Some(mode) if *mode == "Terminate" => Some(TlsMode::Terminate),
            Some(mode) if *mode == "Passthrough" => Some(TlsMode::Passthrough),
            Some(_) => None,
        }
    }

    /// Whether any option is set.
    pub fn has_options(self) -> bool {
        self.0["options"].as_object().is_some_and(|options| !options.is_empty())
    }

    /// The value of one option.
    pub fn option(self, key: &str) -> Option<&'a str> {
        self.0["options"][key].as_str()
    }
}

/// The `namespaces` of a listener's `allowedRoutes`, or of a Gateway's `allowedListeners`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AllowedNamespaces<'a> {
    /// No namespace is allowed. An invalid `from` reads as this too.
    None,
    /// Only the object's own namespace is allowed.
    Same,
    /// Every namespace is allowed.
    All,
    /// The namespaces that match this label selector are allowed. The selector is null if it was left out.
    Selector(&'a Value),
}

impl<'a> AllowedNamespaces<'a> {
    pub(crate) fn of(namespaces: &'a Value, default: Self) -> Self {
        match namespaces["from"].as_str() {
            Some("All") => Self::All,
            Some("Same") => Self::Same,
            Some("Selector") => Self::Selector(&namespaces["selector"]),
            None if namespaces["from"].is_null() => default,
            _ => Self::None,
        }
    }

    /// The selector, if there is one and it is valid.
    pub fn selector(self) -> Option<Selector> {
        let Self::Selector(selector) = self else { return None };
        Selector::try_from(&LabelSelector::deserialize(selector).ok()?).ok()
    }

    /// Whether an object in the namespace `own` allows the namespace `other`, whose labels `labels` returns.
    pub fn allows(self, own: &str, other: &str, labels: impl FnOnce() -> BTreeMap<String, String>) -> bool {
        match self {
            Self::None => false,
            Self::Same => own == other,
            Self::All => true,
            Self::Selector(_) => self.selector().is_some_and(|selector| selector.matches(&labels())),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_listener_that_decrypts_terminates_tls() {
        let terminates = |listener: Value| Listener(&listener).terminates_tls();
        assert!(terminates(json!({"protocol": "HTTPS"})) && terminates(json!({"protocol": "TLS", "tls": {}})));
        assert!(!terminates(json!({"protocol": "HTTP"})) && !terminates(json!({"protocol": "TLS"})));
        assert!(!terminates(json!({"protocol": "TLS", "tls": {"mode": "Passthrough"}})));
    }

    #[test]
    fn fields_of_the_wrong_type_read_as_absent_and_allow_nothing() {
        let json = json!({"name": 1, "port": "80", "tls": [], "allowedRoutes": {"namespaces": {"from": true}}});
        let listener = Listener(&json);
        assert_eq!((listener.name(), listener.port(), listener.terminates_tls()), ("", None, false));
        assert!(!listener.route_namespaces().allows("shop", "shop", BTreeMap::new));
    }
}
