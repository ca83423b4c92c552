//! Warns about Gateways that came through another mailbox and that no agent looks after.
//!
//! This agent may not delete such an orphan, so it records an Event for the cluster's operator.

use std::collections::HashSet;

use pilotage_client::{Error, NewEvent};
use pilotage_crds::{Key, Kind, ObjectId};

use super::cache::Cache;
use super::live_object::LiveObject;
use super::ownership::Marks;
use super::parsed::ParsedDelivery;
use crate::cluster_api::ClusterApi;

pub(crate) const ORPHAN_REASON: &str = "OtherMailbox";
pub(crate) const ORPHAN_MESSAGE: &str = "it came through another mailbox, and is left as it is; if no agent serves \
                                         that mailbox any more, place the gateway here again or delete it";

#[derive(Default)]
pub(super) struct OrphanReporter {
    /// The Gateways of other mailboxes that have been checked. Each is checked once.
    checked: HashSet<ObjectId>,
}

impl OrphanReporter {
    pub(super) async fn report(
        &mut self,
        cluster: &impl ClusterApi,
        cache: &Cache,
        marks: &Marks,
    ) -> Result<(), Error> {
        self.checked.retain(|id| cache.objects.contains_key(id));
        for (id, gateway) in cache.objects_of_kind(Kind::Gateway) {
            if marks.is_labelled(gateway)
                || self.checked.contains(id)
                || cache.deliveries.values().flat_map(ParsedDelivery::to_apply).any(|(_, wanted)| wanted == id)
            {
                continue;
            }
            if !has_other_agent(cluster, gateway, marks).await? {
                tracing::warn!(object = %id, "{ORPHAN_MESSAGE}");
                let (reason, message) = (ORPHAN_REASON, ORPHAN_MESSAGE);
                let event = NewEvent { object: id, uid: &gateway.uid, warning: true, reason, message, dedup_key: "" };
                cluster.record_event(event).await;
            }
            self.checked.insert(id.clone());
        }
        Ok(())
    }
}

/// Whether another agent applied the Gateway and still has its credentials. A cluster can be registered several times,
/// and each of its agents is then responsible for its own Gateways.
async fn has_other_agent(cluster: &impl ClusterApi, gateway: &LiveObject, marks: &Marks) -> Result<bool, Error> {
    let other_agent = gateway.applied_by.as_deref().filter(|agent| *agent != marks.applied_by);
    match other_agent.and_then(Key::parse) {
        Some(credentials) => Ok(cluster.get(&ObjectId::new(Kind::Secret, credentials)).await?.is_some()),
        None => Ok(false),
    }
}
