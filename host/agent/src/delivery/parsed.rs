//! A Delivery, with the dependencies among its objects worked out.

use std::collections::HashMap;

use pilotage_crds::{Delivery, Key, Kind, ObjectId, PackedObject};
use pilotage_model::{GatewaySpec, ManifestExt, ReferencesExt};
use serde_json::Value;

use crate::references::{granted_by, needed_services, parents_of, referenced_by};

/// The objects stay packed as text. What every pass needs of them is parsed once, into `entries`.
pub(crate) struct ParsedDelivery {
    pub(crate) resource: Delivery,
    /// One entry for each of [`Self::objects`], with the same index.
    pub(crate) entries: Vec<Entry>,
}

/// What the agent needs to know about one object of a Delivery.
pub(crate) struct Entry {
    /// The object's id in the cluster. It is `None` for a kind that this agent does not apply.
    pub(crate) id: Option<ObjectId>,
    /// The indexes of the objects that this one refers to, and of the ReferenceGrants that permit it to. For a route they
    /// are those of its ListenerSets and its AuthPolicies.
    pub(crate) dependencies: Vec<usize>,
    /// The Services that it needs, if the object is a route.
    pub(crate) services: Vec<Key>,
    pub(crate) kind_name: String,
    pub(crate) key: Key,
    /// The `gatewayClassName`, if the object is a Gateway.
    pub(crate) class_name: Option<String>,
}

impl Entry {
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.id.as_ref().map(|id| id.kind)
    }
}

impl ParsedDelivery {
    /// The hub always puts the Gateway first.
    pub(crate) const GATEWAY_INDEX: usize = 0;

    /// `kinds` are the kinds that this agent applies.
    pub(crate) fn new(resource: Delivery, kinds: &[Kind]) -> Self {
        let index = DependencyIndex::new(&resource.spec.objects);
        let entry = |packed: &PackedObject| {
            let object = packed.unpack();
            Entry {
                id: packed.id().filter(|id| kinds.contains(&id.kind)).cloned(),
                dependencies: index.dependencies_of(&object),
                services: if packed.is_route() { Vec::from_iter(needed_services(&object)) } else { Vec::new() },
                kind_name: object.kind_name().to_owned(),
                key: Key::of(&object),
                class_name: GatewaySpec::of(&object).class_name().map(str::to_owned),
            }
        };
        Self { entries: resource.spec.objects.iter().map(entry).collect(), resource }
    }

    pub(crate) fn objects(&self) -> &[PackedObject] {
        &self.resource.spec.objects
    }

    /// The key of the Gateway on the hub. The Gateway in the cluster may be in another namespace.
    pub(crate) fn gateway_key(&self) -> Key {
        self.resource.spec.gateway.key()
    }

    /// Whether the Gateway is served by delegating Ingresses, in which case none of the objects is applied.
    pub(crate) fn is_virtual(&self) -> bool {
        self.resource.spec.delegation.is_some()
    }

    /// Whether other tenants have gateways in this cluster too. The hub lists a Delivery's names only then.
    pub(crate) fn is_for_shared_cluster(&self) -> bool {
        self.resource.spec.names.is_some()
    }

    /// Returns the index and the id of each object to apply.
    pub(crate) fn to_apply(&self) -> impl Iterator<Item = (usize, &ObjectId)> {
        let entries = if self.is_virtual() { &[][..] } else { &self.entries };
        entries.iter().enumerate().filter_map(|(index, entry)| Some((index, entry.id.as_ref()?)))
    }

    /// Returns the indexes of the Gateway and its dependencies. The Delivery counts as applied without the others.
    pub(crate) fn required(&self) -> Vec<usize> {
        match self.entries.get(Self::GATEWAY_INDEX) {
            Some(gateway) => [&[Self::GATEWAY_INDEX], &gateway.dependencies[..]].concat(),
            None => Vec::new(),
        }
    }

    /// Returns a string that differs for every spec that a Delivery of this name has had.
    pub(crate) fn spec_version(&self) -> String {
        let metadata = &self.resource.metadata;
        format!("{}/{}", metadata.uid.as_deref().unwrap_or_default(), metadata.generation.unwrap_or_default())
    }
}

/// Finds the objects of a Delivery that a reference depends on.
#[derive(Default)]
struct DependencyIndex {
    /// For each id, the index of that object and of each ReferenceGrant for it.
    by_target: HashMap<ObjectId, Vec<usize>>,
    /// For the index of each ReferenceGrant, the kinds and namespaces that it permits references from.
    grantees: HashMap<usize, Vec<(String, String)>>,
    /// For each route, the indexes of the AuthPolicies that target it.
    auth_policies: HashMap<ObjectId, Vec<usize>>,
}

impl DependencyIndex {
    fn new(objects: &[PackedObject]) -> Self {
        let mut this = Self::default();
        for (index, object) in objects.iter().enumerate() {
            match object.id() {
                Some(id) if id.kind == Kind::ReferenceGrant => this.add_grant(index, &object.unpack()),
                Some(id) if id.kind == Kind::AuthPolicy => {
                    for target in object.unpack().target_refs() {
                        let route = target.kind_among(&Kind::ROUTES).zip(target.key(&id.key.namespace));
                        if let Some((kind, key)) = route {
                            this.auth_policies.entry(ObjectId::new(kind, key)).or_default().push(index);
                        }
                    }
                }
                Some(id) => this.by_target.entry(id.clone()).or_default().push(index),
                None => {}
            }
        }
        this
    }

    fn add_grant(&mut self, index: usize, grant: &Value) {
        for target in granted_by(grant) {
            self.by_target.entry(target).or_default().push(index);
        }
        let grantees = grant.granted_from().filter_map(|from| Some((from.kind()?.into(), from.namespace()?.into())));
        self.grantees.insert(index, grantees.collect());
    }

    fn dependencies_of(&self, object: &Value) -> Vec<usize> {
        if let Some(route) = ObjectId::of(object).filter(|id| id.kind.is_route()) {
            let sets = parents_of(object).filter(|parent| parent.kind == Kind::ListenerSet);
            let lists = sets.filter_map(|set| self.by_target.get(&set)).chain(self.auth_policies.get(&route));
            return lists.flatten().copied().collect();
        }
        let referrer = (object.kind_name().to_owned(), object.namespace().to_owned());
        let mut dependencies = Vec::new();
        for target in referenced_by(object) {
            for index in self.by_target.get(&target).into_iter().flatten() {
                let is_grant_for_others = self.grantees.get(index).is_some_and(|list| !list.contains(&referrer));
                if !is_grant_for_others {
                    dependencies.push(*index);
                }
            }
        }
        dependencies
    }
}
