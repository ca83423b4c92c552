//! Picks the policies that are in force for a gateway, out of all that target it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use pilotage_crds::{ObjectId, PolicyKind};

use crate::hold::{Blocker, Hold};
use crate::hooks::HookRunner;
use crate::policy::Policy;
use crate::problem::{Problem, ProblemExt};

/// What a policy did to a gateway.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The policy's result is in use.
    Enforced,
    /// Another policy of the same kind takes precedence.
    Conflicted(ObjectId),
    /// The policy failed, so the last good result stays.
    Held(Hold),
    /// The policy failed, and the built-in rule decides in its place.
    FellBack(Hold),
    /// The policy has nothing to decide, for this reason.
    Idle(&'static str),
    /// The policy's plugin is still loading.
    Waiting,
    /// The policy's result is in use, except as this message says.
    Partial(String),
    /// The policy is in shadow mode, and has not been tried yet.
    Shadow,
    /// The policy is in shadow mode, and this message says what it would do if it were enforced.
    Would(String),
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Enforced => f.write_str("enforced"),
            Self::Conflicted(winner) => write!(f, "conflicted: {winner} takes precedence"),
            Self::Held(hold) => write!(f, "held: {}", hold.reason),
            Self::FellBack(hold) => write!(f, "fell back to the built-in rule: {}", hold.reason),
            Self::Idle(why) => write!(f, "idle: {why}"),
            Self::Waiting => f.write_str("waiting for its plugin"),
            Self::Partial(why) => write!(f, "partly enforced: {why}"),
            Self::Shadow => f.write_str("shadow: changes nothing"),
            Self::Would(what) => write!(f, "shadow: {what}"),
        }
    }
}

impl Effect {
    /// The policy that a blocker names, and the effect that this leaves it with.
    pub(crate) fn of_blocker(blocker: &Blocker) -> (&ObjectId, Self) {
        match blocker {
            Blocker::Held(hold) => (&hold.problem.object, Self::Held(Hold::clone(hold))),
            Blocker::Waiting(policy) => (policy, Self::Waiting),
        }
    }
}

/// The policies in force for one gateway.
#[derive(Default)]
pub(crate) struct EffectivePolicies<'a> {
    pub(crate) placement: Option<&'a Arc<Policy>>,
    /// The shared PlacementPolicies. They do not compete: all of them apply.
    pub(crate) guardrails: Vec<&'a Policy>,
    pub(crate) transforms: Vec<&'a Policy>,
    pub(crate) certificate: Option<&'a Arc<Policy>>,
    pub(crate) health: Option<&'a Arc<Policy>>,
    pub(crate) rollout: Option<&'a Arc<Policy>>,
    /// The shared RolloutPolicy that would win if the tenant had none.
    pub(crate) shared_rollout: Option<&'a Arc<Policy>>,
    /// The generation and the effect of every policy that targets the gateway.
    pub(crate) effects: BTreeMap<ObjectId, (i64, Effect)>,
}

impl<'a> EffectivePolicies<'a> {
    /// Resolves the conflicts among `policies`. `on_trial` names a policy in shadow mode that is treated as if it were
    /// enforced and took precedence.
    pub(crate) fn among(policies: &'a [Arc<Policy>], on_trial: Option<&ObjectId>) -> Self {
        let is_tried = |policy: &Policy| Some(&policy.id) == on_trial;
        let mut chosen = Self::default();
        for policy in policies.iter().filter(|policy| !policy.shadow || is_tried(policy)) {
            let winner = match policy.kind {
                PolicyKind::Placement if policy.shared => {
                    chosen.guardrails.push(policy);
                    continue;
                }
                PolicyKind::Transform => {
                    chosen.transforms.push(policy);
                    continue;
                }
                PolicyKind::Placement => &mut chosen.placement,
                PolicyKind::Certificate => &mut chosen.certificate,
                PolicyKind::Health => &mut chosen.health,
                PolicyKind::Rollout if policy.shared => &mut chosen.shared_rollout,
                PolicyKind::Rollout => &mut chosen.rollout,
            };
            let rank = |policy: &'a Policy| {
                // An invalid check must change nothing, so it cannot take precedence over a valid one.
                let is_invalid_check = policy.kind == PolicyKind::Health && policy.body().is_err();
                // A shared policy is only a default, which the tenant's own policy replaces.
                (is_invalid_check, policy.shared, !is_tried(policy), policy.precedence())
            };
            if winner.is_none_or(|winner| rank(policy) < rank(winner)) {
                *winner = Some(policy);
            }
        }
        chosen.rollout = chosen.rollout.or(chosen.shared_rollout);
        for policy in policies {
            let effect = match chosen.winner_over(policy) {
                _ if policy.shadow && !is_tried(policy) => Effect::Shadow,
                Some(winner) if winner.id != policy.id => Effect::Conflicted(winner.id.clone()),
                _ => Effect::Enforced,
            };
            chosen.effects.insert(policy.id.clone(), (policy.generation, effect));
        }
        chosen
    }

    /// The winner among the policies that this one competes with. Guardrails and transforms do not compete.
    fn winner_over(&self, policy: &Policy) -> Option<&'a Arc<Policy>> {
        match policy.kind {
            PolicyKind::Placement if policy.shared => None,
            PolicyKind::Transform => None,
            PolicyKind::Placement => self.placement,
            PolicyKind::Certificate => self.certificate,
            PolicyKind::Health => self.health,
            PolicyKind::Rollout => self.rollout,
        }
    }

    /// The policies to list in the decision. The placement policy and the transforms are recorded elsewhere.
    pub(crate) fn followed(&self) -> Vec<String> {
        let winners = [self.certificate, self.health, self.rollout].into_iter().flatten().map(Arc::as_ref);
        winners.chain(self.guardrails.iter().copied()).map(|policy| policy.id.to_string()).collect()
    }

    /// Returns the problems that no stage reports: a policy that loses to another, and unusable params or an unusable
    /// plugin in a hook
    /// that has not been called yet.
    pub(crate) fn problems(&self, hooks: &HookRunner<'_>) -> Vec<Problem> {
        let losers = self.effects.iter().filter_map(|(policy, (_, effect))| match effect {
            // Replacing a shared default is normal, so only a conflict within one namespace gets a warning.
            Effect::Conflicted(winner) if winner.key.namespace == policy.key.namespace => Some(
                policy.warning("spec", format!("has no effect where {winner} takes precedence; remove one of the two")),
            ),
            _ => None,
        });
        let unusable = |policy: &Arc<Policy>| hooks.unusable(policy)?.into_hold();
        losers
            .chain([self.certificate, self.health].into_iter().flatten().filter_map(unusable).map(|hold| hold.problem))
            .collect()
    }

    /// Records why a policy's result is not in use. Only the first reason is kept.
    pub(crate) fn record(&mut self, policy: &ObjectId, effect: Effect) {
        if let Some((_, slot @ Effect::Enforced)) = self.effects.get_mut(policy) {
            *slot = effect;
        }
    }
}
