//! Calls the certificate hook for one listener, and checks its answer.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use pilotage_crds::{ChosenCertificate, IssuerReference, Key, Kind, ObjectId, PolicyKind};
use pilotage_model::Listener;
use pilotage_model::hostname::covers;
use pilotage_model::text::{did_you_mean, quote, some_of};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::crd::read_issuer;
use crate::evaluator::{Failure, FailureKind, Meter};
use crate::hold::Blocker;
use crate::hooks::{PLUGIN_FIELD, PolicyHook, Program};
use crate::object_data::{Certificate, ObjectData};
use crate::policy::{CertificateRule, Policy, read_certificate_name};
use crate::stages::context::Context;
use crate::zone::Zone;

/// The most names that public CAs put on one certificate.
const MAX_NAMES: usize = 100;

/// A listener that needs a certificate from the hub, with the zone of its host.
pub(super) struct ZonedListener<'a> {
    /// The listener's name among all the listeners of the gateway.
    pub(super) name: String,
    /// The listener's index in its Gateway or ListenerSet.
    pub(super) index: usize,
    pub(super) listener: Listener<'a>,
    pub(super) host: &'a str,
    pub(super) zone: &'a Zone,
}

/// The hook's answer.
enum Selection {
    /// Issue a certificate for these names, by this issuer or else by the policy's.
    Issue(Vec<String>, Option<IssuerReference>),
    /// Use this Secret of the tenant's.
    Use(String),
}

