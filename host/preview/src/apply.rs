//! Imitates `kubectl apply`: works out what the API server keeps of a stored object when a manifest is applied to it.

use pilotage_crds::names;
use serde_json::{Value, json};

/// The metadata that the API server sets. Plans depend on it: precedence goes by age, and a cluster's mailbox is named
/// after the UID of its Secret.
const SERVER_SET: [&str; 7] =
    ["creationTimestamp", "deletionTimestamp", "finalizers", "generation", "managedFields", "resourceVersion", "uid"];

/// Returns the object that results from applying `manifest` to `stored`.
///
/// The result keeps the stored status and server-set metadata. It also keeps the labels and annotations that no earlier
/// apply put there, such as the taint that `pilotage cluster cordon` adds.
pub(crate) fn apply(stored: &Value, manifest: &Value) -> Value {
    let (mut object, metadata) = (manifest.clone(), &stored["metadata"]);
    // A Plugin's status pins the digest of its tag, but only for as long as the spec is unchanged.
    let is_outdated = object["kind"] == "Plugin" && object["spec"] != stored["spec"];
    object["status"] = if is_outdated { Value::Null } else { stored["status"].clone() };
    for field in SERVER_SET {
        object["metadata"][field] = metadata[field].clone();
    }
    let last_applied = metadata["annotations"][names::LAST_APPLIED].as_str();
    let last_applied: Value = last_applied.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
    let is_user_apply = |entry: &&Value| {
        entry["operation"] == "Apply" && !entry["manager"].as_str().unwrap_or_default().starts_with("pilotage")
    };
    let appliers: Vec<&Value> =
        metadata["managedFields"].as_array().into_iter().flatten().filter(is_user_apply).collect();
    for section in ["labels", "annotations"] {
        let was_applied = |key: &String| {
            let is_owner = |entry: &&Value| {
                entry["fieldsV1"]["f:metadata"][format!("f:{section}")][format!("f:{key}")].is_object()
            };
            key == names::LAST_APPLIED
                || last_applied["metadata"][section].get(key).is_some()
                || appliers.iter().any(is_owner)
        };
        let own = &mut object["metadata"][section];
        if own.is_null() {
            *own = json!({});
        }
        let Some(own) = own.as_object_mut() else { continue };
        for (key, value) in metadata[section].as_object().into_iter().flatten().filter(|(key, _)| !was_applied(key)) {
            own.entry(key).or_insert_with(|| value.clone());
        }
    }
    object
}

/// Returns an object as its user would write it, without the status and whatever the API server and the hub added.
pub(crate) fn as_written(object: &Value) -> Value {
    let mut object = object.clone();
    if let Some(fields) = object.as_object_mut() {
        fields.remove("status");
    }
    if let Some(metadata) = object["metadata"].as_object_mut() {
        for map in metadata.values_mut().filter_map(Value::as_object_mut) {
            map.retain(|key, _| key != names::LAST_APPLIED && names::decided_cluster(key).is_none());
        }
        metadata.retain(|field, value| !SERVER_SET.contains(&field.as_str()) && *value != json!({}));
    }
    object
}
