//! Gateway API's rules for listeners. Each is judged on its own, so a bad one stops no other.

use std::net::IpAddr;

use pilotage_crds::names::GATEWAY_GROUP;
use serde_json::{Value, json};

use super::Gateway;
use super::references::{Fault, Reference, Resolver, Role, references};
use crate::certificate::Certificates;
use crate::meta::items;
use crate::problem::{Blame, Problem};
use crate::text::{did_you_mean, quote};

const PROTOCOLS: [&str; 5] = ["HTTP", "HTTPS", "TLS", "TCP", "UDP"];
const PROTOCOL_CONFLICT: &str = "ProtocolConflict";
const HOSTNAME_CONFLICT: &str = "HostnameConflict";

/// What the hub makes of one listener.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listener {
    /// Its name.
    pub name: String,
    /// Its hostname.
    pub hostname: Option<String>,
    /// Its first usable Secret, and the names on that certificate.
    pub certificate: Option<(String, Vec<String>)>,
    pub(crate) supported_kinds: Vec<Value>,
    /// Why it is not accepted.
    pub(crate) refusal: Option<Fault>,
    /// The first of its references that does not resolve.
    pub(crate) unresolved: Option<Fault>,
    pub(crate) readiness: Readiness,
}

/// Whether a listener has the certificate that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Readiness {
    /// It has one, or needs none.
    Ready,
    Missing,
    BeingIssued,
    /// The certificate hook has never given it one.
    Held,
}

impl Listener {
    /// Whether it is accepted.
    pub fn is_accepted(&self) -> bool {
        self.refusal.is_none()
    }

    /// What is most wrong with it, in Gateway API's word, or `Accepted`.
    pub fn reason(&self) -> &'static str {
        let unresolved = self.unresolved.as_ref().filter(|_| self.readiness != Readiness::BeingIssued);
        self.refusal.as_ref().or(unresolved).map_or("Accepted", |fault| fault.reason)
    }

    pub(crate) fn fault(&self) -> Option<&Fault> {
        self.refusal.as_ref().or(self.unresolved.as_ref())
    }

    pub(crate) fn conflict(&self) -> Option<&Fault> {
        self.refusal.as_ref().filter(|fault| [PROTOCOL_CONFLICT, HOSTNAME_CONFLICT].contains(&fault.reason))
    }
}

/// What the hub makes of a Gateway's listeners and references.
#[derive(Debug, Default)]
pub(crate) struct Validity {
    pub(crate) listeners: Vec<Listener>,
    /// Why the client certificate for backends does not resolve.
    pub(crate) backend: Option<Fault>,
    pub(crate) problems: Vec<Problem>,
}

impl Validity {
    pub(crate) fn of(gateway: &Gateway, resolver: Resolver<'_>, certificates: &Certificates) -> Self {
        let spec = gateway.spec();
        let references = references(spec, resolver.namespace);
        let mut validity = Self::default();
        for (index, refusal) in refusals(spec).into_iter().enumerate() {
            validity.problems.extend(refusal.iter().map(|fault| gateway.id.error(&fault.field, &fault.message)));
            let mut listener = judge(spec, index, refusal, &references, resolver);
            let is_held = certificates.stops.contains_key(&index) && !certificates.chosen.contains_key(&index);
            listener.readiness = match certificates.chosen.get(&index) {
                Some((chosen, false)) if chosen.issuer_ref.is_some() => {
                    listener.certificate = Some((chosen.secret.clone(), chosen.dns_names.clone()));
                    let message = format!("the certificate {} is being issued", chosen.secret);
                    listener.unresolved = listener.unresolved.map(|fault| Fault { message, ..fault });
                    Readiness::BeingIssued
                }
                _ if is_held => Readiness::Held,
                _ => listener.readiness,
            };
            validity.listeners.push(listener);
        }
        let backend = references.iter().find(|reference| reference.role == Role::Backend);
        validity.backend = backend.and_then(|reference| resolver.resolve(reference).err());

        // What is only missing may arrive at any time, so it refuses nothing.
        let unresolved = validity
            .listeners
            .iter()
            .filter(|listener| listener.readiness != Readiness::BeingIssued)
            .filter_map(|listener| listener.unresolved.as_ref());
        let warnings =
            unresolved.chain(&validity.backend).map(|fault| gateway.id.warning(&fault.field, &fault.message));
        validity.problems.extend(warnings);
        validity
    }
}

