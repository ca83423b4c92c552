//! `pilotage rollout status` and `history`.

use jiff::{SignedDuration, Timestamp};
use pilotage_crds::{ClusterReport, Condition, GatewayPlacementStatus, HistoryEntry, Kind, RolloutStatus, RolloutStep};
use pilotage_model::text::printable;
use pilotage_model::{ManifestExt, Meta, StatusExt};
use pilotage_planner::Hold;
use pilotage_planner::status::{PROGRESSING, ROLLED_OUT};
use serde_json::json;

use super::{GatewayArgs, GatewayHandle};
use crate::flags::time;
use crate::output::{Exit, Format, eprint, indented, table};
use crate::poll::poll;

/// How long after its creation a Gateway without a GatewayPlacement may still turn out to be the hub's.
const FIRST_DECISION: SignedDuration = SignedDuration::from_mins(1);

#[derive(clap::Args)]
pub(crate) struct StatusArgs {
    /// Follow the rollout until it is complete or has failed
    #[arg(short, long)]
    wait: bool,
    /// How long --wait waits
    #[arg(long, value_name = "TIME", default_value = "1h", value_parser = time)]
    timeout: humantime::Duration,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    target: GatewayArgs,
}

#[derive(clap::Args)]
pub(crate) struct HistoryArgs {
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    target: GatewayArgs,
}

pub(super) async fn status(args: StatusArgs) -> anyhow::Result<Exit> {
    let handle = args.target.open().await?;
    let has_timed_out = args.wait && !follow(&handle, &args).await?;
    let status = handle.status().await?;
    let key = &handle.key;
    let data =
        json!({"namespace": key.namespace, "name": key.name, "rollout": status.rollout, "clusters": status.clusters});
    args.output.print(&data, || render_status(&handle, &status))?;
    if has_timed_out {
        eprint(format_args!("error: the rollout has not ended within {}", args.timeout));
    }
    let is_held =
        Condition::find(&status.conditions, ROLLED_OUT).is_some_and(|it| !it.is_true() && it.reason != PROGRESSING);
    Ok(if is_held || has_timed_out { Exit::Failure } else { Exit::Success })
}

/// Prints each step until the rollout has ended. Returns `false` at the timeout.
async fn follow(handle: &GatewayHandle, args: &StatusArgs) -> anyhow::Result<bool> {
    let mut last = String::new();
    let ended = poll(args.timeout.into(), async || {
        // Right after an edit, the status is still that of the rollout before.
        let gateway = handle.hub.get(&handle.id(Kind::Gateway)).await?.unwrap_or_default();
        let (conditions, generation) = (gateway.status().conditions(), Meta::of(&gateway).generation);
        let rolled_out =
            Condition::find(&conditions, ROLLED_OUT).filter(|it| it.observed_generation == Some(generation));
        // The hub has yet to decide on a Gateway that has just been created.
        let is_new = Meta::of(&gateway).created.is_some_and(|created| Timestamp::now() < created + FIRST_DECISION);
        if is_new && handle.hub.get(&handle.id(Kind::GatewayPlacement)).await?.is_none() {
            return Ok(None);
        }
        let rollout = handle.status().await?.rollout;
        let unfinished = rollout.filter(|rollout| !matches!(rollout.step, RolloutStep::Complete | RolloutStep::Failed));
        if let Some(summary) = unfinished.as_ref().map(RolloutStatus::summary).filter(|summary| *summary != last) {
            eprint(&summary);
            last = summary;
        }
        Ok((unfinished.is_none() && rolled_out.is_some_and(|it| it.reason != PROGRESSING)).then_some(()))
    });
    Ok(ended.await?.is_some())
}

fn render_status(handle: &GatewayHandle, status: &GatewayPlacementStatus) -> String {
    let mut lines = match &status.rollout {
        Some(rollout) => describe(handle, rollout),
        None => vec!["no change is on its way".to_owned()],
    };
    // A hold of another kind keeps an edit from becoming a rollout at all.
    let held = Condition::find(&status.conditions, "Held")
        .filter(|held| held.is_true() && held.reason != Hold::ROLLOUT_FAILED);
    lines.extend(held.map(|held| format!("held: {}", held.message)));
    let or_dash = |text: &str| if text.is_empty() { "-".to_owned() } else { text.to_owned() };
    let row = |cluster: &ClusterReport| {
        let revision = or_dash(&cluster.revision) + if cluster.behind { " (behind)" } else { "" };
        [cluster.name.clone(), format!("{:?}", cluster.state), revision, or_dash(&cluster.dns)]
    };
    let clusters = table(["CLUSTER", "STATE", "REVISION", "DNS"], status.clusters.iter().map(row));
    format!("{}: {}\n\n{clusters}", printable(&handle.key.to_string()), indented(&lines.join("\n"), "  "))
}

fn describe(handle: &GatewayHandle, rollout: &RolloutStatus) -> Vec<String> {
    let mut lines = vec![rollout.headline()];
    if !rollout.cause.is_empty() {
        lines.push(format!("cause: {}", rollout.cause));
    }
    if let Some(wait) = &rollout.waiting {
        lines.push(wait.message.clone());
        let purpose = match rollout.step {
            RolloutStep::Failed => "to try again",
            RolloutStep::AwaitingApproval => "to approve",
            _ => "to go on all the same",
        };
        if wait.name.is_some() {
            lines.push(format!("{purpose}: {}", handle.promote_command()));
        }
    }
    lines
}

pub(super) async fn history(args: HistoryArgs) -> anyhow::Result<Exit> {
    let history = args.target.open().await?.status().await?.history;
    let row = |entry: &HistoryEntry| {
        let time = entry.time.parse::<Timestamp>().map_or_else(|_| entry.time.clone(), |time| format!("{time:.0}"));
        [time, format!("{:?}", entry.kind), entry.sentence()]
    };
    args.output.print(&json!({"history": history}), || table(["TIME", "KIND", "CHANGE"], history.iter().map(row)))?;
    Ok(Exit::Success)
}
