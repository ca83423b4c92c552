//! Gateways: decide, store the decision, publish, deliver, report.
//!
//! The decision is stored before anything acts on it, so that a hub that dies half way finishes the
//! same move after its restart. Traffic comes before status: a pass that has changed the decision or a
//! DNSRecord leaves the report to the next one, which would most likely have outdated it.

mod decide;
mod deliver;
pub(crate) mod followers;
mod publish;
mod report;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use pilotage_crds::{Cause, GatewayPlacement, GatewayPlacementSpec, Key, Kind, ObjectId, names};
use pilotage_planner::text::printable;
use pilotage_planner::{Meta, Observed, Plan, Rollout};
use serde_json::{Map, Value, json};

pub(crate) use self::decide::Planned;
pub(crate) use self::publish::{Routed, until};
pub(crate) use self::report::LateReports;
use crate::{Error, Hub, Outcome};

/// A thousand take 106 KB. The GatewayPlacement always has the whole decision.
const MAX_DECISION_LABELS: usize = 1000;

pub(crate) async fn reconcile(hub: &Arc<Hub>, id: &ObjectId) -> Outcome {
    let (inputs, cause) = {
        let catalog = &hub.state.lock().catalog;
        (catalog.inputs(&id.key), catalog.cause_to_release(&id.key))
    };
    if let Some(cause) = cause {
        return release(hub, id, cause).await;
    }
    let Some(inputs) = inputs else { return Ok(None) };
    let Some((planned, policies)) = decide::current_plan(hub, id, inputs).await? else {
        return Ok(Some(Duration::ZERO));
    };
    let plan = &planned.plan;
    let observed = observe(hub, id);
    let rollout = Rollout::new(plan, &observed);

    let (decision, before) = (rollout.decision(), observed.placement.as_deref());
    let is_new = before.is_none_or(|before| before.spec != decision);
    if is_new && let Err(error) = store_decision(hub, id, &decision, before).await {
        // After a conflict, the plan may rest on a past that is not the stored one.
        if matches!(&error, Error::Api(error) if error.is_conflict()) {
            hub.state.lock().plans.remove(&id.key);
        }
        hub.enqueue(policies);
        return Err(error);
    }
    // A failover does not wait for the Deliveries.
    let published = publish::publish(hub, id, &planned, &observed).await;
    let applied = apply(hub, id, &rollout, &observed).await;
    if is_new {
        report::announce_move(hub, id, before, &decision).await;
    }
    let followers = hub.state.lock().catalog.followers(&id.key);
    hub.enqueue(policies.into_iter().chain(plan.shadow_checks().cloned()).chain(followers));
    let is_under_way = applied.is_ok() && published.as_ref().is_ok_and(|published| is_new || published.has_written);
    let would_be_outdated = is_under_way && hub.queue.has(id);
    if hub.state.lock().late_reports.may_wait(&id.key, would_be_outdated, Instant::now()) {
        return Ok(None);
    }
    // One cluster's trouble does not keep the status waiting.
    report::status(hub, id, plan).await.and(applied)?;
    Ok([planned.retry_in(), published?.retry_in, rollout.next_expiry().map(until)].into_iter().flatten().min())
}

async fn apply(hub: &Hub, id: &ObjectId, rollout: &Rollout<'_>, observed: &Observed) -> Result<(), Error> {
    // The finalizer comes before the first Delivery; after that, traffic comes before labels.
    if meta(hub, id).is_some_and(|meta| !meta.finalizers.contains(&hub.instance.finalizer())) {
        mark(hub, id, Some(rollout.plan())).await?;
    }
    let delivered = deliver::deliver(hub, rollout, observed).await;
    mark(hub, id, Some(rollout.plan())).await.and(delivered)
}

/// Removes all that we have made for a gateway that is gone, going, or no longer ours. This creates
/// nothing, so it also works in a namespace that is being deleted.
async fn release(hub: &Hub, id: &ObjectId, cause: Cause) -> Outcome {
    hub.enqueue(decide::replace_plan(hub, id, None));
    hub.state.lock().late_reports.forget(&id.key);
    let observed = observe(hub, id);
    publish::withdraw(hub, &id.key, &observed, cause).await?;
    deliver::withdraw(hub, &id.key, &observed, |_| Some(cause), &BTreeSet::new()).await?;
    let has_finalizer = meta(hub, id).is_some_and(|meta| meta.finalizers.contains(&hub.instance.finalizer()));
    if observed.placement.is_some() {
        hub.remove(&placement_id(id), cause).await?;
    }
    if has_finalizer || observed.placement.is_some() {
        report::release(hub, id).await?;
        mark(hub, id, None).await?;
    }
    let followers = hub.state.lock().catalog.followers(&id.key);
    hub.enqueue(followers);
    Ok(None)
}

async fn store_decision(
    hub: &Hub,
    gateway: &ObjectId,
    decision: &GatewayPlacementSpec,
    stored: Option<&GatewayPlacement>,
) -> Result<(), Error> {
    hub.write_spec(&placement_id(gateway), stored.map(|stored| json!(stored.metadata)), &[], decision).await
}

/// Gives the Gateway our finalizer and the plan's decision labels, or with no plan takes them off.
async fn mark(hub: &Hub, id: &ObjectId, plan: Option<&Plan>) -> Result<(), Error> {
    let Some(meta) = meta(hub, id) else { return Ok(()) };
    let finalizer = hub.instance.finalizer();
    let chosen = plan.iter().flat_map(|plan| &plan.chosen).take(MAX_DECISION_LABELS);
    let wanted: BTreeSet<String> = chosen.map(|target| names::decision_label(&target.cluster.name)).collect();
    let has_new_hub = plan.is_none() && meta.finalizers.iter().any(|other| hub.instance.is_other_finalizer(other));
    let stale = meta
        .labels
        .keys()
        .filter(|label| names::decided_cluster(label).is_some() && !wanted.contains(*label) && !has_new_hub);
    let missing = wanted.iter().filter(|label| meta.labels.get(*label).is_none_or(|value| value != "true"));
    let labels: Map<String, Value> = stale
        .map(|label| (label.clone(), Value::Null))
        .chain(missing.map(|label| (label.clone(), json!("true"))))
        .collect();
    hub.write_marks(id, &meta, (&finalizer, plan.is_some()), labels).await
}

pub(crate) fn observe(hub: &Hub, id: &ObjectId) -> Observed {
    let state = hub.state.lock();
    let mut observed = state.catalog.observed(&id.key);
    let failures = state.failed_issuances.range(Key::new(&id.key.namespace, "")..);
    let failures = failures.take_while(|(key, _)| key.namespace == id.key.namespace);
    observed.failed_issuances = failures.map(|(key, why)| (key.name.clone(), why.clone())).collect();
    observed.now = Timestamp::now();
    observed
}

fn log_lines(gateway: &ObjectId, lines: &[(ObjectId, String)]) {
    for (policy, line) in lines {
        tracing::debug!(gateway = %gateway.key, %policy, line = printable(line), "a plugin logged");
    }
}

fn meta(hub: &Hub, id: &ObjectId) -> Option<Meta> {
    hub.state.lock().catalog.gateways().get(&id.key).map(|stored| stored.meta.clone())
}

fn placement_id(gateway: &ObjectId) -> ObjectId {
    ObjectId::new(Kind::GatewayPlacement, gateway.key.clone())
}
