//! The health hook, and the floor under its answer.

use pilotage_crds::{HealthCheck, ObjectId, WhenAllUnhealthy, Withheld};
use serde_json::{Value, json};

use super::Health;
use super::address::Place;
use super::endpoints::Candidate;
use super::shares::{DISPLACED, can_be_sliver, displaced};
use crate::evaluator::{Evaluator, Hook, Meter};
use crate::hold::{Hold, Stop};
use crate::placement::read_weight;
use crate::plan::call_plugin;
use crate::policy::{Form, Params};
use crate::problem::Blame;
use crate::rollout::Rollout;

/// A strategy's last answer for a host. It is asked again when anything but `published` changes: that
/// is its own answer coming back, and one such as `!endpoint.published` would flap for ever.
pub(super) struct Memo {
    asked: Vec<(String, String, bool, u8, i32)>,
    answer: Result<Vec<u8>, Stop>,
}

/// A strategy weighs the fleet as it will be. Were a draining cluster among its endpoints, a rule
/// such as primary and standby could keep the replacement out, and so the move from ever ending.
fn is_weighed(candidate: &Candidate<'_>) -> bool {
    !candidate.is_draining && candidate.bar.is_none()
}

/// The policy's weights for the candidates that are weighed; `None` if it leaves that to the built-in rule.
pub(super) fn run(
    health: &Health,
    rollout: &Rollout<'_>,
    host: &str,
    candidates: &[Candidate<'_>],
    evaluator: &dyn Evaluator,
    logs: &mut Vec<(ObjectId, String)>,
) -> Option<Result<Vec<u8>, Stop>> {
    let weighed: Vec<_> = candidates.iter().filter(|candidate| is_weighed(candidate)).collect();
    if let Err(stop) = health.policy.body() {
        return Some(Err(stop));
    }
    if matches!(health.rule()?.form, Form::BuiltIn(())) || weighed.is_empty() {
        return None;
    }
    let facts = |it: &&Candidate<'_>| {
        (it.target.cluster.name.clone(), it.address.clone(), it.is_healthy(), it.usual_weight(), it.attached_routes)
    };
    let asked: Vec<_> = weighed.iter().map(facts).collect();
    let mut memos = health.memos.lock();
    let is_lasting = |answer: &Result<_, Stop>| !matches!(answer, Err(Stop::Held(hold)) if hold.is_transient());
    if let Some(memo) = memos.get(host).filter(|memo| memo.asked == asked && is_lasting(&memo.answer)) {
        return Some(memo.answer.clone());
    }
    // One that has run out on another host would cost a whole budget for each of 64.
    let exhausted = memos.iter().find_map(|(other, memo)| {
        memo.answer.as_ref().err().filter(|stop| other.as_str() < host && stop.is_exhaustion())
    });
    if let Some(stop) = exhausted {
        return Some(Err(stop.clone()));
    }
    let answer = ask(health, rollout, host, &weighed, evaluator, logs);
    memos.insert(host.to_owned(), Memo { asked, answer: answer.clone() });
    Some(answer)
}

fn ask(
    health: &Health,
    rollout: &Rollout<'_>,
    host: &str,
    weighed: &[&Candidate<'_>],
    evaluator: &dyn Evaluator,
    logs: &mut Vec<(ObjectId, String)>,
) -> Result<Vec<u8>, Stop> {
    let policy = &health.policy;
    let variable = |candidate: &&Candidate<'_>| {
        json!({
            "cluster": candidate.target.cluster.variable(candidate.target.was_placed),
            "address": candidate.address,
            "healthy": candidate.is_healthy(),
            "weight": candidate.usual_weight(),
            "attachedRoutes": candidate.attached_routes,
            "published": candidate.published() > 0,
        })
    };
    let (endpoints, host): (Value, _) = (weighed.iter().map(variable).collect(), json!(host));
    let params = policy.body()?.params.parse(&policy.id, &mut { Params::ROOM })?;
    let shared =
        [("endpoints", &endpoints), ("host", &host), ("gateway", &rollout.plan.gateway.variable), ("params", &params)];
    let invalid = |field, why: &str| Stop::held(Hold::INVALID_RESULT, policy.id.error(field, why));
    let (field, weights) = match health.rule().map(|rule| &rule.form) {
        Some(Form::Cel(cel)) => {
            let mut meter = Meter::default();
            let each = (0..weighed.len()).map(|index| {
                let variables: Vec<_> = [("endpoint", &endpoints[index])].into_iter().chain(shared).collect();
                cel.eval(&policy.id, evaluator, &variables, &mut meter)
            });
            (cel.field, each.collect::<Result<Vec<_>, _>>()?)
        }
        Some(Form::Plugin(key)) => {
            let plugin = policy.ready_plugin(key, &health.plugins)?;
            let answer = call_plugin(&policy.id, &*plugin, Hook::Health, &shared, logs)?;
            let weights = answer["weights"].as_array().filter(|weights| weights.len() == weighed.len());
            let wanted = r#"the plugin must return {"weights": [...]}, with one for each endpoint"#;
            ("spec.plugin", weights.cloned().ok_or_else(|| invalid("spec.plugin", wanted))?)
        }
        _ => return Ok(weighed.iter().map(|candidate| candidate.usual_weight()).collect()),
    };
    weights.iter().map(|weight| read_weight(weight).map_err(|why| invalid(field, &why))).collect()
}

