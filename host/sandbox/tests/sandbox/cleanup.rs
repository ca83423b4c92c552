//! Checks that no process is left running, however the start of a sandbox goes wrong.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::ensure;
use pilotage_sandbox::{Error, Options, Sandbox};

use crate::{eventually, options, processes_in, scratch, wait_until_empty};

const DIR_VARIABLE: &str = "PILOTAGE_SANDBOX_TEST_DIR";

/// Runs one test of this program again, as a process of its own that starts a sandbox in `dir`.
fn rerun(test: &str, dir: &Path) -> Command {
    let mut command = Command::new(std::env::current_exe().expect("the test knows its program"));
    command.args(["--exact", &format!("cleanup::{test}"), "--nocapture"]).env(DIR_VARIABLE, dir);
    command
}

async fn wait_for_api_server(dir: &Path) {
    eventually(async || {
        ensure!(processes_in(dir).iter().any(|line| line.contains("--secure-port")), "no API server yet");
        Ok(())
    })
    .await;
}

#[tokio::test]
async fn a_dropped_start_leaves_nothing_and_can_be_tried_again() {
    let (_guard, dir) = scratch();
    for _ in 0..2 {
        let up = tokio::spawn(Sandbox::up(options(&dir, 0)));
        wait_for_api_server(&dir).await;
        assert!(matches!(Sandbox::up(options(&dir, 0)).await, Err(Error::AlreadyRunning(_))));
        up.abort();
        assert!(up.await.unwrap_err().is_cancelled());
        assert_eq!(processes_in(&dir), [""; 0]);
    }
}

#[tokio::test]
async fn a_killed_starter_leaves_nothing() {
    if let Some(dir) = std::env::var_os(DIR_VARIABLE) {
        let options = Options { owner: None, ..options(dir.as_ref(), 0) };
        Sandbox::up_with(options, |_| std::future::pending::<Result<(), Error>>()).await.unwrap();
    }
    let (_guard, dir) = scratch();
    let mut starter = rerun("a_killed_starter_leaves_nothing", &dir).stdout(Stdio::null()).spawn().unwrap();
    wait_for_api_server(&dir).await;
    starter.kill().unwrap();
    starter.wait().unwrap();
    wait_until_empty(&dir).await;
}

#[tokio::test]
async fn a_server_that_dies_fails_the_start_with_its_log() {
    if let Some(dir) = std::env::var_os(DIR_VARIABLE) {
        return eprintln!("{}", Sandbox::up(options(dir.as_ref(), 0)).await.unwrap_err());
    }
    let (_guard, dir) = scratch();
    fs::create_dir(dir.join("assets")).unwrap();
    // The shell stands in for an etcd that dies: it refuses etcd's flags and prints an error.
    symlink("/bin/sh", dir.join("assets/etcd")).unwrap();
    let mut starter = rerun("a_server_that_dies_fails_the_start_with_its_log", "my box".as_ref());
    let output = starter.current_dir(&dir).env("KUBEBUILDER_ASSETS", "assets").output().unwrap();

    let (error, log) = (String::from_utf8(output.stderr).unwrap(), dir.join("my box/logs/etcd.log"));
    assert!(error.contains(&format!("etcd has ended unexpectedly. The end of {}:", log.display())), "{error}");
    assert!(error.contains(fs::read_to_string(log).unwrap().lines().last().unwrap()), "{error}");
    assert_eq!(processes_in(&dir), [""; 0]);
}

#[tokio::test]
async fn bad_options_are_refused_with_the_fix() {
    let (_guard, dir) = scratch();
    let refusal = async |options| Sandbox::up(options).await.unwrap_err().to_string();
    let no_crds = refusal(Options { crds: Some(dir.clone()), ..options(&dir, 0) }).await;
    assert!(no_crds.contains("has no file gateway.networking.k8s.io_*.yaml"), "{no_crds}");
    let no_owner = refusal(Options { owner: Some(u32::MAX), ..options(&dir, 0) }).await;
    assert!(no_owner.contains("is not running"), "{no_owner}");

    fs::write(dir.join("hub.kubeconfig"), "mine").unwrap();
    for _ in 0..2 {
        assert!(refusal(options(&dir, 0)).await.contains("hub.kubeconfig is in the way"));
    }
    assert_eq!(fs::read_to_string(dir.join("hub.kubeconfig")).unwrap(), "mine");
    assert!(matches!(Sandbox::attach(&dir), Err(Error::NotRunning(_))));
    assert!(!Sandbox::down(dir.join("nowhere")).unwrap());
}
