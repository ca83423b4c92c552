//! The registered clusters, and the fleets that are made of them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;
use pilotage_crds::Key;

use super::in_namespace;
use crate::fleet::{Cluster, Fleet};
use crate::registration::Registration;

#[derive(Default)]
pub(super) struct Clusters {
    pub(super) registrations: BTreeMap<Key, Registration>,
    by_mailbox: HashMap<String, Key>,
    /// The mailboxes whose agents have fallen silent.
    silent: HashSet<String>,
    /// By the namespaces that they draw on, so that tenants with only shared clusters share columns.
    fleets: Mutex<HashMap<Vec<String>, Arc<Fleet>>>,
}

impl Clusters {
    /// Returns the mailboxes that the change concerns, or `None` if nothing changed.
    pub(super) fn set(&mut self, key: &Key, registration: Option<Registration>) -> Option<Vec<String>> {
        if self.registrations.get(key) == registration.as_ref() {
            return None;
        }
        let mailbox = |registration: &Registration| Some(registration.cluster.as_ref()?.mailbox.clone());
        let old = self.registrations.remove(key).as_ref().and_then(mailbox);
        let new = registration.as_ref().and_then(mailbox);
        if let Some(old) = &old {
            self.by_mailbox.remove(old);
        }
        self.by_mailbox.extend(new.clone().map(|mailbox| (mailbox, key.clone())));
        self.registrations.extend(registration.map(|registration| (key.clone(), registration)));
        self.forget_fleets(&key.namespace);
        Some(old.into_iter().chain(new).collect())
    }

    /// Returns the namespace of the cluster, if this changes it.
    pub(super) fn set_silent(&mut self, mailbox: &str, silent: bool) -> Option<String> {
        let changed = if silent { self.silent.insert(mailbox.to_owned()) } else { self.silent.remove(mailbox) };
        let namespace = self.by_mailbox.get(mailbox).filter(|_| changed)?.namespace.clone();
        self.forget_fleets(&namespace);
        Some(namespace)
    }

    pub(super) fn of_mailbox(&self, mailbox: &str) -> Option<&Key> {
        self.by_mailbox.get(mailbox)
    }

    pub(super) fn has_any(&self, namespace: &str) -> bool {
        in_namespace(&self.registrations, namespace).next().is_some()
    }

    pub(super) fn fleet(&self, namespaces: &[&str]) -> Arc<Fleet> {
        let namespaces: Vec<String> =
            namespaces.iter().filter(|name| self.has_any(name)).map(|name| (*name).to_owned()).collect();
        let build = |namespaces: &Vec<String>| {
            let registrations = namespaces.iter().flat_map(|namespace| in_namespace(&self.registrations, namespace));
            let clusters = registrations.filter_map(|(_, registration)| registration.cluster.as_ref());
            Arc::new(Fleet::new(clusters.map(|cluster| {
                if self.silent.contains(&cluster.mailbox) {
                    Arc::new(Cluster { ready: false, ..Cluster::clone(cluster) })
                } else {
                    cluster.clone()
                }
            })))
        };
        self.fleets.lock().entry(namespaces).or_insert_with_key(build).clone()
    }

    fn forget_fleets(&mut self, namespace: &str) {
        self.fleets.get_mut().retain(|namespaces, _| !namespaces.iter().any(|name| name == namespace));
    }
}
