//! The certificate hook: which certificate serves each listener that has no Secret of its own.

use std::cell::{Cell, OnceCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{ChosenCertificate, IssuerReference, Key, Kind, ObjectId, names};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::evaluator::{Failure, FailureKind, Hook, Meter};
use crate::gateway::{Grant, Part, Reference, Role, references};
use crate::hold::{Hold, Stop};
use crate::meta::items;
use crate::plan::Context;
use crate::policy::{Cel, Form, Policy, Rule, read_name};
use crate::problem::{Blame, Problem};
use crate::source::Source;
use crate::text::{did_you_mean, quote, some_of};
use crate::zone::Zone;

/// As many as public CAs put on one certificate.
const MAX_NAMES: usize = 100;

/// A certificate that the hub has to have issued, and keep renewed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Issuance {
    /// Who issues it.
    pub issuer: IssuerReference,
    /// Its names, sorted.
    pub dns_names: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Certificates {
    /// By the listener's place among all of the gateway's, with whether the Secret is there yet.
    pub(crate) chosen: BTreeMap<usize, (ChosenCertificate, bool)>,
    /// By the Secret's name. A listener that is changing certificates has two.
    pub(crate) issuances: BTreeMap<String, Issuance>,
    /// Likewise by its place.
    pub(crate) stops: BTreeMap<usize, Stop>,
    pub(crate) warnings: Vec<Problem>,
    /// Whether the hook ran at all.
    pub(crate) ran: bool,
    /// When one of the tenant's certificates starts or stops being valid, if the policy has read them.
    pub(crate) expiry: Option<Timestamp>,
}

/// What a policy answers.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Selection {
    Issue(Vec<String>),
    Use(String),
}

/// Whether a certificate for `name` serves `host`. Its `*` stands for exactly one label.
pub(crate) fn covers(name: &str, host: &str) -> bool {
    name.eq_ignore_ascii_case(host)
        || name
            .strip_prefix("*.")
            .zip(host.split_once('.'))
            .is_some_and(|(domain, (_, parent))| domain.eq_ignore_ascii_case(parent))
}

/// Whether an issuer signs with the tenant's own credentials. Any other has the admin's.
fn is_tenants_own(issuer: &IssuerReference) -> bool {
    issuer.group == Kind::Certificate.group() && issuer.kind == "Issuer"
}

struct Selector<'a> {
    context: &'a Context<'a>,
    policy: Option<&'a Policy>,
    now: Timestamp,
    /// The `certificates` variable, read only for a policy that can ask.
    own: OnceCell<Value>,
    /// When that variable changes by itself.
    expiry: Cell<Option<Timestamp>>,
    meter: Meter,
    /// A policy that has run out once is not run for further listeners.
    exhausted: Option<Stop>,
}

/// Runs the hook on every listener that it is for, unless `blocked`.
pub(crate) fn select(
    context: &Context<'_>,
    parts: &[Part],
    policy: Option<&Policy>,
    last: &[ChosenCertificate],
    now: Timestamp,
    blocked: Option<Stop>,
) -> Certificates {
    let mut selector = Selector {
        context,
        policy,
        now,
        own: OnceCell::new(),
        expiry: Cell::new(None),
        meter: Meter::default(),
        exhausted: blocked,
    };
    let mut certificates = Certificates::default();
    for (part, index, listener, host, zone) in parts.iter().flat_map(|part| listeners_without_secret(context, part)) {
        certificates.ran = true;
        let (name, position) = (part.name_of(listener), part.offset + index);
        // What was stored is checked again, since a tenant may be able to edit it, and zones change.
        let last = last.iter().find(|last| last.listener == name && selector.is_allowed(last, host));
        // A held zone renews what it has, and nothing else.
        let kept = last.filter(|_| context.inputs.estate.keeps(host)).map(|last| Ok(Some(last.clone())));
        let wanted = match kept.unwrap_or_else(|| selector.choose(name, listener, host, zone)) {
            Ok(None) if last.is_some() => last.cloned(),
            Ok(None) => {
                let message = format!(
                    "{host} gets no certificate until the ManagedZone {} or a CertificatePolicy has an issuerRef",
                    zone.key
                );
                certificates.warnings.push(part.object.id.warning(format!("spec.listeners[{index}].tls"), message));
                None
            }
            Ok(wanted) => wanted,
            Err(stop) => {
                certificates.stops.insert(position, stop);
                last.cloned()
            }
        };
        let Some(wanted) = wanted else { continue };
        // The old certificate serves until the new one is issued.
        let is_there = |chosen: &&ChosenCertificate| selector.is_there(chosen, host);
        let serving = Some(&wanted).filter(is_there).or_else(|| last.filter(is_there));
        for chosen in [&wanted].into_iter().chain(serving) {
            let issuance =
                chosen.issuer_ref.clone().map(|issuer| Issuance { issuer, dns_names: chosen.dns_names.clone() });
            certificates.issuances.extend(issuance.map(|issuance| (chosen.secret.clone(), issuance)));
        }
        certificates.chosen.insert(position, (serving.unwrap_or(&wanted).clone(), serving.is_some()));
    }
    certificates.expiry = selector.expiry.get();
    certificates
}

