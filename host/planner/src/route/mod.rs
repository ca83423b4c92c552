//! HTTPRoutes and GRPCRoutes, validated and with Gateway API's defaults.

mod schema;

use std::collections::BTreeMap;

use jiff::Timestamp;
use pilotage_crds::{Kind, ObjectId, PackedObject};
use pilotage_model::{Backend, Listener, ManifestExt, Meta, ObjectRef, ReferencesExt, RouteSpec, hostname};
use serde_json::{Value, json};

pub(crate) use self::schema::{MAX_PARENTS, schema_of};
use crate::metadata::check_metadata;
use crate::problem::{FieldError, Problem};
use crate::quota;

/// The part of a route that decisions depend on.
#[derive(Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) id: ObjectId,
    pub(crate) generation: i64,
    pub(crate) created: Option<Timestamp>,
    /// The object with its defaults. It is kept as text, because a gateway can have thousands.
    pub(crate) object: PackedObject,
    /// The Gateways and ListenerSets among its `parentRefs`.
    pub(crate) parents: Vec<Parent>,
    pub(crate) hostnames: Vec<String>,
    /// The backends in other namespaces.
    pub(crate) foreign_backends: Vec<Backend>,
    /// Why the route cannot be delivered, whichever gateway it names.
    pub(crate) refusal: Option<FieldError>,
    pub(crate) warnings: Vec<Problem>,
}

/// A Gateway or a ListenerSet that a route names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parent {
    pub(crate) id: ObjectId,
    /// The position in `spec.parentRefs`.
    pub(crate) index: usize,
    pub(crate) listener: Option<String>,
    pub(crate) port: Option<u64>,
}

impl Route {
    pub(crate) fn of(kind: Kind, manifest: &Value) -> Self {
        let Meta { key, generation, labels, annotations, created, .. } = Meta::of(manifest);
        let id = ObjectId::new(kind, key);
        let mut object = id.manifest_with(json!({"spec": manifest.spec()}));
        *object.labels_mut() = json!(labels);
        *object.annotations_mut() = json!(annotations);

        let problems = [check_metadata(&id, manifest.metadata()), schema_of(kind).admit(&id, &mut object)].concat();
        let (errors, warnings): (Vec<_>, Vec<_>) = problems.into_iter().partition(Problem::is_error);
        let over_quota = quota::refusal(&id, manifest).map(|it| FieldError::new("LimitExceeded", "spec", it.message));
        let invalid = errors.into_iter().next().map(|it| FieldError::new("UnsupportedValue", it.field, it.message));
        let (spec, namespace) = (RouteSpec::of(&object), &id.key.namespace);
        let mut foreign_backends = spec.backends(namespace);
        foreign_backends.retain(|backend| backend.key.namespace != *namespace);
        foreign_backends.shrink_to_fit();
        Self {
            parents: Parent::all_of(&object),
            hostnames: spec.hostnames().map(str::to_owned).collect(),
            object: PackedObject::of(&object),
            refusal: over_quota.or(invalid),
            foreign_backends,
            warnings,
            generation,
            created,
            id,
        }
    }

    /// The kind, the namespace and the name.
    pub fn id(&self) -> &ObjectId {
        &self.id
    }
}

impl Parent {
    pub(crate) fn all_of(route: &Value) -> Vec<Self> {
        let parent = |(index, reference): (usize, ObjectRef<'_>)| {
            let listener = reference.section_name().map(str::to_owned);
            Some(Self { id: reference.parent(route.namespace())?, index, listener, port: reference.port() })
        };
        route.parent_refs().enumerate().filter_map(parent).collect()
    }

    /// Whether the reference's `sectionName` and `port` fit a listener of its object.
    pub(crate) fn selects(&self, listener: Listener<'_>) -> bool {
        self.listener.as_ref().is_none_or(|name| listener.name() == name)
            && self.port.is_none_or(|port| listener.port() == Some(port))
    }

    /// Whether a listener of this parent allows a route, whose Namespace has the labels that `labels` returns.
    pub(crate) fn allows(
        &self,
        listener: Listener<'_>,
        route: &ObjectId,
        labels: impl FnOnce() -> BTreeMap<String, String>,
    ) -> bool {
        listener.takes(route.kind)
            && listener.route_namespaces().allows(&self.id.key.namespace, &route.key.namespace, labels)
    }

    /// The refusal of a route that no selected listener allows.
    pub(crate) fn not_allowed(&self) -> FieldError {
        let message = format!(
            "no listener of {} that it selects allows its kind and namespace; see allowedRoutes there",
            self.id
        );
        FieldError::new("NotAllowedByListeners", self.field(), message)
    }

    pub(crate) fn field(&self) -> String {
        format!("spec.parentRefs[{}]", self.index)
    }
}

/// The hosts that a route with these hostnames serves on a listener. `None` stands for every host.
pub(crate) fn served_hosts<'a>(listener: Listener<'a>, hostnames: &'a [impl AsRef<str>]) -> Vec<Option<&'a str>> {
    if hostnames.is_empty() {
        return vec![listener.hostname()];
    }
    let common = |name: &'a str| listener.hostname().map_or(Some(name), |own| hostname::intersection(own, name));
    hostnames.iter().filter_map(|name| common(name.as_ref())).map(Some).collect()
}

/// Whether a listener leaves it to routes which hosts they take. One for a single host is its owner's own choice.
pub(crate) fn is_open_to_many_hosts(listener: Listener<'_>) -> bool {
    listener.hostname().is_none_or(|host| host.starts_with('*'))
}
