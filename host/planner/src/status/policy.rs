//! A policy's status, in Gateway API's form.

use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::names::GATEWAY_GROUP;
use pilotage_crds::{Ancestor, AncestorReference, Condition, Key, PolicyStatus};
use serde::Deserialize;

use crate::catalog::Stored;
use crate::policy::Policy;
use crate::precedence::Effect;
use crate::problem::Problem;
use crate::text::counted;

const MAX_ANCESTORS: usize = 16;

/// The status of a policy with these `problems` of its own and these `effects`, where `None` stands
/// for a target that does not exist. Other controllers' entries are kept.
pub fn policy(
    stored: &Stored<Arc<Policy>>,
    controller_name: &str,
    problems: &[Problem],
    effects: &[(Key, Option<Effect>)],
    now: Timestamp,
) -> PolicyStatus {
    let before = PolicyStatus::deserialize(&stored.status).unwrap_or_default();
    let generation = stored.meta.generation;
    // While its plugin loads it says what it said before, so that a restart of the hub writes nothing.
    let is_current =
        before.conditions.first().is_some_and(|condition| condition.observed_generation == Some(generation));
    if is_current && effects.iter().any(|(_, effect)| *effect == Some(Effect::Waiting)) {
        return before;
    }
    let (ours, mut ancestors): (Vec<_>, Vec<_>) =
        before.ancestors.into_iter().partition(|ancestor| ancestor.controller_name == controller_name);
    let invalid = problems.first().map(|problem| Condition::new("Accepted", false, "Invalid", problem.detail()));

    let mut entries: Vec<(&Key, Vec<Condition>)> = Vec::new();
    for (gateway, effect) in effects {
        let is_same =
            |old: &&Ancestor| old.ancestor_ref.namespace == gateway.namespace && old.ancestor_ref.name == gateway.name;
        let old = ours.iter().find(is_same).map_or(&[][..], |old| &old.conditions);
        entries.push((gateway, Condition::stamp(conditions(effect.as_ref(), invalid.as_ref()), old, generation, now)));
    }
    entries.sort_by_key(|(gateway, conditions)| (conditions.iter().all(Condition::holds), *gateway));
    entries.truncate(MAX_ANCESTORS.saturating_sub(ancestors.len()));

    let left_out = effects.len() - entries.len();
    for (gateway, mut conditions) in entries {
        if let Some(accepted) = conditions.first_mut().filter(|_| left_out > 0) {
            accepted.message += &format!(
                "\n(status is capped at {MAX_ANCESTORS} entries: {} not listed)",
                counted(left_out, "more gateway")
            );
        }
        let (namespace, name) = (gateway.namespace.clone(), gateway.name.clone());
        let ancestor_ref = AncestorReference { group: GATEWAY_GROUP.into(), kind: "Gateway".into(), namespace, name };
        ancestors.push(Ancestor { ancestor_ref, controller_name: controller_name.to_owned(), conditions });
    }
    // Every controller must arrive at the same order, or they would take turns at writing.
    ancestors.sort_by(|a, b| a.controller_name.cmp(&b.controller_name));
    let accepted = invalid.unwrap_or_else(|| Condition::new("Accepted", true, "Accepted", "the policy is valid"));
    PolicyStatus { conditions: Condition::stamp(vec![accepted], &before.conditions, generation, now), ancestors }
}

fn conditions(effect: Option<&Effect>, invalid: Option<&Condition>) -> Vec<Condition> {
    let idle = |reason, message: String| Condition::new("Enforced", false, reason, message);
    let enforced = match effect {
        None => idle("TargetNotFound", "the Gateway does not exist".into()),
        Some(Effect::Conflicted(winner)) => idle(
            "Conflicted",
            format!(
                "{winner} takes precedence: targetRefs beats a selector, then the oldest wins, then the first name"
            ),
        ),
        Some(Effect::Held(hold)) => idle("Held", hold.to_string()),
        Some(_) if invalid.is_some() => idle("Invalid", "the policy is not valid".into()),
        Some(Effect::FellBack(hold)) => idle("FellBack", hold.to_string()),
        Some(Effect::Idle(why)) => idle("Idle", (*why).into()),
        Some(Effect::Waiting) => idle("Pending", "its plugin is still loading".into()),
        Some(Effect::Shadow) => idle("Shadow", "a policy in shadow mode changes nothing".into()),
        Some(Effect::Enforced) => Condition::new("Enforced", true, "Enforced", "its result is in use"),
    };
    let accepted = match (invalid, effect) {
        (Some(invalid), _) => invalid.clone(),
        (None, None | Some(Effect::Conflicted(_))) => Condition { kind: "Accepted".into(), ..enforced.clone() },
        (None, Some(_)) => Condition::new("Accepted", true, "Accepted", "the policy applies to this gateway"),
    };
    vec![accepted, enforced]
}
