//! CEL through the engine's public interface.

mod budgets;
mod errors;
mod fleet;
mod go_regex;
mod kubernetes;
mod manual;
#[path = "../../../../tests/fuzz/rounds.rs"]
mod rounds;
mod runaway;
mod runaway_cases;
mod spec;
mod types;
mod values;
mod why_false;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pilotage_engine::STACK_BYTES;
use pilotage_engine::cel::{Cel, EvalError, Limits};
use pilotage_planner::evaluator::{CompileError, Evaluator, Expression, Hook, Source, Variables};
use pilotage_planner::shape::Shape;
use serde_json::Value;

/// The text of a file of the test data. Mark a test that calls this `#[ignore = "needs test data NAME"]`.
fn test_data(name: &str) -> String {
    let beside_repository = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    let path = std::env::var_os("PILOTAGE_TEST_DATA").map_or_else(beside_repository, PathBuf::from).join(name);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}; set PILOTAGE_TEST_DATA", path.display()))
}

/// Runs `test` on the stack that the engine asks for.
fn on_engine_stack(test: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(test).expect("a thread starts");
    if let Err(panic) = thread.join() {
        std::panic::resume_unwind(panic);
    }
}

fn cel() -> Cel {
    Cel::new(Limits::default())
}

fn cel_with(change: impl FnOnce(&mut Limits)) -> Cel {
    let mut limits = Limits::default();
    change(&mut limits);
    Cel::new(limits)
}

/// Compiles an expression of a policy whose `cluster` and `params` may be anything.
fn compile(cel: &Cel, source: &str) -> Result<Arc<dyn Expression>, CompileError> {
    cel.compile(&Source::new(Hook::Placement, source, vec![("cluster", Shape::Any)]))
}

/// Asserts that each source is refused with its message, and with a caret where the source has a `^`.
fn assert_refusals(mistakes: &[(&str, &str)], error: impl Fn(&str) -> String) {
    let check = |(marked, message): &(&str, &str)| {
        let (before, after) = marked.split_once('^').expect("the source has a caret");
        let expected = format!("{message}\n  {before}{after}\n  {}^", " ".repeat(before.chars().count()));
        let found = error(&format!("{before}{after}"));
        (found != expected).then(|| format!("expected {expected}\nfound    {found}\n"))
    };
    let wrong: Vec<String> = mistakes.iter().filter_map(check).collect();
    assert!(wrong.is_empty(), "{}", wrong.concat());
}

fn eval(source: &str, variables: &Variables<'_>) -> Result<Value, EvalError> {
    cel().eval_once(source, variables, true)
}

/// Asserts that each line of `table` is an expression that is true.
fn assert_all_true(table: &str, variables: &Variables<'_>) {
    for source in table.lines().filter(|line| !line.trim().is_empty()) {
        assert_eq!(eval(source, variables), Ok(Value::Bool(true)), "{source}");
    }
}
