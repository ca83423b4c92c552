//! The interpreter's environment, and the helpers that a rewritten tree calls.

use std::cell::Cell;
use std::sync::{Arc, LazyLock};

use cel_interpreter::common::ast::operators;
use cel_interpreter::common::functions::Function;
use cel_interpreter::common::traits::{self, Iterable};
use cel_interpreter::common::types::{
    CelBytes, CelDouble, CelInt, CelNull, CelOptional, DYN_TYPE, Kind, LIST_TYPE, Type,
};
use cel_interpreter::common::value::{CowVal, Val};
use cel_interpreter::context::VariableResolver;
use cel_interpreter::{Context, DeclarationError, Env, ExecutionError, extensions};
use serde_json::Value;

use super::errors::{error, no_overload};
use super::rewrite::Rewritten;
use super::values::{
    Boxed, ELEMENT_BYTES, List, Map, ValResult, byte_size, charge_use, elements, entries, kind, length, to_json,
};
use super::{functions, macros, meter};

pub(super) static ENV: LazyLock<Arc<Env>> =
    LazyLock::new(|| Arc::new(environment().expect("no function, macro or type is declared twice")));

pub(super) static ROOT: LazyLock<Context<'static, 'static>> = LazyLock::new(|| Context::with_env(ENV.clone()));

thread_local! {
    /// The result of the evaluation. It is passed here because the interpreter's result type cannot represent our
    /// values.
    static OUTPUT: Cell<Value> = const { Cell::new(Value::Null) };
}

fn environment() -> Result<Env, DeclarationError> {
    let mut env = Env::stdlib();
    for extension in [extensions::strings, extensions::lists, extensions::math, extensions::encoders, macros::extension]
    {
        env.add_extension(extension)?;
    }
    for extension_type in &functions::TYPES {
        env.add_type(extension_type.to_owned())?;
    }
    let helpers: [(&str, usize, Function); 20] = [
        ("@output", 1, output),
        ("@read", 1, read),
        ("@append", 1, append),
        ("@entry", 1, optional_entry),
        ("@list", 1, list),
        ("@map", 2, map),
        ("@pairs", 1, pairs),
        ("@loop", 2, metered_loop),
        ("@_+_", 2, add),
        ("@_-_", 2, subtract),
        ("@_*_", 2, multiply),
        ("@_/_", 2, divide),
        ("@_%_", 2, modulo),
        ("@mixed_+_", 2, |args| add(mixed(args))),
        ("@mixed_-_", 2, |args| subtract(mixed(args))),
        ("@mixed_*_", 2, |args| multiply(mixed(args))),
        ("@mixed_/_", 2, |args| divide(mixed(args))),
        ("@mixed_%_", 2, modulo),
        ("@widen", 1, |mut args| Ok(widened(args.swap_remove(0)))),
        ("@widenMixed", 1, widen_mixed_list),
    ];
    let calls = (1..=functions::MAX_ARITY + 1).map(|arity| ("@call", arity, functions::call as Function));
    for (name, arity, helper) in helpers.into_iter().chain(calls) {
        env.add_overload(name, &arity.to_string(), (0..arity).map(|_| DYN_TYPE).collect(), helper)?;
    }
    Ok(env)
}

/// Runs a rewritten expression. A variable that fails stays unbound, so that its error counts only where it is read.
pub(super) fn run(rewritten: &Rewritten, inputs: &dyn VariableResolver) -> Result<Value, ExecutionError> {
    let mut scope = ROOT.new_inner_scope();
    scope.set_variable_resolver(inputs);
    let mut failures: Vec<(&str, ExecutionError)> = Vec::new();
    let cause = |failure: ExecutionError, failures: &[(&str, ExecutionError)]| match &failure {
        ExecutionError::UndeclaredReference(unbound) => {
            let earlier = failures.iter().find(|(name, _)| unbound.split('.').next() == Some(*name));
            earlier.map_or(failure.clone(), |(_, earlier)| earlier.clone())
        }
        _ => failure,
    };
    for (name, tree) in &rewritten.variables {
        match cel_interpreter::Value::resolve_val(tree, &scope).map(CowVal::into_owned) {
            Ok(value) => scope.add_variable_as_val(name, value),
            Err(failure) => failures.push((name, cause(failure, &failures))),
        }
    }
    scope.resolve(&rewritten.tree).map(|_| OUTPUT.take()).map_err(|failure| cause(failure, &failures))
}

