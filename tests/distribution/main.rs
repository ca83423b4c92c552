//! Pushing, signing and loading plugins, with a real registry, oras and cosign.

mod commands;
mod hub;
mod manual;
mod proxy;
mod references;
mod registry;
mod rules;
mod server;
mod tokens;
mod transport;
mod updates;

use std::ops::Deref;
use std::sync::{LazyLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use pilotage_crds::Kind;
use pilotage_tests::guests;
use pilotage_tests::world::{CommandOutput, Tenant, World};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::registry::Registry;

static WORLD: LazyLock<World> = LazyLock::new(|| World::start(0));
static HUB: RwLock<()> = RwLock::new(());

/// Keeps other tests from restarting the hub until the guard is dropped.
fn share_hub() -> RwLockReadGuard<'static, ()> {
    HUB.read().unwrap_or_else(PoisonError::into_inner)
}

/// Gives one test the right to restart the hub. When the guard is dropped, the hub is restarted with its usual flags.
struct ExclusiveHub(#[expect(dead_code, reason = "it is only held")] RwLockWriteGuard<'static, ()>);

impl ExclusiveHub {
    fn take() -> Self {
        Self(HUB.write().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Drop for ExclusiveHub {
    fn drop(&mut self) {
        WORLD.restart_hub(&[]);
    }
}

/// A tenant whose Plugins are deleted when its test ends, so that the hub stops dialling the ports of that test's
/// servers.
struct PluginTenant(Tenant);

impl PluginTenant {
    fn new(namespace: &str) -> Self {
        Self(WORLD.tenant(namespace))
    }
}

impl Deref for PluginTenant {
    type Target = Tenant;

    fn deref(&self) -> &Tenant {
        &self.0
    }
}

impl Drop for PluginTenant {
    fn drop(&mut self) {
        self.kubectl("delete plugins --all --wait=false", "");
    }
}

/// A tenant with the clusters `a` and `b`, whose Gateway `web` goes where its Plugin `rule` says.
fn tenant(namespace: &str) -> PluginTenant {
    let tenant = PluginTenant::new(namespace);
    for (name, region) in [("a", "eu"), ("b", "us")] {
        tenant.cluster(name, &format!("region={region}"));
    }
    tenant.policy(Kind::PlacementPolicy, "web", json!({"plugin": {"name": "rule"}}));
    tenant.gateway("web", "");
    tenant
}

/// A plugin that chooses the cluster `a` or `b`.
fn choosing(cluster: &str) -> Vec<u8> {
    let index = u8::from(cluster == "b");
    guests::placement(&format!(
        "(i32.store (global.get $zeros) (i32.const {index})) (return (call $ok (global.get $zeros) (i32.const 1)))"
    ))
}

/// Applies the Plugin `rule` for `NAME:TAG`, with further fields of its spec.
fn install(tenant: &Tenant, registry: &Registry, name: &str, mut spec: Value) {
    spec["source"] = json!({"oci": format!("{}/{name}", registry.host)});
    tenant.apply(Kind::Plugin, "rule", json!({"spec": spec}));
}

/// Waits until the Plugin `rule` has `Ready` as in `False/DownloadFailed`, and returns its status.
#[track_caller]
fn until_ready(tenant: &Tenant, wanted: &str, words: &str) -> Value {
    tenant.until_condition(Kind::Plugin, "rule", &format!("Ready={wanted}"), words)["status"].take()
}

fn digest_of(bytes: &[u8]) -> String {
    format!("sha256:{}", hex::encode(Sha256::digest(bytes)))
}

#[track_caller]
fn assert_fails(ran: CommandOutput, code: i32, words: &str) {
    assert!(ran.code == Some(code) && ran.err.contains(words), "expected {code} and {words:?}: {ran:?}");
}
