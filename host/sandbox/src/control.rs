//! Starts, pauses and ends the processes of a running sandbox.

use std::ffi::OsStr;
use std::path::Path;

use rustix::process::Signal;
use serde_json::Value;

use crate::processes::{self, Recipe};
use crate::programs::{ETCDCTL, REDIS, Search};
use crate::{Error, HUB, Result, Sandbox, crds, folder, servers};

impl Sandbox {
    /// Applies CRDs to the hub, and waits until they are served. The garbage collector is restarted,
    /// as it would otherwise take up to 30 s to notice them.
    pub async fn install_hub_crds(&self, crds: &[Value]) -> Result<()> {
        crds::install(self, HUB, crds).await?;
        let name = servers::CONTROLLER_MANAGER;
        if let Some(record) = processes::find(self.folder(), name)?.filter(|record| record.pid().is_some()) {
            self.kill(name).await?;
            processes::launch(self.folder(), name, record.recipe)?;
        }
        Ok(())
    }

    /// Starts a Redis on loopback, as the process `redis`, and returns its URL. It keeps nothing on disk.
    pub async fn start_redis(&self) -> Result<String> {
        let program = Search::from_env().provide_one(REDIS).await?;
        let (recipe, url) = servers::redis(self.folder(), self.network(), &program)?;
        processes::launch(self.folder(), servers::REDIS, recipe)?;
        self.wait_until_ready(servers::REDIS).await.map(|()| url)
    }

    /// Starts a process whose [`log`](Self::log) gets every write to every API server, in the one order in which
    /// etcd took them, as `etcdctl watch` prints JSON. Unlike a watch of an API server, it misses nothing in an outage.
    pub async fn record_writes(&self, name: &str) -> Result<()> {
        let program = Search::from_env().provide_one(ETCDCTL).await?;
        processes::launch(self.folder(), name, servers::etcd_watch(self.folder(), self.network(), &program))
    }

    /// Starts a process that ends with the sandbox. It runs in [`dir`](Self::dir) with the caller's
    /// environment, less whatever would lead it to the user's own clusters.
    ///
    /// A name that is stopped gets the new command; one that is running is refused.
    pub fn spawn(
        &self,
        name: &str,
        program: impl AsRef<Path>,
        args: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<()> {
        let program = Search::from_env().command(program.as_ref()).ok_or_else(|| {
            Error::Invalid(format!("cannot start {name}: {} is not an executable file", program.as_ref().display()))
        })?;
        let args = args.into_iter().map(|arg| folder::utf8(arg.as_ref()).map(String::from)).collect::<Result<_>>()?;
        let recipe = Recipe { program, args, env: Default::default(), inherits_env: true, probe: None };
        processes::launch(self.folder(), name, recipe)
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

    /// Runs a process's command again if it has ended, and lets it go on if it is paused. A server of the
    /// sandbox's own comes back on its port with its data, and this waits until it is ready.
    pub async fn start(&self, name: &str) -> Result<()> {
        let record = processes::get(self.folder(), name)?;
        match record.pid() {
            None => processes::launch(self.folder(), name, record.recipe)?,
            Some(_) => processes::signal(self.folder(), name, Signal::CONT)?,
        }
        self.wait_until_ready(name).await
    }

    /// The pid of a process, while it is running.
    pub fn pid(&self, name: &str) -> Option<u32> {
        processes::find(self.folder(), name).ok()??.pid()
    }

    /// Fails, quoting its log, if any process has ended that was not stopped or killed through here.
    pub fn check_running(&self) -> Result<()> {
        processes::check_all(self.folder())
    }

    pub(crate) async fn wait_until_ready(&self, name: &str) -> Result<()> {
        match processes::get(self.folder(), name)?.recipe.probe {
            Some(probe) => probe.wait(self, name).await,
            None => Ok(()),
        }
    }
}
