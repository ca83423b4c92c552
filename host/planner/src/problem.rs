//! What is wrong with an object, and where.

use std::fmt;

use pilotage_crds::ObjectId;

use crate::text::printable;

/// Makes problems about an object.
pub(crate) trait Blame {
    fn error(&self, field: impl Into<String>, message: impl Into<String>) -> Problem;

    fn warning(&self, field: impl Into<String>, message: impl Into<String>) -> Problem {
        Problem { severity: Severity::Warning, ..self.error(field, message) }
    }
}

impl Blame for ObjectId {
    fn error(&self, field: impl Into<String>, message: impl Into<String>) -> Problem {
        Problem::new(Severity::Error, self.clone(), field, message)
    }
}

/// Whether a problem stops anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Something is held or refused.
    Error,
    /// The result stands, but may not be what was meant.
    Warning,
}

/// A mistake in one field of one object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it stops anything.
    pub severity: Severity,
    /// The object to edit.
    pub object: ObjectId,
    /// The field, as in `spec.listeners[0].port`; empty for the object as a whole.
    pub field: String,
    /// What is wrong, and the fix.
    pub message: String,
}

impl Problem {
    /// A problem in this field of this object.
    pub fn new(severity: Severity, object: ObjectId, field: impl Into<String>, message: impl Into<String>) -> Self {
        Self { severity, object, field: field.into(), message: message.into() }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The field and the message, for a status that is already on the object.
    pub fn detail(&self) -> String {
        if self.field.is_empty() { self.message.clone() } else { format!("{}: {}", self.field, self.message) }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.object, self.detail())
    }
}

/// The path of `key` within the map at `parent`.
pub(crate) fn field_path(parent: &str, key: &str) -> String {
    if key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-') {
        format!("{parent}[{}]", printable(key))
    } else if parent.is_empty() {
        key.to_owned()
    } else {
        format!("{parent}.{key}")
    }
}
