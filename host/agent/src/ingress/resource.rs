//! The parts of an Ingress that the agent reads and writes.
//!
//! k8s-openapi's types drop the fields that they do not know, and a newer Kubernetes may add some. So paths, backends
//! and addresses, which the agent passes from one Ingress to another, have types here that keep every field.

use k8s_openapi::api::networking::v1::IngressTLS;
use pilotage_crds::Address;
use pilotage_model::ManifestExt;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct IngressSpec {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) ingress_class_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) default_backend: Option<Value>,
    pub(super) rules: Vec<IngressRule>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) tls: Vec<IngressTLS>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct IngressRule {
    /// An empty host stands for every host.
    pub(super) host: String,
    #[serde(skip_serializing_if = "HttpRule::is_empty")]
    pub(super) http: HttpRule,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct HttpRule {
    pub(super) paths: Vec<IngressPath>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct IngressPath {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) path_type: Option<String>,
    #[serde(default)]
    pub(super) backend: Value,
    #[serde(flatten)]
    other_fields: Map<String, Value>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct IngressStatus {
    load_balancer: LoadBalancerStatus,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct LoadBalancerStatus {
    ingress: Vec<IngressAddress>,
}

/// One entry of `status.loadBalancer.ingress`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct IngressAddress {
    #[serde(skip_serializing_if = "Option::is_none")]
    ip: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hostname: Option<String>,
    #[serde(flatten)]
    other_fields: Map<String, Value>,
}

impl IngressSpec {
    /// Reads the spec of a whole Ingress, which the API server has validated.
    pub(super) fn of(ingress: &Value) -> Self {
        Self::deserialize(ingress.spec()).unwrap_or_default()
    }

    /// Returns the entry of `tls` that lists `host`, or else the one that lists a wildcard for it, or else one that
    /// lists no hosts.
    pub(super) fn tls_for(&self, host: &str) -> Option<&IngressTLS> {
        let listing = |name: &str| self.tls.iter().find(|entry| entry.hosts.iter().flatten().any(|host| host == name));
        listing(host)
            .or_else(|| listing(&format!("*.{}", host.split_once('.')?.1)))
            .or_else(|| self.tls.iter().find(|entry| entry.hosts.as_ref().is_none_or(Vec::is_empty)))
    }
}

impl HttpRule {
    fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }
}

impl IngressPath {
    /// Returns the path that sends every request to `backend`.
    pub(super) fn catch_all(backend: Value) -> Self {
        Self { path: Some("/".to_owned()), path_type: Some("Prefix".to_owned()), backend, other_fields: Map::new() }
    }

    pub(super) fn is_catch_all(&self) -> bool {
        self.path_type.as_deref() != Some("Exact") && matches!(self.path.as_deref(), None | Some("" | "/"))
    }
}

impl IngressStatus {
    pub(super) fn with_addresses(addresses: &[IngressAddress]) -> Self {
        Self { load_balancer: LoadBalancerStatus { ingress: addresses.to_vec() } }
    }

    /// Reads the addresses in the status of a whole Ingress.
    pub(super) fn addresses_of(ingress: &Value) -> Vec<IngressAddress> {
        let mut addresses = Self::deserialize(ingress.status()).unwrap_or_default().load_balancer.ingress;
        // The cache keeps this list for every Ingress, and it usually has one entry.
        addresses.shrink_to_fit();
        addresses
    }
}

impl IngressAddress {
    /// Converts the entry to an address of a Gateway. An IP address is preferred to a hostname.
    pub(super) fn to_gateway_address(&self) -> Option<Address> {
        let (kind, value) = match (&self.ip, &self.hostname) {
            (Some(ip), _) if !ip.is_empty() => ("IPAddress", ip),
            (_, Some(hostname)) if !hostname.is_empty() => ("Hostname", hostname),
            _ => return None,
        };
        Some(Address { kind: kind.to_owned(), value: value.clone() })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_host_keeps_the_closest_of_its_own_tls_entries() {
        let tls = json!([{}, {"hosts": ["*.a.test"]}, {"hosts": ["www.a.test"]}]);
        let mut spec = IngressSpec::of(&json!({"spec": {"tls": tls}}));
        for (host, entry) in [("www.a.test", 2), ("x.a.test", 1), ("*.a.test", 1), ("x.y.a.test", 0), ("a.test", 0)] {
            assert_eq!(spec.tls_for(host), Some(&spec.tls[entry]), "{host}");
        }
        spec.tls.remove(0);
        assert_eq!(spec.tls_for("a.test"), None);
    }
}
