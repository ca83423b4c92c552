//! The metrics that describe the hub's state. They are worked out when they are scraped.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use pilotage_crds::Key;
use pilotage_dns::Tally;
use pilotage_planner::status::SERVED_NOWHERE;
use pilotage_telemetry::{Counter, Gauge, Histogram};
use serde_json::Value;

use crate::Hub;
use crate::gateway::Planned;
use crate::role::Role;

static LEADER: Gauge<0> = Gauge::new("pilotage_leader", "Whether this replica leads", []);
static STANDING_BACK: Gauge<0> =
    Gauge::new("pilotage_standing_back", "Whether another install has the controller name", []);
static LOST_WATCHES: Gauge<0> = Gauge::new("pilotage_lost_watches", "Kinds whose cache is not being kept current", []);
static QUEUE_DEPTH: Gauge<1> = Gauge::new("pilotage_queue_depth", "Objects that wait to be reconciled", ["queue"]);
static SLOW_TENANTS: Gauge<0> = Gauge::new("pilotage_slow_tenants", "Tenants whose code runs in the slow lane", []);
static GATEWAYS: Gauge<0> = Gauge::new("pilotage_gateways", "Gateways that have a plan", []);
static HELD: Gauge<1> = Gauge::new("pilotage_held_gateways", "Gateways with a hold for this reason", ["reason"]);
static UNSERVED: Gauge<0> =
    Gauge::new("pilotage_unserved_gateways", "Gateways that no cluster serves, although one should", []);
static CLUSTERS: Gauge<1> = Gauge::new("pilotage_clusters", "Registered clusters, by their agent", ["state"]);
static PLUGINS: Gauge<1> = Gauge::new("pilotage_plugins", "Plugins, by their status", ["state"]);
static EXPIRY: Gauge<1> = Gauge::new(
    "pilotage_certificate_expiry_timestamp_seconds",
    "When the first of the gateways' certificates runs out",
    ["source"],
);
static SYNC_LAG: Histogram<0> =
    Histogram::seconds("pilotage_sync_lag_seconds", "From a Delivery's change to its agent's report on it", []);
static UNSYNCED: Gauge<0> =
    Gauge::new("pilotage_unsynced_deliveries", "Deliveries whose agent has not reported on their spec", []);
static OLDEST_UNSYNCED: Gauge<0> =
    Gauge::new("pilotage_oldest_unsynced_delivery_seconds", "How long the first of those has waited", []);
static PROBES: Counter<1> = Counter::new("pilotage_probes", "Health probes", ["result"]);
static PROBE_WAIT: Counter<0> =
    Counter::new("pilotage_probe_wait_milliseconds", "The time that probes have waited for a connection", []);

/// The Deliveries that their agents have yet to report on, and since when.
#[derive(Default)]
pub(crate) struct Unsynced(HashMap<Key, Instant>);

impl Unsynced {
    pub(crate) fn set(&mut self, key: &Key, delivery: Option<&Value>) {
        match delivery.map(|it| it["status"]["observedGeneration"] == it["metadata"]["generation"]) {
            Some(false) => drop(self.0.entry(key.clone()).or_insert_with(Instant::now)),
            Some(true) => self.0.remove(key).into_iter().for_each(|since| SYNC_LAG.time([], since.elapsed())),
            None => drop(self.0.remove(key)),
        }
    }
}

pub(crate) fn export(hub: &Arc<Hub>) {
    let (hub, counted) = (Arc::downgrade(hub), Mutex::new(Tally::default()));
    pilotage_telemetry::before_each_scrape(move || {
        if let Some(hub) = hub.upgrade() {
            describe_work(&hub);
            describe_objects(&hub);
            let now = hub.prober.tally();
            count_probes(std::mem::replace(&mut counted.lock(), now), now);
        }
    });
}

fn describe_work(hub: &Hub) {
    LEADER.set([], hub.is_leading().into());
    STANDING_BACK.set([], matches!(*hub.role.borrow(), Role::StandingBack(_)).into());
    SLOW_TENANTS.set([], hub.runner.slow_tenants() as f64);
    let burst = hub.state.lock().burst.len();
    QUEUE_DEPTH.set(["main"], (burst + hub.queue.depth()) as f64);
    QUEUE_DEPTH.set(["plugins"], hub.plugin_queue.depth() as f64);
    QUEUE_DEPTH.set(["zones"], hub.zone_queue.depth() as f64);
}

fn describe_objects(hub: &Hub) {
    let plans: Vec<Arc<Planned>> = {
        let state = hub.state.lock();
        LOST_WATCHES.set([], state.lost_watches() as f64);
        UNSYNCED.set([], state.unsynced.0.len() as f64);
        OLDEST_UNSYNCED.set([], state.unsynced.0.values().min().map_or(0.0, |since| since.elapsed().as_secs_f64()));
        let clusters = state.catalog.registrations().values().filter_map(|it| it.cluster.as_ref());
        let agents = clusters.map(|it| if state.mailboxes.is_silent(&it.mailbox) { "silent" } else { "ready" });
        CLUSTERS.replace(counts(&["ready", "silent"], agents));
        let is_ready = |status: &Value| status["conditions"][0]["status"] == "True";
        let plugins = state.catalog.plugins().values().map(|it| if is_ready(&it.status) { "ready" } else { "unready" });
        PLUGINS.replace(counts(&["ready", "unready"], plugins));
        let statuses = state.plans.keys().filter_map(|gateway| state.catalog.placement(gateway)?.status.as_ref());
        UNSERVED
            .set([], statuses.filter(|it| it.conditions.iter().any(|it| it.reason == SERVED_NOWHERE)).count() as f64);
        state.plans.values().cloned().collect()
    };
    GATEWAYS.set([], plans.len() as f64);
    let reasons = plans.iter().flat_map(|it| it.plan.holds.iter().map(|hold| hold.reason).collect::<BTreeSet<_>>());
    HELD.replace(counts(&[], reasons));

    let mut expiries = BTreeMap::new();
    for secret in plans.iter().flat_map(|planned| planned.sources()) {
        if let Ok(certificate) = secret.certificate() {
            let first = expiries.entry([if secret.is_issued() { "issued" } else { "own" }]).or_insert(f64::INFINITY);
            *first = first.min(certificate.not_after.as_second() as f64);
        }
    }
    EXPIRY.replace(expiries);
}

/// How often each value comes up. Those of `always` are there even if they do not.
fn counts(always: &[&'static str], values: impl Iterator<Item = &'static str>) -> BTreeMap<[&'static str; 1], f64> {
    let mut counts: BTreeMap<_, _> = always.iter().map(|value| ([*value], 0.0)).collect();
    values.for_each(|value| *counts.entry([value]).or_default() += 1.0);
    counts
}

fn count_probes(before: Tally, now: Tally) {
    PROBES.add(["passed"], now.passed - before.passed);
    PROBES.add(["failed"], now.failed - before.failed);
    PROBES.add(["unsent"], now.unsent - before.unsent);
    PROBE_WAIT.add([], (now.waited.as_millis() - before.waited.as_millis()) as u64);
}
