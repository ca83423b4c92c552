//! Measures the time from an edit that replaces one of a gateway's clusters to the new Delivery, and compares it with a
//! bare write that a watch then sees.

use std::time::{Duration, Instant};

use pilotage_client::{Query, Update};
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_tests::bench::{Target, percentile, print_ratio};
use pilotage_tests::world::{block_on, items};
use serde_json::{Value, json};
use tokio::sync::mpsc::{self, Receiver};

use crate::fleet::Fleet;

/// The mean pause before each sample.
const PAUSE: Duration = Duration::from_millis(40);

const TIMEOUT: Duration = Duration::from_secs(60);

/// Takes one sample of a move, and one of a bare write, for each gateway.
pub(crate) fn measure(fleet: &mut Fleet) {
    let (size, mut random) = (fleet.scale_gateways.len(), fastrand::Rng::with_seed(1));
    let [mut deliveries, mut records] = [Kind::Delivery, Kind::DNSRecord].map(|kind| {
        let (sender, mut updates) = mpsc::channel(1 << 16);
        block_on(async { fleet.home.client.watch(Query::all(kind), (), sender) });
        while !matches!(block_on(updates.recv()), Some(((), Update::Listed(_)))) {}
        updates
    });

    // The bare writes go to a Delivery like the others, which neither the hub nor an agent watches.
    let like = fleet.home.in_namespace(&fleet.mailboxes[0]).list(Kind::Delivery).remove(0);
    let bare = fleet.home.in_namespace("default").id(Kind::Delivery, "bare");
    fleet.create(&[bare.manifest_with(json!({"spec": like["spec"]}))]);

    // The order is shuffled, so that the work after a move, such as its drain, delays both kinds of sample equally.
    let mut turns: Vec<Option<usize>> = (0..size).flat_map(|gateway| [Some(gateway), None]).collect();
    random.shuffle(&mut turns);
    let (mut moves, mut writes) = (<[Vec<_>; 3]>::default(), Vec::new());
    for (turn, gateway) in turns.into_iter().enumerate() {
        std::thread::sleep(PAUSE.mul_f64(0.5 + random.f64()));
        let Some(gateway) = gateway else {
            let patch = json!({"spec": {"gateway": {"generation": turn + 2}}});
            writes.push(time(fleet, &mut deliveries, &bare, &patch, &bare.key));
            continue;
        };
        let (real, web) = (fleet.real.len(), &mut fleet.scale_gateways[gateway]);
        // The real clusters have no routes and so are not in DNS. No move is to or from one of them.
        let cluster = std::iter::repeat_with(|| random.usize(real..size)).find(|it| !web.clusters.contains(it));
        let slot = web.clusters.iter().position(|it| *it >= real).unwrap_or_default();
        web.clusters[slot] = cluster.unwrap_or_default();
        let (rule, delivery) = (web.rule(), Key::new(&fleet.mailboxes[web.clusters[slot]], names::delivery(&web.key)));
        let id = ObjectId::of(&rule).expect("the kind is known");
        let key = web.key.clone();
        moves[gateway % 3].push(time(fleet, &mut deliveries, &id, &rule, &delivery));
        // Without this wait, moves would pile up, and both kinds of sample would measure the API server's queue. The
        // rest of a move comes seconds later, once the new address has settled, and so falls among later samples.
        let has_new_address = |record: &Value| {
            let mut endpoints = items(&record["spec"]["endpoints"]).iter();
            record["spec"]["gateway"] == key.to_string() && endpoints.any(|it| it["withheld"] == "Settling")
        };
        let reported = async {
            while !matches!(records.recv().await, Some(((), Update::Written(it) | Update::Found(it))) if has_new_address(&it))
            {
            }
        };
        block_on(async { tokio::time::timeout(TIMEOUT, reported).await }).expect("DNS follows the move");
    }
    fleet.home.in_namespace("default").delete(Kind::Delivery, "bare");
    fleet.until_served();

    for times in moves.iter_mut() {
        times.sort();
    }
    let [selector, cel, plugin] = moves.each_ref().map(|times| percentile(times, 50));
    let mut moves = moves.concat();
    moves.sort();
    writes.sort();
    for percent in [50, 99] {
        let [edit, bare] = [&moves, &writes].map(|times| percentile(times, percent));
        let name = format!("edit to Delivery {edit:.1?} / bare write-and-watch {bare:.1?}, p{percent} of {size}");
        print_ratio(&name, edit, bare, Target::AtMost(5.0));
    }
    println!("    p50 by selector {selector:.1?}; through the webhook, by CEL {cel:.1?} and by plugin {plugin:.1?}");
}

/// The time from just before the patch is sent until the watch sees the awaited Delivery.
fn time(
    fleet: &Fleet,
    deliveries: &mut Receiver<((), Update)>,
    id: &ObjectId,
    patch: &Value,
    awaited: &Key,
) -> Duration {
    while deliveries.try_recv().is_ok() {}
    let started = Instant::now();
    let arrival = async {
        while !matches!(deliveries.recv().await, Some(((), Update::Written(it) | Update::Found(it))) if Key::of(&it) == *awaited)
        {
        }
        started.elapsed()
    };
    let (patched, took) =
        block_on(async { tokio::join!(fleet.home.client.merge(id, patch), tokio::time::timeout(TIMEOUT, arrival)) });
    patched.expect("the server takes the edit");
    took.expect("the Delivery comes")
}
