//! What a zone should hold.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{DNSRecordSpec, Endpoint};

/// All that one owner wants in one zone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Content {
    /// Names that lead to clusters.
    pub hosts: Vec<Host>,
    /// Child zones.
    pub delegations: Vec<Delegation>,
    /// Names whose records must be left exactly as they are, even if they are also listed above.
    pub keep: BTreeSet<String>,
    /// Hosts that may have more addresses than are known yet, each with those that are. One that has any other
    /// at the provider is left as it is.
    pub partial: BTreeMap<String, BTreeSet<String>>,
}

/// A name and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Host {
    /// In lower case, with no trailing dot. It may be the apex, or start with `*.`.
    pub name: String,
    /// In seconds.
    pub ttl: u32,
    /// Up to 100. With none, the name has no records.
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
    /// The cluster, as messages name it.
    pub cluster: String,
    /// IPv4, IPv6 or a hostname, in any case and with or without a trailing dot.
    pub address: String,
    /// Above 0, and relative to the others of its address family, where a hostname counts as IPv4. The weights of
    /// targets with one address add up.
    pub weight: u32,
    /// The country or continent whose clients should come here, such as `IE` or `GEO-EU`.
    pub geo: Option<String>,
}

/// A child zone, served elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delegation {
    /// The child's domain, in lower case and with no trailing dot.
    pub name: String,
    /// The hostnames of its servers.
    pub name_servers: Vec<String>,
}