impl Selection {
    fn read(policy: &ObjectId, answer: Value) -> Result<Self, String> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        struct Answer {
            issue: Option<Vec<String>>,
            r#use: Option<String>,
            issuer_ref: Option<IssuerReference>,
        }
        match answer.is_object().then(|| Answer::deserialize(answer).ok()).flatten() {
            Some(Answer { issue: Some(names), r#use: None, issuer_ref }) => {
                let issuer = read_issuer(policy, issuer_ref)
                    .map_err(|problem| problem.detail().replacen("spec.", "the result's ", 1))?;
                Ok(Self::Issue(names, issuer))
            }
            Some(Answer { issue: None, r#use: Some(secret), issuer_ref: None }) => Ok(Self::Use(secret)),
            Some(Answer { issue: None, r#use: Some(_), .. }) => {
                Err(r#"an issuerRef goes with "issue", and not with "use""#.to_owned())
            }
            _ => Err(r#"the result must be {"issue": [NAME, ...]} or {"use": NAME}"#.to_owned()),
        }
    }
}

/// The tenant's own TLS Secrets that are valid now.
struct TenantCertificates {
    /// The `certificates` variable.
    variable: Value,
    /// The names on each certificate, by the name of its Secret.
    dns_names: BTreeMap<String, Vec<String>>,
    /// The next time at which one of the tenant's certificates becomes valid or expires.
    expiry: Option<Timestamp>,
}

impl TenantCertificates {
    /// The Secrets that the hub had issued are left out, so that a policy's answer does not depend on its last answer.
    fn read(context: &Context<'_>) -> Self {
        let now = context.observed.now;
        let secrets = (context.lookup)(&ObjectData::all_tls_in(&context.inputs.gateway.key().namespace));
        let own = secrets.iter().flat_map(|all| all.members()).filter(|(_, data)| !data.is_issued());
        let mut own: Vec<_> = own.filter_map(|(name, data)| Some((name, data.certificate().ok()?))).collect();
        let expiry = own.iter().filter_map(|(_, certificate)| certificate.next_change(now)).min();
        own.retain(|(_, certificate)| certificate.defect(None, now).is_none());

        let entry = |(name, certificate): &(&String, &Certificate)| {
            let Certificate { dns_names, not_before, not_after, issuer, key_type, .. } = certificate;
            json!({"name": name, "dnsNames": dns_names, "notBefore": not_before, "notAfter": not_after, "issuer": issuer, "keyType": key_type})
        };
        let dns_names = own.iter().map(|(name, certificate)| ((*name).clone(), certificate.dns_names.clone()));
        Self { variable: own.iter().map(entry).collect(), dns_names: dns_names.collect(), expiry }
    }
}

pub(super) struct CertificateChooser<'a> {
    context: &'a Context<'a>,
    hook: Option<PolicyHook<'a, CertificateRule>>,
    /// Listing the tenant's Secrets is costly, so this is read only for a hook that can use it.
    tenant_certificates: OnceCell<TenantCertificates>,
    meter: Meter,
}

impl<'a> CertificateChooser<'a> {
    pub(super) fn new(context: &'a Context<'a>, policy: Option<&'a Policy>) -> Self {
        let hook = policy.map(|policy| PolicyHook::new(&context.hooks, policy));
        Self { context, hook, tenant_certificates: OnceCell::new(), meter: Meter::default() }
    }

    /// When the hook's input changes by itself, if the hook has read the tenant's certificates.
    pub(super) fn expiry(&self) -> Option<Timestamp> {
        self.tenant_certificates.get()?.expiry
    }

    fn tenant_certificates(&self) -> &TenantCertificates {
        self.tenant_certificates.get_or_init(|| TenantCertificates::read(self.context))
    }

    /// Chooses a listener's certificate. Returns `None` if one has to be issued and there is no issuer.
    pub(super) fn choose(&mut self, listener: &ZonedListener<'_>) -> Result<Option<ChosenCertificate>, Blocker> {
        if let Some(blocker) = self.context.missing_policy(PolicyKind::Certificate) {
            return Err(blocker);
        }
        let ZonedListener { host, zone, .. } = *listener;
        let mut issuer = zone.spec.issuer_ref.clone();
        let (author, field, selection) = match &self.hook {
            None => {
                let zone = ObjectId::new(Kind::ManagedZone, zone.key.clone());
                (zone, "spec.issuerRef", Selection::Issue(vec![host.to_owned()], None))
            }
            Some(hook) => {
                issuer = hook.rule()?.issuer.clone().or(issuer);
                let mut meter = std::mem::take(&mut self.meter);
                let answer = self.call_hook(hook, listener, &mut meter);
                self.meter = meter;
                let (field, selection) = answer?;
                (hook.policy.id.clone(), field, selection)
            }
        };
        self.resolve(listener, selection, issuer)
            .map_err(|why| Blocker::failed(&author, field, Failure::new(FailureKind::InvalidResult, why)))
    }

    /// Returns the hook's answer, with the policy's field that it came from.
    fn call_hook(
        &self,
        hook: &PolicyHook<'a, CertificateRule>,
        listener: &ZonedListener<'_>,
        meter: &mut Meter,
    ) -> Result<(&'static str, Selection), Blocker> {
        let (host, zone) = (json!(listener.host), json!(listener.zone.domain()));
        let variables = || {
            let certificates = &self.tenant_certificates().variable;
            [("host", &host), ("listener", listener.listener.0), ("zone", &zone), ("certificates", certificates)]
        };
        hook.run(|program| {
            let (field, answer) = match program {
                Program::BuiltIn(names) => {
                    let name = names.iter().map(String::as_str).find(|name| covers(name, listener.host));
                    return Ok(("spec.names", Selection::Issue(vec![name.unwrap_or(listener.host).to_owned()], None)));
                }
                Program::Cel(cel) => (cel.field, hook.eval(cel, &variables(), meter)?),
                Program::Plugin(plugin) => (PLUGIN_FIELD, hook.call(&**plugin, &variables())?),
            };
            Ok((field, Selection::read(&hook.policy.id, answer).map_err(|why| hook.invalid_result(field, why))?))
        })
    }

    /// Checks an answer, and finds the Secret that it stands for.
    fn resolve(
        &self,
        listener: &ZonedListener<'_>,
        selection: Selection,
        issuer: Option<IssuerReference>,
    ) -> Result<Option<ChosenCertificate>, String> {
        let (secret, dns_names, issuer_ref) = match selection {
            Selection::Use(secret) => {
                let own = &self.tenant_certificates().dns_names;
                let Some(dns_names) = own.get(&secret) else {
                    let hint = did_you_mean(&secret, own.keys().map(String::as_str));
                    return Err(format!("{} is not one of the tenant's valid TLS Secrets{hint}", quote(&secret)));
                };
                (Some(secret), dns_names.clone(), None)
            }
            Selection::Issue(names, own_issuer) => {
                let (dns_names, issuer) = (names_to_issue(&names)?, own_issuer.or(issuer));
                self.check_issuance(&dns_names, issuer.as_ref())?;
                (issuer.as_ref().map(|issuer| self.secret_name(issuer, &dns_names)), dns_names, issuer)
            }
        };
        let host = listener.host;
        if !dns_names.iter().any(|name| covers(name, host)) {
            let names = some_of(&dns_names);
            return Err(format!(
                "a certificate for [{names}] does not cover {host}; its * stands for exactly one label"
            ));
        }
        Ok(secret.map(|secret| ChosenCertificate { listener: listener.name.clone(), secret, dns_names, issuer_ref }))
    }

    fn secret_name(&self, issuer: &IssuerReference, dns_names: &[String]) -> String {
        self.context.inputs.settings.instance().certificate(issuer, dns_names)
    }

    /// Checks that the tenant may have this issuer sign these names.
    fn check_issuance(&self, dns_names: &[String], issuer: Option<&IssuerReference>) -> Result<(), String> {
        let zones = &self.context.inputs.tenant_zones;
        if dns_names.len() > MAX_NAMES {
            return Err(format!("a certificate can have at most {MAX_NAMES} names, not {}", dns_names.len()));
        }
        // A namespaced Issuer signs with the tenant's own credentials. Every other issuer signs with the admin's.
        let needs_grant =
            issuer.is_some_and(|issuer| issuer.group != Kind::Certificate.group() || issuer.kind != "Issuer");
        for name in dns_names {
            if zones.zone_of(name).is_err() {
                return Err(format!("{name} is outside the tenant's zones"));
            }
            if needs_grant && !zones.is_granted(name) {
                return Err(zones.needs_grant(name, "any issuer but an Issuer in the tenant's namespace"));
            }
        }
        Ok(())
    }

    /// Whether a choice from the last decision is one that the tenant could still make for this host.
    pub(super) fn is_allowed(&self, stored: &ChosenCertificate, host: &str) -> bool {
        if !stored.dns_names.iter().any(|name| covers(name, host)) {
            return false;
        }
        let Some(issuer) = &stored.issuer_ref else { return true };
        let zones = &self.context.inputs.tenant_zones;
        let may_issue = |name: &String| {
            let is_kept_in_held_zone = zones.keeps(host) && zones.hold_on(name).is_some();
            is_kept_in_held_zone || self.check_issuance(std::slice::from_ref(name), Some(issuer)).is_ok()
        };
        self.secret_name(issuer, &stored.dns_names) == stored.secret
            && stored.dns_names.len() <= MAX_NAMES
            && stored.dns_names.iter().all(may_issue)
    }

    /// Whether the chosen Secret exists, and has a certificate that covers this host.
    pub(super) fn exists(&self, chosen: &ChosenCertificate, host: &str) -> bool {
        let key = Key::new(&self.context.inputs.gateway.key().namespace, &chosen.secret);
        let data = (self.context.lookup)(&ObjectId::new(Kind::Secret, key));
        data.is_some_and(|data| data.dns_names().is_ok_and(|names| names.iter().any(|name| covers(name, host))))
    }
}

/// Normalises and sorts the names. A name that a wildcard among them covers is dropped, because Let's Encrypt refuses
/// an order that has both.
fn names_to_issue(names: &[String]) -> Result<Vec<String>, String> {
    let names: BTreeSet<String> = names.iter().map(|name| read_certificate_name(name)).collect::<Result<_, _>>()?;
    let is_covered = |name: &str| {
        name.split_once('.').is_some_and(|(first, parent)| first != "*" && names.contains(&format!("*.{parent}")))
    };
    Ok(names.iter().filter(|name| !is_covered(name)).cloned().collect())
}
