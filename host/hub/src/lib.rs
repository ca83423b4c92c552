//! The hub: gathers, calls the planner, applies.
//!
//! ```text
//! watches ─► State ─► queue ─┬─ gateway: decision, DNSRecords, Deliveries, labels, status
//!              ▲             ├─ mailbox: namespace, RBAC, the agent's liveness
//!              │             ├─ zone, certificate: the DNS provider, the issuer
//!              │             ├─ class, policy: status
//!              └─ own writes └─ plugin: load, status
//! ```
//!
//! Nothing is reconciled until every kind has been listed once, and nothing that matters lives only
//! in memory: the process can be killed at any point. Of several replicas, one leads; `role` says what
//! the others do.

mod burst;
mod class;
mod election;
mod gateway;
mod issuer;
mod kinds;
mod mailbox;
mod metered;
mod metrics;
mod plugin;
mod policy;
mod queue;
mod role;
mod runner;
mod sources;
mod state;
mod tenant;
mod webhook;
mod writes;
mod zone;

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use pilotage_client::{Client, Fence, Update};
use pilotage_crds::names::{self, Instance};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_dns::{AddressPolicy, Prober, Server};
use pilotage_engine::cel::Cel;
use pilotage_engine::wasm::Loader;
use pilotage_planner::Settings;
use tokio::sync::{Notify, watch};

pub use crate::class::CLASS_FINALIZER;
pub use crate::election::leader_lease;
use crate::metered::MeteredCel;
pub use crate::plugin::PluginOptions;
use crate::queue::Queue;
use crate::role::Role;
use crate::runner::Runner;
use crate::state::State;
pub use crate::webhook::WebhookOptions;

/// How a hub runs.
#[non_exhaustive]
pub struct Options {
    /// What bears on decisions.
    pub settings: Settings,
    /// Runs tenants' CEL.
    cel: MeteredCel,
    /// Loads tenants' plugins.
    loader: Loader,
    /// How long an agent may be silent before its cluster takes no new gateways.
    pub lease_period: Duration,
    /// How long a cluster whose Secret has vanished keeps its gateways.
    pub deregistration_grace: Duration,
    /// How long an issued certificate is kept once no gateway uses it.
    pub certificate_retention: Duration,
    /// The embedded name server, if it is on.
    pub dns_server: Option<Server>,
    /// The hostnames by which the world reaches that server.
    pub name_servers: Vec<String>,
    /// The addresses of those that lie in an embedded zone.
    pub name_server_addresses: Vec<std::net::IpAddr>,
    /// How often to check the records at outside providers.
    pub dns_resync: Duration,
    /// Which addresses tenants can make the hub dial.
    pub addresses: AddressPolicy,
    /// The most probes that are under way at once.
    pub max_probes: usize,
    /// How long a certificate of the embedded CA lasts.
    pub certificate_lifetime: Duration,
    /// Where plugins may come from, and how many.
    pub plugins: PluginOptions,
    /// The admission webhook, if it is on.
    pub webhook: Option<WebhookOptions>,
    /// The ClusterRole that an agent gets within its mailbox.
    pub agent_role: String,
    /// This replica's name in the leader's Lease. One that finds it there at its start resumes at once.
    pub identity: String,
    /// How long after the leader's last renewal a standby takes over.
    pub leader_lease: Duration,
    /// How long to go on answering DNS and the webhook after handing over.
    pub linger: Duration,
}

impl Options {
    /// The default options, with the name server off.
    pub fn new(settings: Settings, cel: Cel, loader: Loader) -> Self {
        Self {
            settings,
            cel: MeteredCel(cel),
            loader,
            lease_period: Duration::from_secs(90),
            deregistration_grace: Duration::from_secs(60 * 60),
            certificate_retention: Duration::from_secs(7 * 24 * 60 * 60),
            dns_server: None,
            name_servers: Vec::new(),
            name_server_addresses: Vec::new(),
            dns_resync: Duration::from_secs(60),
            addresses: AddressPolicy::default(),
            max_probes: 512,
            certificate_lifetime: Duration::from_secs(90 * 24 * 60 * 60),
            plugins: PluginOptions::default(),
            webhook: None,
            agent_role: names::AGENT.into(),
            identity: format!("hub-{:08x}", fastrand::u32(..)),
            leader_lease: Duration::from_secs(15),
            linger: Duration::ZERO,
        }
    }
}

/// Why a reconcile has to be tried again.
#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Api(#[from] pilotage_client::Error),
    #[error("{0}")]
    Other(String),
}

/// When to look at an object again, if nothing else prompts it.
type Outcome = Result<Option<Duration>, Error>;

struct Hub {
    /// It writes only while the fence is open.
    client: Client,
    fence: Fence,
    role: watch::Sender<Role>,
    /// Tells `gather` that a term has begun.
    elected: Notify,
    options: Options,
    instance: Instance,
    state: Mutex<State>,
    queue: Queue,
    /// Compiling takes seconds, so plugins have a queue of their own.
    plugin_queue: Queue,
    /// So do calls to DNS providers.
    zone_queue: Queue,
    /// Its one permit is for writing a large Delivery, whose answer takes many times its size.
    large_writes: tokio::sync::Semaphore,
    /// Held while the CA and the installation's id are being made.
    founding: tokio::sync::Mutex<()>,
    runner: Runner,
    prober: Prober<Key>,
}

/// Runs the hub until `stop`, when it hands over to a standby.
pub async fn run(client: Client, options: Options, stop: impl Future<Output = ()>) {
    let (instance, fence) = (options.settings.instance(), Fence::default());
    let client = client.managed_by(&instance.field_manager()).sparing();
    let (prober, mut verdicts) = Prober::new(options.addresses, options.max_probes);
    let hub = Arc::new(Hub {
        zone_queue: Queue::new(32, 4),
        prober,
        client: client.behind(&fence),
        state: Mutex::new(State::new(options.settings.clone())),
        queue: Queue::new(64, 8),
        plugin_queue: Queue::new(2, 1),
        runner: Runner::default(),
        large_writes: tokio::sync::Semaphore::new(1),
        founding: tokio::sync::Mutex::default(),
        role: watch::Sender::new(Role::Starting),
        elected: Notify::new(),
        fence,
        options,
        instance,
    });
    hub.report_readiness();
    metrics::export(&hub);
    let fail_over = async {
        while let Some(gateway) = verdicts.recv().await {
            hub.queue.add(ObjectId::new(Kind::Gateway, gateway));
        }
    };
    let reconcile = |id| role::reconcile(hub.clone(), id);
    let work = async {
        tokio::join!(
            hub.gather(),
            hub.end_bursts(),
            fail_over,
            webhook::run(&hub),
            hub.zone_queue.run(reconcile),
            hub.queue.run(reconcile),
            hub.plugin_queue.run(reconcile)
        )
    };
    let life = async {
        election::run(&hub, &client, stop).await;
        tokio::time::sleep(hub.options.linger).await;
    };
    tokio::select! {
        _ = work => {}
        () = life => {}
    }
}

impl Hub {
    fn observe(&self, kind: Kind, update: Update) {
        let affected = self.state.lock().observe(kind, update);
        self.enqueue(affected);
    }

    fn enqueue(&self, ids: impl IntoIterator<Item = ObjectId>) {
        for id in ids {
            match id.kind {
                Kind::Plugin => self.plugin_queue.add(id),
                Kind::ManagedZone => self.zone_queue.add(id),
                _ => self.queue.add(id),
            }
        }
    }
}
