//! Stands in for an application, and for a deployer that follows a gateway's ClusterDecision as Argo CD would.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use pilotage_crds::Kind::{ClusterDecision, EndpointSlice, Namespace, Service};
use pilotage_crds::names;
use pilotage_tests::world::{Backend, NamespaceClient, World, items, text};
use serde_json::json;

const ADDRESS: &str = "127.0.0.1";
const POLL: Duration = Duration::from_millis(100);

/// A Service in one cluster, with a server behind it that answers 503 unless it runs.
pub(crate) struct Application {
    cluster: NamespaceClient,
    name: String,
    server: Backend,
}

impl Application {
    /// Creates the Service, and its namespace for the tenant of the same name.
    pub(crate) fn create(cluster: &NamespaceClient, name: &str) -> Self {
        let annotations = json!({names::ADOPT: cluster.namespace});
        cluster.apply(Namespace, &cluster.namespace, json!({"metadata": {"annotations": annotations}}));
        cluster.apply(Service, name, json!({"spec": {"clusterIP": "None", "ports": [{"name": "http", "port": 80}]}}));
        let application = Self { cluster: cluster.clone(), name: name.to_owned(), server: Backend::on(&[ADDRESS]) };
        application.set_running(false);
        application
    }

    pub(crate) fn running(cluster: &NamespaceClient, name: &str) -> Self {
        let application = Self::create(cluster, name);
        application.set_running(true);
        application
    }

    pub(crate) fn set_running(&self, is_running: bool) {
        self.server.answer(ADDRESS, "", if is_running { 200 } else { 503 });
        // An API server refuses a loopback address unless it is given as a name.
        let slice = json!({
            "metadata": {"labels": {"kubernetes.io/service-name": self.name}},
            "addressType": "FQDN",
            "ports": [{"name": "http", "port": self.server.port}],
            "endpoints": [{"addresses": [ADDRESS], "conditions": {"ready": is_running}}],
        });
        self.cluster.apply(EndpointSlice, &self.name, slice);
    }

    pub(crate) fn has_answered(&self, host: &str) -> bool {
        self.server.requests(ADDRESS, host).0 > 0
    }

    fn prune(self) {
        self.set_running(false);
        self.cluster.delete(Service, &self.name);
        self.cluster.delete(EndpointSlice, &self.name);
    }
}

/// Runs until it is dropped.
pub(crate) struct Deployer {
    stops: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Deployer {
    /// Keeps the application `app` in the clusters of the gateway `web`. It takes `start_up` to start, and is pruned at once.
    pub(crate) fn start(world: &'static World, namespace: &str, start_up: Duration) -> Self {
        let (stops, namespace) = (Arc::new(AtomicBool::new(false)), namespace.to_owned());
        let is_stopped = stops.clone();
        let thread = std::thread::spawn(move || {
            let (hub, mut deployed) = (world.admin(), BTreeMap::<String, (Application, Option<Instant>)>::new());
            while !is_stopped.load(Ordering::Relaxed) {
                let decision = hub.get(ClusterDecision, &format!("{namespace}.web"));
                let wanted =
                    Vec::from_iter(items(&decision["status"]["decisions"]).iter().map(|it| text(&it["clusterName"])));
                for (_, (application, _)) in deployed.extract_if(.., |cluster, _| !wanted.contains(&cluster.as_str())) {
                    application.prune();
                }
                for cluster in wanted {
                    let create =
                        || (Application::create(&world.namespace_on(cluster, &namespace), "app"), Some(Instant::now()));
                    let (application, created) = deployed.entry(cluster.to_owned()).or_insert_with(create);
                    if created.take_if(|created| created.elapsed() >= start_up).is_some() {
                        application.set_running(true);
                    }
                }
                std::thread::sleep(POLL);
            }
        });
        Self { stops, thread: Some(thread) }
    }
}

impl Drop for Deployer {
    fn drop(&mut self) {
        self.stops.store(true, Ordering::Relaxed);
        let has_failed = self.thread.take().is_some_and(|thread| thread.join().is_err());
        assert!(!has_failed || std::thread::panicking(), "the deployer has failed");
    }
}
