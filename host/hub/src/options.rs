//! What the admin can set on a hub.

use std::net::IpAddr;
use std::time::Duration;

use pilotage_crds::names;
use pilotage_dns::{AddressPolicy, Server};
use pilotage_engine::cel::Cel;
use pilotage_engine::wasm::Loader;
use pilotage_planner::Settings;

use crate::plugin::PluginOptions;
use crate::webhook::WebhookOptions;

/// How a hub runs.
pub struct Options {
    /// The settings that affect the planner's decisions.
    pub settings: Settings,
    /// Runs tenants' CEL.
    pub(crate) cel: Cel,
    /// Loads tenants' plugins.
    pub(crate) loader: Loader,
    /// How long an agent may be silent before its cluster takes no new gateways.
    pub lease_period: Duration,
    /// How long a cluster whose Secret has vanished keeps its gateways.
    pub deregistration_grace: Duration,
    /// How long an issued certificate is kept once no gateway uses it.
    pub certificate_retention: Duration,
    /// The embedded name server, if it is on.
    pub dns_server: Option<Server>,
    /// The hostnames by which resolvers reach the embedded name server.
    pub name_servers: Vec<String>,
    /// The addresses to publish for name servers whose hostname lies in an embedded zone.
    pub name_server_addresses: Vec<IpAddr>,
    /// How often to check the records at outside providers.
    pub dns_resync: Duration,
    /// Which addresses tenants can make the hub dial.
    pub addresses: AddressPolicy,
    /// The most health probes that run at once.
    pub max_probes: usize,
    /// How long a certificate of the embedded CA lasts.
    pub certificate_lifetime: Duration,
    /// Where plugins may come from, and how many a tenant can have.
    pub plugins: PluginOptions,
    /// The admission webhook, if it is on.
    pub webhook: Option<WebhookOptions>,
    /// The ClusterRole that an agent gets within its mailbox.
    pub agent_role: String,
    /// This replica's name in the leader's Lease. A restarted replica that finds its name there leads again at once.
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
            cel,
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
