//! Tracks which objects have to be reconciled again after an edit of the catalog.

use std::collections::BTreeSet;
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId};

use super::{Catalog, in_namespace};
use crate::gateway::ListenerSet;
use crate::policy::Policy;
use crate::zone::Zone;

/// What an edit of the catalog affects. Listing the objects can mean a pass over every gateway, so that is left to
/// [`Catalog::affected`].
#[derive(Default)]
pub struct Change(pub(super) Vec<Scope>);

pub(super) enum Scope {
    Object(ObjectId),
    GatewaysIn(String),
    /// The parents of the ListenerSets in a namespace.
    ParentsOfSetsIn(String),
    /// The gateways that have or want one of this ListenerSet's hosts.
    Set(Arc<ListenerSet>),
    GatewaysOfClass(String),
    FleetsWith(String),
    /// The gateways that can use a namespace's clusters, for a change that shows in none of their plans.
    UsersOfClustersIn(String),
    /// The clusters of a namespace that wait because too many of its agents have never called.
    UnseenIn(String),
    TargetsOf(Arc<Policy>),
    CallersOf(Key),
    ClaimantsOf(String),
    ParentOf(Arc<Zone>),
    /// Every zone and gateway, since one zone can change whether any other is accepted.
    Zones,
    Tenants,
}

impl Change {
    /// Splits off the changes to fleets. They affect every gateway that can use the fleet, so the hub batches them.
    pub fn take_fleets(&mut self) -> Option<Self> {
        let fleets: Vec<_> = self.0.extract_if(.., |scope| matches!(scope, Scope::FleetsWith(_))).collect();
        (!fleets.is_empty()).then_some(Self(fleets))
    }

    pub(super) fn push(&mut self, scope: Scope) {
        self.0.push(scope);
    }

    pub(super) fn object(&mut self, kind: Kind, key: &Key) {
        self.0.push(Scope::Object(ObjectId::new(kind, key.clone())));
    }
}

impl FromIterator<Self> for Change {
    fn from_iter<T: IntoIterator<Item = Self>>(changes: T) -> Self {
        // All the clusters of a fleet affect the same gateways, and so do all zones, so each scope is kept once.
        let (mut fleets, mut has_zones) = (BTreeSet::new(), false);
        let is_new = |scope: &Scope| match scope {
            Scope::FleetsWith(namespace) => fleets.insert(namespace.clone()),
            Scope::Zones => !std::mem::replace(&mut has_zones, true),
            _ => true,
        };
        Self(changes.into_iter().flat_map(|change| change.0).filter(is_new).collect())
    }
}

impl Catalog {
    /// The objects to reconcile after a change. A `Namespace` among them is a mailbox or a tenant's namespace.
    pub fn affected(&self, change: &Change) -> BTreeSet<ObjectId> {
        let mut others = BTreeSet::new();
        let mut gateways: Vec<&Key> = Vec::new();
        let in_tenant = |namespace| in_namespace(&self.gateways, namespace).map(|(key, _)| key);
        let tenants = || {
            let names = self.namespaces.keys().filter(|name| self.is_tenant(name));
            names.map(|name| ObjectId::new(Kind::Namespace, Key::global(name)))
        };
        for scope in &change.0 {
            match scope {
                Scope::Object(id) => {
                    others.insert(id.clone());
                }
                Scope::FleetsWith(namespace) | Scope::UsersOfClustersIn(namespace)
                    if namespace == self.settings.shared_cluster_namespace() =>
                {
                    gateways.extend(self.gateways.keys());
                }
                Scope::GatewaysIn(namespace) | Scope::FleetsWith(namespace) | Scope::UsersOfClustersIn(namespace) => {
                    gateways.extend(in_tenant(namespace));
                }
                Scope::GatewaysOfClass(class) => {
                    gateways.extend(
                        self.gateways
                            .iter()
                            .filter(|(_, stored)| stored.item.class_name() == class)
                            .map(|(key, _)| key),
                    );
                }
                Scope::TargetsOf(policy) => {
                    gateways.extend(self.reach(policy).filter(|gateway| self.applies(policy, gateway)));
                    gateways.extend(
                        self.requiring.iter().filter(|key| policy.shared || key.namespace == policy.id.key.namespace),
                    );
                }
                Scope::ClaimantsOf(host) => gateways.extend(self.claimants(host)),
                Scope::Set(set) => {
                    gateways.extend(set.object.hosts().flat_map(|host| self.claimants(&host.to_owned())))
                }
                Scope::ParentsOfSetsIn(namespace) => {
                    gateways.extend(in_namespace(&self.sets.by_key, namespace).map(|(_, set)| &set.item.parent));
                }
                Scope::ParentOf(zone) => {
                    others.extend(
                        self.accepted_zones()
                            .parent(zone)
                            .map(|parent| ObjectId::new(Kind::ManagedZone, parent.key.clone())),
                    );
                }
                Scope::Zones => {
                    gateways.extend(self.gateways.keys());
                    others.extend(self.dns.zones.keys().map(|key| ObjectId::new(Kind::ManagedZone, key.clone())));
                    others.extend(tenants());
                }
                Scope::Tenants => others.extend(tenants()),
                Scope::UnseenIn(namespace) => others.extend(self.unopened(namespace)),
                Scope::CallersOf(plugin) => {
                    let policies = self.policies.by_id.values().map(|stored| &stored.item);
                    gateways.extend(
                        policies.filter(|policy| policy.plugin() == Some(plugin)).flat_map(|policy| self.reach(policy)),
                    );
                }
            }
        }
        others.extend(gateways.into_iter().map(|key| ObjectId::new(Kind::Gateway, key.clone())));
        others
    }
}
