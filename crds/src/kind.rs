//! The kinds of object that Pilotage reads or writes.

use std::fmt;

use serde_json::Value;

use crate::names::{GATEWAY_GROUP, GROUP};

const RBAC: &str = "rbac.authorization.k8s.io";

macro_rules! kinds {
    ($($kind:ident: $group:expr, $version:literal, $plural:literal, $namespaced:literal;)*) => {
        /// A kind of Kubernetes object.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = concat!("`", $plural, "`")] $kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The value of `kind`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => stringify!($kind),)* }
            }

            /// The API group; empty for the core group.
            pub fn group(self) -> &'static str {
                match self { $(Self::$kind => $group,)* }
            }

            /// The version that Pilotage reads and writes.
            pub fn version(self) -> &'static str {
                match self { $(Self::$kind => $version,)* }
            }

            /// The resource name in URLs and RBAC rules.
            pub fn plural(self) -> &'static str {
                match self { $(Self::$kind => $plural,)* }
            }

            /// Whether objects of this kind live in a namespace.
            pub fn is_namespaced(self) -> bool {
                match self { $(Self::$kind => $namespaced,)* }
            }
        }
    };
}

kinds! {
    Namespace: "", "v1", "namespaces", false;
    Secret: "", "v1", "secrets", true;
    ConfigMap: "", "v1", "configmaps", true;
    ServiceAccount: "", "v1", "serviceaccounts", true;
    Event: "", "v1", "events", true;
    Deployment: "apps", "v1", "deployments", true;
    Lease: "coordination.k8s.io", "v1", "leases", true;
    Role: RBAC, "v1", "roles", true;
    RoleBinding: RBAC, "v1", "rolebindings", true;
    ClusterRole: RBAC, "v1", "clusterroles", false;
    ClusterRoleBinding: RBAC, "v1", "clusterrolebindings", false;
    CustomResourceDefinition: "apiextensions.k8s.io", "v1", "customresourcedefinitions", false;
    GatewayClass: GATEWAY_GROUP, "v1", "gatewayclasses", false;
    ReferenceGrant: GATEWAY_GROUP, "v1beta1", "referencegrants", true;
    Gateway: GATEWAY_GROUP, "v1", "gateways", true;
    Certificate: "cert-manager.io", "v1", "certificates", true;
    DNSEndpoint: "externaldns.k8s.io", "v1alpha1", "dnsendpoints", true;
    PlacementPolicy: GROUP, "v1alpha1", "placementpolicies", true;
    TransformPolicy: GROUP, "v1alpha1", "transformpolicies", true;
    CertificatePolicy: GROUP, "v1alpha1", "certificatepolicies", true;
    DNSHealthCheck: GROUP, "v1alpha1", "dnshealthchecks", true;
    ManagedZone: GROUP, "v1alpha1", "managedzones", true;
    DNSRecord: GROUP, "v1alpha1", "dnsrecords", true;
    Plugin: GROUP, "v1alpha1", "plugins", true;
    GatewayPlacement: GROUP, "v1alpha1", "gatewayplacements", true;
    Delivery: GROUP, "v1alpha1", "deliveries", true;
}

impl Kind {
    /// The kinds of policy, one for each hook.
    pub const POLICIES: [Self; 4] =
        [Self::PlacementPolicy, Self::TransformPolicy, Self::CertificatePolicy, Self::DNSHealthCheck];

    /// The value of `apiVersion`.
    pub fn api_version(self) -> String {
        match self.group() {
            "" => self.version().to_owned(),
            group => format!("{group}/{}", self.version()),
        }
    }

    /// The kind of an object, in whichever version.
    pub fn of(object: &Value) -> Option<Self> {
        let group = object["apiVersion"].as_str()?.rsplit_once('/').map_or("", |(group, _)| group);
        let name = object["kind"].as_str()?;
        Self::ALL.iter().copied().find(|kind| kind.name() == name && kind.group() == group)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
