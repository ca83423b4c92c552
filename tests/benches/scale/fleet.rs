//! The sandbox of one run: its clusters, their agents, and the gateways.

use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::{StreamExt, stream};
use pilotage_client::{Query, Update};
use pilotage_crds::names::{self, DEFAULT_CONTROLLER, DEFAULT_HUB_NAMESPACE, Instance};
use pilotage_crds::{Key, Kind};
use pilotage_sandbox::{HUB, Sandbox};
use pilotage_tests::guests;
use pilotage_tests::scale::{self, PLUGIN, ScaleGateway};
use pilotage_tests::world::{
    Backend, Cluster, NamespaceClient, Tenant, World, block_on, condition, eventually, items, metric, text,
};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, JoinSet};

use crate::fake_agent::{self, FakeAgent};

/// How many of the requests that set a run up are in flight at once.
const AT_ONCE: usize = 16;

/// What a run consists of.
pub(crate) struct Layout {
    pub(crate) clusters: usize,
    /// How many of the clusters have a real agent. They come first in the fleet.
    pub(crate) real_agents: usize,
    pub(crate) gateways: Vec<ScaleGateway>,
    /// Whether every host has a DNSHealthCheck, and every stand-in a server that answers it.
    pub(crate) has_health_checks: bool,
}

pub(crate) struct Fleet {
    /// The hub's namespace, as the admin sees it.
    pub(crate) home: Tenant,
    pub(crate) scale_gateways: Vec<ScaleGateway>,
    /// The mailbox of each cluster.
    pub(crate) mailboxes: Vec<String>,
    pub(crate) real: Vec<Cluster>,
    /// The other clusters' agents, each with its task.
    pub(crate) stand_ins: Vec<(FakeAgent, AbortHandle)>,
    pub(crate) backend: Option<Backend>,
    /// For each Gateway, whether its clusters serve its latest revision, DNS has it, and no cluster drains.
    served: Arc<Mutex<HashMap<Key, bool>>>,
    background_tasks: JoinSet<()>,
}

/// Runs a request for each item, several at once.
pub(crate) fn for_all<T, F: Future>(items: impl IntoIterator<Item = T>, request: impl FnMut(T) -> F) -> Vec<F::Output> {
    block_on(stream::iter(Vec::from_iter(items)).map(request).buffered(AT_ONCE).collect())
}

impl Fleet {
    /// Sets the fleet up. On return every agent is running, the hub is stopped, and the hub has not seen the gateways.
    pub(crate) fn start(layout: Layout) -> Self {
        let world: &'static World = Box::leak(Box::new(World::start(layout.real_agents)));
        let addresses: Vec<String> = (0..layout.clusters).map(|index| loopback(index).to_string()).collect();
        let addresses: Vec<&str> = addresses.iter().map(String::as_str).collect();
        let mut fleet = Self {
            home: world.tenant(DEFAULT_HUB_NAMESPACE),
            scale_gateways: layout.gateways,
            mailboxes: Vec::new(),
            real: Vec::new(),
            stand_ins: Vec::new(),
            backend: layout.has_health_checks.then(|| Backend::on(&addresses)),
            served: Arc::default(),
            background_tasks: JoinSet::new(),
        };
        fleet.register(&scale::clusters(layout.clusters), layout.real_agents);
        fleet.home.plugin(PLUGIN, &guests::built(PLUGIN));
        fleet.home.until_condition(Kind::Plugin, PLUGIN, "Ready=True", "");
        for objects in scale::tenants(fleet.scale_gateways.len()).iter() {
            fleet.create(objects);
        }
        if let Some(backend) = &fleet.backend {
            let spec = json!({"targetSelector": {}, "path": "/healthz", "protocol": "HTTP", "port": backend.port});
            fleet.home.apply(Kind::DNSHealthCheck, "all", json!({"spec": spec}));
        }
        fleet.create(&[scale::zone()]);
        fleet.home.until_condition(Kind::ManagedZone, "zone", "Ready=True", "");
        fleet.until_idle();

        world.kill("hub");
        fleet.create(&Vec::from_iter(
            fleet.scale_gateways.iter().flat_map(|web| web.objects(world.sandbox.https_port())),
        ));
        fleet.follow_gateways();
        fleet
    }

    /// Creates these clusters' Secrets and starts their agents, of which the first `real_agents` are real.
    pub(crate) fn register(&mut self, secrets: &[Value], real_agents: usize) {
        let (secrets, instance) = (self.create(secrets), Instance::new(DEFAULT_CONTROLLER));
        let mailbox = |secret: &Value| instance.mailbox(&Key::of(secret), text(&secret["metadata"]["uid"]), None);
        let first_stand_in = self.mailboxes.len() + real_agents;
        self.mailboxes.extend(secrets.iter().map(mailbox));
        let (home, admin, size) = (&self.home, &self.home.client, self.mailboxes.len());
        for (secret, server) in secrets.iter().zip(home.world.sandbox.cluster_names()).take(real_agents) {
            let cluster = Cluster::of(home, &Key::of(secret).name, &server);
            cluster.register();
            cluster.start_agent(&[]);
            self.real.push(cluster);
        }
        let others = &self.mailboxes[first_stand_in..];
        self.create(&Vec::from_iter(others.iter().map(|name| home.id(Kind::ServiceAccount, name).manifest())));
        let bindings = Query::all(Kind::RoleBinding).named(names::AGENT).metadata();
        eventually(|| block_on(admin.list(&bindings)).map_or(0, |found| found.len()), |found| *found >= size);
        let clients = for_all(others, |mailbox| fake_agent::connect(admin, home.id(Kind::ServiceAccount, mailbox)));
        for (index, hub) in (first_stand_in..).zip(clients) {
            let address = if self.backend.is_some() { loopback(index) } else { out_of_reach(index) };
            let (mailbox, phase) = (self.mailboxes[index].clone(), index as f64 / size as f64);
            let agent = FakeAgent { hub, mailbox, address, phase };
            let task = self.start_stand_in(agent.clone());
            self.stand_ins.push((agent, task));
        }
    }

