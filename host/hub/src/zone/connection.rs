//! Connects to a zone's DNS provider, and keeps the connection between reconciles.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use pilotage_client::Client;
use pilotage_crds::{Key, Kind, ObjectId, ProviderKind, ZoneProvider};
use pilotage_dns::{
    AddressPolicy, Content, Error, ExternalDns, Provider, Report, Rfc2136, Rfc2136Config, Route53, Route53Config,
    ZoneInfo,
};
use pilotage_planner::{ObjectData, Zone};
use pilotage_telemetry::{Counter, Histogram};
use tracing::Instrument;

use super::{ZoneController, ZoneRef};
use crate::sources::Reader;
use crate::work::Work;

static CALLS: Counter<3> =
    Counter::new("pilotage_provider_calls", "Calls to DNS providers", ["provider", "call", "result"]);
static TIME: Histogram<1> =
    Histogram::seconds("pilotage_provider_seconds", "The time of one call to a DNS provider", ["provider"]);

/// Makes the ExternalDNS provider for a zone and its owner id. That provider is the only part of a controller that
/// needs a real client, because it writes its DNSEndpoints itself.
pub(crate) type ExternalDnsFactory =
    Box<dyn Fn(&Zone, &str, AddressPolicy) -> Result<ExternalDns, Error> + Send + Sync>;

pub(crate) fn external_dns_through(client: Client) -> ExternalDnsFactory {
    Box::new(move |zone, owner, addresses| {
        ExternalDns::new(zone.domain(), owner, client.clone(), &zone.key.namespace, &zone.spec.provider, addresses)
    })
}

/// A provider at which the zone exists.
#[derive(Clone)]
pub(super) struct Connection {
    pub(super) provider: Arc<dyn Provider>,
    pub(super) info: ZoneInfo,
    pub(super) kind: ProviderKind,
    /// `None` if the last sync failed or is still unconfirmed.
    pub(super) last_sync: Option<Arc<LastSync>>,
    /// On a standby: since when each host that a gateway claims has had no DNSRecord.
    pub(super) unrecorded_since: BTreeMap<String, Instant>,
    // A change to any of the remaining fields calls for a new connection.
    zone_uid: String,
    owner: String,
    spec: ZoneProvider,
    credentials: Option<Arc<ObjectData>>,
}

/// Content that the provider has confirmed in full.
pub(super) struct LastSync {
    pub(super) content: Content,
    pub(super) at: Instant,
    pub(super) report: Arc<Report>,
}

impl Connection {
    pub(super) fn is_embedded(&self) -> bool {
        self.kind == ProviderKind::Embedded
    }
}

/// Counts, times and traces one call to a provider, which may take many requests.
pub(super) async fn measured<T>(
    kind: ProviderKind,
    call: &'static str,
    work: impl Future<Output = Result<T, Error>>,
) -> Result<T, Error> {
    let provider = match kind {
        ProviderKind::Embedded => "Embedded",
        ProviderKind::Route53 => "Route53",
        ProviderKind::RFC2136 => "RFC2136",
        ProviderKind::ExternalDNS => "ExternalDNS",
    };
    let started = Instant::now();
    let result = work.instrument(tracing::info_span!("provider", provider, call)).await;
    TIME.time([provider], started.elapsed());
    CALLS.add([provider, call, if result.is_ok() { "done" } else { "error" }], 1);
    result
}

