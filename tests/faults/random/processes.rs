//! The processes that a run breaks: two hubs, the agents, the API servers, an OCI registry and BIND.

use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use pilotage_tests::guests;
use pilotage_tests::world::{Cluster, NameServer, Tenant, World, block_on, eventually};
use serde_json::json;

use super::intent::{CLUSTERS, Hook};
use super::manifests::DOMAIN;
use super::script::{Component, Fault};
use crate::registry::Registry;

pub(super) const LEADER_LEASE: Duration = Duration::from_secs(6);
const SECOND_HUB: &str = "second-hub";
const REGISTRY: &str = "registry";

pub(super) struct Processes {
    world: &'static World,
    pub(super) clusters: [Cluster; 3],
    pub(super) registry: Registry,
    pub(super) name_server: NameServer,
    down: BTreeMap<Component, Fault>,
}

/// The sandbox's name for the cluster with this index.
pub(super) fn server_name(cluster: usize) -> String {
    format!("cluster-{}", cluster + 1)
}

/// The flag that makes the hubs and `pilotage plan` share their compiled plugins.
pub(super) fn plugin_cache(world: &World) -> String {
    format!("--plugin-cache={}", world.sandbox.state_dir().join("compiled").display())
}

impl Processes {
    pub(super) fn start(tenant: &Tenant) -> Self {
        let (world, mut registry) = (tenant.world, Registry::open());
        let lease = format!("--leader-lease={}s", LEADER_LEASE.as_secs());
        let flags = [lease.as_str(), &plugin_cache(world), "--certificate-retention=1s"];
        world.restart_hub(&flags);
        world.spawn_hub(SECOND_HUB, &flags);

        for name in Hook::ALL.map(Hook::plugin) {
            registry.push(&format!("plugins:{name}"), &guests::built(name));
        }
        registry.push("plugins:traps", &guests::placement("unreachable"));
        // The sandbox runs the registry from here on, so that it can be killed and paused like the other processes.
        registry.stop();
        let args = ["serve".into(), registry.path("registry.yml")];
        world.sandbox.spawn(REGISTRY, "docker-registry", args).expect("the registry starts");

        let name_server = NameServer::start(world, &[DOMAIN]);
        let provider = name_server.provider_in(tenant);
        tenant.zone(json!({"provider": provider, "issuerRef": {"kind": "Embedded"}}));
        let clusters = std::array::from_fn(|index| tenant.cluster_in(&server_name(index), CLUSTERS[index], ""));
        Self { world, clusters, registry, name_server, down: BTreeMap::new() }
    }

    fn process(&self, component: Component) -> String {
        match component {
            Component::Hub(replica) => ["hub", SECOND_HUB][replica].into(),
            Component::HubApiServer => "hub-apiserver".into(),
            Component::Agent(cluster) => self.clusters[cluster].agent(),
            Component::ApiServer(cluster) => format!("{}-apiserver", server_name(cluster)),
            Component::Registry => REGISTRY.into(),
            Component::NameServer => NameServer::PROCESS.into(),
        }
    }

    pub(super) fn fail(&mut self, component: Component, fault: Fault) {
        let (sandbox, process) = (&self.world.sandbox, self.process(component));
        self.down.insert(component, fault);
        let failed = match fault {
            Fault::Kill => block_on(sandbox.kill(&process)),
            Fault::Terminate => block_on(sandbox.stop(&process)),
            Fault::Pause => sandbox.pause(&process),
        };
        failed.expect("the process takes the signal");
    }

    pub(super) fn restore(&mut self, component: Component) {
        self.down.remove(&component);
        self.world.ensure_running(&self.process(component));
    }

    pub(super) fn restart_agent(&mut self, cluster: usize) {
        self.fail(Component::Agent(cluster), Fault::Kill);
        self.restore(Component::Agent(cluster));
    }

    pub(super) fn restore_all(&mut self) {
        for component in Vec::from_iter(self.down.keys().copied()) {
            self.restore(component);
        }
        // A plan that is made while the registry is starting would agree with a hub that has not pulled its plugins
        // yet.
        let registry: SocketAddr = self.registry.host.parse().expect("it is an address");
        eventually(|| TcpStream::connect(registry).is_ok(), |listens| *listens);
        self.world.sandbox.check_running().expect("no process ends by itself");
    }
}

/// Leaves the sandbox as the other tests expect it.
impl Drop for Processes {
    fn drop(&mut self) {
        let sandbox = &self.world.sandbox;
        for component in self.down.keys() {
            drop(block_on(sandbox.start(&self.process(*component))));
        }
        for process in [SECOND_HUB, REGISTRY, NameServer::PROCESS] {
            drop(block_on(sandbox.stop(process)));
        }
        // After a failure, the next test restarts the hub.
        if !std::thread::panicking() {
            self.world.restart_hub(&[]);
        }
    }
}
