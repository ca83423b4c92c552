//! A policy's `params`. They are kept as text, because parsed they can take a hundred times as much memory.

use pilotage_crds::{Footprint, ObjectId};
use serde_json::Value;

use crate::hold::{Blocker, Hold};
use crate::problem::{Problem, ProblemExt};
use crate::quota;

const MAX_DEPTH: usize = 100;

#[derive(Default)]
pub(crate) struct Params {
    json: String,
    parsed_bytes: usize,
}

impl Params {
    /// The most memory that the parsed `params` of one decision can take together.
    pub(crate) const BUDGET: usize = 32 << 20;

    /// Moves the `params` out of an admitted policy.
    pub(super) fn take(id: &ObjectId, policy: &mut Value) -> Result<Self, Problem> {
        let params = policy.get_mut("spec").and_then(Value::as_object_mut).and_then(|spec| spec.remove("params"));
        let mut json = params.map_or_else(|| "{}".to_owned(), |params| quota::json_of(&params));
        json.shrink_to_fit();
        let Footprint { parsed_bytes, depth } = Footprint::of(&json);
        if depth > MAX_DEPTH {
            return Err(id.error("spec.params", format!("is nested more than {MAX_DEPTH} levels deep; flatten it")));
        }
        Ok(Self { json, parsed_bytes })
    }

    pub(crate) fn json(&self) -> &str {
        &self.json
    }

    /// Parses the `params`, and subtracts the memory that this takes from `budget`.
    pub(crate) fn parse(&self, policy: &ObjectId, budget: &mut usize) -> Result<Value, Blocker> {
        *budget = budget.checked_sub(self.parsed_bytes).ok_or_else(|| {
            let message = format!(
                "the params of a gateway's policies can take {} MiB when they are parsed; use fewer small maps and lists",
                Self::BUDGET >> 20
            );
            Blocker::held(Hold::LIMIT_EXCEEDED, policy.error("spec.params", message))
        })?;
        serde_json::from_str(&self.json)
            .map_err(|error| Blocker::held(Hold::INVALID_POLICY, policy.error("spec.params", error.to_string())))
    }
}
