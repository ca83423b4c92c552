//! Reconciles ManagedZones: keeps each zone at its DNS provider equal to the DNSRecords that name it.

mod agents;
mod connection;
mod hosts;
mod report;
mod standby;
mod sync;

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use pilotage_crds::{Cause, Condition, Key, Kind, ManagedZoneStatus, ObjectId, ProviderKind, names};
use pilotage_dns::{AddressPolicy, Server};
use pilotage_model::Meta;
use pilotage_planner::{Catalog, Zone, ZoneContent};
use serde_json::Value;
use tokio::sync::Notify;

use self::connection::Connection;
pub(crate) use self::connection::{ExternalDnsFactory, external_dns_through};
use self::hosts::Hosts;
use crate::context::Context;
use crate::error::ReconcileResult;
use crate::issuer::Installation;
use crate::work::Work;

/// How soon to ask a provider whether it has confirmed a change.
const CONFIRMATION_DELAY: Duration = Duration::from_secs(2);
/// How soon to call a provider again after a transient failure.
const RETRY_DELAY: Duration = Duration::from_secs(4);

/// See the corresponding fields of [`crate::Options`].
pub(crate) struct ZoneOptions {
    pub(crate) server: Option<Server>,
    pub(crate) name_servers: Vec<String>,
    pub(crate) name_server_addresses: Vec<IpAddr>,
    pub(crate) resync: Duration,
    pub(crate) addresses: AddressPolicy,
    pub(crate) max_probes: usize,
    pub(crate) leader_lease: Duration,
    pub(crate) external_dns: ExternalDnsFactory,
}

pub(crate) struct ZoneController {
    context: Arc<Context>,
    installation: Arc<Installation>,
    options: ZoneOptions,
    connections: Mutex<HashMap<Key, Connection>>,
    hosts: Mutex<HashMap<Key, Hosts>>,
    /// The embedded zones that the name server has yet to load. This is `Some` only at the start of the process, from
    /// the first complete lists until the server opens.
    loading: Mutex<Option<BTreeSet<Key>>>,
    loaded: Notify,
}

/// A valid ManagedZone, as one reconcile has read it.
#[derive(Clone, Copy)]
struct ZoneRef<'a> {
    zone: &'a Zone,
    meta: &'a Meta,
    /// The zone's id at its provider, from the status.
    provider_id: Option<&'a str>,
}

impl ZoneController {
    pub(crate) fn new(context: Arc<Context>, installation: Arc<Installation>, options: ZoneOptions) -> Self {
        let (connections, hosts, loading, loaded) = Default::default();
        Self { context, installation, options, connections, hosts, loading, loaded }
    }

    pub(crate) fn name_server(&self) -> Option<&Server> {
        self.options.server.as_ref()
    }

    /// Opens the name server once it has its zones, and lets it fail over whenever it does not hear the leader.
    pub(crate) async fn run_name_server(&self) {
        let open = async {
            self.loaded.notified().await;
            if let Some(server) = self.name_server() {
                server.until_probed().await;
                server.set_ready();
            }
            self.context.leadership.finish_startup();
        };
        let monitor = async {
            if let Some(server) = self.name_server() {
                server.monitor(self.options.addresses, self.options.max_probes).await;
            }
        };
        tokio::join!(open, monitor);
    }

    /// Notes the embedded zones that have to be loaded before the name server opens. Call it when the first lists are
    /// in.
    pub(crate) fn start_loading(&self) {
        let catalog = self.context.cache.catalog();
        let zones = catalog.zones().values().filter_map(|stored| stored.item.as_deref().ok());
        *self.loading.lock() = Some(zones.filter(|zone| is_embedded(zone)).map(|zone| zone.key.clone()).collect());
    }

    /// The name server answers SERVFAIL until it has every stored zone, so that resolvers try another server and cache
    /// no wrong answer.
    pub(crate) fn open_name_server_if_loaded(&self) {
        let has_just_loaded = self.loading.lock().take_if(|zones| zones.is_empty()).is_some();
        if has_just_loaded {
            self.loaded.notify_one();
        }
    }

    /// A zone counts as loaded after its first reconcile even if that failed, so one broken zone blocks no others.
    fn mark_loaded(&self, key: &Key) {
        if let Some(zones) = &mut *self.loading.lock() {
            zones.remove(key);
        }
        self.open_name_server_if_loaded();
    }

    /// Drops the connections to outside providers. Queues the embedded zones, which a standby goes on serving.
    pub(crate) fn step_down(&self) {
        let mut zones: Vec<Key> = {
            let mut connections = self.connections.lock();
            connections.retain(|_, connection| connection.is_embedded());
            self.hosts.lock().retain(|zone, _| connections.contains_key(zone));
            connections.keys().cloned().collect()
        };
        zones.extend(self.loading.lock().iter().flatten().cloned());
        self.context.queues.add_all(zones.into_iter().map(Work::Zone));
    }

    pub(crate) async fn reconcile(&self, key: &Key) -> ReconcileResult {
        let result = self.reconcile_as_leader(key).await;
        self.mark_loaded(key);
        result
    }

