//! `pilotage cluster register`: creates a cluster's Secret and account on the hub, and the manifests of its agent.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use pilotage_agent::Credentials;
use pilotage_client::{ApiServerAddress, Client};
use pilotage_crds::{Kind, names};
use pilotage_model::label::check_label;
use pilotage_planner::Registration;
use serde_json::{Value, json};

use super::access::lease;
use super::{ClusterArgs, ClusterHandle};
use crate::flags::{pair, time};
use crate::install::{Release, ValueFlags, namespace};
use crate::output::{Exit, documents, eprint, print};
use crate::poll::poll;

/// How long to wait for a URL that perhaps only the cluster can reach.
const HUB_URL_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Labels for policies to select by, as KEY=VALUE,... Repeatable
    #[arg(short, long = "label", value_name = "KEY=VALUE", value_delimiter = ',', value_parser = label)]
    labels: Vec<(String, String)>,
    /// Apply the agent's manifests to this context instead of printing them
    #[arg(long, value_name = "NAME")]
    cluster_context: Option<String>,
    /// Apply the agent's manifests through this kubeconfig instead of printing them
    #[arg(long, value_name = "FILE")]
    cluster_kubeconfig: Option<PathBuf>,
    /// The hub's API server as the cluster reaches it [default: as in the kubeconfig]
    #[arg(long, value_name = "URL")]
    hub_url: Option<String>,
    /// A PEM file with the CA of that URL [default: as in the kubeconfig]
    #[arg(long, value_name = "FILE", requires = "hub_url")]
    hub_ca: Option<PathBuf>,
    /// The agent's namespace in the cluster
    #[arg(long, value_name = "NAMESPACE", default_value = names::DEFAULT_HUB_NAMESPACE)]
    agent_namespace: String,
    /// The agent's image; without a tag, this version is the tag [default: the chart's]
    #[arg(long)]
    image: Option<String>,
    /// A further kind of policy that the agent applies, as for the hub. Repeatable
    #[arg(long = "attached-kind", value_name = "KIND.VERSION.GROUP/PLURAL")]
    attached_kinds: Vec<String>,
    /// Make only the agent's Secret, and leave the rest to the Helm chart
    #[arg(long, conflicts_with_all = ["image", "attached_kinds", "files", "assignments"])]
    credentials_only: bool,
    /// How long to wait for the hub to open the mailbox
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = time)]
    timeout: humantime::Duration,
    #[command(flatten)]
    target: ClusterArgs,
    #[command(flatten)]
    values: ValueFlags,
}

/// How a cluster is to be registered.
pub(crate) struct RegisterOptions<'a> {
    pub(crate) labels: BTreeMap<String, String>,
    pub(crate) hub_url: Option<&'a str>,
    /// The CA of `hub_url`, as PEM.
    pub(crate) hub_ca: Option<String>,
    pub(crate) timeout: Duration,
}

impl ClusterHandle {
    /// Returns the ID that distinguishes this agent from other agents in the same cluster. The agent computes the same
    /// ID, and labels Ingresses with it.
    pub(super) fn agent_id(&self) -> String {
        names::digest([&self.settings.controller_name, &self.key.namespace, &self.key.name])[..10].to_owned()
    }

    /// Returns the release that installs the cluster's agent. Its name stays the same when the cluster is registered
    /// again, and differs between hubs and tenants, so that several agents can share a cluster.
    pub(crate) fn agent_release(&self, namespace: &str, mut layers: Vec<Value>) -> anyhow::Result<Release> {
        layers
            .push(json!({"role": "agent", "agent": {"credentials": format!("{}-{}", names::AGENT, self.agent_id())}}));
        Release::new(namespace, layers)
    }
}

fn label(text: &str) -> Result<(String, String), String> {
    let (key, value) = pair(text)?;
    if key == names::CLUSTER && value != "true" {
        return Err("that would deregister the cluster; for that, use `pilotage cluster remove`".into());
    }
    check_label(&key, &value).map(|()| (key, value))
}

