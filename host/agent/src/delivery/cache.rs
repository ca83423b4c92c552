//! The agent's cache of its mailbox, and of the objects that have been applied in its cluster.

use std::collections::{BTreeMap, HashMap, HashSet};

use pilotage_client::{Update, Versions};
use pilotage_crds::{Delivery, DeliveryPart, DeliveryPartSpec, Key, Kind, ObjectId, PackedObject, names};
use serde::Deserialize;
use serde_json::Value;

use super::live_object::LiveObject;
use super::ownership::Marks;
use super::parsed::ParsedDelivery;
use crate::kinds;
use crate::manifest::ObjectExt;

/// One of the watches that fill the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Watch {
    Deliveries,
    DeliveryParts,
    /// The Secrets in the mailbox, which carry the data of the Secrets that the Deliveries list.
    MailboxSecrets,
    /// The objects of one kind in the cluster that have the hub's label. Limitadors are watched without that filter.
    Cluster(Kind),
}

#[derive(Default)]
pub(crate) struct Cache {
    /// The kinds that the agent applies, in order.
    pub(crate) kinds: Vec<Kind>,
    /// The latest version of each Delivery that has had all its parts, by name.
    pub(crate) deliveries: BTreeMap<String, ParsedDelivery>,
    /// The later versions that wait for a part.
    incomplete: BTreeMap<String, Delivery>,
    /// The parts in the mailbox, by name, each with the digest of its content.
    parts: HashMap<String, (String, DeliveryPartSpec)>,
    /// The `data` of each Secret in the mailbox, by name.
    mailbox_secrets: HashMap<String, Value>,
    pub(super) objects: BTreeMap<ObjectId, LiveObject>,
    versions: HashMap<Watch, Versions>,
    /// The watches that have failed at least once.
    failed: HashSet<Watch>,
}

impl Cache {
    pub(super) fn new(kinds: Vec<Kind>) -> Self {
        Self { kinds, ..Self::default() }
    }

    pub(crate) fn watches(&self) -> impl Iterator<Item = Watch> {
        [Watch::Deliveries, Watch::DeliveryParts, Watch::MailboxSecrets]
            .into_iter()
            .chain(self.kinds.iter().copied().map(Watch::Cluster))
    }

    pub(super) fn objects_of_kind(&self, kind: Kind) -> impl Iterator<Item = (&ObjectId, &LiveObject)> {
        self.objects.range(ObjectId::new(kind, Key::default())..).take_while(move |(id, _)| id.kind == kind)
    }

    /// Returns the object in the cluster that this mailbox applied for the Delivery's object at `index`, in whichever
    /// version.
    pub(super) fn applied_object(&self, marks: &Marks, delivery: &ParsedDelivery, index: usize) -> Option<&LiveObject> {
        let live = self.objects.get(delivery.entries.get(index)?.id.as_ref()?)?;
        (marks.owns(live) && live.source.as_ref() == delivery.objects()[index].source()).then_some(live)
    }

    /// Returns the data for a Secret that a Delivery lists, once it has reached the mailbox.
    pub(crate) fn secret_data(&self, delivery: &ParsedDelivery, secret: &PackedObject) -> Option<&Value> {
        self.mailbox_secrets.get(&names::secret_copy(&delivery.gateway_key(), secret.source()?))
    }

    /// Stores an update, and returns whether it calls for a pass.
    pub(crate) fn observe(&mut self, watch: Watch, update: Update) -> bool {
        let is_first_failure = matches!(update, Update::Lost) && self.failed.insert(watch);
        let versions = self.versions.entry(watch).or_default();
        let was_connected = versions.is_live();
        let changes = versions.admit(update);
        let needs_pass = is_first_failure || !changes.is_empty() || (versions.is_live() && !was_connected);
        for (key, object) in changes {
            match object {
                Some(object) => self.insert(watch, key, object),
                None => self.remove(watch, key),
            }
        }
        needs_pass
    }

