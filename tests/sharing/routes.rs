//! Routes on the hub: Gateway API's conformance manifests, routes of several gateways, and thousands of routes.

use std::collections::BTreeMap;

use pilotage_crds::Kind::{
    Delivery, DeliveryPart, Gateway, HTTPRoute, Namespace, PlacementPolicy, Service, TransformPolicy,
};
use pilotage_crds::{Kind, ObjectId, names};
use pilotage_tests::fixtures;
use pilotage_tests::world::{Certificate, Tenant, World, WriteLog, block_on, eventually, items, text};
use serde_json::{Value, json};

use crate::tenant;

const INFRA: &str = "gateway-conformance-infra";

/// The routes that the conformance tests expect a parent to refuse, each with the reason. It accepts all others.
const REFUSED: [(&str, &str); 3] = [
    ("disallowed-kind", "NotAllowedByListeners"),
    ("no-intersecting-hosts", "NoMatchingListenerHostname"),
    ("httproute-listener-section-name-not-matching-port", "NoMatchingParent"),
];

/// The `attachedRoutes` that they expect of each listener of a Gateway.
const ATTACHED: [(&str, &[u64]); 4] = [
    ("tlsroutes-only", &[0]),
    ("httproute-hostname-intersection", &[2, 1, 1]),
    ("httproute-hostname-intersection-all", &[1]),
    ("gateway-with-one-not-matching-port-and-section-name-route", &[0]),
];

/// Which listeners get a route where the tests expect no count. Traefik counts a route once for each of its `parentRefs`.
const ROUTED: [(&str, &[bool]); 2] = [
    ("httproute-listener-hostname-matching", &[true, true, true, true]),
    ("httproute-listener-port-matching", &[true, true, true, true, false]),
];

fn deliver_routes(t: &Tenant, class: &str) {
    t.class(json!({"downstreamClass": class, "routes": "Deliver"}));
}