pub(super) async fn run(args: Args) -> anyhow::Result<Exit> {
    let handle = args.target.open().await?;
    ensure!(args.hub_url.as_ref().is_none_or(|url| url.starts_with("https://")), "--hub-url must start with https://");
    // Connect first, so that a mistyped context changes nothing on the hub.
    let cluster = match (&args.cluster_kubeconfig, &args.cluster_context) {
        (None, None) => None,
        (file, context) => {
            let file = file.as_ref().or(args.target.connection.kubeconfig.as_ref());
            Some(
                Client::connect(file.map(PathBuf::as_path), context.as_deref())
                    .await
                    .context("cannot reach the cluster")?,
            )
        }
    };
    let mut layers = args.values.layers()?;
    if let Some(image) = args.image {
        layers.push(json!({"image": image}));
    }
    if !args.attached_kinds.is_empty() {
        layers.push(json!({"attachedKinds": args.attached_kinds}));
    }
    let release = handle.agent_release(&args.agent_namespace, layers)?;
    let options = RegisterOptions {
        labels: args.labels.into_iter().collect(),
        hub_url: args.hub_url.as_deref(),
        hub_ca: args.hub_ca.as_deref().map(read_ca).transpose()?,
        timeout: args.timeout.into(),
    };
    let mut manifests = Vec::from(register_cluster(&handle, &options, &release).await?);
    if !args.credentials_only {
        manifests.extend(release.objects());
    }
    if let Some(cluster) = cluster {
        for manifest in &manifests {
            cluster.apply(manifest, true).await.context("cannot install the agent")?;
        }
        let installed = if args.credentials_only { "agent's Secret is in place" } else { "agent is installed" };
        eprint(format_args!("{} is registered, and its {installed}", handle.key));
    } else {
        print(&documents(&manifests))?;
        eprint(format_args!(
            "{} is registered. Apply these manifests to it; they hold a token, so do not commit them",
            handle.key
        ));
    }
    let server = &handle.hub.endpoint().server;
    if args.hub_url.is_none() && is_loopback(server) {
        eprint(format_args!(
            "warning: the agent is to call the hub at {server}, which no Pod can reach; unless this is a sandbox, run \
             this again with --hub-url"
        ));
    }
    if args.credentials_only {
        let Release { name, namespace, .. } = release;
        eprint(format_args!(
            "next, install the chart there with\n-n {namespace} --set role=agent --set agent.credentials={name}"
        ));
    }
    Ok(Exit::Success)
}

fn read_ca(file: &Path) -> anyhow::Result<String> {
    let named = || format!("{} (--hub-ca)", file.display());
    let pem = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", named()))?;
    let start =
        pem.find("-----BEGIN CERTIFICATE-----").with_context(|| format!("{} has no PEM certificate", named()))?;
    ensure!(!pem.contains("PRIVATE KEY"), "{} has a private key; give only the CA's certificate", named());
    Ok(pem[start..].to_owned())
}

