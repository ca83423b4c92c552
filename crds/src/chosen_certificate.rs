//! What a GatewayPlacement remembers of its listeners' certificates.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::IssuerReference;

/// The certificate that a listener is delivered with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChosenCertificate {
    /// The listener's name.
    pub listener: String,
    /// The Secret, in the Gateway's namespace.
    pub secret: String,
    /// The names on the certificate.
    pub dns_names: Vec<String>,
    /// Who issues it. Absent for a Secret of the tenant's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub issuer_ref: Option<IssuerReference>,
}

/// A key that was fit for a listener.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GoodKey {
    /// The listener's name.
    pub listener: String,
    /// The listener's hostname.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hostname: Option<String>,
    /// The Secret, as namespace/name.
    pub secret: String,
    /// When its certificate runs out.
    pub not_after: String,
}