fn listeners_without_secret<'a>(
    context: &'a Context<'_>,
    part: &'a Part,
) -> Vec<(&'a Part, usize, &'a Value, &'a str, &'a Zone)> {
    let (spec, resolver) = (part.object.spec(), part.resolver(context.lookup));
    let zoned = items(&spec["listeners"]).iter().enumerate().filter_map(|(index, listener)| {
        let host = listener["hostname"].as_str()?;
        let terminates = listener["protocol"] == "HTTPS" || listener["tls"]["mode"] == "Terminate";
        let is_ours = terminates && listener["tls"]["options"][names::CERTIFICATE] != "Own";
        Some((part, index, listener, host, &**context.inputs.estate.zone_of(host).ok().filter(|_| is_ours)?))
    });
    let mut zoned: Vec<_> = zoned.collect();
    if !zoned.is_empty() {
        let references = references(spec, resolver.namespace);
        // A reference that is wrong, or not allowed, is a mistake to report rather than a gap to fill.
        let is_missing = |reference: &Reference| {
            reference.is_well_formed()
                && resolver.permits(&reference.target)
                && (resolver.lookup)(&reference.target).is_none()
        };
        zoned.retain(|(_, index, ..)| {
            part.refusals[*index].is_none()
                && references.iter().filter(|it| it.role == Role::Listener(*index)).all(is_missing)
        });
    }
    zoned
}

