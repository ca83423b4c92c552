//! Puts objects into the catalog. Each edit records which objects it affects.

use std::collections::BTreeSet;
use std::sync::Arc;

use pilotage_crds::{DNSRecord, GatewayPlacement, Key, Kind, ObjectId, PolicyKind, names};
use pilotage_model::Meta;
use serde::Deserialize;
use serde_json::Value;

use super::changes::{Change, Scope};
use super::dns::StoredZone;
use super::{Catalog, in_namespace};
use crate::class::Class;
use crate::evaluator::PluginState;
use crate::gateway::{Grant, PackedGateway};
use crate::plugin::PluginDefinition;
use crate::policy::Policy;
use crate::stored::Stored;
use crate::zone::{Zone, granted_domains, is_served};

/// Keeps the old value if the new one equals it, so that equal inputs are also the same allocation.
pub(super) fn reuse<T: PartialEq>(old: Option<Arc<T>>, new: T) -> Arc<T> {
    old.filter(|old| **old == new).unwrap_or_else(|| Arc::new(new))
}

impl Catalog {
    /// Stores an object whose quota has been checked.
    pub(super) fn put(&mut self, id: &ObjectId, object: Option<&Value>, change: &mut Change) {
        if let Some(kind) = id.kind.policy() {
            return self.set_policy(kind, id, object, change);
        }
        let key = &id.key;
        match id.kind {
            Kind::Namespace => self.set_namespace(&key.name, object, change),
            Kind::GatewayClass => self.set_class(key, object, change),
            Kind::Gateway => self.set_gateway(key, object, change),
            Kind::ListenerSet => self.set_listener_set(key, object, change),
            Kind::HTTPRoute | Kind::GRPCRoute => self.set_route(id, object, change),
            Kind::ClusterProfile => self.set_profile(key, object, change),
            Kind::DeliveryPart => self.set_part(key, object, change),
            kind if self.settings.attached_kinds.contains(&kind) => self.set_attached(id, object, change),
            Kind::Secret => self.set_cluster(key, object, change),
            Kind::Lease => self.set_lease(key, object, change),
            Kind::ReferenceGrant => {
                let (old, new) = (self.grants.remove(key), object.map(Grant::all_of));
                let users = old.iter().chain(&new).flatten().map(|grant| (grant.from_kind, &grant.from));
                for (kind, namespace) in users.collect::<BTreeSet<_>>() {
                    match kind {
                        Kind::Gateway => change.push(Scope::GatewaysIn(namespace.clone())),
                        Kind::ListenerSet => change.push(Scope::ParentsOfSetsIn(namespace.clone())),
                        _ => self.touch_routes_in(namespace, change),
                    }
                }
                for grant in old.iter().flatten() {
                    self.grants_by_user.remove(&grant.from, key);
                }
                for grant in new.iter().flatten() {
                    self.grants_by_user.insert(grant.from.clone(), key);
                }
                self.grants.extend(new.map(|grants| (key.clone(), grants)));
            }

            Kind::ManagedZone => self.set_zone(key, object.map(|zone| Stored::new(zone, Zone::of(zone))), change),
            Kind::DNSRecord => self.set_record(key, object, change),
            Kind::Plugin => self.set_plugin(key, object, change),
            Kind::GatewayPlacement => self.set_placement(key, object, change),
            Kind::Delivery => self.set_delivery(key, object, change),
            _ => {}
        }
    }

    /// Records the loading state of a Plugin, or of a file that a preview uses in its place.
    pub fn set_plugin_state(&mut self, plugin: &Key, state: PluginState) -> Change {
        let old = self.plugin_states.insert(plugin.clone(), state.clone());
        Change(if old == Some(state) { Vec::new() } else { vec![Scope::CallersOf(plugin.clone())] })
    }

