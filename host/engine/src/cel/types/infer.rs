//! Works out the type of each node of a tree, in every branch.

use std::collections::{BTreeMap, HashMap};

use cel_interpreter::common::ast::{
    CallExpr, ComprehensionExpr, EntryExpr, Expr, IdedExpr, ListExpr, LiteralValue, MapExpr, SelectExpr, operators,
};

use super::guards::Guards;
use super::kinds::{
    BOOL, BYTES, DOUBLE, DURATION, DYN, INT, KEY, Kinds, LIST, MAP, NULL, OPTIONAL, STRING, TYPE, UINT, a_value_of,
    each,
};
use super::members::{Access, Index, check_equality, check_membership, member};
use super::results::{check_template, result};
use super::signatures::refusal;
use super::union::{MapType, Type};
use crate::cel::errors::public_name;
use crate::cel::functions;
use crate::cel::parse::Positions;
use crate::cel::runtime::ENV;
use crate::cel::tree::{constant_text, dotted_name, is_binding, is_operator};

/// A type error. One in a node that a macro has added has no offset, until an enclosing node gives it one.
pub(super) struct Mistake {
    pub(super) offset: Option<usize>,
    pub(super) message: String,
}

impl From<String> for Mistake {
    fn from(message: String) -> Self {
        Self { offset: None, message }
    }
}

type Inferred<'a> = Result<Type<'a>, Mistake>;

pub(super) struct Inference<'a, 'b> {
    positions: &'b Positions,
    guards: &'b Guards,
    /// The inputs, and the policy's variables so far.
    names: &'b [(String, Type<'a>)],
    /// The variables of the enclosing loops and bindings, innermost last.
    locals: Vec<(&'a str, Type<'a>)>,
    /// The calls of `sum` whose result is no int or double, by the id of their node.
    sums: HashMap<u64, Kinds>,
}

