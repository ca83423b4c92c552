//! What is wrong with an object, and where.

use std::fmt;

use pilotage_crds::ObjectId;
use pilotage_model::text::printable;

/// Builds a [`Problem`] from the id of the object that has it.
pub(crate) trait ProblemExt {
    fn error(&self, field: impl Into<String>, message: impl Into<String>) -> Problem;

    fn warning(&self, field: impl Into<String>, message: impl Into<String>) -> Problem {
        Problem { severity: Severity::Warning, ..self.error(field, message) }
    }
}

impl ProblemExt for ObjectId {
    fn error(&self, field: impl Into<String>, message: impl Into<String>) -> Problem {
        Problem::new(Severity::Error, self.clone(), field, message)
    }
}

/// Whether a problem stops anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Something is held or refused.
    Error,
    /// The result is used, but may not be what the user meant.
    Warning,
}

/// A mistake in one field of one object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    /// Whether the problem stops anything.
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

    /// The field and the message without the object's name, for that object's own status.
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

/// Why one part of an object cannot work, with the reason that its Gateway API condition gets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FieldError {
    pub(crate) reason: &'static str,
    pub(crate) field: String,
    pub(crate) message: String,
}

impl FieldError {
    pub(crate) const REF_NOT_PERMITTED: &str = "RefNotPermitted";
    pub(crate) const HOSTNAME_NOT_PERMITTED: &str = "HostnameNotPermitted";

    pub(crate) fn new(reason: &'static str, field: impl Into<String>, message: impl Into<String>) -> Self {
        Self { reason, field: field.into(), message: message.into() }
    }
}
