//! The catalog's zones and records, and which gateway has which host.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use pilotage_crds::{DNSRecord, Key, ManagedZoneStatus, names};
use serde::Deserialize;

use super::index::Index;
use super::{Catalog, Stored, in_namespace};
use crate::problem::Problem;
use crate::zone::{Entitlement, Estate, Zone, Zones, is_within};

pub(super) type StoredZone = Stored<Result<Arc<Zone>, Problem>>;

#[derive(Default)]
pub(super) struct Dns {
    pub(super) zones: BTreeMap<Key, StoredZone>,
    /// Those of other instances.
    pub(super) foreign: BTreeMap<Key, StoredZone>,
    /// The domains that are granted to each namespace.
    pub(super) grants: HashMap<String, Vec<String>>,
    /// Worked out when it is next needed.
    pub(super) settled: OnceLock<Zones>,
    pub(super) records: BTreeMap<Key, Arc<DNSRecord>>,
    pub(super) records_of_gateway: Index<Key>,
    /// The gateways, ours or not, that have a listener for each host.
    pub(super) claimants: Index<String>,
}

/// What should be in a zone at its provider.
#[derive(Default)]
#[non_exhaustive]
pub struct ZoneContent {
    /// Its DNSRecords.
    pub records: BTreeMap<Key, Arc<DNSRecord>>,
    /// The domain and the name servers of each zone right below it.
    pub children: Vec<(String, Vec<String>)>,
    /// Hosts that have no DNSRecord, each with a gateway that has a listener for it.
    pub unrecorded: Vec<(String, Key)>,
}

impl Catalog {
    /// Every ManagedZone of this instance.
    pub fn zones(&self) -> &BTreeMap<Key, Stored<Result<Arc<Zone>, Problem>>> {
        &self.dns.zones
    }

    /// Why a zone is refused, if it is.
    pub fn zone_refusal(&self, zone: &Key) -> Option<&Problem> {
        self.settled_zones().refusals.get(zone)
    }

    /// Why a zone that would be refused is held instead, if it is.
    pub fn zone_hold(&self, zone: &Key) -> Option<&Problem> {
        let domain = self.dns.zones.get(zone)?.item.as_ref().ok()?.domain();
        self.settled_zones().by_domain.get(domain).filter(|settled| settled.key == *zone)?.fault.as_ref()
    }

    /// A DNSRecord.
    pub fn record(&self, key: &Key) -> Option<&Arc<DNSRecord>> {
        self.dns.records.get(key)
    }

    /// What should be in a zone. A refused zone has nothing.
    pub fn zone_content(&self, zone: &Zone) -> ZoneContent {
        let zones = self.settled_zones();
        if zones.refusals.contains_key(&zone.key) {
            return ZoneContent::default();
        }
        let instance = self.settings.instance();
        let is_here = |(key, record): &(&Key, &Arc<DNSRecord>)| {
            record.spec.zone == zone.key.name
                && is_within(&record.spec.host, zone.domain())
                && key.name == instance.record(&record.spec.host)
        };
        let records: Vec<_> = in_namespace(&self.dns.records, &zone.key.namespace).filter(is_here).collect();
        let recorded: HashSet<&String> = records.iter().map(|(_, record)| &record.spec.host).collect();
        let children =
            zones.by_domain.values().filter(|child| zones.parent(child).is_some_and(|parent| parent.key == zone.key));
        let children = children.filter_map(|child| {
            let status = ManagedZoneStatus::deserialize(&self.dns.zones.get(&child.key)?.status).ok()?;
            (!status.name_servers.is_empty()).then(|| (child.domain().to_owned(), status.name_servers))
        });
        let hosts = self.dns.claimants.headings().chain(self.sets.by_host.headings());
        let unrecorded = hosts.filter(|host| {
            is_within(host, zone.domain())
                && !recorded.contains(host)
                && !self.dns.records.contains_key(&Key::new(&zone.key.namespace, instance.record(host)))
        });
        let unrecorded = BTreeSet::from_iter(unrecorded)
            .into_iter()
            .flat_map(|host| self.rivals(host, zone).map(|gateway| (host.clone(), gateway.clone())));
        let mut content = ZoneContent {
            records: records.into_iter().map(|(key, record)| (key.clone(), record.clone())).collect(),
            children: children.collect(),
            unrecorded: unrecorded.collect(),
        };
        content.children.sort();
        content
    }

