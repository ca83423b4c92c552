//! The input of a sync: the hosts and delegations that one owner wants in a zone.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use pilotage_crds::{DNSRecordSpec, Endpoint};
use serde::{Deserialize, Serialize};

use crate::Failover;

/// Everything that one owner wants in one zone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The zone's name servers besides the hub's. Only an embedded zone has any.
    pub peers: Vec<NameServer>,
}

/// One of a zone's name servers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NameServer {
    /// Its hostname.
    pub name: String,
    /// Its addresses, which the zone publishes if the hostname lies in it.
    pub addresses: Vec<IpAddr>,
}

/// A hostname and the addresses that it should resolve to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Host {
    /// The hostname, in lower case and with no trailing dot. It may be the apex, or start with `*.`.
    pub name: String,
    /// The TTL of the host's records, in seconds.
    pub ttl: u32,
    /// At most 100 targets. A host without targets gets no records.
    pub targets: Vec<Target>,
    /// How the host fails over without the hub, if it can.
    pub failover: Option<Failover>,
}

impl From<&DNSRecordSpec> for Host {
    fn from(record: &DNSRecordSpec) -> Self {
        let published = record.endpoints.iter().filter(|endpoint| endpoint.weight > 0);
        let targets = published.map(Target::from).collect();
        Self { name: record.host.clone(), ttl: record.ttl, targets, failover: Failover::of(record) }
    }
}

impl From<&Endpoint> for Target {
    fn from(endpoint: &Endpoint) -> Self {
        let weight = endpoint.standby.map_or(endpoint.weight, |standby| standby.weight);
        Self {
            cluster: endpoint.cluster.clone(),
            address: endpoint.address.clone(),
            weight: endpoint.share.map_or(weight.into(), |share| (share * 1e6).round() as u32),
            geo: endpoint.geo.clone(),
        }
    }
}

/// One address of one cluster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delegation {
    /// The child's domain, in lower case and with no trailing dot.
    pub name: String,
    /// The hostnames of the child zone's name servers.
    pub name_servers: Vec<String>,
}
