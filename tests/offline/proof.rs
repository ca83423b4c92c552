//! When a cluster is proven, and what waits for that. The statuses are written after each data plane's source.

use pilotage_crds::{ClusterState, Condition, GatewayPlacementStatus};
use pilotage_planner::{Settings, Verdict};

use super::zones::{serving, zone};
use super::*;
use crate::hub::Hub;

const A: &str = "192.0.2.1";
const B: &str = "192.0.2.2";

fn programmed(reason: &str, message: &str) -> Value {
    json!([Condition::new("Programmed", reason == "Programmed", reason, message)])
}

/// The status of a data plane that serves both listeners at this address, each with two routes.
fn well(address: &str) -> Value {
    let listener = |name| json!({"name": name, "attachedRoutes": 2, "conditions": programmed("Programmed", "")});
    let kind = if address.parse::<std::net::IpAddr>().is_ok() { "IPAddress" } else { "Hostname" };
    let addresses = json!([{"type": kind, "value": address}]);
    json!({"conditions": programmed("Programmed", ""), "addresses": addresses, "listeners": (["l0", "l1"].map(listener))})
}

fn envoy_without_replicas(address: &str) -> Value {
    well(address).with("conditions", programmed("NoResources", "Envoy replicas unavailable"))
}

/// The gateway has two listeners for one host.
fn on(host: &str, selector: &str) -> Value {
    serving(&[host, host]).with("spec/listeners/1/port", 8080).annotate(names::PLACEMENT, selector)
}

fn unprobed(_: &str, _: &str, _: &str) -> Option<Verdict> {
    None
}

/// Served by `a`, and then placed by this selector.
fn from_a(host: &str, selector: &str, zones: &[Value]) -> Hub {
    let mut hub = Hub::new(&[&[cluster("a", "name=a"), cluster("b", "name=b"), on(host, "name=a")], zones].concat());
    hub.reconcile();
    hub.report("a", well(A));
    hub.settle(&unprobed);
    hub.apply(&on(host, selector));
    hub.settle(&unprobed);
    hub
}

fn states(status: &GatewayPlacementStatus) -> Vec<ClusterState> {
    status.clusters.iter().map(|cluster| cluster.state).collect()
}

fn availability(status: &GatewayPlacementStatus) -> &str {
    &Condition::find(&status.conditions, "Available").expect("the condition is there").reason
}

#[track_caller]
fn assert_waits(status: &GatewayPlacementStatus, words: &str) {
    assert!(status.waiting.as_ref().is_some_and(|wait| wait.message.contains(words)), "no {words:?} in {status:#?}");
}

#[test]
fn a_cluster_that_is_not_proven_is_not_published_and_ends_no_move() {
    let invalid_listener = well(B).with("listeners/1/conditions", programmed("Invalid", "the port is taken"));
    for (reported, lack) in [
        (envoy_without_replicas(B), "b: its data plane has nothing to run on: Envoy replicas unavailable"),
        // Istio, Envoy Gateway, NGINX Gateway Fabric and Cilium all keep the Gateway programmed.
        (invalid_listener.clone(), "b: its listener l1 is not programmed: the port is taken"),
        // Traefik does not.
        (invalid_listener.with("conditions", programmed("Pending", "")), "b: its listener l1 is not programmed"),
        // NGINX Gateway Fabric, before its Service has an address.
        (well(B).with("addresses", json!([])), "b: it has no address"),
        // Istio, without a load balancer.
        (well("web-istio.shop.svc.cluster.local"), "resolves only inside the cluster"),
        (well(B).with("listeners/0/attachedRoutes", 1), "b: its listener l0 has 1 of the 2 routes"),
    ] {
        for zones in [vec![zone("b.com")], vec![]] {
            let mut hub = from_a("x.b.com", "name=b", &zones);
            hub.report("b", reported.clone());
            let status = hub.settle(&unprobed);
            assert_waits(&status, lack);
            assert_eq!(
                (hub.delivered().join(" "), &*hub.published()),
                ("a b".into(), if zones.is_empty() { "" } else { A })
            );
            assert!(states(&status)[1] != ClusterState::Failed && availability(&status) == "Available", "{status:#?}");

            hub.report("b", well(B));
            assert_eq!((hub.settle(&unprobed).waiting, hub.delivered()), (None, vec!["b".to_owned()]));
        }
    }
}

#[test]
fn an_apex_does_not_move_to_a_hostname_but_another_host_does_on_any_provider() {
    let mut hub = from_a("b.com", "name=b", &[zone("b.com")]);
    hub.report("b", well("lb.example.net"));
    assert_waits(&hub.settle(&unprobed), "a zone's apex cannot lead to a hostname");
    assert_eq!(hub.published(), A);

    let mut hub = from_a("x.b.com", "name=b", &[zone("b.com").with("spec/provider/type", "ExternalDNS")]);
    hub.report("b", well("lb.example.net"));
    assert_eq!((hub.settle(&unprobed).waiting, hub.published()), (None, "lb.example.net".into()));
}

