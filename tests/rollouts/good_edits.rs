//! Sound edits reach every cluster, and cost no request.

use pilotage_crds::Kind::{Gateway, ManagedZone, TransformPolicy};
use serde_json::json;

use crate::{CLUSTERS, shop};

#[test]
fn a_new_certificate() {
    let (_guard, shop) = shop("new-certificate");
    let [old, new] = ["old", "new"].map(|secret| shop.certificate(secret, "web"));
    let trusted = shop.world.file("new-certificate.pem", [&*old.pem, &new.pem].concat());
    shop.set_listeners(&[shop.https("web", "old")]);
    let traffic = shop.start_client(&CLUSTERS, Some(trusted));

    shop.set_listeners(&[shop.https("web", "new")]);
    shop.until_rolled_out();
    for cluster in &shop.clusters {
        assert_eq!(cluster.request("web", Some(&new)), cluster.name);
    }
    traffic.assert_unbroken();
}

#[test]
fn a_new_namespace_whose_routes_are_in_place() {
    let (_guard, mut shop) = shop("moving");
    let traffic = shop.serve();
    let old = shop.clusters.each_ref().map(|cluster| cluster.downstream.clone());
    for cluster in &mut shop.clusters {
        cluster.downstream = cluster.downstream.in_namespace("new-moving");
    }
    shop.route_everywhere(&["web"]);

    shop.class(json!({"downstreamClass": "traefik", "downstreamNamespace": "new-{namespace}"}));
    shop.until_everywhere(json!({}));
    shop.until_rolled_out();
    for namespace in old {
        namespace.until_gone(Gateway, "web");
    }
    traffic.assert_unbroken();
}

#[test]
fn a_transform_of_a_listener_whose_certificate_the_hub_issues() {
    let (_guard, shop) = shop("transformed");
    shop.patch(ManagedZone, "zone", json!({"spec": {"issuerRef": {"kind": "Embedded"}}}));
    shop.set_listeners(&[shop.https("web", "issued")]);
    let traffic = shop.start_client(&CLUSTERS, Some(shop.world.sandbox.ca_file()));
    let allowed = json!({"kinds": [{"kind": "HTTPRoute"}]});
    let patch = json!([{"op": "add", "path": "/spec/listeners/0/allowedRoutes", "value": allowed}]);
    shop.policy(TransformPolicy, "web", json!({"jsonPatch": patch}));
    shop.until_everywhere(json!({"spec": {"listeners": [{"allowedRoutes": allowed}]}}));
    shop.until_rolled_out();
    traffic.assert_unbroken();
}
