//! Probes a server's hosts while it is cut off from the leader, and applies the verdicts to its answers.
//!
//! A leader that returns starts from the verdicts that it had stored. So each probe goes on until the leader has had
//! the time to reach a verdict of its own, and a failed address does not come back meanwhile.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use super::Server;
use super::contact::Contact;
use super::zones::{Entry, Sets};
use crate::failover::Verdicts;
use crate::{AddressPolicy, Probe, Prober};

/// What a returning leader gets, beyond the probes' own time, to read everything and to write its verdicts.
const TAKEOVER_TIME: Duration = Duration::from_secs(10);
/// A hub that starts may lead before it has read its zones. Those that it reads within this time are still probed.
const LOADING_TIME: Duration = Duration::from_secs(60);
/// Many verdicts change at once when a cluster dies, and each batch of them lays out its zones once.
const BATCH_TIME: Duration = Duration::from_millis(20);

struct Monitor<'a> {
    server: &'a Server,
    policy: AddressPolicy,
    prober: Prober<String>,
    zones: HashMap<String, ProbedZone>,
    /// Whether the running probes belong to a gap that began before this process did.
    is_urgent: bool,
}

#[derive(Default)]
struct ProbedZone {
    /// Each host and address, with the position of its probe. Hosts share a probe that only connects.
    endpoints: Vec<(String, String, usize)>,
    /// When the next of the probes ends, now that the leader is back.
    next_end: Option<Instant>,
    awaits_verdicts: bool,
}

pub(super) async fn run(server: &Server, policy: AddressPolicy, max_probes: usize) {
    let (prober, mut changes) = Prober::new(policy, max_probes);
    let mut monitor = Monitor { server, policy, prober, zones: HashMap::new(), is_urgent: false };
    let (mut was_lost, mut changed) = (false, Vec::new());
    loop {
        let contact = *server.contact.lock();
        let is_lost = contact.is_lost();
        if is_lost && !was_lost {
            tracing::warn!("the name server does not hear the leader, and probes by itself");
        }
        monitor.step(&contact, is_lost, is_lost != was_lost, changed.drain(..).collect());
        was_lost = is_lost;
        let ends = monitor.zones.values().filter_map(|zone| zone.next_end);
        let wake = ends.chain(contact.ends.filter(|_| !is_lost)).min();
        tokio::select! {
            () = server.served.changed.notified() => {}
            () = sleep_until(wake.unwrap_or_else(Instant::now)), if wake.is_some() => {}
            _ = changes.recv_many(&mut changed, usize::MAX) => sleep(BATCH_TIME).await,
        }
    }
}

impl Monitor<'_> {
    fn step(&mut self, contact: &Contact, is_lost: bool, has_turned: bool, changed: BTreeSet<String>) {
        if self.zones.is_empty() {
            self.is_urgent = contact.is_first_gap();
        }
        let has_just_resumed = contact.resumed.is_some_and(|resumed| resumed.elapsed() < LOADING_TIME);
        let served = &self.server.served;
        let mut entries = served.entries.lock();
        for (domain, _) in self.zones.extract_if(|domain, _| !entries.contains_key(domain)) {
            self.prober.set(&domain, domain.clone(), Vec::new());
        }
        for (domain, entry) in entries.iter_mut() {
            let probed = self.zones.get(domain);
            let has_ended = probed.and_then(|zone| zone.next_end).is_some_and(|end| end <= Instant::now());
            let is_due = std::mem::take(&mut entry.is_new) || has_turned || has_ended;
            if is_due && (is_lost || has_just_resumed || probed.is_some()) {
                self.set_probes(entry, contact.resumed.filter(|_| !is_lost));
            } else if !changed.contains(domain) {
                continue;
            }
            let verdicts = self.verdicts(domain);
            if verdicts != entry.verdicts {
                entry.verdicts = verdicts;
                let name_servers = served.trees.read().get(domain).map(|tree| tree.name_servers.clone());
                if let Some(name_servers) = name_servers {
                    served.publish(entry, name_servers, Sets::new());
                }
            }
        }
        self.server
            .has_verdicts
            .send_replace(contact.ends.is_some() && self.zones.values().all(|zone| !zone.awaits_verdicts));
    }

    /// Runs all of a zone's probes, or with `resumed` only those that the leader may not have caught up with.
    fn set_probes(&mut self, entry: &Entry, resumed: Option<Instant>) {
        let (mut zone, mut probes, mut positions) = (ProbedZone::default(), Vec::<Probe>::new(), HashMap::new());
        for host in &entry.content.hosts {
            for mut probe in host.failover.iter().flat_map(|failover| failover.probes(&host.name)) {
                let end = resumed.map(|resumed| resumed + TAKEOVER_TIME + probe.time_to_verdict());
                // That this server may not connect to an address says nothing about the address's health.
                let is_refused = probe.address.parse().is_ok_and(|address| self.policy.check(address).is_err());
                if is_refused || end.is_some_and(|end| end <= Instant::now()) {
                    continue;
                }
                zone.next_end = zone.next_end.into_iter().chain(end).min();
                if self.is_urgent {
                    (probe.initial, probe.is_urgent) = (None, true);
                }
                let address = probe.address.clone();
                let identity = (probe.host.clone(), address.clone(), probe.port, probe.time_to_verdict());
                let position = *positions.entry(identity).or_insert_with(|| {
                    probes.push(probe);
                    probes.len() - 1
                });
                zone.endpoints.push((host.name.clone(), address, position));
            }
        }
        let domain = &entry.zone.domain;
        if probes.is_empty() {
            self.zones.remove(domain);
        } else {
            self.zones.insert(domain.clone(), zone);
        }
        self.prober.set(domain, domain.clone(), probes);
    }

    fn verdicts(&mut self, domain: &String) -> HashMap<String, Verdicts> {
        let mut verdicts = HashMap::<String, Verdicts>::new();
        let Some(zone) = self.zones.get_mut(domain) else { return verdicts };
        let health = self.prober.health(domain);
        zone.awaits_verdicts = health.iter().any(|health| health.healthy.is_none() && !health.is_out_of_reach);
        for (host, address, position) in &zone.endpoints {
            if let Some(is_healthy) = health[*position].healthy {
                verdicts.entry(host.clone()).or_default().insert(address.clone(), is_healthy);
            }
        }
        verdicts
    }
}
