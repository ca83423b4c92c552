//! Makes a test file of a snapshot.

use serde_json::{Value, json};

use super::{API_VERSION, KIND};
use crate::snapshot::Snapshot;

impl Snapshot {
    /// A test file with one case, which expects these clusters, or else the result that the snapshot has now.
    pub fn as_test(&self, clusters: Option<&[String]>) -> Value {
        let mut expect = json!({"clusters": clusters.unwrap_or(&self.clusters)});
        if let (None, Some(failure)) = (clusters, &self.failure) {
            expect["failure"] = failure.clone();
        }
        let name = if clusters.is_some() { "goes where it should" } else { "goes where it went" };
        json!({
            "apiVersion": API_VERSION,
            "kind": KIND,
            "namespace": self.gateway.namespace,
            "gateway": self.gateway.to_string(),
            "objects": self.documents,
            "cases": [{"name": format!("{} {name}", self.gateway.name), "expect": expect}],
        })
    }
}
