//! The functions, with their cost rules.

use super::Style::{Either, Global, Method};
use super::cost::{self, Cost};
use super::{Function, Overloads, Style, extension, lists, network, pattern, quantity, search, time, url, version};

/// A function of the cel crate.
const fn stock(name: &'static str, style: Style, arity: [usize; 2], cost: Cost) -> Function {
    Function { name, style, arity, cost, ours: None }
}

/// A function that we add, or add overloads to.
const fn ours(name: &'static str, style: Style, arity: [usize; 2], cost: Cost, overloads: Overloads) -> Function {
    Function { name, style, arity, cost, ours: Some(overloads) }
}

pub(super) static FUNCTIONS: &[Function] = &[
    // Standard
    stock("size", Either, [1, 1], Cost::Flat),
    stock("type", Global, [1, 1], Cost::Flat),
    stock("dyn", Global, [1, 1], Cost::Flat),
    stock("startsWith", Method, [2, 2], Cost::Flat),
    stock("endsWith", Method, [2, 2], Cost::Flat),
    stock("contains", Method, [2, 2], Cost::PerByte(3)),
    stock("bool", Global, [1, 1], Cost::PerByte(2)),
    stock("bytes", Global, [1, 1], Cost::PerByte(2)),
    stock("int", Global, [1, 1], Cost::PerByte(3)),
    stock("uint", Global, [1, 1], Cost::PerByte(3)),
    stock("double", Global, [1, 1], Cost::PerByte(5)),
    ours("string", Global, [1, 1], Cost::PerByte(3), extension::to_string),
    ours("duration", Global, [1, 1], Cost::PerByte(70), time::overloads),
    ours("timestamp", Global, [1, 1], Cost::PerByte(5), time::overloads),
    stock("getFullYear", Method, [1, 2], Cost::PerByte(10)),
    stock("getMonth", Method, [1, 2], Cost::PerByte(10)),
    stock("getDayOfYear", Method, [1, 2], Cost::PerByte(10)),
    stock("getDayOfMonth", Method, [1, 2], Cost::PerByte(10)),
    stock("getDate", Method, [1, 2], Cost::PerByte(10)),
    stock("getDayOfWeek", Method, [1, 2], Cost::PerByte(10)),
    stock("getHours", Method, [1, 2], Cost::PerByte(10)),
    stock("getMinutes", Method, [1, 2], Cost::PerByte(10)),
    stock("getSeconds", Method, [1, 2], Cost::PerByte(10)),
    stock("getMilliseconds", Method, [1, 2], Cost::PerByte(10)),
    // Optionals
    stock("optional.of", Global, [1, 1], Cost::Flat),
    stock("optional.ofNonZeroValue", Global, [1, 1], Cost::Flat),
    stock("optional.none", Global, [0, 0], Cost::Flat),
    stock("hasValue", Method, [1, 1], Cost::Flat),
    stock("value", Method, [1, 1], Cost::Flat),
    stock("or", Method, [2, 2], Cost::Flat),
    stock("orValue", Method, [2, 2], Cost::Flat),
    // Strings
    stock("charAt", Method, [2, 2], Cost::PerByte(2)),
    ours("indexOf", Method, [2, 3], Cost::Rule(cost::search), search::position),
    ours("lastIndexOf", Method, [2, 3], Cost::Rule(cost::search), search::position),
    stock("lowerAscii", Method, [1, 1], Cost::PerByte(2)),
    stock("upperAscii", Method, [1, 1], Cost::PerByte(2)),
    stock("trim", Method, [1, 1], Cost::PerByte(3)),
    stock("substring", Method, [2, 3], Cost::PerByte(5)),
    stock("replace", Method, [3, 4], Cost::Rule(cost::replace)),
    stock("split", Method, [2, 3], Cost::Rule(cost::split)),
    stock("join", Method, [1, 2], Cost::Rule(cost::join)),
    stock("format", Method, [2, 2], Cost::Rule(cost::format)),
    stock("reverse", Method, [1, 1], Cost::PerByte(4)),
    stock("strings.quote", Global, [1, 1], Cost::PerByte(5)),
    stock("base64.encode", Global, [1, 1], Cost::PerByte(2)),
    stock("base64.decode", Global, [1, 1], Cost::PerByte(10)),
    ours("jsonpatch.escapeKey", Global, [1, 1], Cost::PerByte(20), extension::escape_key),
    // Regular expressions
    ours("matches", Either, [2, 2], Cost::Regex, pattern::search),
    ours("find", Method, [2, 2], Cost::Regex, pattern::search),
    ours("findAll", Method, [2, 3], Cost::Regex, pattern::search),
    // Lists and sets
    stock("lists.range", Global, [1, 1], Cost::Rule(cost::range)),
    stock("slice", Method, [3, 3], Cost::PerByte(1)),
    stock("flatten", Method, [1, 2], Cost::Rule(cost::flatten)),
    ours("distinct", Method, [1, 1], Cost::PerByte(1), lists::distinct),
    stock("sort", Method, [1, 1], Cost::Rule(cost::sort)),
    stock("@sortByAssociatedKeys", Method, [2, 2], Cost::Rule(cost::sort)),
    ours("first", Method, [1, 1], Cost::Rule(cost::one_element), lists::end),
    ours("last", Method, [1, 1], Cost::Rule(cost::one_element), lists::end),
    ours("isSorted", Method, [1, 1], Cost::PerByte(1), lists::ordered),
    ours("min", Method, [1, 1], Cost::PerByte(1), lists::ordered),
    ours("max", Method, [1, 1], Cost::PerByte(1), lists::ordered),
    ours("sum", Method, [1, 1], Cost::PerByte(1), lists::sum),
    ours("sets.contains", Global, [2, 2], Cost::PerByte(1), lists::sets),
    ours("sets.equivalent", Global, [2, 2], Cost::PerByte(1), lists::sets),
    ours("sets.intersects", Global, [2, 2], Cost::PerByte(1), lists::sets),
    ours("@transformMap", Global, [1, 1], Cost::PerByte(1), lists::to_map),
    ours("@transformMapEntry", Global, [1, 1], Cost::PerByte(1), lists::to_map),
    // Math
    stock("math.@max", Global, [1, 2], Cost::PerByte(1)),
    stock("math.@min", Global, [1, 2], Cost::PerByte(1)),
    stock("math.abs", Global, [1, 1], Cost::Flat),
    stock("math.sign", Global, [1, 1], Cost::Flat),
    stock("math.sqrt", Global, [1, 1], Cost::Flat),
    stock("math.ceil", Global, [1, 1], Cost::Flat),
    stock("math.floor", Global, [1, 1], Cost::Flat),
    stock("math.round", Global, [1, 1], Cost::Flat),
    stock("math.trunc", Global, [1, 1], Cost::Flat),
    stock("math.isInf", Global, [1, 1], Cost::Flat),
    stock("math.isNaN", Global, [1, 1], Cost::Flat),
    stock("math.isFinite", Global, [1, 1], Cost::Flat),
    stock("math.bitAnd", Global, [2, 2], Cost::Flat),
    stock("math.bitOr", Global, [2, 2], Cost::Flat),
    stock("math.bitXor", Global, [2, 2], Cost::Flat),
    stock("math.bitNot", Global, [1, 1], Cost::Flat),
    stock("math.bitShiftLeft", Global, [2, 2], Cost::Flat),
    stock("math.bitShiftRight", Global, [2, 2], Cost::Flat),
    // Quantities and versions
    ours("quantity", Global, [1, 1], Cost::PerByte(20), quantity::overloads),
    ours("isQuantity", Global, [1, 1], Cost::PerByte(20), quantity::overloads),
    ours("sign", Either, [1, 1], Cost::PerByte(1), quantity::overloads),
    ours("isInteger", Method, [1, 1], Cost::PerByte(1), quantity::overloads),
    ours("asInteger", Method, [1, 1], Cost::PerByte(1), quantity::overloads),
    ours("asApproximateFloat", Method, [1, 1], Cost::PerByte(5), quantity::overloads),
    ours("add", Method, [2, 2], Cost::PerByte(2), quantity::overloads),
    ours("sub", Method, [2, 2], Cost::PerByte(2), quantity::overloads),
    ours("semver", Global, [1, 2], Cost::PerByte(10), version::overloads),
    ours("isSemver", Global, [1, 2], Cost::PerByte(10), version::overloads),
    ours("major", Method, [1, 1], Cost::PerByte(1), version::overloads),
    ours("minor", Method, [1, 1], Cost::PerByte(1), version::overloads),
    ours("patch", Method, [1, 1], Cost::PerByte(1), version::overloads),
    ours("compareTo", Method, [2, 2], Cost::PerByte(10), extension::compare),
    ours("isLessThan", Method, [2, 2], Cost::PerByte(10), extension::compare),
    ours("isGreaterThan", Method, [2, 2], Cost::PerByte(10), extension::compare),
    // Addresses
    ours("ip", Either, [1, 1], Cost::PerByte(5), network::overloads),
    ours("isIP", Global, [1, 1], Cost::PerByte(5), network::overloads),
    ours("ip.isCanonical", Global, [1, 1], Cost::PerByte(10), network::overloads),
    ours("family", Method, [1, 1], Cost::PerByte(1), network::overloads),
    ours("isUnspecified", Method, [1, 1], Cost::PerByte(1), network::overloads),
    ours("isLoopback", Method, [1, 1], Cost::PerByte(1), network::overloads),
    ours("isLinkLocalMulticast", Method, [1, 1], Cost::PerByte(1), network::overloads),
    ours("isLinkLocalUnicast", Method, [1, 1], Cost::PerByte(1), network::overloads),
    ours("isGlobalUnicast", Method, [1, 1], Cost::PerByte(1), network::overloads),
    ours("cidr", Global, [1, 1], Cost::PerByte(5), network::overloads),
    ours("isCIDR", Global, [1, 1], Cost::PerByte(5), network::overloads),
    ours("containsIP", Method, [2, 2], Cost::PerByte(5), network::overloads),
    ours("containsCIDR", Method, [2, 2], Cost::PerByte(5), network::overloads),
    ours("masked", Method, [1, 1], Cost::PerByte(1), network::overloads),
    ours("prefixLength", Method, [1, 1], Cost::PerByte(1), network::overloads),
    // URLs
    ours("url", Global, [1, 1], Cost::PerByte(20), url::overloads),
    ours("isURL", Global, [1, 1], Cost::PerByte(20), url::overloads),
    ours("getScheme", Method, [1, 1], Cost::PerByte(10), url::overloads),
    ours("getHost", Method, [1, 1], Cost::PerByte(10), url::overloads),
    ours("getHostname", Method, [1, 1], Cost::PerByte(10), url::overloads),
    ours("getPort", Method, [1, 1], Cost::PerByte(10), url::overloads),
    ours("getEscapedPath", Method, [1, 1], Cost::PerByte(30), url::overloads),
    ours("getQuery", Method, [1, 1], Cost::PerByte(30), url::overloads),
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
            assert!(function.ours.is_none() || !matches!(function.cost, Cost::Flat), "{name} would skip our overloads");
        }
    }
}
