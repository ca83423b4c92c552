//! An in-memory cluster for the reconcilers' tests, which records every write.
//!
//! It models only as much of server-side apply as the agent depends on: who has set which top-level field of an
//! object's content. It never refuses a request, and a write with a stale resource version fails the test.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use pilotage_client::{Error, NewEvent, Update};
use pilotage_crds::{Cause, Key, Kind, ObjectId};
use pilotage_model::ManifestExt;
use pilotage_model::json::{entries, items};
use serde_json::{Map, Value, json};

use super::ClusterApi;
use crate::manifest::{ObjectExt, content_field};

#[derive(Clone, Default)]
pub(crate) struct FakeCluster {
    field_manager: String,
    state: Rc<RefCell<State>>,
}

#[derive(Default)]
struct State {
    objects: BTreeMap<ObjectId, Value>,
    last_version: u64,
    writes: Vec<String>,
}

impl FakeCluster {
    /// Creates or updates an object as a user would with `kubectl`. This does not count among the writes.
    pub(crate) fn put(&self, object: Value) {
        self.managed_by("kubectl").store(object, "Update");
    }

    /// Sets an object's status as its controller would. This does not count among the writes.
    pub(crate) fn put_status(&self, id: &ObjectId, status: Value) {
        let mut object = self.object(id);
        object["status"] = status;
        self.commit(id, object);
    }

    pub(crate) fn object(&self, id: &ObjectId) -> Value {
        self.find(id).unwrap_or_else(|| panic!("{id} does not exist"))
    }

    /// Returns what the agent has written since the last call, one line for each request.
    pub(crate) fn take_writes(&self) -> Vec<String> {
        std::mem::take(&mut self.state.borrow_mut().writes)
    }

    /// Returns the updates with which a watch would list the objects of a kind that pass `filter`.
    pub(crate) fn list(&self, kind: Kind, filter: impl Fn(&Value) -> bool) -> Vec<Update> {
        let state = self.state.borrow();
        let objects = state.objects.iter().filter(|(id, object)| id.kind == kind && filter(object));
        list_updates(objects.map(|(_, object)| object.clone()).collect())
    }

    fn find(&self, id: &ObjectId) -> Option<Value> {
        self.state.borrow().objects.get(id).cloned()
    }

    fn record(&self, write: String) {
        self.state.borrow_mut().writes.push(write);
    }

    /// Merges `manifest` into the stored object, in place of the content that the same operation has set before.
    fn store(&self, manifest: Value, operation: &str) -> Value {
        let id = ObjectId::of(&manifest).unwrap();
        let mut object = self.find(&id).unwrap_or_else(|| id.manifest());
        if let Some(version) = manifest.resource_version() {
            assert_eq!(object.resource_version(), Some(version), "a stale write to {id}");
        }
        let content_key = format!("f:{}", content_field(id.kind));
        let (previous, mut managers): (Vec<_>, Vec<_>) = items(&object["metadata"]["managedFields"])
            .iter()
            .cloned()
            .partition(|entry| entry["manager"] == self.field_manager && entry["operation"] == operation);
        let mut content = object.content(id.kind).as_object().cloned().unwrap_or_default();
        for entry in &previous {
            content.retain(|field, _| entry["fieldsV1"][&content_key].get(format!("f:{field}")).is_none());
        }
        let mut owned = Map::new();
        for (field, value) in entries(manifest.content(id.kind)) {
            content.insert(field.clone(), value.clone());
            owned.insert(format!("f:{field}"), json!({}));
        }
        if !owned.is_empty() {
            managers
                .push(json!({"manager": self.field_manager, "operation": operation, "fieldsV1": {content_key: owned}}));
        }
        for (field, value) in entries(&manifest).filter(|(field, _)| *field != "metadata") {
            object[field] = value.clone();
        }
        for (field, value) in entries(manifest.metadata()) {
            object["metadata"][field] = value.clone();
        }
        if !content.is_empty() {
            *object.content_mut(id.kind) = content.into();
        }
        object["metadata"]["managedFields"] = managers.into();
        self.commit(&id, object)
    }

    fn commit(&self, id: &ObjectId, mut object: Value) -> Value {
        let mut state = self.state.borrow_mut();
        state.last_version += 1;
        object["metadata"]["resourceVersion"] = state.last_version.to_string().into();
        object["metadata"]["uid"] = format!("uid-{}", id.key.name).into();
        state.objects.insert(id.clone(), object.clone());
        object
    }
}

/// Returns the updates with which a watch would list these objects.
pub(crate) fn list_updates(objects: Vec<Value>) -> Vec<Update> {
    let listed = Update::Listed(objects.iter().map(Key::of).collect());
    objects.into_iter().map(Update::Found).chain([listed]).collect()
}

impl ClusterApi for FakeCluster {
    fn managed_by(&self, field_manager: &str) -> Self {
        Self { field_manager: field_manager.to_owned(), state: self.state.clone() }
    }

    async fn get(&self, id: &ObjectId) -> Result<Option<Value>, Error> {
        Ok(self.find(id))
    }

    async fn for_each(&self, kind: Kind, namespace: &str, take: impl FnMut(Value)) -> Result<(), Error> {
        let state = self.state.borrow();
        let found = state.objects.iter().filter(|(id, _)| id.kind == kind && id.key.namespace == namespace);
        found.map(|(_, object)| object.clone()).for_each(take);
        Ok(())
    }

    async fn create(&self, manifest: &Value) -> Result<Value, Error> {
        self.record(format!("create {}", ObjectId::of(manifest).unwrap()));
        Ok(self.store(manifest.clone(), "Update"))
    }

    async fn apply(&self, manifest: &Value, force: bool) -> Result<Value, Error> {
        self.record(format!("{} {}", if force { "force-apply" } else { "apply" }, ObjectId::of(manifest).unwrap()));
        Ok(self.store(manifest.clone(), "Apply"))
    }

    async fn set_field(&self, id: &ObjectId, version: &str, field: &str, value: &Value) -> Result<Value, Error> {
        self.record(format!("set {field} of {id}"));
        let mut object = self.object(id);
        assert_eq!(object.resource_version(), Some(version), "a stale write to {id}");
        object[field] = value.clone();
        Ok(self.commit(id, object))
    }

    async fn remove(&self, id: &ObjectId, version: &str, cause: Cause) -> Result<(), Error> {
        self.record(format!("delete {id} ({cause:?})"));
        assert_eq!(self.object(id).resource_version(), Some(version), "a stale deletion of {id}");
        self.state.borrow_mut().objects.remove(id);
        Ok(())
    }

    async fn record_event(&self, event: NewEvent<'_>) {
        self.record(format!("event {} on {}", event.reason, event.object));
    }
}
