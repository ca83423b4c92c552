//! A cluster with all its fields, as the transform and health hooks see it.

use std::collections::BTreeMap;

use serde::Deserialize;

/// The value of a time that was never recorded.
pub(crate) const EPOCH: &str = "1970-01-01T00:00:00Z";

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
    /// What its agent reports, such as `allocatable-cpu`.
    pub properties: BTreeMap<String, String>,
    /// Only the placement hook sees these, so they are set only in a test's fleet.
    #[serde(skip)]
    pub(crate) standing: Option<(String, String)>,
    #[serde(skip)]
    pub(crate) gateways: Vec<String>,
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

    /// The value of a property.
    pub fn property(&self, key: &str) -> Option<&str> {
        self.properties.get(key).map(String::as_str)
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

    /// Adds a property.
    #[must_use]
    pub fn with_property(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.properties.insert(key.into(), value.into());
        self
    }

    /// Sets the gateway's state there, and when that began.
    #[must_use]
    pub fn with_state(self, state: impl Into<String>, since: impl Into<String>) -> Self {
        Self { standing: Some((state.into(), since.into())), ..self }
    }

    /// Adds an earlier gateway of the tenant's.
    #[must_use]
    pub fn with_gateway(mut self, name: impl Into<String>) -> Self {
        self.gateways.push(name.into());
        self.gateways.sort();
        self
    }

    /// Says whether the gateway was placed on it last time.
    #[must_use]
    pub fn with_placed(self, placed: bool) -> Self {
        Self { placed, ..self }
    }
}
