//! The stage that decides which hostnames a gateway publishes in DNS, and which health check applies to them.
//!
//! The addresses are not part of the plan. They follow the clusters' reports and the probes, which change far more
//! often, so `dns::route` works them out separately.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use jiff::Timestamp;
use parking_lot::Mutex;
use pilotage_crds::{HealthCheck, Key, Kind, ObjectId};

use crate::catalog::Inputs;
use crate::evaluator::PluginState;
use crate::hold::{Blocker, Hold};
use crate::object_data::ObjectData;
use crate::policy::{HealthRule, Policy};
use crate::precedence::EffectivePolicies;
use crate::problem::{Problem, ProblemExt};
use crate::stages::context::Context;
use crate::stages::listeners::Listeners;
use crate::zone::{Unzoned, Zone};

/// The result of the host stage.
#[derive(Default)]
pub(crate) struct Hosts {
    /// The listeners' hostnames that lie in a zone.
    pub(crate) by_name: BTreeMap<String, Host>,
    /// The hosts that an edit has removed, and that stay in DNS because some cluster still has an earlier revision.
    pub(crate) lingering: BTreeMap<String, Arc<Zone>>,
    /// The hosts of an earlier revision that may get a record again, since no other gateway has or wants one.
    pub(crate) free: BTreeSet<String>,
    /// The hosts of the last decision, while the Gateway is refused and its own are unknown.
    unknown: Vec<String>,
    pub(crate) health: Option<HealthPolicy>,
    pub(crate) problems: Vec<Problem>,
    /// The hold on hosts that are kept in a zone which takes no new ones.
    pub(crate) blocker: Option<Blocker>,
}

/// Whether the gateway publishes a hostname.
pub(crate) enum Host {
    Ours(Arc<Zone>),
    /// The tenant may not publish the host, or another gateway publishes it.
    Denied {
        zone: Option<Arc<Zone>>,
        reason: &'static str,
        message: String,
    },
}

/// The DNSHealthCheck in force, with all that it needs in order to run after the plan is made.
pub(crate) struct HealthPolicy {
    pub(crate) policy: Arc<Policy>,
    pub(crate) plugins: BTreeMap<Key, PluginState>,
    /// The Secrets with request headers, by name.
    headers: BTreeMap<String, Option<Arc<ObjectData>>>,
    /// The ConfigMaps that the strategy's `params` come from.
    pub(crate) config_maps: HashMap<ObjectId, Arc<ObjectData>>,
    /// The strategy's last answer for each host and rank.
    pub(crate) answers: Mutex<HashMap<(String, u8), StrategyAnswer>>,
}

/// A health strategy's answer, which is reused until the endpoints or `now` change.
///
/// An endpoint's `published` does not count as a change. It is the strategy's own answer coming back, and a rule such as
/// `!endpoint.published` would otherwise flap for ever.
pub(crate) struct StrategyAnswer {
    pub(crate) endpoints: Vec<EndpointFacts>,
    pub(crate) now: Option<Timestamp>,
    pub(crate) weights: Result<Vec<u8>, Blocker>,
}

/// The facts about an endpoint that a strategy's answer depends on.
#[derive(PartialEq)]
pub(crate) struct EndpointFacts {
    pub(crate) cluster: String,
    pub(crate) address: String,
    pub(crate) is_healthy: bool,
    pub(crate) weight: u8,
    pub(crate) attached_routes: i32,
    pub(crate) since: Option<String>,
    pub(crate) flaps: usize,
    pub(crate) latency_millis: Option<u32>,
}

pub(crate) fn assign(context: &Context<'_>, policies: &EffectivePolicies<'_>, listeners: &Listeners) -> Hosts {
    let zones = &context.inputs.tenant_zones;
    let mut hosts = Hosts::default();
    for listener in listeners.all.iter().filter(|listener| listener.is_accepted()) {
        let Some(name) = &listener.hostname else { continue };
        let Some(host) = Host::of(context.inputs, name) else { continue };
        if zones.keeps(name)
            && let Some(problem) = zones.hold_on(name)
        {
            let reason = if problem.object.kind == Kind::Namespace { Hold::MISSING_LABEL } else { Hold::ZONE_HELD };
            hosts.blocker.get_or_insert(Blocker::held(reason, problem));
        }
        if let Host::Denied { message, .. } = &host {
            let field = format!("spec.listeners[{}].hostname", listener.index);
            hosts.problems.push(listener.origin.warning(field, format!("gets no DNS record: {message}")));
        }
        hosts.by_name.insert(name.clone(), host);
    }
    if context.is_gateway_refused() {
        hosts.unknown.clone_from(&context.last.hosts);
    }
    hosts.health = policies.health.map(|policy| HealthPolicy::new(context, policy));
    hosts
}

