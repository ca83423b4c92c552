//! Writes and removes a gateway's Deliveries, their parts, and the copies of its Secrets, in the clusters' mailboxes.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use futures::FutureExt;
use pilotage_crds::{Cause, Delivery, Key, Kind, ObjectId, PackedObject, names};
use pilotage_planner::{Gateway, Observed, Progress, SecretCopy, StoredParts, Target};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::{GatewayController, run_all};
use crate::api::Spec;
use crate::context::Context;
use crate::error::Error;

/// Deliveries with more bytes than this are written one at a time.
const LARGE_DELIVERY_BYTES: usize = 128 << 10;

/// A Secret's data, encoded once for all clusters.
struct EncodedSecret {
    data: Value,
    digest: String,
}

impl EncodedSecret {
    fn new(secret: &SecretCopy) -> Self {
        let data = json!(secret.data());
        Self { digest: names::digest([data.to_string()]), data }
    }
}

impl GatewayController {
    pub(super) async fn deliver(&self, progress: &Progress<'_>, observed: &Observed) -> Result<(), Error> {
        let gateway = &*progress.plan().gateway;
        let stored_copies = self.context.cache.lock().secret_copies.of(gateway.key());
        let targets: Vec<&Target> = progress.targets().filter(|target| target.rendered.is_some()).collect();
        let mut encoded_secrets = HashMap::new();
        let mut wanted_copies = BTreeSet::new();
        for target in &targets {
            for secret in secrets(target) {
                wanted_copies.insert(copy_key(gateway.key(), target, secret));
                // One cluster can have a placeholder for a key of which another gets the data.
                if secret.has_data() {
                    encoded_secrets.entry(&secret.key).or_insert_with(|| EncodedSecret::new(secret));
                }
            }
        }

        let mut writes = Vec::new();
        for target in &targets {
            let writer = MailboxWriter {
                context: &self.context,
                large_writes: &self.large_writes,
                gateway,
                target,
                stored_copies: &stored_copies,
                encoded_secrets: &encoded_secrets,
            };
            writes.push(writer.write(observed.deliveries.get(&target.cluster.mailbox)).boxed());
        }
        let written = run_all(writes).await;

        // Removals go ahead even if a write has failed, so that no cluster keeps a key that it should not have.
        let target_mailboxes: BTreeSet<&str> = targets.iter().map(|target| target.cluster.mailbox.as_str()).collect();
        let unused_copies = stored_copies
            .into_keys()
            .filter(|copy| target_mailboxes.contains(copy.namespace.as_str()) && !wanted_copies.contains(copy))
            .collect();
        let cause_to_leave = |mailbox: &str| {
            if target_mailboxes.contains(mailbox) {
                return None;
            }
            let cluster = self.context.cache.catalog().cluster_of_mailbox(mailbox).cloned();
            progress.cause_to_leave(mailbox, cluster.as_ref())
        };
        let withdrawn = self.withdraw(gateway.key(), observed, cause_to_leave, &unused_copies).await;
        written.and(withdrawn)
    }

    /// Removes the gateway's objects from each mailbox that it has a cause to leave, and `unused_copies` from the
    /// others.
    pub(super) async fn withdraw(
        &self,
        gateway: &Key,
        observed: &Observed,
        cause_to_leave: impl Fn(&str) -> Option<Cause>,
        unused_copies: &BTreeSet<Key>,
    ) -> Result<(), Error> {
        let copies = self.context.cache.lock().secret_copies.of(gateway);
        let deliveries = observed.deliveries.keys().map(|mailbox| delivery_id(mailbox, gateway));
        let parts = self.context.cache.catalog().parts(gateway).cloned().unwrap_or_default();
        let parts = parts
            .iter()
            .flat_map(|(mailbox, parts)| parts.stored.keys().map(|digest| part_id(mailbox, gateway, digest)));
        let mut removals = Vec::new();
        for id in deliveries.chain(copies.into_keys().map(|copy| ObjectId::new(Kind::Secret, copy))).chain(parts) {
            // Anyone can put our labels on an object in their own namespace, and the hub must not delete that.
            if !names::is_mailbox(&id.key.namespace) {
                continue;
            }
            let if_unused = unused_copies.contains(&id.key).then_some(Cause::Edited);
            if let Some(cause) = cause_to_leave(&id.key.namespace).or(if_unused) {
                removals.push(async move { self.context.writer.remove(&id, cause).await }.boxed());
            }
        }
        run_all(removals).await
    }
}

fn secrets(target: &Target) -> &[SecretCopy] {
    target.rendered.as_ref().map_or(&[], |rendered| &rendered.secrets)
}

fn copy_key(gateway: &Key, target: &Target, secret: &SecretCopy) -> Key {
    Key::new(&target.cluster.mailbox, names::secret_copy(gateway, &secret.key))
}

fn delivery_id(mailbox: &str, gateway: &Key) -> ObjectId {
    ObjectId::new(Kind::Delivery, Key::new(mailbox, names::delivery(gateway)))
}

fn part_id(mailbox: &str, gateway: &Key, digest: &str) -> ObjectId {
    ObjectId::new(Kind::DeliveryPart, Key::new(mailbox, names::delivery_part(gateway, digest)))
}

