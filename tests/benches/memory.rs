//! The resident memory of an idle hub and an idle agent, on real API servers.

use std::time::Duration;

use pilotage_crds::Kind;
use pilotage_tests::guests;
use pilotage_tests::world::World;
use serde_json::json;

/// Long enough for the leader to renew its Lease, and for idle threads to end.
const IDLE: Duration = Duration::from_secs(12);

fn main() {
    let world = Box::leak(Box::new(World::start(1)));
    if world.memory_mib("hub", "VmRSS").is_none() {
        return println!("\nSKIPPED: memory is read from /proc");
    }
    report(world, "one cluster and no gateway", "cluster-1-agent");

    let shop = world.tenant("memory");
    let cluster = shop.cluster_in("cluster-1", "a", "region=eu");
    shop.zone(json!({"issuerRef": {"kind": "Embedded"}}));
    shop.plugin("regions", &guests::built("in-regions"));
    shop.policy(Kind::PlacementPolicy, "web", json!({"plugin": {"name": "regions"}, "params": {"regions": ["eu"]}}));
    shop.policy(Kind::TransformPolicy, "web", json!({"cel": {"mergePatch": "{}"}}));
    shop.gateway_with("web", "", json!({"listeners": [shop.https("web", "tls")]}));
    shop.until_programmed("web");
    report(world, "a gateway that has a plugin, CEL, a certificate and DNS", &cluster.agent());
}

fn report(world: &World, situation: &str, agent: &str) {
    std::thread::sleep(IDLE);
    println!("\nResident memory when idle, with {situation}");
    for (name, process, limit) in [("hub", "hub", 50.0), ("agent", agent, 25.0)] {
        let [all, own] = ["VmRSS", "RssAnon"].map(|field| world.memory_mib(process, field).expect("it is running"));
        let verdict = if all < limit { "met" } else { "MISSED" };
        println!("  {name}: {all:.1} MiB (under {limit}: {verdict}), of which {own:.1} MiB is not mapped from files");
    }
}
