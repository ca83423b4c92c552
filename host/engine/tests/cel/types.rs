//! The type checker, as a policy's author meets it.

use pilotage_crds::CelVariable;
use pilotage_planner::evaluator::{CompileError, Evaluator, Hook, Meter, ResultKind, Source};
use pilotage_planner::shape::Shape;
use serde_json::{Value, json};

use crate::{assert_refusals, cel};

fn params() -> Value {
    json!({"blocked": [10, 20], "regions": ["eu"], "factor": 2, "unset": null, "prices": {"eu": 1, "us": 1.5}})
}

/// Checks an expression of a placement policy, and evaluates it with nothing but `params`.
fn checked(text: &str, variables: &[(&str, &str)], result: ResultKind) -> Result<Option<Value>, CompileError> {
    let variable =
        |(name, expression): &(&str, &str)| CelVariable { name: (*name).into(), expression: (*expression).into() };
    let (variables, params) = (Vec::from_iter(variables.iter().map(variable)), params());
    let inputs = [Hook::Placement.inputs(&[]), vec![("now", Shape::Timestamp)]].concat();
    let source =
        Source { variables: &variables, params: Some(&params), result, ..Source::new(Hook::Placement, text, inputs) };
    Ok(cel().compile(&source)?.eval(&[("params", &params)], &mut Meter::default()).ok())
}

const MISTAKES: &[(&str, &str)] = &[
    (
        r#"cluster.placed ? 1 ^+ "a" : 1"#,
        r#"cannot apply "+" to int and string; convert with int(), double() or string()"#,
    ),
    (
        "!(cluster.labels.cost ^in params.blocked)",
        "this is never true: a string cannot equal an int; put the value in params in quotes, or convert with string()",
    ),
    ("gateway.metadata.?^lables", r#"metadata has no field "lables"; did you mean "labels"?"#),
    (
        "gateway.spec.listeners.all(l, l.^hostnme != '')",
        r#"an item of listeners has no field "hostnme"; did you mean "hostname"?"#,
    ),
    ("params.prices[cluster.name] ^/ 2", "this drops the remainder for only some values; convert with double()"),
    ("params.^regoins", r#"the map has no key "regoins"; did you mean "regions"?"#),
    ("cluster.labels.cost ^== 12", "this is never true: a string cannot equal an int; convert with int() or string()"),
    (
        "cluster.labels.?region ^!= 'eu'",
        "this is always true: an optional cannot equal a string; unwrap the optional with orValue()",
    ),
    (
        "cluster.labels.region ^== params.regions",
        "this is never true: a string cannot equal a list; to look for an item in a list, use in",
    ),
    (
        "cluster.properties.nodes ^> 3",
        r#"cannot apply ">" to string and int; convert with int(), double() or string()"#,
    ),
    ("cluster.name ^? 1 : 2", "a condition must be a bool, not a string"),
    ("now - cluster.since ^> 60", r#"cannot apply ">" to duration and int"#),
    (
        "cluster.gateways.^sum()",
        r#"cannot apply "sum" to items that are a string; convert each with int() or double()"#,
    ),
    ("'%d'.^format([cluster.name])", "%d takes a number, not a string; use %s, or convert it"),
    (
        "cluster.labels.?cost.orValue(0) ^+ 1",
        r#"cannot apply "+" to string and int; convert with int(), double() or string(); the value can be an int or a string, so give it one type, or wrap it in dyn()"#,
    ),
    ("JSONPatch{op: 'add', ^pth: '/a'}", r#"JSONPatch has no field "pth"; its fields are op, path, from, value"#),
];

#[test]
fn a_type_error_in_any_branch_gets_its_fix_and_a_caret() {
    let error = |text: &str| checked(text, &[], ResultKind::Any).err().map(|error| error.message).unwrap_or_default();
    assert_refusals(MISTAKES, error);
}

#[test]
fn what_can_work_is_accepted() {
    for (text, expected) in [
        ("params.factor * 1.5", json!(3.0)),
        ("params.prices.map(key, params.prices[key] * 2)", json!([2, 3.0])),
        ("params.?absent.orValue(7)", json!(7)),
        ("has(params.absent) ? params.absent + 1 : 0", json!(0)),
        ("params.unset == null ? 0 : params.unset + 1", json!(0)),
        ("type(params.factor) == string ? params.factor.size() : 0", json!(0)),
        ("dyn('1') == 1", json!(false)),
        ("[duration('1s')].filter(d, false).sum() + duration('2s')", json!("2s")),
        ("[JSONPatch{op: 'remove', path: '/a'}]", json!([{"op": "remove", "path": "/a"}])),
        ("Object{spec: Object.spec{?a: optional.none(), b: 1}}", json!({"spec": {"b": 1}})),
    ] {
        assert_eq!(checked(text, &[], ResultKind::Any), Ok(Some(expected)), "{text}");
    }
}

#[test]
fn the_result_is_checked_in_every_branch() {
    let first_line = |text, result| checked(text, &[], result).unwrap_err().message.lines().next().unwrap().to_owned();
    assert_eq!(
        first_line("cluster.placed ? true : 1", ResultKind::Bool),
        "the result must be a bool, and can be an int"
    );
    assert_eq!(
        first_line("cluster.labels.cost", ResultKind::Number),
        "the result must be a number, and is a string; convert it with double()"
    );
    assert_eq!(first_line("['a']", ResultKind::Maps), "each operation must be a map or a JSONPatch, not a string");
}

#[test]
fn variables_are_typed_in_order_and_their_errors_count_only_where_read() {
    let optional = [("bonus", "params.bonus")];
    assert_eq!(checked("has(params.bonus) ? variables.bonus : 0", &optional, ResultKind::Any), Ok(Some(json!(0))));
    assert_eq!(checked("params.factor / 2", &optional, ResultKind::Any), Ok(Some(json!(1))));

    let variables = [("broken", "1 / 0"), ("two", "params.factor"), ("four", "variables.two * 2")];
    assert_eq!(checked("true ? variables.four : variables.broken", &variables, ResultKind::Any), Ok(Some(json!(4))));
    assert_eq!(checked("variables.broken", &variables, ResultKind::Any), Ok(None));

    let refusal = |text, variables| {
        let error = checked(text, variables, ResultKind::Any).unwrap_err();
        (error.variable, error.message.lines().next().unwrap().to_owned())
    };
    assert_eq!(refusal("variables.four.size()", &variables), (None, r#"cannot apply "size" to int"#.to_owned()));
    assert_eq!(refusal("variables.tow", &variables).1, r#"cel.variables has no "tow"; did you mean "two"?"#);
    assert_eq!(
        refusal("1", &[("a", "variables.b"), ("b", "1")]),
        (Some(0), r#"a variable can read only those before it; move "b" up"#.to_owned())
    );
}
