//! References from one object to another.

use pilotage_crds::names::GATEWAY_GROUP;
use pilotage_crds::{Key, Kind, ObjectId};
use serde_json::Value;

use crate::json::items;
use crate::manifest::ManifestExt;

/// Any of Gateway API's references: to a Secret, a parent, a policy's target, a kind of route and so on. They share
/// their field names, and differ in which fields are required and in their defaults.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObjectRef<'a>(pub &'a Value);

impl<'a> ObjectRef<'a> {
    /// Views each item of a list as a reference.
    pub fn list(list: &'a Value) -> impl ExactSizeIterator<Item = Self> + Clone + use<'a> {
        items(list).iter().map(Self)
    }

    /// The API group.
    pub fn group(self) -> Option<&'a str> {
        self.0["group"].as_str()
    }

    /// The kind.
    pub fn kind(self) -> Option<&'a str> {
        self.0["kind"].as_str()
    }

    /// The name.
    pub fn name(self) -> Option<&'a str> {
        self.0["name"].as_str()
    }

    /// The namespace. Without one, the reference stays in the namespace of the object that has it.
    pub fn namespace(self) -> Option<&'a str> {
        self.0["namespace"].as_str()
    }

    /// The name of the listener that a parent reference is limited to.
    pub fn section_name(self) -> Option<&'a str> {
        self.0["sectionName"].as_str()
    }

    /// The port that a parent reference is limited to.
    pub fn port(self) -> Option<u64> {
        self.0["port"].as_u64()
    }

    /// The key of the object that this names, when it stands in an object of `own_namespace`.
    pub fn key(self, own_namespace: &str) -> Option<Key> {
        Some(Key::new(self.namespace().unwrap_or(own_namespace), self.name()?))
    }

    /// Whichever of `kinds` this names, with its group spelt out.
    pub fn kind_among(self, kinds: &[Kind]) -> Option<Kind> {
        kinds.iter().copied().find(|kind| self.group() == Some(kind.group()) && self.kind() == Some(kind.name()))
    }

    /// The Gateway or the ListenerSet that a parent reference names. Its group and kind default to a Gateway's.
    pub fn parent(self, own_namespace: &str) -> Option<ObjectId> {
        let kind = match (self.group().unwrap_or(GATEWAY_GROUP), self.kind().unwrap_or("Gateway")) {
            (GATEWAY_GROUP, "Gateway") => Kind::Gateway,
            (GATEWAY_GROUP, "ListenerSet") => Kind::ListenerSet,
            _ => return None,
        };
        Some(ObjectId::new(kind, self.key(own_namespace)?))
    }
}

/// Turns a JSON Pointer into a spec into the path that messages give.
pub(crate) fn field_of(pointer: &str) -> String {
    pointer.split('/').skip(2).fold("spec".to_owned(), |path, part| match part.parse::<usize>() {
        Ok(index) => format!("{path}[{index}]"),
        Err(_) => format!("{path}.{part}"),
    })
}

/// Finds the references in the spec of a whole object.
pub trait ReferencesExt {
    /// A policy's `targetRefs` and its `targetRef`.
    fn target_refs(&self) -> impl Iterator<Item = ObjectRef<'_>>;
    /// A route's `parentRefs`.
    fn parent_refs(&self) -> impl Iterator<Item = ObjectRef<'_>>;
    /// The `from` of a ReferenceGrant: the kinds and namespaces that may refer to its objects.
    fn granted_from(&self) -> impl Iterator<Item = ObjectRef<'_>>;
    /// The `to` of a ReferenceGrant: the objects in its namespace that may be referred to.
    fn granted_to(&self) -> impl Iterator<Item = ObjectRef<'_>>;
}

impl ReferencesExt for Value {
    fn target_refs(&self) -> impl Iterator<Item = ObjectRef<'_>> {
        ObjectRef::list(&self.spec()["targetRefs"]).chain(self.spec().get("targetRef").map(ObjectRef))
    }

    fn parent_refs(&self) -> impl Iterator<Item = ObjectRef<'_>> {
        ObjectRef::list(&self.spec()["parentRefs"])
    }

    fn granted_from(&self) -> impl Iterator<Item = ObjectRef<'_>> {
        ObjectRef::list(&self.spec()["from"])
    }

    fn granted_to(&self) -> impl Iterator<Item = ObjectRef<'_>> {
        ObjectRef::list(&self.spec()["to"])
    }
}
