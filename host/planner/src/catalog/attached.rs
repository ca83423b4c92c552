//! The catalog's attached policies, and the HTTPRoutes through which they reach gateways.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pilotage_crds::names::{DEFAULT_CONTROLLER, GATEWAY_GROUP};
use pilotage_crds::{DeliverySpec, Key, Kind, ObjectId, PackedObject};
use serde_json::Value;

use super::changes::Change;
use super::edits::reuse;
use super::index::Index;
use super::{Catalog, Ownership, Stored, in_namespace};
use crate::attached::{Attached, Attachment};
use crate::gateway::admits;
use crate::meta::items;

#[derive(Default)]
pub(super) struct Attachments {
    by_id: BTreeMap<ObjectId, Stored<Arc<Attached>>>,
    by_target: Index<ObjectId, ObjectId>,
    routes: BTreeMap<Key, Vec<Parent>>,
    routes_by_parent: Index<ObjectId>,
    /// The gateways, each with a mailbox, whose Deliveries have each AuthPolicy.
    carriers: Index<ObjectId, (Key, String)>,
    /// The same, by gateway.
    carried: Index<Key, (ObjectId, String)>,
}

impl Attachments {
    pub(super) fn note_carrier(&mut self, delivery: &DeliverySpec, mailbox: &str, exists: bool) {
        for source in delivery.objects.iter().filter(|it| it.is(Kind::AuthPolicy)).filter_map(PackedObject::source) {
            let (policy, gateway) = (ObjectId::new(Kind::AuthPolicy, source.clone()), delivery.gateway.key());
            let (carrier, carried) = ((gateway.clone(), mailbox.to_owned()), (policy.clone(), mailbox.to_owned()));
            if exists {
                self.carriers.insert(policy, &carrier);
                self.carried.insert(gateway, &carried);
            } else {
                self.carriers.remove(&policy, &carrier);
                self.carried.remove(&gateway, &carried);
            }
        }
    }

    fn carriers_of(&self, policy: &ObjectId) -> impl Iterator<Item = &Key> + use<'_> {
        self.carriers.get(policy).map(|(gateway, _)| gateway)
    }
}

/// A Gateway or a ListenerSet that a route names.
#[derive(PartialEq)]
struct Parent {
    id: ObjectId,
    listener: Option<String>,
    port: Option<u64>,
}

impl Parent {
    fn of(reference: &Value, namespace: &str) -> Option<Self> {
        let field = |name: &str| reference[name].as_str();
        let kind = [Kind::Gateway, Kind::ListenerSet]
            .into_iter()
            .find(|it| it.name() == field("kind").unwrap_or("Gateway"))?;
        let name = field("name").filter(|_| field("group").is_none_or(|group| group == GATEWAY_GROUP))?;
        let id = ObjectId::new(kind, Key::new(field("namespace").unwrap_or(namespace), name));
        Some(Self { id, listener: field("sectionName").map(str::to_owned), port: reference["port"].as_u64() })
    }
}

/// The gateways that an attached policy reaches.
#[derive(Default)]
#[non_exhaustive]
pub struct Reach {
    /// Those that are ours.
    pub ours: Vec<Key>,
    /// Whether another instance of the hub has one.
    pub(crate) has_other_instance: bool,
    /// Whether another controller of any kind has one.
    pub(crate) has_foreign: bool,
}

impl Reach {
    /// Each instance has a Redis of its own, so such a limit would be counted twice.
    pub(crate) fn splits(&self, policy: &Attached) -> bool {
        policy.id.kind == Kind::RateLimitPolicy && self.has_other_instance && !self.ours.is_empty()
    }
}

impl Catalog {
    /// Every attached policy.
    pub fn attached(&self) -> &BTreeMap<ObjectId, Stored<Arc<Attached>>> {
        &self.attachments.by_id
    }