/// Calls one of the cel crate's global functions of one argument. The caller must charge for it.
pub(super) fn call_upstream<'v>(name: &str, arg: &(dyn Val + 'v)) -> Result<Boxed<'v>, ExecutionError> {
    let args = vec![CowVal::Borrowed(arg)];
    let function = ENV.find_overload(name, &args).ok_or_else(|| no_overload(name, [arg as &dyn Val]))?;
    function(args).map(CowVal::into_owned)
}

fn output<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    OUTPUT.set(to_json(args[0].as_ref(), 0)?);
    Ok(CowVal::Borrowed(&CelNull))
}

/// Charges for one use of a local variable.
fn read<'b, 'v>(mut args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    charge_use(args[0].as_ref());
    Ok(args.swap_remove(0))
}

/// Charges for an element of a list that a loop is still building.
fn append<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    meter::allocate(ELEMENT_BYTES);
    read(args)
}

/// Checks that the value after a `?` in a list or map literal is an optional. The cel crate would accept any value.
fn optional_entry<'b, 'v>(mut args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    match args[0].downcast_ref::<CelOptional>() {
        Some(_) => Ok(args.swap_remove(0)),
        None => Err(no_overload("?", [args[0].as_ref() as &dyn Val])),
    }
}

fn list<'b, 'v>(mut args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    Ok(CowVal::Owned(List::from_upstream(args.swap_remove(0).into_owned())))
}

/// Builds a map literal. The arguments are a list of alternating keys and values, and one byte for each entry that says
/// whether it is optional.
fn map<'b, 'v>(mut args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    let mut items = Vec::<Boxed<'v>>::try_from(args.remove(0).into_owned()).unwrap_or_default().into_iter();
    let marks = args[0].downcast_ref::<CelBytes>().map(CelBytes::inner).unwrap_or_default();
    let entries = marks.iter().filter_map(|mark| {
        let (key, value) = (items.next()?, items.next()?);
        match value.downcast_ref::<CelOptional>() {
            Some(optional) if *mark == 1 => Some((key, optional.option()?.clone_as_boxed())),
            _ => Some((key, value)),
        }
    });
    Map::boxed(entries.collect()).map(CowVal::Owned)
}

/// Returns the `[index, element]` pairs of a list, or the `[key, value]` pairs of a map.
fn pairs<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    let range = iterable(args[0].as_ref())?;
    let pairs = if kind(range) == Kind::Map {
        entries(range).map(|(key, value)| List::boxed(vec![key.clone_as_boxed(), value.into_owned()])).collect()
    } else {
        let pair = |(index, item): (i64, &(dyn Val + 'v))| {
            List::boxed(vec![Box::new(CelInt::from(index)), item.clone_as_boxed()])
        };
        (0..).zip(elements(range)).map(pair).collect()
    };
    Ok(CowVal::Owned(List::boxed(pairs)))
}

fn iterable<'b, 'v>(range: &'b (dyn Val + 'v)) -> Result<&'b (dyn Val + 'v), ExecutionError> {
    match kind(range) {
        Kind::List | Kind::Map => Ok(range),
        _ => Err(error(format!("only a list or a map can be looped over, not {}", range.get_type().name()))),
    }
}

/// Wraps a loop's range, so that each iteration is charged the cost in the second argument.
fn metered_loop<'b, 'v>(mut args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    iterable(args[0].as_ref())?;
    let iteration_cost = args[1].downcast_ref::<CelInt>().map_or(u64::MAX, |cost| *cost.inner() as u64);
    Ok(CowVal::owned(Loop { range: args.swap_remove(0).into_owned(), iteration_cost }))
}

#[derive(Clone, Debug)]
struct Loop<'v> {
    range: Boxed<'v>,
    iteration_cost: u64,
}

