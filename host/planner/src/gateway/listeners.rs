//! Gateway API's rules for listeners. Each is judged on its own, so a bad one stops no other.

use std::collections::BTreeMap;

use pilotage_crds::names::GATEWAY_GROUP;
use pilotage_crds::{Kind, ObjectId};
use serde_json::{Value, json};

use super::conflicts::{HOSTNAME_CONFLICT, PROTOCOL_CONFLICT, is_data_planes_own};
use super::parts::Part;
use super::references::{Fault, Reference, Resolver, Role, references};
use crate::certificate::Certificates;
use crate::meta::items;
use crate::problem::{Blame, Problem};
use crate::source::Lookup;
use crate::text::{did_you_mean, quote};

/// What the hub makes of one listener.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listener {
    /// Its name among all of the gateway's. A ListenerSet's has the set's name and namespace after its own.
    pub name: String,
    /// Its hostname.
    pub hostname: Option<String>,
    /// Its first usable Secret, and the names on that certificate.
    pub certificate: Option<(String, Vec<String>)>,
    /// The Gateway or the ListenerSet that has it, its name there, and its place there.
    pub(crate) origin: ObjectId,
    own_name: String,
    pub(crate) index: usize,
    /// For each Secret that it names, whether that can be sent, were it only for an earlier copy to stay.
    sendable: Vec<bool>,
    pub(crate) supported_kinds: Vec<Value>,
    /// Why it is not accepted.
    pub(crate) refusal: Option<Fault>,
    /// The first of its references that does not resolve.
    pub(crate) unresolved: Option<Fault>,
    pub(crate) readiness: Readiness,
    /// Whether it is refused only for a name that is another tenant's on the shared clusters.
    pub(crate) is_barred: bool,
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
    /// The Gateway or the ListenerSet that has it, as `Kind/namespace/name`.
    pub fn source(&self) -> String {
        self.origin.to_string()
    }

    /// Its name there.
    pub fn own_name(&self) -> &str {
        &self.own_name
    }

    /// Whether the hub sends it a key, or is about to.
    pub(crate) fn has_key_from_hub(&self) -> bool {
        self.certificate.is_some() || self.sendable.contains(&true)
    }

    pub(crate) fn is_from_set(&self) -> bool {
        self.origin.kind == Kind::ListenerSet
    }

    /// Whether a listener of a set goes to the clusters. One that cannot work does not, since some
    /// data planes would hold it against the whole Gateway.
    pub(crate) fn is_deliverable(&self) -> bool {
        self.is_accepted()
            && !self.supported_kinds.is_empty()
            && (self.readiness == Readiness::Ready || self.sendable.contains(&true))
    }

    /// A set's listener less the references that the set may not have, which in a cluster could resolve after all.
    pub(crate) fn as_sent(&self, listener: &Value) -> Value {
        let (mut listener, mut sendable) = (listener.clone(), self.sendable.iter());
        if let Some(Value::Array(references)) = listener.pointer_mut("/tls/certificateRefs") {
            references.retain(|_| sendable.next() == Some(&true));
        }
        listener
    }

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
    /// The Gateway's own, then those of each set.
    pub(crate) listeners: Vec<Listener>,
    /// Why the client certificate for backends does not resolve.
    pub(crate) backend: Option<Fault>,
    pub(crate) problems: Vec<Problem>,
}

impl Validity {
    pub(crate) fn of(parts: &[Part], lookup: &Lookup<'_>, certificates: &Certificates) -> Self {
        let mut validity = Self::default();
        for part in parts {
            validity.add(part, part.resolver(lookup), certificates);
        }
        validity
    }

