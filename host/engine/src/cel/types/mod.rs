//! The type checker for policies. It refuses an expression that some input could make fail for a value's type, and a
//! comparison that can never be true.
//!
//! A [`Type`](union::Type) lists all that a value can be, and an operation is refused unless it accepts every one of
//! those. Nothing is known of a `dyn` value, and every operation accepts it. The types of `params` are read from their
//! actual values.

mod guards;
mod infer;
mod kinds;
mod members;
mod results;
mod signatures;
mod union;

use std::collections::HashMap;

use cel_interpreter::common::ast::{Expr, IdedExpr, LiteralValue, operators};
use pilotage_planner::evaluator::{CompileError, ResultKind, Source};

use self::guards::Guards;
use self::infer::Inference;
use self::kinds::{BOOL, DURATION, DYN, Kinds, LIST, MAP, NUMBER, OPTIONAL, STRING, a_value_of};
use self::union::Type;
use super::compile::Unit;
use super::desugar::variable_name;
use super::tree::{call, children_mut, list, node, string};

/// Checks the policy's variables in order, and then the expression, which is the last of `units`.
pub(super) fn check_types(units: &mut [Unit], source: &Source<'_>) -> Result<(), CompileError> {
    let guards = Guards::of(units.iter().map(|unit| &unit.parsed.tree));
    let inputs = source.inputs.iter().map(|(name, shape)| ((*name).to_owned(), Type::of_shape(shape)));
    let params = source.params.map_or(Type::of(DYN), |params| Type::of_params(params, &source.unread_params));
    let mut names: Vec<(String, Type<'_>)> = inputs.chain([("params".to_owned(), params)]).collect();
    let mut sums = Vec::new();
    for unit in &*units {
        let positions = &unit.parsed.positions;
        let mut inference = Inference::new(positions, &guards, &names);
        let found = inference.infer(&unit.parsed.tree);
        let found = found.map_err(|mistake| unit.locate(positions.refuse(mistake.offset, &mistake.message)))?;
        sums.push(inference.into_sums());
        match unit.variable {
            Some(index) => names.push((variable_name(index), found)),
            None => check_result(&found, source.result)
                .map_err(|message| positions.refuse(positions.text().find(|c: char| !c.is_whitespace()), &message))?,
        }
    }
    drop((names, guards));
    for (unit, sums) in units.iter_mut().zip(sums) {
        start_sums(&mut unit.parsed.tree, &sums);
    }
    Ok(())
}

fn check_result(found: &Type<'_>, wanted: ResultKind) -> Result<(), String> {
    // A result that is an optional stands for its value.
    let unwrapped = |found: &Type<'_>| found.kinds & !OPTIONAL | found.inner().kinds;
    let (kinds, name) = match wanted {
        ResultKind::Any => return Ok(()),
        ResultKind::Bool => (BOOL, "a bool"),
        ResultKind::Number => (NUMBER, "a number"),
        ResultKind::Map => (MAP, "a map"),
        ResultKind::Maps => (LIST, "a list of operations"),
    };
    let (wrong, wrong_items) = (unwrapped(found) & !(kinds | DYN), unwrapped(&found.item()) & !(MAP | DYN));
    if wrong != 0 {
        let verb = if wrong == unwrapped(found) { "is" } else { "can be" };
        let hint = if wanted == ResultKind::Number && wrong == STRING { "; convert it with double()" } else { "" };
        return Err(format!("the result must be {name}, and {verb} {}{hint}", a_value_of(wrong)));
    }
    if wanted == ResultKind::Maps && wrong_items != 0 {
        return Err(format!("each operation must be a map or a JSONPatch, not {}", a_value_of(wrong_items)));
    }
    Ok(())
}

/// Puts a zero of the right type before the list of each of these calls of `sum`, since the sum of an empty list would
/// otherwise be an int.
fn start_sums(expr: &mut IdedExpr, sums: &HashMap<u64, Kinds>) {
    for child in children_mut(expr) {
        start_sums(child, sums);
    }
    if let (Some(kinds), Expr::Call(sum)) = (sums.get(&expr.id), &mut expr.expr)
        && let Some(items) = &mut sum.target
    {
        let zero = match *kinds {
            DURATION => call("duration", vec![string("0s")]),
            _ => node(Expr::Literal(LiteralValue::UInt(0.into()))),
        };
        **items = call(operators::ADD, vec![list(vec![zero]), std::mem::take(&mut **items)]);
    }
}
