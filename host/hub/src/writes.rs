//! The hub's writes. Each is skipped if it would change nothing, and its answer goes straight into
//! the state, so that the next reconcile does not wait for the watch.

use pilotage_client::Update;
use pilotage_crds::{Cause, ObjectId, names};
use pilotage_planner::Meta;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{Error, Hub};

impl Hub {
    /// The least manifest of an object of this instance.
    pub(crate) fn manifest(&self, id: &ObjectId) -> Value {
        let mut manifest = id.manifest();
        manifest["metadata"]["labels"] = json!({names::INSTANCE: self.instance.id()});
        manifest
    }

    /// Gives an object of ours this spec and these further labels. `stored` is its metadata, if it exists.
    pub(crate) async fn write_spec(
        &self,
        id: &ObjectId,
        stored: Option<Value>,
        labels: &[&str],
        spec: &impl Serialize,
    ) -> Result<(), Error> {
        #[derive(Serialize)]
        struct Manifest<'a, S> {
            #[serde(flatten)]
            head: Value,
            spec: &'a S,
        }
        let (mut head, exists) = (self.manifest(id), stored.is_some());
        if let Some(stored) = stored {
            head["metadata"] = stored;
        }
        labels.iter().for_each(|label| head["metadata"]["labels"][label] = json!("true"));
        self.store(id, &Manifest { head, spec }, exists).await
    }

    /// Replaces the object if the manifest has a resource version, and otherwise creates it.
    pub(crate) async fn write(&self, id: &ObjectId, manifest: &Value) -> Result<(), Error> {
        self.store(id, manifest, manifest["metadata"]["resourceVersion"].is_string()).await
    }

    async fn store(&self, id: &ObjectId, manifest: &impl Serialize, exists: bool) -> Result<(), Error> {
        match self.client.store(id, manifest, exists).await {
            // The watch misses an object of ours whose label was removed, and would do so for ever.
            Err(error) if error.is_conflict() && !exists => self.reclaim(id).await.and(Err(error.into())),
            written => self.record(id, written),
        }
    }

    async fn reclaim(&self, id: &ObjectId) -> Result<(), Error> {
        let Some(object) = self.client.get(id).await? else { return Ok(()) };
        let we_wrote_it = self.has_written(&object);
        match object["metadata"]["labels"][names::INSTANCE].as_str() {
            Some(instance) if instance == self.instance.id() => self.record(id, Ok(object)),
            // Anyone who can create namespaces could have made this one, and would then get keys.
            None if we_wrote_it || id.kind.is_namespaced() => {
                let label = json!({"metadata": {"labels": {names::INSTANCE: self.instance.id()}}});
                self.record(id, self.client.merge(id, &label).await)
            }
            _ => Err(Error::Other(format!("{id} is in the way, and is not this hub's"))),
        }
    }

    /// Whether this hub has written an object. Its agents have the same field manager, but only ever apply.
    pub(crate) fn has_written(&self, object: &Value) -> bool {
        let mut managers = object["metadata"]["managedFields"].as_array().into_iter().flatten();
        managers.any(|entry| entry["manager"] == self.instance.field_manager() && entry["operation"] == "Update")
    }

    /// Sets these annotations, and removes those that are null.
    pub(crate) async fn annotate(&self, id: &ObjectId, annotations: Value) -> Result<(), Error> {
        self.record(id, self.client.merge(id, &json!({"metadata": {"annotations": annotations}})).await)
    }

    pub(crate) fn record(&self, id: &ObjectId, written: Result<Value, pilotage_client::Error>) -> Result<(), Error> {
        self.observe(id.kind, Update::Written(written?));
        Ok(())
    }

    pub(crate) async fn remove(&self, id: &ObjectId, cause: Cause) -> Result<(), Error> {
        self.client.remove(id, None, cause).await?;
        let affected = self.state.lock().forget(id);
        self.enqueue(affected);
        Ok(())
    }

    /// Sets these fields of a status, removing those that are null, and keeps its others.
    pub(crate) async fn write_status(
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

    pub(crate) async fn replace_status<S: PartialEq + Serialize>(
        &self,
        id: &ObjectId,
        resource_version: &str,
        stored: &S,
        status: &S,
    ) -> Result<(), Error> {
        if status == stored || !self.is_leading() {
            return Ok(());
        }
        unless_gone(self.record(id, self.client.set_field(id, resource_version, "status", &json!(status)).await))
    }

    /// Adds or removes one finalizer, and sets or, with null, removes labels. This is a guarded patch
    /// because a copied object brings ours along under another field manager, where apply cannot remove them.
    pub(crate) async fn write_marks(
        &self,
        id: &ObjectId,
        meta: &Meta,
        finalizer: (&str, bool),
        labels: Map<String, Value>,
    ) -> Result<(), Error> {
        let (finalizer, wanted) = finalizer;
        let mut finalizers = meta.finalizers.clone();
        if !wanted {
            finalizers.retain(|other| other != finalizer);
        } else if !meta.deleting && !finalizers.iter().any(|other| other == finalizer) {
            finalizers.push(finalizer.to_owned());
        }
        if finalizers == meta.finalizers && labels.is_empty() {
            return Ok(());
        }
        let patch =
            json!({"metadata": {"resourceVersion": meta.resource_version, "finalizers": finalizers, "labels": labels}});
        let written = self.client.merge(id, &patch).await;
        // An object that loses its last finalizer is answered for as it was, and then is gone.
        unless_gone(if meta.deleting { written.map(drop).map_err(Error::from) } else { self.record(id, written) })
    }
}

/// The watch will soon say that the object is gone, and then there is nothing to write.
fn unless_gone(written: Result<(), Error>) -> Result<(), Error> {
    match written {
        Err(Error::Api(error)) if error.is_not_found() => Ok(()),
        written => written,
    }
}