/// This has a hub of its own, since the manifests name their namespace and another test has that.
#[test]
#[ignore = "needs test data gateway-api/conformance"]
fn the_conformance_manifests_get_their_statuses_on_the_hub() {
    let folder = fixtures::required_test_data("gateway-api/conformance");
    let read = |path: std::path::PathBuf| -> Vec<Value> {
        let yaml = std::fs::read_to_string(path).unwrap().replace("{GATEWAY_CLASS_NAME}", INFRA);
        serde_saphyr::from_multiple(&yaml).unwrap()
    };
    let t = Box::leak(Box::new(World::start(1))).tenant(INFRA);
    deliver_routes(&t, "traefik");
    t.apply(Kind::Secret, "tls-validity-checks-certificate", Certificate::new("example.org").secret);
    // Traefik has two ports, so a listener's own port moves into its hostname.
    let ports = json!({"HTTP": t.world.sandbox.http_port(), "HTTPS": t.world.sandbox.https_port(), "TLS": t.world.sandbox.https_port()});
    let patch = r#"object.spec.listeners.transformList(i, l, {"op": "replace", "path": "/spec/listeners/" + string(i) + "/port", "value": params[l.protocol]})
        + object.spec.listeners.transformList(i, l, l.port > 443 && has(l.hostname), {"op": "replace", "path": "/spec/listeners/" + string(i) + "/hostname", "value": "p" + string(l.port) + "." + l.hostname})"#;
    t.policy(TransformPolicy, "ports", json!({"targetSelector": {}, "cel": {"jsonPatch": patch}, "params": ports}));
    t.policy(PlacementPolicy, "all", json!({"targetSelector": {}}));
    t.until_condition(TransformPolicy, "ports", "Accepted=True", "");
    let joined = t.cluster_in("cluster-1", "a", "");
    let cluster = &joined.downstream;
    cluster.apply(Namespace, INFRA, json!({}));

    for object in read(folder.join("base/manifests.yaml")).iter().filter(|it| it["metadata"]["namespace"] == INFRA) {
        let name = text(&object["metadata"]["name"]);
        if object["kind"] == "Gateway" && name.starts_with("same-namespace") {
            block_on(t.client.create(object)).unwrap();
        } else if object["kind"] == "Service" {
            let ports = json!([{"name": "main", "port": 8080}]);
            cluster.apply(Service, name, json!({"spec": {"clusterIP": "None", "ports": ports}}));
            let endpoints = json!({"addressType": "FQDN", "ports": ports, "endpoints": [{"addresses": ["127.0.0.1"]}]});
            cluster.apply(Kind::EndpointSlice, name, endpoints);
            cluster.label(Kind::EndpointSlice, name, "kubernetes.io/service-name", name);
        }
    }

    let files = std::fs::read_dir(folder.join("tests")).unwrap().flatten().map(|entry| entry.path());
    let files = Vec::from_iter(
        files.filter(|path| ["/httproute-", "/grpcroute-"].iter().any(|it| path.to_str().unwrap().contains(it))),
    );
    assert_eq!(files.len(), 7);
    let mut judged = 0;
    for file in files {
        let objects = Vec::from_iter(read(file).into_iter().filter(Value::is_object));
        let manifests: String = objects.iter().map(|object| format!("---\n{object}\n")).collect();
        t.kubectl("apply -f -", &manifests).ok();
        for (id, object) in objects.iter().map(|object| (ObjectId::of(object).unwrap(), object)) {
            let name = &id.key.name;
            if let Some((_, reason)) = REFUSED.iter().find(|(route, _)| route == name) {
                t.until_route(id.kind, name, &format!("Accepted=False/{reason}"), "");
                t.until_route(id.kind, name, "ResolvedRefs=True", "");
                judged += 1;
            } else if id.kind.is_route() {
                t.until_route(id.kind, name, "Programmed=True", "served by 1 of 1 cluster");
                t.until_route(id.kind, name, "ResolvedRefs=True", "");
                let route = t.until_route(id.kind, name, "Accepted=True/Accepted", "");
                assert_eq!(items(&route["status"]["parents"]).len(), items(&object["spec"]["parentRefs"]).len());
            } else if let Some((_, counts)) = ATTACHED.iter().find(|(gateway, _)| gateway == name) {
                t.until(Gateway, name, |it| {
                    items(&it["status"]["listeners"]).iter().map(|it| &it["attachedRoutes"]).eq(*counts)
                });
                judged += 1;
            } else if let Some((_, routed)) = ROUTED.iter().find(|(gateway, _)| gateway == name) {
                let has_route = |listener: &Value| listener["attachedRoutes"] != 0;
                t.until(Gateway, name, |it| {
                    items(&it["status"]["listeners"]).iter().map(has_route).eq(routed.iter().copied())
                });
                judged += 1;
            }
        }
        // The files have none of the defaults that the API server has added.
        let diff = pilotage_tests::world::run(&mut t.pilotage_command("diff --live -f - -o json"), &manifests);
        assert_eq!(serde_json::from_str::<Value>(&diff.out).unwrap()["gateways"], json!([]), "{}", diff.out);
        t.kubectl("delete -f -", &manifests).ok();
    }
    assert_eq!(judged, REFUSED.len() + ATTACHED.len() + ROUTED.len());
}

#[test]
fn a_route_of_two_gateways_attaches_to_both_in_one_cluster() {
    let t = tenant("two-parents");
    deliver_routes(&t, "traefik");
    let cluster = t.cluster_in("cluster-1", "a", "");
    for name in ["inner", "outer"] {
        t.gateway_with(name, "name=a", json!({"gatewayClassName": t.namespace, "listeners": [t.http(name)]}));
    }
    let ping = json!({"group": "traefik.io", "kind": "TraefikService", "name": "ping@internal"});
    let spec = json!({"parentRefs": [{"name": "inner"}, {"name": "outer"}], "rules": [{"backendRefs": [ping]}]});
    t.apply(HTTPRoute, "both", json!({"spec": spec}));
    t.until(HTTPRoute, "both", |route| items(&route["status"]["parents"]).len() == 2);
    t.until_route(HTTPRoute, "both", "Programmed=True", "");
    for name in ["inner", "outer"] {
        eventually(|| cluster.curl(&t.host(name), None).out, |answer| answer.contains("OK"));
    }

    let uid = cluster.downstream.uid(HTTPRoute, "both");
    t.delete(Gateway, "inner");
    let route = cluster.downstream.until(HTTPRoute, "both", |route| items(&route["spec"]["parentRefs"]).len() == 1);
    assert_eq!(json!([route["spec"]["parentRefs"][0]["name"], route["metadata"]["uid"]]), json!(["outer", uid]));
}

