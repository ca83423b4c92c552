//! `TransformPolicy`.

use kube::CustomResource;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::policy::rules;
use crate::{CelVariable, LabelSelector, PolicyCommon, PolicyStatus};

/// How the targeted Gateways are changed on their way to a cluster.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "TransformPolicy",
    namespaced,
    status = "PolicyStatus",
    category = "pilotage",
    doc = "Gives each cluster a Gateway in its own form, by patch, CEL or plugin.",
    label("gateway.networking.k8s.io/policy", "Direct"),
    printcolumn(name = "Accepted", type_ = "string", json_path = ".status.conditions[?(@.type=='Accepted')].status"),
    printcolumn(
        name = "Effect",
        type_ = "string",
        json_path = ".status.ancestors[0].conditions[?(@.type=='Enforced')].reason"
    ),
    printcolumn(name = "Order", type_ = "integer", json_path = ".spec.order"),
    printcolumn(name = "Plugin", type_ = "string", json_path = ".spec.plugin.name"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("x-kubernetes-validations" = rules(&[
    (
        "[has(self.jsonPatch), has(self.mergePatch), has(self.cel), has(self.plugin)].exists_one(set, set)",
        "set exactly one of jsonPatch, mergePatch, cel and plugin",
    ),
    (
        "!has(self.cel) || [has(self.cel.jsonPatch), has(self.cel.mergePatch), has(self.cel.applyConfiguration)].exists_one(set, set)",
        "set exactly one of cel.jsonPatch, cel.mergePatch and cel.applyConfiguration",
    ),
    ("!has(self.kinds) || !('Secret' in self.kinds)", "Secrets cannot be transformed"),
])))]
pub struct TransformPolicySpec {
    /// What every policy has.
    #[serde(flatten)]
    pub common: PolicyCommon,
    /// Only what goes to clusters with these labels is transformed. Absent is every cluster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster_selector: Option<LabelSelector>,
    /// The kinds of object to transform: Gateway, ListenerSet, HTTPRoute, GRPCRoute, ConfigMap for the CA certificates that a
    /// Gateway names, or a kind of attached policy, such as RateLimitPolicy.
    #[serde(default = "gateway_only")]
    #[schemars(length(min = 1, max = 16), inner(length(max = 63)))]
    pub kinds: Vec<String>,
    /// Policies run by rising order, then by name. Shared ones run after the tenant's.
    #[serde(default)]
    #[schemars(range(min = i32::MIN, max = i32::MAX))]
    pub order: i32,
    /// A JSON Patch (RFC 6902). One with a null in a value needs `kubectl apply --server-side`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "json_patch")]
    pub json_patch: Option<Vec<Value>>,
    /// A JSON merge patch (RFC 7386). One that removes a field with a null needs `kubectl apply --server-side`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "merge_patch")]
    pub merge_patch: Option<Value>,
    /// Expressions over `object`, `cluster`, `gateway` and `params` that make a patch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cel: Option<TransformCel>,
}

/// The transform hook in CEL.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TransformCel {
    /// Values that the expressions read as `variables.NAME`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub variables: Vec<CelVariable>,
    /// False leaves the object as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    /// Gives a JSON Patch: a list of operations.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub json_patch: Option<String>,
    /// Gives a JSON merge patch: a map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub merge_patch: Option<String>,
    /// Gives the fields to set, as `Object{...}` or a map. Listeners are merged by name, and other lists are replaced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apply_configuration: Option<String>,
}

fn gateway_only() -> Vec<String> {
    vec!["Gateway".to_owned()]
}

fn json_patch(_: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "type": "array",
        "items": {
            "type": "object",
            "required": ["op", "path"],
            // RFC 6902, section 4: members that an operation does not define must be ignored.
            "x-kubernetes-preserve-unknown-fields": true,
            "properties": {
                "op": {"description": "What to do.", "type": "string", "enum": ["add", "remove", "replace", "move", "copy", "test"]},
                "path": {"description": "Where, as a JSON Pointer: ~1 stands for a slash in a key.", "type": "string"},
                "from": {"description": "The source of a move or a copy.", "type": "string"},
                "value": {"description": "Any JSON, for add, replace and test.", "nullable": true, "x-kubernetes-preserve-unknown-fields": true},
            },
        },
    })
}

fn merge_patch(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": "object", "x-kubernetes-preserve-unknown-fields": true})
}
