//! What each cluster gets, and what it keeps when a transform fails.

use pilotage_crds::Kind::{Gateway, GatewayPlacement, PlacementPolicy, Plugin, Secret, TransformPolicy};
use pilotage_crds::names;
use pilotage_tests::guests;
use serde_json::json;

use crate::tenant;

#[test]
fn a_change_to_a_cluster_label_that_a_transform_reads_renders_again() {
    let t = tenant("relabel");
    let a = t.cluster("a", "class=one");
    let patch = r#"{"spec": {"gatewayClassName": cluster.labels.class}}"#;
    t.policy(TransformPolicy, "web", json!({"cel": {"mergePatch": patch}}));
    t.gateway("web", "name=a");
    a.until_delivered("web", json!({"spec": {"gatewayClassName": "one"}}));
    t.label(Secret, "a", "class", "two");
    a.until_delivered("web", json!({"spec": {"gatewayClassName": "two"}}));
}

#[test]
fn a_patch_of_a_missing_path_keeps_the_last_good_object_and_names_policy_path_and_cluster() {
    let t = tenant("bad-path");
    let a = t.cluster("a", "");
    let replace =
        |path| t.policy(TransformPolicy, "web", json!({"jsonPatch": [{"op": "replace", "path": path, "value": "x"}]}));
    replace("/spec/gatewayClassName");
    t.gateway("web", names::CLUSTER);
    let good = a.until_delivered("web", json!({"spec": {"gatewayClassName": "x"}}));
    replace("/spec/nothing");
    for words in ["TransformPolicy/bad-path/web", "/spec/nothing", "(on a)"] {
        t.until_held("web", words);
    }
    let b = t.cluster("b", "");
    t.until_states("web", "a=Held b=Held");
    assert_eq!((a.delivery("web"), b.delivery("web")), (good, json!(null)));
}

#[test]
fn the_raw_object_is_never_sent_when_a_transforms_plugin_is_deleted() {
    let t = tenant("no-plugin");
    let a = t.cluster("a", "class=mine");
    t.plugin("class", &guests::built("set-class"));
    t.policy(TransformPolicy, "web", json!({"plugin": {"name": "class"}}));
    t.gateway("web", "name=a");
    let good = a.until_delivered("web", json!({"spec": {"gatewayClassName": "mine"}}));
    t.delete(Plugin, "class");
    t.until_condition(Gateway, "web", "Held=True/PluginUnavailable", "class");
    t.gateway_with("web", "name=a", json!({"listeners": [t.http("edited")]}));
    t.until_held("web", "");
    assert_eq!(a.delivery("web"), good);
}

#[test]
fn a_gateway_waits_for_the_transform_that_it_requires() {
    let t = tenant("requires");
    let a = t.cluster("a", "");
    let annotations = json!({names::PLACEMENT: "name=a", names::REQUIRES: "TransformPolicy/web"});
    let spec = json!({"gatewayClassName": "pilotage", "listeners": [t.http("web")]});
    t.apply(Gateway, "web", json!({"metadata": {"annotations": annotations}, "spec": spec}));
    t.until_condition(Gateway, "web", "Held=True/MissingPolicy", "TransformPolicy/web");
    t.policy(TransformPolicy, "web", json!({"mergePatch": {"spec": {"gatewayClassName": "x"}}}));
    let delivery = a.until_delivered("web", json!({"spec": {"gatewayClassName": "x"}}));
    assert_eq!(delivery["metadata"]["generation"], 1);
}

#[test]
fn deletion_finishes_when_the_policy_and_the_downstream_object_went_first() {
    let t = tenant("gone-first");
    let a = t.cluster_in("cluster-1", "a", "");
    t.policy(PlacementPolicy, "web", json!({}));
    t.gateway("web", "");
    t.until_programmed("web");
    a.kill_agent();
    a.downstream.delete(Gateway, "web");
    t.delete(PlacementPolicy, "web");
    t.delete(Gateway, "web");
    t.until_gone(Gateway, "web");
    assert!(a.delivery("web").is_null() && t.get(GatewayPlacement, "web").is_null());
    a.start_agent(&[]);
    a.catch_up();
    assert!(a.downstream.get(Gateway, "web").is_null());
}
