//! What DNS should answer for a gateway's hosts.
//!
//! A plan fixes the hosts and the health rule. [`route`] then sets them against what the clusters
//! report and the probes find, which changes far more often.

mod address;
mod endpoints;
mod probes;
mod shares;
mod strategy;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;
use pilotage_crds::{DNSRecordSpec, HealthCheck, Key, Kind, ObjectId, Withheld};

pub use self::address::is_address;
pub(crate) use self::address::{Place, addresses_of, obstacle, read_addresses};
use self::endpoints::Candidate;
use self::probes::Probing;
pub use self::probes::{Probe, Verdict, Verdicts};
use self::strategy::Memo;
use crate::evaluator::{Evaluator, PluginState};
use crate::gateway::Listener;
use crate::hold::{Hold, Stop};
use crate::plan::{Context, Plan};
use crate::policy::{Form, HealthRule, Policy, Rule};
use crate::precedence::Effect;
use crate::problem::{Blame, Problem};
use crate::rollout::Rollout;
use crate::source::Source;
use crate::zone::{Unzoned, Zone};
use crate::{Observed, Target};

/// The part of a plan that is about DNS.
#[derive(Default)]
pub(crate) struct Hosts {
    pub(crate) by_name: BTreeMap<String, Host>,
    /// Those that an edit has taken out, and that a held cluster still serves. They stay in DNS for as long.
    lingering: BTreeMap<String, Arc<Zone>>,
    health: Option<Health>,
    pub(crate) problems: Vec<Problem>,
    /// Why some are kept in a zone that takes no new ones.
    pub(crate) stop: Option<Stop>,
}

/// A listener's hostname that lies in a zone.
pub(crate) enum Host {
    Ours(Arc<Zone>),
    /// The tenant may not publish it, or another gateway does: the reason in a word, and in full.
    Denied(Option<Arc<Zone>>, &'static str, String),
}

/// The DNSHealthCheck that wins.
struct Health {
    policy: Arc<Policy>,
    plugins: BTreeMap<Key, PluginState>,
    /// The Secrets with request headers that it, or the check before it, names.
    headers: BTreeMap<String, Option<Arc<Source>>>,
    memos: Mutex<HashMap<String, Memo>>,
}

impl Health {
    fn rule(&self) -> Option<&HealthRule> {
        match &self.policy.body().ok()?.rule {
            Rule::Health(rule) => Some(rule),
            _ => None,
        }
    }

    /// The request headers of a check, or why they cannot be sent.
    fn headers(&self, check: &HealthCheck) -> Result<Vec<(String, String)>, Problem> {
        let Some(name) = check.headers_secret_ref.as_ref().map(|secret| &secret.name) else { return Ok(Vec::new()) };
        let source = self.headers.get(name).and_then(Option::as_ref).ok_or_else(|| "does not exist".to_owned());
        source.and_then(|source| source.headers()).map_err(|why| {
            self.policy.id.error(
                "spec.headersSecretRef",
                format!("the Secret {name} {why}; until then nothing is probed, and verdicts stay"),
            )
        })
    }
}

impl Hosts {
    /// Whether the health strategy is tenants' code.
    pub(crate) fn routes_by_tenant_code(&self) -> bool {
        self.health.as_ref().and_then(Health::rule).is_some_and(|rule| !matches!(rule.form, Form::BuiltIn(())))
    }

