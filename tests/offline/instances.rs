//! Two instances of the hub never serve the same zone.

use pilotage_crds::Key;
use pilotage_crds::names::Instance;
use pilotage_planner::Settings;

use crate::hub::Hub;
use crate::*;

const UNSTABLE: &str = "kuadrant.io/traffic-controller/unstable";

#[test]
fn every_zone_has_just_one_instance() {
    let zone = |namespace: &str, name: &str| {
        pilotage_object("ManagedZone", name, &format!("domainName: {name}.example.com")).in_namespace(namespace)
    };
    let objects = [
        namespace("unstable-system").label(names::HUB, Instance::new(UNSTABLE).id()),
        zone("pilotage-system", "a"),
        zone("unstable-system", "b"),
        zone("shop", "c"),
        zone("shop", "d").with("spec/controllerName", UNSTABLE),
        zone("shop", "e").with("metadata/finalizers", json!([Instance::new(UNSTABLE).finalizer()])),
    ];
    let mut unstable = Settings::default();
    (unstable.controller_name, unstable.hub_namespace, unstable.named_zones_only) =
        (UNSTABLE.into(), "unstable-system".into(), true);
    let served = |settings: &Settings, objects: &[Value]| -> String {
        let zones: Vec<Key> = Hub::with(settings.clone(), objects).catalog.zones().keys().cloned().collect();
        zones.iter().map(|key| key.name.as_str()).collect()
    };
    let mut reversed = objects.clone();
    reversed.reverse();
    for objects in [&objects, &reversed] {
        assert_eq!([served(&Settings::default(), objects), served(&unstable, objects)], ["ac", "deb"]);
    }
}
