//! Detects a patch that has lost its nulls. Client-side `kubectl apply` drops them, which changes what the patch does.

use pilotage_crds::{Kind, ObjectId, names};
use pilotage_model::ManifestExt;
use serde_json::Value;

use crate::problem::{Problem, ProblemExt};

/// Refuses a patch that was applied with a null and stored without it.
pub(super) fn check(id: &ObjectId, policy: &Value) -> Option<Problem> {
    if id.kind != Kind::TransformPolicy {
        return None;
    }
    let applied = policy.annotation(names::LAST_APPLIED).filter(|text| text.contains("null"))?;
    let applied: Value = serde_json::from_str(applied).ok()?;
    let field = ["mergePatch", "jsonPatch"].into_iter().find(|field| {
        let (written, stored) = (&applied.spec()[field], &policy.spec()[field]);
        written != stored && without_nulls(written) == without_nulls(stored) && nulls(written) > nulls(stored)
    })?;
    let message = "client-side `kubectl apply` has dropped a null from this patch; apply it with --server-side, or \
                   write a jsonPatch with `op: remove`";
    Some(id.error(format!("spec.{field}"), message))
}

fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Object(map) => map
            .iter()
            .filter(|(_, item)| !item.is_null())
            .map(|(key, item)| (key.clone(), without_nulls(item)))
            .collect(),
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        other => other.clone(),
    }
}

fn nulls(value: &Value) -> usize {
    match value {
        Value::Object(map) => map.values().map(nulls).sum(),
        Value::Array(items) => items.iter().map(nulls).sum(),
        other => usize::from(other.is_null()),
    }
}
