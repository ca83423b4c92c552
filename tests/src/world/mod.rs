//! A sandbox that the tests of one binary share, each as a [`Tenant`] of its own.
//!
//! Every call blocks, and panics if it fails.

mod backend;
mod cluster;
mod dns;
mod process;
mod space;
mod tenant;
mod wait;

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use pilotage_client::Client;
use pilotage_crds::Kind;
use pilotage_sandbox::{HUB, Sandbox};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

pub use self::backend::Backend;
pub use self::cluster::Cluster;
pub use self::process::{Ran, command, run};
pub use self::space::Space;
pub use self::tenant::{Certificate, Tenant};
pub use self::wait::{condition, eventually, has, items, text};
use crate::{fixtures, guests};

/// Runs a future to its end.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().expect("a runtime starts")
    });
    RUNTIME.block_on(future)
}

/// A hub and its clusters. They end, and their folder goes, when this process does, by whatever cause.
pub struct World {
    /// The processes, ports and logs.
    pub sandbox: Sandbox,
    /// Waits for its input to close.
    _janitor: Child,
}

/// Clusters without an agent stay ready, and no plugin runs out of time on a loaded machine.
fn hub_flags() -> [String; 3] {
    let compile_time = format!("--plugin-compile-time={}s", guests::COMPILE_TIME.as_secs());
    ["--lease-period=1h".into(), "--plugin-deadline=2m".into(), compile_time]
}

impl World {
    /// Starts `cluster-1` to `cluster-N`, with Gateway API's own CRDs if the test data has them.
    pub fn start(clusters: usize) -> Self {
        let dir = tempfile::Builder::new().prefix("pilotage-test-").tempdir().expect("a folder can be made").keep();
        let janitor = Command::new("/bin/sh")
            .args(["-c", r#"read -r _; "$0" sandbox down --dir "$1" 2>/dev/null; rm -rf "$1""#])
            .args([&fixtures::pilotage(), &dir])
            .process_group(0)
            .stdin(Stdio::piped())
            .spawn()
            .expect("a shell starts");
        let mut up = command(fixtures::pilotage());
        up.args(["sandbox", "up", &format!("--clusters={clusters}"), &format!("--owner={}", std::process::id())]);
        up.arg("--dir").arg(&dir).args(hub_flags().map(|flag| format!("--hub-arg={flag}")));
        if let Some(crds) = fixtures::test_data("crds") {
            up.arg("--crds").arg(crds);
        }
        run(&mut up, "").ok();
        Self { sandbox: Sandbox::attach(&dir).expect("the sandbox is up"), _janitor: janitor }
    }

    /// A namespace on [`HUB`] or a cluster, as its admin sees it. The namespace need not exist.
    pub fn space(&'static self, server: &str, namespace: &str) -> Space {
        let kubeconfig = self.sandbox.kubeconfig(server);
        let client = block_on(Client::connect(Some(&kubeconfig), None)).expect("the kubeconfig is sound");
        Space { world: self, client: client.managed_by("test"), kubeconfig, namespace: namespace.to_owned() }
    }

    /// Creates a namespace on the hub. No two tests can have the same.
    pub fn tenant(&'static self, namespace: &str) -> Tenant {
        let space = self.space(HUB, namespace);
        space.apply(Kind::Namespace, namespace, json!({}));
        Tenant { space, shows_log: true }
    }

    /// Writes a file that goes with the sandbox.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.sandbox.state_dir().join(name);
        std::fs::write(&path, content).expect("the sandbox's folder is writable");
        path
    }

    /// Kills a process of the sandbox.
    pub fn kill(&self, process: &str) {
        block_on(self.sandbox.kill(process)).expect("the process ends");
    }

    /// Starts a process again, unless it is running.
    pub fn revive(&self, process: &str) {
        block_on(self.sandbox.start(process)).expect("the process starts");
    }

    /// Kills the hub, and starts it with these `--flag=value` laid over the usual ones.
    pub fn restart_hub(&self, flags: &[&str]) {
        self.kill("hub");
        let name = |flag: &str| flag.split('=').next().map(str::to_owned);
        let usual = hub_flags().into_iter().filter(|usual| flags.iter().all(|flag| name(flag) != name(usual)));
        let state = self.sandbox.state_dir();
        let paths = [flag("plugin-cache", &state), flag("kubeconfig", &state.join("hub.account.kubeconfig"))];
        let dns = [format!("--dns-listen={}", self.sandbox.dns_address()), "--allow-loopback".into()];
        let args = ["hub"].iter().chain(flags).map(|arg| (*arg).to_owned()).chain(usual).chain(paths).chain(dns);
        self.sandbox.spawn("hub", fixtures::pilotage(), args).expect("the hub starts");
    }

    /// A process's output so far.
    pub fn log(&self, process: &str) -> String {
        std::fs::read_to_string(self.sandbox.log(process)).unwrap_or_default()
    }

    /// The `objectRef` of every write that the hub or an agent has tried on the hub's API server.
    pub fn writes(&self) -> Vec<Value> {
        let log = std::fs::read_to_string(self.sandbox.audit_log()).unwrap_or_default();
        let entries = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        entries.map(|mut entry| entry["objectRef"].take()).collect()
    }
}

fn flag(name: &str, path: &Path) -> String {
    format!("--{name}={}", path.display())
}
