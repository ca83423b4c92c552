//! A real hub, etcd and API server with 1,000 clusters and 1,000 gateways, and with a tenth of that.
//! `PILOTAGE_BENCH_SIZE` gives another number than 1,000.

mod audit;
mod convergence;
mod fake_agent;
mod fleet;
mod moves;
mod quiet;

use pilotage_tests::bench::{Target, print_figure, size};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::fleet::Fleet;

fn main() {
    // Each fake agent has three connections.
    let most = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most })
        .expect("the limit on open files can be raised");
    for size in [size() / 10, size()] {
        println!("\nA hub with {size} clusters and {size} gateways (wall time)");
        let mut fleet = Fleet::start(size);
        let first = convergence::by_hub(&fleet);
        quiet::settled(&fleet);
        quiet::unread_labels(&fleet);
        quiet::unread_properties(&fleet);
        moves::measure(&mut fleet);
        let peak = fleet.memory("VmHWM");
        quiet::restart(&fleet);
        let restarted = fleet.memory("VmHWM");
        print_figure("the hub's peak memory, MiB", peak.max(restarted).ceil(), Target::AtMost(256.0));
        println!("    {peak:.0} before the restart, and {restarted:.0} since");
        quiet::unrelated_secrets(&fleet);
        convergence::by_bare_client(&fleet, &first);
    }
}
