//! The Ingress controller's cache of its cluster, and the queue of Ingresses that changes in the cache affect.
//!
//! The cache keeps little of each object, and nothing of the Ingresses of other classes. It files an original under
//! the key of its copy, so that one key stands for the pair.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use k8s_openapi::api::networking::v1::IngressClassSpec;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use pilotage_client::{Update, Versions};
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::json::{entries, items};
use pilotage_model::{ManifestExt, Meta};
use serde::Deserialize;
use serde_json::Value;

use super::manifests::{DELEGATED_BY, LEGACY_CLASS_ANNOTATION, ORIGINAL_CLASS, copy_key};
use super::resource::{IngressAddress, IngressSpec, IngressStatus};
use crate::field_manager::FieldManager;
use crate::manifest::ObjectExt;

pub(super) const WATCHED_KINDS: [Kind; 4] = [Kind::IngressClass, Kind::Namespace, Kind::Secret, Kind::Ingress];

pub(super) struct IngressCache {
    manager: FieldManager,
    /// The classes whose Ingresses count as originals.
    pub(super) watched_classes: BTreeSet<String>,
    pub(super) classes: BTreeMap<String, CachedClass>,
    pub(super) namespace_labels: HashMap<String, BTreeMap<String, String>>,
    pub(super) originals: BTreeMap<Key, Original>,
    pub(super) copies: BTreeMap<Key, OwnedObject>,
    pub(super) secrets: BTreeMap<Key, OwnedObject>,
    /// For each copy that another agent has made, the key that this agent's copy of the same original would have.
    other_agents_copies: BTreeMap<Key, Key>,
    /// The Ingresses that have to be reconciled.
    pub(super) queue: BTreeSet<Key>,
    versions: HashMap<Kind, Versions>,
    /// The kind whose first list failed most recently.
    last_failed_list: Option<Kind>,
}

pub(super) struct CachedClass {
    pub(super) controller: String,
    pub(super) resource_version: String,
    /// Whether this agent created the IngressClass.
    pub(super) is_owned: bool,
}

/// A user's Ingress of one of the watched classes.
pub(super) struct Original {
    pub(super) meta: Meta,
    pub(super) class: String,
    /// The spec is kept as text, which takes a tenth of the memory.
    spec: String,
    pub(super) addresses: Vec<IngressAddress>,
}

/// A copy or a Secret that this agent created. For a Secret, the three lists are empty.
pub(super) struct OwnedObject {
    pub(super) meta: Meta,
    /// The result of [`content_digest`].
    content_digest: String,
    /// The digest of the manifest that this agent last applied, for as long as no one else changes the object. A
    /// mutating webhook can make the object differ from that manifest, and writing it again would achieve nothing.
    applied_digest: Option<String>,
    pub(super) hosts: Vec<String>,
    pub(super) secret_names: Vec<String>,
    pub(super) addresses: Vec<IngressAddress>,
}

impl Original {
    pub(super) fn id(&self) -> ObjectId {
        ObjectId::new(Kind::Ingress, self.meta.key.clone())
    }

    pub(super) fn spec(&self) -> IngressSpec {
        serde_json::from_str(&self.spec).unwrap_or_default()
    }
}

/// Returns a digest of all that the agent applies besides labels and annotations.
fn content_digest(object: &Value) -> String {
    names::digest([object.owner_references(), object.spec(), object.content(Kind::Secret)].map(Value::to_string))
}

impl OwnedObject {
    fn new(object: &Value, previous: Option<Self>) -> Self {
        let (meta, content_digest, spec) = (Meta::of(object), content_digest(object), IngressSpec::of(object));
        let is_unchanged = |previous: &Self| {
            previous.content_digest == content_digest
                && previous.meta.labels == meta.labels
                && previous.meta.annotations == meta.annotations
        };
        Self {
            applied_digest: previous.filter(is_unchanged).and_then(|previous| previous.applied_digest),
            hosts: spec.rules.iter().map(|rule| rule.host.clone()).collect(),
            secret_names: spec.tls.iter().filter_map(|entry| entry.secret_name.clone()).collect(),
            addresses: IngressStatus::addresses_of(object),
            meta,
            content_digest,
        }
    }

    /// Whether applying `manifest` would change nothing. Others may add labels and annotations.
    pub(super) fn matches(&self, manifest: &Value) -> bool {
        let contains_all = |actual: &BTreeMap<String, String>, wanted: &Value| {
            entries(wanted).all(|(key, value)| actual.get(key).is_some_and(|actual| value == actual))
        };
        self.applied_digest.as_deref() == manifest.annotation(names::DIGEST)
            || (contains_all(&self.meta.labels, manifest.labels())
                && contains_all(&self.meta.annotations, manifest.annotations())
                && self.content_digest == content_digest(manifest))
    }

