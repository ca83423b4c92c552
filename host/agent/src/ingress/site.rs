//! What the delegator knows of its cluster. It keeps little of each object, and nothing of the
//! Ingresses of other classes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use pilotage_client::{Update, Versions};
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::Meta;
use serde_json::{Value, json};

use super::copies::{CLASS_ANNOTATION, DELEGATED_BY, ORIGINAL_CLASS, copy_key, digest_of};
use crate::ownership::Author;
use crate::references::items;

pub(super) const KINDS: [Kind; 4] = [Kind::IngressClass, Kind::Namespace, Kind::Secret, Kind::Ingress];

/// An Ingress of one of our classes.
pub(super) struct Original {
    pub(super) meta: Meta,
    pub(super) class: String,
    /// As text, which takes a tenth of the room.
    spec: String,
    pub(super) addresses: Addresses,
}

/// The entries of an Ingress's `status.loadBalancer.ingress`, each as text.
pub(super) type Addresses = Vec<String>;

/// An Ingress or a Secret that we made.
pub(super) struct Made {
    pub(super) meta: Meta,
    content: String,
    /// The digest of the manifest that the cluster made this of. Webhooks can make the two differ,
    /// and writing again would change nothing.
    settled: Option<String>,
    pub(super) hosts: Vec<String>,
    pub(super) secrets: Vec<String>,
    pub(super) addresses: Addresses,
}

pub(super) struct Class {
    pub(super) controller: String,
    /// Its resource version, if we made it.
    pub(super) ours: Option<String>,
}

/// An original and its copy both go by the copy's key.
#[derive(Default)]
pub(super) struct Site {
    /// The classes whose Ingresses are kept.
    pub(super) watched: BTreeSet<String>,
    pub(super) classes: BTreeMap<String, Class>,
    /// The labels of each.
    pub(super) namespaces: HashMap<String, BTreeMap<String, String>>,
    pub(super) originals: BTreeMap<Key, Original>,
    pub(super) copies: BTreeMap<Key, Made>,
    pub(super) secrets: BTreeMap<Key, Made>,
    /// The copies that other agents have made, each with the key that ours would have.
    pub(super) others: BTreeMap<Key, Key>,
    /// What has to be looked at again.
    pub(super) dirty: BTreeSet<Key>,
    versions: HashMap<Kind, Versions>,
    /// A kind whose watch has failed.
    failed: Option<Kind>,
}

impl Original {
    pub(super) fn spec(&self) -> Value {
        serde_json::from_str(&self.spec).unwrap_or_default()
    }
}

fn addresses(ingress: &Value) -> Addresses {
    items(&ingress["status"]["loadBalancer"]["ingress"]).iter().map(Value::to_string).collect()
}

fn content(object: &Value) -> String {
    names::digest([&object["metadata"]["ownerReferences"], &object["spec"], &object["data"]].map(Value::to_string))
}

impl Made {
    fn new(object: &Value, before: Option<Self>) -> Self {
        let (meta, content) = (Meta::of(object), content(object));
        let is_unchanged = |it: &Self| {
            it.content == content && it.meta.labels == meta.labels && it.meta.annotations == meta.annotations
        };
        let texts = |list: &str, field: &str| {
            items(&object["spec"][list]).iter().map(|it| it[field].as_str().unwrap_or_default().to_owned()).collect()
        };
        Self {
            settled: before.filter(is_unchanged).and_then(|before| before.settled),
            hosts: texts("rules", "host"),
            secrets: texts("tls", "secretName"),
            addresses: addresses(object),
            meta,
            content,
        }
    }

    pub(super) fn is(&self, manifest: &Value) -> bool {
        let has_all = |section: &str, live: &BTreeMap<String, String>| {
            let mut wanted = manifest["metadata"][section].as_object().into_iter().flatten();
            wanted.all(|(key, value)| live.get(key).is_some_and(|live| value == live))
        };
        self.settled.as_deref() == digest_of(manifest)
            || (has_all("labels", &self.meta.labels)
                && has_all("annotations", &self.meta.annotations)
                && self.content == content(manifest))
    }

    /// The gateways on the hub that a copy was made for.
    pub(super) fn gateways(&self) -> impl Iterator<Item = Key> {
        self.meta.annotations.get(names::GATEWAY).into_iter().flat_map(|all| all.split(',')).filter_map(Key::parse)
    }

    /// Whether it does not say that another mailbox left it.
    pub(super) fn came_through(&self, mailbox_uid: &str) -> bool {
        self.meta.labels.get(names::MAILBOX).is_none_or(|uid| uid == mailbox_uid)
    }

    /// The class of a copy's original.
    pub(super) fn class(&self) -> Option<&String> {
        self.meta.annotations.get(ORIGINAL_CLASS)
    }
}

impl Site {
    pub(super) fn watching(classes: BTreeSet<String>) -> Self {
        Self { watched: classes, ..Self::default() }
    }

