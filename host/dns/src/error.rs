//! Errors that affect a whole zone or request. A failure of a single name goes in the sync's report instead.

/// A failure, with a message fit for status: it names the fix and holds no credential.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The same request may succeed later.
    #[error("{0}")]
    Transient(String),
    /// The request will keep failing until someone changes a setting.
    #[error("{0}")]
    Permanent(String),
}

impl Error {
    /// Whether trying again may be enough.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Transient(_))
    }
}

impl From<pilotage_egress::Error> for Error {
    fn from(error: pilotage_egress::Error) -> Self {
        match error {
            pilotage_egress::Error::Refused(message) => Self::Permanent(message),
            pilotage_egress::Error::Resolver(message) => Self::Transient(message),
        }
    }
}
