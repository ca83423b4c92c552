//! Starts, pauses and ends the processes of a running sandbox.

use std::ffi::OsStr;
use std::path::Path;

use rustix::process::Signal;
use serde_json::Value;

use crate::processes::{self, ProcessSpec};
use crate::programs::{ETCDCTL, ProgramSearch, REDIS};
use crate::{Error, HUB, Result, Sandbox, crds, folder, servers};

impl Sandbox {
    /// Applies CRDs to the hub, and waits until they are served. The garbage collector is restarted, because it would
    /// otherwise take up to 30 s to notice them.
    pub async fn install_hub_crds(&self, crds: &[Value]) -> Result<()> {
        crds::install(self, HUB, crds).await?;
        let name = servers::CONTROLLER_MANAGER;
        if let Some(record) = processes::find(self.folder(), name)?
            && record.pid().is_some()
        {
            self.kill(name).await?;
            processes::launch(self.folder(), name, record.spec)?;
        }
        Ok(())
    }

    /// Starts a Redis on loopback, as the process `redis`, and returns its URL. It keeps nothing on disk.
    pub async fn start_redis(&self) -> Result<String> {
        let program = ProgramSearch::from_env().find_or_install(REDIS).await?;
        let (spec, url) = servers::redis(self.folder(), self.network(), &program)?;
        processes::launch(self.folder(), servers::REDIS, spec)?;
        self.wait_until_ready(servers::REDIS).await.map(|()| url)
    }

    /// Starts `etcdctl watch` as the process `name`. Its [`log`](Self::log) gets every write to every API server as
    /// JSON, in the order in which etcd committed them. Unlike a watch of an API server, it misses nothing during an
    /// outage.
    pub async fn record_writes(&self, name: &str) -> Result<()> {
        let program = ProgramSearch::from_env().find_or_install(ETCDCTL).await?;
        processes::launch(self.folder(), name, servers::etcd_watch(self.folder(), self.network(), &program))
    }

    /// Starts a process that ends with the sandbox. It runs in [`dir`](Self::dir) with the caller's environment,
    /// without the variables that would lead it to the user's own clusters.
    ///
    /// The name of a stopped process may be used again. The name of a running process is refused.
    pub fn spawn(
        &self,
        name: &str,
        program: impl AsRef<Path>,
        args: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<()> {
        let program = ProgramSearch::from_env().command(program.as_ref()).ok_or_else(|| {
            Error::Invalid(format!("cannot start {name}: {} is not an executable file", program.as_ref().display()))
        })?;
        let args = args.into_iter().map(|arg| folder::utf8(arg.as_ref()).map(String::from)).collect::<Result<_>>()?;
        let spec = ProcessSpec { program, args, env: Default::default(), inherits_env: true, probe: None };
        processes::launch(self.folder(), name, spec)
    }

    /// Sends SIGTERM, then SIGKILL after 10 s, and waits until the process is gone.
    pub async fn stop(&self, name: &str) -> Result<()> {
        processes::end(self.folder(), name, Signal::TERM).await
    }

    /// Sends SIGKILL, and waits until the process is gone.
    pub async fn kill(&self, name: &str) -> Result<()> {
        processes::end(self.folder(), name, Signal::KILL).await
    }

    /// Sends SIGSTOP. The process keeps its connections and answers none, until [`start`](Self::start).
    pub fn pause(&self, name: &str) -> Result<()> {
        processes::signal(self.folder(), name, Signal::STOP)
    }

    /// Restarts a process that has ended, or resumes one that is paused. One of the sandbox's own servers comes back on
    /// the same port with its data, and this waits until it is ready.
    pub async fn start(&self, name: &str) -> Result<()> {
        let record = processes::get(self.folder(), name)?;
        match record.pid() {
            None => processes::launch(self.folder(), name, record.spec)?,
            Some(_) => processes::signal(self.folder(), name, Signal::CONT)?,
        }
        self.wait_until_ready(name).await
    }

    /// The pid of a process, while it is running.
    pub fn pid(&self, name: &str) -> Option<u32> {
        processes::find(self.folder(), name).ok()??.pid()
    }

    /// Fails if any process has ended without [`stop`](Self::stop) or [`kill`](Self::kill). The error quotes its log.
    pub fn check_running(&self) -> Result<()> {
        processes::check_all(self.folder())
    }

    pub(crate) async fn wait_until_ready(&self, name: &str) -> Result<()> {
        match processes::get(self.folder(), name)?.spec.probe {
            Some(probe) => probe.wait(self, name).await,
            None => Ok(()),
        }
    }
}
