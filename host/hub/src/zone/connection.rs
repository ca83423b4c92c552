//! The way to one zone's provider.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use pilotage_crds::{Key, Kind, ManagedZoneStatus, ObjectId, ProviderKind, ZoneProvider};
use pilotage_dns::{
    Content, Error, ExternalDns, Provider, Report, Rfc2136, Rfc2136Config, Route53, Route53Config, ZoneInfo,
};
use pilotage_planner::{Source, Zone};
use pilotage_telemetry::{Counter, Histogram};
use tracing::Instrument;

use crate::Hub;
use crate::issuer::installation;

static CALLS: Counter<3> =
    Counter::new("pilotage_provider_calls", "Calls to DNS providers", ["provider", "call", "result"]);
static TIME: Histogram<1> =
    Histogram::seconds("pilotage_provider_seconds", "The time of one call to a DNS provider", ["provider"]);

/// A provider with its zone in place.
#[derive(Clone)]
pub(crate) struct Connection {
    pub(super) provider: Arc<dyn Provider>,
    pub(super) info: ZoneInfo,
    pub(super) kind: ProviderKind,
    uid: String,
    owner: String,
    spec: ZoneProvider,
    secret: Option<Arc<Source>>,
    /// The last content that the provider took in full, when, and what it said.
    pub(super) settled: Option<Arc<(Content, Instant, Report)>>,
    /// On a standby: since when each host that a gateway claims has had no DNSRecord.
    pub(super) unrecorded: BTreeMap<String, Instant>,
}

impl Connection {
    pub(crate) fn is_embedded(&self) -> bool {
        self.kind == ProviderKind::Embedded
    }
}

/// Counts, times and traces a call to a provider, which may take many requests.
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
        _ => "other",
    };
    let started = Instant::now();
    let result = work.instrument(tracing::info_span!("provider", provider, call)).await;
    TIME.time([provider], started.elapsed());
    CALLS.add([provider, call, if result.is_ok() { "done" } else { "error" }], 1);
    result
}

/// Connects, unless the last connection is still good. That one also outlives its Secret, since in
/// a namespace that is being deleted the credentials may go first.
pub(super) async fn connect(
    hub: &Hub,
    id: &ObjectId,
    zone: &Zone,
    uid: &str,
    status: &ManagedZoneStatus,
) -> Result<Connection, Error> {
    let spec = &zone.spec.provider;
    let secret_id =
        spec.secret_ref.as_ref().map(|secret| ObjectId::new(Kind::Secret, Key::new(&id.key.namespace, &secret.name)));
    let secret = hub.fetch_only(id, secret_id.as_ref()).await.map_err(|error| Error::Transient(error.to_string()))?;
    let mut owner = hub.instance.zone_owner(&zone.key);
    // The others keep their records in this hub's cluster, where no other installation can have this owner.
    if matches!(spec.kind, ProviderKind::Route53 | ProviderKind::RFC2136) {
        let installation = installation::id(hub).await.map_err(|error| Error::Transient(error.to_string()))?;
        owner = pilotage_dns::owner_in(&owner, &installation);
    }
    let last = hub.state.lock().zones.get(&id.key).filter(|last| last.uid == uid && last.owner == owner).cloned();
    let is_deleting = hub.state.lock().catalog.zones().get(&id.key).is_some_and(|stored| stored.meta.deleting);
    let is_same = |last: &Connection| {
        last.spec == *spec && last.secret.as_ref().map(Arc::as_ptr) == secret.as_ref().map(Arc::as_ptr)
    };
    if let Some(last) = last.filter(|last| is_same(last) || (is_deleting && secret.is_none())) {
        return Ok(last);
    }
    let data = match (&secret_id, &secret) {
        (Some(id), None) => {
            return Err(Error::Permanent(format!("the Secret {} does not exist; create it", id.key.name)));
        }
        (_, secret) => secret.as_ref().map(|secret| secret.data()),
    };
    let provider = provider(hub, zone, &owner, data).await?;
    let ensured = provider.ensure_zone(spec.id.as_deref().or(status.id.as_deref()), spec.id.is_some());
    let (info, uid) = (measured(spec.kind, "ensure", ensured).await?, uid.to_owned());
    let connection = Connection {
        provider,
        info,
        kind: spec.kind,
        uid,
        owner,
        spec: spec.clone(),
        secret,
        settled: None,
        unrecorded: BTreeMap::new(),
    };
    hub.state.lock().zones.insert(id.key.clone(), connection.clone());
    Ok(connection)
}

async fn provider(
    hub: &Hub,
    zone: &Zone,
    owner: &str,
    secret: Option<&BTreeMap<String, Vec<u8>>>,
) -> Result<Arc<dyn Provider>, Error> {
    let (domain, options) = (zone.domain(), &hub.options);
    let is_admins = zone.key.namespace == options.settings.hub_namespace;
    Ok(match (zone.spec.provider.kind, secret) {
        (ProviderKind::Embedded, _) => {
            let off = || {
                Error::Permanent(
                    "the hub's name server is off; start the hub with --dns-listen, or use another provider".into(),
                )
            };
            let name_servers = if options.name_servers.is_empty() {
                vec![format!("ns.{domain}")]
            } else {
                options.name_servers.clone()
            };
            Arc::new(options.dns_server.as_ref().ok_or_else(off)?.provider(
                domain,
                owner,
                &name_servers,
                &options.name_server_addresses,
            )?)
        }
        (ProviderKind::Route53, Some(secret)) => {
            Arc::new(Route53::new(domain, owner, &Route53Config::from_secret(secret)?, options.addresses)?)
        }
        (ProviderKind::Route53, None) if is_admins => Arc::new(Route53::with_ambient_credentials(domain, owner).await?),
        (ProviderKind::RFC2136, Some(secret)) => {
            Arc::new(Rfc2136::new(domain, owner, &Rfc2136Config::from_secret(secret)?, options.addresses)?)
        }
        (ProviderKind::ExternalDNS, _) => Arc::new(ExternalDns::new(
            domain,
            owner,
            hub.client.clone(),
            &zone.key.namespace,
            &zone.spec.provider,
            options.addresses,
        )?),
        _ => return Err(Error::Permanent("this provider needs spec.provider.secretRef".into())),
    })
}

/// Forgets a zone. The embedded server stops answering for it; other providers keep what they have.
pub(super) async fn disconnect(hub: &Hub, id: &ObjectId) {
    let connection = {
        let mut state = hub.state.lock();
        state.sources.release(id, |_| false);
        state.zones.remove(&id.key)
    };
    if let Some(connection) = connection.filter(Connection::is_embedded)
        && let Err(error) = connection.provider.delete_zone(&connection.info.id).await
    {
        tracing::warn!(zone = %id.key, %error, "is still served");
    }
}