    /// Returns the gateways on the hub that a copy was made for.
    pub(super) fn gateways(&self) -> impl Iterator<Item = Key> {
        self.meta.annotations.get(names::GATEWAY).into_iter().flat_map(|list| list.split(',')).filter_map(Key::parse)
    }

    /// Whether a copy has the label of a mailbox other than this one.
    pub(super) fn is_from_other_mailbox(&self, mailbox_uid: &str) -> bool {
        self.meta.labels.get(names::MAILBOX).is_some_and(|uid| uid != mailbox_uid)
    }

    /// Returns the class of a copy's original.
    pub(super) fn original_class(&self) -> Option<&String> {
        self.meta.annotations.get(ORIGINAL_CLASS)
    }
}

impl IngressCache {
    pub(super) fn new(manager: FieldManager, watched_classes: BTreeSet<String>) -> Self {
        Self {
            manager,
            watched_classes,
            classes: BTreeMap::new(),
            namespace_labels: HashMap::new(),
            originals: BTreeMap::new(),
            copies: BTreeMap::new(),
            secrets: BTreeMap::new(),
            other_agents_copies: BTreeMap::new(),
            queue: BTreeSet::new(),
            versions: HashMap::new(),
            last_failed_list: None,
        }
    }

    /// Stores an update, and returns whether the reconciler has to run.
    pub(super) fn observe(&mut self, kind: Kind, update: Update) -> bool {
        let versions = self.versions.entry(kind).or_default();
        let was_listed = versions.is_listed();
        let has_list_failed = matches!(update, Update::Lost) && !was_listed;
        let changes = versions.admit(update);
        let mut is_relevant = has_list_failed || versions.is_listed() != was_listed;
        if has_list_failed {
            self.last_failed_list = Some(kind);
        }
        for (key, object) in changes {
            is_relevant |= self.store(kind, key, object.as_ref());
        }
        is_relevant
    }

    /// Stores the API server's answer to a write. `digest` is that of the applied manifest, for a copy or a Secret.
    pub(super) fn record_write(&mut self, object: Value, digest: Option<String>) {
        let Some(id) = ObjectId::of(&object) else { return };
        let version = object.resource_version().map(str::to_owned);
        self.observe(id.kind, Update::Written(object));
        let owned = if id.kind == Kind::Secret { &mut self.secrets } else { &mut self.copies };
        // The cache ignores the answer if the watch has already delivered a newer version.
        if let Some(cached) = owned.get_mut(&id.key)
            && version.as_ref() == Some(&cached.meta.resource_version)
        {
            cached.applied_digest = digest;
        }
    }

    /// Drops an object that the agent has deleted, without waiting for the watch.
    pub(super) fn forget(&mut self, id: ObjectId) {
        self.versions.entry(id.kind).or_default().forget(&id.key);
        self.store(id.kind, id.key, None);
    }

    /// Whether every watch has completed a list.
    pub(super) fn is_synced(&self) -> bool {
        WATCHED_KINDS.iter().all(|kind| self.is_listed(*kind))
    }

    /// Returns a kind whose list has failed and has not succeeded since.
    pub(super) fn failed_list(&self) -> Option<Kind> {
        self.last_failed_list.filter(|kind| !self.is_listed(*kind))
    }

    fn is_listed(&self, kind: Kind) -> bool {
        self.versions.get(&kind).is_some_and(Versions::is_listed)
    }

    pub(super) fn has_owned_objects(&self) -> bool {
        !self.copies.is_empty() || !self.secrets.is_empty() || self.classes.values().any(|class| class.is_owned)
    }

    /// Whether another agent has a copy of the original that is filed under `key`.
    pub(super) fn is_copied_by_other_agent(&self, key: &Key) -> bool {
        self.other_agents_copies.values().any(|ours| ours == key)
    }

    pub(super) fn queue_all(&mut self) {
        self.queue.extend(self.originals.keys().chain(self.copies.keys()).cloned());
    }

    fn queue_namespace(&mut self, namespace: &str) {
        let keys = self.originals.range(Key::new(namespace, "")..).map(|(key, _)| key);
        self.queue.extend(keys.take_while(|key| key.namespace == namespace).cloned());
    }

