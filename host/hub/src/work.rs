//! The items in the hub's queues.

use pilotage_crds::{Key, Kind, ObjectId, names};

use crate::kinds::WatchedKind;

/// One thing to reconcile. A batch is queued in the order of these variants, so that what a gateway waits for,
/// such as a mailbox, gets a head start.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Work {
    /// A cluster's mailbox, by the name of its Namespace.
    Mailbox(String),
    /// Any other Namespace, by name.
    Tenant(String),
    /// A cluster's Secret.
    Registration(Key),
    GatewayClass(String),
    Gateway(Key),
    ListenerSet(Key),
    /// A route. The hub only queues the [`Self::RouteStatuses`] that it is part of.
    Route(ObjectId),
    /// The statuses of the routes of a Gateway, or of a ListenerSet that is gone.
    RouteStatuses(ObjectId),
    /// An object without a controller. The hub only fetches it again if it fits its tenant's quota once more.
    Refetch(ObjectId),
    AttachedPolicy(ObjectId),
    /// The embedded CA, by the key of its Secret.
    Authority(Key),
    /// An issued certificate, by the key of its Secret. A cert-manager Certificate has the same key.
    Certificate(Key),
    Policy(ObjectId),
    Zone(Key),
    Plugin(Key),
    TenantView(Key),
}

impl Work {
    /// The work for an object that the catalog reports as affected by a change.
    pub(crate) fn for_object(id: ObjectId) -> Option<Self> {
        Some(match WatchedKind::of(id.kind)? {
            WatchedKind::Namespace if names::is_mailbox(&id.key.name) => Self::Mailbox(id.key.name),
            WatchedKind::Namespace => Self::Tenant(id.key.name),
            WatchedKind::Secret => Self::Registration(id.key),
            WatchedKind::GatewayClass => Self::GatewayClass(id.key.name),
            WatchedKind::Gateway => Self::Gateway(id.key),
            WatchedKind::ListenerSet => Self::ListenerSet(id.key),
            WatchedKind::Route => Self::Route(id),
            WatchedKind::ReferenceGrant | WatchedKind::ClusterProfile => Self::Refetch(id),
            WatchedKind::TenantView => Self::TenantView(id.key),
            WatchedKind::AttachedPolicy => Self::AttachedPolicy(id),
            WatchedKind::Certificate => Self::Certificate(id.key),
            WatchedKind::Policy(_) => Self::Policy(id),
            WatchedKind::ManagedZone => Self::Zone(id.key),
            WatchedKind::Plugin => Self::Plugin(id.key),
            // A change to one of these affects the objects that own it or refer to it, and the catalog names those.
            WatchedKind::ConfigMap
            | WatchedKind::Lease
            | WatchedKind::RoleBinding
            | WatchedKind::DNSRecord
            | WatchedKind::GatewayPlacement
            | WatchedKind::Delivery
            | WatchedKind::DeliveryPart
            | WatchedKind::ZoneCopy
            | WatchedKind::ProbeSet
            | WatchedKind::Decision => return None,
        })
    }

    pub(crate) fn for_objects(ids: impl IntoIterator<Item = ObjectId>) -> impl Iterator<Item = Self> {
        ids.into_iter().filter_map(Self::for_object)
    }

    /// The object that this work is about, as logs and metrics name it.
    pub(crate) fn object(&self) -> ObjectId {
        match self {
            Self::Mailbox(name) | Self::Tenant(name) => ObjectId::new(Kind::Namespace, Key::global(name)),
            Self::Registration(key) => ObjectId::new(Kind::Secret, key.clone()),
            Self::GatewayClass(name) => ObjectId::new(Kind::GatewayClass, Key::global(name)),
            Self::Gateway(key) => ObjectId::new(Kind::Gateway, key.clone()),
            Self::ListenerSet(key) => ObjectId::new(Kind::ListenerSet, key.clone()),
            Self::Authority(key) | Self::Certificate(key) => ObjectId::new(Kind::Certificate, key.clone()),
            Self::Zone(key) => ObjectId::new(Kind::ManagedZone, key.clone()),
            Self::Plugin(key) => ObjectId::new(Kind::Plugin, key.clone()),
            Self::TenantView(key) => ObjectId::new(Kind::TenantView, key.clone()),
            Self::RouteStatuses(parent) => ObjectId::new(Kind::HTTPRoute, Key::new(&parent.key.namespace, "*")),
            Self::Route(id) | Self::Refetch(id) | Self::AttachedPolicy(id) | Self::Policy(id) => id.clone(),
        }
    }

    /// The namespace whose share of the queue this work uses. It is empty for cluster-scoped objects.
    pub(crate) fn namespace(&self) -> &str {
        match self {
            Self::Mailbox(_) | Self::Tenant(_) | Self::GatewayClass(_) => "",
            Self::Registration(key)
            | Self::Gateway(key)
            | Self::ListenerSet(key)
            | Self::Authority(key)
            | Self::Certificate(key)
            | Self::Zone(key)
            | Self::Plugin(key)
            | Self::TenantView(key) => &key.namespace,
            Self::Route(id)
            | Self::RouteStatuses(id)
            | Self::Refetch(id)
            | Self::AttachedPolicy(id)
            | Self::Policy(id) => &id.key.namespace,
        }
    }
}