    /// The gateways that a policy targets, and the parents that let in the routes that it targets.
    pub fn reach_of(&self, policy: &Attached) -> Reach {
        let gateways = policy.targets.iter().flat_map(|target| match target.kind {
            // The route in the clusters still serves when the hub's goes missing, so its AuthPolicy stays.
            Kind::HTTPRoute if !self.attachments.routes.contains_key(&target.key) => {
                self.attachments.carriers_of(&policy.id).collect()
            }
            Kind::HTTPRoute => self.gateways_of_route(&target.key).collect(),
            _ => vec![&target.key],
        });
        let (mut reach, instance) = (Reach::default(), self.settings.instance());
        for gateway in gateways.collect::<BTreeSet<_>>() {
            match self.ownership(gateway) {
                Ownership::Ours => reach.ours.push(gateway.clone()),
                Ownership::Foreign(controller) => {
                    let is_named = controller
                        .strip_prefix(DEFAULT_CONTROLLER)
                        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
                    let mut finalizers =
                        self.gateways.get(gateway).into_iter().flat_map(|stored| &stored.meta.finalizers);
                    reach.has_other_instance |= is_named || finalizers.any(|it| instance.is_other_finalizer(it));
                    reach.has_foreign = true;
                }
                Ownership::Nobody => {}
            }
        }
        reach
    }

    /// What has a status that follows a gateway, and that the gateway does not write itself.
    pub fn followers(&self, gateway: &Key) -> Vec<ObjectId> {
        let is_ours = self.is_ours(gateway);
        let sets = self.sets_of(gateway).filter(|set| !is_ours || self.host_of(set).is_none());
        sets.map(|set| &set.object.id).chain(self.aimed_at(gateway)).cloned().collect()
    }

    /// By precedence.
    pub(super) fn attachments_of(&self, gateway: &Key) -> Vec<Attachment> {
        let attachment = |id: &ObjectId| {
            let policy = self.attachments.by_id.get(id)?.item.clone();
            let reach = Some(self.reach_of(&policy)).filter(|reach| reach.ours.contains(gateway))?;
            let refusal = policy.over_quota.clone().or_else(|| reach.splits(&policy).then(Attached::spans_instances));
            Some(Attachment { refusal, policy })
        };
        let mut attachments: Vec<_> = self.aimed_at(gateway).into_iter().filter_map(attachment).collect();
        attachments.sort_by(|a, b| a.policy.precedence().cmp(&b.policy.precedence()));
        attachments
    }

    /// The policies on a gateway and on the routes that name it, whether or not it lets those in.
    pub(super) fn aimed_at(&self, gateway: &Key) -> BTreeSet<&ObjectId> {
        let (all, id) = (&self.attachments, ObjectId::new(Kind::Gateway, gateway.clone()));
        let parents = [&id].into_iter().chain(self.sets_of(gateway).map(|set| &set.object.id));
        let routes = parents.flat_map(|parent| all.routes_by_parent.get(parent));
        let routes = routes.map(|route| ObjectId::new(Kind::HTTPRoute, route.clone()));
        let carried = all.carried.get(gateway).map(|(policy, _)| policy);
        routes.chain([id.clone()]).flat_map(|target| all.by_target.get(&target)).chain(carried).collect()
    }

    /// Without this check, any namespace could have its objects written to any tenant's clusters.
    fn gateways_of_route<'a>(&'a self, route: &'a Key) -> impl Iterator<Item = &'a Key> {
        self.attachments.routes.get(route).into_iter().flatten().filter_map(|parent| {
            let (object, gateway) = match parent.id.kind {
                Kind::Gateway => (&*self.gateways.get(&parent.id.key)?.item, &parent.id.key),
                _ => {
                    let set = &self.sets.by_key.get(&parent.id.key)?.item;
                    (&*set.object, self.host_of(set)?.key())
                }
            };
            let lets_in = |listener: &Value| {
                let (allowed, labels) = (&listener["allowedRoutes"], || self.namespace_labels(&route.namespace));
                let kinds = items(&allowed["kinds"]);
                parent.listener.as_ref().is_none_or(|name| listener["name"] == *name)
                    && parent.port.is_none_or(|port| listener["port"] == port)
                    && (listener["protocol"] == "HTTP" || listener["protocol"] == "HTTPS")
                    && (kinds.is_empty() || kinds.iter().any(|kind| kind["kind"] == "HTTPRoute"))
                    && admits(&allowed["namespaces"], &parent.id.key.namespace, &route.namespace, labels)
            };
            object.listeners().iter().any(lets_in).then_some(gateway)
        })
    }

