//! Reconciles Pilotage's own policies: compiles each one, and collects its effects on gateways into its status.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Key, ObjectId};
use pilotage_planner::{Catalog, Effect, Policy, Progress, Stored, status};
use serde_json::json;

use crate::context::Context;
use crate::error::{Error, ReconcileResult};
use crate::kinds::{PolicyStage, policy_stage};
use crate::plans::PlanTable;

pub(crate) struct PolicyController {
    context: Arc<Context>,
}

impl PolicyController {
    pub(crate) fn new(context: Arc<Context>) -> Self {
        Self { context }
    }

    pub(crate) async fn reconcile(&self, id: &ObjectId) -> ReconcileResult {
        let Context { cache, plans, runner, writer, .. } = &*self.context;
        let Some(policy) = cache.catalog().policies().get(id).map(|stored| stored.item.clone()) else {
            return Ok(None);
        };
        let check = {
            let (context, policy) = (self.context.clone(), policy.clone());
            move || policy.check(&context.cel)
        };
        let problems = runner.run(&id.key.namespace, check).await?;
        let shadow_effects = self.shadow_routing_effects(&policy).await?;

        let (stored, status) = {
            let catalog = cache.catalog();
            // An edit of the policy has queued it again, and so does each gateway once it is planned with the policy.
            let Some(stored) = catalog.policies().get(id).filter(|stored| stored.item == policy) else {
                return Ok(None);
            };
            let Some(outcomes) = outcomes(&catalog, &plans.lock(), stored, &shadow_effects) else { return Ok(None) };
            (stored.clone(), status::policy(stored, &catalog, &problems, &outcomes, Timestamp::now()))
        };
        writer.replace_status(id, &stored.meta.resource_version, &stored.status, &json!(status)).await?;
        Ok(None)
    }

    /// What a DNSHealthCheck in shadow mode would do to each gateway. This runs here and not in the gateway's
    /// reconcile, so that no failover waits for it.
    async fn shadow_routing_effects(&self, policy: &Policy) -> Result<BTreeMap<Key, Effect>, Error> {
        let Context { cache, plans, runner, .. } = &*self.context;
        let mut effects = BTreeMap::new();
        if !policy.is_shadow() || !takes_effect_in_routing(policy) {
            return Ok(effects);
        }
        let gateways = cache.catalog().targets(policy);
        for gateway in gateways {
            let Some(planned) = plans.get(&gateway) else { continue };
            let (context, id, observed) = (self.context.clone(), policy.id().clone(), cache.observed(&gateway));
            let job = move || Progress::new(&planned.plan, &observed).try_check(&id, &|_, _, _| None, &context.cel);
            if let Some(effect) = runner.run(&gateway.namespace, job).await? {
                effects.insert(gateway, effect);
            }
        }
        Ok(effects)
    }
}

fn takes_effect_in_routing(policy: &Policy) -> bool {
    match policy_stage(policy.id().kind) {
        Some(PolicyStage::Routing) => true,
        Some(PolicyStage::Planning) | None => false,
    }
}

/// What became of a policy on each gateway that it targets. Returns `None` until all of our gateways among them have
/// been reconciled with this generation of the policy.
fn outcomes(
    catalog: &Catalog,
    plans: &PlanTable,
    policy: &Stored<Arc<Policy>>,
    shadow_effects: &BTreeMap<Key, Effect>,
) -> Option<Vec<(Key, status::TargetState)>> {
    let id = policy.item.id();
    let mut outcomes = Vec::new();
    for gateway in catalog.targets(&policy.item) {
        let (generation, effect) = plans.planned.get(&gateway)?.plan.diagnostics.effects.get(id)?;
        let (generation, effect) = if *effect == Effect::Enforced && takes_effect_in_routing(&policy.item) {
            // The plan says only that this policy applies. What it has done is known once the gateway is routed.
            let routed = plans.routed.get(&gateway)?.health_check.as_ref().filter(|routed| routed.policy == *id)?;
            (routed.generation, &routed.effect)
        } else {
            (*generation, shadow_effects.get(&gateway).unwrap_or(effect))
        };
        if generation != policy.meta.generation {
            return None;
        }
        outcomes.push((gateway, status::TargetState::Effect(effect.clone())));
    }
    for (gateway, reason) in catalog.foreign_targets(&policy.item) {
        outcomes.push((gateway, status::TargetState::Skipped(reason)));
    }
    for gateway in catalog.missing_targets(&policy.item) {
        outcomes.push((gateway, status::TargetState::Missing));
    }
    Some(outcomes)
}

#[cfg(test)]
mod tests {
    use pilotage_crds::Kind;

    use super::*;
    use crate::testing::{NO_WRITES, TestHub, condition_in, in_tenant, target_refs};
    use crate::work::Work;

    #[tokio::test]
    async fn each_kind_of_policy_gets_its_status_once_its_gateway_has_been_reconciled_with_it() {
        let policies = [
            (Kind::PlacementPolicy, json!({"cel": {"filter": "cluster.name == 'eu'"}})),
            (Kind::TransformPolicy, json!({"mergePatch": {"metadata": {"labels": {"team": "shop"}}}})),
            (Kind::CertificatePolicy, json!({"issuerRef": {"kind": "Embedded"}})),
            (Kind::DNSHealthCheck, json!({"path": "/healthz"})),
        ];
        for (kind, mut spec) in policies {
            let (hub, id) = (TestHub::leader(), in_tenant(kind, "web"));
            let work = Work::Policy(id.clone());
            hub.add_cluster("eu").await;
            let gateway = hub.add_gateway();
            hub.settle(&gateway).await;
            spec["targetRefs"] = target_refs();
            hub.apply(&id, json!({"spec": spec}));
            assert_eq!(hub.reconcile(&work).await, NO_WRITES, "{kind}");

            hub.settle(&gateway).await;
            assert_eq!(hub.reconcile(&work).await, [format!("status {kind}")]);
            let ancestor = &hub.get(&id)["status"]["ancestors"][0];
            assert_eq!(ancestor["ancestorRef"]["name"], "web", "{kind}");
            assert_eq!(condition_in(ancestor, "Accepted"), "True/Accepted", "{kind}");
            assert_eq!(hub.reconcile(&work).await, NO_WRITES, "{kind}");
        }
    }
}
