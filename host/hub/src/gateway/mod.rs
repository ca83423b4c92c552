//! Reconciles Gateways: decide, store the decision, publish DNS records, deliver, and report.
//!
//! The decision is stored before anything acts on it, so that a hub that dies half way finishes the same move after its
//! restart. Traffic comes before status: when a pass has changed the decision or a DNSRecord and another pass is
//! already queued, the status is left to that one.

mod decide;
mod decisions;
mod deliver;
mod events;
mod probes;
mod publish;
mod report;
mod turns;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use pilotage_crds::{Cause, Key, Kind, ObjectId, names};
use pilotage_dns::{AddressPolicy, ProbeStats, Prober};
use pilotage_model::Meta;
use pilotage_model::text::printable;
use pilotage_planner::{Observed, Progress};
use serde_json::{Map, Value, json};
use tokio::sync::Semaphore;
use tokio::sync::mpsc::UnboundedReceiver;

use self::decide::{CurrentPlan, Decided};
use self::report::DeferredReports;
use self::turns::{POLL_INTERVAL, Turns};
use crate::api::Spec;
use crate::context::Context;
use crate::error::{Error, ReconcileResult};
use crate::plans::PlanTable;
use crate::time::until;
use crate::work::Work;
use crate::writer::run_all;

/// A thousand labels take 106 KB. The GatewayPlacement always has the whole decision.
const MAX_DECISION_LABELS: usize = 1000;

pub(crate) struct GatewayController {
    context: Arc<Context>,
    prober: Arc<Prober<Key>>,
    /// The gateways for which a probe's verdict has changed.
    health_changes: tokio::sync::Mutex<UnboundedReceiver<Key>>,
    deferred_reports: Mutex<DeferredReports>,
    turns: Mutex<Turns>,
    /// Allows one write of a large Delivery at a time, because the parsed answer takes many times the Delivery's size.
    large_writes: Semaphore,
}

impl GatewayController {
    pub(crate) fn new(context: Arc<Context>, addresses: AddressPolicy, max_probes: usize) -> Self {
        let (prober, health_changes) = Prober::new(addresses, max_probes);
        Self {
            context,
            prober: Arc::new(prober),
            health_changes: health_changes.into(),
            deferred_reports: Mutex::default(),
            turns: Mutex::default(),
            large_writes: Semaphore::new(1),
        }
    }

    /// Queues a gateway whenever the health of one of its addresses changes. This is what starts a failover.
    pub(crate) async fn requeue_on_health_changes(&self) {
        let mut changes = self.health_changes.lock().await;
        while let Some(gateway) = changes.recv().await {
            self.context.queues.add(Work::Gateway(gateway));
        }
    }

    pub(crate) fn probe_counts(&self) -> ProbeStats {
        self.prober.stats()
    }

    /// Stops probing, and forgets all plans together with what they have reserved.
    pub(crate) fn step_down(&self) {
        self.prober.clear();
        *self.turns.lock() = Turns::default();
        *self.deferred_reports.lock() = DeferredReports::default();
        let catalog = self.context.cache.catalog();
        *self.context.plans.lock() = PlanTable::default();
        catalog.unreserve_all();
    }

    pub(crate) async fn reconcile(&self, gateway: &Key) -> ReconcileResult {
        let Context { cache, queues, .. } = &*self.context;
        let (inputs, cause_to_release) = {
            let catalog = cache.catalog();
            (catalog.inputs(gateway), catalog.cause_to_release(gateway))
        };
        if let Some(cause) = cause_to_release {
            return self.release(gateway, cause).await;
        }
        let Some(inputs) = inputs else {
            self.end_turn(gateway);
            return Ok(None);
        };
        let CurrentPlan { planned, changed_policies } = match self.current_plan(gateway, inputs).await? {
            Decided::By(current) => current,
            Decided::Later(delay) => return Ok(Some(delay)),
        };
        let plan = &planned.plan;
        let observed = cache.observed(gateway);
        let progress = Progress::new(plan, &observed);

        let (decision, stored) = (progress.decision(), observed.placement.as_deref());
        let is_new_decision = stored.is_none_or(|stored| stored.spec != decision);
        if is_new_decision {
            let metadata = stored.map(|stored| json!(stored.metadata));
            if let Err(error) = self.store_decision(gateway, metadata, Spec::Placement(&decision)).await {
                queues.add_all(Work::for_objects(changed_policies));
                return Err(error);
            }
        }
        // DNS comes first so that a failover does not wait for the Deliveries. Neither's failure stops the other.
        let published = self.publish(gateway, &planned, &observed).await;
        let delivered = self.deliver_and_label(gateway, &progress, &observed).await;
        if is_new_decision {
            self.emit_decision(gateway, stored, &decision).await;
        }
        queues.add_all(Work::for_objects(changed_policies.into_iter().chain(plan.shadow_checks().cloned())));
        self.queue_attachments(gateway);

        let has_changed_traffic =
            delivered.is_ok() && published.as_ref().is_ok_and(|published| is_new_decision || published.has_written);
        let would_be_stale = has_changed_traffic && queues.is_pending(&Work::Gateway(gateway.clone()));
        if self.deferred_reports.lock().should_defer(gateway, would_be_stale, Instant::now()) {
            return Ok(None);
        }
        // The status is written before any earlier failure is returned, so that one cluster's trouble does not block
        // it.
        self.write_statuses(gateway, plan).await?;
        delivered?;
        let replan_in = if self.turns.lock().is_waiting(gateway) { Some(POLL_INTERVAL) } else { planned.replan_in() };
        Ok([replan_in, published?.retry_in, progress.next_expiry().map(until)].into_iter().flatten().min())
    }

