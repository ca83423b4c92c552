//! Chooses the rule that a gateway's rollout follows.

use pilotage_crds::RolloutStrategy;

use super::Staging;
use crate::fleet::Field;
use crate::policy::Policy;
use crate::precedence::{Effect, EffectivePolicies};
use crate::problem::ProblemExt;
use crate::stages::context::Context;
use crate::stages::targets::Target;

impl Staging {
    /// `brings_shared` says that the rollout brings a change to a shared transform, which no tenant may keep back.
    pub(super) fn choose_rule(
        &mut self,
        context: &Context<'_>,
        policies: &EffectivePolicies<'_>,
        chosen: &[Target],
        brings_shared: bool,
    ) {
        let Some(mut policy) = policies.rollout else { return };
        let is_at_once = policy.rollout_rule().is_ok_and(|rule| rule.strategy == RolloutStrategy::AllAtOnce);
        if brings_shared && !policy.shared && !is_at_once && policy.body().is_ok() {
            let why = "the current rollout brings a shared TransformPolicy, which a tenant's stages cannot keep back";
            self.effects.push((policy.id.clone(), Effect::Idle(why)));
            let Some(shared) = policies.shared_rollout else { return };
            policy = shared;
        }
        match policy.rollout_rule() {
            Ok(rule) => {
                self.rule = rule.clone();
                self.check_stages(context, policy, chosen);
            }
            Err(blocker) => {
                if let Some(hold) = blocker.into_hold() {
                    self.problems.push(hold.problem.clone());
                    self.effects.push((policy.id.clone(), Effect::FellBack(hold)));
                }
            }
        }
    }

    /// Warns of the stages that match no cluster.
    fn check_stages(&mut self, context: &Context<'_>, policy: &Policy, chosen: &[Target]) {
        for (index, stage) in self.rule.stages.iter().enumerate() {
            // The rollout reads these labels after the plan is made, so the plan has to depend on them now.
            for requirement in stage.selector.requirements() {
                context.view.reads().field(Field::Label(&requirement.key));
            }
            if !chosen.is_empty() && !chosen.iter().any(|target| stage.selector.matches(&target.cluster.labels)) {
                let message =
                    format!("matches no cluster of {}, so the stage is passed over", context.inputs.gateway.key());
                let warning = policy.id.warning(format!("spec.stages[{index}].clusterSelector"), message);
                self.effects.push((policy.id.clone(), Effect::Partial(warning.detail())));
                self.problems.push(warning);
            }
        }
    }
}
