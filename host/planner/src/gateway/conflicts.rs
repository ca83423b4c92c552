//! Why a listener can never be served, whatever other objects exist: it is unsupported, or another is in its way.

use std::net::IpAddr;

use pilotage_crds::ObjectId;
use serde_json::Value;

use super::references::Fault;
use crate::meta::items;
use crate::text::{did_you_mean, quote};

const PROTOCOLS: [&str; 5] = ["HTTP", "HTTPS", "TLS", "TCP", "UDP"];
pub(super) const PROTOCOL_CONFLICT: &str = "ProtocolConflict";
pub(super) const HOSTNAME_CONFLICT: &str = "HostnameConflict";

/// For each listener of a Gateway, why it is refused.
pub(crate) fn refusals(spec: &Value) -> Vec<Option<Fault>> {
    refusals_unless(spec, |_, _| None)
}

/// Inside one object, all that are in conflict lose. One that is `barred` is in no other's way.
pub(super) fn refusals_unless(spec: &Value, barred: impl Fn(usize, &Value) -> Option<Fault>) -> Vec<Option<Fault>> {
    let listeners = items(&spec["listeners"]);
    let alone = |(index, listener)| unsupported(listener, index).or_else(|| barred(index, listener));
    let alone: Vec<_> = listeners.iter().enumerate().map(alone).collect();
    let sockets: Vec<_> =
        listeners.iter().zip(&alone).map(|(listener, fault)| fault.is_none().then(|| Socket::of(listener))).collect();
    let conflict = |index: usize| {
        let own = sockets[index].as_ref()?;
        let (reason, clash, other) =
            sockets.iter().enumerate().filter(|(other, _)| *other != index).find_map(|(other, socket)| {
                own.clash(socket.as_ref()?).map(|(reason, clash)| (reason, clash, other))
            })?;
        let name = listeners[other]["name"].as_str().unwrap_or_default();
        let message = format!("the listener {name} is on the same port with {clash}; move or remove one of them");
        Some(Fault::new(reason, format!("spec.listeners[{index}].port"), message))
    };
    alone.into_iter().enumerate().map(|(index, fault)| fault.or_else(|| conflict(index))).collect()
}

/// The listeners of the objects that take precedence.
#[derive(Default)]
pub(super) struct Taken<'a>(Vec<(Socket<'a>, &'a ObjectId, &'a Value)>);

impl<'a> Taken<'a> {
    pub(super) fn add(&mut self, owner: &'a ObjectId, listener: &'a Value) {
        self.0.push((Socket::of(listener), owner, listener));
    }

    /// Across objects, the earlier listener wins. One of another namespace is not named.
    pub(super) fn conflict(&self, owner: &ObjectId, index: usize, listener: &Value) -> Option<Fault> {
        let own = Socket::of(listener);
        let ((reason, clash), other, theirs) =
            self.0.iter().find_map(|(socket, other, theirs)| Some((own.clash(socket)?, other, theirs)))?;
        let rival = if other.key.namespace == owner.key.namespace {
            format!(
                "the listener {} of the {} {}",
                theirs["name"].as_str().unwrap_or_default(),
                other.kind,
                other.key.name
            )
        } else {
            "a listener from another namespace".to_owned()
        };
        let message =
            format!("{rival} is on the same port with {clash}, and takes precedence; move or remove this one");
        Some(Fault::new(reason, format!("spec.listeners[{index}].port"), message))
    }
}

/// What a listener listens on.
struct Socket<'a> {
    port: Option<u64>,
    /// The protocol, with HTTPS as TLS: the two can share a port, told apart by SNI.
    wire: &'a str,
    hostname: Option<&'a str>,
}

impl<'a> Socket<'a> {
    fn of(listener: &'a Value) -> Self {
        let protocol = listener["protocol"].as_str().unwrap_or_default();
        let wire = if protocol == "HTTPS" { "TLS" } else { protocol };
        Self { port: listener["port"].as_u64(), wire, hostname: listener["hostname"].as_str() }
    }

    fn clash(&self, other: &Self) -> Option<(&'static str, &'static str)> {
        let is_tcp = |socket: &Self| ["HTTP", "TLS", "TCP"].contains(&socket.wire);
        if self.port != other.port {
            None
        } else if self.wire == other.wire {
            (self.hostname == other.hostname).then_some((HOSTNAME_CONFLICT, "the same hostname"))
        } else {
            (is_tcp(self) && is_tcp(other)).then_some((PROTOCOL_CONFLICT, "another protocol"))
        }
    }
}

/// Such a protocol is that data plane's to judge. Gateway API wants a domain before it, which Istio's lack.
pub(super) fn is_data_planes_own(protocol: &str) -> bool {
    protocol.contains('/') || ["HBONE", "PROXY"].contains(&protocol)
}

fn unsupported(listener: &Value, index: usize) -> Option<Fault> {
    let protocol = listener["protocol"].as_str().unwrap_or_default();
    if !PROTOCOLS.contains(&protocol) && !is_data_planes_own(protocol) {
        let hint = did_you_mean(protocol, PROTOCOLS);
        let message = format!("{} is not one of {}{hint}", quote(protocol), PROTOCOLS.join(", "));
        return Some(Fault::new("UnsupportedProtocol", format!("spec.listeners[{index}].protocol"), message));
    }
    let hostname = listener["hostname"].as_str()?;
    let mistake = if hostname.parse::<IpAddr>().is_ok() {
        "is an IP address; use a name, or leave the hostname out"
    } else if hostname.split('.').any(|label| label.len() > 63) {
        "has a label of more than 63 characters, which DNS does not allow"
    } else if hostname.strip_prefix("*.").is_some_and(|domain| !domain.contains('.') && domain != "localhost") {
        "covers a whole top-level domain; use a wildcard under a domain of your own"
    } else {
        return None;
    };
    let message = format!("{} {mistake}", quote(hostname));
    Some(Fault::new("UnsupportedValue", format!("spec.listeners[{index}].hostname"), message))
}
