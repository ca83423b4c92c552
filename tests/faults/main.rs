//! Outages of every part, chosen and random. The tests share one sandbox, and take turns.

mod closing;
mod dns;
mod neighbours;
mod outages;
mod random;
#[path = "../distribution/registry.rs"]
mod registry;
mod restarts;
mod seeds;

use std::sync::{LazyLock, Mutex, MutexGuard};

use pilotage_tests::world::{Tenant, World};

/// Whoever has it has the machine: the tests kill what others would use, and a fault run keeps two cores busy.
static TURN: Mutex<()> = Mutex::new(());

/// A tenant, and the sandbox to itself for as long as the guard lasts.
fn tenant(namespace: &str) -> (MutexGuard<'static, ()>, Tenant) {
    static WORLD: LazyLock<World> = LazyLock::new(|| World::start(3));
    let turn = TURN.lock().unwrap_or_else(|poisoned| {
        // The test that failed may have left anything stopped.
        TURN.clear_poison();
        ["hub-apiserver", "cluster-1-apiserver"].into_iter().for_each(|server| WORLD.revive(server));
        WORLD.restart_hub(&[]);
        poisoned.into_inner()
    });
    (turn, WORLD.tenant(namespace))
}
