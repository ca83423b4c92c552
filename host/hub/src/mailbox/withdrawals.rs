//! Tells an agent which of the gateways that have no Delivery were withdrawn, and why. It removes no others,
//! since anyone with the right can delete a Delivery, or its CRD.

use std::time::Duration;

use pilotage_crds::{Cause, Key, Kind, ObjectId, names};
use pilotage_planner::Rollout;
use serde_json::json;

use super::{Lease, lease_of};
use crate::gateway::observe;
use crate::{Hub, Outcome};

/// How soon to look again at a gateway that has no Delivery and is not withdrawn.
const SOON: Duration = Duration::from_secs(2);

pub(super) async fn answer(hub: &Hub, mailbox: &str, cluster: &Key, lease: &Lease) -> Outcome {
    let asked =
        lease.undelivered.iter().flat_map(|list| list.split(',')).take(names::MAX_UNDELIVERED).filter_map(Key::parse);
    let causes: Vec<_> =
        asked.map(|gateway| cause(hub, &gateway, mailbox, cluster).map(|cause| format!("{gateway}={cause}"))).collect();
    let withdrawn = causes.iter().flatten().cloned().collect::<Vec<_>>().join(",");
    if withdrawn != lease.withdrawn.as_deref().unwrap_or_default() {
        let (id, withdrawn) = (lease_of(mailbox), Some(withdrawn).filter(|list| !list.is_empty()));
        let patch = json!({"metadata": {"resourceVersion": lease.resource_version, "annotations": {names::WITHDRAWN: withdrawn}}});
        hub.record(&id, hub.client.merge(&id, &patch).await)?;
    }
    Ok((causes.contains(&None) && !lease.silent).then_some(SOON))
}

fn cause(hub: &Hub, gateway: &Key, mailbox: &str, cluster: &Key) -> Option<Cause> {
    // A tenant's agent learns nothing of other tenants' gateways.
    if ![&gateway.namespace, hub.options.settings.shared_cluster_namespace()].contains(&&*cluster.namespace) {
        return Some(Cause::GatewayDeleted);
    }
    let (released, planned) = {
        let state = hub.state.lock();
        (state.catalog.cause_to_release(gateway), state.plans.get(gateway).cloned())
    };
    released.or_else(|| {
        let observed = observe(hub, &ObjectId::new(Kind::Gateway, gateway.clone()));
        Rollout::new(&planned?.plan, &observed).cause_to_leave(mailbox, Some(cluster))
    })
}
