//! `pilotage cluster cordon`, `uncordon` and `drain`, which all edit a cluster's taints.

use std::collections::BTreeMap;
use std::sync::Arc;

use pilotage_client::{Client, Query};
use pilotage_crds::{ClusterReport, ClusterState, Key, Kind, ObjectId, names};
use pilotage_model::text::counted;
use pilotage_planner::fleet::Cluster;
use pilotage_planner::status::{DRAINED as DRAINED_FROM_DNS, IRREPLACEABLE, LEAVING};
use serde_json::json;

use super::access::{has_objects_in_cluster, lease};
use super::{ClusterArgs, ClusterHandle};
use crate::flags::time;
use crate::output::{Exit, eprint, indented};
use crate::poll::poll;
use crate::status::Summary;

const CORDONED: &str = "pilotage.dev/cordoned:NoSchedule";
const DRAINED: &str = "pilotage.dev/drained:NoExecute";
const NO_TRAFFIC: &str = "pilotage.dev/no-traffic:NoSchedule";
const STILL_IN_DNS: &str = "the hub has not taken it out of DNS; is the hub running?";
const NOT_MOVED: &str = "the hub has not moved it; is the hub running, and does the policy tolerate the taint?";

#[derive(clap::Args)]
pub(crate) struct DrainArgs {
    /// How long to wait for the cluster to be empty
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = time)]
    timeout: humantime::Duration,
    /// Take the cluster out of DNS for all tenants, and leave its gateways
    #[arg(long)]
    traffic_only: bool,
    #[command(flatten)]
    target: ClusterArgs,
}

pub(super) async fn cordon(handle: &ClusterHandle) -> anyhow::Result<Exit> {
    edit_taints(handle, &[CORDONED], &[]).await?;
    eprint(format_args!("{} is cordoned: it keeps its gateways, and takes no new ones", handle.key));
    Ok(Exit::Success)
}

pub(super) async fn uncordon(handle: &ClusterHandle) -> anyhow::Result<Exit> {
    edit_taints(handle, &[], &[CORDONED, DRAINED, NO_TRAFFIC]).await?;
    eprint(format_args!("{} is uncordoned", handle.key));
    Ok(Exit::Success)
}

pub(super) async fn drain(args: DrainArgs) -> anyhow::Result<Exit> {
    let handle = args.target.open().await?;
    let taints: &[&str] = if args.traffic_only { &[NO_TRAFFIC] } else { &[CORDONED, DRAINED] };
    let cluster = edit_taints(&handle, taints, &[]).await?;
    let find_blocker = if args.traffic_only { traffic_blocker } else { gateway_blocker };
    let reader = handle.mailbox_reader(&cluster.mailbox, args.timeout.into()).await?;
    let mut remaining = BTreeMap::new();
    let finished = poll(args.timeout.into(), async || {
        let before =
            std::mem::replace(&mut remaining, gateways_on(&handle.hub, &reader, &cluster, find_blocker).await?);
        if remaining.len() != before.len() && !remaining.is_empty() {
            eprint(format_args!("waiting for {}", counted(remaining.len(), "gateway")));
        }
        for (gateway, blocker) in &remaining {
            if ![NOT_MOVED, STILL_IN_DNS].contains(&blocker.reason.as_str()) && before.get(gateway) != Some(blocker) {
                eprint(format_args!("{gateway}: {}", indented(&blocker.reason, "  ")));
            }
        }
        let is_pruning = !args.traffic_only
            && remaining.is_empty()
            && reader.get(&lease(&cluster.mailbox)).await?.is_some_and(|lease| has_objects_in_cluster(&lease));
        Ok((!is_pruning && remaining.values().all(|blocker| blocker.needs_user)).then_some(()))
    });
    let finished = finished.await?.is_some();
    if finished && remaining.is_empty() {
        let outcome = if args.traffic_only { "is out of DNS, and keeps its gateways" } else { "is drained" };
        eprint(format_args!("{} {outcome}", handle.key));
        return Ok(Exit::Success);
    }
    if remaining.is_empty() {
        eprint(format_args!(
            "error: the hub has taken every gateway off {}, but its agent has not confirmed that",
            handle.key
        ));
    }
    for (gateway, DrainBlocker { reason, .. }) in &remaining {
        let state = if args.traffic_only { "still gets traffic on" } else { "is still on" };
        eprint(format_args!("error: {gateway} {state} {}: {reason}", handle.key));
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

/// Returns why a gateway still blocks the drain, given its status and the drained cluster's report.
type FindBlocker = fn(Option<&Summary>, Option<&ClusterReport>) -> Option<DrainBlocker>;

/// Returns the gateways that have a Delivery in the cluster's mailbox, and that the drain is not done with.
async fn gateways_on(
    hub: &Client,
    reader: &Client,
    cluster: &Cluster,
    find_blocker: FindBlocker,
) -> anyhow::Result<BTreeMap<Key, DrainBlocker>> {
    let mut gateways = BTreeMap::new();
    for delivery in reader.list(&Query::all(Kind::Delivery).within(Some(&cluster.mailbox))).await? {
        let field = |name: &str| delivery["spec"]["gateway"][name].as_str().unwrap_or_default();
        let key = Key::new(field("namespace"), field("name"));
        let summary =
            hub.get(&ObjectId::new(Kind::GatewayPlacement, key.clone())).await?.as_ref().and_then(Summary::of);
        let report = summary.iter().flat_map(|summary| &summary.clusters).find(|report| report.name == cluster.name);
        gateways.extend(find_blocker(summary.as_ref(), report).map(|blocker| (key, blocker)));
    }
    Ok(gateways)
}

fn gateway_blocker(summary: Option<&Summary>, report: Option<&ClusterReport>) -> Option<DrainBlocker> {
    let (needs_user, reason) = match (summary, report.map(|report| report.state)) {
        (Some(summary), Some(ClusterState::Draining)) => {
            (false, summary.describe_wait().unwrap_or_else(|| summary.message.clone()))
        }
        (Some(summary), Some(_)) if summary.is_placement_held => (true, format!("it is held: {}", summary.message)),
        _ => (false, NOT_MOVED.to_owned()),
    };
    Some(DrainBlocker { needs_user, reason })
}

fn traffic_blocker(_: Option<&Summary>, report: Option<&ClusterReport>) -> Option<DrainBlocker> {
    let (needs_user, reason) = match report?.dns.as_str() {
        "" | DRAINED_FROM_DNS => return None,
        IRREPLACEABLE => (true, "no other healthy cluster serves one of its hosts; add one, or mend one"),
        LEAVING => (false, "DNS, or resolvers' caches, still lead there"),
        _ => (false, STILL_IN_DNS),
    };
    Some(DrainBlocker { needs_user, reason: reason.to_owned() })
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
