//! What goes to the clusters, still in the hub's terms: the Gateway, its ListenerSets, its routes and its attached
//! policies.

use std::collections::BTreeSet;
use std::sync::Arc;

use pilotage_crds::{Delegation, Key, Kind, ObjectId};
use pilotage_model::{AllowedNamespaces, Listener, ManifestExt, MetadataFilter, NAMESPACE_NAME_LABEL, ObjectRef};
use serde_json::{Value, json};

use super::Joined;
use crate::attached::Attached;
use crate::class::Parameters;
use crate::gateway::{Gateway, Grant};
use crate::stages::context::Context;
use crate::stages::hosts::Hosts;
use crate::stages::listeners::{CheckedListener, Listeners};
use crate::stages::routes::Routes;
use crate::stages::sources::ListenerSource;

pub(super) struct RenderInput<'a> {
    pub(super) parameters: &'a Parameters,
    /// The Gateway. If the class merges sets, this includes their listeners.
    pub(super) gateway: Arc<Gateway>,
    pub(super) grants: &'a [Grant],
    /// The sets that are delivered as objects of their own, with only their deliverable listeners, and their grants.
    pub(super) sets: Vec<(Gateway, &'a [Grant])>,
    /// The sets of other namespaces whose listeners are merged into the Gateway.
    pub(super) merged_sets: Vec<Key>,
    pub(super) policies: Vec<&'a Attached>,
    /// The AuthPolicies that are refused. Each cluster keeps the version that it has.
    pub(super) refused_auth_policies: Vec<&'a ObjectId>,
    pub(super) listeners: &'a Listeners,
    pub(super) routes: &'a Routes,
    pub(super) metadata_filter: MetadataFilter,
    pub(super) delegation: Option<Delegation>,
}

impl<'a> RenderInput<'a> {
    pub(super) fn new(
        context: &'a Context<'_>,
        parameters: &'a Parameters,
        Joined { listeners, attachments, routes }: Joined<'a>,
        hosts: &Hosts,
    ) -> Self {
        let own = &listeners.sources[0];
        let (accepted, refused): (Vec<_>, Vec<_>) =
            attachments.iter().partition(|attachment| attachment.refusal.is_none());
        let refused = refused.into_iter().map(|attachment| &attachment.policy.id);
        let mut input = Self {
            parameters,
            gateway: own.object.clone(),
            grants: &own.grants,
            sets: Vec::new(),
            merged_sets: Vec::new(),
            listeners,
            routes,
            policies: accepted.into_iter().map(|attachment| &*attachment.policy).collect(),
            refused_auth_policies: refused.filter(|id| id.kind == Kind::AuthPolicy).collect(),
            metadata_filter: MetadataFilter {
                hub_issues_certificates: listeners.of_gateway().iter().any(CheckedListener::has_key_from_hub),
                hub_publishes_dns: hosts.ours().next().is_some(),
            },
            delegation: parameters.ingress_class.clone().map(|ingress_class| Delegation {
                gateway_class: own.object.class_name().to_owned(),
                ingress_class,
                managed_hosts: hosts
                    .ours()
                    .map(|(host, _)| host.clone())
                    .filter(|host| host.starts_with("*."))
                    .collect(),
            }),
        };
        if routes.are_delivered {
            for listener in Arc::make_mut(&mut input.gateway).listeners_mut() {
                name_route_namespaces(listener, context, parameters);
            }
        }
        if parameters.merges_sets {
            input.merge_sets(context);
            input.grants = &context.all_grants;
        } else {
            input.add_sets(context);
        }
        input
    }

    /// The listeners of a set that go to the clusters.
    fn deliverable(&self, context: &Context<'_>, set: &'a ListenerSource) -> Vec<(Value, &'a CheckedListener)> {
        let pairs =
            set.object.listeners().zip(self.listeners.of_source(set)).filter(|(_, checked)| checked.is_deliverable());
        let deliverable = |(listener, checked): (Listener<'_>, &'a CheckedListener)| {
            let mut listener = checked.without_undelivered_refs(listener);
            if self.routes.are_delivered {
                name_route_namespaces(&mut listener, context, self.parameters);
            }
            (listener, checked)
        };
        pairs.map(deliverable).collect()
    }

