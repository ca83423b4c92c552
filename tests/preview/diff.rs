//! `pilotage diff` between files, and `--without`.

use std::collections::BTreeSet;

use pilotage_tests::world::{Certificate, items, text};
use serde_json::{Value, json};

use crate::*;

const DIFF: &str = "diff --from old -f new";

/// The starter files, with the Gateway replaced by one that has two HTTPS listeners in a zone.
fn zoned() -> TestDir {
    let (dir, gateway) =
        (TestDir::new(), std::fs::read_to_string(library().join("tests/web.yaml")).expect("it is there"));
    let gateway = gateway.replace("pilotage.dev/cluster=true", "env=prod");
    dir.write("old/gateway.yaml", &gateway).write("new/gateway.yaml", &gateway);
    dir
}

#[track_caller]
fn summary(dir: &TestDir, flags: &str) -> String {
    dir.run(&format!("{DIFF} --summary{flags}")).ends(1, "").out
}

#[test]
fn a_change_that_moves_nothing_is_no_difference() {
    let dir = zoned();
    dir.edit("new/policies.yaml", "maxCost: 50", "maxCost: 60");
    assert_eq!(dir.run(DIFF).ends(0, "gateways that change: 0 of 1").out, "");
    assert_eq!(dir.run(&format!("{DIFF} -o json")).json(), json!({"gateways": [], "problems": []}));
}

