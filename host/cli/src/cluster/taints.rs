//! `pilotage cluster cordon`, `uncordon` and `drain`, which all edit a cluster's taints.

use std::collections::BTreeMap;
use std::sync::Arc;

use pilotage_client::{Client, Query};
use pilotage_crds::{ClusterState, Key, Kind, ObjectId, names};
use pilotage_planner::fleet::Cluster;
use pilotage_planner::text::counted;
use serde_json::json;

use super::access::{is_occupied, lease};
use super::{Handle, Target};
use crate::flags::time;
use crate::output::{Answer, indented, tell};
use crate::poll::poll;
use crate::status::Summary;

const CORDONED: &str = "pilotage.dev/cordoned:NoSchedule";
const DRAINED: &str = "pilotage.dev/drained:NoExecute";
const UNMOVED: &str = "the hub has not moved it; is the hub running, and does the policy tolerate the taint?";

#[derive(clap::Args)]
pub(crate) struct DrainArgs {
    /// How long to wait for the cluster to be empty
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = time)]
    timeout: humantime::Duration,
    #[command(flatten)]
    target: Target,
}

pub(super) async fn cordon(handle: &Handle) -> anyhow::Result<Answer> {
    edit(handle, &[CORDONED], &[]).await?;
    tell(format_args!("{} is cordoned: it keeps its gateways, and takes no new ones", handle.key));
    Ok(Answer::Yes)
}

pub(super) async fn uncordon(handle: &Handle) -> anyhow::Result<Answer> {
    edit(handle, &[], &[CORDONED, DRAINED]).await?;
    tell(format_args!("{} is uncordoned", handle.key));
    Ok(Answer::Yes)
}

pub(super) async fn drain(args: DrainArgs) -> anyhow::Result<Answer> {
    let handle = args.target.open().await?;
    let cluster = edit(&handle, &[CORDONED, DRAINED], &[]).await?;
    let reader = handle.mailbox_reader(&cluster.mailbox, args.timeout.into()).await?;
    let mut left = BTreeMap::new();
    let finished = poll(args.timeout.into(), async || {
        let before = std::mem::replace(&mut left, gateways_on(&handle.hub, &reader, &cluster).await?);
        if left.len() != before.len() && !left.is_empty() {
            tell(format_args!("waiting for {}", counted(left.len(), "gateway")));
        }
        for (gateway, (_, why)) in left.iter().filter(|(key, it)| it.1 != UNMOVED && before.get(*key) != Some(*it)) {
            tell(format_args!("{gateway}: {}", indented(why, "  ")));
        }
        let is_pruning =
            left.is_empty() && reader.get(&lease(&cluster.mailbox)).await?.is_some_and(|lease| is_occupied(&lease));
        Ok((!is_pruning && left.values().all(|(is_stuck, _)| *is_stuck)).then_some(()))
    });
    let finished = finished.await?.is_some();
    if finished && left.is_empty() {
        tell(format_args!("{} is drained", handle.key));
        return Ok(Answer::Yes);
    }
    if left.is_empty() {
        tell(format_args!(
            "error: the hub has taken every gateway off {}, but its agent has not confirmed that",
            handle.key
        ));
    }
    for (gateway, (_, why)) in &left {
        tell(format_args!("error: {gateway} is still on {}: {why}", handle.key));
    }
    Ok(Answer::No)
}

/// The gateways in the cluster's mailbox: whether each stays until somebody acts, and why it is still there.
async fn gateways_on(
    hub: &Client,
    reader: &Client,
    cluster: &Cluster,
) -> anyhow::Result<BTreeMap<Key, (bool, String)>> {
    let mut gateways = BTreeMap::new();
    for delivery in reader.list(&Query::all(Kind::Delivery).within(Some(&cluster.mailbox))).await? {
        let field = |name: &str| delivery["spec"]["gateway"][name].as_str().unwrap_or_default();
        let key = Key::new(field("namespace"), field("name"));
        let summary =
            hub.get(&ObjectId::new(Kind::GatewayPlacement, key.clone())).await?.as_ref().and_then(Summary::of);
        let state =
            summary.iter().flat_map(|summary| &summary.clusters).find(|it| it.name == cluster.name).map(|it| it.state);
        let verdict = match (summary, state) {
            (Some(summary), Some(ClusterState::Draining)) => {
                (false, summary.describe_wait().unwrap_or(summary.message))
            }
            (Some(summary), Some(_)) if summary.holds_placement => (true, format!("it is held: {}", summary.message)),
            _ => (false, UNMOVED.to_owned()),
        };
        gateways.insert(key, verdict);
    }
    Ok(gateways)
}

/// Adds and removes entries, and keeps the others as they were written.
async fn edit(handle: &Handle, add: &[&str], remove: &[&str]) -> anyhow::Result<Arc<Cluster>> {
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
