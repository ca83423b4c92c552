//! The catalog's attached policies, and the gateways that they reach.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pilotage_crds::names::DEFAULT_CONTROLLER;
use pilotage_crds::{DeliverySpec, Key, Kind, ObjectId, PackedObject};
use pilotage_model::ManifestExt;
use serde_json::Value;

use super::Catalog;
use super::changes::Change;
use super::edits::reuse;
use super::index::Index;
use super::ownership::Ownership;
use crate::attached::{Attached, Attachment};
use crate::route::Route;
use crate::stored::Stored;

#[derive(Default)]
pub(super) struct Attachments {
    by_id: BTreeMap<ObjectId, Stored<Arc<Attached>>>,
    by_target: Index<ObjectId, ObjectId>,

    /// For each AuthPolicy, the gateways and mailboxes whose Deliveries contain it.
    deliveries_by_policy: Index<ObjectId, (Key, String)>,
    /// For each gateway, the AuthPolicies in its Deliveries, with the mailbox.
    policies_by_gateway: Index<Key, (ObjectId, String)>,
}

impl Attachments {
    pub(super) fn record_delivery(&mut self, delivery: &DeliverySpec, mailbox: &str, exists: bool) {
        for source in
            delivery.objects.iter().filter(|object| object.is(Kind::AuthPolicy)).filter_map(PackedObject::source)
        {
            let (policy, gateway) = (ObjectId::new(Kind::AuthPolicy, source.clone()), delivery.gateway.key());
            let (delivery_key, policies_by_gateway) =
                ((gateway.clone(), mailbox.to_owned()), (policy.clone(), mailbox.to_owned()));
            if exists {
                self.deliveries_by_policy.insert(policy, &delivery_key);
                self.policies_by_gateway.insert(gateway, &policies_by_gateway);
            } else {
                self.deliveries_by_policy.remove(&policy, &delivery_key);
                self.policies_by_gateway.remove(&gateway, &policies_by_gateway);
            }
        }
    }

    fn gateways_delivering(&self, policy: &ObjectId) -> impl Iterator<Item = &Key> + use<'_> {
        self.deliveries_by_policy.get(policy).map(|(gateway, _)| gateway)
    }
}

/// The gateways that an attached policy reaches.
#[derive(Default)]
pub struct ReachedGateways {
    /// The gateways that this hub manages.
    pub ours: Vec<Key>,
    /// Whether another instance of the hub manages one of the gateways.
    pub(crate) has_other_instance: bool,
    /// Whether any other controller manages one of the gateways, be it another instance or not.
    pub(crate) has_foreign: bool,
}

impl ReachedGateways {
    /// Whether this is a rate limit that spans two instances. Each has its own Redis, so each would allow the whole
    /// limit.
    pub(crate) fn splits(&self, policy: &Attached) -> bool {
        policy.id.kind == Kind::RateLimitPolicy && self.has_other_instance && !self.ours.is_empty()
    }
}

impl Catalog {
    /// Every attached policy.
    pub fn attached(&self) -> &BTreeMap<ObjectId, Stored<Arc<Attached>>> {
        &self.attachments.by_id
    }

    /// The gateways that a policy targets directly, and those that admit a route which it targets.
    pub fn reach_of(&self, policy: &Attached) -> ReachedGateways {
        let gateways = policy.targets.iter().flat_map(|target| match self.routes.by_id.get(target) {
            _ if target.kind == Kind::Gateway => vec![target.key.clone()],
            Some(route) => self.gateways_of_route(&route.item).collect(),
            // When the hub's route goes missing, the route in the clusters still serves, so its AuthPolicy has to stay.
            None => self.attachments.gateways_delivering(&policy.id).cloned().collect(),
        });
        let (mut reach, instance) = (ReachedGateways::default(), self.settings.instance());
        for gateway in &gateways.collect::<BTreeSet<_>>() {
            match self.ownership(gateway) {
                Ownership::Ours => reach.ours.push(gateway.clone()),
                Ownership::Foreign(controller) => {
                    let is_named = controller
                        .strip_prefix(DEFAULT_CONTROLLER)
                        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
                    let mut finalizers =
                        self.gateways.get(gateway).into_iter().flat_map(|stored| &stored.meta.finalizers);
                    reach.has_other_instance |=
                        is_named || finalizers.any(|finalizer| instance.is_other_finalizer(finalizer));
                    reach.has_foreign = true;
                }
                Ownership::Nobody => {}
            }
        }
        reach
    }

