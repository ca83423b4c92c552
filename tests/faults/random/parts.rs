//! The processes that a run breaks: two hubs, the agents, the API servers, an OCI registry and BIND.

use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use pilotage_tests::guests;
use pilotage_tests::world::{Cluster, NameServer, Tenant, World, block_on, eventually};
use serde_json::json;

use super::intent::{CLUSTERS, Hook};
use super::manifests::DOMAIN;
use super::script::{Fault, Part};
use crate::registry::Registry;

pub(super) const LEADER_LEASE: Duration = Duration::from_secs(6);
const SECOND_HUB: &str = "second-hub";
const REGISTRY: &str = "registry";

pub(super) struct Parts {
    world: &'static World,
    pub(super) clusters: [Cluster; 3],
    pub(super) registry: Registry,
    pub(super) name_server: NameServer,
    out: BTreeMap<Part, Fault>,
}

/// The sandbox's name for the cluster with this index.
pub(super) fn site(cluster: usize) -> String {
    format!("cluster-{}", cluster + 1)
}

/// The flag that makes the hubs and `pilotage plan` share their compiled plugins.
pub(super) fn plugin_cache(world: &World) -> String {
    format!("--plugin-cache={}", world.sandbox.state_dir().join("compiled").display())
}

impl Parts {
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
        let clusters = std::array::from_fn(|index| tenant.cluster_in(&site(index), CLUSTERS[index], ""));
        Self { world, clusters, registry, name_server, out: BTreeMap::new() }
    }

    fn process(&self, part: Part) -> String {
        match part {
            Part::Hub(replica) => ["hub", SECOND_HUB][replica].into(),
            Part::HubApiServer => "hub-apiserver".into(),
            Part::Agent(cluster) => self.clusters[cluster].agent(),
            Part::ApiServer(cluster) => format!("{}-apiserver", site(cluster)),
            Part::Registry => REGISTRY.into(),
            Part::NameServer => NameServer::PROCESS.into(),
        }
    }

    pub(super) fn fail(&mut self, part: Part, fault: Fault) {
        let (sandbox, process) = (&self.world.sandbox, self.process(part));
        self.out.insert(part, fault);
        let failed = match fault {
            Fault::Kill => block_on(sandbox.kill(&process)),
            Fault::Terminate => block_on(sandbox.stop(&process)),
            Fault::Pause => sandbox.pause(&process),
        };
        failed.expect("the process takes the signal");
    }

    pub(super) fn restore(&mut self, part: Part) {
        self.out.remove(&part);
        self.world.revive(&self.process(part));
    }

    pub(super) fn restart_agent(&mut self, cluster: usize) {
        self.fail(Part::Agent(cluster), Fault::Kill);
        self.restore(Part::Agent(cluster));
    }

    pub(super) fn restore_all(&mut self) {
        Vec::from_iter(self.out.keys().copied()).into_iter().for_each(|part| self.restore(part));
        // A plan that is made while the registry is starting would agree with a hub that has not pulled its plugins
        // yet.
        let registry: SocketAddr = self.registry.host.parse().expect("it is an address");
        eventually(|| TcpStream::connect(registry).is_ok(), |listens| *listens);
        self.world.sandbox.check_running().expect("no part ends by itself");
    }
}

/// Leaves the sandbox as the other tests expect it.
impl Drop for Parts {
    fn drop(&mut self) {
        let sandbox = &self.world.sandbox;
        for part in self.out.keys() {
            drop(block_on(sandbox.start(&self.process(*part))));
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