impl ZoneController {
    /// Returns the last connection if it is still good, and otherwise connects and makes sure that the zone exists.
    pub(super) async fn connect(&self, ZoneRef { zone, meta, provider_id }: ZoneRef<'_>) -> Result<Connection, Error> {
        let (key, spec) = (&meta.key, &zone.spec.provider);
        let secret_id =
            spec.secret_ref.as_ref().map(|secret| ObjectId::new(Kind::Secret, Key::new(&key.namespace, &secret.name)));
        let credentials = self.context.sources.fetch_only(&reader(key), secret_id.as_ref()).await.map_err(transient)?;
        let owner = self.owner_id(zone).await?;

        let is_deleting = self.context.cache.catalog().zones().get(key).is_some_and(|stored| stored.meta.deleting);
        let last = self.connections.lock().get(key).cloned();
        if let Some(last) = last.filter(|last| last.zone_uid == meta.uid && last.owner == owner) {
            let has_same_secret = last.credentials.as_ref().map(Arc::as_ptr) == credentials.as_ref().map(Arc::as_ptr);
            // When a whole namespace is deleted, the Secret may go before the zone has been cleared.
            let has_outlived_secret = is_deleting && credentials.is_none();
            if (last.spec == *spec && has_same_secret) || has_outlived_secret {
                return Ok(last);
            }
        }
        if let (Some(id), None) = (&secret_id, &credentials) {
            return Err(Error::Permanent(format!("the Secret {} does not exist; create it", id.key.name)));
        }
        let provider = self.new_provider(zone, &owner, credentials.as_deref().map(ObjectData::data)).await?;
        let ensure_zone = provider.ensure_zone(spec.id.as_deref().or(provider_id), spec.id.is_some());
        let connection = Connection {
            info: measured(spec.kind, "ensure", ensure_zone).await?,
            provider,
            kind: spec.kind,
            last_sync: None,
            unrecorded_since: BTreeMap::new(),
            zone_uid: meta.uid.clone(),
            owner,
            spec: spec.clone(),
            credentials,
        };
        self.connections.lock().insert(key.clone(), connection.clone());
        Ok(connection)
    }

    /// Forgets a zone. The embedded server stops answering for it, while other providers keep what they have.
    pub(super) async fn disconnect(&self, key: &Key) {
        self.context.sources.release(&reader(key));
        self.hosts.lock().remove(key);
        let connection = self.connections.lock().remove(key);
        if let Some(connection) = connection.filter(Connection::is_embedded)
            && let Err(error) = connection.provider.delete_zone(&connection.info.id).await
        {
            tracing::warn!(zone = %key, %error, "is still served");
        }
    }

    /// The id in the zone's ownership records.
    async fn owner_id(&self, zone: &Zone) -> Result<String, Error> {
        let owner = self.context.instance.zone_owner(&zone.key);
        // A hub on another cluster could reach these providers with the same owner, so the installation's id is added.
        // The other providers keep their records in this hub's own cluster.
        if matches!(zone.spec.provider.kind, ProviderKind::Route53 | ProviderKind::RFC2136) {
            return Ok(pilotage_dns::owner_with_installation(
                &owner,
                &self.installation.id().await.map_err(transient)?,
            ));
        }
        Ok(owner)
    }

    async fn new_provider(
        &self,
        zone: &Zone,
        owner: &str,
        credentials: Option<&BTreeMap<String, Vec<u8>>>,
    ) -> Result<Arc<dyn Provider>, Error> {
        let (domain, options) = (zone.domain(), &self.options);
        let is_admins = zone.key.namespace == self.context.settings.hub_namespace;
        let addresses = if is_admins { options.addresses.for_admin() } else { options.addresses };
        Ok(match (zone.spec.provider.kind, credentials) {
            (ProviderKind::Embedded, _) => {
                let Some(server) = &options.server else {
                    let message =
                        "the hub's name server is off; start the hub with --dns-listen, or use another provider";
                    return Err(Error::Permanent(message.into()));
                };
                let name_servers =
                    if options.name_servers.is_empty() { &vec![format!("ns.{domain}")] } else { &options.name_servers };
                Arc::new(server.provider(domain, owner, name_servers, &options.name_server_addresses)?)
            }
            // Only the admin's zones may use the hub's own AWS identity.
            (ProviderKind::Route53, secret) if is_admins && secret.is_none_or(Route53Config::has_only_role) => {
                Arc::new(Route53::with_ambient_credentials(domain, owner, secret.unwrap_or(&BTreeMap::new())).await?)
            }
            (ProviderKind::Route53, Some(secret)) => {
                Arc::new(Route53::new(domain, owner, &Route53Config::from_secret(secret)?, addresses).await?)
            }
            (ProviderKind::RFC2136, Some(secret)) => {
                Arc::new(Rfc2136::new(domain, owner, &Rfc2136Config::from_secret(secret)?, addresses)?)
            }
            (ProviderKind::ExternalDNS, _) => Arc::new((options.external_dns)(zone, owner, addresses)?),
            _ => return Err(Error::Permanent("this provider needs spec.provider.secretRef".into())),
        })
    }
}

fn reader(zone: &Key) -> Reader {
    Reader::Reconciler(Work::Zone(zone.clone()))
}

fn transient(error: crate::error::Error) -> Error {
    Error::Transient(error.to_string())
}