impl Host {
    /// Returns `None` for a name that lies in no zone.
    fn of(inputs: &Inputs, name: &str) -> Option<Self> {
        Some(match (inputs.tenant_zones.zone_of(name), inputs.claimed.get(name)) {
            (Err(Unzoned::Nowhere), _) => return None,
            (Err(Unzoned::Forbidden(message)), _) => Self::Denied { zone: None, reason: "NotPermitted", message },
            (Ok(zone), None) => Self::Ours(zone.clone()),
            (Ok(zone), Some(owner)) => {
                let is_same_tenant = owner.namespace == inputs.gateway.key().namespace;
                let owner = if is_same_tenant { &owner.name } else { "of another namespace" };
                let message = format!("the Gateway {owner} has {name}, and keeps it until it lets go");
                Self::Denied { zone: Some(zone.clone()), reason: "HostClaimed", message }
            }
        })
    }
}

impl Hosts {
    /// The hosts that the gateway publishes, each with its zone.
    pub(crate) fn ours(&self) -> impl Iterator<Item = (&String, &Arc<Zone>)> {
        self.by_name.iter().filter_map(|(name, host)| match host {
            Host::Ours(zone) => Some((name, zone)),
            Host::Denied { .. } => None,
        })
    }

    /// The hosts to store with the decision.
    pub(crate) fn decided(&self) -> Vec<String> {
        self.ours().map(|(host, _)| host).chain(&self.unknown).cloned().collect()
    }

    /// Whether the health strategy is CEL or a plugin.
    pub(crate) fn routes_by_tenant_code(&self) -> bool {
        self.health.as_ref().and_then(HealthPolicy::rule).is_some_and(|rule| rule.form.is_tenant_code())
    }

    /// Records that a health strategy will read these clusters, so that a change to one of them makes a new plan.
    pub(crate) fn record_reads(&self, context: &Context<'_>, clusters: impl Iterator<Item = u32>) {
        let Some(health) = self.health.as_ref().filter(|_| self.routes_by_tenant_code()) else { return };
        let keys = health.policy.property_keys(context.hooks.evaluator);
        for cluster in clusters {
            context.view.record_row(cluster, keys.as_deref());
        }
    }

    /// Keeps in DNS the hosts that an edit has removed, for as long as `is_served` says that a cluster has them.
    pub(crate) fn keep_while_served(&mut self, context: &Context<'_>, is_served: impl Fn(&str) -> bool) {
        self.free.clone_from(&context.inputs.free_hosts);
        for host in context.observed.records.values().map(|record| &record.spec.host).chain(&context.inputs.free_hosts)
        {
            if !self.by_name.contains_key(host)
                && is_served(host)
                && let Ok(zone) = context.inputs.tenant_zones.zone_of(host)
            {
                self.lingering.insert(host.clone(), zone.clone());
            }
        }
    }
}

impl HealthPolicy {
    fn new(context: &Context<'_>, policy: &Arc<Policy>) -> Self {
        // While the policy is invalid, the checks that are stored in the records stay in force.
        let checks: Vec<&HealthCheck> = match policy.rule::<HealthRule>() {
            Some(rule) => vec![&rule.check],
            None => context.observed.records.values().filter_map(|record| record.spec.check.as_ref()).collect(),
        };
        let mut headers = BTreeMap::new();
        // The admin's Secrets must never be sent to a tenant's addresses.
        if !policy.shared {
            for secret in checks.into_iter().filter_map(|check| check.headers_secret_ref.as_ref()) {
                let id = ObjectId::new(Kind::Secret, Key::new(&policy.id.key.namespace, &secret.name));
                headers.insert(secret.name.clone(), (context.lookup)(&id));
            }
        }
        let config_maps =
            policy.config_maps().filter_map(|id| Some((id.clone(), context.fallback.original(id)?))).collect();
        Self {
            policy: policy.clone(),
            plugins: context.inputs.plugins.clone(),
            headers,
            config_maps,
            answers: Mutex::default(),
        }
    }

    /// The rule, or `None` if the policy is invalid.
    pub(crate) fn rule(&self) -> Option<&HealthRule> {
        self.policy.rule()
    }

    /// The request headers for a check.
    pub(crate) fn headers(&self, check: &HealthCheck) -> Result<Vec<(String, String)>, Problem> {
        let Some(name) = check.headers_secret_ref.as_ref().map(|secret| &secret.name) else { return Ok(Vec::new()) };
        let data = self.headers.get(name).and_then(Option::as_ref).ok_or_else(|| "does not exist".to_owned());
        data.and_then(|data| data.headers()).map_err(|why| {
            let message = format!("the Secret {name} {why}; until then nothing is probed, and verdicts stay");
            self.policy.id.error("spec.headersSecretRef", message)
        })
    }
}
