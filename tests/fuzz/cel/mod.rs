//! Compares Pilotage's CEL with two other evaluators. Each expression must have the same value in both, or fail in
//! both.

mod cpp;
mod grammar;
mod stock;
mod types;

use std::sync::LazyLock;

use pilotage_engine::cel::{Cel, EvalError, Limits};
use pilotage_planner::evaluator::FailureKind;
use serde_json::Value;

use crate::rounds::fuzz;

/// A value as JSON, or the text of an error.
type Answer = Result<Value, String>;

fn ours(source: &str, variables: &Value) -> Answer {
    static CEL: LazyLock<Cel> = LazyLock::new(|| Cel::new(Limits::default()));
    let variables = variables.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value));
    CEL.eval_once(source, &variables.collect::<Vec<_>>(), true).map_err(|error| match error {
        EvalError::Run(failure) if failure.kind == FailureKind::Error && !failure.message.contains("CEL library") => {
            failure.message
        }
        other => panic!("{source} is sound and small, but: {other}"),
    })
}

/// A known way in which another evaluator differs from ours.
struct Difference {
    name: &'static str,
    example: &'static str,
    symptom: Symptom,
}

/// How to recognize a known difference.
enum Symptom {
    /// Only Pilotage fails, with this text in the message.
    OnlyOursFails(&'static str),
    /// Only the other evaluator fails, with this text in the message.
    OnlyTheirsFails(&'static str),
    /// The grammar generates no expression that shows the difference.
    Avoided,
}

impl Difference {
    fn explains(&self, ours: &Answer, theirs: &Answer) -> bool {
        match (&self.symptom, ours, theirs) {
            (Symptom::OnlyOursFails(part), Err(message), Ok(_))
            | (Symptom::OnlyTheirsFails(part), Ok(_), Err(message)) => message.contains(part),
            _ => false,
        }
    }
}

/// Says how two answers agree, or names their known difference. Panics on an unknown difference.
fn compare(ours: &Answer, theirs: &Answer, known: &[Difference]) -> &'static str {
    match (ours, theirs) {
        (Ok(ours), Ok(theirs)) if ours == theirs => "same value",
        (Err(_), Err(_)) => "both err",
        _ => match known.iter().find(|difference| difference.explains(ours, theirs)) {
            Some(difference) => difference.name,
            None => panic!("we say {ours:?}, and the other {theirs:?}"),
        },
    }
}

/// Checks that each known difference still exists, and that generated expressions show no other difference.
fn check_against(rounds: u64, known: &[Difference], mut other: impl FnMut(&str, &Value) -> Answer) {
    let variables = grammar::variables();
    for difference @ Difference { name, example, symptom } in known {
        let (ours, theirs) = (ours(example, &variables), other(example, &variables));
        let differs = ours.as_ref().ok() != theirs.as_ref().ok();
        assert!(
            differs && (matches!(symptom, Symptom::Avoided) || difference.explains(&ours, &theirs)),
            "{name}: {ours:?}, {theirs:?}"
        );
    }
    let tally = fuzz(rounds, grammar::expression, |expression, tally| {
        tally.note(compare(&ours(&expression.source, &variables), &other(&expression.plain, &variables), known));
    });
    tally.expect(&["same value", "both err"]);
}
