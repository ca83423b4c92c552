//! A snapshot: the inputs of one gateway's decision, as manifests that give the same decision anywhere.
//!
//! A Secret is in it with only the facts that a plan needs, such as a certificate's names and dates.

pub(crate) mod header;

use serde_json::Value;

/// One gateway's inputs, and what came of them.
pub struct Snapshot {
    /// The header, and then the objects.
    pub documents: Vec<Value>,
    /// Whether the documents were found to give the result that they were taken from. They do not if that depends on
    /// what other gateways have of the shared clusters' names or of the tenant's quotas.
    pub is_faithful: bool,
    pub(crate) gateway: pilotage_crds::Key,
    pub(crate) clusters: Vec<String>,
    /// The first error, in the form of a test's `failure`.
    pub(crate) failure: Option<Value>,
}