    /// What a Namespace's annotation `pilotage.dev/subdomains` should say, and what it does say.
    pub fn subdomains(&self, namespace: &str) -> Option<(String, &str)> {
        let meta = self.namespaces.get(namespace).filter(|meta| !meta.deleting)?;
        let stored = meta.annotations.get(names::SUBDOMAINS).map_or("", String::as_str);
        // Each instance keeps the entries of the others, and all arrive at one order.
        let is_others = |entry: &&str| {
            let mut zones = self.dns.foreign.values().filter_map(|stored| stored.item.as_ref().ok());
            entry.split_once('.').is_some_and(|(_, domain)| zones.any(|zone| zone.domain() == domain))
        };
        let others = stored.split(',').filter(is_others).map(str::to_owned);
        let all: BTreeSet<String> = self.estate(namespace).subdomains().into_iter().chain(others).collect();
        Some((Vec::from_iter(all).join(","), stored))
    }

    /// Whether this is the hub's namespace, and lacks the label that tells other instances so.
    pub fn lacks_hub_label(&self, namespace: &str) -> bool {
        let meta = self.namespaces.get(namespace).filter(|meta| !meta.deleting);
        namespace == self.settings.hub_namespace && meta.is_some_and(|meta| !meta.labels.contains_key(names::HUB))
    }

    /// A zone has one instance. Where two would take it, the first to put its finalizer on it does.
    pub(super) fn serves(&self, zone: &StoredZone) -> bool {
        let (settings, instance, namespace) = (&self.settings, self.settings.instance(), &zone.meta.key.namespace);
        match zone.item.as_ref().ok().and_then(|zone| zone.spec.controller_name.as_ref()) {
            Some(controller) => *controller == settings.controller_name,
            None if zone.meta.finalizers.contains(&instance.finalizer()) => true,
            None if zone.meta.finalizers.iter().any(|finalizer| instance.is_other_finalizer(finalizer)) => false,
            None if *namespace == settings.hub_namespace => true,
            None => !settings.named_zones_only && self.answers_for(namespace),
        }
    }

    pub(super) fn settled_zones(&self) -> &Zones {
        self.dns.settled.get_or_init(|| {
            Zones::settle(&self.dns.zones, &self.dns.grants, &self.settings, |namespace| self.entitlement(namespace))
        })
    }

    pub(super) fn entitlement(&self, namespace: &str) -> Entitlement {
        Entitlement::of(self.namespaces.get(namespace), &self.settings)
    }

    pub(super) fn estate(&self, namespace: &str) -> Estate {
        self.settled_zones().estate(namespace, &self.settings, self.entitlement(namespace))
    }

    /// Its namespace's estate, with the hosts that the gateway keeps where that is held.
    pub(super) fn estate_of(&self, gateway: &Key) -> Estate {
        let decided = self.placements.get(gateway).into_iter().flat_map(|last| &last.spec.hosts);
        let recorded =
            self.dns.records_of_gateway.get(gateway).filter_map(|key| Some(&self.dns.records.get(key)?.spec.host));
        self.estate(&gateway.namespace).keeping(decided.chain(recorded))
    }

    /// The gateways, ours or not, that have a listener for a host, of their own or in a set that may claim it.
    pub(super) fn claimants(&self, host: &String) -> BTreeSet<&Key> {
        self.dns.claimants.get(host).chain(self.claimants_by_set(host)).collect()
    }

    /// Those of them that are ours, and would publish it in this zone.
    fn rivals<'a>(&'a self, host: &'a String, zone: &'a Zone) -> impl Iterator<Item = &'a Key> {
        self.claimants(host).into_iter().filter(|gateway| {
            self.is_ours(gateway) && self.estate_of(gateway).zone_of(host).is_ok_and(|it| it.key == zone.key)
        })
    }

    /// The `hosts` of a gateway that go to another: the one that has the record, else the oldest, else the first by name.
    pub(super) fn claimed_hosts<'a>(
        &self,
        gateway: &Key,
        hosts: impl Iterator<Item = &'a str>,
        estate: &Estate,
    ) -> BTreeMap<String, Key> {
        let claimed = hosts.filter_map(|host| {
            let (zone, host) = (estate.zone_of(host).ok()?, host.to_owned());
            if self.claimants(&host).iter().all(|claimant| *claimant == gateway) {
                return None;
            }
            let incumbent =
                self.dns.records.get(&Key::new(&zone.key.namespace, self.settings.instance().record(&host)));
            let winner = self.rivals(&host, zone).min_by_key(|rival| {
                let created = self.gateways.get(rival).and_then(|stored| stored.meta.created);
                (incumbent.is_none_or(|record| record.spec.gateway != rival.to_string()), created.is_none(), created)
            })?;
            (winner != gateway).then(|| (host.clone(), winner.clone()))
        });
        claimed.collect()
    }
}
