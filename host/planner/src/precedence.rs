//! Which of a gateway's policies have a say.

use std::collections::BTreeMap;
use std::sync::Arc;

use pilotage_crds::{Kind, ObjectId};

use crate::hold::{Hold, Stop};
use crate::policy::Policy;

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
    /// It is in shadow mode.
    Shadow,
}

pub(crate) struct Winners<'a> {
    pub(crate) placement: Option<&'a Arc<Policy>>,
    pub(crate) transforms: Vec<&'a Policy>,
    pub(crate) certificate: Option<&'a Arc<Policy>>,
    pub(crate) health: Option<&'a Arc<Policy>>,
    /// With the generation of each policy.
    pub(crate) effects: BTreeMap<ObjectId, (i64, Effect)>,
}

impl<'a> Winners<'a> {
    pub(crate) fn among(policies: &'a [Arc<Policy>]) -> Self {
        let enforced = |kind| policies.iter().filter(move |policy| policy.id.kind == kind && !policy.shadow);
        let placement =
            enforced(Kind::PlacementPolicy).filter(|policy| !policy.shared).min_by_key(|policy| policy.precedence());
        // A shared one is a default, which the tenant's own replaces.
        let certificate = enforced(Kind::CertificatePolicy).min_by_key(|policy| (policy.shared, policy.precedence()));
        // A malformed check changes nothing, so it does not displace a sound one either.
        let health = enforced(Kind::DNSHealthCheck)
            .min_by_key(|policy| (policy.body().is_err(), policy.shared, policy.precedence()));
        let effect = |policy: &Policy| {
            let winner =
                [placement, certificate, health].into_iter().flatten().find(|winner| winner.id.kind == policy.id.kind);
            match winner {
                _ if policy.shadow => Effect::Shadow,
                _ if policy.shared && policy.id.kind == Kind::PlacementPolicy => {
                    Effect::Idle("shared PlacementPolicies are not enforced")
                }
                Some(winner) if policy.id != winner.id => Effect::Conflicted(winner.id.clone()),
                _ => Effect::Enforced,
            }
        };
        let effects = policies.iter().map(|policy| (policy.id.clone(), (policy.generation, effect(policy)))).collect();
        Self {
            placement,
            transforms: enforced(Kind::TransformPolicy).map(Arc::as_ref).collect(),
            certificate,
            health,
            effects,
        }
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
