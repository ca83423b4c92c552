//! `CertificatePolicy`.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::policy::rules;
use crate::{CelVariable, PolicyCommon, PolicyStatus};

/// Which certificate serves each listener of the targeted Gateways that has no Secret of its own.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "CertificatePolicy",
    namespaced,
    status = "PolicyStatus",
    category = "pilotage",
    doc = "Chooses the certificates of listeners, by name, CEL or plugin.",
    label("gateway.networking.k8s.io/policy", "Direct"),
    printcolumn(name = "Accepted", type_ = "string", json_path = ".status.conditions[?(@.type=='Accepted')].status"),
    printcolumn(
        name = "Effect",
        type_ = "string",
        json_path = ".status.ancestors[0].conditions[?(@.type=='Enforced')].reason"
    ),
    printcolumn(name = "Issuer", type_ = "string", json_path = ".spec.issuerRef.kind"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("x-kubernetes-validations" = rules(&[("!(has(self.cel) && has(self.plugin))", "set cel or plugin, not both")])))]
pub struct CertificatePolicySpec {
    /// What every policy has.
    #[serde(flatten)]
    pub common: PolicyCommon,
    /// Who issues. Absent is the zone's issuer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub issuer_ref: Option<IssuerReference>,
    /// For the built-in rule: the first of these that covers a host is issued, or else the host itself.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100), inner(length(max = 253)))]
    pub names: Vec<String>,
    /// An expression over `host`, `listener`, `zone`, `certificates`, `gateway` and `params`, in place of `plugin`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cel: Option<CertificateCel>,
}

/// The certificate hook in CEL.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CertificateCel {
    /// Values that the expression reads as `variables.NAME`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub variables: Vec<CelVariable>,
    /// Gives {"issue": [NAME, ...]}, which may have an "issuerRef" too, or {"use": SECRET} for one of `certificates`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub select: Option<String>,
}

/// An issuer of certificates.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("x-kubernetes-validations" = [
    {"rule": "self.kind == 'Embedded' || (has(self.name) && self.name != '')", "message": "name is required, unless kind is Embedded"},
    {
        "rule": "self.kind in ['Embedded', 'Issuer', 'ClusterIssuer'] || (has(self.group) && !(self.group in ['', 'cert-manager.io']))",
        "message": "kind must be Embedded, Issuer or ClusterIssuer, unless group is an outside issuer's",
    },
]))]
pub struct IssuerReference {
    /// The issuer's API group. Absent is cert-manager.io.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 253))]
    pub group: String,
    /// Embedded for the hub's own CA; otherwise a kind of cert-manager's, such as Issuer or ClusterIssuer.
    #[serde(default = "issuer")]
    #[schemars(length(min = 1, max = 63))]
    pub kind: String,
    /// The issuer's name. Embedded has none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 253))]
    pub name: String,
}

impl IssuerReference {
    /// Whether this is the hub's own CA.
    pub fn is_embedded(&self) -> bool {
        self.kind == "Embedded"
    }
}

fn issuer() -> String {
    "Issuer".to_owned()
}
