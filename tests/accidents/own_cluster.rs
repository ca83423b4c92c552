//! The hub's own cluster as a member.

use pilotage_crds::Kind::{Delivery, Gateway, Secret};
use pilotage_tests::world::Cluster;
use serde_json::json;

use crate::tenant;

#[test]
fn the_original_is_never_touched_and_the_conflict_names_the_fix() {
    let (_guard, t) = tenant("original");
    let hub = Cluster::shared(&t, "hub");
    t.certificate("tls", "web");
    let place = |selector| t.gateway_with("web", selector, json!({"listeners": [t.https("web", "tls")]}));
    let (gateway, secret) = (place("name=hub"), t.get(Secret, "tls"));
    hub.mailbox.until_condition(Delivery, &hub.delivery_name("web"), "Applied=False/Conflict", "downstreamNamespace");
    t.until_states("web", "hub=Conflict");

    // Moving the gateway off the hub's cluster must not prune the original either.
    place("name=cluster-1");
    t.until_states("web", "cluster-1=Programmed");
    t.gateway("marker", "name=hub");
    t.until_states("marker", "hub=Conflict");
    let now = t.get(Gateway, "web");
    assert_eq!([&now["metadata"]["uid"], &now["spec"]], [&gateway["metadata"]["uid"], &gateway["spec"]]);
    assert_eq!(t.get(Secret, "tls"), secret);
}

#[test]
fn with_another_downstream_namespace_it_serves() {
    let (_guard, t) = tenant("single");
    t.class(json!({"downstreamClass": "traefik", "downstreamNamespace": "{namespace}-edge"}));
    let mut hub = Cluster::shared(&t, "hub");
    hub.downstream = hub.downstream.in_namespace("single-edge");
    hub.route("web");
    let spec = json!({"gatewayClassName": "single", "listeners": [t.https("web", "tls")]});
    let original = t.gateway_with("web", "name=hub", spec);
    t.until_programmed("web");
    t.until_resolves("web", &hub.address());
    let sandbox = &t.world.sandbox;
    t.world.traffic(sandbox.dns_address(), &t.host("web"), Some(sandbox.ca_file())).assert_unbroken();
    assert_eq!(t.get(Gateway, "web")["spec"], original["spec"]);

    t.delete(Gateway, "web");
    hub.downstream.until_gone(Gateway, "web");
}
