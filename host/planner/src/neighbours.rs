//! Which of a tenant's gateways are on which cluster, for `cluster.gateways`.
//!
//! A gateway sees only those that precede it, by age and then by name. Their placements then cannot depend on its own,
//! so every set of gateways has one result and comes to rest.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::Timestamp;
use pilotage_crds::Key;

/// The names of the gateways that one gateway sees on each cluster, sorted and joined by commas.
#[derive(Debug, Default, Hash)]
pub(crate) struct Neighbours(BTreeMap<String, String>);

impl Neighbours {
    pub(crate) fn on(&self, cluster: &str) -> &str {
        self.0.get(cluster).map_or("", String::as_str)
    }

    pub(crate) fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }
}

#[derive(Default, PartialEq)]
pub(crate) struct Resident {
    /// When the Gateway was created, or `None` if it does not exist. One that is not stored yet counts as the newest.
    pub(crate) created: Option<Timestamp>,
    /// The clusters of its stored decision.
    pub(crate) stored: Vec<String>,
    /// The clusters of its latest plan, which may not be stored yet.
    pub(crate) planned: Option<Vec<String>>,
}

impl Resident {
    fn clusters(&self) -> &[String] {
        self.planned.as_ref().unwrap_or(&self.stored)
    }
}

#[derive(Default)]
struct Tenant {
    residents: BTreeMap<String, Resident>,
    /// The gateways whose plans have read their neighbours.
    readers: BTreeSet<String>,
}

impl Tenant {
    fn rank<'a>(&self, name: &'a str) -> (Timestamp, &'a str) {
        (self.residents.get(name).and_then(|resident| resident.created).unwrap_or(Timestamp::MAX), name)
    }
}

/// The gateways of every tenant.
#[derive(Default)]
pub(crate) struct Neighbourhood(HashMap<String, Tenant>);

impl Neighbourhood {
    /// Edits what is known of a gateway. Returns the gateways that have read it, if they would now see something else.
    pub(crate) fn edit(&mut self, gateway: &Key, edit: impl FnOnce(&mut Resident)) -> Vec<Key> {
        let tenant = self.0.entry(gateway.namespace.clone()).or_default();
        let resident = tenant.residents.entry(gateway.name.clone()).or_default();
        let before = (!tenant.readers.is_empty()).then(|| (resident.created, resident.clusters().to_vec()));
        edit(resident);
        let earliest = before
            .filter(|(created, clusters)| (*created, &clusters[..]) != (resident.created, resident.clusters()))
            .and_then(|(created, _)| created.into_iter().chain(resident.created).min());
        if *resident == Resident::default() {
            tenant.residents.remove(&gateway.name);
        }
        let follows = |reader: &&String| {
            **reader != gateway.name && earliest.is_some_and(|created| (created, &*gateway.name) < tenant.rank(reader))
        };
        let readers = tenant.readers.iter().filter(follows).map(|name| Key::new(&gateway.namespace, name)).collect();
        if tenant.residents.is_empty() {
            self.0.remove(&gateway.namespace);
        }
        readers
    }

    pub(crate) fn set_reader(&mut self, gateway: &Key, is_reader: bool) {
        let Some(tenant) = self.0.get_mut(&gateway.namespace) else { return };
        if is_reader {
            tenant.readers.insert(gateway.name.clone());
        } else {
            tenant.readers.remove(&gateway.name);
        }
    }

    /// The gateways that precede this one, by name, each with its clusters.
    pub(crate) fn before<'a>(&'a self, gateway: &'a Key) -> impl Iterator<Item = (&'a String, &'a [String])> {
        self.0.get(&gateway.namespace).into_iter().flat_map(|tenant| {
            let rank = tenant.rank(&gateway.name);
            let precedes = move |(name, resident): &(&String, &Resident)| {
                resident.created.is_some_and(|created| (created, name.as_str()) < rank)
            };
            tenant.residents.iter().filter(precedes).map(|(name, resident)| (name, resident.clusters()))
        })
    }

    pub(crate) fn seen_by(&self, gateway: &Key) -> Neighbours {
        let mut seen: BTreeMap<String, String> = BTreeMap::new();
        for (name, clusters) in self.before(gateway) {
            for cluster in clusters {
                if let Some(names) = seen.get_mut(cluster) {
                    names.extend([",", name]);
                } else {
                    seen.insert(cluster.clone(), name.clone());
                }
            }
        }
        Neighbours(seen)
    }
}
