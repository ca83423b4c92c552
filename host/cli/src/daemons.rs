//! `pilotage hub` and `pilotage agent`: turns their flags into options, and runs them until a signal arrives.

use std::io::{self, IsTerminal};
use std::net::{IpAddr, SocketAddr};

use anyhow::ensure;
use clap::builder::NonEmptyStringValueParser;
use pilotage_agent::NameServerOptions;
use pilotage_crds::{Key, Kind, names};
use pilotage_dns::Server;
use pilotage_telemetry::{Collector, LogFormat, Traces};
use tokio::signal::unix::{SignalKind, signal};

use crate::flags::{Connection, DecisionFlags, Egress, PluginSources, Webhook, between, listen_address, time};
use crate::output::Exit;
use crate::runtime::block_on;

#[derive(clap::Args)]
pub(crate) struct HubArgs {
    /// How long an agent may be silent before its cluster takes no new gateways
    #[arg(long, value_name = "TIME", default_value = "90s", value_parser = time)]
    lease_period: humantime::Duration,
    /// How long a cluster whose Secret has vanished keeps its gateways
    #[arg(long, value_name = "TIME", default_value = "1h", value_parser = time)]
    deregistration_grace: humantime::Duration,
    /// Serve the Embedded zones on this address, over UDP and TCP [default: off]
    #[arg(long, value_name = "[IP]:PORT", value_parser = listen_address)]
    dns_listen: Option<SocketAddr>,
    /// A hostname by which the world reaches the server of --dns-listen. Repeatable [default: ns. and each zone's
    /// domain]
    #[arg(long = "name-server", value_name = "HOSTNAME")]
    name_servers: Vec<String>,
    /// An address of the name servers that lie in their own zone. Repeatable [default: that of --dns-listen, if it is one host's]
    #[arg(long = "name-server-address", value_name = "IP")]
    name_server_addresses: Vec<IpAddr>,
    /// How often to check the records at outside DNS providers
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = time)]
    dns_resync: humantime::Duration,
    /// How long a certificate of the embedded CA lasts, at least 10s. It is renewed after two thirds of that
    #[arg(long, value_name = "TIME", default_value = "90days", value_parser = time)]
    certificate_lifetime: humantime::Duration,
    /// How long an issued certificate is kept once no gateway uses it
    #[arg(long, value_name = "TIME", default_value = "7days", value_parser = time)]
    certificate_retention: humantime::Duration,
    /// The most health probes that are under way at once
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = between(2, 100_000))]
    max_probes: usize,
    /// Do not connect to the addresses that no DNSHealthCheck probes
    #[arg(long)]
    no_default_probes: bool,

    /// The ClusterRole that an agent gets within its mailbox
    #[arg(long, value_name = "NAME", default_value = names::AGENT, value_parser = NonEmptyStringValueParser::new())]
    agent_role: String,
    /// This replica's name in the leader's Lease; no two may share one [default: the host's name]
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    identity: Option<String>,
    /// How long after the leader's last sign of life a standby takes over, at least 1s
    #[arg(long, value_name = "TIME", default_value = "15s", value_parser = time)]
    leader_lease: humantime::Duration,
    /// How long to go on answering DNS and the webhook after SIGTERM [default: not at all]
    #[arg(long, value_name = "TIME", value_parser = time)]
    linger: Option<humantime::Duration>,
    #[command(flatten)]
    egress: Egress,
    #[command(flatten)]
    observability: Observability,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    plugin_sources: PluginSources,
    #[command(flatten)]
    webhook: Webhook,
    #[command(flatten)]
    decisions: DecisionFlags,
}

#[derive(clap::Args)]
pub(crate) struct AgentArgs {
    /// The Secret that `pilotage cluster register` made for this agent
    #[arg(long, value_name = "NAME")]
    credentials: String,
    /// That Secret's namespace [default: the Pod's, or the context's]
    #[arg(short, long)]
    namespace: Option<String>,
    /// How often to tell the hub that the agent is alive
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = time)]
    heartbeat: humantime::Duration,
    /// The age at which to swap the token for a new one
    #[arg(long, value_name = "TIME", default_value = "24h", value_parser = time)]
    renew_token_after: humantime::Duration,
    /// A kind of policy to apply with its Gateway, besides RateLimitPolicy and AuthPolicy. Repeatable
    #[arg(long = "attached-kind", value_name = "KIND.VERSION.GROUP/PLURAL")]
    attached_kinds: Vec<Kind>,
    /// On a shared cluster: serve the Embedded zones on this address, over UDP and TCP [default: off]
    #[arg(long, value_name = "[IP]:PORT", value_parser = listen_address)]
    dns_listen: Option<SocketAddr>,
    /// An IP address or the hostname at which the world reaches that server. Repeatable [default: those of
    /// --dns-service, or that of --dns-listen]
    #[arg(long = "name-server-address", value_name = "ADDRESS", requires = "dns_listen", value_parser = address)]
    name_server_addresses: Vec<String>,
    /// The Service, in the agent's namespace, whose load balancer leads to that server
    #[arg(long, value_name = "NAME", requires = "dns_listen")]
    dns_service: Option<String>,
    #[command(flatten)]
    egress: Egress,
    #[command(flatten)]
    observability: Observability,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Observability")]
