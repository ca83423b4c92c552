//! Every function that an expression can call. A function that is not in the table cannot run, even if the cel crate
//! has it, and every entry in the table has a cost rule.

mod cost;
mod extension;
mod format;
mod go_syntax;
mod lists;
mod math;
mod network;
mod pattern;
mod quantity;
mod search;
mod table;
mod time;
mod url;
mod version;

use std::sync::LazyLock;

use cel_interpreter::common::ast::CallExpr;
use cel_interpreter::common::types::{CelBool, CelInt, CelString, Kind};
use cel_interpreter::common::value::{CowVal, Val};
use cel_interpreter::{ExecutionError, IdedExpr};

pub(super) use self::cost::Cost;
pub(super) use self::extension::{Extension, TYPES};
pub(super) use self::pattern::clear_pattern_cache;
use self::table::FUNCTIONS;
pub(super) use self::time::{duration, timestamp};
use super::errors::{error, no_overload, quoted};
use super::runtime::{ENV, ROOT};
use super::tree::{dotted_name, ident, method};
use super::values::{Boxed, List, ValResult, charge_use, kind, text};

/// The most arguments that a function takes, its receiver included.
pub(super) const MAX_ARITY: usize = 4;

pub(super) struct Function {
    pub(super) name: &'static str,
    pub(super) style: Style,
    /// The least and the most arguments, the receiver included.
    pub(super) arity: [usize; 2],
    pub(super) cost: Cost,
    /// Our own overloads. The cel crate's are tried if none of these matches.
    custom: Option<Overloads>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Global,
    Method,
    Either,
}

/// A set of overloads. It takes a function's name and arguments, and returns the result, or `None` if no overload
/// accepts these types.
type Overloads = for<'a, 'v> fn(&str, &[Arg<'a, 'v>]) -> Option<CallResult<'v>>;
type CallResult<'v> = Result<Boxed<'v>, ExecutionError>;

/// An argument, in a form that overloads and cost rules can match on.
#[derive(Clone, Copy)]
pub(super) enum Arg<'a, 'v> {
    Text(&'a str),
    Int(i64),
    Bool(bool),
    List(&'a (dyn Val + 'v)),
    Extension(&'a Extension),
    Other(&'a (dyn Val + 'v)),
}

impl<'a, 'v> Arg<'a, 'v> {
    fn of(value: &'a (dyn Val + 'v)) -> Self {
        match kind(value) {
            Kind::String if let Some(text) = text(value) => Some(Self::Text(text)),
            Kind::Int => value.downcast_ref::<CelInt>().map(|int| Self::Int(*int.inner())),
            Kind::Boolean => value.downcast_ref::<CelBool>().map(|flag| Self::Bool(*flag.inner())),
            Kind::List => Some(Self::List(value)),
            _ => value.downcast_ref::<Extension>().map(Self::Extension),
        }
        .unwrap_or(Self::Other(value))
    }
}

pub(super) fn all() -> impl Iterator<Item = &'static Function> {
    FUNCTIONS.iter()
}

pub(super) fn at(index: usize) -> &'static Function {
    &FUNCTIONS[index]
}

/// Returns the table index of the function that `call` names, and the call's receiver. A namespace, such as `math` in
/// `math.abs(x)`, is not a receiver.
pub(super) fn resolve(call: &CallExpr) -> Option<(usize, Option<&IdedExpr>)> {
    let find = |name: &str, excluded: Style, count: usize| {
        all().position(|function| {
            function.name == name
                && function.style != excluded
                && (function.arity[0]..=function.arity[1]).contains(&count)
        })
    };
    let (name, count) = (call.func_name.trim_start_matches('.'), call.args.len());
    let Some(target) = call.target.as_deref() else { return Some((find(name, Style::Method, count)?, None)) };
    match dotted_name(target).and_then(|namespace| find(&format!("{namespace}.{name}"), Style::Method, count)) {
        Some(index) => Some((index, None)),
        None => Some((find(name, Style::Global, count + 1)?, Some(target))),
    }
}

/// Implements `@call(index, arguments...)`, which charges for a function, runs it, and charges for its result.
pub(super) fn call<'b, 'v>(mut values: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    let index = *values.remove(0).downcast_ref::<CelInt>().expect("the rewrite puts an index first").inner() as usize;
    let function = at(index);
    let args: Vec<Arg<'_, 'v>> = values.iter().map(|value| Arg::of(value.as_ref())).collect();
    function.cost.charge(&args);
    let result = match function.custom.and_then(|overloads| overloads(function.name, &args)) {
        Some(result) => result?,
        None => upstream(index, &values).map_err(|failure| match (failure, args.as_slice()) {
            (ExecutionError::UndeclaredReference(_), _) => {
                no_overload(function.name, values.iter().map(|value| value.as_ref() as &dyn Val))
            }
            (ExecutionError::FunctionError { .. }, [Arg::Text(text)]) if function.style == Style::Global => {
                error(format!("{}() cannot convert {}", function.name, quoted(text)))
            }
            (failure, _) => failure,
        })?,
    };
    charge_use(result.as_ref());
    Ok(CowVal::Owned(List::from_upstream(result)))
}

/// Calls the cel crate's own overload. The crate can call a method only by evaluating a tree, so a small tree is
/// prepared for each method and arity.
fn upstream<'v>(index: usize, values: &[CowVal<'_, 'v>]) -> CallResult<'v> {
    const NAMES: [&str; MAX_ARITY] = ["a", "b", "c", "d"];
    static METHODS: LazyLock<Vec<[IdedExpr; MAX_ARITY]>> = LazyLock::new(|| {
        let tree = |name, count| method(ident(NAMES[0]), name, NAMES[1..=count].iter().copied().map(ident).collect());
        all().map(|function| std::array::from_fn(|count| tree(function.name, count))).collect()
    });
    let function = at(index);
    if function.style == Style::Global {
        let args: Vec<_> = values.iter().map(|value| CowVal::Borrowed(value.as_ref())).collect();
        let overload = ENV.find_overload(function.name, &args);
        return overload.ok_or_else(|| ExecutionError::undeclared_reference(function.name))?(args)
            .map(CowVal::into_owned);
    }
    let mut scope = ROOT.new_inner_scope();
    for (name, value) in NAMES.into_iter().zip(values) {
        scope.add_variable_as_val(name, value.clone_as_boxed());
    }
    cel_interpreter::Value::resolve_val(&METHODS[index][values.len() - 1], &scope).map(CowVal::into_owned)
}

fn boolean<'v>(value: bool) -> Boxed<'v> {
    Box::new(CelBool::from(value))
}

fn integer<'v>(value: i64) -> Boxed<'v> {
    Box::new(CelInt::from(value))
}

fn string<'v>(value: impl Into<String>) -> Boxed<'v> {
    Box::new(CelString::from(value.into()))
}
