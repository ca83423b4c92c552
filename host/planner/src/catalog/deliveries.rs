//! The catalog's Deliveries. Each is kept with the objects of its parts, so no later stage knows of those.

use std::collections::BTreeMap;
use std::sync::Arc;

use pilotage_crds::{Delivery, DeliveryPart, Key, Kind, names};
use serde::Deserialize;
use serde_json::Value;

use super::Catalog;
use super::changes::Change;

/// The parts of one gateway's Delivery in one mailbox.
#[derive(Clone, Default)]
pub struct StoredParts {
    /// The digests that the Delivery lists.
    pub listed: Vec<String>,
    /// The parts that exist, by the digest in their name.
    pub stored: BTreeMap<String, Arc<DeliveryPart>>,
}

impl StoredParts {
    /// Whether the part with this digest exists, and has the content that the digest stands for.
    pub fn has(&self, digest: &str) -> bool {
        self.stored.get(digest).is_some_and(|part| !part.spec.objects.is_empty())
    }
}

impl Catalog {
    /// The parts of a gateway's Deliveries, by mailbox.
    pub fn parts(&self, gateway: &Key) -> Option<&BTreeMap<String, StoredParts>> {
        self.parts.get(gateway)
    }

    fn edit_parts(&mut self, gateway: &Key, mailbox: &str, edit: impl FnOnce(&mut StoredParts)) {
        let all = self.parts.entry(gateway.clone()).or_default();
        let parts = all.entry(mailbox.to_owned()).or_default();
        edit(parts);
        if parts.listed.is_empty() && parts.stored.is_empty() {
            all.remove(mailbox);
        }
        if all.is_empty() {
            self.parts.remove(gateway);
        }
    }

    /// A Delivery keeps the objects of a part that is deleted, so the hub can write that part again.
    pub(super) fn set_part(&mut self, key: &Key, object: Option<&Value>, change: &mut Change) {
        let (mailbox, digest) = (&key.namespace, key.name.rsplit('-').next().unwrap_or_default());
        if let Some(gateway) = self.gateways_of_parts.remove(key) {
            self.edit_parts(&gateway, mailbox, |parts| drop(parts.stored.remove(digest)));
            change.object(Kind::Gateway, &gateway);
        }
        let Some(mut part) = object.and_then(|object| DeliveryPart::deserialize(object).ok()) else { return };
        let gateway =
            Key::parse(&part.spec.gateway).filter(|gateway| names::delivery_part(gateway, digest) == key.name);
        let Some(gateway) = gateway else { return };
        if part.spec.digest() != digest {
            part.spec.objects.clear();
        }
        self.gateways_of_parts.insert(key.clone(), gateway.clone());
        self.edit_parts(&gateway, mailbox, |parts| drop(parts.stored.insert(digest.to_owned(), Arc::new(part))));
        self.join_parts(&gateway, mailbox, change);
    }

    pub(super) fn set_delivery(&mut self, key: &Key, object: Option<&Value>, change: &mut Change) {
        let (mailbox, old) = (&key.namespace, self.delivered_gateways.remove(key));
        let mut earlier = None;
        if let Some((gateway, all)) =
            old.as_ref().and_then(|gateway| Some((gateway, self.deliveries.get_mut(gateway)?)))
        {
            earlier = all.remove(mailbox);
            if let Some(delivery) = &earlier {
                self.attachments.record_delivery(&delivery.spec, mailbox, false);
            }
            if all.is_empty() {
                self.deliveries.remove(gateway);
            }
        }
        let delivery = object.and_then(|object| Delivery::deserialize(object).ok());
        let delivery = delivery.filter(|delivery| names::delivery(&delivery.spec.gateway.key()) == key.name);
        let Some(gateway) = delivery.as_ref().map(|delivery| delivery.spec.gateway.key()).or(old) else { return };
        let listed = delivery.as_ref().map(|delivery| delivery.spec.parts.clone()).unwrap_or_default();
        self.edit_parts(&gateway, mailbox, |parts| parts.listed = listed);
        if let Some(mut delivery) = delivery {
            // Most versions of a Delivery differ only in their status, and need not be put together again.
            let version = |delivery: &Delivery| delivery.metadata.uid.clone().zip(delivery.metadata.generation);
            let is_same =
                |earlier: &Arc<Delivery>| version(earlier).is_some() && version(earlier) == version(&delivery);
            if let Some(earlier) = earlier.filter(|earlier| !delivery.spec.parts.is_empty() && is_same(earlier)) {
                delivery.spec.clone_from(&earlier.spec);
            }
            self.attachments.record_delivery(&delivery.spec, mailbox, true);
            self.delivered_gateways.insert(key.clone(), gateway.clone());
            self.deliveries.entry(gateway.clone()).or_default().insert(mailbox.clone(), Arc::new(delivery));
        }
        self.join_parts(&gateway, mailbox, change);
    }

    fn join_parts(&mut self, gateway: &Key, mailbox: &str, change: &mut Change) {
        let delivery = self.deliveries.get_mut(gateway).and_then(|all| all.get_mut(mailbox));
        if let Some((delivery, parts)) = delivery.zip(self.parts.get(gateway).and_then(|all| all.get(mailbox)))
            && delivery.spec.parts.iter().any(|digest| parts.has(digest))
        {
            Arc::make_mut(delivery).spec.join(|digest| parts.has(digest).then(|| &parts.stored[digest].spec));
        }
        self.record_delivery(gateway, mailbox, change);
        change.object(Kind::Gateway, gateway);
    }
}
