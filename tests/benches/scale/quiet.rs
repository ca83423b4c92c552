//! Measures events that should cost nothing: heartbeats, labels and properties that no rule reads, a cluster that no rule
//! picks, a restart, and unrelated Secrets.

use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use jiff::Timestamp;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_tests::bench::{Target, print_figure};
use pilotage_tests::scale;
use pilotage_tests::world::eventually;
use serde_json::json;

use crate::fleet::{Fleet, for_all};
use crate::{audit, fake_agent};

/// Each new address is probed within a default interval and timeout, and that first result reconciles its gateway.
const FIRST_PROBES: Duration = Duration::from_secs(10 + 2);
const NONE: Target = Target::AtMost(0.0);

fn print_writes_since(fleet: &Fleet, when: &str, start: Timestamp) {
    // A mailbox keeps a copy of its cluster's labels, in case the cluster's Secret is lost.
    let all = audit::writes_since(fleet.home.world, start);
    let (copies, writes): (Vec<_>, Vec<_>) = all.into_iter().partition(|write| write.resource == "namespaces");
    if !copies.is_empty() {
        print_figure(
            &format!("{when}: writes to a mailbox, for each cluster"),
            copies.len() as f64 / fleet.mailboxes.len() as f64,
            Target::AtMost(1.0),
        );
    }
    print_figure(&format!("{when}: writes but to Leases and mailboxes"), writes.len() as f64, NONE);
    if !writes.is_empty() {
        println!("    {}", audit::count_by_resource(writes.iter()));
    }
}

fn print_cost(fleet: &Fleet, when: &str, event: impl FnOnce()) {
    let decisions = || fleet.metric("pilotage_decisions_total");
    let (start, before, cpu_time) = (Timestamp::now(), decisions(), fleet.cpu_time("hub"));
    let reconciles = fleet.gateway_reconciles();
    event();
    fleet.until_idle();
    let cpu_time = fleet.cpu_time("hub") - cpu_time;
    print_writes_since(fleet, when, start);
    print_figure(&format!("  decisions, in {cpu_time:.2?} of the hub's CPU"), decisions() - before, NONE);
    print_figure("  reconciles of gateways", fleet.gateway_reconciles() - reconciles, NONE);
}

pub(crate) fn settled(fleet: &Fleet) {
    std::thread::sleep(FIRST_PROBES);
    print_cost(fleet, "a heartbeat from every agent", || std::thread::sleep(fake_agent::HEARTBEAT));
}

pub(crate) fn unread_labels(fleet: &Fleet) {
    print_cost(fleet, "an unread label on every cluster", || {
        let clusters = scale::clusters(fleet.mailboxes.len());
        let patch = json!({"metadata": {"labels": {"owner": "nobody"}}});
        let patched =
            for_all(clusters.iter().filter_map(ObjectId::of), async |id| fleet.home.client.merge(&id, &patch).await);
        assert!(patched.iter().all(Result::is_ok), "the server takes the labels");
    });
}

pub(crate) fn unread_properties(fleet: &Fleet) {
    print_cost(fleet, "an unread property of every cluster", || {
        let leases = fleet.mailboxes.iter().map(|mailbox| ObjectId::new(Kind::Lease, Key::new(mailbox, names::AGENT)));
        let patch = json!({"metadata": {"annotations": {names::PROPERTIES: r#"{"nodes": "7"}"#}}});
        let patched = for_all(leases, async |id| fleet.home.client.merge(&id, &patch).await);
        assert!(patched.iter().all(Result::is_ok), "the server takes the properties");
    });
}

pub(crate) fn unpicked_cluster(fleet: &mut Fleet) {
    let (start, cpu_time) = (Timestamp::now(), fleet.cpu_time("hub"));
    let size = fleet.mailboxes.len();
    fleet.register(&scale::clusters(size + 1)[size..], 0);
    fleet.until_idle();
    let cpu_time = fleet.cpu_time("hub") - cpu_time;
    let (mailbox, mut writes) = (&fleet.mailboxes[size], audit::writes_since(fleet.home.world, start));
    writes.retain(|write| write.key.namespace != *mailbox && write.key.name != *mailbox);
    let name =
        format!("a new cluster that nobody picks, in {cpu_time:.2?} of the hub's CPU: writes outside its mailbox");
    print_figure(&name, writes.len() as f64, NONE);
}

pub(crate) fn restart(fleet: &Fleet) {
    fleet.home.world.kill("hub");
    let start = Timestamp::now();
    fleet.start_hub();
    eventually(|| fleet.metric("pilotage_gateways "), |planned| *planned == fleet.scale_gateways.len() as f64);
    let planned = Timestamp::now().duration_since(start).unsigned_abs();
    std::thread::sleep(fake_agent::HEARTBEAT);
    fleet.until_idle();
    print_writes_since(fleet, &format!("a restart, with every gateway planned after {planned:.1?}"), start);
}

pub(crate) fn unrelated_secrets(fleet: &Fleet) {
    const KIB: usize = 32;
    let (count, before, ns) = (fleet.scale_gateways.len(), fleet.memory("VmRSS"), fleet.home.in_namespace("tenant-0"));
    let fields = json!({"data": {"release": STANDARD.encode([7; KIB << 10])}});
    print_cost(fleet, &format!("{count} unrelated Secrets of {KIB} KiB"), || {
        let secret = |index| ns.manifest(Kind::Secret, &format!("unrelated-{index}"), fields.clone());
        fleet.create(&Vec::from_iter((0..count).map(secret)));
    });
    println!("    the hub grows by {:.1} MiB", fleet.memory("VmRSS") - before);
    let delete = async |index| ns.client.delete(&ns.id(Kind::Secret, &format!("unrelated-{index}")), None).await;
    assert!(for_all(0..count, delete).iter().all(Result::is_ok), "the server deletes the Secrets");
}
