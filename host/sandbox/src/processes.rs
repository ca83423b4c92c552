//! Detached processes, recorded in the folder so that any program can stop, start and end them.
//!
//! A process is added to the list of started processes before its program runs, so none can be left behind.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::net::SocketAddr;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::Signal;
use serde::{Deserialize, Serialize};

use crate::error::StepContext;
use crate::folder::{self, Folder};
use crate::identity::ProcessIdentity;
use crate::{Error, Result};

pub(crate) const SHELL: &str = "/bin/sh";

/// The shell script that starts each process. It waits for a line that says that the process has been recorded, closes
/// any descriptors that our caller leaked, and executes the program.
const LAUNCHER: &str = r#"read -r _ && exec "$@" </dev/null 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-"#;

/// The environment variables that could lead a Kubernetes client somewhere other than the sandbox.
const OUTSIDE_VARIABLES: [&str; 4] =
    ["KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT", "HTTPS_PROXY", "https_proxy"];

const GRACE: Duration = Duration::from_secs(10);
const KILL_DEADLINE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(10);

/// How to run a process.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ProcessSpec {
    pub(crate) program: PathBuf,
    pub(crate) args: Vec<String>,
    pub(crate) env: BTreeMap<String, String>,
    pub(crate) inherits_env: bool,
    pub(crate) probe: Option<ReadinessProbe>,
}

/// The check that shows that a server is ready.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ReadinessProbe {
    Listening(SocketAddr),
    /// The member's API server reports that it is ready, and has its `default` namespace.
    ApiServer {
        member: String,
        listens: SocketAddr,
    },
    /// The hub deletes an object whose owner is gone.
    GarbageCollector,
    /// The data plane is listening, and has accepted its GatewayClass.
    DataPlane {
        cluster: String,
        listens: SocketAddr,
    },
}

/// The file that the folder keeps for each named process.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ProcessRecord {
    #[serde(rename = "recipe")]
    pub(crate) spec: ProcessSpec,
    /// The process that should be running, or `None` once it has been stopped on purpose.
    process: Option<ProcessIdentity>,
}

impl ProcessRecord {
    pub(crate) fn pid(&self) -> Option<u32> {
        self.process.as_ref().filter(|process| process.is_running()).map(|process| process.pid)
    }
}

/// The file that has a line for each process that was ever started. The watchdog is the first.
pub(crate) fn started_list(folder: &Folder) -> PathBuf {
    folder.state().join("started")
}

fn started(folder: &Folder) -> Result<Vec<ProcessIdentity>> {
    Ok(folder::read_lines(&started_list(folder))?.iter().filter_map(|line| ProcessIdentity::parse(line)).collect())
}

pub(crate) fn any_running(folder: &Folder) -> Result<bool> {
    Ok(started(folder)?.iter().any(ProcessIdentity::is_running))
}

pub(crate) fn require_watchdog(folder: &Folder) -> Result<()> {
    let running = started(folder)?.first().is_some_and(ProcessIdentity::is_running);
    if running { Ok(()) } else { Err(Error::NotRunning(folder.root().into())) }
}

fn records_dir(folder: &Folder) -> PathBuf {
    folder.state().join("processes")
}

fn record_path(folder: &Folder, name: &str) -> Result<PathBuf> {
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)) {
        return Err(Error::Invalid(format!("{name:?} cannot name a process; use letters, digits, '-' and '_'")));
    }
    Ok(records_dir(folder).join(format!("{name}.json")))
}

fn names(folder: &Folder) -> Result<Vec<String>> {
    let dir = records_dir(folder);
    let entries = folder::if_present(std::fs::read_dir(&dir)).on("list", &dir)?.into_iter().flatten().flatten();
    let mut names: Vec<_> =
        entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".json")?.to_owned())).collect();
    names.sort();
    Ok(names)
}

pub(crate) fn find(folder: &Folder, name: &str) -> Result<Option<ProcessRecord>> {
    folder::read_json(&record_path(folder, name)?)
}

pub(crate) fn get(folder: &Folder, name: &str) -> Result<ProcessRecord> {
    match find(folder, name)? {
        Some(record) => Ok(record),
        None => Err(Error::Invalid(format!("the sandbox has no process {name}; it has {}", names(folder)?.join(", ")))),
    }
}

pub(crate) fn open_log(folder: &Folder, name: &str) -> Result<File> {
    folder.claim(&folder.log(name))?;
    folder::open_to_append(&folder.log(name))
}

/// Starts a shell that waits for a line on its stdin, and adds it to the list of started processes. The shell exits if
/// that stdin is closed first.
pub(crate) fn spawn_listed(
    folder: &Folder,
    name: &str,
    command: &mut Command,
) -> Result<(ProcessIdentity, ChildStdin)> {
    let mut child = command.spawn().during(format!("start {name}"))?;
    let input = child.stdin.take().expect("the command's input is a pipe");
    let identity = ProcessIdentity::of(child.id());
    // A long-lived caller would otherwise collect zombies.
    std::thread::Builder::new().spawn(move || child.wait()).during(format!("watch {name}"))?;
    let identity = identity.ok_or_else(|| died(folder, name))?;
    folder::append_line(&started_list(folder), &identity.to_string())?;
    Ok((identity, input))
}

