//! Reconciles one Ingress: its copy, the copy's Secrets, and the original's status and Events.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use pilotage_client::{Error, NewEvent};
use pilotage_crds::{Cause, Key, Kind, ObjectId, names};
use pilotage_model::ManifestExt;
use pilotage_model::text::some_of;
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::cache::{IngressCache, Original, OwnedObject};
use super::gateway::{Certificate, DesiredGateways, VirtualGateway};
use super::manifests::{self, CopyInput};
use super::resource::{IngressAddress, IngressStatus};
use super::routing::{NO_MATCHING_LISTENER, Router, Routing, Warning};
use crate::cluster_api::ClusterApi;
use crate::delivery::{ORPHAN_MESSAGE, ORPHAN_REASON};
use crate::field_manager::{FieldManager, ManagedFields, overwrite};

/// The most warnings that one Ingress has at a time, however many of its hosts are refused.
const MAX_WARNINGS: usize = 5;

/// What the reconciler remembers about an original from one sync to the next.
#[derive(Default)]
pub(super) struct IngressState {
    /// The ids of the listeners that serve the Ingress.
    pub(super) listener_ids: Vec<Arc<str>>,
    /// The Secrets in its namespace that its copy needs.
    pub(super) secret_names: Vec<String>,
    /// The addresses that this agent last put in its status.
    published_addresses: Vec<IngressAddress>,
    /// The warnings of the last sync, for which there are Events already.
    warnings: Vec<Warning>,
    /// Whether other agents have had time to serve a host for which this agent has no listener.
    has_waited_for_other_agents: bool,
}

/// What one sync has done.
#[derive(Default)]
pub(super) struct SyncResult {
    pub(super) state: IngressState,
    /// The objects as the API server stored them. A copy or a Secret comes with the digest of its manifest.
    pub(super) written: Vec<(Value, Option<String>)>,
    pub(super) deleted: Option<ObjectId>,
    pub(super) needs_retry: bool,
    warnings: BTreeSet<Warning>,
}

/// Why a write was not made. Both kinds of error are retried.
#[derive(Clone)]
pub(super) enum ApplyError {
    /// The problem will pass without anyone's help, so it gets no Event.
    Transient,
    NeedsAttention(Warning),
}

impl From<Error> for ApplyError {
    fn from(error: Error) -> Self {
        if error.is_conflict() || error.is_unreachable() || error.is_not_found() {
            Self::Transient
        } else {
            Self::NeedsAttention(Warning { reason: "Failed", message: error.to_string() })
        }
    }
}

/// What the syncs that run at the same time share. The cache does not change while they run.
pub(super) struct Batch<'a, C> {
    pub(super) cluster: &'a C,
    pub(super) manager: &'a FieldManager,
    pub(super) cache: &'a IngressCache,
    pub(super) desired: &'a DesiredGateways,
    /// The desired gateways, without those whose IngressClass belongs to another controller.
    pub(super) gateways: &'a [&'a VirtualGateway],
    /// The result for each Secret that this batch has written, so that Ingresses which share a Secret write it once.
    pub(super) secret_writes: Mutex<HashMap<Key, Result<(), ApplyError>>>,
}