impl<'a, 'b> Inference<'a, 'b> {
    pub(super) fn new(positions: &'b Positions, guards: &'b Guards, names: &'b [(String, Type<'a>)]) -> Self {
        Self { positions, guards, names, locals: Vec::new(), sums: HashMap::new() }
    }

    pub(super) fn into_sums(self) -> HashMap<u64, Kinds> {
        self.sums
    }

    pub(super) fn infer(&mut self, expr: &'a IdedExpr) -> Inferred<'a> {
        let found = match &expr.expr {
            Expr::Literal(literal) => Ok(Type::of(kind_of(literal))),
            Expr::Ident(name) => Ok(self.name(name)),
            Expr::Select(_) if dotted_name(expr).is_some_and(|name| ENV.types().find_type(&name).is_some()) => {
                Ok(Type::of(TYPE))
            }
            Expr::Select(select) => self.select(select),
            Expr::List(list) => self.list(list),
            Expr::Map(map) => self.map(map),
            Expr::Call(call) if is_operator(&call.func_name) => self.operator(call),
            Expr::Call(call) => self.function(expr.id, call),
            Expr::Comprehension(fold) => self.comprehension(fold),
            Expr::Struct(_) | Expr::Unspecified => Ok(Type::of(DYN)),
        };
        let found =
            found.map_err(|mistake| Mistake { offset: mistake.offset.or_else(|| self.offset(expr)), ..mistake })?;
        // A policy that tests a value's type is written for several, and takes care of them itself.
        let may_vary = found.is_data || found.kinds.count_ones() > 1;
        Ok(if may_vary && self.guards.tests_value(expr) { Type::of(DYN) } else { found })
    }

    /// Where the caret goes for a mistake in this node.
    fn offset(&self, expr: &IdedExpr) -> Option<usize> {
        match &expr.expr {
            Expr::Select(select) => self.positions.of_key(expr.id, &select.field),
            Expr::Call(call) if !is_operator(&call.func_name) => {
                let name = public_name(&call.func_name);
                self.positions.of_name(expr.id, name.rsplit('.').next().unwrap_or(name))
            }
            Expr::Call(call) => match (call.func_name.as_str(), call.args.get(1).and_then(constant_text)) {
                (operators::INDEX | operators::OPT_INDEX | operators::OPT_SELECT, Some(key)) => {
                    self.positions.of_key(expr.id, key)
                }
                _ => self.positions.of(expr.id),
            },
            _ => self.positions.of(expr.id),
        }
    }

    fn name(&self, name: &str) -> Type<'a> {
        let local = self.locals.iter().rfind(|(local, _)| *local == name).map(|(_, found)| found);
        let input =
            || self.names.iter().find(|(known, _)| known == name.trim_start_matches('.')).map(|(_, found)| found);
        // The names have been checked, so any other is that of a type.
        local.or_else(input).cloned().unwrap_or_else(|| Type::of(TYPE))
    }

    fn all(&mut self, exprs: impl IntoIterator<Item = &'a IdedExpr>) -> Result<Vec<Type<'a>>, Mistake> {
        exprs.into_iter().map(|expr| self.infer(expr)).collect()
    }

    fn access(&self, key: &str) -> Access {
        if self.guards.tests_key(key) { Access::Guarded } else { Access::Required }
    }

    fn select(&mut self, select: &'a SelectExpr) -> Inferred<'a> {
        let found = member(&self.infer(&select.operand)?, &Index::Field(&select.field), self.access(&select.field))?;
        Ok(if select.test { Type::of(BOOL) } else { found })
    }

    /// The value of an entry of a list or a map. An optional entry has to be an optional.
    fn entry(&mut self, value: &'a IdedExpr, is_optional: bool) -> Inferred<'a> {
        let found = self.infer(value)?;
        match each(found.kinds & !(OPTIONAL | DYN)).next() {
            _ if !is_optional => Ok(found),
            Some(kind) => Err(Mistake { offset: self.offset(value), message: refusal("?", &[kind], &[&found]) }),
            None => Ok(found.inner()),
        }
    }

    fn list(&mut self, list: &'a ListExpr) -> Inferred<'a> {
        let items = list.elements.iter().enumerate();
        let items = items.map(|(index, item)| self.entry(item, list.optional_indices.contains(&index)));
        let items: Vec<Type<'a>> = items.collect::<Result<_, _>>()?;
        Ok(if list.optional_indices.is_empty() {
            Type::list_of(items.into_iter())
        } else {
            Type::list(Type::union(&items))
        })
    }

    fn map(&mut self, map: &'a MapExpr) -> Inferred<'a> {
        let (mut keys, mut fields, mut rest) = (0, BTreeMap::<&str, Type<'a>>::new(), Type::default());
        for entry in &map.entries {
            let EntryExpr::MapEntry(entry) = &entry.expr else { continue };
            let key = self.infer(&entry.key)?.kinds;
            if key & !(KEY | DYN) != 0 {
                let message =
                    format!("a map key must be a string, int, uint or bool, not {}", a_value_of(key & !(KEY | DYN)));
                return Err(Mistake { offset: self.offset(&entry.key), message });
            }
            keys |= key;
            let value = self.entry(&entry.value, entry.optional)?;
            constant_text(&entry.key).map_or(&mut rest, |key| fields.entry(key).or_default()).join(&value);
        }
        Ok(Type::map(MapType::new(keys, fields, rest)))
    }

    fn operator(&mut self, call: &'a CallExpr) -> Inferred<'a> {
        let (name, args) = (call.func_name.as_str(), self.all(&call.args)?);
        match (name, args.as_slice()) {
            (operators::CONDITIONAL, [condition, then, otherwise]) => {
                check_condition(condition)?;
                return Ok(Type::union([then, otherwise]));
            }
            (operators::INDEX | operators::OPT_INDEX | operators::OPT_SELECT, [container, computed]) => {
                let (index, access) = match &call.args[1].expr {
                    Expr::Literal(LiteralValue::String(key)) => (Index::Field(key.inner()), self.access(key.inner())),
                    Expr::Literal(LiteralValue::Int(position)) if *position.inner() >= 0 => {
                        (Index::Position(*position.inner() as usize), Access::Required)
                    }
                    _ => (Index::Computed(computed), Access::Required),
                };
                return Ok(member(
                    container,
                    &index,
                    if name == operators::INDEX { access } else { Access::Optional },
                )?);
            }
            (operators::LOGICAL_AND | operators::LOGICAL_OR | operators::LOGICAL_NOT, _) => {
                args.iter().try_for_each(check_condition)?
            }
            (operators::EQUALS, [left, right]) => check_equality(left, right, "this is never true")?,
            (operators::NOT_EQUALS, [left, right]) => check_equality(left, right, "this is always true")?,
            (operators::IN, [item, container]) => check_membership(item, constant_text(&call.args[0]), container)?,
            // kubectl turns 3.0 into 3, so a table of prices is easily a mix of both kinds.
            (operators::DIVIDE, [left, right])
                if left.kinds & right.kinds & INT != 0 && (left.kinds | right.kinds) & DOUBLE != 0 =>
            {
                return Err("this drops the remainder for only some values; convert with double()".to_owned().into());
            }
            _ => return Ok(result(name, &Vec::from_iter(&args))?),
        }
        Ok(Type::of(BOOL))
    }

    fn function(&mut self, id: u64, call: &'a CallExpr) -> Inferred<'a> {
        let (index, receiver) = functions::resolve(call).expect("the names have been checked");
        let (name, args) = (functions::at(index).name, self.all(receiver.into_iter().chain(&call.args))?);
        let found = result(name, &Vec::from_iter(&args))?;
        match (name, receiver.and_then(constant_text)) {
            ("format", Some(template)) => check_template(template, &args[1])?,
            ("sum", _) if [UINT, DURATION].contains(&found.kinds) => {
                self.sums.insert(id, found.kinds);
            }
            _ => {}
        }
        Ok(found)
    }

    fn comprehension(&mut self, fold: &'a ComprehensionExpr) -> Inferred<'a> {
        let (outer, mut accumulated) = (self.locals.len(), self.infer(&fold.accu_init)?);
        if !is_binding(fold) {
            let range = self.infer(&fold.iter_range)?;
            let wrong = range.kinds & !(LIST | MAP | DYN);
            if wrong != 0 {
                let hint = if wrong == OPTIONAL { "; unwrap the optional with orValue([])" } else { "" };
                return Err(format!("only a list or a map can be looped over, not {}{hint}", a_value_of(wrong)).into());
            }
            let keys = Type::of(range.as_map().map_or(0, |map| map.keys));
            if let Some(second) = &fold.iter_var2 {
                let indexes = Type::of(range.kinds & DYN | if range.kinds & LIST == 0 { 0 } else { INT });
                let values = range.as_map().map(MapType::values).unwrap_or_default();
                self.locals.push((&fold.iter_var, Type::union([&keys, &indexes])));
                self.locals.push((second, Type::union([&values, &range.item()])));
            } else {
                self.locals.push((&fold.iter_var, Type::union([&keys, &range.item()])));
            }
            // Every macro's step keeps the accumulator's kind, so one pass finds its type.
            self.locals.push((&fold.accu_var, accumulated.clone()));
            accumulated.join(&self.infer(&fold.loop_step)?);
            self.locals.truncate(outer);
        }
        self.locals.push((&fold.accu_var, accumulated));
        let found = self.infer(&fold.result);
        self.locals.truncate(outer);
        found
    }
}

fn check_condition(condition: &Type<'_>) -> Result<(), String> {
    let wrong = condition.kinds & !(BOOL | DYN);
    let hint = if wrong == OPTIONAL { "; unwrap the optional with orValue()" } else { "" };
    if wrong == 0 { Ok(()) } else { Err(format!("a condition must be a bool, not {}{hint}", a_value_of(wrong))) }
}

fn kind_of(literal: &LiteralValue) -> Kinds {
    match literal {
        LiteralValue::Null => NULL,
        LiteralValue::Boolean(_) => BOOL,
        LiteralValue::Int(_) => INT,
        LiteralValue::UInt(_) => UINT,
        LiteralValue::Double(_) => DOUBLE,
        LiteralValue::String(_) => STRING,
        LiteralValue::Bytes(_) => BYTES,
    }
}
