//! The keys and ids that identify objects.

use std::fmt;

use serde_json::{Value, json};

use crate::Kind;

/// A namespace and a name. The namespace is empty for a cluster-scoped object.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    /// The object's namespace.
    pub namespace: String,
    /// The object's name.
    pub name: String,
}

impl Key {
    /// The key of a namespaced object.
    pub fn new(namespace: impl Into<String>, name: impl Into<String>) -> Self {
        Self { namespace: namespace.into(), name: name.into() }
    }

    /// The key of a cluster-scoped object.
    pub fn global(name: impl Into<String>) -> Self {
        Self::new("", name)
    }

    /// The key in an object's metadata.
    pub fn of(object: &Value) -> Self {
        let field = |name: &str| object["metadata"][name].as_str().unwrap_or_default();
        Self::new(field("namespace"), field("name"))
    }

    /// Reads `namespace/name`.
    pub fn parse(text: &str) -> Option<Self> {
        text.split_once('/').map(|(namespace, name)| Self::new(namespace, name))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.namespace.is_empty() { f.write_str(&self.name) } else { write!(f, "{}/{}", self.namespace, self.name) }
    }
}

/// Identifies one object among all kinds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    /// Its kind.
    pub kind: Kind,
    /// Its namespace and name.
    pub key: Key,
}

impl ObjectId {
    /// The object of this kind with this key.
    pub fn new(kind: Kind, key: Key) -> Self {
        Self { kind, key }
    }

    /// The object's own id, if it is of a kind that Pilotage knows.
    pub fn of(object: &Value) -> Option<Self> {
        Some(Self::new(Kind::of(object)?, Key::of(object)))
    }

    /// Reads `Kind/namespace/name`, for one of these kinds.
    pub fn parse(text: &str, kinds: &[Kind]) -> Option<Self> {
        let (kind, key) = text.split_once('/')?;
        Some(Self::new(*kinds.iter().find(|known| known.name() == kind)?, Key::parse(key)?))
    }

    /// The smallest manifest that has this id.
    pub fn manifest(&self) -> Value {
        let mut manifest = json!({"apiVersion": self.kind.api_version(), "kind": self.kind.name(), "metadata": {"name": self.key.name}});
        if self.kind.is_namespaced() {
            manifest["metadata"]["namespace"] = json!(self.key.namespace);
        }
        manifest
    }

    /// A manifest with these further top-level fields.
    pub fn manifest_with(&self, fields: Value) -> Value {
        let mut manifest = self.manifest();
        if let (Value::Object(manifest), Value::Object(fields)) = (&mut manifest, fields) {
            manifest.extend(fields);
        }
        manifest
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.kind, self.key)
    }
}
