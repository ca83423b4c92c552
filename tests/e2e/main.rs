//! The whole product on real API servers and data planes. The tests share one sandbox, and each has its own tenant. No
//! test here may disturb the hub or a server: such tests belong in `faults`.

mod access;
mod agent;
mod api;
mod certificates;
mod conformance;
mod fleet;
mod health;
mod inputs;
mod placement;
mod plugins;
mod proof;
mod serving;
mod status;
mod transforms;
mod zones;

use std::sync::LazyLock;

use pilotage_tests::world::{Tenant, World};

fn tenant(namespace: &str) -> Tenant {
    static WORLD: LazyLock<World> = LazyLock::new(|| World::start_with(2, &["--hub-arg=--certificate-retention=1s"]));
    WORLD.tenant(namespace)
}
