//! ManagedZones: keeps each zone at its provider equal to the DNSRecords that name it.

mod connection;
mod mirror;

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use pilotage_crds::{Condition, DNSRecord, Key, Kind, ManagedZoneStatus, ObjectId, ProviderKind, Withheld, names};
use pilotage_dns::{Content, Delegation, Host, Report, State, ZoneInfo};
use pilotage_planner::text::some_of;
use pilotage_planner::{Meta, Problem, Zone, ZoneContent, status};
use serde_json::{Map, json};

pub(crate) use self::connection::Connection;
use self::connection::{connect, disconnect, measured};
pub(crate) use self::mirror::mirror;
use crate::{Error, Hub, Outcome};

/// How soon to ask a provider whether it has confirmed a change, or has come back.
const SOON: Duration = Duration::from_secs(2);

pub(crate) async fn reconcile(hub: &Hub, id: &ObjectId) -> Outcome {
    let outcome = maintain(hub, id).await;
    hub.count_as_served(&id.key);
    outcome
}

async fn maintain(hub: &Hub, id: &ObjectId) -> Outcome {
    let (stored, refusal) = {
        let catalog = &hub.state.lock().catalog;
        (catalog.zones().get(&id.key).cloned(), catalog.zone_refusal(&id.key).cloned())
    };
    let Some(stored) = stored else {
        disconnect(hub, id).await;
        return Ok(None);
    };
    let status: ManagedZoneStatus = serde_json::from_value(stored.status.clone()).unwrap_or_default();
    let zone = stored.item.as_deref().ok();
    let content = zone.map(|zone| hub.state.lock().catalog.zone_content(zone)).unwrap_or_default();
    let is_abandoned = is_abandoned(&stored.meta);
    let job = zone.map(|zone| Job { hub, id, zone, meta: &stored.meta, status: &status });
    // A zone without an id was never made at its provider, so there is nothing to clear there.
    let provisioned = job.as_ref().filter(|_| status.id.is_some());

    if stored.meta.deleting && (content.records.is_empty() || is_abandoned) {
        if let Some(job) = provisioned.filter(|_| !is_abandoned)
            && let Err(error) = job.clear(job.zone.spec.provider.id.is_none()).await
        {
            let message = format!(
                "{error}; to delete the zone anyway and leave its records at the provider, annotate it {}=true",
                names::ABANDON
            );
            report(hub, id, Condition::new("Ready", false, "DeletionBlocked", message), None).await?;
            return Ok(Some(hub.retry_after(&error)));
        }
        disconnect(hub, id).await;
        return hub.write_marks(id, &stored.meta, (&hub.instance.finalizer(), false), Map::new()).await.map(|()| None);
    }
    match (job.as_ref(), refusal) {
        (Some(job), None) => job.serve(content).await,
        (_, refusal) => {
            let cleared = match provisioned {
                Some(job) => job.clear(false).await,
                None => Ok(()),
            };
            disconnect(hub, id).await;
            let message = refusal.map(|problem| problem.detail()).unwrap_or_default();
            report(hub, id, Condition::new("Ready", false, "Refused", message), None).await?;
            Ok(cleared.err().map(|error| hub.retry_after(&error)))
        }
    }
}

fn is_abandoned(meta: &Meta) -> bool {
    meta.annotations.get(names::ABANDON).is_some_and(|value| value == "true")
}

struct Job<'a> {
    hub: &'a Hub,
    id: &'a ObjectId,
    zone: &'a Zone,
    meta: &'a Meta,
    status: &'a ManagedZoneStatus,
}

