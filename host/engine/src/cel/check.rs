//! The pass that refuses unknown variables and functions, and records which inputs an expression reads.

use std::collections::{BTreeMap, BTreeSet};

use cel_interpreter::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, IdedExpr, operators};
use pilotage_model::text::did_you_mean;
use pilotage_planner::evaluator::CompileError;

use super::compile::Dialect;
use super::desugar::variable_index;
use super::errors::quoted;
use super::functions::{self, Style};
use super::macros::MACROS;
use super::parse::{Parsed, Positions};
use super::paths::{Path, Step};
use super::runtime::ENV;
use super::tree::{RESULT, constant_text, dotted_name, is_binding, is_operator};

/// What an expression reads.
#[derive(Debug, Default)]
pub(super) struct Reads {
    /// The parts of the variables that the expression's result can depend on.
    pub(super) paths: BTreeSet<Path>,
    /// For each constant key, the maps that it is looked up in. The key is in quotes, as it appears in errors.
    pub(super) keys: BTreeMap<String, BTreeSet<Path>>,
}

impl Reads {
    pub(super) fn merge(&mut self, other: Self) {
        self.paths.extend(other.paths);
        for (key, maps) in other.keys {
            self.keys.entry(key).or_default().extend(maps);
        }
    }
}

pub(super) fn check(parsed: &Parsed, variables: &[&str], dialect: Dialect) -> Result<Reads, CompileError> {
    let mut checker =
        Checker { positions: &parsed.positions, dialect, variables, locals: Vec::new(), reads: Reads::default() };
    checker.value(&parsed.tree)?;
    Ok(checker.reads)
}

struct Checker<'a> {
    positions: &'a Positions,
    dialect: Dialect,
    variables: &'a [&'a str],
    /// The variables of the enclosing loops and bindings, innermost last, each with the path that it refers to.
    locals: Vec<(&'a str, Option<Path>)>,
    reads: Reads,
}

type Checked = Result<Option<Path>, CompileError>;

impl<'a> Checker<'a> {
    /// Checks an expression whose whole value is used, and records its path as read.
    fn value(&mut self, expr: &'a IdedExpr) -> Checked {
        let path = self.path_of(expr)?;
        self.read(path.clone());
        Ok(path)
    }

    fn read(&mut self, path: Option<Path>) {
        self.reads.paths.extend(path);
    }

    /// Extends `path` by one step. A path that is too long to extend is recorded as read in full.
    fn step(&mut self, path: Option<Path>, step: Step) -> Option<Path> {
        match path?.then(step) {
            Ok(longer) => Some(longer),
            Err(whole) => {
                self.read(Some(whole));
                None
            }
        }
    }

    /// Checks an expression, and returns its path if it is a part of a variable. The caller must record how much of
    /// that path is read.
    fn path_of(&mut self, expr: &'a IdedExpr) -> Checked {
        match &expr.expr {
            Expr::Ident(name) => return self.name(expr, name),
            Expr::Select(_) if dotted_name(expr).is_some_and(|name| ENV.types().find_type(&name).is_some()) => {}
            Expr::Select(select) => {
                let path = self.key(&select.operand, &select.field)?;
                if !select.test {
                    return Ok(path);
                }
                self.read(path);
            }
            Expr::Call(call) => return self.call(expr, call),
            Expr::Comprehension(comprehension) => self.comprehension(comprehension)?,
            Expr::List(list) => self.values(&list.elements)?,
            Expr::Map(map) => {
                for entry in &map.entries {
                    if let EntryExpr::MapEntry(entry) = &entry.expr {
                        self.values([&entry.key, &entry.value])?;
                    }
                }
            }
            Expr::Literal(_) | Expr::Struct(_) | Expr::Unspecified => {}
        }
        Ok(None)
    }

    fn values(&mut self, exprs: impl IntoIterator<Item = &'a IdedExpr>) -> Result<(), CompileError> {
        for expr in exprs {
            self.value(expr)?;
        }
        Ok(())
    }

