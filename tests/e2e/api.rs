//! Pilotage's resources on a real API server. The CLI must accept, default and plan them in the same way.

use pilotage_crds::Kind::{self, ConfigMap, Gateway, GatewayClass, PlacementPolicy, Plugin, Secret, TransformPolicy};
use pilotage_crds::{PlacementPolicySpec, TransformPolicySpec, names};
use pilotage_tests::fixtures;
use pilotage_tests::world::{Certificate, Cluster, CommandOutput, Tenant, block_on, command, has, items, run, text};
use serde_json::{Value, json};

use crate::tenant;

fn plan(t: &Tenant, input: &str) -> CommandOutput {
    let mut plan = command(fixtures::pilotage());
    plan.args(["plan", "-f", "-", "-o", "json", "--plugin-cache"]).arg(t.world.sandbox.state_dir());
    run(&mut plan, input)
}

#[test]
fn offline_and_live_give_the_same_plan() {
    let t = tenant("same-plan");
    let names = ["a", "b", "c", "d", "e", "f"];
    let cluster = |(n, name): (usize, &str)| {
        let labels = json!({names::CLUSTER: "true", "region": (["eu", "us"][n % 2]), "cost": (n / 4).to_string()});
        t.manifest(Secret, name, json!({"metadata": {"labels": labels}}))
    };
    let reference = json!({"group": "", "kind": "ConfigMap", "namespace": "same-plan", "name": "class"});
    let placement = json!({
        "targetSelector": {}, "count": 3, "spreadBy": "region",
        "cel": {"score": "-double(cluster.labels.cost)", "weight": "cluster.labels.region == 'eu' ? 200 : 50"},
    });
    // The patch reads a field that only a default sets, and all of the metadata that policies can see.
    let patch = r#"{"metadata": {"annotations": {
        "from": object.spec.listeners[0].allowedRoutes.namespaces.from,
        "seen": (gateway.metadata.map(k, k) + gateway.metadata.labels.map(k, k) + gateway.metadata.annotations.map(k, k)
                 + cluster.annotations.map(k, k)).join(",")}}}"#;
    let gateway = json!({
        "metadata": {"labels": {"team": "shop"}},
        "spec": {"gatewayClassName": "same-plan", "listeners": [t.http("plain"), t.https("web", "tls")]},
    });
    let mut sources: Vec<_> = names.into_iter().enumerate().map(cluster).collect();
    sources.extend([
        t.manifest(Secret, "tls", Certificate::new(&t.host("web")).secret),
        t.manifest(ConfigMap, "class", json!({"data": {"downstreamNamespace": "edge-{namespace}"}})),
        t.manifest(
            GatewayClass,
            "same-plan",
            json!({"spec": {"controllerName": names::DEFAULT_CONTROLLER, "parametersRef": reference}}),
        ),
        t.manifest(TransformPolicy, "web", json!({"spec": {"targetSelector": {}, "cel": {"mergePatch": patch}}})),
        t.manifest(PlacementPolicy, "web", json!({"spec": placement})),
    ]);
    let list = |items: &[Value]| json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string();
    // Placement is sticky, so the hub must know the whole fleet before it decides.
    t.kubectl("apply -f -", &list(&sources)).ok();
    let clusters = names.map(|name| Cluster::of(&t, name, "cluster-1"));
    clusters.iter().for_each(Cluster::send_heartbeat);

    t.gateway_with("marker", names::CLUSTER, json!({"listeners": [t.http("marker")]}));
    t.until(Kind::GatewayPlacement, "marker", |it| {
        it["status"].is_object() && !it["status"].to_string().contains("NotReady")
    });
    t.delete(Gateway, "marker");
    t.until_gone(Gateway, "marker");
    t.until_condition(TransformPolicy, "web", "Accepted=True", "");
    sources.push(t.manifest(Gateway, "web", gateway));
    t.kubectl("apply -f -", &list(&sources)).ok();
    t.until_condition(Gateway, "web", "Held=False", "");
    let placement = t.until_has(Kind::GatewayPlacement, "web", json!({"status": {"programmed": "0/3"}}));

    let live = |chosen: &Value| {
        let cluster = clusters.iter().find(|cluster| chosen["name"] == cluster.name).unwrap();
        let objects = cluster.until_delivered("web", json!({}))["spec"]["objects"].take();
        json!({"name": cluster.name, "score": chosen["score"].as_f64().unwrap_or(0.0) as i64, "weight": chosen["weight"], "objects": objects})
    };
    let live: Value = items(&placement["spec"]["clusters"]).iter().map(live).collect();
    let kinds = "secrets,configmaps,gatewayclasses,gateways,placementpolicies,transformpolicies,gatewayplacements";
    let dump = t.kubectl(&format!("get {kinds} -o yaml"), "").ok();
    for (input, added) in [(list(&sources), 3), (dump, 0)] {
        let offline = plan(&t, &input).json()["gateways"][0].take();
        assert_eq!(offline["clusters"], live);
        assert_eq!((items(&offline["added"]).len(), &offline["held"]), (added, &json!(false)));
    }
}

