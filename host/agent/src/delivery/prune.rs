//! Removes the objects that this mailbox applied and that no Delivery asks for.
//!
//! A gateway whose Delivery is missing stays, with all that it uses, until the hub confirms that it is withdrawn.

use std::collections::{BTreeMap, BTreeSet};

use futures::future::join_all;
use pilotage_client::{Error, Update};
use pilotage_crds::{Cause, Key, Kind, ObjectId};
use serde_json::Value;

use super::cache::{Cache, Watch};
use super::live_object::LiveObject;
use super::ownership::Marks;
use super::parsed::ParsedDelivery;
use super::{limitador, retention};
use crate::cluster_api::{ClusterApi, MAX_CONCURRENT_WRITES};
use crate::references::referenced_by;
use crate::withdrawals::Withdrawn;

/// Returns this mailbox's Gateways that have neither a cached nor a `listed` Delivery, each with its key on the hub.
pub(super) fn undelivered_gateways(cache: &Cache, marks: &Marks, listed: &[ParsedDelivery]) -> BTreeMap<ObjectId, Key> {
    let delivered: BTreeSet<Key> = cache.deliveries.values().chain(listed).map(ParsedDelivery::gateway_key).collect();
    let mut undelivered = BTreeMap::new();
    for (id, live) in cache.objects_of_kind(Kind::Gateway) {
        let source = live.source.as_ref().unwrap_or(&id.key);
        if may_remove(marks, id, live) && !delivered.contains(source) {
            undelivered.insert(id.clone(), source.clone());
        }
    }
    undelivered
}

/// Returns the objects to remove, each with the cause. They are in neither a cached nor a `listed` Delivery.
pub(super) fn unwanted_objects(
    cache: &Cache,
    marks: &Marks,
    listed: &[ParsedDelivery],
    still_in_use: &BTreeSet<ObjectId>,
    withdrawn: &Withdrawn,
) -> BTreeMap<ObjectId, Cause> {
    let deliveries = cache.deliveries.values().chain(listed);
    let delivered: BTreeSet<&ObjectId> = deliveries.flat_map(ParsedDelivery::to_apply).map(|(_, id)| id).collect();
    let undelivered = undelivered_gateways(cache, marks, listed);
    let unconfirmed = undelivered.iter().filter(|(_, source)| !withdrawn.contains_key(source));
    let awaiting_hub = retention::used_by_gateways(cache, &unconfirmed.map(|(id, _)| id.clone()).collect());
    let is_wanted = |id: &ObjectId| delivered.contains(id) || still_in_use.contains(id) || awaiting_hub.contains(id);

    let mut unwanted = BTreeMap::new();
    for (id, live) in &cache.objects {
        if !is_wanted(id) && may_remove(marks, id, live) {
            // The hub gives a cause only for Gateways. Any other object has left its Delivery, or goes with a Gateway.
            let cause = undelivered.get(id).and_then(|source| withdrawn.get(source));
            unwanted.insert(id.clone(), cause.copied().unwrap_or(Cause::Edited));
        }
    }
    for (id, live) in cache.objects_of_kind(Kind::Limitador) {
        if !limitador::has_our_storage(live, &marks.agent_manager) {
            continue;
        }
        // A Limitador has no mailbox label, so its Secret shows which mailbox set the storage.
        let secrets = referenced_by(&live.unpack());
        let is_from_other_mailbox =
            secrets.iter().filter_map(|secret| cache.objects.get(secret)).any(|secret| !marks.owns(secret));
        if is_wanted(id) || is_from_other_mailbox {
            unwanted.retain(|other, _| !secrets.contains(other));
        } else {
            unwanted.insert(id.clone(), Cause::Edited);
        }
    }
    unwanted
}

fn may_remove(marks: &Marks, id: &ObjectId, live: &LiveObject) -> bool {
    marks.owns(live) && !live.is_deleting && !marks.is_hub_original(id, live.source.as_ref())
}

/// Removes the objects in the reverse order of applying them, so that each goes before the objects that it refers to.
pub(super) async fn remove_all(
    cluster: &impl ClusterApi,
    cache: &mut Cache,
    marks: &Marks,
    mut unwanted: BTreeMap<ObjectId, Cause>,
) -> Result<(), Error> {
    let mut last_result = Ok(());
    for kind in cache.kinds.clone().into_iter().rev() {
        let of_kind: Vec<(ObjectId, Cause)> = unwanted.extract_if(.., |id, _| id.kind == kind).collect();
        for batch in of_kind.chunks(MAX_CONCURRENT_WRITES) {
            let removals = batch.iter().map(|(id, cause)| remove(cluster, marks, id, &cache.objects[id], *cause));
            for (removal, (id, _)) in join_all(removals).await.into_iter().zip(batch) {
                match removal {
                    Ok(None) => cache.forget(id),
                    Ok(Some(limitador)) => {
                        cache.observe(Watch::Cluster(kind), Update::Written(limitador));
                    }
                    // After a conflict a Gateway is still there, so its keys must stay until the next try.
                    Err(error) if error.is_unreachable() || error.is_conflict() => return Err(error),
                    Err(error) => {
                        spare_dependencies(&mut unwanted, kind, &cache.objects[id]);
                        last_result = Err(error);
                    }
                }
            }
        }
    }
    last_result
}

/// Deletes an object. A Limitador only loses its storage, and is returned as the API server stored it.
async fn remove(
    cluster: &impl ClusterApi,
    marks: &Marks,
    id: &ObjectId,
    live: &LiveObject,
    cause: Cause,
) -> Result<Option<Value>, Error> {
    if id.kind == Kind::Limitador {
        return limitador::release_storage(cluster, &marks.agent_manager, id, live).await.map(Some);
    }
    cluster.remove(id, &live.resource_version, cause).await?;
    Ok(None)
}

/// When the cluster refuses to remove an object, pruning goes on, so that revoked keys do not stay. But a Limitador
/// keeps its Secret, and no AuthPolicy goes while a Gateway or a route is left that it may protect.
fn spare_dependencies(unwanted: &mut BTreeMap<ObjectId, Cause>, kind: Kind, remaining: &LiveObject) {
    match kind {
        Kind::Limitador => {
            let secrets = referenced_by(&remaining.unpack());
            unwanted.retain(|id, _| !secrets.contains(id));
        }
        Kind::Gateway | Kind::HTTPRoute | Kind::GRPCRoute => unwanted.retain(|id, _| id.kind != Kind::AuthPolicy),
        _ => {}
    }
}
