//! All that the hub remembers. It is rebuilt from the API server on every start.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use pilotage_client::{Update, Versions};
use pilotage_crds::{Key, Kind, ObjectId, ProviderKind, names};
use pilotage_planner::{Catalog, Change, Meta, Settings, Source};
use serde_json::Value;

use crate::burst::Burst;
use crate::gateway::{LateReports, Planned, Routed};
use crate::issuer::{authority_id, failure_of, installation};
use crate::kinds;
use crate::mailbox::Mailboxes;
use crate::metrics::Unsynced;
use crate::plugin::Plugins;
use crate::sources::Sources;
use crate::zone::Connection;

pub(crate) struct State {
    pub(crate) catalog: Catalog,
    pub(crate) mailboxes: Mailboxes,
    pub(crate) sources: Sources,
    pub(crate) copies: Copies,
    pub(crate) plans: HashMap<Key, Arc<Planned>>,
    pub(crate) plugins: Plugins,
    pub(crate) routed: HashMap<Key, Routed>,
    pub(crate) late_reports: LateReports,
    pub(crate) zones: HashMap<Key, Connection>,
    /// The spec of each of our cert-manager Certificates.
    pub(crate) certificates: HashMap<Key, Value>,
    /// What cert-manager says of those that it has failed to issue.
    pub(crate) failed_issuances: BTreeMap<Key, String>,
    /// The issued Secrets that are marked as unused.
    pub(crate) unused: HashSet<Key>,
    /// The metadata of the embedded CA's Secret.
    pub(crate) authority: Option<Meta>,
    /// The installation's id as the hub's Namespace last had it, which outlasts the loss of that annotation.
    pub(crate) installation: Option<String>,
    /// From the first lists until the name server opens: the embedded zones that it has yet to take in.
    pub(crate) unserved: Option<BTreeSet<Key>>,
    pub(crate) unsynced: Unsynced,
    pub(crate) burst: Burst,
    versions: HashMap<Kind, Versions>,
    /// The kinds whose list is awaited, at the start and at the start of a term.
    unlisted: BTreeSet<Kind>,
    instance: String,
    /// What has changed while those lists are still coming in.
    early: Option<(Vec<Change>, BTreeSet<ObjectId>)>,
}

/// The copies of Secrets in mailboxes, with the digest of each one's data.
#[derive(Default)]
pub(crate) struct Copies {
    by_gateway: HashMap<Key, BTreeMap<Key, String>>,
    gateway_of: HashMap<Key, Key>,
}

impl Copies {
    pub(crate) fn of(&self, gateway: &Key) -> BTreeMap<Key, String> {
        self.by_gateway.get(gateway).cloned().unwrap_or_default()
    }

    /// Returns the gateways that the change concerns.
    fn set(&mut self, key: &Key, secret: Option<&Value>) -> Vec<Key> {
        let old = self.gateway_of.remove(key);
        if let Some(gateway) = &old
            && self.by_gateway.get_mut(gateway).is_some_and(|copies| copies.remove(key).is_some() && copies.is_empty())
        {
            self.by_gateway.remove(gateway);
        }
        let annotation = |name: &str| secret?["metadata"]["annotations"][name].as_str();
        let new = annotation(names::GATEWAY).and_then(Key::parse);
        if let Some(gateway) = &new {
            let digest = annotation(names::DIGEST).unwrap_or_default().to_owned();
            self.gateway_of.insert(key.clone(), gateway.clone());
            self.by_gateway.entry(gateway.clone()).or_default().insert(key.clone(), digest);
        }
        old.into_iter().chain(new).collect()
    }
}

