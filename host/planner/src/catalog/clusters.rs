//! The registered clusters, and the fleets that they form.
//!
//! A Secret registers a cluster, and the cluster's mailbox keeps a copy of the registration. If the Secret vanishes,
//! that copy applies until the hub closes the mailbox. A new Secret of the same name takes the mailbox over.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::properties::{MAX_PROPERTIES, MAX_REPORT_BYTES, Properties, parse_report};
use pilotage_model::{ManifestExt, Meta};
use serde_json::{Value, json};

use super::changes::{Change, Scope};
use super::index::Index;
use super::{Catalog, in_namespace};
use crate::fleet::{Absence, Cluster, Fleet};
use crate::problem::{Problem, ProblemExt};
use crate::profile::Profile;
use crate::registration::Registration;

#[derive(Default)]
pub(super) struct Clusters {
    /// The registration in each Secret.
    secrets: BTreeMap<Key, Registration>,
    /// The copy of a registration on each mailbox.
    remembered: HashMap<String, (Key, Registration)>,
    mailboxes_of: Index<Key, String>,
    /// The Secrets that say that their cluster is removed.
    removals: HashSet<Key>,
    /// The mailboxes of clusters that were removed on purpose. This bridges the time until their Leases say so.
    revoked: HashSet<String>,
    leases: HashMap<String, Lease>,
    pub(super) profiles: HashMap<Key, Profile>,
    /// By namespace, the clusters that are Argo CD's too.
    of_argo: Index<String>,
    /// The registrations in force, resolved from the fields above.
    pub(super) registrations: BTreeMap<Key, Registration>,
    by_mailbox: HashMap<String, Key>,
    /// The fleets, by the namespaces that their clusters come from. Tenants that use only shared clusters thus share
    /// one fleet and its columns.
    fleets: Mutex<HashMap<Vec<String>, Arc<Fleet>>>,
    /// For each namespace, the clusters whose agent has never called and that may still have a mailbox.
    admitted: Mutex<HashMap<String, Arc<BTreeSet<Key>>>>,
}

/// What a mailbox's Lease says of its agent.
#[derive(Default, PartialEq)]
pub(super) struct Lease {
    /// The cluster's properties, or what is wrong with them.
    pub(super) report: Option<Result<Properties, String>>,
    pub(super) has_called: bool,
    pub(super) is_silent: bool,
    is_closing: bool,
}

fn mailbox(registration: &Registration) -> Option<&String> {
    registration.cluster.as_ref().map(|cluster| &cluster.mailbox)
}

impl Clusters {
    pub(super) fn of_mailbox(&self, mailbox: &str) -> Option<&Key> {
        self.by_mailbox.get(mailbox)
    }

    pub(super) fn has_any(&self, namespace: &str) -> bool {
        in_namespace(&self.registrations, namespace).next().is_some()
    }

    fn has_argo(&self, namespace: &str) -> bool {
        self.of_argo.get(&namespace.to_owned()).next().is_some()
    }

    pub(super) fn fleet(&self, namespaces: &[&str]) -> Arc<Fleet> {
        let namespaces: Vec<String> =
            namespaces.iter().filter(|name| self.has_any(name)).map(|name| (*name).to_owned()).collect();
        let build = |namespaces: &Vec<String>| {
            let registrations = namespaces.iter().flat_map(|namespace| in_namespace(&self.registrations, namespace));
            Arc::new(Fleet::new(registrations.filter_map(|(_, registration)| registration.cluster.clone())))
        };
        self.fleets.lock().entry(namespaces).or_insert_with_key(build).clone()
    }

    pub(super) fn lease(&self, mailbox: &str) -> &Lease {
        const NONE: &Lease = &Lease { report: None, has_called: false, is_silent: false, is_closing: false };
        self.leases.get(mailbox).unwrap_or(NONE)
    }

