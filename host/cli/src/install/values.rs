//! The chart's values: merges the user's files and `--set` flags over the chart's defaults, as Helm does.

use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Context, ensure};
use pilotage_planner::check_schema;
use pilotage_preview::manifests::{Limits, read_value};
use serde_json::{Value, json};

use crate::flags::pair;

static DEFAULTS: LazyLock<Value> = LazyLock::new(|| chart_file(include_str!("../../chart/values.yaml")));

static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let mut schema = chart_file(include_str!("../../chart/values.schema.json"));
    to_open_api(&mut schema);
    schema
});

#[derive(clap::Args)]
#[command(next_help_heading = "Chart values")]
pub(crate) struct ValueFlags {
    /// A file with values of the Helm chart. Repeatable
    #[arg(short = 'f', long = "values", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// One value, as in hub.replicas=3 or dns.nameServers={a,b}. Repeatable, and wins over the files
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = assignment)]
    assignments: Vec<Value>,
}

impl ValueFlags {
    /// Returns the user's values in order of precedence, the highest last.
    pub(crate) fn layers(&self) -> anyhow::Result<Vec<Value>> {
        let mut layers = Vec::new();
        for file in &self.files {
            let layer = read_value(file, &Limits::default())?;
            if !layer.is_null() {
                layers.push(layer);
            }
            // Check after each file, so that an error names the file that caused it.
            merge(&layers).with_context(|| file.display().to_string())?;
        }
        layers.extend(self.assignments.iter().cloned());
        Ok(layers)
    }
}

/// Merges `layers` over the defaults and checks the result. As in Helm, maps are merged, lists are replaced, and null
/// removes a default.
pub(super) fn merge(layers: &[Value]) -> anyhow::Result<Value> {
    let mut values = DEFAULTS.clone();
    for layer in layers {
        ensure!(layer.is_object(), "the values must be a map, as in the chart's values.yaml");
        json_patch::merge(&mut values, layer);
    }
    let problems = check_schema(&SCHEMA, &values);
    ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(values)
}

/// Parses one `--set` flag into a layer. As in Helm, `\.` is a dot within a key.
fn assignment(text: &str) -> Result<Value, String> {
    let (path, value) = pair(text)?;
    let scalar = |text: &str| match serde_json::from_str::<Value>(text) {
        Ok(value) if value.is_boolean() || value.is_null() || value.is_i64() => value,
        _ => json!(text),
    };
    let value = match value.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        Some(list) => list.split_terminator(',').map(scalar).collect(),
        None => scalar(&value),
    };
    // NUL is a safe placeholder for an escaped dot, because a command-line argument cannot contain it.
    let path = path.replace("\\.", "\0");
    let keys: Vec<_> = path.rsplit('.').map(|key| key.replace('\0', ".")).collect();
    if keys.len() > Limits::default().nesting || keys.iter().any(|key| key.is_empty() || key.contains('[')) {
        return Err("give keys with dots between them, as in hub.replicas; a list is set whole, as in {a,b}".into());
    }
    Ok(keys.into_iter().fold(value, |value, key| json!({key: value})))
}

/// Removes `additionalProperties: false` from the chart's JSON Schema. Our OpenAPI check refuses unknown fields anyway.
fn to_open_api(schema: &mut Value) {
    if let Value::Object(fields) = schema {
        fields.retain(|key, value| key != "additionalProperties" || value.is_object());
        fields.values_mut().for_each(to_open_api);
    }
}

pub(super) fn chart_file(yaml: &str) -> Value {
    serde_saphyr::from_str(yaml).expect("the chart's files are YAML")
}

/// Whether a Helm template's `if` treats this value as true.
pub(super) fn is_set(value: &Value) -> bool {
    ![Value::Null, json!(false), json!(""), json!([]), json!({})].contains(value)
}

/// Sets the field of `object`, but only if the value [`is_set`].
pub(super) fn insert_if_set(object: &mut Value, field: &str, value: &Value) {
    if is_set(value) {
        object[field] = value.clone();
    }
}

/// Turns a value into command-line flags: one for each item of a list, one for a non-empty string, and one for `true`.
pub(super) fn flags(name: &str, value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(|item| flags(name, item)).collect(),
        Value::String(text) if !text.is_empty() => vec![format!("--{name}={text}")],
        Value::Bool(true) => vec![format!("--{name}")],
        _ => Vec::new(),
    }
}
