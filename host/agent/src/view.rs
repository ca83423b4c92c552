//! What the agent knows of its mailbox and of its cluster.

use std::collections::{BTreeMap, HashMap};

use pilotage_client::{Update, Versions};
use pilotage_crds::{Delivery, Key, Kind, ObjectId};
use serde::Deserialize;
use serde_json::Value;

use crate::KINDS;

/// One of the agent's watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Feed {
    Deliveries,
    /// The copies of Secrets in the mailbox.
    Copies,
    /// The objects in the cluster that bear our hub's mark.
    Cluster(Kind),
}

impl Feed {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [Self::Deliveries, Self::Copies].into_iter().chain(KINDS.map(Self::Cluster))
    }
}

#[derive(Default)]
pub(crate) struct View {
    /// By name.
    pub(crate) deliveries: BTreeMap<String, Delivery>,
    /// The data of each copy, by name.
    pub(crate) copies: HashMap<String, Value>,
    pub(crate) objects: BTreeMap<ObjectId, Value>,
    versions: HashMap<Feed, Versions>,
}

impl View {
    /// Returns whether anything may have to be done about it.
    pub(crate) fn observe(&mut self, feed: Feed, update: Update) -> bool {
        let versions = self.versions.entry(feed).or_default();
        let was_live = versions.is_live();
        let changes = versions.admit(update);
        let matters = !changes.is_empty() || (versions.is_live() && !was_live);
        for (key, object) in changes {
            self.set(feed, key, object);
        }
        matters
    }

    /// Takes in that we have deleted an object.
    pub(crate) fn forget(&mut self, id: &ObjectId) {
        self.versions.entry(Feed::Cluster(id.kind)).or_default().forget(&id.key);
        self.objects.remove(id);
    }

    /// Whether everything has been listed once.
    pub(crate) fn is_complete(&self) -> bool {
        Feed::all().all(|feed| self.versions.get(&feed).is_some_and(Versions::is_listed))
    }

    pub(crate) fn hub_is_live(&self) -> bool {
        self.versions.get(&Feed::Deliveries).is_some_and(Versions::is_live)
    }

    fn set(&mut self, feed: Feed, key: Key, object: Option<Value>) {
        match (feed, object) {
            (Feed::Deliveries, Some(object)) => match Delivery::deserialize(object) {
                Ok(mut delivery) => {
                    delivery.metadata.managed_fields = None;
                    self.deliveries.insert(key.name, delivery);
                }
                Err(error) => tracing::error!(delivery = key.name, %error, "cannot be read; the last one stays"),
            },
            (Feed::Deliveries, None) => drop(self.deliveries.remove(&key.name)),
            (Feed::Copies, Some(mut secret)) => drop(self.copies.insert(key.name, secret["data"].take())),
            (Feed::Copies, None) => drop(self.copies.remove(&key.name)),
            (Feed::Cluster(kind), Some(object)) => drop(self.objects.insert(ObjectId::new(kind, key), object)),
            (Feed::Cluster(kind), None) => drop(self.objects.remove(&ObjectId::new(kind, key))),
        }
    }
}