    /// Combines a cluster's Secret, mailboxes and Lease into the registration in force.
    fn resolve(&self, key: &Key) -> Option<Registration> {
        let secret = self.secrets.get(key);
        let is_open = |name: &&String| !self.revoked.contains(*name) && !self.lease(name).is_closing;
        let mut earlier =
            self.mailboxes_of.get(key).filter(is_open).filter_map(|name| Some(&self.remembered.get(name)?.1));
        let (mut registration, is_missing) = match secret.zip(secret.and_then(|secret| secret.cluster.as_ref())) {
            Some((secret, cluster)) if self.remembered.contains_key(&cluster.mailbox) => (secret.clone(), false),
            Some((secret, cluster)) => {
                let epoch = |cluster: &Cluster| cluster.annotations.get(names::EPOCH).cloned();
                // A new epoch asks for a new mailbox. A Secret without an epoch takes over the old mailbox.
                let is_same_epoch = |old: &&Registration| {
                    epoch(cluster).is_none() || old.cluster.as_deref().and_then(epoch) == epoch(cluster)
                };
                (earlier.find(is_same_epoch).map_or_else(|| secret.clone(), |old| secret.inheriting(old)), false)
            }
            None => match earlier.next() {
                Some(old) => (
                    Registration {
                        problems: secret.iter().flat_map(|secret| secret.problems.clone()).collect(),
                        ..old.clone()
                    },
                    true,
                ),
                None => return secret.cloned(),
            },
        };
        let lease = self.lease(mailbox(&registration)?);
        // A Secret without a UID has not been applied yet, so no agent could have called.
        let is_unseen = !lease.has_called && !registration.uid.is_empty();
        let absence = is_missing.then_some(Absence::Missing).or(is_unseen.then_some(Absence::Unseen));
        let reported = lease.report.as_ref().and_then(|report| report.as_ref().ok());
        if let Some(Err(mistake)) = &lease.report {
            let message = format!("the properties that its agent reports are ignored: {mistake}");
            registration.problems.push(ObjectId::new(Kind::Secret, key.clone()).warning("", message));
        }
        let awaits_properties = reported.is_none() && !registration.uid.is_empty();
        if let Some(cluster) = &mut registration.cluster {
            let cluster = Arc::make_mut(cluster);
            (cluster.ready, cluster.absence, cluster.awaits_properties) =
                (!lease.is_silent, absence, awaits_properties);
            for (key, value) in reported.into_iter().flatten() {
                cluster.properties.entry(key.clone()).or_insert_with(|| value.clone());
            }
            if let Some(profile) = self.profiles.get(key) {
                profile.add_to(cluster);
                if profile.omitted > 0 {
                    let message = format!(
                        "{} of its ClusterProfile's properties are left out; it can have {MAX_PROPERTIES}, of {MAX_REPORT_BYTES} bytes together",
                        profile.omitted
                    );
                    registration.problems.push(ObjectId::new(Kind::Secret, key.clone()).warning("", message));
                }
            }
        }
        Some(registration)
    }

    /// The clusters of a namespace whose agent has never called and that fit the quota. Those that have a mailbox come
    /// first, then the oldest.
    pub(super) fn admitted(&self, namespace: &str, quota: usize) -> Arc<BTreeSet<Key>> {
        let build = || {
            let unseen = in_namespace(&self.registrations, namespace)
                .filter(|(_, registration)| registration.is_absent(Absence::Unseen));
            let is_new = |registration: &Registration| {
                !mailbox(registration).is_some_and(|name| self.remembered.contains_key(name))
            };
            let mut unseen: Vec<_> =
                unseen.map(|(key, registration)| (is_new(registration), registration.created, key)).collect();
            unseen.sort_unstable();
            let within = unseen.into_iter().enumerate().take_while(|(index, (is_new, ..))| !is_new || *index < quota);
            Arc::new(within.map(|(_, (.., key))| key.clone()).collect())
        };
        self.admitted.lock().entry(namespace.to_owned()).or_insert_with(build).clone()
    }
}

impl Catalog {
    /// Takes a cluster away at once, as `pilotage cluster remove` does.
    pub fn remove_cluster(&mut self, key: &Key) -> Change {
        let removed = json!({"metadata": {"annotations": {names::REMOVED: "true"}}});
        self.set(&ObjectId::new(Kind::Secret, key.clone()), Some(&removed))
    }

    /// Why a cluster gets no mailbox, if too many of its tenant's agents have never called.
    pub fn unseen_refusal(&self, key: &Key) -> Option<Problem> {
        let limit = self.settings.max_unseen_clusters;
        let is_refused = self.registrations().get(key)?.is_absent(Absence::Unseen)
            && !self.settings.is_admin_namespace(&key.namespace)
            && !self.clusters.admitted(&key.namespace, limit).contains(key);
        let message = format!(
            "a tenant can have {limit} clusters whose agent has never called (--max-unseen-clusters); \
             start their agents, or remove some"
        );
        is_refused.then(|| ObjectId::new(Kind::Secret, key.clone()).error("", message))
    }

