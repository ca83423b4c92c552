//! Argo CD's health checks, run by Lua 5.1 on objects that the hub wrote.

use pilotage_crds::Kind::{self, Gateway, ManagedZone, PlacementPolicy, Plugin};
use pilotage_tests::world::{command, eventually, run, text};
use serde_json::{Value, json};

use crate::{in_repository, read_yaml, world};

fn to_lua(value: &Value) -> String {
    let table = |entries: Vec<String>| format!("{{{}}}", entries.join(","));
    match value {
        Value::Null => "nil".into(),
        Value::String(text) => format!("[=====[{text}]=====]"),
        Value::Array(items) => table(items.iter().map(to_lua).collect()),
        Value::Object(map) => table(map.iter().map(|(key, value)| format!("[{key:?}]={}", to_lua(value))).collect()),
        other => other.to_string(),
    }
}

/// Runs the health check for an object, and returns its result as in `Healthy: message`. Like Argo CD, this gives the
/// script none of Lua's libraries.
fn health(object: &Value) -> String {
    let kind = Kind::of(object).expect("the object exists");
    let patch = read_yaml(&in_repository("deploy/argocd/health.yaml"));
    let script = text(&patch["data"][format!("resource.customizations.health.{}_{kind}", kind.group())]);
    let program = format!(
        "local function check() {script} end
         local health = setfenv(check, {{obj = {}, ipairs = ipairs}})()
         io.write(health.status, ': ', health.message)",
        to_lua(object)
    );
    run(command("lua5.1").arg("-"), &program).ok()
}

#[test]
fn a_held_gateway_and_its_policy_are_degraded() {
    let (_guard, world) = world();
    let t = world.tenant("argo");
    let until = |kind, name, start: &str| eventually(|| health(&t.get(kind, name)), |it| it.starts_with(start));
    let a = t.cluster("a", "");
    t.policy(PlacementPolicy, "web", json!({"cel": {"filter": "true"}}));
    assert!(health(&t.gateway("web", "")).starts_with("Progressing"));
    until(Gateway, "web", "Progressing: served by 0 of 1");
    a.report_served("web", &["192.0.2.1"]);
    until(Gateway, "web", "Healthy");
    until(PlacementPolicy, "web", "Healthy");

    let edited = t.policy(PlacementPolicy, "web", json!({"cel": {"filter": "cluster.labels.absent == 'x'"}}));
    assert!(health(&edited).starts_with("Progressing"));
    assert!(until(Gateway, "web", "Degraded: Held: ").contains("absent"));
    t.until_programmed("web");
    until(PlacementPolicy, "web", "Degraded: web: ");
    t.policy(PlacementPolicy, "web", json!({"cel": {"filter": "true"}}));
    until(Gateway, "web", "Healthy");

    t.zone(json!({}));
    until(ManagedZone, "zone", "Healthy");
    t.plugin("broken", b"no plugin");
    until(Plugin, "broken", "Degraded");
}

#[test]
fn a_rollout_is_progressing_and_a_failed_one_degraded() {
    let (_guard, world) = world();
    let t = world.tenant("argo-rollout");
    let until = |start: &str| eventually(|| health(&t.get(Gateway, "web")), |it| it.starts_with(start));
    let a = t.cluster("a", "");
    let apply_with_port = |port: u16| {
        t.gateway_with("web", "name", json!({"listeners": [{"name": "http", "protocol": "HTTP", "port": port}]}))
    };
    apply_with_port(80);
    a.report_served("web", &["192.0.2.1"]);
    until("Healthy");

    // The stand-in never reports on the edit, so the rollout waits until its timeout.
    apply_with_port(81);
    until("Progressing: the rollout ");
    t.policy(Kind::RolloutPolicy, "web", json!({"timeout": "1s"}));
    assert!(until("Degraded: Held: ").contains("rollout"));
    eventually(|| health(&t.get(Kind::RolloutPolicy, "web")), |it| !it.starts_with("Progressing"));
}

#[test]
fn another_controllers_gateway_is_judged_by_its_listeners_too() {
    let condition = |kind: &str, status: &str, reason: &str| json!({"type": kind, "status": status, "reason": reason, "message": reason});
    let with_listeners = |second: Value| {
        let fine = [condition("Accepted", "True", "Accepted"), condition("Programmed", "True", "Programmed")];
        let listeners = json!([{"name": "a", "conditions": fine}, {"name": "b", "conditions": [second]}]);
        let fields = json!({"metadata": {"generation": 2}, "status": {"conditions": fine, "listeners": listeners}});
        health(&pilotage_tests::fixtures::object(Gateway, "other", "web", fields))
    };
    assert_eq!(with_listeners(condition("Programmed", "True", "Programmed")), "Healthy: Programmed");
    assert_eq!(with_listeners(condition("Programmed", "False", "Pending")), "Progressing: Listener b: Pending");
    assert_eq!(with_listeners(condition("ResolvedRefs", "False", "InvalidRef")), "Degraded: Listener b: InvalidRef");
}
