//! The objects of a preview, in layers, and the way back from each to its file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::{Problem, Registration, Settings, Severity};
use serde_json::{Value, json};

use super::Finding;
use super::applied::applied;
use super::kinds::classify;
use crate::manifests::{self, Document};

#[derive(Clone, Default)]
pub(crate) struct Objects {
    by_id: BTreeMap<ObjectId, Entry>,
    /// What is deleted, although the hub has it.
    removed: BTreeSet<ObjectId>,
    /// What is wrong with documents that are no object of a catalog.
    pub(crate) strays: Vec<Finding>,
    pub(super) problems: Vec<Problem>,
    /// Whether a file could not be read.
    pub(super) has_gaps: bool,
}

#[derive(Clone)]
enum Entry {
    Written(Arc<Document>),
    /// It is in no file. Of a Secret, this is only the metadata.
    Stored(Arc<Value>),
    /// A document, and what became of it.
    Edited(Arc<Document>, Arc<Value>),
}

impl Entry {
    fn value(&self) -> &Value {
        match self {
            Self::Written(document) => &document.value,
            Self::Stored(value) | Self::Edited(_, value) => value,
        }
    }

    fn document(&self) -> Option<&Arc<Document>> {
        match self {
            Self::Written(document) | Self::Edited(document, _) => Some(document),
            Self::Stored(_) => None,
        }
    }
}

impl Objects {
    /// `namespace` is for the documents that name none.
    pub(crate) fn of(read: manifests::Input, namespace: &str, settings: &Settings) -> Self {
        let has_gaps = !read.errors.is_empty();
        let mut objects =
            Self { has_gaps, strays: read.errors.into_iter().map(Finding::from).collect(), ..Self::default() };
        for document in read.documents {
            objects.add(document, namespace, settings);
        }
        objects
    }

    fn add(&mut self, mut document: Document, namespace: &str, settings: &Settings) {
        let kind = match classify(&document.value) {
            Ok(Some(kind)) => kind,
            Ok(None) => return,
            Err((field, message)) => {
                return self.strays.push(Finding::of_document(&document, namespace, field, message));
            }
        };
        if let Some(metadata) = document.value["metadata"].as_object_mut() {
            if !kind.is_namespaced() {
                metadata.remove("namespace");
            } else if metadata.get("namespace").is_none_or(|given| given.is_null() || given == "") {
                metadata.insert("namespace".into(), json!(namespace));
            }
        }
        let id = ObjectId::new(kind, Key::of(&document.value));
        if id.key.name.is_empty() {
            // A Secret or a ConfigMap without a name can matter only if it is meant as a cluster.
            let matters = ![Kind::Secret, Kind::ConfigMap].contains(&kind)
                || Registration::of(&document.value, settings).is_some();
            let message = "is required, and must be a string".to_owned();
            return self
                .strays
                .extend(matters.then(|| Finding::of_document(&document, namespace, "metadata.name", message)));
        }
        if let Some(earlier) = self.document(&id).filter(|earlier| earlier.value != document.value) {
            let message =
                format!("replaces the one at {}:{}, as it would with kubectl apply", earlier.file, earlier.line);
            self.problems.push(Problem::new(Severity::Warning, id.clone(), "", message));
        }
        self.by_id.insert(id, Entry::Written(Arc::new(document)));
    }

    pub(super) fn store(&mut self, id: ObjectId, value: Value) {
        self.by_id.insert(id, Entry::Stored(Arc::new(value)));
    }

    /// Has it that the agent of this cluster is not alive.
    pub(crate) fn silence(&mut self, cluster: &Key, settings: &Settings) {
        let secret = self.get(&ObjectId::new(Kind::Secret, cluster.clone()));
        if let Some(cluster) = secret.and_then(|secret| Registration::of(secret, settings)?.cluster) {
            let id = ObjectId::new(Kind::Lease, Key::new(&cluster.mailbox, names::AGENT));
            self.store(id, json!({"metadata": {"annotations": {names::SILENT: "true"}}}));
        }
    }

