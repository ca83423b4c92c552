//! The conformance cases of the CEL specification.

use std::collections::BTreeSet;

use pilotage_engine::cel::EvalError;
use pilotage_planner::evaluator::FailureKind;
use serde_json::{Value, json};

use crate::{cel, on_engine_stack, test_data};

#[test]
#[ignore = "needs test data cel-spec.jsonl"]
fn every_conformance_case_passes_at_the_default_limits() {
    let cases = test_data("cel-spec.jsonl");
    on_engine_stack(move || {
        let cases: Vec<Value> = cases.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(cases.len(), 1566);
        let failed: Vec<String> =
            cases.iter().filter_map(|case| Some(format!("{}: {}", case["expr"], run(case).err()?))).collect();
        assert!(failed.is_empty(), "{} failed:\n{}", failed.len(), failed.join("\n"));
    });
}

#[test]
#[ignore = "needs test data cel-spec.jsonl"]
fn the_name_check_refuses_only_cases_that_use_undeclared_names() {
    let cases = test_data("cel-spec.jsonl");
    on_engine_stack(move || {
        let cases = cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let refused: BTreeSet<String> = cases
            .filter(|case| case.get("value").is_some())
            .filter(|case| cel().eval_once(case["expr"].as_str().unwrap(), &[], true).is_err())
            .map(|case| case["section"].as_str().unwrap().to_owned())
            .collect();
        assert_eq!(Vec::from_iter(refused), ["functions", "receiver_function_names", "variables"]);
    });
}

fn run(case: &Value) -> Result<(), String> {
    let source = case["expr"].as_str().expect("a case has an expression");
    let result = cel().eval_once(source, &[], false);
    let Some(expected) = case.get("value") else {
        return match result {
            Err(EvalError::Run(failure)) if failure.kind == FailureKind::Error => Ok(()),
            Err(EvalError::Compile(error)) if !error.message.contains("limit") => Ok(()),
            other => Err(format!("expected an error, got {other:?}")),
        };
    };
    // JSON does not distinguish an int from a uint, or a string from bytes, so a second expression checks each type.
    let mut probes = Vec::new();
    let expected = as_json(expected, "result", &mut probes);
    if result.as_ref() != Ok(&expected) {
        return Err(format!("expected {expected}, got {result:?}"));
    }
    let typed = format!("cel.bind(result, {source}\n, {})", probes.join(" && "));
    match cel().eval_once(&typed, &[], false) {
        Ok(Value::Bool(true)) => Ok(()),
        other => Err(format!("{typed} gave {other:?}")),
    }
}

/// Converts a case's typed value to JSON. Adds to `probes` a CEL condition on the type of each part of the value at
/// `path`.
fn as_json(typed: &Value, path: &str, probes: &mut Vec<String>) -> Value {
    let (kind, value) = typed.as_object().and_then(|typed| typed.iter().next()).expect("a value has one type");
    probes.push(format!("type({path}) == {}", if kind == "null" { "null_type" } else { kind }));
    let text = value.as_str().unwrap_or_default();
    let items = value.as_array().into_iter().flatten();
    match kind.as_str() {
        "null" => Value::Null,
        "int" => json!(text.parse::<i64>().expect("an int")),
        "uint" => json!(text.parse::<u64>().expect("a uint")),
        "double" => match text.parse::<f64>().expect("a double") {
            number if number.is_nan() => json!("NaN"),
            f64::INFINITY => json!("Infinity"),
            f64::NEG_INFINITY => json!("-Infinity"),
            number => json!(number),
        },
        "bytes" => {
            let escaped: String = hex::decode(text).expect("hex").iter().map(|byte| format!("\\x{byte:02x}")).collect();
            cel().eval_once(&format!("b'{escaped}'"), &[], false).expect("a bytes literal")
        }
        "list" => items.enumerate().map(|(index, item)| as_json(item, &format!("{path}[{index}]"), probes)).collect(),
        "map" => items
            .map(|pair| {
                let mut key_probes = Vec::new();
                let key = as_json(&pair[0], "key", &mut key_probes);
                probes.push(format!("{path}.exists(key, {} && key == {key})", key_probes[0]));
                let value = as_json(&pair[1], &format!("{path}[{key}]"), probes);
                (key.as_str().map_or_else(|| key.to_string(), str::to_owned), value)
            })
            .collect(),
        _ => value.clone(),
    }
}