    /// `last_checks` are those in the gateway's DNSRecords.
    pub(crate) fn of<'a>(
        context: &Context<'_>,
        listeners: &[Listener],
        policy: Option<&'a Arc<Policy>>,
        last_checks: impl Iterator<Item = &'a HealthCheck>,
    ) -> Self {
        let inputs = context.inputs;
        let mut hosts = Self::default();
        for listener in listeners.iter().filter(|listener| listener.is_accepted()) {
            let Some(name) = &listener.hostname else { continue };
            let host = match (inputs.estate.zone_of(name), inputs.claimed.get(name)) {
                (Err(Unzoned::Nowhere), _) => continue,
                (Err(Unzoned::Forbidden(why)), _) => Host::Denied(None, "NotPermitted", why),
                (Ok(zone), None) => Host::Ours(zone.clone()),
                (Ok(zone), Some(rival)) => {
                    let rival = if rival.namespace == inputs.gateway.key().namespace {
                        &rival.name
                    } else {
                        "of another namespace"
                    };
                    Host::Denied(
                        Some(zone.clone()),
                        "HostClaimed",
                        format!("the Gateway {rival} has {name}, and keeps it until it lets go"),
                    )
                }
            };
            if let Some(problem) = inputs.estate.keeps(name).then(|| inputs.estate.hold_on(name)).flatten() {
                let reason = if problem.object.kind == Kind::Namespace { Hold::MISSING_LABEL } else { Hold::ZONE_HELD };
                hosts.stop.get_or_insert(Stop::held(reason, problem));
            }
            if let Host::Denied(_, _, why) = &host {
                let field = format!("spec.listeners[{}].hostname", listener.index);
                hosts.problems.push(listener.origin.warning(field, format!("gets no DNS record: {why}")));
            }
            hosts.by_name.insert(name.clone(), host);
        }
        hosts.health = policy.map(|policy| {
            let mut health = Health {
                policy: policy.clone(),
                plugins: inputs.plugins.clone(),
                headers: BTreeMap::new(),
                memos: Mutex::default(),
            };
            let checks: Vec<HealthCheck> =
                health.rule().map_or_else(|| last_checks.cloned().collect(), |rule| vec![rule.check.clone()]);
            // The admin's Secrets never go to a tenant's addresses.
            for name in
                checks.into_iter().filter(|_| !policy.shared).filter_map(|check| Some(check.headers_secret_ref?.name))
            {
                // Always in the policy's namespace, whatever a stored record says.
                let source = (context.lookup)(&ObjectId::new(Kind::Secret, Key::new(&policy.id.key.namespace, &name)));
                health.headers.insert(name, source);
            }
            health
        });
        hosts
    }

    /// Keeps the published hosts that are no longer the gateway's, if one of these clusters has not had that edit.
    pub(crate) fn linger(&mut self, context: &Context<'_>, observed: &Observed, held: &[&Target]) {
        for host in observed.records.values().map(|record| &record.spec.host) {
            if !self.by_name.contains_key(host)
                && held.iter().any(|target| !target.listeners_of(Some(host)).is_empty())
                && let Ok(zone) = context.inputs.estate.zone_of(host)
            {
                self.lingering.insert(host.clone(), zone.clone());
            }
        }
    }

    pub(crate) fn ours(&self) -> impl Iterator<Item = (&String, &Arc<Zone>)> {
        self.by_name.iter().filter_map(|(name, host)| match host {
            Host::Ours(zone) => Some((name, zone)),
            Host::Denied(..) => None,
        })
    }
}

/// A gateway's DNSRecords and probes.
#[derive(Default)]
#[non_exhaustive]
pub struct Routing {
    /// The records, by their key in the zone's namespace.
    pub records: BTreeMap<Key, DNSRecordSpec>,
    /// The hosts that are to have a record and have none yet, each with its zone. Their provider keeps what it has.
    pub coming: BTreeMap<String, Key>,

    /// What to probe.
    pub probes: Vec<Probe>,
    /// The DNSHealthCheck that wins, and what it did.
    pub effect: Option<(ObjectId, Effect)>,
    /// Why that did less than it says, and what a provider cannot do.
    pub problems: Vec<Problem>,
    /// What its plugin logged.
    pub logs: Vec<(ObjectId, String)>,
}

impl Plan {
    /// Whether [`route`] may run tenants' code for this plan.
    pub fn routes_by_tenant_code(&self) -> bool {
        self.hosts.routes_by_tenant_code()
    }

    /// The zone of one of its hosts.
    pub fn zone_of(&self, host: &str) -> Option<&Zone> {
        match self.hosts.by_name.get(host)? {
            Host::Ours(zone) | Host::Denied(Some(zone), ..) => Some(zone),
            Host::Denied(None, ..) => None,
        }
    }
}

/// Works out a gateway's records.
pub fn route(rollout: &Rollout<'_>, verdicts: &Verdicts<'_>, evaluator: &dyn Evaluator) -> Routing {
    route_hosts(rollout, &rollout.plan.hosts, verdicts, evaluator)
}

