//! Shared PlacementPolicies, which no tenant can get round.

use std::collections::BTreeSet;

use fastrand::Rng;
use pilotage_crds::Key;
use pilotage_planner::evaluator::PluginState;
use pilotage_tests::guests;

use crate::hub::Hub;
use crate::placement::on_fleet;
use crate::*;

fn guardrail(name: &str, spec: &str) -> Value {
    policy("PlacementPolicy", name, spec).within("pilotage-system")
}

fn eu_only(more: &str) -> Value {
    guardrail("eu-only", &format!("clusterSelector: {{matchLabels: {{region: eu}}}}, {more}"))
}

#[test]
fn all_of_them_narrow_the_candidates_and_each_is_named() {
    let gold = guardrail("gold", r#"cel: {filter: '"tier" in cluster.labels'}"#);
    let planned = plan(&on_fleet([
        gateway(),
        placement("count: 1, cel: {score: '-int(cluster.labels.cost)'}"),
        eu_only(""),
        gold,
    ]));
    planned.chooses(&["eu-1"]);
    assert_eq!(
        planned.why_not("us-1"),
        "Guardrail: the shared PlacementPolicy eu-only excludes it: region is us, not eu"
    );
    assert_eq!(planned.why_not("eu-2"), "Guardrail: the shared PlacementPolicy gold excludes it: the filter is false");
}

#[test]
fn one_chooses_nothing_by_itself_and_binds_only_the_tenants_that_it_selects() {
    plan(&on_fleet([gateway(), eu_only("")])).chooses(&[]);
    let binding =
        |name: &str| eu_only(&format!("namespaceSelector: {{matchLabels: {{kubernetes.io/metadata.name: {name}}}}}"));
    plan(&on_fleet([selecting("region"), binding("shop")])).chooses(&["eu-1", "eu-2"]);
    plan(&on_fleet([selecting("region"), binding("bank")])).chooses(&["eu-1", "eu-2", "us-1"]);
}

#[test]
fn what_only_a_tenants_policy_can_have_is_refused() {
    for field in
        ["count: 1", "spreadBy: region", "tolerations: [{operator: Exists}]", "cel: {score: '1'}", "cel: {weight: '1'}"]
    {
        plan(&on_fleet([selecting("region").placed_on(&["us-1"]), eu_only(field)]))
            .holds(&["us-1"], "only selects and filters");
    }
}

#[test]
fn an_error_neither_admits_nor_evicts() {
    let erring = guardrail("tiers", r#"cel: {filter: 'cluster.labels.tier == "gold"'}"#);
    let planned = plan(&on_fleet([selecting("cost").placed_on(&["lab"]), erring]));
    planned.chooses(&["eu-1", "lab", "us-1"]).says("2 clusters neither admitted nor evicted: eu-2, lab");
    assert!(planned.why_not("eu-2").contains("tiers fails on it"));
}

#[test]
fn its_own_minimum_guards_its_exclusions() {
    let on_us = || selecting("region=us").placed_on(&["us-1"]);
    let mistyped =
        |more: &str| guardrail("eu-only", &format!("clusterSelector: {{matchLabels: {{region: ue}}}}, {more}"));
    plan(&on_fleet([on_us(), mistyped("")])).holds(&["us-1"], "eu-only: spec.minClusters");
    plan(&on_fleet([on_us(), eu_only("minClusters: 3")])).holds(&["us-1"], "eu-only: spec.minClusters");
    assert_eq!(plan(&on_fleet([on_us(), mistyped("minClusters: 0")])).clusters(), [""; 0]);
    // What the tenant gives up anyway is not the guardrail's to keep.
    plan(&on_fleet([on_us(), mistyped(""), placement("count: 0")])).chooses(&[]);
}

#[test]
fn a_hold_keeps_nothing_that_one_excludes() {
    let both = || gateway().placed_on(&["eu-1", "us-1"]);
    plan(&on_fleet([both(), placement("cel: {filter: '('}"), eu_only("")]))
        .holds(&["eu-1"], "PlacementPolicy/shop/rule");
    let unloaded = eu_only("plugin: {name: gone}");
    plan(&on_fleet([both(), placement(""), unloaded])).holds(&["eu-1"], "does not exist");
}

#[test]
fn an_excluded_cluster_waits_for_no_replacement() {
    let mut hub = Hub::new(&on_fleet([gateway(), placement("count: 1, cel: {score: 'int(cluster.labels.cost)'}")]));
    hub.reconcile();
    assert_eq!(hub.delivered(), ["us-1"]);
    hub.apply(&eu_only(""));
    hub.reconcile();
    assert_eq!(hub.delivered(), ["eu-1"]);
}

#[test]
fn the_admin_can_turn_off_tenants_own_clusters() {
    let tenant =
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}}).label(names::TENANT, "true");
    let objects = [
        selecting("region"),
        tenant,
        cluster("own", "region=eu"),
        cluster("ours", "region=eu").within("pilotage-system"),
    ];
    let planned = plan_with(&objects, &["--no-tenant-clusters"]);
    assert_eq!(planned.says("Secret/shop/own: metadata.namespace: this hub takes no clusters").clusters(), ["ours"]);
}

