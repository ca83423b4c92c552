//! The name server inside the hub and the agents, and the provider that gives it its zones.
//!
//! The server keeps its zones only in memory. After a restart, sync every zone and then call [`Server::set_ready`].

mod answer;
mod contact;
mod file;
mod listen;
mod monitor;
#[cfg(test)]
mod tests;
mod tree;
mod zones;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use async_trait::async_trait;
use jiff::Timestamp;
use parking_lot::Mutex;
use pilotage_crds::Abilities;
use tokio::sync::watch;
use tokio::task::JoinSet;

use self::contact::Contact;
pub use self::file::ZoneFile;
use self::zones::{Entry, ServedZones, Sets};
use crate::desired::{Desired, name_server_set};
use crate::ownership::Zone;
use crate::record::{RecordSet, Type};
use crate::{AddressPolicy, Content, Error, NameServer, Provider, Report, Result, State, ZoneInfo, name};

/// The longest that a server which starts without a leader waits for its first probes. The default timeout is 2 s.
const FIRST_PROBES_TIME: Duration = Duration::from_secs(3);

/// An authoritative name server on UDP and TCP. It stops when the last clone is dropped.
#[derive(Clone)]
pub struct Server {
    served: Arc<ServedZones>,
    contact: Arc<Mutex<Contact>>,
    /// Whether the monitor has a verdict from each of its probes. It is set anew at each of the monitor's steps.
    has_verdicts: watch::Sender<bool>,
    address: SocketAddr,
    _listeners: Arc<JoinSet<()>>,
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
        let (contact, has_verdicts) = Default::default();
        Ok(Self { served, contact, has_verdicts, address, _listeners: Arc::new(listeners) })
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

    /// Fails over by the server's own probes whenever it is cut off from the leader. This never returns.
    pub async fn monitor(&self, policy: AddressPolicy, max_probes: usize) {
        monitor::run(self, policy, max_probes).await;
    }

    /// Notes the leader's latest sign of life, which was sent at `beat`. The server is cut off if no other follows
    /// within `patience`.
    pub fn hear_leader(&self, beat: Timestamp, patience: Duration) {
        self.contact.lock().hear(beat, patience);
        self.served.changed.notify_one();
    }

    /// Notes that the leader cannot be heard, as when the connection to the API server is lost.
    pub fn lose_leader(&self) {
        self.contact.lock().lose();
        self.served.changed.notify_one();
    }

    /// Counts the server as cut off if it has had no word of the leader yet.
    pub fn expect_leader(&self) {
        if self.contact.lock().ends.is_none() {
            self.lose_leader();
        }
    }

    /// Stops answering for a zone, whoever its owner is.
    pub fn remove_zone(&self, domain: &str) {
        self.served.remove(&mut self.served.entries.lock(), domain);
    }

    /// Zones that were stored before an outage can have addresses that have died since. Between loading them and
    /// [`set_ready`](Self::set_ready), this waits briefly until the [`monitor`](Self::monitor) has found those.
    pub async fn until_probed(&self) {
        self.has_verdicts.send_replace(false);
        self.served.changed.notify_one();
        // An old answer is better than none, so the server opens after this time in any case.
        let _ = tokio::time::timeout(FIRST_PROBES_TIME, self.has_verdicts.subscribe().wait_for(|has| *has)).await;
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
        let names = name_server_set(&zone.domain, name_servers).map_err(Error::Permanent)?.values;
        let name_servers = names.into_iter().map(|name| NameServer { name, addresses: addresses.to_vec() }).collect();
        Ok(Embedded { served: self.served.clone(), zone, name_servers })
    }
}

/// The provider for one zone of a [`Server`]. The zone is still served after this value is dropped.
pub struct Embedded {
    served: Arc<ServedZones>,
    zone: Zone,
    /// The hub's name servers.
    name_servers: Vec<NameServer>,
}

impl Embedded {
    /// What the zone is served from, which includes the names that a sync was told to leave as they are.
    pub fn content(&self) -> Result<Content> {
        self.with_entry(|entry| entry.content.clone())
    }

    /// The zone's NS records, and the addresses of those name servers that lie in the zone.
    fn apex(&self, peers: &[NameServer]) -> Result<(RecordSet, Sets)> {
        let all = || self.name_servers.iter().chain(peers);
        let names = Vec::from_iter(all().map(|server| server.name.clone()));
        let name_servers = name_server_set(&self.zone.domain, &names).map_err(Error::Permanent)?;
        let mut glue = Sets::new();
        for server in all().filter(|server| name::is_within(&server.name, &self.zone.domain)) {
            for (kind, is_ipv4) in [(Type::A, true), (Type::Aaaa, false)] {
                let values = server.addresses.iter().filter(|it| it.is_ipv4() == is_ipv4).map(IpAddr::to_string);
                let set = RecordSet::simple(&server.name, kind, name_servers.ttl, values);
                if !set.values.is_empty() {
                    glue.entry(server.name.clone()).or_default().push(set);
                }
            }
        }
        Ok((name_servers, glue))
    }

