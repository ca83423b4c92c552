//! Writes YAML for reviewers: a map or a list that fits on its line stays on it, and well-known fields come first.
//!
//! The YAML library gives every field a line, which would make the output files three times as long.

use serde_json::{Map, Value};

const WIDTH: usize = 120;

/// These fields come first, in this order. The others follow by name.
const LEADING_FIELDS: [&str; 10] =
    ["apiVersion", "kind", "name", "metadata", "plan", "placement", "deliveries", "spec", "gateways", "records"];

pub(crate) fn write(document: &Value) -> String {
    block(document, 0).join("\n") + "\n"
}

/// The lines of a value in block style, without their common `indent`.
fn block(value: &Value, indent: usize) -> Vec<String> {
    let mut lines = Vec::new();
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            for (field, value) in in_order(fields) {
                let line = format!("{}: {}", string(field), flow(value));
                if fits(&line, value, indent) {
                    lines.push(line);
                } else {
                    lines.push(format!("{}:", string(field)));
                    lines.extend(block(value, indent + 2).iter().map(|line| format!("  {line}")));
                }
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for item in items {
                let line = format!("- {}", flow(item));
                if fits(&line, item, indent) {
                    lines.push(line);
                } else {
                    let markers = std::iter::once("- ").chain(std::iter::repeat("  "));
                    lines.extend(markers.zip(block(item, indent + 2)).map(|(marker, line)| format!("{marker}{line}")));
                }
            }
        }
        _ => lines.push(flow(value)),
    }
    lines
}

fn fits(line: &str, value: &Value, indent: usize) -> bool {
    indent + line.len() <= WIDTH || !(value.is_object() || value.is_array())
}

fn flow(value: &Value) -> String {
    match value {
        Value::Object(fields) => {
            let entries =
                in_order(fields).into_iter().map(|(field, value)| format!("{}: {}", string(field), flow(value)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(flow)).join(", ")),
        Value::String(text) => string(text),
        scalar => scalar.to_string(),
    }
}

fn in_order(fields: &Map<String, Value>) -> Vec<(&String, &Value)> {
    let mut fields = Vec::from_iter(fields);
    let rank = |field: &str| LEADING_FIELDS.iter().position(|leading| *leading == field).unwrap_or(usize::MAX);
    fields.sort_by_key(|(field, _)| (rank(field), *field));
    fields
}

/// Quotes a string unless no YAML reader could take it for anything else.
fn string(text: &str) -> String {
    const KEYWORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    let is_plain = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && !text.ends_with(' ')
        && text.chars().all(|character| character.is_ascii_alphanumeric() || " ./_-=()".contains(character))
        && !KEYWORDS.contains(&text.to_ascii_lowercase().as_str());
    if is_plain {
        text.to_owned()
    } else if text.contains('"') && !text.contains(char::is_control) {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        Value::from(text).to_string()
    }
}