fn judge(
    spec: &Value,
    index: usize,
    refusal: Option<Fault>,
    references: &[Reference],
    resolver: Resolver<'_>,
) -> Listener {
    let listener = &spec["listeners"][index];
    let (supported_kinds, unsupported) = route_kinds(listener, index);
    let mut judged = Listener {
        name: listener["name"].as_str().unwrap_or_default().to_owned(),
        hostname: listener["hostname"].as_str().map(str::to_owned),
        certificate: None,
        supported_kinds,
        refusal,
        unresolved: None,
        readiness: Readiness::Ready,
    };
    let mut faults = Vec::new();
    let with_role = |role: Role| references.iter().filter(move |reference| reference.role == role);
    for reference in with_role(Role::Listener(index)) {
        match resolver.resolve(reference) {
            Ok(source) => {
                let names = source.dns_names().unwrap_or_default();
                judged.certificate.get_or_insert_with(|| (reference.target.key.name.clone(), names.to_vec()));
            }
            Err(fault) => faults.push(fault),
        }
    }
    let lacks_tls = listener["protocol"] == "HTTPS" && listener["tls"].is_null();
    if lacks_tls || (judged.certificate.is_none() && !faults.is_empty()) {
        judged.readiness = Readiness::Missing;
    }
    if listener["protocol"] == "HTTPS" {
        if lacks_tls {
            let field = format!("spec.listeners[{index}].tls");
            faults.push(Fault::new("InvalidCertificateRef", field, "an HTTPS listener needs tls.certificateRefs"));
        }
        let port = &listener["port"];
        let has_own = items(&spec["tls"]["frontend"]["perPort"]).iter().any(|entry| entry["port"] == *port);
        let role = Role::ClientCa(port.as_u64().filter(|_| has_own));
        let authorities: Vec<_> = with_role(role).map(|reference| resolver.resolve(reference)).collect();
        if let Some(Err(first)) = authorities.first().filter(|_| authorities.iter().all(Result::is_err)) {
            judged.refusal.get_or_insert(Fault { reason: "NoValidCACertificate", ..first.clone() });
        }
        faults.extend(authorities.into_iter().filter_map(Result::err));
    }
    judged.unresolved = faults.into_iter().next().or(unsupported);
    judged
}

/// For each listener, why it can never be served, whatever other objects exist.
pub(crate) fn refusals(spec: &Value) -> Vec<Option<Fault>> {
    let listeners = items(&spec["listeners"]);
    let alone: Vec<_> = listeners.iter().enumerate().map(|(index, listener)| unsupported(listener, index)).collect();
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

fn unsupported(listener: &Value, index: usize) -> Option<Fault> {
    let protocol = listener["protocol"].as_str().unwrap_or_default();
    // A protocol with a domain is a data plane's own, and that data plane's to judge.
    if !PROTOCOLS.contains(&protocol) && !protocol.contains('/') {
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

/// The kinds of route that can attach, and the first that is asked for but cannot.
fn route_kinds(listener: &Value, index: usize) -> (Vec<Value>, Option<Fault>) {
    let protocol = listener["protocol"].as_str().unwrap_or_default();
    let fitting: &[&str] = match protocol {
        "HTTP" | "HTTPS" => &["HTTPRoute", "GRPCRoute"],
        "TLS" if listener["tls"]["mode"] == "Terminate" => &["TLSRoute", "TCPRoute"],
        "TLS" => &["TLSRoute"],
        "TCP" => &["TCPRoute"],
        "UDP" => &["UDPRoute"],
        _ => &[],
    };
    let asked = items(&listener["allowedRoutes"]["kinds"]);
    if asked.is_empty() {
        return (fitting.iter().map(|kind| json!({"group": GATEWAY_GROUP, "kind": kind})).collect(), None);
    }
    let fits = |kind: &&Value| {
        kind["group"] != GATEWAY_GROUP || protocol.contains('/') || fitting.iter().any(|name| kind["kind"] == *name)
    };
    let fault = asked.iter().find(|kind| !fits(kind)).map(|kind| {
        let name = kind["kind"].as_str().unwrap_or_default();
        let hint = did_you_mean(name, fitting.iter().copied());
        let message = format!("a {} cannot attach to protocol {protocol}{hint}", quote(name));
        Fault::new("InvalidRouteKinds", format!("spec.listeners[{index}].allowedRoutes.kinds"), message)
    });
    (asked.iter().filter(fits).map(|kind| json!({"group": kind["group"], "kind": kind["kind"]})).collect(), fault)
}
