//! Converts between JSON and CEL values. Input is borrowed and not copied. Output follows CEL's JSON mapping, except
//! that integers stay numbers.

use std::sync::OnceLock;

use cel_interpreter::ExecutionError;
use cel_interpreter::common::types::{
    CelBool, CelDouble, CelInt, CelNull, CelOptional, CelString, CelType, CelUInt, Kind,
};
use cel_interpreter::common::value::Val;
use serde_json::{Number, Value};

use super::{Boxed, ELEMENT_COST, List, Map, TIME_COST, byte_size, elements, entries, kind, length, text};
use crate::cel::compile::Dialect;
use crate::cel::errors::{error, quoted};
use crate::cel::functions::{Extension, duration, timestamp};
use crate::cel::meter;
use crate::cel::runtime::call_upstream;

/// The memory of a JSON object's first tree node.
const OBJECT_BYTES: usize = 640;
/// The memory of each entry of a JSON object.
const ENTRY_BYTES: usize = 128;

/// Which fields of an object, or of the objects in a list, are times that JSON has as text.
#[derive(Clone, Copy, Debug)]
pub(in crate::cel) enum TimeFields {
    None,
    Certificate,
    Endpoint,
}

impl TimeFields {
    /// Converts the value of an object's field, and parses it if the field is a time.
    pub(super) fn field<'v>(self, key: &str, value: &'v Value) -> Boxed<'v> {
        match (self, key) {
            (Self::Certificate, "notBefore" | "notAfter") | (Self::Endpoint, "since") => parsed(value, timestamp),
            (Self::Endpoint, "latency") => parsed(value, duration),
            (Self::Certificate, _) => from_json(value, self),
            // An endpoint's cluster has labels, whose keys can be anything.
            _ => from_json(value, Self::None),
        }
    }
}

/// Converts the value of the input with this name.
pub(in crate::cel) fn from_input<'v>(name: &str, value: &'v Value, dialect: Dialect) -> Boxed<'v> {
    match (name, dialect) {
        ("now", Dialect::Policy) => parsed(value, timestamp),
        ("endpoint" | "endpoints", Dialect::Policy) => from_json(value, TimeFields::Endpoint),
        ("certificates", _) => from_json(value, TimeFields::Certificate),
        _ => from_json(value, TimeFields::None),
    }
}

fn parsed<'v>(value: &'v Value, parse: fn(&str) -> Result<Boxed<'v>, ExecutionError>) -> Boxed<'v> {
    meter::spend(TIME_COST);
    value.as_str().and_then(|text| parse(text).ok()).unwrap_or_else(|| from_json(value, TimeFields::None))
}

pub(super) fn from_json(value: &Value, times: TimeFields) -> Boxed<'_> {
    match value {
        Value::Null => Box::new(CelNull),
        Value::Bool(flag) => Box::new(CelBool::from(*flag)),
        Value::Number(number) => match (number.as_i64(), number.as_u64()) {
            (Some(int), _) => Box::new(CelInt::from(int)),
            (None, Some(uint)) => Box::new(CelUInt::from(uint)),
            (None, None) => Box::new(CelDouble::from(number.as_f64().unwrap_or(f64::NAN))),
        },
        Value::String(text) => Box::new(CelString::from(text.as_str())),
        Value::Array(items) => Box::new(List::Input(items, times, OnceLock::new())),
        Value::Object(object) => Box::new(Map::input(object, times)),
    }
}

/// Converts a result to JSON. `depth` is the number of lists and maps that contain the value.
pub(in crate::cel) fn to_json(value: &dyn Val, depth: usize) -> Result<Value, ExecutionError> {
    meter::spend(ELEMENT_COST);
    let json = match kind(value) {
        Kind::NullType => Some(Value::Null),
        Kind::Boolean => value.downcast_ref::<CelBool>().map(|flag| (*flag.inner()).into()),
        Kind::Int => value.downcast_ref::<CelInt>().map(|int| (*int.inner()).into()),
        Kind::UInt => value.downcast_ref::<CelUInt>().map(|uint| (*uint.inner()).into()),
        Kind::Double => value.downcast_ref::<CelDouble>().map(|number| double(*number.inner())),
        Kind::String => text(value).map(string),
        Kind::Type => value.downcast_ref::<CelType>().map(|name| string(name.name())),
        Kind::Bytes => Some(string_via("base64.encode", value)?),
        Kind::Timestamp | Kind::Duration => Some(string_via("string", value)?),
        Kind::List => Some(array(value, meter::descend(depth))?),
        Kind::Map => Some(object(value, meter::descend(depth))?),
        _ => match value.downcast_ref::<CelOptional>() {
            Some(optional) => Some(optional.option().map_or(Ok(Value::Null), |inner| to_json(inner, depth))?),
            None => value.downcast_ref::<Extension>().map(|extension| string(&extension.to_string())),
        },
    };
    json.ok_or_else(|| error(format!("a value of type {} has no JSON form", value.get_type().name())))
}

fn double(number: f64) -> Value {
    match Number::from_f64(number) {
        Some(number) => Value::Number(number),
        None if number.is_nan() => string("NaN"),
        None => string(if number > 0.0 { "Infinity" } else { "-Infinity" }),
    }
}

fn string(text: &str) -> Value {
    meter::spend_each(text.len(), 1);
    meter::retain(32 + text.len());
    text.into()
}

/// Converts `value` to a JSON string by calling one of the standard functions.
fn string_via(function: &str, value: &dyn Val) -> Result<Value, ExecutionError> {
    meter::spend(500);
    meter::reserve(2 * byte_size(value));
    to_json(call_upstream(function, value)?.as_ref(), 0)
}

fn array(list: &dyn Val, depth: usize) -> Result<Value, ExecutionError> {
    meter::retain(16 + length(list) * size_of::<Value>());
    let mut array = Vec::with_capacity(length(list));
    for item in elements(list) {
        array.push(to_json(item, depth)?);
    }
    Ok(Value::Array(array))
}

fn object(map: &dyn Val, depth: usize) -> Result<Value, ExecutionError> {
    meter::retain(OBJECT_BYTES + length(map) * ENTRY_BYTES);
    meter::spend_each(length(map) + 1, 3 * ELEMENT_COST);
    let mut object = serde_json::Map::new();
    for (key, value) in entries(map) {
        let key = match to_json(key, depth)? {
            Value::String(key) => key,
            other => other.to_string(),
        };
        match object.entry(key) {
            serde_json::map::Entry::Vacant(slot) => slot.insert(to_json(value.as_ref(), depth)?),
            serde_json::map::Entry::Occupied(slot) => {
                return Err(error(format!("two keys of the result are both {} in JSON", quoted(slot.key()))));
            }
        };
    }
    Ok(Value::Object(object))
}
