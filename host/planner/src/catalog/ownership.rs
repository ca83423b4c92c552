//! Decides which Gateways this hub manages. A Gateway that it has managed stays ours until it is deleted or clearly
//! belongs to another controller.

use std::collections::BTreeMap;

use pilotage_crds::{Key, names};

use super::Catalog;
use crate::gateway::Gateway;
use crate::hold::Hold;
use crate::problem::ProblemExt;
use crate::zone::Tenancy;

/// Who manages a Gateway.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ownership {
    /// The Gateway's class names our controller.
    Ours,
    /// The Gateway's class names this other controller.
    Foreign(String),
    /// The Gateway or its class does not exist, it is being deleted, or the hub's selectors leave it out.
    Nobody,
}

/// How messages name the controller of a Gateway that an agent has applied in the hub's own cluster.
const DATA_PLANE: &str = "of the cluster's data plane";

impl Catalog {
    /// Decides who manages this Gateway.
    pub fn ownership(&self, gateway: &Key) -> Ownership {
        let Some(stored) = self.gateways.get(gateway).filter(|stored| !stored.meta.deleting) else {
            return Ownership::Nobody;
        };
        let (instance, finalizers) = (self.settings.instance(), &stored.meta.finalizers);
        let was_ours = || {
            (self.placements.contains_key(gateway) || finalizers.contains(&instance.finalizer()))
                && !finalizers.iter().any(|finalizer| instance.is_other_finalizer(finalizer))
        };
        let is_copy = stored.meta.labels.get(names::MAILBOX).is_some_and(|uid| self.mailbox_uids.contains(uid));
        match self.classes.get(stored.item.class_name()).map(|class| class.item.controller()) {
            Some(controller) if controller != self.settings.controller_name => {
                Ownership::Foreign(controller.to_owned())
            }
            _ if is_copy => Ownership::Foreign(DATA_PLANE.to_owned()),
            // A class can be mistyped, or be missing during a restore. That does not release a Gateway that was ours.
            None if !was_ours() => Ownership::Nobody,
            _ => match self.unmet_selectors(gateway)[..] {
                [] => Ownership::Ours,
                ref unmet if unmet.iter().all(|(_, is_absent)| *is_absent) && was_ours() => Ownership::Ours,
                _ => Ownership::Nobody,
            },
        }
    }

    /// Whether this Gateway is ours.
    pub fn is_ours(&self, gateway: &Key) -> bool {
        self.ownership(gateway) == Ownership::Ours
    }

    /// Why a Gateway that exists is not ours.
    pub fn why_not_ours(&self, gateway: &Key) -> Option<String> {
        let stored = self.gateways.get(gateway)?;
        Some(match self.ownership(gateway) {
            Ownership::Ours => return None,
            Ownership::Foreign(controller) => format!("its class belongs to the controller {controller}"),
            _ if stored.meta.deleting => "it is being deleted".to_owned(),
            _ if !self.classes.contains_key(stored.item.class_name()) => "its class does not exist".to_owned(),
            _ => "the hub's --gateway-selector or --namespace-selector leaves it out".to_owned(),
        })
    }

    /// The hold on a gateway that has lost a label which the hub selects by, and stays ours only because it was.
    pub(super) fn unselected(&self, gateway: &Gateway) -> Option<Hold> {
        let (label, _) = *self.unmet_selectors(gateway.key()).first()?;
        let message = format!(
            "it or its Namespace has lost the label {label}, by which this hub selects it; put that back, or to let \
             the gateway go, delete it or give the label another value"
        );
        Some(Hold { reason: Hold::MISSING_LABEL, problem: gateway.id.error("metadata.labels", message) })
    }

    /// The labels that fail the hub's selectors for a gateway, each with whether the label is absent.
    fn unmet_selectors(&self, gateway: &Key) -> Vec<(&str, bool)> {
        let (gateways, namespaces) = (&self.settings.gateway_selector, &self.settings.namespace_selector);
        let own = self.gateways.get(gateway).map(|stored| stored.item.labels());
        let inherited = (!namespaces.requirements().is_empty()).then(|| self.namespace_labels(&gateway.namespace));
        let mut unmet = Vec::new();
        for (selector, labels) in [(gateways, own), (namespaces, inherited.as_ref())] {
            for requirement in selector.requirements() {
                let value = labels.and_then(|labels| labels.get(&requirement.key)).map(String::as_str);
                if !requirement.accepts(value) {
                    unmet.push((requirement.key.as_str(), value.is_none()));
                }
            }
        }
        unmet
    }

    /// Whether a gateway is on shared clusters although its Namespace has lost the tenant label.
    pub(super) fn has_lost_tenancy(&self, gateway: &Key) -> bool {
        let shared = self.settings.shared_cluster_namespace();
        let is_delivered = || {
            let mut mailboxes = self.deliveries.get(gateway).into_iter().flat_map(BTreeMap::keys);
            mailboxes.any(|mailbox| self.cluster_of_mailbox(mailbox).is_some_and(|key| key.namespace == shared))
        };
        let is_placed = || {
            let has = |namespace: &str, name: &str| self.registrations().contains_key(&Key::new(namespace, name));
            let mut chosen = self.placements.get(gateway).into_iter().flat_map(|last| &last.spec.clusters);
            chosen.any(|cluster| has(shared, &cluster.name) && !has(&gateway.namespace, &cluster.name))
        };
        gateway.namespace != shared
            && self.rights(&gateway.namespace).tenancy == Tenancy::Unlabelled
            && self.clusters.has_any(shared)
            && (is_delivered() || is_placed())
    }
}
