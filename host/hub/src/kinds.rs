//! Which kinds the hub watches, and with what queries.
//!
//! [`WatchedKind::of`] is the hub's only match on [`Kind`], and it names every variant. A new kind therefore does not
//! compile until it is classified here, and everything else in the hub follows from that classification.

use pilotage_client::Query;
use pilotage_crds::Kind;
use pilotage_planner::Settings;

/// The kinds that the hub watches. Kinds that the hub treats alike share a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WatchedKind {
    Namespace,
    Secret,
    ConfigMap,
    Lease,
    RoleBinding,
    GatewayClass,
    Gateway,
    ListenerSet,
    Route,
    ClusterProfile,
    ReferenceGrant,
    /// One of Pilotage's own policies.
    Policy(PolicyStage),
    /// Another project's policy that is delivered with a gateway, such as an AuthPolicy.
    AttachedPolicy,
    Plugin,
    ManagedZone,
    DNSRecord,
    Certificate,
    GatewayPlacement,
    Delivery,
    DeliveryPart,
    /// An object in which a gateway's clusters are published for deployers.
    Decision,
    TenantView,
    ZoneCopy,
    ProbeSet,
}

/// The step of a gateway's reconcile in which a policy takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PolicyStage {
    /// The plan records the policy's effect.
    Planning,
    /// The policy's effect is known only once the gateway's DNS records have been worked out.
    Routing,
}

impl WatchedKind {
    /// Returns `None` for a kind that the hub does not watch.
    pub(crate) fn of(kind: Kind) -> Option<Self> {
        Some(match kind {
            Kind::Namespace => Self::Namespace,
            Kind::Secret => Self::Secret,
            Kind::ConfigMap => Self::ConfigMap,
            Kind::Lease => Self::Lease,
            Kind::RoleBinding => Self::RoleBinding,
            Kind::GatewayClass => Self::GatewayClass,
            Kind::Gateway => Self::Gateway,
            Kind::ListenerSet => Self::ListenerSet,
            Kind::HTTPRoute | Kind::GRPCRoute => Self::Route,
            Kind::ClusterProfile => Self::ClusterProfile,
            Kind::ReferenceGrant => Self::ReferenceGrant,
            Kind::PlacementPolicy | Kind::TransformPolicy | Kind::CertificatePolicy | Kind::RolloutPolicy => {
                Self::Policy(PolicyStage::Planning)
            }
            Kind::DNSHealthCheck => Self::Policy(PolicyStage::Routing),
            Kind::RateLimitPolicy | Kind::AuthPolicy | Kind::Declared(_) => Self::AttachedPolicy,
            Kind::Plugin => Self::Plugin,
            Kind::ManagedZone => Self::ManagedZone,
            Kind::DNSRecord => Self::DNSRecord,
            Kind::Certificate => Self::Certificate,
            Kind::GatewayPlacement => Self::GatewayPlacement,
            Kind::Delivery => Self::Delivery,
            Kind::DeliveryPart => Self::DeliveryPart,
            Kind::ClusterDecision | Kind::PlacementDecision => Self::Decision,
            Kind::TenantView => Self::TenantView,
            Kind::ZoneCopy => Self::ZoneCopy,
            Kind::ProbeSet => Self::ProbeSet,
            Kind::ServiceAccount
            | Kind::Event
            | Kind::Node
            | Kind::Pod
            | Kind::NetworkPolicy
            | Kind::ServiceCIDR
            | Kind::Service
            | Kind::EndpointSlice
            | Kind::PodDisruptionBudget
            | Kind::ValidatingWebhookConfiguration
            | Kind::SubjectAccessReview
            | Kind::IngressClass
            | Kind::Ingress
            | Kind::Deployment
            | Kind::Role
            | Kind::ClusterRole
            | Kind::ClusterRoleBinding
            | Kind::CustomResourceDefinition
            | Kind::Limitador
            | Kind::DNSEndpoint => return None,
        })
    }
}

/// Every kind that a hub with these settings watches, each with its query.
pub(crate) fn watches(settings: &Settings) -> Vec<(Kind, Query)> {
    let built_in = Kind::ALL.iter().filter(|kind| WatchedKind::of(**kind) != Some(WatchedKind::AttachedPolicy));
    built_in.chain(&settings.attached_kinds).filter_map(|&kind| Some((kind, query(kind, settings)?))).collect()
}

fn query(kind: Kind, settings: &Settings) -> Option<Query> {
    let all = Query::all(kind);
    Some(match WatchedKind::of(kind)? {
        // Only the few Secrets and ConfigMaps that something refers to have their data fetched; see `sources`.
        WatchedKind::Secret | WatchedKind::ConfigMap | WatchedKind::Namespace | WatchedKind::TenantView => {
            all.metadata()
        }
        WatchedKind::Delivery
        | WatchedKind::DeliveryPart
        | WatchedKind::DNSRecord
        | WatchedKind::ZoneCopy
        | WatchedKind::ProbeSet
        | WatchedKind::GatewayPlacement
        | WatchedKind::Lease
        | WatchedKind::RoleBinding => all.labelled(settings.instance().selector()),
        // The CRDs of these kinds need not be installed.
        WatchedKind::ReferenceGrant
        | WatchedKind::ListenerSet
        | WatchedKind::Route
        | WatchedKind::ClusterProfile
        | WatchedKind::AttachedPolicy => all.optional(),
        WatchedKind::Certificate | WatchedKind::Decision => all.labelled(settings.instance().selector()).optional(),
        WatchedKind::GatewayClass
        | WatchedKind::Gateway
        | WatchedKind::Policy(_)
        | WatchedKind::Plugin
        | WatchedKind::ManagedZone => all,
    })
}

/// Returns `None` for a kind that is not one of Pilotage's own policies.
pub(crate) fn policy_stage(kind: Kind) -> Option<PolicyStage> {
    if let Some(WatchedKind::Policy(stage)) = WatchedKind::of(kind) { Some(stage) } else { None }
}