#[test]
fn a_move_shows_its_clusters_objects_and_records() {
    let dir = zoned();
    dir.edit("new/clusters.yaml", r#"cost: "30""#, r#"cost: "10""#).edit("new/policies.yaml", "nlb}", "external}");
    let changed = "~ object Gateway/default/web in us-1\n";
    dir.run(DIFF).ends(1, &format!("Gateway default/web\n+ cluster eu-1\n- cluster eu-2\n{changed}"));
    let mut gateway = dir.run(&format!("{DIFF} -o json")).json()["gateways"][0].take();
    let sides = |it: &Value| json!([it["name"], it["clusters"], it["before"].is_object(), it["after"].is_object()]);
    gateway["objects"] = items(&gateway["objects"]).iter().map(sides).collect();
    let record = |host: &str| {
        let side = |eu: &str| json!({"zone": "example.com", "ttl": 60, "targets": {eu: 100, "us-1": 100}});
        json!({"name": host, "before": side("eu-2"), "after": side("eu-1")})
    };
    let web = "Gateway/default/web";
    let expected = json!({
        "namespace": "default", "name": "web", "gained": ["eu-1"], "lost": ["eu-2"], "weights": [], "certificates": [],
        "objects": [[web, ["eu-1"], false, true], [web, ["eu-2"], true, false], [web, ["us-1"], true, true]],
        "records": [record("shop.example.com"), record("v1.api.example.com")],
        "stages": [{"clusters": ["us-1"], "leavesDns": true, "approval": false}],
        "summary": "gains 1 cluster (eu-1); loses 1 cluster (eu-2); changes objects in 1 cluster (us-1); \
            changes 2 records (shop.example.com, v1.api.example.com)",
    });
    assert_eq!(gateway, expected);
}

#[test]
fn an_edit_of_a_gateway_shows_the_stages_of_its_rollout_policy() {
    let dir = zoned();
    dir.edit("new/gateway.yaml", "port: 443", "port: 8443");
    // A transform gives us-1 another revision than the one that eu-2 has proven.
    dir.run(DIFF).ends(1, "stage 1: eu-2 (out of DNS first)\nstage 2: us-1 (out of DNS first)\n");
    let stages = "stages: [{clusterSelector: {matchLabels: {region: us}}, soak: 10m, approval: true}]";
    dir.write("new/more.yaml", ours("RolloutPolicy", "r", &format!("targetSelector: {{}}, {stages}")));
    dir.run(DIFF).ends(1, "stage 1: us-1 (out of DNS first, soak 10m, then approval)\nstage 2: eu-2");
    dir.write("new/more.yaml", ours("RolloutPolicy", "r", "targetSelector: {}, strategy: AllAtOnce"));
    dir.run(DIFF).ends(1, "stage 1: eu-2, us-1\n");
}

#[test]
fn a_mistake_in_a_rollout_policy_has_its_field() {
    for (mistake, words) in [
        ("stages: [{count: 0}]", "spec.stages[0].count: "),
        ("stages: [{count: '101%'}]", "spec.stages[0].count: "),
        ("stages: [{soak: soon}]", "spec.stages[0].soak: "),
        ("stages: [{aproval: true}]", r#"did you mean "approval""#),
        ("timeout: 0s", "spec.timeout: "),
        ("onFailure: Ignore", "spec.onFailure: "),
    ] {
        let dir = zoned();
        dir.write("new/more.yaml", ours("RolloutPolicy", "r", &format!("targetSelector: {{}}, {mistake}")));
        dir.run(DIFF).ends(2, words).ends(2, "new/more.yaml:");
    }
}

#[test]
fn weights_certificates_and_health_rules_show() {
    let dir = zoned();
    dir.edit("new/policies.yaml", "  cel:\n", "  cel:\n    weight: 'cluster.name == \"us-1\" ? 7 : 100'\n");
    dir.run(DIFF).ends(1, "~ cluster us-1: weight 100 -> 7\n").ends(1, "+   us-1: 7\n");

    let dir = zoned();
    dir.write("new/more.yaml", ours("CertificatePolicy", "c", "targetSelector: {}, names: ['*.example.com']"));
    dir.run(DIFF).ends(1, "- certificate default/shop.example.com-").ends(1, "+   - \"*.example.com\"");
    dir.write("new/more.yaml", ours("DNSHealthCheck", "h", "targetSelector: {}, cel: {weight: '5'}"));
    dir.run(DIFF).ends(1, "+   eu-2: 5\n");
}

#[test]
fn a_new_certificate_shows_and_its_key_does_not() {
    let dir = zoned();
    let mut keys = Vec::new();
    for (folder, host) in [("old", "shop.example.com"), ("new", "*.example.com")] {
        let mut secret = Certificate::new(host).secret;
        (secret["apiVersion"], secret["kind"], secret["metadata"]) =
            (json!("v1"), json!("Secret"), json!({"name": "shop"}));
        dir.write(&format!("{folder}/secret.json"), secret.to_string());
        keys.push(text(&secret["data"]["tls.key"])[60..90].to_owned());
    }
    assert_eq!(summary(&dir, ""), "default/web changes 1 certificate (default/shop)\n");
    let ran = dir.run(&format!("{DIFF} -o json"));
    assert!(keys.iter().all(|key| !ran.out.contains(key)) && !ran.out.contains("PRIVATE"));
}

#[test]
fn a_gateway_that_comes_or_goes_gains_or_loses_everything() {
    let dir = zoned();
    dir.edit("new/gateway.yaml", "name: web", "name: www").edit("new/policies.yaml", "name: web", "name: www");
    let lines = summary(&dir, "");
    assert!(lines.starts_with("default/web loses 2 clusters (eu-2, us-1); loses 2 certificates ("), "{lines}");
    assert!(lines.contains("\ndefault/www gains 2 clusters") && lines.contains("gains 2 records"), "{lines}");
}

#[test]
fn the_old_files_are_the_past_of_the_new() {
    let dir = TestDir::new();
    dir.write("new/more.yaml", ours("PlacementPolicy", "a-rival", "targetRefs: [{name: web}]"));
    dir.run(DIFF).ends(0, "");
    let cordoned = "name: eu-2\n  annotations: {pilotage.dev/taints: 'x:NoSchedule'}";
    dir.edit("new/clusters.yaml", "name: eu-2", cordoned).run(DIFF).ends(0, "");
}

#[test]
fn a_failing_policy_or_a_broken_file_gives_no_answer() {
    for (file, right, wrong, words) in [
        ("new/policies.yaml", "<=", "<= <", "new/policies.yaml:10: "),
        ("new/policies.yaml", "maxCost: 50", "maxCost: 1", "minClusters"),
        ("new/policies.yaml", "  mergePatch:", "  mergePtach:", "did you mean"),
        ("new/gateway.yaml", "port: 443", "port: many", "must be a whole number"),
        ("new/gateway.yaml", "listeners:", "listeners: [", "invalid YAML"),
        ("old/gateway.yaml", "listeners:", "listeners: [", "invalid YAML"),
    ] {
        assert_eq!(zoned().edit(file, right, wrong).run(DIFF).ends(2, words).out, "", "what fails changes nothing");
    }
    let dir = TestDir::new();
    dir.edit("old/policies.yaml", "<=", "<= <").run(DIFF).ends(1, "before the change: syntax error");
    for (arguments, words) in [
        ("diff -f new", "--from PATH, --live"),
        ("diff --from old", "give a change"),
        ("diff --from - -f -", "standard input"),
        ("diff --from gone -f new", "cannot read"),
        ("plan -f new --context prod", "need --live"),
        ("plan -f new --without eu2", r#"--without: there is no cluster eu2 in the input; did you mean "eu-2"?"#),
    ] {
        dir.run(arguments).ends(2, words);
    }
}

#[test]
fn what_ifs_are_part_of_the_change() {
    let dir = zoned();
    assert!(
        summary(&dir, " --without eu-2").starts_with("default/web gains 1 cluster (eu-1); loses 1 cluster (eu-2); ")
    );
    dir.run("diff --from old --unhealthy us-1").ends(1, "-   us-1: 100\n");
    dir.run("diff --from old --without lab").ends(0, "");
    let plan = dir.run("plan -f old --without eu-2 --without us-1 -o json").json();
    assert_eq!(plan["gateways"][0]["added"], json!(["eu-1"]));
}

#[test]
fn an_object_without_a_namespace_gets_the_one_of_the_flag() {
    let dir = TestDir::new();
    for file in ["new/clusters.yaml", "new/gateway.yaml", "new/policies.yaml"] {
        dir.edit(file, "\nmetadata:\n", "\nmetadata:\n  namespace: shop\n");
    }
    dir.run(&format!("{DIFF} -n shop")).ends(0, "0 of 1");
    dir.run("plan -f old/policies.yaml -f new/gateway.yaml").ends(0, "there is no Gateway default/web in the input");
}

#[test]
fn a_listener_set_shows_under_its_own_names_or_is_said_to_be_skipped() {
    let dir = zoned();
    let set = "{apiVersion: gateway.networking.k8s.io/v1, kind: ListenerSet, metadata: {name: team}, spec: \
        {parentRef: {name: web}, listeners: [{name: blog, protocol: HTTP, port: 80, hostname: blog.example.com}]}}";
    dir.write("new/set.yaml", set).run(DIFF).ends(2, "ListenerSet/default/team: spec.parentRef: ");
    dir.edit("new/gateway.yaml", "  listeners:", "  allowedListeners: {namespaces: {from: Same}}\n  listeners:");
    dir.run(DIFF).ends(1, "+ record blog.example.com").ends(1, "+ object ListenerSet/");
    dir.run("explain web -f new").ends(0, "blog of ListenerSet/default/team").ends(0, "ListenerSet/default/team/blog");
    let listener = dir.run("plan -f new -o json").json()["gateways"][0]["listeners"][2].take();
    assert_eq!([&listener["name"], &listener["source"]], ["blog", "ListenerSet/default/team"]);
    dir.edit("new/set.yaml", "name: web", "name: gone").run("plan -f new").ends(0, "its parent is not among");
    let limit = "{apiVersion: kuadrant.io/v1, kind: RateLimitPolicy, metadata: {name: l}, spec: \
        {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: gone}}}";
    dir.write("new/limit.yaml", limit).run("plan -f new").ends(0, "RateLimitPolicy/default/l: spec: skipped");
    dir.edit("new/limit.yaml", "gone", "web").run(DIFF).ends(1, "+ object RateLimitPolicy/default/l in eu-2, us-1");
}

#[test]
fn other_routes_are_no_misspellings() {
    let route =
        |kind| format!("---\n{{apiVersion: gateway.networking.k8s.io/v1, kind: {kind}Route, metadata: {{name: r}}}}\n");
    TestDir::new().write("new/others.yaml", ["TCP", "UDP", "TLS", "GRPC"].map(route).concat()).run(DIFF).ends(0, "");
}

/// The scores are distinct, so earlier placements break no ties, and each side can be planned by itself.
#[test]
fn the_difference_of_any_two_sets_of_files_is_that_of_their_plans() {
    let (dir, mut random) = (TestDir::new(), fastrand::Rng::with_seed(5));
    let (gateway, mut files) = (dir.read("old/gateway.yaml"), [String::new(), String::new()]);
    for (index, side) in (0..40).flat_map(|index| [(index, 0), (index, 1)]) {
        if random.u8(..8) > 0 {
            let rule = format!(
                "filter: 'int(cluster.labels.cost) < {}', score: double(cluster.labels.cost)",
                random.u8(21..99)
            );
            let spec = format!("targetRefs: [{{name: g{index}}}], count: {}, cel: {{{rule}}}", random.u8(..4));
            files[side] += &format!("---\n{}", gateway.replace("name: web", &format!("name: g{index}")));
            files[side] += &ours("PlacementPolicy", &format!("p{index}"), &spec);
        }
    }
    let [old, new] = [("old", &files[0]), ("new", &files[1])].map(|(folder, text_of_file)| {
        dir.write(&format!("{folder}/gateway.yaml"), text_of_file).write(&format!("{folder}/policies.yaml"), "");
        dir.run(&format!("diff --from {folder} -f {folder}")).ends(0, "");
        pairs(&dir.run(&format!("plan -f {folder} -o json")).json(), "added")
    });
    let diff = dir.run(&format!("{DIFF} -o json")).ends(1, "").json();
    assert_eq!((pairs(&diff, "gained"), pairs(&diff, "lost")), (&new - &old, &old - &new));
}

/// Every pair of a gateway and a cluster in the gateway's field `list`.
fn pairs(report: &Value, list: &str) -> BTreeSet<String> {
    let of =
        |gateway: &Value| Vec::from_iter(items(&gateway[list]).iter().map(|it| format!("{}{it}", gateway["name"])));
    items(&report["gateways"]).iter().flat_map(of).collect()
}

#[test]
fn a_summary_stays_one_short_line() {
    let dir = TestDir::new();
    let cluster = |index| {
        let labels = "{pilotage.dev/cluster: 'true', env: prod}";
        format!(
            "---\n{{apiVersion: v1, kind: Secret, metadata: {{name: {}{index}, labels: {labels}}}}}\n",
            "c".repeat(190)
        )
    };
    dir.write("new/clusters.yaml", (0..300).map(cluster).collect::<String>()).write("new/policies.yaml", "");
    let line = summary(&dir, "");
    assert!(
        line.len() < 400 && line.contains("gains 300 clusters") && line.contains("loses 2 clusters (eu-2, us-1)"),
        "{line}"
    );
}