    /// Returns once the agent watches its mailbox.
    pub(crate) fn start_stand_in(&mut self, agent: FakeAgent) -> AbortHandle {
        block_on(async {
            let (watching, is_watching) = tokio::sync::oneshot::channel();
            let task = self.background_tasks.spawn(fake_agent::run(agent, watching));
            is_watching.await.expect("the stand-in runs");
            task
        })
    }

    fn follow_gateways(&mut self) {
        let widths: HashMap<Key, usize> =
            self.scale_gateways.iter().map(|web| (web.key.clone(), web.clusters.len())).collect();
        let ((sender, mut updates), served) = (mpsc::channel(256), self.served.clone());
        let follow = async move {
            while let Some(((), update)) = updates.recv().await {
                if let Update::Written(gateway) | Update::Found(gateway) = update {
                    let key = Key::of(&gateway);
                    let is_served = is_served(&gateway["status"], widths[&key]);
                    served.lock().expect("nothing panics").insert(key, is_served);
                }
            }
        };
        block_on(async {
            self.home.client.watch(Query::all(Kind::Gateway), (), sender);
            self.background_tasks.spawn(follow);
        });
        eventually(|| self.served.lock().expect("nothing panics").len(), |seen| *seen == self.scale_gateways.len());
    }

    pub(crate) fn create(&self, objects: &[Value]) -> Vec<Value> {
        let created = for_all(objects, |object| self.home.client.create(object));
        created.into_iter().collect::<Result<_, _>>().expect("the server takes the objects")
    }

    pub(crate) fn hub(&self) -> NamespaceClient {
        self.home.world.namespace_on(HUB, DEFAULT_HUB_NAMESPACE)
    }

    /// Starts the hub with the default lease period and plugin deadline, which the tests' sandbox otherwise relaxes.
    pub(crate) fn start_hub(&self) {
        self.home.world.restart_hub(&["--lease-period=90s", "--plugin-deadline=2s"]);
    }

    pub(crate) fn until_served(&self) {
        let served = || self.served.lock().expect("nothing panics").values().filter(|it| **it).count();
        eventually(served, |count| *count == self.scale_gateways.len());
        self.until_idle();
    }

    /// Waits until the hub has nothing queued, and no gateway has been reconciled for half a second.
    pub(crate) fn until_idle(&self) {
        let is_idle = || {
            let before = self.gateway_reconciles();
            std::thread::sleep(Duration::from_millis(500));
            self.metric("pilotage_leader ") == 1.0
                && self.metric("pilotage_queue_depth") == 0.0
                && self.gateway_reconciles() == before
        };
        eventually(is_idle, |is_idle| *is_idle);
    }

    pub(crate) fn gateway_reconciles(&self) -> f64 {
        self.metric(r#"pilotage_reconciles_total{kind="Gateway""#)
    }

    /// The sum of the hub's samples whose lines start with `series`, or 0 while the hub does not answer.
    pub(crate) fn metric(&self, series: &str) -> f64 {
        metric(self.home.world.sandbox.metrics_address(), series).unwrap_or_default()
    }

    pub(crate) fn memory(&self, field: &str) -> f64 {
        self.home.world.memory_mib("hub", field).unwrap_or(f64::NAN)
    }

    /// The CPU time that a process of the sandbox has used. It is zero except on Linux.
    pub(crate) fn cpu_time(&self, process: &str) -> Duration {
        let pid = self.home.world.sandbox.pid(process).expect("the process runs");
        let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
        let ticks = stat.rsplit(") ").next().into_iter().flat_map(|fields| fields.split(' ').skip(11).take(2));
        Duration::from_millis(ticks.filter_map(|ticks| ticks.parse::<u64>().ok()).sum::<u64>() * 10)
    }
}

fn loopback(cluster: usize) -> Ipv4Addr {
    Ipv4Addr::new(127, 1, (cluster / 250) as u8, 1 + (cluster % 250) as u8)
}

/// An address in the range that is reserved for benchmarks. A sandbox's hub dials only loopback, so nothing connects to it.
fn out_of_reach(cluster: usize) -> Ipv4Addr {
    Ipv4Addr::from_bits(Ipv4Addr::new(198, 18, 0, 0).to_bits() + cluster as u32)
}

fn is_served(status: &Value, width: usize) -> bool {
    let (programmed, listeners) = (condition(status, "Programmed"), items(&status["listeners"]));
    let message = text(&programmed["message"]);
    message.starts_with(&format!("served by {width} of {width} clusters"))
        && !message.contains("draining")
        && condition(status, "RolledOut")["status"] == "True"
        && listeners.iter().all(|listener| condition(listener, "DNSReady")["status"] == "True")
}

impl Drop for Fleet {
    /// Takes the sandbox down, so that the next run has the machine to itself.
    fn drop(&mut self) {
        block_on(self.background_tasks.shutdown());
        self.real.clear();
        drop(Sandbox::down(self.home.world.sandbox.dir()));
    }
}
