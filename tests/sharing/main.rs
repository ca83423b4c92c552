//! One hub for many tenants, and several hubs on one cluster. The tests share one sandbox.

mod conformance;
mod decisions;
mod instances;
mod policies;
mod routes;
mod sets;

use std::sync::LazyLock;

use pilotage_tests::world::{Tenant, World};

fn tenant(namespace: &str) -> Tenant {
    static WORLD: LazyLock<World> = LazyLock::new(|| World::start(1));
    WORLD.tenant(namespace)
}
