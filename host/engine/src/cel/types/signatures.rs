//! The kinds of argument that each function and operator takes, and the kind of its result.

use cel_interpreter::common::ast::operators;

use super::kinds::{
    ANY, BOOL, BYTES, CIDR, DOUBLE, DURATION, DYN, FORMAT, INT, IP, Kinds, LIST, MAP, NUMBER, OPTIONAL, QUANTITY,
    SEMVER, STRING, TIMESTAMP, TYPE, UINT, URL, a_value_of, each, name,
};
use super::union::Type;
use crate::cel::errors::wrong_types;
use crate::cel::meter;

/// The kinds that each argument may have, the receiver first, and the kind of the result. Where the result is made of
/// the arguments' parts, `results` works out its type.
type Overload = (&'static [Kinds], Kinds);

const SAME_NUMBERS: [Overload; 3] = [(&[INT, INT], INT), (&[UINT, UINT], UINT), (&[DOUBLE, DOUBLE], DOUBLE)];
const PRINTABLE: Kinds =
    STRING | BOOL | NUMBER | BYTES | TIMESTAMP | DURATION | QUANTITY | SEMVER | IP | CIDR | URL | FORMAT;

fn operator_overloads(operator: &str) -> Option<&'static [Overload]> {
    Some(match operator {
        operators::ADD => &[
            SAME_NUMBERS[0],
            SAME_NUMBERS[1],
            SAME_NUMBERS[2],
            (&[STRING, STRING], STRING),
            (&[BYTES, BYTES], BYTES),
            (&[LIST, LIST], LIST),
            (&[TIMESTAMP, DURATION], TIMESTAMP),
            (&[DURATION, TIMESTAMP], TIMESTAMP),
            (&[DURATION, DURATION], DURATION),
        ],
        operators::SUBSTRACT => &[
            SAME_NUMBERS[0],
            SAME_NUMBERS[1],
            SAME_NUMBERS[2],
            (&[TIMESTAMP, TIMESTAMP], DURATION),
            (&[TIMESTAMP, DURATION], TIMESTAMP),
            (&[DURATION, DURATION], DURATION),
        ],
        operators::MULTIPLY | operators::DIVIDE => &SAME_NUMBERS,
        operators::MODULO => &[SAME_NUMBERS[0], SAME_NUMBERS[1]],
        operators::NEGATE => &[(&[INT], INT), (&[DOUBLE], DOUBLE)],
        operators::LESS | operators::LESS_EQUALS | operators::GREATER | operators::GREATER_EQUALS => &[
            (&[NUMBER, NUMBER], BOOL),
            (&[BOOL, BOOL], BOOL),
            (&[STRING, STRING], BOOL),
            (&[BYTES, BYTES], BOOL),
            (&[TIMESTAMP, TIMESTAMP], BOOL),
            (&[DURATION, DURATION], BOOL),
        ],
        _ => return None,
    })
}

fn standard_overloads(function: &str) -> Option<&'static [Overload]> {
    Some(match function {
        "size" => &[(&[STRING | BYTES | LIST | MAP], INT)],
        "type" => &[(&[ANY], TYPE)],
        "dyn" => &[(&[ANY], DYN)],
        "bool" => &[(&[BOOL | STRING], BOOL)],
        "bytes" => &[(&[BYTES | STRING], BYTES)],
        "int" => &[(&[NUMBER | STRING | TIMESTAMP], INT)],
        "uint" => &[(&[NUMBER | STRING], UINT)],
        "double" => &[(&[NUMBER | STRING], DOUBLE)],
        "string" => &[(&[PRINTABLE], STRING)],
        "duration" => &[(&[DURATION | STRING], DURATION)],
        "timestamp" => &[(&[TIMESTAMP | STRING | INT], TIMESTAMP)],
        "getFullYear" | "getMonth" | "getDayOfYear" | "getDayOfMonth" | "getDate" | "getDayOfWeek" => {
            &[(&[TIMESTAMP], INT), (&[TIMESTAMP, STRING], INT)]
        }
        "getHours" | "getMinutes" | "getSeconds" | "getMilliseconds" => {
            &[(&[TIMESTAMP | DURATION], INT), (&[TIMESTAMP, STRING], INT)]
        }
        "optional.of" | "optional.ofNonZeroValue" => &[(&[ANY], OPTIONAL)],
        "optional.none" => &[(&[], OPTIONAL)],
        "hasValue" => &[(&[OPTIONAL], BOOL)],
        "value" => &[(&[OPTIONAL], DYN)],
        "or" => &[(&[OPTIONAL, OPTIONAL], OPTIONAL)],
        "orValue" => &[(&[OPTIONAL, ANY], DYN)],
        _ => return None,
    })
}

