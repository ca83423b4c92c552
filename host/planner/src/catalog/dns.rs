//! The catalog's zones and records, and which gateway has which host.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use pilotage_crds::{DNSRecord, Key, ManagedZoneStatus, names};
use pilotage_model::hostname::is_within;
use serde::Deserialize;

use super::Catalog;
use super::index::Index;
use crate::problem::Problem;
use crate::stored::Stored;
use crate::zone::{NamespaceRights, TenantZones, Zone, Zones};

pub(super) type StoredZone = Stored<Result<Arc<Zone>, Problem>>;

#[derive(Default)]
pub(super) struct Dns {
    pub(super) zones: BTreeMap<Key, StoredZone>,
    /// The zones that belong to other instances of the hub.
    pub(super) foreign: BTreeMap<Key, StoredZone>,
    /// The domains that are granted to each namespace.
    pub(super) grants: HashMap<String, Vec<String>>,
    /// Which zones are accepted. An edit clears this, and the next reader works it out again.
    pub(super) accepted: OnceLock<Zones>,
    pub(super) records: BTreeMap<Key, Arc<DNSRecord>>,
    pub(super) records_of_gateway: Index<Key>,
    /// The records that have the right name for their host, by the zone that they name and then by host.
    records_of_zone: HashMap<Key, BTreeMap<String, Arc<DNSRecord>>>,
    /// The gateways, ours or not, that have a listener for each host, oldest first.
    pub(super) claimants: Index<String, (Timestamp, Key)>,
}

impl Dns {
    pub(super) fn index_record(&mut self, namespace: &str, record: &Arc<DNSRecord>, exists: bool) {
        let zone = Key::new(namespace, &record.spec.zone);
        let records = self.records_of_zone.entry(zone.clone()).or_default();
        if exists {
            records.insert(record.spec.host.clone(), record.clone());
        } else if records.remove(&record.spec.host).is_some() && records.is_empty() {
            self.records_of_zone.remove(&zone);
        }
    }
}

/// What should be in a zone at its provider.
#[derive(Default)]
pub struct ZoneContent {
    /// The DNSRecords, ordered by host.
    pub records: Vec<Arc<DNSRecord>>,
    /// The domain and the name servers of each zone right below it.
    pub children: Vec<(String, Vec<String>)>,
    /// The hosts that have no DNSRecord, each with a gateway that has a listener for it.
    pub unrecorded: Vec<(String, Key)>,
}

impl Catalog {
    /// Every ManagedZone of this instance.
    pub fn zones(&self) -> &BTreeMap<Key, Stored<Result<Arc<Zone>, Problem>>> {
        &self.dns.zones
    }

    /// Why a zone is refused, if it is.
    pub fn zone_refusal(&self, zone: &Key) -> Option<&Problem> {
        self.accepted_zones().refusals.get(zone)
    }

    /// Why a zone is held, if it is. A zone that is being served is held where a new one would be refused.
    pub fn zone_hold(&self, zone: &Key) -> Option<&Problem> {
        let domain = self.dns.zones.get(zone)?.item.as_ref().ok()?.domain();
        self.accepted_zones().by_domain.get(domain).filter(|accepted| accepted.key == *zone)?.fault.as_ref()
    }

    /// A DNSRecord.
    pub fn record(&self, key: &Key) -> Option<&Arc<DNSRecord>> {
        self.dns.records.get(key)
    }

