//! A cluster with all its fields, as the transform and health hooks see it.

use std::collections::BTreeMap;

use serde::Deserialize;

/// The cluster that an object is delivered to, or a member of a test's fleet.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(default)]
#[non_exhaustive]
pub struct Cluster {
    /// The name of its Secret.
    pub name: String,
    /// The labels of its Secret.
    pub labels: BTreeMap<String, String>,
    /// The annotations of its Secret.
    pub annotations: BTreeMap<String, String>,
    /// Whether the admin offers it to all tenants.
    pub shared: bool,
    /// Whether the gateway was placed on it last time.
    pub placed: bool,
    /// Whether its agent is alive.
    pub ready: bool,
}

impl Cluster {
    /// The value of a label.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.labels.get(key).map(String::as_str)
    }

    /// The value of an annotation.
    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.annotations.get(key).map(String::as_str)
    }

    /// A ready cluster with no labels, for a test.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ready: true, ..Self::default() }
    }

    /// Adds a label.
    #[must_use]
    pub fn with_label(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.labels.insert(key.into(), value.into());
        self
    }

    /// Adds an annotation.
    #[must_use]
    pub fn with_annotation(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.annotations.insert(key.into(), value.into());
        self
    }

    /// Says whether the gateway was placed on it last time.
    #[must_use]
    pub fn with_placed(self, placed: bool) -> Self {
        Self { placed, ..self }
    }
}
