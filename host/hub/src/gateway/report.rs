//! Writes the status of a Gateway, of its GatewayPlacement and of the ListenerSets that it admits.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use futures::FutureExt;
use jiff::Timestamp;
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::{Ownership, Plan, Progress, status};

use super::{GatewayController, gateway_id, placement_id, run_all};
use crate::context::Context;
use crate::error::Error;

/// A gateway that keeps changing gets its status after this long all the same.
const MAX_DEFERRAL: Duration = Duration::from_secs(1);

/// The gateways whose status has been left to a later reconcile, and since when.
#[derive(Default)]
pub(super) struct DeferredReports(HashMap<Key, Instant>);

impl DeferredReports {
    /// Whether to skip the status in this reconcile. `would_be_stale` says that the next one is likely to change it.
    pub(super) fn should_defer(&mut self, gateway: &Key, would_be_stale: bool, now: Instant) -> bool {
        let defers = would_be_stale && now - *self.0.entry(gateway.clone()).or_insert(now) < MAX_DEFERRAL;
        if !defers {
            self.forget(gateway);
        }
        defers
    }

    pub(super) fn forget(&mut self, gateway: &Key) {
        self.0.remove(gateway);
    }
}

impl GatewayController {
    /// The GatewayPlacement goes first, so that it is up to date for whoever has waited for the Gateway's status.
    pub(super) async fn write_statuses(&self, gateway: &Key, plan: &Plan) -> Result<(), Error> {
        let Context { cache, writer, .. } = &*self.context;
        let observed = cache.observed(gateway);
        let stored = cache.catalog().gateways().get(gateway).cloned();
        let (progress, now) = (Progress::new(plan, &observed), observed.now);
        if let Some(placement) = &observed.placement {
            let status = status::placement(&progress, now);
            let version = placement.metadata.resource_version.as_deref().unwrap_or_default();
            writer.replace_status(&placement_id(gateway), version, &placement.status.as_ref(), &Some(&status)).await?;
            let old_conditions = placement.status.as_ref().map_or(&[][..], |old| &old.conditions);
            self.emit_hold_change(gateway, version, old_conditions, &status.conditions).await;
        }
        // If the Gateway has been edited since the plan was made, the next reconcile writes its status.
        let Some(stored) = stored.filter(|stored| stored.item.unpack() == plan.gateway) else { return Ok(()) };
        let status = status::gateway(&progress, &stored.status, now);
        let gateway_written = writer.update_status(&gateway_id(gateway), &stored.meta, &stored.status, status).await;

        let sets: BTreeMap<_, _> = {
            let catalog = cache.catalog();
            plan.sets().filter_map(|key| Some((key, catalog.listener_sets().get(key)?.clone()))).collect()
        };
        let mut writes = Vec::new();
        for (set, status) in status::sets(&progress, |key| sets.get(key), now) {
            let id = ObjectId::new(Kind::ListenerSet, set.meta.key.clone());
            writes.push(async move { writer.update_status(&id, &set.meta, &set.status, status).await }.boxed());
        }
        gateway_written.and(run_all(writes).await)
    }

    /// Resets the status of a Gateway that we have released, unless it is being deleted or another controller has it.
    pub(super) async fn reset_status(&self, gateway: &Key) -> Result<(), Error> {
        let stored = {
            let catalog = self.context.cache.catalog();
            match catalog.gateways().get(gateway) {
                Some(stored) if !stored.meta.deleting && catalog.ownership(gateway) == Ownership::Nobody => {
                    stored.clone()
                }
                _ => return Ok(()),
            }
        };
        let status = status::released(&stored, Timestamp::now());
        self.context.writer.update_status(&gateway_id(gateway), &stored.meta, &stored.status, status).await
    }
}

#[cfg(test)]
mod tests {
    use pilotage_crds::names;
    use serde_json::json;

    use super::*;
    use crate::testing::{NO_WRITES, TestHub, cluster_secret};
    use crate::work::Work;

    /// A gateway on `eu`, which leaves out this many other clusters from `c01` up.
    async fn placed_among(others: usize) -> (TestHub, Work) {
        let hub = TestHub::leader();
        for name in (1..=others).map(|number| format!("c{number:02}")).chain(["eu".to_owned()]) {
            hub.add_cluster(&name).await;
        }
        let work = hub.add_gateway();
        hub.settle(&work).await;
        (hub, work)
    }

    fn counts(hub: &TestHub, work: &Work) -> serde_json::Value {
        hub.get(&placement_id(&work.object().key))["status"]["rejectedCounts"].clone()
    }

    #[tokio::test]
    async fn a_status_that_names_every_cluster_gets_each_new_one() {
        let (hub, work) = placed_among(20).await;
        hub.add_cluster("c00").await;
        assert_eq!(hub.reconcile(&work).await, ["status GatewayPlacement"]);
        assert_eq!(counts(&hub, &work), json!({"Selector": 21}));
    }

    #[tokio::test]
    async fn in_a_large_fleet_a_new_cluster_that_is_left_out_costs_no_write() {
        let (hub, work) = placed_among(21).await;
        hub.register_cluster("c00");
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
        hub.add_cluster("c00").await;
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);

        // The new cluster has pushed this one out of the sample, but the stored status still names it.
        hub.apply(&cluster_secret("c20"), json!({"metadata": {"labels": {"name": "other"}}}));
        assert_eq!(hub.reconcile(&work).await, ["status GatewayPlacement"]);
        assert_eq!(counts(&hub, &work), json!({"Selector": 22}));

        hub.apply(&cluster_secret("c21"), json!({"metadata": {"annotations": {names::REMOVED: "true"}}}));
        assert_eq!(hub.reconcile(&work).await, ["status GatewayPlacement"]);
        assert_eq!(counts(&hub, &work), json!({"Selector": 21}));
    }

    #[test]
    fn a_gateway_that_never_settles_gets_its_status_every_second() {
        let (mut deferred, web, start) = (DeferredReports::default(), Key::new("shop", "web"), Instant::now());
        let is_reported = |tenth: &u32| !deferred.should_defer(&web, true, start + Duration::from_millis(100) * *tenth);
        assert_eq!(Vec::from_iter((0..25).filter(is_reported)), [10, 21]);
        assert!(!deferred.should_defer(&web, false, start + Duration::from_millis(2500)));
        assert!(deferred.0.is_empty());
    }
}