    async fn store_decision(&self, gateway: &Key, metadata: Option<Value>, decision: Spec<'_>) -> Result<(), Error> {
        let result = self.context.writer.write_spec(&placement_id(gateway), metadata, &[], decision).await;
        // A conflict means that the plan may have started from another decision than the stored one.
        if result.as_ref().is_err_and(Error::is_conflict) {
            self.context.plans.lock().planned.remove(gateway);
        }
        result
    }

    async fn deliver_and_label(
        &self,
        gateway: &Key,
        progress: &Progress<'_>,
        observed: &Observed,
    ) -> Result<(), Error> {
        // The finalizer has to be there before the first Delivery. Once it is, Deliveries go before labels.
        let finalizer = self.context.instance.finalizer();
        if self.gateway_meta(gateway).is_some_and(|meta| !meta.finalizers.contains(&finalizer)) {
            self.set_finalizer_and_labels(gateway, Some(progress)).await?;
        }
        let delivered = self.deliver(progress, observed).await;
        self.set_finalizer_and_labels(gateway, Some(progress)).await?;
        let published = self.publish_decisions(progress).await;
        delivered.and(published)
    }

    /// Removes everything that we have made for a gateway that is deleted or has become another controller's. This
    /// creates nothing, so it also works in a namespace that is being deleted.
    async fn release(&self, gateway: &Key, cause: Cause) -> ReconcileResult {
        let Context { cache, queues, writer, instance, .. } = &*self.context;
        queues.add_all(Work::for_objects(self.replace_plan(gateway, None)));
        self.deferred_reports.lock().forget(gateway);
        let observed = cache.observed(gateway);
        self.unpublish(gateway, &observed, cause).await?;
        self.withdraw(gateway, &observed, |_| Some(cause), &BTreeSet::new()).await?;
        self.remove_decisions(gateway, cause).await?;
        let has_finalizer =
            self.gateway_meta(gateway).is_some_and(|meta| meta.finalizers.contains(&instance.finalizer()));
        if observed.placement.is_some() {
            writer.remove(&placement_id(gateway), cause).await?;
        }
        if has_finalizer || observed.placement.is_some() {
            self.reset_status(gateway).await?;
            self.set_finalizer_and_labels(gateway, None).await?;
        }
        self.queue_attachments(gateway);
        Ok(None)
    }

    /// Gives the Gateway our finalizer, and a decision label for each cluster that should have it. With no `progress`, takes
    /// them off.
    async fn set_finalizer_and_labels(&self, gateway: &Key, progress: Option<&Progress<'_>>) -> Result<(), Error> {
        let Context { writer, instance, .. } = &*self.context;
        let Some(meta) = self.gateway_meta(gateway) else { return Ok(()) };
        let targets = progress.into_iter().flat_map(Progress::targets).take(MAX_DECISION_LABELS);
        let wanted: BTreeSet<String> = targets.map(|target| names::decision_label(&target.cluster.name)).collect();
        let mut labels = Map::new();
        // If another hub has taken the gateway over, the decision labels are that hub's.
        let is_taken_over =
            progress.is_none() && meta.finalizers.iter().any(|other| instance.is_other_finalizer(other));
        if !is_taken_over {
            for label in meta.labels.keys() {
                if names::decided_cluster(label).is_some() && !wanted.contains(label) {
                    labels.insert(label.clone(), Value::Null);
                }
            }
        }
        for label in wanted {
            if meta.labels.get(&label).is_none_or(|value| value != "true") {
                labels.insert(label, json!("true"));
            }
        }
        writer
            .set_finalizer_and_labels(&gateway_id(gateway), &meta, &instance.finalizer(), progress.is_some(), labels)
            .await
    }