impl Job<'_> {
    async fn serve(&self, content: ZoneContent) -> Outcome {
        let hub = self.hub;
        hub.write_marks(self.id, self.meta, (&hub.instance.finalizer(), true), Map::new()).await?;
        let synced = self.sync(self.wanted(&content)).await;
        let now = Timestamp::now();
        let mut written = Ok(());
        for (key, record) in &content.records {
            let ready = match &synced {
                Ok((_, report)) => readiness(report.hosts.get(&record.spec.host), &record.spec.notes),
                Err(error) => Condition::new("Ready", false, "ProviderError", error.to_string()),
            };
            let status = Some(status::record(record, self.zone.longest_ttl(&record.spec), ready, now));
            let (id, version) = (
                ObjectId::new(Kind::DNSRecord, key.clone()),
                record.metadata.resource_version.as_deref().unwrap_or_default(),
            );
            written = written.and(hub.replace_status(&id, version, &record.status, &status).await);
        }

        let hold = hub.state.lock().catalog.zone_hold(&self.id.key).map(Problem::detail);
        let ready = match &synced {
            Err(error) => Condition::new("Ready", false, "ProviderError", error.to_string()),
            Ok(_) if hold.is_some() => {
                let message =
                    format!("{}; until then it keeps its hosts, and takes no new ones", hold.unwrap_or_default());
                Condition::new("Ready", false, "Held", message)
            }
            Ok(_) if self.meta.deleting => {
                let users: BTreeSet<_> = content.records.values().map(|record| &record.spec.gateway).collect();
                Condition::new(
                    "Ready",
                    false,
                    "InUse",
                    format!("it is deleted once these Gateways have no host in it: {}", some_of(users)),
                )
            }
            Ok((_, report)) => Condition::new("Ready", true, "Ready", summary(report)),
        };
        report(hub, self.id, ready, synced.as_ref().ok()).await.and(written)?;
        Ok(match &synced {
            Err(error) => Some(hub.retry_after(error)),
            Ok((_, report)) if report.is_pending() => Some(SOON),
            // Only an outside provider's records can be changed behind our back.
            Ok((connection, _)) => (!connection.is_embedded()).then(|| {
                let age = connection.settled.as_ref().map(|settled| settled.1.elapsed()).unwrap_or_default();
                hub.options.dns_resync.saturating_sub(age)
            }),
        })
    }

    fn wanted(&self, content: &ZoneContent) -> Content {
        // A record that somebody has deleted is about to come back, and its name must not go meanwhile.
        let routed = &self.hub.state.lock().routed;
        let is_coming = |(host, gateway): &&(String, _)| {
            routed.get(gateway).is_none_or(|routed| routed.hosts.get(host) == Some(&self.id.key))
        };
        // A record that was made anew, as after a restore, knows less than the provider until every cluster has reported.
        let partial = |record: &Arc<DNSRecord>| {
            let (unprobed, known): (Vec<_>, Vec<_>) =
                record.spec.endpoints.iter().partition(|it| it.withheld == Some(Withheld::Unprobed));

            let is_new =
                record.status.as_ref().is_none_or(|status| status.published.is_empty() && status.withdrawn.is_empty());
            (is_new && (record.spec.partial || !unprobed.is_empty()))
                .then(|| (record.spec.host.clone(), known.iter().map(|it| it.address.clone()).collect()))
        };
        Content {
            partial: content.records.values().filter_map(partial).collect(),
            hosts: content.records.values().map(|record| Host::from(&record.spec)).collect(),
            delegations: content
                .children
                .iter()
                .cloned()
                .map(|(name, name_servers)| Delegation { name, name_servers })
                .collect(),
            keep: content.unrecorded.iter().filter(is_coming).map(|(host, _)| host.clone()).collect(),
        }
    }

    /// Leaves the provider alone if it has lately taken just this.
    async fn sync(&self, content: Content) -> Result<(Connection, Report), pilotage_dns::Error> {
        let mut connection = connect(self.hub, self.id, self.zone, &self.meta.uid, self.status).await?;
        let is_fresh = |(last, when, _): &(Content, Instant, Report)| {
            *last == content && when.elapsed() < self.hub.options.dns_resync
        };
        if let Some(settled) = connection.settled.clone().filter(|settled| is_fresh(settled)) {
            return Ok((connection, settled.2.clone()));
        }
        let report = measured(connection.kind, "sync", connection.provider.sync(&content)).await;
        let settled = report.as_ref().ok().filter(|report| !report.is_pending());
        connection.settled = settled.map(|report| Arc::new((content, Instant::now(), report.clone())));
        self.hub.state.lock().zones.insert(self.id.key.clone(), connection.clone());
        Ok((connection, report?))
    }

    /// Removes our records, and then perhaps the zone.
    async fn clear(&self, delete_zone: bool) -> Result<(), pilotage_dns::Error> {
        // The embedded server has nothing but what is in memory, and that goes with the connection.
        if self.zone.spec.provider.kind == ProviderKind::Embedded {
            return Ok(());
        }
        let (connection, report) = self.sync(Content::default()).await?;
        match report.removals.iter().next() {
            Some((name, State::Failed { message })) => {
                Err(pilotage_dns::Error::Permanent(format!("{name} cannot be removed: {message}")))
            }
            Some((name, _)) => {
                Err(pilotage_dns::Error::Transient(format!("the provider has yet to confirm that {name} is gone")))
            }
            None if delete_zone => {
                measured(connection.kind, "delete", connection.provider.delete_zone(&connection.info.id)).await
            }
            None => Ok(()),
        }
    }
}

