//! The fields that every Kubernetes object has, read in place from its JSON.

use pilotage_crds::{Condition, Key, names};
use serde::Deserialize;
use serde_json::Value;

use crate::json::items;

/// Reads and edits the common fields of a whole object. [`Meta`](crate::Meta) is the form to keep.
///
/// The methods that edit expect an object whose `metadata` is a map or absent, as it is once it has been validated.
pub trait ManifestExt {
    /// The value of `kind`.
    fn kind_name(&self) -> &str;
    /// The `metadata`, or null.
    fn metadata(&self) -> &Value;
    /// The `metadata`, which is added if it is absent.
    fn metadata_mut(&mut self) -> &mut Value;
    /// The `spec`, or null.
    fn spec(&self) -> &Value;
    /// The `spec`, which is added if it is absent.
    fn spec_mut(&mut self) -> &mut Value;
    /// The `status`, or null.
    fn status(&self) -> &Value;
    /// The `type` of a Secret.
    fn secret_type(&self) -> Option<&str>;

    /// The namespace, which is empty for a cluster-scoped object.
    fn namespace(&self) -> &str {
        self.metadata()["namespace"].as_str().unwrap_or_default()
    }

    /// The UID, which an object has once it is stored.
    fn uid(&self) -> Option<&str> {
        self.metadata()["uid"].as_str()
    }

    /// The resource version, which an object has once it is stored.
    fn resource_version(&self) -> Option<&str> {
        self.metadata()["resourceVersion"].as_str()
    }

    /// Whether the object is being deleted.
    fn is_deleting(&self) -> bool {
        self.metadata()["deletionTimestamp"].is_string()
    }

    /// The map of labels, or null.
    fn labels(&self) -> &Value {
        &self.metadata()["labels"]
    }

    /// The map of annotations, or null.
    fn annotations(&self) -> &Value {
        &self.metadata()["annotations"]
    }

    /// The value of one label.
    fn label(&self, key: &str) -> Option<&str> {
        self.labels()[key].as_str()
    }

    /// The value of one annotation.
    fn annotation(&self, key: &str) -> Option<&str> {
        self.annotations()[key].as_str()
    }

    /// The object on the hub that this one is a copy of.
    fn source(&self) -> Option<Key> {
        Key::parse(self.annotation(names::SOURCE)?)
    }

    /// The map of labels, which is added as null if it is absent.
    fn labels_mut(&mut self) -> &mut Value {
        &mut self.metadata_mut()["labels"]
    }

    /// The map of annotations, which is added as null if it is absent.
    fn annotations_mut(&mut self) -> &mut Value {
        &mut self.metadata_mut()["annotations"]
    }

    /// Moves the object to another namespace.
    fn set_namespace(&mut self, namespace: String) {
        self.metadata_mut()["namespace"] = namespace.into();
    }
}

impl ManifestExt for Value {
    fn kind_name(&self) -> &str {
        self["kind"].as_str().unwrap_or_default()
    }

    fn metadata(&self) -> &Value {
        &self["metadata"]
    }

    fn metadata_mut(&mut self) -> &mut Value {
        &mut self["metadata"]
    }

    fn spec(&self) -> &Value {
        &self["spec"]
    }

    fn spec_mut(&mut self) -> &mut Value {
        &mut self["spec"]
    }

    fn status(&self) -> &Value {
        &self["status"]
    }

    fn secret_type(&self) -> Option<&str> {
        self["type"].as_str()
    }
}

/// Reads a `status`, or an entry of one that has conditions of its own.
pub trait StatusExt {
    /// The conditions that are well formed.
    fn conditions(&self) -> Vec<Condition>;
    /// Whether the condition of this type is `True`. Unlike [`Self::conditions`], this needs no other field of it.
    fn is_condition_true(&self, kind: &str) -> bool;
    /// Whether any condition gives this reason.
    fn has_reason(&self, reason: &str) -> bool;
    /// The entries of a policy's status, one for each object that it applies to.
    fn ancestors(&self) -> &[Value];
    /// The entries of a route's status, one for each parent and controller.
    fn parents(&self) -> &[Value];

    /// The entries of a Gateway's or a ListenerSet's status, each with its listener's name.
    fn listener_statuses(&self) -> impl Iterator<Item = (&str, &Value)>;
}

impl StatusExt for Value {
    fn conditions(&self) -> Vec<Condition> {
        items(&self["conditions"]).iter().filter_map(|condition| Condition::deserialize(condition).ok()).collect()
    }

    fn is_condition_true(&self, kind: &str) -> bool {
        items(&self["conditions"]).iter().any(|condition| condition["type"] == kind && condition["status"] == "True")
    }

    fn has_reason(&self, reason: &str) -> bool {
        items(&self["conditions"]).iter().any(|condition| condition["reason"] == reason)
    }

    fn ancestors(&self) -> &[Value] {
        items(&self["ancestors"])
    }

    fn parents(&self) -> &[Value] {
        items(&self["parents"])
    }

    fn listener_statuses(&self) -> impl Iterator<Item = (&str, &Value)> {
        items(&self["listeners"]).iter().filter_map(|entry| Some((entry["name"].as_str()?, entry)))
    }
}
