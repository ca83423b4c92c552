//! Writes YAML that both `kubectl` and our reader read back unchanged.
//!
//! The reader's rules for scalars decide what needs quotes. A general YAML library follows other rules.

use serde_json::Value;

use super::scalar;

/// YAML requires a `?` before a key of more than 1,024 characters.
const MAX_PLAIN_KEY_LENGTH: usize = 1000;

/// Formats a value as one YAML document, without `---` and with a final line feed.
pub fn to_yaml(value: &Value) -> String {
    let mut out = String::new();
    write(&mut out, value, 0);
    out
}

/// Appends `value` at the current position. Any further lines are indented by `indent` spaces.
fn write(out: &mut String, value: &Value, indent: usize) {
    let margin = " ".repeat(indent);
    match value {
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                out.extend([if index > 0 { &margin } else { "" }, "- "]);
                write(out, item, indent + 2);
            }
        }
        Value::Object(map) if !map.is_empty() => {
            for (index, (key, child)) in map.iter().enumerate() {
                let key = inline(key);
                let key = if key.len() > MAX_PLAIN_KEY_LENGTH { format!("? {key}\n{margin}") } else { key };
                out.extend([if index > 0 { &margin } else { "" }, &key, ":"]);
                match child {
                    Value::Array(items) if !items.is_empty() => out.extend(["\n  ", &margin]),
                    Value::Object(map) if !map.is_empty() => out.extend(["\n  ", &margin]),
                    _ => out.push(' '),
                }
                write(out, child, indent + 2);
            }
        }
        Value::String(text) if indent > 0 && fits_block_scalar(text) => {
            out.push_str(if text.ends_with('\n') { "|\n" } else { "|-\n" });
            for line in text.lines() {
                out.extend([if line.is_empty() { "" } else { &margin }, line, "\n"]);
            }
        }
        Value::String(text) => out.extend([&inline(text), "\n"]),
        other => out.extend([&other.to_string(), "\n"]),
    }
}

fn needs_escape(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

fn fits_block_scalar(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with([' ', '\n'])
        && !text.ends_with("\n\n")
        && text.lines().all(|line| !line.ends_with(' '))
        && text.chars().all(|character| character == '\n' || !needs_escape(character))
}

fn inline(text: &str) -> String {
    let is_plain = text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '/')
        && text.chars().all(|character| character.is_ascii_alphanumeric() || " -_./:=,@+".contains(character))
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && scalar::plain(text).is_none();
    if is_plain {
        return text.into();
    }
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            _ if needs_escape(character) => quoted.push_str(&format!("\\u{:04X}", u32::from(character))),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Escapes the characters that JSON allows in a string, but that YAML forbids or a terminal may obey.
pub fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7f}'..='\u{9f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
                escaped += &format!("\\u{:04x}", u32::from(character))
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
