//! Checks the result of a transform. A policy's output is input, and is trusted no more than a tenant's manifest.

use pilotage_crds::{Footprint, Key, Kind, ObjectId, PackedObject, names};
use pilotage_model::text::quote;
use pilotage_model::{GatewaySpec, ManifestExt};
use serde_json::Value;

use crate::gateway::{admit_gateway_changes, listener_refusals};
use crate::metadata::check_metadata;
use crate::problem::{Problem, ProblemExt};
use crate::route::schema_of as route_schema;
use crate::schema::is_too_deep;

const MAX_PARSED_OBJECT: usize = 4 << 20;
const MAX_PARSED_DELIVERY: usize = 24 << 20;

/// A quick lower bound on [`json_size`], which stops an object from growing between transforms. The whole Delivery is
/// measured exactly later.
fn least_size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len() + 2,
        Value::Array(items) => 1 + items.iter().map(|item| least_size(item) + 1).sum::<usize>(),
        Value::Object(map) => 1 + map.iter().map(|(key, item)| key.len() + 4 + least_size(item)).sum::<usize>(),
        _ => 1,
    }
}

/// Checks that `object` is still the object `id`, and that a cluster would accept it.
///
/// This adds the defaults, so that the next transform sees what an API server would show it. Fields that equal those of
/// `on_hub`, the admitted Gateway, are not validated again. Warnings go to `warn`.
pub(super) fn check_transformed(
    id: &ObjectId,
    object: &mut Value,
    on_hub: &Value,
    max_bytes: usize,
    warn: impl FnMut(Problem),
) -> Result<(), String> {
    if is_too_deep(object) {
        return Err("the result is nested too deeply".into());
    }
    if least_size(object) > max_bytes {
        return Err(format!("the result is larger than a Delivery's {max_bytes} bytes (--max-delivery-bytes)"));
    }
    check_identity(id, object)?;
    let mut problems = check_metadata(id, object.metadata());
    match id.kind {
        Kind::Gateway => problems.extend(admit_gateway_changes(id, object, on_hub)),
        Kind::ListenerSet => problems.extend(admit_gateway_changes(id, object, &Value::Null)),
        kind if kind.is_route() => problems.extend(route_schema(kind).admit_changes(id, object, &Value::Null)),
        Kind::ConfigMap if !object["data"].as_object().is_some_and(|data| data.values().all(Value::is_string)) => {
            problems.push(id.error("data", "must be a map of strings"));
        }
        // Another project's policy is left to the cluster's API server to validate.
        _ => {}
    }
    let (errors, warnings): (Vec<_>, Vec<_>) = problems.into_iter().partition(Problem::is_error);
    warnings.into_iter().for_each(warn);
    match errors.first() {
        Some(problem) => Err(format!("the result is not a valid {}: {}", id.kind, problem.detail())),
        None => Ok(()),
    }
}

/// Checks that a route leaves room for others in the part of a Delivery that it goes into.
pub(super) fn check_route_size(route: &PackedObject, limit: usize) -> Result<(), String> {
    check_size([route], limit / 2)
        .map_err(|_| "it would take more than half of --max-delivery-bytes; split it".to_owned())
}

/// The objects that are always in the Delivery itself. Routes have parts, and a budget, of their own.
pub(crate) fn without_routes(objects: &[PackedObject]) -> impl Iterator<Item = &PackedObject> + Clone {
    objects.iter().filter(|object| !object.is_route())
}

/// Checks that these objects fit in one Delivery, both as text and once the hub or an agent has parsed them.
pub(crate) fn check_size<'a>(
    objects: impl IntoIterator<Item = &'a PackedObject, IntoIter: Clone>,
    limit: usize,
) -> Result<(), String> {
    let objects = objects.into_iter();
    let size: usize = objects.clone().map(|object| object.json().len()).sum();
    if size > limit {
        return Err(format!(
            "the Delivery would have {size} bytes, and can have at most {limit} (--max-delivery-bytes)"
        ));
    }
    // No JSON grows more than this when it is parsed, so most Deliveries need no closer look.
    if size.saturating_mul(256) <= MAX_PARSED_OBJECT {
        return Ok(());
    }
    let parsed: Vec<usize> = objects.map(|object| Footprint::of(object.json()).parsed_bytes).collect();
    if parsed.iter().any(|bytes| *bytes > MAX_PARSED_OBJECT) || parsed.iter().sum::<usize>() > MAX_PARSED_DELIVERY {
        return Err(
            "the Delivery would have too many small maps and lists for an agent to read; simplify it".to_owned()
        );
    }
    Ok(())
}

/// Checks that a ListenerSet, a route or an attached policy still has the same parents or targets.
pub(super) fn check_targets(object: &Value, base: &Value) -> Result<(), String> {
    let moved = ["parentRef", "parentRefs", "targetRef", "targetRefs"]
        .into_iter()
        .find(|field| object.spec()[field] != base.spec()[field]);
    moved.map_or(Ok(()), |field| Err(format!("a transform may not change /spec/{field}")))
}

/// Removes the listeners that can never be served. Some data planes refuse a whole Gateway because of one such
/// listener, and the API server does if it is in conflict.
pub(super) fn drop_refused_listeners(object: &mut Value) -> Result<(), String> {
    let refusals = listener_refusals(GatewaySpec::of(object));
    if let Some(Some(first)) = refusals.first()
        && refusals.iter().all(Option::is_some)
    {
        return Err(format!("no listener can be served: {}: {}", first.field, first.message));
    }
    if let Some(listeners) = GatewaySpec::listeners_mut(object) {
        let mut refusals = refusals.iter();
        listeners.retain(|_| refusals.next().is_some_and(Option::is_none));
    }
    Ok(())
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
