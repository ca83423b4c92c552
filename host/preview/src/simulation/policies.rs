//! Answers questions about a simulation's policies that its plans do not.

use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::{Plan, Policy, Problem, Severity};

use super::Simulation;

impl Simulation {
    /// The `count` of the PlacementPolicy that made a plan's decision.
    pub fn count_of(&self, plan: &Plan) -> Option<u64> {
        let policy = Key::new(&plan.gateway.key().namespace, &plan.placement.decided_by.as_ref()?.policy);
        self.input.objects.get(&ObjectId::new(Kind::PlacementPolicy, policy))?["spec"]["count"].as_u64()
    }

    /// The first error that makes a policy invalid, whichever gateway it targets.
    pub fn first_error(&self, policy: &Policy) -> Option<Problem> {
        policy.check(&self.simulator.cel).into_iter().find(|problem| problem.severity == Severity::Error)
    }
}
