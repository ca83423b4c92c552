//! The types of fields, items and keys, and whether one value can be found among others.

use pilotage_model::text::{closest, did_you_mean};

use super::kinds::{
    BOOL, DOUBLE, DYN, INT, KEY, Kinds, LIST, MAP, NULL, NUMBER, OPTIONAL, STRING, a_value_of, each, name,
};
use super::signatures::refusal;
use super::union::{MapType, Type};
use crate::cel::errors::quoted;
use crate::cel::meter;

/// A message lists the keys of a map that has at most this many.
const MAX_LISTED_KEYS: usize = 12;

/// What is looked up in a map or a list.
pub(super) enum Index<'a, 'b> {
    Field(&'b str),
    Position(usize),
    Computed(&'b Type<'a>),
}

/// How an absent key is treated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    /// It is an error.
    Required,
    /// It is an error, but the policy tests for the key somewhere.
    Guarded,
    /// It gives an empty optional, and so does a value that has no keys.
    Optional,
}

/// The type of `container[index]`. A look-up in an optional gives an optional.
pub(super) fn member<'a>(container: &Type<'a>, index: &Index<'a, '_>, access: Access) -> Result<Type<'a>, String> {
    let mut found = plain_member(&container.without(OPTIONAL), index, access)?;
    if access == Access::Optional {
        found = Type::optional(found);
    }
    if container.kinds & OPTIONAL != 0 {
        let access = if access == Access::Optional { access } else { Access::Guarded };
        found.join(&Type::optional(plain_member(&container.inner(), index, access)?));
    }
    Ok(found)
}

fn plain_member<'a>(container: &Type<'a>, index: &Index<'a, '_>, access: Access) -> Result<Type<'a>, String> {
    let index_type = match index {
        Index::Field(_) => Type::of(STRING),
        Index::Position(_) => Type::of(INT),
        Index::Computed(computed) => Type::clone(computed),
    };
    let fits = |kind: Kinds| match kind {
        LIST => index_type.kinds & !(NUMBER | DYN) == 0,
        MAP => index_type.kinds & !(KEY | DOUBLE | DYN) == 0,
        NULL => access == Access::Optional,
        _ => kind == DYN,
    };
    let is_tolerated = access == Access::Optional && each(container.kinds).any(fits);
    if let Some(kind) = each(container.kinds).find(|kind| !fits(*kind)).filter(|_| !is_tolerated) {
        let wrong_index = each(index_type.kinds).find(|kind| kind & (NUMBER | DYN) == 0).unwrap_or(INT);
        return Err(match index {
            Index::Field(_) => refusal("_._", &[kind, STRING], &[container, &index_type]),
            _ => refusal("_[_]", &[kind, wrong_index], &[container, &index_type]),
        });
    }
    let mut found = match index {
        Index::Field(_) => Type::of(container.kinds & DYN),
        Index::Position(position) => container.item_at(*position).unwrap_or_else(|| container.item()),
        Index::Computed(_) => container.item(),
    };
    if let Some(map) = container.as_map() {
        if container.kinds == MAP {
            check_equality(&index_type, &Type::of(map.keys), "the map has no such key")?;
        }
        found.join(&match index {
            Index::Field(key) => field(map, key, access != Access::Required || container.kinds != MAP)?,
            _ => map.values(),
        });
    }
    Ok(found)
}

fn field<'a>(map: &MapType<'a>, key: &str, may_be_absent: bool) -> Result<Type<'a>, String> {
    if let Some(known) = map.fields.get(key) {
        return Ok(Type::union([known, &map.rest]));
    }
    let keys = || map.fields.keys().copied();
    let is_mistake = match map.name {
        Some(_) => !map.is_open || closest(key, keys()).is_some(),
        None => !may_be_absent && !map.is_open && map.rest.kinds == 0,
    };
    if !is_mistake {
        return Ok(Type::union([&map.rest, &Type::of(if map.is_open { DYN } else { 0 })]));
    }
    meter::spend_each(map.fields.len(), 100 + (key.len() as u64).pow(2));
    let mut hint = did_you_mean(key, keys());
    if hint.is_empty() && (1..=MAX_LISTED_KEYS).contains(&map.fields.len()) {
        let listed: Vec<String> =
            keys().map(|key| if map.name.is_some() { key.to_owned() } else { quoted(key) }).collect();
        hint = format!("; its {} are {}", if map.name.is_some() { "fields" } else { "keys" }, listed.join(", "));
    }
    Err(match map.name {
        Some(name) => format!("{name} has no field {}{hint}", quoted(key)),
        None if hint.is_empty() => {
            format!("the map has no key {}; add it, or give a default with .? and orValue()", quoted(key))
        }
        None => format!("the map has no key {}{hint}", quoted(key)),
    })
}

/// Checks `item in container`. `key` is the item, if that is a constant string.
pub(super) fn check_membership<'a>(item: &Type<'a>, key: Option<&str>, container: &Type<'a>) -> Result<(), String> {
    const OUTCOME: &str = "this is never true";
    if let Some(kind) = each(container.kinds & !(LIST | MAP | DYN)).next() {
        let hint = if kind == STRING { "; for a part of a string, use contains()" } else { "" };
        return Err(
            refusal("@in", &[each(item.kinds).next().unwrap_or(DYN), kind], &[&Type::default(), container]) + hint
        );
    }
    if let Some(map) = container.as_map() {
        if let Some(kind) = each(item.kinds & !(KEY | DOUBLE | DYN)).next() {
            return Err(refusal("@in", &[kind, MAP], &[item, container]));
        }
        if let Some(key) = key {
            field(map, key, true)?;
        }
    }
    let keys = Type::of(container.as_map().map_or(0, |map| map.keys));
    check_equality(item, &Type::union([&container.item(), &keys]), OUTCOME)
}

/// Fails with a message that begins with `outcome`, if no value of one type equals any of the other.
pub(super) fn check_equality<'a>(one: &Type<'a>, other: &Type<'a>, outcome: &str) -> Result<(), String> {
    let Some((ours, theirs)) = one.mismatch(other) else { return Ok(()) };
    let both = ours | theirs;
    let is_unquoted = |side: &Type<'_>, kinds: Kinds| side.is_data && kinds & !(NUMBER | BOOL) == 0;
    let hint = match both {
        _ if both & OPTIONAL != 0 => "; unwrap the optional with orValue()".to_owned(),
        _ if both & NULL != 0 => "; test for an absent key with has()".to_owned(),
        _ if both & STRING != 0 && (is_unquoted(one, ours) || is_unquoted(other, theirs)) => {
            "; put the value in params in quotes, or convert with string()".to_owned()
        }
        _ if both & STRING != 0 && both & !(STRING | NUMBER | BOOL) == 0 => {
            format!("; convert with {}() or string()", name(both & !STRING))
        }
        _ if both & LIST != 0 => "; to look for an item in a list, use in".to_owned(),
        _ => String::new(),
    };
    Err(format!("{outcome}: {} cannot equal {}{hint}", a_value_of(ours), a_value_of(theirs)))
}
