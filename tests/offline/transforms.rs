//! Transforms with real plugins, with very large results, and as `plan --objects` and `explain` print them.

use fastrand::Rng;

use crate::hub::Hub;
use crate::plugins::installed;
use crate::*;

/// Two clusters, a policy that chooses both, and the `others`.
fn with_two_clusters(others: impl IntoIterator<Item = Value>) -> Vec<Value> {
    [cluster("a", "class=traefik"), cluster("b", "class=envoy"), placement("")].into_iter().chain(others).collect()
}

const BOTH: &[&str] = &["a", "b"];

#[test]
fn a_plugin_gives_each_cluster_its_own_class() {
    let policy = transform("t", "plugin: {name: set-class}");
    let planned = plan(&with_two_clusters([gateway(), policy].into_iter().chain(installed("set-class"))));
    let class = |cluster| text(&planned.assert_chosen(BOTH).objects(cluster)[0]["spec"]["gatewayClassName"]);
    assert_eq!(["a", "b"].map(class), ["traefik", "envoy"]);
}

#[test]
fn an_oversized_result_is_never_sent() {
    let add = |path: &str, value: Value| json!([{"op": "add", "path": path, "value": value}]);

    let copies =
        |path: fn(usize) -> String| (0..60).map(|n| json!({"op": "copy", "from": "/spec", "path": path(n)})).collect();
    let nest = json!([{"op": "add", "path": "/spec/next", "value": {}}, {"op": "move", "from": "/spec/deep", "path": "/spec/next/a"},
        {"op": "move", "from": "/spec/next", "path": "/spec/deep"}]);
    let nesting = [&[add("/spec/deep", json!({})), nest.clone()][..], &vec![nest; 150]].concat();
    for (patch, why) in [
        (add("/metadata/annotations/a", json!("a".repeat(300_000))), "Kubernetes takes at most"),
        (copies(|n| format!("/spec/copy-{n}")), "--max-delivery-bytes"),
        (nesting.iter().flat_map(items).cloned().collect(), "nested too deeply"),
    ] {
        let policy = transform("t", "clusterSelector: {matchLabels: {class: envoy}}");
        let policy = policy.with("spec/jsonPatch", patch);
        let planned = plan(&with_two_clusters([gateway(), policy]));
        planned.assert_held(BOTH, why).assert_problem("error: TransformPolicy/shop/t").assert_problem("(on b)");
        assert_eq!(["a", "b"].map(|cluster| planned.objects(cluster).len()), [1, 0], "{why}");
    }
}

#[test]
fn a_failing_transform_keeps_the_last_delivery() {
    let stored =
        Hub::new(&with_two_clusters([gateway(), transform("t", "mergePatch: {spec: {gatewayClassName: good}}")]))
            .reconcile();
    let edited = gateway().with("spec/listeners/0/port", 8080);
    let failing = transform("t", "jsonPatch: [{op: replace, path: /spec/nope, value: 1}]");
    let planned = plan(&[with_two_clusters([edited, failing, cluster("new", "")]), stored.clone()].concat());
    planned.assert_held(&["a", "b", "new"], "/spec/nope");
    assert_eq!(planned.objects("a"), items(&stored[1]["spec"]["objects"]));
    assert!(planned.objects("new").is_empty());
}

fn awkward_values() -> Value {
    json!([
        [],
        {},
        null,
        "",
        i64::MAX,
        i64::MIN,
        9_007_199_254_740_993_i64,
        0.1,
        1e300,
        true,
        "007",
        "null",
        "é\u{0}\"😀"
    ])
}

