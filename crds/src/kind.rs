//! The kinds of object that Pilotage reads or writes.

use std::fmt;
use std::str::FromStr;
use std::sync::{PoisonError, RwLock};

use serde_json::Value;

/// Pilotage's API group.
pub const GROUP: &str = "pilotage.dev";
/// Gateway API's group.
pub const GATEWAY_GROUP: &str = "gateway.networking.k8s.io";

const RBAC: &str = "rbac.authorization.k8s.io";
const MULTICLUSTER: &str = "multicluster.x-k8s.io";

/// The declared kinds. Each is leaked once, so that a [`Kind`] can stay `Copy`.
static DECLARED: RwLock<Vec<&'static DeclaredKind>> = RwLock::new(Vec::new());

/// A namespaced kind of policy that the admin has declared, and about which Pilotage knows nothing else.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeclaredKind {
    name: String,
    group: String,
    version: String,
    plural: String,
}

/// Defines [`Kind`] from a table. The rows of the second part also define [`PolicyKind`].
macro_rules! kinds {
    (
        others { $($kind:ident: $group:expr, $version:literal, $plural:literal, $namespaced:literal;)* }
        policies { $($policy:ident as $short:ident: $policy_plural:literal;)* }
        after_policies { $($late:ident: $late_plural:literal;)* }
    ) => {
        kinds! {
            $($kind: $group, $version, $plural, $namespaced;)*
            $($policy: GROUP, "v1alpha1", $policy_plural, true;)*
            $($late: GROUP, "v1alpha1", $late_plural, true;)*
        }

        /// One of Pilotage's kinds of policy. Code that treats them differently matches on this without a wildcard
        /// arm, so that the compiler points out every place that a new kind needs.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum PolicyKind {
            $(#[doc = concat!("`", stringify!($policy), "`")] $short,)*
        }

        impl PolicyKind {
            /// The same kind among all kinds.
            pub fn kind(self) -> Kind {
                match self { $(Self::$short => Kind::$policy,)* }
            }
        }

        impl Kind {
            /// The kinds of policy.
            pub const POLICIES: [Self; [$($policy_plural),*].len()] = [$(Self::$policy),*];

            /// Which kind of policy this is, if it is one of Pilotage's.
            pub fn policy(self) -> Option<PolicyKind> {
                match self { $(Self::$policy => Some(PolicyKind::$short),)* _ => None }
            }
        }
    };
    ($($kind:ident: $group:expr, $version:literal, $plural:literal, $namespaced:literal;)*) => {
        /// A kind of Kubernetes object.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind {
            $(#[doc = concat!("`", $plural, "`")] $kind,)*
            /// A kind that was declared with [`str::parse`].
            Declared(&'static DeclaredKind),
        }

        impl Kind {
            /// Every kind that is built in.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The value of `kind`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => stringify!($kind),)* Self::Declared(kind) => &kind.name }
            }

            /// The API group; empty for the core group.
            pub fn group(self) -> &'static str {
                match self { $(Self::$kind => $group,)* Self::Declared(kind) => &kind.group }
            }

            /// The version that Pilotage reads and writes.
            pub fn version(self) -> &'static str {
                match self { $(Self::$kind => $version,)* Self::Declared(kind) => &kind.version }
            }

            /// The resource name in URLs and RBAC rules.
            pub fn plural(self) -> &'static str {
                match self { $(Self::$kind => $plural,)* Self::Declared(kind) => &kind.plural }
            }

            /// Whether objects of this kind live in a namespace.
            pub fn is_namespaced(self) -> bool {
                match self { $(Self::$kind => $namespaced,)* Self::Declared(_) => true }
            }
        }
    };
}

