//! The hub's writes.
//!
//! The answer to each write goes straight into the cache, so the next reconcile sees it without waiting for the watch.

use std::sync::Arc;

use futures::future::BoxFuture;
use futures::{StreamExt, stream};
use pilotage_client::{Fence, NewEvent};
use pilotage_crds::names::{self, Instance};
use pilotage_crds::{Cause, ObjectId};
use pilotage_model::Meta;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::api::{Api, Manifest, Spec};
use crate::cache::Cache;
use crate::error::Error;

/// The most writes that one reconcile has in flight.
const MAX_CONCURRENT_WRITES: usize = 8;

pub(crate) struct Writer {
    api: Arc<dyn Api>,
    cache: Arc<Cache>,
    fence: Fence,
    instance: Instance,
}

impl Writer {
    pub(crate) fn new(api: Arc<dyn Api>, cache: Arc<Cache>, fence: Fence, instance: Instance) -> Self {
        Self { api, cache, fence, instance }
    }

    /// An empty manifest with the label that marks an object as this instance's.
    pub(crate) fn manifest(&self, id: &ObjectId) -> Value {
        let mut manifest = id.manifest();
        manifest["metadata"]["labels"] = json!({names::INSTANCE: self.instance.id()});
        manifest
    }

    /// Whether this hub has written an object. Its agents have the same field manager, but they only ever apply.
    pub(crate) fn has_written(&self, object: &Value) -> bool {
        let mut managers = object["metadata"]["managedFields"].as_array().into_iter().flatten();
        managers.any(|entry| entry["manager"] == self.instance.field_manager() && entry["operation"] == "Update")
    }

    /// Gives an object of ours this spec, and sets `labels` to "true". `stored_metadata` is `None` for a new object.
    pub(crate) async fn write_spec(
        &self,
        id: &ObjectId,
        stored_metadata: Option<Value>,
        labels: &[&str],
        spec: Spec<'_>,
    ) -> Result<(), Error> {
        let exists = stored_metadata.is_some();
        let mut fields = self.manifest(id);
        if let Some(metadata) = stored_metadata {
            fields["metadata"] = metadata;
        }
        for label in labels {
            fields["metadata"]["labels"][label] = json!("true");
        }
        self.store_or_reclaim(id, &Manifest { fields: &fields, spec: Some(spec) }, exists).await
    }

    /// Replaces the object if the manifest has a resource version, and otherwise creates it.
    pub(crate) async fn write(&self, id: &ObjectId, manifest: &Value) -> Result<(), Error> {
        self.store_or_reclaim(id, &Manifest { fields: manifest, spec: None }, has_version(manifest)).await
    }

    /// Like [`Self::write`], but never adopts an existing object. This is for names that a user's object may have.
    pub(crate) async fn write_without_reclaiming(&self, id: &ObjectId, manifest: &Value) -> Result<(), Error> {
        let stored = self.api.store(id, &Manifest { fields: manifest, spec: None }, has_version(manifest)).await?;
        self.update_cache(id, stored);
        Ok(())
    }

    async fn store_or_reclaim(&self, id: &ObjectId, manifest: &Manifest<'_>, exists: bool) -> Result<(), Error> {
        match self.api.store(id, manifest, exists).await {
            Ok(stored) => {
                self.update_cache(id, stored);
                Ok(())
            }
            Err(error) if error.is_conflict() && !exists => {
                self.reclaim(id).await?;
                Err(error)
            }
            Err(error) => Err(error),
        }
    }

    /// Brings an object that the cache lacks into it. The watches select by the instance label, so they would never
    /// deliver an object of ours from which somebody has removed that label.
    async fn reclaim(&self, id: &ObjectId) -> Result<(), Error> {
        let Some(object) = self.api.get(id).await? else { return Ok(()) };
        match object["metadata"]["labels"][names::INSTANCE].as_str() {
            Some(instance) if instance == self.instance.id() => {
                self.update_cache(id, object);
                Ok(())
            }
            // A Namespace needs proof that we made it. Whoever else created a mailbox would be sent keys.
            None if id.kind.is_namespaced() || self.has_written(&object) => {
                self.merge(id, &json!({"metadata": {"labels": {names::INSTANCE: self.instance.id()}}})).await
            }
            _ => Err(Error::Other(format!("{id} is in the way, and is not this hub's"))),
        }
    }

    /// Applies a manifest on the server, and takes over fields that others have set.
    pub(crate) async fn apply(&self, id: &ObjectId, manifest: &Value) -> Result<(), Error> {
        self.update_cache(id, self.api.apply(manifest).await?);
        Ok(())
    }

    /// Sends a JSON merge patch.
    pub(crate) async fn merge(&self, id: &ObjectId, patch: &Value) -> Result<(), Error> {
        self.update_cache(id, self.api.merge(id, patch).await?);
        Ok(())
    }

