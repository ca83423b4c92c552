//! The handle on a running sandbox: where its files and its servers are.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use kube::config::{KubeConfigOptions, Kubeconfig};

use crate::error::StepContext;
use crate::folder::{self, Folder};
use crate::network::Network;
use crate::programs::{KUBECTL, ProgramSearch};
use crate::{Error, Result, processes};

const NETWORK_FILE: &str = "network.json";

/// A handle on a running sandbox. Dropping it leaves the sandbox running.
#[derive(Clone, Debug)]
pub struct Sandbox {
    folder: Folder,
    network: Network,
}

impl Sandbox {
    pub(crate) fn create(folder: Folder, network: Network) -> Result<Self> {
        folder::write_json(&folder.state().join(NETWORK_FILE), &network)?;
        Ok(Self { folder, network })
    }

    /// Opens the sandbox that is running in `dir`.
    pub fn attach(dir: impl AsRef<Path>) -> Result<Self> {
        let folder = Folder::at(dir.as_ref())?;
        processes::require_watchdog(&folder)?;
        match folder::read_json(&folder.state().join(NETWORK_FILE))? {
            Some(network) => Ok(Self { folder, network }),
            None => Err(Error::NotRunning(folder.root().into())),
        }
    }

    /// Kills every process of the sandbox in `dir`, and blocks until they are gone. Its files stay.
    /// Returns whether anything was running.
    pub fn down(dir: impl AsRef<Path>) -> Result<bool> {
        processes::end_all(&Folder::at(dir.as_ref())?)
    }

    /// Where `kubectl` is, if it can be found. [`up`](Self::up) installs it with the rest.
    pub fn kubectl() -> Option<PathBuf> {
        ProgramSearch::from_env().find(KUBECTL)
    }

    /// The sandbox's folder, as an absolute path.
    pub fn dir(&self) -> &Path {
        self.folder.root()
    }

    /// A folder for the caller's own files. Only the user can read it, and the next `up` empties it.
    pub fn state_dir(&self) -> PathBuf {
        self.folder.state()
    }

    /// `cluster-1` to `cluster-N`.
    pub fn cluster_names(&self) -> Vec<String> {
        self.network.members().skip(1).map(|member| member.name).collect()
    }

    /// The admin's kubeconfig for [`HUB`](crate::HUB) or a cluster.
    pub fn kubeconfig(&self, name: &str) -> PathBuf {
        self.folder.kubeconfig(name)
    }

    /// An admin's client for [`HUB`](crate::HUB) or a cluster.
    pub async fn client(&self, name: &str) -> Result<kube::Client> {
        let path = self.kubeconfig(name);
        let file = Kubeconfig::read_from(&path).on("read", &path)?;
        let mut config =
            kube::Config::from_custom_kubeconfig(file, &KubeConfigOptions::default()).await.on("use", &path)?;
        // A proxy from HTTPS_PROXY must not be used for loopback.
        config.proxy_url = None;
        kube::Client::try_from(config).on("make a client from", &path)
    }

    /// The address on which a cluster serves its Gateways; `None` if there is no such cluster.
    pub fn address(&self, cluster: &str) -> Option<Ipv4Addr> {
        self.network.members().find(|member| member.name == cluster)?.address
    }

    /// The port that an HTTP listener must name, in every cluster.
    pub fn http_port(&self) -> u16 {
        self.network.http_port()
    }

    /// The port that an HTTPS listener must name, in every cluster.
    pub fn https_port(&self) -> u16 {
        self.network.https_port()
    }

    /// The address that is kept free for a name server, and that `sandbox.json` gives as `dns`.
    pub fn dns_address(&self) -> SocketAddr {
        self.network.dns_address()
    }

    /// The address that is kept free for an admission webhook.
    pub fn webhook_address(&self) -> SocketAddr {
        self.network.webhook_address()
    }

    /// The address that is kept free for the hub's metrics.
    pub fn metrics_address(&self) -> SocketAddr {
        self.network.metrics_address()
    }

    /// The place for a CA's certificate, which `sandbox.json` gives as `ca`.
    pub fn ca_file(&self) -> PathBuf {
        self.state_dir().join("ca.crt")
    }

    /// The file with a process's output, over all its runs.
    pub fn log(&self, process: &str) -> PathBuf {
        self.folder.log(process)
    }

    /// The hub's audit log. It has a line of JSON for each write by a ServiceAccount, including refused ones, and is
    /// rotated at 64 MiB.
    pub fn audit_log(&self) -> PathBuf {
        self.folder.audit_log()
    }

    pub(crate) fn folder(&self) -> &Folder {
        &self.folder
    }

    pub(crate) fn network(&self) -> Network {
        self.network
    }
}
