//! Checks that errors name the limit that was reached, that no operator hides reaching one, and that costs are the same
//! in every run.

use pilotage_engine::cel::{Cel, EvalError};
use pilotage_planner::evaluator::{Failure, FailureKind, Meter};
use serde_json::json;

use crate::{cel, cel_with, compile};

const LONG: &str = "lists.range(1000).all(i, lists.range(1000).all(j, true))";

fn refusal(cel: &Cel, source: &str) -> String {
    match cel.eval_once(source, &[], true) {
        Err(EvalError::Run(Failure { kind: FailureKind::Budget, message })) => message,
        other => panic!("{source} gave {other:?}"),
    }
}

fn cost(source: &str, params: &serde_json::Value) -> u64 {
    let mut meter = Meter::default();
    let expression = compile(&cel(), source).expect("it compiles");
    expression.eval(&[("params", params)], &mut meter).expect("it runs");
    meter.spent
}

#[test]
fn no_operator_absorbs_running_out() {
    let cel = cel_with(|limits| limits.evaluation_cost = 1_000_000);
    for shape in ["X || true", "X && false", "[1, 2].exists(x, x == 2 || X)", "[1, 2].all(x, x == 1 && X)", "{}[?X]"] {
        let message = refusal(&cel, &shape.replace('X', LONG));
        assert!(message.contains("budget of 1000000 for one evaluation (--cel-evaluation-budget)"), "{message}");
    }
}

#[test]
fn running_out_prints_nothing() {
    let test = ["budgets::no_operator_absorbs_running_out", "--exact", "--nocapture"];
    let output = std::process::Command::new(std::env::current_exe().unwrap()).args(test).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}

#[test]
fn evaluations_share_the_decision_budget() {
    let source = "lists.range(100).sum()";
    let limit = 3 * cost(source, &json!({}));
    let expression = compile(&cel_with(|limits| limits.decision_cost = limit), source).unwrap();
    let mut meter = Meter::default();
    for _ in 0..3 {
        assert_eq!(expression.eval(&[], &mut meter), Ok(json!(4950)));
    }
    let failure = expression.eval(&[], &mut meter).unwrap_err();
    assert_eq!(failure.kind, FailureKind::Budget);
    assert!(failure.message.contains(&format!("{limit} for one decision (--cel-decision-budget)")), "{failure}");
}

#[test]
fn the_memory_limit_is_named() {
    let cel = cel_with(|limits| limits.memory_bytes = 100_000);
    assert_eq!(cel.eval_once("lists.range(100).size()", &[], true), Ok(json!(100)));
    assert!(refusal(&cel, "lists.range(10000).size() > 0 || true").contains("100000 bytes (--cel-memory)"));
}

#[test]
fn the_limits_on_source_are_exact_and_named() {
    let cel = cel_with(|limits| (limits.expression_bytes, limits.nesting) = (20, 4));
    let message = |source: &str| compile(&cel, source).err().map(|error| error.message).unwrap_or_default();
    assert_eq!(message(&format!("{:20}", 1)), "");
    assert!(message(&format!("{:21}", 1)).contains("21 bytes, over the limit of 20 (--max-expression-bytes)"));
    assert_eq!(message("[[[[1]]]]"), "");
    assert!(message("[[[[[1]]]]]").contains("limit of 4 (--max-expression-nesting)"));
    assert!(message("1+1+1+1+1+1+1").contains("limit of 4 (--max-expression-nesting)"));
}

#[test]
fn cost_is_the_same_whatever_ran_before() {
    let params = json!({"pattern": "^[a-z]+$", "map": {"b": 1, "a": 2, "c": 3}});
    for source in [
        "['a', 'b'].all(x, x.matches(params.pattern)) && 'c'.matches('^[a-z]+$')",
        "{'b': 1, 'a': 2, 'c': 3, 'd': 4, 'e': 5}.exists(key, key == 'c')",
        "{'b': 1, 'a': 2, 'c': 4} == params.map",
    ] {
        let first = cost(source, &params);
        assert!(first > 0);
        assert!((0..20).all(|_| cost(source, &params) == first), "{source}");
    }
}

#[test]
fn what_is_not_read_costs_nothing() {
    let large = json!({"a": {"b": 1, "list": vec![1; 100_000]}});
    let small = json!({"a": {"b": 1, "list": []}});
    for source in ["params.a.b", "params.?a.?b.orValue(0)", "cel.bind(a, params.a, a.list.size())"] {
        assert_eq!(cost(source, &large), cost(source, &small), "{source}");
    }
}

#[test]
fn a_loop_that_stops_early_pays_for_no_more_turns() {
    let found_at = |index| cost(&format!("lists.range(1000).exists(x, x == {index})"), &json!({}));
    assert!(2 * found_at(1) < found_at(999));
}