fn string_and_list_overloads(function: &str) -> Option<&'static [Overload]> {
    Some(match function {
        "startsWith" | "endsWith" | "contains" | "matches" => &[(&[STRING, STRING], BOOL)],
        "charAt" | "substring" => &[(&[STRING, INT], STRING), (&[STRING, INT, INT], STRING)],
        "indexOf" | "lastIndexOf" => &[(&[STRING, STRING], INT), (&[STRING, STRING, INT], INT), (&[LIST, ANY], INT)],
        "lowerAscii" | "upperAscii" | "trim" | "strings.quote" | "jsonpatch.escapeKey" => &[(&[STRING], STRING)],
        "replace" => &[(&[STRING, STRING, STRING], STRING), (&[STRING, STRING, STRING, INT], STRING)],
        "split" | "findAll" => &[(&[STRING, STRING], LIST), (&[STRING, STRING, INT], LIST)],
        "find" => &[(&[STRING, STRING], STRING)],
        "join" => &[(&[LIST], STRING), (&[LIST, STRING], STRING)],
        "format" => &[(&[STRING, LIST], STRING)],
        "reverse" => &[(&[STRING], STRING), (&[LIST], LIST)],
        "base64.encode" => &[(&[BYTES], STRING)],
        "base64.decode" => &[(&[STRING], BYTES)],
        "lists.range" => &[(&[INT], LIST)],
        "slice" => &[(&[LIST, INT, INT], LIST)],
        "flatten" => &[(&[LIST], LIST), (&[LIST, INT], LIST)],
        "distinct" | "sort" => &[(&[LIST], LIST)],
        "@sortByAssociatedKeys" => &[(&[LIST, LIST], LIST)],
        "first" | "last" => &[(&[LIST], OPTIONAL)],
        "isSorted" => &[(&[LIST], BOOL)],
        "min" | "max" | "sum" => &[(&[LIST], DYN)],
        "sets.contains" | "sets.equivalent" | "sets.intersects" => &[(&[LIST, LIST], BOOL)],
        "@transformMap" | "@transformMapEntry" => &[(&[LIST], MAP)],
        _ => return None,
    })
}

fn math_overloads(function: &str) -> Option<&'static [Overload]> {
    Some(match function {
        "math.@max" | "math.@min" => &[(&[NUMBER | LIST], DYN), (&[NUMBER, NUMBER], DYN)],
        "math.abs" | "math.sign" => &[(&[INT], INT), (&[UINT], UINT), (&[DOUBLE], DOUBLE)],
        "math.sqrt" | "math.log" => &[(&[NUMBER], DOUBLE)],
        "math.pow" => &[(&[NUMBER, NUMBER], DOUBLE)],
        "hash" => &[(&[STRING], DOUBLE)],
        "math.ceil" | "math.floor" | "math.round" | "math.trunc" => &[(&[DOUBLE], DOUBLE)],
        "math.isInf" | "math.isNaN" | "math.isFinite" => &[(&[DOUBLE], BOOL)],
        "math.bitAnd" | "math.bitOr" | "math.bitXor" => &[SAME_NUMBERS[0], SAME_NUMBERS[1]],
        "math.bitNot" => &[(&[INT], INT), (&[UINT], UINT)],
        "math.bitShiftLeft" | "math.bitShiftRight" => &[(&[INT, INT], INT), (&[UINT, INT], UINT)],
        _ => return None,
    })
}

