//! Supplies the objects that a hub would have, and that files or a tenant's view of a hub leave out.
//!
//! The planner treats every catalog as a whole hub. Without these objects it would find no class for a Gateway, and
//! would place nothing on a cluster whose agent it has never heard from.

use std::collections::BTreeSet;

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::Catalog;
use pilotage_planner::fleet::Absence;
use serde_json::json;

use crate::objects::Objects;

/// Supposes that every class which is not among the objects belongs to this hub, and has no parameters.
pub(super) fn add_missing_classes(catalog: &mut Catalog) {
    let named = catalog.gateways().values().map(|gateway| gateway.item.class_name());
    let missing: BTreeSet<Key> = named.filter(|name| !catalog.classes().contains_key(*name)).map(Key::global).collect();
    for key in missing {
        let id = ObjectId::new(Kind::GatewayClass, key);
        let class = id.manifest_with(json!({"spec": {"controllerName": catalog.settings().controller_name}}));
        catalog.set(&id, Some(&class));
    }
}

/// Supposes that every cluster's agent has called. A Lease among the objects keeps whatever else it says.
pub(super) fn add_missing_heartbeats(catalog: &mut Catalog, objects: &Objects) {
    let clusters = catalog.registrations().values().filter_map(|registration| registration.cluster.as_ref());
    let unseen = clusters.filter(|cluster| cluster.absence == Some(Absence::Unseen));
    let leases: Vec<Key> = unseen.map(|cluster| Key::new(&cluster.mailbox, names::AGENT)).collect();
    for key in leases {
        let id = ObjectId::new(Kind::Lease, key);
        let mut lease = objects.get(&id).cloned().unwrap_or_else(|| id.manifest());
        // The planner only asks whether the Lease was ever renewed, and not when.
        lease["spec"] = json!({"renewTime": jiff::Timestamp::UNIX_EPOCH});
        catalog.set(&id, Some(&lease));
    }
}