#[test]
fn a_cluster_leaves_only_while_a_proven_one_remains() {
    let mut hub = from_a("x.b.com", "name", &[zone("b.com"), policy("DNSHealthCheck", "rule", "path: /")]);
    let b_fails = |_: &str, cluster: &str, _: &str| {
        Some(if cluster == "b" { Verdict::Fails("503".into()) } else { Verdict::Passes })
    };
    hub.report("b", well(B));
    assert_eq!(states(&hub.settle(&b_fails)), [ClusterState::Programmed, ClusterState::Unhealthy]);

    hub.apply(&cluster("a", "name=a").annotate(names::TAINTS, "drained:NoExecute"));
    assert_waits(&hub.settle(&b_fails), "a waits for b: it is unhealthy for x.b.com: 503");
    assert_eq!(hub.published(), A);
    assert_eq!((hub.settle(&|_, _, _| Some(Verdict::Passes)).waiting, &*hub.published()), (None, B));
}

#[test]
fn promote_ends_the_wait_that_it_names_and_no_other() {
    let mut hub = from_a("x.b.com", "name=b", &[zone("b.com")]);
    hub.report("b", well(B).with("listeners/0/attachedRoutes", 1));
    let name = hub.settle(&unprobed).waiting.and_then(|wait| wait.name).expect("the wait has a name");
    hub.apply(&on("x.b.com", "name=b").annotate(names::PROMOTE, "true"));
    assert_waits(&hub.settle(&unprobed), "routes");

    hub.apply(&on("x.b.com", "name=b").annotate(names::PROMOTE, &name));
    assert_eq!((hub.settle(&unprobed).waiting, &*hub.published()), (None, B));
    hub.apply(&on("x.b.com", "name=a").annotate(names::PROMOTE, &name));
    assert_waits(&hub.settle(&unprobed), "b waits for a");
}

#[test]
fn promote_does_not_end_a_wait_for_an_auth_policy() {
    let target = yaml("{group: gateway.networking.k8s.io, kind: Gateway, name: web}");
    let mut hub = from_a("x.b.com", "name=b", &[zone("b.com")]);
    let name = hub.settle(&unprobed).waiting.and_then(|wait| wait.name).expect("the wait has a name");
    hub.apply(&object("kuadrant.io/v1", "AuthPolicy", "auth").with("spec/targetRef", target));
    hub.apply(&on("x.b.com", "name=b").annotate(names::PROMOTE, &name));
    hub.report("b", well(B));
    let status = hub.settle(&unprobed);
    assert_waits(&status, "b: it does not enforce every AuthPolicy");
    assert_eq!((status.waiting.and_then(|wait| wait.name), &*hub.published()), (None, A));
}

#[test]
fn a_cluster_that_loses_its_replicas_leaves_dns_and_the_gateway_says_what_is_left() {
    let mut hub = from_a("x.b.com", "name", &[zone("b.com"), placement("count: 2")]);
    hub.report("b", well(B));
    assert_eq!(availability(&hub.settle(&unprobed)), "Available");
    // The data plane is taking in an edit.
    hub.report("b", well(B).with("conditions", programmed("Pending", "")).with("listeners", json!([])));
    assert_eq!((availability(&hub.settle(&unprobed)), hub.published()), ("Available", format!("{A} {B}")));

    hub.report("b", envoy_without_replicas(B));
    let status = hub.settle(&unprobed);
    assert_eq!(
        (availability(&status), states(&status)[1], &*hub.published()),
        ("BelowCount", ClusterState::Pending, A)
    );
    hub.report("a", envoy_without_replicas(A));
    assert_eq!(availability(&hub.settle(&unprobed)), "ServedNowhere");
    hub.apply(&placement("count: 0"));
    assert_eq!(availability(&hub.settle(&unprobed)), "ScaledToZero");
}

#[test]
fn the_default_probe_counts_only_where_it_has_connected() {
    let a_alone = |_: &str, cluster: &str, _: &str| {
        Some(if cluster == "a" { Verdict::Connects(8080) } else { Verdict::CannotConnect(8080, "no answer".into()) })
    };
    for default_probes in [true, false] {
        let mut settings = Settings::default();
        settings.default_probes = default_probes;
        let mut hub = Hub::with(settings, &[cluster("a", ""), cluster("b", ""), zone("b.com"), on("x.b.com", "!none")]);
        hub.reconcile();
        hub.report("a", well(A));
        hub.report("b", well(B));
        hub.settle(&a_alone);
        assert_eq!(hub.published(), format!("{A} {B}"));
        hub.settle(&|_, _, _| Some(Verdict::Connects(8080)));
        hub.settle(&a_alone);
        // A restart of the hub forgets its verdicts.
        hub.settle(&unprobed);
        assert_eq!(hub.published(), if default_probes { A.to_owned() } else { format!("{A} {B}") });
    }
}

#[test]
fn an_address_that_the_hub_cannot_reach_goes_by_its_clusters_others() {
    let mut hub = from_a("x.b.com", "name", &[zone("b.com"), policy("DNSHealthCheck", "rule", "path: /")]);
    hub.report("b", well(B).with("addresses", json!([{"value": B}, {"value": "2001:db8::2"}])));
    for (of_b, expected) in
        [(Verdict::Passes, format!("{A} {B} 2001:db8::2")), (Verdict::Fails(String::new()), A.to_owned())]
    {
        hub.settle(&|_, _, address| {
            Some(if address == A {
                Verdict::Passes
            } else if address == B {
                of_b.clone()
            } else {
                Verdict::OutOfReach
            })
        });
        assert_eq!(hub.published(), expected);
        hub.settle(&|_, _, _| Some(Verdict::OutOfReach));
        assert_eq!(hub.published(), expected);
    }
}