    /// The gateways that a route names, itself or through a set.
    fn parents_of<'a>(&'a self, route: &Key) -> impl Iterator<Item = &'a Key> + use<'a> {
        self.attachments.routes.get(route).into_iter().flatten().filter_map(|parent| match parent.id.kind {
            Kind::Gateway => Some(&parent.id.key),
            _ => Some(&self.sets.by_key.get(&parent.id.key)?.item.parent),
        })
    }

    /// Notes the policies on a target, and every gateway that they may have reached.
    pub(super) fn touch_policies_on(&self, target: &ObjectId, change: &mut Change) {
        self.attachments.by_target.get(target).for_each(|policy| self.touch(policy, change));
    }

    pub(super) fn touch_routes_in(&self, namespace: &str, change: &mut Change) {
        for (route, _) in in_namespace(&self.attachments.routes, namespace) {
            self.touch_policies_on(&ObjectId::new(Kind::HTTPRoute, route.clone()), change);
        }
    }

    pub(super) fn touch(&self, policy: &ObjectId, change: &mut Change) {
        change.object(policy.kind, &policy.key);
        self.attachments.carriers_of(policy).for_each(|gateway| change.object(Kind::Gateway, gateway));
        for target in self.attachments.by_id.get(policy).iter().flat_map(|stored| &stored.item.targets) {
            match target.kind {
                Kind::Gateway => change.object(Kind::Gateway, &target.key),
                _ => self.parents_of(&target.key).for_each(|gateway| change.object(Kind::Gateway, gateway)),
            }
        }
    }

    pub(super) fn set_attached(&mut self, id: &ObjectId, object: Option<&Value>, change: &mut Change) {
        let old = self.attachments.by_id.get(id).map(|stored| stored.item.clone());
        let object = object.filter(|object| object["metadata"]["deletionTimestamp"].is_null());
        let new = object.map(|object| Stored::new(object, reuse(old.clone(), Attached::of(id.kind, object))));
        let mut touched = Change::default();
        let has_changed = old.as_ref() != new.as_ref().map(|stored| &stored.item);
        self.touch(id, &mut touched);
        let all = &mut self.attachments;
        old.iter().flat_map(|old| &old.targets).for_each(|target| all.by_target.remove(target, id));
        new.iter().flat_map(|new| &new.item.targets).for_each(|target| all.by_target.insert(target.clone(), id));
        all.by_id.remove(id);
        all.by_id.extend(new.map(|stored| (id.clone(), stored)));
        if has_changed {
            self.touch(id, &mut touched);
            change.0.extend(touched.0);
        } else {
            change.object(id.kind, &id.key);
        }
    }

    pub(super) fn set_route(&mut self, id: &ObjectId, object: Option<&Value>, change: &mut Change) {
        let (key, references) = (&id.key, object.map_or(&[][..], |route| items(&route["spec"]["parentRefs"])));
        let parents: Vec<_> = references.iter().filter_map(|it| Parent::of(it, &key.namespace)).collect();
        if self.attachments.routes.get(key) == object.and(Some(&parents)) {
            return;
        }
        self.touch_policies_on(id, change);
        let all = &mut self.attachments;
        all.routes.remove(key).iter().flatten().for_each(|old| all.routes_by_parent.remove(&old.id, key));
        parents.iter().for_each(|parent| all.routes_by_parent.insert(parent.id.clone(), key));
        all.routes.extend(object.map(|_| (key.clone(), parents)));
        self.touch_policies_on(id, change);
    }
}
