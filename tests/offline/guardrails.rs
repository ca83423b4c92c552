//! Guardrails are the admin's shared PlacementPolicies. Nothing that a tenant writes may get past them.

use std::collections::BTreeSet;

use fastrand::Rng;
use pilotage_crds::Key;
use pilotage_planner::evaluator::PluginState;
use pilotage_tests::guests;

use crate::hub::Hub;
use crate::*;

fn guardrail(name: &str, spec: &str) -> Value {
    policy("PlacementPolicy", name, spec).in_namespace("pilotage-system")
}

fn eu_only(more: &str) -> Value {
    guardrail("eu-only", &format!("clusterSelector: {{matchLabels: {{region: eu}}}}, {more}"))
}

#[test]
fn an_error_neither_admits_nor_evicts() {
    let erring = guardrail("tiers", r#"cel: {filter: 'cluster.labels.tier == "gold"'}"#);
    let planned = plan(&with_four_clusters([gateway_selecting("cost").placed_on(&["lab"]), erring]));
    planned
        .assert_chosen(&["eu-1", "lab", "us-1"])
        .assert_problem("2 clusters neither admitted nor evicted: eu-2, lab");
    assert!(planned.rejection("eu-2").contains("tiers fails on it"));
}

/// A random PlacementPolicy of a tenant's. It may be valid, broken, or written to get past the guardrails.
fn random_tenant_policy(rng: &mut Rng) -> Value {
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
fn no_policy_plugin_or_forged_label_gets_a_delivery_past_the_guardrails() {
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
            // The admin relabels clusters at random, so a guardrail may come to exclude one that has the gateway.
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
            let gateway = if rng.bool() { gateway_selecting("region=us") } else { gateway() };
            hub.apply(&gateway.placed_on(&[&forged]));
            hub.apply(&random_tenant_policy(&mut rng));
            if rng.u8(..3) == 0 {
                hub.delete(&pilotage_object("GatewayPlacement", "web", ""));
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
