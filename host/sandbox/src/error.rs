//! The sandbox's errors. Each message says how to fix the problem.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

/// Why a sandbox could not do what was asked.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Error {
    #[error(
        "a sandbox is already running in {0}; end it with `pilotage sandbox down --dir {0:?}`, or choose another folder"
    )]
    AlreadyRunning(PathBuf),

    #[error("no sandbox is running in {0}; start one with `pilotage sandbox up --dir {0:?}`")]
    NotRunning(PathBuf),

    #[error("{0} is in the way, and no sandbox made it; move it, or choose another folder")]
    ForeignFile(PathBuf),

    #[error(
        "cannot find {programs}. Install micromamba, mamba or conda and run this again, or put them on PATH or in \
         the folder named by KUBEBUILDER_ASSETS. They are in these conda-forge packages: {packages}"
    )]
    MissingPrograms { programs: String, packages: String },

    #[error(
        "{installer} could not install {packages} from conda-forge: {reason}. Run this again, or put their programs \
         on PATH or in the folder named by KUBEBUILDER_ASSETS"
    )]
    Install { installer: PathBuf, packages: String, reason: String },

    #[error("{0} is not an address of this machine; on macOS, add it with `sudo ifconfig lo0 alias {0} up`")]
    NoAddress(Ipv4Addr),

    #[error("found no free ports between {first} and {last}; end some sandboxes with `pilotage sandbox down`")]
    NoPorts { first: u16, last: u16 },

    #[error("{name} has ended unexpectedly. The end of {log}:\n{tail}")]
    Died { name: String, log: PathBuf, tail: String },

    #[error("{name} was not ready after {seconds} s: {reason}. The end of {log}:\n{tail}")]
    NotReady { name: String, seconds: u64, reason: String, log: PathBuf, tail: String },

    /// The request itself is wrong; the text says how.
    #[error("{0}")]
    Invalid(String),

    #[error("cannot {action}")]
    Failed { action: String, source: Box<dyn std::error::Error + Send + Sync> },
}

/// Wraps an error with the name of the step that failed.
pub(crate) trait StepContext<T>: Sized {
    fn during(self, action: impl Into<String>) -> Result<T, Error>;

    fn on(self, verb: &str, path: &Path) -> Result<T, Error> {
        self.during(format!("{verb} {}", path.display()))
    }
}

impl<T, E: std::error::Error + Send + Sync + 'static> StepContext<T> for Result<T, E> {
    fn during(self, action: impl Into<String>) -> Result<T, Error> {
        self.map_err(|source| Error::Failed { action: action.into(), source: Box::new(source) })
    }
}