struct Observability {
    /// Serve /metrics, /healthz and /readyz on this address [default: off]
    #[arg(long, value_name = "[IP]:PORT", value_parser = listen_address)]
    metrics_listen: Option<SocketAddr>,
    /// How log lines look [default: text on a terminal, and otherwise json]
    #[arg(long, value_name = "FORMAT", value_parser = ["json", "text"])]
    log_format: Option<String>,
    /// Send spans to this collector, as OTLP over HTTP [default: off]
    #[arg(long, value_name = "URL", value_parser = http_url)]
    otlp_endpoint: Option<String>,
}

impl Observability {
    /// Starts logging, tracing and the metrics server. Spans are exported until the returned value is dropped.
    fn start(&self, service: &'static str) -> anyhow::Result<Option<Traces>> {
        #[expect(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but it is the one TLS provider that we link"
        )]
        let _installed_before = rustls::crypto::ring::default_provider().install_default();
        let traces = self.otlp_endpoint.as_ref().map(|url| Traces::to(&Collector { url, service })).transpose()?;
        let is_text = self.log_format.as_ref().map_or_else(|| io::stderr().is_terminal(), |format| format == "text");
        let format = if is_text { LogFormat::Text } else { LogFormat::Json };
        pilotage_telemetry::start_logging("info", format, traces.as_ref());
        if let Some(address) = self.metrics_listen {
            block_on(async { Ok(pilotage_telemetry::serve(address).await?) })?;
        }
        Ok(traces)
    }
}

pub(crate) fn hub(args: HubArgs) -> anyhow::Result<Exit> {
    let _traces = args.observability.start("pilotage-hub")?;
    block_on(run_hub(args))
}

pub(crate) fn agent(args: AgentArgs) -> anyhow::Result<Exit> {
    let _traces = args.observability.start("pilotage-agent")?;
    block_on(run_agent(args))
}

async fn run_hub(args: HubArgs) -> anyhow::Result<Exit> {
    let decisions = &args.decisions;
    let mut options =
        pilotage_hub::Options::new(decisions.settings(), decisions.cel.engine(), decisions.plugins.loader()?);
    options.lease_period = args.lease_period.into();
    options.deregistration_grace = args.deregistration_grace.into();
    options.certificate_retention = args.certificate_retention.into();
    options.name_servers = args.name_servers;
    options.name_server_addresses = args.name_server_addresses;
    if options.name_server_addresses.is_empty() {
        options.name_server_addresses.extend(args.dns_listen.map(|it| it.ip()).filter(|ip| !ip.is_unspecified()));
    }
    options.settings.default_probes = !args.no_default_probes;
    options.dns_resync = args.dns_resync.into();
    options.certificate_lifetime = args.certificate_lifetime.into();
    // Validity is counted in whole seconds, so a shorter-lived certificate would be due for renewal at once.
    ensure!(options.certificate_lifetime.as_secs() >= 10, "--certificate-lifetime must be at least 10s");
    options.agent_role = args.agent_role;
    options.identity = args.identity.or_else(host_name).unwrap_or(options.identity);
    options.leader_lease = args.leader_lease.into();
    // A Lease's duration is a whole number of seconds.
    ensure!(options.leader_lease.as_secs() >= 1, "--leader-lease must be at least 1s");
    options.linger = args.linger.map(Into::into).unwrap_or_default();
    options.plugins = args.plugin_sources.options()?;
    options.webhook = args.webhook.options().await?;
    options.max_probes = args.max_probes;
    options.addresses = args.egress.policy();
    if let Some(address) = args.dns_listen {
        options.dns_server = Some(Server::bind(address).await?);
    }
    pilotage_hub::run(args.connection.connect().await?, options, shutdown_signal()?).await;
    Ok(Exit::Success)
}

async fn run_agent(args: AgentArgs) -> anyhow::Result<Exit> {
    let cluster = args.connection.connect().await?;
    let namespace = args.namespace.as_deref().unwrap_or(cluster.default_namespace());
    let mut options = pilotage_agent::Options::new(Key::new(namespace, args.credentials));
    options.heartbeat = args.heartbeat.into();
    options.attached_kinds = args.attached_kinds;
    options.renew_after = args.renew_token_after.into();
    options.addresses = args.egress.policy();
    if let Some(listen) = args.dns_listen {
        let (mut addresses, service) = (args.name_server_addresses, args.dns_service);
        if addresses.is_empty() && service.is_none() {
            ensure!(
                !listen.ip().is_unspecified(),
                "say where resolvers reach the name server: pass --name-server-address or --dns-service"
            );
            addresses.push(listen.ip().to_string());
        }
        options.name_server = Some(NameServerOptions { server: Server::bind(listen).await?, addresses, service });
    }
    // The agent keeps nothing important in memory, so it can stop at once.
    tokio::select! {
        () = pilotage_agent::run(cluster, options) => {}
        () = shutdown_signal()? => {}
    }
    Ok(Exit::Success)
}

/// Installs the signal handlers, and returns a future that completes at the first SIGTERM or SIGINT.
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

fn host_name() -> Option<String> {
    let name = std::fs::read_to_string("/proc/sys/kernel/hostname").ok().or_else(|| std::env::var("HOSTNAME").ok());
    name.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty())
}

fn address(text: &str) -> Result<String, String> {
    pilotage_model::address::parse_list(text).map(|addresses| Vec::from_iter(addresses).join(","))
}

fn http_url(text: &str) -> Result<String, String> {
    let url = url::Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    url.map(String::from).ok_or_else(|| "give the URL for OTLP over HTTP, as in http://collector:4318".to_owned())
}
