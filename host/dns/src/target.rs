//! An address that a host can resolve to.

use pilotage_crds::Endpoint;
use serde::{Deserialize, Serialize};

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