/// Whatever a tenant can write: sound, broken, or made to escape.
fn tenants_rule(rng: &mut Rng) -> Value {
    let rules = [
        "",
        "count: 1",
        "count: 2, spreadBy: zone, minClusters: 2",
        "minClusters: 99",
        "tolerations: [{operator: Exists}], cel: {score: 'int(cluster.labels.zone)'}",
        "cel: {filter: 'cluster.labels.zone == \"0\"'}",
        "cel: {filter: 'cluster.placed'}",
        "cel: {filter: '('}",
        "cel: {score: '1 / 0'}",
        "plugin: {name: probe}",
        "plugin: {name: in-regions}, params: {regions: [eu, us]}",
        "plugin: {name: gone}",
        "mode: Shadow",
    ];
    placement(rules[rng.usize(..rules.len())])
}

#[test]
fn no_policy_plugin_or_forged_label_of_a_tenants_gets_a_delivery_outside_them() {
    let plugins =
        ["probe", "in-regions"].map(|name| (name, guests::loader().load(&guests::built(name), None).unwrap()));
    let mut placed = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (is_strict, mut admitted, mut excluded) = (rng.bool(), BTreeSet::new(), BTreeSet::new());
        let minimum = format!("minClusters: {}", usize::from(!is_strict));
        let mut hub = Hub::new(&[
            eu_only(&minimum),
            guardrail("zones", &format!("{minimum}, cel: {{filter: 'cluster.labels.zone != \"0\"'}}")),
        ]);
        for (name, plugin) in &plugins {
            hub.catalog.set_plugin_state(&Key::new("shop", *name), PluginState::Ready(plugin.clone()));
        }
        for _ in 0..8 {
            // The fleet's labels are the admin's, and may turn against a cluster that has the gateway.
            for _ in 0..3 {
                let (name, region, zone) =
                    (format!("c-{}", rng.u8(..6)), ["eu", "eu", "us"][rng.usize(..3)], rng.u8(..4));
                let zone_label = if zone == 3 { String::new() } else { format!("zone={zone}") };
                hub.apply(&cluster(&name, &format!("region={region} {zone_label}")));
                let is_excluded = region != "eu" || zone == 0;
                for (set, is_in) in [(&mut admitted, !is_excluded && zone != 3), (&mut excluded, is_excluded)] {
                    if is_in {
                        set.insert(name.clone())
                    } else {
                        set.remove(&name)
                    };
                }
            }
            let forged = format!("c-{}", rng.u8(..6));
            let gateway = if rng.bool() { selecting("region=us") } else { gateway() };
            hub.apply(&gateway.placed_on(&[&forged]));
            hub.apply(&tenants_rule(&mut rng));
            if rng.u8(..3) == 0 {
                hub.delete(&ours("GatewayPlacement", "web", ""));
            }
            let before = hub.delivered();
            hub.reconcile();
            for name in hub.delivered() {
                assert!(admitted.contains(&name) || before.contains(&name), "seed {seed}: {name} was never admitted");
                assert!(!is_strict || !excluded.contains(&name), "seed {seed}: {name} is excluded, and stays");
                placed += 1;
            }
        }
    }
    assert!(placed > 500, "only {placed} Deliveries were checked");
}
