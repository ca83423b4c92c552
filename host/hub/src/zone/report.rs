//! Writes the status of a ManagedZone and of its DNSRecords.

use std::collections::BTreeSet;
use std::net::IpAddr;

use futures::FutureExt;
use jiff::Timestamp;
use pilotage_crds::{Condition, DNSRecord, Key, Kind, ObjectId};
use pilotage_dns::{NameServer, Report, State, ZoneInfo};
use pilotage_model::Meta;
use pilotage_model::text::some_of;
use pilotage_planner::{Problem, Zone, ZoneContent, status};
use serde_json::json;

use super::{ZoneController, zone_id};
use crate::error::Error;
use crate::writer::run_all;

type SyncResult<'a> = Result<&'a Report, &'a pilotage_dns::Error>;

impl ZoneController {
    /// Tries every record, and returns the first failure.
    pub(super) async fn write_record_statuses(
        &self,
        zone: &Zone,
        content: &ZoneContent,
        synced: SyncResult<'_>,
    ) -> Result<(), Error> {
        let mut writes = Vec::new();
        for record in &content.records {
            let ready = match synced {
                Ok(report) => record_condition(report.hosts.get(&record.spec.host), &record.spec.notes),
                Err(error) => provider_error(error),
            };
            if !already_says(record, &ready) {
                writes.push(self.write_record_status(zone, record, ready).boxed());
            }
        }
        run_all(writes).await
    }

    async fn write_record_status(&self, zone: &Zone, sent: &DNSRecord, ready: Condition) -> Result<(), Error> {
        let key = sent.key();
        // The provider's answer says nothing of a spec that has changed since, and that change has queued the zone again.
        let current = self.context.cache.catalog().record(&key).cloned();
        let Some(record) = current.filter(|current| current.spec == sent.spec) else { return Ok(()) };
        let status = Some(status::record(&record, zone.longest_ttl(&record.spec), ready, Timestamp::now()));
        let id = ObjectId::new(Kind::DNSRecord, key);
        let version = record.metadata.resource_version.as_deref().unwrap_or_default();
        self.context.writer.replace_status(&id, version, &record.status, &status).await
    }

    /// The `Ready` condition of a zone that is being served.
    pub(super) fn ready_condition(&self, meta: &Meta, content: &ZoneContent, synced: SyncResult<'_>) -> Condition {
        let report = match synced {
            Ok(report) => report,
            Err(error) => return provider_error(error),
        };
        if let Some(hold) = self.context.cache.catalog().zone_hold(&meta.key).map(Problem::detail) {
            let message = format!("{hold}; until then it keeps its hosts, and takes no new ones");
            return Condition::new("Ready", false, "Held", message);
        }
        if meta.deleting {
            let gateways: BTreeSet<_> = content.records.iter().map(|record| &record.spec.gateway).collect();
            let message = format!("it is deleted once these Gateways have no host in it: {}", some_of(gateways));
            return Condition::new("Ready", false, "InUse", message);
        }
        Condition::new("Ready", true, "Ready", summary(report))
    }

    pub(super) async fn write_status(&self, key: &Key, ready: Condition, report: Option<&Report>) -> Result<(), Error> {
        let Some(stored) = self.context.cache.catalog().zones().get(key).cloned() else { return Ok(()) };
        let connection = self.connections.lock().get(key).cloned();
        let mut conditions = vec![ready];
        let peers = stored.item.as_deref().map(|zone| self.peers(zone)).unwrap_or_default();
        if let Some(embedded) = connection.as_ref().filter(|connection| connection.is_embedded()) {
            conditions.push(delegable_condition(&embedded.info, &self.options.name_server_addresses, &peers));
        }
        let mut status = status::zone(&stored, conditions, Timestamp::now());
        // The id is recorded as soon as the zone exists at the provider, even if its first sync has failed.
        if let Some(connection) = connection {
            status.provider = Some(connection.kind);
            status.id = Some(connection.info.id);
            status.name_servers = connection.info.name_servers;
            status.name_servers.extend(peers.into_iter().map(|peer| peer.name));
        }
        if let Some(report) = report {
            status.record_count = report.record_count as u32;
        }
        let version = &stored.meta.resource_version;
        self.context.writer.replace_status(&zone_id(key), version, &stored.status, &json!(status)).await
    }
}

/// Whether a record is published, and its status has this condition. That holds for nearly all records of a zone.
fn already_says(record: &DNSRecord, ready: &Condition) -> bool {
    let stored = record.status.as_ref().and_then(|status| Condition::find(&status.conditions, "Ready"));
    stored.is_some_and(|stored| (&stored.reason, &stored.message) == (&ready.reason, &ready.message))
        && record.is_published()
}

fn provider_error(error: &pilotage_dns::Error) -> Condition {
    Condition::new("Ready", false, "ProviderError", error.to_string())
}

fn record_condition(outcome: Option<&pilotage_dns::NameStatus>, planner_notes: &[String]) -> Condition {
    let notes = planner_notes.iter().chain(outcome.iter().flat_map(|outcome| &outcome.notes));
    let with_notes = |start: &str| notes.fold(start.to_owned(), |message, note| format!("{message}; {note}"));
    match outcome.map(|outcome| &outcome.state) {
        Some(State::Published) => Condition::new("Ready", true, "Published", with_notes("the provider serves it")),
        Some(State::Conflict { message }) => Condition::new("Ready", false, "Conflict", message),
        Some(State::Failed { message }) => Condition::new("Ready", false, "Failed", message),
        Some(State::Pending) | None => {
            Condition::new("Ready", false, "Pending", with_notes("the provider has yet to confirm it"))
        }
    }
}

/// The zone's own message has the problems that belong to no DNSRecord: those of delegations and of removed names.
fn summary(report: &Report) -> String {
    let delegations = report.delegations.iter().map(|(name, outcome)| (name, &outcome.state));
    let mut parts = vec!["the provider serves the zone".to_owned()];
    for (name, state) in delegations.chain(&report.removals) {
        if let State::Conflict { message } | State::Failed { message } = state {
            parts.push(format!("{name}: {message}"));
        }
    }
    parts.join("; ")
}

/// Resolvers can find a name server whose name lies in its own zone only by its addresses: in the zone, and as glue
/// records in the parent.
fn delegable_condition(zone: &ZoneInfo, addresses: &[IpAddr], peers: &[NameServer]) -> Condition {
    let is_in_zone = |server: &&String| format!(".{server}").ends_with(&format!(".{}", zone.id));
    let in_zone = some_of(zone.name_servers.iter().filter(is_in_zone));
    let glue = some_of(addresses.iter().map(IpAddr::to_string));
    let all = zone.name_servers.iter().chain(peers.iter().map(|peer| &peer.name));
    let mut delegate = format!("give the parent zone NS records for {}", Vec::from_iter(all.cloned()).join(", "));
    if !in_zone.is_empty() {
        delegate.push_str(&format!(", and the glue {glue} for {in_zone}"));
    }
    for peer in peers.iter().filter(|peer| !peer.addresses.is_empty()) {
        let glue = some_of(peer.addresses.iter().map(IpAddr::to_string));
        delegate.push_str(&format!(", and the glue {glue} for {}", peer.name));
    }
    if in_zone.is_empty() || !glue.is_empty() {
        Condition::new("Delegable", true, "Delegable", delegate)
    } else {
        let fix = "give the hub --name-server-address, or a --name-server outside the zone";
        Condition::new("Delegable", false, "NoAddress", format!("the name server {in_zone} has no address; {fix}"))
    }
}
