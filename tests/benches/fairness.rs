//! Measures the time from a quiet tenant's change to its Delivery, first alone and then beside ten tenants who keep
//! editing runaway CEL and looping plugins. The hub and the API server are real, and the clusters have no agents.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pilotage_client::{Query, Update};
use pilotage_crds::Kind;
use pilotage_tests::bench::{Target, percentile, print_ratio};
use pilotage_tests::guests;
use pilotage_tests::world::{Tenant, World, block_on, condition, has};
use serde_json::json;
use tokio::sync::mpsc;

const NOISY_TENANTS: usize = 10;
const GATEWAYS_EACH: usize = 3;
/// The mean time between one noisy tenant's edits.
const EDIT_EVERY: Duration = Duration::from_secs(2);
/// The mean time between the quiet tenant's changes. It is long enough for the hub to write the status in between.
const CHANGE_EVERY: Duration = Duration::from_millis(40);
/// The length of each measurement. A debug build runs briefly, because it can only show that the benchmark works.
const PHASE: Duration = Duration::from_secs(if cfg!(debug_assertions) { 15 } else { 60 });

fn main() {
    let world = Box::leak(Box::new(World::start(1)));
    let noisy: Vec<_> = (0..NOISY_TENANTS).map(|index| Noisy::new(world, index)).collect();
    let mut quiet = Quiet::new(world);
    quiet.measure(PHASE / 10);
    let alone = quiet.measure(PHASE);

    let is_over = AtomicBool::new(false);
    let (beside, edits) = std::thread::scope(|scope| {
        let editors: Vec<_> = noisy.iter().map(|noisy| scope.spawn(|| noisy.edit_until(&is_over))).collect();
        let beside = scope.spawn(|| quiet.measure(PHASE)).join();
        is_over.store(true, Ordering::Relaxed);
        let edits: usize = editors.into_iter().map(|editor| editor.join().expect("the edits are taken")).sum();
        (beside.expect("the changes are delivered"), edits)
    });
    let ran_out = |gateway: &&serde_json::Value| condition(&gateway["status"], "Held")["reason"] == "BudgetExceeded";
    let held = noisy.iter().map(|noisy| noisy.tenant.list(Kind::Gateway).iter().filter(ran_out).count());
    let held: Vec<usize> = held.collect();
    assert!(held.iter().all(|count| *count > 0), "a noisy tenant's code never ran out: {held:?}");

    println!("\nFrom a quiet tenant's change to its Delivery (wall time, {PHASE:?} each)");
    for (name, times) in [("alone", &alone), (&*format!("beside {NOISY_TENANTS} tenants' {edits} edits"), &beside)] {
        let [p50, p90, p99, worst] = [50, 90, 99, 100].map(|percent| percentile(times, percent));
        println!("  {name}: {} changes, p50 {p50:.1?}, p90 {p90:.1?}, p99 {p99:.1?}, worst {worst:.1?}", times.len());
    }
    print_ratio("p99 beside them / alone", percentile(&beside, 99), percentile(&alone, 99), Target::AtMost(2.0));
}

fn about(mean: Duration, random: &mut fastrand::Rng) -> Duration {
    mean.mul_f64(0.5 + random.f64())
}

/// The quiet tenant. CEL places and transforms its gateway, so each change needs one of the threads that run tenants'
/// code.
struct Quiet {
    tenant: Tenant,
    deliveries: mpsc::Receiver<((), Update)>,
    changes: usize,
}

impl Quiet {
    fn new(world: &'static World) -> Self {
        let tenant = world.tenant("quiet");
        let cluster = tenant.cluster("a", "region=eu");
        tenant.policy(Kind::PlacementPolicy, "web", json!({"cel": {"filter": "cluster.labels.region == 'eu'"}}));
        let patch = "{'metadata': {'labels': {'region': cluster.labels.region}}}";
        tenant.policy(Kind::TransformPolicy, "web", json!({"cel": {"mergePatch": patch}}));
        tenant.gateway("web", "");
        cluster.until_delivered("web", json!({"metadata": {"labels": {"region": "eu"}}}));
        let (sender, deliveries) = mpsc::channel(64);
        let query = Query::all(Kind::Delivery).within(Some(&cluster.mailbox.namespace));
        block_on(async { tenant.client.watch(query, (), sender) });
        Self { tenant, deliveries, changes: 0 }
    }

    /// Returns the sorted times, each from just before a change is sent until a watch sees the Delivery.
    fn measure(&mut self, phase: Duration) -> Vec<Duration> {
        let (end, mut times, mut random) = (Instant::now() + phase, Vec::new(), fastrand::Rng::with_seed(1));
        while Instant::now() < end {
            self.changes += 1;
            let change = json!({"metadata": {"labels": {"change": self.changes.to_string()}}});
            let (delivered, started) = (json!({"spec": {"objects": [change]}}), Instant::now());
            self.tenant.patch(Kind::Gateway, "web", change);
            let arrival = async {
                while !matches!(self.deliveries.recv().await, Some(((), Update::Written(it) | Update::Found(it))) if has(&it, &delivered))
                {
                }
            };
            block_on(async { tokio::time::timeout(Duration::from_secs(60), arrival).await }).expect("it is delivered");
            times.push(started.elapsed());
            std::thread::sleep(about(CHANGE_EVERY, &mut random));
        }
        times.sort();
        times
    }
}

struct Noisy {
    tenant: Tenant,
    index: usize,
}

impl Noisy {
    fn new(world: &'static World, index: usize) -> Self {
        let tenant = world.tenant(&format!("noisy-{index}"));
        tenant.cluster("a", "");
        for name in (0..GATEWAYS_EACH).map(|number| format!("web-{number}")) {
            tenant.gateway(&name, "name=a");
            tenant.until_states(&name, "a=Pending");
        }
        Self { tenant, index }
    }

    /// Edits until `is_over`, and returns the number of edits. Half of the tenants edit CEL. The others edit their
    /// plugin's params, and with every fifth edit also its file.
    fn edit_until(&self, is_over: &AtomicBool) -> usize {
        let (mut edits, mut random) = (0, fastrand::Rng::with_seed(self.index as u64));
        std::thread::sleep(EDIT_EVERY.mul_f64(self.index as f64 / NOISY_TENANTS as f64));
        while !is_over.load(Ordering::Relaxed) {
            let mut policy = json!({"targetSelector": {}, "params": {"edit": edits}});
            if self.index.is_multiple_of(2) {
                let filter = format!("cel.bind(n, lists.range(10000), n.exists(i, n.exists(j, i + j < -{edits})))");
                policy["cel"] = json!({"filter": filter});
            } else {
                if edits % 5 == 0 {
                    let body = format!("(drop (i32.const {})) (loop (br 0))", edits * NOISY_TENANTS + self.index);
                    self.tenant.plugin("loop", &guests::placement(&body));
                }
                policy["plugin"] = json!({"name": "loop"});
            }
            self.tenant.policy(Kind::PlacementPolicy, "runaway", policy);
            edits += 1;
            std::thread::sleep(about(EDIT_EVERY, &mut random));
        }
        edits
    }
}
