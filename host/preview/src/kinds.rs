//! Says what each kind means to a preview, and tells the documents that matter from unrelated or misspelt ones.

use pilotage_crds::Kind;
use pilotage_crds::names::{self, GATEWAY_GROUP, GROUP};
use pilotage_model::text::{closest, did_you_mean, truncate};
use serde_json::Value;

/// The field to fix and the message, for a document that has a wrong `kind` or `apiVersion`.
pub(crate) type KindError = (&'static str, String);

/// The part that a kind plays in a preview. Other modules match on this rather than on [`Kind`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Gateway,
    GatewayClass,
    Namespace,
    /// A cluster's registration, or a certificate or credentials.
    Secret,
    ConfigMap,
    ClusterProfile,
    /// One of our own policies, which the planner evaluates.
    Policy,
    /// Another project's policy, which is delivered with the gateway that it targets.
    AttachedPolicy,
    Plugin,
    Zone,
    ListenerSet,
    Route,
    ReferenceGrant,
    /// The hub's stored decision for a gateway.
    Placement,
    DnsRecord,
    /// An object in a cluster's mailbox.
    MailboxObject,
    /// A kind that no plan depends on.
    Unused,
}

impl Role {
    /// Every kind is named here, so that adding a kind does not compile until previews know its role.
    pub(crate) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Gateway => Self::Gateway,
            Kind::GatewayClass => Self::GatewayClass,
            Kind::Namespace => Self::Namespace,
            Kind::Secret => Self::Secret,
            Kind::ConfigMap => Self::ConfigMap,
            Kind::PlacementPolicy
            | Kind::TransformPolicy
            | Kind::CertificatePolicy
            | Kind::DNSHealthCheck
            | Kind::RolloutPolicy => Self::Policy,
            Kind::RateLimitPolicy | Kind::AuthPolicy | Kind::Declared(_) => Self::AttachedPolicy,
            Kind::Plugin => Self::Plugin,
            Kind::ManagedZone => Self::Zone,
            Kind::ListenerSet => Self::ListenerSet,
            Kind::HTTPRoute | Kind::GRPCRoute => Self::Route,
            Kind::ClusterProfile => Self::ClusterProfile,
            Kind::ReferenceGrant => Self::ReferenceGrant,
            Kind::GatewayPlacement => Self::Placement,
            Kind::DNSRecord => Self::DnsRecord,
            Kind::Delivery | Kind::DeliveryPart | Kind::Lease => Self::MailboxObject,
            Kind::ServiceAccount
            | Kind::Event
            | Kind::Node
            | Kind::Service
            | Kind::EndpointSlice
            | Kind::PlacementDecision
            | Kind::ClusterDecision
            | Kind::TenantView
            | Kind::ZoneCopy
            | Kind::ProbeSet
            | Kind::Pod
            | Kind::NetworkPolicy
            | Kind::ServiceCIDR
            | Kind::PodDisruptionBudget
            | Kind::ValidatingWebhookConfiguration
            | Kind::SubjectAccessReview
            | Kind::IngressClass
            | Kind::Ingress
            | Kind::Deployment
            | Kind::Role
            | Kind::RoleBinding
            | Kind::ClusterRole
            | Kind::ClusterRoleBinding
            | Kind::CustomResourceDefinition
            | Kind::Limitador
            | Kind::Certificate
            | Kind::DNSEndpoint => Self::Unused,
        }
    }
}

/// Whether this is one of Pilotage's own kinds of policy.
pub fn is_policy(kind: Kind) -> bool {
    Role::of(kind) == Role::Policy
}

/// Returns the kind of a document, or `None` if the document cannot affect a plan.
pub(crate) fn classify(document: &Value) -> Result<Option<Kind>, KindError> {
    let api_version = document["apiVersion"].as_str().unwrap_or_default();
    let (group, version) = api_version.rsplit_once('/').unwrap_or(("", api_version));
    let name = truncate(document["kind"].as_str().unwrap_or_default(), 80);
    let names_in =
        |group: &'static str| Kind::ALL.iter().filter(move |kind| kind.group() == group).map(|kind| kind.name());
    let wrong_version = |kind: Kind| Err(("apiVersion", format!("a {kind} needs apiVersion: {}", kind.api_version())));

    if let Some(kind) = Kind::of(document) {
        let is_served =
            version == kind.version() || (kind.group() == GATEWAY_GROUP && ["v1", "v1beta1"].contains(&version));
        let is_read = [GROUP, GATEWAY_GROUP].contains(&kind.group())
            || [Kind::Secret, Kind::ConfigMap, Kind::Namespace, Kind::ClusterProfile].contains(&kind)
            || Role::of(kind) == Role::AttachedPolicy
            || (kind == Kind::Lease
                && names::is_mailbox(document["metadata"]["namespace"].as_str().unwrap_or_default()));
        return if is_read && !is_served { wrong_version(kind) } else { Ok(is_read.then_some(kind)) };
    }
    if group == GROUP {
        let hint = did_you_mean(&name, names_in(GROUP));
        let hint = if hint.is_empty() {
            format!("; this version has {}", names_in(GROUP).collect::<Vec<_>>().join(", "))
        } else {
            hint
        };
        return Err(("kind", format!("{GROUP} has no kind {name:?}{hint}")));
    }
    // Other projects use the same kind names, such as Istio's Gateway. Only a group that resembles ours is a typo.
    let resembles = |ours: &str| {
        let is_upstream = ours == GATEWAY_GROUP && group.ends_with("k8s.io");
        group.is_empty() || closest(group, [ours]).is_some() || group.starts_with("pilotage") || is_upstream
    };
    let same_name = Kind::ALL.iter().find(|kind| kind.name() == name && [GROUP, GATEWAY_GROUP].contains(&kind.group()));
    if let Some(kind) = same_name.filter(|kind| resembles(kind.group())) {
        return wrong_version(*kind);
    }
    let labels = &document["metadata"]["labels"];
    let is_cluster = !labels[names::CLUSTER].is_null() || labels[names::ARGO_SECRET_TYPE] == "cluster";
    let meant = match group {
        _ if name.is_empty() && (group == GATEWAY_GROUP || is_cluster) => {
            return Err(("kind", "is required, and must be a string".to_owned()));
        }
        _ if !name.is_ascii() && (group == GATEWAY_GROUP || is_cluster) => {
            return Err(("kind", format!("there is no kind {name:?}; write it in ASCII letters")));
        }
        // These are real kinds, not misspellings of HTTPRoute.
        GATEWAY_GROUP if ["TCPRoute", "TLSRoute", "UDPRoute"].contains(&name.as_str()) => None,
        GATEWAY_GROUP => closest(&name, names_in(GATEWAY_GROUP)),
        "" if is_cluster && name == "Secret" => return wrong_version(Kind::Secret),
        "" if is_cluster => closest(&name, ["Secret"]),
        _ => None,
    };
    meant.map_or(Ok(None), |meant| Err(("kind", format!("there is no kind {name:?}; did you mean {meant:?}?"))))
}
