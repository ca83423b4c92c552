//! Cuts a file into documents before parsing, so that a fault in one does not hide the others.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::Fault;
use crate::output::escape_controls;

/// The text of one document, as YAML.
pub(super) struct Piece<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) first_line: usize,
}

pub(super) fn pieces(text: &str) -> impl Iterator<Item = Result<Piece<'_>, Fault>> {
    let mut cursor = Cursor { rest: text, line: 1 };
    // What is left of a section that is a run of JSON values.
    let mut json = Cursor { rest: "", line: 1 };
    std::iter::from_fn(move || {
        loop {
            json.skip_blanks();
            if !json.rest.is_empty() {
                return Some(json.take_json());
            }
            if cursor.rest.is_empty() {
                return None;
            }
            let first_line = cursor.line;
            let section = cursor.take(section_length(cursor.rest));
            let body = section.strip_prefix("---").filter(|_| is_separator(section)).unwrap_or(section);
            if !is_json(body.trim_start()) {
                return Some(yaml(section, first_line));
            }
            json = Cursor { rest: body, line: first_line };
        }
    })
}

/// To kubectl three more characters end a line, as in YAML 1.1. To the parser, and to most editors, they do not, so
/// one of them could hide a field from a plan.
fn yaml(text: &str, first_line: usize) -> Result<Piece<'_>, Fault> {
    let unseen = if text.is_ascii() { None } else { text.find(['\u{85}', '\u{2028}', '\u{2029}']) };
    let Some((before, after)) = unseen.map(|at| text.split_at(at)) else {
        return Ok(Piece { text: text.into(), first_line });
    };
    let code = after.chars().next().map_or(0, u32::from);
    Err(Fault {
        line: first_line + before.matches('\n').count(),
        message: format!("U+{code:04X} is a line break to kubectl; remove it, or write \\u{code:04X} in double quotes"),
    })
}

fn is_separator(line: &str) -> bool {
    line.strip_prefix("---").is_some_and(|rest| rest.starts_with([' ', '\t', '\n']))
}

/// Up to the next `---`, unless that one ends this document's directives.
fn section_length(text: &str) -> usize {
    let (mut length, mut in_directives) = (0, false);
    for line in text.split_inclusive('\n') {
        if length > 0 && is_separator(line) && !in_directives {
            break;
        }
        if !line.trim_start().is_empty() && !line.trim_start().starts_with('#') {
            in_directives = line.starts_with("%YAML") || line.starts_with("%TAG");
        }
        length += line.len();
    }
    length
}

/// Whether this is JSON, perhaps broken, and not YAML in flow style.
fn is_json(text: &str) -> bool {
    if !text.starts_with(['{', '[']) {
        return false;
    }
    match json_length(text) {
        Ok(length) => text[length..].trim_start().chars().next().is_none_or(|next| matches!(next, '{' | '[')),
        // YAML has no place for a second object that starts a line after the first has ended one.
        Err(_) => text.contains("}\n{") || text.contains("\n{\""),
    }
}

fn json_length(text: &str) -> serde_json::Result<usize> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next().transpose()?;
    Ok(values.byte_offset())
}

struct Cursor<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.matches('\n').count();
        taken
    }

    fn skip_blanks(&mut self) {
        self.take(self.rest.len() - self.rest.trim_start().len());
    }

    fn take_json(&mut self) -> Result<Piece<'a>, Fault> {
        let first_line = self.line;
        match json_length(self.rest) {
            Ok(length) => {
                // In valid JSON a raw tab is only ever white space, which YAML is choosier about. And its
                // strings may hold characters that YAML takes only as escapes.
                let text = self.take(length);
                let is_plain = text.bytes().all(|byte| byte != b'\t' && byte < 0x7f);
                let text = if is_plain { text.into() } else { escape_controls(&text.replace('\t', " ")).into() };
                Ok(Piece { text, first_line })
            }
            Err(error) => {
                // Go on with the next object that starts a line, from the line of the fault.
                let lines = self.rest.split_inclusive('\n').enumerate();
                let broken =
                    lines.take_while(|(index, line)| *index < (error.line().max(2) - 1) || !line.starts_with('{'));
                self.take(broken.map(|(_, line)| line.len()).sum());
                let text = error.to_string();
                let reason = text.split(" at line ").next().unwrap_or_default();
                let line = (first_line + error.line().max(1) - 1).min(self.line - 1).max(first_line);
                Err(Fault { line, message: format!("invalid JSON: {reason}; check the quotes, commas and brackets") })
            }
        }
    }
}
