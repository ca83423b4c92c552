//! A gateway's DNSRecords and probes. Its zones take the records to their providers.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pilotage_crds::{Cause, DNSRecordSpec, Key, Kind, ObjectId};
use pilotage_dns::Health;
use pilotage_planner::{Effect, Observed, Plan, Probe, Rollout, Routing, Verdict, route};
use serde_json::json;

use super::report::announce_health;
use super::{Planned, log_lines};
use crate::{Error, Hub};

/// How soon a strategy that missed its deadline is asked again.
const RETRY: Duration = Duration::from_secs(10);

/// What was last worked out for a gateway's hosts.
#[derive(Default)]
pub(crate) struct Routed {
    /// The hosts that have a record or are to get one, each with its zone.
    pub(crate) hosts: BTreeMap<String, Key>,

    /// The DNSHealthCheck that wins, its generation, and what it did.
    pub(crate) effect: Option<(ObjectId, i64, Effect)>,
    /// By host and address.
    probes: Arc<HashMap<(String, String), Running>>,
}

/// A probe's place in the prober's order, and its port if it only connects.
type Running = (usize, Option<u16>);

pub(super) struct Published {
    /// Whether a DNSRecord has changed.
    pub(super) has_written: bool,
    /// When to route again, if nothing else prompts it.
    pub(super) retry_in: Option<Duration>,
}

pub(super) async fn publish(
    hub: &Arc<Hub>,
    id: &ObjectId,
    planned: &Arc<Planned>,
    observed: &Observed,
) -> Result<Published, Error> {
    let plan = &planned.plan;
    let zones = plan.listeners().iter().filter_map(|listener| plan.zone_of(listener.hostname.as_ref()?));
    let zones: BTreeSet<Key> = zones.map(|zone| zone.key.clone()).collect();
    let is_checked = plan.effects.keys().any(|policy| policy.kind == Kind::DNSHealthCheck);
    let routing = if zones.is_empty() && observed.records.is_empty() && !is_checked {
        Routing::default()
    } else if plan.routes_by_tenant_code() {
        let (own, gateway, planned, observed) = (hub.clone(), id.key.clone(), planned.clone(), observed.clone());
        hub.runner.run_for(&id.key.namespace, move || route_by_probes(&own, &gateway, &planned.plan, &observed)).await?
    } else {
        route_by_probes(hub, &id.key, plan, observed)
    };
    let Routing { records, coming, probes, effect, logs, .. } = routing;
    log_lines(id, &logs);

    let missed_deadline = matches!(&effect, Some((_, Effect::FellBack(hold))) if hold.is_transient());
    // Clusters can report one address, which is probed once; and one connection speaks for all hosts on its port.
    let (mut places, mut distinct, mut by_endpoint) = (HashMap::new(), Vec::new(), HashMap::new());
    for probe in probes.into_iter().rev() {
        let (endpoint, port) =
            ((probe.host.clone(), probe.address.clone()), probe.check.path.is_none().then_some(probe.port));
        let probe = to_prober(probe);
        let place = *places.entry((probe.host.clone(), probe.address.clone(), port)).or_insert_with(|| {
            distinct.push(probe);
            distinct.len() - 1
        });
        by_endpoint.insert(endpoint, (place, port));
    }
    let routed = Routed {
        hosts: records
            .iter()
            .map(|(key, spec)| (spec.host.clone(), Key::new(&key.namespace, &spec.zone)))
            .chain(coming)
            .collect(),

        effect: effect.and_then(|(policy, effect)| {
            planned.plan.effects.get(&policy).map(|(generation, _)| (policy, *generation, effect))
        }),
        probes: Arc::new(by_endpoint),
    };
    hub.prober.set(&id.key.namespace, id.key.clone(), distinct);
    remember(hub, &id.key, Some(routed), zones);
    let has_written = write_records(hub, &records, observed, |record| plan.cause_to_unpublish(record)).await?;
    if has_written {
        announce_health(hub, id, observed, &records).await;
    }
    Ok(Published { has_written, retry_in: missed_deadline.then_some(RETRY) })
}

