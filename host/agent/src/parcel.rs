//! A Delivery, and how its objects depend on one another.

use std::collections::HashMap;

use pilotage_crds::{Delivery, Kind, ObjectId};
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
}

impl Item {
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.id.as_ref().map(|id| id.kind)
    }
}

impl Parcel {
    pub(crate) fn new(delivery: Delivery, kinds: &[Kind]) -> Self {
        let objects = &delivery.spec.objects;
        let ids: Vec<_> = objects.iter().map(|it| ObjectId::of(it).filter(|id| kinds.contains(&id.kind))).collect();
        let mut providers: HashMap<ObjectId, Vec<usize>> = HashMap::new();
        for (index, id) in ids.iter().enumerate() {
            let provided = match id {
                Some(id) if id.kind == Kind::ReferenceGrant => opened_by(&objects[index]).collect(),
                _ => Vec::from_iter(id.clone()),
            };
            provided.into_iter().for_each(|provided| providers.entry(provided).or_default().push(index));
        }
        let item = |(id, object): (Option<ObjectId>, &Value)| {
            let is_for_it = |index: &usize| {
                let from = items(&objects[*index]["spec"]["from"]);
                let is_it =
                    |it: &Value| it["kind"] == object["kind"] && it["namespace"] == object["metadata"]["namespace"];
                from.is_empty() || from.iter().any(is_it)
            };
            let named = named_by(object);
            Item {
                id,
                needs: named.iter().filter_map(|id| providers.get(id)).flatten().copied().filter(is_for_it).collect(),
            }
        };
        Self { items: ids.into_iter().zip(objects).map(item).collect(), delivery }
    }

    pub(crate) fn objects(&self) -> &[Value] {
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
