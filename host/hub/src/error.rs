//! How a reconcile ends.

use std::time::Duration;

/// A failure after which the queue retries the reconcile, with backoff.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Api(#[from] pilotage_client::Error),
    #[error("{0}")]
    Other(String),
}

impl Error {
    /// Whether the object already exists, or has changed since the cache saw it.
    pub(crate) fn is_conflict(&self) -> bool {
        matches!(self, Self::Api(error) if error.is_conflict())
    }

    /// Whether the object, its namespace or its kind does not exist.
    pub(crate) fn is_not_found(&self) -> bool {
        matches!(self, Self::Api(error) if error.is_not_found())
    }

    /// Whether the namespace in which an object was to be created does not exist.
    pub(crate) fn is_missing_namespace(&self) -> bool {
        matches!(self, Self::Api(error) if error.is_missing_namespace())
    }

    /// Whether a write was dropped because this replica is not the leader.
    pub(crate) fn is_fenced(&self) -> bool {
        matches!(self, Self::Api(error) if error.is_fenced())
    }
}

/// `Ok(Some(delay))` requeues the work after that delay. `Ok(None)` waits until something changes.
pub(crate) type ReconcileResult = Result<Option<Duration>, Error>;
