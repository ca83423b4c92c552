//! Kubernetes' list functions, the set functions, and the helper behind `transformMap`.

use std::cmp::Ordering;

use cel_interpreter::ExecutionError;
use cel_interpreter::common::types::{CelInt, CelOptional, Kind};
use cel_interpreter::common::value::Val;

use super::{Arg, CallResult, boolean, integer};
use crate::cel::errors::{error, no_overload};
use crate::cel::meter;
use crate::cel::values::{Boxed, ELEMENT_BYTES, ELEMENT_COST, List, Map, elements, entries, equal, kind, length};

/// Implements `first` and `last`.
pub(super) fn first_or_last<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let [Arg::List(list)] = *args else { return None };
    let index = if name == "first" { 0 } else { length(list) as i64 - 1 };
    let item = list.as_indexer()?.get(&CelInt::from(index)).ok();
    Some(Ok(Box::new(CelOptional::from(item.map(|item| item.into_owned())))))
}

/// Replaces the cel crate's `distinct`, which does not charge for its comparisons.
pub(super) fn distinct<'v>(_: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let [Arg::List(list)] = *args else { return None };
    let mut kept: Vec<Boxed<'v>> = Vec::new();
    for item in elements(list) {
        if !kept.iter().any(|earlier| equal(item, earlier.as_ref())) {
            kept.push(item.clone_as_boxed());
        }
    }
    Some(Ok(List::boxed(kept)))
}

/// Implements `isSorted`, `min` and `max`.
pub(super) fn ordered<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let [Arg::List(list)] = *args else { return None };
    Some(if name == "isSorted" { is_sorted(list) } else { extreme(name, list) })
}

fn order(name: &str, a: &dyn Val, b: &dyn Val) -> Result<Ordering, ExecutionError> {
    a.as_comparer()
        .and_then(|comparer| comparer.compare(b).ok())
        .ok_or_else(|| error(format!("{name}: cannot order {} and {}", a.get_type().name(), b.get_type().name())))
}

fn is_sorted<'v>(list: &(dyn Val + 'v)) -> CallResult<'v> {
    let mut previous = None;
    for item in elements(list) {
        if order("isSorted", previous.unwrap_or(item), item)?.is_gt() {
            return Ok(boolean(false));
        }
        previous = Some(item);
    }
    Ok(boolean(true))
}

fn extreme<'v>(name: &str, list: &(dyn Val + 'v)) -> CallResult<'v> {
    let better = if name == "min" { Ordering::Less } else { Ordering::Greater };
    let mut best = None;
    for item in elements(list) {
        if order(name, item, best.unwrap_or(item))? == better || best.is_none() {
            best = Some(item);
        }
    }
    best.map(|best| best.clone_as_boxed()).ok_or_else(|| error(format!("{name}: the list is empty")))
}

pub(super) fn sum<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let [Arg::List(list)] = *args else { return None };
    let add = |total: Option<Boxed<'v>>, item: &(dyn Val + 'v)| {
        meter::spend(ELEMENT_COST);
        if !matches!(kind(item), Kind::Int | Kind::UInt | Kind::Double | Kind::Duration) {
            return Err(error(format!("sum: expected numbers or durations, found {}", item.get_type().name())));
        }
        let Some(total) = total else { return Ok(Some(item.clone_as_boxed())) };
        match total.as_adder() {
            Some(adder) if kind(total.as_ref()) == kind(item) => Ok(Some(adder.add(item)?.into_owned())),
            _ => Err(no_overload(name, [total.as_ref() as &dyn Val, item])),
        }
    };
    Some(elements(list).try_fold(None, add).map(|total| total.unwrap_or_else(|| integer(0))))
}

/// Implements `sets.contains`, `sets.equivalent` and `sets.intersects`.
pub(super) fn sets<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let [Arg::List(a), Arg::List(b)] = *args else { return None };
    let (a, b): (Vec<_>, Vec<_>) = (elements(a).collect(), elements(b).collect());
    let has = |set: &[&(dyn Val + 'v)], item: &dyn Val| set.iter().any(|other| equal(item, *other));
    let covers = |set: &[&(dyn Val + 'v)], subset: &[&(dyn Val + 'v)]| subset.iter().all(|item| has(set, *item));
    Some(Ok(boolean(match name {
        "sets.contains" => covers(&a, &b),
        "sets.equivalent" => covers(&a, &b) && covers(&b, &a),
        _ => a.iter().any(|item| has(&b, *item)),
    })))
}

/// Builds one map from a list of `[key, value]` pairs, or for `transformMapEntry` from a list of maps.
pub(super) fn to_map<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let [Arg::List(list)] = *args else { return None };
    let mut merged = Vec::new();
    for item in elements(list) {
        meter::spend_each(length(item), ELEMENT_COST);
        meter::reserve(2 * (merged.len() + length(item)) * ELEMENT_BYTES);
        if name == "@transformMap" {
            let mut pair = elements(item).map(|part| part.clone_as_boxed());
            merged.extend(pair.next().zip(pair.next()));
        } else if kind(item) == Kind::Map {
            merged.extend(entries(item).map(|(key, value)| (key.clone_as_boxed(), value.into_owned())));
        } else {
            let found = item.get_type().name();
            return Some(Err(error(format!("transformMapEntry: expected a map for each entry, found {found}"))));
        }
    }
    Some(Map::boxed(merged))
}
