//! `pilotage sandbox`: installs Pilotage on the local API servers of `pilotage-sandbox`.
//!
//! The manifests are those of a real install. A sandbox cannot run Pods, so each Deployment is then started as a
//! process.

mod installer;
mod pod;

use std::fs;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use futures::future::try_join_all;
use pilotage_client::Client;
use pilotage_crds::names::{self, DEFAULT_HUB_NAMESPACE};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::{ObjectData, Settings};
use pilotage_sandbox::{GATEWAY_CLASS, HUB, Options, Sandbox};
use serde_json::{Value, json};

use self::installer::Installer;
use self::pod::Pod;
use crate::cluster::{ClusterHandle, RegisterOptions, register_cluster};
use crate::fields::{condition, items};
use crate::flags::between;
use crate::install::{Release, ValueFlags};
use crate::output::{Exit, eprint, shell_quote};
use crate::poll::poll;

const READY_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Start a hub and clusters on loopback, and return once they are ready
    Up(UpArgs),
    /// End every process of a sandbox. Its files stay
    Down {
        /// The sandbox's folder
        #[arg(long)]
        dir: PathBuf,
    },
}

#[derive(clap::Args)]
pub(crate) struct UpArgs {
    /// The folder for kubeconfigs, logs and data
    #[arg(long)]
    dir: PathBuf,
    /// How many clusters to start beside the hub
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = between(0, 100))]
    clusters: usize,
    /// Register the clusters as shared ones, and make the namespace `default` a tenant [default: they are its own]
    #[arg(long)]
    shared: bool,
    /// Give the hub's own cluster a data plane and an agent too, as the cluster `hub`
    #[arg(long)]
    include_hub: bool,
    /// A folder with Gateway API's own CRDs [default: stand-ins that validate nothing]
    #[arg(long, value_name = "DIR")]
    crds: Option<PathBuf>,
    /// End the sandbox when the process with this id ends
    #[arg(long, value_name = "PID")]
    owner: Option<u32>,
    /// A flag for the hub, as in --hub-arg=--lease-period=10s. Repeatable
    #[arg(long = "hub-arg", value_name = "FLAG", allow_hyphen_values = true)]
    hub_args: Vec<String>,
    /// A flag for every agent. Repeatable
    #[arg(long = "agent-arg", value_name = "FLAG", allow_hyphen_values = true)]
    agent_args: Vec<String>,
    /// Start a Redis, for rate limits that the clusters share
    #[arg(long)]
    redis: bool,
    /// Install this chart with helm, which must be on PATH [default: apply what `pilotage manifests` prints]
    #[arg(long, value_name = "PATH")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    values: ValueFlags,
}

pub(crate) async fn run(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Up(args) => up(&args).await?,
        Command::Down { dir } => {
            eprint(if Sandbox::down(&dir)? { "the sandbox has ended" } else { "no sandbox is running there" })
        }
    }
    Ok(Exit::Success)
}

async fn up(args: &UpArgs) -> anyhow::Result<()> {
    let options = Options {
        dir: args.dir.clone(),
        clusters: args.clusters,
        hub_serves: args.include_hub,
        crds: args.crds.clone(),
        owner: args.owner,
    };
    let (release, installer) = (&hub_release(args)?, &Installer::new(args.chart.as_deref())?);
    eprint("starting the API servers and data planes");
    let sandbox = Sandbox::up_with(options, |sandbox| async move {
        eprint("starting the hub and the agents");
        let hub = Client::connect(Some(&sandbox.kubeconfig(HUB)), None).await?;
        let install = SandboxInstall { sandbox: &sandbox, hub, release, installer, args };
        install.start_hub().await?;
        if args.redis {
            install.start_redis().await?;
        }
        if args.shared {
            let default = ObjectId::new(Kind::Namespace, Key::global("default"));
            install.hub.merge(&default, &json!({"metadata": {"labels": {names::TENANT: "true"}}})).await?;
        }
        let members = sandbox.cluster_names().into_iter().chain(args.include_hub.then(|| HUB.to_owned()));
        try_join_all(members.map(|name| install.start_agent(name))).await.map(drop)
    });
    let sandbox = sandbox.await?;
    let kubectl = Sandbox::kubectl().unwrap_or_else(|| "kubectl".into());
    eprint(format_args!(
        "the sandbox is ready. Give Gateways the class {}, and the port {} for HTTP or {} for HTTPS\n\
         {} --kubeconfig {} get gatewayclass\n\
         pilotage sandbox down --dir {}",
        release.name,
        sandbox.http_port(),
        sandbox.https_port(),
        shell_quote(&kubectl),
        shell_quote(&sandbox.kubeconfig(HUB)),
        shell_quote(&args.dir),
    ));
    Ok(())
}

