//! A change causes work only for what has read the changed field. Otherwise a plan stays valid, and a zone is not
//! queued.

use fastrand::Rng;
use pilotage_crds::{Condition, Key, Kind, ObjectId};
use pilotage_planner::evaluator::PluginState;
use pilotage_planner::{Detail, Inputs, Plan, Progress, route, status};
use pilotage_tests::guests;

use crate::hub::{CEL, Hub, web};
use crate::*;

const CLUSTERS: [&str; 4] = ["a", "b", "c", "d"];
const KEYS: [&str; 7] = ["region", "tier", "cost", "class", "zone", "zones", names::GEO];

/// Together these policies read a cluster in every possible way.
fn rules() -> Vec<Value> {
    let shared = |policy: Value| policy.with("metadata/name", "shared").in_namespace(names::DEFAULT_HUB_NAMESPACE);
    vec![
        placement("count: 2"),
        placement("clusterSelector: {matchLabels: {tier: '1'}}"),
        placement("spreadBy: region, count: 2"),
        placement("cel: {filter: 'cluster.labels.tier != \"0\"', score: 'int(cluster.labels[?\"cost\"].orValue(0))'}"),
        placement("cel: {filter: 'cluster.name == \"a\" || has(cluster.annotations.tier)'}"),
        placement("cel: {filter: 'cluster.labels.size() > 5'}"),
        placement("cel: {filter: 'cluster.labels[params.key] == \"1\"'}, params: {key: class}"),
        placement("cel: {filter: 'cluster.labels.zonez == \"1\"'}"),
        placement("plugin: {name: in-regions}, params: {regions: ['1', '2']}"),
        placement("plugin: {name: probe}"),
        placement("mode: Shadow, clusterSelector: {matchLabels: {class: '1'}}").with("metadata/name", "shadow"),
        shared(placement("minClusters: 0, cel: {filter: 'cluster.labels.cost != \"0\"'}")),
        transform("patch", "clusterSelector: {matchLabels: {class: '1'}}, mergePatch: {metadata: {labels: {a: b}}}"),
        transform("cel", "cel: {mergePatch: '{\"metadata\": {\"annotations\": cluster.labels}}'}"),
        policy("DNSHealthCheck", "health", "cel: {weight: 'endpoint.cluster.labels.size()'}"),
    ]
}

fn hub(objects: &[Value]) -> Hub {
    static PLUGINS: std::sync::LazyLock<[(&str, PluginState); 2]> = std::sync::LazyLock::new(|| {
        let load = |name: &str| guests::loader().load(&guests::built(name), None).expect("the plugin loads");
        ["in-regions", "probe"].map(|name| (name, PluginState::Ready(load(name))))
    });
    let gateway = gateway_selecting("region!=0").with("spec/listeners/0/hostname", "web.example.com");
    let mut hub =
        Hub::new(&[objects, &[gateway, pilotage_object("ManagedZone", "zone", "domainName: example.com")]].concat());
    for (name, state) in PLUGINS.iter() {
        hub.catalog.set_plugin_state(&Key::new("shop", *name), state.clone());
    }
    hub
}

fn planned(hub: &Hub) -> (Inputs, Plan) {
    let inputs = hub.catalog.inputs(&web()).expect("the gateway is ours");
    let plan = pilotage_planner::plan(&inputs, &hub.catalog.observed(&web()), &|_| None, &*CEL, Detail::Explain);
    (inputs, plan)
}

/// Everything that the hub would write for a plan if every cluster served it.
fn planned_writes(hub: &Hub, plan: &Plan) -> String {
    let mut observed = hub.catalog.observed(&web());
    let serving = (0..).zip(CLUSTERS).map(|(index, cluster)| (cluster.to_owned(), vec![format!("192.0.2.{index}")]));
    observed.suppose_serving(plan, &serving.collect());
    let progress = Progress::new(plan, &observed);
    let records = Vec::from_iter(route(&progress, &|_, _, _| None, &*CEL).records.into_values());
    let deliveries: Vec<_> = progress.targets().map(|target| target.delivery(&plan.gateway)).collect();
    let stored = json!([progress.decision(), deliveries, records, plan.placement.rejected]);
    format!("{stored} {:?} {:?}", plan.diagnostics.problems, plan.diagnostics.effects)
}

