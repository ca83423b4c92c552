//! A gateway is not served without its AuthPolicies.

use pilotage_crds::{Condition, Kind, ObjectState};

use crate::attached::Attachment;
use crate::hold::Stop;
use crate::problem::Blame;
use crate::{Attached, Gateway, Hold, Observed, Plan, Rollout, Target};

/// The hold on a gateway whose own AuthPolicy the hub cannot deliver. Another namespace's holds nothing.
pub(crate) fn refused(gateway: &Gateway, attachments: &[Attachment]) -> Option<Stop> {
    attachments.iter().find_map(|Attachment { policy, refusal }| {
        let is_own = policy.id.kind == Kind::AuthPolicy && policy.id.key.namespace == gateway.key().namespace;
        let fault = refusal.as_ref().filter(|_| is_own)?;
        Some(Stop::held(Hold::AUTH_NOT_ENFORCED, policy.id.error(&fault.field, &fault.message)))
    })
}

/// The AuthPolicies that a cluster has to enforce. Another namespace's counts only once some cluster does enforce
/// it, or anyone who may attach a route could keep the gateway out of DNS.
pub(crate) fn required<'a>(plan: &'a Plan, observed: &Observed) -> Vec<&'a Attached> {
    let policies = plan.attachments.iter().map(|it| &*it.policy).filter(|policy| policy.id.kind == Kind::AuthPolicy);
    let counts = |policy: &&Attached| {
        policy.id.key.namespace == plan.gateway.key().namespace
            || plan
                .chosen
                .iter()
                .chain(&plan.leaving)
                .any(|target| said(policy, target, observed).is_some_and(is_enforced))
    };
    policies.filter(counts).collect()
}

/// Whether a cluster has last reported that a policy leaves nothing unprotected.
pub(crate) fn protects(policy: &Attached, target: &Target, observed: &Observed) -> bool {
    let is_for_routes = policy.targets.iter().all(|target| target.kind == Kind::HTTPRoute);
    // Another policy has taken its place, or the cluster has no such route to protect.
    let is_moot = |it: &Condition| it.reason == "Overridden" || (is_for_routes && it.reason == "TargetNotFound");
    said(policy, target, observed).is_some_and(|said| is_enforced(said) || said.iter().any(is_moot))
}

fn is_enforced(said: &[Condition]) -> bool {
    Condition::find(said, "Enforced").is_some_and(Condition::holds)
}

/// What the policy's controller in a cluster last said of it.
fn said<'a>(policy: &Attached, target: &Target, observed: &'a Observed) -> Option<&'a [Condition]> {
    let copy = target.parcel.as_ref()?.copy_of(&policy.id)?;
    let report = observed.deliveries.get(&target.cluster.mailbox)?.status.as_ref()?.of(copy.id()?)?;
    (report.state == ObjectState::Applied).then_some(&report.conditions)
}

impl Rollout<'_> {
    /// Whether a cluster enforces every AuthPolicy that it has to.
    pub(crate) fn enforces(&self, target: &Target) -> bool {
        self.auth.iter().all(|policy| protects(policy, target, self.observed))
    }

    /// The hold on a gateway none of whose clusters enforces its AuthPolicies.
    pub(crate) fn auth_hold(&self) -> Option<Hold> {
        let first = self.targets().find(|target| self.last_report(target).is_some())?;
        let policy = self.auth.iter().find(|policy| !protects(policy, first, self.observed))?;
        let message = "no cluster enforces it, so none enters DNS and the gateway does not move; its status says why";
        let hold = Hold { reason: Hold::AUTH_NOT_ENFORCED, problem: policy.id.error("", message) };
        (!self.targets().any(|target| self.enforces(target))).then_some(hold)
    }
}