    /// What should be in a zone. A refused zone has nothing.
    pub fn zone_content(&self, zone: &Zone) -> ZoneContent {
        let zones = self.accepted_zones();
        if zones.refusals.contains_key(&zone.key) {
            return ZoneContent::default();
        }
        let instance = self.settings.instance();
        let none = BTreeMap::new();
        let recorded = self.dns.records_of_zone.get(&zone.key).unwrap_or(&none);
        let records = recorded.values().filter(|record| is_within(&record.spec.host, zone.domain()));
        let children =
            zones.by_domain.values().filter(|child| zones.parent(child).is_some_and(|parent| parent.key == zone.key));
        let children = children.filter_map(|child| {
            let status = ManagedZoneStatus::deserialize(&self.dns.zones.get(&child.key)?.status).ok()?;
            (!status.name_servers.is_empty()).then(|| (child.domain().to_owned(), status.name_servers))
        });
        let hosts = self.dns.claimants.keys().chain(self.sets.by_host.keys());
        let unrecorded = hosts.filter(|host| {
            is_within(host, zone.domain())
                && !recorded.contains_key(*host)
                && !self.dns.records.contains_key(&Key::new(&zone.key.namespace, instance.record(host)))
        });
        let unrecorded = BTreeSet::from_iter(unrecorded)
            .into_iter()
            .flat_map(|host| self.competitors(host, zone).map(|gateway| (host.clone(), gateway.clone())));
        let mut content = ZoneContent {
            records: records.cloned().collect(),
            children: children.collect(),
            unrecorded: unrecorded.collect(),
        };
        content.children.sort();
        content
    }

    /// The wanted and the stored value of a Namespace's annotation `pilotage.dev/subdomains`.
    pub fn subdomains(&self, namespace: &str) -> Option<(String, &str)> {
        let meta = self.namespaces.get(namespace).filter(|meta| !meta.deleting)?;
        let stored = meta.annotations.get(names::SUBDOMAINS).map_or("", String::as_str);
        // Each instance keeps the entries of the others, and all sort them alike, so that they do not overwrite each
        // other.
        let is_others = |entry: &&str| {
            let mut zones = self.dns.foreign.values().filter_map(|stored| stored.item.as_ref().ok());
            entry.split_once('.').is_some_and(|(_, domain)| zones.any(|zone| zone.domain() == domain))
        };
        let others = stored.split(',').filter(is_others).map(str::to_owned);
        let all: BTreeSet<String> = self.tenant_zones(namespace).subdomains().into_iter().chain(others).collect();
        Some((Vec::from_iter(all).join(","), stored))
    }

    /// Whether this is the hub's namespace, and lacks the label that tells other instances so.
    pub fn lacks_hub_label(&self, namespace: &str) -> bool {
        let meta = self.namespaces.get(namespace).filter(|meta| !meta.deleting);
        namespace == self.settings.hub_namespace && meta.is_some_and(|meta| !meta.labels.contains_key(names::HUB))
    }

    /// Whether this instance serves a zone. If two instances could, the first to put its finalizer on the zone does.
    pub(super) fn serves(&self, zone: &StoredZone) -> bool {
        let (settings, instance, namespace) = (&self.settings, self.settings.instance(), &zone.meta.key.namespace);
        match zone.item.as_ref().ok().and_then(|zone| zone.spec.controller_name.as_ref()) {
            Some(controller) => *controller == settings.controller_name,
            None if zone.meta.finalizers.contains(&instance.finalizer()) => true,
            None if zone.meta.finalizers.iter().any(|finalizer| instance.is_other_finalizer(finalizer)) => false,
            None if *namespace == settings.hub_namespace => true,
            None => !settings.named_zones_only && self.judges_policies_in(namespace),
        }
    }

    pub(super) fn accepted_zones(&self) -> &Zones {
        self.dns.accepted.get_or_init(|| {
            Zones::settle(&self.dns.zones, &self.dns.grants, &self.settings, |namespace| self.rights(namespace))
        })
    }

    pub(super) fn rights(&self, namespace: &str) -> NamespaceRights {
        NamespaceRights::of(self.namespaces.get(namespace), &self.settings)
    }

    pub(super) fn tenant_zones(&self, namespace: &str) -> TenantZones {
        self.accepted_zones().tenant_zones(namespace, &self.settings, self.rights(namespace))
    }

