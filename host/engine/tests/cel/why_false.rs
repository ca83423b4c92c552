//! The explanation of why an expression is false for a cluster.

use std::sync::Arc;

use pilotage_engine::cel::Cel;
use pilotage_planner::evaluator::{FalseTerm, Meter};
use pilotage_planner::fleet::{Cluster, Fleet, FleetView};
use serde_json::{Value, json};

use crate::{cel, cel_with, compile};

/// Cluster N has the label `cost: N`, and the odd ones have `a/b` too.
fn fleet(size: u32) -> FleetView {
    let cluster = |index: u32| {
        let mut cluster = Cluster { name: format!("c{index:05}"), ready: true, ..Cluster::default() };
        cluster.labels.insert("cost".into(), index.to_string());
        if index % 2 == 1 {
            cluster.labels.insert("a/b".into(), "odd".into());
        }
        Arc::new(cluster)
    };
    FleetView::new(Arc::new(Fleet::new((0..size).map(cluster))), [])
}

/// Returns a line for each cluster that is explained, in the clusters' order, and the cost.
fn explain(cel: &Cel, source: &str, params: &Value, size: u32) -> (Vec<String>, u64) {
    let expression = compile(cel, source).expect("the source compiles");
    let mut meter = Meter::default();
    let mut found = expression.why_false(&[("params", params)], &fleet(size), &Vec::from_iter(0..size), &mut meter);
    found.sort_by_key(|found| found.cluster);
    let line = |FalseTerm { cluster, term, values }| format!("{cluster}: {term}; {values}");
    (found.into_iter().map(line).collect(), meter.spent)
}

#[test]
fn each_cluster_gets_its_first_false_term_with_the_values_that_it_read() {
    let source = "cluster.ready // alive\n && ('a/b' in cluster.labels && int(cluster.labels.cost) <= params.max)";
    assert_eq!(
        explain(&cel(), source, &json!({"max": 2, "unread": 1}), 4).0,
        [
            r#"0: 'a/b' in cluster.labels; cluster.labels["a/b"] is not set"#,
            r#"2: 'a/b' in cluster.labels; cluster.labels["a/b"] is not set"#,
            r#"3: int(cluster.labels.cost) <= params.max; cluster.labels.cost is "3" and params.max is 2"#,
        ]
    );
}

#[test]
fn a_list_that_lacks_an_element_is_shown_whole() {
    let first = |source| explain(&cel(), source, &json!({"regions": ["us"]}), 1).0.remove(0);
    assert_eq!(first("'eu' in params.regions"), r#"0: 'eu' in params.regions; params.regions is ["us"]"#);
    assert_eq!(first("'web' in cluster.gateways"), "0: 'web' in cluster.gateways; cluster.gateways is []");
}

#[test]
fn a_term_that_errs_is_passed_over_for_the_one_that_is_false() {
    let (lines, _) = explain(&cel(), "cluster.labels.tier == 'a' && (cluster.shared || cluster.placed)", &json!({}), 1);
    assert_eq!(lines, ["0: cluster.shared || cluster.placed; cluster.placed is false and cluster.shared is false"]);
}

#[test]
fn a_computed_index_shows_its_map_and_its_key() {
    let (lines, _) = explain(&cel(), "params.open[cluster.name]", &json!({"open": {"c00000": false}}), 1);
    assert_eq!(
        lines,
        [r#"0: params.open[cluster.name]; cluster.name is "c00000" and params.open is {"c00000":false}"#]
    );
}

#[test]
fn long_terms_and_values_are_cut_and_control_characters_are_escaped() {
    let source = format!("params.text == '''\u{1b}\n{}'''", "é".repeat(2000));
    let (lines, _) = explain(&cel(), &source, &json!({"text": "\u{202e}".repeat(10_000)}), 1);
    assert!(lines[0].len() < 400 && !lines[0].contains(['\u{1b}', '\n', '\u{202e}']), "{lines:?}");
}

#[test]
fn the_cost_is_linear_and_a_large_value_is_paid_for_once() {
    let cost = |size, bytes: usize| {
        let params = json!({"map": {"key": "x".repeat(bytes)}});
        let (lines, cost) = explain(&cel(), "cluster.ready && cluster.name in params.map", &params, size);
        assert_eq!(lines.len(), size as usize);
        cost
    };
    assert!(cost(2000, 1) <= 2 * cost(1000, 1));
    assert_eq!(cost(2000, 100_000) - cost(2000, 1), cost(10, 100_000) - cost(10, 1));
}

#[test]
fn explaining_stops_at_the_budget() {
    let cel = cel_with(|limits| limits.decision_cost = 500_000);
    let (lines, cost) = explain(&cel, "cluster.shared", &json!({}), 1000);
    assert!(cost <= 500_000 && (1..1000).contains(&lines.len()), "{cost} for {}", lines.len());
}