fn randomize_entry(cluster: &mut Value, key: &str, rng: &mut Rng) {
    let section = if rng.u8(..5) == 0 { "annotations" } else { "labels" };
    // The label `zones` is rare, so that it sometimes disappears from the whole fleet.
    if rng.u8(..10) < if key == "zones" { 8 } else { 2 } {
        if let Some(entries) = cluster["metadata"][section].as_object_mut() {
            entries.remove(key);
        }
    } else {
        cluster["metadata"][section][key] = json!(rng.u8(..3).to_string());
    }
}

#[test]
fn a_plan_that_stays_valid_equals_a_new_one() {
    let (rules, mut stayed_valid, mut changed) = (rules(), 0, 0);
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let mut clusters = CLUSTERS.map(|name| cluster(name, ""));
        for cluster in &mut clusters {
            for key in KEYS {
                randomize_entry(cluster, key, &mut rng);
            }
        }
        let chosen = [seed as usize % rules.len(), rng.usize(..rules.len())].map(|index| rules[index].clone());
        let mut hub = hub(&[&clusters[..], &chosen].concat());
        let (mut inputs, mut plan) = planned(&hub);
        for step in 0..15 {
            let cluster = &mut clusters[rng.usize(..CLUSTERS.len())];
            randomize_entry(cluster, KEYS[rng.usize(..KEYS.len())], &mut rng);
            hub.apply(cluster);
            let (new_inputs, new_plan) = planned(&hub);
            let (old, new) = (planned_writes(&hub, &plan), planned_writes(&hub, &new_plan));
            if plan.is_current(&inputs, &new_inputs) {
                assert_eq!(old, new, "seed {seed}, step {step}");
                stayed_valid += usize::from(inputs != new_inputs);
            } else {
                changed += usize::from(old != new);
                plan = new_plan;
            }
            inputs = new_inputs;
        }
    }
    assert!(stayed_valid > 200 && changed > 100, "{stayed_valid} stood, and {changed} changed");
}

#[test]
fn an_unread_label_keeps_a_plan_valid_and_a_taint_never_does() {
    let rules = rules();
    for index in [0, 1, 2, 3, 4, 8, 10, 11, 12] {
        let a = cluster("a", "region=1 tier=1 cost=1 class=1");
        let mut hub = hub(&[a.clone(), rules[index].clone()]);
        let (inputs, plan) = planned(&hub);
        assert_eq!(plan.placement.moves.added, ["a"], "rule {index}");
        let mut stands = |edited: Value| {
            hub.apply(&edited);
            plan.is_current(&inputs, &hub.catalog.inputs(&web()).unwrap())
        };
        assert!(stands(a.clone().label("owner", "x").annotate("note", "y")), "rule {index}");
        assert!(!stands(a.clone().label("region", "2")), "rule {index}");
        assert!(!stands(a.annotate(names::TAINTS, "a:NoSchedule")), "rule {index}");
    }
}

#[test]
fn a_zone_is_queued_for_every_change_to_a_record_except_its_own_status_write() {
    let mut hub = Hub::new(&[]);
    let zone = ObjectId::new(Kind::ManagedZone, Key::new("shop", "zone"));
    let mut queues_zone = |record: &Value| {
        let change = hub.catalog.set(&ObjectId::of(record).unwrap(), Some(record));
        hub.catalog.affected(&change).contains(&zone)
    };
    let endpoints = json!([{"cluster": "a", "address": "192.0.2.1", "weight": 100}]);
    let spec =
        json!({"host": "web.shop.test", "zone": "zone", "gateway": "shop/web", "ttl": 60, "endpoints": endpoints});
    let new = object("pilotage.dev/v1alpha1", "DNSRecord", "web").with("metadata/generation", 1).with("spec", spec);
    let reported = |is_ready| {
        let ready = Condition::new("Ready", is_ready, "Published", "");
        let record = serde_json::from_value(new.clone()).unwrap();
        new.clone().with("status", json!(status::record(&record, 60, ready, jiff::Timestamp::UNIX_EPOCH)))
    };
    let published = reported(true);
    assert!(queues_zone(&published), "a record that is first seen");
    let others = [
        new.clone(),
        reported(false),
        published.clone().with("status/published", json!(["b"])),
        published.clone().with("metadata/generation", 2),
    ];
    for other in others {
        assert_eq!((queues_zone(&other), queues_zone(&published)), (true, false), "{other}");
    }
    assert!(queues_zone(&published.with("spec/ttl", 30)));
}