    /// The ListenerSets and attached policies whose status depends on this gateway, but is not written with the
    /// Gateway's.
    pub fn dependents(&self, gateway: &Key) -> Vec<ObjectId> {
        let is_ours = self.is_ours(gateway);
        let sets = self.sets_of(gateway).filter(|set| !is_ours || self.parent_allowing(set).is_none());
        sets.map(|set| &set.object.id).chain(self.policies_targeting(gateway)).cloned().collect()
    }

    /// The policies that are attached to a gateway, in order of precedence.
    pub(super) fn attachments_of(&self, gateway: &Key) -> Vec<Attachment> {
        let attachment = |id: &ObjectId| {
            let policy = self.attachments.by_id.get(id)?.item.clone();
            let reach = Some(self.reach_of(&policy)).filter(|reach| reach.ours.contains(gateway))?;
            let refusal = policy.over_quota.clone().or_else(|| reach.splits(&policy).then(Attached::spans_instances));
            Some(Attachment { refusal, policy })
        };
        let mut attachments: Vec<_> = self.policies_targeting(gateway).into_iter().filter_map(attachment).collect();
        attachments.sort_by(|a, b| a.policy.precedence().cmp(&b.policy.precedence()));
        attachments
    }

    /// The policies that target a gateway or a route that names it, whether or not the gateway admits the route.
    pub(super) fn policies_targeting(&self, gateway: &Key) -> BTreeSet<&ObjectId> {
        let (all, id) = (&self.attachments, ObjectId::new(Kind::Gateway, gateway.clone()));
        let routes = self.routes_of(&id).map(|route| &route.item.id);
        let policies_by_gateway = all.policies_by_gateway.get(gateway).map(|(policy, _)| policy);
        routes.chain([&id]).flat_map(|target| all.by_target.get(target)).chain(policies_by_gateway).collect()
    }

    /// The gateways that admit a route. Without this check, any namespace could have its policies written to any
    /// tenant's clusters.
    fn gateways_of_route<'a>(&'a self, route: &'a Route) -> impl Iterator<Item = Key> {
        let admitting =
            route.parents.iter().filter(|parent| self.lets_in(route, parent, |listener| parent.selects(listener)));
        admitting.map(|parent| self.gateway_of_parent(&parent.id).key)
    }

    /// Adds to `change` the policies on a target, and every gateway that they may reach.
    pub(super) fn touch_policies_on(&self, target: &ObjectId, change: &mut Change) {
        for policy in self.attachments.by_target.get(target) {
            self.touch(policy, change);
        }
    }

    /// Adds to `change` a policy, and every gateway that it may reach.
    pub(super) fn touch(&self, policy: &ObjectId, change: &mut Change) {
        change.object(policy.kind, &policy.key);
        let mut gateways: Vec<Key> = self.attachments.gateways_delivering(policy).cloned().collect();
        for target in self.attachments.by_id.get(policy).iter().flat_map(|stored| &stored.item.targets) {
            if target.kind == Kind::Gateway {
                gateways.push(target.key.clone());
            }
            let parents = self.routes.by_id.get(target).into_iter().flat_map(|route| &route.item.parents);
            gateways.extend(parents.map(|parent| self.gateway_of_parent(&parent.id).key));
        }
        for gateway in &gateways {
            change.object(Kind::Gateway, gateway);
        }
    }

    pub(super) fn set_attached(&mut self, id: &ObjectId, object: Option<&Value>, change: &mut Change) {
        let old = self.attachments.by_id.get(id).map(|stored| stored.item.clone());
        let object = object.filter(|object| !object.is_deleting());
        let new = object.map(|object| Stored::new(object, reuse(old.clone(), Attached::of(id.kind, object))));
        let mut touched = Change::default();
        let has_changed = old.as_ref() != new.as_ref().map(|stored| &stored.item);
        self.touch(id, &mut touched);
        let all = &mut self.attachments;
        for target in old.iter().flat_map(|old| &old.targets) {
            all.by_target.remove(target, id);
        }
        for target in new.iter().flat_map(|new| &new.item.targets) {
            all.by_target.insert(target.clone(), id);
        }
        all.by_id.remove(id);
        all.by_id.extend(new.map(|stored| (id.clone(), stored)));
        if has_changed {
            self.touch(id, &mut touched);
            change.0.extend(touched.0);
        } else {
            change.object(id.kind, &id.key);
        }
    }
}
