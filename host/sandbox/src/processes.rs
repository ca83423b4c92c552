//! Detached processes, recorded in the folder so that any program can stop, start and end them.
//!
//! A process is on the list of started ones before its program runs, so none can be lost.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::Signal;
use serde::{Deserialize, Serialize};

use crate::error::During;
use crate::folder::{self, Folder};
use crate::identity::Identity;
use crate::ready::Probe;
use crate::{Error, Result};

pub(crate) const SHELL: &str = "/bin/sh";

/// Waits to be recorded, then becomes the program, less any descriptors that our own caller leaked.
const GATE: &str = r#"read -r _ && exec "$@" </dev/null 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-"#;

/// What would lead a Kubernetes client anywhere but to the sandbox.
const OUTSIDE_VARIABLES: [&str; 4] =
    ["KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT", "HTTPS_PROXY", "https_proxy"];

const GRACE: Duration = Duration::from_secs(10);
const KILL_DEADLINE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(10);

/// How to run a process.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub(crate) program: PathBuf,
    pub(crate) args: Vec<String>,
    pub(crate) env: BTreeMap<String, String>,
    pub(crate) inherits_env: bool,
    pub(crate) probe: Option<Probe>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) recipe: Recipe,
    /// Absent once it has been stopped on purpose.
    process: Option<Identity>,
}

impl Record {
    pub(crate) fn pid(&self) -> Option<u32> {
        self.process.as_ref().filter(|process| process.is_running()).map(|process| process.pid)
    }
}

/// The file with a line for each process ever started, the watchdog first.
pub(crate) fn started_list(folder: &Folder) -> PathBuf {
    folder.state().join("started")
}

fn started(folder: &Folder) -> Result<Vec<Identity>> {
    Ok(folder::read_lines(&started_list(folder))?.iter().filter_map(|line| Identity::parse(line)).collect())
}

pub(crate) fn any_running(folder: &Folder) -> Result<bool> {
    Ok(started(folder)?.iter().any(Identity::is_running))
}

pub(crate) fn require_watchdog(folder: &Folder) -> Result<()> {
    let running = started(folder)?.first().is_some_and(Identity::is_running);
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

pub(crate) fn find(folder: &Folder, name: &str) -> Result<Option<Record>> {
    folder::read_json(&record_path(folder, name)?)
}

pub(crate) fn get(folder: &Folder, name: &str) -> Result<Record> {
    match find(folder, name)? {
        Some(record) => Ok(record),
        None => Err(Error::Invalid(format!("the sandbox has no process {name}; it has {}", names(folder)?.join(", ")))),
    }
}

pub(crate) fn open_log(folder: &Folder, name: &str) -> Result<File> {
    folder.claim(&folder.log(name))?;
    folder::open_to_append(&folder.log(name))
}

/// Starts a shell that waits on its input, and lists it. It ends by itself if that input is dropped unused.
pub(crate) fn enlist(folder: &Folder, name: &str, command: &mut Command) -> Result<(Identity, ChildStdin)> {
    let mut child = command.spawn().during(format!("start {name}"))?;
    let input = child.stdin.take().expect("the command's input is a pipe");
    let identity = Identity::of(child.id());
    // A long-lived caller would otherwise collect zombies.
    std::thread::Builder::new().spawn(move || child.wait()).during(format!("watch {name}"))?;
    let identity = identity.ok_or_else(|| died(folder, name))?;
    folder::append_line(&started_list(folder), &identity.to_string())?;
    Ok((identity, input))
}

pub(crate) fn launch(folder: &Folder, name: &str, recipe: Recipe) -> Result<()> {
    if find(folder, name)?.is_some_and(|record| record.pid().is_some()) {
        return Err(Error::Invalid(format!("{name} is already running; stop it first")));
    }
    let log = open_log(folder, name)?;
    let mut command = Command::new(SHELL);
    if !recipe.inherits_env {
        command.env_clear();
    }
    for variable in OUTSIDE_VARIABLES {
        command.env_remove(variable);
    }
    command
        .args(["-c", GATE, name])
        .arg(&recipe.program)
        .args(&recipe.args)
        // No such file: a client without a kubeconfig of its own must not fall back to the user's.
        .env("KUBECONFIG", folder.state().join("no.kubeconfig"))
        .envs(&recipe.env)
        .current_dir(folder.root())
        // Out of the terminal's foreground group, Ctrl-C does not reach it.
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(log.try_clone().on("open", &folder.log(name))?)
        .stderr(log);
    let (identity, mut gate) = enlist(folder, name, &mut command)?;
    // Checked after listing, so that a concurrent `end_all` either sees the process or stops it here.
    require_watchdog(folder)?;
    folder::create_private_dir(&records_dir(folder))?;
    folder::write_json(&record_path(folder, name)?, &Record { recipe, process: Some(identity) })?;
    gate.write_all(b"\n").during(format!("start {name}"))
}

/// Does nothing to a process that has ended.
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
            return Err(survivor(&process));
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

/// Kills every listed process and waits until all are gone. Nothing is worth a clean shutdown, as
/// the next sandbox starts afresh. Returns whether any was running.
pub(crate) fn end_all(folder: &Folder) -> Result<bool> {
    let begun = Instant::now();
    let mut found = false;
    loop {
        let running: Vec<_> = started(folder)?.into_iter().filter(Identity::is_running).collect();
        let Some(first) = running.first() else { return Ok(found) };
        found = true;
        let refusals: Vec<_> = running.iter().filter_map(|process| process.signal(Signal::KILL).err()).collect();
        if let Some(refusal) = refusals.into_iter().next() {
            return Err(refusal).on("end the processes of", folder.root());
        }
        if begun.elapsed() > KILL_DEADLINE {
            return Err(survivor(first));
        }
        std::thread::sleep(POLL);
    }
}

/// Fails if the process has ended without being told to.
pub(crate) fn check(folder: &Folder, name: &str) -> Result<()> {
    let expected = || Ok::<_, Error>(find(folder, name)?.and_then(|record| record.process));
    match expected()? {
        // The second look tells a death from a stop that came in between.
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

fn survivor(process: &Identity) -> Error {
    let source = format!("it is still there {} s after SIGKILL", KILL_DEADLINE.as_secs()).into();
    Error::Failed { action: format!("end process {}", process.pid), source }
}
