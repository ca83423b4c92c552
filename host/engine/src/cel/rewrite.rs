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
use pilotage_planner::evaluator::CompileError;

use super::compile::{Dialect, Unit};
use super::coverage::{Mark, Recorder};
use super::desugar::variable_name;
use super::functions::{self, Cost, Extension};
use super::parse::Positions;
use super::tree::{RESULT, boolean, call, constant_text, ident, int, is_binding, is_operator, list, method, node};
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

/// The prefix of the names that mark a branch as reached when they are read.
pub(super) const MARK: &str = "@reached";

/// An expression that is ready to run.
#[derive(Default)]
pub(super) struct Rewritten {
    /// The policy's variables that the expression can read, in order, each with the name that it gets.
    pub(super) variables: Vec<(String, IdedExpr)>,
    pub(super) tree: IdedExpr,
    /// The cost of the nodes outside any loop.
    pub(super) cost: u64,
    /// The values of the variables `@0`, `@1` and so on, which are the same at every run.
    pub(super) constants: Vec<Boxed<'static>>,
    pub(super) marks: Vec<Mark>,
}

pub(super) struct Rewriter<'a> {
    dialect: Dialect,
    cost: u64,
    done: Rewritten,
    /// The variables of the policy and of the enclosing loops and bindings, innermost last, each with the expression
    /// that replaces it.
    locals: Vec<(String, IdedExpr)>,
    /// Where the current tree's branches are recorded, if they are.
    recording: Option<(Recorder<'a>, &'a Positions)>,
}

/// A constant regular expression that does not compile, as the id of its node and the reason.
type BadPattern = (u64, String);
type Rewrite = Result<IdedExpr, BadPattern>;

impl<'a> Rewriter<'a> {
    pub(super) fn new(dialect: Dialect) -> Self {
        Self { dialect, cost: 0, done: Rewritten::default(), locals: Vec::new(), recording: None }
    }

    /// Adds a variable, or after those the expression itself.
    pub(super) fn add(&mut self, unit: &'a Unit, recorder: Option<Recorder<'a>>) -> Result<(), CompileError> {
        let positions = &unit.parsed.positions;
        self.recording = recorder.map(|recorder| (recorder, positions));
        let value =
            self.value(&unit.parsed.tree).map_err(|(id, problem)| positions.refuse(positions.of(id), &problem))?;
        if let Some(name) = unit.variable.map(variable_name) {
            let local = format!("#{name}");
            self.cost += 2 * CALL_COST;
            self.locals.push((name, ident(&local)));
            self.done.variables.push((local, value));
        } else {
            self.done.tree = self.call("@output", vec![value]);
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Rewritten {
        Rewritten { cost: self.cost, ..self.done }
    }

    /// Makes the branches of the operator with this id record that they have run. That is free, so that a policy costs
    /// the same in a test as on a hub.
    fn mark_branches(&mut self, id: u64, name: &str, args: &mut [IdedExpr]) {
        let (symbol, branches): (&str, &[&'static str]) = match name {
            operators::CONDITIONAL => ("?", &["the first branch of ?", "the second branch of ?"]),
            operators::LOGICAL_AND => ("&&", &["the right side of &&"]),
            operators::LOGICAL_OR => ("||", &["the right side of ||"]),
            _ => return,
        };
        let Some((recorder, positions)) = &self.recording else { return };
        // The operators that macros expand to are not in the source.
        let Some(offset) = positions.of(id).filter(|offset| positions.text()[*offset..].starts_with(symbol)) else {
            return;
        };
        for (branch, arg) in branches.iter().zip(&mut args[1..]) {
            let mark = ident(format!("{MARK}{}", self.done.marks.len()));
            self.done.marks.push(recorder.mark(positions.text(), offset, branch));
            *arg = call(operators::CONDITIONAL, vec![mark, mem::take(arg), boolean(false)]);
        }
    }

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
            Expr::Call(call) if is_operator(&call.func_name) => self.operator(expr.id, call),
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
        self.done.constants.push(value);
        self.name(&format!("@{}", self.done.constants.len() - 1))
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

    fn operator(&mut self, id: u64, operation: &'a CallExpr) -> Rewrite {
        let name = operation.func_name.as_str();
        let mut args = match (name, operation.args.as_slice()) {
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
        self.mark_branches(id, name, &mut args);
        self.cost += match name {
            operators::ADD | operators::SUBSTRACT | operators::MULTIPLY | operators::DIVIDE | operators::MODULO => {
                let prefix = if self.dialect == Dialect::Policy { "@mixed" } else { "@" };
                return Ok(self.call(&format!("{prefix}{name}"), args));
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
        if self.dialect == Dialect::Policy
            && let Some(helper) = widening_for(function.name)
            && let Some(last) = args.pop()
        {
            args.push(self.call(helper, vec![last]));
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
        self.locals.push((binding.accu_var.clone(), ident(&accu_var)));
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
            self.locals.extend([(written.iter_var.clone(), part(0)), (second.clone(), part(1))]);
        } else {
            self.locals.push((written.iter_var.clone(), ident(&iter_var)));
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

/// The helper that turns the ints in a function's last argument into doubles, where it needs those.
fn widening_for(function: &str) -> Option<&'static str> {
    match function {
        "math.ceil" | "math.floor" | "math.round" | "math.trunc" | "math.isInf" | "math.isNaN" | "math.isFinite" => {
            Some("@widen")
        }
        "sum" | "sort" | "@sortByAssociatedKeys" => Some("@widenMixed"),
        _ => None,
    }
}
