//! The Ingress reconciler. It creates the IngressClasses, works through the queue of Ingresses, and removes what is
//! left over. The `sync` module handles each single Ingress.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use futures::future::join_all;
use pilotage_crds::{Cause, Key, Kind, ObjectId, ObjectState};
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::cache::IngressCache;
use super::gateway::{DesiredGateways, VirtualGateway};
use super::manifests;
use super::status::DelegationStatus;
use super::sync::{Batch, IngressState};
use crate::apply_result::{ApplyResult, retry_delay};
use crate::cluster_api::{ClusterApi, MAX_CONCURRENT_WRITES};
use crate::field_manager::FieldManager;

/// Like the cache, the reconciler files each Ingress under the key of its copy.
pub(super) struct IngressReconciler<C> {
    /// Writes as `manager`.
    cluster: C,
    manager: FieldManager,
    /// The hub's controller name, which is the `spec.controller` of its IngressClasses.
    controller_name: String,
    desired: Arc<DesiredGateways>,
    pub(super) cache: IngressCache,
    states: BTreeMap<Key, IngressState>,
    /// The Ingresses to queue again at `retry_at`.
    retries: BTreeSet<Key>,
    retry_at: Option<Instant>,
}

impl<C: ClusterApi> IngressReconciler<C> {
    pub(super) fn new(
        cluster: &C,
        manager: FieldManager,
        controller_name: &str,
        desired: Arc<DesiredGateways>,
        watched_classes: BTreeSet<String>,
    ) -> Self {
        Self {
            cluster: cluster.managed_by(&manager.name),
            cache: IngressCache::new(manager.clone(), watched_classes),
            manager,
            controller_name: controller_name.to_owned(),
            desired,
            states: BTreeMap::new(),
            retries: BTreeSet::new(),
            retry_at: None,
        }
    }

    pub(super) fn set_desired(&mut self, desired: Arc<DesiredGateways>) {
        self.desired = desired;
        self.cache.queue_all();
    }

    /// The time at which [`Self::queue_retries`] is due, if anything has failed.
    pub(super) fn retry_at(&self) -> Option<Instant> {
        self.retry_at
    }

    pub(super) fn queue_retries(&mut self) {
        self.retry_at = None;
        self.cache.queue.append(&mut self.retries);
    }

    pub(super) fn has_queued_work(&self) -> bool {
        self.cache.is_synced() && !self.cache.queue.is_empty()
    }

    /// Whether there is no virtual Gateway, and nothing is left to clean up.
    pub(super) fn is_idle(&self) -> bool {
        self.cache.is_synced() && self.desired.gateways.is_empty() && !self.cache.has_owned_objects()
    }

    /// Returns the classes of the virtual Gateways, and of the originals that still have a copy.
    pub(super) fn needed_classes(&self) -> BTreeSet<&String> {
        self.desired.classes().chain(self.cache.copies.values().filter_map(|copy| copy.original_class())).collect()
    }

    /// Reconciles the next few Ingresses in the queue. Returns a status once the queue is empty, or if a list fails.
    pub(super) async fn reconcile(&mut self) -> Option<DelegationStatus> {
        if let Some(kind) = self.cache.failed_list() {
            let message = format!("the agent cannot list {}; run `pilotage cluster register` again", kind.plural());
            return Some(self.status(|_| ApplyResult::failed(&message)));
        }
        if !self.cache.is_synced() {
            return None;
        }
        let desired = self.desired.clone();
        let mut class_results = BTreeMap::new();
        for class in desired.classes().collect::<BTreeSet<_>>() {
            class_results.insert(class, self.ensure_class(class).await);
        }
        let has_class = |gateway: &&VirtualGateway| class_results[&gateway.class].state != ObjectState::Conflict;
        let gateways: Vec<_> = desired.gateways.iter().filter(has_class).collect();
        self.sync_next_batch(&gateways).await;
        if !self.cache.queue.is_empty() {
            return None;
        }
        self.prune().await;
        Some(self.status(|gateway| class_results[&gateway.class].clone()))
    }

