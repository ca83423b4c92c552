//! The fields of a whole object that only the agent reads or edits. [`ManifestExt`] has the common ones.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use pilotage_crds::{Kind, ObjectId};
use pilotage_model::ManifestExt;
use serde_json::{Value, json};

/// Returns the name of the top-level field that carries the content of an object of this kind.
pub(crate) fn content_field(kind: Kind) -> &'static str {
    if matches!(kind, Kind::Secret | Kind::ConfigMap) { "data" } else { "spec" }
}

/// Builds the manifest of the object `id`, from its further `metadata` and its other top-level `fields`.
pub(crate) fn build_manifest(id: &ObjectId, metadata: ObjectMeta, fields: Value) -> Value {
    let namespace = id.kind.is_namespaced().then(|| id.key.namespace.clone());
    let mut manifest = id.manifest_with(fields);
    *manifest.metadata_mut() = json!(ObjectMeta { name: Some(id.key.name.clone()), namespace, ..metadata });
    manifest
}

pub(crate) trait ObjectExt {
    /// The `data` of a Secret or a ConfigMap, and the `spec` of any other kind.
    fn content(&self, kind: Kind) -> &Value;
    /// The same field, which is added as null if it is absent.
    fn content_mut(&mut self, kind: Kind) -> &mut Value;
    /// The list `metadata.ownerReferences`, or null.
    fn owner_references(&self) -> &Value;
    fn set_label(&mut self, key: &str, value: &str);
    fn set_annotation(&mut self, key: &str, value: &str);
}

impl ObjectExt for Value {
    fn content(&self, kind: Kind) -> &Value {
        &self[content_field(kind)]
    }

    fn content_mut(&mut self, kind: Kind) -> &mut Value {
        &mut self[content_field(kind)]
    }

    fn owner_references(&self) -> &Value {
        &self.metadata()["ownerReferences"]
    }

    fn set_label(&mut self, key: &str, value: &str) {
        set_entry(self.labels_mut(), key, value);
    }

    fn set_annotation(&mut self, key: &str, value: &str) {
        set_entry(self.annotations_mut(), key, value);
    }
}

fn set_entry(map: &mut Value, key: &str, value: &str) {
    match map.as_object_mut() {
        Some(entries) => {
            entries.insert(key.to_owned(), value.into());
        }
        None => *map = json!({key: value}),
    }
}
