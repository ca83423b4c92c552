//! Makes sure that no process is left behind, however the program that started the sandbox ends.
//!
//! The watchdog is a shell script, because a library has no executable of its own. A sandbox counts as running for as
//! long as its watchdog does, and the watchdog keeps the ports reserved.

use std::io::Write;
use std::net::UdpSocket;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};

use crate::Result;
use crate::error::StepContext;
use crate::folder::{Folder, open_to_append};
use crate::identity::ProcessIdentity;
use crate::processes::{self, SHELL};

const NAME: &str = "watchdog";

/// A guard that ends the sandbox when it is dropped, unless [`keep`](Self::keep) was called.
pub(crate) struct StartupGuard {
    folder: Folder,
    /// The watchdog's stdin. It closes if this process dies, which tells the watchdog to end the sandbox.
    watchdog_stdin: Option<ChildStdin>,
}

impl StartupGuard {
    pub(crate) fn begin(folder: &Folder, owner: Option<&ProcessIdentity>, reservation: UdpSocket) -> Result<Self> {
        let list = processes::started_list(folder);
        open_to_append(&list)?;
        let mut command = Command::new(SHELL);
        command
            .args(["-c", r#"eval "$WATCHDOG""#, "pilotage-sandbox-watchdog"])
            .arg(&list)
            .arg(owner.map(ProcessIdentity::to_string).unwrap_or_default())
            // Passing the script in the environment keeps it out of the output of `ps`.
            .env("WATCHDOG", include_str!("watchdog.sh"))
            .current_dir("/")
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(OwnedFd::from(reservation))
            .stderr(processes::open_log(folder, NAME)?);
        let (_, watchdog_stdin) = processes::spawn_listed(folder, NAME, &mut command)?;
        Ok(Self { folder: folder.clone(), watchdog_stdin: Some(watchdog_stdin) })
    }

    /// Lets the sandbox outlive this process.
    pub(crate) fn keep(mut self) -> Result<()> {
        if let Some(watchdog_stdin) = &mut self.watchdog_stdin {
            watchdog_stdin.write_all(b"up\n").during("hand the sandbox over to its watchdog")?;
        }
        self.watchdog_stdin = None;
        Ok(())
    }
}

impl Drop for StartupGuard {
    fn drop(&mut self) {
        if self.watchdog_stdin.is_some()
            && let Err(error) = processes::end_all(&self.folder)
        {
            tracing::warn!("the sandbox was not fully ended: {error}");
        }
    }
}
