//! Finds the listeners that can never be served, because they are unsupported or conflict with another listener.

use std::net::IpAddr;

use pilotage_crds::ObjectId;
use pilotage_model::text::{did_you_mean, quote};
use pilotage_model::{GatewaySpec, Listener, Protocol};

use crate::problem::FieldError;

pub(crate) const PROTOCOL_CONFLICT: &str = "ProtocolConflict";
pub(crate) const HOSTNAME_CONFLICT: &str = "HostnameConflict";

/// For each listener of a Gateway or a ListenerSet, why it is refused.
pub(crate) fn listener_refusals(spec: GatewaySpec<'_>) -> Vec<Option<FieldError>> {
    listener_refusals_with(spec, |_, _| None)
}

/// Like [`listener_refusals`], with a further check. Within one object every listener in a conflict is refused, but a
/// listener that is refused for another reason causes no conflict.
pub(crate) fn listener_refusals_with(
    spec: GatewaySpec<'_>,
    check: impl Fn(usize, Listener<'_>) -> Option<FieldError>,
) -> Vec<Option<FieldError>> {
    let on_its_own = |(index, listener)| unsupported(listener, index).or_else(|| check(index, listener));
    let mut refusals: Vec<Option<FieldError>> = spec.listeners().enumerate().map(on_its_own).collect();
    let supported = spec.listeners().enumerate().filter(|(index, _)| refusals[*index].is_none());
    let sockets: Vec<(usize, Socket<'_>)> = supported.map(|(index, listener)| (index, Socket::of(listener))).collect();
    for (index, socket) in &sockets {
        let mut others = sockets.iter().filter(|(other, _)| other != index);
        let conflict = others.find_map(|(other, theirs)| Some((*other, socket.conflict_with(theirs)?)));
        if let Some((other, (reason, cause))) = conflict {
            let name = spec.listener(other).name();
            let message = format!("the listener {name} is on the same port with {cause}; move or remove one of them");
            refusals[*index] = Some(FieldError::new(reason, format!("spec.listeners[{index}].port"), message));
        }
    }
    refusals
}

/// The accepted listeners of the objects that take precedence, each with its object and its name.
#[derive(Default)]
pub(crate) struct UsedPorts<'a>(Vec<(Socket<'a>, &'a ObjectId, &'a str)>);

impl<'a> UsedPorts<'a> {
    pub(crate) fn add(&mut self, owner: &'a ObjectId, listener: Listener<'a>) {
        self.0.push((Socket::of(listener), owner, listener.name()));
    }

    /// Between objects, the earlier listener wins. The message does not name a listener from another namespace.
    pub(crate) fn conflict(&self, owner: &ObjectId, index: usize, listener: Listener<'_>) -> Option<FieldError> {
        let socket = Socket::of(listener);
        let ((reason, cause), other, name) =
            self.0.iter().find_map(|(used, other, name)| Some((socket.conflict_with(used)?, other, name)))?;
        let winner = if other.key.namespace == owner.key.namespace {
            format!("the listener {name} of the {} {}", other.kind, other.key.name)
        } else {
            "a listener from another namespace".to_owned()
        };
        let message =
            format!("{winner} is on the same port with {cause}, and takes precedence; move or remove this one");
        Some(FieldError::new(reason, format!("spec.listeners[{index}].port"), message))
    }
}

/// What a listener listens on.
struct Socket<'a> {
    port: Option<u64>,
    /// HTTPS counts as TLS here, because the two can share a port and are told apart by SNI.
    protocol: Protocol<'a>,
    hostname: Option<&'a str>,
}

impl<'a> Socket<'a> {
    fn of(listener: Listener<'a>) -> Self {
        let protocol = match listener.protocol() {
            Protocol::Https => Protocol::Tls,
            other => other,
        };
        Self { port: listener.port(), protocol, hostname: listener.hostname() }
    }

    /// Returns Gateway API's reason for a conflict, and its cause in words.
    fn conflict_with(&self, other: &Self) -> Option<(&'static str, &'static str)> {
        let is_tcp = |socket: &Self| matches!(socket.protocol, Protocol::Http | Protocol::Tls | Protocol::Tcp);
        if self.port != other.port {
            None
        } else if self.protocol == other.protocol {
            (self.hostname == other.hostname).then_some((HOSTNAME_CONFLICT, "the same hostname"))
        } else {
            (is_tcp(self) && is_tcp(other)).then_some((PROTOCOL_CONFLICT, "another protocol"))
        }
    }
}

fn unsupported(listener: Listener<'_>, index: usize) -> Option<FieldError> {
    if let protocol @ Protocol::Other(name) = listener.protocol()
        && !protocol.is_implementation_specific()
    {
        let standard = Protocol::STANDARD.map(Protocol::name);
        let message = format!("{} is not one of {}{}", quote(name), standard.join(", "), did_you_mean(name, standard));
        return Some(FieldError::new("UnsupportedProtocol", format!("spec.listeners[{index}].protocol"), message));
    }
    let hostname = listener.hostname()?;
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
    Some(FieldError::new("UnsupportedValue", format!("spec.listeners[{index}].hostname"), message))
}
