//! Points the cluster's Limitador at the Redis in which clusters share their rate-limit counters.
//!
//! The Kuadrant operator owns the Limitador. The agent writes only its `spec.storage`, and only if no one else has.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use pilotage_client::Error;
use pilotage_crds::ObjectId;
use pilotage_model::ManifestExt;
use pilotage_model::json::entries;
use serde_json::{Value, json};

use super::live_object::LiveObject;
use crate::cluster_api::ClusterApi;
use crate::field_manager::FieldManager;
use crate::manifest::build_manifest;

pub(super) enum StorageUpdate {
    Unchanged,
    /// The Limitador as the API server stored it.
    Written(Value),
    SetByOthers,
}

pub(super) fn has_our_storage(live: &LiveObject, manager: &FieldManager) -> bool {
    live.managed_fields.has_apply_by(&manager.name)
}

/// Gives the Limitador `live` the storage of the `delivered` one.
pub(super) async fn set_storage(
    cluster: &impl ClusterApi,
    manager: &FieldManager,
    id: &ObjectId,
    live: &LiveObject,
    delivered: &Value,
) -> Result<StorageUpdate, Error> {
    let object = live.unpack();
    let (wanted, current) = (storage(delivered), storage(&object));
    let has_backend = entries(current).any(|(_, backend)| backend.is_object());
    if has_backend && current != wanted && live.managed_fields.others_have_set_storage(&manager.name) {
        if has_our_storage(live, manager) {
            // With two backends in `storage`, the one that the user chose might not take effect.
            release_storage(cluster, manager, id, live).await?;
        }
        return Ok(StorageUpdate::SetByOthers);
    }
    if current == wanted && has_our_storage(live, manager) {
        return Ok(StorageUpdate::Unchanged);
    }
    apply(cluster, manager, id, live, json!({"spec": {"storage": wanted}})).await.map(StorageUpdate::Written)
}

/// Removes the storage that the agent has set, and returns the Limitador as the API server stored it.
pub(super) async fn release_storage(
    cluster: &impl ClusterApi,
    manager: &FieldManager,
    id: &ObjectId,
    live: &LiveObject,
) -> Result<Value, Error> {
    apply(cluster, manager, id, live, json!({})).await
}

fn storage(limitador: &Value) -> &Value {
    &limitador.spec()["storage"]
}

async fn apply(
    cluster: &impl ClusterApi,
    manager: &FieldManager,
    id: &ObjectId,
    live: &LiveObject,
    fields: Value,
) -> Result<Value, Error> {
    // With a UID in the manifest, the apply fails if the Limitador is gone, instead of creating one.
    let preconditions = ObjectMeta {
        uid: Some(live.uid.clone()),
        resource_version: Some(live.resource_version.clone()),
        ..ObjectMeta::default()
    };
    cluster.managed_by(&manager.name).apply(&build_manifest(id, preconditions, fields), false).await
}
