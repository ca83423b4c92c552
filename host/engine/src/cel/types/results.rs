//! The type of a call's result, and the checks on what its lists contain.

use std::collections::BTreeMap;

use cel_interpreter::common::ast::operators;

use super::kinds::{
    BOOL, BYTES, DOUBLE, DURATION, DYN, FORMAT, INT, KEY, Kinds, LIST, MAP, NUMBER, STRING, TIMESTAMP, UINT, a_value_of,
};
use super::members::check_equality;
use super::signatures::result_kinds;
use super::union::{MapType, Type};
use crate::cel::errors::{public_name, quoted};

const ORDERED: [Kinds; 6] = [NUMBER, BOOL, STRING, BYTES, TIMESTAMP, DURATION];

/// The type of a call of a function or an operator. `args` begin with the receiver.
pub(super) fn result<'a>(function: &str, args: &[&Type<'a>]) -> Result<Type<'a>, String> {
    let kinds = result_kinds(function, args)?;
    let with_items = |item: Type<'a>| {
        let list = if kinds & LIST == 0 { Type::default() } else { Type::list(item) };
        Type::union([&Type::of(kinds & !LIST), &list])
    };
    let strings = || Type::list(Type::of(STRING));
    let found = match (function, args) {
        (operators::ADD, [left, right]) if kinds & LIST != 0 => with_items(Type::union([&left.item(), &right.item()])),
        ("optional.of" | "optional.ofNonZeroValue", [value]) => Type::optional(Type::clone(value)),
        ("optional.none", _) => Type::optional(Type::default()),
        ("value", [optional]) => optional.inner(),
        ("or", [one, other]) => Type::optional(Type::union([&one.inner(), &other.inner()])),
        ("orValue", [optional, default]) => Type::union([&optional.inner(), default]),
        ("split" | "findAll", _) => strings(),
        ("validate", _) => Type::optional(strings()),
        ("format.named", _) => Type::optional(Type::of(FORMAT)),
        ("getQuery", _) => Type::map(MapType::new(STRING, BTreeMap::new(), strings())),
        ("lists.range", _) => Type::list(Type::of(INT)),
        ("slice" | "distinct" | "reverse", [list, ..]) => with_items(list.item()),
        ("flatten", [list]) => Type::list(Type::union([&list.item().without(LIST), &list.item().item()])),
        ("flatten", _) => Type::list(Type::of(DYN)),
        ("first" | "last", [list]) => Type::optional(list.item()),
        ("math.@max" | "math.@min", _) => {
            let numbers: Vec<Type<'a>> = args.iter().flat_map(|arg| [arg.without(LIST), arg.item()]).collect();
            one_of(function, Type::union(&numbers), &[NUMBER])?
        }
        ("@transformMap", [pairs]) => {
            let [key, value] = [0, 1].map(|index| pairs.item().item_at(index).unwrap_or_else(|| Type::of(DYN)));
            Type::map(MapType::new(key.kinds & (KEY | DYN), BTreeMap::new(), value))
        }
        ("@transformMapEntry", [maps]) => match one_of(function, maps.item(), &[MAP])? {
            entry if entry.kinds == 0 => Type::map(MapType::default()),
            entry => entry,
        },
        _ => return of_list_function(function, args).unwrap_or_else(|| Ok(scalar(function, kinds, args))),
    };
    Ok(found)
}

/// A number that is computed from one in `params` mixes as that one does.
fn scalar<'a>(function: &str, kinds: Kinds, args: &[&Type<'a>]) -> Type<'a> {
    let is_arithmetic = function.ends_with('_') || function.starts_with("math.");
    let mut found = Type::of(kinds);
    found.is_data = is_arithmetic && kinds & NUMBER != 0 && args.iter().any(|arg| arg.is_data);
    found
}

/// The result of a function that compares or adds the items of a list, or `None` for any other function.
fn of_list_function<'a>(function: &str, args: &[&Type<'a>]) -> Option<Result<Type<'a>, String>> {
    // These need items of exactly one type, except that numbers from `params` mix.
    let alike = |item: Type<'a>, others: &[Kinds]| {
        let numbers = if item.is_data { [INT | DOUBLE, UINT, 0] } else { [INT, UINT, DOUBLE] };
        one_of(function, item, &[&numbers, others].concat())
    };
    Some(match (function, args) {
        ("min" | "max", [list]) => one_of(function, list.item(), &ORDERED),
        ("isSorted", [list]) => one_of(function, list.item(), &ORDERED).map(|_| Type::of(BOOL)),
        ("sort", [list]) => alike(list.item(), &ORDERED[1..]).map(Type::list),
        ("@sortByAssociatedKeys", [list, keys]) => alike(keys.item(), &ORDERED[1..]).map(|_| Type::list(list.item())),
        ("sum", [list]) => alike(list.item(), &[DURATION]).map(|mut sum| {
            if sum.kinds == 0 {
                (sum.kinds, sum.is_data) = (INT, true);
            }
            sum
        }),
        ("join", [list, ..]) => one_of(function, list.item(), &[STRING]).map(|_| Type::of(STRING)),
        ("indexOf" | "lastIndexOf", [list, wanted]) if list.kinds == LIST => {
            check_equality(wanted, &list.item(), "this is always -1").map(|()| Type::of(INT))
        }
        ("sets.contains" | "sets.equivalent" | "sets.intersects", [one, other]) => {
            check_equality(&one.item(), &other.item(), "the lists can have nothing in common").map(|()| Type::of(BOOL))
        }
        _ => return None,
    })
}

/// Returns `item` if all its kinds are in one of the `allowed` sets.
fn one_of<'a>(function: &str, item: Type<'a>, allowed: &[Kinds]) -> Result<Type<'a>, String> {
    let known = item.kinds & !DYN;
    if allowed.iter().any(|allowed| known & !allowed == 0) {
        return Ok(item);
    }
    let hint = match known {
        _ if known.count_ones() > 1 => "; give them one type",
        _ if function == "join" => "; convert each with string()",
        STRING => "; convert each with int() or double()",
        _ => "",
    };
    Err(format!("cannot apply {} to items that are {}{hint}", quoted(public_name(function)), a_value_of(known)))
}

/// Checks the values that a constant template of `format` takes as numbers.
pub(super) fn check_template(template: &str, values: &Type<'_>) -> Result<(), String> {
    let without_escapes = template.replace("%%", "");
    let verbs = without_escapes.split('%').skip(1).filter_map(|clause| clause.chars().find(char::is_ascii_alphabetic));
    for (index, verb) in verbs.enumerate().filter(|(_, verb)| matches!(verb, 'd' | 'f' | 'e')) {
        let wrong = values.item_at(index).map_or(0, |value| value.kinds & !(NUMBER | DYN));
        if wrong != 0 {
            return Err(format!("%{verb} takes a number, not {}; use %s, or convert it", a_value_of(wrong)));
        }
    }
    Ok(())
}
