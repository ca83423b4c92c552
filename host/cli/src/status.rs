//! `pilotage status`.

use std::collections::BTreeMap;
use std::io::IsTerminal;

use anyhow::Context;
use pilotage_client::{Query, Update, Versions};
use pilotage_crds::{
    ClusterReport, ClusterState, Condition, DecidedBy, GatewayPlacement, GatewayPlacementStatus, Key, Kind, Wait, names,
};
use pilotage_planner::status::SERVED_NOWHERE;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::flags::{Connection, Scope};
use crate::output::{Answer, Format, indented, print, reader_has_left, table};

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

/// One gateway's line of the view.
#[derive(PartialEq, Serialize)]
pub(crate) struct Summary {
    namespace: String,
    name: String,
    programmed: bool,
    pub(crate) held: bool,
    #[serde(skip)]
    pub(crate) holds_placement: bool,
    /// Why it is held, or else how far it is served.
    pub(crate) message: String,
    /// Whether no cluster serves it, although one should.
    unserved: bool,
    /// Why it is served nowhere, or by fewer clusters than its count.
    #[serde(skip_serializing_if = "Option::is_none")]
    outage: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) waiting: Option<Wait>,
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
            Condition::find(&status.conditions, "Held").filter(|it| it.holds()),
        );
        let outage =
            Condition::find(&status.conditions, "Available").filter(|it| !it.holds() && it.reason != "ScaledToZero");
        Self {
            unserved: outage.is_some_and(|outage| outage.reason == SERVED_NOWHERE),
            outage: outage.map(|outage| outage.message.clone()),
            waiting: status.waiting,
            namespace: key.namespace,
            name: key.name,
            programmed: ready.is_some_and(Condition::holds),
            held: held.is_some(),
            holds_placement: status.placement_held,
            message: held.or(ready).map(|condition| condition.message.clone()).unwrap_or_default(),
            policy: decided_by.map(|decided_by| decided_by.policy),
            clusters: status.clusters,
        }
    }

    /// What its draining clusters wait for, and how to end that.
    pub(crate) fn describe_wait(&self) -> Option<String> {
        let Wait { name, message } = self.waiting.as_ref()?;
        let command =
            format!("kubectl annotate --overwrite -n {} gateway {} {}", self.namespace, self.name, names::PROMOTE);
        Some(
            name.as_ref().map_or(message.clone(), |name| format!("{message}\nto go on all the same: {command}={name}")),
        )
    }

    /// What there is to say besides its clusters' states.
    pub(crate) fn notes(&self) -> Vec<String> {
        let is_ailing =
            self.clusters.iter().any(|it| matches!(it.state, ClusterState::Pending | ClusterState::Unhealthy));
        let message = (self.held || !self.programmed || is_ailing).then(|| self.message.clone());
        [message, self.outage.clone(), self.describe_wait()].into_iter().flatten().collect()
    }
}

pub(crate) async fn run(args: Args) -> anyhow::Result<Answer> {
    let client = args.connection.connect().await?;
    let namespace = args.scope.namespace(&client);
    let query = Query::all(Kind::GatewayPlacement).within(namespace);
    let listed = client.list(&query).await.context("is this the hub, with Pilotage installed?")?;
    let mut gateways: BTreeMap<Key, Summary> =
        listed.iter().filter_map(|object| Some((Key::of(object), Summary::of(object)?))).collect();
    show(&gateways, &args)?;
    if !args.watch {
        return Ok(if gateways.values().any(|gateway| gateway.held || gateway.unserved) {
            Answer::No
        } else {
            Answer::Yes
        });
    }

    let (sender, mut updates) = mpsc::channel(256);
    client.watch(query, (), sender);
    let (mut versions, mut batch) = (Versions::default(), Vec::new());
    listed.into_iter().for_each(|object| drop(versions.admit(Update::Found(object))));
    while !reader_has_left() && updates.recv_many(&mut batch, 1024).await > 0 {
        let mut has_changed = false;
        for (key, object) in batch.drain(..).flat_map(|((), update)| versions.admit(update)) {
            let (old, new) = (gateways.remove(&key), object.as_ref().and_then(Summary::of));
            has_changed |= old != new;
            gateways.extend(new.map(|summary| (key, summary)));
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
    Ok(if reader_has_left() { Answer::Yes } else { Answer::None })
}

fn show(gateways: &BTreeMap<Key, Summary>, args: &Args) -> anyhow::Result<()> {
    args.output.print(&json!({"gateways": gateways.values().collect::<Vec<_>>()}), || {
        if gateways.is_empty() {
            return "No gateway is placed here.\n".to_owned();
        }
        let rows = gateways.iter().flat_map(|(key, gateway)| {
            let mut clusters: Vec<_> =
                gateway.clusters.iter().map(|cluster| (cluster.name.clone(), format!("{:?}", cluster.state))).collect();
            if clusters.is_empty() {
                clusters.push(("-".into(), "-".into()));
            }
            let (policy, held) = (gateway.policy.as_deref().unwrap_or("-"), if gateway.held { "yes" } else { "no" });
            clusters
                .into_iter()
                .map(move |(cluster, state)| [key.to_string(), cluster, state, policy.to_owned(), held.to_owned()])
        });
        let notes =
            gateways.iter().map(|(key, gateway)| (key, gateway.notes().join("\n"))).filter(|(_, it)| !it.is_empty());
        let notes = notes.map(|(key, notes)| format!("\n{key}: {}\n", indented(&notes, "  ")));
        [table(["GATEWAY", "CLUSTER", "STATE", "POLICY", "HELD"], rows)].into_iter().chain(notes).collect()
    })
}
