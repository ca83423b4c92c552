//! Works out what DNS should answer for a gateway's hosts.
//!
//! The plan fixes the hosts and the health rule. [`route`] combines them with the clusters' reports and the probe
//! results, which change far more often than a plan does.

mod endpoints;
mod places;
mod probes;
mod shares;
mod standbys;
mod strategy;
mod verdicts;

use std::collections::BTreeMap;

use jiff::Timestamp;
use pilotage_crds::{DNSRecordSpec, HealthCheck, Key, ObjectId, ProviderKind, Withheld};

use self::endpoints::Candidate;
use self::probes::Probing;
pub use self::probes::{Probe, ProbeResult, ProbeResults};
use self::strategy::Strategy;
use self::verdicts::Verdicts;
use crate::address::ZonedHost;
use crate::evaluator::Evaluator;
use crate::hold::{Blocker, Hold};
use crate::hooks::{HookInput, HookRunner};
use crate::plan::Plan;
use crate::precedence::Effect;
use crate::problem::{Problem, ProblemExt};
use crate::progress::Progress;
use crate::stages::hosts::{Host, Hosts};
use crate::zone::Zone;

/// A gateway's DNSRecords and probes.
#[derive(Default)]
pub struct Routing {
    /// The records, by their key in the zone's namespace.
    pub records: BTreeMap<Key, DNSRecordSpec>,
    /// The hosts that should have a record but have none yet, each with its zone. The provider keeps whatever it has
    /// for them.
    pub pending_hosts: BTreeMap<String, Key>,

    /// What to probe.
    pub probes: Vec<Probe>,
    /// The DNSHealthCheck in force, and its effect.
    pub effect: Option<(ObjectId, Effect)>,
    /// The failures of the DNSHealthCheck, and what the provider cannot publish.
    pub problems: Vec<Problem>,
    /// The lines that the health plugin logged.
    pub logs: Vec<(ObjectId, String)>,
    /// What the strategy was given, if [`Observed::keeps_hook_inputs`](crate::Observed::keeps_hook_inputs) asks for it.
    pub hook_inputs: Vec<HookInput>,
    /// When to route again although nothing has changed, because a tick passes or a flap is forgotten.
    pub expiry: Option<Timestamp>,
}

impl Plan {
    /// Whether [`route`] may run tenants' code for this plan.
    pub fn routes_by_tenant_code(&self) -> bool {
        self.hosts.routes_by_tenant_code()
    }

    /// The zone of one of the gateway's hosts.
    pub fn zone_of(&self, host: &str) -> Option<&Zone> {
        match self.hosts.by_name.get(host)? {
            Host::Ours(zone) => Some(zone),
            Host::Denied { zone, .. } => zone.as_deref(),
        }
    }
}

/// Works out a gateway's records.
pub fn route(progress: &Progress<'_>, probe_results: &ProbeResults<'_>, evaluator: &dyn Evaluator) -> Routing {
    route_hosts(progress, &progress.plan.hosts, probe_results, evaluator)
}