    /// Stores an object, or with `None` removes it. Returns whether the reconciler has to run.
    fn store(&mut self, kind: Kind, key: Key, object: Option<&Value>) -> bool {
        match kind {
            Kind::IngressClass => self.store_class(key.name, object),
            Kind::Namespace => self.store_namespace(key.name, object),
            Kind::Secret => self.store_secret(key, object),
            _ => return self.store_ingress(&key, object),
        }
        true
    }

    fn store_class(&mut self, name: String, object: Option<&Value>) {
        self.classes.remove(&name);
        if let Some(object) = object {
            let spec = IngressClassSpec::deserialize(object.spec()).unwrap_or_default();
            let class = CachedClass {
                controller: spec.controller.unwrap_or_default(),
                resource_version: object.resource_version().unwrap_or_default().to_owned(),
                is_owned: self.manager.has_applied(object),
            };
            self.classes.insert(name, class);
        }
        self.queue_all();
    }

    fn store_namespace(&mut self, name: String, object: Option<&Value>) {
        let labels = object.map(|namespace| Meta::of(namespace).labels);
        if self.namespace_labels.remove(&name) != labels {
            self.queue_namespace(&name);
        }
        if let Some(labels) = labels {
            self.namespace_labels.insert(name, labels);
        }
    }

    fn store_secret(&mut self, key: Key, object: Option<&Value>) {
        self.queue_namespace(&key.namespace);
        let previous = self.secrets.remove(&key);
        if let Some(secret) = object.filter(|secret| self.manager.has_applied(secret)) {
            self.secrets.insert(key, OwnedObject::new(secret, previous));
        }
    }

    /// An Ingress is this agent's copy, another agent's copy, an original, or of no interest. An edit can move it from
    /// one of these to another, so all three maps are updated. Returns whether any Ingress was affected.
    fn store_ingress(&mut self, key: &Key, object: Option<&Value>) -> bool {
        let (own_copy, foreign) = match object {
            Some(ingress) if self.manager.has_applied(ingress) => (Some(ingress), None),
            other => (None, other),
        };
        let copied_original = foreign.and_then(original_of_copy);
        let original =
            if copied_original.is_none() { foreign.and_then(|ingress| self.as_original(ingress)) } else { None };
        let affected = [
            self.store_own_copy(key, own_copy),
            self.store_other_agents_copy(key, copied_original),
            self.store_original(key, original),
        ];
        let is_relevant = affected.iter().any(Option::is_some);
        self.queue.extend(affected.into_iter().flatten());
        is_relevant
    }

    /// Returns the key to queue, if any.
    fn store_own_copy(&mut self, key: &Key, copy: Option<&Value>) -> Option<Key> {
        let previous = self.copies.remove(key);
        let is_affected = previous.is_some() || copy.is_some();
        if let Some(copy) = copy {
            self.copies.insert(key.clone(), OwnedObject::new(copy, previous));
        }
        is_affected.then(|| key.clone())
    }

    /// Returns the key to queue, if any.
    fn store_other_agents_copy(&mut self, key: &Key, original: Option<Key>) -> Option<Key> {
        let previous = self.other_agents_copies.remove(key);
        let ours = copy_key(&self.manager.agent_id, &original?);
        self.other_agents_copies.insert(key.clone(), ours.clone());
        (previous.as_ref() != Some(&ours)).then_some(ours)
    }

    /// Returns the key to queue, if any.
    fn store_original(&mut self, key: &Key, original: Option<Original>) -> Option<Key> {
        let key = copy_key(&self.manager.agent_id, key);
        let is_affected = self.originals.remove(&key).is_some() || original.is_some();
        if let Some(original) = original {
            self.originals.insert(key.clone(), original);
        }
        is_affected.then_some(key)
    }

    /// Reads an Ingress if it has a watched class and is not being deleted.
    fn as_original(&self, ingress: &Value) -> Option<Original> {
        let class_name = IngressSpec::of(ingress).ingress_class_name;
        let class = class_name.as_deref().or(ingress.annotation(LEGACY_CLASS_ANNOTATION))?;
        if !self.watched_classes.contains(class) || ingress.is_deleting() {
            return None;
        }
        Some(Original {
            meta: Meta::of(ingress),
            class: class.to_owned(),
            spec: ingress.spec().to_string(),
            addresses: IngressStatus::addresses_of(ingress),
        })
    }
}

/// Returns the key of the original, if this Ingress is some agent's copy.
fn original_of_copy(ingress: &Value) -> Option<Key> {
    ingress.label(DELEGATED_BY)?;
    let owner = OwnerReference::deserialize(items(ingress.owner_references()).first()?).ok()?;
    Some(Key::new(ingress.namespace(), owner.name))
}
