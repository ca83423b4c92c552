//! One document of the input, with the line of every field.
//!
//! A document is kept as JSON text, which takes about a tenth of the memory of its parsed value. Most documents are read
//! once, into the planner's catalog, and are never looked at again.

use std::sync::OnceLock;

use pilotage_crds::reads_back;
use serde_json::Value;

use super::node::{Lines, Node};

/// One non-empty YAML or JSON document, or one item of a list.
#[derive(Clone, Debug)]
pub struct Document {
    /// The name of the file, for messages.
    pub file: String,
    /// The line at which the document starts, counted from 1.
    pub line: usize,
    json: Box<str>,
    parsed: OnceLock<Value>,
    lines: Lines,
}

impl Document {
    pub(super) fn new(file: String, Node { value, lines }: Node) -> Self {
        let json = value.to_string();
        let parsed = if reads_back(&json) { OnceLock::new() } else { value.into() };
        Self { file, line: lines.line, json: json.into(), parsed, lines }
    }

    /// The value that `kubectl` would send. It stays in memory from the first call on.
    pub fn value(&self) -> &Value {
        self.parsed.get_or_init(|| self.to_value())
    }

    /// Like [`Self::value`], for a caller that passes over every document once. Nothing stays in memory.
    pub fn to_value(&self) -> Value {
        let parse = || serde_json::from_str(&self.json).expect("the text was made from a value of this depth");
        self.parsed.get().cloned().unwrap_or_else(parse)
    }

    /// Returns the line of a field such as `spec.listeners[0].port` or `metadata.labels[a.b/c]`. For a field that is
    /// absent, returns the line of its nearest ancestor.
    pub fn line_of(&self, field: &str) -> usize {
        self.lines.find(self.value(), field).1.line
    }

    /// Returns one field as a document of its own, with its line numbers.
    pub(crate) fn field_as_document(&self, field: &str) -> Self {
        let (value, lines) = self.lines.find(self.value(), field);
        Self::new(self.file.clone(), Node { value: value.clone(), lines: lines.clone() })
    }

    /// Returns a document with a generated value. Problems in any of its fields are reported at this document's first
    /// line.
    pub fn with_generated_value(&self, value: Value) -> Self {
        Self::new(self.file.clone(), Node::scalar(value, self.line))
    }

    /// Sets `metadata.namespace`, or with `None` removes it. The other fields keep their lines.
    pub(crate) fn with_namespace(self, namespace: Option<&str>) -> Self {
        let (line, value) = (self.line, self.to_value());
        let mut fields = Node { value, lines: self.lines }.into_entries();
        if let Some(metadata) = fields.get_mut("metadata").filter(|metadata| metadata.value.is_object()) {
            let at = metadata.lines.line;
            let mut entries = std::mem::replace(metadata, Node::scalar(Value::Null, at)).into_entries();
            entries.remove("namespace");
            entries.extend(namespace.map(|namespace| ("namespace".to_owned(), Node::scalar(namespace.into(), at))));
            *metadata = Node::mapping(entries, at);
        }
        Self::new(self.file, Node::mapping(fields, line))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::manifests::{Limits, read_string};

    #[test]
    fn a_document_of_any_permitted_depth_reads_back_whole() {
        for depth in [1, 126, 127, 128, 129, 200] {
            let text = format!("a: {}1.0{}", "[".repeat(depth - 1), "]".repeat(depth - 1));
            let read = read_string("deep.yaml", &text, &Limits { nesting: 500, ..Limits::default() });
            let leaf = read.documents[0].value().pointer(&format!("/a{}", "/0".repeat(depth - 1)));
            assert_eq!(leaf.and_then(|leaf| leaf.as_f64()), Some(1.0), "at depth {depth}");
        }
    }

    #[test]
    fn a_key_that_the_json_parser_reserves_reads_back_unchanged() {
        let value = json!({"a": {"$serde_json::private::RawValue": 1}});
        assert_eq!(read_string("odd.json", &value.to_string(), &Limits::default()).documents[0].to_value(), value);
    }

    #[test]
    fn a_default_namespace_leaves_the_other_fields_at_their_lines() {
        let mut read = read_string("web.yaml", "metadata:\n  name: web\n  uid: x\nspec: {}\n", &Limits::default());
        let document = read.documents.remove(0).with_namespace(Some("shop"));
        assert_eq!(document.value()["metadata"], json!({"name": "web", "namespace": "shop", "uid": "x"}));
        assert_eq!(["metadata.name", "metadata.uid", "spec"].map(|field| document.line_of(field)), [2, 3, 4]);

        let generated = document.with_generated_value(document.to_value()).with_namespace(None);
        assert_eq!(*generated.value(), json!({"metadata": {"name": "web", "uid": "x"}, "spec": {}}));
    }
}