    /// Drops an object that the agent has deleted, without waiting for the watch.
    pub(super) fn forget(&mut self, id: &ObjectId) {
        self.versions.entry(Watch::Cluster(id.kind)).or_default().forget(&id.key);
        self.objects.remove(id);
    }

    /// Whether every watch has completed a list. For a kind that Gateways can do without, a failed list is enough.
    pub(crate) fn is_synced(&self) -> bool {
        self.watches().all(|watch| {
            let is_optional =
                watch == Watch::DeliveryParts || matches!(watch, Watch::Cluster(kind) if !kinds::is_core(kind));
            self.versions.get(&watch).is_some_and(Versions::is_listed) || (is_optional && self.failed.contains(&watch))
        })
    }

    pub(crate) fn is_hub_connected(&self) -> bool {
        self.versions.get(&Watch::Deliveries).is_some_and(Versions::is_live)
    }

    /// Adds the objects of its parts to a Delivery. Returns whether all of those have arrived.
    pub(crate) fn join_parts(&self, delivery: &mut Delivery) -> bool {
        let gateway = delivery.spec.gateway.key();
        delivery.spec.join(|digest| {
            let (actual, part) = self.parts.get(&names::delivery_part(&gateway, digest))?;
            (actual == digest).then_some(part)
        });
        delivery.spec.parts.is_empty()
    }

    /// Whether the cache has a Delivery of this name, whole or not.
    pub(crate) fn has_delivery(&self, name: &str) -> bool {
        self.deliveries.contains_key(name) || self.incomplete.contains_key(name)
    }

    fn store_delivery(&mut self, name: String, mut delivery: Delivery) {
        self.incomplete.remove(&name);
        let version = |delivery: &Delivery| delivery.metadata.uid.clone().zip(delivery.metadata.generation);
        // If only the status has changed, thousands of routes need not be parsed again.
        if let Some(known) = self.deliveries.get_mut(&name)
            && version(&delivery).is_some_and(|new| Some(new) == version(&known.resource))
        {
            (known.resource.metadata, known.resource.status) = (delivery.metadata, delivery.status);
        } else if self.join_parts(&mut delivery) {
            self.deliveries.insert(name, ParsedDelivery::new(delivery, &self.kinds));
        } else {
            self.incomplete.insert(name, delivery);
        }
    }

    fn insert(&mut self, watch: Watch, key: Key, mut object: Value) {
        match watch {
            Watch::Deliveries => match Delivery::deserialize(object) {
                Ok(mut delivery) => {
                    delivery.metadata.managed_fields = None;
                    self.store_delivery(key.name, delivery);
                }
                Err(error) => tracing::error!(delivery = key.name, %error, "cannot be read; the last one stays"),
            },
            Watch::DeliveryParts => {
                self.parts.remove(&key.name);
                self.parts.extend(
                    DeliveryPart::deserialize(object).ok().map(|part| (key.name, (part.spec.digest(), part.spec))),
                );
                for (name, delivery) in std::mem::take(&mut self.incomplete) {
                    self.store_delivery(name, delivery);
                }
            }
            Watch::MailboxSecrets => {
                self.mailbox_secrets.insert(key.name, object.content_mut(Kind::Secret).take());
            }
            Watch::Cluster(kind) => {
                self.objects.insert(ObjectId::new(kind, key), LiveObject::new(kind, object));
            }
        }
    }

    fn remove(&mut self, watch: Watch, key: Key) {
        match watch {
            Watch::Deliveries => {
                self.deliveries.remove(&key.name);
                self.incomplete.remove(&key.name);
            }
            Watch::DeliveryParts => {
                self.parts.remove(&key.name);
            }
            Watch::MailboxSecrets => {
                self.mailbox_secrets.remove(&key.name);
            }
            Watch::Cluster(kind) => {
                self.objects.remove(&ObjectId::new(kind, key));
            }
        }
    }
}
