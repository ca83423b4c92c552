//! `Plugin`.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Condition;

/// Where a plugin comes from, and how it is checked.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "Plugin",
    namespaced,
    status = "PluginStatus",
    category = "pilotage",
    doc = "A WebAssembly plugin that policies can call.",
    printcolumn(name = "Ready", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].status"),
    printcolumn(name = "Reason", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].reason"),
    printcolumn(name = "Hooks", type_ = "string", json_path = ".status.hooks"),
    printcolumn(name = "Digest", type_ = "string", json_path = ".status.digest", priority = "1"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("x-kubernetes-validations" = [
    {
        "rule": "[has(self.source.configMap), has(self.source.oci), has(self.source.url)].exists_one(set, set)",
        "message": "set exactly one of source.configMap, source.oci and source.url",
    },
    {"rule": "!has(self.source.url) || has(self.digest)", "message": "source.url needs a digest"},
]))]
pub struct PluginSpec {
    /// Where the .wasm file is.
    pub source: PluginSource,
    /// The file must have this digest, `sha256:` and 64 hex digits. For a gzipped file it is that of the content.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(pattern(r"^sha256:[0-9a-f]{64}$"))]
    pub digest: Option<String>,
    /// A Secret with credentials for source.oci.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pull_secret_ref: Option<LocalReference>,
    /// The signatures that source.oci must have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verify: Option<Verification>,
}

/// Exactly one place to load a plugin from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PluginSource {
    /// A key in the binaryData of a ConfigMap in this namespace, plain or gzipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub config_map: Option<ConfigMapKey>,
    /// An OCI reference. This version does not load these, and says so in the status.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oci: Option<String>,
    /// An HTTPS URL. This version does not load these, and says so in the status.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

/// One key of a ConfigMap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ConfigMapKey {
    /// The ConfigMap's name.
    #[schemars(length(min = 1, max = 253))]
    pub name: String,
    /// The key. It may be left out when the ConfigMap has only one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

/// An object in the same namespace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LocalReference {
    /// Its name.
    pub name: String,
}

/// The signatures that a plugin must have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Verification {
    /// cosign public keys, as PEM.
    pub public_keys: Vec<String>,
}

/// Whether the hub has loaded a plugin.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PluginStatus {
    /// Ready: whether policies can call it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// The digest of the loaded .wasm file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// The hooks that it exports.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hooks: Vec<String>,
}