fn readiness(outcome: Option<&pilotage_dns::Outcome>, planned: &[String]) -> Condition {
    let notes = planned.iter().chain(outcome.iter().flat_map(|outcome| &outcome.notes));
    let with_notes = |start: &str| notes.fold(start.to_owned(), |message, note| format!("{message}; {note}"));
    match outcome.map(|outcome| &outcome.state) {
        Some(State::Published) => Condition::new("Ready", true, "Published", with_notes("the provider serves it")),
        Some(State::Conflict { message }) => Condition::new("Ready", false, "Conflict", message),
        Some(State::Failed { message }) => Condition::new("Ready", false, "Failed", message),
        _ => Condition::new("Ready", false, "Pending", with_notes("the provider has yet to confirm it")),
    }
}

/// What has no DNSRecord to be told on: delegations, and names that cannot be removed.
fn summary(report: &Report) -> String {
    let states = report.delegations.iter().map(|(name, outcome)| (name, &outcome.state)).chain(&report.removals);
    states.fold("the provider serves the zone".to_owned(), |summary, (name, state)| match state {
        State::Conflict { message } | State::Failed { message } => format!("{summary}; {name}: {message}"),
        _ => summary,
    })
}

/// A name server that lies in its own zone is found only by its addresses, there and as glue in the parent.
fn delegable(zone: &ZoneInfo, addresses: &[IpAddr]) -> Condition {
    let is_inside = |server: &&String| format!(".{server}").ends_with(&format!(".{}", zone.id));
    let (inside, glue) =
        (some_of(zone.name_servers.iter().filter(is_inside)), some_of(addresses.iter().map(IpAddr::to_string)));
    let delegate = format!("give the parent zone NS records for {}", some_of(&zone.name_servers));
    match (inside.is_empty(), glue.is_empty()) {
        (true, _) => Condition::new("Delegable", true, "Delegable", delegate),
        (false, false) => {
            Condition::new("Delegable", true, "Delegable", format!("{delegate}, and the glue {glue} for {inside}"))
        }
        (false, true) => {
            let fix = "give the hub --name-server-address, or a --name-server outside the zone";
            Condition::new("Delegable", false, "NoAddress", format!("the name server {inside} has no address; {fix}"))
        }
    }
}

async fn report(
    hub: &Hub,
    id: &ObjectId,
    ready: Condition,
    synced: Option<&(Connection, Report)>,
) -> Result<(), Error> {
    let Some(stored) = hub.state.lock().catalog.zones().get(&id.key).cloned() else { return Ok(()) };
    let connection = hub.state.lock().zones.get(&id.key).cloned();
    let delegable = connection
        .as_ref()
        .filter(|it| it.is_embedded())
        .map(|it| delegable(&it.info, &hub.options.name_server_addresses));
    let mut status = status::zone(&stored, [ready].into_iter().chain(delegable).collect(), Timestamp::now());
    // The id is recorded as soon as the zone exists, also when its first sync fails.
    if let Some(connection) = connection {
        status.provider = Some(connection.kind);
        status.id = Some(connection.info.id.clone());
        status.name_servers.clone_from(&connection.info.name_servers);
    }
    if let Some((_, report)) = synced {
        status.record_count = report.record_count as u32;
    }
    hub.replace_status(id, &stored.meta.resource_version, &stored.status, &json!(status)).await
}

impl Hub {
    fn retry_after(&self, error: &pilotage_dns::Error) -> Duration {
        if error.is_transient() { (SOON * 2).min(self.options.dns_resync) } else { self.options.dns_resync }
    }

    fn count_as_served(&self, zone: &Key) {
        if let Some(unserved) = &mut self.state.lock().unserved {
            unserved.remove(zone);
        }
        self.open_name_server();
    }

    /// Ends the name server's SERVFAIL once it has every stored zone.
    pub(crate) fn open_name_server(&self) {
        let is_due = self.state.lock().unserved.take_if(|unserved| unserved.is_empty()).is_some();
        if is_due {
            self.options.dns_server.iter().for_each(pilotage_dns::Server::set_ready);
            self.report_readiness();
        }
    }
}