impl<C: ClusterApi> Batch<'_, C> {
    /// Reconciles the Ingress whose copy has, or would have, this key.
    pub(super) async fn sync(&self, key: &Key, previous: IngressState) -> SyncResult {
        let state = IngressState { listener_ids: Vec::new(), secret_names: Vec::new(), ..previous };
        let mut result = SyncResult { state, ..SyncResult::default() };
        let (original, copy) = (self.cache.originals.get(key), self.cache.copies.get(key));
        let synced = match original {
            Some(original) => self.sync_original(key, original, copy, &mut result).await,
            None => self.delete_copy(copy, &mut result).await,
        };
        result.needs_retry = synced.is_err();
        if let Err(ApplyError::NeedsAttention(warning)) = synced {
            result.warnings.insert(warning);
        }
        if let Some(original) = original {
            self.report_warnings(key, original, copy.is_some(), &mut result).await;
        }
        result
    }

    async fn sync_original(
        &self,
        key: &Key,
        original: &Original,
        copy: Option<&OwnedObject>,
        result: &mut SyncResult,
    ) -> Result<(), ApplyError> {
        let namespace_labels = self.cache.namespace_labels.get(&key.namespace);
        if let Some(copy) = copy {
            let is_orphan = self.is_orphan(copy);
            if is_orphan {
                let message = format!("the copy {}: {ORPHAN_MESSAGE}", key.name);
                result.warnings.insert(Warning { reason: ORPHAN_REASON, message });
            }
            if is_orphan || self.awaits_withdrawal(copy) || namespace_labels.is_none() {
                // The copy stays as it is, and so its Secrets must stay too.
                result.state.secret_names.clone_from(&copy.secret_names);
                return Ok(());
            }
            if copy.addresses == original.addresses {
                // After a restart, this is how the agent recognises the addresses in the status as its own.
                result.state.published_addresses.clone_from(&original.addresses);
            }
        }
        // The Ingress is queued again when the watch delivers its Namespace.
        let Some(namespace_labels) = namespace_labels else { return Ok(()) };

        let gateways: Vec<_> = self.gateways.iter().filter(|gateway| gateway.class == original.class).collect();
        let listeners = gateways.iter().flat_map(|gateway| &gateway.listeners).collect();
        let router = Router { ingress: &original.meta.key, namespace_labels, listeners };
        let spec = original.spec();
        let routing = router.route(&spec);
        if !gateways.is_empty() || copy.is_some() {
            result.warnings.extend(routing.refusals.iter().cloned());
        }
        let listener_ids: BTreeSet<_> = routing.listeners().map(|listener| listener.id.clone()).collect();
        result.state.listener_ids = listener_ids.into_iter().collect();

        // A copy has only one class, so the gateway of its first listener chooses the delegate.
        let first_listener = routing.listeners().next();
        let gateway =
            first_listener.and_then(|listener| gateways.iter().find(|gateway| gateway.key == listener.gateway));
        let Some(gateway) = gateway else { return self.stop_serving(original, copy, None, result).await };
        let input = CopyInput {
            agent_id: &self.manager.agent_id,
            mailbox_uid: &self.desired.mailbox_uid,
            original_meta: &original.meta,
            original_class: &original.class,
            original_spec: &spec,
            delegate_class: &gateway.delegate_class,
            routing: &routing,
        };
        let applied = self.apply_copy(key, original, input.manifest(), &routing, result).await;

        let published = match copy {
            Some(copy) if applied.is_ok() => self.publish_addresses(original, &copy.addresses, result).await,
            // A copy that cannot be updated goes on serving, but only while the listeners admit all of its hosts.
            Some(copy) if copy.hosts.iter().all(|host| router.may_serve(host)) => {
                result.state.secret_names.extend_from_slice(&copy.secret_names);
                self.publish_addresses(original, &copy.addresses, result).await
            }
            Some(_) => return self.stop_serving(original, copy, applied.err(), result).await,
            // A copy that was just created has no addresses yet. Storing it in the cache queues the Ingress again.
            None => self.publish_addresses(original, &[], result).await,
        };
        applied.and(published)
    }

    /// Whether the copy came through another mailbox, for a gateway that this mailbox does not have.
    fn is_orphan(&self, copy: &OwnedObject) -> bool {
        copy.is_from_other_mailbox(&self.desired.mailbox_uid)
            && copy.gateways().any(|gateway| !self.desired.contains(&gateway))
    }

    /// Whether one of the copy's gateways has no Delivery, and the hub has not confirmed that it is withdrawn.
    fn awaits_withdrawal(&self, copy: &OwnedObject) -> bool {
        copy.gateways()
            .any(|gateway| !self.desired.contains(&gateway) && !self.desired.withdrawn.contains_key(&gateway))
    }

    /// Applies the copy's Secrets, and then the copy.
    async fn apply_copy(
        &self,
        key: &Key,
        original: &Original,
        manifest: Value,
        routing: &Routing<'_>,
        result: &mut SyncResult,
    ) -> Result<(), ApplyError> {
        let (id, copy) = (ObjectId::new(Kind::Ingress, key.clone()), self.cache.copies.get(key));
        let is_up_to_date = copy.is_some_and(|copy| copy.matches(&manifest));
        // This check comes first, so that no key is written for an Ingress whose copy cannot be created.
        let live = if is_up_to_date { None } else { self.get_if_owned(&id).await? };

        let mut certificates = BTreeMap::new();
        for certificate in routing.hosts.values().filter_map(|host| host.certificate()) {
            certificates.insert(manifests::secret_name(&self.manager.agent_id, certificate), certificate);
        }
        result.state.secret_names.extend(certificates.keys().cloned());
        for (name, certificate) in certificates {
            self.apply_secret(Key::new(&key.namespace, name), certificate, result).await?;
        }
        if is_up_to_date {
            return Ok(());
        }

        self.write(&id, live, manifest, result).await?;
        if copy.is_none_or(|copy| !copy.hosts.iter().eq(routing.hosts.keys())) {
            let message = format!("{} serves {}", key.name, some_of(routing.hosts.keys()));
            self.record_event(original, false, "Delegated", &message).await;
        }
        Ok(())
    }

    async fn apply_secret(
        &self,
        key: Key,
        certificate: &Certificate,
        result: &mut SyncResult,
    ) -> Result<(), ApplyError> {
        let cached = self.cache.secrets.get(&key);
        let Some(data) = &certificate.data else {
            return if cached.is_some() { Ok(()) } else { Err(ApplyError::Transient) };
        };
        let id = ObjectId::new(Kind::Secret, key);
        let manifest = manifests::secret(&self.manager.agent_id, &id, &certificate.source, data);
        if cached.is_some_and(|cached| cached.matches(&manifest)) {
            return Ok(());
        }
        let mut writes = self.secret_writes.lock().await;
        if let Some(written) = writes.get(&id.key) {
            return written.clone();
        }
        let written = match self.get_if_owned(&id).await {
            Ok(live) => self.write(&id, live, manifest, result).await,
            Err(error) => Err(error),
        };
        writes.insert(id.key, written.clone());
        written
    }

    /// Reads an object from the API server. It is an error if the object exists and this agent may not write it.
    async fn get_if_owned(&self, id: &ObjectId) -> Result<Option<Value>, ApplyError> {
        match self.cluster.get(id).await? {
            Some(live) if !self.manager.has_applied(&live) => {
                let message = format!("{id} is in the way, and Pilotage did not make it; delete or rename it");
                Err(ApplyError::NeedsAttention(Warning { reason: "Conflict", message }))
            }
            Some(live) if live.is_deleting() => Err(ApplyError::Transient),
            live => Ok(live),
        }
    }

    async fn write(
        &self,
        id: &ObjectId,
        live: Option<Value>,
        manifest: Value,
        result: &mut SyncResult,
    ) -> Result<(), ApplyError> {
        let digest = manifest.annotation(names::DIGEST).map(str::to_owned);
        let stored = match live {
            Some(live) => {
                overwrite(self.cluster, &self.manager.name, id, &live, &ManagedFields::of(&live), manifest).await?
            }
            // The apply is not forced, so that it conflicts with an object that has appeared in the meantime.
            None => self.cluster.apply(&manifest, false).await?,
        };
        tracing::info!(object = %id, "applied");
        result.written.push((stored, digest));
        Ok(())
    }

    /// Clears the original's status, and deletes the cached copy if there is one. `apply_error` is why the copy could
    /// not be applied, and is passed on unless the deletion fails too.
    ///
    /// The status goes first, because after a restart only the copy shows that the addresses are this agent's.
    async fn stop_serving(
        &self,
        original: &Original,
        copy: Option<&OwnedObject>,
        apply_error: Option<ApplyError>,
        result: &mut SyncResult,
    ) -> Result<(), ApplyError> {
        let cleared = self.publish_addresses(original, &[], result).await;
        if !matches!(cleared, Err(ApplyError::Transient)) {
            self.delete_copy(copy, result).await?;
        }
        apply_error.map_or(cleared, Err)
    }

    async fn delete_copy(&self, copy: Option<&OwnedObject>, result: &mut SyncResult) -> Result<(), ApplyError> {
        if let Some(copy) = copy.filter(|copy| !copy.meta.deleting) {
            let id = ObjectId::new(Kind::Ingress, copy.meta.key.clone());
            let cause = copy.gateways().find_map(|gateway| self.desired.withdrawn.get(&gateway).copied());
            self.cluster.remove(&id, &copy.meta.resource_version, cause.unwrap_or(Cause::Edited)).await?;
            result.deleted = Some(id);
        }
        Ok(())
    }

    /// Writes `addresses` into the original's status. Another controller's addresses are replaced at most once and are
    /// never cleared, so that two controllers cannot overwrite each other for ever.
    async fn publish_addresses(
        &self,
        original: &Original,
        addresses: &[IngressAddress],
        result: &mut SyncResult,
    ) -> Result<(), ApplyError> {
        let (current, published) = (&original.addresses, &result.state.published_addresses);
        let may_write =
            if addresses.is_empty() { current == published } else { current.is_empty() || addresses != published };
        if may_write && addresses != current {
            let status = json!(IngressStatus::with_addresses(addresses));
            let stored =
                self.cluster.set_field(&original.id(), &original.meta.resource_version, "status", &status).await?;
            result.written.push((stored, None));
            result.state.published_addresses = addresses.to_vec();
        }
        Ok(())
    }

    /// Records an Event for each warning that the last sync did not have.
    async fn report_warnings(&self, key: &Key, original: &Original, had_copy: bool, result: &mut SyncResult) {
        let mut warnings: Vec<_> = std::mem::take(&mut result.warnings).into_iter().collect();
        // If the cluster is registered several times, another agent may have the listener. That agent gets the time
        // until the next retry to make its copy.
        if warnings.iter().any(|warning| warning.reason == NO_MATCHING_LISTENER) {
            let should_wait = !result.state.has_waited_for_other_agents && !had_copy;
            result.state.has_waited_for_other_agents = true;
            result.needs_retry |= should_wait;
            if should_wait || self.cache.is_copied_by_other_agent(key) {
                warnings.retain(|warning| warning.reason != NO_MATCHING_LISTENER);
            }
        }
        warnings.truncate(MAX_WARNINGS);
        for Warning { reason, message } in warnings.iter().filter(|warning| !result.state.warnings.contains(warning)) {
            tracing::warn!(ingress = %original.meta.key, reason, "{message}");
            self.record_event(original, true, reason, message).await;
        }
        result.state.warnings = warnings;
    }

    async fn record_event(&self, original: &Original, warning: bool, reason: &str, message: &str) {
        let (meta, object) = (&original.meta, &original.id());
        let event = NewEvent { object, uid: &meta.uid, warning, reason, message, dedup_key: &meta.resource_version };
        self.cluster.record_event(event).await;
    }
}
