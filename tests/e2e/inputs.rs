//! Gateways that move because the world has changed, and the snapshots that replay those decisions.

use jiff::{SignedDuration, Timestamp};
use pilotage_crds::Kind::{ConfigMap, GatewayPlacement, Lease, Node, PlacementPolicy};
use pilotage_crds::names;
use pilotage_tests::fixtures::pilotage;
use pilotage_tests::world::{Cluster, Tenant, command, items, run, text};
use serde_json::{Value, json};

use crate::tenant;

/// Asserts that a snapshot of the gateway `web`, planned with no server, gives the hub's decision and its one Delivery.
fn assert_replays(t: &Tenant, chosen: &Cluster) {
    let delivered = chosen.until_delivered("web", json!({}))["spec"]["objects"].take();
    let snapshot = t.pilotage("snapshot web").ok();
    let offline = run(command(pilotage()).args(["plan", "--explain", "-o", "json", "-f", "-"]), &snapshot).json();

    let decision = t.get(GatewayPlacement, "web")["spec"].take();
    // A GatewayPlacement leaves out a score or a weight that is the default.
    let choice =
        |it: &Value| json!([it["name"], it["score"].as_f64().unwrap_or(0.0), it["weight"].as_u64().unwrap_or(100)]);
    let choices = |all: &Value| Value::from_iter(items(all).iter().map(choice));
    let replayed = &offline["gateways"][0]["clusters"];
    assert_eq!(choices(replayed).to_string(), choices(&decision["clusters"]).to_string());
    assert_eq!(replayed[0]["objects"].to_string(), delivered.to_string());
    // A tick may have passed since the snapshot was taken.
    let now = snapshot.lines().find_map(|line| line.trim().strip_prefix("now: ")).expect("the header has the time");
    let live = t.pilotage(&format!("explain web --live -o json --now {}", now.trim_matches(['"', '\''])));
    assert_eq!(offline.to_string(), live.json().to_string());
}

#[test]
fn a_gateway_moves_to_the_cluster_that_gets_a_node() {
    let t = tenant("more-nodes");
    let (a, b) = (t.cluster("a", ""), t.cluster_in("cluster-2", "b", ""));
    a.mailbox.annotate(Lease, names::AGENT, names::PROPERTIES, r#"{"allocatable-cpu": "8"}"#);
    let score = "double(cluster.properties['allocatable-cpu'])";
    t.policy(PlacementPolicy, "web", json!({"count": 1, "cel": {"score": score}}));
    t.gateway("web", "");
    t.until_placed("web", "a");

    let node = json!({"metadata": {"labels": {"topology.kubernetes.io/region": "eu-west-1"}}});
    b.downstream.apply(Node, "large", node);
    b.downstream.set_status(Node, "large", json!({"allocatable": {"cpu": "63500m", "memory": "250Gi"}}));
    t.until_placed("web", "b");
    t.until_states("web", "b=Programmed");
    assert_replays(&t, &b);

    let lease = b.mailbox.get(Lease, names::AGENT);
    let reported: Value = serde_json::from_str(text(&lease["metadata"]["annotations"][names::PROPERTIES])).unwrap();
    let keys = ["nodes", "allocatable-cpu", "allocatable-memory", "region"];
    assert_eq!(keys.map(|key| text(&reported[key])), ["1", "64", "250Gi", "eu-west-1"]);
    assert!(text(&reported["kubernetes-version"]).starts_with("v1."), "{reported}");
    assert!(t.pilotage("explain web --live --inputs").ok().contains("allocatable-cpu"));

    let entries = json!({"data": {"allocatable-cpu": "2\n", "_odd": "is left out"}});
    b.downstream.in_namespace(names::DEFAULT_HUB_NAMESPACE).apply(ConfigMap, names::PROPERTIES_CONFIG_MAP, entries);
    t.until_placed("web", "a");
}

#[test]
fn a_gateway_follows_a_config_map_and_stays_when_that_breaks() {
    let t = tenant("prices");
    let (_a, b) = (t.cluster("a", ""), t.cluster("b", ""));
    let set_prices = |table: &str| t.apply(ConfigMap, "prices", json!({"data": {"table": table}}));
    set_prices("{a: 1, b: 2.5}");
    let source = json!({"name": "prices", "configMap": {"name": "prices", "key": "table"}});
    let cel = json!({"score": "-params.prices[cluster.name]"});
    t.policy(PlacementPolicy, "web", json!({"count": 1, "paramsFrom": [source], "cel": cel}));
    t.gateway("web", "");
    t.until_placed("web", "a");

    set_prices("{a: 3, b: 2.5}");
    t.until_states("web", "a=Draining b=Pending");
    assert_replays(&t, &b);

    let (snapshot, edited) = (t.pilotage("snapshot web").ok(), set_prices("{a: 4, b: 2.5}"));
    for flags in ["", " --server-side --force-conflicts"] {
        assert_eq!(t.kubectl(&format!("apply -f -{flags}"), &snapshot).code, Some(1));
        assert_eq!(t.get(ConfigMap, "prices")["data"], edited["data"], "a snapshot that is applied overwrites nothing");
    }

    set_prices("{a: cheap, b: dear}");
    t.until_held("web", "spec.cel.score");
    t.delete(ConfigMap, "prices");
    t.until_held("web", "ConfigMap");
    assert_eq!(t.placed("web"), "b");
}

#[test]
fn a_gateway_moves_when_a_tick_passes() {
    let t = tenant("ticks");
    let (_a, b) = (t.cluster("a", ""), t.cluster("b", ""));
    let move_after = |seconds| {
        let at = Timestamp::now() + SignedDuration::from_secs(seconds);
        let cel = json!({"filter": "cluster.name == (now < timestamp(params.at) ? 'a' : 'b')"});
        t.policy(PlacementPolicy, "web", json!({"tick": "10s", "params": {"at": at}, "cel": cel}));
        at
    };
    move_after(3600);
    t.gateway("web", "");
    t.until_placed("web", "a");

    let at = move_after(1);
    let placement = t.until_states("web", "a=Draining b=Pending");
    assert!(text(&placement["spec"]["now"]).parse::<Timestamp>().unwrap() >= at, "{placement}");
    assert_replays(&t, &b);
}