    /// Sets these annotations, and removes those that are null.
    pub(crate) async fn annotate(&self, id: &ObjectId, annotations: Value) -> Result<(), Error> {
        self.merge(id, &json!({"metadata": {"annotations": annotations}})).await
    }

    pub(crate) async fn remove(&self, id: &ObjectId, cause: Cause) -> Result<(), Error> {
        self.api.remove(id, None, cause).await?;
        self.cache.record_deletion(id);
        Ok(())
    }

    /// Deletes an object only if it is still at this version. The cache learns of the deletion from the watch.
    pub(crate) async fn remove_if_unchanged(&self, id: &ObjectId, read: &Value, cause: Cause) -> Result<(), Error> {
        self.api.remove(id, read["metadata"]["resourceVersion"].as_str(), cause).await
    }

    /// Sets these top-level fields of a status, removes those that are null, and keeps the others.
    pub(crate) async fn update_status(
        &self,
        id: &ObjectId,
        meta: &Meta,
        stored: &Value,
        fields: Value,
    ) -> Result<(), Error> {
        let mut status = stored.as_object().cloned().unwrap_or_default();
        status.extend(fields.as_object().cloned().unwrap_or_default());
        status.retain(|_, value| !value.is_null());
        self.replace_status(id, &meta.resource_version, stored, &Value::Object(status)).await
    }

    /// Replaces a status, unless it is as stored or this replica is a standby.
    pub(crate) async fn replace_status<S: PartialEq + Serialize>(
        &self,
        id: &ObjectId,
        resource_version: &str,
        stored: &S,
        status: &S,
    ) -> Result<(), Error> {
        if status == stored || !self.fence.is_open() {
            return Ok(());
        }
        if let Some(object) = unless_deleted(self.api.set_status(id, resource_version, &json!(status)).await)? {
            self.update_cache(id, object);
        }
        Ok(())
    }

    /// Adds or removes a finalizer.
    pub(crate) async fn set_finalizer(
        &self,
        id: &ObjectId,
        meta: &Meta,
        finalizer: &str,
        is_wanted: bool,
    ) -> Result<(), Error> {
        self.set_finalizer_and_labels(id, meta, finalizer, is_wanted, Map::new()).await
    }

    /// Adds or removes a finalizer, sets these labels, and removes those that are null.
    ///
    /// This is a patch with a resource version and not an apply. A copy of an object has our finalizer and labels
    /// under another field manager, and an apply could not remove them.
    pub(crate) async fn set_finalizer_and_labels(
        &self,
        id: &ObjectId,
        meta: &Meta,
        finalizer: &str,
        is_wanted: bool,
        labels: Map<String, Value>,
    ) -> Result<(), Error> {
        let mut finalizers = meta.finalizers.clone();
        if !is_wanted {
            finalizers.retain(|other| other != finalizer);
        } else if !meta.deleting && !finalizers.iter().any(|other| other == finalizer) {
            finalizers.push(finalizer.to_owned());
        }
        if finalizers == meta.finalizers && labels.is_empty() {
            return Ok(());
        }
        let patch =
            json!({"metadata": {"resourceVersion": meta.resource_version, "finalizers": finalizers, "labels": labels}});
        let patched = unless_deleted(self.api.merge(id, &patch).await)?;
        // When an object loses its last finalizer, the API server deletes it but still answers with the object.
        if let Some(object) = patched
            && !meta.deleting
        {
            self.update_cache(id, object);
        }
        Ok(())
    }

    pub(crate) async fn emit(&self, event: NewEvent<'_>) {
        self.api.emit(event).await;
    }

    /// Records a Warning Event. Repeating the same warning makes no second Event.
    pub(crate) async fn warn(&self, object: &ObjectId, uid: &str, reason: &str, message: &str) {
        self.emit(NewEvent { object, uid, warning: true, reason, message, dedup_key: "" }).await;
    }

    fn update_cache(&self, id: &ObjectId, stored: Value) {
        self.cache.record_write(id.kind, stored);
    }
}

/// Runs every write to its end, a few at a time, and returns the first failure.
pub(crate) async fn run_all(writes: Vec<BoxFuture<'_, Result<(), Error>>>) -> Result<(), Error> {
    let results: Vec<_> = stream::iter(writes).buffer_unordered(MAX_CONCURRENT_WRITES).collect().await;
    results.into_iter().collect()
}

fn has_version(manifest: &Value) -> bool {
    manifest["metadata"]["resourceVersion"].is_string()
}

/// A write to a deleted object is no failure: the watch will soon report the deletion.
fn unless_deleted(result: Result<Value, Error>) -> Result<Option<Value>, Error> {
    match result {
        Ok(object) => Ok(Some(object)),
        Err(error) if error.is_not_found() => Ok(None),
        Err(error) => Err(error),
    }
}