pub(crate) fn route_hosts(
    progress: &Progress<'_>,
    hosts: &Hosts,
    probe_results: &ProbeResults<'_>,
    evaluator: &dyn Evaluator,
) -> Routing {
    let (plan, observed) = (progress.plan, progress.observed);
    let mut routing = Routing::default();
    // The listeners of a refused Gateway are unknown, so its records stay as they are.
    if plan.gateway.refusal().is_some() {
        routing.records = observed.records.iter().map(|(key, record)| (key.clone(), record.spec.clone())).collect();
        return routing;
    }
    let awaits_report = endpoints::awaits_report(progress);
    let (health, instance) = (hosts.health.as_ref(), plan.settings.instance());
    let (mut blocker, default_check) = (None, HealthCheck::default());
    let config_maps = |id: &ObjectId| health?.config_maps.get(id).cloned();
    let new_runner =
        || health.map(|health| HookRunner::new(evaluator, &plan.gateway, &health.plugins, &config_maps, observed));
    // The calls with supposed verdicts have a runner of their own, which keeps their logs and failures out of status.
    let (runner, supposing_runner) = (new_runner(), new_runner());
    let may_read = |field: &str| health.is_some_and(|health| health.policy.may_read(field, evaluator));
    let (is_timed, reads_flaps) = (may_read("latency"), may_read("flaps"));
    let strategy = health.zip(runner.as_ref()).map(|(health, runner)| Strategy::new(health, runner));
    let supposing = health.zip(supposing_runner.as_ref()).map(|(health, runner)| Strategy::new(health, runner));
    // A lingering host stays only while the record is still this gateway's. Another may have taken it over since.
    let lingering =
        hosts.lingering.iter().filter(|(host, _)| progress.record(host).is_some() || hosts.free.contains(*host));
    for (host, zone) in hosts.ours().chain(lingering) {
        let key = Key::new(&zone.key.namespace, instance.record(host));
        let stored = progress.record(host).map(|record| &record.spec);
        routing.pending_hosts.insert(host.clone(), zone.key.clone());
        // DNS waits for the first certificate, never for a renewal.
        if stored.is_none() && !progress.has_certificate(host) {
            continue;
        }
        // While the policy is invalid, the check that is stored in the record stays in force.
        let check = health.and_then(|health| health.rule().map(|rule| &rule.check).or_else(|| stored?.check.as_ref()));
        let zoned = ZonedHost::new(host, zone);
        let probing = Probing {
            host,
            check: check.unwrap_or(&default_check),
            by_default: plan.settings.default_probes,
            is_timed,
        };
        let mut candidates = endpoints::gather(progress, zoned, stored, probing, probe_results);
        if candidates.is_empty() && stored.is_none() {
            continue;
        }
        for candidate in &mut candidates {
            // Verdicts are remembered from the time at which a strategy first could read them.
            if hosts.routes_by_tenant_code() || candidate.stored.is_some_and(|stored| stored.since.is_some()) {
                candidate.verdicts = Verdicts::of(candidate.stored, candidate.is_healthy(), observed.now);
            }
            if let Some(supposed) = observed.supposed_verdicts.get(&candidate.target.cluster.name) {
                candidate.verdicts.suppose(*supposed, observed.now);
            }
            let ends = candidate.verdicts.flap_ends(observed.now).filter(|_| reads_flaps);
            routing.expiry = ends.chain(routing.expiry).min();
        }
        let chosen =
            match strategy.as_ref().map_or(Ok(None), |strategy| strategy.weights(host, 0, &candidates, observed.now)) {
                Ok(weights) => weights,
                Err(failed) => {
                    let weights = strategy::weights_while_loading(&failed, &candidates);
                    blocker.get_or_insert(failed);
                    weights
                }
            };
        strategy::weigh(&mut candidates, chosen, probing.check, zoned);
        if fails_over_alone(zone, probing.check) {
            standbys::rank(&mut candidates, probing.check, zoned, |rank, supposed| {
                supposing.as_ref().filter(|_| blocker.is_none())?.weights(host, rank, supposed, observed.now).ok()?
            });
            for candidate in &mut candidates {
                candidate.probe = probing.socket_for_others(candidate);
            }
        }
        let note = shares::divide(&mut candidates, zoned);
        routing.problems.extend(warnings(plan, host, note, &candidates));
        let headers = match health {
            Some(health) if probing.requests() => health.headers(probing.check),
            _ => Ok(Vec::new()),
        };
        match headers {
            Ok(headers) => {
                routing.probes.extend(candidates.iter().filter_map(|candidate| probing.probe(candidate, &headers)))
            }
            Err(problem) => {
                blocker.get_or_insert(Blocker::held(Hold::INVALID_POLICY, problem));
            }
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
        // Latencies change all the time, so they are stored only together with a change that matters, such as a weight's.
        let unchanged = stored.filter(|stored| is_timed && without_latencies(stored) == without_latencies(&spec));
        routing.pending_hosts.remove(host);
        routing.records.insert(key, unchanged.cloned().unwrap_or(spec));
    }
    if let Some(runner) = &runner {
        (routing.logs, routing.hook_inputs) = (runner.take_logs(), runner.take_inputs());
        routing.expiry = runner.ticks().next.into_iter().chain(routing.expiry).min();
    }
    if let Some(health) = health {
        let effect = match blocker {
            Some(Blocker::Held(hold)) => {
                routing.problems.push(hold.problem.clone());
                Effect::FellBack(*hold)
            }
            Some(Blocker::Waiting(_)) => Effect::Waiting,
            None if routing.records.is_empty() => Effect::Idle("no host of the gateway is in DNS"),
            None => Effect::Enforced,
        };
        routing.effect = Some((health.policy.id.clone(), effect));
    }
    routing
}

/// Whether the zone's name servers can fail over without the hub.
fn fails_over_alone(zone: &Zone, check: &HealthCheck) -> bool {
    match zone.spec.provider.kind {
        ProviderKind::Embedded => true,
        ProviderKind::Route53 => check.provider_checks,
        ProviderKind::RFC2136 | ProviderKind::ExternalDNS => false,
    }
}

/// Warns about what the provider cannot publish for a host.
fn warnings(plan: &Plan, host: &str, note: Option<&str>, candidates: &[Candidate<'_>]) -> Vec<Problem> {
    let is_refused = |candidate: &&Candidate<'_>| {
        candidate.weight == 0 && matches!(candidate.withheld, Withheld::Unpublishable | Withheld::Displaced)
    };
    let describe = |candidate: &Candidate<'_>| {
        format!("{} of {} is withheld: {}", candidate.address, candidate.target.cluster.name, candidate.why)
    };
    let messages = note.map(str::to_owned).into_iter().chain(candidates.iter().filter(is_refused).map(describe));
    let warning = |message: String| {
        let listener = plan.listeners().iter().find(|listener| listener.hostname.as_deref() == Some(host))?;
        Some(listener.origin.warning(format!("spec.listeners[{}].hostname", listener.index), message))
    };
    messages.filter_map(warning).collect()
}

fn without_latencies(spec: &DNSRecordSpec) -> DNSRecordSpec {
    let mut spec = spec.clone();
    for endpoint in &mut spec.endpoints {
        endpoint.latency_millis = None;
    }
    spec
}