    /// Returns whether anything may have to be done about it.
    pub(super) fn observe(&mut self, author: &Author, kind: Kind, update: Update) -> bool {
        let versions = self.versions.entry(kind).or_default();
        let was_listed = versions.is_listed();
        let has_failed = matches!(update, Update::Lost) && !was_listed;
        let changes = versions.admit(update);
        let matters = has_failed || versions.is_listed() != was_listed;
        self.failed = has_failed.then_some(kind).or(self.failed);
        changes.into_iter().fold(matters, |matters, (key, object)| self.set(author, kind, key, object) || matters)
    }

    /// Takes in the answer to our own write of the manifest with this `digest`.
    pub(super) fn wrote(&mut self, author: &Author, object: Value, digest: Option<String>) {
        let Some(id) = ObjectId::of(&object) else { return };
        let version = json!(object["metadata"]["resourceVersion"]);
        self.observe(author, id.kind, Update::Written(object));
        let made = if id.kind == Kind::Secret { &mut self.secrets } else { &mut self.copies };
        if let Some(made) = made.get_mut(&id.key).filter(|made| version == made.meta.resource_version) {
            made.settled = digest;
        }
    }

    /// Takes in that we have deleted an object.
    pub(super) fn forget(&mut self, author: &Author, id: ObjectId) {
        self.versions.entry(id.kind).or_default().forget(&id.key);
        self.set(author, id.kind, id.key, None);
    }

    pub(super) fn is_listed(&self) -> bool {
        KINDS.iter().all(|kind| self.has_listed(*kind))
    }

    /// A kind that could not be listed, and still has not been.
    pub(super) fn unlisted(&self) -> Option<Kind> {
        self.failed.filter(|kind| !self.has_listed(*kind))
    }

    fn has_listed(&self, kind: Kind) -> bool {
        self.versions.get(&kind).is_some_and(Versions::is_listed)
    }

    pub(super) fn has_objects(&self) -> bool {
        !self.copies.is_empty() || !self.secrets.is_empty() || self.classes.values().any(|class| class.ours.is_some())
    }

    pub(super) fn touch_all(&mut self) {
        self.dirty.extend(self.originals.keys().chain(self.copies.keys()).cloned());
    }

    fn touch_namespace(&mut self, namespace: &str) {
        let keys = self.originals.range(Key::new(namespace, "")..).map(|(key, _)| key);
        self.dirty.extend(keys.take_while(|key| key.namespace == namespace).cloned());
    }

    fn set(&mut self, author: &Author, kind: Kind, key: Key, object: Option<Value>) -> bool {
        let ours = object.as_ref().filter(|object| author.has_applied(object));
        match kind {
            Kind::IngressClass => {
                self.classes.remove(&key.name);
                if let Some(object) = &object {
                    let controller = object["spec"]["controller"].as_str().unwrap_or_default().to_owned();
                    let ours = ours.map(|class| Meta::of(class).resource_version);
                    self.classes.insert(key.name, Class { controller, ours });
                }
                self.touch_all();
            }
            Kind::Namespace => {
                let labels = object.map(|object| Meta::of(&object).labels);
                if self.namespaces.remove(&key.name) != labels {
                    self.touch_namespace(&key.name);
                }
                self.namespaces.extend(labels.map(|labels| (key.name, labels)));
            }
            Kind::Secret => {
                let before = self.secrets.remove(&key);
                self.touch_namespace(&key.namespace);
                self.secrets.extend(ours.map(|secret| (key, Made::new(secret, before))));
            }
            _ => return self.set_ingress(author, key, object.as_ref(), ours),
        }
        true
    }

    fn set_ingress(&mut self, author: &Author, key: Key, object: Option<&Value>, ours: Option<&Value>) -> bool {
        let mut touched = Vec::new();
        let before = self.copies.remove(&key);
        touched.extend((before.is_some() || ours.is_some()).then(|| key.clone()));
        self.copies.extend(ours.map(|copy| (key.clone(), Made::new(copy, before))));

        let theirs = object.filter(|_| ours.is_none()).unwrap_or(&Value::Null);
        let metadata = &theirs["metadata"];
        let owner =
            metadata["ownerReferences"][0]["name"].as_str().filter(|_| metadata["labels"][DELEGATED_BY].is_string());
        let shadowed = owner.map(|owner| copy_key(&author.id, &Key::new(&key.namespace, owner)));
        if self.others.remove(&key) != shadowed {
            touched.extend(shadowed.clone());
        }
        self.others.extend(shadowed.map(|shadowed| (key.clone(), shadowed)));

        let class = theirs["spec"]["ingressClassName"].as_str().or(metadata["annotations"][CLASS_ANNOTATION].as_str());
        let is_original =
            |class: &&str| self.watched.contains(*class) && owner.is_none() && metadata["deletionTimestamp"].is_null();
        let original = class.filter(is_original).map(|class| Original {
            meta: Meta::of(theirs),
            class: class.to_owned(),
            spec: theirs["spec"].to_string(),
            addresses: addresses(theirs),
        });
        let pair = copy_key(&author.id, &key);
        if self.originals.remove(&pair).is_some() || original.is_some() {
            touched.push(pair.clone());
        }
        self.originals.extend(original.map(|original| (pair, original)));
        let matters = !touched.is_empty();
        self.dirty.extend(touched);
        matters
    }
}