#[test]
fn values_keep_their_types() {
    let from_params = transform("t", r#"cel: {mergePatch: '{"spec": {"extra": params.values}}'}"#);
    for policy in [
        transform("t", "jsonPatch: [{op: add, path: /spec/extra}]").with("spec/jsonPatch/0/value", awkward_values()),
        transform("t", "").with("spec/mergePatch/spec/extra", awkward_values()),
        from_params.with("spec/params/values", awkward_values()),
    ] {
        assert_eq!(
            plan(&with_two_clusters([gateway(), policy])).assert_chosen(BOTH).objects("a")[0]["spec"]["extra"],
            awkward_values()
        );
    }
}

fn random_value(rng: &mut Rng, depth: usize) -> Value {
    match rng.u8(..if depth == 0 { 3 } else { 7 }) {
        0 => rng.choice(items(&awkward_values())).cloned().unwrap_or_default(),
        1 => json!(rng.i64(..)),
        2 => json!(rng.f64() * 1e6),
        3 | 4 => (0..rng.u8(..4)).map(|_| random_value(rng, depth - 1)).collect(),
        _ => (0..rng.u8(..4)).map(|_| (rng.char(..).to_string() + "k", random_value(rng, depth - 1))).collect(),
    }
}

#[test]
fn an_identity_transform_changes_nothing() {
    let mut rng = Rng::with_seed(7);
    let gateways = (0..100)
        .map(|n| gateway().with("metadata/name", format!("g-{n}")).with("spec/extra", random_value(&mut rng, 4)));
    let objects = with_two_clusters(gateways.chain(installed("identity")));
    let plain = plan(&objects);
    assert_eq!(items(&plain.assert_chosen(BOTH).json["gateways"]).len(), 100);
    for spec in [r#"cel: {jsonPatch: '[{"op": "replace", "path": "", "value": object}]'}"#, "plugin: {name: identity}"]
    {
        let planned = plan_with(&[&objects[..], &[transform("t", spec)]].concat(), &["--plugin-deadline", "2m"]);
        for (after, before) in
            items(&planned.assert_chosen(BOTH).json["gateways"]).iter().zip(items(&plain.json["gateways"]))
        {
            assert_eq!(after, before, "{spec}");
        }
    }
}

#[test]
fn objects_prints_what_one_cluster_gets() {
    let secure = gateway().with("spec/listeners", json!([https("s", "a.example.com", "key")]));
    let policy = transform("t", r#"cel: {mergePatch: '{"spec": {"gatewayClassName": cluster.labels.class}}'}"#);
    let objects = with_two_clusters([
        secure.clone().with("metadata/name", "api"),
        secure,
        policy,
        tls_secret("key", "a.example.com"),
    ]);
    let printed: Vec<Value> =
        serde_saphyr::from_multiple(&run_on(&objects, &["plan", "--objects", "b"]).stdout).unwrap();
    assert_eq!(printed.iter().map(|it| text(&it["metadata"]["name"])).collect::<Vec<_>>(), ["api", "key", "web"]);
    assert_eq!(printed[..2], *plan(&objects).objects("b"));
    let list = PlanOutput::of(&run_on(&objects, &["plan", "--objects", "b", "-o", "json"])).json;
    assert_eq!(list, json!({"apiVersion": "v1", "kind": "List", "items": printed}));
    let unknown = run_on(&objects, &["plan", "--objects", "nowhere"]);
    assert!(unknown.code == 2 && unknown.stderr.contains("there is no cluster nowhere"));
}

#[test]
fn explain_shows_each_step_as_a_diff() {
    let policy = transform("t", r#"cel: {mergePatch: '{"spec": {"gatewayClassName": cluster.labels.class}}'}"#);
    let told =
        run_on(&with_two_clusters([gateway(), policy, transform("u", "mergePatch: {}")]), &["explain", "web"]).stdout;
    let mut rest = told.as_str();
    for part in [
        "The built-in step, on Gateway web for a, b:",
        "-  gatewayClassName: pilotage\n  +  gatewayClassName: istio",
        "TransformPolicy/shop/t, on Gateway web for a:",
        "+  gatewayClassName: traefik",
        "TransformPolicy/shop/t, on Gateway web for b:",
        "+  gatewayClassName: envoy",
        "TransformPolicy/shop/u, on Gateway web for a:\n  no change",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in:\n{told}")).1;
    }
}
