//! An index of the objects that make up each mailbox: its Namespace, and the agent's RoleBinding and Lease.

use std::collections::{BTreeSet, HashMap};
use std::time::Instant;

use jiff::Timestamp;
use k8s_openapi::api::rbac::v1::RoleBinding;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::MicroTime;
use pilotage_crds::{Key, LeaderBeat, names};
use pilotage_model::address::parse_list;
use serde::Deserialize;
use serde_json::Value;

use crate::lease;
use crate::work::Work;

#[derive(Default)]
pub(crate) struct Mailboxes {
    by_name: HashMap<String, Mailbox>,
    /// The gateways that have something to deliver to a mailbox whose Namespace does not exist yet.
    waiting_gateways: HashMap<String, BTreeSet<Key>>,
    /// The mailboxes whose agent says that it is a name server.
    pub(crate) name_servers: BTreeSet<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Mailbox {
    pub(crate) namespace: Option<NamespacePhase>,
    /// The [`registration_digest`] of the Namespace's annotations.
    pub(crate) registration_digest: String,
    /// When the cluster's Secret was found to be missing.
    pub(crate) missing_since: Option<Timestamp>,
    pub(crate) role_binding: Option<RoleBinding>,
    pub(crate) lease: Option<AgentLease>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NamespacePhase {
    Active,
    Terminating,
}

/// What the hub reads of an agent's Lease.
#[derive(Clone)]
pub(crate) struct AgentLease {
    pub(crate) resource_version: String,
    renew_time: Option<MicroTime>,
    /// When this replica saw the last renewal. The agent's own clock may be wrong.
    pub(crate) last_renewal_seen: Instant,
    /// The hub has marked the agent as silent.
    pub(crate) is_silent: bool,
    /// The agent says that its cluster still has objects from this mailbox.
    pub(crate) is_occupied: bool,
    /// The hub has announced that it is about to delete the mailbox.
    pub(crate) is_closing: bool,
    /// The agent's list of gateways that are in its cluster but have no Delivery.
    pub(crate) undelivered: Option<String>,
    /// The hub's answer: those of the undelivered gateways that the agent may remove.
    pub(crate) withdrawn: Option<String>,
    /// The addresses at which the agent says that it is a name server.
    pub(crate) name_server: Option<BTreeSet<String>>,
    /// When the leader last told this agent that it is alive.
    pub(crate) last_beat: Option<Timestamp>,
}

/// A digest of what a mailbox's annotations say of its cluster. The snapshot itself can be large.
pub(crate) fn registration_digest(cluster: &str, snapshot: &str) -> String {
    names::digest([cluster, snapshot])
}

impl AgentLease {
    fn new(object: &Value, previous: Option<&Self>) -> Self {
        let lease = lease::parse(object);
        let renew_time = lease.spec.and_then(|spec| spec.renew_time);
        let mut annotations = lease.metadata.annotations.unwrap_or_default();
        Self {
            resource_version: lease.metadata.resource_version.unwrap_or_default(),
            last_renewal_seen: match previous {
                Some(previous) if previous.renew_time == renew_time => previous.last_renewal_seen,
                _ => Instant::now(),
            },
            renew_time,
            is_silent: annotations.contains_key(names::SILENT),
            is_occupied: annotations.contains_key(names::OCCUPIED),
            is_closing: annotations.contains_key(names::CLOSING),
            undelivered: annotations.remove(names::UNDELIVERED),
            withdrawn: annotations.remove(names::WITHDRAWN),
            name_server: annotations.get(names::NAME_SERVER).and_then(|list| parse_list(list).ok()),
            last_beat: annotations
                .get(names::LEADER)
                .and_then(|json| serde_json::from_str::<LeaderBeat>(json).ok()?.time.parse().ok()),
        }
    }
}

impl Mailboxes {
    pub(crate) fn get(&self, name: &str) -> Option<&Mailbox> {
        self.by_name.get(name)
    }

    /// Whether a mailbox can be written to. If it cannot, `gateway` is queued when its Namespace next changes.
    pub(crate) fn is_open_or_subscribe(&mut self, name: &str, gateway: &Key) -> bool {
        let is_open = self.get(name).is_some_and(|mailbox| mailbox.namespace == Some(NamespacePhase::Active));
        if !is_open {
            self.waiting_gateways.entry(name.to_owned()).or_default().insert(gateway.clone());
        }
        is_open
    }

    pub(crate) fn is_silent(&self, name: &str) -> bool {
        self.get(name).and_then(|mailbox| mailbox.lease.as_ref()).is_some_and(|lease| lease.is_silent)
    }

    /// Called when the watch of Leases is back, because time in which we were not watching is no agent's silence.
    pub(super) fn restart_silence_timers(&mut self) {
        for lease in self.by_name.values_mut().filter_map(|mailbox| mailbox.lease.as_mut()) {
            lease.last_renewal_seen = Instant::now();
        }
    }

    pub(super) fn set_namespace(&mut self, name: &str, object: Option<&Value>) -> Vec<Work> {
        let work = self.update(name, object.is_some(), |mailbox| {
            let annotation = |key: &str| object.and_then(|object| object["metadata"]["annotations"][key].as_str());
            mailbox.namespace = object.map(|object| {
                let is_deleting = !object["metadata"]["deletionTimestamp"].is_null();
                if is_deleting { NamespacePhase::Terminating } else { NamespacePhase::Active }
            });
            mailbox.registration_digest = registration_digest(
                annotation(names::SOURCE).unwrap_or_default(),
                annotation(names::REGISTRATION).unwrap_or_default(),
            );
            mailbox.missing_since = annotation(names::MISSING_SINCE).and_then(|text| text.parse().ok());
        });
        let Some(work) = work else { return Vec::new() };
        let waiting = self.waiting_gateways.remove(name).unwrap_or_default();
        waiting.into_iter().map(Work::Gateway).chain([work]).collect()
    }

    pub(super) fn set_role_binding(&mut self, key: &Key, object: Option<&Value>) -> Option<Work> {
        if key.name != names::AGENT {
            return None;
        }
        self.update(&key.namespace, object.is_some(), |mailbox| {
            mailbox.role_binding = object.and_then(|object| RoleBinding::deserialize(object).ok());
        })
    }

    pub(super) fn set_lease(&mut self, key: &Key, object: Option<&Value>) -> Option<Work> {
        if key.name != names::AGENT {
            return None;
        }
        self.update(&key.namespace, object.is_some(), |mailbox| {
            mailbox.lease = object.map(|object| AgentLease::new(object, mailbox.lease.as_ref()));
        })
    }

    /// Edits a mailbox's entry for an object that `exists` or was deleted. Returns `None` if no mailbox is affected.
    fn update(&mut self, name: &str, exists: bool, edit: impl FnOnce(&mut Mailbox)) -> Option<Work> {
        // The hub deletes mailboxes, so our label alone must not turn a Namespace into one.
        if !names::is_mailbox(name) || (!exists && !self.by_name.contains_key(name)) {
            return None;
        }
        let mailbox = self.by_name.entry(name.to_owned()).or_default();
        edit(mailbox);
        if mailbox.lease.as_ref().is_some_and(|lease| lease.name_server.is_some()) {
            self.name_servers.insert(name.to_owned());
        } else {
            self.name_servers.remove(name);
        }
        if mailbox.namespace.is_none() && mailbox.role_binding.is_none() && mailbox.lease.is_none() {
            self.by_name.remove(name);
        }
        Some(Work::Mailbox(name.to_owned()))
    }
}
