//! Outages of every component, both scripted and random. The tests share one sandbox and take turns, except for
//! [`neighbours`], which has its own.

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

/// Gives one test at a time the shared sandbox, because the tests kill processes that the others need.
static TURN: Mutex<()> = Mutex::new(());

/// Creates a tenant. The caller has the sandbox to itself until it drops the guard.
fn tenant(namespace: &str) -> (MutexGuard<'static, ()>, Tenant) {
    static WORLD: LazyLock<World> = LazyLock::new(|| World::start(3));
    let turn = TURN.lock().unwrap_or_else(|poisoned| {
        // The previous test failed, and may have left any of these processes stopped.
        TURN.clear_poison();
        ["hub-apiserver", "cluster-1-apiserver"].into_iter().for_each(|server| WORLD.revive(server));
        WORLD.restart_hub(&[]);
        poisoned.into_inner()
    });
    (turn, WORLD.tenant(namespace))
}
