//! A whole embedded zone in the form in which it travels to an agent, and is kept in the agent's cluster.
//!
//! Agents store this, and may be older or newer than the hub. So add only fields that have a default.

use std::io::{BufReader, BufWriter};
use std::net::IpAddr;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use crate::{Content, Error, Result};

/// A ConfigMap has at most 1 MiB.
const MAX_PACKED_BYTES: usize = 1_000_000;

/// All that a name server needs in order to serve a zone as the hub does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ZoneFile {
    /// The zone's domain.
    pub domain: String,
    /// The hostnames of the hub's name server.
    pub name_servers: Vec<String>,
    /// The addresses of the hub's name server.
    pub addresses: Vec<IpAddr>,
    /// The hosts, the delegations and the other name servers.
    pub content: Content,
}

impl ZoneFile {
    /// The zone as gzipped JSON in base64, or `None` if that is too large to store.
    pub fn pack(&self) -> Option<String> {
        let mut writer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::fast()));
        serde_json::to_writer(&mut writer, self).ok()?;
        let packed = STANDARD.encode(writer.into_inner().ok()?.finish().ok()?);
        (packed.len() <= MAX_PACKED_BYTES).then_some(packed)
    }

    /// Reads what [`Self::pack`] has made.
    pub fn unpack(packed: &str) -> Result<Self> {
        let unreadable = |error: &dyn std::fmt::Display| Error::Permanent(format!("the zone cannot be read: {error}"));
        let gzipped = STANDARD.decode(packed).map_err(|error| unreadable(&error))?;
        serde_json::from_reader(BufReader::new(GzDecoder::new(&gzipped[..]))).map_err(|error| unreadable(&error))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::Delegation;

    /// A zone as the first agents stored it.
    fn stored() -> ZoneFile {
        let target = json!({"cluster": "a", "address": "192.0.2.1", "weight": 100, "geo": null});
        let ranked = json!({"target": target, "rank": 1, "probe": {"port": 443, "https": true}, "healthy": false});
        let failover = json!({"check": {"path": "/up", "interval": "5s"}, "endpoints": [ranked]});
        let content = json!({
            "hosts": [{"name": "www.example.com", "ttl": 60, "targets": [target], "failover": failover}],
            "delegations": [{"name": "child.example.com", "name_servers": ["ns.example.net"]}],
            "peers": [{"name": "pilotage-ns-a.example.com", "addresses": ["192.0.2.54"]}],
            "keep": [], "partial": {},
        });
        let file = json!({"domain": "example.com", "name_servers": ["ns.example.com"], "addresses": ["192.0.2.53"], "content": content});
        serde_json::from_value(file).unwrap()
    }

    #[test]
    fn a_stored_zone_is_read_whole_and_a_damaged_one_is_refused() {
        let packed = stored().pack().unwrap();
        assert_eq!(ZoneFile::unpack(&packed).unwrap(), stored());
        assert!(stored().content.hosts[0].failover.is_some());
        for damaged in ["", "not base64", &packed[..packed.len() / 8 * 4]] {
            assert!(ZoneFile::unpack(damaged).is_err(), "{damaged}");
        }
    }

    #[test]
    fn a_zone_that_no_config_map_could_hold_is_not_packed() {
        let (mut zone, mut random) = (stored(), fastrand::Rng::with_seed(1));
        let name = std::iter::repeat_with(|| random.alphanumeric()).take(MAX_PACKED_BYTES * 2).collect();
        zone.content.delegations.push(Delegation { name, name_servers: Vec::new() });
        assert_eq!(zone.pack(), None);
    }
}