pub(crate) fn route_hosts(
    rollout: &Rollout<'_>,
    hosts: &Hosts,
    verdicts: &Verdicts<'_>,
    evaluator: &dyn Evaluator,
) -> Routing {
    let (plan, observed) = (rollout.plan, rollout.observed);
    let mut routing = Routing::default();
    let stored_records = || observed.records.iter().map(|(key, record)| (key.clone(), record.spec.clone()));
    // Nothing is known of the listeners of a Gateway that is refused, and unknown is not empty.
    if plan.gateway.refusal().is_some() {
        routing.records = stored_records().collect();
        return routing;
    }
    let awaits_report = endpoints::awaits_report(rollout);
    let (health, instance) = (hosts.health.as_ref(), plan.settings.instance());
    let (mut stop, usual) = (None, HealthCheck::default());
    // Another gateway may have taken one of these over since the plan was made.
    let lingering = hosts.lingering.iter().filter(|(host, _)| rollout.record(host).is_some());
    for (host, zone) in hosts.ours().chain(lingering) {
        let key = Key::new(&zone.key.namespace, instance.record(host));
        let stored = rollout.record(host).map(|record| &record.spec);
        routing.coming.insert(host.clone(), zone.key.clone());
        // DNS waits for the first certificate, never for a renewal.
        if stored.is_none() && !rollout.has_certificate(host) {
            continue;
        }
        // A malformed check changes nothing.
        let check = health.and_then(|health| health.rule().map(|rule| &rule.check).or_else(|| stored?.check.as_ref()));
        let place = Place::new(host, zone);
        let probing = Probing { host, check: check.unwrap_or(&usual), by_default: plan.settings.default_probes };
        let mut candidates = endpoints::gather(rollout, place, stored, probing, verdicts);
        if candidates.is_empty() && stored.is_none() {
            continue;
        }
        let strategy =
            health.and_then(|health| strategy::run(health, rollout, host, &candidates, evaluator, &mut routing.logs));
        let chosen = match strategy {
            Some(Err(failed)) => {
                let meanwhile = strategy::meanwhile(&failed, &candidates);
                stop.get_or_insert(failed);
                meanwhile
            }
            chosen => chosen.and_then(Result::ok),
        };
        strategy::weigh(&mut candidates, chosen, probing.check, place);
        let note = shares::divide(&mut candidates, place);
        routing.problems.extend(warnings(plan, host, note, &candidates));
        match health.filter(|_| probing.requests()).map_or(Ok(Vec::new()), |health| health.headers(probing.check)) {
            Ok(headers) => routing.probes.extend(candidates.iter().filter_map(|it| probing.probe(it, &headers))),
            Err(problem) => drop(stop.get_or_insert(Stop::held(Hold::INVALID_POLICY, problem))),
        }
        let spec = DNSRecordSpec {
            notes: note.into_iter().map(str::to_owned).collect(),
            host: host.clone(),
            zone: zone.key.name.clone(),
            gateway: plan.gateway.key().to_string(),
            ttl: zone.spec.ttl,
            endpoints: candidates.into_iter().map(Candidate::into_endpoint).collect(),
            check: check.cloned(),
            partial: awaits_report && stored.is_none_or(|stored| stored.partial),
        };
        routing.coming.remove(host);
        routing.records.insert(key, spec);
    }
    if let Some(health) = health {
        let effect = match stop {
            Some(Stop::Held(hold)) => {
                routing.problems.push(hold.problem.clone());
                Effect::FellBack(*hold)
            }
            Some(Stop::Waiting(_)) => Effect::Waiting,
            None if routing.records.is_empty() => Effect::Idle("no host of the gateway is in DNS"),
            None => Effect::Enforced,
        };
        routing.effect = Some((health.policy.id.clone(), effect));
    }
    routing
}

/// What the provider cannot do for a host.
fn warnings(plan: &Plan, host: &str, note: Option<&str>, candidates: &[Candidate<'_>]) -> Vec<Problem> {
    let is_refused =
        |it: &&Candidate<'_>| it.weight == 0 && matches!(it.withheld, Withheld::Unpublishable | Withheld::Displaced);
    let describe = |it: &Candidate<'_>| format!("{} of {} is withheld: {}", it.address, it.target.cluster.name, it.why);
    let messages = note.map(str::to_owned).into_iter().chain(candidates.iter().filter(is_refused).map(describe));
    let warning = |message: String| {
        let listener = plan.listeners().iter().find(|listener| listener.hostname.as_deref() == Some(host))?;
        Some(listener.origin.warning(format!("spec.listeners[{}].hostname", listener.index), message))
    };
    messages.filter_map(warning).collect()
}