    fn status(&self, class_result: impl Fn(&VirtualGateway) -> ApplyResult) -> DelegationStatus {
        DelegationStatus::new(&self.desired, &self.cache, &self.states, class_result)
    }

    fn schedule_retry(&mut self) {
        self.retry_at.get_or_insert_with(|| Instant::now() + retry_delay(self.retries.len()));
    }

    /// Creates the IngressClass if it does not exist.
    async fn ensure_class(&mut self, name: &str) -> ApplyResult {
        if let Some(class) = self.cache.classes.get(name) {
            let owner = &class.controller;
            if *owner == self.controller_name {
                return ApplyResult::applied();
            }
            return ApplyResult::conflict(format!(
                "the IngressClass {name} belongs to {owner}; give the GatewayClass another name"
            ));
        }
        let manifest = manifests::ingress_class(&self.manager.agent_id, name, &self.controller_name);
        match self.cluster.apply(&manifest, false).await {
            Ok(class) => {
                self.cache.record_write(class, None);
                ApplyResult::applied()
            }
            Err(error) => {
                self.schedule_retry();
                let state = if error.is_conflict() { ObjectState::Pending } else { ObjectState::Failed };
                ApplyResult::not_applied(state, error.to_string())
            }
        }
    }

    async fn sync_next_batch(&mut self, gateways: &[&VirtualGateway]) {
        let keys: Vec<Key> = std::iter::from_fn(|| self.cache.queue.pop_first()).take(MAX_CONCURRENT_WRITES).collect();
        let batch = Batch {
            cluster: &self.cluster,
            manager: &self.manager,
            cache: &self.cache,
            desired: &self.desired,
            gateways,
            secret_writes: Mutex::default(),
        };
        let syncs = keys.iter().map(|key| batch.sync(key, self.states.remove(key).unwrap_or_default()));
        let results = join_all(syncs).await;
        for (key, result) in keys.into_iter().zip(results) {
            for (object, digest) in result.written {
                self.cache.record_write(object, digest);
            }
            if let Some(id) = result.deleted {
                self.cache.forget(id);
            }
            if result.needs_retry {
                self.retries.insert(key.clone());
            }
            if self.cache.originals.contains_key(&key) {
                self.states.insert(key, result.state);
            }
        }
    }

    /// Deletes the Secrets and the IngressClasses that nothing needs. This is safe only while the queue is empty,
    /// because only then has every Ingress recorded the Secrets that it uses.
    async fn prune(&mut self) {
        let mut is_done = self.retries.is_empty();
        for (id, version) in self.unused_objects() {
            match self.cluster.remove(&id, &version, Cause::Edited).await {
                Ok(()) => self.cache.forget(id),
                Err(error) => {
                    tracing::warn!(%error, "trying again");
                    is_done = false;
                }
            }
        }
        if !is_done {
            self.schedule_retry();
        }
    }

    /// Returns the id and the resource version of each object that [`Self::prune`] deletes.
    fn unused_objects(&self) -> Vec<(ObjectId, String)> {
        let mut used_secrets = HashSet::new();
        for (key, state) in &self.states {
            used_secrets.extend(state.secret_names.iter().map(|name| (&key.namespace, name)));
        }
        let mut unused = Vec::new();
        for (key, secret) in &self.cache.secrets {
            if !used_secrets.contains(&(&key.namespace, &key.name)) && !secret.meta.deleting {
                unused.push((ObjectId::new(Kind::Secret, key.clone()), secret.meta.resource_version.clone()));
            }
        }
        let needed_classes = self.needed_classes();
        for (name, class) in &self.cache.classes {
            if class.is_owned && !needed_classes.contains(name) {
                unused.push((ObjectId::new(Kind::IngressClass, Key::global(name)), class.resource_version.clone()));
            }
        }
        unused
    }
}
