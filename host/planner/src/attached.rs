//! Attached policies: those of other projects, such as Kuadrant, that are delivered with the gateway they target.

use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Kind, ObjectId};
use pilotage_model::{ManifestExt, Meta, ObjectRef, ReferencesExt};
use serde_json::{Value, json};

use crate::problem::{FieldError, Problem, ProblemExt};
use crate::quota;

/// The part of an attached policy that decisions depend on.
#[derive(Debug, PartialEq, Eq)]
pub struct Attached {
    pub(crate) id: ObjectId,
    pub(crate) generation: i64,
    pub(crate) created: Option<Timestamp>,
    /// The object, without its status and the metadata that the API server sets.
    pub(crate) object: Value,
    /// The Gateways and routes that the policy targets. They are all in its own namespace.
    pub(crate) targets: Vec<ObjectId>,
    pub(crate) over_quota: Option<FieldError>,
}

impl Attached {
    pub(crate) fn of(kind: Kind, manifest: &Value) -> Self {
        let Meta { key, generation, labels, annotations, created, .. } = Meta::of(manifest);
        let target = |reference: ObjectRef<'_>| {
            let kind = reference.kind_among(&[Kind::Gateway, Kind::HTTPRoute, Kind::GRPCRoute])?;
            let target = reference.key(&key.namespace)?;
            (target.namespace == key.namespace).then(|| ObjectId::new(kind, target))
        };
        let targets = manifest.target_refs().filter_map(target).collect();
        let id = ObjectId::new(kind, key);
        let mut object = id.manifest_with(json!({"spec": manifest.spec()}));
        *object.labels_mut() = json!(labels);
        *object.annotations_mut() = json!(annotations);
        let over_quota =
            quota::refusal(&id, manifest).map(|problem| FieldError::new("LimitExceeded", "spec", problem.message));
        Self { id, generation, created, object, targets, over_quota }
    }

    /// The sort key for when not all policies fit, of which the least wins: those on the Gateway, then the oldest.
    pub(crate) fn precedence(&self) -> (bool, Timestamp, &ObjectId) {
        (self.targets_only_routes(), self.created.unwrap_or(Timestamp::MAX), &self.id)
    }

    pub(crate) fn targets_only_routes(&self) -> bool {
        self.targets.iter().all(|target| target.kind.is_route())
    }

    pub(crate) fn spans_instances() -> FieldError {
        let message = "its route has parents on two instances of the hub, whose counters would not be shared; \
                       give each instance a route of its own";
        FieldError::new("SpansInstances", "spec.targetRef", message)
    }
}

/// A policy that reaches a gateway.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Attachment {
    pub(crate) policy: Arc<Attached>,
    /// Why the policy is not delivered with the gateway.
    pub(crate) refusal: Option<FieldError>,
}

impl Attachment {
    pub(crate) fn problem(&self) -> Option<Problem> {
        self.refusal.as_ref().map(|error| self.policy.id.error(&error.field, &error.message))
    }
}