impl Selector<'_> {
    /// `None` when there is nobody to issue what is needed.
    fn choose(
        &mut self,
        name: String,
        listener: &Value,
        host: &str,
        zone: &Zone,
    ) -> Result<Option<ChosenCertificate>, Stop> {
        self.exhausted.clone().map_or(Ok(()), Err)?;
        let mut issuer = zone.spec.issuer_ref.clone();
        let (author, field, selection) = match self.policy {
            None => (
                ObjectId::new(Kind::ManagedZone, zone.key.clone()),
                "spec.issuerRef",
                Selection::Issue(vec![host.to_owned()]),
            ),
            Some(policy) => {
                policy.ensure_valid(self.context.evaluator)?;
                let Rule::Certificate(rule) = &policy.body()?.rule else { return Ok(None) };
                issuer = rule.issuer.clone().or(issuer);
                let asked = self.ask(policy, &rule.form, listener, host, zone);
                self.exhausted = asked.as_ref().err().filter(|stop| stop.is_exhaustion()).cloned();
                let (field, selection) = asked?;
                (policy.id.clone(), field, selection)
            }
        };
        let invalid = |why: String| Stop::failed(&author, field, Failure::new(FailureKind::InvalidResult, why));
        let chosen = match selection {
            Selection::Use(secret) => {
                let own = items(self.own());
                let found = own.iter().find(|certificate| certificate["name"] == secret).ok_or_else(|| {
                    let hint = did_you_mean(&secret, own.iter().filter_map(|certificate| certificate["name"].as_str()));
                    invalid(format!("{} is not one of the tenant's valid TLS Secrets{hint}", quote(&secret)))
                })?;
                let dns_names = items(&found["dnsNames"]).iter().filter_map(Value::as_str).map(str::to_owned).collect();
                ChosenCertificate { listener: name, secret, dns_names, issuer_ref: None }
            }
            Selection::Issue(names) => {
                let names: BTreeSet<String> =
                    names.iter().map(|name| read_name(name)).collect::<Result<_, _>>().map_err(invalid)?;
                // Let's Encrypt refuses an order with a name and the wildcard that covers it.
                let is_covered = |name: &str| {
                    name.split_once('.')
                        .is_some_and(|(first, parent)| first != "*" && names.contains(&format!("*.{parent}")))
                };
                let dns_names: Vec<String> = names.iter().filter(|name| !is_covered(name)).cloned().collect();
                self.check_issuance(&dns_names, issuer.as_ref()).map_err(invalid)?;
                let secret = issuer
                    .as_ref()
                    .map(|issuer| self.context.inputs.settings.instance().certificate(issuer, &dns_names));
                ChosenCertificate { listener: name, secret: secret.unwrap_or_default(), dns_names, issuer_ref: issuer }
            }
        };
        if !chosen.dns_names.iter().any(|name| covers(name, host)) {
            let names = some_of(&chosen.dns_names);
            return Err(invalid(format!(
                "a certificate for [{names}] does not cover {host}; its * stands for exactly one label"
            )));
        }
        Ok(Some(chosen).filter(|chosen| !chosen.secret.is_empty()))
    }

    fn ask(
        &mut self,
        policy: &Policy,
        form: &Form<Vec<String>, Cel>,
        listener: &Value,
        host: &str,
        zone: &Zone,
    ) -> Result<(&'static str, Selection), Stop> {
        let context = self.context;
        let (host_value, zone) = (json!(host), json!(zone.domain()));
        let mut meter = std::mem::take(&mut self.meter);
        let params = context.params(policy)?;
        let variables = || -> Result<_, Stop> {
            let (gateway, params) = (&context.inputs.gateway.variable, &*params);
            Ok([
                ("host", &host_value),
                ("listener", listener),
                ("zone", &zone),
                ("certificates", self.own()),
                ("gateway", gateway),
                ("params", params),
            ])
        };
        let (field, answer) = match form {
            Form::BuiltIn(names) => {
                let name = names.iter().find(|name| covers(name, host)).map_or(host, String::as_str);
                return Ok(("spec.names", Selection::Issue(vec![name.to_owned()])));
            }
            Form::Cel(cel) => (cel.field, cel.eval(&policy.id, context.evaluator, &variables()?, &mut meter)),
            Form::Plugin(key) => {
                let plugin = policy.ready_plugin(key, &context.inputs.plugins)?;
                ("spec.plugin", context.call(&policy.id, &*plugin, Hook::Certificate, &variables()?))
            }
        };
        self.meter = meter;
        let selection = Selection::deserialize(answer?).map_err(|_| {
            Stop::held(
                Hold::INVALID_RESULT,
                policy.id.error(field, r#"the result must be {"issue": [NAME, ...]} or {"use": NAME}"#),
            )
        });
        Ok((field, selection?))
    }

    fn check_issuance(&self, dns_names: &[String], issuer: Option<&IssuerReference>) -> Result<(), String> {
        let estate = &self.context.inputs.estate;
        if dns_names.len() > MAX_NAMES {
            return Err(format!("a certificate can have at most {MAX_NAMES} names, not {}", dns_names.len()));
        }
        dns_names.iter().try_for_each(|name| match estate.zone_of(name) {
            Err(_) => Err(format!("{name} is outside the tenant's zones")),
            Ok(_) if issuer.is_some_and(|issuer| !is_tenants_own(issuer)) && !estate.is_granted(name) => {
                Err(estate.needs_grant(name, "any issuer but an Issuer in the tenant's namespace"))
            }
            Ok(_) => Ok(()),
        })
    }

    fn is_allowed(&self, stored: &ChosenCertificate, host: &str) -> bool {
        let is_ours =
            |issuer| self.context.inputs.settings.instance().certificate(issuer, &stored.dns_names) == stored.secret;
        let estate = &self.context.inputs.estate;
        let is_allowed = |name: &String, issuer| {
            (estate.keeps(host) && estate.hold_on(name).is_some())
                || self.check_issuance(std::slice::from_ref(name), Some(issuer)).is_ok()
        };
        let may_issue = |issuer| {
            is_ours(issuer)
                && stored.dns_names.len() <= MAX_NAMES
                && stored.dns_names.iter().all(|name| is_allowed(name, issuer))
        };
        stored.dns_names.iter().any(|name| covers(name, host)) && stored.issuer_ref.as_ref().is_none_or(may_issue)
    }

    fn is_there(&self, chosen: &ChosenCertificate, host: &str) -> bool {
        let resolver = self.context.resolver();
        let source = (resolver.lookup)(&ObjectId::new(Kind::Secret, Key::new(resolver.namespace, &chosen.secret)));
        source.is_some_and(|source| source.dns_names().is_ok_and(|names| names.iter().any(|name| covers(name, host))))
    }

    /// Those that the hub has had issued are left out, so that a policy's answer does not depend on its last.
    fn own(&self) -> &Value {
        self.own.get_or_init(|| {
            let all = (self.context.resolver().lookup)(&Source::all_tls_in(&self.context.inputs.gateway.key().namespace));
            let own = all.iter().flat_map(|all| all.members()).filter(|(_, source)| !source.is_issued());
            let own: Vec<_> = own.filter_map(|(name, source)| Some((name, source.certificate().ok()?))).collect();
            let turns = own.iter().flat_map(|(_, it)| [it.not_before, it.not_after]);
            self.expiry.set(turns.filter(|time| *time > self.now).min());
            let valid = own.into_iter().filter(|(_, it)| it.flaw(None, self.now).is_none());
            valid
                .map(|(name, it)| json!({"name": name, "dnsNames": it.dns_names, "notAfter": it.not_after, "issuer": it.issuer, "keyType": it.key_type}))
                .collect()
        })
    }
}

impl Certificates {
    /// Points the listeners at the chosen Secrets. Those stay in the Gateway's namespace, out of the reach of a set's.
    pub(crate) fn apply(&self, parts: &mut [Part], namespace: &str) {
        for part in parts {
            let chosen = self.chosen.range(part.offset..part.offset + part.refusals.len());
            for (position, (chosen, _)) in chosen {
                let mut reference = json!({"group": "", "kind": "Secret", "name": chosen.secret});
                if part.object.key().namespace != namespace {
                    reference["namespace"] = json!(namespace);
                    let secret = ObjectId::new(Kind::Secret, Key::new(namespace, &chosen.secret));
                    part.grants.push(Grant::of_one(&part.object.id, &secret));
                }
                let listeners = &mut Arc::make_mut(&mut part.object).variable["spec"]["listeners"];
                let tls = &mut listeners[position - part.offset]["tls"];
                tls["mode"] = json!("Terminate");
                tls["certificateRefs"] = json!([reference]);
            }
        }
    }
}
