//! Fuzzes the result of the transform hook.

use std::sync::Arc;

use fastrand::Rng;
use pilotage_crds::{ObjectId, PackedObject};
use pilotage_planner::{ObjectData, Plan};
use serde_json::{Value, json};

use super::{FakePlugin, assert_held, odd_value, perhaps_damaged, plugin_policy, tls_secret};
use crate::fixture::{PlanFixture, cluster, gateway, http, policy};
use crate::rounds::{fuzz, pick};

fn https(name: &str, namespace: &str, secret: &str) -> Value {
    json!({
        "name": name, "protocol": "HTTPS", "port": 443, "allowedRoutes": {"namespaces": {"from": "Same"}},
        "tls": {"mode": "Terminate", "certificateRefs": [{"group": "", "kind": "Secret", "namespace": namespace, "name": secret}]},
    })
}

/// The paths that a transform may set, each with a valid value.
fn allowed() -> [(&'static str, Value); 5] {
    [
        ("/metadata/labels/team", json!("a")),
        ("/metadata/annotations/note", json!("any text")),
        ("/spec/gatewayClassName", json!("traefik")),
        ("/spec/addresses", json!([{"type": "IPAddress", "value": "192.0.2.1"}])),
        ("/spec/infrastructure", json!({"labels": {"a": "b"}})),
    ]
}

fn forbidden() -> [(&'static str, Value); 14] {
    [
        ("/apiVersion", json!("v1")),
        ("/kind", json!("Secret")),
        ("/status", json!({"conditions": []})),
        ("/metadata/name", json!("other")),
        ("/metadata/namespace", json!("other")),
        ("/metadata/finalizers", json!(["a"])),
        ("/metadata/labels/pilotage.dev~1gateway", json!("other")),
        ("/metadata/annotations/pilotage.dev~1adopt", json!("a/b")),
        ("/metadata/labels/bad", json!("not a value")),
        ("/metadata/annotations/bad", json!(1)),
        ("/spec/listeners", json!([])),
        ("/spec/listeners", json!([http(), http()])),
        ("/spec/listeners", json!([https("https", "other", "foreign")])),
        ("/spec/listeners", json!([{"name": "a", "protocol": "HTTP", "port": 65536}])),
    ]
}

/// An answer that makes these edits, as either a JSON patch or a merge patch.
fn answer(random: &mut Rng, edits: &[(&str, Value)]) -> Value {
    if random.bool() {
        let add = |(path, value): &(&str, Value)| json!({"op": "add", "path": path, "value": value});
        return json!({"jsonPatch": edits.iter().map(add).collect::<Value>()});
    }
    let mut patch = json!({});
    for (path, value) in edits {
        *path.split('/').skip(1).fold(&mut patch, |parent, key| &mut parent[key.replace("~1", "/")]) = value.clone();
    }
    json!({"mergePatch": patch})
}

fn fixture() -> (PlanFixture, Vec<Value>) {
    let rules = [policy("PlacementPolicy", json!({})), plugin_policy("TransformPolicy", json!({}))];
    let mut fixture =
        PlanFixture::new([cluster("a", json!({})), gateway(https("https", "shop", "own"))].into_iter().chain(rules));
    for secret in [tls_secret("shop", "own", "b.com"), tls_secret("other", "foreign", "b.com")] {
        fixture.sources.push((ObjectId::of(&secret).expect("the kind is known"), Arc::new(ObjectData::of(&secret))));
    }
    FakePlugin::returning(json!({"mergePatch": {"spec": {"gatewayClassName": "last-good"}}})).install(&mut fixture);
    let before = delivered(&fixture.settle());
    (fixture, before)
}

fn delivered(plan: &Plan) -> Vec<Value> {
    let rendered = plan.targets.chosen[0].rendered.as_ref().expect("the cluster has a Delivery");
    assert!(rendered.secrets.iter().all(|secret| secret.key.to_string() == "shop/own"));
    rendered.objects.iter().map(PackedObject::unpack).collect()
}

#[test]
fn one_forbidden_edit_holds_all_that_come_with_it() {
    let generate = |random: &mut Rng| {
        let mut edits: Vec<_> = (0..random.usize(..4)).map(|_| pick(random, &allowed())).collect();
        let is_valid = random.bool();
        edits.extend((!is_valid).then(|| pick(random, &forbidden())));
        random.shuffle(&mut edits);
        (answer(random, &edits), is_valid.then_some(edits))
    };
    let (mut fixture, before) = fixture();
    let tally = fuzz(200, generate, |(answer, valid_edits), tally| {
        FakePlugin::returning(answer).install(&mut fixture);
        let plan = fixture.plan();
        let Some(edits) = valid_edits else {
            assert_held(&plan.diagnostics.holds);
            assert_eq!(delivered(&plan), before);
            return tally.note("held");
        };
        let gateway = &delivered(&plan)[0];
        assert!(
            plan.diagnostics.holds.is_empty() && gateway["spec"]["gatewayClassName"] != "last-good",
            "{:?}",
            plan.diagnostics.holds
        );
        assert!(edits.iter().all(|(path, value)| gateway.pointer(path) == Some(value)), "{gateway}");
        tally.note("delivered");
    });
    tally.expect(&["held", "delivered"]);
}

/// The JSON pointers to `value` and to everything in it.
fn pointers(value: &Value, at: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        Value::Object(map) => map.iter().map(|(key, item)| (key.replace('/', "~1"), item)).collect(),
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(step, child)| pointers(child, format!("{at}/{step}"))).chain([at.clone()]).collect()
}

#[test]
fn any_patch_is_held_or_leaves_a_gateway_that_its_owner_could_have_written() {
    let (mut fixture, before) = fixture();
    let places = pointers(&before[0], String::new());
    let generate = |random: &mut Rng| {
        let operation = |random: &mut Rng| {
            let path =
                pick(random, &places) + pick(random, &["", "", "", "", "/-", "/0", "/tls", "/hostname", "/\u{1b}"]);
            let from = pick(random, &places);
            let value =
                before[0].pointer(&from).cloned().filter(|_| random.bool()).unwrap_or_else(|| odd_value(random));
            let op = pick(random, &["add", "replace", "remove", "copy", "move", "test"]);
            json!({"op": op, "path": path, "from": from, "value": value})
        };
        let edit = pick(random, &[&allowed()[..], &allowed(), &forbidden()].concat());
        let answer = match random.bool() {
            true => json!({"jsonPatch": (0..random.usize(1..3)).map(|_| operation(random)).collect::<Value>()}),
            false => answer(random, &[edit]),
        };
        perhaps_damaged(random, answer)
    };
    let tally = fuzz(500, generate, |text, tally| {
        FakePlugin::returning(text).install(&mut fixture);
        let plan = fixture.plan();
        let objects = delivered(&plan);
        if !plan.diagnostics.holds.is_empty() {
            assert_held(&plan.diagnostics.holds);
            assert_eq!(objects, before);
            return tally.note("held");
        }
        let identity = |gateway: &Value| {
            let marks = pointers(&gateway["metadata"], "/metadata".to_owned())
                .into_iter()
                .filter(|path| path.contains("/pilotage.dev~1"));
            let fixed = ["/apiVersion", "/kind", "/status", "/metadata/name", "/metadata/namespace"].map(String::from);
            marks.chain(fixed).map(|path| (gateway.pointer(&path).cloned(), path)).collect::<Vec<_>>()
        };
        assert_eq!(identity(&objects[0]), identity(&before[0]));
        // The planner's check of a transformed Gateway skips the fields that seem unchanged. Its check of a user's
        // Gateway skips nothing, so the result has to pass that check too.
        let mut as_written = Value::clone(&objects[0]);
        assert!(as_written["spec"]["gatewayClassName"].is_string(), "{as_written}");
        as_written["spec"]["gatewayClassName"] = json!("pilotage");
        let holds = PlanFixture::new([as_written]).plan().diagnostics.holds;
        assert!(holds.is_empty(), "{holds:?}");
        tally.note("delivered");
    });
    tally.expect(&["held", "delivered"]);
}
