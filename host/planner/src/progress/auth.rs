//! A gateway is never served without its AuthPolicies. This module says which clusters enforce them.

use pilotage_crds::{Condition, Kind, ObjectState};

use super::Progress;
use crate::attached::Attached;
use crate::catalog::Observed;
use crate::hold::Hold;
use crate::plan::Plan;
use crate::problem::ProblemExt;
use crate::stages::targets::Target;

/// The AuthPolicies that every cluster has to enforce. A policy from another namespace counts only once some cluster
/// enforces it. Otherwise anyone who may attach a route could keep the gateway out of DNS.
pub(super) fn required_policies<'a>(plan: &'a Plan, observed: &Observed) -> Vec<&'a Attached> {
    let policies = plan
        .attachments
        .iter()
        .map(|attachment| &*attachment.policy)
        .filter(|policy| policy.id.kind == Kind::AuthPolicy);
    let counts = |policy: &&Attached| {
        policy.id.key.namespace == plan.gateway.key().namespace
            || plan.targets.all().any(|target| reported(policy, target, observed).is_some_and(is_enforced))
    };
    policies.filter(counts).collect()
}

/// Whether a cluster's last report says that this policy leaves nothing unprotected there.
pub(crate) fn protects(policy: &Attached, target: &Target, observed: &Observed) -> bool {
    let is_for_routes = policy.targets_only_routes();
    // Nothing is unprotected if another policy overrides this one, or if the cluster lacks the route that it targets.
    let is_irrelevant = |condition: &Condition| {
        condition.reason == "Overridden" || (is_for_routes && condition.reason == "TargetNotFound")
    };
    reported(policy, target, observed)
        .is_some_and(|reported| is_enforced(reported) || reported.iter().any(is_irrelevant))
}

fn is_enforced(reported: &[Condition]) -> bool {
    Condition::find(reported, "Enforced").is_some_and(Condition::is_true)
}

/// The conditions that the policy's controller in a cluster last reported for it.
fn reported<'a>(policy: &Attached, target: &Target, observed: &'a Observed) -> Option<&'a [Condition]> {
    let copy = target.rendered.as_ref()?.copy_of(&policy.id)?;
    let report = observed.deliveries.get(&target.cluster.mailbox)?.status.as_ref()?.of(copy.id()?)?;
    (report.state == ObjectState::Applied).then_some(&report.conditions)
}

impl Progress<'_> {
    /// Whether a cluster enforces every AuthPolicy that it has to.
    pub(crate) fn enforces(&self, target: &Target) -> bool {
        self.auth.iter().all(|policy| protects(policy, target, self.observed))
    }

    /// Returns a hold if none of the gateway's clusters enforces its AuthPolicies.
    pub(crate) fn auth_hold(&self) -> Option<Hold> {
        let first = self.targets().find(|target| self.last_report(target).is_some())?;
        let policy = self.auth.iter().find(|policy| !protects(policy, first, self.observed))?;
        let message = "no cluster enforces it, so none enters DNS and the gateway does not move; its status says why";
        let hold = Hold { reason: Hold::AUTH_NOT_ENFORCED, problem: policy.id.error("", message) };
        (!self.targets().any(|target| self.enforces(target))).then_some(hold)
    }
}
