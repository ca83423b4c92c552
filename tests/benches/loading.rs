//! Measures loading a plugin cold and from the disk cache, and how much a long compilation delays other gateways.

use std::path::Path;
use std::time::{Duration, Instant};

use pilotage_crds::Kind;
use pilotage_engine::wasm::Loader;
use pilotage_tests::bench::{Target, print_ratio};
use pilotage_tests::guests;
use pilotage_tests::world::{Tenant, World, condition};

const ROUNDS: usize = 5;
const COMPILATION: Duration = Duration::from_secs(20);
/// The pause between two changes of the gateway, which spreads them over the whole compilation.
const PACE: Duration = Duration::from_millis(200);

fn main() {
    cache();
    beside_a_compilation(Box::leak(Box::new(World::start(0))));
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn cache() {
    println!("\nLoading a plugin in a new engine, as after a restart (wall time, median of {ROUNDS})");
    for name in ["in-regions", "cheapest"] {
        let file = guests::built(name);
        let load = |folder: &Path| {
            let loader = Loader::new(guests::limits(), Some(folder.into())).expect("the engine starts");
            let started = Instant::now();
            let _plugin = loader.load(&file, None).expect("the plugin loads");
            started.elapsed()
        };
        let round = |_| {
            let folder = tempfile::tempdir().expect("a folder can be made");
            (load(folder.path()), load(folder.path()))
        };
        let (cold, cached) = (0..ROUNDS).map(round).unzip();
        let (cold, cached) = (median(cold), median(cached));
        let title = format!("{name}, {} KiB: cold {cold:.1?} / cached {cached:.1?}", file.len() >> 10);
        print_ratio(&title, cold, cached, Target::AtLeast(100.0));
    }
}

fn beside_a_compilation(world: &'static World) {
    // The guest would take minutes, so the limit is what ends its compilation.
    world.restart_hub(&[&format!("--plugin-compile-time={}s", COMPILATION.as_secs())]);
    let shop = world.tenant("shop");
    for name in ["a", "b"] {
        shop.cluster(name, "");
    }
    move_gateway(&shop);
    let alone: Vec<_> = (0..40).map(|_| move_gateway(&shop)).collect();

    shop.plugin("slow", &guests::gzip(&guests::slow_to_compile()));
    shop.until_condition(Kind::Plugin, "slow", "Ready=False/Loading", "");
    let is_compiling = || condition(&shop.get(Kind::Plugin, "slow")["status"], "Ready")["reason"] == "Loading";
    let started = Instant::now();
    let beside: Vec<_> = std::iter::from_fn(|| is_compiling().then(|| move_gateway(&shop))).collect();
    let compiled = started.elapsed();
    shop.until_condition(Kind::Plugin, "slow", "Ready=False/LoadFailed", "--plugin-compile-time");

    println!("\nFrom a Gateway's change to its new decision, beside a compilation of {compiled:.1?} (wall time)");
    let (count, worst) = (beside.len(), beside.iter().max().copied().unwrap_or_default());
    let (alone, beside) = (median(alone), median(beside));
    print_ratio(&format!("median of {count}: {beside:.1?} / {alone:.1?} alone"), beside, alone, Target::AtMost(2.0));
    print_ratio(&format!("worst: {worst:.1?} / the compilation"), worst, compiled, Target::AtMost(0.05));
}

/// Moves the gateway to the other cluster, and returns how long the hub took to decide that.
fn move_gateway(shop: &Tenant) -> Duration {
    std::thread::sleep(PACE);
    let cluster = if shop.placed("web") == "a" { "b" } else { "a" };
    let started = Instant::now();
    shop.gateway("web", &format!("name={cluster}"));
    while shop.placed("web") != cluster {
        assert!(started.elapsed() < COMPILATION * 10, "the gateway never moved");
    }
    started.elapsed()
}
