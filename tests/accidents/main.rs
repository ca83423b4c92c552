//! Checks that no accident and no other tenant takes down what is serving. The tests share one sandbox, which has
//! shared clusters and the shared zone `test`.

mod auth;
mod certificates;
mod clusters;
mod deliveries;
mod neighbours;
mod own_cluster;
mod quotas;
mod zones;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use pilotage_crds::{Kind, names};
use pilotage_tests::world::{Cluster, NameServer, Tenant, Traffic, World};
use serde_json::json;

/// A selector for the two shared clusters other than the hub's own.
const BOTH: &str = "name in (cluster-1,cluster-2)";
const BOTH_ADDRESSES: &str = "127.0.0.11 127.0.0.12";

static WORLD: LazyLock<&World> = LazyLock::new(|| {
    let world = Box::leak(Box::new(World::start_with(2, &["--shared", "--include-hub"])));
    let admin = world.admin();
    for name in ["cluster-1", "cluster-2", "hub"] {
        admin.label(Kind::Secret, name, "name", name);
    }
    admin.zone(json!({"domainName": "test", "issuerRef": {"kind": "Embedded"}}));
    world
});
static SANDBOX_LOCK: RwLock<()> = RwLock::new(());

fn make_tenant(namespace: &str) -> Tenant {
    let tenant = WORLD.tenant(namespace);
    tenant.label(Kind::Namespace, namespace, names::TENANT, "true");
    tenant
}

/// Creates a tenant of the shared clusters. No other test restarts the hub until the caller drops the guard.
fn tenant(namespace: &str) -> (RwLockReadGuard<'static, ()>, Tenant) {
    (SANDBOX_LOCK.read().unwrap_or_else(PoisonError::into_inner), make_tenant(namespace))
}

/// Gives one test the sandbox to itself. When the guard is dropped, even after a failure, the hub is restarted with its
/// usual flags.
struct ExclusiveGuard {
    _guard: RwLockWriteGuard<'static, ()>,
}

impl Drop for ExclusiveGuard {
    fn drop(&mut self) {
        WORLD.restart_hub(&[]);
    }
}

fn exclusive_tenant(namespace: &str) -> (ExclusiveGuard, Tenant) {
    (ExclusiveGuard { _guard: SANDBOX_LOCK.write().unwrap_or_else(PoisonError::into_inner) }, make_tenant(namespace))
}

/// Gives the caller sole use of BIND, which has the zone `bind.example`.
fn bind() -> MutexGuard<'static, NameServer> {
    static BIND: LazyLock<Mutex<NameServer>> = LazyLock::new(|| NameServer::start(&WORLD, &["bind.example"]).into());
    BIND.lock().unwrap_or_else(PoisonError::into_inner)
}

fn shared_clusters(tenant: &Tenant) -> [Cluster; 2] {
    ["cluster-1", "cluster-2"].map(|server| Cluster::shared(tenant, server))
}

/// Serves the gateway `web` on these clusters, over HTTPS with a certificate of the hub's, and starts a client.
fn serve(tenant: &Tenant, selector: &str, clusters: &[Cluster]) -> Traffic {
    for cluster in clusters.iter() {
        cluster.route("web");
    }
    tenant.gateway_with("web", selector, json!({"listeners": [tenant.https("web", "tls")]}));
    tenant.until_resolves("web", &clusters.iter().map(Cluster::address).collect::<Vec<_>>().join(" "));
    let sandbox = &tenant.world.sandbox;
    tenant.world.traffic(sandbox.dns_address(), &tenant.host("web"), Some(sandbox.ca_file()))
}

/// The UIDs of the Gateway `web` in these clusters.
fn uids(clusters: &[Cluster]) -> Vec<String> {
    clusters.iter().map(|cluster| cluster.downstream.uid(Kind::Gateway, "web")).collect()
}

/// The name of the Secret that the hub has chosen for a gateway's first listener, once that exists.
fn issued_secret(tenant: &Tenant, gateway: &str) -> String {
    let placement = tenant.until_has(Kind::GatewayPlacement, gateway, json!({"spec": {"certificates": [{}]}}));
    let name = placement["spec"]["certificates"][0]["secret"].as_str().expect("a choice names its Secret");
    tenant.until_has(Kind::Secret, name, json!({}));
    name.to_owned()
}
