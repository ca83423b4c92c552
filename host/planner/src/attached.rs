//! Other projects' policies, such as Kuadrant's, that follow the gateway that they target.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::names::GATEWAY_GROUP;
use pilotage_crds::{Key, Kind, ObjectId};
use serde_json::{Value, json};

use crate::catalog::Inputs;
use crate::gateway::Fault;
use crate::meta::{Meta, items, json_size};
use crate::quota;
use crate::schema::is_too_deep;

/// What of an attached policy bears on a decision.
#[derive(Debug, PartialEq, Eq)]
pub struct Attached {
    pub(crate) id: ObjectId,
    pub(crate) generation: i64,
    created: Option<Timestamp>,
    /// The object, less its status and what the API server sets.
    pub(crate) object: Value,
    /// The Gateways and HTTPRoutes that it names, which are in its own namespace.
    pub(crate) targets: Vec<ObjectId>,
    pub(crate) over_quota: Option<Fault>,
}

impl Attached {
    pub(crate) fn of(kind: Kind, manifest: &Value) -> Self {
        let Meta { key, generation, labels, annotations, created, .. } = Meta::of(manifest);
        let (id, spec) = (ObjectId::new(kind, key), &manifest["spec"]);
        let target = |reference: &Value| {
            let kind = [Kind::Gateway, Kind::HTTPRoute].into_iter().find(|kind| reference["kind"] == kind.name())?;
            let is_local = reference["namespace"].as_str().is_none_or(|namespace| namespace == id.key.namespace);
            let name = reference["name"].as_str().filter(|_| is_local && reference["group"] == GATEWAY_GROUP)?;
            Some(ObjectId::new(kind, Key::new(&id.key.namespace, name)))
        };
        let targets = items(&spec["targetRefs"]).iter().chain([&spec["targetRef"]]).filter_map(target).collect();
        let mut object = id.manifest_with(json!({"spec": spec}));
        object["metadata"]["labels"] = json!(labels);
        object["metadata"]["annotations"] = json!(annotations);
        let over_quota =
            quota::refusal(&id, manifest).map(|problem| Fault::new("LimitExceeded", "spec", problem.message));
        Self { id, generation, created, object, targets, over_quota }
    }

    /// When room runs out the least wins: the Gateway's own, then the oldest.
    pub(crate) fn precedence(&self) -> (bool, Timestamp, &ObjectId) {
        let is_routes = self.targets.iter().all(|target| target.kind != Kind::Gateway);
        (is_routes, self.created.unwrap_or(Timestamp::MAX), &self.id)
    }

    pub(crate) fn spans_instances() -> Fault {
        let message = "its route has parents on two instances of the hub, whose counters would not be shared; \
                       give each instance a route of its own";
        Fault::new("SpansInstances", "spec.targetRef", message)
    }
}

/// A policy that targets a gateway, and why it does not follow it, if it does not.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Attachment {
    pub(crate) policy: Arc<Attached>,
    pub(crate) refusal: Option<Fault>,
}

/// The verdict on each of a gateway's attached policies. Those that a cluster already has keep their room.
pub(crate) fn judge(inputs: &Inputs, is_virtual: bool, is_incumbent: impl Fn(&ObjectId) -> bool) -> Vec<Attachment> {
    let room = inputs.settings.max_delivery_bytes / 8;
    let (mut attachments, mut bytes, mut by_guest) = (inputs.attached.clone(), 0, HashMap::new());
    let mut queue: Vec<_> = attachments.iter_mut().filter(|it| it.refusal.is_none()).collect();
    queue.sort_by_cached_key(|attachment| !is_incumbent(&attachment.policy.id));
    for Attachment { policy, refusal } in queue {
        let (size, namespace) = (json_size(&policy.object), &policy.id.key.namespace);
        let own: &mut usize = by_guest.entry(namespace.clone()).or_default();
        let is_greedy = *namespace != inputs.gateway.key().namespace && *own + size > room / 4;
        *refusal = if is_virtual {
            Some(Fault::new(
                "Unsupported",
                "spec.targetRef",
                "the gateway is virtual, so its clusters have no Gateway to attach to",
            ))
        } else if is_too_deep(&policy.object) {
            Some(Fault::new("Invalid", "spec", "it is nested too deeply; flatten it"))
        } else if is_greedy || bytes + size > room {
            let message = format!(
                "a gateway's attached policies can have {room} bytes together, an eighth of --max-delivery-bytes, \
                 and those of one other namespace a quarter of that"
            );
            Some(Fault::new("LimitExceeded", "spec", message))
        } else {
            (bytes, *own) = (bytes + size, *own + size);
            None
        };
    }
    attachments
}
