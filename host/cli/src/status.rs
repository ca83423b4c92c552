//! `pilotage status`: shows what the hub reports about each gateway and its clusters.

use std::collections::BTreeMap;
use std::io::IsTerminal;

use anyhow::Context;
use pilotage_client::{Query, Update, Versions};
use pilotage_crds::{
    ClusterReport, ClusterState, Condition, DecidedBy, GatewayPlacement, GatewayPlacementStatus, Key, Kind,
    RolloutStatus, RolloutStep, Wait, names,
};
use pilotage_planner::status::SERVED_NOWHERE;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::flags::{Connection, Scope};
use crate::output::{Exit, Format, indented, print, stdout_is_closed, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    scope: Scope,
    /// Print again whenever something changes
    #[arg(short, long)]
    watch: bool,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    connection: Connection,
}

/// The status of one gateway. Its fields are the command's JSON output.
#[derive(PartialEq, Serialize)]
pub(crate) struct Summary {
    namespace: String,
    name: String,
    programmed: bool,
    pub(crate) held: bool,
    /// Whether the hold keeps the gateway on its current clusters, so that a drain cannot move it.
    #[serde(skip)]
    pub(crate) is_placement_held: bool,
    /// Why the gateway is held, or else the message of its Ready condition.
    pub(crate) message: String,
    /// Whether no cluster serves the gateway, although at least one should.
    unserved: bool,
    /// Why the gateway is served nowhere, or by fewer clusters than its policy's `count`.
    #[serde(skip_serializing_if = "Option::is_none")]
    outage: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) waiting: Option<Wait>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rollout: Option<RolloutStatus>,
    pub(crate) policy: Option<String>,
    pub(crate) clusters: Vec<ClusterReport>,
}

impl Summary {
    pub(crate) fn of(placement: &Value) -> Option<Self> {
        let GatewayPlacement { spec, status, .. } = GatewayPlacement::deserialize(placement).ok()?;
        Some(Self::new(Key::of(placement), spec.decided_by, status.unwrap_or_default()))
    }

    pub(crate) fn new(key: Key, decided_by: Option<DecidedBy>, status: GatewayPlacementStatus) -> Self {
        let (ready, held) = (
            Condition::find(&status.conditions, "Ready"),
            Condition::find(&status.conditions, "Held").filter(|it| it.is_true()),
        );
        let outage = Condition::find(&status.conditions, "Available")
            .filter(|available| !available.is_true() && available.reason != "ScaledToZero");
        Self {
            unserved: outage.is_some_and(|outage| outage.reason == SERVED_NOWHERE),
            outage: outage.map(|outage| outage.message.clone()),
            waiting: status.waiting,
            rollout: status.rollout,
            namespace: key.namespace,
            name: key.name,
            programmed: ready.is_some_and(Condition::is_true),
            held: held.is_some(),
            is_placement_held: status.placement_held,
            message: held.or(ready).map(|condition| condition.message.clone()).unwrap_or_default(),
            policy: decided_by.map(|decided_by| decided_by.policy),
            clusters: status.clusters,
        }
    }

    /// Describes what the gateway's draining clusters are waiting for, and gives the command that ends the wait.
    pub(crate) fn describe_wait(&self) -> Option<String> {
        let Wait { name, message } = self.waiting.as_ref()?;
        let command =
            format!("kubectl annotate --overwrite -n {} gateway {} {}", self.namespace, self.name, names::PROMOTE);
        Some(
            name.as_ref().map_or(message.clone(), |name| format!("{message}\nto go on all the same: {command}={name}")),
        )
    }

    /// Says how far a rollout has come. The hold's message covers one that has failed or was undone.
    fn describe_rollout(&self) -> Option<String> {
        let rollout =
            self.rollout.as_ref().filter(|it| !matches!(it.step, RolloutStep::Complete | RolloutStep::Failed))?;
        let mut text = rollout.summary();
        if rollout.step == RolloutStep::AwaitingApproval {
            text += &format!("\nto approve: pilotage rollout promote -n {} {}", self.namespace, self.name);
        }
        Some(text)
    }

    /// Returns the messages to show besides the states of the gateway's clusters.
    pub(crate) fn notes(&self) -> Vec<String> {
        let has_unready_cluster = self
            .clusters
            .iter()
            .any(|cluster| matches!(cluster.state, ClusterState::Pending | ClusterState::Unhealthy));
        let message = (self.held || !self.programmed || has_unready_cluster).then(|| self.message.clone());
        [message, self.outage.clone(), self.describe_wait(), self.describe_rollout()].into_iter().flatten().collect()
    }
}

pub(crate) async fn run(args: Args) -> anyhow::Result<Exit> {
    let client = args.connection.connect().await?;
    let namespace = args.scope.namespace(&client);
    let query = Query::all(Kind::GatewayPlacement).within(namespace);
    let listed = client.list(&query).await.context("is this the hub, with Pilotage installed?")?;
    let mut gateways: BTreeMap<Key, Summary> =
        listed.iter().filter_map(|object| Some((Key::of(object), Summary::of(object)?))).collect();
    show(&gateways, &args)?;
    if !args.watch {
        return Ok(if gateways.values().any(|gateway| gateway.held || gateway.unserved) {
            Exit::Failure
        } else {
            Exit::Success
        });
    }

    let (sender, mut updates) = mpsc::channel(256);
    client.watch(query, (), sender);
    let (mut versions, mut batch) = (Versions::default(), Vec::new());
    // Record the versions that were just shown, so that the watch's first list does not count as a change.
    for object in listed {
        versions.admit(Update::Found(object));
    }
    while !stdout_is_closed() && updates.recv_many(&mut batch, 1024).await > 0 {
        let mut has_changed = false;
        for (key, object) in batch.drain(..).flat_map(|((), update)| versions.admit(update)) {
            let (old, new) = (gateways.remove(&key), object.as_ref().and_then(Summary::of));
            has_changed |= old != new;
            if let Some(summary) = new {
                gateways.insert(key, summary);
            }
        }
        if has_changed {
            print(match args.output {
                Format::Text if std::io::stdout().is_terminal() => "\x1b[H\x1b[2J",
                Format::Yaml => "---\n",
                _ => "\n",
            })?;
            show(&gateways, &args)?;
        }
    }
    Ok(if stdout_is_closed() { Exit::Success } else { Exit::NoAnswer })
}

fn show(gateways: &BTreeMap<Key, Summary>, args: &Args) -> anyhow::Result<()> {
    args.output.print(&json!({"gateways": gateways.values().collect::<Vec<_>>()}), || render_text(gateways))
}

fn render_text(gateways: &BTreeMap<Key, Summary>) -> String {
    if gateways.is_empty() {
        return "No gateway is placed here.\n".to_owned();
    }
    let (mut rows, mut all_notes) = (Vec::new(), String::new());
    for (key, gateway) in gateways {
        let (policy, held) = (gateway.policy.as_deref().unwrap_or("-"), if gateway.held { "yes" } else { "no" });
        let row = |cluster: &str, state: &str| [&key.to_string(), cluster, state, policy, held].map(str::to_owned);
        if gateway.clusters.is_empty() {
            rows.push(row("-", "-"));
        }
        for cluster in &gateway.clusters {
            rows.push(row(&cluster.name, &format!("{:?}", cluster.state)));
        }
        let notes = gateway.notes().join("\n");
        if !notes.is_empty() {
            all_notes += &format!("\n{key}: {}\n", indented(&notes, "  "));
        }
    }
    table(["GATEWAY", "CLUSTER", "STATE", "POLICY", "HELD"], rows) + &all_notes
}