fn hub_release(args: &UpArgs) -> anyhow::Result<Release> {
    // A sandbox has a single user, so it needs no domain grants. It has no Service to drain, so the hub need not
    // linger.
    let mut layers = vec![json!({
        "gatewayClass": {"parameters": {"downstreamClass": GATEWAY_CLASS}},
        "hub": {"requireDomainGrants": false, "linger": ""},
    })];
    layers.extend(args.values.layers()?);
    let requested = Release::new(DEFAULT_HUB_NAMESPACE, layers)?;
    let own = [json!("--allow-loopback"), json!("--only-loopback")];
    let extra_args = [&own, items(&requested.values["hub"]["extraArgs"])].concat();
    let last = json!({"role": "hub", "hub": {"extraArgs": extra_args}});
    Release::new(DEFAULT_HUB_NAMESPACE, [requested.layers, vec![last]].concat())
}

struct SandboxInstall<'a> {
    sandbox: &'a Sandbox,
    hub: Client,
    /// The hub's release.
    release: &'a Release,
    installer: &'a Installer,
    args: &'a UpArgs,
}

impl SandboxInstall<'_> {
    async fn start_hub(&self) -> anyhow::Result<()> {
        let Self { sandbox, hub, release, .. } = self;
        self.installer.install(sandbox, HUB, hub, release).await?;
        for definition in pilotage_crds::definitions().iter().filter_map(ObjectId::of) {
            self.wait_for(&definition, |definition| is_condition_true(definition, "Established")).await?;
        }
        // The CRDs are already installed. This call makes the garbage collector notice them.
        sandbox.install_hub_crds(&[]).await?;

        let pod = Pod { sandbox, name: HUB, metrics: sandbox.metrics_address() };
        pod.start(hub, &release.deployment(), &self.args.hub_args).await?;
        let authority = ObjectId::new(Kind::Secret, Key::new(&release.namespace, names::CA_SECRET));
        let authority = self.wait_for(&authority, |_| true).await.context("the hub did not start")?;
        fs::write(sandbox.ca_file(), ObjectData::of(&authority).get("tls.crt").unwrap_or_default())?;
        for id in release.objects().iter().filter_map(ObjectId::of) {
            if id.kind == Kind::GatewayClass {
                self.wait_for(&id, |class| is_condition_true(class, "Accepted")).await?;
            } else if id.kind == Kind::ValidatingWebhookConfiguration {
                self.wait_for(&id, |configuration| configuration["webhooks"].is_array()).await?;
            }
        }
        Ok(())
    }

    async fn start_redis(&self) -> anyhow::Result<()> {
        let fields = json!({"stringData": {"URL": self.sandbox.start_redis().await?}});
        for namespace in ["default", DEFAULT_HUB_NAMESPACE] {
            let secret = ObjectId::new(Kind::Secret, Key::new(namespace, Settings::default().redis_secret));
            self.hub.apply(&secret.manifest_with(fields.clone()), true).await?;
        }
        Ok(())
    }

    async fn start_agent(&self, name: String) -> anyhow::Result<()> {
        let sandbox = self.sandbox;
        let cluster = Client::connect(Some(&sandbox.kubeconfig(&name)), None).await?;
        let settings = Settings { controller_name: self.release.controller_name(), ..Settings::default() };
        let namespace = if self.args.shared { DEFAULT_HUB_NAMESPACE } else { "default" };
        let handle = ClusterHandle { hub: self.hub.clone(), settings, key: Key::new(namespace, &name) };
        let release = handle.agent_release(DEFAULT_HUB_NAMESPACE, self.release.layers.clone())?;
        let options = RegisterOptions { labels: [].into(), hub_url: None, hub_ca: None, timeout: READY_TIMEOUT };
        for object in register_cluster(&handle, &options, &release).await? {
            cluster.apply(&object, true).await?;
        }
        self.installer.install(sandbox, &name, &cluster, &release).await?;

        let address = sandbox.address(&name).context("a cluster has an address")?;
        let metrics = SocketAddr::from((address, sandbox.metrics_address().port()));
        let pod = Pod { sandbox, name: &format!("{name}-agent"), metrics };
        let mut flags = self.args.agent_args.clone();
        let mut own = vec!["--allow-loopback".to_owned(), "--only-loopback".to_owned()];
        if release.values["agent"]["dns"]["enabled"] == true {
            own.push(format!("--dns-listen={address}:{}", sandbox.dns_address().port()));
            own.push(format!("--name-server-address={address}"));
        }
        own.retain(|own| flags.iter().all(|flag| flag.split('=').next() != own.split('=').next()));
        flags.extend(own);
        pod.start(&cluster, &release.deployment(), &flags).await?;
        let lease = self.wait_for(&handle.lease().await?, |lease| lease["spec"]["renewTime"].is_string()).await;
        lease.map(drop).with_context(|| format!("the agent of {name} did not start"))
    }

    /// Waits until an object exists on the hub and is ready.
    async fn wait_for(&self, id: &ObjectId, is_ready: impl Fn(&Value) -> bool) -> anyhow::Result<Value> {
        let ready = poll(READY_TIMEOUT, async || {
            self.sandbox.check_running()?;
            Ok(self.hub.get(id).await?.filter(&is_ready))
        });
        let logs = self.sandbox.log(HUB).with_file_name("");
        ready.await?.with_context(|| format!("{id} did not become ready; see the logs in {}", logs.display()))
    }
}

fn is_condition_true(object: &Value, kind: &str) -> bool {
    condition(object, kind)["status"] == "True"
}
