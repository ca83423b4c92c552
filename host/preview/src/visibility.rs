//! Checks that a plan can be trusted although the user cannot read the hub's shared objects.
//!
//! The check plans the hub's unchanged objects, and compares the result with the decisions that the hub has stored. If
//! they differ, an object that the user cannot see affects placement, and any preview would mislead.

use std::sync::Arc;

use anyhow::{bail, ensure};
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::text::counted;
use pilotage_planner::Detail;

use crate::live::LiveHub;
use crate::preview::Preview;
use crate::simulation::{Simulation, SimulationInput};
use crate::simulator::Simulator;

const ADVICE: &str = "run this as a user who can read them, or ask the admin for their manifests and add those with -f";

/// Fails if shared objects that the user cannot read affect the plans. `input` is the hub without the user's changes.
pub(crate) fn check_visibility(
    hub: &LiveHub,
    simulator: &Arc<Simulator>,
    input: &SimulationInput,
) -> anyhow::Result<()> {
    let settings = &simulator.settings;
    if !hub.hides_shared_objects(settings) {
        return Ok(());
    }
    let simulation = Simulation::new(simulator, input.clone())?;
    let previews = simulation.previews(Detail::Brief)?;
    let refusal = |why: String| format!("{why}. You cannot read {}: {ADVICE}", hub.describe_gaps());
    if let Some(why) = previews.iter().find_map(|preview| disagreement(preview, &simulation)) {
        bail!(refusal(format!("{why}, so something unseen has a say, unless the hub is still catching up")));
    }

    let shared = settings.shared_cluster_namespace();
    let sees_shared_clusters = !hub.lacks(Kind::Secret, shared)
        || simulation.catalog.registrations().keys().any(|key| key.namespace == shared);
    if sees_shared_clusters {
        return Ok(());
    }
    // Hidden clusters would have shown above, but only for a tenant that has a stored decision to compare with.
    for tenant in hub.tenants() {
        let namespace = input.objects.get(&ObjectId::new(Kind::Namespace, Key::global(tenant)));
        let may_use_shared =
            namespace.is_some_and(|namespace| namespace["metadata"]["labels"][names::TENANT] == "true");
        let has_decision = previews
            .iter()
            .any(|preview| preview.plan.gateway.key().namespace == *tenant && preview.observed.placement.is_some());
        ensure!(!may_use_shared || has_decision, refusal(format!("{tenant} can use the shared clusters")));
    }
    Ok(())
}

/// Says how a plan of the hub's unchanged objects differs from the decision that the hub has stored, if it does.
fn disagreement(preview: &Preview, simulation: &Simulation) -> Option<String> {
    let (plan, stored) = (&preview.plan, preview.observed.placement.as_ref()?);
    let (gateway, status) = (plan.gateway.key(), stored.status.as_ref()?);
    let visible = simulation.catalog.fleet(&gateway.namespace).clusters().len();
    let considered = stored.spec.clusters.len() + status.rejected_counts.values().sum::<u32>() as usize;
    if considered > visible {
        return Some(format!(
            "the hub has {} for {gateway}, and you can see {visible}",
            counted(considered, "cluster")
        ));
    }
    let is_same = plan.placement.moves.added.is_empty()
        && plan.placement.moves.removed.is_empty()
        && (plan.placement.rejected_counts == status.rejected_counts || plan.placement.confirms_status);
    (!is_same && !plan.placement.is_held())
        .then(|| format!("the hub's decision for {gateway} is not what the visible objects give"))
}
