//! The status of ManagedZones and DNSRecords.

use std::collections::BTreeSet;
use std::time::Duration;

use jiff::Timestamp;
use pilotage_crds::{Condition, DNSRecord, DNSRecordStatus, ManagedZoneStatus, Withdrawal};
use serde::Deserialize;

use super::merge_conditions;
use crate::catalog::Stored;

/// A zone's stored status with these conditions.
pub fn zone<T>(stored: &Stored<T>, conditions: Vec<Condition>, now: Timestamp) -> ManagedZoneStatus {
    let conditions = merge_conditions(conditions, &stored.status, stored.meta.generation, now);
    ManagedZoneStatus { conditions, ..ManagedZoneStatus::deserialize(&stored.status).unwrap_or_default() }
}

fn clusters_in_spec(record: &DNSRecord) -> BTreeSet<&String> {
    record.spec.endpoints.iter().filter(|it| it.weight > 0).map(|it| &it.cluster).collect()
}

/// Whether a record's status says that the provider serves its present spec.
pub(crate) fn is_published(record: &DNSRecord) -> bool {
    record.status.as_ref().is_some_and(|status| {
        let ready = Condition::find(&status.conditions, "Ready").filter(|ready| ready.holds());
        ready.is_some_and(|ready| ready.observed_generation == record.metadata.generation)
            && clusters_in_spec(record).into_iter().eq(&status.published)
    })
}

/// A record's status. If `ready` holds, the provider serves its spec, and a cluster that has left it
/// starts its last `ttl` in resolvers' caches.
pub fn record(record: &DNSRecord, ttl: u32, ready: Condition, now: Timestamp) -> DNSRecordStatus {
    let mut status = record.status.clone().unwrap_or_default();
    let in_spec = clusters_in_spec(record);
    if ready.holds() && !in_spec.iter().copied().eq(&status.published) {
        let cached_until = format!("{:.3}", now + Duration::from_secs(ttl.into()));
        let is_cached = |old: &Withdrawal| old.cached_until.parse::<Timestamp>().is_ok_and(|until| until > now);
        status.withdrawn.retain(|old| is_cached(old) && !in_spec.contains(&old.cluster));
        let left = status.published.drain(..).filter(|cluster| !in_spec.contains(cluster));
        status.withdrawn.extend(left.map(|cluster| Withdrawal { cluster, cached_until: cached_until.clone() }));
        status.published.extend(in_spec.into_iter().cloned());
    }
    status.conditions =
        Condition::stamp(vec![ready], &status.conditions, record.metadata.generation.unwrap_or_default(), now);
    status
}
