//! Validates an object's metadata as an API server would.

use pilotage_crds::ObjectId;
use pilotage_model::hostname::{is_dns_label, is_subdomain};
use pilotage_model::json::entries;
use pilotage_model::label::{check_key, check_label};
use pilotage_model::text::{did_you_mean, quote, type_name};
use serde_json::Value;

use crate::problem::{Problem, ProblemExt, field_path};

const FIELDS: [&str; 15] = [
    "annotations",
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "finalizers",
    "generateName",
    "generation",
    "labels",
    "managedFields",
    "name",
    "namespace",
    "ownerReferences",
    "resourceVersion",
    "selfLink",
    "uid",
];

/// The API server's limit on the keys and values of an object's annotations together.
const MAX_ANNOTATION_BYTES: usize = 256 << 10;

/// Returns what an API server would refuse in this metadata.
pub(crate) fn check_metadata(id: &ObjectId, metadata: &Value) -> Vec<Problem> {
    let mut problems = Vec::new();
    match &metadata["name"] {
        Value::String(name) if is_subdomain(name) => {}
        Value::String(name) => problems.push(id.error(
            "metadata.name",
            format!("{} is not a valid name: use up to 253 lower-case letters, digits, '-' and '.'", quote(name)),
        )),
        Value::Null => problems.push(id.error("metadata.name", "is required")),
        other => problems.push(id.error("metadata.name", needs_quotes(other))),
    }
    if id.kind.is_namespaced() && !is_dns_label(&id.key.namespace) {
        let message = "is not a valid namespace: use a string of up to 63 lower-case letters, digits and '-'";
        problems.push(id.error("metadata.namespace", message));
    }
    for field in entries(metadata).map(|(field, _)| field) {
        if !FIELDS.contains(&field.as_str()) {
            let message = format!("unknown field {}{}", quote(field), did_you_mean(field, FIELDS));
            problems.push(id.error(field_path("metadata", field), message));
        }
    }
    for section in ["labels", "annotations"] {
        let path = || format!("metadata.{section}");
        if !metadata[section].is_null() && !metadata[section].is_object() {
            problems.push(id.error(path(), format!("must be a map, not {}", type_name(&metadata[section]))));
        }
        for (key, value) in entries(&metadata[section]) {
            let checked = match value {
                Value::String(value) if section == "labels" => check_label(key, value),
                Value::String(_) | Value::Null => check_key(&key.to_ascii_lowercase()),
                other => Err(needs_quotes(other)),
            };
            problems.extend(checked.err().map(|message| id.error(field_path(&path(), key), message)));
        }
    }
    let annotations = entries(&metadata["annotations"]);
    let size: usize = annotations.map(|(key, value)| key.len() + value.as_str().map_or(0, str::len)).sum();
    if size > MAX_ANNOTATION_BYTES {
        let message = format!("have {size} bytes together, and Kubernetes takes at most {MAX_ANNOTATION_BYTES}");
        problems.push(id.error("metadata.annotations", message));
    }
    problems
}

/// The message for a value that should have been a string.
pub(crate) fn needs_quotes(value: &Value) -> String {
    format!("must be a string, not {}; put it in quotes", type_name(value))
}
