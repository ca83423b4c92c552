//! What an expression tests before it relies on it. The checker does not follow which branch a test guards, so a test
//! anywhere in the expression or its variables counts.

use std::collections::HashSet;

use cel_interpreter::common::ast::{Expr, IdedExpr, LiteralValue, operators};

use crate::cel::tree::{lookup, walk};

#[derive(Default)]
pub(super) struct Guards {
    /// The keys whose presence is tested.
    keys: HashSet<String>,
    /// The spelling of each value whose type is tested, or that is compared with null.
    values: HashSet<String>,
}

impl Guards {
    pub(super) fn of<'a>(trees: impl Iterator<Item = &'a IdedExpr>) -> Self {
        let mut guards = Self::default();
        for tree in trees {
            walk(tree, &mut |expr| {
                if let Some((_, key, true)) = lookup(expr) {
                    guards.keys.insert(key.to_owned());
                }
                guards.values.extend(tested_value(expr).and_then(spelling));
            });
        }
        guards
    }

    pub(super) fn tests_key(&self, key: &str) -> bool {
        self.keys.contains(key)
    }

    pub(super) fn tests_value(&self, expr: &IdedExpr) -> bool {
        !self.values.is_empty() && spelling(expr).is_some_and(|spelling| self.values.contains(&spelling))
    }
}

fn tested_value(expr: &IdedExpr) -> Option<&IdedExpr> {
    let Expr::Call(call) = &expr.expr else { return None };
    let is_null = |expr: &IdedExpr| matches!(expr.expr, Expr::Literal(LiteralValue::Null));
    match (call.func_name.as_str(), call.args.as_slice()) {
        ("type", [value]) => Some(value),
        (operators::EQUALS | operators::NOT_EQUALS, [value, other]) if is_null(other) => Some(value),
        (operators::EQUALS | operators::NOT_EQUALS, [other, value]) if is_null(other) => Some(value),
        _ => None,
    }
}

/// The same text for every way of writing one chain of look-ups. Computed indexes are not told apart.
fn spelling(expr: &IdedExpr) -> Option<String> {
    match (&expr.expr, lookup(expr)) {
        (Expr::Ident(name), _) => Some(name.clone()),
        (Expr::Select(select), _) if select.test => None,
        (Expr::Call(call), None) if call.func_name == operators::INDEX => Some(spelling(&call.args[0])? + "[]"),
        (Expr::Call(call), _) if call.func_name != operators::INDEX => None,
        (_, Some((map, key, _))) => Some(format!("{}.{key}", spelling(map)?)),
        (_, None) => None,
    }
}
