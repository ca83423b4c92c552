//! A gateway's status, its GatewayPlacement's and its ListenerSets', and its Events.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::{Duration, Instant};

use futures::FutureExt;
use jiff::Timestamp;
use pilotage_client::Notice;
use pilotage_crds::{Condition, DNSRecordSpec, GatewayPlacement, GatewayPlacementSpec, Key, Kind, ObjectId};
use pilotage_planner::text::{printable, some_of};
use pilotage_planner::{Observed, Ownership, Plan, Rollout, status};

use super::deliver::all;
use super::{meta, observe, placement_id};
use crate::{Error, Hub};

/// After this long, a gateway that keeps changing is reported on all the same.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// The gateways whose status has been put off, and since when.
#[derive(Default)]
pub(crate) struct LateReports(HashMap<Key, Instant>);

impl LateReports {
    pub(super) fn may_wait(&mut self, gateway: &Key, would_be_outdated: bool, now: Instant) -> bool {
        let waits = would_be_outdated && now - *self.0.entry(gateway.clone()).or_insert(now) < LONGEST_WAIT;
        if !waits {
            self.forget(gateway);
        }
        waits
    }

    pub(super) fn forget(&mut self, gateway: &Key) {
        self.0.remove(gateway);
    }
}

/// The GatewayPlacement goes first, so that it is up to date for whoever has waited on the Gateway.
pub(super) async fn status(hub: &Hub, id: &ObjectId, plan: &Plan) -> Result<(), Error> {
    let (observed, stored) = (observe(hub, id), hub.state.lock().catalog.gateways().get(&id.key).cloned());
    let (rollout, now) = (Rollout::new(plan, &observed), observed.now);
    if let Some(placement) = &observed.placement {
        let new = status::placement(&rollout, now);
        let version = placement.metadata.resource_version.as_deref().unwrap_or_default();
        hub.replace_status(&placement_id(id), version, &placement.status.as_ref(), &Some(&new)).await?;
        let before = placement.status.as_ref().map_or(&[][..], |status| &status.conditions);
        announce_hold(hub, id, version, Condition::find(before, "Held"), Condition::find(&new.conditions, "Held"))
            .await;
    }
    let Some(stored) = stored.filter(|stored| stored.item == plan.gateway) else { return Ok(()) };
    let own = hub.write_status(id, &stored.meta, &stored.status, status::gateway(&rollout, &stored.status, now)).await;

    let sets: BTreeMap<_, _> = {
        let catalog = &hub.state.lock().catalog;
        plan.sets().filter_map(|key| Some((key, catalog.listener_sets().get(key)?.clone()))).collect()
    };
    let statuses = status::sets(&rollout, |key| sets.get(key), now);
    let writes = statuses.into_iter().map(|(set, status)| {
        let id = ObjectId::new(Kind::ListenerSet, set.meta.key.clone());
        async move { hub.write_status(&id, &set.meta, &set.status, status).await }.boxed()
    });
    own.and(all(writes.collect()).await)
}

/// Takes back our word on a Gateway that stays, and that no other controller will speak for.
pub(super) async fn release(hub: &Hub, id: &ObjectId) -> Result<(), Error> {
    let stored = {
        let catalog = &hub.state.lock().catalog;
        let stored = catalog.gateways().get(&id.key).filter(|stored| !stored.meta.deleting);
        stored.filter(|_| catalog.ownership(&id.key) == Ownership::Nobody).cloned()
    };
    let Some(stored) = stored else { return Ok(()) };
    hub.write_status(id, &stored.meta, &stored.status, status::released(&stored, Timestamp::now())).await
}

async fn announce_hold(hub: &Hub, id: &ObjectId, occasion: &str, before: Option<&Condition>, now: Option<&Condition>) {
    let [before, now] = [before, now].map(|held| held.filter(|held| held.holds()).map(|held| held.message.as_str()));
    match now {
        _ if before == now => {}
        Some(message) => announce(hub, id, occasion, "Held", message).await,
        None => announce(hub, id, occasion, "Resumed", "nothing is held any more").await,
    }
}

