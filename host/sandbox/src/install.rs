//! The per-user cache of programs from conda-forge.
//!
//! Each install is a conda environment that is named after its packages. An environment cannot be renamed into place,
//! so a marker file says when it is complete.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use crate::error::StepContext;
use crate::folder::{Lock, if_present};
use crate::{Error, Result};

const MARKER: &str = ".complete";
const POLL: Duration = Duration::from_millis(100);

/// A conda-forge package, pinned to a minor version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Package {
    pub(crate) name: &'static str,
    pub(crate) version: &'static str,
}

impl Package {
    pub(crate) fn specs(packages: &[Self]) -> Vec<String> {
        packages.iter().map(|package| format!("{}={}", package.name, package.version)).collect()
    }

    fn label(self) -> String {
        format!("{}-{}", self.name, self.version)
    }
}

pub(crate) struct Cache {
    root: PathBuf,
}

/// A running installer, which is killed if this is dropped.
struct Installer(Child);

impl Drop for Installer {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Cache {
    pub(crate) fn at(root: PathBuf) -> Self {
        Self { root }
    }

    /// The `bin` folders of the complete environments that have this package.
    pub(crate) fn folders_with(&self, package: Package) -> Vec<PathBuf> {
        let label = package.label();
        let mut folders: Vec<_> = (fs::read_dir(&self.root).into_iter().flatten().flatten())
            .filter(|entry| entry.file_name().to_string_lossy().split('_').any(|part| part == label))
            .filter(|entry| entry.path().join(MARKER).exists())
            .map(|entry| entry.path().join("bin"))
            .collect();
        folders.sort();
        folders
    }

    pub(crate) async fn lock(&self) -> Result<Lock> {
        fs::create_dir_all(&self.root).on("create", &self.root)?;
        let mut told = false;
        loop {
            if let Some(lock) = Lock::try_take(&self.root.join("lock"))? {
                return Ok(lock);
            }
            if !told {
                told = true;
                eprintln!("Waiting for another install into {}", self.root.display());
            }
            tokio::time::sleep(POLL).await;
        }
    }

    pub(crate) async fn install(&self, lock: &Lock, installer: &Path, packages: &[Package]) -> Result<()> {
        let prefix = self.root.join(packages.iter().map(|package| package.label()).collect::<Vec<_>>().join("_"));
        if_present(fs::remove_dir_all(&prefix)).on("delete", &prefix)?;
        let specs = Package::specs(packages);
        eprintln!("Installing {} from conda-forge into {}", specs.join(" "), self.root.display());

        let failure = |reason| Error::Install { installer: installer.into(), packages: specs.join(" "), reason };
        let mut command = Command::new(installer);
        command
            .args(["create", "--yes", "--prefix"])
            .arg(&prefix)
            .args(["--override-channels", "--channel", "conda-forge"])
            .args(&specs)
            .env("CONDA_NOTIFY_OUTDATED_CONDA", "false")
            // Pass the lock as stdin, so that an installer that outlives us keeps it until it is done.
            .stdin(lock.share()?)
            .stdout(std::io::stderr());
        let mut running = Installer(command.spawn().map_err(|error| failure(error.to_string()))?);
        loop {
            match running.0.try_wait().on("wait for", installer)? {
                Some(status) if status.success() => return fs::write(prefix.join(MARKER), "").on("write in", &prefix),
                Some(status) => return Err(failure(format!("it ended with {status}"))),
                None => tokio::time::sleep(POLL).await,
            }
        }
    }
}
