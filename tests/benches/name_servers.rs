//! Measures an agent that is a name server while the hub is gone: its memory with 1,000 hosts, and its failover time.
//! The hosts' clusters have no agents: this process writes their reports, and serves their addresses.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use pilotage_crds::Kind;
use pilotage_tests::bench::{Target, print_figure, print_ratio};
use pilotage_tests::world::{Backend, Tenant, World, eventually, items};
use serde_json::{Value, json};

const ADDRESSES: [&str; 3] = ["127.0.1.1", "127.0.1.2", "127.0.1.3"];
const GATEWAYS: usize = 20;
const HOSTS_EACH: usize = 50;
/// A DNSHealthCheck's defaults.
const INTERVAL: Duration = Duration::from_secs(10);
const TIMEOUT: Duration = Duration::from_secs(2);
const THRESHOLD: u32 = 3;

fn main() {
    let world = &*Box::leak(Box::new(World::start_with(1, &["--shared", "--set=agent.dns.enabled=true"])));
    let agent = SocketAddr::from(([127, 0, 0, 11], world.sandbox.dns_address().port()));
    let (shop, backend) = (world.tenant("shop"), Backend::on(&ADDRESSES));
    serve(&shop, &backend);

    // The cluster dies with the hub, which is the worst moment. The API server stays, so only silence tells the agent.
    world.kill("hub");
    backend.answer(ADDRESSES[0], "", 503);
    let failed = Instant::now();
    let mut hosts = Vec::from_iter((0..GATEWAYS * HOSTS_EACH).step_by(10).map(|host| shop.host(&format!("h{host}"))));
    let count_left = || {
        while hosts.last().is_some_and(|host| World::dig_at(agent, host) == ADDRESSES[1..].join(" ")) {
            hosts.pop();
        }
        hosts.len()
    };
    eventually(count_left, |left| *left == 0);
    let (taken, bound) = (failed.elapsed(), INTERVAL * (THRESHOLD + 1) + TIMEOUT);

    println!("\nAn agent with {} hosts of {} addresses, and no hub", GATEWAYS * HOSTS_EACH, ADDRESSES.len());
    let name = format!("failover of 100 sampled hosts: {taken:.1?} / the bound with a hub + interval");
    print_ratio(&name, taken, bound + INTERVAL, Target::AtMost(1.0));
    match world.memory_mib("cluster-1-agent", "VmHWM") {
        Some(peak) => print_figure("peak resident memory, in MiB", peak, Target::AtMost(64.0)),
        None => println!("  SKIPPED: memory is read from /proc"),
    }
}

/// Returns once every endpoint is healthy, and the agent has confirmed that.
fn serve(shop: &Tenant, backend: &Backend) {
    shop.zone(json!({}));
    shop.policy(Kind::DNSHealthCheck, "all", json!({"targetSelector": {}, "path": "/healthz", "port": backend.port}));
    let clusters = ["a", "b", "c"].map(|name| shop.cluster(name, ""));
    for gateway in 0..GATEWAYS {
        let listeners = (0..HOSTS_EACH).map(|host| shop.http(&format!("h{}", gateway * HOSTS_EACH + host)));
        shop.gateway_with(&format!("g{gateway}"), "name", json!({"listeners": listeners.collect::<Value>()}));
        for (cluster, address) in clusters.iter().zip(ADDRESSES) {
            cluster.report_served(&format!("g{gateway}"), &[address]);
        }
    }
    let is_settled = |record: &&Value| {
        items(&record["spec"]["endpoints"]).iter().filter(|endpoint| endpoint["healthy"] == true).count()
            == ADDRESSES.len()
            && record["status"]["conditions"][0]["observedGeneration"] == record["metadata"]["generation"]
            && record["status"]["conditions"][0]["status"] == "True"
    };
    eventually(
        || shop.list(Kind::DNSRecord).iter().filter(is_settled).count(),
        |count| *count == GATEWAYS * HOSTS_EACH,
    );
}
