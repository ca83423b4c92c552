//! An API server in memory. It sets UIDs, generations and creation times, and validates nothing.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use pilotage_crds::{Key, Kind, ObjectId};
use serde::Serialize;
use serde_json::{Value, json};

/// The data of the Secrets that were copied into one mailbox for one gateway, by the original's key.
pub(crate) type SecretCopies = BTreeMap<Key, Value>;

#[derive(Default)]
pub(crate) struct ApiServer {
    pub(crate) now: Timestamp,
    /// By gateway and mailbox. The planner never reads these copies, so they need not be whole objects.
    pub(crate) secret_copies: BTreeMap<(Key, String), SecretCopies>,
    /// How many writes have changed something.
    pub(crate) revision: u64,
    objects: BTreeMap<ObjectId, Value>,
    /// How often each object has been created, so that each new one has another UID.
    creations: BTreeMap<ObjectId, u32>,
    /// The objects whose last change the hub has yet to see.
    changed: BTreeSet<ObjectId>,
}

impl ApiServer {
    pub(crate) fn get(&self, id: &ObjectId) -> Option<&Value> {
        self.objects.get(id)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (&ObjectId, &Value)> {
        self.objects.iter()
    }

    pub(crate) fn list(&self, kind: Kind) -> Vec<(ObjectId, Value)> {
        self.all().filter(|(id, _)| id.kind == kind).map(|(id, object)| (id.clone(), object.clone())).collect()
    }

    /// Creates or replaces an object.
    pub(crate) fn put(&mut self, id: &ObjectId, mut object: Value) {
        let (uid, generation, created) = match self.objects.get(id) {
            Some(old) => {
                let metadata = &old["metadata"];
                let generation = metadata["generation"].as_i64().unwrap_or_default();
                let has_new_spec = old["spec"] != object["spec"];
                (metadata["uid"].clone(), generation + i64::from(has_new_spec), metadata["creationTimestamp"].clone())
            }
            None => {
                let creations = self.creations.entry(id.clone()).or_default();
                *creations += 1;
                let created = object["metadata"].get("creationTimestamp").cloned().unwrap_or(json!(self.now));
                (json!(format!("{}-{creations}", id.key.name)), 1, created)
            }
        };
        object["metadata"]["uid"] = uid;
        object["metadata"]["generation"] = json!(generation);
        object["metadata"]["creationTimestamp"] = created;
        if self.objects.get(id) != Some(&object) {
            self.objects.insert(id.clone(), object);
            self.note_change(id);
        }
    }

    /// Edits an object, which is first created if it does not exist.
    pub(crate) fn edit(&mut self, id: &ObjectId, edit: impl FnOnce(&mut Value)) {
        let mut object = self.get(id).cloned().unwrap_or_else(|| id.manifest());
        edit(&mut object);
        self.put(id, object);
    }

    pub(crate) fn merge_patch(&mut self, id: &ObjectId, patch: &Value) {
        self.edit(id, |object| json_patch::merge(object, patch));
    }

    pub(crate) fn set_spec(&mut self, id: &ObjectId, spec: impl Serialize) {
        self.edit(id, |object| object["spec"] = json!(spec));
    }

    pub(crate) fn set_status(&mut self, id: &ObjectId, status: impl Serialize) {
        self.edit(id, |object| object["status"] = json!(status));
    }

    /// Sets these fields of a status, removes those that are null, and keeps the others.
    pub(crate) fn set_status_fields(&mut self, id: &ObjectId, fields: Value) {
        self.merge_patch(id, &json!({"status": fields}));
    }

    pub(crate) fn delete(&mut self, id: &ObjectId) {
        if self.objects.remove(id).is_some() {
            self.note_change(id);
        }
    }

    /// The objects that have changed since the last call, as a watch would report them.
    pub(crate) fn take_changes(&mut self) -> BTreeSet<ObjectId> {
        std::mem::take(&mut self.changed)
    }

    /// Reports every object again, as the first list after a restart of the hub does.
    pub(crate) fn relist(&mut self) {
        self.changed.extend(self.objects.keys().cloned());
    }

    fn note_change(&mut self, id: &ObjectId) {
        self.changed.insert(id.clone());
        self.revision += 1;
    }
}
