//! Builds values from the YAML parser's events, enforcing the limits on nesting and on alias expansion.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;
use serde_saphyr::granit_parser::{
    ErrorKind, Event, Options, Parser, ScalarStyle, ScanError, StrInput, StructureStyle, Tag,
};

use super::LineError;
use super::node::Node;
use super::scalar::{self, Scalar};
use super::split::DocumentText;

/// The hard limit on nesting, which no flag can raise, because this module and its callers walk values recursively.
const MAX_NESTING: usize = 500;
/// How far the parser looks ahead for the end of a key. YAML allows 1,024 characters, but JSON keys can be longer.
const MAX_KEY_LENGTH: usize = 64 << 10;
/// The approximate memory of one value in bytes, not counting its text.
const BYTES_PER_VALUE: usize = 64;
/// Anchors and aliases may copy this many bytes, plus `COPY_FACTOR` times the length of the document.
const COPY_ALLOWANCE: usize = 8 << 20;
const COPY_FACTOR: usize = 32;
/// The anchor ID that the parser gives to a node without an anchor.
const NO_ANCHOR: usize = 0;

/// Parses the text. Also returns how many bytes were copied for anchors and aliases, even if parsing fails.
pub(super) fn parse(document: &DocumentText<'_>, nesting: usize) -> (Result<Vec<Node>, LineError>, usize) {
    let nesting = nesting.min(MAX_NESTING);
    let mut options = Options::default();
    options.emit_comments = false;
    options.simple_key_max_lookahead = MAX_KEY_LENGTH;
    (options.flow_nesting_limit, options.block_nesting_limit) = (nesting + 1, nesting + 1);
    let mut builder = Builder {
        parser: Parser::new_from_str_with_options(&document.text, options),
        text: &document.text,
        first_line: document.first_line,
        line: document.first_line,
        column: 0,
        brackets: 0,
        nesting,
        anchors: HashMap::new(),
        copied: 0,
        copy_limit: COPY_ALLOWANCE + COPY_FACTOR * document.text.len(),
    };
    (builder.documents().map_err(|error| explain_no_break_space(document, error)), builder.copied)
}

/// Replaces a syntax error with a clearer one if its line, or the line before, has a no-break space where YAML needs a
/// plain space. That is common in text pasted from a web page.
fn explain_no_break_space(document: &DocumentText<'_>, error: LineError) -> LineError {
    let mut near =
        (document.first_line..=error.line).zip(document.text.lines()).filter(|(line, _)| line + 1 >= error.line);
    match near.find(|(_, text)| text.contains(":\u{a0}") || text.trim_start_matches([' ', '-']).starts_with('\u{a0}')) {
        Some((line, text)) => LineError {
            column: text.chars().position(|character| character == '\u{a0}'),
            ..LineError::new(line, "invalid YAML: a no-break space (U+00A0); replace it with a plain space")
        },
        None => error,
    }
}

struct Builder<'a> {
    parser: Parser<'a, StrInput<'a>>,
    text: &'a str,
    first_line: usize,
    /// The line of the most recent event.
    line: usize,
    /// How many characters of that line precede the event.
    column: usize,
    /// How many flow-style collections (`[...]` or `{...}`) are open.
    brackets: usize,
    nesting: usize,
    anchors: HashMap<usize, Node>,
    copied: usize,
    copy_limit: usize,
}

impl<'a> Builder<'a> {
    fn documents(&mut self) -> Result<Vec<Node>, LineError> {
        let mut documents = Vec::new();
        loop {
            match self.next()? {
                Event::StreamEnd => return Ok(documents),
                event if event.is_node() => documents.push(self.node(event, 0)?),
                _ => {}
            }
        }
    }

