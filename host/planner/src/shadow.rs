//! Works out what a policy with `mode: Shadow` would change if it were enforced.

use pilotage_crds::{ObjectId, PolicyKind};

use crate::catalog::Inputs;
use crate::difference::{Difference, Outline};
use crate::dns::{ProbeResults, route_hosts};
use crate::evaluator::Evaluator;
use crate::plan::Plan;
use crate::precedence::Effect;
use crate::progress::Progress;

/// Each trial costs a whole plan, and the real plan waits for the trials.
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
    /// Records the effect of each policy in shadow mode. `trial` makes the plan as it would end up if a policy, or
    /// none, were enforced.
    pub(crate) fn try_shadows(&mut self, inputs: &Inputs, trial: impl Fn(Option<&ObjectId>) -> Self) {
        // Shared policies are tried first, so that a tenant cannot use up the trials.
        let mut shadows: Vec<_> = inputs.policies.iter().filter(|policy| policy.shadow).collect();
        shadows.sort_by_key(|policy| !policy.shared);
        let is_rolling_out = !shadows.is_empty() && self.targets.all().any(|target| target.update.is_some());
        let rolled_out = is_rolling_out.then(|| trial(None));
        for (position, policy) in shadows.into_iter().enumerate() {
            let effect = if position >= MAX_TRIALS {
                Effect::Would(format!(
                    "it is not tried, since the gateway has {MAX_TRIALS} other policies in shadow mode"
                ))
            } else {
                let tried = trial(Some(&policy.id));
                self.reads.merge(&tried.reads);
                self.ticks.next = self.ticks.next.into_iter().chain(tried.ticks.next).min();
                let own = tried.diagnostics.effects.get(&policy.id).map(|(_, effect)| effect);
                if policy.kind == PolicyKind::Health && own == Some(&Effect::Enforced) {
                    self.shadows.insert(policy.id.clone(), tried.hosts);
                    continue;
                }
                let untried = rolled_out.as_ref().unwrap_or(self);
                would(own, || Difference::between(&Outline::of(untried, None), &Outline::of(&tried, None)))
            };
            self.diagnostics.effects.insert(policy.id.clone(), (policy.generation, effect));
        }
    }

    /// The DNSHealthChecks in shadow mode. Their effect depends on the clusters' reports, so the plan does not have it.
    pub fn shadow_checks(&self) -> impl Iterator<Item = &ObjectId> {
        self.shadows.keys()
    }
}

impl Progress<'_> {
    /// Works out what one of the [`shadow_checks`](Plan::shadow_checks) would do. It sends no probes of its own, and
    /// uses the results of the check in force. This runs tenants' code.
    pub fn try_check(
        &self,
        check: &ObjectId,
        probe_results: &ProbeResults<'_>,
        evaluator: &dyn Evaluator,
    ) -> Option<Effect> {
        let [now, tried] = [&self.plan.hosts, self.plan.shadows.get(check)?]
            .map(|hosts| route_hosts(self, hosts, probe_results, evaluator));
        let difference =
            || Difference::between(&Outline::of(self.plan, Some(&now)), &Outline::of(self.plan, Some(&tried)));
        Some(would(tried.effect.as_ref().map(|(_, effect)| effect), difference))
    }
}
