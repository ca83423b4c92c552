//! The stub that replaces an object which is over its quota. It has enough to hold the gateways that the object applies
//! to, and to tell its owner why.

use std::collections::BTreeMap;

use jiff::Timestamp;
use pilotage_crds::{ObjectId, names, unparsed_text};
use pilotage_model::{ManifestExt, Meta};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::problem::{Problem, ProblemExt};
use crate::settings::Settings;

/// The field in which a stub says why the object is refused.
const REFUSED: &str = "pilotage.dev/refused";
/// The fields of a spec that say which controller an object belongs to, and what it applies to.
const KEPT: [&str; 8] = [
    "gatewayClassName",
    "controllerName",
    "parentRef",
    "parentRefs",
    "targetRef",
    "targetRefs",
    "targetSelector",
    "mode",
];
const MAX_FIELD_BYTES: usize = 1024;
/// This has room for the longest list that Gateway API allows.
const MAX_PARENTS_BYTES: usize = 32 << 10;
const MAX_LIST_ITEMS: usize = 1000;

/// The kept part of a spec, as JSON.
#[derive(Clone)]
pub(crate) struct Stub(Box<str>);

impl Stub {
    pub(crate) fn of(spec: &Value) -> Self {
        let unparsed: BTreeMap<String, &RawValue> =
            unparsed_text(spec).and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
        let fields = KEPT.into_iter().filter_map(|field| {
            let json = unparsed
                .get(field)
                .map(|json| json.get().to_owned())
                .or_else(|| spec.get(field).map(Value::to_string))?;
            // A route that seemed to have lost its parents would be taken off their clusters.
            let limit = if field == "parentRefs" { MAX_PARENTS_BYTES } else { MAX_FIELD_BYTES };
            (json.len() <= limit).then(|| format!(r#""{field}":{json}"#))
        });
        Self(format!("{{{}}}", fields.collect::<Vec<_>>().join(",")).into())
    }

    /// Builds the manifest that the catalog stores in place of the refused object.
    pub(crate) fn object(&self, id: &ObjectId, meta: &Meta, status: &Value, why: String, settings: &Settings) -> Value {
        let selected = settings.gateway_selector.requirements();
        let is_read = |key: &str| {
            [names::CLUSTER, names::ARGO_SECRET_TYPE, names::MAILBOX].contains(&key)
                || names::decided_cluster(key).is_some()
                || selected.iter().any(|requirement| requirement.key == key)
        };
        let labels: BTreeMap<_, _> = meta.labels.iter().filter(|(key, _)| is_read(key)).take(MAX_LIST_ITEMS).collect();
        let spec: Value = serde_json::from_str(&self.0).unwrap_or_default();
        let mut object = id.manifest_with(json!({"spec": spec, "status": status, REFUSED: why}));
        let metadata = json!({
            "uid": meta.uid,
            "resourceVersion": meta.resource_version,
            "generation": meta.generation,
            "creationTimestamp": meta.created,
            "deletionTimestamp": meta.deleting.then_some(Timestamp::UNIX_EPOCH),
            "finalizers": meta.finalizers,
            "labels": labels,
        });
        json_patch::merge(object.metadata_mut(), &metadata);
        object
    }
}

/// Why an object is refused, if it is a stub.
pub(crate) fn refusal(id: &ObjectId, object: &Value) -> Option<Problem> {
    object[REFUSED].as_str().map(|why| id.error("", why))
}