    fn next(&mut self) -> Result<Event<'a>, LineError> {
        let Some(next) = self.parser.next_event() else { return Ok(Event::StreamEnd) };
        let (event, span) = next.map_err(|error| self.syntax_error(&error))?;
        self.line = self.first_line + span.start.line().saturating_sub(1);
        self.column = span.start.col();
        match &event {
            Event::SequenceStart(StructureStyle::Flow, ..) | Event::MappingStart(StructureStyle::Flow, ..) => {
                self.brackets += 1
            }
            Event::SequenceStart(..) | Event::MappingStart(..) if self.brackets > 0 => self.brackets += 1,
            Event::SequenceEnd | Event::MappingEnd => self.brackets = self.brackets.saturating_sub(1),
            Event::Scalar(text, ScalarStyle::Plain, ..) if self.brackets > 0 => {
                let rest = span.end.byte_offset().and_then(|end| self.text.get(end..)).unwrap_or_default();
                check_within_brackets(text, rest).map_err(|message| self.error(message))?;
            }
            _ => {}
        }
        Ok(event)
    }

    /// Builds the value that begins with `event` and lies inside `depth` collections.
    fn node(&mut self, event: Event<'a>, depth: usize) -> Result<Node, LineError> {
        let (line, anchor) = (self.line, event.anchor_id());
        let node = match event {
            Event::Scalar(text, style, _, tag) => {
                let value = resolve(&text, style, tag.as_deref()).and_then(Scalar::into_value);
                Node::scalar(value.map_err(|message| self.error(message))?, line)
            }
            Event::Alias(id) => self.alias(id, depth)?,
            _ if depth >= self.nesting => return Err(self.error(self.too_deep())),
            Event::SequenceStart(..) => Node::sequence(self.items(depth + 1)?, line),
            Event::MappingStart(..) => Node::mapping(self.entries(depth + 1)?, line),
            _ => return Err(self.error("the document ends too early; complete it")),
        };
        if let Some(id) = anchor {
            self.count_bytes(measure(&node.value).0)?;
            self.anchors.insert(id, node.clone());
        }
        Ok(node)
    }

    fn items(&mut self, depth: usize) -> Result<Vec<Node>, LineError> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                Event::SequenceEnd => return Ok(items),
                event => items.push(self.node(event, depth)?),
            }
        }
    }

    /// Builds the entries of a mapping. As in kubectl, a repeated key or a merge (`<<`) overrides what came before it.
    fn entries(&mut self, depth: usize) -> Result<BTreeMap<String, Node>, LineError> {
        let mut entries = BTreeMap::new();
        loop {
            let key = match self.next()? {
                Event::MappingEnd => return Ok(entries),
                Event::Scalar(text, ScalarStyle::Plain, _, None) if text == "<<" => None,
                event => Some(self.key(event, depth)?),
            };
            let line = self.line;
            let event = self.next()?;
            let mut node = self.node(event, depth)?;
            if let Some(key) = key {
                node.lines.line = line;
                entries.insert(key, node);
                continue;
            }
            let sources = if node.value.is_array() { node.into_items() } else { vec![node] };
            for source in sources.into_iter().rev() {
                if !source.value.is_object() {
                    return Err(LineError::new(line, "`<<` merges only mappings; give it one, or a list of them"));
                }
                entries.extend(source.into_entries());
            }
        }
    }

    fn key(&mut self, event: Event<'a>, depth: usize) -> Result<String, LineError> {
        let key = match event {
            Event::Scalar(text, style, NO_ANCHOR, tag) => {
                resolve(&text, style, tag.as_deref()).and_then(|scalar| scalar.into_key(&text))
            }
            event => match self.node(event, depth)?.value {
                Value::String(text) => Ok(text),
                Value::Bool(truth) => Ok(truth.to_string()),
                Value::Null => Scalar::Null.into_key(""),
                // kubectl's spelling of the key depends on how the number was written, which the value does not record.
                Value::Number(_) => {
                    Err("a key with an anchor or an alias cannot be a number; put the number in quotes".into())
                }
                Value::Array(_) | Value::Object(_) => {
                    Err("a key cannot be a list or a mapping; quote it, or if this is a template, render it first"
                        .into())
                }
            },
        };
        key.map_err(|message| self.error(message))
    }

    fn alias(&mut self, id: usize, depth: usize) -> Result<Node, LineError> {
        let anchored =
            self.anchors.get(&id).ok_or_else(|| self.error("this alias is inside its own anchor; move it out"))?;
        let (size, height) = measure(&anchored.value);
        if depth + height > self.nesting {
            return Err(self.error(self.too_deep()));
        }
        self.count_bytes(size)?;
        let mut node = self.anchors[&id].clone();
        node.lines.line = self.line;
        Ok(node)
    }

    fn count_bytes(&mut self, size: usize) -> Result<(), LineError> {
        self.copied += size;
        if self.copied > self.copy_limit {
            return Err(self.error("aliases expand to far more than the document's own size; use fewer of them"));
        }
        Ok(())
    }

    fn error(&self, message: impl Into<String>) -> LineError {
        LineError { line: self.line, column: Some(self.column), message: message.into() }
    }

    fn too_deep(&self) -> String {
        let flag = if self.nesting < MAX_NESTING { ", or raise --max-input-nesting" } else { "" };
        format!("the document is nested more than {} deep; flatten it{flag}", self.nesting)
    }

    fn syntax_error(&self, error: &ScanError) -> LineError {
        let message = match error.kind() {
            ErrorKind::RecursionLimitExceeded => self.too_deep(),
            ErrorKind::UnknownAnchor => {
                "this alias has no anchor before it; add one, or quote a value that starts with *".into()
            }
            kind => format!("invalid YAML: {kind}; check the indentation, quotes and brackets"),
        };
        let marker = error.marker();
        LineError { line: self.first_line + marker.line().saturating_sub(1), column: Some(marker.col()), message }
    }
}

/// Refuses unquoted text in brackets that the parser (YAML 1.2) and kubectl (YAML 1.1) would read differently.
fn check_within_brackets(text: &str, rest: &str) -> Result<(), &'static str> {
    if text.starts_with('?') {
        return Err("within brackets, kubectl takes a leading `?` for the mark of a key; put the text in quotes");
    }
    if !text.is_empty() && rest.trim_start().strip_prefix(':').is_some_and(|rest| rest.starts_with([',', ']', '}'])) {
        return Err("within brackets, kubectl takes a last `:` for part of the text; add a space after it, or quotes");
    }
    Ok(())
}

fn resolve(text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Result<Scalar, String> {
    match tag {
        Some(tag) => scalar::tagged(&tag.suffix_in_namespace("tag:yaml.org,2002:").unwrap_or_default(), text),
        None => {
            let special = if style == ScalarStyle::Plain { scalar::plain(text) } else { None };
            Ok(special.unwrap_or_else(|| Scalar::Text(text.into())))
        }
    }
}

/// Returns the approximate size of a value in bytes, and its depth of nesting.
fn measure(value: &Value) -> (usize, usize) {
    let add = |(size, height): (usize, usize), (key, child): (usize, &Value)| {
        let (child_size, child_height) = measure(child);
        (size + key + child_size, height.max(child_height + 1))
    };
    match value {
        Value::Array(items) => items.iter().map(|item| (0, item)).fold((BYTES_PER_VALUE, 1), add),
        Value::Object(map) => {
            map.iter().map(|(key, child)| (BYTES_PER_VALUE + key.len(), child)).fold((BYTES_PER_VALUE, 1), add)
        }
        other => (BYTES_PER_VALUE + other.as_str().map_or(0, str::len), 0),
    }
}