kinds! {
others {
    Namespace: "", "v1", "namespaces", false;
    Node: "", "v1", "nodes", false;
    Pod: "", "v1", "pods", true;
    Secret: "", "v1", "secrets", true;
    ConfigMap: "", "v1", "configmaps", true;
    ServiceAccount: "", "v1", "serviceaccounts", true;
    Event: "", "v1", "events", true;
    Service: "", "v1", "services", true;
    EndpointSlice: "discovery.k8s.io", "v1", "endpointslices", true;
    PodDisruptionBudget: "policy", "v1", "poddisruptionbudgets", true;
    ValidatingWebhookConfiguration: "admissionregistration.k8s.io", "v1", "validatingwebhookconfigurations", false;
    SubjectAccessReview: "authorization.k8s.io", "v1", "subjectaccessreviews", false;
    IngressClass: "networking.k8s.io", "v1", "ingressclasses", false;
    Ingress: "networking.k8s.io", "v1", "ingresses", true;
    NetworkPolicy: "networking.k8s.io", "v1", "networkpolicies", true;
    ServiceCIDR: "networking.k8s.io", "v1", "servicecidrs", false;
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
    ListenerSet: GATEWAY_GROUP, "v1", "listenersets", true;
    HTTPRoute: GATEWAY_GROUP, "v1", "httproutes", true;
    GRPCRoute: GATEWAY_GROUP, "v1", "grpcroutes", true;
    ClusterProfile: MULTICLUSTER, "v1alpha1", "clusterprofiles", true;
    PlacementDecision: MULTICLUSTER, "v1alpha1", "placementdecisions", true;
    RateLimitPolicy: "kuadrant.io", "v1", "ratelimitpolicies", true;
    AuthPolicy: "kuadrant.io", "v1", "authpolicies", true;
    Limitador: "limitador.kuadrant.io", "v1alpha1", "limitadors", true;
    Certificate: "cert-manager.io", "v1", "certificates", true;
    DNSEndpoint: "externaldns.k8s.io", "v1alpha1", "dnsendpoints", true;
}
policies {
    PlacementPolicy as Placement: "placementpolicies";
    TransformPolicy as Transform: "transformpolicies";
    CertificatePolicy as Certificate: "certificatepolicies";
    DNSHealthCheck as Health: "dnshealthchecks";
    RolloutPolicy as Rollout: "rolloutpolicies";
}
after_policies {
    ManagedZone: "managedzones";
    DNSRecord: "dnsrecords";
    Plugin: "plugins";
    GatewayPlacement: "gatewayplacements";
    Delivery: "deliveries";
    DeliveryPart: "deliveryparts";
    ClusterDecision: "clusterdecisions";
    TenantView: "tenantviews";
    ZoneCopy: "zonecopies";
    ProbeSet: "probesets";
}
}

impl Kind {
    /// The kinds of other projects' policies that are delivered with their gateway by default.
    pub const ATTACHED: [Self; 2] = [Self::RateLimitPolicy, Self::AuthPolicy];

    /// The kinds of route that can be delivered with their gateway.
    pub const ROUTES: [Self; 2] = [Self::HTTPRoute, Self::GRPCRoute];

    /// Whether this is one of [`Self::ROUTES`].
    pub fn is_route(self) -> bool {
        Self::ROUTES.contains(&self)
    }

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
        Self::named(group, name)
    }

    fn named(group: &str, name: &str) -> Option<Self> {
        let is_meant = |kind: &Self| kind.name() == name && kind.group() == group;
        Self::ALL.iter().copied().find(is_meant).or_else(|| {
            DECLARED.read().unwrap_or_else(PoisonError::into_inner).iter().copied().map(Self::Declared).find(is_meant)
        })
    }
}

impl FromStr for Kind {
    type Err = String;

    /// Declares a kind of attached policy, given as `Kind.version.group/plural`. From then on [`Self::of`] knows it.
    fn from_str(text: &str) -> Result<Self, String> {
        let is_word = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_alphabetic())
                && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte))
        };
        let parts = text.split_once('/').and_then(|(kind, plural)| {
            let (name, rest) = kind.split_once('.')?;
            let (version, group) = rest.split_once('.')?;
            Some([name, version, group, plural]).filter(|parts| parts.iter().all(|part| is_word(part)))
        });
        let [name, version, group, plural] = parts.ok_or(
            "give Kind.version.group/plural, as in BackendTrafficPolicy.v1alpha1.gateway.envoyproxy.io/backendtrafficpolicies",
        )?;
        match Self::named(group, name) {
            Some(known) if !matches!(known, Self::Declared(_)) && !Self::ATTACHED.contains(&known) => {
                Err(format!("a {known} is no policy that can follow a gateway"))
            }
            Some(known) if (known.version(), known.plural()) == (version, plural) => Ok(known),
            Some(known) => {
                Err(format!("{known} is already known as {known}.{}.{group}/{}", known.version(), known.plural()))
            }
            None => {
                let [name, version, group, plural] = [name, version, group, plural].map(str::to_owned);
                let kind = &*Box::leak(Box::new(DeclaredKind { name, group, version, plural }));
                DECLARED.write().unwrap_or_else(PoisonError::into_inner).push(kind);
                Ok(Self::Declared(kind))
            }
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
