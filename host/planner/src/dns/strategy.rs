//! Gives each address its weight: by the health hook, and then by the limits that no strategy can override.

use jiff::Timestamp;
use pilotage_crds::{HealthCheck, WhenAllUnhealthy, Withheld};
use pilotage_model::json::items;
use serde_json::{Value, json};

use super::endpoints::Candidate;
use super::shares::{DISPLACED, can_be_sliver, displaced};
use crate::address::ZonedHost;
use crate::evaluator::Meter;
use crate::hold::Blocker;
use crate::hooks::{HookRunner, PLUGIN_FIELD, PolicyHook, Program, read_weight};
use crate::policy::HealthRule;
use crate::stages::hosts::{EndpointFacts, HealthPolicy, StrategyAnswer};
use crate::time::EPOCH;

/// Whether the strategy gives this candidate its weight. Draining clusters are hidden from it, because a rule such as
/// primary and standby could otherwise keep the replacement out, and the move would never end.
fn is_seen_by_strategy(candidate: &Candidate<'_>) -> bool {
    !candidate.is_draining && candidate.exclusion.is_none()
}

/// The health hook of a DNSHealthCheck, for one pass over a gateway's hosts.
pub(super) struct Strategy<'a> {
    health: &'a HealthPolicy,
    runner: &'a HookRunner<'a>,
    hook: PolicyHook<'a, HealthRule>,
}

impl<'a> Strategy<'a> {
    pub(super) fn new(health: &'a HealthPolicy, runner: &'a HookRunner<'a>) -> Self {
        Self { health, runner, hook: PolicyHook::new(runner, &health.policy) }
    }

