//! Builds values from the parser's events, within the limits on nesting and aliases.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;
use serde_saphyr::granit_parser::{
    ErrorKind, Event, Options, Parser, ScalarStyle, ScanError, StrInput, StructureStyle, Tag,
};

use super::Fault;
use super::node::Node;
use super::scalar::{self, Scalar};
use super::split::Piece;

/// Values are walked by recursion, here and by callers, so no flag may raise the nesting past this.
const DEEPEST: usize = 500;
/// JSON does not share YAML's limit of 1,024 characters. The parser buffers this far ahead.
const LONGEST_KEY: usize = 64 << 10;
/// What a value costs beside its text, roughly in bytes of memory.
const VALUE_WEIGHT: usize = 64;
/// A document's anchors and aliases may copy this much, and `COPY_FACTOR` times its own length.
const COPY_ALLOWANCE: usize = 8 << 20;
const COPY_FACTOR: usize = 32;

/// The piece's documents, and the weight that was copied for anchors and aliases.
pub(super) fn parse(piece: &Piece<'_>, nesting: usize) -> (Result<Vec<Node>, Fault>, usize) {
    let nesting = nesting.min(DEEPEST);
    let mut options = Options::default();
    options.emit_comments = false;
    options.simple_key_max_lookahead = LONGEST_KEY;
    (options.flow_nesting_limit, options.block_nesting_limit) = (nesting + 1, nesting + 1);
    let mut builder = Builder {
        parser: Parser::new_from_str_with_options(&piece.text, options),
        text: &piece.text,
        first_line: piece.first_line,
        line: piece.first_line,
        brackets: 0,
        nesting,
        anchors: HashMap::new(),
        copied: 0,
        copy_limit: COPY_ALLOWANCE + COPY_FACTOR * piece.text.len(),
    };
    (builder.documents().map_err(|fault| blame_no_break_space(piece, fault)), builder.copied)
}

/// Text pasted from a web page has spaces that are none to YAML, and the parser stumbles on that line or the next.
fn blame_no_break_space(piece: &Piece<'_>, fault: Fault) -> Fault {
    let mut near = (piece.first_line..=fault.line).zip(piece.text.lines()).filter(|(line, _)| line + 1 >= fault.line);
    match near.find(|(_, text)| text.contains(":\u{a0}") || text.trim_start_matches([' ', '-']).starts_with('\u{a0}')) {
        Some((line, _)) => {
            Fault { line, message: "invalid YAML: a no-break space (U+00A0); replace it with a plain space".into() }
        }
        None => fault,
    }
}

struct Builder<'a> {
    parser: Parser<'a, StrInput<'a>>,
    text: &'a str,
    first_line: usize,
    /// Of the last event.
    line: usize,
    /// How many collections in flow style are open.
    brackets: usize,
    nesting: usize,
    anchors: HashMap<usize, Node>,
    copied: usize,
    copy_limit: usize,
}

impl<'a> Builder<'a> {
    fn documents(&mut self) -> Result<Vec<Node>, Fault> {
        let mut documents = Vec::new();
        loop {
            match self.next()? {
                Event::StreamEnd => return Ok(documents),
                event if event.is_node() => documents.push(self.node(event, 0)?),
                _ => {}
            }
        }
    }

