//! `pilotage sandbox`: installs Pilotage on the local API servers of `pilotage-sandbox`.
//!
//! The install is a real one. No Pod can run here, so each Deployment is then started as a process.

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
use pilotage_planner::{Settings, Source};
use pilotage_sandbox::{GATEWAY_CLASS, HUB, Options, Sandbox};
use serde_json::{Value, json};

use self::installer::Installer;
use self::pod::Pod;
use crate::cluster::{Enrolment, Handle, enrol};
use crate::fields::{condition, items};
use crate::flags::between;
use crate::install::{Release, ValueFlags};
use crate::output::{Answer, shell_word, tell};
use crate::poll::poll;

const PATIENCE: Duration = Duration::from_secs(120);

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

pub(crate) async fn run(command: Command) -> anyhow::Result<Answer> {
    match command {
        Command::Up(args) => up(&args).await?,
        Command::Down { dir } => {
            tell(if Sandbox::down(&dir)? { "the sandbox has ended" } else { "no sandbox is running there" })
        }
    }
    Ok(Answer::Yes)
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
    tell("starting the API servers and data planes");
    let sandbox = Sandbox::up_with(options, |sandbox| async move {
        tell("starting the hub and the agents");
        let hub = Client::connect(Some(&sandbox.kubeconfig(HUB)), None).await?;
        let setup = Setup { sandbox: &sandbox, hub, release, installer, args };
        setup.start_hub().await?;
        if args.redis {
            setup.start_redis().await?;
        }
        if args.shared {
            let default = ObjectId::new(Kind::Namespace, Key::global("default"));
            setup.hub.merge(&default, &json!({"metadata": {"labels": {names::TENANT: "true"}}})).await?;
        }
        let members = sandbox.cluster_names().into_iter().chain(args.include_hub.then(|| HUB.to_owned()));
        try_join_all(members.map(|name| setup.start_agent(name))).await.map(drop)
    });
    let sandbox = sandbox.await?;
    let kubectl = Sandbox::kubectl().unwrap_or_else(|| "kubectl".into());
    tell(format_args!(
        "the sandbox is ready. Give Gateways the class {}, and the port {} for HTTP or {} for HTTPS\n\
         {} --kubeconfig {} get gatewayclass\n\
         pilotage sandbox down --dir {}",
        release.name,
        sandbox.http_port(),
        sandbox.https_port(),
        shell_word(&kubectl),
        shell_word(&sandbox.kubeconfig(HUB)),
        shell_word(&args.dir),
    ));
    Ok(())
}

fn hub_release(args: &UpArgs) -> anyhow::Result<Release> {
    // There is one user, so nobody to keep out of a domain; and no Service, so none to linger for.
    let mut layers = vec![json!({
        "gatewayClass": {"parameters": {"downstreamClass": GATEWAY_CLASS}},
        "hub": {"requireDomainGrants": false, "linger": ""},
    })];
    layers.extend(args.values.layers()?);
    let wished = Release::new(DEFAULT_HUB_NAMESPACE, layers)?;
    let own = [json!("--allow-loopback"), json!("--only-loopback")];
    let extra_args = [&own, items(&wished.values["hub"]["extraArgs"])].concat();
    let last = json!({"role": "hub", "hub": {"extraArgs": extra_args}});
    Release::new(DEFAULT_HUB_NAMESPACE, [wished.layers, vec![last]].concat())
}

struct Setup<'a> {
    sandbox: &'a Sandbox,
    hub: Client,
    /// The hub's.
    release: &'a Release,
    installer: &'a Installer,
    args: &'a UpArgs,
}

impl Setup<'_> {
    async fn start_hub(&self) -> anyhow::Result<()> {
        let Self { sandbox, hub, release, .. } = self;
        self.installer.install(sandbox, HUB, hub, release).await?;
        for definition in pilotage_crds::definitions().iter().filter_map(ObjectId::of) {
            self.wait_for(&definition, |definition| holds(definition, "Established")).await?;
        }
        // They are there already; this has the garbage collector notice them.
        sandbox.install_hub_crds(&[]).await?;

        let pod = Pod { sandbox, name: HUB, metrics: sandbox.metrics_address() };
        pod.start(hub, &release.deployment(), &self.args.hub_args).await?;
        let authority = ObjectId::new(Kind::Secret, Key::new(&release.namespace, names::CA_SECRET));
        let authority = self.wait_for(&authority, |_| true).await.context("the hub did not start")?;
        fs::write(sandbox.ca_file(), Source::of(&authority).get("tls.crt").unwrap_or_default())?;
        for id in release.objects().iter().filter_map(ObjectId::of) {
            let is_ready: fn(&Value) -> bool = match id.kind {
                Kind::GatewayClass => |class| holds(class, "Accepted"),
                Kind::ValidatingWebhookConfiguration => |configuration| configuration["webhooks"].is_array(),
                _ => continue,
            };
            self.wait_for(&id, is_ready).await?;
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
        let mut settings = Settings::default();
        settings.controller_name = self.release.controller_name();
        let namespace = if self.args.shared { DEFAULT_HUB_NAMESPACE } else { "default" };
        let handle = Handle { hub: self.hub.clone(), settings, key: Key::new(namespace, &name) };
        let release = handle.agent_release(DEFAULT_HUB_NAMESPACE, self.release.layers.clone())?;
        let enrolment = Enrolment { labels: [].into(), hub_url: None, timeout: PATIENCE };
        for object in enrol(&handle, &enrolment, &release).await? {
            cluster.apply(&object, true).await?;
        }
        self.installer.install(sandbox, &name, &cluster, &release).await?;

        let address = sandbox.address(&name).context("a cluster has an address")?;
        let metrics = SocketAddr::from((address, sandbox.metrics_address().port()));
        let pod = Pod { sandbox, name: &format!("{name}-agent"), metrics };
        pod.start(&cluster, &release.deployment(), &self.args.agent_args).await?;
        let lease = self.wait_for(&handle.lease().await?, |lease| lease["spec"]["renewTime"].is_string()).await;
        lease.map(drop).with_context(|| format!("the agent of {name} did not start"))
    }

    /// Waits for an object on the hub.
    async fn wait_for(&self, id: &ObjectId, is_ready: impl Fn(&Value) -> bool) -> anyhow::Result<Value> {
        let ready = poll(PATIENCE, async || {
            self.sandbox.check_running()?;
            Ok(self.hub.get(id).await?.filter(&is_ready))
        });
        let logs = self.sandbox.log(HUB).with_file_name("");
        ready.await?.with_context(|| format!("{id} did not become ready; see the logs in {}", logs.display()))
    }
}

fn holds(object: &Value, kind: &str) -> bool {
    condition(object, kind)["status"] == "True"
}
