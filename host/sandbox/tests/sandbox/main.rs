//! Tests that start real sandboxes.

mod cleanup;
mod serving;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use pilotage_sandbox::Options;

fn options(dir: &Path, clusters: usize) -> Options {
    Options { dir: dir.into(), clusters, crds: None, hub_serves: false, owner: Some(std::process::id()) }
}

/// Polls until `attempt` gives a value; at the deadline, panics with its last complaint.
async fn eventually<T>(mut attempt: impl AsyncFnMut() -> anyhow::Result<T>) -> T {
    let begun = Instant::now();
    loop {
        match attempt().await {
            Ok(value) => return value,
            Err(error) => assert!(begun.elapsed() < Duration::from_secs(180), "gave up waiting: {error:#}"),
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}

/// Creates a temporary folder, and returns its canonical path, which is the path that a sandbox uses.
fn scratch() -> (tempfile::TempDir, PathBuf) {
    let guard = tempfile::tempdir().expect("there is a folder for temporary files");
    let path = guard.path().canonicalize().expect("the folder was just made");
    (guard, path)
}

/// The command lines that mention `dir`. They come from `ps`, and not from the sandbox's own records.
fn processes_in(dir: &Path) -> Vec<String> {
    let listing = Command::new("ps").args(["-A", "-ww", "-o", "args="]).output().expect("ps runs").stdout;
    let dir = dir.to_string_lossy();
    String::from_utf8_lossy(&listing).lines().filter(|line| line.contains(&*dir)).map(String::from).collect()
}

async fn wait_until_empty(dir: &Path) {
    eventually(async || {
        let left = processes_in(dir);
        anyhow::ensure!(left.is_empty(), "still running: {left:#?}");
        Ok(())
    })
    .await;
}
