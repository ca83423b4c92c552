//! Starts a sandbox and acts on it. The tests of one suite share a [`World`], and each works in its own [`Tenant`].
//!
//! Every call blocks, and panics if it fails.

mod backend;
mod cluster;
mod dns;
mod helm;
mod name_server;
mod namespace_client;
mod process;
mod request;
mod tenant;
mod traffic;
mod wait;
mod writes;

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use pilotage_client::Client;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_sandbox::{HUB, Sandbox};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

pub use self::backend::Backend;
pub use self::cluster::Cluster;
pub use self::helm::{chart, helm};
pub use self::name_server::{NameServer, Record};
pub use self::namespace_client::NamespaceClient;
pub use self::process::{CommandOutput, command, http_get, memory_mib, metric, run};
pub use self::tenant::{Certificate, Tenant};
pub use self::traffic::{RequestCounts, Traffic};
pub use self::wait::{condition, eventually, has, items, text};
pub use self::writes::{Write, WriteLog};
use crate::fixtures;

/// A `--plugin-compile-time` that is ample for every [guest](crate::guests) but the one that is slow to compile.
pub const COMPILE_TIME: Duration = Duration::from_secs(4);

/// Runs a future to its end.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().expect("a runtime starts")
    });
    RUNTIME.block_on(future)
}

/// A sandbox with a hub and its clusters. However the test process ends, the sandbox's processes end and its folder is
/// removed.
pub struct World {
    /// The sandbox, which knows the processes, ports and logs.
    pub sandbox: Sandbox,
    /// The `pilotage` binary for processes and commands that are started later. The upgrade test changes it.
    program: Mutex<PathBuf>,
    /// A shell that takes the sandbox down when its standard input closes, which happens when the test process ends.
    _cleanup: Child,
}

/// With these flags, a cluster without an agent stays ready, and no plugin runs out of time on a loaded machine.
fn hub_flags() -> [String; 3] {
    let compile_time = format!("--plugin-compile-time={}s", COMPILE_TIME.as_secs());
    ["--lease-period=1h".into(), "--plugin-deadline=2m".into(), compile_time]
}

impl World {
    /// Starts a hub and `cluster-1` to `cluster-N`, with Gateway API's own CRDs if the test data has them. Helm
    /// installs the hub and the agents. The webhook skips the hub's namespace, so tests can put broken policies there.
    pub fn start(clusters: usize) -> Self {
        Self::start_with(clusters, &[])
    }

    /// Like [`start`](Self::start), with further flags for `sandbox up`, such as `--set=webhook.enabled=false`.
    pub fn start_with(clusters: usize, flags: &[&str]) -> Self {
        Self::start_release(fixtures::pilotage(), &chart(), clusters, flags)
    }

