//! Reads YAML and JSON manifests into the values that `kubectl` would send, and records the line of every field.
//!
//! Paths become files (`files`), bytes become text (`encoding`), the text is cut into documents (`split`), each
//! document is parsed separately (`parse`, `scalar`), and lists are replaced by their items (`node`).
//!
//! Where this reader would disagree with `kubectl`, it refuses the document. No error quotes the input, because the
//! input may contain a private key.

mod document;
mod emit;
mod encoding;
mod files;
#[cfg(test)]
mod fuzz;
mod node;
mod parse;
mod scalar;
mod split;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
pub use document::Document;
pub use emit::{escape_controls, to_yaml};
use node::Node;
use serde_json::Value;

/// Limits on the input, counted over all files together.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The total size, including what YAML aliases expand to.
    pub bytes: u64,
    /// The number of documents, counting each item of a list and each error.
    pub documents: usize,
    /// How deeply one document may be nested.
    pub nesting: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { bytes: 256 << 20, documents: 200_000, nesting: 100 }
    }
}

/// The documents that were read, and the errors of those that could not be.
#[derive(Debug, Default)]
pub struct Manifests {
    /// The documents, in the order in which they were read.
    pub documents: Vec<Document>,
    /// An error for each file or document that could not be read.
    pub errors: Vec<ReadError>,
    /// Whether the limit on bytes or documents was exceeded. If so, that is the only error, and there are no documents.
    pub limit_exceeded: bool,
}

/// A file or a document that could not be read.
#[derive(Debug)]
pub struct ReadError {
    /// The name of the file.
    pub file: String,
    /// The line, unless the error concerns the whole file.
    pub line: Option<usize>,
    /// How many characters of that line precede the mistake, if that is known.
    pub column: Option<usize>,
    /// What is wrong, and how to fix it.
    pub message: String,
}

/// Reads files, folders, and `-` for standard input.
pub fn read(paths: &[PathBuf], limits: &Limits) -> Manifests {
    Reader::new(limits, true).read(paths)
}

/// Lists the files that [`read`] would open.
pub fn files_in(paths: &[PathBuf]) -> Vec<PathBuf> {
    files::list(paths, &mut Vec::new()).into_iter().map(|source| source.0).collect()
}

/// Reads `text` as though it were the content of a file called `name`.
pub fn read_string(name: &str, text: &str, limits: &Limits) -> Manifests {
    let mut reader = Reader::new(limits, true);
    match reader.add_file(name, text.as_bytes()) {
        Ok(()) => reader.input,
        Err(exceeded) => exceeded.into_manifests(name.to_owned()),
    }
}

/// Reads a file that contains a single value of any shape. A list is returned whole.
pub fn read_value(path: &Path, limits: &Limits) -> anyhow::Result<Value> {
    let mut input = Reader::new(limits, false).read(&[path.into()]);
    if let Some(ReadError { file, line, message, .. }) = input.errors.first() {
        bail!("{file}{}: {message}", line.map(|line| format!(":{line}")).unwrap_or_default());
    }
    ensure!(input.documents.len() <= 1, "{} has {} documents; give one", path.display(), input.documents.len());
    Ok(input.documents.pop().map(|document| document.to_value()).unwrap_or_default())
}

/// The message for an exceeded limit, which stops all reading.
struct LimitExceeded(String);

impl LimitExceeded {
    fn into_manifests(self, file: String) -> Manifests {
        Manifests {
            documents: Vec::new(),
            errors: vec![ReadError { file, line: None, column: None, message: self.0 }],
            limit_exceeded: true,
        }
    }
}

struct Reader<'a> {
    limits: &'a Limits,
    expands_lists: bool,
    /// How much of [`Limits::bytes`] has been used.
    bytes: u64,
    input: Manifests,
}

impl<'a> Reader<'a> {
    fn new(limits: &'a Limits, expands_lists: bool) -> Self {
        Self { limits, expands_lists, bytes: 0, input: Manifests::default() }
    }

    fn read(mut self, paths: &[PathBuf]) -> Manifests {
        for source in files::list(paths, &mut self.input.errors) {
            let file = source.name();
            let result = match source.read(self.limits.bytes - self.bytes) {
                Ok(Some(bytes)) => self.add_file(&file, &bytes),
                Ok(None) => Err(self.too_large()),
                Err(error) => self.add_error(files::unreadable(file.clone(), &error)),
            };
            if let Err(exceeded) = result {
                return exceeded.into_manifests(file);
            }
        }
        self.input
    }

    fn add_file(&mut self, file: &str, bytes: &[u8]) -> Result<(), LimitExceeded> {
        self.count_bytes(bytes.len())?;
        let text = match encoding::decode(bytes) {
            Ok(text) => text,
            Err(error) => return self.add_error(error.in_file(file)),
        };
        for document in split::documents(&text) {
            let (nodes, copied) = match document {
                Ok(document) => parse::parse(&document, self.limits.nesting),
                Err(error) => (Err(error), 0),
            };
            self.count_bytes(copied)?;
            match nodes {
                Ok(nodes) => {
                    for node in nodes {
                        self.add_node(file, node)?;
                    }
                }
                Err(error) => self.add_error(error.in_file(file))?,
            }
        }
        Ok(())
    }

    fn add_node(&mut self, file: &str, node: Node) -> Result<(), LimitExceeded> {
        if self.expands_lists && node.is_list() {
            return node.into_list_items().into_iter().try_for_each(|item| self.add_node(file, item));
        }
        if !node.value.is_null() {
            self.count_document()?;
            self.input.documents.push(Document::new(file.into(), node));
        }
        Ok(())
    }

    fn add_error(&mut self, error: ReadError) -> Result<(), LimitExceeded> {
        self.count_document()?;
        self.input.errors.push(error);
        Ok(())
    }

    fn count_document(&self) -> Result<(), LimitExceeded> {
        let limit = self.limits.documents;
        if self.input.documents.len() + self.input.errors.len() >= limit {
            return Err(LimitExceeded(format!(
                "the input has more than {limit} documents; give fewer, or raise --max-documents"
            )));
        }
        Ok(())
    }

    fn count_bytes(&mut self, bytes: usize) -> Result<(), LimitExceeded> {
        self.bytes += bytes as u64;
        if self.bytes > self.limits.bytes { Err(self.too_large()) } else { Ok(()) }
    }

    fn too_large(&self) -> LimitExceeded {
        let limit = self.limits.bytes;
        LimitExceeded(format!(
            "the input, with aliases expanded, is over {limit} bytes; give less, or raise --max-input-bytes"
        ))
    }
}

/// An error at one line of the file that is being read.
#[derive(Debug)]
struct LineError {
    line: usize,
    column: Option<usize>,
    message: String,
}

impl LineError {
    fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, column: None, message: message.into() }
    }

    fn in_file(self, file: &str) -> ReadError {
        ReadError { file: file.into(), line: Some(self.line), column: self.column, message: self.message }
    }
}