    async fn reconcile_as_leader(&self, key: &Key) -> ReconcileResult {
        let cache = &self.context.cache;
        let (stored, refusal) = {
            let catalog = cache.catalog();
            (catalog.zones().get(key).cloned(), catalog.zone_refusal(key).cloned())
        };
        let Some(stored) = stored else {
            self.disconnect(key).await;
            self.remove_copies(key, Cause::ZoneDeleted).await?;
            return Ok(None);
        };
        let status: ManagedZoneStatus = serde_json::from_value(stored.status.clone()).unwrap_or_default();
        let (meta, provider_id) = (&stored.meta, status.id.as_deref());
        let valid = stored.item.as_deref().ok().map(|zone| ZoneRef { zone, meta, provider_id });
        let content = valid.map(|valid| cache.catalog().zone_content(valid.zone)).unwrap_or_default();
        // A zone without an id was never created at its provider, so there is nothing to clear there.
        let provisioned = if provider_id.is_some() { valid } else { None };

        if is_ready_for_deletion(meta, &content) {
            return self.finalize(meta, provisioned).await;
        }
        if let (Some(valid), None) = (valid, &refusal) {
            return self.serve(valid, content).await;
        }
        let cleared = match provisioned {
            Some(provisioned) => self.clear(provisioned, false).await,
            None => Ok(()),
        };
        self.disconnect(key).await;
        self.remove_copies(key, Cause::Revoked).await?;
        let message = refusal.map(|problem| problem.detail()).unwrap_or_default();
        self.write_status(key, Condition::new("Ready", false, "Refused", message), None).await?;
        Ok(cleared.err().map(|error| self.retry_delay(&error)))
    }

    async fn serve(&self, zone: ZoneRef<'_>, content: ZoneContent) -> ReconcileResult {
        let Context { writer, instance, .. } = &*self.context;
        let key = &zone.meta.key;
        writer.set_finalizer(&zone_id(key), zone.meta, &instance.finalizer(), true).await?;
        let desired = self.desired_content(zone.zone, &content);
        let mut synced = self.sync(zone, &desired).await;
        let (mut copies_written, mut is_too_large) = (Ok(()), false);
        if let Ok((connection, report)) = &mut synced {
            let (copied, written) = self.copy(zone.zone, &connection.info, &desired).await;
            copied.amend(report, &content);
            (copies_written, is_too_large) = (written, copied.is_too_large);
        }
        let report = synced.as_ref().map(|(_, report)| &**report);
        let records_written = self.write_record_statuses(zone.zone, &content, report).await;
        let mut ready = self.ready_condition(zone.meta, &content, report);
        if is_too_large {
            ready.message.push_str("; it is too large for the agents, so delegate some of its hosts to another zone");
        }
        self.write_status(key, ready, report.ok()).await?;
        records_written.and(copies_written)?;
        Ok(match &synced {
            Err(error) => Some(self.retry_delay(error)),
            Ok((_, report)) if report.is_pending() => Some(CONFIRMATION_DELAY),
            // Nobody else can change the records of the embedded server, so it needs no resync.
            Ok((connection, _)) if connection.is_embedded() => None,
            Ok((connection, _)) => {
                let age = connection.last_sync.as_ref().map(|last| last.at.elapsed()).unwrap_or_default();
                Some(self.options.resync.saturating_sub(age))
            }
        })
    }

    /// Cleans up at the provider, and then lets the deletion of the ManagedZone go through.
    async fn finalize(&self, meta: &Meta, provisioned: Option<ZoneRef<'_>>) -> ReconcileResult {
        let Context { writer, instance, .. } = &*self.context;
        if let Some(provisioned) = provisioned
            && !is_abandoned(meta)
        {
            // A zone that the spec names by its id was there before us, and stays.
            let is_created_by_us = provisioned.zone.spec.provider.id.is_none();
            if let Err(error) = self.clear(provisioned, is_created_by_us).await {
                let message = format!(
                    "{error}; to delete the zone anyway and leave its records at the provider, annotate it {}=true",
                    names::ABANDON
                );
                self.write_status(&meta.key, Condition::new("Ready", false, "DeletionBlocked", message), None).await?;
                return Ok(Some(self.retry_delay(&error)));
            }
        }
        self.disconnect(&meta.key).await;
        writer.set_finalizer(&zone_id(&meta.key), meta, &instance.finalizer(), false).await?;
        Ok(None)
    }

    fn retry_delay(&self, error: &pilotage_dns::Error) -> Duration {
        if error.is_transient() { RETRY_DELAY.min(self.options.resync) } else { self.options.resync }
    }
}

/// A zone that is being deleted goes on serving while gateways have records in it, unless it is abandoned.
fn is_ready_for_deletion(meta: &Meta, content: &ZoneContent) -> bool {
    meta.deleting && (content.records.is_empty() || is_abandoned(meta))
}

fn is_abandoned(meta: &Meta) -> bool {
    meta.annotations.get(names::ABANDON).is_some_and(|value| value == "true")
}

