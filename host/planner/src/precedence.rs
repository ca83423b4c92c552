//! Which of a gateway's policies have a say.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId};

use crate::evaluator::PluginState;
use crate::hold::{Hold, Stop};
use crate::policy::Policy;
use crate::problem::{Blame, Problem};

/// What a policy did to a gateway.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Its result is in use.
    Enforced,
    /// This other policy of its kind wins.
    Conflicted(ObjectId),
    /// A failure keeps the last good result.
    Held(Hold),
    /// It failed, and the built-in rule decides in its place.
    FellBack(Hold),
    /// It has nothing to decide, and why.
    Idle(&'static str),
    /// Its plugin is still loading.
    Waiting,
    /// Its result is in use, but for the part that this tells of.
    Partial(String),
    /// It is in shadow mode, and has not been tried.
    Shadow,
    /// It is in shadow mode, and this is what it would do if it won.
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

pub(crate) struct Winners<'a> {
    pub(crate) placement: Option<&'a Arc<Policy>>,
    /// The shared PlacementPolicies, which all apply.
    pub(crate) guardrails: Vec<&'a Policy>,
    pub(crate) transforms: Vec<&'a Policy>,
    pub(crate) certificate: Option<&'a Arc<Policy>>,
    pub(crate) health: Option<&'a Arc<Policy>>,
    /// With the generation of each policy.
    pub(crate) effects: BTreeMap<ObjectId, (i64, Effect)>,
}

impl<'a> Winners<'a> {
    /// `on_trial` is a policy in shadow mode that is taken to be enforced, and to win.
    pub(crate) fn among(policies: &'a [Arc<Policy>], on_trial: Option<&ObjectId>) -> Self {
        let is_tried = |policy: &Policy| Some(&policy.id) == on_trial;
        let enforced =
            |kind| policies.iter().filter(move |policy| policy.id.kind == kind && (!policy.shadow || is_tried(policy)));
        let placement = enforced(Kind::PlacementPolicy)
            .filter(|policy| !policy.shared)
            .min_by_key(|policy| (!is_tried(policy), policy.precedence()));
        // A shared one is a default, which the tenant's own replaces.
        let certificate = enforced(Kind::CertificatePolicy)
            .min_by_key(|policy| (policy.shared, !is_tried(policy), policy.precedence()));
        // A malformed check changes nothing, so it does not displace a sound one either.
        let health = enforced(Kind::DNSHealthCheck)
            .min_by_key(|policy| (policy.body().is_err(), policy.shared, !is_tried(policy), policy.precedence()));
        let effect = |policy: &Policy| {
            let winner =
                [placement, certificate, health].into_iter().flatten().find(|winner| winner.id.kind == policy.id.kind);
            match winner {
                _ if policy.shadow && !is_tried(policy) => Effect::Shadow,
                _ if policy.shared && policy.id.kind == Kind::PlacementPolicy => Effect::Enforced,
                Some(winner) if policy.id != winner.id => Effect::Conflicted(winner.id.clone()),
                _ => Effect::Enforced,
            }
        };
        let effects = policies.iter().map(|policy| (policy.id.clone(), (policy.generation, effect(policy)))).collect();
        Self {
            placement,
            guardrails: enforced(Kind::PlacementPolicy).filter(|policy| policy.shared).map(Arc::as_ref).collect(),
            transforms: enforced(Kind::TransformPolicy).map(Arc::as_ref).collect(),
            certificate,
            health,
            effects,
        }
    }

    /// What would go unsaid: a policy that loses to a rival, and the plugin of a hook that has had nothing to decide yet.
    pub(crate) fn problems(&self, plugins: &BTreeMap<Key, PluginState>) -> Vec<Problem> {
        let losers = self.effects.iter().filter_map(|(policy, (_, effect))| match effect {
            // A shared policy is a default, which is there to be replaced.
            Effect::Conflicted(winner) if winner.key.namespace == policy.key.namespace => Some(
                policy.warning("spec", format!("has no effect where {winner} takes precedence; remove one of the two")),
            ),
            _ => None,
        });
        let unready = |policy: &Arc<Policy>| policy.ready_plugin(policy.plugin()?, plugins).err()?.into_hold();
        losers
            .chain([self.certificate, self.health].into_iter().flatten().filter_map(unready).map(|hold| hold.problem))
            .collect()
    }

    /// Notes the first thing that keeps a winner's result from being used.
    pub(crate) fn note(&mut self, policy: &ObjectId, effect: Effect) {
        if let Some((_, slot @ Effect::Enforced)) = self.effects.get_mut(policy) {
            *slot = effect;
        }
    }

    /// Notes a stop, against `policy` or else whichever policy is to blame.
    pub(crate) fn note_stop(&mut self, policy: Option<&Arc<Policy>>, stop: &Stop) {
        let (blamed, effect) = match stop {
            Stop::Held(hold) => (&hold.problem.object, Effect::Held(Hold::clone(hold))),
            Stop::Waiting(policy) => (policy, Effect::Waiting),
        };
        self.note(policy.map_or(blamed, |policy| &policy.id), effect);
    }
}
