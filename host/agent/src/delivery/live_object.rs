//! An object in the cluster, in the form in which the agent caches it.
//!
//! Parsed JSON can take a hundred times the memory of its text. So only the fields that every pass reads are kept
//! parsed, and the rest is kept as text.

use pilotage_crds::{Key, Kind, names};
use pilotage_model::ManifestExt;
use serde_json::Value;

use super::observed_status::ObservedStatus;
use crate::field_manager::ManagedFields;
use crate::manifest::ObjectExt;

/// The annotation that names the agent which applied an object, by the `namespace/name` of its credentials' Secret.
pub(super) const APPLIED_BY: &str = "pilotage.dev/applied-by";

pub(crate) struct LiveObject {
    pub(super) uid: String,
    pub(super) resource_version: String,
    pub(super) is_deleting: bool,
    /// The label [`names::INSTANCE`], which names the hub.
    pub(super) instance: Option<String>,
    /// The label [`names::MAILBOX`].
    pub(super) mailbox_uid: Option<String>,
    /// The object on the hub that this one is a copy of.
    pub(super) source: Option<Key>,
    /// The annotation [`APPLIED_BY`].
    pub(super) applied_by: Option<String>,
    /// The annotation [`names::ADOPT`], which names a gateway that may take this object over.
    pub(super) offered_to: Option<String>,
    pub(super) managed_fields: ManagedFields,
    /// The result of [`fingerprint`].
    pub(super) fingerprint: String,
    namespace: String,
    generation: Option<i64>,
    body: Box<str>,
    status: Box<str>,
}

impl LiveObject {
    pub(super) fn new(kind: Kind, mut object: Value) -> Self {
        let managed_fields = ManagedFields::of(&object);
        object.metadata_mut()["managedFields"].take();
        let status = object["status"].take();
        Self {
            uid: object.uid().unwrap_or_default().to_owned(),
            resource_version: object.resource_version().unwrap_or_default().to_owned(),
            is_deleting: object.is_deleting(),
            instance: object.label(names::INSTANCE).map(str::to_owned),
            mailbox_uid: object.label(names::MAILBOX).map(str::to_owned),
            source: object.source(),
            applied_by: object.annotation(APPLIED_BY).map(str::to_owned),
            offered_to: object.annotation(names::ADOPT).map(str::to_owned),
            managed_fields,
            fingerprint: fingerprint(kind, &object),
            namespace: object.namespace().to_owned(),
            generation: object.metadata()["generation"].as_i64(),
            body: object.to_string().into(),
            status: status.to_string().into(),
        }
    }

    /// Parses the object, without its status and its managed fields.
    pub(super) fn unpack(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }

    /// Parses the object's status.
    pub(super) fn status(&self) -> ObservedStatus {
        let status = serde_json::from_str(&self.status).unwrap_or_default();
        ObservedStatus::parse(&status, &self.namespace, self.generation)
    }
}

/// Returns a digest that changes when the object is recreated, or when any part that the agent applies changes.
pub(super) fn fingerprint(kind: Kind, object: &Value) -> String {
    let parts = [object.labels(), object.annotations(), object.content(kind)].map(Value::to_string);
    names::digest(parts.iter().map(String::as_str).chain(object.uid()))
}
