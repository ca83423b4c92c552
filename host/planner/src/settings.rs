//! The hub's flags that affect decisions.

use pilotage_crds::names::{DEFAULT_CONTROLLER, DEFAULT_HUB_NAMESPACE, Instance};
use pilotage_crds::{Key, Kind};
use pilotage_model::Selector;

/// What the admin has set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Gateways are ours when their class names this controller.
    pub controller_name: String,
    /// The hub's own namespace. The policies, zones and plugins in it are shared with all tenants.
    pub hub_namespace: String,
    /// The namespace of the shared clusters, if it is not the hub's.
    pub cluster_namespace: Option<String>,
    /// The hub manages only the Gateways with these labels.
    pub gateway_selector: Selector,
    /// The hub manages only the Gateways in Namespaces with these labels.
    pub namespace_selector: Selector,
    /// Whether a tenant's zone is ours only if it names our controller.
    pub named_zones_only: bool,
    /// Whether tenants can register clusters of their own.
    pub tenant_clusters: bool,
    /// The kinds of other projects' policies that are delivered with the gateway they target. Each is listed once.
    pub attached_kinds: Vec<Kind>,
    /// The name of the Secret with the Redis that Limitadors share.
    pub redis_secret: String,
    /// The Limitador in each cluster.
    pub limitador: Key,
    /// The most listeners that the ListenerSets of one gateway can have together.
    pub max_set_listeners: usize,
    /// The most clusters that one tenant can have.
    pub max_clusters: usize,
    /// The longest name of a cluster.
    pub max_cluster_name: usize,
    /// The largest Delivery.
    pub max_delivery_bytes: usize,
    /// The most bytes of one tenant's objects and `params` that the hub keeps in memory.
    pub max_tenant_bytes: usize,
    /// The most bytes that one tenant's Deliveries can have over all clusters.
    pub max_tenant_delivery_bytes: usize,
    /// The most bytes that one tenant's Deliveries can have on one shared cluster.
    pub max_tenant_cluster_bytes: usize,
    /// The most clusters of one tenant's own whose agent has never called.
    pub max_unseen_clusters: usize,
    /// The most addresses that one host can have.
    pub max_endpoints: usize,
    /// Whether the hub connects to the addresses that no DNSHealthCheck probes.
    pub default_probes: bool,
    /// Whether a tenant's domain needs the admin's grant before it can have a zone or a certificate.
    pub require_domain_grants: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            controller_name: DEFAULT_CONTROLLER.into(),
            hub_namespace: DEFAULT_HUB_NAMESPACE.into(),
            cluster_namespace: None,
            gateway_selector: Selector::default(),
            namespace_selector: Selector::default(),
            named_zones_only: false,
            tenant_clusters: true,
            attached_kinds: Kind::ATTACHED.into(),
            redis_secret: "pilotage-redis".into(),
            limitador: Key::new("kuadrant-system", "limitador"),
            max_set_listeners: 2000,
            max_clusters: 10_000,
            max_cluster_name: 200,
            max_delivery_bytes: 1 << 20,
            max_tenant_bytes: 16 << 20,
            max_tenant_delivery_bytes: 64 << 20,
            max_tenant_cluster_bytes: 8 << 20,
            max_unseen_clusters: 100,
            max_endpoints: 100,
            default_probes: true,
            require_domain_grants: false,
        }
    }
}

impl Settings {
    /// The instance that these settings describe.
    pub fn instance(&self) -> Instance {
        Instance::new(&self.controller_name)
    }

    /// Whether a namespace is the admin's, and so has no quotas.
    pub fn is_admin_namespace(&self, namespace: &str) -> bool {
        namespace == self.hub_namespace || namespace == self.shared_cluster_namespace()
    }

    /// The namespace whose clusters serve every tenant.
    pub fn shared_cluster_namespace(&self) -> &str {
        self.cluster_namespace.as_deref().unwrap_or(&self.hub_namespace)
    }
}