    /// Lays out only the names that have changed since the last sync. All others keep their records and their status.
    fn serve(&self, entry: &mut Entry, content: &Content) -> Result<Report> {
        let (name_servers, glue) = self.apex(&content.peers)?;
        let mut changed = content.changed_since(&entry.asked);
        changed.extend(entry.glue.iter().chain(glue.keys()).cloned());
        let changes = content.with_only(&changed);
        let desired = Desired::of(&self.zone, &changes, Abilities::Weights);
        let incomplete = self.incomplete_hosts(&changes, &desired);
        let Desired { names, mut keep, mut report, .. } = desired;
        for name in incomplete {
            report.downgrade(&name, State::Pending);
            keep.insert(name);
        }

        let mut sets: Sets = changed.iter().map(|name| (name.clone(), Vec::new())).collect();
        sets.extend(names.into_iter().map(|(name, wanted)| (name, wanted.sets)));
        sets.retain(|name, _| !keep.contains(name) || entry.glue.contains(name));
        for server in glue.keys() {
            if sets.get(server).is_some_and(|sets| !sets.is_empty()) {
                let message = "this is the name of the zone's name server; use another".to_owned();
                report.downgrade(server, State::Failed { message });
            }
        }

        let served = &mut entry.content;
        served.hosts.retain(|host| !changed.contains(&host.name) || keep.contains(&host.name));
        served.hosts.extend(changes.hosts.into_iter().filter(|host| !keep.contains(&host.name)));
        served.hosts.retain(|host| !glue.contains_key(&host.name));
        served.hosts.sort_by(|one, other| one.name.cmp(&other.name));
        served.delegations.retain(|child| keep.contains(&child.name));
        served.delegations.extend(changes.delegations.into_iter().filter(|child| !keep.contains(&child.name)));
        served.peers = changes.peers;
        (entry.asked, entry.glue, entry.is_new) = (content.clone(), glue.keys().cloned().collect(), true);
        let glue_count: usize = glue.values().map(Vec::len).sum();
        sets.extend(glue);
        report.record_count = self.served.publish(entry, name_servers, sets) - glue_count;
        self.served.changed.notify_one();

        for name in &changed {
            entry.statuses.remove(name);
        }
        entry.statuses.extend(report.hosts);
        Ok(Report { hosts: entry.statuses.clone(), ..report })
    }

    /// The hosts for which the server has an address that the content may merely not know yet.
    fn incomplete_hosts(&self, content: &Content, desired: &Desired) -> Vec<String> {
        let trees = self.served.trees.read();
        let is_incomplete = |name: &&String| {
            let sets = trees.get(&self.zone.domain).and_then(|tree| tree.sets.get(*name));
            let values = sets.into_iter().flatten().flat_map(|set| &set.values);
            desired.must_leave_unchanged(&self.zone, name, values.map(String::as_str))
        };
        content.partial.keys().filter(is_incomplete).cloned().collect()
    }

    fn check_owner(&self, entry: &Entry) -> Result<()> {
        if entry.zone.owner == self.zone.owner {
            return Ok(());
        }
        let domain = &self.zone.domain;
        Err(Error::Permanent(format!("{domain} is already served for another owner; delete one of the two zones")))
    }

    fn with_entry<T>(&self, action: impl FnOnce(&mut Entry) -> T) -> Result<T> {
        let mut entries = self.served.entries.lock();
        let entry = entries.get_mut(&self.zone.domain).ok_or_else(|| self.zone.not_ensured())?;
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
        let mut entries = self.served.entries.lock();
        self.check_owner(entries.entry(self.zone.domain.clone()).or_insert_with(|| Entry::new(self.zone.clone())))?;
        let name_servers = self.name_servers.iter().map(|server| server.name.clone()).collect();
        Ok(ZoneInfo { id: self.zone.domain.clone(), name_servers })
    }

    async fn sync(&self, content: &Content) -> Result<Report> {
        self.with_entry(|entry| self.serve(entry, content))?
    }

    async fn delete_zone(&self, _id: &str) -> Result<()> {
        let mut entries = self.served.entries.lock();
        if entries.get(&self.zone.domain).is_some_and(|entry| entry.zone.owner == self.zone.owner) {
            self.served.remove(&mut entries, &self.zone.domain);
        }
        Ok(())
    }
}