    fn set_namespace(&mut self, name: &str, object: Option<&Value>, change: &mut Change) {
        let rights = self.rights(name);
        let (old, mut new) = (self.namespaces.remove(name), object.map(Meta::of));
        if names::is_mailbox(name) {
            self.set_mailbox(name, new.as_ref(), change);
            if let Some(old) = &old {
                self.mailbox_uids.remove(&old.uid);
            }
            self.mailbox_uids.extend(new.as_ref().map(|new| new.uid.clone()));
            // A mailbox's annotations can be large, and `set_mailbox` has kept what is needed of them.
            if let Some(new) = &mut new {
                new.annotations.clear();
            }
        }
        let is_deleting = new.as_ref().is_some_and(|meta| meta.deleting);
        let granted = new.as_ref().map(granted_domains).filter(|domains| !domains.is_empty());
        let has_new_grants = self.dns.grants.remove(name) != granted;
        self.dns.grants.extend(granted.map(|domains| (name.to_owned(), domains)));
        let has_new_labels = old.as_ref().map(|meta| &meta.labels) != new.as_ref().map(|meta| &meta.labels);
        let has_subdomains = new.as_ref().is_some_and(|meta| meta.annotations.contains_key(names::SUBDOMAINS));
        self.namespaces.extend(new.map(|meta| (name.to_owned(), meta)));
        let has_new_rights = rights != self.rights(name);
        if has_new_labels || has_new_rights {
            change.0.push(Scope::GatewaysIn(name.to_owned()));
        }
        if is_deleting {
            self.resolve_clusters_in(name, change);
        }
        if has_new_grants || (has_new_rights && in_namespace(&self.dns.zones, name).next().is_some()) {
            self.dns.accepted.take();
            change.0.push(Scope::Zones);
        }
        if has_new_labels {
            change.push(Scope::ParentsOfSetsIn(name.to_owned()));
            change.0.extend(in_namespace(&self.sets.by_key, name).map(|(_, set)| Scope::Set(set.item.clone())));
            self.touch_routes_in(name, change);
            let zones = in_namespace(&self.dns.zones, name).chain(in_namespace(&self.dns.foreign, name));
            for (key, zone) in zones.map(|(key, zone)| (key.clone(), zone.clone())).collect::<Vec<_>>() {
                self.set_zone(&key, Some(zone), change);
            }
        }
        if has_subdomains || self.is_tenant(name) || name == self.settings.hub_namespace {
            change.object(Kind::Namespace, &Key::global(name));
        }
    }

    pub(super) fn set_zone(&mut self, key: &Key, zone: Option<StoredZone>, change: &mut Change) {
        let (old, was_foreign) = (self.dns.zones.remove(key), self.dns.foreign.remove(key).is_some());
        let (new, foreign) =
            if zone.as_ref().is_none_or(|zone| self.serves(zone)) { (zone, None) } else { (None, zone) };
        if was_foreign != foreign.is_some() {
            change.0.push(Scope::Tenants);
        }
        self.dns.foreign.extend(foreign.map(|stored| (key.clone(), stored)));
        let [before, after] = [&old, &new].map(|stored| {
            stored
                .as_ref()
                .map(|stored| (&stored.item, stored.meta.created, stored.meta.deleting, is_served(&stored.status)))
        });
        if before != after {
            self.dns.accepted.take();
            change.0.push(Scope::Zones);
        }
        change.0.extend(new.iter().filter_map(|stored| stored.item.clone().ok()).map(Scope::ParentOf));
        change.object(Kind::ManagedZone, key);
        self.dns.zones.extend(new.map(|stored| (key.clone(), stored)));
    }

