//! A real hub, etcd and API server with 1,000 clusters: under 1,000 gateways that each have three of them, under a tenth
//! of both, and under gateways that have a hundred or all of them.
//!
//! `PILOTAGE_BENCH_SIZE` gives another number than 1,000. `PILOTAGE_BENCH_SHAPE` picks the run `small`, `large` or `wide`.

mod admission;
mod audit;
mod convergence;
mod fake_agent;
mod fleet;
mod moves;
mod quiet;
mod wide;

use pilotage_tests::bench::{Target, print_figure, size};
use pilotage_tests::scale::ScaleGateway;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::fleet::{Fleet, Layout};

const MAX_MEMORY: Target = Target::AtMost(256.0);

fn main() {
    // Each fake agent has three connections.
    let most = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most })
        .expect("the limit on open files can be raised");
    let wanted = std::env::var("PILOTAGE_BENCH_SHAPE").unwrap_or_default();
    let runs =
        [("small", run_narrow as fn(usize), size() / 10), ("large", run_narrow, size()), ("wide", run_wide, size())];
    for (_, run, size) in runs.into_iter().filter(|(name, ..)| name.contains(&wanted)) {
        run(size);
    }
}

fn run_narrow(size: usize) {
    println!("\nA hub with {size} clusters and {size} gateways (wall time)");
    let gateways = (0..size).map(|index| ScaleGateway::new(index, size)).collect();
    let mut fleet = Fleet::start(Layout { clusters: size, real_agents: 2, gateways, has_health_checks: false });
    let first = convergence::by_hub(&fleet);
    quiet::settled(&fleet);
    quiet::unread_labels(&fleet);
    quiet::unread_properties(&fleet);
    quiet::unpicked_cluster(&mut fleet);
    admission::measure(&fleet);
    moves::measure(&mut fleet);
    let peak = fleet.memory("VmHWM");
    quiet::restart(&fleet);
    let restarted = fleet.memory("VmHWM");
    print_figure("the hub's peak memory, MiB", peak.max(restarted).ceil(), MAX_MEMORY);
    println!("    {peak:.0} before the restart, and {restarted:.0} since");
    quiet::unrelated_secrets(&fleet);
    convergence::by_bare_client(&fleet, &first, Target::AtMost(2.0));
}

fn run_wide(size: usize) {
    let tenth = size / 10;
    println!("\nA hub with {size} clusters, one gateway on all of them, and {tenth} on {tenth} each (wall time)");
    let gateway = |index| ScaleGateway::wide(index, size, if index == 0 { size } else { tenth });
    let gateways = (0..=tenth).map(gateway).collect();
    let mut fleet = Fleet::start(Layout { clusters: size, real_agents: 0, gateways, has_health_checks: true });
    let first = convergence::by_hub(&fleet);
    let converged = fleet.memory("VmHWM");
    wide::lose_a_tenth(&mut fleet);
    wide::roll_out(&fleet);
    print_figure("the hub's peak memory, MiB", fleet.memory("VmHWM").ceil(), MAX_MEMORY);
    println!("    {converged:.0} after the first convergence");
    convergence::by_bare_client(&fleet, &first, Target::AtMost(1.5));
}
