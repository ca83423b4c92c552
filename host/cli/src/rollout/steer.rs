//! `pilotage rollout promote` and `undo`. Each only sets an annotation on the Gateway, to a name from status.

use std::time::Duration;

use pilotage_crds::{Kind, RolloutStep, names};
use serde_json::json;

use super::{GatewayArgs, GatewayHandle};
use crate::output::{Exit, eprint, print_refusal};
use crate::poll::poll;

/// How long `undo` waits for the hub to take it up.
const UNDO_TIMEOUT: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub(crate) struct PromoteArgs {
    /// Give the revision to every cluster at once, unchecked
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    target: GatewayArgs,
}

pub(super) async fn promote(args: PromoteArgs) -> anyhow::Result<Exit> {
    let handle = args.target.open().await?;
    let status = handle.status().await?;
    let rollout = status.rollout.filter(|rollout| rollout.step != RolloutStep::Complete);
    let (name, outcome) = if args.full {
        let Some(rollout) = rollout.filter(|rollout| !rollout.undo) else {
            return Ok(print_refusal(format_args!("{} has no rollout to finish", handle.key)));
        };
        (rollout.name.clone(), format!("the rollout {} goes to every cluster, unchecked", rollout.name))
    } else {
        let has_failed = rollout.as_ref().is_some_and(|rollout| rollout.step == RolloutStep::Failed);
        let waits = rollout.and_then(|rollout| rollout.waiting).into_iter().chain(status.waiting);
        let Some((name, message)) = waits.into_iter().find_map(|wait| Some((wait.name?, wait.message))) else {
            return Ok(print_refusal(format_args!("{} waits for nothing that can be promoted", handle.key)));
        };
        (
            name,
            if has_failed { "the rollout is tried again".to_owned() } else { format!("no longer waiting: {message}") },
        )
    };
    annotate(&handle, names::PROMOTE, &name).await?;
    eprint(format_args!("{}: {outcome}", handle.key));
    Ok(Exit::Success)
}

pub(super) async fn undo(handle: &GatewayHandle) -> anyhow::Result<Exit> {
    let Some(rollout) = handle.status().await?.rollout else {
        return Ok(print_refusal(format_args!("{} has had no rollout to undo", handle.key)));
    };
    annotate(handle, names::UNDO, &rollout.name).await?;
    let is_taken_up = async || Ok(handle.status().await?.rollout.is_some_and(|rollout| rollout.undo).then_some(()));
    if poll(UNDO_TIMEOUT, is_taken_up).await?.is_none() {
        return Ok(print_refusal(format_args!(
            "the Gateway has the annotation {}, but the hub has not taken it up. Is the hub running? It does not undo a \
             rollout that brings a shared TransformPolicy, or one that a later edit has replaced",
            names::UNDO
        )));
    }
    eprint(format_args!(
        "{}: the rollout {} is being undone, and the gateway is held until its next edit",
        handle.key, rollout.name
    ));
    Ok(Exit::Success)
}

async fn annotate(handle: &GatewayHandle, key: &str, value: &str) -> anyhow::Result<()> {
    handle.hub.merge(&handle.id(Kind::Gateway), &json!({"metadata": {"annotations": {key: value}}})).await?;
    Ok(())
}
