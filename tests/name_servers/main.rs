//! Agents as name servers and as probers, and failover without the hub.

mod agents;
mod outage;
mod probes;

use std::net::SocketAddr;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use pilotage_tests::world::World;

const WITH_NAME_SERVERS: [&str; 2] = ["--shared", "--set=agent.dns.enabled=true"];

/// A sandbox whose one shared cluster is a name server. Each test has it to itself, since they stop its processes.
fn world() -> (MutexGuard<'static, ()>, &'static World) {
    static WORLD: LazyLock<World> = LazyLock::new(|| World::start_with(1, &WITH_NAME_SERVERS));
    static LOCK: Mutex<()> = Mutex::new(());
    let guard = LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    for process in ["hub", "cluster-1-agent"] {
        WORLD.ensure_running(process);
    }
    (guard, &WORLD)
}

fn agent_address(world: &World) -> SocketAddr {
    (world.sandbox.address("cluster-1").expect("there is such a cluster"), world.sandbox.dns_address().port()).into()
}
