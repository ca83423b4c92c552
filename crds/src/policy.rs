//! What every kind of policy has.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::kind::GATEWAY_GROUP;
use crate::{Condition, LabelSelector};

/// The pattern of a duration, such as `1m30s`.
pub(crate) const DURATION: &str = r"^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$";
const IDENTIFIER: &str = "^[A-Za-z_][A-Za-z0-9_]*$";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs, reason = "a description here would replace that of each policy's spec")]
pub struct PolicyTargets {
    /// The Gateways that this policy applies to, by name. Set this or targetSelector.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 256))]
    pub target_refs: Option<Vec<TargetReference>>,
    /// The Gateways that this policy applies to, by label; {} is all. Set this or targetRefs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_selector: Option<LabelSelector>,
    /// For a policy in the hub's namespace: the tenants that it binds. Absent is every tenant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace_selector: Option<LabelSelector>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "a description here would replace that of each policy's spec")]
pub struct PolicyCommon {
    /// The Gateways that this policy applies to.
    #[serde(flatten)]
    pub targets: PolicyTargets,
    /// Any JSON. CEL reads it as `params`, and a plugin gets it with its input.
    #[serde(default = "empty_object")]
    #[schemars(schema_with = "any_json")]
    pub params: Value,
    /// More entries of `params`, each from a ConfigMap. A missing or broken one holds the Gateways.
    #[serde(default, rename = "paramsFrom", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub params_from: Vec<ParamsSource>,
    /// How often the hook runs although nothing has changed, from 10s to 720h. It then gets `now`, rounded down to this.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 32), pattern(DURATION))]
    pub tick: Option<String>,
    /// The plugin that decides, in place of `cel`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plugin: Option<PluginReference>,
    /// Enforce, or Shadow for a policy that changes nothing, and reports in its status what it would change if it won.
    #[serde(default)]
    pub mode: Mode,
}

/// An entry of `params` that another object keeps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ParamsSource {
    /// The hook reads the value as `params.NAME`.
    #[schemars(length(max = 63), pattern(IDENTIFIER))]
    pub name: String,
    /// Where the value is.
    pub config_map: ParamsConfigMap,
}

/// An entry of a ConfigMap, in YAML or JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ParamsConfigMap {
    /// The ConfigMap's name.
    #[schemars(length(min = 1, max = 253))]
    pub name: String,
    /// The entry's key.
    #[schemars(length(min = 1, max = 253))]
    pub key: String,
    /// Whether the ConfigMap is in the hub's namespace rather than the policy's. It then needs the label
    /// pilotage.dev/params: "true".
    #[serde(default)]
    pub shared: bool,
}

/// A value that a policy's expressions share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CelVariable {
    /// The expressions and the later variables read it as `variables.NAME`.
    #[schemars(length(max = 63), pattern(IDENTIFIER))]
    pub name: String,
    /// Its expression. An error in it counts only where the variable is read.
    pub expression: String,
}

/// A Gateway that a policy applies to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TargetReference {
    /// The target's API group.
    #[serde(default = "gateway_group")]
    #[schemars(extend("enum" = [GATEWAY_GROUP]))]
    pub group: String,
    /// The target's kind.
    #[serde(default = "gateway_kind")]
    #[schemars(extend("enum" = ["Gateway"]))]
    pub kind: String,
    /// The Gateway's name.
    #[schemars(length(min = 1, max = 253))]
    pub name: String,
}

/// A Plugin that a policy calls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PluginReference {
    /// The Plugin's name.
    #[schemars(length(min = 1, max = 253))]
    pub name: String,
    /// Whether the Plugin is in the hub's namespace rather than the policy's.
    #[serde(default)]
    pub shared: bool,
}

/// Whether a policy takes effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the field describes the variants")]
pub enum Mode {
    #[default]
    Enforce,
    Shadow,
}

/// What the hub made of a policy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PolicyStatus {
    /// Accepted: whether the policy is well formed and its CEL compiles.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// The hub that wrote `conditions`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub controller_name: String,
    /// Its effect on each Gateway, those in trouble first. Past 16, the messages say how many are left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    pub ancestors: Vec<Ancestor>,
}

/// A policy's effect on one Gateway.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Ancestor {
    /// The Gateway.
    pub ancestor_ref: AncestorReference,
    /// The hub that wrote this entry.
    pub controller_name: String,
    /// Accepted: whether the policy applies to the Gateway. Enforced: whether its result is in use.
    #[schemars(length(max = 8))]
    pub conditions: Vec<Condition>,
}

/// The Gateway that a status entry is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AncestorReference {
    /// Its API group.
    pub group: String,
    /// Its kind.
    pub kind: String,
    /// Its namespace.
    pub namespace: String,
    /// Its name.
    pub name: String,
}

pub(crate) fn any_json(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"x-kubernetes-preserve-unknown-fields": true})
}

/// The validation rules of a policy's spec: the one that all have, then `own`.
pub(crate) fn rules(own: &[(&str, &str)]) -> Value {
    let targets =
        ("has(self.targetRefs) != has(self.targetSelector)", "set exactly one of targetRefs and targetSelector");
    [targets].iter().chain(own).map(|(rule, message)| json!({"rule": rule, "message": message})).collect()
}

fn empty_object() -> Value {
    json!({})
}

fn gateway_group() -> String {
    GATEWAY_GROUP.to_owned()
}

fn gateway_kind() -> String {
    "Gateway".to_owned()
}
