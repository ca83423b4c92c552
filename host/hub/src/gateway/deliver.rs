//! Brings a gateway's Deliveries, and the copies of its Secrets, in line with its rollout.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use futures::future::BoxFuture;
use futures::{FutureExt, StreamExt, stream};
use pilotage_crds::{Cause, Delivery, Key, Kind, ObjectId, PackedObject, names};
use pilotage_planner::{Gateway, Observed, Rollout, SecretCopy, Target};
use serde_json::{Value, json};

use crate::{Error, Hub};

const WRITES_AT_ONCE: usize = 8;
/// Deliveries that weigh more than this are written one at a time.
const LARGE_BYTES: usize = 128 << 10;

/// A Secret's data, encoded once for all clusters.
struct Payload {
    data: Value,
    digest: String,
}

pub(super) async fn deliver(hub: &Hub, rollout: &Rollout<'_>, observed: &Observed) -> Result<(), Error> {
    let gateway = rollout.plan().gateway.key();
    let copies = hub.state.lock().copies.of(gateway);
    let targets: Vec<&Target> = rollout.targets().filter(|target| target.parcel.is_some()).collect();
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

    let courier =
        |target| Courier { hub, gateway: &rollout.plan().gateway, target, copies: &copies, payloads: &payloads };
    let fills =
        targets.iter().map(|target| courier(target).fill(observed.deliveries.get(&target.cluster.mailbox)).boxed());
    let filled = all(fills.collect()).await;

    // Whatever else failed, a cluster that should not have a key loses it.
    let filled_mailboxes: BTreeSet<&str> = targets.iter().map(|target| target.cluster.mailbox.as_str()).collect();
    let is_edited = |copy: &&Key| filled_mailboxes.contains(copy.namespace.as_str()) && !wanted_copies.contains(*copy);
    let cause = |mailbox: &str| {
        let cluster = || hub.state.lock().catalog.cluster_of_mailbox(mailbox).cloned();
        if filled_mailboxes.contains(mailbox) { None } else { rollout.cause_to_leave(mailbox, cluster().as_ref()) }
    };
    filled.and(withdraw(hub, gateway, observed, cause, &copies.keys().filter(is_edited).cloned().collect()).await)
}

/// Empties the mailboxes that the gateway has a `cause` to leave, and removes the copies that are `edited` out of others.
pub(super) async fn withdraw(
    hub: &Hub,
    gateway: &Key,
    observed: &Observed,
    cause: impl Fn(&str) -> Option<Cause>,
    edited: &BTreeSet<Key>,
) -> Result<(), Error> {
    let copies = hub.state.lock().copies.of(gateway).into_keys().map(|copy| ObjectId::new(Kind::Secret, copy));
    let deliveries = observed
        .deliveries
        .keys()
        .map(|mailbox| ObjectId::new(Kind::Delivery, Key::new(mailbox, names::delivery(gateway))));
    let removals = deliveries.chain(copies).filter(|id| names::is_mailbox(&id.key.namespace)).filter_map(|id| {
        let cause = cause(&id.key.namespace).or(edited.contains(&id.key).then_some(Cause::Edited))?;
        Some(async move { hub.remove(&id, cause).await }.boxed())
    });
    all(removals.collect()).await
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
        for secret in secrets(self.target).iter().filter(|secret| secret.has_data()) {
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
        let Some(spec) = self.target.delivery(self.gateway) else { return Ok(()) };
        let is_large = spec.objects.iter().map(PackedObject::weight).sum::<usize>() > LARGE_BYTES;
        let _turn = if is_large { self.hub.large_writes.acquire().await.ok() } else { None };
        self.hub.write_spec(&id, stored.map(|stored| json!(stored.metadata)), &[&label], &spec).await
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