    fn merge_sets(&mut self, context: &Context<'_>) {
        let of_sets: Vec<_> = self.listeners.sets().iter().flat_map(|set| self.deliverable(context, set)).collect();
        let gateway = Arc::make_mut(&mut self.gateway);
        for (listener, checked) in of_sets {
            let merged = as_gateway_listener(listener, checked, &gateway.key().namespace, self.parameters);
            gateway.listeners_mut().push(merged);
            let set = &checked.origin.key;
            if set.namespace != gateway.key().namespace && self.merged_sets.last() != Some(set) {
                self.merged_sets.push(set.clone());
            }
        }
        // A data plane without ListenerSets may have a Gateway CRD that lacks this field.
        json_patch::merge(gateway.json.spec_mut(), &json!({"allowedListeners": null}));
    }

    fn add_sets(&mut self, context: &Context<'_>) {
        for source in self.listeners.sets() {
            let kept: Vec<Value> =
                self.deliverable(context, source).into_iter().map(|(listener, _)| listener).collect();
            if !kept.is_empty() {
                let mut set = Gateway::clone(&source.object);
                *set.listeners_mut() = kept;
                self.sets.push((set, &source.grants));
            }
        }
        // A selector matches the labels of the hub's Namespaces, which those in the clusters do not have.
        let has_selector = matches!(self.gateway.spec().listener_set_namespaces(), AllowedNamespaces::Selector(_));
        if has_selector && !self.sets.is_empty() {
            let namespaces: BTreeSet<String> =
                self.sets.iter().map(|(set, _)| self.parameters.namespace(&set.key().namespace)).collect();

            let spec = Arc::make_mut(&mut self.gateway).json.spec_mut();
            spec["allowedListeners"]["namespaces"]["selector"] = selector_of(&namespaces);
        }
    }
}

fn selector_of(namespaces: &BTreeSet<String>) -> Value {
    json!({"matchExpressions": [{"key": NAMESPACE_NAME_LABEL, "operator": "In", "values": namespaces}]})
}

/// Replaces a listener's selector of routes' namespaces with the names of those that it selects on the hub.
fn name_route_namespaces(listener: &mut Value, context: &Context<'_>, parameters: &Parameters) {
    let Some(selector) = Listener(listener).route_namespaces().selector() else { return };
    let selected = context.inputs.routes.labels.iter().filter(|(_, labels)| selector.matches(labels));
    let mut namespaces: BTreeSet<String> = selected.map(|(name, _)| parameters.namespace(name)).collect();
    // The list must not be empty, and no namespace has the empty name.
    if namespaces.is_empty() {
        namespaces.insert(String::new());
    }
    listener["allowedRoutes"]["namespaces"]["selector"] = selector_of(&namespaces);
}

/// Rewrites a set's listener for a Gateway in `namespace`, where "the same namespace" would mean another one.
fn as_gateway_listener(
    mut listener: Value,
    checked: &CheckedListener,
    namespace: &str,
    parameters: &Parameters,
) -> Value {
    let set_namespace = &checked.origin.key.namespace;
    listener["name"] = json!(checked.name);
    if set_namespace == namespace {
        return listener;
    }
    if Listener(&listener).route_namespaces() == AllowedNamespaces::Same {
        let selector = json!({"matchLabels": {NAMESPACE_NAME_LABEL: parameters.namespace(set_namespace)}});
        listener["allowedRoutes"]["namespaces"] = json!({"from": "Selector", "selector": selector});
    }
    for reference in Listener::certificate_refs_mut(&mut listener).into_iter().flatten() {
        if ObjectRef(reference).namespace().is_none() {
            reference["namespace"] = json!(set_namespace);
        }
    }
    listener
}