/// This has a hub of its own, so that every write in the sandbox is this test's. No data plane has the class, since
/// Traefik would take minutes to write the statuses.
#[test]
#[ignore = "needs ./dev test --all"]
fn two_thousand_routes_are_delivered_and_an_edit_writes_little() {
    const ROUTES: usize = 2000;
    let world = Box::leak(Box::new(World::start(1)));
    let t = world.tenant("many");
    deliver_routes(&t, "unserved");
    let cluster = t.cluster_in("cluster-1", "a", "");
    cluster.downstream.unserved_class("unserved");
    cluster.downstream.apply(Namespace, "many", json!({}));
    cluster.downstream.apply(Service, "app", json!({"spec": {"type": "ExternalName", "externalName": "app.test"}}));
    let route = |path: &str| {
        let rule =
            json!({"matches": [{"path": {"value": format!("/{path}")}}], "backendRefs": [{"name": "app", "port": 80}]});
        json!({"spec": {"parentRefs": [{"name": "web"}], "rules": [rule]}})
    };
    for n in 0..ROUTES {
        t.apply(HTTPRoute, &format!("route-{n}"), route(&n.to_string()));
    }
    t.gateway_with("web", "name=a", json!({"gatewayClassName": t.namespace, "listeners": [t.http("web")]}));
    let has_status = |route: &&Value| route["status"]["parents"].is_array();
    for enough in (200..=ROUTES).step_by(200) {
        eventually(|| cluster.downstream.list(HTTPRoute).len(), |applied| *applied >= enough);
        eventually(|| t.list(HTTPRoute).iter().filter(has_status).count(), |reported| *reported >= enough);
    }
    let is_reported = |it: &Value| it["status"]["observedGeneration"] == it["metadata"]["generation"];
    cluster.mailbox.until(Delivery, "many.web", is_reported);
    let parts = cluster.mailbox.list(DeliveryPart);
    let bytes: usize = parts.iter().map(|part| part["spec"]["objects"].to_string().len()).sum();

    let mut log = WriteLog::start(world);
    let mark = |log: &mut WriteLog, name: &str| {
        let (mut writes, mut round) = (Vec::new(), 0);
        let mut poll = || {
            round += 1;
            t.apply(Kind::ConfigMap, name, json!({"data": {"round": round.to_string()}}));
            writes.extend(log.read());
            writes.iter().any(|write| write.key.ends_with(name))
        };
        eventually(&mut poll, |is_seen| *is_seen);
        writes
    };
    mark(&mut log, "before");
    t.apply(HTTPRoute, "route-1000", route("edited"));
    cluster.downstream.until(HTTPRoute, "route-1000", |route| route["spec"].to_string().contains("/edited"));
    cluster.mailbox.until(Delivery, "many.web", is_reported);
    t.until_route(HTTPRoute, "route-1000", "Accepted=True", "");
    t.until_condition(Gateway, "web", "RolledOut=True", "");
    eventually(|| cluster.mailbox.list(DeliveryPart).len(), |count| *count == parts.len());
    let mut written = BTreeMap::new();
    for write in mark(&mut log, "after") {
        let [resource, ..] = pilotage_tests::world::Write::split_key(&write.key);
        *written.entry(resource.to_owned()).or_insert(0) += write.value.as_ref().map_or(0, Vec::len);
    }
    println!("{bytes} bytes of routes in {} parts; an edit wrote {written:?}", parts.len());
    assert!(written["deliveryparts"] > 0 && written.values().sum::<usize>() * 10 <= bytes, "{written:?} of {bytes}");

    // A part that is deleted takes no route away, and comes back, even if the hub has forgotten it.
    let lost = text(&parts[0]["metadata"]["name"]);
    let source = text(&parts[0]["spec"]["objects"][0]["metadata"]["annotations"][names::SOURCE]);
    let name = source.trim_start_matches("many/");
    let uid = cluster.downstream.uid(HTTPRoute, name);
    world.kill("hub");
    cluster.mailbox.delete(DeliveryPart, lost);
    cluster.kill_agent();
    cluster.start_agent(&[]);
    world.restart_hub(&[]);
    cluster.mailbox.until(DeliveryPart, lost, Value::is_object);
    cluster.mailbox.until(Delivery, "many.web", is_reported);
    assert_eq!(cluster.downstream.uid(HTTPRoute, name), uid);

    t.delete(Gateway, "web");
    eventually(|| cluster.mailbox.list(DeliveryPart).len(), |count| *count == 0);
}
