//! Rewrites a parsed tree so that it meters itself, by adding calls to the helpers in `runtime`.
//!
//! The nodes themselves are charged in advance, whether or not their branch is taken: once for those outside any loop,
//! and at each iteration for those in a loop's body.
//!
//! No source can contain the names that are added. Helpers and constants start with `@`, and local variables with `#`.

use std::mem;

use cel_interpreter::common::ast::{
    CallExpr, ComprehensionExpr, EntryExpr, Expr, IdedExpr, ListExpr, LiteralValue, MapExpr, SelectExpr, operators,
};

use super::functions::{self, Cost, Extension};
use super::tree::{RESULT, call, constant_text, ident, int, is_binding, is_operator, list, method, node};
use super::values::{Boxed, List, byte_size};

/// The cost of a node that the interpreter evaluates without a call.
const NODE_COST: u64 = 25;
/// The cost of a call, which looks up its overload and boxes its result. It also covers an error, which any step may
/// produce.
const CALL_COST: u64 = 110;
/// The cost of an operator for which the interpreter builds an error in advance, whether or not it is needed.
const COMPARISON_COST: u64 = 220;
/// The cost of looking for one name in one scope.
const LOOKUP_COST: u64 = 15;

/// A tree that is ready to run.
pub(super) struct Rewritten {
    pub(super) tree: IdedExpr,
    /// The cost of the nodes outside any loop.
    pub(super) cost: u64,
    /// The values of the variables `@0`, `@1` and so on, which are the same at every run.
    pub(super) constants: Vec<Boxed<'static>>,
}

/// A constant regular expression that does not compile, as the id of its node and the reason.
pub(super) type BadPattern = (u64, String);

pub(super) fn rewrite(tree: &IdedExpr) -> Result<Rewritten, BadPattern> {
    let mut rewriter = Rewriter::default();
    let value = rewriter.value(tree)?;
    let tree = rewriter.call("@output", vec![value]);
    Ok(Rewritten { tree, cost: rewriter.cost, constants: rewriter.constants })
}

#[derive(Default)]
struct Rewriter<'a> {
    cost: u64,
    constants: Vec<Boxed<'static>>,
    /// The variables of the enclosing loops and bindings, innermost last, each with the expression that replaces it.
    locals: Vec<(&'a str, IdedExpr)>,
}

type Rewrite = Result<IdedExpr, BadPattern>;

impl<'a> Rewriter<'a> {
    fn value(&mut self, expr: &'a IdedExpr) -> Rewrite {
        let rewritten = self.operand(expr)?;
        // The interpreter reads a local variable without charging for it, and it may be a long string.
        let is_local = matches!(&rewritten.expr, Expr::Ident(name) if name.starts_with('#'));
        Ok(if is_local { self.call("@read", vec![rewritten]) } else { rewritten })
    }

    fn values(&mut self, exprs: impl IntoIterator<Item = &'a IdedExpr>) -> Result<Vec<IdedExpr>, BadPattern> {
        exprs.into_iter().map(|expr| self.value(expr)).collect()
    }

    /// Rewrites an expression without charging for a copy of its value, for a caller that only looks inside the value.
    fn operand(&mut self, expr: &'a IdedExpr) -> Rewrite {
        self.cost += NODE_COST;
        match &expr.expr {
            Expr::Literal(literal) => {
                self.cost += byte_size(literal.to_val().as_ref()) as u64;
                Ok(expr.clone())
            }
            Expr::Ident(name) => Ok(self.name(name)),
            Expr::Select(select) => {
                let operand = Box::new(self.operand(&select.operand)?);
                // The interpreter tries each prefix of `a.b.c` as a name, in every scope.
                self.cost += CALL_COST / 2 + self.lookup_cost(&select.field);
                Ok(node(Expr::Select(SelectExpr { operand, field: select.field.clone(), test: select.test })))
            }
            Expr::List(list) => self.list(list),
            Expr::Map(map) => self.map(map),
            Expr::Call(call) if is_operator(&call.func_name) => self.operator(call),
            Expr::Call(call) => self.function(call),
            Expr::Comprehension(comprehension) if is_binding(comprehension) => self.binding(comprehension),
            Expr::Comprehension(comprehension) => self.comprehension(comprehension),
            Expr::Struct(message) => Ok(self.unknown(&message.type_name, "{}")),
            Expr::Unspecified => Ok(self.unknown("", "?")),
        }
    }