    /// What a cluster's mailbox should have in its annotation [`names::REGISTRATION`].
    pub fn snapshot_of(&self, key: &Key) -> Option<String> {
        self.registrations().get(key)?.snapshot()
    }

    /// The annotations to add to a Secret that has taken over an earlier Secret's mailbox, and does not say so yet.
    pub fn missing_inheritance(&self, key: &Key) -> Option<Value> {
        let (secret, resolved) = (self.clusters.secrets.get(key)?, self.registrations().get(key)?);
        let cluster =
            resolved.cluster.as_ref().filter(|cluster| mailbox(secret).is_some_and(|own| *own != cluster.mailbox))?;
        Some(json!({
            Registration::inheritance_key(&self.settings): format!("{}/{}", resolved.origin, secret.uid),
            names::EPOCH: cluster.annotations.get(names::EPOCH),
        }))
    }

    pub(super) fn set_cluster(&mut self, key: &Key, object: Option<&Value>, change: &mut Change) {
        let registration = object.and_then(|secret| Registration::of(secret, &self.settings));
        let is_over_quota = self.over_quota.contains_key(&ObjectId::new(Kind::Secret, key.clone()));
        let is_refused =
            registration.as_ref().is_some_and(|registration| registration.cluster.is_none()) && !is_over_quota;
        let clusters = &mut self.clusters;
        if is_refused || object.is_some_and(Registration::is_removal) {
            clusters.removals.insert(key.clone());
        } else {
            clusters.removals.remove(key);
        }
        let old = clusters.secrets.remove(key);
        if old != registration {
            change.object(Kind::Secret, key);
        }
        clusters.secrets.extend(registration.map(|registration| (key.clone(), registration)));
        self.resolve_cluster(key, change);
    }

    /// The namespaces in which a gateway's clusters may be registered, and that have a cluster of Argo CD's.
    pub fn argo_namespaces<'a>(&'a self, gateway: &'a Key) -> impl Iterator<Item = &'a str> {
        let shared = self.is_tenant(&gateway.namespace).then_some(self.settings.shared_cluster_namespace());
        [gateway.namespace.as_str()].into_iter().chain(shared).filter(|namespace| self.clusters.has_argo(namespace))
    }

    pub(super) fn set_profile(&mut self, key: &Key, object: Option<&Value>, change: &mut Change) {
        // A profile that is over the quota still says what it said before.
        if !self.over_quota.contains_key(&ObjectId::new(Kind::ClusterProfile, key.clone())) {
            self.clusters.profiles.remove(key);
            self.clusters.profiles.extend(object.map(|object| (key.clone(), Profile::of(object))));
            self.resolve_cluster(key, change);
        }
    }

    /// Records a Namespace whose name is that of a mailbox.
    pub(super) fn set_mailbox(&mut self, name: &str, meta: Option<&Meta>, change: &mut Change) {
        let (clusters, meta) = (&mut self.clusters, meta.filter(|meta| !meta.deleting));
        let new = meta.and_then(|meta| Registration::of_mailbox(meta, &self.settings));
        if meta.is_none() {
            clusters.revoked.remove(name);
        } else if new.is_none() {
            // The mailbox has only lost its annotation. The copy in memory stays, so that the hub writes it back.
            return;
        }
        let old = clusters.remembered.remove(name);
        if let Some((key, _)) = &old {
            clusters.mailboxes_of.remove(key, &name.to_owned());
        }
        let Some(key) = new.as_ref().or(old.as_ref()).map(|(key, _)| key.clone()) else { return };
        if let Some((_, mut remembered)) = new {
            // Most copies equal their Secret's registration, and can share its memory.
            if let Some(secret) = clusters.secrets.get(&key).filter(|secret| secret.cluster == remembered.cluster) {
                remembered.cluster.clone_from(&secret.cluster);
            }
            clusters.mailboxes_of.insert(key.clone(), &name.to_owned());
            clusters.remembered.insert(name.to_owned(), (key.clone(), remembered));
        }
        clusters.admitted.get_mut().remove(&key.namespace);
        self.resolve_cluster(&key, change);
    }

