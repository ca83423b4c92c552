//! The error of a request to an API server.

use std::error::Error as _;
use std::fmt::Write as _;

const FENCED: &str = "this replica is not the leader";

/// A failed request, or a connection that cannot be set up.
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot {step}: {cause}")]
pub struct Error {
    step: String,
    cause: String,
    /// The HTTP status, if the API server answered.
    code: Option<u16>,
}

impl Error {
    pub(crate) fn new(step: impl Into<String>, cause: impl ToString) -> Self {
        Self { step: step.into(), cause: cause.to_string(), code: None }
    }

    pub(crate) fn fenced(step: String) -> Self {
        Self::new(step, FENCED)
    }

    pub(crate) fn from_kube(step: impl Into<String>, error: &kube::Error) -> Self {
        if let kube::Error::Api(status) = error {
            return Self { code: Some(status.code), ..Self::new(step, status.message.trim()) };
        }
        let mut cause = error.to_string();
        for source in std::iter::successors(error.source(), |source| (*source).source()) {
            if !cause.contains(&source.to_string()) {
                let _ = write!(cause, ": {source}");
            }
        }
        Self::new(step, cause)
    }

    /// Whether the object, its namespace or its kind does not exist.
    pub fn is_not_found(&self) -> bool {
        self.code == Some(404)
    }

    /// Whether a create failed because the namespace does not exist.
    pub fn is_missing_namespace(&self) -> bool {
        self.is_not_found() && self.cause.starts_with("namespaces ")
    }

    /// Whether the object already exists, or has changed since it was read.
    pub fn is_conflict(&self) -> bool {
        self.code == Some(409)
    }

    /// Whether the credentials are not valid, or do not allow the request.
    pub fn is_denied(&self) -> bool {
        matches!(self.code, Some(401 | 403))
    }

    /// Whether the server does not know the credentials at all.
    pub fn is_unauthenticated(&self) -> bool {
        self.code == Some(401)
    }

    /// Whether the write was abandoned because the client's fence is closed.
    pub fn is_fenced(&self) -> bool {
        self.code.is_none() && self.cause == FENCED
    }

    /// Whether the request failed without an answer from the API server.
    pub fn is_unreachable(&self) -> bool {
        self.code.is_none()
    }
}
