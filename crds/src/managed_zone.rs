//! `ManagedZone`.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Condition, IssuerReference, LocalReference};

/// A domain whose hosts get DNS records and certificates. In the hub's namespace, it gives each tenant a subdomain.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "ManagedZone",
    namespaced,
    status = "ManagedZoneStatus",
    category = "pilotage",
    doc = "A DNS zone in which the hub publishes the hosts of Gateways.",
    printcolumn(name = "Domain", type_ = "string", json_path = ".spec.domainName"),
    printcolumn(name = "Provider", type_ = "string", json_path = ".spec.provider.type"),
    printcolumn(name = "Ready", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].status"),
    printcolumn(name = "Reason", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].reason"),
    printcolumn(name = "Records", type_ = "integer", json_path = ".status.recordCount"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("x-kubernetes-validations" = [{
    "rule": "self.domainName == oldSelf.domainName && self.provider.type == oldSelf.provider.type \
             && (has(self.provider.id) ? has(oldSelf.provider.id) && self.provider.id == oldSelf.provider.id : !has(oldSelf.provider.id))",
    "message": "domainName, provider.type and provider.id cannot change, or records would be left behind; make a new zone",
}, {
    "rule": "has(self.provider.secretRef) || !has(oldSelf.provider.secretRef)",
    "message": "provider.secretRef can name another Secret, but cannot be removed",
}, {
    "rule": "has(self.controllerName) ? has(oldSelf.controllerName) && self.controllerName == oldSelf.controllerName : !has(oldSelf.controllerName)",
    "message": "controllerName cannot change, or records would be left behind; make a new zone",
}]))]
pub struct ManagedZoneSpec {
    /// The zone's domain, such as example.com.
    #[schemars(length(min = 1, max = 254))]
    pub domain_name: String,
    /// Who serves the zone.
    #[serde(default)]
    pub provider: ZoneProvider,
    /// Who issues certificates for its hosts, unless a CertificatePolicy names another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub issuer_ref: Option<IssuerReference>,
    /// How long resolvers may keep an answer, in seconds.
    #[serde(default = "default_ttl")]
    #[schemars(range(min = 1, max = 86400))]
    pub ttl: u32,
    /// Where several hubs share a cluster: the one that serves the zone. Absent is the hub whose namespace the zone
    /// is in, or else the one that runs without --named-zones-only.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 253))]
    pub controller_name: Option<String>,
}

/// Who serves a zone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ZoneProvider {
    /// Embedded is the hub's own name server.
    #[serde(rename = "type", default)]
    pub kind: ProviderKind,
    /// The Secret with the provider's credentials. Only a zone in the hub's namespace can use the hub's own instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret_ref: Option<LocalReference>,
    /// The provider's id of an existing zone to adopt. An adopted zone is never deleted.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 256))]
    pub id: Option<String>,
    /// For ExternalDNS with its AWS provider: whether to ask it for weighted records.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aws_weights: bool,
    /// For ExternalDNS: the servers, as HOST or HOST:PORT, whose answers confirm a change. Absent is the domain's NS records.
    /// With an empty list, a change counts as soon as ExternalDNS has read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 8), inner(length(min = 1, max = 260)))]
    pub name_servers: Option<Vec<String>>,
}

/// A kind of DNS provider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the variants are their own description")]
pub enum ProviderKind {
    #[default]
    Embedded,
    Route53,
    RFC2136,
    ExternalDNS,
}

/// The state of a zone at its provider.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ManagedZoneStatus {
    /// Ready: whether the zone is accepted and its provider answers. Delegable, for an Embedded zone: whether resolvers can find its name servers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// The provider that serves it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider: Option<ProviderKind>,
    /// The provider's id for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The name servers to delegate the domain to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub name_servers: Vec<String>,
    /// How many records the hub has in it.
    #[serde(default)]
    pub record_count: u32,
}

fn default_ttl() -> u32 {
    60
}
