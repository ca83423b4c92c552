//! The stage that applies Gateway API's rules to each listener. A bad listener never affects another.

use std::collections::BTreeMap;

use pilotage_crds::names::GATEWAY_GROUP;
use pilotage_crds::{Kind, ObjectId};
use pilotage_model::text::{did_you_mean, quote};
use pilotage_model::{DataReference, Listener, Protocol, ReferenceRole};
use serde_json::{Value, json};

use crate::catalog::Inputs;
use crate::gateway::{HOSTNAME_CONFLICT, PROTOCOL_CONFLICT, Resolver};
use crate::problem::{FieldError, Problem, ProblemExt};
use crate::stages::certificates::Certificates;
use crate::stages::context::Context;
use crate::stages::sources::ListenerSource;

/// The result of the listener stage.
pub(crate) struct Listeners {
    /// The Gateway, and then its ListenerSets.
    pub(crate) sources: Vec<ListenerSource>,
    /// The listeners of all the sources, in order. There are none while the Gateway is refused.
    pub(crate) all: Vec<CheckedListener>,
    /// Why the client certificate for backends does not resolve.
    pub(crate) backend: Option<FieldError>,
    pub(crate) problems: Vec<Problem>,
}

/// One listener, with the result of the hub's checks.
#[derive(Clone, Debug)]
pub struct CheckedListener {
    /// The name among all the listeners of the gateway. For a ListenerSet's listener it includes the set's name and
    /// namespace.
    pub name: String,
    /// The hostname.
    pub hostname: Option<String>,
    /// The name of the first usable Secret, and the names on its certificate.
    pub certificate: Option<(String, Vec<String>)>,
    /// The Gateway or the ListenerSet that has the listener.
    pub origin: ObjectId,
    /// The listener's name within `origin`.
    pub own_name: String,
    /// The listener's index within `origin`.
    pub(crate) index: usize,
    /// For each certificate reference, whether its Secret is delivered. A placeholder that keeps an earlier copy counts.
    delivered_refs: Vec<bool>,
    pub(crate) supported_kinds: Vec<Value>,
    /// Why the listener is not accepted.
    pub(crate) refusal: Option<FieldError>,
    /// The first reference that does not resolve.
    pub(crate) unresolved: Option<FieldError>,
    pub(crate) certificate_state: CertificateState,
    /// Whether the listener is refused only because it names another tenant's host on the shared clusters.
    pub(crate) is_denied: bool,
}

/// Whether a listener has the certificate that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CertificateState {
    /// The listener has a certificate, or needs none.
    Ready,
    Missing,
    BeingIssued,
    /// The certificate hook fails, and has never given the listener a certificate.
    Held,
}

impl CheckedListener {
    /// Whether the listener is accepted.
    pub fn is_accepted(&self) -> bool {
        self.refusal.is_none()
    }

    /// Gateway API's reason for the listener's worst fault, or `Accepted` if it has none.
    pub fn reason(&self) -> &'static str {
        self.refusal.as_ref().or(self.broken_reference()).map_or("Accepted", |error| error.reason)
    }

    /// The reference that does not resolve, unless it only waits for a certificate to be issued.
    fn broken_reference(&self) -> Option<&FieldError> {
        if self.certificate_state == CertificateState::BeingIssued { None } else { self.unresolved.as_ref() }
    }

    pub(crate) fn fault(&self) -> Option<&FieldError> {
        self.refusal.as_ref().or(self.unresolved.as_ref())
    }

    pub(crate) fn conflict(&self) -> Option<&FieldError> {
        self.refusal.as_ref().filter(|error| [PROTOCOL_CONFLICT, HOSTNAME_CONFLICT].contains(&error.reason))
    }

    pub(crate) fn is_from_set(&self) -> bool {
        self.origin.kind == Kind::ListenerSet
    }

    /// Whether the hub delivers a key for the listener, or is about to.
    pub(crate) fn has_key_from_hub(&self) -> bool {
        self.certificate.is_some() || self.delivered_refs.contains(&true)
    }

    /// Whether a set's listener goes to the clusters. One that cannot work stays behind, because some data planes would
    /// fail the whole Gateway for it.
    pub(crate) fn is_deliverable(&self) -> bool {
        self.is_accepted()
            && !self.supported_kinds.is_empty()
            && (self.certificate_state == CertificateState::Ready || self.delivered_refs.contains(&true))
    }

    /// A set's listener without the references whose Secrets are not delivered. In a cluster those could resolve to a
    /// Secret that the set may not use.
    pub(crate) fn without_undelivered_refs(&self, listener: Listener<'_>) -> Value {
        let (mut listener, mut is_delivered) = (listener.0.clone(), self.delivered_refs.iter());
        if let Some(references) = Listener::certificate_refs_mut(&mut listener) {
            references.retain(|_| is_delivered.next() == Some(&true));
        }
        listener
    }
}

