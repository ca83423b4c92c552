//! The set of objects that a simulation reads. Each object remembers its file, so that problems can name a line.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::{Problem, Registration, Settings, Severity};
use serde_json::{Value, json};

use crate::apply::apply;
use crate::finding::Finding;
use crate::kinds::classify;
use crate::manifests::{self, Document};
use crate::snapshot::header::Header;

/// Objects from files and from a hub, and what was wrong with the files.
#[derive(Clone, Default)]
pub struct Objects {
    by_id: BTreeMap<ObjectId, Entry>,
    /// The objects that the previewed change deletes, even though the hub may still have them.
    removed: BTreeSet<ObjectId>,
    /// Findings that belong to no valid object, such as unreadable files and misspelt kinds.
    pub(crate) findings: Vec<Finding>,
    pub(crate) problems: Vec<Problem>,
    /// Whether any file or document could not be read.
    pub(crate) has_read_errors: bool,
    /// The header of the snapshot that the objects are from, if they are.
    pub(crate) snapshot: Option<Header>,
}

#[derive(Clone)]
enum Entry {
    /// An object exactly as a file has it.
    FromFile(Arc<Document>),
    /// An object that is in no file, usually because it was read from the hub. A Secret has only its metadata.
    Stored(Arc<Value>),
    /// A document, and the object that resulted from patching it or from applying it to the hub's object.
    Edited(Arc<Document>, Arc<Value>),
}

impl Entry {
    fn value(&self) -> &Value {
        match self {
            Self::FromFile(document) => document.value(),
            Self::Stored(value) | Self::Edited(_, value) => value,
        }
    }

    /// Like [`Self::value`], but a document does not stay parsed.
    fn read_once(&self) -> Cow<'_, Value> {
        match self {
            Self::FromFile(document) => Cow::Owned(document.to_value()),
            Self::Stored(value) | Self::Edited(_, value) => Cow::Borrowed(value),
        }
    }

    fn document(&self) -> Option<&Arc<Document>> {
        match self {
            Self::FromFile(document) | Self::Edited(document, _) => Some(document),
            Self::Stored(_) => None,
        }
    }
}

impl Objects {
    /// Collects the objects that can affect a plan. Documents without a namespace are put in `namespace`.
    pub fn from_manifests(read: manifests::Manifests, namespace: &str, settings: &Settings) -> Self {
        let has_read_errors = !read.errors.is_empty();
        let mut objects =
            Self { has_read_errors, findings: read.errors.into_iter().map(Finding::from).collect(), ..Self::default() };
        for document in read.documents {
            objects.add(document, namespace, settings);
        }
        objects
    }

    fn add(&mut self, mut document: Document, namespace: &str, settings: &Settings) {
        let mut value = document.to_value();
        let header = Header::read(&value).map(|header| header.map(|header| self.snapshot = Some(header)));
        let kind = match header.map_or_else(|| classify(&value), |read| read.map(|()| None)) {
            Ok(Some(kind)) => kind,
            Ok(None) => return,
            Err((field, message)) => {
                self.findings.push(Finding::invalid_document(&document, namespace, field, message));
                return;
            }
        };
        let given = value["metadata"].get("namespace");
        let needs_default = kind.is_namespaced() && given.is_none_or(|given| given.is_null() || given == "");
        if needs_default || (!kind.is_namespaced() && given.is_some()) {
            document = document.with_namespace(needs_default.then_some(namespace));
            value = document.to_value();
        }
        let id = ObjectId::new(kind, Key::of(&value));
        if id.key.name.is_empty() {
            // Nothing can refer to a Secret or ConfigMap without a name, so it matters only if it registers a cluster.
            let matters =
                ![Kind::Secret, Kind::ConfigMap].contains(&kind) || Registration::of(&value, settings).is_some();
            if matters {
                let message = "is required, and must be a string".to_owned();
                self.findings.push(Finding::invalid_document(&document, namespace, "metadata.name", message));
            }
            return;
        }
        if let Some(earlier) = self.document(&id).filter(|earlier| *earlier.value() != value) {
            let message =
                format!("replaces the one at {}:{}, as it would with kubectl apply", earlier.file, earlier.line);
            self.problems.push(Problem::new(Severity::Warning, id.clone(), "", message));
        }
        self.by_id.insert(id, Entry::FromFile(Arc::new(document)));
    }

    /// Adds an object that is in no file.
    pub(crate) fn store(&mut self, id: ObjectId, value: Value) {
        self.by_id.insert(id, Entry::Stored(Arc::new(value)));
    }

    /// Adds the Lease which says that this cluster's agent has fallen silent.
    pub(crate) fn mark_agent_silent(&mut self, cluster: &Key, settings: &Settings) {
        let secret = self.get(&ObjectId::new(Kind::Secret, cluster.clone()));
        if let Some(cluster) = secret.and_then(|secret| Registration::of(secret, settings)?.cluster) {
            let id = ObjectId::new(Kind::Lease, Key::new(&cluster.mailbox, names::AGENT));
            self.store(id, json!({"metadata": {"annotations": {names::SILENT: "true"}}}));
        }
    }

