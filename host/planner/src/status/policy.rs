//! A policy's status, in Gateway API's form.

use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::names::GATEWAY_GROUP;
use pilotage_crds::{Ancestor, AncestorReference, Condition, Key, PolicyStatus};
use pilotage_model::text::counted;
use serde::Deserialize;

use crate::catalog::Catalog;
use crate::policy::Policy;
use crate::precedence::Effect;
use crate::problem::Problem;
use crate::stored::Stored;

pub(super) const MAX_ANCESTORS: usize = 16;
const NOT_OURS: &str = "TargetNotManaged";

/// What a policy did to one of its targets.
#[derive(Clone)]
pub enum TargetState {
    /// The Gateway is ours, and the policy had this effect on it.
    Effect(Effect),
    /// The Gateway is not ours, for this reason.
    Skipped(String),
    /// The Gateway does not exist.
    Missing,
}

/// The status of a policy with these `problems` of its own. Other controllers' entries are kept.
pub fn policy(
    stored: &Stored<Arc<Policy>>,
    catalog: &Catalog,
    problems: &[Problem],
    targets: &[(Key, TargetState)],
    now: Timestamp,
) -> PolicyStatus {
    let before = PolicyStatus::deserialize(&stored.status).unwrap_or_default();
    let (generation, controller_name) = (stored.meta.generation, catalog.settings().controller_name.as_str());
    // While the plugin loads, the status repeats what it said before, so that a restart of the hub writes nothing.
    let is_current =
        before.conditions.first().is_some_and(|condition| condition.observed_generation == Some(generation));
    let waits = |state: &TargetState| matches!(state, TargetState::Effect(Effect::Waiting | Effect::Shadow));
    let has_entries = before.ancestors.iter().any(|ancestor| ancestor.controller_name == controller_name);
    if is_current && has_entries && targets.iter().any(|(_, state)| waits(state)) {
        return before;
    }
    let (ours, mut ancestors): (Vec<_>, Vec<_>) =
        before.ancestors.into_iter().partition(|ancestor| ancestor.controller_name == controller_name);
    let invalid = problems.first().map(|problem| Condition::new("Accepted", false, "Invalid", problem.detail()));

    let mut entries: Vec<(&Key, Vec<Condition>)> = Vec::new();
    for (gateway, state) in targets {
        let is_same =
            |old: &&Ancestor| old.ancestor_ref.namespace == gateway.namespace && old.ancestor_ref.name == gateway.name;
        // If another instance manages the gateway, its entry is the one that counts.
        if matches!(state, TargetState::Skipped(_))
            && ancestors.iter().filter(is_same).any(|theirs| !is_skip(&theirs.conditions))
        {
            continue;
        }
        let old = ours.iter().find(is_same).map_or(&[][..], |old| &old.conditions);
        entries.push((gateway, Condition::stamp(conditions(state, invalid.as_ref()), old, generation, now)));
    }
    entries.sort_by_key(|(gateway, conditions)| {
        (is_skip(conditions), conditions.iter().all(Condition::is_true), *gateway)
    });
    let total = entries.len();
    // Entries that only say that a gateway is not ours must leave room for the entries of the controller that has it.
    let room = MAX_ANCESTORS.saturating_sub(ancestors.len());
    let told = entries.iter().filter(|(_, conditions)| !is_skip(conditions)).count();
    entries.truncate(room.min(told.max(room.saturating_sub(MAX_ANCESTORS / 2))));

    let left_out = total - entries.len();
    for (gateway, mut conditions) in entries {
        if left_out > 0
            && let Some(accepted) = conditions.first_mut()
        {
            accepted.message += &format!(
                "\n(status is capped at {MAX_ANCESTORS} entries: {} not listed)",
                counted(left_out, "more gateway")
            );
        }
        let (namespace, name) = (gateway.namespace.clone(), gateway.name.clone());
        let ancestor_ref = AncestorReference { group: GATEWAY_GROUP.into(), kind: "Gateway".into(), namespace, name };
        ancestors.push(Ancestor { ancestor_ref, controller_name: controller_name.to_owned(), conditions });
    }
    // Every controller must sort the entries alike, or they would overwrite each other for ever.
    ancestors.sort_by(|a, b| a.controller_name.cmp(&b.controller_name));
    // Only one hub writes the policy's own conditions: the hub that shares it, or else the first to see this
    // generation.
    let is_judged = is_current && !before.controller_name.is_empty() && before.controller_name != controller_name;
    if !stored.item.shared && (is_judged || !catalog.judges_policies_in(&stored.meta.key.namespace)) {
        return PolicyStatus { conditions: before.conditions, controller_name: before.controller_name, ancestors };
    }
    let accepted = invalid.unwrap_or_else(|| Condition::new("Accepted", true, "Accepted", "the policy is valid"));
    let conditions = Condition::stamp(vec![accepted], &before.conditions, generation, now);
    PolicyStatus { conditions, controller_name: controller_name.to_owned(), ancestors }
}

fn is_skip(conditions: &[Condition]) -> bool {
    conditions.iter().any(|condition| condition.reason == NOT_OURS)
}

fn conditions(state: &TargetState, invalid: Option<&Condition>) -> Vec<Condition> {
    let idle = |reason, message: String| Condition::new("Enforced", false, reason, message);
    let enforced = match state {
        TargetState::Missing => idle("TargetNotFound", "the Gateway does not exist".into()),
        TargetState::Skipped(why) => idle(NOT_OURS, why.clone()),
        TargetState::Effect(effect) => match effect {
            Effect::Conflicted(winner) => idle(
                "Conflicted",
                format!(
                    "{winner} takes precedence: targetRefs beats a selector, then the oldest wins, then the first name"
                ),
            ),
            Effect::Held(hold) => idle("Held", hold.to_string()),
            _ if invalid.is_some() => idle("Invalid", "the policy is not valid".into()),
            Effect::FellBack(hold) => idle("FellBack", hold.to_string()),
            Effect::Idle(why) => idle("Idle", (*why).into()),
            Effect::Waiting | Effect::Shadow => idle("Pending", "its plugin is still loading".into()),
            Effect::Would(what) => idle("Shadow", what.clone()),
            Effect::Partial(why) => Condition::new("Enforced", true, "PartiallyEnforced", why),
            Effect::Enforced => Condition::new("Enforced", true, "Enforced", "its result is in use"),
        },
    };
    let accepted = match (invalid, state) {
        (Some(invalid), _) => invalid.clone(),
        (None, TargetState::Missing | TargetState::Skipped(_) | TargetState::Effect(Effect::Conflicted(_))) => {
            Condition { kind: "Accepted".into(), ..enforced.clone() }
        }
        (None, TargetState::Effect(_)) => {
            Condition::new("Accepted", true, "Accepted", "the policy applies to this gateway")
        }
    };
    vec![accepted, enforced]
}
