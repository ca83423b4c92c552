//! What users are told: statuses, Events and `pilotage status`.

use std::ffi::OsStr;

use pilotage_crds::Kind::{Event, Gateway, PlacementPolicy, Secret};
use pilotage_crds::names;
use pilotage_tests::world::{condition, eventually, has, items, run, text};
use serde_json::{Value, json};

use crate::tenant;

#[test]
fn a_policy_reports_its_effect_on_each_gateway() {
    let t = tenant("effects");
    let _a = t.cluster("a", "");
    let until_effect = |policy: &str, gateway: &str, reason: &str| {
        let ancestor = json!({
            "ancestorRef": {"kind": "Gateway", "namespace": "effects", "name": gateway},
            "controllerName": names::DEFAULT_CONTROLLER,
            "conditions": [{"type": "Enforced", "reason": reason}],
        });
        t.until_has(PlacementPolicy, policy, json!({"status": {"ancestors": [ancestor]}}));
    };
    t.policy(PlacementPolicy, "web", json!({}));
    until_effect("web", "web", "TargetNotFound");
    t.gateway("web", "");
    t.policy(PlacementPolicy, "all", json!({"targetSelector": {}}));
    until_effect("web", "web", "Enforced");
    until_effect("all", "web", "Conflicted");

    t.policy(PlacementPolicy, "web", json!({"cel": {"filter": "clutser.ready"}}));
    t.until_condition(PlacementPolicy, "web", "Accepted=False/Invalid", "clutser");
    until_effect("web", "web", "Held");
    t.delete(PlacementPolicy, "web");
    until_effect("all", "web", "Enforced");
    t.delete(Gateway, "web");
    t.until_has(PlacementPolicy, "all", json!({"status": {"ancestors": null}}));
}

#[test]
fn the_status_of_a_policy_on_17_gateways_is_capped_and_says_so() {
    let t = tenant("ancestors");
    t.policy(PlacementPolicy, "all", json!({"targetSelector": {}}));
    for n in 0..17 {
        t.gateway(&format!("web-{n}"), "");
    }
    let policy = t.until(PlacementPolicy, "all", |policy| {
        text(&condition(&policy["status"]["ancestors"][0], "Accepted")["message"]).contains("1 more gateway not listed")
    });
    assert_eq!(items(&policy["status"]["ancestors"]).len(), 16);
}

#[test]
fn the_status_of_a_gateway_with_17_addresses_is_capped_and_says_so() {
    let t = tenant("addresses");
    let [a, b] = ["a", "b"].map(|name| t.cluster(name, ""));
    t.gateway("web", names::CLUSTER);
    let addresses: Vec<_> = (1..=17).map(|n| format!("127.0.1.{n}")).collect();
    let addresses: Vec<_> = addresses.iter().map(String::as_str).collect();
    a.report_served("web", &addresses[..9]);
    b.report_served("web", &addresses[9..]);
    let gateway = t.until_condition(Gateway, "web", "Programmed=True", "16 of 17 addresses");
    assert_eq!(items(&gateway["status"]["addresses"]).len(), 16);
}

#[test]
fn moves_holds_and_bad_clusters_make_events() {
    let t = tenant("events");
    let [a, b] = ["a", "b"].map(|name| t.cluster(name, ""));
    let uid = t.gateway("web", "name=a")["metadata"]["uid"].take();
    let until_event = |event: Value| eventually(|| Value::from(t.list(Event)), |all| has(all, &json!([event])));
    let until_told =
        |kind: &str, reason: &str| until_event(json!({"involvedObject": {"uid": uid}, "type": kind, "reason": reason}));
    until_told("Normal", "Placed");
    a.until_delivered("web", json!({}));
    t.gateway("web", "name=b");
    let cause = r#"the Gateway's selector went from "name=a" to "name=b", so a is left out: name is a, not b"#;
    until_event(json!({"reason": "Moved", "message": format!("added b; removed a: {cause}")}));
    b.report_served("web", &[]);
    until_told("Normal", "Drained");
    t.gateway("web", "name in (");
    until_told("Warning", "Held");
    t.gateway("web", "name=b");
    assert_eq!(items(&until_told("Normal", "Resumed")).len(), 5);

    t.annotate(Secret, "a", names::TAINTS, "gpu:Never");
    until_event(json!({"involvedObject": {"kind": "Secret", "name": "a"}, "reason": "InvalidCluster"}));
}

#[test]
fn pilotage_status_shows_gateways_against_their_clusters_and_follows_them() {
    let t = tenant("view");
    let a = t.cluster("a", "");
    t.gateway("web", "name=a");
    t.until_states("web", "a=Pending");
    let has_row = |table: &str, row: &str| table.lines().any(|line| line.split_whitespace().eq(row.split(' ')));
    // Like kubectl, `pilotage` must not use the environment's proxy for a server on loopback.
    let proxy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut status = t.pilotage_command("status");
    status
        .env("HTTPS_PROXY", format!("http://{}", proxy.local_addr().unwrap()))
        .env("NO_PROXY", "")
        .env("no_proxy", "");
    assert!(has_row(&run(&mut status, "").out, "view/web a Pending - no"));
    let all = serde_json::from_str(&t.in_namespace("").pilotage("status -A -o json").out).unwrap();
    assert!(has(&all, &json!({"gateways": [{"namespace": "view", "programmed": false, "clusters": [{"name": "a"}]}]})));

    // The sandbox runs the command, so that it ends with the sandbox even if this test fails.
    let watch = t.pilotage_command("status -w");
    t.world.sandbox.spawn("status-watch", watch.get_program(), watch.get_args()).unwrap();
    let until_row = |row: &str| eventually(|| t.world.log("status-watch"), |output| has_row(output, row));
    until_row("view/web a Pending - no");
    let script = ["-c", r#"{ "$0" "$@"; echo "ended with $?" >&2; } | head -n 1"#].map(OsStr::new);
    let piped = script.into_iter().chain([watch.get_program()]).chain(watch.get_args());
    t.world.sandbox.spawn("status-head", "sh", piped).unwrap();
    eventually(|| t.world.log("status-head"), |output| output.contains("GATEWAY"));
    a.report_served("web", &[]);
    until_row("view/web a Programmed - no");
    t.gateway("web", "name=nobody");
    until_row("view/web a Programmed - yes");
    t.world.kill("status-watch");
    eventually(|| t.world.log("status-head"), |output| output.contains("ended with 0"));
    t.world.kill("status-head");

    let held = t.pilotage("status");
    assert!(held.code == Some(1) && held.out.contains("minClusters"), "{held:?}");
}