fn is_loopback(server: &str) -> bool {
    url::Url::parse(server).is_ok_and(|url| match url.host() {
        Some(url::Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
        Some(url::Host::Ipv6(ip)) => ip.is_loopback(),
        host => host == Some(url::Host::Domain("localhost")),
    })
}

/// Returns a client with the agent's token. It calls the hub as the agent will, unless only the cluster can reach that URL.
async fn connect_as_agent(handle: &ClusterHandle, hub: &ApiServerAddress, token: &str) -> anyhow::Result<Client> {
    let agent = Client::with_token(hub, token).await?;
    let why = match tokio::time::timeout(HUB_URL_TIME, agent.server_version()).await {
        _ if hub == handle.hub.endpoint() => return Ok(agent),
        Ok(Err(error)) if error.is_unreachable() => error.to_string(),
        Ok(_) => return Ok(agent),
        Err(_) => "there is no answer".to_owned(),
    };
    eprint(format_args!("warning: {} cannot be tried from here ({why}); check --hub-url and --hub-ca", hub.server));
    Ok(Client::with_token(handle.hub.endpoint(), token).await?)
}

/// Registers a cluster. Returns the objects that must exist before the agent's release is installed: its Namespace, and
/// the Secret with its token.
pub(crate) async fn register_cluster(
    handle: &ClusterHandle,
    options: &RegisterOptions<'_>,
    release: &Release,
) -> anyhow::Result<[Value; 2]> {
    let mut secret = ensure_secret(handle, &options.labels).await?;
    let mut hub = handle.hub.endpoint().clone();
    hub.server = options.hub_url.map_or(hub.server, str::to_owned);
    if let Some(ca) = &options.hub_ca {
        (hub.ca, hub.tls_server_name) = (Some(ca.clone()), None);
    }
    // The URL that has last refused the token. A new account may be unknown for a moment, so this is no error at once.
    let mut refused_at = None;
    // The mailbox, the token and the client of the account. They are made again only if the mailbox changes.
    let mut account: Option<(String, String, Client)> = None;
    let opened = poll(options.timeout, async || {
        let mailbox = mailbox_of(handle, &secret)?;
        let (_, token, agent) = match &mut account {
            Some(account) if account.0 == mailbox => account,
            account => {
                handle.create_account(&mailbox).await?;
                let token = handle.agent_token(&mailbox).await?;
                let agent = connect_as_agent(handle, &hub, &token).await?;
                account.insert((mailbox.clone(), token, agent))
            }
        };
        // Reading the Lease as the agent proves that its token and access work, and needs no permission that a tenant
        // lacks.
        match agent.get(&lease(&mailbox)).await {
            Ok(Some(_)) => return Ok(Some((mailbox, token.clone()))),
            Err(error) if !error.is_denied() => return Err(error.into()),
            answer => {
                let is_refused = answer.is_err_and(|error| error.is_unauthenticated());
                refused_at = is_refused.then(|| agent.endpoint().server.clone());
            }
        }
        // Read the Secret again: if it replaces one that went missing, the hub annotates it with the old mailbox.
        secret = handle
            .hub
            .get(&handle.id())
            .await?
            .with_context(|| format!("the Secret {} was deleted meanwhile", handle.key))?;
        Ok(None)
    });
    let controller_name = handle.settings.controller_name.clone();
    let opened = opened.await?;
    if let (None, Some(url)) = (&opened, refused_at) {
        bail!(
            "{url} does not accept a ServiceAccount's token; if that is a proxy, such as Rancher's, pass --hub-url and \
             --hub-ca for the API server itself"
        );
    }
    let (mailbox, token) = opened.with_context(|| {
        format!(
            "no mailbox was opened in time; check that a hub runs with --controller-name {controller_name}, and that \
             the Secret has no Events, then run this again"
        )
    })?;
    handle.delete_accounts(Some(&mailbox)).await?;

    let credentials = Credentials { hub, controller_name, cluster: handle.key.clone(), mailbox, token };
    Ok([namespace(&release.namespace), release.object(Kind::Secret, "", json!({"data": credentials.to_data()}))])
}

fn mailbox_of(handle: &ClusterHandle, secret: &Value) -> anyhow::Result<String> {
    let registration = Registration::of(secret, &handle.settings);
    match registration.as_ref().map(|registration| (&registration.cluster, &registration.problems[..])) {
        Some((Some(cluster), _)) => Ok(cluster.mailbox.clone()),
        Some((None, [problem, ..])) => bail!("{problem}"),
        _ => bail!("the Secret {} is being deleted; run this again when it is gone", handle.key),
    }
}

async fn ensure_secret(handle: &ClusterHandle, labels: &BTreeMap<String, String>) -> anyhow::Result<Value> {
    let id = handle.id();
    let Some(secret) = handle.hub.get(&id).await? else {
        let mut secret = id.manifest();
        secret["metadata"]["labels"] = json!(labels);
        secret["metadata"]["labels"][names::CLUSTER] = json!("true");
        mailbox_of(handle, &secret)?;
        return Ok(handle.hub.create(&secret).await?);
    };
    let metadata = &secret["metadata"];
    let mut labels: BTreeMap<_, _> = labels.iter().filter(|(key, value)| metadata["labels"][key] != **value).collect();
    if metadata["labels"][names::ARGO_SECRET_TYPE] == "cluster" {
        if !labels.is_empty() {
            labels.clear();
            eprint(format_args!(
                "warning: {} is Argo CD's Secret, and is left as it is; set its labels where it comes from",
                id.key
            ));
        }
    } else if metadata["labels"][names::CLUSTER] != "true" {
        bail!("the Secret {} exists, and is no cluster; choose another name", id.key);
    }
    if labels.is_empty() && metadata["annotations"][names::REMOVED].is_null() {
        return Ok(secret);
    }
    Ok(handle.hub.merge(&id, &json!({"metadata": {"labels": labels, "annotations": {names::REMOVED: null}}})).await?)
}
