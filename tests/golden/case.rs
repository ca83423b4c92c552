//! The format of a case file, and the defaults that keep its manifests short.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, ensure};
use pilotage_crds::{Key, Kind, ObjectId, names};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::agent::Agent;
use crate::expect::Facts;
use crate::keys::Certificate;

/// The namespace of an object whose name gives none.
const NAMESPACE: &str = "shop";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Case {
    /// The hub's flags, without their dashes.
    #[serde(default)]
    pub(crate) flags: Map<String, Value>,
    /// Whether to plan as `pilotage explain` does, which also shows each transform's work.
    #[serde(default)]
    pub(crate) explain: bool,
    pub(crate) steps: Vec<Step>,
}

impl Case {
    pub(crate) fn read(file: &Path) -> anyhow::Result<Self> {
        let text = std::fs::read_to_string(file)?;
        ensure!(text.starts_with("# "), "a case starts with a comment that states its claim");
        let case: Self = serde_json::from_value(serde_saphyr::from_str(&text)?)?;
        ensure!(case.steps.iter().any(|step| step.expect != Facts::default()), "a case must expect something");
        Ok(case)
    }
}

/// Changes that happen together. The hub then reconciles until it has nothing more to write.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Step {
    pub(crate) wait: Option<String>,
    pub(crate) apply: BTreeMap<String, Value>,
    pub(crate) patch: BTreeMap<String, Value>,
    pub(crate) delete: Vec<String>,
    pub(crate) agents: BTreeMap<String, Agent>,
    pub(crate) probes: BTreeMap<String, AddressState>,
    /// A Plugin is loading until it has an entry here, and again once that entry is null.
    pub(crate) plugins: BTreeMap<String, Option<FakePlugin>>,
    pub(crate) provider: Option<Service>,
    pub(crate) issuer: Option<Service>,
    /// Whether to copy the name of the current wait into the annotation `pilotage.dev/promote` of `shop/web`.
    pub(crate) promote: bool,
    /// The same with the name of the rollout, for `pilotage.dev/promote` and for `pilotage.dev/undo`.
    pub(crate) force: bool,
    pub(crate) undo: bool,
    /// Whether to let time pass until no rollout waits for it, apart from soaks and timeouts.
    pub(crate) run: bool,
    /// Whether the step ends while a new address is still settling.
    pub(crate) settling: bool,
    pub(crate) restart: bool,
    pub(crate) expect: Facts,
}

/// How the DNS provider, or the certificate issuer, answers.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Service {
    #[default]
    Works,
    Pending,
    Fails,
}

/// What the hub's prober finds at an address.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum AddressState {
    Passes,
    Fails,
    /// The hub has no route to the address.
    Unreachable,
    Unknown,
}

/// Stands in for a loaded WASM plugin. It exports the hooks for which it has an answer.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct FakePlugin {
    /// The answer of each hook. That of `placement` is a list of `{cluster, score, weight}` or `{cluster, reject}`.
    pub(crate) answers: BTreeMap<String, Value>,
    pub(crate) load_error: Option<String>,
    pub(crate) params_error: Option<String>,
    pub(crate) call_error: Option<String>,
    pub(crate) out_of_fuel: bool,
    pub(crate) logs: Vec<String>,
}

/// Reads `NAME` or `NAMESPACE/NAME`.
pub(crate) fn key(name: &str) -> Key {
    Key::parse(name).unwrap_or_else(|| Key::new(NAMESPACE, name))
}

/// Reads `KIND/NAME` or `KIND/NAMESPACE/NAME`. The kind `Cluster` is a cluster's Secret.
pub(crate) fn object_id(reference: &str, declared_kinds: &[Kind]) -> anyhow::Result<ObjectId> {
    let (kind, name) = reference.split_once('/').with_context(|| format!("{reference} is not KIND/NAME"))?;
    let kind_name = if kind == "Cluster" { "Secret" } else { kind };
    let kind = Kind::ALL.iter().chain(declared_kinds).find(|kind| kind.name() == kind_name);
    let kind = *kind.with_context(|| format!("{reference} has an unknown kind"))?;
    Ok(ObjectId::new(kind, if kind.is_namespaced() { key(name) } else { Key::global(name) }))
}

/// Spells out the short forms of an object's fields: `labels`, `annotations`, `created` and `certificate`.
pub(crate) fn expand(id: &ObjectId, fields: &Value) -> anyhow::Result<Value> {
    let mut fields = fields.as_object().with_context(|| format!("{id} must be a map"))?.clone();
    let mut metadata = fields.remove("metadata").unwrap_or_else(|| json!({}));
    for (short, field) in [("labels", "labels"), ("annotations", "annotations"), ("created", "creationTimestamp")] {
        if let Some(value) = fields.remove(short) {
            metadata[field] = value;
        }
    }
    let mut object = id.manifest();
    if let Some(certificate) = fields.remove("certificate") {
        json_patch::merge(&mut object, &Certificate::deserialize(certificate)?.fields_for(id.kind)?);
    }
    for (field, value) in fields {
        if object[&field].is_null() {
            object[&field] = value;
        } else {
            json_patch::merge(&mut object[&field], &value);
        }
    }
    for (field, value) in metadata.as_object().into_iter().flatten() {
        object["metadata"][field] = value.clone();
    }
    Ok(object)
}

/// Fills in the fields that nearly every case would otherwise repeat.
pub(crate) fn add_defaults(reference: &str, id: &ObjectId, object: &mut Value) {
    let set_default = |field: &mut Value, value: Value| {
        if field.is_null() {
            *field = value;
        }
    };
    if reference.starts_with("Cluster/") {
        set_default(&mut object["metadata"]["labels"][names::CLUSTER], json!("true"));
        set_default(&mut object["metadata"]["labels"]["name"], json!(id.key.name));
    } else if id.kind == Kind::Gateway {
        set_default(&mut object["spec"]["gatewayClassName"], json!("pilotage"));
        set_default(&mut object["spec"]["listeners"], json!([{"name": "http", "protocol": "HTTP", "port": 80}]));
    } else if id.kind == Kind::ListenerSet {
        set_default(&mut object["spec"]["parentRef"], json!({"namespace": NAMESPACE, "name": "web"}));
    } else if id.kind.is_route() {
        set_default(&mut object["spec"]["parentRefs"], json!([{"namespace": NAMESPACE, "name": "web"}]));
    } else if id.kind == Kind::GatewayClass {
        set_default(&mut object["spec"]["controllerName"], json!(names::DEFAULT_CONTROLLER));
    } else if Kind::POLICIES.contains(&id.kind) && object["spec"].get("targetRefs").is_none() {
        set_default(&mut object["spec"]["targetSelector"], json!({}));
    }
}