/// Writes one gateway's objects into one cluster's mailbox.
struct MailboxWriter<'a> {
    context: &'a Context,
    large_writes: &'a Semaphore,
    gateway: &'a Gateway,
    target: &'a Target,
    /// The digest of each copy that exists.
    stored_copies: &'a BTreeMap<Key, String>,
    /// By the key of the original Secret.
    encoded_secrets: &'a HashMap<&'a Key, EncodedSecret>,
}

impl MailboxWriter<'_> {
    /// The Secrets and the parts go first, so that the agent never finds a Delivery without them.
    async fn write(self, stored: Option<&Arc<Delivery>>) -> Result<(), Error> {
        for secret in secrets(self.target).iter().filter(|secret| secret.has_data()) {
            self.copy_secret(secret).await?;
        }
        let cluster = &self.target.cluster;
        let label = names::decision_label(&cluster.name);
        let is_up_to_date = stored.is_some_and(|stored| {
            let has_label = stored.metadata.labels.as_ref().is_some_and(|labels| labels.contains_key(&label));
            has_label && self.target.is_delivered_by(&stored.spec)
        });
        let parts = self.stored_parts();
        if is_up_to_date && parts.listed.iter().all(|digest| parts.has(digest)) {
            return self.remove_unlisted_parts().await;
        }
        let may_replace = stored.is_none_or(|stored| self.target.may_replace(&stored.spec));
        let Some(mut spec) = self.target.delivery(self.gateway).filter(|_| may_replace) else { return Ok(()) };
        let wanted_parts = spec.split();
        for (digest, part) in spec.parts.iter().zip(&wanted_parts).filter(|(digest, _)| !parts.has(digest)) {
            if !self.may_write() {
                return Ok(());
            }
            let id = part_id(&cluster.mailbox, self.gateway.key(), digest);
            let metadata = parts.stored.get(digest).map(|edited| json!(edited.metadata));
            self.context.writer.write_spec(&id, metadata, &[], Spec::Part(part)).await?;
        }
        let is_large = spec.objects.iter().map(PackedObject::weight).sum::<usize>() > LARGE_DELIVERY_BYTES;
        let _permit = if is_large { self.large_writes.acquire().await.ok() } else { None };
        // The wait for the permit can be long, so the cluster's registration is checked only now.
        if !self.may_write() {
            return Ok(());
        }
        let id = delivery_id(&cluster.mailbox, self.gateway.key());
        let metadata = stored.map(|stored| json!(stored.metadata));
        self.context.writer.write_spec(&id, metadata, &[&label], Spec::Delivery(&spec)).await?;
        self.remove_unlisted_parts().await
    }

    fn stored_parts(&self) -> StoredParts {
        let catalog = self.context.cache.catalog();
        catalog
            .parts(self.gateway.key())
            .and_then(|all| all.get(&self.target.cluster.mailbox))
            .cloned()
            .unwrap_or_default()
    }

    async fn remove_unlisted_parts(&self) -> Result<(), Error> {
        let StoredParts { listed, mut stored } = self.stored_parts();
        for digest in &listed {
            stored.remove(digest);
        }
        for digest in stored.keys() {
            let id = part_id(&self.target.cluster.mailbox, self.gateway.key(), digest);
            self.context.writer.remove(&id, Cause::Edited).await?;
        }
        Ok(())
    }

    async fn copy_secret(&self, secret: &SecretCopy) -> Result<(), Error> {
        let writer = &self.context.writer;
        let id = ObjectId::new(Kind::Secret, copy_key(self.gateway.key(), self.target, secret));
        let encoded = &self.encoded_secrets[&secret.key];
        let stored_digest = self.stored_copies.get(&id.key);
        // A broken key pair never replaces the copy that a cluster is serving with.
        let keeps_stored = stored_digest.is_some_and(|digest| *digest == encoded.digest || !secret.is_valid());
        if keeps_stored || !self.may_write() {
            return Ok(());
        }
        let manifest = |stored: Option<Value>| {
            let mut manifest = stored.unwrap_or_else(|| writer.manifest(&id));
            manifest["metadata"]["annotations"][names::GATEWAY] = json!(self.gateway.key().to_string());
            manifest["metadata"]["annotations"][names::DIGEST] = json!(encoded.digest);
            manifest["type"] = json!(secret.kind);
            manifest["data"] = encoded.data.clone();
            manifest
        };
        // A new copy is created without a read first, because its Delivery is waiting.
        if stored_digest.is_none() {
            match writer.write(&id, &manifest(None)).await {
                // The copy exists, but somebody has removed our label or annotations from it.
                Err(error) if error.is_conflict() => {}
                created => return created,
            }
        }
        let stored = self.context.api.get(&id).await?;
        if self.may_write() { writer.write(&id, &manifest(stored)).await } else { Ok(()) }
    }

    /// This is checked before every write. The cluster may have been removed since the plan was made, and its agent
    /// could still read what we write, because an open watch outlives the agent's RBAC.
    fn may_write(&self) -> bool {
        let mailbox = &self.target.cluster.mailbox;
        let mut cache = self.context.cache.lock();
        cache.catalog.cluster_of_mailbox(mailbox).is_some()
            && cache.mailboxes.is_open_or_subscribe(mailbox, self.gateway.key())
    }
}
