//! Sees to it that no process is left behind, however the program that started them ends.
//!
//! The watchdog is a shell script, since a library has no program of its own to run. It is also
//! what marks a sandbox as running, and it holds the reservation of the ports.

use std::io::Write;
use std::net::UdpSocket;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};

use crate::Result;
use crate::error::During;
use crate::folder::{Folder, open_to_append};
use crate::identity::Identity;
use crate::processes::{self, SHELL};

const NAME: &str = "watchdog";

/// Ends the sandbox when dropped, unless it was [kept](Self::keep).
pub(crate) struct Starting {
    folder: Folder,
    /// Closes when this process dies, which is how the watchdog learns of that.
    lifeline: Option<ChildStdin>,
}

impl Starting {
    pub(crate) fn begin(folder: &Folder, owner: Option<&Identity>, reservation: UdpSocket) -> Result<Self> {
        let list = processes::started_list(folder);
        open_to_append(&list)?;
        let mut command = Command::new(SHELL);
        command
            .args(["-c", r#"eval "$WATCHDOG""#, "pilotage-sandbox-watchdog"])
            .arg(&list)
            .arg(owner.map(Identity::to_string).unwrap_or_default())
            // In the environment, the script stays out of the output of `ps`.
            .env("WATCHDOG", include_str!("watchdog.sh"))
            .current_dir("/")
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(OwnedFd::from(reservation))
            .stderr(processes::open_log(folder, NAME)?);
        let (_, lifeline) = processes::enlist(folder, NAME, &mut command)?;
        Ok(Self { folder: folder.clone(), lifeline: Some(lifeline) })
    }

    /// From now on the sandbox outlives this process.
    pub(crate) fn keep(mut self) -> Result<()> {
        if let Some(lifeline) = &mut self.lifeline {
            lifeline.write_all(b"up\n").during("hand the sandbox over to its watchdog")?;
        }
        self.lifeline = None;
        Ok(())
    }
}

impl Drop for Starting {
    fn drop(&mut self) {
        if self.lifeline.is_some()
            && let Err(error) = processes::end_all(&self.folder)
        {
            tracing::warn!("the sandbox was not fully ended: {error}");
        }
    }
}
