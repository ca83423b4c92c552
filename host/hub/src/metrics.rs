//! The metrics that describe the hub's current state. They are computed on each scrape.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parking_lot::Mutex;
use pilotage_dns::ProbeStats;
use pilotage_planner::status::SERVED_NOWHERE;
use pilotage_telemetry::{Counter, Gauge};

use crate::cache::Contents;
use crate::context::Context;
use crate::hub::Hub;
use crate::leadership::Role;
use crate::plans::Planned;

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
static UNSYNCED: Gauge<0> =
    Gauge::new("pilotage_unsynced_deliveries", "Deliveries whose agent has not reported on their spec", []);
static OLDEST_UNSYNCED: Gauge<0> =
    Gauge::new("pilotage_oldest_unsynced_delivery_seconds", "How long the first of those has waited", []);
static PROBES: Counter<1> = Counter::new("pilotage_probes", "Health probes", ["result"]);
static PROBE_WAIT: Counter<0> =
    Counter::new("pilotage_probe_wait_milliseconds", "The time that probes have waited for a connection", []);

pub(crate) fn export(hub: &Arc<Hub>) {
    let hub = Arc::downgrade(hub);
    let exported_probes = Mutex::new(ProbeStats::default());
    pilotage_telemetry::before_each_scrape(move || {
        let Some(hub) = hub.upgrade() else { return };
        export_work(&hub.context);
        export_objects(&hub.context);
        let probes = hub.gateways.probe_counts();
        export_probes(std::mem::replace(&mut exported_probes.lock(), probes), probes);
    });
}

fn export_work(context: &Context) {
    let Context { leadership, runner, cache, queues, .. } = context;
    LEADER.set([], leadership.is_leading().into());
    STANDING_BACK.set([], matches!(leadership.role(), Role::StandingBack(_)).into());
    SLOW_TENANTS.set([], runner.slow_tenants() as f64);
    // The burst is read first. It only ever moves into the queue, so this order cannot miss it.
    let burst = cache.lock().burst.len();
    QUEUE_DEPTH.set(["main"], (burst + queues.main.depth()) as f64);
    QUEUE_DEPTH.set(["plugins"], queues.plugins.depth() as f64);
    QUEUE_DEPTH.set(["zones"], queues.zones.depth() as f64);
}

fn export_objects(context: &Context) {
    let plans: Vec<Arc<Planned>> = context.plans.lock().planned.values().cloned().collect();
    export_cache(&context.cache.lock(), &plans);
    GATEWAYS.set([], plans.len() as f64);
    let hold_reasons = plans
        .iter()
        .flat_map(|planned| planned.plan.diagnostics.holds.iter().map(|hold| hold.reason).collect::<BTreeSet<_>>());
    HELD.replace(count(&[], hold_reasons));

    let mut expiries = BTreeMap::new();
    for secret in plans.iter().flat_map(|planned| planned.sources.values().flatten()) {
        if let Ok(certificate) = secret.certificate() {
            let first = expiries.entry([if secret.is_issued() { "issued" } else { "own" }]).or_insert(f64::INFINITY);
            *first = first.min(certificate.not_after.as_second() as f64);
        }
    }
    EXPIRY.replace(expiries);
}

fn export_cache(cache: &Contents, plans: &[Arc<Planned>]) {
    let catalog = &cache.catalog;
    LOST_WATCHES.set([], cache.lost_watches() as f64);
    UNSYNCED.set([], cache.unsynced.len() as f64);
    OLDEST_UNSYNCED.set([], cache.unsynced.longest_wait().as_secs_f64());

    let clusters = catalog.registrations().values().filter_map(|registration| registration.cluster.as_ref());
    let agents = clusters.map(|cluster| if cache.mailboxes.is_silent(&cluster.mailbox) { "silent" } else { "ready" });
    CLUSTERS.replace(count(&["ready", "silent"], agents));

    let plugins = catalog.plugins().values().map(|plugin| &plugin.status["conditions"][0]["status"]);
    let plugins = plugins.map(|ready| if ready == "True" { "ready" } else { "unready" });
    PLUGINS.replace(count(&["ready", "unready"], plugins));

    let statuses = plans.iter().filter_map(|planned| catalog.placement(planned.plan.gateway.key())?.status.as_ref());
    let unserved =
        statuses.filter(|status| status.conditions.iter().any(|condition| condition.reason == SERVED_NOWHERE));
    UNSERVED.set([], unserved.count() as f64);
}

/// Counts how often each label value occurs. The values in `always` are reported even when their count is zero.
fn count(always: &[&'static str], values: impl Iterator<Item = &'static str>) -> BTreeMap<[&'static str; 1], f64> {
    let mut counts: BTreeMap<_, _> = always.iter().map(|value| ([*value], 0.0)).collect();
    for value in values {
        *counts.entry([value]).or_default() += 1.0;
    }
    counts
}

fn export_probes(before: ProbeStats, now: ProbeStats) {
    PROBES.add(["passed"], now.passed - before.passed);
    PROBES.add(["failed"], now.failed - before.failed);
    PROBES.add(["unsent"], now.unsent - before.unsent);
    PROBE_WAIT.add([], (now.waited.as_millis() - before.waited.as_millis()) as u64);
}
