//! The status of ManagedZones and DNSRecords.

use std::time::Duration;

use jiff::Timestamp;
use pilotage_crds::{Condition, DNSRecord, DNSRecordStatus, ManagedZoneStatus, Withdrawal};
use serde::Deserialize;

use super::merge_conditions;
use crate::stored::Stored;

/// A zone's stored status with these conditions.
pub fn zone<T>(stored: &Stored<T>, conditions: Vec<Condition>, now: Timestamp) -> ManagedZoneStatus {
    let conditions = merge_conditions(conditions, &stored.status, stored.meta.generation, now);
    ManagedZoneStatus { conditions, ..ManagedZoneStatus::deserialize(&stored.status).unwrap_or_default() }
}

/// The status of a record. If `ready` is true the provider serves the spec, so the `ttl` starts to run for each cluster
/// that has left it.
pub fn record(record: &DNSRecord, ttl: u32, ready: Condition, now: Timestamp) -> DNSRecordStatus {
    let mut status = record.status.clone().unwrap_or_default();
    let in_spec = record.spec.weighted_clusters();
    if ready.is_true() && !in_spec.iter().copied().eq(&status.published) {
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
