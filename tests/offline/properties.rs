//! Properties of placement that are true of every fleet and every policy.

use std::collections::BTreeMap;

use fastrand::Rng;
use pilotage_planner::Plan;

use crate::hub::Hub;
use crate::*;

/// A random fleet, earlier placement and policy, with the facts that are needed to judge the result.
struct Case {
    objects: Vec<Value>,
    /// The region of each candidate.
    candidates: BTreeMap<String, Option<u8>>,
    count: Option<usize>,
    spreads: bool,
    max_per_value: Option<usize>,
}

fn case(seed: u64) -> Case {
    let mut rng = Rng::with_seed(seed);
    let (count, spreads) = (rng.bool().then(|| rng.usize(..8)), rng.bool());
    let max_per_value = (spreads && rng.bool()).then(|| rng.usize(1..3));
    let rule =
        placement("minClusters: 0, cel: {filter: 'cluster.labels.cost != \"0\"', score: 'int(cluster.labels.cost)'}")
            .with("spec/count", count)
            .with("spec/spreadBy", spreads.then_some("region"))
            .with("spec/maxPerValue", max_per_value);
    let (mut gateway, mut objects, mut candidates) = (gateway_selecting("env!=0"), vec![rule], BTreeMap::new());
    for index in 0..rng.usize(..20) {
        let (name, env, cost) = (format!("c-{index}"), rng.u8(..5), rng.u8(..4));
        let (region, placed) = ((rng.u8(..6) > 0).then(|| rng.u8(..4)), rng.u8(..3) == 0);
        let taint = ["a:NoExecute", "a:NoSchedule"].get(rng.usize(..8)).copied().unwrap_or_default();
        let region_label = region.map(|region| format!("region={region}")).unwrap_or_default();
        objects.push(cluster(&name, &format!("env={env} cost={cost} {region_label}")).annotate(names::TAINTS, taint));
        if placed {
            gateway = gateway.placed_on(&[&name]);
        }
        let is_repelled = taint == "a:NoExecute" || (taint == "a:NoSchedule" && !placed);
        if env != 0 && cost != 0 && !is_repelled && (!spreads || region.is_some()) {
            candidates.insert(name, region);
        }
    }
    objects.push(gateway);
    Case { objects, candidates, count, spreads, max_per_value }
}

fn cases() -> impl Iterator<Item = (u64, Case)> {
    (0..200).map(|seed| (seed, case(seed)))
}

fn chosen(plan: &Plan) -> Vec<String> {
    plan.targets.chosen.iter().map(|target| target.cluster.name.clone()).collect()
}

#[test]
fn the_order_of_the_input_never_matters() {
    for (seed, Case { mut objects, .. }) in cases() {
        let in_order = objects.clone();
        Rng::with_seed(seed).shuffle(&mut objects);
        assert_eq!(Hub::new(&in_order).reconcile(), Hub::new(&objects).reconcile(), "seed {seed}");
        if seed < 5 {
            assert_eq!(plan(&in_order).json["gateways"], plan(&objects).json["gateways"], "seed {seed}");
            assert_eq!(plan(&objects).clusters(), chosen(&Hub::new(&objects).plan()), "seed {seed}");
        }
    }
}

#[test]
fn the_result_is_as_many_candidates_as_allowed_and_evenly_spread() {
    for (seed, case) in cases() {
        let plan = Hub::new(&case.objects).plan();
        let chosen = chosen(&plan);
        assert!(chosen.iter().all(|name| case.candidates.contains_key(name)), "seed {seed}");
        assert_eq!(chosen.len() + plan.placement.rejected.len(), case.objects.len() - 2, "seed {seed}");
        assert!(plan.placement.rejected.iter().all(|rejection| !rejection.message.is_empty()), "seed {seed}");

        // Count for each region how many clusters could be chosen, and how many were.
        let mut regions: BTreeMap<_, (usize, usize)> = BTreeMap::new();
        for (name, region) in &case.candidates {
            let (supply, picked) = regions.entry(region).or_default();
            *supply = (*supply + 1).min(case.max_per_value.unwrap_or(usize::MAX));
            *picked += usize::from(chosen.contains(name));
        }
        let supply: usize = regions.values().map(|(supply, _)| supply).sum();
        assert_eq!(chosen.len(), supply.min(case.count.unwrap_or(usize::MAX)), "seed {seed}");
        let most = regions.values().map(|(_, picked)| *picked).max().unwrap_or_default();
        let is_fair = |(supply, picked): &(usize, usize)| picked == supply || (picked < supply && picked + 1 >= most);
        assert!(!case.spreads || regions.values().all(is_fair), "seed {seed}: {regions:?}");
    }
}

#[test]
fn a_second_decision_changes_nothing() {
    for (seed, case) in cases() {
        let mut hub = Hub::new(&case.objects);
        assert_eq!(hub.reconcile(), hub.reconcile(), "seed {seed}");
        let again = hub.plan();
        assert!(again.placement.moves.added.is_empty() && again.placement.moves.removed.is_empty(), "seed {seed}");
    }
}

#[test]
fn a_failing_policy_removes_no_registered_cluster() {
    let failures =
        ["cel: {filter: '('}", "cel: {score: '1 / 0'}", "cel: {filter: '1'}", "plugin: {name: gone}", "count: a"];
    for (seed, case) in cases() {
        let mut hub = Hub::new(&case.objects);
        hub.reconcile();
        let mut before = chosen(&hub.plan());
        if seed % 2 == 0 && before.len() > 1 {
            hub.delete(&cluster(&before.remove(0), ""));
        }
        hub.apply(&placement(failures[seed as usize % failures.len()]));
        let held = hub.plan();
        assert!(before.is_empty() || held.placement.is_held(), "seed {seed}");
        assert_eq!(chosen(&held), before, "seed {seed}");
    }
}