    pub(super) fn set_lease(&mut self, key: &Key, object: Option<&Value>, change: &mut Change) {
        let (clusters, mailbox) = (&mut self.clusters, &key.namespace);
        let new = object.map(|lease| {
            let has = |annotation: &str| lease.annotation(annotation).is_some();
            Lease {
                report: lease.annotation(names::PROPERTIES).map(parse_report),
                has_called: lease.spec()["renewTime"].is_string(),
                is_silent: has(names::SILENT),
                is_closing: has(names::CLOSING),
            }
        });
        if key.name != names::AGENT || clusters.leases.get(mailbox) == new.as_ref() {
            return;
        }
        clusters.leases.remove(mailbox);
        clusters.leases.extend(new.map(|lease| (mailbox.clone(), lease)));
        let remembered = clusters.remembered.get(mailbox).map(|(key, _)| key);
        if let Some(cluster) = clusters.by_mailbox.get(mailbox).or(remembered).cloned() {
            self.resolve_cluster(&cluster, change);
        }
    }

    /// Resolves a namespace's clusters again. A tenant that deletes its namespace also removes its clusters.
    pub(super) fn resolve_clusters_in(&mut self, namespace: &str, change: &mut Change) {
        let keys: Vec<Key> = in_namespace(self.registrations(), namespace).map(|(key, _)| key.clone()).collect();
        for key in &keys {
            self.resolve_cluster(key, change);
        }
    }

    fn resolve_cluster(&mut self, key: &Key, change: &mut Change) {
        let is_leaving = !self.settings.is_admin_namespace(&key.namespace)
            && self.namespaces.get(&key.namespace).is_some_and(|meta| meta.deleting);
        let clusters = &mut self.clusters;
        if is_leaving || clusters.removals.contains(key) {
            let present = clusters.registrations.get(key).and_then(mailbox);
            let mailboxes: Vec<String> = clusters.mailboxes_of.get(key).chain(present).cloned().collect();
            clusters.revoked.extend(mailboxes);
        } else if let Some(own) = clusters.secrets.get(key).and_then(mailbox) {
            clusters.revoked.remove(own);
        }
        let new = clusters.resolve(key);
        if clusters.registrations.get(key) == new.as_ref() {
            return;
        }
        let old = clusters.registrations.remove(key);
        let [before, after] = [&old, &new].map(|registration| registration.as_ref().and_then(mailbox).cloned());
        if old.is_some_and(|old| old.is_absent(Absence::Unseen)) {
            change.push(Scope::UnseenIn(key.namespace.clone()));
        }
        if let Some(mailbox) = &before {
            clusters.by_mailbox.remove(mailbox);
        }
        clusters.by_mailbox.extend(after.clone().map(|mailbox| (mailbox, key.clone())));
        let labels = new.as_ref().and_then(|new| new.cluster.as_ref()).map(|cluster| &cluster.labels);
        let had_argo = clusters.has_argo(&key.namespace);
        if labels.is_some_and(|labels| labels.contains_key(names::ARGO_SECRET_TYPE)) {
            clusters.of_argo.insert(key.namespace.clone(), key);
        } else {
            clusters.of_argo.remove(&key.namespace, key);
        }
        if clusters.has_argo(&key.namespace) != had_argo {
            change.push(Scope::UsersOfClustersIn(key.namespace.clone()));
        }
        clusters.registrations.extend(new.map(|registration| (key.clone(), registration)));
        clusters.fleets.get_mut().retain(|namespaces, _| !namespaces.contains(&key.namespace));
        clusters.admitted.get_mut().remove(&key.namespace);
        change.push(Scope::FleetsWith(key.namespace.clone()));
        change.object(Kind::Secret, key);
        for mailbox in before.iter().chain(&after) {
            change.object(Kind::Namespace, &Key::global(mailbox));
            if before == after {
                continue;
            }
            for (_, gateway) in in_namespace(&self.delivered_gateways, mailbox) {
                self.record_delivery(gateway, mailbox, change);
                change.object(Kind::Gateway, gateway);
            }
        }
    }

    /// The mailboxes that are yet to be opened, and that fit the tenant's quota of clusters whose agent has never
    /// called.
    pub(super) fn unopened(&self, namespace: &str) -> Vec<ObjectId> {
        let admitted = self.clusters.admitted(namespace, self.settings.max_unseen_clusters);
        let mailboxes = admitted.iter().filter_map(|key| mailbox(self.registrations().get(key)?));
        let unopened = mailboxes.filter(|name| !self.clusters.remembered.contains_key(*name));
        unopened.map(|name| ObjectId::new(Kind::Namespace, Key::global(name))).collect()
    }
}