pub(crate) fn check(context: &Context<'_>, sources: Vec<ListenerSource>, certificates: &Certificates) -> Listeners {
    let mut listeners = Listeners { sources: Vec::new(), all: Vec::new(), backend: None, problems: Vec::new() };
    if !context.is_gateway_refused() {
        for source in &sources {
            listeners.add(source, source.resolver(context.lookup), certificates);
        }
    }
    Listeners { sources, ..listeners }
}

impl Listeners {
    /// The sources that are ListenerSets.
    pub(crate) fn sets(&self) -> &[ListenerSource] {
        &self.sources[1..]
    }

    /// The Gateway's own listeners.
    pub(crate) fn of_gateway(&self) -> &[CheckedListener] {
        self.of_source(&self.sources[0])
    }

    pub(crate) fn of_source(&self, source: &ListenerSource) -> &[CheckedListener] {
        self.all.get(source.positions()).unwrap_or_default()
    }

    fn add(&mut self, source: &ListenerSource, resolver: Resolver<'_>, certificates: &Certificates) {
        let (id, references) = (&source.object.id, source.object.references());
        for (index, position) in source.positions().enumerate() {
            let mut listener = check_listener(source, index, &references, resolver);
            match certificates.of_listener(position) {
                Some((chosen, false)) if chosen.issuer_ref.is_some() => {
                    let message = format!("the certificate {} is being issued", chosen.secret);
                    listener.unresolved = listener.unresolved.map(|error| FieldError { message, ..error });
                    listener.certificate = Some((chosen.secret.clone(), chosen.dns_names.clone()));
                    listener.certificate_state = CertificateState::BeingIssued;
                }
                None if certificates.blockers.contains_key(&position) => {
                    listener.certificate_state = CertificateState::Held;
                }
                _ => {}
            }
            if let Some(error) = &source.refusals[index] {
                self.problems.push(id.error(&error.field, &error.message));
            }
            // A missing object may be created at any moment, so it is only a warning.
            if let Some(error) = listener.broken_reference() {
                self.problems.push(id.warning(&error.field, &error.message));
            }
            self.all.push(listener);
        }
        let backend = references.iter().find(|reference| reference.role == ReferenceRole::Backend);
        if let Some(Err(error)) = backend.map(|reference| resolver.resolve(reference)) {
            self.problems.push(id.warning(&error.field, &error.message));
            self.backend = Some(error);
        }
    }

    /// Records the listeners, by name, that the shared clusters do not get. A listener stays accepted if
    /// `is_delivered` says that some other cluster gets it.
    pub(crate) fn record_denials(
        &mut self,
        mut denied: BTreeMap<String, FieldError>,
        is_delivered: impl Fn(&CheckedListener) -> bool,
    ) {
        for listener in &mut self.all {
            let Some(error) = denied.remove(&listener.name) else { continue };
            let field = format!("spec.listeners[{}].{}", listener.index, error.field);
            if error.reason == FieldError::HOSTNAME_NOT_PERMITTED && !is_delivered(listener) {
                self.problems.push(listener.origin.error(&field, &error.message));
                listener.refusal = Some(FieldError { field, ..error });
                listener.is_denied = true;
            } else {
                self.problems.push(listener.origin.warning(field, error.message));
            }
        }
        // The listeners that are left were added by a transform.
        for (name, error) in denied {
            let message = format!("after its transforms, the listener {name}: {}", error.message);
            self.problems.push(self.sources[0].object.id.warning("spec.listeners", message));
        }
    }

