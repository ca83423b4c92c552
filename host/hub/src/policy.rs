//! Policies: gathers each one's effect on its gateways into its status.

use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::{Effect, Policy, Stored, status};
use serde_json::json;

use crate::state::State;
use crate::{Hub, Outcome};

pub(crate) async fn reconcile(hub: &Arc<Hub>, id: &ObjectId) -> Outcome {
    let current = |state: &State| state.catalog.policies().get(id).cloned();
    let Some(policy) = current(&hub.state.lock()).map(|stored| stored.item) else { return Ok(None) };
    let check = {
        let (hub, policy) = (hub.clone(), policy.clone());
        move || policy.check(&hub.options.cel)
    };
    let problems = hub.runner.run_for(&id.key.namespace, check).await?;

    let gathered = {
        let state = hub.state.lock();
        current(&state)
            .filter(|stored| stored.item == policy)
            .and_then(|stored| Some((effects(&state, &stored)?, stored)))
    };
    // Otherwise the policy has changed, or a gateway is yet to be planned with it. Either prompts another run.
    if let Some((effects, stored)) = gathered {
        let status =
            status::policy(&stored, &hub.options.settings.controller_name, &problems, &effects, Timestamp::now());
        hub.replace_status(id, &stored.meta.resource_version, &stored.status, &json!(status)).await?;
    }
    Ok(None)
}

fn effects(state: &State, policy: &Stored<Arc<Policy>>) -> Option<Vec<(Key, Option<Effect>)>> {
    let (found, missing) = (state.catalog.targets(&policy.item), state.catalog.missing_targets(&policy.item));
    let id = policy.item.id();
    let effect_on = |gateway: Key| {
        let (generation, effect) = state.plans.get(&gateway)?.plan.effects.get(id)?;
        // What a health check that wins has done is known only once the gateway is routed.
        let (generation, effect) = match effect {
            Effect::Enforced if id.kind == Kind::DNSHealthCheck => state
                .routed
                .get(&gateway)?
                .effect
                .as_ref()
                .filter(|(winner, ..)| winner == id)
                .map(|(_, generation, effect)| (generation, effect))?,
            _ => (generation, effect),
        };
        (*generation == policy.meta.generation).then(|| (gateway, Some(effect.clone())))
    };
    found.into_iter().map(effect_on).chain(missing.into_iter().map(|gateway| Some((gateway, None)))).collect()
}
