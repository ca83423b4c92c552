//! The input of a sync: the hosts and delegations that one owner wants in a zone.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use pilotage_crds::DNSRecordSpec;
use serde::{Deserialize, Serialize};

use crate::{Failover, Target};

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

/// A child zone, served elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delegation {
    /// The child's domain, in lower case and with no trailing dot.
    pub name: String,
    /// The hostnames of the child zone's name servers.
    pub name_servers: Vec<String>,
}