/// Tells how a decision that has just been stored differs from the one before.
pub(super) async fn announce_move(
    hub: &Hub,
    id: &ObjectId,
    before: Option<&GatewayPlacement>,
    now: &GatewayPlacementSpec,
) {
    let chosen = |decision: &GatewayPlacementSpec| -> BTreeSet<String> {
        decision.clusters.iter().map(|cluster| cluster.name.clone()).collect()
    };
    let (old, new) = (before.map(|before| chosen(&before.spec)).unwrap_or_default(), chosen(now));
    let drained = before
        .iter()
        .flat_map(|before| &before.spec.draining)
        .filter(|name| !now.draining.contains(name) && !new.contains(*name));
    let changes = [
        ("added", some_of(new.difference(&old))),
        ("removed", some_of(old.difference(&new))),
        ("drained", some_of(drained)),
    ];
    let parts: Vec<_> =
        changes.iter().filter(|(_, names)| !names.is_empty()).map(|(verb, names)| format!("{verb} {names}")).collect();
    let reason = match (old.is_empty(), old == new) {
        _ if parts.is_empty() => return,
        (_, true) => "Drained",
        (true, false) => "Placed",
        (false, false) => "Moved",
    };
    let occasion = before.and_then(|before| before.metadata.resource_version.as_deref()).unwrap_or_default();
    announce(hub, id, occasion, reason, &parts.join("; ")).await;
}

/// Tells which clusters have turned unhealthy, or healthy again, in records that have just been stored.
pub(super) async fn announce_health(hub: &Hub, id: &ObjectId, before: &Observed, now: &BTreeMap<Key, DNSRecordSpec>) {
    let (mut news, mut versions) = (BTreeMap::<_, (Vec<&str>, &str)>::new(), Vec::new());
    for (stored, record) in before.records.iter().filter_map(|(key, stored)| Some((stored, now.get(key)?))) {
        versions.extend(&stored.metadata.resource_version);
        let has_healthy = record.endpoints.iter().any(|it| it.weight > 0 && it.healthy != Some(false));
        for new in &record.endpoints {
            let old =
                stored.spec.endpoints.iter().find(|old| (&old.cluster, &old.address) == (&new.cluster, &new.address));
            let reason = match (old.map(|old| old.healthy == Some(false)), new.healthy) {
                (Some(true), Some(true)) => "Recovered",
                // A cluster that has its replicas back need not have a verdict, but a deleted check is no recovery.
                (Some(true), None) if stored.spec.check == record.check => "Recovered",
                (Some(false), Some(false)) if has_healthy && old.is_some_and(|old| old.weight > new.weight) => {
                    "FailedOver"
                }
                (Some(false), Some(false)) => "Unhealthy",
                _ => continue,
            };
            news.entry((reason, &new.cluster, &new.address)).or_insert((Vec::new(), &new.message)).0.push(&record.host);
        }
    }
    for ((reason, cluster, address), (hosts, seen)) in news {
        let (endpoint, hosts) = (format!("{cluster} at {address}"), some_of(hosts));
        let message = match reason {
            "Recovered" => format!("{endpoint} is healthy again for {hosts}"),
            "FailedOver" => format!("{endpoint} is unhealthy, and its requests for {hosts} go to the others: {seen}"),
            _ => format!("{endpoint} is unhealthy for {hosts}: {seen}"),
        };
        announce(hub, id, &pilotage_crds::names::digest(&versions), reason, &message).await;
    }
}

async fn announce(hub: &Hub, id: &ObjectId, occasion: &str, reason: &str, message: &str) {
    tracing::info!(gateway = %id.key, reason, detail = printable(message));
    if let Some(meta) = meta(hub, id) {
        hub.client
            .notify(Notice {
                object: id,
                uid: &meta.uid,
                warning: ["Held", "FailedOver", "Unhealthy"].contains(&reason),
                reason,
                message,
                occasion,
            })
            .await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gateway_that_never_settles_is_reported_on_every_second() {
        let (mut late, web, start) = (LateReports::default(), Key::new("shop", "web"), Instant::now());
        let is_reported = |tenth: &u32| !late.may_wait(&web, true, start + Duration::from_millis(100) * *tenth);
        assert_eq!(Vec::from_iter((0..25).filter(is_reported)), [10, 21]);
        assert!(!late.may_wait(&web, false, start + Duration::from_millis(2500)));
        assert!(late.0.is_empty());
    }
}
