//! `pilotage cluster cordon`, `uncordon` and `drain`, which all edit a cluster's taints.

use std::collections::BTreeMap;
use std::sync::Arc;

use pilotage_client::{Client, Query};
use pilotage_crds::{ClusterState, Key, Kind, ObjectId, names};
use pilotage_model::text::counted;
use pilotage_planner::fleet::Cluster;
use serde_json::json;

use super::access::{has_objects_in_cluster, lease};
use super::{ClusterArgs, ClusterHandle};
use crate::flags::time;
use crate::output::{Exit, eprint, indented};
use crate::poll::poll;
use crate::status::Summary;

const CORDONED: &str = "pilotage.dev/cordoned:NoSchedule";
const DRAINED: &str = "pilotage.dev/drained:NoExecute";
const NOT_MOVED: &str = "the hub has not moved it; is the hub running, and does the policy tolerate the taint?";

#[derive(clap::Args)]
pub(crate) struct DrainArgs {
    /// How long to wait for the cluster to be empty
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = time)]
    timeout: humantime::Duration,
    #[command(flatten)]
    target: ClusterArgs,
}

pub(super) async fn cordon(handle: &ClusterHandle) -> anyhow::Result<Exit> {
    edit_taints(handle, &[CORDONED], &[]).await?;
    eprint(format_args!("{} is cordoned: it keeps its gateways, and takes no new ones", handle.key));
    Ok(Exit::Success)
}

pub(super) async fn uncordon(handle: &ClusterHandle) -> anyhow::Result<Exit> {
    edit_taints(handle, &[], &[CORDONED, DRAINED]).await?;
    eprint(format_args!("{} is uncordoned", handle.key));
    Ok(Exit::Success)
}

pub(super) async fn drain(args: DrainArgs) -> anyhow::Result<Exit> {
    let handle = args.target.open().await?;
    let cluster = edit_taints(&handle, &[CORDONED, DRAINED], &[]).await?;
    let reader = handle.mailbox_reader(&cluster.mailbox, args.timeout.into()).await?;
    let mut remaining = BTreeMap::new();
    let finished = poll(args.timeout.into(), async || {
        let before = std::mem::replace(&mut remaining, gateways_on(&handle.hub, &reader, &cluster).await?);
        if remaining.len() != before.len() && !remaining.is_empty() {
            eprint(format_args!("waiting for {}", counted(remaining.len(), "gateway")));
        }
        for (gateway, blocker) in &remaining {
            if blocker.reason != NOT_MOVED && before.get(gateway) != Some(blocker) {
                eprint(format_args!("{gateway}: {}", indented(&blocker.reason, "  ")));
            }
        }
        let is_pruning = remaining.is_empty()
            && reader.get(&lease(&cluster.mailbox)).await?.is_some_and(|lease| has_objects_in_cluster(&lease));
        Ok((!is_pruning && remaining.values().all(|blocker| blocker.needs_user)).then_some(()))
    });
    let finished = finished.await?.is_some();
    if finished && remaining.is_empty() {
        eprint(format_args!("{} is drained", handle.key));
        return Ok(Exit::Success);
    }
    if remaining.is_empty() {
        eprint(format_args!(
            "error: the hub has taken every gateway off {}, but its agent has not confirmed that",
            handle.key
        ));
    }
    for (gateway, DrainBlocker { reason, .. }) in &remaining {
        eprint(format_args!("error: {gateway} is still on {}: {reason}", handle.key));
    }
    Ok(Exit::Failure)
}

/// Why a gateway is still on the cluster that is being drained.
#[derive(PartialEq)]
struct DrainBlocker {
    /// Whether the gateway stays until a user fixes something, so that waiting is pointless.
    needs_user: bool,
    reason: String,
}

/// Returns the gateways that still have a Delivery in the cluster's mailbox.
async fn gateways_on(hub: &Client, reader: &Client, cluster: &Cluster) -> anyhow::Result<BTreeMap<Key, DrainBlocker>> {
    let mut gateways = BTreeMap::new();
    for delivery in reader.list(&Query::all(Kind::Delivery).within(Some(&cluster.mailbox))).await? {
        let field = |name: &str| delivery["spec"]["gateway"][name].as_str().unwrap_or_default();
        let key = Key::new(field("namespace"), field("name"));
        let summary =
            hub.get(&ObjectId::new(Kind::GatewayPlacement, key.clone())).await?.as_ref().and_then(Summary::of);
        let state = summary
            .iter()
            .flat_map(|summary| &summary.clusters)
            .find(|report| report.name == cluster.name)
            .map(|report| report.state);
        let (needs_user, reason) = match (summary, state) {
            (Some(summary), Some(ClusterState::Draining)) => {
                (false, summary.describe_wait().unwrap_or(summary.message))
            }
            (Some(summary), Some(_)) if summary.is_placement_held => (true, format!("it is held: {}", summary.message)),
            _ => (false, NOT_MOVED.to_owned()),
        };
        gateways.insert(key, DrainBlocker { needs_user, reason });
    }
    Ok(gateways)
}

/// Adds and removes taints in the Secret's annotation, and keeps the other taints exactly as they were written.
async fn edit_taints(handle: &ClusterHandle, add: &[&str], remove: &[&str]) -> anyhow::Result<Arc<Cluster>> {
    let (secret, cluster) = handle.get().await?;
    let written = cluster.annotations.get(names::TAINTS).map_or("", String::as_str);
    let before: Vec<&str> = written.split(',').map(str::trim).filter(|entry| !entry.is_empty()).collect();
    let kept = before.iter().filter(|entry| !remove.contains(entry));
    let after: Vec<&str> = kept.chain(add.iter().filter(|entry| !before.contains(entry))).copied().collect();
    if after != before {
        let taints = Some(after.join(",")).filter(|taints| !taints.is_empty());
        let patch = json!({"metadata": {"resourceVersion": secret["metadata"]["resourceVersion"], "annotations": {names::TAINTS: taints}}});
        handle.hub.merge(&handle.id(), &patch).await?;
    }
    Ok(cluster)
}
