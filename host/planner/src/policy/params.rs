//! A policy's `params`. They are kept as text, because parsed they can take a hundred times as much memory.

use std::borrow::Cow;
use std::collections::BTreeMap;

use pilotage_crds::{Footprint, Key, Kind, ObjectId, ParamsSource, names};
use pilotage_model::text::quote;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::hold::{Blocker, Hold};
use crate::object_data::Lookup;
use crate::problem::{Problem, ProblemExt};
use crate::quota;

const MAX_DEPTH: usize = 100;

#[derive(Clone, Default)]
pub(crate) struct Params {
    json: String,
    parsed_bytes: usize,
    /// The entries that are still to be read from ConfigMaps.
    sources: Vec<EntrySource>,
    /// A digest of the entries that have been read from ConfigMaps.
    digest: Option<String>,
}

/// One item of `paramsFrom`.
#[derive(Clone)]
pub(crate) struct EntrySource {
    pub(crate) name: String,
    pub(crate) config_map: ObjectId,
    key: String,
    is_shared: bool,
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
        Ok(Self { json, parsed_bytes, ..Self::default() })
    }

    /// Adds a policy's `paramsFrom`.
    pub(super) fn with_sources(
        mut self,
        id: &ObjectId,
        sources: Vec<ParamsSource>,
        hub_namespace: &str,
    ) -> Result<Self, Problem> {
        if sources.is_empty() {
            return Ok(self);
        }
        let mut taken: BTreeMap<String, IgnoredAny> = serde_json::from_str(&self.json)
            .map_err(|_| id.error("spec.params", "must be a map, so that paramsFrom can add to it"))?;
        for (index, ParamsSource { name, config_map }) in sources.into_iter().enumerate() {
            if taken.insert(name.clone(), IgnoredAny).is_some() {
                let message = format!("params has {} already; choose another name", quote(&name));
                return Err(id.error(format!("spec.paramsFrom[{index}].name"), message));
            }
            let namespace = if config_map.shared { hub_namespace } else { &id.key.namespace };
            self.sources.push(EntrySource {
                name,
                config_map: ObjectId::new(Kind::ConfigMap, Key::new(namespace, config_map.name)),
                key: config_map.key,
                is_shared: config_map.shared,
            });
        }
        Ok(self)
    }

    pub(crate) fn sources(&self) -> &[EntrySource] {
        &self.sources
    }

    pub(crate) fn digest(&self) -> Option<&str> {
        self.digest.as_deref()
    }

    /// These `params` with the entries from their ConfigMaps.
    pub(crate) fn complete(&self, policy: &ObjectId, lookup: &Lookup<'_>) -> Result<Cow<'_, Self>, Blocker> {
        if self.sources.is_empty() {
            return Ok(Cow::Borrowed(self));
        }
        let mut entries = Vec::new();
        for (index, source) in self.sources.iter().enumerate() {
            let hold = |reason, why: &str| {
                let message = format!("the ConfigMap {} {why}", source.config_map.key);
                Blocker::held(reason, policy.error(format!("spec.paramsFrom[{index}].configMap"), message))
            };
            // The message must not tell a tenant which of the admin's ConfigMaps exist.
            let data = lookup(&source.config_map).filter(|data| !source.is_shared || data.is_offered_as_params());
            let data = data.ok_or_else(|| match source.is_shared {
                true => hold(
                    Hold::MISSING_REFERENCE,
                    &format!("does not exist, or lacks the label {}: \"true\"", names::PARAMS),
                ),
                false => hold(Hold::MISSING_REFERENCE, "does not exist; create it"),
            })?;
            let json = data.entry_as_json(&source.key).map_err(|why| hold(Hold::INVALID_PARAMS, &why))?;
            entries.push(format!("\"{}\":{json}", source.name));
        }
        let own = self.json.trim().trim_start_matches('{').trim_start();
        let json = format!("{{{}{}{own}", entries.join(","), if own == "}" { "" } else { "," });
        let (parsed_bytes, digest) = (Footprint::of(&json).parsed_bytes, Some(names::digest(entries)[..16].to_owned()));
        Ok(Cow::Owned(Self { json, parsed_bytes, sources: Vec::new(), digest }))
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
