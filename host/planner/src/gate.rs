//! The part of a stored rollout that a plan depends on.
//!
//! A plan only carries out what is stored here. `progress` takes a rollout from step to step as the clusters report,
//! and a gateway is planned again whenever that changes its gate.

use pilotage_crds::{ChosenCertificate, DeliverySpec, GatewayPlacementSpec, Rollout, RolloutStep};

/// The fields that are not described here are those of [`Rollout`].
#[derive(Clone, Default, PartialEq)]
pub(crate) struct RolloutGate {
    pub(crate) name: String,
    pub(crate) revisions: Vec<String>,
    pub(crate) sources: String,
    pub(crate) undo: bool,
    /// The clusters that are to get the new revision now.
    pub(crate) admitted: Vec<String>,
    pub(crate) unproven: Vec<String>,
    pub(crate) reverting: Vec<String>,
    /// Whether the new revision has been proven in some cluster.
    pub(crate) has_passed: bool,
    /// Whether some cluster may yet have to return to an earlier revision, or stays at one.
    pub(crate) is_unfinished: bool,
    pub(crate) failure: String,
    pub(crate) cause: String,
    pub(crate) edited: Vec<String>,
    pub(crate) earlier_hosts: Vec<String>,
    pub(crate) earlier_certificates: Vec<ChosenCertificate>,
}

impl RolloutGate {
    pub(crate) fn of(decision: &GatewayPlacementSpec) -> Self {
        let Some(rollout) = decision.rollout.as_deref() else { return Self::default() };
        let is_open = matches!(rollout.step, RolloutStep::Trying | RolloutStep::Probing | RolloutStep::Finishing);
        Self {
            name: rollout.name.clone(),
            revisions: rollout.revisions.clone(),
            sources: rollout.sources.clone(),
            undo: rollout.undo,
            admitted: if is_open { rollout.batch.clone() } else { Vec::new() },
            unproven: rollout.unproven.clone(),
            reverting: rollout.reverting.clone(),
            has_passed: rollout.passed > 0,
            is_unfinished: is_unfinished(rollout),
            failure: rollout.failure.clone(),
            cause: rollout.cause.clone(),
            edited: rollout.edited.clone(),
            earlier_hosts: rollout.earlier_hosts.clone(),
            earlier_certificates: rollout.earlier_certificates.clone(),
        }
    }
}

pub(crate) fn is_unfinished(rollout: &Rollout) -> bool {
    rollout.step != RolloutStep::Complete || rollout.undo
}

/// Whether one of a rollout's sorted lists has this name.
pub(crate) fn lists(names: &[String], name: &str) -> bool {
    names.binary_search_by(|listed| listed.as_str().cmp(name)).is_ok()
}

/// Whether a Delivery has a revision to return to. One that an earlier rollout replaced for good does not count.
pub(crate) fn can_revert(delivery: &DeliverySpec, rollout: &str, unproven: &[String]) -> bool {
    let previous = delivery.previous.as_ref();
    previous.is_some_and(|previous| previous.replaced_by == rollout || lists(unproven, &delivery.cluster))
}
