//! The macros that the cel crate lacks: `cel.bind`, two-variable comprehensions, and lazy `or` and `orValue`.

use cel_interpreter::common::ast::{ComprehensionExpr, Expr, IdedExpr, operators};
use cel_interpreter::parser::{Macro, MacroExprHelper};
use cel_interpreter::{DeclarationError, Env, ParseError};

use super::tree::{RESULT, binding, boolean, call, ident, int, list, method};

/// Every macro, with the usage that error messages show.
pub(super) const MACROS: [(&str, &str); 16] = [
    ("has", "has(map.key)"),
    ("all", "list.all(x, condition)"),
    ("exists", "list.exists(x, condition)"),
    ("exists_one", "list.exists_one(x, condition)"),
    ("existsOne", "list.existsOne(x, condition)"),
    ("map", "list.map(x, value)"),
    ("filter", "list.filter(x, condition)"),
    ("sortBy", "list.sortBy(x, key)"),
    ("transformList", "list.transformList(index, x, value)"),
    ("transformMap", "map.transformMap(key, x, value)"),
    ("transformMapEntry", "map.transformMapEntry(key, x, {newKey: value})"),
    ("optMap", "optional.optMap(x, value)"),
    ("optFlatMap", "optional.optFlatMap(x, optional)"),
    ("cel.bind", "cel.bind(name, value, result)"),
    ("math.greatest", "math.greatest(a, b)"),
    ("math.least", "math.least(a, b)"),
];

type Expansion = Result<Option<IdedExpr>, ParseError>;

#[derive(Clone, Copy)]
enum Fold {
    All,
    Exists,
    ExistsOne,
    List,
    Map,
    MapEntries,
}

pub(super) fn extension(env: &mut Env) -> Result<(), DeclarationError> {
    env.add_macro(Macro::receiver("bind", 3, expand_bind))?;
    for name in ["or", "orValue"] {
        env.add_macro(Macro::receiver(name, 1, move |helper, target, args| Ok(lazy_or(name, helper, target, args))))?;
    }
    for (name, fold, counts) in [
        ("all", Fold::All, 3..=3),
        ("exists", Fold::Exists, 3..=3),
        ("exists_one", Fold::ExistsOne, 3..=3),
        ("existsOne", Fold::ExistsOne, 3..=3),
        ("transformList", Fold::List, 3..=4),
        ("transformMap", Fold::Map, 3..=4),
        ("transformMapEntry", Fold::MapEntries, 3..=4),
    ] {
        for count in counts {
            env.add_macro(Macro::receiver(name, count, move |helper, target, args| {
                expand_pairs(fold, helper, target, args)
            }))?;
        }
    }
    Ok(())
}

fn variable(helper: &MacroExprHelper<'_>, arg: &IdedExpr) -> Result<String, ParseError> {
    match &arg.expr {
        Expr::Ident(name) if !name.starts_with('.') => Ok(name.clone()),
        _ => Err(helper.new_error(arg.id, "argument must be a simple name")),
    }
}

fn expand_bind(helper: &mut MacroExprHelper<'_>, target: &mut Option<IdedExpr>, args: &mut Vec<IdedExpr>) -> Expansion {
    if !matches!(target, Some(IdedExpr { expr: Expr::Ident(namespace), .. }) if namespace == "cel") {
        return Ok(None);
    }
    let name = variable(helper, &args[0])?;
    let (result, value) = (args.remove(2), args.remove(1));
    Ok(Some(helper.next_expr(binding(name, value, result))))
}

/// Expands `or` and `orValue` so that the default is evaluated only if it is needed. The cel crate always evaluates it,
/// and so fails on `a.?x.orValue(a.y)` where there is an `x` and no `y`.
fn lazy_or(
    name: &str,
    helper: &mut MacroExprHelper<'_>,
    target: &mut Option<IdedExpr>,
    args: &mut Vec<IdedExpr>,
) -> Option<IdedExpr> {
    if matches!(args[0].expr, Expr::Literal(_)) {
        return None;
    }
    let optional = || ident("@optional");
    let present = if name == "or" { optional() } else { method(optional(), "value", Vec::new()) };
    let choice = vec![method(optional(), "hasValue", Vec::new()), present, args.remove(0)];
    Some(helper.next_expr(binding("@optional".to_owned(), target.take()?, call(operators::CONDITIONAL, choice))))
}

/// Expands `range.macro(key, value, [filter,] body)` into the same shape of tree as the cel crate's own loops.
fn expand_pairs(
    fold: Fold,
    helper: &mut MacroExprHelper<'_>,
    target: &mut Option<IdedExpr>,
    args: &mut Vec<IdedExpr>,
) -> Expansion {
    let (key, value) = (variable(helper, &args[0])?, variable(helper, &args[1])?);
    if key == value {
        return Err(helper.new_error(args[1].id, "the two variables need different names"));
    }
    let body = args.pop().unwrap_or_default();
    let filter = (args.len() == 3).then(|| args.remove(2));
    let result = || ident(RESULT);
    let only_if = |condition, step| call(operators::CONDITIONAL, vec![condition, step, result()]);
    let until_false = |condition| call(operators::NOT_STRICTLY_FALSE, vec![condition]);
    let append = |item| {
        let step = call(operators::ADD, vec![result(), list(vec![item])]);
        let step = match filter {
            Some(filter) => only_if(filter, step),
            None => step,
        };
        (list(Vec::new()), boolean(true), step)
    };
    let (accu_init, loop_cond, loop_step) = match fold {
        Fold::All => (boolean(true), until_false(result()), call(operators::LOGICAL_AND, vec![result(), body])),
        Fold::Exists => {
            let none_yet = until_false(call(operators::LOGICAL_NOT, vec![result()]));
            (boolean(false), none_yet, call(operators::LOGICAL_OR, vec![result(), body]))
        }
        Fold::ExistsOne => (int(0), boolean(true), only_if(body, call(operators::ADD, vec![result(), int(1)]))),
        Fold::List | Fold::MapEntries => append(body),
        Fold::Map => append(list(vec![ident(&key), body])),
    };
    let folded = helper.next_expr(Expr::Comprehension(Box::new(ComprehensionExpr {
        iter_range: target.take().unwrap_or_default(),
        iter_var: key,
        iter_var2: Some(value),
        accu_var: RESULT.to_owned(),
        accu_init,
        loop_cond,
        loop_step,
        result: result(),
    })));
    let whole = match fold {
        Fold::ExistsOne => call(operators::EQUALS, vec![folded, int(1)]),
        Fold::Map => call("@transformMap", vec![folded]),
        Fold::MapEntries => call("@transformMapEntry", vec![folded]),
        Fold::All | Fold::Exists | Fold::List => folded,
    };
    Ok(Some(helper.next_expr(whole.expr)))
}
