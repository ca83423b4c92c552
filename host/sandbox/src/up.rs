//! Starts a sandbox.

use std::path::PathBuf;

use futures::future::try_join_all;
use serde_json::{Value, json};

use crate::folder::{Folder, write_json};
use crate::identity::ProcessIdentity;
use crate::network::{Member, Network};
use crate::programs::{ProgramSearch, Programs};
use crate::watchdog::StartupGuard;
use crate::{Error, HUB, Result, Sandbox, crds, processes, seed_objects, servers};

/// What to start.
#[derive(Clone, Debug)]
pub struct Options {
    /// The folder for kubeconfigs, logs and data. It is created if need be, and may hold other files.
    pub dir: PathBuf,
    /// How many workload clusters to start beside the hub, from 0 to 100.
    pub clusters: usize,
    /// Whether the hub's own cluster gets a data plane too, on 127.0.0.10.
    pub hub_serves: bool,
    /// A folder with Gateway API's CRDs, as `gateway.networking.k8s.io_*.yaml`, and optionally Kuadrant's, as
    /// `kuadrant.io_*.yaml`. A missing CRD gets a generated stand-in, with the usual defaults and no validation.
    pub crds: Option<PathBuf>,
    /// The pid of a process that owns the sandbox. If it ends for any reason, the sandbox ends within about a second.
    pub owner: Option<u32>,
}

impl Sandbox {
    /// Starts a sandbox, and returns once all of it is ready. The sandbox then outlives the caller.
    ///
    /// No process is left behind if this fails, if the future is dropped, or if the caller dies first. A folder whose
    /// sandbox has ended is started afresh, and a folder whose sandbox is running is refused.
    pub async fn up(options: Options) -> Result<Self> {
        Self::up_with(options, |_| async { Ok(()) }).await
    }

    /// Like [`up`](Self::up), with the caller's own set-up as the last step: if `finish` fails or is
    /// interrupted, no process is left either.
    pub async fn up_with<F, E>(options: Options, finish: impl FnOnce(Self) -> F) -> Result<Self, E>
    where
        F: Future<Output = Result<(), E>>,
        E: From<Error>,
    {
        let owner = options.owner.map(find_owner).transpose()?;
        let crd_files = options.crds.as_deref().map(crds::files_in).transpose()?.unwrap_or_default();
        let (network, reservation) = Network::reserve(options.clusters, options.hub_serves)?;
        let folder = Folder::at(&options.dir)?;
        let _lock = folder.lock()?;
        if processes::any_running(&folder)? {
            return Err(Error::AlreadyRunning(folder.root().into()).into());
        }
        let programs =
            ProgramSearch::from_env().find_or_install_all(options.clusters > 0 || options.hub_serves).await?;

        folder.reset()?;
        let summary = folder.root().join("sandbox.json");
        folder.claim(&summary)?;
        for member in network.members() {
            folder.claim(&folder.kubeconfig(&member.name))?;
        }
        let starting = StartupGuard::begin(&folder, owner.as_ref(), reservation)?;
        let sandbox = Self::create(folder, network)?;
        sandbox.start_servers(&programs, &crd_files).await?;
        let (http, https) = (network.http_port(), network.https_port());
        write_json(
            &summary,
            &json!({"httpPort": http, "httpsPort": https, "dns": network.dns_address(), "ca": sandbox.ca_file()}),
        )?;

        finish(sandbox.clone()).await?;
        sandbox.check_running()?;
        starting.keep()?;
        Ok(sandbox)
    }

    async fn start_servers(&self, programs: &Programs, crd_files: &[PathBuf]) -> Result<()> {
        let (folder, network) = (self.folder(), self.network());
        processes::launch(folder, servers::ETCD, servers::etcd(folder, network, &programs.etcd)?)?;
        for member in network.members() {
            let spec = servers::api_server(folder, network, &member, &programs.api_server)?;
            processes::launch(folder, &servers::api_server_name(&member.name), spec)?;
        }
        // The CRDs are parsed here, while the servers are starting.
        let crds = crds::load(crd_files)?;
        match try_join_all(network.members().map(|member| self.set_up_member(member, programs, &crds))).await {
            Ok(_) => Ok(()),
            // If a request failed because its server died, the server's log is the better error.
            Err(error @ Error::Failed { .. }) => self.check_running().and(Err(error)),
            Err(error) => Err(error),
        }
    }

    /// Finishes the set-up of a member whose API server has been launched. Controllers start after the CRDs are
    /// installed, because they are slow to notice new ones.
    async fn set_up_member(&self, member: Member, programs: &Programs, crds: &[Value]) -> Result<()> {
        let (folder, name) = (self.folder(), &member.name);
        self.wait_until_ready(&servers::api_server_name(name)).await?;
        crds::install(self, name, crds).await?;
        let mut controllers = Vec::new();
        if let (Some(ip), Some(program)) = (member.address, &programs.traefik) {
            seed_objects::install(self, name, ip).await?;
            controllers
                .push((servers::traefik_name(name), servers::traefik(folder, self.network(), name, ip, program)?));
        }
        if name == HUB
            && let Some(program) = &programs.controller_manager
        {
            controllers.push((servers::CONTROLLER_MANAGER.into(), servers::controller_manager(folder, program)));
        }
        for (process, spec) in controllers {
            processes::launch(folder, &process, spec)?;
            self.wait_until_ready(&process).await?;
        }
        Ok(())
    }
}

fn find_owner(pid: u32) -> Result<ProcessIdentity> {
    ProcessIdentity::of(pid)
        .ok_or_else(|| Error::Invalid(format!("process {pid} is not running, so it cannot own a sandbox")))
}