fn route_by_probes(hub: &Hub, gateway: &Key, plan: &Plan, observed: &Observed) -> Routing {
    let probed = hub.state.lock().routed.get(gateway).map(|routed| routed.probes.clone()).unwrap_or_default();
    let health = hub.prober.health(gateway);
    let verdict = |host: &str, _: &str, address: &str| {
        let (place, port) = *probed.get(&(host.to_owned(), address.to_owned()))?;
        let Health { healthy, message, is_out_of_reach, .. } = health.get(place)?;
        Some(match (healthy, port) {
            _ if *is_out_of_reach => Verdict::OutOfReach,
            (None, _) => return None,
            (Some(true), None) => Verdict::Passes,
            (Some(false), None) => Verdict::Fails(message.clone()),
            (Some(true), Some(port)) => Verdict::Connects(port),
            (Some(false), Some(port)) => Verdict::CannotConnect(port, message.clone()),
        })
    };
    route(&Rollout::new(plan, observed), &verdict, &hub.options.cel)
}

/// Stops probing a gateway, and deletes its records.
pub(super) async fn withdraw(hub: &Hub, gateway: &Key, observed: &Observed, cause: Cause) -> Result<(), Error> {
    hub.prober.set(&gateway.namespace, gateway.clone(), Vec::new());
    remember(hub, gateway, None, BTreeSet::new());
    write_records(hub, &BTreeMap::new(), observed, |_| cause).await.map(drop)
}

/// Prompts the check and the zones that this is news to. A zone waits for a gateway's first routing
/// before it lets go of a host that has no record.
fn remember(hub: &Hub, gateway: &Key, new: Option<Routed>, zones_of_listeners: BTreeSet<Key>) {
    let mut state = hub.state.lock();
    let old = state.routed.remove(gateway);
    let both = || old.iter().chain(&new);
    if old.as_ref().map(|old| &old.effect) != new.as_ref().map(|new| &new.effect) {
        hub.enqueue(both().filter_map(|routed| Some(routed.effect.as_ref()?.0.clone())));
    }
    if old.as_ref().map(|old| &old.hosts) != new.as_ref().map(|new| &new.hosts) {
        let zones = both().flat_map(|routed| routed.hosts.values().cloned()).chain(zones_of_listeners);
        hub.enqueue(zones.map(|zone| ObjectId::new(Kind::ManagedZone, zone)));
    }
    state.routed.extend(new.map(|routed| (gateway.clone(), routed)));
}

/// New records come first, so that a host that moves to another zone is never in neither. Returns whether
/// any has changed.
async fn write_records(
    hub: &Hub,
    wanted: &BTreeMap<Key, DNSRecordSpec>,
    observed: &Observed,
    cause: impl Fn(&DNSRecordSpec) -> Cause,
) -> Result<bool, Error> {
    let mut results = Vec::new();
    for (key, spec) in wanted {
        // It may still be that of a gateway that has let go of the host.
        let stored = hub.state.lock().catalog.record(key).cloned();
        if stored.as_ref().is_none_or(|stored| stored.spec != *spec) {
            let id = ObjectId::new(Kind::DNSRecord, key.clone());
            results.push(hub.write_spec(&id, stored.map(|it| json!(it.metadata)), &[], spec).await);
        }
    }
    for (key, record) in observed.records.iter().filter(|(key, _)| !wanted.contains_key(*key)) {
        let is_still_ours =
            hub.state.lock().catalog.record(key).is_some_and(|now| now.spec.gateway == record.spec.gateway);
        if is_still_ours {
            results.push(hub.remove(&ObjectId::new(Kind::DNSRecord, key.clone()), cause(&record.spec)).await);
        }
    }
    results.into_iter().try_fold(false, |_, result| result.map(|()| true))
}

fn to_prober(probe: Probe) -> pilotage_dns::Probe {
    pilotage_dns::Probe {
        address: probe.address,
        host: if probe.check.path.is_some() { probe.host } else { String::new() },
        port: probe.port,
        https: probe.https,
        path: probe.check.path,
        headers: probe.headers,
        expected_status: probe.check.expected_status,
        interval: probe.interval,
        timeout: probe.timeout,
        failure_threshold: probe.check.failure_threshold,
        success_threshold: probe.check.success_threshold,
        initial: probe.last,
    }
}

/// The time from now until `then`, or none if that is past.
pub(crate) fn until(then: Timestamp) -> Duration {
    Duration::try_from(then.duration_since(Timestamp::now())).unwrap_or_default()
}
