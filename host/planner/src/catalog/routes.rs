//! The catalog's routes, and the gateways that they name.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, PackedObject};
use pilotage_model::{Listener, ManifestExt, ObjectRef, StatusExt};
use serde_json::Value;

use super::Catalog;
use super::changes::Change;
use super::edits::reuse;
use super::index::Index;
use crate::gateway::{Gateway, Grant};
use crate::route::{Parent, Route};
use crate::stored::Stored;

#[derive(Default)]
pub(super) struct Routes {
    pub(super) by_id: BTreeMap<ObjectId, Stored<Arc<Route>>>,
    /// By the parents in a route's spec, and by those for which this hub has an entry in its status.
    by_parent: Index<ObjectId, ObjectId>,
}

/// The routes that a gateway may deliver.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct CandidateRoutes {
    /// The routes, sorted by id.
    pub(crate) routes: Vec<Arc<Route>>,
    /// The labels of each of their Namespaces.
    pub(crate) labels: BTreeMap<String, BTreeMap<String, String>>,
    /// The grants to the routes of those namespaces.
    pub(crate) grants: Vec<Grant>,
}

impl Catalog {
    /// A parent of routes, and if it is a Gateway, the ListenerSets that name it.
    pub fn with_sets(&self, parent: &ObjectId) -> HashSet<ObjectId> {
        let sets = (parent.kind == Kind::Gateway).then(|| self.sets_of(&parent.key)).into_iter().flatten();
        sets.map(|set| &set.object.id).chain([parent]).cloned().collect()
    }

