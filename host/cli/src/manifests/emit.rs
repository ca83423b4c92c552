//! Writes YAML that `kubectl` and the reader both read back unchanged. What needs quotes is decided
//! by the reader's own rules for scalars, which general YAML writers do not share.

use serde_json::Value;

use super::scalar;

/// YAML allows a key of 1,024 characters without a `?` before it.
const LONGEST_PLAIN_KEY: usize = 1000;

/// One document, without `---`, ending in a line feed.
pub(crate) fn to_yaml(value: &Value) -> String {
    let mut out = String::new();
    write(&mut out, value, 0);
    out
}

/// Writes from the current position; further lines start at `indent`.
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
                let key = if key.len() > LONGEST_PLAIN_KEY { format!("? {key}\n{margin}") } else { key };
                out.extend([if index > 0 { &margin } else { "" }, &key, ":"]);
                match child {
                    Value::Array(items) if !items.is_empty() => out.extend(["\n  ", &margin]),
                    Value::Object(map) if !map.is_empty() => out.extend(["\n  ", &margin]),
                    _ => out.push(' '),
                }
                write(out, child, indent + 2);
            }
        }
        Value::String(text) if indent > 0 && suits_a_block(text) => {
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

fn suits_a_block(text: &str) -> bool {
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
