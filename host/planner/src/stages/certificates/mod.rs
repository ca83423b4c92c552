//! The stage that gives a certificate to each listener that is in a zone and has no Secret of its own.

mod choose;
mod keys;

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{ChosenCertificate, DeliverySpec, IssuerReference, Key, Kind, ObjectId, PackedObject, names};
use pilotage_model::{DataReference, GatewaySpec, Listener, ObjectRef, ReferenceRole};
use serde_json::json;

use self::choose::{CertificateChooser, ZonedListener};
use self::keys::KeyChecks;
pub(crate) use self::keys::has_become_unfit;
use crate::gateway::Grant;
use crate::hold::Blocker;
use crate::precedence::EffectivePolicies;
use crate::problem::{Problem, ProblemExt};
use crate::stages::context::Context;
use crate::stages::sources::ListenerSource;

/// A certificate that the hub has to have issued, and keep renewed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Issuance {
    /// The issuer.
    pub issuer: IssuerReference,
    /// The names on the certificate, sorted.
    pub dns_names: Vec<String>,
}

/// The result of the certificate stage.
#[derive(Default)]
pub struct Certificates {
    /// The certificates to have issued, by the name of their Secret in the gateway's namespace. A listener that is
    /// changing certificates has two.
    pub issuances: BTreeMap<String, Issuance>,
    /// When the plan has to be made again although nothing has changed, because a certificate starts or expires.
    pub(crate) expiry: Option<Timestamp>,
    /// The choices to store with the decision.
    pub(crate) chosen: Vec<ChosenCertificate>,
    /// By a listener's position: the index of its choice in `chosen`, and whether that Secret exists yet.
    by_position: BTreeMap<usize, (usize, bool)>,
    /// By a listener's position: why the hook made no new choice for it.
    pub(crate) blockers: BTreeMap<usize, Blocker>,
    pub(crate) keys: KeyChecks,
    pub(crate) warnings: Vec<Problem>,
    /// Whether any listener needed the hook.
    pub(crate) hook_ran: bool,
}

/// Chooses the certificates, points the listeners in `sources` at them, and checks the tenant's own keys.
pub(crate) fn select(
    context: &Context<'_>,
    policies: &EffectivePolicies<'_>,
    sources: &mut [ListenerSource],
) -> Certificates {
    if context.is_gateway_refused() {
        let keys = KeyChecks { good: context.last.keys.clone(), ..KeyChecks::default() };
        return Certificates { chosen: context.last.certificates.clone(), keys, ..Certificates::default() };
    }
    let mut certificates = Certificates::default();
    let mut chooser = CertificateChooser::new(context, policies.certificate.map(Arc::as_ref));
    for source in &*sources {
        for listener in listeners_without_secret(context, source) {
            certificates.decide(context, &mut chooser, source, &listener);
        }
    }
    certificates.renew_earlier(context, &chooser);
    certificates.apply(sources, &context.inputs.gateway.key().namespace);
    certificates.keys = KeyChecks::run(context, sources);
    certificates.expiry = chooser.expiry().into_iter().chain(certificates.keys.expiry).min();
    certificates
}

fn listeners_without_secret<'a>(context: &Context<'a>, source: &'a ListenerSource) -> Vec<ZonedListener<'a>> {
    let mut found = Vec::new();
    for (index, listener) in source.accepted().filter(|(_, listener)| listener.terminates_tls()) {
        let has_opted_out = listener.tls().and_then(|tls| tls.option(names::CERTIFICATE)) == Some("Own");
        if let Some(host) = listener.hostname()
            && !has_opted_out
            && let Ok(zone) = context.inputs.tenant_zones.zone_of(host)
        {
            found.push(ZonedListener { name: source.object.qualified_name(listener), index, listener, host, zone });
        }
    }
    if found.is_empty() {
        return found;
    }
    let (references, resolver) = (source.object.references(), source.resolver(context.lookup));
    // A reference that is malformed or not permitted is a mistake to report, and not a gap for the hub to fill.
    let is_missing = |reference: &DataReference| {
        reference.wrong_kind.is_none()
            && resolver.permits(&reference.target)
            && (context.lookup)(&reference.target).is_none()
    };
    found.retain(|listener| {
        references.iter().filter(|reference| reference.role == ReferenceRole::Listener(listener.index)).all(is_missing)
    });
    found
}

impl Certificates {
    /// The certificate of the listener at this position, and whether its Secret exists yet.
    pub(crate) fn of_listener(&self, position: usize) -> Option<(&ChosenCertificate, bool)> {
        self.by_position.get(&position).map(|(index, exists)| (&self.chosen[*index], *exists))
    }

