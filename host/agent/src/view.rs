//! What the agent knows of its mailbox and of its cluster.

use std::collections::{BTreeMap, HashMap, HashSet};

use pilotage_client::{Update, Versions};
use pilotage_crds::{Delivery, Key, Kind, ObjectId, PackedObject, names};
use serde::Deserialize;
use serde_json::Value;

use crate::CORE_KINDS;
use crate::live::Live;
use crate::parcel::Parcel;

/// One of the agent's watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Feed {
    Deliveries,
    /// The copies of Secrets in the mailbox.
    Copies,
    /// The objects in the cluster that bear our hub's mark; and every Limitador.
    Cluster(Kind),
}

#[derive(Default)]
pub(crate) struct View {
    /// The kinds that are applied, in that order.
    pub(crate) kinds: Vec<Kind>,
    /// By the Delivery's name.
    pub(crate) parcels: BTreeMap<String, Parcel>,
    /// The data of each copy, by name.
    pub(crate) copies: HashMap<String, Value>,
    pub(crate) objects: BTreeMap<ObjectId, Live>,
    versions: HashMap<Feed, Versions>,
    /// The feeds that have failed at some time.
    failed: HashSet<Feed>,
}

impl View {
    pub(crate) fn new(kinds: Vec<Kind>) -> Self {
        Self { kinds, ..Self::default() }
    }

    pub(crate) fn feeds(&self) -> impl Iterator<Item = Feed> {
        [Feed::Deliveries, Feed::Copies].into_iter().chain(self.kinds.iter().copied().map(Feed::Cluster))
    }

    /// The objects of one kind.
    pub(crate) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (&ObjectId, &Live)> {
        self.objects.range(ObjectId::new(kind, Key::default())..).take_while(move |(id, _)| id.kind == kind)
    }

    /// The data of a Delivery's Secret, once its copy has arrived.
    pub(crate) fn data(&self, parcel: &Parcel, secret: &PackedObject) -> Option<&Value> {
        self.copies.get(&names::secret_copy(&parcel.delivery.spec.gateway.key(), secret.source()?))
    }

    /// Returns whether anything may have to be done about it.
    pub(crate) fn observe(&mut self, feed: Feed, update: Update) -> bool {
        let is_first_failure = matches!(update, Update::Lost) && self.failed.insert(feed);
        let versions = self.versions.entry(feed).or_default();
        let was_live = versions.is_live();
        let changes = versions.admit(update);
        let matters = is_first_failure || !changes.is_empty() || (versions.is_live() && !was_live);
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

    /// Whether everything has been listed once. A kind that Gateways can do without need only have been tried.
    pub(crate) fn is_complete(&self) -> bool {
        self.feeds().all(|feed| {
            self.versions.get(&feed).is_some_and(Versions::is_listed)
                || (matches!(feed, Feed::Cluster(kind) if !CORE_KINDS.contains(&kind)) && self.failed.contains(&feed))
        })
    }

    pub(crate) fn hub_is_live(&self) -> bool {
        self.versions.get(&Feed::Deliveries).is_some_and(Versions::is_live)
    }

    fn set(&mut self, feed: Feed, key: Key, object: Option<Value>) {
        match (feed, object) {
            (Feed::Deliveries, Some(object)) => match Delivery::deserialize(object) {
                Ok(mut delivery) => {
                    delivery.metadata.managed_fields = None;
                    self.parcels.insert(key.name, Parcel::new(delivery, &self.kinds));
                }
                Err(error) => tracing::error!(delivery = key.name, %error, "cannot be read; the last one stays"),
            },
            (Feed::Deliveries, None) => drop(self.parcels.remove(&key.name)),
            (Feed::Copies, Some(mut secret)) => drop(self.copies.insert(key.name, secret["data"].take())),
            (Feed::Copies, None) => drop(self.copies.remove(&key.name)),
            (Feed::Cluster(kind), Some(object)) => {
                drop(self.objects.insert(ObjectId::new(kind, key), Live::new(kind, object)))
            }
            (Feed::Cluster(kind), None) => drop(self.objects.remove(&ObjectId::new(kind, key))),
        }
    }
}