pub(crate) fn launch(folder: &Folder, name: &str, spec: ProcessSpec) -> Result<()> {
    if find(folder, name)?.is_some_and(|record| record.pid().is_some()) {
        return Err(Error::Invalid(format!("{name} is already running; stop it first")));
    }
    let log = open_log(folder, name)?;
    let mut command = Command::new(SHELL);
    if !spec.inherits_env {
        command.env_clear();
    }
    for variable in OUTSIDE_VARIABLES {
        command.env_remove(variable);
    }
    command
        .args(["-c", LAUNCHER, name])
        .arg(&spec.program)
        .args(&spec.args)
        // This file does not exist. It keeps a client without its own kubeconfig from falling back on the user's.
        .env("KUBECONFIG", folder.state().join("no.kubeconfig"))
        .envs(&spec.env)
        .current_dir(folder.root())
        // Its own process group keeps Ctrl-C in the terminal from reaching it.
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(log.try_clone().on("open", &folder.log(name))?)
        .stderr(log);
    let (identity, mut launcher_stdin) = spawn_listed(folder, name, &mut command)?;
    // Check only after listing the process. Then a concurrent `end_all` either sees the process, or has already killed
    // the watchdog, and the launch stops here.
    require_watchdog(folder)?;
    folder::create_private_dir(&records_dir(folder))?;
    folder::write_json(&record_path(folder, name)?, &ProcessRecord { spec, process: Some(identity) })?;
    launcher_stdin.write_all(b"\n").during(format!("start {name}"))
}

/// Sends a signal to a process, unless it has ended.
pub(crate) fn signal(folder: &Folder, name: &str, signal: Signal) -> Result<()> {
    get(folder, name)?.process.map_or(Ok(()), |process| process.signal(signal)).during(format!("signal {name}"))
}

/// Sends `signal`, then SIGKILL if that was not enough, and waits until the process is gone.
pub(crate) async fn end(folder: &Folder, name: &str, mut signal: Signal) -> Result<()> {
    let mut record = get(folder, name)?;
    let Some(process) = record.process.take() else { return Ok(()) };
    folder::write_json(&record_path(folder, name)?, &record)?;
    let begun = Instant::now();
    process.signal(signal).during(format!("signal {name}"))?;
    while process.is_running() {
        if begun.elapsed() > KILL_DEADLINE {
            return Err(not_killed(&process));
        }
        if begun.elapsed() > GRACE && signal != Signal::KILL {
            tracing::warn!("{name} did not stop within {} s; killing it", GRACE.as_secs());
            signal = Signal::KILL;
            process.signal(signal).during(format!("kill {name}"))?;
        }
        tokio::time::sleep(POLL).await;
    }
    Ok(())
}

/// Kills every listed process, and waits until all are gone. Returns whether any was running.
///
/// A clean shutdown is not needed, because the next sandbox starts afresh.
pub(crate) fn end_all(folder: &Folder) -> Result<bool> {
    let begun = Instant::now();
    let mut found = false;
    loop {
        let running: Vec<_> = started(folder)?.into_iter().filter(ProcessIdentity::is_running).collect();
        let Some(first) = running.first() else { return Ok(found) };
        found = true;
        // Signal all of them before reporting a failure.
        let errors: Vec<_> = running.iter().filter_map(|process| process.signal(Signal::KILL).err()).collect();
        if let Some(error) = errors.into_iter().next() {
            return Err(error).on("end the processes of", folder.root());
        }
        if begun.elapsed() > KILL_DEADLINE {
            return Err(not_killed(first));
        }
        std::thread::sleep(POLL);
    }
}

/// Fails if the process has ended without being told to.
pub(crate) fn check(folder: &Folder, name: &str) -> Result<()> {
    let expected = || Ok::<_, Error>(find(folder, name)?.and_then(|record| record.process));
    match expected()? {
        // Read the record again, in case the process was stopped on purpose since the first read.
        Some(process) if !process.is_running() && expected()?.as_ref() == Some(&process) => Err(died(folder, name)),
        _ => Ok(()),
    }
}

pub(crate) fn check_all(folder: &Folder) -> Result<()> {
    require_watchdog(folder)?;
    names(folder)?.iter().try_for_each(|name| check(folder, name))
}

fn died(folder: &Folder, name: &str) -> Error {
    Error::Died { name: name.into(), log: folder.log(name), tail: folder.log_tail(name) }
}

fn not_killed(process: &ProcessIdentity) -> Error {
    let source = format!("it is still there {} s after SIGKILL", KILL_DEADLINE.as_secs()).into();
    Error::Failed { action: format!("end process {}", process.pid), source }
}