impl State {
    pub(crate) fn new(settings: Settings) -> Self {
        Self {
            instance: settings.instance().id().to_owned(),
            versions: kinds::watched(&settings).into_iter().map(|kind| (kind, Versions::default())).collect(),
            unlisted: kinds::watched(&settings).into_iter().collect(),
            unsynced: Unsynced::default(),
            burst: Burst::default(),
            catalog: Catalog::new(settings),
            mailboxes: Mailboxes::default(),
            sources: Sources::default(),
            copies: Copies::default(),
            plans: HashMap::new(),
            plugins: Plugins::default(),
            early: Some(Default::default()),
            routed: HashMap::new(),
            late_reports: LateReports::default(),
            zones: HashMap::new(),
            certificates: HashMap::new(),
            failed_issuances: BTreeMap::new(),
            unused: HashSet::new(),
            authority: None,
            installation: None,
            unserved: None,
        }
    }

    /// Whether what is known of this kind follows the API server right now.
    pub(crate) fn is_live(&self, kind: Kind) -> bool {
        self.versions.get(&kind).is_some_and(Versions::is_live)
    }

    pub(crate) fn lost_watches(&self) -> usize {
        self.versions.values().filter(|versions| !versions.is_live()).count()
    }

    /// Whether every kind has been listed once. Until then, that an object is absent means nothing.
    pub(crate) fn is_listed(&self) -> bool {
        self.versions.values().all(Versions::is_listed)
    }

    /// Whether lists are awaited, after which everything is reconciled.
    pub(crate) fn is_listing(&self) -> bool {
        self.early.is_some()
    }

    /// Awaits a new list of every kind, and then prompts all that a start would.
    pub(crate) fn list_again(&mut self) {
        self.versions.values_mut().for_each(Versions::doubt);
        self.unlisted.extend(self.versions.keys());
        self.early.get_or_insert_default();
    }

    /// Forgets all that another leader could outdate. Returns the zones, which a standby treats in its own way.
    pub(crate) fn step_down(&mut self) -> Vec<ObjectId> {
        self.plans.clear();
        self.catalog.unreserve_all();
        self.routed.clear();
        self.late_reports = LateReports::default();
        self.sources.release_all_but(Kind::Plugin);
        self.zones.retain(|_, connection| connection.is_embedded());
        let served = self.zones.keys().chain(self.unserved.iter().flatten());
        served.map(|zone| ObjectId::new(Kind::ManagedZone, zone.clone())).collect()
    }

    /// Takes in news from a watch, or the answer to a write. Returns what to reconcile.
    pub(crate) fn observe(&mut self, kind: Kind, update: Update) -> BTreeSet<ObjectId> {
        let (mut affected, mut is_first) = (BTreeSet::new(), false);
        if let Update::Listed(keys) = &update {
            is_first = !self.is_listed();
            self.unlisted.remove(&kind);
            affected.extend(self.sources.invalidate_unless_listed(kind, keys));
            if kind == Kind::Lease && !self.is_live(kind) {
                self.mailboxes.restart_clocks();
            }
        }
        let changes = self.versions.get_mut(&kind).map(|versions| versions.admit(update)).unwrap_or_default();
        for (key, object) in changes {
            affected.extend(self.set(&ObjectId::new(kind, key), object));
        }
        // Unknown is not empty: a gateway planned before the clusters are listed would lose them all.
        if let Some((changes, others)) = self.early.take_if(|_| self.unlisted.is_empty()) {
            tracing::info!(gateways = self.catalog.gateways().len(), "every kind is listed");
            affected.extend(self.catalog.affected(&changes.into_iter().collect()).into_iter().chain(others));
            affected.insert(authority_id(&self.catalog.settings().hub_namespace));
            // A registration that is listed again unchanged prompts nothing by itself.
            for (key, registration) in self.catalog.registrations() {
                affected.insert(ObjectId::new(Kind::Secret, key.clone()));
                let mailbox = registration.cluster.as_ref().map(|cluster| Key::global(&cluster.mailbox));
                affected.extend(mailbox.map(|mailbox| ObjectId::new(Kind::Namespace, mailbox)));
            }
        }
        if is_first && self.is_listed() {
            let zones = self.catalog.zones().values().filter_map(|stored| stored.item.as_ref().ok());
            let embedded = zones.filter(|zone| zone.spec.provider.kind == ProviderKind::Embedded);
            self.unserved = Some(embedded.map(|zone| zone.key.clone()).collect());
        }
        if let Some((_, others)) = &mut self.early {
            others.append(&mut affected);
        }
        affected
    }

