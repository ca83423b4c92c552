//! `pilotage rollout`: shows a gateway's rollout and its history, and sets the annotations that steer it.

mod show;
mod steer;

use anyhow::{Context, bail};
use pilotage_client::{Client, Query};
use pilotage_crds::{GatewayPlacement, GatewayPlacementStatus, Key, Kind, ObjectId};
use pilotage_model::text::did_you_mean;
use serde::Deserialize;

use crate::flags::Connection;
use crate::output::Exit;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Show the stage, what it waits for, and each cluster's revision
    Status(show::StatusArgs),
    /// Show the last changes of placement, revision and DNS, with their causes
    History(show::HistoryArgs),
    /// End the current wait, or try a failed rollout again
    Promote(steer::PromoteArgs),
    /// Return the clusters to the revision before the latest rollout
    Undo(GatewayArgs),
}

/// The arguments that name one gateway on one hub.
#[derive(clap::Args)]
pub(crate) struct GatewayArgs {
    /// The Gateway, as NAME or NAMESPACE/NAME
    gateway: String,
    /// The Gateway's namespace [default: the context's]
    #[arg(short, long)]
    namespace: Option<String>,
    #[command(flatten)]
    connection: Connection,
}

/// A connection to a hub, and the key of one Gateway there.
struct GatewayHandle {
    hub: Client,
    key: Key,
}

pub(crate) async fn run(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Status(args) => show::status(args).await,
        Command::History(args) => show::history(args).await,
        Command::Promote(args) => steer::promote(args).await,
        Command::Undo(args) => steer::undo(&args.open().await?).await,
    }
}

impl GatewayArgs {
    async fn open(&self) -> anyhow::Result<GatewayHandle> {
        let hub = self.connection.connect().await?;
        let namespace = self.namespace.as_deref().unwrap_or(hub.default_namespace());
        let key = Key::parse(&self.gateway).unwrap_or_else(|| Key::new(namespace, &self.gateway));
        Ok(GatewayHandle { hub, key })
    }
}

impl GatewayHandle {
    fn id(&self, kind: Kind) -> ObjectId {
        ObjectId::new(kind, self.key.clone())
    }

    async fn status(&self) -> anyhow::Result<GatewayPlacementStatus> {
        let Some(placement) = self.hub.get(&self.id(Kind::GatewayPlacement)).await? else {
            let others = Query::all(Kind::GatewayPlacement).within(Some(&self.key.namespace)).metadata();
            let others = self.hub.list(&others).await.context("is this the hub, with Pilotage installed?")?;
            let others: Vec<String> = others.iter().map(|other| Key::of(other).name).collect();
            let hint = did_you_mean(&self.key.name, others.iter().map(String::as_str));
            bail!("the hub places no Gateway {}{hint}", self.key);
        };
        Ok(GatewayPlacement::deserialize(placement)?.status.unwrap_or_default())
    }

    /// The command that ends this gateway's current wait.
    fn promote_command(&self) -> String {
        format!("pilotage rollout promote -n {} {}", self.key.namespace, self.key.name)
    }
}
