//! The host's checks on what a transform made.

use pilotage_crds::{Footprint, Key, Kind, ObjectId, PackedObject, names};
use serde_json::Value;

use crate::gateway::admit_changes;
use crate::meta;
use crate::problem::{Blame, Problem};
use crate::schema::is_too_deep;
use crate::text::quote;

const MAX_PARSED_OBJECT: usize = 4 << 20;
const MAX_PARSED_DELIVERY: usize = 24 << 20;

/// A quick lower bound on [`meta::json_size`]. It stops growth between transforms; the Delivery is measured exactly.
fn least_size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len() + 2,
        Value::Array(items) => 1 + items.iter().map(|item| least_size(item) + 1).sum::<usize>(),
        Value::Object(map) => 1 + map.iter().map(|(key, item)| key.len() + 4 + least_size(item)).sum::<usize>(),
        _ => 1,
    }
}

/// Checks that `object` is still the object `id`, and one that a cluster would take. Adds the
/// defaults, so that the next transform sees what an API server would show it. What is still
/// as in `on_hub`, the admitted Gateway, is not validated again. Each warning goes to `warn`.
pub(super) fn check(
    id: &ObjectId,
    object: &mut Value,
    on_hub: &Value,
    max_bytes: usize,
    warn: impl Fn(Problem),
) -> Result<(), String> {
    if is_too_deep(object) {
        return Err("the result is nested too deeply".into());
    }
    if least_size(object) > max_bytes {
        return Err(format!("the result is larger than a Delivery's {max_bytes} bytes (--max-delivery-bytes)"));
    }
    check_identity(id, object)?;
    let mut problems = meta::check(id, &object["metadata"]);
    match id.kind {
        Kind::Gateway => problems.extend(admit_changes(id, object, on_hub)),
        Kind::ListenerSet => problems.extend(admit_changes(id, object, &Value::Null)),
        Kind::ConfigMap if !object["data"].as_object().is_some_and(|data| data.values().all(Value::is_string)) => {
            problems.push(id.error("data", "must be a map of strings"));
        }
        // The cluster's API server is the judge of another project's policy.
        _ => {}
    }
    let (errors, warnings): (Vec<_>, Vec<_>) = problems.into_iter().partition(Problem::is_error);
    warnings.into_iter().for_each(warn);
    match errors.first() {
        Some(problem) => Err(format!("the result is not a valid {}: {}", id.kind, problem.detail())),
        None => Ok(()),
    }
}

/// Says why these objects are too much for one Delivery, if they are. The hub and the agents have to parse it.
pub(super) fn check_size(objects: &[PackedObject], limit: usize) -> Result<(), String> {
    let size: usize = objects.iter().map(|object| object.json().len()).sum();
    if size > limit {
        return Err(format!(
            "the Delivery would have {size} bytes, and can have at most {limit} (--max-delivery-bytes)"
        ));
    }
    // JSON of any shape takes less than this when it is parsed, so most Deliveries need no closer look.
    if size.saturating_mul(256) <= MAX_PARSED_OBJECT {
        return Ok(());
    }
    let parsed: Vec<usize> = objects.iter().map(|object| Footprint::of(object.json()).parsed_bytes).collect();
    if parsed.iter().any(|bytes| *bytes > MAX_PARSED_OBJECT) || parsed.iter().sum::<usize>() > MAX_PARSED_DELIVERY {
        return Err(
            "the Delivery would have too many small maps and lists for an agent to read; simplify it".to_owned()
        );
    }
    Ok(())
}

/// A ListenerSet, or an attached policy, stays with what it came for.
pub(super) fn check_targets(object: &Value, base: &Value) -> Result<(), String> {
    let moved = ["parentRef", "targetRef", "targetRefs"].into_iter().find(|it| object["spec"][it] != base["spec"][it]);
    moved.map_or(Ok(()), |field| Err(format!("a transform may not change /spec/{field}")))
}

fn check_identity(id: &ObjectId, object: &Value) -> Result<(), String> {
    let Key { namespace, name } = &id.key;
    let api_version = id.kind.api_version();
    let fixed = [
        ("/apiVersion", &*api_version),
        ("/kind", id.kind.name()),
        ("/metadata/name", name),
        ("/metadata/namespace", namespace),
    ];
    if let Some((path, _)) =
        fixed.iter().find(|(path, value)| object.pointer(path).and_then(Value::as_str) != Some(value))
    {
        return Err(format!("a transform may not change {path}"));
    }
    let keys =
        |pointer| object.pointer(pointer).and_then(Value::as_object).into_iter().flatten().map(|(key, _)| key.as_str());
    let content = if id.kind == Kind::ConfigMap { "data" } else { "spec" };
    for (parent, allowed) in [
        ("", ["apiVersion", "kind", "metadata", content]),
        ("/metadata", ["name", "namespace", "labels", "annotations"]),
    ] {
        if let Some(key) = keys(parent).find(|key| !allowed.contains(key)) {
            return Err(format!("a transform may not set {}", quote(&format!("{parent}/{key}"))));
        }
    }
    let is_ours = |key: &&str| key.strip_prefix(names::GROUP).is_some_and(|rest| rest.starts_with('/'));
    match keys("/metadata/labels").chain(keys("/metadata/annotations")).find(is_ours) {
        Some(key) => {
            Err(format!("a transform may not set {}: keys under {}/ are ownership marks", quote(key), names::GROUP))
        }
        None => Ok(()),
    }
}
