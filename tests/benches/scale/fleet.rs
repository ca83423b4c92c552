//! The sandbox of one run: its clusters, their agents, and the gateways.

use std::collections::HashMap;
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
    Cluster, NamespaceClient, Tenant, World, block_on, condition, eventually, items, metric, text,
};
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use crate::fake_agent;

/// How many of the clusters have a real agent. They come first in the fleet.
pub(crate) const REAL_AGENTS: usize = 2;
/// How many of the requests that set a run up are in flight at once.
const AT_ONCE: usize = 16;

pub(crate) struct Fleet {
    /// The hub's namespace, as the admin sees it.
    pub(crate) home: Tenant,
    pub(crate) scale_gateways: Vec<ScaleGateway>,
    /// The mailbox of each cluster.
    pub(crate) mailboxes: Vec<String>,
    /// For each Gateway, whether its clusters serve it, DNS has it, and no cluster drains.
    served: Arc<Mutex<HashMap<Key, bool>>>,
    real: Vec<Cluster>,
    background_tasks: JoinSet<()>,
}

/// Runs a request for each item, several at once.
pub(crate) fn for_all<T, F: Future>(items: impl IntoIterator<Item = T>, request: impl FnMut(T) -> F) -> Vec<F::Output> {
    block_on(stream::iter(Vec::from_iter(items)).map(request).buffered(AT_ONCE).collect())
}

impl Fleet {
    /// Sets the fleet up. On return every agent is running, the hub is stopped, and the hub has not seen the gateways.
    pub(crate) fn start(size: usize) -> Self {
        let world: &'static World = Box::leak(Box::new(World::start(REAL_AGENTS)));
        let home = world.tenant(DEFAULT_HUB_NAMESPACE);
        let scale_gateways = (0..size).map(|index| ScaleGateway::new(index, size)).collect();
        let (served, background_tasks) = (Arc::default(), JoinSet::new());
        let mut fleet =
            Self { home, scale_gateways, mailboxes: Vec::new(), served, real: Vec::new(), background_tasks };
        fleet.register(size);
        fleet.home.plugin(PLUGIN, &guests::built(PLUGIN));
        fleet.home.until_condition(Kind::Plugin, PLUGIN, "Ready=True", "");
        for objects in scale::tenants(size).iter() {
            fleet.create(objects);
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

    fn register(&mut self, size: usize) {
        let (secrets, instance) = (self.create(&scale::clusters(size)), Instance::new(DEFAULT_CONTROLLER));
        let mailbox = |secret: &Value| instance.mailbox(&Key::of(secret), text(&secret["metadata"]["uid"]), None);
        self.mailboxes = secrets.iter().map(mailbox).collect();
        let (home, admin) = (&self.home, &self.home.client);
        for (secret, server) in secrets.iter().zip(home.world.sandbox.cluster_names()) {
            let cluster = Cluster::of(home, &Key::of(secret).name, &server);
            cluster.register();
            cluster.start_agent(&[]);
            self.real.push(cluster);
        }
        let others = &self.mailboxes[REAL_AGENTS..];
        self.create(&Vec::from_iter(others.iter().map(|name| home.id(Kind::ServiceAccount, name).manifest())));
        let bindings = Query::all(Kind::RoleBinding).named(names::AGENT).metadata();
        eventually(|| block_on(admin.list(&bindings)).map_or(0, |found| found.len()), |found| *found >= size);
        let agents = for_all(others, |mailbox| fake_agent::connect(admin, home.id(Kind::ServiceAccount, mailbox)));
        block_on(async {
            for (index, (client, mailbox)) in agents.into_iter().zip(others).enumerate() {
                let (watching, is_watching) = tokio::sync::oneshot::channel();
                let phase = index as f64 / size as f64;
                self.background_tasks.spawn(fake_agent::run(client, mailbox.clone(), index, phase, watching));
                is_watching.await.expect("the stand-in runs");
            }
        });
    }

    fn follow_gateways(&mut self) {
        let ((sender, mut updates), served) = (mpsc::channel(256), self.served.clone());
        let follow = async move {
            while let Some(((), update)) = updates.recv().await {
                if let Update::Written(gateway) | Update::Found(gateway) = update {
                    served.lock().expect("nothing panics").insert(Key::of(&gateway), is_served(&gateway["status"]));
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
        let reconciles = || self.metric(r#"pilotage_reconciles_total{kind="Gateway""#);
        let is_idle = || {
            let before = reconciles();
            std::thread::sleep(Duration::from_millis(500));
            self.metric("pilotage_leader ") == 1.0
                && self.metric("pilotage_queue_depth") == 0.0
                && reconciles() == before
        };
        eventually(is_idle, |is_idle| *is_idle);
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

fn is_served(status: &Value) -> bool {
    let (programmed, listeners) = (condition(status, "Programmed"), items(&status["listeners"]));
    programmed["message"] == "served by 3 of 3 clusters"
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