    /// Frees the copies of the sources that name the chosen certificates. Only rendering needs them, they can be large,
    /// and the hub keeps every gateway's plan in memory.
    pub(crate) fn drop_edited_copies(&mut self, inputs: &Inputs) {
        for (source, original) in self.sources.iter_mut().zip(inputs.listener_objects()) {
            source.object = original.clone();
        }
    }
}

fn check_listener(
    source: &ListenerSource,
    index: usize,
    references: &[DataReference],
    resolver: Resolver<'_>,
) -> CheckedListener {
    let spec = source.object.spec();
    let listener = spec.listener(index);
    let (supported_kinds, unsupported_kind) = route_kinds(listener, index);
    let mut checked = CheckedListener {
        name: source.object.qualified_name(listener),
        own_name: listener.name().to_owned(),
        origin: source.object.id.clone(),
        index,
        hostname: listener.hostname().map(str::to_owned),
        certificate: None,
        delivered_refs: Vec::new(),
        supported_kinds,
        refusal: source.refusals[index].clone(),
        unresolved: None,
        certificate_state: CertificateState::Ready,
        is_denied: false,
    };

    let mut errors = Vec::new();
    let with_role = |role: ReferenceRole| references.iter().filter(move |reference| reference.role == role);
    for reference in with_role(ReferenceRole::Listener(index)) {
        checked.delivered_refs.push(resolver.find(reference).is_ok_and(|data| data.has_key_pair()));
        match resolver.resolve(reference) {
            Ok(data) => {
                let names = data.dns_names().unwrap_or_default();
                checked.certificate.get_or_insert_with(|| (reference.target.key.name.clone(), names.to_vec()));
            }
            Err(error) => errors.push(error),
        }
    }
    let is_https = listener.protocol() == Protocol::Https;
    if is_https && listener.tls().is_none() {
        let field = format!("spec.listeners[{index}].tls");
        errors.push(FieldError::new("InvalidCertificateRef", field, "an HTTPS listener needs tls.certificateRefs"));
    }
    if checked.certificate.is_none() && !errors.is_empty() {
        checked.certificate_state = CertificateState::Missing;
    }

    if is_https {
        let port = if spec.has_frontend_tls_for(listener.port()) { listener.port() } else { None };
        let authorities: Vec<_> =
            with_role(ReferenceRole::ClientCa(port)).map(|reference| resolver.resolve(reference)).collect();
        if let Some(Err(first)) = authorities.first()
            && authorities.iter().all(Result::is_err)
        {
            checked.refusal.get_or_insert(FieldError { reason: "NoValidCACertificate", ..first.clone() });
        }
        errors.extend(authorities.into_iter().filter_map(Result::err));
    }
    checked.unresolved = errors.into_iter().next().or(unsupported_kind);
    checked
}

/// Returns the kinds of route that can attach to a listener, and an error for the first that it asks for in vain.
fn route_kinds(listener: Listener<'_>, index: usize) -> (Vec<Value>, Option<FieldError>) {
    let protocol = listener.protocol();
    let standard: &[&str] = match protocol {
        Protocol::Http | Protocol::Https => &["HTTPRoute", "GRPCRoute"],
        Protocol::Tls if listener.terminates_tls() => &["TLSRoute", "TCPRoute"],
        Protocol::Tls => &["TLSRoute"],
        Protocol::Tcp => &["TCPRoute"],
        Protocol::Udp => &["UDPRoute"],
        Protocol::Other(_) => &[],
    };
    if listener.route_kinds().len() == 0 {
        return (standard.iter().map(|kind| json!({"group": GATEWAY_GROUP, "kind": kind})).collect(), None);
    }
    let (supported, unsupported): (Vec<_>, Vec<_>) = listener.route_kinds().partition(|route| {
        route.group() != Some(GATEWAY_GROUP)
            || protocol.is_implementation_specific()
            || route.kind().is_some_and(|kind| kind == "Ingress" || standard.contains(&kind))
    });
    let error = unsupported.first().map(|route| {
        let kind = route.kind().unwrap_or_default();
        let hint = did_you_mean(kind, standard.iter().copied());
        let message = format!("a {} cannot attach to protocol {}{hint}", quote(kind), protocol.name());
        FieldError::new("InvalidRouteKinds", format!("spec.listeners[{index}].allowedRoutes.kinds"), message)
    });
    (supported.iter().map(|route| json!({"group": route.group(), "kind": route.kind()})).collect(), error)
}
