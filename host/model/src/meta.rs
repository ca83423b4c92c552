//! An object's metadata, parsed so that it can be kept without the object.

use std::collections::BTreeMap;

use jiff::Timestamp;
use pilotage_crds::{Key, names};
use serde_json::Value;

use crate::json::{entries, items};
use crate::manifest::ManifestExt;

/// The label in which the API server gives every Namespace its own name.
pub const NAMESPACE_NAME_LABEL: &str = "kubernetes.io/metadata.name";

/// The annotations in which kubectl, kapp and Rancher keep a copy of the whole object. For a Secret that includes the
/// data, so they are never kept.
const WHOLE_OBJECT_ANNOTATIONS: [&str; 3] =
    [names::LAST_APPLIED, "kapp.k14s.io/original", "objectset.rio.cattle.io/applied"];

/// The metadata that Pilotage reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meta {
    /// The namespace and the name.
    pub key: Key,
    /// The UID, which is empty for an object that was read from a file.
    pub uid: String,
    /// The resource version, which is empty for an object that was read from a file.
    pub resource_version: String,
    /// The generation, which is 0 for an object that was read from a file.
    pub generation: i64,
    /// The labels.
    pub labels: BTreeMap<String, String>,
    /// The annotations, without those that hold a copy of the whole object.
    pub annotations: BTreeMap<String, String>,
    /// The finalizers.
    pub finalizers: Vec<String>,
    /// When the object was created.
    pub created: Option<Timestamp>,
    /// Whether the object is being deleted.
    pub deleting: bool,
}

impl Meta {
    /// Reads an object's metadata, and skips whatever has the wrong type.
    pub fn of(object: &Value) -> Self {
        let metadata = object.metadata();
        Self {
            key: Key::of(object),
            uid: object.uid().unwrap_or_default().to_owned(),
            resource_version: object.resource_version().unwrap_or_default().to_owned(),
            generation: metadata["generation"].as_i64().unwrap_or_default(),
            labels: string_map(object.labels()),
            annotations: string_map(object.annotations()),
            finalizers: items(&metadata["finalizers"]).iter().filter_map(Value::as_str).map(str::to_owned).collect(),
            created: metadata["creationTimestamp"].as_str().and_then(|time| time.parse().ok()),
            deleting: object.is_deleting(),
        }
    }
}

/// A null value reads as the empty string, as it does in the API server.
fn string_map(map: &Value) -> BTreeMap<String, String> {
    entries(map)
        .filter(|(key, _)| !WHOLE_OBJECT_ANNOTATIONS.contains(&key.as_str()))
        .filter_map(|(key, value)| Some((key.clone(), if value.is_null() { "" } else { value.as_str()? }.to_owned())))
        .collect()
}
