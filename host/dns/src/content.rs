//! The input of a sync: the hosts and delegations that one owner wants in a zone.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;

use pilotage_crds::DNSRecordSpec;
use serde::{Deserialize, Serialize};

use crate::{Failover, Target, name};

/// Everything that one owner wants in one zone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Content {
    /// The names that point to clusters. A host that two contents share takes no time to copy or to compare.
    pub hosts: Vec<Arc<Host>>,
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

impl Content {
    /// The names whose records may have to differ from those for `earlier`. Apart from the hosts that have changed, these
    /// are the few names whose records depend on more than their own entry.
    pub(crate) fn changed_since(&self, earlier: &Self) -> BTreeSet<String> {
        let (mut changed, mut delegated) = (BTreeSet::new(), BTreeSet::new());
        for content in [earlier, self] {
            changed.extend(content.keep.iter().chain(content.partial.keys()).map(String::as_str));
            delegated.extend(content.delegations.iter().map(|child| child.name.as_str()));
        }
        let mut unmatched = HashMap::with_capacity(earlier.hosts.len());
        for host in &earlier.hosts {
            if unmatched.insert(host.name.as_str(), host).is_some() {
                changed.insert(&host.name);
            }
        }
        for host in &self.hosts {
            // A delegation decides whether the hosts below it are valid.
            let is_delegated = || name::suffixes(&host.name).any(|suffix| delegated.contains(suffix));
            if unmatched.remove(host.name.as_str()) != Some(host) || (!delegated.is_empty() && is_delegated()) {
                changed.insert(&host.name);
            }
        }
        changed.into_iter().chain(delegated).chain(unmatched.into_keys()).map(str::to_owned).collect()
    }

    /// This content without the hosts that are not among `names`.
    pub(crate) fn with_only(&self, names: &BTreeSet<String>) -> Self {
        let mut content = self.clone();
        content.hosts.retain(|host| names.contains(&host.name));
        content
    }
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