    /// Like [`start_with`](Self::start_with), from this binary and this chart.
    pub fn start_release(program: PathBuf, chart: &Path, clusters: usize, flags: &[&str]) -> Self {
        let dir = tempfile::Builder::new().prefix("pilotage-test-").tempdir().expect("a folder can be made").keep();
        let cleanup = Command::new("/bin/sh")
            .args(["-c", r#"read -r _; "$0" sandbox down --dir "$1" 2>/dev/null; rm -rf "$1""#])
            .args([&fixtures::pilotage(), &dir])
            .process_group(0)
            .stdin(Stdio::piped())
            .spawn()
            .expect("a shell starts");
        let mut up = command(&program);
        up.args(["sandbox", "up", &format!("--clusters={clusters}"), &format!("--owner={}", std::process::id())]);
        up.args([flag("dir", &dir), flag("chart", chart)]).arg("--set=hub.requireDomainGrants=true");
        up.arg(format!("--set=hub.extraArgs={{{}}}", hub_flags().join(","))).args(flags);
        if let Some(crds) = fixtures::test_data("crds") {
            up.arg("--crds").arg(crds);
        }
        run(&mut up, "").ok();
        let sandbox = Sandbox::attach(&dir).expect("the sandbox is up");
        let world = Self { sandbox, program: program.into(), _cleanup: cleanup };
        let home = ObjectId::new(Kind::Namespace, Key::global(names::DEFAULT_HUB_NAMESPACE));
        let skip = json!({"metadata": {"labels": {names::ADMISSION: "skip"}}});
        block_on(world.client(HUB).merge(&home, &skip)).expect("the server takes the patch");
        world
    }

    fn program(&self) -> PathBuf {
        self.program.lock().expect("no thread panics with the lock").clone()
    }

    /// Makes every hub, agent and command that is started after this call use the binary of this checkout.
    pub fn upgrade_program(&self) {
        *self.program.lock().expect("no thread panics with the lock") = fixtures::pilotage();
    }

    fn client(&self, server: &str) -> Client {
        let client = block_on(Client::connect(Some(&self.sandbox.kubeconfig(server)), None));
        client.expect("the kubeconfig is sound").managed_by("test")
    }

    /// An admin's client for a namespace on [`HUB`] or on a cluster. The namespace need not exist.
    pub fn namespace_on(&'static self, server: &str, namespace: &str) -> NamespaceClient {
        let kubeconfig = self.sandbox.kubeconfig(server);
        NamespaceClient { world: self, client: self.client(server), kubeconfig, namespace: namespace.to_owned() }
    }

    /// Like [`tenant_with_webhook`](Self::tenant_with_webhook), but the webhook skips the namespace, so a test can
    /// apply broken policies.
    pub fn tenant(&'static self, namespace: &str) -> Tenant {
        let tenant = self.tenant_with_webhook(namespace);
        tenant.label(Kind::Namespace, namespace, names::ADMISSION, "skip");
        tenant
    }

    /// Creates a namespace on the hub, and grants it the domains that tests use. Each test needs a namespace of its
    /// own.
    pub fn tenant_with_webhook(&'static self, namespace: &str) -> Tenant {
        let ns = self.namespace_on(HUB, namespace);
        ns.apply(Kind::Namespace, namespace, json!({}));
        ns.annotate(Kind::Namespace, namespace, names::DOMAINS, "test,example,com,net,org");
        Tenant { ns, shows_log: true }
    }

    /// The hub's own namespace, which has the shared clusters, zones and policies.
    pub fn admin(&'static self) -> Tenant {
        Tenant { ns: self.namespace_on(HUB, names::DEFAULT_HUB_NAMESPACE), shows_log: false }
    }

    /// Writes a file in the sandbox's folder, which is removed with the sandbox.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.sandbox.state_dir().join(name);
        std::fs::write(&path, content).expect("the sandbox's folder is writable");
        path
    }

    /// Kills a process of the sandbox.
    pub fn kill(&self, process: &str) {
        block_on(self.sandbox.kill(process)).expect("the process ends");
    }

    /// Starts a process again if it has ended, and resumes it if it is paused.
    pub fn ensure_running(&self, process: &str) {
        block_on(self.sandbox.start(process)).expect("the process starts");
    }

    /// Kills the hub and starts it again. Each `--flag=value` in `flags` replaces the usual flag of that name.
    pub fn restart_hub(&self, flags: &[&str]) {
        self.kill("hub");
        let mut usual = self.hub_args();
        if flags.iter().any(|flag| flag.starts_with("--webhook-service")) {
            usual.retain(|arg| !arg.starts_with("--webhook-url"));
        }
        self.sandbox.spawn("hub", self.program(), override_flags(usual, flags)).expect("the hub starts");
    }

    /// Starts another hub process under the first hub's ServiceAccount, with `name` as its identity. Each
    /// `--flag=value` in `flags` replaces the usual flag of that name. The process listens only where `flags` says.
    pub fn spawn_hub(&self, name: &str, flags: &[&str]) {
        let mut usual = override_flags(self.hub_args(), &[&format!("--identity={name}")]);
        usual.retain(|arg| !arg.contains("-listen=") && !arg.starts_with("--webhook-"));
        self.sandbox.spawn(name, self.program(), override_flags(usual, flags)).expect("the hub starts");
    }

    /// Kills the hub, and starts it again without this flag.
    pub fn restart_hub_without(&self, flag: &str) {
        self.kill("hub");
        let args = self.hub_args().into_iter().filter(|arg| arg != flag);
        self.sandbox.spawn("hub", self.program(), args).expect("the hub starts");
    }

    /// Like [`restart_hub`](Self::restart_hub), for the agent that the sandbox has started in one of its clusters.
    pub fn restart_agent(&self, cluster: &str, flags: &[&str]) {
        let name = format!("{cluster}-agent");
        self.kill(&name);
        self.sandbox
            .spawn(&name, self.program(), override_flags(self.args_of(&name), flags))
            .expect("the agent starts");
    }

    /// The arguments with which the sandbox started a process.
    fn args_of(&self, process: &str) -> Vec<String> {
        let file = std::fs::read(self.sandbox.state_dir().join(format!("{process}.args.json")));
        serde_json::from_slice(&file.expect("the sandbox leaves the file")).expect("it is a list")
    }

    fn hub_args(&self) -> Vec<String> {
        let mut args = self.args_of("hub");
        // The last release does not have this flag, so its sandbox does not pass it. That release sends no default
        // probes.
        if self.program() == fixtures::pilotage() && !args.iter().any(|arg| arg == "--only-loopback") {
            args.push("--only-loopback".to_owned());
        }
        args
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

/// Returns `usual`, where each of `flags` replaces the flag of the same name.
fn override_flags(usual: impl IntoIterator<Item = String>, flags: &[&str]) -> Vec<String> {
    let is_kept = |arg: &String| flags.iter().all(|flag| flag.split('=').next() != arg.split('=').next());
    usual.into_iter().filter(is_kept).chain(flags.iter().map(|flag| (*flag).to_owned())).collect()
}
