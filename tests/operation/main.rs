//! Running the hub: replicas, second installs, noisy tenants, metrics and logs. The tests share one sandbox and take
//! turns, and each starts its own hubs.

mod failover;
mod fairness;
mod installs;
mod monitoring;
mod proportion;
mod replica;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use pilotage_crds::Kind;
use pilotage_crds::names::{DEFAULT_CONTROLLER, DEFAULT_HUB_NAMESPACE, Instance};
use pilotage_tests::world::{Tenant, World};

fn lease_name() -> String {
    format!("pilotage-hub-{}", Instance::new(DEFAULT_CONTROLLER).id())
}

/// Creates a tenant, kills the hub and deletes the leader's Lease. The caller has the sandbox to itself until it drops
/// the guard.
fn tenant(namespace: &str) -> (MutexGuard<'static, ()>, Tenant) {
    static WORLD: LazyLock<World> = LazyLock::new(|| World::start(1));
    static SANDBOX_LOCK: Mutex<()> = Mutex::new(());
    let guard = SANDBOX_LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    WORLD.kill("hub");
    let tenant = WORLD.tenant(namespace);
    for install in [DEFAULT_HUB_NAMESPACE, "default"] {
        tenant.in_namespace(install).delete(Kind::Lease, &lease_name());
    }
    (guard, tenant)
}