impl Val for Loop<'_> {
    fn get_type(&self) -> &Type {
        Self::cel_type()
    }

    fn cel_type() -> &'static Type {
        &LIST_TYPE
    }

    fn as_iterable<'b, 'w>(&'b self) -> Option<&'b (dyn Iterable + 'w)>
    where
        Self: 'w,
    {
        Some(self)
    }

    fn clone_as_boxed<'w>(&self) -> Boxed<'w>
    where
        Self: 'w,
    {
        Box::new(self.clone())
    }
}

impl Iterable for Loop<'_> {
    fn iter<'b, 'w>(&'b self) -> Box<dyn traits::Iterator<'b, 'w> + 'b>
    where
        Self: 'w,
    {
        Box::new(LoopIterator(elements(self.range.as_ref()).inspect(|_| meter::spend(self.iteration_cost))))
    }
}

struct LoopIterator<I>(I);

impl<'b, 'v: 'w + 'b, 'w, I: Iterator<Item = &'b (dyn Val + 'v)>> traits::Iterator<'b, 'w> for LoopIterator<I> {
    fn next(&mut self) -> Option<&'b (dyn Val + 'w)> {
        self.0.next().map(|item| item as _)
    }
}

fn add<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    let (left, right) = (args[0].as_ref(), args[1].as_ref());
    if kind(left) == Kind::List && kind(right) == Kind::List {
        meter::reserve((length(left) + length(right)) * ELEMENT_BYTES);
        let items = elements(left).chain(elements(right)).map(|item| item.clone_as_boxed());
        return Ok(CowVal::Owned(List::boxed(items.collect())));
    }
    let bytes = byte_size(left) + byte_size(right);
    meter::spend_each(bytes, 1);
    meter::allocate(bytes);
    arithmetic(operators::ADD, &args, |a, b| Some(a.as_adder()?.add(b)))
}

fn subtract<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    arithmetic(operators::SUBSTRACT, &args, |a, b| Some(a.as_subtractor()?.sub(b)))
}

fn multiply<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    arithmetic(operators::MULTIPLY, &args, |a, b| Some(a.as_multiplier()?.mul(b)))
}

fn divide<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    arithmetic(operators::DIVIDE, &args, |a, b| Some(a.as_divider()?.div(b)))
}

fn modulo<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    arithmetic(operators::MODULO, &args, |a, b| Some(a.as_modder()?.modulo(b)))
}

/// Turns an int into a double, and returns any other value unchanged.
fn widened<'b, 'v>(value: CowVal<'b, 'v>) -> CowVal<'b, 'v> {
    match value.downcast_ref::<CelInt>() {
        Some(int) => CowVal::owned(CelDouble::from(*int.inner() as f64)),
        None => value,
    }
}

/// Makes both operands doubles if one is an int and the other a double.
fn mixed<'b, 'v>(operands: Vec<CowVal<'b, 'v>>) -> Vec<CowVal<'b, 'v>> {
    match (kind(operands[0].as_ref()), kind(operands[1].as_ref())) {
        (Kind::Int, Kind::Double) | (Kind::Double, Kind::Int) => operands.into_iter().map(widened).collect(),
        _ => operands,
    }
}

/// Turns the ints of a list into doubles, if it has both.
fn widen_mixed_list<'b, 'v>(mut args: Vec<CowVal<'b, 'v>>) -> ValResult<'b, 'v> {
    let list = args[0].as_ref();
    let has = |wanted: Kind| elements(list).any(|item| kind(item) == wanted);
    if kind(list) == Kind::List && has(Kind::Double) && has(Kind::Int) {
        meter::reserve(length(list) * ELEMENT_BYTES);
        let items = elements(list).map(|item| widened(CowVal::Borrowed(item)).into_owned());
        return Ok(CowVal::Owned(List::boxed(items.collect())));
    }
    Ok(args.swap_remove(0))
}

/// Applies an arithmetic operator. A type error is built here, because the cel crate's cannot name our types.
fn arithmetic<'b, 'v>(
    operator: &str,
    args: &[CowVal<'b, 'v>],
    apply: impl for<'a> Fn(&'a (dyn Val + 'v), &'a (dyn Val + 'v)) -> Option<ValResult<'a, 'v>>,
) -> ValResult<'b, 'v> {
    let (left, right) = (args[0].as_ref(), args[1].as_ref());
    match apply(left, right) {
        Some(Ok(value)) => Ok(CowVal::Owned(value.into_owned())),
        Some(Err(
            failure @ (ExecutionError::Overflow(..)
            | ExecutionError::DivisionByZero(_)
            | ExecutionError::RemainderByZero(_)
            | ExecutionError::FunctionError { .. }),
        )) => Err(failure),
        _ => {
            meter::spend(300);
            Err(no_overload(operator, [left as &dyn Val, right]))
        }
    }
}
