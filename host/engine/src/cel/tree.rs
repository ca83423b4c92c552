//! Functions that build and recognise the nodes of an expression's tree.

use cel_interpreter::common::ast::{
    CallExpr, ComprehensionExpr, EntryExpr, Expr, IdedExpr, ListExpr, LiteralValue, operators,
};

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

pub(super) fn string(text: &str) -> IdedExpr {
    node(Expr::Literal(LiteralValue::String(text.to_owned().into())))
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

/// If `expr` looks up a constant key, or tests for one, returns the map, the key, and whether the key may be absent.
pub(super) fn lookup(expr: &IdedExpr) -> Option<(&IdedExpr, &str, bool)> {
    match &expr.expr {
        Expr::Select(select) => Some((&select.operand, &select.field, select.test)),
        Expr::Call(call) => match (call.func_name.as_str(), call.args.as_slice()) {
            (operators::INDEX, [map, key]) => Some((map, constant_text(key)?, false)),
            (operators::OPT_INDEX | operators::OPT_SELECT, [map, key]) | (operators::IN, [key, map]) => {
                Some((map, constant_text(key)?, true))
            }
            _ => None,
        },
        _ => None,
    }
}

/// Defines a function that lists a node's children, for shared references or for mutable ones.
macro_rules! children {
    ($name:ident $(, $mutability:tt)?) => {
        pub(super) fn $name(expr: &$($mutability)? IdedExpr) -> Vec<&$($mutability)? IdedExpr> {
            let entries = match &$($mutability)? expr.expr {
                Expr::Select(select) => return vec![&$($mutability)? *select.operand],
                Expr::Call(CallExpr { target, args, .. }) => {
                    return target.into_iter().map(|target| &$($mutability)? **target).chain(args).collect();
                }
                Expr::List(ListExpr { elements, .. }) => return elements.into_iter().collect(),
                Expr::Comprehension(fold) => {
                    let ComprehensionExpr { iter_range, accu_init, loop_step, result, .. } = &$($mutability)? **fold;
                    return vec![iter_range, accu_init, loop_step, result];
                }
                Expr::Map(map) => &$($mutability)? map.entries,
                Expr::Struct(message) => &$($mutability)? message.entries,
                Expr::Ident(_) | Expr::Literal(_) | Expr::Unspecified => return Vec::new(),
            };
            let mut children = Vec::new();
            for entry in entries {
                match &$($mutability)? entry.expr {
                    EntryExpr::MapEntry(entry) => children.extend([&$($mutability)? entry.key, &$($mutability)? entry.value]),
                    EntryExpr::StructField(field) => children.push(&$($mutability)? field.value),
                }
            }
            children
        }
    };
}

children!(children);
children!(children_mut, mut);

/// Calls `each` with every node of a tree, parents first.
pub(super) fn walk<'a>(expr: &'a IdedExpr, each: &mut impl FnMut(&'a IdedExpr)) {
    each(expr);
    for child in children(expr) {
        walk(child, each);
    }
}