    /// Takes in an object in place of its stub, unless the watch has brought it meanwhile.
    pub(crate) fn reread(&mut self, id: &ObjectId, object: Value) -> BTreeSet<ObjectId> {
        if !self.catalog.is_unread(id) {
            return BTreeSet::new();
        }
        self.versions.get_mut(&id.kind).into_iter().for_each(|versions| versions.forget(&id.key));
        self.observe(id.kind, Update::Found(object))
    }

    /// Takes in that we have deleted an object.
    pub(crate) fn forget(&mut self, id: &ObjectId) -> BTreeSet<ObjectId> {
        if let Some(versions) = self.versions.get_mut(&id.kind) {
            versions.forget(&id.key);
        }
        self.set(id, None)
    }

    fn set(&mut self, id: &ObjectId, mut object: Option<Value>) -> BTreeSet<ObjectId> {
        if let Some(metadata) = object.as_mut().and_then(|object| object["metadata"].as_object_mut()) {
            metadata.remove("managedFields");
        }
        let object = object.as_ref();
        let ours = object.filter(|object| object["metadata"]["labels"][names::INSTANCE] == self.instance);
        let mut affected: BTreeSet<_> = self.sources.invalidate(id).into_iter().collect();
        let authority = authority_id(&self.catalog.settings().hub_namespace);
        if id.kind == Kind::Namespace && id.key.name == authority.key.namespace {
            let installation = object.and_then(|it| installation::id_in(&Meta::of(it).annotations).cloned());
            self.installation = installation.or(self.installation.take());
            affected.insert(authority.clone());
        }
        match id.kind {
            Kind::Certificate => {
                self.certificates.remove(&id.key);
                self.certificates.extend(ours.map(|certificate| (id.key.clone(), certificate["spec"].clone())));
                let failure = ours.and_then(failure_of);
                if self.failed_issuances.remove(&id.key) != failure {
                    let users = self.plans.iter().filter(|(_, planned)| planned.issued.contains(&id.key));
                    affected.extend(users.map(|(gateway, _)| ObjectId::new(Kind::Gateway, gateway.clone())));
                }
                self.failed_issuances.extend(failure.map(|failure| (id.key.clone(), failure)));
                affected.insert(id.clone());
            }
            Kind::Secret => {
                affected.extend(self.sources.invalidate(&Source::all_tls_in(&id.key.namespace)));
                let is_issued = ours.is_some_and(|secret| secret["metadata"]["labels"][names::ISSUED].is_string());
                affected.extend(is_issued.then(|| ObjectId::new(Kind::Certificate, id.key.clone())));
                self.unused.remove(&id.key);
                let is_unused =
                    ours.is_some_and(|secret| secret["metadata"]["annotations"][names::UNUSED_SINCE].is_string());
                self.unused.extend(is_unused.then(|| id.key.clone()));
                if id.key == authority.key {
                    self.authority = object.map(Meta::of);
                    affected.insert(authority.clone());
                    affected.extend(self.zones.keys().map(|zone| ObjectId::new(Kind::ManagedZone, zone.clone())));
                }
                // When the hub is also a cluster, the agent's Secrets have our label too, but name no gateway.
                affected
                    .extend(self.copies.set(&id.key, ours).into_iter().map(|key| ObjectId::new(Kind::Gateway, key)));
            }
            Kind::Delivery => self.unsynced.set(&id.key, object),
            Kind::Namespace | Kind::RoleBinding | Kind::Lease => affected.extend(self.mailboxes.set(id, ours)),
            _ => {}
        }
        let mut change = self.catalog.set(id, object);
        match &mut self.early {
            Some((changes, _)) => changes.push(change),
            None => {
                self.burst.add(change.take_fleets());
                affected.extend(self.catalog.affected(&change));
            }
        }
        affected
    }
}
