//! The warnings that the webhook gives.

use pilotage_crds::Kind::{CertificatePolicy, DNSHealthCheck, Namespace, PlacementPolicy, Plugin, TransformPolicy};
use pilotage_tests::guests;
use pilotage_tests::world::{Cluster, eventually};
use serde_json::json;

use crate::*;

#[test]
fn a_move_or_a_hold_is_counted_on_create_update_and_delete() {
    let (t, _hub) = tenant("moves");
    clusters(&t, &["a", "b"]);
    for (gateway, selector, placed) in [("api", "name", "a b"), ("web", "name", "a b"), ("stays", "name=a", "a")] {
        t.gateway(gateway, selector);
        t.until_placed(gateway, placed);
    }
    let only_a = filter(&t, "cluster.name == 'a'");
    let moves = "PlacementPolicy/moves/rule would move 2 gateways, such as moves/api: loses 1 cluster (b)";
    until_warned(&t, &only_a, &[moves]);
    assert_eq!(t.placed("web"), "a b");
    t.kubectl("apply -f -", &only_a.to_string()).ok();
    for gateway in ["api", "web"] {
        t.until_placed(gateway, "a");
    }

    let held = "PlacementPolicy/moves/rule would hold 1 gateway, moves/stays: ";
    let moves = "PlacementPolicy/moves/rule would move 2 gateways, such as moves/api: gains 1 cluster (b); loses 1";
    until_warned(&t, &filter(&t, "cluster.name == 'b'"), &[held, moves]);
    let held = "PlacementPolicy/moves/rule would hold 3 gateways, such as moves/api: spec.cel.filter: ";
    assert!(until_warned(&t, &filter(&t, "cluster.labels.nme == 'a'"), &[held]).contains("nme"));
    until_warned(&t, &filter(&t, "cluster.name != 'b'"), &[]);

    // The next policy sorts first by name, so it has to be younger by a whole second to be outranked.
    let created: jiff::Timestamp =
        text(&t.get(PlacementPolicy, "rule")["metadata"]["creationTimestamp"]).parse().unwrap();
    eventually(jiff::Timestamp::now, |now| now.as_second() > created.as_second());
    let outranked = "PlacementPolicy/moves/all would have no effect on 3 gateways, such as moves/api: \
        PlacementPolicy/moves/rule takes precedence";
    until_warned(&t, &policy(&t, PlacementPolicy, "all", json!({})), &[outranked]);

    let deleting = "deleting PlacementPolicy/moves/rule would move 2 gateways, such as moves/api: gains 1 cluster (b)";
    let delete = || kubectl_says(&t, "delete placementpolicy rule --dry-run=server", &Value::Null);
    eventually(delete, |output| has_just(output, &[deleting]));
}

#[test]
fn a_missing_target_or_plugin_is_only_a_warning() {
    let (t, _hub) = tenant("missing");
    clusters(&t, &["a", "b"]);
    let rule =
        policy(&t, PlacementPolicy, "rule", json!({"targetRefs": [{"name": "web"}], "plugin": {"name": "first"}}));
    let no_plugin = "PlacementPolicy/missing/rule calls the Plugin missing/first, which does not exist yet";
    until_warned(&t, &rule, &["PlacementPolicy/missing/rule targets the Gateway web, which does not", no_plugin]);

    t.gateway("web", "name");
    t.until_placed("web", "a b");
    until_warned(&t, &rule, &[no_plugin, "PlacementPolicy/missing/rule would hold 1 gateway"]);

    // The plugin returns one choice that is all zeros, which is the first cluster.
    t.plugin("first", &guests::placement("(return (call $ok (global.get $zeros) (i32.const 1)))"));
    t.until_condition(Plugin, "first", "Ready=True", "");
    until_warned(&t, &rule, &["PlacementPolicy/missing/rule would move 1 gateway, missing/web: loses 1 cluster (b)"]);
}