    /// Lays other objects over these, as `kubectl apply` would.
    pub(crate) fn lay(&mut self, layer: &Self) {
        self.lay_some(layer, |_| true);
        self.note(layer);
        self.problems.extend_from_slice(&layer.problems);
    }

    pub(super) fn lay_some(&mut self, layer: &Self, is_wanted: impl Fn(&ObjectId) -> bool) {
        for (id, entry) in layer.by_id.iter().filter(|(id, _)| is_wanted(id)) {
            let on_server = self.get(id).filter(|below| below["metadata"]["uid"].is_string());
            let entry = match on_server.zip(entry.document()) {
                Some((below, document)) => Entry::Edited(document.clone(), Arc::new(applied(below, entry.value()))),
                None => entry.clone(),
            };
            self.removed.remove(id);
            self.by_id.insert(id.clone(), entry);
        }
    }

    /// Deletes what was in `old` and is not in `new`, as a GitOps tool would.
    pub(super) fn prune(&mut self, old: &Self, new: &Self) {
        old.by_id.keys().filter(|id| !new.by_id.contains_key(id)).for_each(|id| self.remove(id));
        self.note(old);
    }

    /// Gives those that are in `old` an age, so that a policy or a claim to a host wins over one that is new.
    pub(super) fn date(&mut self, old: &Self, now: Timestamp) {
        for (id, object) in old.iter().filter(|(id, _)| ![Kind::Secret, Kind::ConfigMap].contains(&id.kind)) {
            let created = object["metadata"]["creationTimestamp"].as_str().map_or_else(|| json!(now), Value::from);
            // One that is gone needs none.
            let _ = self.patch(id, &json!({"metadata": {"creationTimestamp": created}}));
        }
    }

    fn note(&mut self, other: &Self) {
        self.strays.extend_from_slice(&other.strays);
        self.has_gaps |= other.has_gaps;
    }

    pub(crate) fn remove(&mut self, id: &ObjectId) {
        self.by_id.remove(id);
        self.removed.insert(id.clone());
    }

    /// Applies a JSON merge patch to an object that was written.
    pub(crate) fn patch(&mut self, id: &ObjectId, patch: &Value) -> Result<(), &'static str> {
        let entry = self.by_id.get(id).and_then(|entry| Some((entry.document()?.clone(), entry.value().clone())));
        let (document, mut value) = entry.ok_or("is in no file")?;
        json_patch::merge(&mut value, patch);
        if ObjectId::of(&value).as_ref() != Some(id) {
            return Err("cannot change the kind, the namespace or the name; write another object");
        }
        self.by_id.insert(id.clone(), Entry::Edited(document, Arc::new(value)));
        Ok(())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&ObjectId, &Value)> {
        self.by_id.iter().map(|(id, entry)| (id, entry.value()))
    }

    pub(super) fn get(&self, id: &ObjectId) -> Option<&Value> {
        self.by_id.get(id).map(Entry::value)
    }

    pub(super) fn document(&self, id: &ObjectId) -> Option<&Document> {
        self.by_id.get(id)?.document().map(Arc::as_ref)
    }

    /// Whether the files say all there is to say of this object, so that the hub's does not count.
    pub(super) fn overrides(&self, id: &ObjectId) -> bool {
        self.removed.contains(id) || self.document(id).is_some()
    }

    /// The Secrets that are deleted.
    pub(super) fn removed_secrets(&self) -> impl Iterator<Item = &Key> {
        self.removed.iter().filter(|id| id.kind == Kind::Secret).map(|id| &id.key)
    }

    /// The Secrets of a namespace that are in files.
    pub(super) fn written_secrets<'a>(&'a self, namespace: &'a str) -> impl Iterator<Item = &'a Value> {
        let secrets = self.by_id.range(ObjectId::new(Kind::Secret, Key::new(namespace, ""))..);
        let secrets = secrets.take_while(move |(id, _)| id.kind == Kind::Secret && id.key.namespace == namespace);
        secrets.filter(|(_, entry)| entry.document().is_some()).map(|(_, entry)| entry.value())
    }
}
