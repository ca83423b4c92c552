//! Checks that the hub's work is in proportion to what has changed.

use std::collections::BTreeMap;
use std::time::Instant;

use pilotage_crds::Kind::{Gateway, GatewayPlacement, Lease, PlacementPolicy, Secret};
use pilotage_crds::names;
use pilotage_tests::guests;
use pilotage_tests::world::{eventually, items, text};
use serde_json::{Value, json};

use crate::replica::Replica;
use crate::tenant;

/// The names of three gateways, whose rules are a selector, CEL and a plugin.
const FORMS: [&str; 3] = ["selector", "cel", "plugin"];

#[test]
fn heartbeats_reports_and_what_no_rule_reads_call_for_no_decision() {
    let (_guard, t) = tenant("unread");
    let hub = Replica::leader(&t, "one", &["--namespace-selector=kubernetes.io/metadata.name=unread"]);
    let (a, _b) = (t.cluster("a", "region=eu"), t.cluster("b", "region=us"));
    t.certificate("tls", "selector");
    t.plugin("in-regions", &guests::built("in-regions"));
    t.policy(PlacementPolicy, "cel", json!({"cel": {"filter": "cluster.labels.region == 'eu'"}}));
    t.policy(PlacementPolicy, "plugin", json!({"plugin": {"name": "in-regions"}, "params": {"regions": ["eu"]}}));
    for (form, selector) in FORMS.into_iter().zip(["region=eu", "", ""]) {
        t.gateway_with(form, selector, json!({"listeners": [t.https("selector", "tls")]}));
        t.until_states(form, "a=Pending");
    }
    let decisions = || hub.endpoints.metric("pilotage_decisions_total");
    let reconciles = || hub.endpoints.metric(r#"pilotage_reconciles_total{kind="Gateway""#);
    let registrations = || hub.endpoints.metric(r#"pilotage_reconciles_total{kind="Secret""#);
    let until_idle = || eventually(|| hub.endpoints.metric("pilotage_queue_depth"), |depth| *depth == 0.0);
    until_idle();
    let before = decisions();

    a.mailbox.patch(Lease, names::AGENT, json!({"spec": {"renewTime": format!("{:.6}", jiff::Timestamp::now())}}));
    // One of these clusters has the gateways, and the other does not.
    for cluster in ["a", "b"] {
        let seen = registrations();
        t.label(Secret, cluster, "owner", "nobody");
        eventually(registrations, |count| *count > seen);
        until_idle();
    }
    let seen = reconciles();
    t.label(Secret, "tls", "owner", "nobody");
    eventually(reconciles, |count| *count >= seen + FORMS.len() as f64);
    a.mailbox.annotate(Lease, names::AGENT, names::PROPERTIES, r#"{"nodes": "3"}"#);
    for form in FORMS {
        a.report_served(form, &["192.0.2.1"]);
        t.until_condition(Gateway, form, "Programmed=True", "");
    }
    assert_eq!(decisions(), before);

    t.label(Secret, "b", "region", "eu");
    for form in FORMS {
        t.until_placed(form, "a b");
    }
    assert_eq!(decisions(), before + FORMS.len() as f64);
}

#[test]
fn a_burst_of_changes_to_clusters_is_one_decision() {
    let (_guard, t) = tenant("burst");
    let hub = Replica::leader(&t, "one", &["--namespace-selector=kubernetes.io/metadata.name=burst"]);
    t.cluster("a", "step=0");
    // Only the last step changes the result. A new decision is a write, which would queue the gateway without a burst.
    t.policy(PlacementPolicy, "web", json!({"cel": {"weight": "cluster.labels.step == '50' ? 50 : 1"}}));
    t.gateway("web", "");
    t.until_states("web", "a=Pending");
    let decisions = || hub.endpoints.metric("pilotage_decisions_total");
    eventually(|| hub.endpoints.metric("pilotage_queue_depth"), |depth| *depth == 0.0);
    let (before, started) = (decisions(), Instant::now());
    for step in 1..=50 {
        t.label(Secret, "a", "step", step.to_string());
    }
    t.until_has(GatewayPlacement, "web", json!({"spec": {"clusters": [{"weight": 50}]}}));
    // A burst lasts at least a tenth of a second, so this bound holds however slow the machine is.
    let (made, took) = (decisions() - before, started.elapsed());
    assert!(made <= 1.0 + took.as_secs_f64() * 10.0, "{made} decisions in {took:?}");
}

#[test]
fn fifty_gateways_balance_over_ten_clusters_in_any_order_and_then_rest() {
    let (_guard, t) = tenant("balance");
    let hub = Replica::leader(&t, "one", &["--namespace-selector=kubernetes.io/metadata.name=balance"]);
    t.kubectl("apply -f -", include_str!("../../policies/even-balance.yaml")).ok();
    let (mut arrivals, mut clusters) = (Vec::from_iter(0..60), Vec::new());
    fastrand::Rng::with_seed(1).shuffle(&mut arrivals);
    for arrival in arrivals {
        match arrival {
            ..50 => drop(t.gateway(&format!("g{arrival}"), "")),
            _ => clusters.push(t.cluster(&format!("c{arrival}"), "")),
        }
    }

    let loads = || {
        let mut loads = BTreeMap::<String, u32>::new();
        for placement in t.list(GatewayPlacement) {
            for cluster in items(&placement["spec"]["clusters"]) {
                *loads.entry(text(&cluster["name"]).to_owned()).or_default() += 1;
            }
        }
        Value::from_iter(loads.into_values())
    };
    let until_idle = || eventually(|| hub.endpoints.metric("pilotage_queue_depth"), |depth| *depth == 0.0);
    let versions = || {
        until_idle();
        let objects = [Gateway, GatewayPlacement].into_iter().flat_map(|kind| t.list(kind));
        Value::from_iter(objects.map(|mut object| object["metadata"]["resourceVersion"].take()))
    };
    eventually(loads, |loads| *loads == json!(vec![5; 10]));
    let at_rest = eventually(versions, |before| *before == versions());

    // The first cluster of Argo CD's makes the hub look at every gateway again, although no rule reads that label.
    let reconciles = || hub.endpoints.metric(r#"pilotage_reconciles_total{kind="Gateway""#);
    let seen = reconciles();
    t.label(Secret, &clusters[0].name, names::ARGO_SECRET_TYPE, "cluster");
    eventually(reconciles, |count| *count >= seen + 50.0);
    assert_eq!((versions(), loads()), (at_rest, json!(vec![5; 10])));
}