#[test]
fn the_api_server_and_the_cli_refuse_the_same_objects() {
    let t = tenant("validation");
    let all = |mut spec: Value| {
        spec["targetSelector"] = json!({});
        spec
    };
    let digest = format!("sha256:{}", "0".repeat(64));
    let sound = [
        (PlacementPolicy, all(json!({"count": 0, "minClusters": 0, "spreadBy": "region", "maxPerValue": 1}))),
        (
            PlacementPolicy,
            all(json!({"params": [1, "two"], "mode": "Shadow", "tolerations": [{"operator": "Exists"}]})),
        ),
        (TransformPolicy, all(json!({"order": -5, "jsonPatch": [{"op": "remove", "path": "/spec/addresses"}]}))),
    ];
    let unsound = [
        (PlacementPolicy, json!({})),
        (PlacementPolicy, all(json!({"targetRefs": [{"name": "web"}]}))),
        (PlacementPolicy, json!({"targetRefs": []})),
        (PlacementPolicy, json!({"targetRefs": [{"name": "web", "kind": "HTTPRoute"}]})),
        (PlacementPolicy, all(json!({"count": -1}))),
        (PlacementPolicy, all(json!({"count": 3_000_000_000_u32}))),
        (PlacementPolicy, all(json!({"count": "3"}))),
        (PlacementPolicy, all(json!({"cuont": 3}))),
        (PlacementPolicy, all(json!({"mode": "enforce"}))),
        (PlacementPolicy, all(json!({"maxPerValue": 1}))),
        (PlacementPolicy, all(json!({"spreadBy": "region", "maxPerValue": 0}))),
        (PlacementPolicy, all(json!({"cel": {"filter": "true"}, "plugin": {"name": "p"}}))),
        (PlacementPolicy, all(json!({"cel": {"filter": true}}))),
        (PlacementPolicy, all(json!({"clusterSelector": {"matchExpressions": [{"key": "a", "operator": "Is"}]}}))),
        (TransformPolicy, all(json!({}))),
        (TransformPolicy, all(json!({"mergePatch": {}, "jsonPatch": []}))),
        (TransformPolicy, all(json!({"mergePatch": []}))),
        (TransformPolicy, all(json!({"mergePatch": {}, "kinds": ["Secret"]}))),
        (TransformPolicy, all(json!({"mergePatch": {}, "kinds": []}))),
        (TransformPolicy, all(json!({"cel": {"when": "true"}}))),
        (TransformPolicy, all(json!({"jsonPatch": [{"op": "merge", "path": ""}]}))),
        (Plugin, json!({"source": {}})),
        (Plugin, json!({"source": {"configMap": {"name": "p"}, "oci": "p"}, "digest": digest})),
        (Plugin, json!({"source": {"configMap": {"name": "p"}}, "digest": "sha256:0"})),
    ];
    for (cases, is_sound) in [(&sound[..], true), (&unsound[..], false)] {
        for (kind, spec) in cases {
            let manifest = t.manifest(*kind, "case", json!({"spec": spec}));
            let (live, offline) = (block_on(t.client.apply(&manifest, true)), plan(&t, &manifest.to_string()));
            let is_refused = has(&offline.json(), &json!({"problems": [{"severity": "error"}]}));
            assert_eq!((live.is_ok(), !is_refused), (is_sound, is_sound), "{kind} {spec}: {live:?} {offline:?}");
        }
    }
}

#[test]
fn the_api_server_adds_the_defaults_of_the_types() {
    let t = tenant("defaults");
    let mut spec = json!({"targetRefs": [{"name": "web"}], "plugin": {"name": "p"}});
    let typed: TransformPolicySpec = serde_json::from_value(spec.clone()).unwrap();
    assert_eq!(t.policy(TransformPolicy, "web", spec.clone())["spec"], json!(typed));
    spec["tolerations"] = json!([{"key": "gpu"}]);
    let typed: PlacementPolicySpec = serde_json::from_value(spec.clone()).unwrap();
    assert_eq!(t.policy(PlacementPolicy, "web", spec)["spec"], json!(typed));
}

#[test]
fn the_nulls_in_a_patch_survive_only_server_side_apply() {
    let t = tenant("nulls");
    let add = |value: Value| json!({"op": "add", "path": "/a", "value": value});
    let cases = [
        ("merge", "mergePatch", json!({"a": null, "b": 1}), json!({"b": 1})),
        (
            "json",
            "jsonPatch",
            json!([add(Value::Null), add(json!({"b": null}))]),
            json!([{"op": "add", "path": "/a"}, add(json!({}))]),
        ),
    ];
    for (side, flag) in [("client", "--server-side=false"), ("server", "--server-side")] {
        let manifests = cases.iter().map(|(name, field, patch, _)| {
            let spec = json!({"targetSelector": {}, *field: patch});
            t.manifest(TransformPolicy, &format!("{side}-{name}"), json!({"spec": spec})).to_string()
        });
        t.kubectl(&format!("apply {flag} -f -"), &manifests.collect::<String>()).ok();
    }
    for (name, field, whole, stripped) in cases {
        let stored = |side| t.get(TransformPolicy, &format!("{side}-{name}"))["spec"][field].take();
        assert_eq!((stored("client"), stored("server")), (stripped, whole));
    }
}

#[test]
fn a_policy_nested_hundreds_deep_is_refused_and_stops_nothing() {
    let t = tenant("nested");
    let _clusters = ["a", "b"].map(|name| t.cluster(name, ""));
    t.gateway("web", "name=a");
    t.until_placed("web", "a");
    let manifest =
        t.manifest(PlacementPolicy, "web", json!({"spec": {"targetRefs": [{"name": "web"}], "params": "DEEP"}}));
    let deep = format!("{}1{}", r#"{"a":"#.repeat(400), "}".repeat(400));
    t.kubectl("create -f -", &manifest.to_string().replace(r#""DEEP""#, &deep)).ok();
    t.until_held("web", "nested more than");
    let policy = t.until_condition(PlacementPolicy, "web", "Accepted=False", "nested more than");
    assert_eq!(text(&t.list(PlacementPolicy)[0]["metadata"]["uid"]), policy["metadata"]["uid"]);

    t.policy(PlacementPolicy, "other", json!({"cel": {"filter": "cluster.name == 'b'"}}));
    t.gateway("other", "");
    t.until_placed("other", "b");
}