    /// Applies the objects of `layer` on top of these, as `kubectl apply` would.
    pub(crate) fn overlay(&mut self, layer: &Self) {
        self.overlay_matching(layer, |_| true);
        self.copy_findings(layer);
        self.snapshot = layer.snapshot.clone().or(self.snapshot.take());
        self.problems.extend_from_slice(&layer.problems);
    }

    /// Like [`Self::overlay`], but only for the objects that `is_wanted` accepts, and without the layer's findings.
    pub(crate) fn overlay_matching(&mut self, layer: &Self, is_wanted: impl Fn(&ObjectId) -> bool) {
        for (id, entry) in layer.by_id.iter().filter(|(id, _)| is_wanted(id)) {
            let on_server = self.get(id).filter(|existing| existing["metadata"]["uid"].is_string());
            let entry = match on_server.zip(entry.document()) {
                Some((existing, document)) => Entry::Edited(document.clone(), Arc::new(apply(existing, entry.value()))),
                None => entry.clone(),
            };
            self.removed.remove(id);
            self.by_id.insert(id.clone(), entry);
        }
    }

    /// Deletes the objects that are in `old` but not in `new`, as a GitOps tool would.
    pub(crate) fn prune(&mut self, old: &Self, new: &Self) {
        for id in old.by_id.keys().filter(|id| !new.by_id.contains_key(id)) {
            self.remove(id);
        }
        self.copy_findings(old);
    }

    /// Gives a creation time to the objects that are also in `old`, so that existing policies and claims to hosts take
    /// precedence over new ones.
    pub(crate) fn set_creation_times(&mut self, old: &Self, now: Timestamp) {
        for (id, object) in old.read_once().filter(|(id, _)| ![Kind::Secret, Kind::ConfigMap].contains(&id.kind)) {
            let created = object["metadata"]["creationTimestamp"].as_str().map_or_else(|| json!(now), Value::from);
            // The patch fails only for an object that the change deletes, which needs no creation time.
            let _ = self.patch(id, &json!({"metadata": {"creationTimestamp": created}}));
        }
    }

    fn copy_findings(&mut self, other: &Self) {
        self.findings.extend_from_slice(&other.findings);
        self.has_read_errors |= other.has_read_errors;
    }

    pub(crate) fn remove(&mut self, id: &ObjectId) {
        self.by_id.remove(id);
        self.removed.insert(id.clone());
    }

    /// Applies a JSON merge patch to an object that came from a file.
    pub(crate) fn patch(&mut self, id: &ObjectId, patch: &Value) -> Result<(), &'static str> {
        let entry =
            self.by_id.get(id).and_then(|entry| Some((entry.document()?.clone(), entry.read_once().into_owned())));
        let (document, mut value) = entry.ok_or("is in no file")?;
        json_patch::merge(&mut value, patch);
        if ObjectId::of(&value).as_ref() != Some(id) {
            return Err("cannot change the kind, the namespace or the name; write another object");
        }
        self.by_id.insert(id.clone(), Entry::Edited(document, Arc::new(value)));
        Ok(())
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &ObjectId> {
        self.by_id.keys()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&ObjectId, &Value)> {
        self.by_id.iter().map(|(id, entry)| (id, entry.value()))
    }

    /// Like [`Self::iter`], but leaves no document parsed in memory.
    pub(crate) fn read_once(&self) -> impl Iterator<Item = (&ObjectId, Cow<'_, Value>)> {
        self.by_id.iter().map(|(id, entry)| (id, entry.read_once()))
    }

    pub(crate) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (&ObjectId, &Value)> {
        let entries = self.by_id.range(ObjectId::new(kind, Key::global(""))..);
        entries.take_while(move |(id, _)| id.kind == kind).map(|(id, entry)| (id, entry.value()))
    }

    pub(crate) fn get(&self, id: &ObjectId) -> Option<&Value> {
        self.by_id.get(id).map(Entry::value)
    }

    pub(crate) fn document(&self, id: &ObjectId) -> Option<&Document> {
        self.by_id.get(id)?.document().map(Arc::as_ref)
    }

    /// Whether the files define or delete this object, in which case the hub's copy is ignored.
    pub(crate) fn overrides(&self, id: &ObjectId) -> bool {
        self.removed.contains(id) || self.document(id).is_some()
    }

    /// Returns the Secrets that the previewed change deletes.
    pub(crate) fn removed_secrets(&self) -> impl Iterator<Item = &Key> {
        self.removed.iter().filter(|id| id.kind == Kind::Secret).map(|id| &id.key)
    }

    /// Returns the Secrets of a namespace that came from files.
    pub(crate) fn secrets_in_files<'a>(&'a self, namespace: &'a str) -> impl Iterator<Item = &'a Value> {
        let secrets = self.by_id.range(ObjectId::new(Kind::Secret, Key::new(namespace, ""))..);
        let secrets = secrets.take_while(move |(id, _)| id.kind == Kind::Secret && id.key.namespace == namespace);
        secrets.filter(|(_, entry)| entry.document().is_some()).map(|(_, entry)| entry.value())
    }
}