    fn call(&mut self, name: &str, args: Vec<IdedExpr>) -> IdedExpr {
        self.cost += CALL_COST;
        call(name, args)
    }

    fn lookup_cost(&self, name: &str) -> u64 {
        (self.locals.len() as u64 + 1) * (LOOKUP_COST + name.len() as u64 / 16) + name.len() as u64
    }

    fn name(&mut self, name: &str) -> IdedExpr {
        self.cost += self.lookup_cost(name);
        match self.locals.iter().rfind(|(local, _)| *local == name) {
            Some((_, replacement)) => {
                self.cost += if matches!(replacement.expr, Expr::Ident(_)) { 0 } else { CALL_COST };
                replacement.clone()
            }
            None => ident(name.trim_start_matches('.')),
        }
    }

    /// Returns an identifier that no variable can have, so that evaluating it is an error.
    fn unknown(&mut self, name: &str, suffix: &str) -> IdedExpr {
        self.name(&format!("{name}{suffix}"))
    }

    fn constant(&mut self, value: Boxed<'static>) -> IdedExpr {
        self.constants.push(value);
        self.name(&format!("@{}", self.constants.len() - 1))
    }

    fn list(&mut self, literal: &'a ListExpr) -> Rewrite {
        let constant = literal.elements.iter().map(|element| match &element.expr {
            Expr::Literal(value) => Some(value.to_val().into_owned()),
            _ => None,
        });
        if literal.optional_indices.is_empty()
            && let Some(items) = constant.collect::<Option<_>>()
        {
            return Ok(self.constant(List::boxed(items)));
        }
        let mut elements = self.values(&literal.elements)?;
        for index in &literal.optional_indices {
            elements[*index] = self.call("@entry", vec![mem::take(&mut elements[*index])]);
        }
        self.cost += (elements.len() * literal.optional_indices.len()) as u64 / 4;
        let built = ListExpr::new_with_optionals(elements, literal.optional_indices.clone());
        Ok(self.call("@list", vec![node(Expr::List(built))]))
    }

    fn map(&mut self, literal: &'a MapExpr) -> Rewrite {
        let (mut items, mut optional) = (Vec::new(), Vec::new());
        for entry in &literal.entries {
            if let EntryExpr::MapEntry(entry) = &entry.expr {
                let (key, value) = (self.value(&entry.key)?, self.value(&entry.value)?);
                items.extend([key, if entry.optional { self.call("@entry", vec![value]) } else { value }]);
                optional.push(u8::from(entry.optional));
            }
        }
        Ok(self.call("@map", vec![list(items), node(Expr::Literal(LiteralValue::Bytes(optional.into())))]))
    }

    fn operator(&mut self, operation: &'a CallExpr) -> Rewrite {
        let name = operation.func_name.as_str();
        let args = match (name, operation.args.as_slice()) {
            // The interpreter appends in place only if a loop's step keeps exactly this shape.
            (operators::ADD, [result, step]) if matches!(&result.expr, Expr::Ident(name) if name == RESULT) => {
                let step = match &step.expr {
                    Expr::List(appended) => {
                        let items = self.values(&appended.elements)?;
                        list(vec![self.call("@append", items)])
                    }
                    _ => step.clone(),
                };
                return Ok(self.call(name, vec![result.clone(), step]));
            }
            (operators::INDEX | operators::OPT_INDEX | operators::OPT_SELECT, [operand, index]) => {
                vec![self.operand(operand)?, self.value(index)?]
            }
            (_, args) => self.values(args)?,
        };
        self.cost += match name {
            operators::ADD | operators::SUBSTRACT | operators::MULTIPLY | operators::DIVIDE | operators::MODULO => {
                return Ok(self.call(&format!("@{name}"), args));
            }
            operators::EQUALS | operators::NOT_EQUALS | operators::NOT_STRICTLY_FALSE => 0,
            operators::LOGICAL_AND | operators::LOGICAL_OR | operators::CONDITIONAL => NODE_COST,
            operators::INDEX | operators::OPT_INDEX | operators::OPT_SELECT | operators::IN => CALL_COST,
            _ => COMPARISON_COST,
        };
        Ok(call(name, args))
    }

