//! The zones of a server: what the hub has asked for, and the trees from which queries are answered.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::atomic::AtomicBool;

use parking_lot::{Mutex, RwLock};
use pilotage_crds::Abilities;
use tokio::sync::Notify;

use super::tree::Tree;
use crate::failover::Verdicts;
use crate::layout::Layout;
use crate::ownership::Zone;
use crate::record::RecordSet;
use crate::{Content, Host, NameStatus};

/// Record sets, by the host or delegation that they belong to.
pub(super) type Sets = BTreeMap<String, Vec<RecordSet>>;

/// Both maps are by domain. Queries lock only `trees`, so they never wait while a zone is being laid out.
#[derive(Default)]
pub(super) struct ServedZones {
    pub(super) ready: AtomicBool,
    pub(super) entries: Mutex<HashMap<String, Entry>>,
    /// A zone has no tree until its first sync, so that a new child zone does not hide names that its parent serves.
    pub(super) trees: RwLock<HashMap<String, Tree>>,
    /// Wakes the monitor, when a zone has changed or the leader has come or gone.
    pub(super) changed: Notify,
}

pub(super) struct Entry {
    pub(super) zone: Zone,
    /// The content of the last sync, and the status that it left each host with.
    pub(super) asked: Content,
    pub(super) statuses: BTreeMap<String, NameStatus>,
    /// The name servers whose addresses are in the zone.
    pub(super) glue: BTreeSet<String>,
    /// What is served, before this server's own verdicts. It has nothing to `keep`, and nothing `partial`.
    pub(super) content: Content,
    /// This server's own verdicts, by host. There are none while it follows the leader.
    pub(super) verdicts: HashMap<String, Verdicts>,
    /// Whether the content has changed since the monitor last saw it.
    pub(super) is_new: bool,
    /// The hosts whose records differ from what the hub has asked for.
    failed_over: BTreeSet<String>,
}

impl Entry {
    pub(super) fn new(zone: Zone) -> Self {
        let (asked, statuses, glue, content, verdicts, failed_over) = Default::default();
        Self { zone, asked, statuses, glue, content, verdicts, is_new: false, failed_over }
    }
}

impl ServedZones {
    pub(super) fn remove(&self, entries: &mut HashMap<String, Entry>, domain: &str) {
        entries.remove(domain);
        self.trees.write().remove(domain);
        self.changed.notify_one();
    }

    /// Gives these names these sets, and applies the server's own verdicts. Returns how many sets the zone then has, apart
    /// from its own NS records.
    pub(super) fn publish(&self, entry: &mut Entry, name_servers: RecordSet, mut sets: Sets) -> usize {
        let earlier = std::mem::take(&mut entry.failed_over);
        for host in &entry.content.hosts {
            let own = host.failover.as_ref().zip(entry.verdicts.get(&host.name));
            let targets = own.and_then(|(failover, verdicts)| failover.targets(verdicts));
            match (targets.is_some(), earlier.contains(&host.name)) {
                (false, false) => continue,
                (true, false) => tracing::warn!(host = host.name, "answering by this name server's own probes"),
                (false, true) => tracing::info!(host = host.name, "answering as the hub does again"),
                (true, true) => {}
            }
            entry.failed_over.extend(targets.is_some().then(|| host.name.clone()));
            let targets = targets.unwrap_or_else(|| host.targets.clone());
            let host = Host { name: host.name.clone(), ttl: host.ttl, targets, failover: None };
            sets.insert(host.name.clone(), Layout::of(&entry.zone, &host, Abilities::Weights).sets);
        }
        let mut trees = self.trees.write();
        let tree = trees.entry(entry.zone.domain.clone()).or_insert_with(|| Tree::new(name_servers.clone()));
        tree.update(name_servers, sets);
        tree.sets.values().map(Vec::len).sum()
    }
}
