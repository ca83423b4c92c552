//! `pilotage cluster`: the commands that register, list, drain and remove clusters.

mod access;
mod list;
mod register;
mod remove;
mod taints;

use std::sync::Arc;

use anyhow::bail;
use pilotage_client::{Client, Query};
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::Meta;
use pilotage_model::text::did_you_mean;
use pilotage_planner::fleet::Cluster;
use pilotage_planner::{Registration, Settings};
use serde_json::Value;

pub(crate) use self::register::{RegisterOptions, register_cluster};
use crate::flags::{Connection, Installation};
use crate::output::Exit;

#[derive(clap::Subcommand)]
#[expect(clippy::large_enum_variant, reason = "the process creates only one value of this type")]
pub(crate) enum Command {
    /// Register a cluster, and print or apply its agent's manifests. Safe to run again
    Register(register::Args),
    /// List the clusters
    List(list::Args),
    /// Keep new gateways off a cluster
    Cordon(ClusterArgs),
    /// Undo cordon and drain
    Uncordon(ClusterArgs),
    /// Move the gateways off a cluster, and wait until it is empty
    Drain(taints::DrainArgs),
    /// Deregister a cluster and revoke its agent's access. Drain it first to lose no traffic
    Remove(ClusterArgs),
}

/// The arguments that name one cluster on one hub.
#[derive(clap::Args)]
pub(crate) struct ClusterArgs {
    /// The cluster's name
    name: String,
    /// The tenant; for a shared cluster, the hub's namespace [default: the context's]
    #[arg(short, long)]
    namespace: Option<String>,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    installation: Installation,
}

/// A connection to a hub, and the key of one cluster's Secret there. The Secret need not exist.
pub(crate) struct ClusterHandle {
    pub(crate) hub: Client,
    pub(crate) settings: Settings,
    pub(crate) key: Key,
}

pub(crate) async fn run(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Register(args) => register::run(args).await,
        Command::List(args) => list::run(args).await,
        Command::Cordon(target) => taints::cordon(&target.open().await?).await,
        Command::Uncordon(target) => taints::uncordon(&target.open().await?).await,
        Command::Drain(args) => taints::drain(args).await,
        Command::Remove(target) => remove::run(&target.open().await?).await,
    }
}

impl ClusterArgs {
    async fn open(&self) -> anyhow::Result<ClusterHandle> {
        let hub = self.connection.connect().await?;
        let key = Key::new(self.namespace.as_deref().unwrap_or(hub.default_namespace()), &self.name);
        Ok(ClusterHandle { hub, settings: self.installation.settings(), key })
    }
}

impl ClusterHandle {
    fn id(&self) -> ObjectId {
        ObjectId::new(Kind::Secret, self.key.clone())
    }

    /// Returns the Secret and the cluster that it registers, or `None` if no cluster is registered under this key.
    async fn find(&self) -> anyhow::Result<Option<(Value, Arc<Cluster>)>> {
        let Some(secret) = self.hub.get(&self.id()).await? else { return Ok(None) };
        let cluster = Registration::of(&secret, &self.settings).and_then(|registration| registration.cluster);
        Ok(cluster.map(|cluster| (secret, cluster)))
    }

    async fn get(&self) -> anyhow::Result<(Value, Arc<Cluster>)> {
        match self.find().await? {
            Some(found) => Ok(found),
            None => bail!("{}", self.not_registered().await),
        }
    }

    async fn not_registered(&self) -> String {
        let others = registrations(&self.hub, Some(&self.key.namespace), &self.settings).await.unwrap_or_default();
        let hint = did_you_mean(&self.key.name, others.iter().map(|(key, _)| key.name.as_str()));
        format!("no cluster {} is registered in the namespace {}{hint}", self.key.name, self.key.namespace)
    }
}

/// Returns the clusters whose Secret has vanished but whose mailbox remains, leaving out those in `present`. The result
/// is empty if the user may not list mailboxes.
async fn missing(
    hub: &Client,
    present: &[(Key, Arc<Cluster>)],
    settings: &Settings,
) -> anyhow::Result<Vec<(Key, Arc<Cluster>)>> {
    let mailboxes =
        match hub.list(&Query::all(Kind::Namespace).labelled(settings.instance().selector()).metadata()).await {
            Err(error) if error.is_denied() => Vec::new(),
            mailboxes => mailboxes?,
        };
    let waiting = mailboxes
        .iter()
        .map(Meta::of)
        .filter(|meta| !meta.deleting && meta.annotations.contains_key(names::MISSING_SINCE));
    let remembered = waiting.filter_map(|mailbox| Registration::of_mailbox(&mailbox, settings));
    let missing = remembered.filter(|(key, _)| present.iter().all(|(other, _)| other != key));
    Ok(missing.filter_map(|(key, registration)| Some((key, registration.cluster?))).collect())
}

async fn registrations(
    hub: &Client,
    namespace: Option<&str>,
    settings: &Settings,
) -> anyhow::Result<Vec<(Key, Arc<Cluster>)>> {
    let secrets = hub.list(&Query::all(Kind::Secret).within(namespace).metadata()).await?;
    Ok(secrets
        .iter()
        .filter_map(|secret| Some((Key::of(secret), Registration::of(secret, settings)?.cluster?)))
        .collect())
}
