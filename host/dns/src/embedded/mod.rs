//! The name server inside the hub, and the provider that gives it its zones.
//!
//! The server keeps its zones only in memory. After a restart, sync every zone and then call [`Server::set_ready`].

mod answer;
mod listen;
mod tree;

use std::collections::{BTreeMap, HashMap};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use async_trait::async_trait;
use parking_lot::RwLock;
use pilotage_crds::Abilities;
use tokio::task::JoinSet;

use self::tree::Tree;
use crate::desired::{Desired, name_server_set};
use crate::ownership::Zone;
use crate::record::{RecordSet, Type};
use crate::{Content, Error, Provider, Report, Result, State, ZoneInfo, name};

/// An authoritative name server on UDP and TCP. It stops when the last clone is dropped.
#[derive(Clone)]
pub struct Server {
    served: Arc<ServedZones>,
    address: SocketAddr,
    _listeners: Arc<JoinSet<()>>,
}

#[derive(Default)]
struct ServedZones {
    ready: AtomicBool,
    /// The zones, by domain.
    zones: RwLock<HashMap<String, Entry>>,
}

struct Entry {
    owner: String,
    /// The zone's records. They are absent until the first sync, so that a new child zone does not hide names that its
    /// parent zone serves.
    tree: Option<Arc<Tree>>,
}

impl ServedZones {
    /// Finds the most specific zone that contains `name`.
    fn find(&self, name: &str) -> Option<Arc<Tree>> {
        let zones = self.zones.read();
        name::suffixes(name).find_map(|suffix| zones.get(suffix)?.tree.clone())
    }
}

impl Server {
    /// Starts serving. If the port is 0, the server picks a port that is free for both UDP and TCP.
    pub async fn bind(address: SocketAddr) -> Result<Self> {
        let (udp, tcp, address) = listen::bind(address).await.map_err(|error| {
            Error::Permanent(format!("cannot serve DNS on {address}: {error}; free that address, or choose another"))
        })?;
        let served = Arc::<ServedZones>::default();
        let mut listeners = JoinSet::new();
        listeners.spawn(listen::serve_udp(udp, served.clone()));
        listeners.spawn(listen::serve_tcp(tcp, served.clone()));
        Ok(Self { served, address, _listeners: Arc::new(listeners) })
    }

    /// The address that the server listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Starts answering queries. Until this is called every query gets SERVFAIL, because resolvers would cache an
    /// NXDOMAIN for a name that has yet to be loaded.
    pub fn set_ready(&self) {
        self.served.ready.store(true, Ordering::Release);
    }

    /// Returns the provider for one zone. The server answers for the zone from its first sync.
    ///
    /// `name_servers` are the public hostnames of this server. Those that lie inside the zone get glue records with
    /// `addresses`.
    pub fn provider(
        &self,
        domain: &str,
        owner: &str,
        name_servers: &[String],
        addresses: &[IpAddr],
    ) -> Result<Embedded> {
        let zone = Zone::new(domain, owner)?;
        let name_servers = name_server_set(&zone.domain, name_servers).map_err(Error::Permanent)?;
        let mut glue = BTreeMap::<_, Vec<_>>::new();
        for server in name_servers.values.iter().filter(|server| name::is_within(server, &zone.domain)) {
            for (kind, is_ipv4) in [(Type::A, true), (Type::Aaaa, false)] {
                let values = addresses.iter().filter(|address| address.is_ipv4() == is_ipv4).map(IpAddr::to_string);
                let set = RecordSet::simple(server, kind, name_servers.ttl, values);
                if !set.values.is_empty() {
                    glue.entry(server.clone()).or_default().push(set);
                }
            }
        }
        Ok(Embedded { served: self.served.clone(), zone, name_servers, glue })
    }
}

/// The provider for one zone of a [`Server`]. The zone is still served after this value is dropped.
pub struct Embedded {
    served: Arc<ServedZones>,
    zone: Zone,
    name_servers: RecordSet,
    /// The addresses of the name servers that lie in the zone, by name.
    glue: BTreeMap<String, Vec<RecordSet>>,
}

impl Embedded {
    fn check_owner(&self, entry: &Entry) -> Result<()> {
        if entry.owner == self.zone.owner {
            return Ok(());
        }
        let domain = &self.zone.domain;
        Err(Error::Permanent(format!("{domain} is already served for another owner; delete one of the two zones")))
    }

    fn with_entry<T>(&self, action: impl FnOnce(&mut Entry) -> T) -> Result<T> {
        let mut zones = self.served.zones.write();
        let entry = zones.get_mut(&self.zone.domain).ok_or_else(|| self.zone.not_ensured())?;
        self.check_owner(entry)?;
        Ok(action(entry))
    }
}

#[async_trait]
impl Provider for Embedded {
    async fn ensure_zone(&self, known_id: Option<&str>, adopt: bool) -> Result<ZoneInfo> {
        if adopt {
            self.zone.check_id(known_id)?;
        }
        let mut zones = self.served.zones.write();
        let new = || Entry { owner: self.zone.owner.clone(), tree: None };
        self.check_owner(zones.entry(self.zone.domain.clone()).or_insert_with(new))?;
        Ok(ZoneInfo { id: self.zone.domain.clone(), name_servers: self.name_servers.values.iter().cloned().collect() })
    }

    async fn sync(&self, content: &Content) -> Result<Report> {
        let desired = Desired::of(&self.zone, content, Abilities::Weights);
        let old = self.with_entry(|entry| entry.tree.clone())?;
        let old_sets = |name: &str| old.as_ref().and_then(|old| old.sets.get(name));
        let mut incomplete = Vec::new();
        for name in content.partial.keys() {
            let values = old_sets(name).into_iter().flatten().flat_map(|set| &set.values);
            if desired.must_leave_unchanged(&self.zone, name, values.map(String::as_str)) {
                incomplete.push(name.clone());
            }
        }
        let Desired { names, mut keep, mut report, .. } = desired;
        for name in incomplete {
            report.downgrade(&name, State::Pending);
            keep.insert(name);
        }

        let mut sets: BTreeMap<_, _> = names.into_iter().map(|(name, wanted)| (name, wanted.sets)).collect();
        for name in keep {
            if let Some(unchanged) = old_sets(&name) {
                sets.insert(name, unchanged.clone());
            }
        }
        sets.retain(|_, sets| !sets.is_empty());
        for server in self.glue.keys() {
            if sets.remove(server).is_some() {
                let message = "this is the name of the zone's name server; use another".to_owned();
                report.downgrade(server, State::Failed { message });
            }
        }
        report.record_count = sets.values().map(Vec::len).sum();
        sets.extend(self.glue.clone());
        if old.as_ref().is_none_or(|old| old.sets != sets || old.name_servers != self.name_servers) {
            let tree = Arc::new(Tree::new(self.name_servers.clone(), sets, old.as_deref()));
            self.with_entry(|entry| entry.tree = Some(tree))?;
        }
        Ok(report)
    }

    async fn delete_zone(&self, _id: &str) -> Result<()> {
        let mut zones = self.served.zones.write();
        if zones.get(&self.zone.domain).is_some_and(|entry| entry.owner == self.zone.owner) {
            zones.remove(&self.zone.domain);
        }
        Ok(())
    }
}
