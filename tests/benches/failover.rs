//! Measures failover time and the memory that probing takes, on a real hub and API server. The clusters have no agents:
//! this process writes their reports, and serves their addresses.

use std::time::{Duration, Instant};

use pilotage_crds::Kind;
use pilotage_tests::bench::{Target, print_ratio};
use pilotage_tests::world::{Backend, World, eventually};
use serde_json::{Value, json};

fn main() {
    let world = Box::leak(Box::new(World::start(1)));
    failover(world);
    memory(world);
}

fn failover(world: &'static World) {
    const ROUNDS: usize = 10;
    let (interval, timeout, threshold) = (Duration::from_secs(1), Duration::from_millis(500), 3);
    let (shop, [a, b]) = (world.tenant("failover"), ["127.0.1.1", "127.0.1.2"]);
    let backend = Backend::on(&[a, b]);
    shop.zone(json!({}));
    shop.gateway("web", "name");
    shop.cluster("a", "").report_served("web", &[a]);
    shop.cluster("b", "").report_served("web", &[b]);
    shop.health_check("web", &backend, json!({"interval": "1s", "timeout": "500ms", "failureThreshold": threshold}));
    shop.until_endpoint("web", json!({"address": a, "healthy": true}));

    println!("\nFrom a failure to the name server's answer without it (wall time, worst of {ROUNDS})");
    let bound = interval * (threshold + 1) + timeout;
    for (name, status) in [("503", 503), ("no answer", Backend::NO_ANSWER)] {
        // Each round fails just after a probe has passed, which is the worst moment.
        let round = |_| {
            backend.answer(a, "", 200);
            shop.until_resolves("web", &format!("{a} {b}"));
            let passes = backend.requests(a, "web.failover.test").0;
            eventually(|| backend.requests(a, "web.failover.test").0, |count| *count > passes);
            backend.answer(a, "", status);
            let failed = Instant::now();
            while world.dig("web.failover.test") != b {
                assert!(failed.elapsed() < bound * 20, "the address never left");
            }
            failed.elapsed()
        };
        let worst = (0..ROUNDS).map(round).max().unwrap_or_default();
        print_ratio(
            &format!("{name}: {worst:.2?} / threshold x interval + interval + timeout"),
            worst,
            bound,
            Target::AtMost(1.0),
        );
    }
}

fn memory(world: &'static World) {
    const HOSTS: usize = 30;
    const LIMIT_MIB: f64 = 50.0;
    let addresses: Vec<String> = (1..=100).map(|number| format!("127.0.2.{number}")).collect();
    let addresses: Vec<&str> = addresses.iter().map(String::as_str).collect();
    let (shop, backend, endpoints) = (world.tenant("memory"), Backend::on(&addresses), HOSTS * addresses.len());
    shop.zone(json!({}));
    shop.gateway_with(
        "web",
        "name",
        json!({"listeners": (0..HOSTS).map(|host| shop.http(&format!("h{host}"))).collect::<Value>()}),
    );
    for (index, addresses) in addresses.chunks(10).enumerate() {
        shop.cluster(&format!("c{index}"), "").report_served("web", addresses);
    }
    let count = |is_counted: fn(&Value) -> bool| {
        let records = shop.list(Kind::DNSRecord);
        records
            .iter()
            .filter_map(|record| record["spec"]["endpoints"].as_array())
            .flatten()
            .filter(|it| is_counted(it))
            .count()
    };
    eventually(|| count(|_| true), |found| *found == endpoints);
    let Some(before) = world.memory_mib("hub", "VmRSS") else {
        return println!("\nSKIPPED: memory is read from /proc");
    };
    shop.health_check("web", &backend, json!({"interval": "5s"}));
    eventually(|| backend.probed(4), |found| *found == endpoints);
    eventually(|| count(|endpoint| endpoint["healthy"] == true), |found| *found == endpoints);
    let more = world.memory_mib("hub", "VmRSS").unwrap_or(f64::NAN) - before;
    println!("\nThe hub's resident memory with {endpoints} endpoints, after four probes of each");
    let verdict = if more < LIMIT_MIB { "met" } else { "MISSED" };
    println!("  {more:.1} MiB more than the {before:.1} MiB without probes (under {LIMIT_MIB}: {verdict})");
}
