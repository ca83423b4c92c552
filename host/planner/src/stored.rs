//! The form in which the catalog keeps an object.

use jiff::Timestamp;
use pilotage_model::{ManifestExt, Meta};
use serde_json::Value;

/// A parsed object, with the metadata and the status that the hub needs in order to write to it.
#[derive(Clone)]
pub struct Stored<T> {
    /// The object's metadata.
    pub meta: Meta,
    /// The object's status.
    pub status: Value,
    /// The part of the object that decisions depend on.
    pub item: T,
}

impl<T> Stored<T> {
    pub(crate) fn new(object: &Value, item: T) -> Self {
        Self { meta: Meta::of(object), status: object.status().clone(), item }
    }

    /// The creation time, by which older objects come first. An object that has none, as in a file, counts as the newest.
    pub fn seniority(&self) -> Timestamp {
        self.meta.created.unwrap_or(Timestamp::MAX)
    }
}
