//! Client-side `kubectl apply` drops the nulls of a manifest, and a patch without its nulls does something else.

use pilotage_crds::{Kind, ObjectId, names};
use serde_json::Value;

use crate::Problem;
use crate::problem::Blame;

/// Refuses a patch that was applied with a null and stored without it.
pub(super) fn check(id: &ObjectId, policy: &Value) -> Option<Problem> {
    let applied = policy["metadata"]["annotations"][names::LAST_APPLIED].as_str();
    let applied = applied.filter(|text| id.kind == Kind::TransformPolicy && text.contains("null"))?;
    let applied: Value = serde_json::from_str(applied).ok()?;
    let field = ["mergePatch", "jsonPatch"].into_iter().find(|field| {
        let (written, stored) = (&applied["spec"][field], &policy["spec"][field]);
        written != stored && without_nulls(written) == without_nulls(stored) && nulls(written) > nulls(stored)
    })?;
    let message = "client-side `kubectl apply` has dropped a null from this patch; apply it with --server-side, or \
                   write a jsonPatch with `op: remove`";
    Some(id.error(format!("spec.{field}"), message))
}

fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Object(map) => {
            map.iter().filter(|(_, it)| !it.is_null()).map(|(key, it)| (key.clone(), without_nulls(it))).collect()
        }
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
