//! Detects when the files or the hub's objects may have changed.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use pilotage_client::{Update, Versions};
use pilotage_crds::{Key, Kind, names};
use pilotage_preview::{Simulation, SimulationLoader};
use tokio::sync::mpsc;

use crate::runtime::block_on;

const POLL: Duration = Duration::from_millis(250);

/// Each file with its modification time and length, or with `None` if it is not a regular file.
type FileVersions = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

pub(super) struct Changes<'a> {
    loader: &'a SimulationLoader,
    file_versions: FileVersions,
    hub_has_changed: Arc<AtomicBool>,
}

impl<'a> Changes<'a> {
    pub(super) fn since_now(loader: &'a SimulationLoader) -> Self {
        Self { loader, file_versions: file_versions(loader), hub_has_changed: Arc::default() }
    }

    pub(super) fn watch_hub(&self, simulation: &Simulation) -> anyhow::Result<()> {
        if let Some((client, queries)) = simulation.hub_queries() {
            block_on(async {
                for query in queries {
                    let (sender, updates) = mpsc::channel(256);
                    client.watch(query.clone(), (), sender);
                    tokio::spawn(follow(updates, self.hub_has_changed.clone()));
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Blocks until something changes, or until `timeout` has passed.
    pub(super) fn wait(&mut self, timeout: Option<Duration>) {
        let began = Instant::now();
        loop {
            std::thread::sleep(POLL);
            let before = std::mem::replace(&mut self.file_versions, file_versions(self.loader));
            if self.hub_has_changed.swap(false, Ordering::Relaxed)
                || before != self.file_versions
                || timeout.is_some_and(|timeout| began.elapsed() >= timeout)
            {
                return;
            }
        }
    }
}

fn file_versions(loader: &SimulationLoader) -> FileVersions {
    let version = |path: PathBuf| {
        let file = path.metadata().ok().filter(|metadata| metadata.is_file());
        (path, file.and_then(|file| Some((file.modified().ok()?, file.len()))))
    };
    loader.files().into_iter().map(version).collect()
}

async fn follow(mut updates: mpsc::Receiver<((), Update)>, has_changed: Arc<AtomicBool>) {
    let (mut versions, mut silent) = (Versions::default(), HashSet::<Key>::new());
    while let Some(((), update)) = updates.recv().await {
        // A lost connection triggers a reload, which shows whether the hub is still reachable.
        let mut matters = matches!(update, Update::Lost);
        for (key, object) in versions.admit(update) {
            matters |= match object.filter(|object| Kind::of(object) == Some(Kind::Lease)) {
                Some(lease) if lease["metadata"]["annotations"][names::SILENT].is_string() => silent.insert(key),
                // A heartbeat matters only if the agent was silent before.
                Some(_) => silent.remove(&key),
                None => true,
            };
        }
        has_changed.fetch_or(matters, Ordering::Relaxed);
    }
}
