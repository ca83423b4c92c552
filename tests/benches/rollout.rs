//! Measures what the default rollout costs an edit that only adds a listener, on three clusters with real agents and
//! Traefik. Two like gateways take turns, and one of them has the strategy `AllAtOnce`.

use std::time::{Duration, Instant};

use pilotage_crds::{Kind, names};
use pilotage_tests::bench::{Target, percentile, print_ratio};
use pilotage_tests::world::{Cluster, Tenant, World};
use serde_json::{Value, json};

const CLUSTERS: [&str; 3] = ["cluster-1", "cluster-2", "cluster-3"];
const ROUNDS: usize = 15;
/// The pause between two requests to a cluster that does not serve the listener yet.
const PAUSE: Duration = Duration::from_millis(5);

fn main() {
    let world = Box::leak(Box::new(World::start_with(CLUSTERS.len(), &["--shared"])));
    let tenants = ["staged", "at-once"].map(|namespace| tenant(world, namespace));
    tenants[1].policy(Kind::RolloutPolicy, "web", json!({"strategy": "AllAtOnce"}));
    tenants[1].until_condition(Kind::RolloutPolicy, "web", "Accepted=True", "");
    for tenant in &tenants {
        add_listener(tenant, 0);
    }

    let mut times = [Vec::new(), Vec::new()];
    for round in 1..=ROUNDS {
        // Traefik takes longer the more listeners there are, so neither gateway always goes first.
        for index in [round % 2, 1 - round % 2] {
            times[index].push(add_listener(&tenants[index], round));
        }
    }

    println!("\nFrom adding a listener until three clusters answer for it (wall time, {ROUNDS} edits each)");
    for (name, times) in ["the default rollout", "AllAtOnce"].into_iter().zip(&mut times) {
        times.sort();
        println!("  {name}: median {:.1?}, from {:.1?} to {:.1?}", percentile(times, 50), times[0], times[ROUNDS - 1]);
    }
    let [staged, at_once] = times.map(|times| percentile(&times, 50));
    print_ratio("the default rollout / AllAtOnce", staged, at_once, Target::AtMost(3.0));
}

/// A tenant with a zone, and a route for all of its hosts in each cluster.
fn tenant(world: &'static World, namespace: &str) -> Tenant {
    let tenant = world.tenant_with_webhook(namespace);
    tenant.label(Kind::Namespace, namespace, names::TENANT, "true");
    tenant.annotate(Kind::Namespace, namespace, names::DOMAINS, format!("{namespace}.test"));
    tenant.zone(json!({}));
    for name in CLUSTERS {
        Cluster::shared(&tenant, name).route("web");
    }
    tenant
}

/// Gives the gateway the listeners 0 to `number`, and returns how long every cluster took to answer for the last. It
/// then waits until the hub has finished with the edit, so that the next one starts from rest.
fn add_listener(tenant: &Tenant, number: usize) -> Duration {
    let listeners: Value = (0..=number).map(|number| tenant.http(&format!("h{number}"))).collect();
    let (world, host) = (tenant.world, tenant.host(&format!("h{number}")));
    let addresses = CLUSTERS.map(|name| world.sandbox.address(name).expect("the sandbox has that cluster"));

    let start = Instant::now();
    tenant.gateway_with("web", names::CLUSTER, json!({"listeners": listeners}));
    for address in addresses {
        while let Err(error) = world.request(address, &host, None) {
            assert!(start.elapsed() < Duration::from_secs(120), "{address} never served {host}: {error:#}");
            std::thread::sleep(PAUSE);
        }
    }
    let time = start.elapsed();

    tenant.until_condition(Kind::Gateway, "web", "RolledOut=True", "");
    tenant.until_programmed("web");
    world.until_resolves(&host, &addresses.map(|address| address.to_string()).join(" "));
    time
}