    /// Takes in the listeners, by name, that shared clusters do not get. One that `is_sent` to another is still accepted.
    pub(crate) fn bar(
        &mut self,
        mut barred: BTreeMap<String, Fault>,
        gateway: &ObjectId,
        is_sent: impl Fn(&Listener) -> bool,
    ) {
        for listener in &mut self.listeners {
            let Some(fault) = barred.remove(&listener.name) else { continue };
            let (origin, field) = (&listener.origin, format!("spec.listeners[{}].{}", listener.index, fault.field));
            if fault.reason == Fault::HOSTNAME_NOT_PERMITTED && !is_sent(listener) {
                self.problems.push(origin.error(&field, &fault.message));
                (listener.refusal, listener.is_barred) = (Some(Fault { field, ..fault }), true);
            } else {
                self.problems.push(origin.warning(field, fault.message));
            }
        }
        let added = barred
            .into_iter()
            .map(|(name, fault)| format!("after its transforms, the listener {name}: {}", fault.message));
        self.problems.extend(added.map(|message| gateway.warning("spec.listeners", message)));
    }

    fn add(&mut self, part: &Part, resolver: Resolver<'_>, certificates: &Certificates) {
        let (id, references) = (&part.object.id, references(part.object.spec(), resolver.namespace));
        for (index, refusal) in part.refusals.iter().enumerate() {
            self.problems.extend(refusal.iter().map(|fault| id.error(&fault.field, &fault.message)));
            let (mut listener, position) = (judge(part, index, &references, resolver), part.offset + index);
            listener.readiness = match certificates.chosen.get(&position) {
                Some((chosen, false)) if chosen.issuer_ref.is_some() => {
                    listener.certificate = Some((chosen.secret.clone(), chosen.dns_names.clone()));
                    let message = format!("the certificate {} is being issued", chosen.secret);
                    listener.unresolved = listener.unresolved.map(|fault| Fault { message, ..fault });
                    Readiness::BeingIssued
                }
                None if certificates.stops.contains_key(&position) => Readiness::Held,
                _ => listener.readiness,
            };
            // What is only missing may arrive at any time, so it refuses nothing.
            let unresolved = listener.unresolved.iter().filter(|_| listener.readiness != Readiness::BeingIssued);
            self.problems.extend(unresolved.map(|fault| id.warning(&fault.field, &fault.message)));
            self.listeners.push(listener);
        }
        let backend = references.iter().find(|reference| reference.role == Role::Backend);
        if let Some(Err(fault)) = backend.map(|reference| resolver.resolve(reference)) {
            self.problems.push(id.warning(&fault.field, &fault.message));
            self.backend = Some(fault);
        }
    }
}

fn judge(part: &Part, index: usize, references: &[Reference], resolver: Resolver<'_>) -> Listener {
    let spec = part.object.spec();
    let listener = &spec["listeners"][index];
    let (supported_kinds, unsupported) = route_kinds(listener, index);
    let mut judged = Listener {
        name: part.name_of(listener),
        own_name: listener["name"].as_str().unwrap_or_default().to_owned(),
        origin: part.object.id.clone(),
        index,
        hostname: listener["hostname"].as_str().map(str::to_owned),
        certificate: None,
        sendable: Vec::new(),
        supported_kinds,
        refusal: part.refusals[index].clone(),
        unresolved: None,
        readiness: Readiness::Ready,
        is_barred: false,
    };
    let mut faults = Vec::new();
    let with_role = |role: Role| references.iter().filter(move |reference| reference.role == role);
    for reference in with_role(Role::Listener(index)) {
        judged.sendable.push(resolver.find(reference).is_ok_and(|source| source.has_key_pair()));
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
        kind["group"] != GATEWAY_GROUP
            || kind["kind"] == "Ingress"
            || is_data_planes_own(protocol)
            || fitting.iter().any(|name| kind["kind"] == *name)
    };
    let fault = asked.iter().find(|kind| !fits(kind)).map(|kind| {
        let name = kind["kind"].as_str().unwrap_or_default();
        let hint = did_you_mean(name, fitting.iter().copied());
        let message = format!("a {} cannot attach to protocol {protocol}{hint}", quote(name));
        Fault::new("InvalidRouteKinds", format!("spec.listeners[{index}].allowedRoutes.kinds"), message)
    });
    (asked.iter().filter(fits).map(|kind| json!({"group": kind["group"], "kind": kind["kind"]})).collect(), fault)
}
