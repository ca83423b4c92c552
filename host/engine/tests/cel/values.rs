//! Checks that JSON values keep their types through CEL, and that maps have a fixed order.

use serde_json::{Value, json};

use crate::rounds::fuzz;
use crate::{assert_all_true, eval};

fn random_json(random: &mut fastrand::Rng, depth: usize) -> Value {
    let word = |random: &mut fastrand::Rng| (0..random.usize(..3)).map(|_| random.char('a'..='é')).collect::<String>();
    match random.usize(..if depth == 0 { 7 } else { 11 }) {
        0 => Value::Null,
        1 => json!(random.bool()),
        2 => json!(random.i64(..)),
        3 => json!(random.u64(..)),
        4 => json!(f64::from(random.i8(..)) / 2.0),
        5 | 6 => json!(word(random)),
        7 | 8 => (0..random.usize(..4)).map(|_| random_json(random, depth - 1)).collect(),
        _ => (0..random.usize(..4)).map(|_| (word(random), random_json(random, depth - 1))).collect(),
    }
}

#[test]
fn any_json_comes_back_unchanged_and_equals_its_literal() {
    fuzz(
        300,
        |random| random_json(random, 3),
        |value, _| {
            for source in ["x", "[x].map(y, {'k': y})[0].k", "type(x) == map ? x.transformMap(k, v, v) : x"] {
                assert_eq!(eval(source, &[("x", value)]).as_ref(), Ok(value), "{source}");
            }
            let literal = literal(value);
            let source =
                format!("x == {literal} && {literal} == x && x in [{literal}] && {literal} in [x] && x != [x]");
            assert_eq!(eval(&source, &[("x", value)]), Ok(json!(true)), "{source}");
        },
    );
}

fn literal(value: &Value) -> String {
    match value {
        Value::Number(number) if number.is_u64() && !number.is_i64() => format!("{number}u"),
        Value::Array(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        Value::Object(map) => {
            let entries = map.iter().rev().map(|(key, value)| format!("{}: {}", json!(key), literal(value)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}

#[test]
fn json_integers_are_ints_while_they_fit() {
    let n = json!([1, i64::MAX, i64::MAX as u64 + 1, 1.0]);
    assert_eq!(eval("n.map(x, type(x))", &[("n", &n)]), Ok(json!(["int", "int", "uint", "double"])));
    assert_eq!(eval("n[0] + 1", &[("n", &n)]), Ok(json!(2)));
}

#[test]
fn what_json_lacks_follows_the_cel_mapping() {
    for (source, expected) in [
        ("b'\\xff\\x00a'", json!("/wBh")),
        ("timestamp('2024-01-02T03:04:05.5Z')", json!("2024-01-02T03:04:05.5Z")),
        ("timestamp('2024-01-02T03:00:00+02:00')", json!("2024-01-02T01:00:00Z")),
        ("timestamp('2024-01-02T03:00:00+02:00').getHours()", json!(1)),
        ("duration('1m1.5s')", json!("61.5s")),
        ("[0.0 / 0.0, 1.0 / 0.0, -1.0 / 0.0, 2.0]", json!(["NaN", "Infinity", "-Infinity", 2.0])),
        ("{1: 1, 2u: 2, true: 3}", json!({"1": 1, "2": 2, "true": 3})),
        ("[optional.of([]), optional.none()]", json!([[], null])),
        ("[int, type({}), type(ip('::1'))]", json!(["int", "map", "net.IP"])),
        ("[quantity('1.5'), semver('1.2.3'), cidr('::1/64'), url('/a')]", json!(["1500m", "1.2.3", "::1/64", "/a"])),
    ] {
        assert_eq!(eval(source, &[]), Ok(expected), "{source}");
    }
}

#[test]
fn maps_are_walked_in_key_order() {
    let input: Value = serde_json::from_str(r#"{"c": 1, "a": 2, "d": 3, "b": 4}"#).unwrap();
    assert_all_true(
        "m.map(k, k) == ['a', 'b', 'c', 'd']
        m.transformList(k, v, v) == [2, 4, 1, 3]
        {'b': 0, 10: 0, 'a': 0, true: 0, 9u: 0, -1: 0}.map(k, k) == [true, -1, 9u, 10, 'a', 'b']
        m.transformMapEntry(k, v, {v: k}).transformList(k, v, v) == ['c', 'a', 'd', 'b']
        url('/?z=1&y=2&x=3').getQuery().map(k, k) == ['x', 'y', 'z']",
        &[("m", &input)],
    );
}

#[test]
fn a_certificates_expiry_is_a_timestamp() {
    let certificate = json!({"name": "web", "notAfter": "2030-01-01T00:00:00Z"});
    let (list, by_name) = (json!([certificate]), json!({"web": certificate}));
    assert_all_true(
        "certificates.all(c, c.notAfter > timestamp('2029-01-01T00:00:00Z') && c.name == 'web')
        type(params[0].notAfter) == string",
        &[("certificates", &list), ("params", &list)],
    );
    assert_eq!(eval("certificates.web.notAfter.getFullYear()", &[("certificates", &by_name)]), Ok(json!(2030)));
    assert_eq!(eval("certificates", &[("certificates", &list)]), Ok(list.clone()));
}

#[test]
fn a_duration_is_read_whole_or_not_at_all() {
    assert_eq!(
        eval("['0', '-1h30m', '.5s', '1s5µs'].map(d, duration(d))", &[]),
        Ok(json!(["0s", "-5400s", "0.5s", "1.000005s"]))
    );
    for text in ["", "h", "1", "1h30", "1h 30m", "1h2d", "1hour", "1h-30m", "1h1.2.3s", "1e3s"] {
        let message = eval("duration(text)", &[("text", &json!(text))]).unwrap_err().to_string();
        assert!(message.contains("is not a duration"), "{text}: {message}");
    }
}

#[test]
fn a_default_is_evaluated_only_when_needed() {
    assert_all_true(
        "m.?a.orValue(m.absent) == 1
        m.?absent.orValue(m.a) == 1
        m.?a.or(optional.of(1 / 0)).value() == 1
        m.?absent.or(m.?other).orValue(m.?absent.orValue([m.a])) == [1]",
        &[("m", &json!({"a": 1}))],
    );
}

#[test]
fn an_optional_entry_takes_only_an_optional() {
    for source in ["[?1]", "[0, ?m.a]", "{?'k': 1}", "{'j': 0, ?'k': m.a}"] {
        let message = eval(source, &[("m", &json!({"a": 1}))]).unwrap_err().to_string();
        assert!(message.starts_with("expected an optional, found int; read the key with .?key"), "{source}: {message}");
    }
}

#[test]
fn a_search_may_start_at_the_end_of_a_string() {
    assert_all_true(
        "'é.'.indexOf('.', 2) == -1 && ''.indexOf('a', 0) == -1 && 'é.'.indexOf('', 2) == 2
        'é.é.'.lastIndexOf('é.', 4) == 2 && 'é.'.lastIndexOf('a', 2) == -1 && 'é.'.lastIndexOf('', 2) == 2",
        &[],
    );
    assert!(eval("'é.'.indexOf('.', 3)", &[]).is_err() && eval("'é.'.lastIndexOf('.', 3)", &[]).is_err());
}
