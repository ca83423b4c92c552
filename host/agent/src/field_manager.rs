//! Server-side apply's record of who has set which fields.
//!
//! Anyone can copy a label, so the agent also looks for its field manager before it treats an object as its own.

use pilotage_client::Error;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::ManifestExt;
use pilotage_model::json::items;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::cluster_api::ClusterApi;
use crate::manifest::{ObjectExt, content_field};

/// The field manager of one registration of a cluster. It stays the same when the cluster is registered again.
///
/// Several agents of one hub can share a cluster. They apply delivered objects under the hub's field manager, and tell
/// those apart by the mailbox label. For Limitadors and delegated Ingresses, each agent uses this one instead.
#[derive(Clone)]
pub(crate) struct FieldManager {
    /// A short hash that identifies the registration. It is also part of names and labels.
    pub(crate) agent_id: String,
    pub(crate) name: String,
}

impl FieldManager {
    /// `cluster` is the cluster's Secret on the hub.
    pub(crate) fn new(controller_name: &str, cluster: &Key) -> Self {
        let agent_id = names::digest([controller_name, &cluster.namespace, &cluster.name])[..10].to_owned();
        Self { name: format!("{}-{agent_id}", names::AGENT), agent_id }
    }

    /// Whether this manager has applied any field of the object.
    pub(crate) fn has_applied(&self, object: &Value) -> bool {
        ManagedFields::of(object).has_apply_by(&self.name)
    }
}

/// A summary of an object's `metadata.managedFields`. The whole list can be larger than the rest of the object.
pub(crate) struct ManagedFields(Vec<Entry>);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    manager: String,
    operation: String,
    fields_v1: TopLevelFields,
}

#[derive(Default, Deserialize)]
struct TopLevelFields {
    #[serde(rename = "f:data")]
    data: Option<IgnoredAny>,
    #[serde(rename = "f:spec")]
    spec: Option<SpecFields>,
}

#[derive(Deserialize)]
struct SpecFields {
    #[serde(rename = "f:storage")]
    storage: Option<IgnoredAny>,
}

impl Entry {
    fn is_apply_by(&self, manager: &str) -> bool {
        self.manager == manager && self.operation == "Apply"
    }
}

impl ManagedFields {
    pub(crate) fn of(object: &Value) -> Self {
        let entries = items(&object.metadata()["managedFields"]).iter();
        Self(entries.filter_map(|entry| Entry::deserialize(entry).ok()).collect())
    }

    /// Whether `manager` has set any field by server-side apply.
    pub(crate) fn has_apply_by(&self, manager: &str) -> bool {
        self.0.iter().any(|entry| entry.is_apply_by(manager))
    }

    /// Whether anyone else has set a part of the object's content. An apply by `manager` cannot remove those parts.
    fn others_have_set_content(&self, manager: &str, kind: Kind) -> bool {
        self.set_by_others(manager).any(|fields| match kind {
            Kind::Secret | Kind::ConfigMap => fields.data.is_some(),
            _ => fields.spec.is_some(),
        })
    }

    /// Whether anyone else has set a part of a Limitador's `spec.storage`.
    pub(crate) fn others_have_set_storage(&self, manager: &str) -> bool {
        self.set_by_others(manager).any(|fields| fields.spec.as_ref().is_some_and(|spec| spec.storage.is_some()))
    }

    fn set_by_others(&self, manager: &str) -> impl Iterator<Item = &TopLevelFields> {
        self.0.iter().filter(move |entry| !entry.is_apply_by(manager)).map(|entry| &entry.fields_v1)
    }
}

/// Applies `manifest` over the object `live`, and undoes whatever others have changed in its content.
///
/// `cluster` must write as `manager`. The write is a conflict if `live` is not the current version.
pub(crate) async fn overwrite(
    cluster: &impl ClusterApi,
    manager: &str,
    id: &ObjectId,
    live: &Value,
    managed_fields: &ManagedFields,
    mut manifest: Value,
) -> Result<Value, Error> {
    let mut version = live.resource_version().unwrap_or_default().to_owned();
    let content = manifest.content(id.kind);
    if content != live.content(id.kind) && managed_fields.others_have_set_content(manager, id.kind) {
        // One patch replaces the whole content. With two steps there would be a moment in which a listener that was
        // added by hand and the delivered one are both present, or both absent.
        let replaced = cluster.set_field(id, &version, content_field(id.kind), content).await?;
        version = replaced.resource_version().unwrap_or_default().to_owned();
    }
    manifest.metadata_mut()["resourceVersion"] = version.into();
    cluster.apply(&manifest, true).await
}