    /// The zones of a gateway's namespace, together with the hosts that the gateway keeps in a held zone.
    pub(super) fn zones_of_gateway(&self, gateway: &Key) -> TenantZones {
        let decided = self.placements.get(gateway).into_iter().flat_map(|last| &last.spec.hosts);
        let recorded =
            self.dns.records_of_gateway.get(gateway).filter_map(|key| Some(&self.dns.records.get(key)?.spec.host));
        self.tenant_zones(&gateway.namespace).keeping(decided.chain(recorded))
    }

    /// The gateways, ours or not, that have a listener for a host, either their own or in a ListenerSet that may claim
    /// it.
    pub(super) fn claimants(&self, host: &String) -> BTreeSet<&Key> {
        self.claimants_by_age(host).chain(self.claimants_by_set(host)).collect()
    }

    fn claimants_by_age(&self, host: &String) -> impl Iterator<Item = &Key> + use<'_> {
        self.dns.claimants.get(host).map(|(_, gateway)| gateway)
    }

    /// Whether a claimant of this host is ours, and would publish it in this zone.
    fn competes(&self, gateway: &Key, host: &str, zone: &Zone) -> bool {
        self.is_ours(gateway) && self.zones_of_gateway(gateway).zone_of(host).is_ok_and(|theirs| theirs.key == zone.key)
    }

    /// The competitor that gets a host: the one that has the record, then the oldest, then the first by name.
    fn winner(&self, host: &String, zone: &Zone) -> Option<&Key> {
        let (competes, by_set) = (|gateway: &&Key| self.competes(gateway, host, zone), self.claimants_by_set(host));
        let record = self.dns.records.get(&Key::new(&zone.key.namespace, self.settings.instance().record(host)));
        let holder = record.and_then(|record| self.gateways.get_key_value(&Key::parse(&record.spec.gateway)?));
        let holder = holder.filter(|(key, stored)| by_set.contains(key) || stored.item.hosts().contains(host));
        holder.map(|(key, _)| key).filter(competes).or_else(|| {
            let oldest = self.claimants_by_age(host).find(competes);
            let rivals = by_set.into_iter().filter(competes).chain(oldest);
            rivals.min_by_key(|gateway| (self.gateways.get(gateway).map(Stored::seniority), *gateway))
        })
    }

    /// The gateways of ours that would publish this host in this zone.
    fn competitors<'a>(&'a self, host: &'a String, zone: &'a Zone) -> impl Iterator<Item = &'a Key> {
        self.claimants(host).into_iter().filter(|gateway| self.competes(gateway, host, zone))
    }

    /// Those of `hosts` for which no other gateway has a record or a listener.
    pub(super) fn free_hosts(&self, gateway: &Key, hosts: &[String], tenant_zones: &TenantZones) -> BTreeSet<String> {
        let is_free = |host: &&String| {
            let Ok(zone) = tenant_zones.zone_of(host) else { return false };
            let record = self.dns.records.get(&Key::new(&zone.key.namespace, self.settings.instance().record(host)));
            record.is_none_or(|record| record.spec.gateway == gateway.to_string())
                && self.competitors(host, zone).all(|competitor| competitor == gateway)
        };
        hosts.iter().filter(is_free).cloned().collect()
    }

    /// Those of `hosts` that another gateway gets, with that gateway.
    pub(super) fn claimed_hosts<'a>(
        &self,
        gateway: &Key,
        hosts: impl Iterator<Item = &'a str>,
        tenant_zones: &TenantZones,
    ) -> BTreeMap<String, Key> {
        let claimed = hosts.filter_map(|host| {
            let (zone, host) = (tenant_zones.zone_of(host).ok()?, host.to_owned());
            if self.claimants_by_age(&host).chain(self.claimants_by_set(&host)).all(|claimant| claimant == gateway) {
                return None;
            }
            let winner = self.winner(&host, zone)?;
            (winner != gateway).then(|| (host.clone(), winner.clone()))
        });
        claimed.collect()
    }
}