    /// The routes that name any of [`Self::with_sets`], or whose status says that they did, sorted by id.
    pub fn routes_of(&self, parent: &ObjectId) -> impl Iterator<Item = &Stored<Arc<Route>>> + use<'_> {
        let ids: BTreeSet<&ObjectId> =
            self.with_sets(parent).iter().flat_map(|id| self.routes.by_parent.get(id)).collect();
        ids.into_iter().filter_map(|id| self.routes.by_id.get(id))
    }

    /// The Gateway that a route's parent stands for. A ListenerSet that does not exist stands for itself.
    pub fn gateway_of_parent(&self, parent: &ObjectId) -> ObjectId {
        match self.sets.by_key.get(&parent.key) {
            Some(set) if parent.kind == Kind::ListenerSet => ObjectId::new(Kind::Gateway, set.item.parent.clone()),
            _ => parent.clone(),
        }
    }

    /// The values of [`Self::gateway_of_parent`] that this hub has, or may have to write, a status for on a route.
    pub fn gateways_reporting_on(&self, route: &ObjectId) -> BTreeSet<ObjectId> {
        let Some(stored) = self.routes.by_id.get(route) else { return BTreeSet::new() };
        let named = stored.item.parents.iter().map(|parent| self.gateway_of_parent(&parent.id));
        let reported = self.reported_parents(stored).map(|parent| self.gateway_of_parent(&parent));
        named.filter(|gateway| self.is_ours(&gateway.key)).chain(reported).collect()
    }

    fn reported_parents<'a>(&'a self, stored: &'a Stored<Arc<Route>>) -> impl Iterator<Item = ObjectId> + 'a {
        let ours =
            stored.status.parents().iter().filter(|entry| entry["controllerName"] == self.settings.controller_name);
        ours.filter_map(|entry| ObjectRef(&entry["parentRef"]).parent(&stored.meta.key.namespace))
    }

    fn indexed_parents(&self, stored: &Stored<Arc<Route>>) -> Vec<ObjectId> {
        stored.item.parents.iter().map(|parent| parent.id.clone()).chain(self.reported_parents(stored)).collect()
    }

    pub(super) fn set_route(&mut self, id: &ObjectId, object: Option<&Value>, change: &mut Change) {
        let old = self.routes.by_id.get(id).map(|stored| stored.item.clone());
        let object = object.filter(|object| !object.is_deleting());
        let new = object.map(|object| Stored::new(object, reuse(old.clone(), Route::of(id.kind, object))));
        let has_changed = old.as_ref() != new.as_ref().map(|stored| &stored.item);
        if has_changed {
            self.touch_route(id, change);
        }
        for parent in self.routes.by_id.remove(id).map(|old| self.indexed_parents(&old)).unwrap_or_default() {
            self.routes.by_parent.remove(&parent, id);
        }
        if let Some(new) = new {
            for parent in self.indexed_parents(&new) {
                self.routes.by_parent.insert(parent, id);
            }
            self.routes.by_id.insert(id.clone(), new);
        }
        if has_changed {
            self.touch_route(id, change);
        }
        change.object(id.kind, &id.key);
    }

    /// Adds to `change` the policies on a route, and our gateways that let it in or still have it. Other routes must not
    /// cause any work for a gateway.
    fn touch_route(&self, id: &ObjectId, change: &mut Change) {
        self.touch_policies_on(id, change);
        let Some(route) = self.routes.by_id.get(id).map(|stored| &stored.item) else { return };
        for parent in &route.parents {
            let gateway = self.gateway_of_parent(&parent.id).key;
            let is_delivered = || self.delivered_routes(&gateway).any(|copy| copy.is_copy_of(id));
            if self.is_ours(&gateway) && (self.lets_in(route, parent, |_| true) || is_delivered()) {
                change.object(Kind::Gateway, &gateway);
            }
        }
    }

    /// Adds to `change` what depends on a Namespace's labels, or on the grants to it, by way of its routes.
    pub(super) fn touch_routes_in(&self, namespace: &str, change: &mut Change) {
        for kind in Kind::ROUTES {
            let routes = self.routes.by_id.range(ObjectId::new(kind, Key::new(namespace, ""))..);
            for (id, stored) in routes.take_while(|(id, _)| id.kind == kind && id.key.namespace == namespace) {
                self.touch_policies_on(id, change);
                for parent in &stored.item.parents {
                    change.object(Kind::Gateway, &self.gateway_of_parent(&parent.id).key);
                }
            }
        }
    }

    /// The Gateway, or the allowed ListenerSet, that a route names.
    fn parent_object(&self, parent: &Parent) -> Option<&Gateway> {
        if parent.id.kind == Kind::Gateway {
            return Some(self.gateways.get(&parent.id.key)?.item.keep_unpacked());
        }
        let set = &self.sets.by_key.get(&parent.id.key)?.item;
        self.parent_allowing(set).map(|_| &*set.object)
    }

    /// Whether any of a parent's listeners that `counts` allows the route.
    pub(super) fn lets_in(&self, route: &Route, parent: &Parent, counts: impl Fn(Listener<'_>) -> bool) -> bool {
        let labels = || self.namespace_labels(&route.id.key.namespace);
        let mut listeners = self.parent_object(parent).into_iter().flat_map(Gateway::listeners);
        listeners.any(|listener| counts(listener) && parent.allows(listener, &route.id, labels))
    }

    /// The routes that a gateway's clusters have, or would have again after a failed rollout.
    fn delivered_routes(&self, gateway: &Key) -> impl Iterator<Item = &PackedObject> + use<'_> {
        let specs = self.deliveries.get(gateway).into_iter().flat_map(BTreeMap::values).map(|delivery| &delivery.spec);
        let objects = specs.flat_map(|spec| spec.objects.iter().chain(spec.previous.iter().flat_map(|it| &it.objects)));
        objects.filter(|object| object.is_route())
    }

    /// The routes that name a gateway and that `includes` accepts. It is given whether the gateway has to know of the
    /// route: it is from the gateway's own namespace, some listener allows it, or the clusters have it.
    pub(super) fn candidate_routes(&self, gateway: &Key, includes: impl Fn(bool) -> bool) -> CandidateRoutes {
        let id = ObjectId::new(Kind::Gateway, gateway.clone());
        let delivered =
            LazyCell::new(|| self.delivered_routes(gateway).filter_map(PackedObject::source).collect::<HashSet<_>>());
        let mut candidates = CandidateRoutes::default();
        for route in self.routes_of(&id).map(|stored| &stored.item) {
            let mut parents = route.parents.iter().filter(|parent| self.gateway_of_parent(&parent.id) == id).peekable();
            let namespace = &route.id.key.namespace;
            if parents.peek().is_some()
                && includes(
                    *namespace == gateway.namespace
                        || parents.any(|parent| self.lets_in(route, parent, |_| true))
                        || delivered.contains(&route.id.key),
                )
            {
                candidates.routes.push(route.clone());
                if !candidates.labels.contains_key(namespace) {
                    candidates.labels.insert(namespace.clone(), self.namespace_labels(namespace));
                }
            }
        }
        if !candidates.routes.is_empty() {
            let is_relevant =
                |grant: &&Grant| grant.from_kind.is_route() && candidates.labels.contains_key(&grant.from);
            candidates.grants = self.grants.values().flatten().filter(is_relevant).cloned().collect();
        }
        candidates
    }
}
