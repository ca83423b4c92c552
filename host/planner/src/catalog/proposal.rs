//! Answers what a policy would do before it is stored, for the webhook.
//!
//! A proposal is the id of a policy with its new form, or with `None` for its deletion. Nothing here changes the
//! catalog.

use std::collections::BTreeSet;
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, PolicyKind, names};
use serde_json::Value;

use super::Catalog;
use super::inputs::Inputs;
use crate::gateway::Gateway;
use crate::policy::Policy;
use crate::settings::Settings;

impl Policy {
    /// Reads a policy as the hub would once it is stored. A policy without a creation time counts as the newest.
    pub fn proposed(kind: PolicyKind, object: &Value, settings: &Settings) -> Arc<Self> {
        Arc::new(Self::of(kind, object, settings))
    }
}

impl Catalog {
    /// Our gateways whose inputs a proposal can change: the targets of the stored policy and of the new one, and
    /// those that require it by name.
    pub fn touched_by(&self, id: &ObjectId, proposed: Option<&Policy>) -> BTreeSet<Key> {
        let stored = self.policies.by_id.get(id).map(|stored| &*stored.item);
        let mut touched: BTreeSet<Key> =
            stored.into_iter().chain(proposed).flat_map(|policy| self.targets(policy)).collect();
        if stored.is_some() != proposed.is_some() {
            let own = Some(id.key.namespace.as_str()).filter(|namespace| *namespace != self.settings.hub_namespace);
            let within_reach = self.requiring.range(Key::new(own.unwrap_or_default(), "")..);
            let within_reach = within_reach.take_while(|key| own.is_none_or(|namespace| key.namespace == namespace));
            let may_require_it = |key: &&Key| {
                let required = self.gateways.get(key).and_then(|stored| stored.item.requires.as_ref());
                required.is_some_and(|required| required.contains(&id.key.name)) && self.is_ours(key)
            };
            touched.extend(within_reach.filter(may_require_it).cloned());
        }
        touched
    }

    /// What [`Self::inputs`] would return once a proposal is stored.
    pub fn inputs_with(&self, gateway: &Key, id: &ObjectId, proposed: Option<&Arc<Policy>>) -> Option<Inputs> {
        let mut inputs = self.inputs(gateway)?;
        inputs.policies.retain(|policy| policy.id != *id);
        let reaches = |policy: &&Arc<Policy>| policy.shared || id.key.namespace == gateway.namespace;
        inputs.policies.extend(proposed.filter(reaches).filter(|policy| self.applies(policy, gateway)).cloned());
        inputs.policies.sort_by(|one, other| one.id.cmp(&other.id));
        let plugins = inputs.policies.iter().filter_map(|policy| self.plugin_states.get_key_value(policy.plugin()?));
        inputs.plugins = plugins.map(|(key, state)| (key.clone(), state.clone())).collect();
        let exists = |policy: &ObjectId| {
            if policy == id { proposed.is_some() } else { self.policies.by_id.contains_key(policy) }
        };
        inputs.unmet = self.unmet_requirements(&inputs.gateway, exists);
        Some(inputs)
    }

    /// What [`Self::inputs`] would return once this edit of one of our Gateways is stored. Returns `None` for an edit
    /// of its class or its labels, after which other objects may apply to it.
    pub fn inputs_with_gateway(&self, edited: &Value) -> Option<Inputs> {
        let gateway = Gateway::of(Kind::Gateway, edited);
        let mut inputs = self.inputs(gateway.key())?;
        if (gateway.class_name(), &gateway.labels) != (inputs.gateway.class_name(), &inputs.gateway.labels) {
            return None;
        }
        let hosts = gateway.hosts().chain(inputs.sets.iter().flat_map(|candidate| candidate.set.object.hosts()));
        inputs.claimed = self.claimed_hosts(gateway.key(), hosts, &inputs.tenant_zones);
        inputs.unmet = self.unmet_requirements(&gateway, |policy| self.policies.by_id.contains_key(policy));
        inputs.gateway = Arc::new(gateway);
        Some(inputs)
    }

    /// Whether this hub judges the policies of a namespace. It does if it selects the namespace, unless that is another
    /// hub's own.
    pub fn judges_policies_in(&self, namespace: &str) -> bool {
        let hub = self.namespaces.get(namespace).and_then(|meta| meta.labels.get(names::HUB));
        namespace == self.settings.hub_namespace
            || (self.is_selected(namespace) && hub.is_none_or(|hub| hub == self.settings.instance().id()))
    }

    /// Whether a policy applies to none of our gateways, but to one in its own namespace that another hub manages.
    pub fn is_for_another_hub(&self, policy: &Policy) -> bool {
        let instance = self.settings.instance();
        let has_other_hub = |gateway: &Key| {
            let mut finalizers = self.gateways.get(gateway).into_iter().flat_map(|stored| &stored.meta.finalizers);
            finalizers.any(|finalizer| instance.is_other_finalizer(finalizer))
        };
        let mut beside = self.reach(policy).filter(|gateway| gateway.namespace == policy.id.key.namespace);
        beside.any(|gateway| has_other_hub(gateway) && self.applies(policy, gateway)) && self.targets(policy).is_empty()
    }
}