    fn function(&mut self, written: &'a CallExpr) -> Rewrite {
        let Some((index, receiver)) = functions::resolve(written) else {
            return Ok(self.unknown(&written.func_name, "()"));
        };
        let function = functions::at(index);
        let mut args = Vec::new();
        for (position, arg) in receiver.into_iter().chain(&written.args).enumerate() {
            args.push(match (function.cost, position, constant_text(arg)) {
                (Cost::Regex, 1, Some(pattern)) => {
                    let pattern = Extension::pattern(pattern).map_err(|problem| (arg.id, problem))?;
                    self.constant(Box::new(pattern))
                }
                _ => self.value(arg)?,
            });
        }
        if !matches!(function.cost, Cost::Flat) {
            args.insert(0, int(index as i64));
            return Ok(self.call("@call", args));
        }
        self.cost += COMPARISON_COST;
        Ok(match receiver {
            Some(_) => method(args.remove(0), function.name, args),
            None => call(function.name, args),
        })
    }

    fn binding(&mut self, binding: &'a ComprehensionExpr) -> Rewrite {
        let accu_init = self.value(&binding.accu_init)?;
        let accu_var = format!("#{}", binding.accu_var);
        self.cost += 2 * CALL_COST + accu_var.len() as u64;
        self.locals.push((&binding.accu_var, ident(&accu_var)));
        let result = self.value(&binding.result)?;
        self.locals.pop();
        Ok(node(Expr::Comprehension(Box::new(ComprehensionExpr {
            iter_range: list(Vec::new()),
            accu_var,
            accu_init,
            loop_cond: binding.loop_cond.clone(),
            result,
            ..ComprehensionExpr::default()
        }))))
    }

    fn comprehension(&mut self, written: &'a ComprehensionExpr) -> Rewrite {
        let mut range = self.operand(&written.iter_range)?;
        let outer_locals = self.locals.len();
        let mut iter_var = format!("#{}", written.iter_var);
        if let Some(second) = &written.iter_var2 {
            // The interpreter supports only one loop variable, so that variable holds a pair.
            iter_var = format!("{iter_var},{second}");
            range = self.call("@pairs", vec![range]);
            let part = |index| call(operators::INDEX, vec![ident(&iter_var), int(index)]);
            self.locals.extend([(written.iter_var.as_str(), part(0)), (second, part(1))]);
        } else {
            self.locals.push((&written.iter_var, ident(&iter_var)));
        }
        let outer_cost = mem::replace(&mut self.cost, CALL_COST + iter_var.len() as u64);
        let loop_cond = self.value(&written.loop_cond)?;
        let loop_step = self.value(&written.loop_step)?;
        let iteration_cost = mem::replace(&mut self.cost, outer_cost + 3 * CALL_COST);
        self.locals.truncate(outer_locals);
        let folded = node(Expr::Comprehension(Box::new(ComprehensionExpr {
            iter_range: self.call("@loop", vec![range, int(iteration_cost as i64)]),
            iter_var,
            iter_var2: None,
            accu_var: RESULT.to_owned(),
            accu_init: written.accu_init.clone(),
            loop_cond,
            loop_step,
            result: written.result.clone(),
        })));
        let builds_list = matches!(written.accu_init.expr, Expr::List(_));
        Ok(if builds_list { self.call("@list", vec![folded]) } else { folded })
    }
}
