//! Lets the plans of an earlier version of the files stand in for the last good results that a hub would have stored.

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::{Detail, Plan};
use serde_json::json;

use super::Simulation;
use crate::preview::Preview;

impl Simulation {
    /// Plans every gateway. One that a hub would hold keeps what it has in `earlier`, which are the plans of the files
    /// before their latest edit, ordered by namespace and name. The others are planned from the files alone.
    ///
    /// Returns the plans, and the simulation that gives them.
    pub fn previews_holding(self, earlier: &[Preview]) -> anyhow::Result<(Self, Vec<Preview>)> {
        let previews = self.previews(Detail::Brief)?;
        if self.input.hub.is_some() {
            return Ok((self, previews));
        }
        let mut affected = Vec::new();
        for Preview { plan, .. } in &previews {
            let key = plan.gateway.key();
            if let Ok(index) = earlier.binary_search_by(|old| old.plan.gateway.key().cmp(key))
                && self.catalog.placement(key).is_none()
                && may_be_held(&earlier[index].plan, plan)
            {
                affected.push(&earlier[index]);
            }
        }
        if affected.is_empty() {
            return Ok((self, previews));
        }

        let (trial, mut held) = (self.with_last_results(&affected)?, Vec::new());
        for old in affected {
            let new = trial.preview(old.plan.gateway.key(), Detail::Brief)?;
            if new.is_some_and(|new| !new.plan.diagnostics.holds.is_empty()) {
                held.push(old);
            }
        }
        if held.is_empty() {
            return Ok((self, previews));
        }
        let simulation = self.with_last_results(&held)?;
        let previews = simulation.previews(Detail::Brief)?;
        Ok((simulation, previews))
    }

    /// Returns a simulation that also has the GatewayPlacements and Deliveries of these plans.
    fn with_last_results(&self, previews: &[&Preview]) -> anyhow::Result<Self> {
        let mut input = self.input.clone();
        let mut store = |kind, key, spec| {
            let id = ObjectId::new(kind, key);
            let object = id.manifest_with(json!({"spec": spec}));
            input.objects.store(id, object);
        };
        for preview in previews {
            let gateway = &preview.plan.gateway;
            store(Kind::GatewayPlacement, gateway.key().clone(), json!(preview.progress().decision()));
            for target in &preview.plan.targets.chosen {
                if let Some(delivery) = target.delivery(gateway) {
                    let key = Key::new(&target.cluster.mailbox, names::delivery(gateway.key()));
                    store(Kind::Delivery, key, json!(delivery));
                }
            }
        }
        Self::new(&self.simulator, input)
    }
}

/// Whether `new` is held, or might be if it had `old` as its last result. Some holds need one: that for too few
/// clusters, and that for a policy whose targets cannot be read.
fn may_be_held(old: &Plan, new: &Plan) -> bool {
    !new.diagnostics.holds.is_empty()
        || !old.diagnostics.effects.keys().eq(new.diagnostics.effects.keys())
        || !chosen(old).eq(chosen(new))
}

fn chosen(plan: &Plan) -> impl Iterator<Item = &String> {
    plan.targets.chosen.iter().map(|target| &target.cluster.name)
}
