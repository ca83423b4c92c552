//! Compares the engine with the unmodified cel crate, to check that metering and the engine's own lists and maps change
//! no answer.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use cel_interpreter::objects::Key;
use cel_interpreter::{Context, Env, Value as Stock, extensions};
use serde_json::{Value, json};

use super::Symptom::{Avoided, OnlyOursFails, OnlyTheirsFails};
use super::{Answer, Difference, check_against};

static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut env = Env::stdlib();
    for extension in [extensions::strings, extensions::lists, extensions::math, extensions::encoders] {
        env.add_extension(extension).expect("nothing is declared twice");
    }
    Arc::new(env)
});

fn stock(source: &str, variables: &Value) -> Answer {
    let mut context = Context::with_env(ENV.clone());
    for (name, value) in variables.as_object().into_iter().flatten() {
        context.add_variable_from_value(name, from_json(value));
    }
    let program = ENV.compile(source).unwrap_or_else(|errors| panic!("{errors}"));
    to_json(&program.execute(&context).map_err(|error| error.to_string())?)
}

/// The crate's own conversion would make positive integers `uint`.
fn from_json(value: &Value) -> Stock {
    match value {
        Value::Null => Stock::Null,
        Value::Bool(flag) => Stock::Bool(*flag),
        Value::Number(number) => number.as_i64().map_or(Stock::Float(number.as_f64().unwrap_or_default()), Stock::Int),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => items.iter().map(from_json).collect::<Vec<_>>().into(),
        Value::Object(map) => {
            map.iter().map(|(key, it)| (key.clone(), from_json(it))).collect::<HashMap<_, _>>().into()
        }
    }
}

fn to_json(value: &Stock) -> Answer {
    let name = |key: &Key| match key {
        Key::Int(int) => int.to_string(),
        Key::Uint(uint) => uint.to_string(),
        Key::Bool(flag) => flag.to_string(),
        Key::String(text) => text.to_string(),
    };
    Ok(match value {
        Stock::Null => Value::Null,
        Stock::Bool(flag) => json!(flag),
        Stock::Int(int) => json!(int),
        Stock::UInt(uint) => json!(uint),
        Stock::Float(double) if double.is_finite() => json!(double),
        Stock::Float(double) => json!(double.to_string().replace("inf", "Infinity")),
        Stock::String(text) => json!(text),
        Stock::List(items) => items.iter().map(to_json).collect::<Answer>()?,
        Stock::Map(map) => map.map.iter().map(|(key, it)| Ok((name(key), to_json(it)?))).collect::<Answer>()?,
        other => json!(format!("{other:?}")),
    })
}

/// Every one of these differences is deliberate.
const DIFFERENCES: [Difference; 7] = [
    Difference {
        name: "an optional entry takes only an optional",
        example: "[?1]",
        symptom: OnlyOursFails("expected an optional"),
    },
    Difference {
        name: "a search may start at the end",
        example: "'a'.indexOf('a', 1)",
        symptom: OnlyTheirsFails("ndexOf': index out of range"),
    },
    Difference {
        name: "lists can be searched",
        example: "l.indexOf(1)",
        symptom: OnlyTheirsFails("ndexOf' applied to 'list."),
    },
    Difference { name: "a default is evaluated only when needed", example: "m.?a.orValue(m.absent)", symptom: Avoided },
    Difference { name: "a duration is read whole", example: "duration('1h30').getHours()", symptom: Avoided },
    Difference {
        name: "a timestamp is in UTC",
        example: "timestamp('2024-01-02T03:00:00+02:00').getHours()",
        symptom: Avoided,
    },
    Difference { name: "a regular expression's classes are ASCII", example: r"'é'.matches(r'\w')", symptom: Avoided },
];

#[test]
fn metering_changes_no_answer() {
    check_against(1_000, &DIFFERENCES, stock);
}
