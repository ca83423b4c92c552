//! The text of compile errors and of run-time errors.

use pilotage_engine::cel::EvalError;
use pilotage_planner::evaluator::{Evaluator, FailureKind, Hook, Source};
use serde_json::json;

use crate::{assert_refusals, cel, eval};

fn compile_error(source: &str) -> String {
    let mut inputs = [Hook::Transform.inputs(&[]), Hook::Health.inputs(&[])].concat();
    inputs.retain(|(name, _)| ["cluster", "endpoint", "endpoints"].contains(name));
    let compiled = cel().compile(&Source::new(Hook::Health, source, inputs));
    compiled.err().map(|error| error.message).unwrap_or_default()
}

/// Each faulty source with its message. A `^` in the source marks where the error's caret must point.
const MISTAKES: &[(&str, &str)] = &[
    ("^clustr.name", r#"unknown variable "clustr"; did you mean "cluster"?"#),
    (
        "'é' == ^eu",
        r#"unknown variable "eu"; the variables are cluster, endpoint, endpoints, params, and a string needs quotes"#,
    ),
    ("cluster.labels.my-^key", r#"unknown variable "key"; a key with - or / needs brackets, as in labels["my-key"]"#),
    (
        "[1].map(item, item) + ^item",
        r#"unknown variable "item"; the variables are cluster, endpoint, endpoints, params, and a string needs quotes"#,
    ),
    ("[1].map(item, ^itme)", r#"unknown variable "itme"; did you mean "item"?"#),
    ("cluster.^lables.region", r#"cluster has no field "lables"; did you mean "labels"?"#),
    ("has(cluster.^lables)", r#"cluster has no field "lables"; did you mean "labels"?"#),
    ("cluster.?^redy", r#"cluster has no field "redy"; did you mean "ready"?"#),
    ("cluster['^Name']", r#"cluster has no field "Name"; did you mean "name"?"#),
    (
        "cluster.^region",
        r#"cluster has no field "region"; its fields are annotations, labels, name, placed, properties, ready, shared"#,
    ),
    ("endpoint.^helthy", r#"endpoint has no field "helthy"; did you mean "healthy"?"#),
    ("endpoint.cluster.^nam", r#"cluster has no field "nam"; did you mean "name"?"#),
    ("endpoints.all(e, e.^wieght > 0)", r#"endpoint has no field "wieght"; did you mean "weight"?"#),
    ("cel.bind(c, cluster, c.^nam)", r#"cluster has no field "nam"; did you mean "name"?"#),
    ("cluster.name.^startswith('a')", r#"unknown function "startswith"; did you mean "startsWith"?"#),
    ("math.^flor(1.5)", r#"unknown function "math.flor"; did you mean "math.floor"?"#),
    ("^abs(1)", r#"unknown function "abs"; did you mean "math.abs"?"#),
    ("[1].^exist(x, x > 0)", r#"unknown function "exist"; did you mean "exists"?"#),
    ("[1].^all(true)", "wrong use of all; write list.all(x, condition)"),
    ("^startsWith('a', 'b')", "startsWith is a method; write value.startsWith(...)"),
    ("'1'.^int()", "int is not a method; write int(value)"),
    ("'a'.^split()", "split takes 1 to 2 arguments, not 0"),
    ("'a'.matches(^'(')", r#"invalid regular expression "(": unclosed group"#),
    ("Foo^{a: 1}", r#"unknown type "Foo"; write a map, as in {"key": 1}"#),
    (
        "'é' != '' && has(cluster.labels^['a'])",
        r#"has() takes a field, as in has(map.key); for other keys write "key" in map"#,
    ),
    ("cel.bind(^1, 2, 3)", "argument must be a simple name"),
    ("1 +^", "syntax error: the expression ends too soon"),
    ("(1 + 2^", r#"syntax error: the expression ends too soon; expected ")""#),
    ("'é' ^= 'eu'", r#"syntax error: unexpected "="; compare with =="#),
    ("true ^and false", r#"syntax error: unexpected "and"; write &&"#),
    ("true ^| false", r#"syntax error: unexpected "|"; write ||"#),
    ("[1, 2]^]", r#"syntax error: unexpected "]""#),
    (
        r"'a'.matches(^'\d')",
        r#"syntax error: the string is not closed, or has an unknown escape; write a regular expression as r"...""#,
    ),
];

#[test]
fn a_mistake_gets_its_fix_and_a_caret() {
    assert_refusals(MISTAKES, compile_error);
}

#[test]
fn a_long_line_is_shown_around_the_caret() {
    let padding = "1 + ".repeat(20);
    let expected = format!(
        "unknown variable \"parms\"; did you mean \"params\"? (line 2)\n  … + {}parms + {}1 + 1 +…\n  {:40}^",
        "1 + ".repeat(9),
        "1 + ".repeat(6),
        ""
    );
    assert_eq!(compile_error(&format!("1 +\n{padding}parms + {padding}1")), expected);
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    for source in ["1 \u{1b}[2J", "cluster['\u{1b}[2J']", "{}['\u{1b}[2J']", "int('\u{1b}[2J')"] {
        let message = eval(source, &[("cluster", &json!({}))]).unwrap_err().to_string();
        assert!(message.contains("\\u{1b}") && !message.contains('\u{1b}'), "{message}");
    }
}

#[test]
fn locals_shadow_variables() {
    let cluster = json!({"name": "outer"});
    for (source, expected) in [
        ("[{'region': 'eu'}].map(cluster, cluster.region)", json!(["eu"])),
        ("cel.bind(cluster, {'region': 'eu'}, cluster.region + .cluster.name)", json!("euouter")),
        ("cel.bind(cluster, cluster.name, cluster)", json!("outer")),
        ("{'a': {'b': 1}}.transformList(key, cluster, [[2].map(key, key), cluster.b, key])", json!([[[2], 1, "a"]])),
    ] {
        assert_eq!(eval(source, &[("cluster", &cluster)]), Ok(expected), "{source}");
    }
}

#[test]
fn run_time_errors_are_short_and_quote_no_object() {
    let params = json!({"region": "eu", "secret": {"token": "hunter2"}, "list": [{"name": "hunter2"}], "n": null});
    let wrong: Vec<String> = [
        ("params.regoin", r#"no such key "regoin"; did you mean "region"?"#),
        ("params.list.map(x, x.nme)", r#"no such key "nme"; did you mean "name"?"#),
        ("params['zone']", r#"no such key "zone""#),
        ("params[1]", "no such key 1"),
        ("params.list[3]", "index 3 is out of range for a list of size 1"),
        ("params.list[0.5]", r#"cannot apply "[]" to list and double"#),
        ("params.n.x", "a value of type null has no fields"),
        ("params.secret + params.list", r#"cannot apply "+" to map and list"#),
        ("[1] + params.secret", r#"cannot apply "+" to list and map"#),
        ("1 < params.secret", r#"cannot apply "<" to int and map"#),
        ("params.region > 1", r#"cannot apply ">" to string and int; convert with int(), double() or string()"#),
        ("1 * 2.0", r#"cannot apply "*" to int and double; convert with int(), double() or string()"#),
        ("params.?region.size()", r#"cannot apply "size" to optional; unwrap the optional with orValue()"#),
        ("params.region.orValue('')", r#"expected an optional, found string; read the key with .?key or [?"key"]"#),
        ("params.?zone.value()", "the optional has no value; use orValue() to give a default"),
        ("int(params.region)", r#"int() cannot convert "eu""#),
        ("int(params.secret)", r#"cannot apply "int" to map"#),
        ("params.list.trim()", r#"cannot apply "trim" to list"#),
        ("params.list.find('a')", r#"cannot apply "find" to list and string"#),
        ("params.list.matches('a')", r#"cannot apply "matches" to list and string"#),
        ("params.list.join()", "expected string, found map"),
        ("params.secret ? 1 : 2", "expected bool, found map"),
        ("params.region.all(x, true)", "only a list or a map can be looped over, not string"),
        ("{params.secret: 1}", "a map key must be a string, int, uint or bool, not map"),
        ("{1: 1, 1u: 2}", "the map repeats the key 1"),
        ("{1: 1, '1': 2}", r#"two keys of the result are both "1" in JSON"#),
        ("1 % 0", "division by zero"),
        ("9223372036854775807 + 1", "the result of the arithmetic is out of range"),
        ("double('NaN') < 1.0", "NaN cannot be ordered"),
        ("'a'.matches(params.region + '(')", r#"invalid regular expression "eu(": unclosed group"#),
    ]
    .iter()
    .filter_map(|(source, expected)| match eval(source, &[("params", &params)]) {
        Err(EvalError::Run(failure)) if failure.kind == FailureKind::Error && failure.message == *expected => None,
        other => Some(format!("{source}: {other:?}\n")),
    })
    .collect();
    assert!(wrong.is_empty(), "{}", wrong.concat());
}

#[test]
fn a_long_string_is_cut_from_an_error() {
    let text = json!("é".repeat(10_000));
    for source in ["{}[text]", "int(text)", "timestamp(0).getHours(text)", "quantity(text)", "''.matches(text)"] {
        let message = eval(source, &[("text", &text)]).unwrap_err().to_string();
        assert!(message.contains('…') && message.len() <= 300, "{source}: {message}");
    }
}
