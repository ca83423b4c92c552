//! Finds the objects that no Delivery lists, and that must stay because something in the cluster still uses them.

use std::collections::{BTreeSet, HashMap};

use pilotage_crds::{Key, Kind, ObjectId, PackedObject};
use pilotage_model::{GatewaySpec, ObjectRef, ReferencesExt};

use super::apply_pass::ApplyResults;
use super::cache::Cache;
use crate::kinds;
use crate::references::{granted_by, referenced_by};

/// Returns the objects whose next version is not applied, together with what their current version refers to.
///
/// The current version goes on serving, even if the next one has another name or namespace.
pub(super) fn used_by_previous_versions(cache: &Cache, results: &ApplyResults) -> BTreeSet<ObjectId> {
    let mut unapplied: HashMap<(Kind, Option<&Key>), &PackedObject> = HashMap::new();
    for (name, results) in results {
        let Some(delivery) = cache.deliveries.get(name) else { continue };
        for (index, id) in delivery.to_apply() {
            if !results[index].is_applied() && !kinds::is_supporting(id.kind) && id.kind != Kind::Limitador {
                let next = &delivery.objects()[index];
                unapplied.insert((id.kind, next.source()), next);
            }
        }
    }
    let mut in_use = BTreeSet::new();
    for (id, current) in &cache.objects {
        if let Some(next) = unapplied.get(&(id.kind, current.source.as_ref())) {
            in_use.insert(id.clone());
            // If the next version refers to an object too and the Delivery lacks it, the hub has revoked that object.
            in_use.extend(&referenced_by(&current.unpack()) - &referenced_by(&next.unpack()));
        }
    }
    // A grant for a backend that has left the Delivery may have been revoked.
    with_grants(cache, in_use, false)
}

/// Returns these Gateways with everything that may have been delivered with them: their ListenerSets, routes and policies, the
/// Limitadors, and the objects that all of those refer to.
pub(super) fn used_by_gateways(cache: &Cache, gateways: &BTreeSet<ObjectId>) -> BTreeSet<ObjectId> {
    let mut in_use = BTreeSet::new();
    if gateways.is_empty() {
        return in_use;
    }
    // The objects are sorted by kind, so the ListenerSets come before their routes.
    for (id, live) in cache.objects.iter().filter(|(id, _)| !kinds::is_supporting(id.kind)) {
        let object = live.unpack();
        let may_lead_to_gateway = |target: ObjectRef<'_>| {
            let key = target.key(&id.key.namespace).unwrap_or_default();
            // The agent watches only the routes that it has applied, so any route may belong to one of the gateways.
            target.kind_among(&Kind::ROUTES).is_some()
                || gateways.contains(&ObjectId::new(Kind::Gateway, key.clone()))
                || (target.kind() == Some(Kind::ListenerSet.name())
                    && in_use.contains(&ObjectId::new(Kind::ListenerSet, key)))
        };
        let mut targets =
            object.target_refs().chain(object.parent_refs()).chain([GatewaySpec::of(&object).parent_ref()]);
        if gateways.contains(id) || id.kind == Kind::Limitador || targets.any(may_lead_to_gateway) {
            in_use.insert(id.clone());
            in_use.extend(referenced_by(&object));
        }
    }
    with_grants(cache, in_use, true)
}

/// Adds the ReferenceGrants that permit references to any of the objects, and with `keeps_backends` those for the
/// backends of the routes among them.
fn with_grants(cache: &Cache, mut objects: BTreeSet<ObjectId>, keeps_backends: bool) -> BTreeSet<ObjectId> {
    if objects.is_empty() {
        return objects;
    }
    let routes = objects.iter().filter(|id| id.kind.is_route());
    let users: BTreeSet<(Kind, String)> = routes.map(|id| (id.kind, id.key.namespace.clone())).collect();
    for (id, grant) in cache.objects_of_kind(Kind::ReferenceGrant) {
        let grant = grant.unpack();
        let is_user = |from: ObjectRef<'_>| {
            from.kind_among(&Kind::ROUTES)
                .zip(from.namespace())
                .is_some_and(|(kind, namespace)| users.contains(&(kind, namespace.to_owned())))
        };
        if granted_by(&grant).any(|target| objects.contains(&target))
            || (keeps_backends && grant.granted_from().any(is_user))
        {
            objects.insert(id.clone());
        }
    }
    objects
}
