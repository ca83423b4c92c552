//! Outages of every component, both scripted and random. The tests share one sandbox and take turns, except for
//! [`neighbours`] and [`rollouts`], which each have their own.

mod cluster_removal;
mod dns;
mod neighbours;
mod outages;
mod random;
#[path = "../distribution/registry.rs"]
mod registry;
mod restarts;
mod rollouts;
mod seeds;

use std::sync::{LazyLock, Mutex, MutexGuard};

use pilotage_tests::world::{Tenant, World};

/// Gives one test at a time the shared sandbox, because the tests kill processes that the others need.
static SANDBOX_LOCK: Mutex<()> = Mutex::new(());

/// Creates a tenant. The caller has the sandbox to itself until it drops the guard.
fn tenant(namespace: &str) -> (MutexGuard<'static, ()>, Tenant) {
    static WORLD: LazyLock<World> = LazyLock::new(|| World::start(3));
    let guard = SANDBOX_LOCK.lock().unwrap_or_else(|poisoned| {
        // The previous test failed, and may have left any of these processes stopped.
        SANDBOX_LOCK.clear_poison();
        for server in ["hub-apiserver", "cluster-1-apiserver"] {
            WORLD.ensure_running(server);
        }
        WORLD.restart_hub(&[]);
        poisoned.into_inner()
    });
    (guard, WORLD.tenant(namespace))
}
