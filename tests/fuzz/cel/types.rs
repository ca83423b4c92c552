//! An expression that passes the type checker raises no type error, on any input of the declared shapes.

use fastrand::Rng;
use pilotage_engine::cel::{Cel, Limits};
use pilotage_planner::evaluator::{Evaluator, Hook, Meter, Source};
use pilotage_planner::shape::Shape;
use serde_json::{Value, json};

use super::grammar;
use crate::rounds::{fuzz, pick};

const INPUTS_PER_EXPRESSION: usize = 8;
/// How the messages of type errors begin.
const TYPE_ERRORS: [&str; 5] =
    ["cannot apply", "expected ", "only a list or a map", "a map key must", "a value of type"];
/// A double is a valid index if it is whole, so this is an error of the value.
const FRACTIONAL_INDEX: &str = "to list and double";

fn inputs() -> Vec<(&'static str, Shape)> {
    let ints = Box::new(Shape::Int);
    vec![("i", Shape::Int), ("s", Shape::String), ("l", Shape::List(ints.clone())), ("m", Shape::Map(ints))]
}

fn value_of(shape: &Shape, random: &mut Rng) -> Value {
    let count = random.usize(..4);
    match shape {
        Shape::Int => json!(pick(random, &[0, 1, 2, -1, i64::MAX])),
        Shape::String => json!(pick(random, &["", "a", "b", "1", "on", "inner", "rows", "nothing"])),
        Shape::List(item) => (0..count).map(|_| value_of(item, random)).collect(),
        Shape::Map(item) => {
            (0..count).map(|_| (pick(random, &["a", "b", "1", "absent"]), value_of(item, random))).collect()
        }
        other => unreachable!("no input is {other:?}"),
    }
}

/// The grammar hides its wrong types behind `dyn()`, which tells the checker to let them pass. So does a test of a
/// value's type, or a comparison with null.
fn expression_without_escapes(random: &mut Rng) -> String {
    let source = || grammar::expression(random).source.replace("dyn(", "(");
    let escapes = ["type(", "= null", "null =", "null !", "= (null", "null) =", "null) !"];
    let source = std::iter::repeat_with(source).find(|source| !escapes.iter().any(|escape| source.contains(escape)));
    format!("cel.bind(p, params, {})", source.expect("the sources never end"))
}

#[test]
fn what_passes_the_checker_raises_no_type_error() {
    let (cel, params) = (Cel::new(Limits::default()), grammar::variables()["p"].take());
    let generate = |random: &mut Rng| (expression_without_escapes(random), random.u64(..));
    let tally = fuzz(3_000, generate, |(text, seed), tally| {
        let source = Source { params: Some(&params), ..Source::new(Hook::Placement, text, inputs()) };
        let Ok(expression) = cel.compile(&source) else { return tally.note("refused") };
        let mut random = Rng::with_seed(*seed);
        for _ in 0..INPUTS_PER_EXPRESSION {
            let values = Vec::from_iter(inputs().iter().map(|(name, shape)| (*name, value_of(shape, &mut random))));
            let variables =
                Vec::from_iter(values.iter().map(|(name, value)| (*name, value)).chain([("params", &params)]));
            if let Err(failure) = expression.eval(&variables, &mut Meter::default()) {
                let is_type_error = TYPE_ERRORS.iter().any(|start| failure.message.starts_with(start));
                assert!(!is_type_error || failure.message.contains(FRACTIONAL_INDEX), "{failure}, with {values:?}");
            }
        }
        tally.note("accepted");
    });
    tally.expect(&["accepted", "refused"]);
}
