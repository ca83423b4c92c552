//! Reads manifests into the values that `kubectl` would send, with the line of every field.
//!
//! Paths become files (`files`), bytes become text (`encoding`), text is cut into documents (`split`),
//! each is parsed alone (`parse`, `scalar`), and lists give way to their items. No error quotes the
//! input, which may hold a key.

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
pub(crate) use emit::to_yaml;
use node::{Lines, Node};
use serde_json::Value;

/// How much input is accepted, over all files together.
#[derive(Clone, Debug)]
pub(crate) struct Limits {
    /// What aliases expand to counts too.
    pub(crate) bytes: u64,
    pub(crate) documents: usize,
    pub(crate) nesting: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { bytes: 256 << 20, documents: 200_000, nesting: 100 }
    }
}

/// What was read. Past the limit on bytes or documents, it has that error alone.
#[derive(Debug, Default)]
pub(crate) struct Input {
    pub(crate) documents: Vec<Document>,
    pub(crate) errors: Vec<ReadError>,
    /// Whether a limit ended the reading.
    pub(crate) is_cut_short: bool,
}

/// A document that is not empty, or an item of a list.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub(crate) value: Value,
    pub(crate) file: String,
    pub(crate) line: usize,
    lines: Lines,
}

impl Document {
    /// The line of a field such as `spec.listeners[0].port` or `metadata.labels[a.b/c]`, or else of
    /// its nearest ancestor.
    pub(crate) fn line_of(&self, field: &str) -> usize {
        self.lines.find(&self.value, field).1.line
    }

    /// One of its fields, as a document.
    pub(crate) fn part(&self, field: &str) -> Self {
        let (value, lines) = self.lines.find(&self.value, field);
        Self { value: value.clone(), file: self.file.clone(), line: lines.line, lines: lines.clone() }
    }

    /// A document that was made from this one, and is blamed on its first line.
    pub(crate) fn standing_for(&self, value: Value) -> Self {
        Self { value, file: self.file.clone(), line: self.line, lines: Lines::at(self.line) }
    }
}

/// A file or a document that could not be read.
#[derive(Debug)]
pub(crate) struct ReadError {
    pub(crate) file: String,
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
}

/// Reads files, folders, and `-` for standard input.
pub(crate) fn read(paths: &[PathBuf], limits: &Limits) -> Input {
    Reader::new(limits, true).read(paths)
}

/// The files that [`read`] would open.
pub(crate) fn files_in(paths: &[PathBuf]) -> Vec<PathBuf> {
    files::list(paths, &mut Vec::new()).into_iter().map(|source| source.0).collect()
}

/// Reads text as though it were the file `name`.
pub(crate) fn read_string(name: &str, text: &str, limits: &Limits) -> Input {
    let mut reader = Reader::new(limits, true);
    reader.add_file(name, text.into()).map_or_else(|refusal| refusal.into_input(name.to_owned()), |()| reader.input)
}

/// Reads a file that has one value, of any shape.
pub(crate) fn read_value(path: &Path, limits: &Limits) -> anyhow::Result<Value> {
    let mut input = Reader::new(limits, false).read(&[path.into()]);
    if let Some(ReadError { file, line, message }) = input.errors.first() {
        bail!("{file}{}: {message}", line.map(|line| format!(":{line}")).unwrap_or_default());
    }
    ensure!(input.documents.len() <= 1, "{} has {} documents; give one", path.display(), input.documents.len());
    Ok(input.documents.pop().map(|document| document.value).unwrap_or_default())
}

/// A limit that ends all reading.
struct Refusal(String);

impl Refusal {
    fn into_input(self, file: String) -> Input {
        Input {
            documents: Vec::new(),
            errors: vec![ReadError { file, line: None, message: self.0 }],
            is_cut_short: true,
        }
    }
}

struct Reader<'a> {
    limits: &'a Limits,
    opens_lists: bool,
    bytes: u64,
    input: Input,
}

impl<'a> Reader<'a> {
    fn new(limits: &'a Limits, opens_lists: bool) -> Self {
        Self { limits, opens_lists, bytes: 0, input: Input::default() }
    }

    fn read(mut self, paths: &[PathBuf]) -> Input {
        for source in files::list(paths, &mut self.input.errors) {
            let file = source.name();
            let outcome = match source.read(self.limits.bytes - self.bytes) {
                Ok(Some(bytes)) => self.add_file(&file, bytes),
                Ok(None) => Err(self.too_large()),
                Err(error) => self.add_error(&file, None, files::unreadable(&error)),
            };
            if let Err(refusal) = outcome {
                return refusal.into_input(file);
            }
        }
        self.input
    }

    fn add_file(&mut self, file: &str, bytes: Vec<u8>) -> Result<(), Refusal> {
        self.charge(bytes.len())?;
        let text = match encoding::decode(bytes) {
            Ok(text) => text,
            Err(fault) => return self.add_error(file, Some(fault.line), fault.message),
        };
        for piece in split::pieces(&text) {
            let parsed = piece.map(|piece| parse::parse(&piece, self.limits.nesting));
            let (nodes, copied) = parsed.unwrap_or_else(|fault| (Err(fault), 0));
            self.charge(copied)?;
            match nodes {
                Ok(nodes) => nodes.into_iter().try_for_each(|node| self.add_node(file, node))?,
                Err(fault) => self.add_error(file, Some(fault.line), fault.message)?,
            }
        }
        Ok(())
    }

    fn add_node(&mut self, file: &str, node: Node) -> Result<(), Refusal> {
        if self.opens_lists && node.is_list() {
            return node.into_list_items().into_iter().try_for_each(|item| self.add_node(file, item));
        }
        if !node.value.is_null() {
            self.count_one()?;
            let Node { value, lines } = node;
            self.input.documents.push(Document { value, file: file.into(), line: lines.line, lines });
        }
        Ok(())
    }

    fn add_error(&mut self, file: &str, line: Option<usize>, message: String) -> Result<(), Refusal> {
        self.count_one()?;
        self.input.errors.push(ReadError { file: file.into(), line, message });
        Ok(())
    }

    fn count_one(&self) -> Result<(), Refusal> {
        let limit = self.limits.documents;
        if self.input.documents.len() + self.input.errors.len() >= limit {
            return Err(Refusal(format!(
                "the input has more than {limit} documents; give fewer, or raise --max-documents"
            )));
        }
        Ok(())
    }

    fn charge(&mut self, bytes: usize) -> Result<(), Refusal> {
        self.bytes += bytes as u64;
        if self.bytes > self.limits.bytes { Err(self.too_large()) } else { Ok(()) }
    }

    fn too_large(&self) -> Refusal {
        let limit = self.limits.bytes;
        Refusal(format!(
            "the input, with aliases expanded, is over {limit} bytes; give less, or raise --max-input-bytes"
        ))
    }
}

/// What is wrong at a line of the file being read.
#[derive(Debug)]
struct Fault {
    line: usize,
    message: String,
}
