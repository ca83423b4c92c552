//! An index of the copies of Secrets that the hub has put in mailboxes.

use std::collections::{BTreeMap, HashMap};

use pilotage_crds::{Key, names};
use serde_json::Value;

#[derive(Default)]
pub(crate) struct SecretCopies {
    by_gateway: HashMap<Key, BTreeMap<Key, String>>,
    gateway_of: HashMap<Key, Key>,
}

impl SecretCopies {
    /// The copies that were made for a gateway, each with the digest of its data.
    pub(crate) fn of(&self, gateway: &Key) -> BTreeMap<Key, String> {
        self.by_gateway.get(gateway).cloned().unwrap_or_default()
    }

    /// Indexes a Secret that has our label, and returns the gateways that the change affects.
    pub(super) fn set(&mut self, key: &Key, secret: Option<&Value>) -> Vec<Key> {
        let old_gateway = self.gateway_of.remove(key);
        if let Some(gateway) = &old_gateway
            && let Some(copies) = self.by_gateway.get_mut(gateway)
        {
            copies.remove(key);
            if copies.is_empty() {
                self.by_gateway.remove(gateway);
            }
        }
        // When the hub is also a cluster, the agent's Secrets have our label too, but they name no gateway.
        let annotation = |name: &str| secret?["metadata"]["annotations"][name].as_str();
        let new_gateway = annotation(names::GATEWAY).and_then(Key::parse);
        if let Some(gateway) = &new_gateway {
            let digest = annotation(names::DIGEST).unwrap_or_default().to_owned();
            self.gateway_of.insert(key.clone(), gateway.clone());
            self.by_gateway.entry(gateway.clone()).or_default().insert(key.clone(), digest);
        }
        old_gateway.into_iter().chain(new_gateway).collect()
    }
}
