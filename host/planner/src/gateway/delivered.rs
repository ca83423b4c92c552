//! The listeners in the objects that a cluster gets, after all transforms.

use pilotage_crds::{Kind, PackedObject, names};
use pilotage_model::{GatewaySpec, Listener, ManifestExt, Protocol};
use serde_json::Value;

/// A listener as one cluster has it.
#[derive(Clone, PartialEq)]
pub(crate) struct DeliveredListener {
    /// The name under which the cluster's agent reports the listener.
    pub(crate) name: String,
    pub(crate) port: Option<u16>,
    /// Whether a probe should speak TLS to it, which is assumed for every protocol but HTTP.
    pub(crate) is_https: bool,
    pub(crate) is_udp: bool,
    /// Whether the listener is in the cluster's Gateway, rather than in a ListenerSet.
    pub(crate) is_in_gateway: bool,
}

impl DeliveredListener {
    /// The listeners of a delivered object of any kind, each with its hostname or an empty string.
    pub(crate) fn all_in(object: &PackedObject) -> Vec<(String, Self)> {
        if object.is(Kind::Gateway) || object.is(Kind::ListenerSet) {
            Self::all_of(&object.unpack())
        } else {
            Vec::new()
        }
    }

    /// Like [`Self::all_in`], for a Gateway or a ListenerSet that has been parsed.
    pub(crate) fn all_of(object: &Value) -> Vec<(String, Self)> {
        let set = if object.kind_name() == Kind::ListenerSet.name() { object.source() } else { None };
        let delivered = |listener: Listener<'_>| Self {
            name: set
                .as_ref()
                .map_or_else(|| listener.name().to_owned(), |set| names::set_listener(set, listener.name())),
            port: listener.port().and_then(|port| port.try_into().ok()),
            is_https: listener.protocol() != Protocol::Http,
            is_udp: listener.protocol() == Protocol::Udp,
            is_in_gateway: set.is_none(),
        };
        let listeners = GatewaySpec::of(object).listeners();
        listeners.map(|listener| (listener.hostname().unwrap_or_default().to_owned(), delivered(listener))).collect()
    }
}