    /// The weights of the candidates that the strategy sees, or `None` to leave them to the built-in rule. `rank`
    /// is 0 for the real verdicts, and otherwise that of the standbys which supposed verdicts are to bring out.
    pub(super) fn weights(
        &self,
        host: &str,
        rank: u8,
        candidates: &[Candidate<'_>],
        time: Timestamp,
    ) -> Result<Option<Vec<u8>>, Blocker> {
        self.health.policy.body()?;
        let seen: Vec<_> = candidates.iter().filter(|candidate| is_seen_by_strategy(candidate)).collect();
        if seen.is_empty() || !self.health.rule().is_some_and(|rule| rule.form.is_tenant_code()) {
            return Ok(None);
        }
        let endpoints: Vec<EndpointFacts> = seen.iter().map(|candidate| facts(candidate, time)).collect();
        let now = self.runner.now_of(&self.health.policy);
        let (mut answers, key) = (self.health.answers.lock(), (host.to_owned(), rank));
        match answers.get(&key).filter(|last| last.endpoints == endpoints && last.now == now).map(|last| &last.weights)
        {
            Some(Ok(weights)) => return Ok(Some(weights.clone())),
            Some(Err(Blocker::Held(hold))) if hold.is_transient() => {}
            Some(Err(blocker)) => {
                self.hook.count_failure(blocker);
                return Err(blocker.clone());
            }
            None => {}
        }
        // A host that is skipped because another has exhausted the budget stores no answer, and is tried again later.
        self.hook.run(|program| {
            let weights = self.call_hook(program, host, &seen, time);
            answers.insert(key, StrategyAnswer { endpoints, now, weights: weights.clone() });
            weights.map(Some)
        })
    }

    fn call_hook(
        &self,
        program: &Program<'_, HealthRule>,
        host: &str,
        seen: &[&Candidate<'_>],
        time: Timestamp,
    ) -> Result<Vec<u8>, Blocker> {
        let keys = self.health.policy.property_keys(self.runner.evaluator);
        let endpoints: Value =
            seen.iter().map(|candidate| endpoint_variable(candidate, keys.as_deref(), time)).collect();
        let host = json!(host);
        let (field, weights) = match program {
            Program::BuiltIn(()) => return Ok(seen.iter().map(|candidate| candidate.usual_weight()).collect()),
            Program::Cel(cel) => {
                let mut meter = Meter::default();
                let weight = |endpoint| {
                    self.hook.eval(
                        cel,
                        &[("endpoint", endpoint), ("endpoints", &endpoints), ("host", &host)],
                        &mut meter,
                    )
                };
                (cel.field, items(&endpoints).iter().map(weight).collect::<Result<Vec<_>, _>>()?)
            }
            Program::Plugin(plugin) => {
                let answer = self.hook.call(&**plugin, &[("endpoints", &endpoints), ("host", &host)])?;
                let weights = items(&answer["weights"]);
                if weights.len() != seen.len() {
                    let wanted = r#"the plugin must return {"weights": [...]}, with one for each endpoint"#;
                    return Err(self.hook.invalid_result(PLUGIN_FIELD, wanted));
                }
                (PLUGIN_FIELD, weights.to_vec())
            }
        };
        weights.iter().map(|weight| read_weight(weight).map_err(|why| self.hook.invalid_result(field, why))).collect()
    }
}

fn facts(candidate: &Candidate<'_>, time: Timestamp) -> EndpointFacts {
    EndpointFacts {
        since: candidate.verdicts.since.clone(),
        flaps: candidate.verdicts.flap_ends(time).count(),
        latency_millis: candidate.health.latency_millis,
        cluster: candidate.target.cluster.name.clone(),
        address: candidate.address.clone(),
        is_healthy: candidate.is_healthy(),
        weight: candidate.usual_weight(),
        attached_routes: candidate.attached_routes,
    }
}

fn endpoint_variable(candidate: &Candidate<'_>, property_keys: Option<&[&str]>, time: Timestamp) -> Value {
    let since = candidate.verdicts.since.as_deref().filter(|since| since.parse::<Timestamp>().is_ok());
    json!({
        "cluster": candidate.target.cluster.variable(candidate.target.was_placed, property_keys),
        "address": candidate.address,
        "healthy": candidate.is_healthy(),
        "weight": candidate.usual_weight(),
        "attachedRoutes": candidate.attached_routes,
        "published": candidate.published() > 0,
        "since": since.unwrap_or(EPOCH),
        "flaps": candidate.verdicts.flap_ends(time).count(),
        "latency": format!("{}s", f64::from(candidate.health.latency_millis.unwrap_or(0)) / 1000.0),
    })
}

/// While a strategy's plugin loads, the stored weights stay for as long as no address changes its health. In every
/// other case this returns `None` and the built-in rule takes over, because failover must keep working.
pub(super) fn weights_while_loading(blocker: &Blocker, candidates: &[Candidate<'_>]) -> Option<Vec<u8>> {
    if !matches!(blocker, Blocker::Waiting(_)) {
        return None;
    }
    let stored_weight = |candidate: &Candidate<'_>| {
        let stored = candidate.stored?;
        (stored.healthy.unwrap_or(true) == candidate.is_healthy()).then_some(stored.weight)
    };
    candidates.iter().filter(|candidate| is_seen_by_strategy(candidate)).map(stored_weight).collect()
}

/// Gives every candidate its weight: first from the strategy or the built-in rule, then from `whenAllUnhealthy` and
/// `minRecords`.
pub(super) fn weigh(
    candidates: &mut [Candidate<'_>],
    chosen: Option<Vec<u8>>,
    check: &HealthCheck,
    zoned: ZonedHost<'_>,
) {
    let is_fit = |candidate: &Candidate<'_>| candidate.is_healthy() && candidate.exclusion.is_none();
    let some_have_routes = candidates
        .iter()
        .any(|candidate| is_fit(candidate) && candidate.portion > 0.0 && candidate.attached_routes > 0);
    let mut chosen = chosen.map(Vec::into_iter);
    for candidate in candidates.iter_mut() {
        candidate.withheld = candidate.exclusion.unwrap_or(match candidate.is_healthy() {
            false => Withheld::Unhealthy,
            true if some_have_routes && candidate.attached_routes == 0 => Withheld::NoRoute,
            true => Withheld::Standby,
        });
        candidate.weight = match &mut chosen {
            Some(weights) if is_seen_by_strategy(candidate) => weights.next().unwrap_or_default(),
            _ if candidate.withheld != Withheld::Standby => 0,
            // A draining cluster keeps its weight, unless that was 0 only because it was unhealthy.
            _ if candidate.is_draining => {
                let had =
                    candidate.stored.filter(|stored| stored.weight > 0 || stored.withheld == Some(Withheld::Standby));
                had.map_or(candidate.usual_weight(), |stored| stored.weight)
            }
            _ => candidate.usual_weight(),
        };
    }
    let is_spare =
        |candidate: &Candidate<'_>| candidate.weight == 0 && candidate.portion > 0.0 && candidate.exclusion.is_none();
    let is_all_down = !candidates.iter().any(|candidate| candidate.weight > 0 || is_fit(candidate));
    for candidate in candidates.iter_mut().filter(|candidate| is_all_down && is_spare(candidate)) {
        candidate.weight = match check.when_all_unhealthy {
            WhenAllUnhealthy::PublishAll => candidate.usual_weight(),
            WhenAllUnhealthy::KeepLast => candidate.published(),
            WhenAllUnhealthy::Withdraw => 0,
        };
    }
    // A strategy that returns the rounded weights that it was shown means the clusters' own weights, which need not
    // divide evenly among their addresses.
    let is_as_shown = candidates
        .iter()
        .all(|candidate| candidate.is_draining || [0, candidate.usual_weight()].contains(&candidate.weight));
    for candidate in candidates.iter_mut() {
        let is_usual = is_as_shown && candidate.weight == candidate.usual_weight();
        candidate.exact_weight = if is_usual { candidate.portion } else { candidate.weight.into() };
    }
    for index in displaced(candidates, zoned) {
        let candidate = &mut candidates[index];
        (candidate.weight, candidate.withheld, candidate.why) = (0, Withheld::Displaced, DISPLACED.to_owned());
    }
    if !is_all_down {
        let spare = (0..candidates.len()).filter(|index| is_spare(&candidates[*index])).collect();
        top_up(candidates, spare, check.min_records as usize, zoned);
    }
}

/// Publishes spare candidates until there are `least`. An unhealthy address joins a healthy one only where it would get
/// almost no requests.
fn top_up(candidates: &mut [Candidate<'_>], mut spare: Vec<usize>, least: usize, zoned: ZonedHost<'_>) {
    // The candidates are already sorted by name, and this sort is stable.
    spare.sort_by_key(|index| (!candidates[*index].is_healthy(), candidates[*index].published() == 0));
    for index in spare {
        let published = || candidates.iter().filter(|candidate| candidate.weight > 0);
        if published().count() >= least {
            return;
        }
        let is_harmless = candidates[index].is_healthy()
            || !published().any(Candidate::is_healthy)
            || can_be_sliver(&candidates[index], candidates, zoned);
        (candidates[index].weight, candidates[index].exact_weight) = (1, candidates[index].portion.min(1.0));
        if !is_harmless || !displaced(candidates, zoned).is_empty() {
            candidates[index].weight = 0;
        }
    }
}
