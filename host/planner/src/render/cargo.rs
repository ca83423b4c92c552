//! What of a gateway goes to the clusters, still in the hub's terms: the Gateway, its sets, and its attached policies.

use std::collections::BTreeSet;
use std::sync::Arc;

use pilotage_crds::{Kind, ObjectId};
use serde_json::{Value, json};

use crate::attached::{Attached, Attachment};
use crate::class::Parameters;
use crate::gateway::{Gateway, Grant, Listener, Part, Resolver};
use crate::meta::NAME_LABEL;
use crate::source::Lookup;

pub(crate) struct Cargo<'a> {
    /// With the listeners of its sets, if they are merged.
    pub(super) gateway: Arc<Gateway>,
    pub(super) grants: &'a [Grant],
    /// Otherwise each set, with only the listeners that are sent, and its grants.
    pub(super) sets: Vec<(Gateway, &'a [Grant])>,
    pub(super) attached: Vec<&'a Attached>,
    /// The AuthPolicies that are refused. Each cluster keeps the version that it has.
    pub(super) kept: Vec<&'a ObjectId>,
}

impl<'a> Cargo<'a> {
    /// `reach` is leave to name all that the Gateway and its sets do.
    pub(crate) fn new(
        parts: &'a [Part],
        listeners: &[Listener],
        attachments: &'a [Attachment],
        parameters: &Parameters,
        reach: &'a [Grant],
    ) -> Self {
        let (own, sets) = parts.split_first().expect("the Gateway is the first part");
        let attached = attachments.iter().filter(|it| it.refusal.is_none()).map(|it| &*it.policy).collect();
        let refused = attachments.iter().filter(|it| it.refusal.is_some()).map(|it| &it.policy.id);
        let kept = refused.filter(|id| id.kind == Kind::AuthPolicy).collect();
        let mut cargo = Self { gateway: own.object.clone(), grants: &own.grants, sets: Vec::new(), attached, kept };
        let sent = |part: &'a Part| {
            let judged = part.object.listeners().iter().zip(&listeners[part.offset..]);
            judged
                .filter(|(_, judged)| judged.is_deliverable())
                .map(|(listener, judged)| (judged.as_sent(listener), judged))
        };
        if parameters.merges_sets {
            let namespace = &own.object.key().namespace;
            let merged =
                sets.iter().flat_map(sent).map(|(listener, judged)| merge(listener, judged, namespace, parameters));
            let all: Value = own.object.listeners().iter().cloned().chain(merged).collect();
            let spec = &mut Arc::make_mut(&mut cargo.gateway).variable["spec"];
            spec["listeners"] = all;
            // A data plane without ListenerSets may have a CRD without this field.
            spec.as_object_mut().map(|spec| spec.remove("allowedListeners"));
            cargo.grants = reach;
            return cargo;
        }
        for part in sets {
            let kept: Vec<Value> = sent(part).map(|(listener, _)| listener).collect();
            if !kept.is_empty() {
                cargo.sets.push((part.object.edited(|set| set["spec"]["listeners"] = json!(kept)), &part.grants));
            }
        }
        // The labels that the selector goes by are those of the hub's Namespaces, which the clusters' lack.
        if !cargo.sets.is_empty() && own.object.spec()["allowedListeners"]["namespaces"]["from"] == "Selector" {
            let namespaces: BTreeSet<_> =
                cargo.sets.iter().map(|(set, _)| parameters.namespace(&set.key().namespace)).collect();
            Arc::make_mut(&mut cargo.gateway).variable["spec"]["allowedListeners"]["namespaces"]["selector"] =
                json!({"matchExpressions": [{"key": NAME_LABEL, "operator": "In", "values": namespaces}]});
        }
        cargo
    }

    pub(super) fn resolver<'b>(&'b self, lookup: &'b Lookup<'b>) -> Resolver<'b> {
        Resolver::new(&self.gateway.id, self.grants, lookup)
    }
}

/// A set's listener as one of the Gateway in `namespace`, where "the same namespace" would mean another.
fn merge(mut listener: Value, judged: &Listener, namespace: &str, parameters: &Parameters) -> Value {
    let home = &judged.origin.key.namespace;
    listener["name"] = json!(judged.name);
    if home == namespace {
        return listener;
    }
    let routes = &mut listener["allowedRoutes"]["namespaces"];
    if routes["from"] == "Same" {
        *routes = json!({"from": "Selector", "selector": {"matchLabels": {NAME_LABEL: parameters.namespace(home)}}});
    }
    let references = listener.pointer_mut("/tls/certificateRefs").and_then(Value::as_array_mut);
    for reference in references.into_iter().flatten().filter(|reference| reference["namespace"].is_null()) {
        reference["namespace"] = json!(home);
    }
    listener
}