/// The zones that the embedded name servers should serve. One that has never got as far as an id has no copies, and the
/// agents must not wait for those before they drop other zones.
pub(crate) fn embedded_zones(catalog: &Catalog) -> impl Iterator<Item = &Key> {
    let has_failed = |status: &Value| status["conditions"].is_array() && !status["id"].is_string();
    let valid = catalog
        .zones()
        .values()
        .filter(move |stored| !has_failed(&stored.status))
        .filter_map(|stored| stored.item.as_deref().ok());
    valid.filter(|zone| is_embedded(zone) && catalog.zone_refusal(&zone.key).is_none()).map(|zone| &zone.key)
}

fn is_embedded(zone: &Zone) -> bool {
    zone.spec.provider.kind == ProviderKind::Embedded
}

fn zone_id(key: &Key) -> ObjectId {
    ObjectId::new(Kind::ManagedZone, key.clone())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::leadership::Role;
    use crate::testing::{NO_WRITES, TestHub, in_tenant};

    /// A hub with a name server, an embedded zone, and one DNSRecord in that zone.
    async fn hub_with_zone() -> (TestHub, Work, ObjectId) {
        let server = Server::bind(([127, 0, 0, 1], 0).into()).await.unwrap();
        let hub = TestHub::leader_with(|options| options.dns_server = Some(server));
        let zone = in_tenant(Kind::ManagedZone, "example");
        hub.apply(&zone, json!({"spec": {"domainName": "example.com"}}));
        let record = in_tenant(Kind::DNSRecord, &hub.hub.context.instance.record("www.example.com"));
        let endpoints = json!([{"cluster": "eu", "address": "192.0.2.1", "weight": 100}]);
        let spec = json!({"host": "www.example.com", "zone": "example", "gateway": "shop/web", "ttl": 60, "endpoints": endpoints});
        hub.apply(&record, json!({"spec": spec}));
        (hub, Work::Zone(zone.key), record)
    }

    #[tokio::test]
    async fn a_zone_gets_its_finalizer_before_its_records_are_published() {
        let (hub, work, record) = hub_with_zone().await;
        assert_eq!(hub.reconcile(&work).await, ["patch ManagedZone", "status DNSRecord", "status ManagedZone"]);
        assert_eq!(hub.condition(&record, "Ready"), "True/Published");
        assert_eq!(hub.condition(&work.object(), "Ready"), "True/Ready");
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }

    #[tokio::test]
    async fn a_record_gets_no_status_from_the_sync_of_an_earlier_spec() {
        let (hub, work, record) = hub_with_zone().await;
        let (zone, content) = {
            let catalog = hub.hub.context.cache.catalog();
            let zone = catalog.zones()[&work.object().key].item.clone().unwrap();
            (zone.clone(), catalog.zone_content(&zone))
        };
        let report = pilotage_dns::Report::default();
        hub.apply(&record, json!({"metadata": {"labels": {"team": "web"}}}));
        hub.hub.zones.write_record_statuses(&zone, &content, Ok(&report)).await.unwrap();
        assert_eq!(hub.take_writes(), ["status DNSRecord"]);

        hub.apply(&record, json!({"spec": {"ttl": 30}}));
        hub.hub.zones.write_record_statuses(&zone, &content, Ok(&report)).await.unwrap();
        assert_eq!(hub.take_writes(), NO_WRITES);
    }

    #[tokio::test]
    async fn a_zone_is_deleted_only_once_it_has_no_records() {
        let (hub, work, record) = hub_with_zone().await;
        hub.settle(&work).await;
        hub.apply(&work.object(), json!({"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}));
        assert_eq!(hub.reconcile(&work).await, ["status ManagedZone"]);
        assert_eq!(hub.condition(&work.object(), "Ready"), "False/InUse");

        hub.delete(&record);
        assert_eq!(hub.reconcile(&work).await, ["patch ManagedZone"]);
        assert_eq!(hub.get(&work.object())["metadata"]["finalizers"], json!([]));
    }

    #[tokio::test]
    async fn the_agents_wait_for_no_zone_that_cannot_start() {
        let (hub, work, _) = hub_with_zone().await;
        let broken = in_tenant(Kind::ManagedZone, "broken");
        hub.apply(&broken, json!({"spec": {"domainName": "example.org", "provider": {"type": "Embedded", "id": "x"}}}));
        hub.settle(&work).await;
        hub.settle(&Work::Zone(broken.key.clone())).await;
        assert_eq!(hub.condition(&broken, "Ready"), "False/ProviderError");
        assert_eq!(Vec::from_iter(embedded_zones(&hub.hub.context.cache.catalog())), [&work.object().key]);
    }

    #[tokio::test]
    async fn a_standby_serves_an_embedded_zone_and_writes_nothing() {
        let (hub, work, _) = hub_with_zone().await;
        hub.hub.set_role(Role::Standby);
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
        let last_sync = hub.hub.zones.connections.lock()[&work.object().key].last_sync.clone().unwrap();
        assert_eq!(last_sync.report.hosts["www.example.com"].state, pilotage_dns::State::Published);
    }
}
