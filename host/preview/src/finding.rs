//! Errors and warnings, located in the user's files.

use std::fmt;

use pilotage_crds::Key;
use pilotage_planner::{Problem, Severity};
use serde::Serialize;

use crate::manifests::{Document, ReadError};

/// An error or a warning, with its place in the files. Users' programs depend on every field of its JSON form.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Finding {
    /// Either `error` or `warning`.
    pub severity: &'static str,
    /// The file, unless the object was read from the hub.
    pub file: Option<String>,
    /// The line in that file, counted from 1.
    pub line: Option<usize>,
    /// The object, as `Kind/namespace/name`.
    pub object: Option<String>,
    /// The path of the field, as in `spec.listeners[0].port`.
    pub field: Option<String>,
    /// What is wrong, and how to fix it.
    pub message: String,
}

impl Finding {
    /// Locates a problem of the planner in the document that its object came from.
    pub(crate) fn from_problem(problem: &Problem, document: Option<&Document>) -> Self {
        Self {
            severity: if problem.severity == Severity::Error { "error" } else { "warning" },
            file: document.map(|document| document.file.clone()),
            line: document.map(|document| document.line_of(&problem.field)),
            object: Some(problem.object.to_string()),
            field: Some(problem.field.clone()).filter(|field| !field.is_empty()),
            message: problem.message.clone(),
        }
    }

    /// Returns an error about a document that is not a valid object.
    pub(crate) fn invalid_document(document: &Document, namespace: &str, field: &str, message: String) -> Self {
        let key = Key::of(document.value());
        let namespace = if key.namespace.is_empty() { namespace } else { &key.namespace };
        Self {
            severity: "error",
            file: Some(document.file.clone()),
            line: Some(document.line_of(field)),
            object: document.value()["kind"].as_str().map(|kind| format!("{kind}/{namespace}/{}", key.name)),
            field: Some(field.to_owned()),
            message,
        }
    }

    /// Returns a warning that concerns no particular object.
    pub fn warning(message: String) -> Self {
        Self { severity: "warning", file: None, line: None, object: None, field: None, message }
    }

    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == "error"
    }
}

impl From<ReadError> for Finding {
    fn from(ReadError { file, line, message, .. }: ReadError) -> Self {
        Self { severity: "error", file: Some(file), line, object: None, field: None, message }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.severity)?;
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        for part in [&self.object, &self.field].into_iter().flatten() {
            write!(f, "{part}: ")?;
        }
        f.write_str(&self.message)
    }
}