    /// Queues the ListenerSets, routes and attached policies whose status depends on this gateway.
    fn queue_attachments(&self, gateway: &Key) {
        let (attachments, has_routes) = {
            let catalog = self.context.cache.catalog();
            (catalog.dependents(gateway), catalog.routes_of(&gateway_id(gateway)).next().is_some())
        };
        let routes = has_routes.then(|| Work::RouteStatuses(gateway_id(gateway)));
        self.context.queues.add_all(Work::for_objects(attachments).chain(routes));
    }

    fn gateway_meta(&self, gateway: &Key) -> Option<Meta> {
        self.context.cache.catalog().gateways().get(gateway).map(|stored| stored.meta.clone())
    }
}

fn log_plugin_output(gateway: &Key, lines: &[(ObjectId, String)]) {
    for (policy, line) in lines {
        tracing::debug!(%gateway, %policy, line = printable(line), "a plugin logged");
    }
}

fn gateway_id(gateway: &Key) -> ObjectId {
    ObjectId::new(Kind::Gateway, gateway.clone())
}

fn placement_id(gateway: &Key) -> ObjectId {
    ObjectId::new(Kind::GatewayPlacement, gateway.clone())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::leadership::Role;
    use crate::testing::{NO_WRITES, TestHub, in_tenant, target_refs};

    #[tokio::test]
    async fn the_decision_and_the_finalizer_come_before_the_delivery_and_the_status_last() {
        let hub = TestHub::leader();
        let mailbox = hub.add_cluster("eu").await;
        hub.add_cluster("us").await;
        let work = hub.add_gateway();
        // Whether the status comes in the first pass or the second depends on the queue.
        let writes = [hub.reconcile(&work).await, hub.reconcile(&work).await].concat();
        let expected = [
            "create GatewayPlacement",
            "patch Gateway",
            "create Delivery",
            "event Placed",
            "status GatewayPlacement",
            "status Gateway",
        ];
        assert_eq!(writes, expected);
        assert_eq!(hub.get(&hub.only(Kind::Delivery, &mailbox))["spec"]["cluster"], "eu");
        assert_eq!(hub.get(&work.object())["metadata"]["labels"], json!({names::decision_label("eu"): "true"}));
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }

    #[tokio::test]
    async fn nothing_is_delivered_until_the_decision_is_stored() {
        let hub = TestHub::leader();
        hub.add_cluster("eu").await;
        let work = hub.add_gateway();
        hub.fail_to_store(Some(Kind::GatewayPlacement));
        assert!(hub.hub.reconcile(&work).await.is_err());
        assert_eq!(hub.take_writes(), NO_WRITES);

        hub.fail_to_store(None);
        assert_eq!(hub.reconcile(&work).await[..3], ["create GatewayPlacement", "patch Gateway", "create Delivery"]);
    }

    #[tokio::test]
    async fn a_deleted_gateway_loses_its_delivery_before_its_finalizer() {
        let hub = TestHub::leader();
        hub.add_cluster("eu").await;
        let work = hub.add_gateway();
        hub.settle(&work).await;
        hub.apply(&work.object(), json!({"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}));
        assert_eq!(hub.reconcile(&work).await, ["delete Delivery", "delete GatewayPlacement", "patch Gateway"]);
        assert_eq!(hub.get(&work.object())["metadata"]["finalizers"], json!([]));

        hub.delete(&work.object());
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }

    #[tokio::test]
    async fn a_replica_that_steps_down_forgets_its_plans_and_writes_nothing() {
        let hub = TestHub::leader();
        let mailbox = hub.add_cluster("eu").await;
        let work = hub.add_gateway();
        hub.settle(&work).await;
        assert_eq!(hub.hub.context.plans.lock().planned.len(), 1);

        hub.hub.set_role(Role::Standby);
        hub.delete(&hub.only(Kind::Delivery, &mailbox));
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
        assert_eq!(hub.hub.context.plans.lock().planned.len(), 0);
    }

    #[tokio::test]
    async fn a_policy_that_uses_up_its_budget_holds_the_gateway_and_starts_a_backoff() {
        let hub = TestHub::leader_with(|options| {
            let limits =
                pilotage_engine::cel::Limits { evaluation_cost: 10_000, ..pilotage_engine::cel::Limits::default() };
            options.cel = pilotage_engine::cel::Cel::new(limits);
        });
        hub.add_cluster("eu").await;
        let work = hub.add_gateway();
        hub.settle(&work).await;
        let backoff = || hub.hub.context.plans.get(&work.object().key).unwrap().budget_backoff;
        assert!(backoff().is_none());

        let spec = json!({"targetRefs": target_refs(), "cel": {"filter": "lists.range(5000).exists(i, i < 0)"}});
        hub.apply(&in_tenant(Kind::PlacementPolicy, "runaway"), json!({"spec": spec}));
        hub.settle(&work).await;
        assert_eq!(hub.condition(&work.object(), "Held"), "True/BudgetExceeded");
        assert!(backoff().is_some());
    }
}
