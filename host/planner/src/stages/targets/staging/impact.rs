//! Judges what a change from one revision to another can do to the requests that a cluster serves.

use std::collections::{HashMap, HashSet};

use pilotage_crds::{Delegation, DeliverySpec, Kind, PackedObject};
use pilotage_model::json::entries;
use pilotage_model::{GatewaySpec, ManifestExt};
use serde_json::Value;

use crate::stages::targets::target::{Impact, Update};

/// The impacts so far, by the objects before and after. Most clusters have the same pair.
#[derive(Default)]
pub(super) struct Impacts(HashMap<(Vec<PackedObject>, Vec<PackedObject>), Impact>);

impl Impacts {
    pub(super) fn update(
        &mut self,
        old: &DeliverySpec,
        revision: &str,
        objects: &[PackedObject],
        delegation: Option<&Delegation>,
    ) -> Update {
        let classes = |delegation: &Delegation| (delegation.gateway_class.clone(), delegation.ingress_class.clone());
        let impact = if old.delegation.as_ref().map(classes) == delegation.map(classes) {
            *self.0.entry((old.objects.clone(), objects.to_vec())).or_insert_with_key(|(old, new)| compare(old, new))
        } else {
            Impact::ReplacesDataPlane
        };
        Update { revision: revision.to_owned(), impact }
    }
}

fn compare(old: &[PackedObject], new: &[PackedObject]) -> Impact {
    let unchanged: HashSet<&PackedObject> = new.iter().collect();
    let successors: HashMap<_, _> =
        new.iter().map(|object| ((object.id().map(|id| id.kind), object.source()), object)).collect();
    let changed = old.iter().filter(|object| {
        (object.is(Kind::Gateway) || object.is(Kind::ListenerSet) || object.is_route()) && !unchanged.contains(object)
    });
    let impacts = changed.map(|object| match successors.get(&(object.id().map(|id| id.kind), object.source())) {
        Some(successor) => compare_object(&object.unpack(), &successor.unpack()),
        None => Impact::ChangesSpec,
    });
    impacts.max().unwrap_or(Impact::OnlyAdds)
}

/// Compares two versions of a Gateway, a ListenerSet or a route.
fn compare_object(old: &Value, new: &Value) -> Impact {
    let (old_spec, new_spec) = (GatewaySpec::of(old), GatewaySpec::of(new));
    if old.namespace() != new.namespace() || old_spec.class_name() != new_spec.class_name() {
        return Impact::ReplacesDataPlane;
    }
    let keeps_listeners = old_spec.listeners().all(|old| new_spec.listeners().any(|new| new.0 == old.0));
    let is_compared = |(field, _): &(&String, &Value)| !["listeners", "allowedListeners"].contains(&field.as_str());
    if !keeps_listeners || !entries(old.spec()).filter(is_compared).eq(entries(new.spec()).filter(is_compared)) {
        Impact::ChangesSpec
    } else if old.metadata() == new.metadata() {
        Impact::OnlyAdds
    } else {
        Impact::ChangesMetadata
    }
}
