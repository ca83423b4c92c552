//! A property of the default rollout: whatever the edits and their timing, a wrong one stays in one cluster, which
//! gets no requests.

use anyhow::{Context, ensure};
use fastrand::Rng;
use pilotage_tests::world::{items, text};
use serde_json::{Map, Value, json};

use crate::case::Step;
use crate::simulation::Simulation;

pub(crate) const SEEDS: u64 = 12;
const STEPS: usize = 30;
const HOST: &str = "www.example.com";
/// No route has this hostname.
const TYPO: &str = "typo.example.com";

pub(crate) fn check(seed: u64) -> anyhow::Result<()> {
    let mut rng = Rng::with_seed(seed);
    let clusters = rng.u8(2..=6);
    let mut simulation = Simulation::new(&Map::new(), false)?;
    let mut steps = Vec::new();
    let mut run = |step: Value| -> anyhow::Result<Value> {
        steps.push(step.to_string());
        let state = simulation.run(&serde_json::from_value::<Step>(step)?);
        state.and_then(check_state).with_context(|| format!("after these steps:\n{}\n", steps.join("\n")))
    };
    run(first_step(clusters))?;
    for _ in 0..STEPS {
        run(random_step(&mut rng))?;
    }
    let state = run(json!({"patch": edit(HOST, 8000, false), "run": true}))?;
    ensure!(listeners_by_cluster(&state).count() == usize::from(clusters), "some cluster has no Delivery");
    for (cluster, listeners) in listeners_by_cluster(&state) {
        ensure!(listeners[0]["port"] == 8000, "{cluster} lacks the good edit after:\n{}", steps.join("\n"));
    }
    ensure!(published(&state).len() == usize::from(clusters), "some cluster has not returned to DNS");
    Ok(())
}

fn first_step(clusters: u8) -> Value {
    let mut step = json!({"apply": edit(HOST, 80, false)});
    step["apply"]["Gateway/web"]["annotations"] = json!({"kuadrant.io/placement": "name"});
    step["apply"]["ManagedZone/zone"] = json!({"spec": {"domainName": "example.com"}});
    for number in 1..=clusters {
        let (name, address) = (format!("c{number}"), format!("192.0.2.{number}"));
        step["apply"][format!("Cluster/{name}")] = json!({});
        step["agents"][name] = json!({"addresses": [address], "when": {TYPO: {"routes": {"web": 0}}}});
        step["probes"][address] = json!("passes");
    }
    step
}

fn random_step(rng: &mut Rng) -> Value {
    // These times fall before and after the end of each of a rollout's waits.
    let seconds = [0, 0, 2, 4, 30, 60][rng.usize(..6)];
    let mut step = json!({"wait": format!("{seconds}s"), "restart": rng.u8(..6) == 0, "run": rng.u8(..10) == 0});
    if rng.u8(..3) == 0 {
        step["patch"] = edit(if rng.bool() { HOST } else { TYPO }, rng.u16(80..83), rng.bool());
    }
    step
}

fn edit(host: &str, port: u16, has_second_listener: bool) -> Value {
    let web = json!({"name": "web", "protocol": "HTTP", "port": port, "hostname": host});
    let api = json!({"name": "api", "protocol": "HTTP", "port": 90, "hostname": "api.example.com"});
    let listeners = if has_second_listener { json!([web, api]) } else { json!([web]) };
    json!({"Gateway/web": {"spec": {"listeners": listeners}}})
}

fn check_state(state: Value) -> anyhow::Result<Value> {
    let wrong = listeners_by_cluster(&state).filter(|(_, listeners)| listeners[0]["hostname"] == TYPO);
    let wrong: Vec<&str> = wrong.map(|(cluster, _)| cluster).collect();
    let published = published(&state);
    ensure!(wrong.len() <= 1, "the wrong edit has reached {wrong:?}");
    ensure!(!published.is_empty(), "no cluster is in DNS");
    ensure!(!wrong.iter().any(|cluster| published.contains(cluster)), "{wrong:?} has the wrong edit, and is in DNS");
    Ok(state)
}

fn listeners_by_cluster(state: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let deliveries = state["gateways"]["shop/web"]["deliveries"].as_object().into_iter().flatten();
    deliveries.map(|(cluster, delivery)| (cluster.as_str(), &delivery["objects"][0]["spec"]["listeners"]))
}

fn published(state: &Value) -> Vec<&str> {
    let endpoints = items(&state["records"][HOST]["spec"]["endpoints"]).iter();
    endpoints.filter(|endpoint| endpoint["weight"] != 0).map(|endpoint| text(&endpoint["cluster"])).collect()
}
