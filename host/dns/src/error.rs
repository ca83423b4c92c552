//! What can go wrong with a whole zone or request. A single name's trouble is in the report instead.

/// A failure, with a message fit for status: it names the fix and holds no credential.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Try again.
    #[error("{0}")]
    Transient(String),
    /// Someone must edit something.
    #[error("{0}")]
    Permanent(String),
}

impl Error {
    /// Whether trying again may be enough.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Transient(_))
    }
}