    fn name(&self, expr: &IdedExpr, name: &str) -> Checked {
        if let Some((_, path)) = self.locals.iter().rfind(|(local, _)| *local == name) {
            return Ok(path.clone());
        }
        let name = name.trim_start_matches('.');
        if self.variables.contains(&name) {
            return Ok(Some(Path { variable: name.to_owned(), steps: Vec::new() }));
        }
        if name == RESULT || variable_index(name).is_some() || ENV.types().find_type(name).is_some() {
            return Ok(None);
        }
        let offset = self.positions.of(expr.id);
        let locals = self.locals.iter().map(|(local, _)| *local).filter(|local| !local.starts_with('@'));
        let mut hint =
            did_you_mean(name, locals.chain(self.variables.iter().copied()).chain(["true", "false", "null"]));
        let before = self.positions.text()[..offset.unwrap_or(0)].strip_suffix(['-', '/']);
        if before.is_some_and(|before| before.ends_with(char::is_alphanumeric)) {
            hint = "; a key with - or / needs brackets, as in labels[\"my-key\"]".to_owned();
        } else if name == "now" && self.dialect == Dialect::Policy {
            hint = "; set spec.tick, as in tick: 1h, to have the policy run again as time passes".to_owned();
        } else if hint.is_empty() && !self.variables.is_empty() {
            hint = format!("; the variables are {}, and a string needs quotes", self.variables.join(", "));
        }
        Err(self.positions.refuse(offset, &format!("unknown variable {}{hint}", quoted(name))))
    }

    /// Checks a look-up of the constant `key` in `operand`.
    fn key(&mut self, operand: &'a IdedExpr, key: &str) -> Checked {
        let Some(path) = self.path_of(operand)? else { return Ok(None) };
        self.reads.keys.entry(quoted(key)).or_default().insert(path.clone());
        Ok(self.step(Some(path), Step::Key(key.into())))
    }

    fn call(&mut self, expr: &IdedExpr, call: &'a CallExpr) -> Checked {
        match (call.func_name.as_str(), call.args.as_slice()) {
            (operators::INDEX | operators::OPT_INDEX | operators::OPT_SELECT, [operand, index]) => {
                if let Some(key) = constant_text(index) {
                    return self.key(operand, key);
                }
                let path = self.path_of(operand)?;
                self.value(index)?;
                return Ok(self.step(path, Step::Any));
            }
            (operators::IN, [key, container]) if let Some(key) = constant_text(key) => {
                let path = self.path_of(container)?;
                let entry = self.step(path, Step::Key(key.into()));
                self.read(entry);
            }
            (name, args) if is_operator(name) => self.values(args)?,
            (name, args) => {
                let (_, receiver) = functions::resolve(call).ok_or_else(|| {
                    self.positions.refuse(self.positions.of_name(expr.id, name), &unknown_function(call))
                })?;
                self.values(receiver.into_iter().chain(args))?;
            }
        }
        Ok(None)
    }

    fn comprehension(&mut self, comprehension: &'a ComprehensionExpr) -> Result<(), CompileError> {
        let outer = self.locals.len();
        if is_binding(comprehension) {
            let path = self.value(&comprehension.accu_init)?;
            self.locals.push((&comprehension.accu_var, path));
            self.value(&comprehension.result)?;
        } else {
            let range = self.value(&comprehension.iter_range)?;
            let element = self.step(range, Step::Any);
            match &comprehension.iter_var2 {
                Some(value) => self.locals.extend([(comprehension.iter_var.as_str(), None), (value, element)]),
                None => self.locals.push((&comprehension.iter_var, element)),
            }
            self.value(&comprehension.loop_step)?;
        }
        self.locals.truncate(outer);
        Ok(())
    }
}

/// Explains why no function matches `call`.
fn unknown_function(call: &CallExpr) -> String {
    let known = || functions::all().map(|function| function.name).chain(MACROS.iter().map(|(name, _)| *name));
    let namespace = call.target.as_deref().and_then(dotted_name).map(|namespace| format!("{namespace}."));
    let namespace = namespace.filter(|namespace| known().any(|name| name.starts_with(namespace)));
    let name = format!("{}{}", namespace.as_deref().unwrap_or_default(), call.func_name);
    if let Some((_, usage)) = MACROS.iter().find(|(known, _)| *known == name) {
        return format!("wrong use of {name}; write {usage}");
    }
    let Some(function) = functions::all().find(|function| function.name == name) else {
        let mut hint = did_you_mean(&name, known().filter(|known| !known.contains('@')));
        if let Some(found) = known().find(|known| known.split_once('.').is_some_and(|(_, short)| short == name)) {
            hint = did_you_mean(found, [found]);
        }
        return format!("unknown function {}{hint}", quoted(&name));
    };
    let on_receiver = call.target.is_some() && namespace.is_none();
    match function.style {
        Style::Method if !on_receiver => format!("{name} is a method; write value.{name}(...)"),
        Style::Global if on_receiver => format!("{name} is not a method; write {name}(value)"),
        _ => {
            let [least, most] = function.arity.map(|count| count - usize::from(on_receiver));
            let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
            format!("{name} takes {wanted} argument{}, not {}", if wanted == "1" { "" } else { "s" }, call.args.len())
        }
    }
}
