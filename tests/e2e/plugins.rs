//! Plugins from ConfigMaps, both valid and misbehaving.

use pilotage_crds::Kind::{Gateway, PlacementPolicy, Plugin};
use pilotage_tests::guests::{self, Caught};
use serde_json::json;

use crate::tenant;

#[test]
fn swapping_a_plugins_file_moves_the_gateway_with_no_restart() {
    let t = tenant("swap");
    let _clusters = [t.cluster("a", "region=eu"), t.cluster("b", "region=us")];
    let pid = t.world.sandbox.pid("hub").unwrap();
    t.policy(PlacementPolicy, "web", json!({"plugin": {"name": "rule"}, "params": {"regions": ["us"]}}));
    t.gateway("web", "");
    t.until_condition(Gateway, "web", "Held=True/PluginUnavailable", "rule");

    t.plugin("rule", &guests::gzip(&guests::built("in-regions")));
    t.until_placed("web", "b");
    let before = t.until_condition(Plugin, "rule", "Ready=True/Loaded", "");
    assert_eq!(before["status"]["hooks"], json!(["placement"]));

    t.plugin("rule", b"no module");
    t.until_condition(Plugin, "rule", "Ready=False/LoadFailed", "");
    t.until_condition(Gateway, "web", "Held=True/PluginUnavailable", "");
    assert_eq!(t.placed("web"), "b");

    // The plugin returns one choice that is all zeros, which is the first cluster.
    t.plugin("rule", &guests::placement("(return (call $ok (global.get $zeros) (i32.const 1)))"));
    t.until_placed("web", "a");
    assert_ne!(t.until_condition(Plugin, "rule", "Ready=True", "")["status"]["digest"], before["status"]["digest"]);
    assert_eq!(t.world.sandbox.pid("hub"), Some(pid));
}

#[test]
fn each_misbehaving_guest_ends_as_a_held_gateway_while_the_hub_goes_on() {
    let (t, neighbour) = (tenant("misbehaving"), tenant("neighbour"));
    let (a, _others) = (t.cluster("a", ""), ["a", "b"].map(|name| neighbour.cluster(name, "")));
    let guests = guests::misbehaving();
    for guest in &guests {
        t.gateway(guest.name, "name=a");
    }
    for (guest, destination) in guests.iter().zip(["a", "b"].into_iter().cycle()) {
        t.until_placed(guest.name, "a");
        t.plugin(guest.name, &guest.file);
        t.policy(PlacementPolicy, guest.name, json!({"plugin": {"name": guest.name}}));
        neighbour.gateway("web", &format!("name={destination}"));
        neighbour.until_placed("web", destination);

        t.until_held(guest.name, guest.reason);
        let (ready, words) =
            if guest.caught == Caught::Loading { ("Ready=False", guest.reason) } else { ("Ready=True", "") };
        t.until_condition(Plugin, guest.name, ready, words);
        assert!(t.placed(guest.name) == "a" && a.delivery(guest.name).is_object(), "{}", guest.name);
    }
    t.world.sandbox.check_running().unwrap();
}
