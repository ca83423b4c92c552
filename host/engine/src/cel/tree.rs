//! Functions that build and recognise the nodes of an expression's tree.

use cel_interpreter::common::ast::{CallExpr, ComprehensionExpr, Expr, IdedExpr, ListExpr, LiteralValue, operators};

/// The name of the accumulator of every loop, including the cel crate's. No source can contain it.
pub(super) const RESULT: &str = "@result";

/// Whether this comprehension is a binding, which names a value by its accumulator and never loops.
pub(super) fn is_binding(comprehension: &ComprehensionExpr) -> bool {
    comprehension.loop_cond.expr == boolean(false).expr
}

/// A node that has no position in the source.
pub(super) fn node(expr: Expr) -> IdedExpr {
    IdedExpr { id: 0, expr }
}

pub(super) fn call(name: &str, args: Vec<IdedExpr>) -> IdedExpr {
    node(Expr::Call(CallExpr { func_name: name.to_owned(), target: None, args }))
}

pub(super) fn method(target: IdedExpr, name: &str, args: Vec<IdedExpr>) -> IdedExpr {
    node(Expr::Call(CallExpr { func_name: name.to_owned(), target: Some(Box::new(target)), args }))
}

pub(super) fn ident(name: impl Into<String>) -> IdedExpr {
    node(Expr::Ident(name.into()))
}

pub(super) fn int(value: i64) -> IdedExpr {
    node(Expr::Literal(LiteralValue::Int(value.into())))
}

pub(super) fn list(elements: Vec<IdedExpr>) -> IdedExpr {
    node(Expr::List(ListExpr::new(elements)))
}

pub(super) fn boolean(value: bool) -> IdedExpr {
    node(Expr::Literal(LiteralValue::Boolean(value.into())))
}

pub(super) fn binding(name: String, value: IdedExpr, result: IdedExpr) -> Expr {
    Expr::Comprehension(Box::new(ComprehensionExpr {
        iter_range: list(Vec::new()),
        accu_var: name,
        accu_init: value,
        loop_cond: boolean(false),
        loop_step: boolean(false),
        result,
        ..ComprehensionExpr::default()
    }))
}

/// The dotted name that an expression spells, such as `math` or `google.protobuf.Duration`.
pub(super) fn dotted_name(expr: &IdedExpr) -> Option<String> {
    match &expr.expr {
        Expr::Ident(name) => Some(name.trim_start_matches('.').to_owned()),
        Expr::Select(select) if !select.test => Some(format!("{}.{}", dotted_name(&select.operand)?, select.field)),
        _ => None,
    }
}

pub(super) fn is_operator(name: &str) -> bool {
    name.starts_with('_') && name.contains(|c: char| !c.is_alphanumeric() && c != '_')
        || [operators::LOGICAL_NOT, operators::NEGATE, operators::IN, operators::NOT_STRICTLY_FALSE].contains(&name)
}

pub(super) fn constant_text(expr: &IdedExpr) -> Option<&str> {
    match &expr.expr {
        Expr::Literal(LiteralValue::String(text)) => Some(text.inner()),
        _ => None,
    }
}