/// While its plugin loads, a strategy's stored answer stands for as long as health does. Otherwise,
/// and after any failure, the built-in rule takes over, since health must keep moving.
pub(super) fn meanwhile(stop: &Stop, candidates: &[Candidate<'_>]) -> Option<Vec<u8>> {
    let unchanged = |candidate: &Candidate<'_>| {
        let stored = candidate.stored.filter(|stored| stored.healthy.unwrap_or(true) == candidate.is_healthy());
        stored.filter(|_| matches!(stop, Stop::Waiting(_))).map(|stored| stored.weight)
    };
    candidates.iter().filter(|candidate| is_weighed(candidate)).map(unchanged).collect()
}

/// Gives every candidate its weight: the strategy's or the built-in rule's, and then the floor's.
pub(super) fn weigh(candidates: &mut [Candidate<'_>], chosen: Option<Vec<u8>>, check: &HealthCheck, place: Place<'_>) {
    let is_fit = |it: &Candidate<'_>| it.is_healthy() && it.bar.is_none();
    let some_have_routes = candidates.iter().any(|it| is_fit(it) && it.portion > 0.0 && it.attached_routes > 0);
    let mut chosen = chosen.map(Vec::into_iter);
    for candidate in candidates.iter_mut() {
        candidate.withheld = candidate.bar.unwrap_or(match candidate.is_healthy() {
            false => Withheld::Unhealthy,
            true if some_have_routes && candidate.attached_routes == 0 => Withheld::NoRoute,
            true => Withheld::Standby,
        });
        candidate.weight = match &mut chosen {
            Some(weights) if is_weighed(candidate) => weights.next().unwrap_or_default(),
            _ if candidate.withheld != Withheld::Standby => 0,
            // A draining cluster keeps what it had, unless that was nothing only because it was unhealthy.
            _ if candidate.is_draining => {
                let had = candidate.stored.filter(|it| it.weight > 0 || it.withheld == Some(Withheld::Standby));
                had.map_or(candidate.usual_weight(), |stored| stored.weight)
            }
            _ => candidate.usual_weight(),
        };
    }
    let is_spare = |it: &Candidate<'_>| it.weight == 0 && it.portion > 0.0 && it.bar.is_none();
    let is_all_down = !candidates.iter().any(|candidate| candidate.weight > 0 || is_fit(candidate));
    for candidate in candidates.iter_mut().filter(|it| is_all_down && is_spare(it)) {
        candidate.weight = match check.when_all_unhealthy {
            WhenAllUnhealthy::PublishAll => candidate.usual_weight(),
            WhenAllUnhealthy::KeepLast => candidate.published(),
            WhenAllUnhealthy::Withdraw => 0,
        };
    }
    // A strategy that hands back the weights that it was shown means the clusters' own, which need not divide evenly.
    let is_as_shown = candidates.iter().all(|it| it.is_draining || [0, it.usual_weight()].contains(&it.weight));
    for candidate in candidates.iter_mut() {
        let is_usual = is_as_shown && candidate.weight == candidate.usual_weight();
        candidate.exact_weight = if is_usual { candidate.portion } else { candidate.weight.into() };
    }
    for index in displaced(candidates, place) {
        let candidate = &mut candidates[index];
        (candidate.weight, candidate.withheld, candidate.why) = (0, Withheld::Displaced, DISPLACED.to_owned());
    }
    if !is_all_down {
        let spare = (0..candidates.len()).filter(|index| is_spare(&candidates[*index])).collect();
        top_up(candidates, spare, check.min_records as usize, place);
    }
}

/// Publishes spare candidates until there are `least`. A dead one is added beside a healthy one only where it costs
/// next to no requests.
fn top_up(candidates: &mut [Candidate<'_>], mut spare: Vec<usize>, least: usize, place: Place<'_>) {
    // They are by name already, and the sort is stable.
    spare.sort_by_key(|index| (!candidates[*index].is_healthy(), candidates[*index].published() == 0));
    for index in spare {
        let published = || candidates.iter().filter(|candidate| candidate.weight > 0);
        if published().count() >= least {
            return;
        }
        let is_harmless = candidates[index].is_healthy()
            || !published().any(Candidate::is_healthy)
            || can_be_sliver(&candidates[index], candidates, place);
        (candidates[index].weight, candidates[index].exact_weight) = (1, candidates[index].portion.min(1.0));
        if !is_harmless || !displaced(candidates, place).is_empty() {
            candidates[index].weight = 0;
        }
    }
}