    fn set_record(&mut self, key: &Key, object: Option<&Value>, change: &mut Change) {
        let old = self.dns.records.remove(key);
        let new = object.and_then(|object| DNSRecord::deserialize(object).ok()).map(Arc::new);
        // The zone's own write of a record's status gives it nothing more to do.
        let is_echo =
            old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| old.spec == new.spec && new.is_published());
        for (record, exists) in
            [(&old, false), (&new, true)].into_iter().filter_map(|(record, exists)| Some((record.as_ref()?, exists)))
        {
            if !is_echo {
                change.object(Kind::ManagedZone, &Key::new(&key.namespace, &record.spec.zone));
            }
            if key.name == self.settings.instance().record(&record.spec.host) {
                self.dns.index_record(&key.namespace, record, exists);
            }
            change.0.push(Scope::ClaimantsOf(record.spec.host.clone()));
            // A record in one tenant's namespace must not affect another tenant's gateway.
            let gateway = Key::parse(&record.spec.gateway);
            if let Some(gateway) =
                gateway.filter(|gateway| [&gateway.namespace, &self.settings.hub_namespace].contains(&&key.namespace))
            {
                change.object(Kind::Gateway, &gateway);
                if exists {
                    self.dns.records_of_gateway.insert(gateway, key)
                } else {
                    self.dns.records_of_gateway.remove(&gateway, key)
                }
            }
        }
        self.dns.records.extend(new.map(|record| (key.clone(), record)));
    }

    fn set_class(&mut self, key: &Key, object: Option<&Value>, change: &mut Change) {
        let old = self.classes.remove(&key.name).map(|stored| stored.item);
        let new = object.map(|object| Stored::new(object, reuse(old.clone(), Class::of(object))));
        if old.as_ref() != new.as_ref().map(|stored| &stored.item) {
            change.0.push(Scope::GatewaysOfClass(key.name.clone()));
        }
        change.object(Kind::GatewayClass, key);
        self.classes.extend(new.map(|stored| (key.name.clone(), stored)));
    }

    fn set_gateway(&mut self, key: &Key, object: Option<&Value>, change: &mut Change) {
        let (old_seniority, old) = self.gateways.remove(key).map(|stored| (stored.seniority(), stored.item)).unzip();
        let new = object.map(|object| Stored::new(object, reuse(old.clone(), PackedGateway::of(object))));
        let classes = [old.as_ref(), new.as_ref().map(|stored| &stored.item)]
            .map(|gateway| gateway.map(|gateway| gateway.class_name()));
        if classes[0] != classes[1] {
            for class in classes.into_iter().flatten() {
                change.object(Kind::GatewayClass, &Key::global(class));
            }
        }
        if classes[0] != classes[1]
            || old.as_ref().map(|gateway| gateway.labels()) != new.as_ref().map(|gateway| gateway.item.labels())
        {
            change.0.extend(
                self.policies
                    .possibly_targeting(key, &self.settings.hub_namespace)
                    .map(|policy| Scope::Object(policy.id.clone())),
            );
        }
        if old.as_ref() != new.as_ref().map(|stored| &stored.item) {
            change.0.extend(self.sets_of(key).cloned().map(Scope::Set));
            for policy in self.policies_targeting(key) {
                self.touch(policy, change);
            }
        }
        change.object(Kind::Gateway, key);
        let created = new.as_ref().map(Stored::seniority);
        self.edit_resident(key, change, |resident| resident.created = created);
        self.requiring.remove(key);
        if let Some((old, seniority)) = old.zip(old_seniority) {
            for host in old.hosts() {
                self.dns.claimants.remove(host, &(seniority, key.clone()));
                change.0.push(Scope::ClaimantsOf(host.clone()));
            }
        }
        if let Some(stored) = new {
            for host in stored.item.hosts() {
                self.dns.claimants.insert(host.to_owned(), &(stored.seniority(), key.clone()));
            }
            if stored.item.requires.is_some() {
                self.requiring.insert(key.clone());
            }
            self.gateways.insert(key.clone(), stored);
        }
    }

    fn set_placement(&mut self, key: &Key, object: Option<&Value>, change: &mut Change) {
        let old = self.placements.remove(key);
        let new = object.and_then(|object| GatewayPlacement::deserialize(object).ok()).map(Arc::new);
        let [before, after] =
            [&old, &new].map(|stored| stored.as_ref().map_or(&[][..], |placement| &placement.spec.names));
        self.record_placement(key, before, after, change);
        let clusters = new.iter().flat_map(|placement| &placement.spec.clusters).map(|cluster| cluster.name.clone());
        self.edit_resident(key, change, |resident| resident.stored = clusters.collect());
        self.placements.extend(new.map(|placement| (key.clone(), placement)));
        change.object(Kind::Gateway, key);
    }

    fn set_policy(&mut self, kind: PolicyKind, id: &ObjectId, object: Option<&Value>, change: &mut Change) {
        let old = self.policies.remove(id);
        let new =
            object.map(|object| Stored::new(object, reuse(old.clone(), Policy::of(kind, object, &self.settings))));
        let policy = new.as_ref().map(|stored| stored.item.clone());
        if old != policy {
            change.0.extend(old.into_iter().chain(policy).map(Scope::TargetsOf));
        }
        change.object(id.kind, &id.key);
        if let Some(stored) = new {
            self.policies.insert(stored);
        }
    }

    fn set_plugin(&mut self, key: &Key, object: Option<&Value>, change: &mut Change) {
        match object {
            Some(object) => {
                self.plugins.insert(key.clone(), Stored::new(object, PluginDefinition::of(object)));
                if !self.plugin_states.contains_key(key) {
                    change.0.extend(self.set_plugin_state(key, PluginState::Pending).0);
                }
            }
            None => {
                self.plugins.remove(key);
                self.plugin_states.remove(key);
                change.0.push(Scope::CallersOf(key.clone()));
            }
        }
        change.object(Kind::Plugin, key);
    }
}
