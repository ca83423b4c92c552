//! The chart, `pilotage manifests`, `pilotage check`, and an install's life from Helm to its removal.

mod argo;
mod chart;
mod check;
mod manual;
mod personas;
mod register;
mod releases;
mod upgrade;

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use pilotage_tests::world::World;
use serde_json::Value;

/// Gives the caller the sandbox to itself until it drops the guard.
fn world() -> (MutexGuard<'static, ()>, &'static World) {
    static WORLD: LazyLock<World> = LazyLock::new(|| World::start_with(1, &["--redis"]));
    static SANDBOX_LOCK: Mutex<()> = Mutex::new(());
    (SANDBOX_LOCK.lock().unwrap_or_else(PoisonError::into_inner), &WORLD)
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn read_yaml(path: &Path) -> Value {
    serde_saphyr::from_str(&std::fs::read_to_string(path).expect("the file exists")).expect("it is YAML")
}
