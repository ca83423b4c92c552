//! What an agent does beyond Gateways: it delegates Ingresses, applies ListenerSets and attached policies, and points
//! Limitador at Redis. The tests share one sandbox, and each has its own tenant.

mod bare;
mod counters;
mod delegation;
mod policies;
mod refusals;
mod shop;

use std::sync::LazyLock;

use pilotage_crds::Kind;
use pilotage_tests::world::{Cluster, Tenant, World};
use serde_json::{Value, json};

/// Creates a tenant. Only [`bare`] may use `cluster-3`, because it deletes that cluster's CRDs.
fn tenant(namespace: &str) -> Tenant {
    static WORLD: LazyLock<World> = LazyLock::new(|| World::start(3));
    WORLD.tenant(namespace)
}

/// Waits until the Delivery of the gateway `web` has a status with this part, and returns the status.
#[track_caller]
fn until_reported(cluster: &Cluster, part: Value) -> Value {
    cluster.mailbox.until_has(Kind::Delivery, &cluster.delivery_name("web"), json!({"status": part}))["status"].take()
}

fn condition(kind: &str, status: &str, reason: &str, message: &str) -> Value {
    json!({"type": kind, "status": status, "reason": reason, "message": message, "lastTransitionTime": "2025-01-01T00:00:00Z"})
}

fn web() -> Value {
    json!({"group": "gateway.networking.k8s.io", "kind": "Gateway", "name": "web"})
}

/// Applies a limit of ten requests an hour to the gateway `web`.
fn rate_limit(t: &Tenant) -> Value {
    let limits = json!({"all": {"rates": [{"limit": 10, "window": "1h"}]}});
    t.apply(Kind::RateLimitPolicy, "limit", json!({"spec": {"targetRef": web(), "limits": limits}}))
}

/// Applies the gateway `web`, and its ListenerSet `team` with the listeners `one` and `two`.
fn gateway_with_set(t: &Tenant) {
    let allowed = json!({"namespaces": {"from": "Same"}});
    t.gateway_with("web", "name=a", json!({"listeners": [t.http("web")], "allowedListeners": allowed}));
    t.certificate("team-tls", "two");
    let listeners = [t.http("one"), t.https("two", "team-tls")];
    t.apply(Kind::ListenerSet, "team", json!({"spec": {"parentRef": {"name": "web"}, "listeners": listeners}}));
}