#[test]
fn transforms_certificates_and_health_checks_say_what_they_change() {
    let (t, _hub) = tenant("hooks");
    clusters(&t, &["a"]);
    t.zone(json!({}));
    t.certificate("own", "own");
    t.gateway_with("web", "name", json!({"listeners": [t.http("web"), t.https("own", "own"), t.https("new", "new")]}));
    Cluster::of(&t, "a", HUB).report_served("web", &["127.0.1.1"]);
    t.until_endpoint("web", json!({"weight": 100}));
    let warned = |kind: Kind, spec: Value, start: &str| {
        until_warned(&t, &policy(&t, kind, "rule", spec), &[&format!("{kind}/hooks/rule would {start}")])
    };

    let label = json!({"mergePatch": {"metadata": {"labels": {"team": "shop"}}}});
    warned(TransformPolicy, label, "change 1 gateway, hooks/web: changes objects in 1 cluster (a)");
    let no_such_path = json!({"jsonPatch": [{"op": "remove", "path": "/spec/nothing"}]});
    assert!(warned(TransformPolicy, no_such_path, "hold 1 gateway").contains("/spec/nothing"));
    let issuer = json!({"issuerRef": {"kind": "Embedded"}});
    assert!(warned(CertificatePolicy, issuer, "change 1 gateway").contains("gains 1 certificate"));
    assert!(warned(DNSHealthCheck, json!({"cel": {"weight": "7"}}), "change 1 gateway").contains("web.hooks.test"));
    let failing = policy(&t, DNSHealthCheck, "rule", json!({"cel": {"weight": "int(endpoint.cluster.labels.absent)"}}));
    let falls_back = "DNSHealthCheck/hooks/rule would fall back to the built-in rule on 1 gateway, hooks/web: spec.cel";
    until_warned(&t, &failing, &[falls_back, "DNSHealthCheck/hooks/rule would change 1 gateway"]);
}

#[test]
fn an_edit_of_a_gateway_or_of_its_transform_says_its_stages() {
    let (t, _hub) = tenant("staged");
    clusters(&t, &["a", "b"]);
    t.gateway("web", "name");
    for (name, address) in [("a", "127.0.1.1"), ("b", "127.0.1.2")] {
        Cluster::of(&t, name, HUB).report_served("web", &[address]);
    }
    let label = policy(&t, TransformPolicy, "rule", json!({"mergePatch": {"metadata": {"labels": {"team": "shop"}}}}));
    let staged = "TransformPolicy/staged/rule would go in stages to 1 gateway, staged/web: a; then b";
    until_warned(&t, &label, &["TransformPolicy/staged/rule would change 1 gateway", staged]);

    let edit = r#"patch gateway web --dry-run=server --type=json -p [{"op":"replace","path":"/spec/listeners/0/port","value":81}]"#;
    let warnings = ["Gateway/staged/web would change 1 gateway", "Gateway/staged/web would go in stages to 1 gateway"];
    eventually(|| kubectl_says(&t, edit, &Value::Null), |output| has_just(output, &warnings));

    let invalid = policy(&t, Kind::RolloutPolicy, "rule", json!({"stages": [{"count": "0%"}]}));
    until_refused(&t, &invalid, "spec.stages[0].count");
}

#[test]
fn a_shared_policy_is_counted_over_all_the_tenants_that_it_selects() {
    let (first, _hub) = tenant("first");
    for t in [first, WORLD.tenant_with_webhook("second")] {
        t.label(Namespace, &t.namespace, "group", "counted");
        clusters(&t, &["a", "b"]);
        t.gateway("web", "name");
        t.until_placed("web", "a b");
    }
    admin().label(Namespace, DEFAULT_HUB_NAMESPACE, OPT_OUT, Value::Null);
    let spec =
        json!({"namespaceSelector": {"matchLabels": {"group": "counted"}}, "cel": {"filter": "cluster.name == 'a'"}});
    let moves = "PlacementPolicy/pilotage-system/rail would move 2 gateways, such as first/web: loses 1 cluster (b)";
    until_warned(&admin(), &policy(&admin(), PlacementPolicy, "rail", spec), &[moves]);
    until_refusing(&admin());
}
