//! Brings a gateway's Deliveries, and the copies of its Secrets, in line with its rollout.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use futures::future::BoxFuture;
use futures::{FutureExt, StreamExt, stream};
use pilotage_crds::{Delivery, Key, Kind, ObjectId, names};
use pilotage_planner::{Gateway, Observed, Rollout, SecretCopy, Target};
use serde_json::{Value, json};

use crate::{Error, Hub};

const WRITES_AT_ONCE: usize = 8;

/// A Secret's data, encoded once for all clusters.
struct Payload {
    data: Value,
    digest: String,
}

/// With no rollout, removes everything.
pub(super) async fn deliver(
    hub: &Hub,
    gateway: &Key,
    rollout: Option<&Rollout<'_>>,
    observed: &Observed,
) -> Result<(), Error> {
    let copies = hub.state.lock().copies.of(gateway);
    let targets: Vec<&Target> =
        rollout.iter().flat_map(|rollout| rollout.targets()).filter(|target| target.parcel.is_some()).collect();
    let mut payloads: HashMap<&Key, Payload> = HashMap::new();
    let mut wanted_copies = BTreeSet::new();
    for target in &targets {
        for secret in secrets(target) {
            wanted_copies.insert(copy_key(gateway, target, secret));
            payloads.entry(&secret.key).or_insert_with(|| {
                let data = json!(secret.data());
                Payload { digest: names::digest([data.to_string()]), data }
            });
        }
    }

    let mut fills = Vec::new();
    if let Some(rollout) = rollout {
        let courier =
            |target| Courier { hub, gateway: &rollout.plan().gateway, target, copies: &copies, payloads: &payloads };
        fills.extend(
            targets.iter().map(|target| courier(target).fill(observed.deliveries.get(&target.cluster.mailbox)).boxed()),
        );
    }
    let filled = all(fills).await;

    // Whatever else failed, a cluster that should not have a key loses it.
    let wanted_mailboxes: BTreeSet<&String> = targets.iter().map(|target| &target.cluster.mailbox).collect();
    let deliveries = observed.deliveries.keys().filter(|mailbox| !wanted_mailboxes.contains(mailbox));
    let deliveries =
        deliveries.map(|mailbox| ObjectId::new(Kind::Delivery, Key::new(mailbox, names::delivery(gateway))));
    let copies = copies
        .keys()
        .filter(|copy| !wanted_copies.contains(*copy))
        .map(|copy| ObjectId::new(Kind::Secret, copy.clone()));
    let surplus = deliveries.chain(copies).filter(|id| names::is_mailbox(&id.key.namespace));
    let deleted = all(surplus.map(|id| async move { hub.delete(&id).await }.boxed()).collect()).await;
    filled.and(deleted)
}

/// Runs every job to its end, and returns the first failure.
pub(super) async fn all(jobs: Vec<BoxFuture<'_, Result<(), Error>>>) -> Result<(), Error> {
    let results: Vec<_> = stream::iter(jobs).buffer_unordered(WRITES_AT_ONCE).collect().await;
    results.into_iter().collect()
}

fn secrets(target: &Target) -> &[SecretCopy] {
    target.parcel.as_ref().map_or(&[], |parcel| &parcel.secrets)
}

fn copy_key(gateway: &Key, target: &Target, secret: &SecretCopy) -> Key {
    Key::new(&target.cluster.mailbox, names::secret_copy(gateway, &secret.key))
}

/// Fills one cluster's mailbox.
struct Courier<'a> {
    hub: &'a Hub,
    gateway: &'a Gateway,
    target: &'a Target,
    copies: &'a BTreeMap<Key, String>,
    payloads: &'a HashMap<&'a Key, Payload>,
}

impl Courier<'_> {
    /// Secrets go first, so that the agent does not find a Delivery without them.
    async fn fill(self, stored: Option<&Arc<Delivery>>) -> Result<(), Error> {
        for secret in secrets(self.target) {
            self.copy(secret).await?;
        }
        let cluster = &self.target.cluster;
        let label = names::decision_label(&cluster.name);
        let is_labelled =
            |stored: &Delivery| stored.metadata.labels.as_ref().is_some_and(|labels| labels.contains_key(&label));
        if stored.is_some_and(|stored| self.target.is_delivered_by(&stored.spec) && is_labelled(stored))
            || !self.may_write()
        {
            return Ok(());
        }
        let id = ObjectId::new(Kind::Delivery, Key::new(&cluster.mailbox, names::delivery(self.gateway.key())));
        let spec = json!(self.target.delivery(self.gateway));
        self.hub.write_spec(&id, stored.map(|stored| json!(stored.metadata)), &[&label], spec).await
    }

    async fn copy(&self, secret: &SecretCopy) -> Result<(), Error> {
        let id = ObjectId::new(Kind::Secret, copy_key(self.gateway.key(), self.target, secret));
        let payload = &self.payloads[&secret.key];
        if self.copies.get(&id.key).is_some_and(|digest| *digest == payload.digest || !secret.is_sound())
            || !self.may_write()
        {
            return Ok(());
        }
        let filled = |stored: Option<Value>| {
            let mut manifest = stored.unwrap_or_else(|| self.hub.manifest(&id));
            manifest["metadata"]["annotations"][names::GATEWAY] = json!(self.gateway.key().to_string());
            manifest["metadata"]["annotations"][names::DIGEST] = json!(payload.digest);
            manifest["type"] = json!(secret.kind);
            manifest["data"] = payload.data.clone();
            manifest
        };
        // A new copy is not read first, since its Delivery waits for it.
        if !self.copies.contains_key(&id.key) {
            match self.hub.write(&id, &filled(None)).await {
                // Somebody has taken our label or annotations off it.
                Err(Error::Api(error)) if error.is_conflict() => {}
                created => return created,
            }
        }
        let stored = self.hub.client.get(&id).await?;
        if self.may_write() { self.hub.write(&id, &filled(stored)).await } else { Ok(()) }
    }

    /// Asked before every write, because the plan may be older than a deregistration, and an open
    /// watch outlives the agent's rights.
    fn may_write(&self) -> bool {
        let (mut state, mailbox) = (self.hub.state.lock(), &self.target.cluster.mailbox);
        state.catalog.cluster_of_mailbox(mailbox).is_some() && state.mailboxes.is_open_for(mailbox, self.gateway.key())
    }
}
