//! Rollouts, replacement and drains under real traffic. The tests share one sandbox, which has three shared clusters
//! with Traefik, and each has its own tenant. Unless a test says otherwise, no RolloutPolicy and no DNSHealthCheck
//! applies, so it shows what a user gets by default.

mod bad_edits;
mod commands;
mod deployer;
mod good_edits;
mod outages;
mod routes;
mod shop;
mod tenant_tools;

use std::sync::{LazyLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use pilotage_crds::{Kind, names};
use pilotage_tests::world::World;

use crate::shop::Shop;

const CLUSTERS: [&str; 3] = ["cluster-1", "cluster-2", "cluster-3"];

static WORLD: LazyLock<&World> = LazyLock::new(|| {
    // The short heartbeat lets a test shorten the hub's lease period.
    let world = Box::leak(Box::new(World::start_with(CLUSTERS.len(), &["--shared", "--agent-arg=--heartbeat=2s"])));
    for name in CLUSTERS {
        world.admin().label(Kind::Secret, name, "name", name);
        world.admin().label(Kind::Secret, name, names::ARGO_SECRET_TYPE, "cluster");
    }
    world
});
static SANDBOX_LOCK: RwLock<()> = RwLock::new(());

/// No other test disturbs a cluster or the hub until the caller drops the guard.
fn share_sandbox() -> RwLockReadGuard<'static, ()> {
    SANDBOX_LOCK.read().unwrap_or_else(PoisonError::into_inner)
}

fn shop(namespace: &str) -> (RwLockReadGuard<'static, ()>, Shop) {
    (share_sandbox(), Shop::new(&WORLD, namespace))
}

/// Gives one test the sandbox to itself. When the guard is dropped, even after a failure, the clusters' processes run.
struct ExclusiveGuard {
    world: &'static World,
    _guard: RwLockWriteGuard<'static, ()>,
}

impl Drop for ExclusiveGuard {
    fn drop(&mut self) {
        for name in CLUSTERS {
            self.world.ensure_running(&format!("{name}-traefik"));
            self.world.ensure_running(&format!("{name}-agent"));
        }
    }
}

fn exclusive_shop(namespace: &str) -> (ExclusiveGuard, Shop) {
    let guard = ExclusiveGuard { world: &WORLD, _guard: SANDBOX_LOCK.write().unwrap_or_else(PoisonError::into_inner) };
    (guard, Shop::new(&WORLD, namespace))
}
