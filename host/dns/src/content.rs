//! The input of a sync: the hosts and delegations that one owner wants in a zone.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{DNSRecordSpec, Endpoint};

/// Everything that one owner wants in one zone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Content {
    /// The names that point to clusters.
    pub hosts: Vec<Host>,
    /// The child zones that this zone delegates.
    pub delegations: Vec<Delegation>,
    /// Names whose records must be left exactly as they are, even if they are also listed above.
    pub keep: BTreeSet<String>,
    /// Hosts whose list of addresses may be incomplete, each with the addresses that are known. If the provider has any
    /// other address for such a host, the host's records are left unchanged.
    pub partial: BTreeMap<String, BTreeSet<String>>,
}

/// A hostname and the addresses that it should resolve to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Host {
    /// The hostname, in lower case and with no trailing dot. It may be the apex, or start with `*.`.
    pub name: String,
    /// The TTL of the host's records, in seconds.
    pub ttl: u32,
    /// At most 100 targets. A host without targets gets no records.
    pub targets: Vec<Target>,
}

impl From<&DNSRecordSpec> for Host {
    fn from(record: &DNSRecordSpec) -> Self {
        let target = |endpoint: &Endpoint| Target {
            cluster: endpoint.cluster.clone(),
            address: endpoint.address.clone(),
            weight: endpoint.share.map_or(endpoint.weight.into(), |share| (share * 1e6).round() as u32),
            geo: endpoint.geo.clone(),
        };
        let published = record.endpoints.iter().filter(|endpoint| endpoint.weight > 0);
        Self { name: record.host.clone(), ttl: record.ttl, targets: published.map(target).collect() }
    }
}

/// One address of one cluster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// The cluster's name, which is used only in messages.
    pub cluster: String,
    /// An IPv4 address, an IPv6 address or a hostname. Case and a trailing dot are ignored.
    pub address: String,
    /// The weight, which must be above 0. It is relative to the other targets of the same address family, where a
    /// hostname counts as IPv4. Targets that share an address have their weights added up.
    pub weight: u32,
    /// The country or continent whose clients should come here, such as `IE` or `GEO-EU`.
    pub geo: Option<String>,
}

/// A child zone, served elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delegation {
    /// The child's domain, in lower case and with no trailing dot.
    pub name: String,
    /// The hostnames of the child zone's name servers.
    pub name_servers: Vec<String>,
}
