//! A Delivery, and how its objects depend on one another.

use std::collections::HashMap;

use pilotage_crds::{Delivery, Key, Kind, ObjectId, PackedObject};
use serde_json::Value;

use crate::references::{items, named_by, opened_by};

pub(crate) struct Parcel {
    pub(crate) delivery: Delivery,
    /// One for each of its objects. The first is the Gateway.
    pub(crate) items: Vec<Item>,
}

pub(crate) struct Item {
    /// Absent for a kind that this agent does not apply.
    pub(crate) id: Option<ObjectId>,
    /// The places of the objects that it names, and of the grants that let it.
    pub(crate) needs: Vec<usize>,
    pub(crate) kind_name: String,
    pub(crate) key: Key,
    /// Of a Gateway.
    pub(crate) class: Option<String>,
}

impl Item {
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.id.as_ref().map(|id| id.kind)
    }
}

impl Parcel {
    pub(crate) fn new(delivery: Delivery, kinds: &[Kind]) -> Self {
        let objects = &delivery.spec.objects;
        // For each object, the places of those that provide it, each with whom that is for if it is a grant.
        let mut providers: HashMap<ObjectId, Vec<(usize, Value)>> = HashMap::new();
        for (index, id) in objects.iter().enumerate().filter_map(|(index, object)| Some((index, object.id()?))) {
            if id.kind == Kind::ReferenceGrant {
                let grant = objects[index].unpack();
                opened_by(&grant).for_each(|opened| {
                    providers.entry(opened).or_default().push((index, grant["spec"]["from"].clone()))
                });
            } else {
                providers.entry(id.clone()).or_default().push((index, Value::Null));
            }
        }
        let item = |packed: &PackedObject| {
            let object = packed.unpack();
            let is_it = |it: &Value| it["kind"] == object["kind"] && it["namespace"] == object["metadata"]["namespace"];
            let named = named_by(&object);
            let needs = named.iter().filter_map(|id| providers.get(id)).flatten();
            Item {
                id: packed.id().filter(|id| kinds.contains(&id.kind)).cloned(),
                needs: needs
                    .filter(|(_, from)| from.is_null() || items(from).iter().any(is_it))
                    .map(|(index, _)| *index)
                    .collect(),
                kind_name: object["kind"].as_str().unwrap_or_default().to_owned(),
                key: Key::of(&object),
                class: object["spec"]["gatewayClassName"].as_str().map(str::to_owned),
            }
        };
        Self { items: objects.iter().map(item).collect(), delivery }
    }

    pub(crate) fn objects(&self) -> &[PackedObject] {
        &self.delivery.spec.objects
    }

    pub(crate) fn is_virtual(&self) -> bool {
        self.delivery.spec.delegation.is_some()
    }

    /// The objects to put in the cluster as they stand, with their places.
    pub(crate) fn to_apply(&self) -> impl Iterator<Item = (usize, &ObjectId)> {
        let items = if self.is_virtual() { &[][..] } else { &self.items };
        items.iter().enumerate().filter_map(|(index, item)| Some((index, item.id.as_ref()?)))
    }

    /// The places of the Gateway and of what it needs. The other objects are optional.
    pub(crate) fn required(&self) -> impl Iterator<Item = usize> {
        self.items.first().into_iter().flat_map(|gateway| [0].into_iter().chain(gateway.needs.iter().copied()))
    }

    /// Tells this spec from any other that a Delivery of the same name has had.
    pub(crate) fn revision(&self) -> String {
        let metadata = &self.delivery.metadata;
        format!("{}/{}", metadata.uid.as_deref().unwrap_or_default(), metadata.generation.unwrap_or_default())
    }
}
