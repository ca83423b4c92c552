//! Turns a zone's DNSRecords into the hosts that a provider takes, each only when its record has changed.

use std::sync::{Arc, Weak};

use pilotage_crds::DNSRecord;
use pilotage_dns::Host;

/// The hosts of a zone's last reconcile, ordered by name, each with the record that it was made from.
#[derive(Default)]
pub(super) struct Hosts(Vec<(Weak<DNSRecord>, Arc<Host>)>);

impl Hosts {
    /// Returns the host of each record. The records have to be ordered by host.
    pub(super) fn update(&mut self, records: &[Arc<DNSRecord>]) -> Vec<Arc<Host>> {
        let mut earlier = std::mem::take(&mut self.0).into_iter().peekable();
        for record in records {
            while earlier.next_if(|(_, host)| host.name < record.spec.host).is_some() {}
            let host = match earlier.next_if(|(_, host)| host.name == record.spec.host) {
                Some((source, host)) if source.as_ptr() == Arc::as_ptr(record) => host,
                // Most new versions of a record differ only in their status.
                old => {
                    let new = Host::from(&record.spec);
                    old.map(|(_, host)| host).filter(|old| **old == new).unwrap_or_else(|| Arc::new(new))
                }
            };
            self.0.push((Arc::downgrade(record), host));
        }
        self.0.iter().map(|(_, host)| host.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn record(host: &str, ttl: u32) -> Arc<DNSRecord> {
        let spec = json!({"host": host, "zone": "example", "gateway": "shop/web", "ttl": ttl, "endpoints": []});
        Arc::new(DNSRecord::new(host, serde_json::from_value(spec).unwrap()))
    }

    #[test]
    fn a_host_is_made_anew_only_if_its_record_says_something_else() {
        let (mut hosts, same) = (Hosts::default(), record("b.test", 60));
        let before = hosts.update(&[record("a.test", 60), same.clone(), record("d.test", 60), record("e.test", 60)]);
        let after = hosts.update(&[same, record("c.test", 60), record("d.test", 60), record("e.test", 30)]);
        let entries = Vec::from_iter(after.iter().map(|host| (host.name.as_str(), host.ttl)));
        assert_eq!(entries, [("b.test", 60), ("c.test", 60), ("d.test", 60), ("e.test", 30)]);
        assert!(Arc::ptr_eq(&before[1], &after[0]) && Arc::ptr_eq(&before[2], &after[2]));
    }
}
