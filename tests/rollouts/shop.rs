//! The tenant that every test starts from.

use std::ops::Deref;
use std::path::PathBuf;

use pilotage_crds::Kind::{Gateway, GatewayPlacement, Namespace};
use pilotage_crds::names;
use pilotage_tests::world::{Cluster, Tenant, Traffic, World, eventually, items, text};
use serde_json::{Value, json};

use crate::CLUSTERS;

/// In seconds. It is far longer than a delivery takes, so a hub that did not wait for it would lose requests.
const TTL: u32 = 3;

/// A tenant with a zone, a class of its own, and a route for the host of the listener `web` in each cluster.
pub(crate) struct Shop {
    tenant: Tenant,
    pub(crate) clusters: [Cluster; 3],
}

impl Deref for Shop {
    type Target = Tenant;

    fn deref(&self) -> &Tenant {
        &self.tenant
    }
}

impl Shop {
    pub(crate) fn new(world: &'static World, namespace: &str) -> Self {
        let shop = Self::without_routes(world, namespace);
        shop.route_everywhere(&["web"]);
        shop
    }

    /// A tenant that has nothing in the clusters, not even a namespace.
    pub(crate) fn without_routes(world: &'static World, namespace: &str) -> Self {
        let tenant = world.tenant_with_webhook(namespace);
        tenant.label(Namespace, namespace, names::TENANT, "true");
        tenant.annotate(Namespace, namespace, names::DOMAINS, format!("{namespace}.test"));
        tenant.zone(json!({"ttl": TTL}));
        tenant.class(json!({"downstreamClass": "traefik"}));
        let clusters = CLUSTERS.map(|name| Cluster::shared(&tenant, name));
        Self { tenant, clusters }
    }

    /// Gives each cluster a route for the hosts of just these listeners.
    pub(crate) fn route_everywhere(&self, listeners: &[&str]) {
        let hosts = Vec::from_iter(listeners.iter().map(|listener| self.host(listener)));
        for cluster in &self.clusters {
            cluster.route_for("web", &hosts);
        }
    }

    /// Applies the Gateway `web`, for which every cluster is a candidate.
    pub(crate) fn set_listeners(&self, listeners: &[Value]) {
        self.gateway_with("web", "name", json!({"gatewayClassName": self.namespace, "listeners": listeners}));
    }

    /// An HTTP listener on a port that belongs to the sandbox, and for which Traefik has no entry point.
    pub(crate) fn on_refused_port(&self, name: &str) -> Value {
        let mut listener = self.http(name);
        listener["port"] = json!(self.world.sandbox.dns_address().port());
        listener
    }

    /// Serves the HTTP listener `web` on every cluster, and starts a client.
    #[track_caller]
    pub(crate) fn serve(&self) -> Traffic {
        self.set_listeners(&[self.http("web")]);
        self.start_client(&CLUSTERS, None)
    }

    /// Waits until just these clusters serve the host of `web`, and starts a client.
    #[track_caller]
    pub(crate) fn start_client(&self, clusters: &[&str], trusted: Option<PathBuf>) -> Traffic {
        self.until_served_by(clusters);
        self.until_has(Gateway, "web", json!({"status": {"listeners": [{"name": "web", "attachedRoutes": 1}]}}));
        self.world.traffic(self.world.sandbox.dns_address(), &self.host("web"), trusted)
    }

    /// Waits until the gateway is on just these clusters, and all of them are in DNS.
    #[track_caller]
    pub(crate) fn until_served_by(&self, clusters: &[&str]) {
        self.until_states("web", &clusters.iter().map(|name| format!("{name}=Programmed ")).collect::<String>());
        self.until_in_dns(clusters);
    }

    /// Waits until the host of `web` resolves to just these clusters.
    #[track_caller]
    pub(crate) fn until_in_dns(&self, clusters: &[&str]) {
        self.until_resolves("web", &self.addresses(clusters));
    }

    /// The addresses of these clusters, as [`World::dig`] gives them.
    pub(crate) fn addresses(&self, clusters: &[&str]) -> String {
        let chosen = self.clusters.iter().filter(|cluster| clusters.contains(&&*cluster.name));
        Vec::from_iter(chosen.map(Cluster::address)).join(" ")
    }

    /// Waits until the latest change has reached every cluster, and all are back in DNS. After an edit of another
    /// object than the Gateway, first wait for some effect of that edit, or this may go by the status from before.
    #[track_caller]
    pub(crate) fn until_rolled_out(&self) {
        self.until_condition(Gateway, "web", "RolledOut=True", "");
        self.until_condition(Gateway, "web", "Held=False", "");
        self.until_served_by(&CLUSTERS);
    }

    /// Waits until the Gateway in every cluster has this part.
    #[track_caller]
    pub(crate) fn until_everywhere(&self, part: Value) {
        for cluster in &self.clusters {
            cluster.downstream.until_has(Gateway, "web", part.clone());
        }
    }

    /// The UID and the generation of the Gateway in each cluster. They change if its spec changes even for a moment.
    pub(crate) fn versions(&self) -> [Value; 3] {
        self.clusters.each_ref().map(|cluster| {
            let metadata = &cluster.downstream.get(Gateway, "web")["metadata"];
            json!([metadata["uid"], metadata["generation"]])
        })
    }

    /// The messages of the history's entries of one kind, oldest first.
    pub(crate) fn history(&self, kind: &str) -> Vec<String> {
        let placement = self.get(GatewayPlacement, "web");
        let entries = items(&placement["status"]["history"]).iter().filter(|entry| entry["kind"] == kind);
        entries.map(|entry| text(&entry["message"]).to_owned()).collect()
    }

    /// Waits until a command prints these words, and returns all that it printed.
    #[track_caller]
    pub(crate) fn until_prints(&self, args: &str, words: &str) -> String {
        eventually(|| self.pilotage(args).out, |out| out.contains(words))
    }
}

impl Drop for Shop {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the GatewayPlacement: {}", self.get(GatewayPlacement, "web"));
        } else {
            // Traefik reads every Gateway again at each change, so those of finished tests would slow the rest.
            self.delete(Gateway, "web");
        }
    }
}
