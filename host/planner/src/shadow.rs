//! `mode: Shadow`: what a policy would change if it won.

use pilotage_crds::{Kind, ObjectId};

use crate::catalog::Inputs;
use crate::difference::{Difference, Outline};
use crate::dns::{Verdicts, route_hosts};
use crate::evaluator::Evaluator;
use crate::plan::Plan;
use crate::precedence::Effect;
use crate::rollout::Rollout;

/// Each costs a whole plan, which the real one waits for.
const MAX_TRIALS: usize = 4;

fn would(effect: Option<&Effect>, difference: impl FnOnce() -> Difference) -> Effect {
    Effect::Would(match effect {
        Some(Effect::Waiting) => return Effect::Shadow,
        Some(Effect::Held(hold)) => format!("it would hold the gateway: {hold}"),
        Some(Effect::FellBack(hold)) => format!("it would fail, and the built-in rule would decide: {hold}"),
        Some(Effect::Conflicted(winner)) => format!("it would change nothing, since {winner} replaces it"),
        _ => match difference() {
            difference if difference.is_empty() => "it would change nothing".to_owned(),
            difference => format!("if it were enforced: {}", difference.summary()),
        },
    })
}

impl Plan {
    /// Gives each policy in shadow mode its effect. `trial` plans as if one of them were enforced.
    pub(crate) fn try_shadows(&mut self, inputs: &Inputs, trial: impl Fn(&ObjectId) -> Self) {
        // The admin's come first, so that no tenant can crowd them out.
        let mut shadows: Vec<_> = inputs.policies.iter().filter(|policy| policy.shadow).collect();
        shadows.sort_by_key(|policy| !policy.shared);
        for (position, policy) in shadows.into_iter().enumerate() {
            let effect = if position >= MAX_TRIALS {
                Effect::Would(format!(
                    "it is not tried, since the gateway has {MAX_TRIALS} other policies in shadow mode"
                ))
            } else {
                let tried = trial(&policy.id);
                self.reads.merge(&tried.reads);
                let own = tried.effects.get(&policy.id).map(|(_, effect)| effect);
                if policy.id.kind == Kind::DNSHealthCheck && own == Some(&Effect::Enforced) {
                    self.shadows.insert(policy.id.clone(), tried.hosts);
                    continue;
                }
                would(own, || Difference::between(&Outline::of(self, None), &Outline::of(&tried, None)))
            };
            self.effects.insert(policy.id.clone(), (policy.generation, effect));
        }
    }

    /// The DNSHealthChecks in shadow mode, whose effect follows the clusters' reports rather than the plan.
    pub fn shadow_checks(&self) -> impl Iterator<Item = &ObjectId> {
        self.shadows.keys()
    }
}

impl Rollout<'_> {
    /// What one of the plan's [`shadow_checks`](Plan::shadow_checks) would do, given the verdicts of the
    /// check in force: it sends no probes of its own. This runs tenants' code.
    pub fn try_check(&self, check: &ObjectId, verdicts: &Verdicts<'_>, evaluator: &dyn Evaluator) -> Option<Effect> {
        let [now, tried] = [&self.plan.hosts, self.plan.shadows.get(check)?]
            .map(|hosts| route_hosts(self, hosts, verdicts, evaluator));
        let difference =
            || Difference::between(&Outline::of(self.plan, Some(&now)), &Outline::of(self.plan, Some(&tried)));
        Some(would(tried.effect.as_ref().map(|(_, effect)| effect), difference))
    }
}
