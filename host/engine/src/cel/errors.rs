//! The text of run-time errors. The cel crate's own messages are not used, because they print whole values.

use cel_interpreter::ExecutionError;
use cel_interpreter::common::value::Val;
use pilotage_model::text::{printable, truncate};

const MAX_MESSAGE_BYTES: usize = 300;
const MAX_QUOTED_BYTES: usize = 100;

/// An error whose text is `message`.
pub(super) fn error(message: impl Into<String>) -> ExecutionError {
    ExecutionError::FunctionError { function: String::new(), message: message.into() }
}

/// The error for a function or operator that does not accept these argument types.
pub(super) fn no_overload<'a>(name: &str, args: impl IntoIterator<Item = &'a dyn Val>) -> ExecutionError {
    ExecutionError::no_such_overload(name, args.into_iter().map(|arg| arg.get_type().name().to_owned()).collect())
}

/// Quotes a user's string, and cuts it short if it is long.
pub(super) fn quoted(text: &str) -> String {
    if text.len() > MAX_QUOTED_BYTES {
        return quoted(&truncate(text, MAX_QUOTED_BYTES));
    }
    ["\"", text, "\""].concat()
}

/// Describes an error in one short line.
pub(super) fn describe(error: &ExecutionError) -> String {
    let message = match error {
        ExecutionError::NoSuchKey(key) => format!("no such key {key}"),
        ExecutionError::NoSuchOverload(overload) => wrong_types(overload.function(), overload.argument_types()),
        ExecutionError::UnexpectedType { got, want } if want == "bool" || want == "string" => {
            format!("expected {want}, found {}", short_type(got))
        }
        ExecutionError::UnexpectedType { got, .. } => format!("unexpected type {}", short_type(got)),
        ExecutionError::UndeclaredReference(name) => format!("unknown name {}", quoted(name)),
        ExecutionError::FunctionError { function, message } => match function.as_str() {
            "" => message.clone(),
            "value" => "the optional has no value; use orValue() to give a default".to_owned(),
            function => format!("{}: {message}", public_name(function)),
        },
        ExecutionError::DivisionByZero(_) | ExecutionError::RemainderByZero(_) => "division by zero".to_owned(),
        ExecutionError::Overflow(..) => "the result of the arithmetic is out of range".to_owned(),
        ExecutionError::ValuesNotComparable(..) => "the values cannot be ordered".to_owned(),
        _ => "the operation is not defined for these values".to_owned(),
    };
    truncate(&printable(&truncate(&message, MAX_MESSAGE_BYTES)), MAX_MESSAGE_BYTES)
}

pub(super) fn wrong_types(function: &str, types: &[impl AsRef<str>]) -> String {
    let types: Vec<&str> = types.iter().map(|name| short_type(name.as_ref())).collect();
    let is_number = |name: &&str| matches!(*name, "int" | "uint" | "double");
    let hint = match (function, types.as_slice()) {
        ("_._", [operand, _]) => return format!("a value of type {operand} has no fields"),
        ("?" | "orValue" | "or" | "hasValue" | "value", [operand, ..]) if *operand != "optional" => {
            return format!("expected an optional, found {operand}; read the key with .?key or [?\"key\"]");
        }
        ("_<_" | "_<=_" | "_>_" | "_>=_", types) if types.iter().all(is_number) => {
            return "NaN cannot be ordered".to_owned();
        }
        (_, types) if types.contains(&"optional") => "; unwrap the optional with orValue()",
        ("_+_" | "_-_" | "_*_" | "_/_" | "_%_" | "_<_" | "_<=_" | "_>_" | "_>=_", [a, b])
            if a != b && [a, b].iter().all(|name| is_number(name) || **name == "string") =>
        {
            "; convert with int(), double() or string()"
        }
        (_, ["kubernetes.Quantity" | "kubernetes.Semver", _]) if function.contains(['<', '>']) => {
            "; use isLessThan(), isGreaterThan() or compareTo()"
        }
        ("math.ceil" | "math.floor" | "math.round" | "math.trunc", ["int" | "string"]) => "; convert with double()",
        ("-_", ["string"]) => "; convert with int() or double()",
        _ => "",
    };
    format!("cannot apply {} to {}{hint}", quoted(public_name(function)), types.join(" and "))
}

/// The name under which users wrote a function or operator.
pub(super) fn public_name(function: &str) -> &str {
    match function {
        "_[_]" => "[]",
        "math.@max" => "math.greatest",
        "math.@min" => "math.least",
        "@sortByAssociatedKeys" => "sortBy",
        other => other.trim_matches(['_', '@']),
    }
}

fn short_type(name: &str) -> &str {
    match name {
        "google.protobuf.Timestamp" => "timestamp",
        "google.protobuf.Duration" => "duration",
        "optional_type" => "optional",
        "null_type" => "null",
        other => other,
    }
}