    fn decide(
        &mut self,
        context: &Context<'_>,
        chooser: &mut CertificateChooser<'_>,
        source: &ListenerSource,
        listener: &ZonedListener<'_>,
    ) {
        self.hook_ran = true;
        let (host, position) = (listener.host, source.offset + listener.index);
        // The stored choice is checked again, because a tenant may be able to edit it and because zones change.
        let mut stored = context.last.certificates.iter().filter(|last| last.listener == listener.name);
        let last = stored.find(|last| chooser.is_allowed(last, host));

        // A held zone renews the certificates that it has, and gets no new ones.
        let is_frozen = last.is_some() && context.inputs.tenant_zones.keeps(host);
        let new = if is_frozen { Ok(None) } else { chooser.choose(listener) };
        let wanted = match (new, last) {
            (Ok(Some(new)), _) => new,
            (Ok(None), Some(last)) => last.clone(),
            (Ok(None), None) => {
                let message = format!(
                    "{host} gets no certificate until the ManagedZone {} or a CertificatePolicy has an issuerRef",
                    listener.zone.key
                );
                self.warnings
                    .push(source.object.id.warning(format!("spec.listeners[{}].tls", listener.index), message));
                return;
            }
            (Err(blocker), last) => {
                self.blockers.insert(position, blocker);
                let Some(last) = last else { return };
                last.clone()
            }
        };

        // The old certificate serves until the new one has been issued.
        let serving = [&wanted].into_iter().chain(last).find(|chosen| chooser.exists(chosen, host));
        for chosen in [&wanted].into_iter().chain(serving) {
            if let Some(issuer) = chosen.issuer_ref.clone() {
                self.issuances.insert(chosen.secret.clone(), Issuance { issuer, dns_names: chosen.dns_names.clone() });
            }
        }
        self.by_position.insert(position, (self.chosen.len(), serving.is_some()));
        self.chosen.push(serving.unwrap_or(&wanted).clone());
    }

    /// Goes on renewing the certificates of an earlier revision, for as long as some cluster has them.
    fn renew_earlier(&mut self, context: &Context<'_>, chooser: &CertificateChooser<'_>) {
        if !context.gate.is_unfinished {
            return;
        }
        for earlier in &context.gate.earlier_certificates {
            let key = Key::new(&context.inputs.gateway.key().namespace, &earlier.secret);
            if let (Some(issuer), Some(host)) = (earlier.issuer_ref.clone(), earlier.dns_names.first())
                && (context.gate.undo || context.last.secrets.contains(&key.to_string()))
                && chooser.is_allowed(earlier, host)
            {
                self.issuances.insert(key.name, Issuance { issuer, dns_names: earlier.dns_names.clone() });
            }
        }
    }

    /// Points the listeners at the chosen Secrets. Those stay in the Gateway's namespace, where the owner of a
    /// ListenerSet from another namespace cannot read them.
    fn apply(&self, sources: &mut [ListenerSource], namespace: &str) {
        for source in sources {
            for (position, (index, _)) in self.by_position.range(source.positions()) {
                let secret = ObjectId::new(Kind::Secret, Key::new(namespace, &self.chosen[*index].secret));
                let mut reference = json!({"group": "", "kind": "Secret", "name": secret.key.name});
                if source.object.key().namespace != namespace {
                    reference["namespace"] = json!(namespace);
                    source.grants.push(Grant::of_one(&source.object.id, &secret));
                }
                let listener = &mut Arc::make_mut(&mut source.object).listeners_mut()[position - source.offset];
                json_patch::merge(listener, &json!({"tls": {"mode": "Terminate", "certificateRefs": [reference]}}));
            }
        }
    }

    /// The hook's failure for a listener that a cluster serves with a key, when the decision that chose that key is
    /// lost. Only the Delivery still knows the key, so the Delivery must not be rendered again.
    pub(crate) fn blocker_of_lost_choice(&self, context: &Context<'_>) -> Option<Blocker> {
        let mut unchosen = self.blockers.iter().filter(|(position, _)| !self.by_position.contains_key(position));
        let is_served = |position: usize| {
            let listener = context.inputs.gateway.listeners().nth(position);
            let mut deliveries = context.observed.deliveries.values();
            listener.is_some_and(|listener| deliveries.any(|delivery| has_key_for(&delivery.spec, listener)))
        };
        unchosen.find(|(position, _)| is_served(**position)).map(|(_, blocker)| blocker.clone())
    }
}

/// Whether a Delivery has this listener of the Gateway, together with the listener's first Secret.
fn has_key_for(delivery: &DeliverySpec, listener: Listener<'_>) -> bool {
    let Some(gateway) = delivery.objects.first().map(PackedObject::unpack) else { return false };
    let is_delivered = |name: &str| {
        let mut ids = delivery.objects.iter().filter_map(PackedObject::id);
        ids.any(|id| id.kind == Kind::Secret && id.key.name == name)
    };
    GatewaySpec::of(&gateway).listeners().any(|delivered| {
        (delivered.name(), delivered.hostname()) == (listener.name(), listener.hostname())
            && delivered.certificate_refs().next().and_then(ObjectRef::name).is_some_and(is_delivered)
    })
}
