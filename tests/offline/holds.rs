//! A failure changes nothing, and says why.

use crate::placement::on_fleet;
use crate::*;

const EU: &[&str] = &["eu-1", "eu-2"];

#[test]
fn a_broken_policy_keeps_both_clusters_and_names_the_mistake() {
    for (spec, why) in [
        ("cel: {filter: 'cluster.labels.region =='}", "spec.cel.filter"),
        (r#"cel: {filter: 'cluster.lables.region == "us"'}"#, "did you mean"),
        (r#"cel: {filter: 'cluster.labels.regoin == "us"'}"#, "regoin"),
        ("cel: {filter: cluster.labels.region}", "must be a boolean, not a string"),
        (r#"cel: {filter: 'cluster.labels.tier == "gold"'}"#, "on eu-2, where the gateway is placed"),
        ("cel: {score: cluster.labels.cost}", "convert it with double()"),
        ("cel: {score: '1.0 / 0.0'}", "finite"),
        ("cel: {weight: '256'}", "from 0 to 255"),
        ("cel: {weight: '0.5'}", "from 0 to 255"),
        ("cel: {filter: 'false', score: 'nope'}, minClusters: 0", "spec.cel.score"),
        ("cuont: 1", r#"did you mean "count""#),
        ("count: -1", "spec.count"),
        ("maxPerValue: 1", "needs spreadBy"),
        ("spreadBy: 'a b'", "not a valid key"),
        ("tolerations: [{value: a}]", "needs operator: Exists"),
        ("clusterSelector: {matchExpressions: [{key: a, operator: In}]}", "needs values"),
        ("cel: {filter: 'true'}, plugin: {name: p}", "not both"),
        ("plugin: {name: gone}", "the Plugin shop/gone does not exist"),
    ] {
        let planned = plan(&on_fleet([gateway().placed_on(EU), placement(spec)]));
        planned.holds(EU, why).says("error: PlacementPolicy/shop/rule");
        assert_eq!(planned.gateway()["removed"], json!([]), "{spec}");
        assert_eq!(names_in(&planned.gateway()["rejected"]), ["lab", "us-1"], "{spec}");
    }
}

#[test]
fn a_blank_or_malformed_annotation_holds() {
    for (selector, why) in [(" ", "is blank"), ("region in eu", "expected values in parentheses"), ("a=b c", "a comma")]
    {
        plan(&on_fleet([selecting(selector).placed_on(EU)])).holds(EU, why);
    }
}

#[test]
fn an_error_on_an_unplaced_cluster_only_leaves_it_out() {
    let planned = plan(&on_fleet([gateway(), placement(r#"cel: {filter: 'cluster.labels.region == "eu"'}"#)]));
    assert!(planned.chooses(EU).says("1 cluster left out: lab").why_not("lab").starts_with("Error: spec.cel.filter"));
    plan(&on_fleet([gateway(), placement("cel: {filter: 'cluster.labels.nope == \"\"'}")]))
        .holds(&[], "every candidate");
}

#[test]
fn a_removal_that_leaves_too_few_is_held() {
    let placed = |selector: &str, spec: &str| plan(&on_fleet([selecting(selector).placed_on(EU), placement(spec)]));
    placed("region=mars", "").holds(EU, "fewer than minClusters: 1");
    placed("region=us", "minClusters: 2").holds(EU, "leave 1 cluster");
    placed("region=eu", "minClusters: 2, count: 1").holds(EU, "count allows only 1");
    placed("region=eu", "minClusters: 3").chooses(EU);
    placed("region=mars", "minClusters: 0").chooses(&[]);
    let emptied = placed("region=eu", "count: 0, minClusters: 2");
    assert_eq!(json!(["removed", "draining"].map(|key| &emptied.chooses(&[]).gateway()[key])), json!([EU, []]));

    plan(&on_fleet([gateway().placed_on(EU)])).holds(EU, "add a PlacementPolicy with minClusters: 0");
    let by_alias = gateway().annotate(names::PLACEMENT_ALIAS, "region=mars").placed_on(EU);
    plan(&on_fleet([by_alias])).holds(EU, names::PLACEMENT_ALIAS);
}

#[test]
fn draining_the_only_match_is_held() {
    let drained = cluster("a", "region=eu").annotate(names::TAINTS, "drain:NoExecute");
    plan(&[drained, selecting("region=eu").placed_on(&["a"])])
        .holds(&["a"], "the taint drain:NoExecute is not tolerated");
}

#[test]
fn a_hold_keeps_no_deregistered_cluster() {
    let broken = plan(&on_fleet([selecting("=").placed_on(&["eu-1", "gone"])]));
    assert_eq!(broken.holds(&["eu-1"], "not a label selector").gateway()["removed"], json!(["gone"]));
    let last = plan(&on_fleet([selecting("region=mars").placed_on(&["gone"])]));
    assert_eq!(last.chooses(&[]).gateway()["removed"], json!(["gone"]));
}

#[test]
fn a_gateway_waits_for_the_policies_that_it_requires() {
    let requiring = |list: &str| selecting("region").placed_on(EU).annotate(names::REQUIRES, list);
    plan(&on_fleet([requiring("PlacementPolicy/rule")])).holds(EU, "waiting for PlacementPolicy/rule");
    plan(&on_fleet([requiring("PlacementPolcy/rule")])).holds(EU, r#"did you mean "PlacementPolicy""#);
    let both = || requiring("PlacementPolicy/rule, TransformPolicy/t");
    let unshaped = plan(&on_fleet([both(), placement("")]));
    assert!(unshaped.holds(EU, "waiting for TransformPolicy/t").objects("eu-1").is_empty());
    let shared = transform("t", "mergePatch: {}").within("pilotage-system");
    plan(&on_fleet([both(), placement(""), shared])).chooses(&["eu-1", "eu-2", "us-1"]);
}

#[test]
fn each_limit_names_its_flag() {
    let rule = placement("cel: {filter: '[1, 2, 3].all(n, [n + 1].size() > 0) && cluster.name != \"\"'}");
    let objects = on_fleet([gateway().placed_on(&["lab"]), rule]);
    for (flag, value, code) in [
        ("--max-clusters", "3", 1),
        ("--max-cluster-name", "3", 1),
        ("--max-delivery-bytes", "100", 1),
        ("--max-expression-bytes", "10", 1),
        ("--max-expression-nesting", "1", 1),
        ("--cel-evaluation-budget", "2", 1),
        ("--cel-decision-budget", "2", 1),
        ("--max-input-bytes", "100", 2),
        ("--max-documents", "3", 2),
        ("--max-input-nesting", "2", 2),
    ] {
        assert_eq!(plan_with(&objects, &[flag, value]).says(flag).code, code, "{flag}");
    }
}
