//! Placement in a preview, where the past comes from labels and files, and objects may have no creation time.

use crate::*;

#[test]
fn a_tenant_gets_its_own_clusters_and_the_shared_ones_if_labelled() {
    let argo = object("v1", "Secret", "argo").in_namespace("argocd").label(names::ARGO_SECRET_TYPE, "cluster");
    let mut objects = vec![
        gateway(),
        placement("cel: {weight: 'cluster.shared ? 2 : 1'}"),
        cluster("own", ""),
        cluster("clash", ""),
        cluster("clash", "").in_namespace("pilotage-system"),
        cluster("shared", "").in_namespace("pilotage-system"),
        cluster("foreign", "").in_namespace("bank"),
        cluster("dying", "").with("metadata/deletionTimestamp", "2026-01-01T00:00:00Z"),
        cluster("unmarked", "").label(names::CLUSTER, "false"),
        argo,
    ];
    let weight = |planned: &PlanOutput| named(&planned.gateway()["clusters"], "clash")["weight"].clone();
    assert_eq!(weight(plan(&objects).assert_chosen(&["clash", "own"])), 1);
    objects.push(object("v1", "Namespace", "shop").label(names::TENANT, "true"));
    assert_eq!(weight(plan(&objects).assert_chosen(&["clash", "own", "shared"])), 2);
    plan_with(&objects, &["--cluster-namespace", "argocd"]).assert_chosen(&["argo", "clash", "own"]);
    plan_with(&objects, &["--hub-namespace", "bank"]).assert_chosen(&["clash", "foreign", "own"]);
}

#[test]
fn a_placed_cluster_wins_a_tie_but_not_against_a_higher_score() {
    for name in ["eu-1", "eu-2", "lab", "us-1"] {
        plan(&with_four_clusters([gateway().placed_on(&[name]), placement("count: 1")])).assert_chosen(&[name]);
    }
    let rule = placement("count: 1, cel: {score: 'int(cluster.labels.cost)'}");
    let planned = plan(&with_four_clusters([gateway().placed_on(&["lab"]), rule]));
    let moves = ["added", "removed", "draining"].map(|key| &planned.assert_chosen(&["us-1"]).gateway()[key]);
    assert_eq!(json!(moves), json!([["us-1"], ["lab"], ["lab"]]));
}

#[test]
fn the_gateway_placement_is_believed_before_the_labels() {
    let last = pilotage_object("GatewayPlacement", "web", "gatewayClassName: pilotage, clusters: [{name: us-1}]");
    plan(&with_four_clusters([gateway().placed_on(&["lab"]), last, placement("count: 1")])).assert_chosen(&["us-1"]);
}

#[test]
fn named_targets_win_then_the_oldest_then_the_first_name() {
    let competitor = |name: &str, cluster: &str, targets: &str, year: Option<u32>| {
        let spec = format!(r#"{targets}, cel: {{filter: 'cluster.name == "{cluster}"'}}"#);
        let created_in = year.map(|year| format!("{year}-01-01T00:00:00Z"));
        pilotage_object("PlacementPolicy", name, &spec).with("metadata/creationTimestamp", created_in)
    };
    let (by_name, all) = ("targetRefs: [{name: web}]", "targetSelector: {}");
    for ((winner, winner_targets, winner_year), (loser, loser_targets, loser_year)) in [
        (("z", by_name, None), ("a", all, Some(2020))),
        (("z", all, Some(2020)), ("a", all, Some(2021))),
        (("z", all, Some(2030)), ("a", all, None)),
        (("a", by_name, None), ("z", by_name, None)),
        (("z", all, None), ("a", "targetRefs: [{name: web}], mode: Shadow", None)),
        (("z", all, None), ("a", "targetSelector: {matchLabels: {team: other}}", None)),
    ] {
        let competitors = [
            competitor(winner, "lab", winner_targets, winner_year),
            competitor(loser, "us-1", loser_targets, loser_year),
        ];
        plan(&with_four_clusters(competitors.into_iter().chain([gateway()]))).assert_chosen(&["lab"]);
    }
    let competitors =
        with_four_clusters([gateway(), competitor("a", "lab", all, None), competitor("z", "lab", all, None)]);
    assert!(run_on(&competitors, &["explain", "web"]).stdout.contains("conflicted: PlacementPolicy/shop/a"));
}

#[test]
fn shadow_and_foreign_policies_decide_nothing() {
    let with = |other: Value| plan(&with_four_clusters([gateway_selecting("region=us"), other]));
    with(placement("count: 0, mode: Shadow")).assert_chosen(&["us-1"]);
    with(placement("count: 0").in_namespace("bank")).assert_chosen(&["us-1"]);
    let shadow = with(transform("t", "mode: Shadow, mergePatch: {spec: {gatewayClassName: other}}"));
    assert_eq!(shadow.assert_chosen(&["us-1"]).objects("us-1")[0]["spec"]["gatewayClassName"], "istio");
}
