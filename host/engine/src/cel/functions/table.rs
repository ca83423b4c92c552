//! The table of all functions, with their cost rules.

use super::Style::{Either, Global, Method};
use super::cost::{self, Cost};
use super::{
    Function, Overloads, Style, extension, format, lists, math, network, pattern, quantity, search, time, url, version,
};

/// An entry for a function that the cel crate implements.
const fn upstream(name: &'static str, style: Style, arity: [usize; 2], cost: Cost) -> Function {
    Function { name, style, arity, cost, custom: None }
}

/// An entry for a function that we implement, or add overloads to.
const fn custom(name: &'static str, style: Style, arity: [usize; 2], cost: Cost, overloads: Overloads) -> Function {
    Function { name, style, arity, cost, custom: Some(overloads) }
}

const fn named_format(name: &'static str) -> Function {
    custom(name, Global, [0, 0], Cost::PerByte(1), format::overloads)
}

pub(super) static FUNCTIONS: &[Function] = &[
    // Standard
    upstream("size", Either, [1, 1], Cost::Flat),
    upstream("type", Global, [1, 1], Cost::Flat),
    upstream("dyn", Global, [1, 1], Cost::Flat),
    upstream("startsWith", Method, [2, 2], Cost::Flat),
    upstream("endsWith", Method, [2, 2], Cost::Flat),
    upstream("contains", Method, [2, 2], Cost::PerByte(3)),
    upstream("bool", Global, [1, 1], Cost::PerByte(2)),
    upstream("bytes", Global, [1, 1], Cost::PerByte(2)),
    upstream("int", Global, [1, 1], Cost::PerByte(3)),
    upstream("uint", Global, [1, 1], Cost::PerByte(3)),
    upstream("double", Global, [1, 1], Cost::PerByte(5)),
    custom("string", Global, [1, 1], Cost::PerByte(3), extension::to_string),
    custom("duration", Global, [1, 1], Cost::PerByte(70), time::overloads),
    custom("timestamp", Global, [1, 1], Cost::PerByte(5), time::overloads),
    upstream("getFullYear", Method, [1, 2], Cost::PerByte(10)),
    upstream("getMonth", Method, [1, 2], Cost::PerByte(10)),
    upstream("getDayOfYear", Method, [1, 2], Cost::PerByte(10)),
    upstream("getDayOfMonth", Method, [1, 2], Cost::PerByte(10)),
    upstream("getDate", Method, [1, 2], Cost::PerByte(10)),
    upstream("getDayOfWeek", Method, [1, 2], Cost::PerByte(10)),
    upstream("getHours", Method, [1, 2], Cost::PerByte(10)),
    upstream("getMinutes", Method, [1, 2], Cost::PerByte(10)),
    upstream("getSeconds", Method, [1, 2], Cost::PerByte(10)),
    upstream("getMilliseconds", Method, [1, 2], Cost::PerByte(10)),
    // Optionals
    upstream("optional.of", Global, [1, 1], Cost::Flat),
    upstream("optional.ofNonZeroValue", Global, [1, 1], Cost::Flat),
    upstream("optional.none", Global, [0, 0], Cost::Flat),
    upstream("hasValue", Method, [1, 1], Cost::Flat),
    upstream("value", Method, [1, 1], Cost::Flat),
    upstream("or", Method, [2, 2], Cost::Flat),
    upstream("orValue", Method, [2, 2], Cost::Flat),
    // Strings
    upstream("charAt", Method, [2, 2], Cost::PerByte(2)),
    custom("indexOf", Method, [2, 3], Cost::Rule(cost::search), search::position),
    custom("lastIndexOf", Method, [2, 3], Cost::Rule(cost::search), search::position),
    upstream("lowerAscii", Method, [1, 1], Cost::PerByte(2)),
    upstream("upperAscii", Method, [1, 1], Cost::PerByte(2)),
    upstream("trim", Method, [1, 1], Cost::PerByte(3)),
    upstream("substring", Method, [2, 3], Cost::PerByte(5)),
    upstream("replace", Method, [3, 4], Cost::Rule(cost::replace)),
    upstream("split", Method, [2, 3], Cost::Rule(cost::split)),
    upstream("join", Method, [1, 2], Cost::Rule(cost::join)),
    upstream("format", Method, [2, 2], Cost::Rule(cost::format)),
    upstream("reverse", Method, [1, 1], Cost::PerByte(4)),
    upstream("strings.quote", Global, [1, 1], Cost::PerByte(5)),
    upstream("base64.encode", Global, [1, 1], Cost::PerByte(2)),
    upstream("base64.decode", Global, [1, 1], Cost::PerByte(10)),
    custom("jsonpatch.escapeKey", Global, [1, 1], Cost::PerByte(20), extension::escape_key),
    // Regular expressions
    custom("matches", Either, [2, 2], Cost::Regex, pattern::search),
    custom("find", Method, [2, 2], Cost::Regex, pattern::search),
    custom("findAll", Method, [2, 3], Cost::Regex, pattern::search),
    // Lists and sets
    upstream("lists.range", Global, [1, 1], Cost::Rule(cost::range)),
    upstream("slice", Method, [3, 3], Cost::PerByte(1)),
    upstream("flatten", Method, [1, 2], Cost::Rule(cost::flatten)),
    custom("distinct", Method, [1, 1], Cost::PerByte(1), lists::distinct),
    upstream("sort", Method, [1, 1], Cost::Rule(cost::sort)),
    upstream("@sortByAssociatedKeys", Method, [2, 2], Cost::Rule(cost::sort)),
    custom("first", Method, [1, 1], Cost::Rule(cost::one_element), lists::first_or_last),
    custom("last", Method, [1, 1], Cost::Rule(cost::one_element), lists::first_or_last),
    custom("isSorted", Method, [1, 1], Cost::PerByte(1), lists::ordered),
    custom("min", Method, [1, 1], Cost::PerByte(1), lists::ordered),
    custom("max", Method, [1, 1], Cost::PerByte(1), lists::ordered),
    custom("sum", Method, [1, 1], Cost::PerByte(1), lists::sum),
    custom("sets.contains", Global, [2, 2], Cost::PerByte(1), lists::sets),
    custom("sets.equivalent", Global, [2, 2], Cost::PerByte(1), lists::sets),
    custom("sets.intersects", Global, [2, 2], Cost::PerByte(1), lists::sets),
    custom("@transformMap", Global, [1, 1], Cost::PerByte(1), lists::to_map),
    custom("@transformMapEntry", Global, [1, 1], Cost::PerByte(1), lists::to_map),
    // Math
    upstream("math.@max", Global, [1, 2], Cost::PerByte(1)),
    upstream("math.@min", Global, [1, 2], Cost::PerByte(1)),
    upstream("math.abs", Global, [1, 1], Cost::Flat),
    upstream("math.sign", Global, [1, 1], Cost::Flat),
    upstream("math.sqrt", Global, [1, 1], Cost::Flat),
    custom("math.log", Global, [1, 1], Cost::PerByte(1), math::overloads),
    custom("math.pow", Global, [2, 2], Cost::PerByte(1), math::overloads),
    custom("hash", Global, [1, 1], Cost::Rule(cost::hash), math::overloads),
    upstream("math.ceil", Global, [1, 1], Cost::Flat),
    upstream("math.floor", Global, [1, 1], Cost::Flat),
    upstream("math.round", Global, [1, 1], Cost::Flat),
    upstream("math.trunc", Global, [1, 1], Cost::Flat),
    upstream("math.isInf", Global, [1, 1], Cost::Flat),
    upstream("math.isNaN", Global, [1, 1], Cost::Flat),
    upstream("math.isFinite", Global, [1, 1], Cost::Flat),
    upstream("math.bitAnd", Global, [2, 2], Cost::Flat),
    upstream("math.bitOr", Global, [2, 2], Cost::Flat),
    upstream("math.bitXor", Global, [2, 2], Cost::Flat),
    upstream("math.bitNot", Global, [1, 1], Cost::Flat),
    upstream("math.bitShiftLeft", Global, [2, 2], Cost::Flat),
    upstream("math.bitShiftRight", Global, [2, 2], Cost::Flat),
    // Quantities and versions
    custom("quantity", Global, [1, 1], Cost::PerByte(20), quantity::overloads),
    custom("isQuantity", Global, [1, 1], Cost::PerByte(20), quantity::overloads),
    custom("sign", Either, [1, 1], Cost::PerByte(1), quantity::overloads),
    custom("isInteger", Method, [1, 1], Cost::PerByte(1), quantity::overloads),
    custom("asInteger", Method, [1, 1], Cost::PerByte(1), quantity::overloads),
    custom("asApproximateFloat", Method, [1, 1], Cost::PerByte(5), quantity::overloads),
    custom("add", Method, [2, 2], Cost::PerByte(2), quantity::overloads),
    custom("sub", Method, [2, 2], Cost::PerByte(2), quantity::overloads),
    custom("semver", Global, [1, 2], Cost::PerByte(10), version::overloads),
    custom("isSemver", Global, [1, 2], Cost::PerByte(10), version::overloads),
    custom("major", Method, [1, 1], Cost::PerByte(1), version::overloads),
    custom("minor", Method, [1, 1], Cost::PerByte(1), version::overloads),
    custom("patch", Method, [1, 1], Cost::PerByte(1), version::overloads),
    custom("compareTo", Method, [2, 2], Cost::PerByte(10), extension::compare),
    custom("isLessThan", Method, [2, 2], Cost::PerByte(10), extension::compare),
    custom("isGreaterThan", Method, [2, 2], Cost::PerByte(10), extension::compare),
    // Addresses
    custom("ip", Either, [1, 1], Cost::PerByte(5), network::overloads),
    custom("isIP", Global, [1, 1], Cost::PerByte(5), network::overloads),
    custom("ip.isCanonical", Global, [1, 1], Cost::PerByte(10), network::overloads),
    custom("family", Method, [1, 1], Cost::PerByte(1), network::overloads),
    custom("isUnspecified", Method, [1, 1], Cost::PerByte(1), network::overloads),
    custom("isLoopback", Method, [1, 1], Cost::PerByte(1), network::overloads),
    custom("isLinkLocalMulticast", Method, [1, 1], Cost::PerByte(1), network::overloads),
    custom("isLinkLocalUnicast", Method, [1, 1], Cost::PerByte(1), network::overloads),
    custom("isGlobalUnicast", Method, [1, 1], Cost::PerByte(1), network::overloads),
    custom("cidr", Global, [1, 1], Cost::PerByte(5), network::overloads),
    custom("isCIDR", Global, [1, 1], Cost::PerByte(5), network::overloads),
    custom("containsIP", Method, [2, 2], Cost::PerByte(5), network::overloads),
    custom("containsCIDR", Method, [2, 2], Cost::PerByte(5), network::overloads),
    custom("masked", Method, [1, 1], Cost::PerByte(1), network::overloads),
    custom("prefixLength", Method, [1, 1], Cost::PerByte(1), network::overloads),
    // URLs
    custom("url", Global, [1, 1], Cost::PerByte(20), url::overloads),
    custom("isURL", Global, [1, 1], Cost::PerByte(20), url::overloads),
    custom("getScheme", Method, [1, 1], Cost::PerByte(10), url::overloads),
    custom("getHost", Method, [1, 1], Cost::PerByte(10), url::overloads),
    custom("getHostname", Method, [1, 1], Cost::PerByte(10), url::overloads),
    custom("getPort", Method, [1, 1], Cost::PerByte(10), url::overloads),
    custom("getEscapedPath", Method, [1, 1], Cost::PerByte(30), url::overloads),
    custom("getQuery", Method, [1, 1], Cost::PerByte(30), url::overloads),
    // Named formats
    custom("format.named", Global, [1, 1], Cost::PerByte(1), format::overloads),
    custom("validate", Method, [2, 2], Cost::Rule(cost::validate), format::overloads),
    named_format("format.dns1123Label"),
    named_format("format.dns1123Subdomain"),
    named_format("format.dns1035Label"),
    named_format("format.dns1123LabelPrefix"),
    named_format("format.dns1123SubdomainPrefix"),
    named_format("format.dns1035LabelPrefix"),
    named_format("format.qualifiedName"),
    named_format("format.labelValue"),
    named_format("format.uri"),
    named_format("format.uuid"),
    named_format("format.byte"),
    named_format("format.date"),
    named_format("format.datetime"),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cel::errors::public_name;
    use crate::cel::functions::MAX_ARITY;
    use crate::cel::{Cel, Limits};

    fn missing_from(text: &str, wanted: impl Fn(&Function) -> bool) -> Vec<&'static str> {
        let calls = |name: &str| {
            let mut places = text.match_indices(name).map(|(start, _)| (&text[..start], &text[start + name.len()..]));
            places.any(|(before, after)| !before.ends_with(char::is_alphanumeric) && after.starts_with('('))
        };
        let names = FUNCTIONS.iter().filter(|function| wanted(function)).map(|function| function.name);
        names.filter(|name| !calls(public_name(name))).collect()
    }

    #[test]
    fn every_cost_rule_has_a_runaway_case() {
        let cases = include_str!("../../../tests/cel/runaway.txt");
        assert_eq!(missing_from(cases, |function| !matches!(function.cost, Cost::Flat)), [""; 0]);
    }

    #[test]
    fn every_function_has_an_example_in_the_manual() {
        let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/cel.md")).unwrap();
        assert_eq!(missing_from(&manual, |_| true), [""; 0]);
    }

    #[test]
    fn no_function_panics_on_odd_arguments() {
        const ODD: [&str; 28] = [
            "''",
            "'é%'",
            "'%.'",
            "'-infs'",
            "'1e999h'",
            "'-9223372036854775807ns'",
            "'+99:99'",
            "'-23:59'",
            "0",
            "-1",
            "2",
            "9223372036854775807",
            "-9223372036854775808",
            "18446744073709551615u",
            "(0.0 / 0.0)",
            "-1e308",
            "b'\\xff'",
            "[]",
            "[1, 'a', null]",
            "[1.0, 0.0 / 0.0]",
            "{1: [{}]}",
            "optional.none()",
            "timestamp(-62135596800)",
            "timestamp(253402300799)",
            "duration('-9223372036s')",
            "quantity('-170141183460469231731687303715884105727')",
            "cidr('::/0')",
            "semver('18446744073709551615.0.0')",
        ];
        let (cel, mut random) = (Cel::new(Limits::default()), fastrand::Rng::with_seed(5));
        for function in FUNCTIONS {
            let name = public_name(function.name);
            for first in ODD {
                let count = random.usize(function.arity[0]..=function.arity[1]).saturating_sub(1);
                let rest: Vec<&str> = (0..count).map(|_| ODD[random.usize(..13)]).collect();
                let source = match function.style {
                    Method => format!("({first}).{name}({})", rest.join(", ")),
                    _ => format!("{name}({})", [&[first], &rest[..]].concat().join(", ")),
                };
                let result = cel.eval_once(&source, &[], false);
                assert!(!result.is_err_and(|error| error.to_string().contains("library")), "{source}");
            }
        }
    }

    #[test]
    fn every_entry_can_be_reached() {
        for (index, function) in FUNCTIONS.iter().enumerate() {
            let name = function.name;
            assert!(FUNCTIONS[..index].iter().all(|earlier| earlier.name != name), "{name} is there twice");
            assert!(function.arity[1] <= MAX_ARITY, "{name} takes too many arguments");
            assert!(
                function.custom.is_none() || !matches!(function.cost, Cost::Flat),
                "{name} would skip our overloads"
            );
        }
    }
}
