//! From a Gateway on the hub to a request that a cluster answers.

use pilotage_crds::Kind::{Delivery, Gateway, GatewayPlacement, PlacementPolicy, Plugin, Secret};
use pilotage_crds::names;
use pilotage_tests::guests;
use pilotage_tests::world::{Cluster, has, items};
use serde_json::{Value, json};

use crate::tenant;

#[test]
fn a_gateway_is_placed_by_annotation_then_moved_by_cel_and_by_a_plugin() {
    let t = tenant("serve");
    let (eu, us) = (t.cluster_in("cluster-1", "eu", "region=eu"), t.cluster_in("cluster-2", "us", "region=us"));
    let certificate = t.certificate("tls", "web");
    let is_only_on = |here: &Cluster, there: &Cluster| {
        t.until_states("web", &format!("{}=Programmed", here.name));
        here.until_answers("web", Some(&certificate));
        there.downstream.until_gone(Gateway, "web");
        there.downstream.until_gone(Secret, "tls");
        assert_eq!(t.placed("web"), here.name);
    };
    eu.route("web");
    us.route("web");

    t.gateway_with("web", "region=eu", json!({"listeners": [t.https("web", "tls")]}));
    t.kubectl("wait gateway/web --for=condition=Programmed --timeout=120s", "").ok();
    is_only_on(&eu, &us);
    assert_eq!(eu.downstream.get(Gateway, "web")["spec"]["gatewayClassName"], "traefik");

    t.policy(PlacementPolicy, "web", json!({"cel": {"filter": "cluster.labels.region == 'us'"}}));
    t.annotate(Gateway, "web", names::PLACEMENT, Value::Null);
    is_only_on(&us, &eu);

    t.plugin("regions", &guests::built("in-regions"));
    t.policy(PlacementPolicy, "web", json!({"plugin": {"name": "regions"}, "params": {"regions": ["eu"]}}));
    is_only_on(&eu, &us);
    let digest = t.until_condition(Plugin, "regions", "Ready=True", "")["status"]["digest"].take();
    let decided_by = json!({"policy": "web", "generation": 2, "pluginDigest": digest});
    assert_eq!(t.get(GatewayPlacement, "web")["spec"]["decidedBy"], decided_by);
}

#[test]
fn the_sandboxs_own_clusters_report_their_addresses_and_routes() {
    let t = tenant("default");
    let clusters = ["cluster-1", "cluster-2"].map(|name| Cluster::of(&t, name, name));
    t.gateway("web", names::CLUSTER);
    for cluster in &clusters {
        cluster.route("web");
        cluster.until_answers("web", None);
        let address = t.world.sandbox.address(&cluster.name).unwrap().to_string();
        let listener =
            json!({"name": "web", "attachedRoutes": 1, "conditions": [{"type": "Programmed", "status": "True"}]});
        let status = json!({"status": {"addresses": [{"value": address}], "listeners": [listener]}});
        cluster.mailbox.until(Delivery, &cluster.delivery_name("web"), |it| has(it, &status));
        t.until_has(Gateway, "web", status);
    }
    assert_eq!(items(&t.until_programmed("web")["status"]["addresses"]).len(), 2);
}
