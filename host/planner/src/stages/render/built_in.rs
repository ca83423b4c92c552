//! The built-in step of the transform hook, and the ownership mark that no transform can change.

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::{ManifestExt, MetadataFilter};
use serde_json::{Value, json};

use crate::class::Parameters;
use crate::gateway::Gateway;

/// The Gateway as a cluster gets it when no policy transforms it.
pub(super) fn gateway(gateway: &Gateway, parameters: &Parameters, filter: MetadataFilter) -> Value {
    let mut object = copy(&gateway.json, parameters, filter);
    object.spec_mut()["gatewayClassName"] = json!(parameters.downstream_class);
    object
}

/// A ListenerSet as a cluster gets it when no policy transforms it.
pub(super) fn listener_set(set: &Gateway, parameters: &Parameters) -> Value {
    let mut object = copy(&set.json, parameters, MetadataFilter::STRICT);
    if let Some(Value::String(namespace)) = object.pointer_mut("/spec/parentRef/namespace") {
        *namespace = parameters.namespace(namespace);
    }
    object
}

/// Copies an object into its namespace in the clusters. The maps of labels and annotations stay even when they are
/// empty, so that a JSON Patch can add to them.
pub(super) fn copy(on_hub: &Value, parameters: &Parameters, filter: MetadataFilter) -> Value {
    let mut object = on_hub.clone();
    object.set_namespace(parameters.namespace(on_hub.namespace()));
    for section in ["labels", "annotations"] {
        if let Some(map) = object.metadata_mut()[section].as_object_mut() {
            map.retain(|key, _| filter.copies(key));
        }
    }
    object
}

/// A new object with these top-level fields, ready for transforms.
pub(super) fn new_object(kind: Kind, key: Key, fields: Value) -> Value {
    let mut object = ObjectId::new(kind, key).manifest_with(fields);
    *object.labels_mut() = json!({});
    *object.annotations_mut() = json!({});
    object
}

/// Marks an object with the object on the hub that it is a copy of. This runs after every transform.
pub(super) fn mark(mut object: Value, source: &Key) -> Value {
    object.annotations_mut()[names::SOURCE] = json!(source.to_string());
    if let Some(metadata) = object.metadata_mut().as_object_mut() {
        metadata.retain(|_, value| !value.is_null() && value.as_object().is_none_or(|map| !map.is_empty()));
    }
    object
}
