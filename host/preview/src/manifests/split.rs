//! Cuts a file into documents before parsing, so that an error in one document does not hide the others.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::LineError;
use super::emit::escape_controls;

/// The text of one document, ready for the YAML parser.
pub(super) struct DocumentText<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) first_line: usize,
}

/// Returns the documents of a file, which are separated by `---`, or are JSON values that follow each other.
pub(super) fn documents(text: &str) -> impl Iterator<Item = Result<DocumentText<'_>, LineError>> {
    let mut cursor = Cursor { rest: text, line: 1 };
    // The unread rest of the current section, if that section is a series of JSON values.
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
            let body = if is_separator(section) { &section["---".len()..] } else { section };
            if !is_json(body.trim_start()) {
                return Some(yaml(section, first_line));
            }
            json = Cursor { rest: body, line: first_line };
        }
    })
}

/// Refuses YAML that contains U+0085, U+2028 or U+2029. These are line breaks to kubectl but not to the parser or to
/// most editors, so they could hide a field from a preview.
fn yaml(text: &str, first_line: usize) -> Result<DocumentText<'_>, LineError> {
    let line_break = if text.is_ascii() { None } else { text.find(['\u{85}', '\u{2028}', '\u{2029}']) };
    let Some((before, after)) = line_break.map(|at| text.split_at(at)) else {
        return Ok(DocumentText { text: text.into(), first_line });
    };
    let code = after.chars().next().map_or(0, u32::from);
    Err(LineError {
        line: first_line + before.matches('\n').count(),
        column: before.rsplit('\n').next().map(|start| start.chars().count()),
        message: format!("U+{code:04X} is a line break to kubectl; remove it, or write \\u{code:04X} in double quotes"),
    })
}

fn is_separator(line: &str) -> bool {
    line.strip_prefix("---").is_some_and(|rest| rest.starts_with([' ', '\t', '\n']))
}

/// Returns the length up to the next `---`. A `---` that follows `%YAML` or `%TAG` belongs to the same document.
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

/// Whether the text is meant as JSON, even if it is broken, rather than as flow-style YAML.
fn is_json(text: &str) -> bool {
    if !text.starts_with(['{', '[']) {
        return false;
    }
    match json_length(text) {
        Ok(length) => text[length..].trim_start().chars().next().is_none_or(|next| matches!(next, '{' | '[')),
        // Several objects that each start a line cannot be YAML, so this is a stream of JSON values.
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

    fn take_json(&mut self) -> Result<DocumentText<'a>, LineError> {
        let first_line = self.line;
        match json_length(self.rest) {
            Ok(length) => {
                // The YAML parser reads JSON too, after two changes. Tabs, which valid JSON has only as white space,
                // become spaces. Characters that YAML forbids in strings become escapes.
                let text = self.take(length);
                let is_plain = text.bytes().all(|byte| byte != b'\t' && byte < 0x7f);
                let text = if is_plain { text.into() } else { escape_controls(&text.replace('\t', " ")).into() };
                Ok(DocumentText { text, first_line })
            }
            Err(error) => {
                // Skip to the next line that starts an object, searching from the line of the error.
                let lines = self.rest.split_inclusive('\n').enumerate();
                let broken =
                    lines.take_while(|(index, line)| *index < (error.line().max(2) - 1) || !line.starts_with('{'));
                self.take(broken.map(|(_, line)| line.len()).sum());
                let text = error.to_string();
                let reason = text.split(" at line ").next().unwrap_or_default();
                let line = (first_line + error.line().max(1) - 1).min(self.line - 1).max(first_line);
                Err(LineError::new(line, format!("invalid JSON: {reason}; check the quotes, commas and brackets")))
            }
        }
    }
}
