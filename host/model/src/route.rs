//! The spec of an HTTPRoute or a GRPCRoute.

use pilotage_crds::{Key, Kind};
use serde_json::Value;

use crate::json::items;
use crate::manifest::ManifestExt;
use crate::reference::ObjectRef;

/// A view of the spec of a route.
#[derive(Clone, Copy, Debug)]
pub struct RouteSpec<'a>(&'a Value);

/// A route's reference to something that gets its requests, or copies of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backend {
    /// Where the reference is in its object, as a JSON Pointer.
    pub pointer: String,
    /// The backend's API group.
    pub group: String,
    /// The backend's kind.
    pub kind: String,
    /// The backend's namespace and name.
    pub key: Key,
    /// Whether a request fails without this backend. A mirror, or a backend with the weight 0, is not needed.
    pub is_needed: bool,
}

impl Backend {
    /// Whether the backend is a Service.
    pub fn is_service(&self) -> bool {
        self.group.is_empty() && self.kind == Kind::Service.name()
    }

    /// Where the reference is, as messages write it.
    pub fn field(&self) -> String {
        crate::reference::field_of(&self.pointer)
    }
}

impl<'a> RouteSpec<'a> {
    /// Views the spec of a whole object.
    pub fn of(object: &'a Value) -> Self {
        Self(object.spec())
    }

    /// The hostnames. A route without any serves every host of its listeners.
    pub fn hostnames(self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        items(&self.0["hostnames"]).iter().filter_map(Value::as_str)
    }

    /// Every backend that the spec names, when it belongs to a route in `namespace`.
    pub fn backends(self, namespace: &str) -> Vec<Backend> {
        let mut references = Vec::new();
        for (pointer, filter) in self.filters() {
            references.push((
                format!("{pointer}/requestMirror/backendRef"),
                &filter["requestMirror"]["backendRef"],
                false,
            ));
            references.push((
                format!("{pointer}/externalAuth/backendRef"),
                &filter["externalAuth"]["backendRef"],
                true,
            ));
        }
        let of_rules = self.backend_refs().map(|(pointer, reference)| (pointer, reference, reference["weight"] != 0));
        let backend = |(pointer, reference, is_needed)| {
            let reference = ObjectRef(reference);
            let (group, kind) = (reference.group().unwrap_or_default(), reference.kind().unwrap_or("Service"));
            Some(Backend { pointer, group: group.into(), kind: kind.into(), key: reference.key(namespace)?, is_needed })
        };
        of_rules.chain(references).filter_map(backend).collect()
    }

    /// The names of the data plane's own objects that filters refer to.
    pub fn extension_names(self) -> impl Iterator<Item = &'a str> {
        self.filters().filter_map(|(_, filter)| ObjectRef(&filter["extensionRef"]).name())
    }

    fn rules(self) -> impl Iterator<Item = (String, &'a Value)> {
        children(("/spec".to_owned(), self.0), "rules")
    }

    fn backend_refs(self) -> impl Iterator<Item = (String, &'a Value)> {
        self.rules().flat_map(|rule| children(rule, "backendRefs"))
    }

    fn filters(self) -> impl Iterator<Item = (String, &'a Value)> {
        self.rules().chain(self.backend_refs()).flat_map(|parent| children(parent, "filters"))
    }
}

/// The items of a list in `parent`, each with its JSON Pointer.
fn children<'a>(
    (pointer, parent): (String, &'a Value),
    field: &'static str,
) -> impl Iterator<Item = (String, &'a Value)> {
    items(&parent[field]).iter().enumerate().map(move |(index, item)| (format!("{pointer}/{field}/{index}"), item))
}
