//! `DeliveryPart`, and how a Delivery is divided into parts and put together again.
//!
//! A part is named after its content and never changes. So an edit of one route among thousands writes one small part,
//! and the Delivery's list of parts switches to it in one step.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::delivery::objects;
use crate::{DeliverySpec, PackedObject, names};

/// Routes of up to this many bytes together stay in the Delivery.
const MAX_INLINE_BYTES: usize = 16 << 10;
const MAX_ROUTES_IN_PART: usize = 48;
/// A part is closed once it has this many bytes.
const FULL_PART_BYTES: usize = 256 << 10;

/// Some of the routes of a Delivery. Written by the hub.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "DeliveryPart",
    namespaced,
    doc = "Some of the objects of a large Delivery, in the same mailbox."
)]
pub struct DeliveryPartSpec {
    /// The Gateway on the hub, as namespace/name.
    pub gateway: String,
    /// The objects to apply.
    #[schemars(schema_with = "objects")]
    pub objects: Vec<PackedObject>,
}

impl DeliveryPartSpec {
    /// The digest by which a Delivery lists this part. Readers work it out anew, so an edited part is a missing one.
    pub fn digest(&self) -> String {
        names::digest(self.objects.iter().map(PackedObject::json))[..24].to_owned()
    }
}

impl DeliverySpec {
    /// Puts the objects in the order that every Delivery has: the routes come last, sorted by their originals.
    pub fn sort_routes(objects: &mut [PackedObject]) {
        objects.sort_by_cached_key(|object| object.is_route().then(|| object.original()));
    }

    /// Moves the routes into parts if they are many, and returns those parts in the order of [`Self::parts`].
    pub fn split(&mut self) -> Vec<DeliveryPartSpec> {
        let routes = self.objects.iter().filter(|object| object.is_route());
        if routes.map(|route| route.json().len()).sum::<usize>() <= MAX_INLINE_BYTES {
            return Vec::new();
        }
        let (mut parts, mut objects, mut bytes) = (Vec::new(), Vec::new(), 0);
        let mut routes = self.objects.extract_if(.., |object| object.is_route()).peekable();
        while let Some(route) = routes.next() {
            // One name in 16 ends a part. A route that comes or goes therefore shifts no boundary beyond the next such name.
            let is_boundary = names::digest(route.source().map(ToString::to_string)).starts_with('0');
            bytes += route.json().len();
            objects.push(route);
            if is_boundary || objects.len() == MAX_ROUTES_IN_PART || bytes >= FULL_PART_BYTES || routes.peek().is_none()
            {
                let gateway = self.gateway.key().to_string();
                parts.push(DeliveryPartSpec { gateway, objects: std::mem::take(&mut objects) });
                bytes = 0;
            }
        }
        drop(routes);
        self.parts = parts.iter().map(DeliveryPartSpec::digest).collect();
        parts
    }

    /// Takes in the objects of the parts that `find` has, by digest. Only the missing parts stay in [`Self::parts`].
    pub fn join<'a>(&mut self, find: impl Fn(&str) -> Option<&'a DeliveryPartSpec>) {
        let had = self.objects.len();
        self.parts.retain(|digest| {
            let Some(part) = find(digest) else { return true };
            self.objects.extend_from_slice(&part.objects);
            false
        });
        if self.objects.len() > had {
            Self::sort_routes(&mut self.objects);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use serde_json::json;

    use super::*;
    use crate::{Key, Kind, ObjectId};

    fn delivery(routes: impl Iterator<Item = (usize, u16)>) -> DeliverySpec {
        let object = |kind, name: String, port| {
            let mut object =
                ObjectId::new(kind, Key::new("edge", &name)).manifest_with(json!({"spec": {"port": port}}));
            object["metadata"]["annotations"] = json!({names::SOURCE: format!("shop/{name}")});
            PackedObject::of(&object)
        };
        let mut objects: Vec<_> = routes.map(|(n, port)| object(Kind::ROUTES[n % 2], format!("r{n}"), port)).collect();
        objects.push(object(Kind::Gateway, "web".into(), 80));
        DeliverySpec::sort_routes(&mut objects);
        DeliverySpec { objects, ..DeliverySpec::default() }
    }

    #[test]
    fn parts_join_in_any_order_to_the_same_delivery() {
        for size in [0, 1, 60, 200, 1000] {
            let whole = delivery((0..size).map(|n| (n, 80)));
            let mut stored = whole.clone();
            let parts: HashMap<_, _> = stored.split().into_iter().map(|part| (part.digest(), part)).collect();
            assert_eq!(parts.is_empty(), size < 100);
            for (arrived, part) in &parts {
                assert!(!stored.parts.is_empty());
                stored.join(|digest| (digest == arrived).then_some(part));
            }
            assert_eq!(stored, whole);
        }
    }

    #[test]
    fn a_change_to_one_route_leaves_nearly_every_part_as_it_is() {
        let mut before = delivery((0..1000).map(|n| (n, 80)));
        before.split();
        let written = |mut after: DeliverySpec| {
            let new = after.split().into_iter().filter(|part| !before.parts.contains(&part.digest()));
            new.map(|part| part.objects.len()).sum::<usize>()
        };
        for changed in (0..1000).step_by(97) {
            let edited = delivery((0..1000).map(|n| (n, if n == changed { 81 } else { 80 })));
            assert!((1..=MAX_ROUTES_IN_PART).contains(&written(edited)));
            assert!(written(delivery((0..1000).filter(|n| *n != changed).map(|n| (n, 80)))) <= 150);
        }
    }
}