fn kubernetes_overloads(function: &str) -> Option<&'static [Overload]> {
    Some(match function {
        "isQuantity" | "isIP" | "ip.isCanonical" | "isCIDR" | "isURL" => &[(&[STRING], BOOL)],
        "quantity" => &[(&[STRING], QUANTITY)],
        "sign" | "asInteger" => &[(&[QUANTITY], INT)],
        "isInteger" => &[(&[QUANTITY], BOOL)],
        "asApproximateFloat" => &[(&[QUANTITY], DOUBLE)],
        "add" | "sub" => &[(&[QUANTITY, QUANTITY | INT], QUANTITY)],
        "semver" => &[(&[STRING], SEMVER), (&[STRING, BOOL], SEMVER)],
        "isSemver" => &[(&[STRING], BOOL), (&[STRING, BOOL], BOOL)],
        "major" | "minor" | "patch" => &[(&[SEMVER], INT)],
        "compareTo" => &[(&[QUANTITY, QUANTITY], INT), (&[SEMVER, SEMVER], INT)],
        "isLessThan" | "isGreaterThan" => &[(&[QUANTITY, QUANTITY], BOOL), (&[SEMVER, SEMVER], BOOL)],
        "ip" => &[(&[STRING | CIDR], IP)],
        "family" => &[(&[IP], INT)],
        "isUnspecified" | "isLoopback" | "isLinkLocalMulticast" | "isLinkLocalUnicast" | "isGlobalUnicast" => {
            &[(&[IP], BOOL)]
        }
        "cidr" => &[(&[STRING], CIDR)],
        "containsIP" => &[(&[CIDR, IP | STRING], BOOL)],
        "containsCIDR" => &[(&[CIDR, CIDR | STRING], BOOL)],
        "masked" => &[(&[CIDR], CIDR)],
        "prefixLength" => &[(&[CIDR], INT)],
        "url" => &[(&[STRING], URL)],
        "getScheme" | "getHost" | "getHostname" | "getPort" | "getEscapedPath" => &[(&[URL], STRING)],
        "getQuery" => &[(&[URL], MAP)],
        "format.named" => &[(&[STRING], OPTIONAL)],
        "validate" => &[(&[FORMAT, STRING], OPTIONAL)],
        _ if function.starts_with("format.") => &[(&[], FORMAT)],
        _ => return None,
    })
}

fn overloads(function: &str) -> &'static [Overload] {
    let libraries =
        [operator_overloads, standard_overloads, string_and_list_overloads, math_overloads, kubernetes_overloads];
    libraries.iter().find_map(|library| library(function)).unwrap_or_default()
}

/// The kinds that a call can give. It fails if no overload takes some combination of its arguments' kinds.
pub(super) fn result_kinds(function: &str, args: &[&Type<'_>]) -> Result<Kinds, String> {
    let overloads = overloads(function);
    let result_for = |kinds: &[Kinds]| {
        let takes = |wanted: &[Kinds]| {
            wanted.len() == kinds.len() && wanted.iter().zip(kinds).all(|(wanted, kind)| (wanted | DYN) & kind != 0)
        };
        let results = overloads.iter().filter(|(wanted, _)| takes(wanted)).map(|(_, result)| *result);
        // Where an unknown argument leaves several overloads, the result is unknown too.
        results.reduce(|one, other| if one == other { one } else { DYN })
    };
    let mut combinations: Vec<Vec<Kinds>> = vec![Vec::new()];
    for arg in args {
        let kinds = each(if arg.kinds == 0 { DYN } else { arg.kinds });
        meter::spend_each(combinations.len() * kinds.clone().count(), 300);
        let extend = |start: &Vec<Kinds>| kinds.clone().map(|kind| [start, &[kind][..]].concat()).collect::<Vec<_>>();
        combinations = combinations.iter().flat_map(extend).collect();
    }
    let may_mix = args.iter().any(|arg| arg.is_data);
    combinations.iter().try_fold(0, |all, kinds| {
        let as_doubles = || kinds.iter().map(|kind| if *kind == INT { DOUBLE } else { *kind }).collect::<Vec<_>>();
        let result = result_for(kinds).or_else(|| may_mix.then(|| result_for(&as_doubles())).flatten());
        Ok(all | result.ok_or_else(|| refusal(function, kinds, args))?)
    })
}

/// Says that a function does not take these kinds, which are among those of `args`.
pub(super) fn refusal(function: &str, kinds: &[Kinds], args: &[&Type<'_>]) -> String {
    let message = wrong_types(function, &kinds.iter().map(|kind| name(*kind)).collect::<Vec<_>>());
    match args.iter().find(|arg| (arg.kinds & !DYN).count_ones() > 1) {
        Some(mixed) => format!(
            "{message}; the value can be {}, so give it one type, or wrap it in dyn()",
            a_value_of(mixed.kinds & !DYN)
        ),
        None => message,
    }
}

#[cfg(test)]
mod tests {
    use super::overloads;
    use crate::cel::functions;

    #[test]
    fn every_function_has_an_overload_for_each_number_of_arguments_that_it_takes() {
        for function in functions::all() {
            for count in function.arity[0]..=function.arity[1] {
                assert!(overloads(function.name).iter().any(|(args, _)| args.len() == count), "{}", function.name);
            }
        }
    }
}