    fn next(&mut self) -> Result<Event<'a>, Fault> {
        let Some(next) = self.parser.next_event() else { return Ok(Event::StreamEnd) };
        let (event, span) = next.map_err(|error| self.syntax_fault(&error))?;
        self.line = self.first_line + span.start.line().saturating_sub(1);
        match &event {
            Event::SequenceStart(StructureStyle::Flow, ..) | Event::MappingStart(StructureStyle::Flow, ..) => {
                self.brackets += 1
            }
            Event::SequenceStart(..) | Event::MappingStart(..) if self.brackets > 0 => self.brackets += 1,
            Event::SequenceEnd | Event::MappingEnd => self.brackets = self.brackets.saturating_sub(1),
            Event::Scalar(text, ScalarStyle::Plain, ..) if self.brackets > 0 => {
                let rest = span.end.byte_offset().and_then(|end| self.text.get(end..)).unwrap_or_default();
                check_within_brackets(text, rest).map_err(|message| self.fault(message))?;
            }
            _ => {}
        }
        Ok(event)
    }

    /// The value that begins with `event`, inside `depth` collections.
    fn node(&mut self, event: Event<'a>, depth: usize) -> Result<Node, Fault> {
        let (line, anchor) = (self.line, event.anchor_id());
        let node = match event {
            Event::Scalar(text, style, _, tag) => {
                let value = resolve(&text, style, tag.as_deref()).and_then(Scalar::into_value);
                Node::scalar(value.map_err(|message| self.fault(message))?, line)
            }
            Event::Alias(id) => self.alias(id, depth)?,
            _ if depth >= self.nesting => return Err(self.fault(self.too_deep())),
            Event::SequenceStart(..) => Node::sequence(self.items(depth + 1)?, line),
            Event::MappingStart(..) => Node::mapping(self.entries(depth + 1)?, line),
            _ => return Err(self.fault("the document ends too early; complete it")),
        };
        if let Some(id) = anchor {
            self.charge(measure(&node.value).0)?;
            self.anchors.insert(id, node.clone());
        }
        Ok(node)
    }

    fn items(&mut self, depth: usize) -> Result<Vec<Node>, Fault> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                Event::SequenceEnd => return Ok(items),
                event => items.push(self.node(event, depth)?),
            }
        }
    }

    /// As in kubectl, whatever comes later wins: a repeated key, and a merge too.
    fn entries(&mut self, depth: usize) -> Result<BTreeMap<String, Node>, Fault> {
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
                    return Err(Fault {
                        line,
                        message: "`<<` merges only mappings; give it one, or a list of them".into(),
                    });
                }
                entries.extend(source.into_entries());
            }
        }
    }

    fn key(&mut self, event: Event<'a>, depth: usize) -> Result<String, Fault> {
        let scalar = match event {
            Event::Scalar(text, style, 0, tag) => resolve(&text, style, tag.as_deref()),
            event => match self.node(event, depth)?.value {
                Value::String(text) => Ok(Scalar::Text(text)),
                Value::Array(_) | Value::Object(_) => {
                    Err("a key cannot be a list or a mapping; quote it, or if this is a template, render it first"
                        .into())
                }
                other => resolve(&other.to_string(), ScalarStyle::Plain, None),
            },
        };
        scalar.and_then(Scalar::into_key).map_err(|message| self.fault(message))
    }

    fn alias(&mut self, id: usize, depth: usize) -> Result<Node, Fault> {
        let anchored =
            self.anchors.get(&id).ok_or_else(|| self.fault("this alias is inside its own anchor; move it out"))?;
        let (weight, height) = measure(&anchored.value);
        if depth + height > self.nesting {
            return Err(self.fault(self.too_deep()));
        }
        self.charge(weight)?;
        let mut node = self.anchors[&id].clone();
        node.lines.line = self.line;
        Ok(node)
    }

    fn charge(&mut self, weight: usize) -> Result<(), Fault> {
        self.copied += weight;
        if self.copied > self.copy_limit {
            return Err(self.fault("aliases expand to far more than the document's own size; use fewer of them"));
        }
        Ok(())
    }

    fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { line: self.line, message: message.into() }
    }

    fn too_deep(&self) -> String {
        let flag = if self.nesting < DEEPEST { ", or raise --max-input-nesting" } else { "" };
        format!("the document is nested more than {} deep; flatten it{flag}", self.nesting)
    }

    fn syntax_fault(&self, error: &ScanError) -> Fault {
        let message = match error.kind() {
            ErrorKind::RecursionLimitExceeded => self.too_deep(),
            ErrorKind::UnknownAnchor => {
                "this alias has no anchor before it; add one, or quote a value that starts with *".into()
            }
            kind => format!("invalid YAML: {kind}; check the indentation, quotes and brackets"),
        };
        Fault { line: self.first_line + error.marker().line().saturating_sub(1), message }
    }
}

/// Refuses the unquoted text to which the parser's YAML 1.2 and kubectl's 1.1 give different meanings.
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

/// A value's weight, and how many collections deep it is.
fn measure(value: &Value) -> (usize, usize) {
    let add = |(weight, height): (usize, usize), (key, child): (usize, &Value)| {
        let (child_weight, child_height) = measure(child);
        (weight + key + child_weight, height.max(child_height + 1))
    };
    match value {
        Value::Array(items) => items.iter().map(|item| (0, item)).fold((VALUE_WEIGHT, 1), add),
        Value::Object(map) => {
            map.iter().map(|(key, child)| (VALUE_WEIGHT + key.len(), child)).fold((VALUE_WEIGHT, 1), add)
        }
        other => (VALUE_WEIGHT + other.as_str().map_or(0, str::len), 0),
    }
}
