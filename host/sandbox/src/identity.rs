//! Identifies a process by its pid and start time, so that it is not confused with a later process that has the same
//! pid. `watchdog.sh` reads and checks the same format.

use std::fmt;

use rustix::process::{Pid, Signal, kill_process_group};
use serde::{Deserialize, Serialize};

/// The identity of one process, which no later process can have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ProcessIdentity {
    pub(crate) pid: u32,
    started: String,
}

impl ProcessIdentity {
    /// The process that currently has this pid. A zombie counts as ended.
    pub(crate) fn of(pid: u32) -> Option<Self> {
        Some(Self { pid, started: start_time(pid)? })
    }

    pub(crate) fn parse(line: &str) -> Option<Self> {
        let (pid, started) = line.split_once(' ')?;
        Some(Self { pid: pid.parse().ok()?, started: started.into() })
    }

    pub(crate) fn is_running(&self) -> bool {
        start_time(self.pid).is_some_and(|started| started == self.started)
    }

    /// Signals the process group that this process leads, which contains only the process and its descendants.
    pub(crate) fn signal(&self, signal: Signal) -> std::io::Result<()> {
        // Signalling group 1 would signal every process.
        let pid = i32::try_from(self.pid).ok().filter(|pid| *pid > 1).and_then(Pid::from_raw);
        let Some(pid) = pid else { return Ok(()) };
        if !self.is_running() {
            return Ok(());
        }
        match kill_process_group(pid, signal) {
            // It is no error if the process has ended in the meantime.
            Err(error) if self.is_running() => Err(error.into()),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for ProcessIdentity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.pid, self.started)
    }
}

fn start_time(pid: u32) -> Option<String> {
    if cfg!(target_os = "linux") { from_proc(pid) } else { from_ps(pid) }
}

/// Reads the start time from fields 3, 20 and 22 of proc_pid_stat(5). The time counts from boot, so the boot id is
/// added to it.
fn from_proc(pid: u32) -> Option<String> {
    let stat = std::fs::read(format!("/proc/{pid}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let (state, threads, ticks) = (*fields.first()?, *fields.get(17)?, fields.get(19)?);
    // A zombie's other threads keep its ports open until they have ended too.
    if matches!(state, "Z" | "X") && matches!(threads, "0" | "1") {
        return None;
    }
    let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
    Some(format!("{ticks}@{}", boot.trim()))
}

fn from_ps(pid: u32) -> Option<String> {
    let mut ps = std::process::Command::new("/bin/ps");
    ps.args(["-o", "state=", "-o", "lstart=", "-p", &pid.to_string()]).env("LC_ALL", "C").env("TZ", "UTC");
    let text = String::from_utf8(ps.output().ok()?.stdout).ok()?;
    let mut words = text.split_whitespace();
    (!words.next()?.starts_with('Z')).then(|| words.collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::Command;

    use rustix::process::{WaitId, WaitIdOptions, waitid};

    use super::*;

    #[test]
    fn a_reused_pid_is_not_signalled() {
        let mut child = Command::new("sleep").arg("60").process_group(0).spawn().unwrap();
        let earlier = ProcessIdentity::parse(&format!("{} another time", child.id())).unwrap();
        assert!(!earlier.is_running());
        earlier.signal(Signal::KILL).unwrap();

        ProcessIdentity::of(child.id()).unwrap().signal(Signal::TERM).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    }

    #[test]
    fn a_zombie_has_ended() {
        let mut child = Command::new("sleep").arg("60").spawn().unwrap();
        let identity = ProcessIdentity::of(child.id()).unwrap();
        assert_eq!(ProcessIdentity::parse(&identity.to_string()).as_ref(), Some(&identity));
        assert!(identity.is_running());

        child.kill().unwrap();
        waitid(WaitId::Pid(Pid::from_child(&child)), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT).unwrap();
        assert!(!identity.is_running());
        assert_eq!(from_ps(child.id()), None);
        child.wait().unwrap();
    }
}
