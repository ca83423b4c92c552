//! A fake agent, which has no cluster. Under its own ServiceAccount it watches its mailbox, renews its Lease, and
//! reports each Delivery as served.

use std::net::Ipv4Addr;
use std::time::Duration;

use jiff::Timestamp;
use pilotage_client::{Client, Query, Update};
use pilotage_crds::{Condition, Key, Kind, ObjectId, names};
use pilotage_tests::world::{items, text};
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, interval, interval_at};

/// The same interval as a real agent's.
pub(crate) const HEARTBEAT: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub(crate) struct FakeAgent {
    pub(crate) hub: Client,
    pub(crate) mailbox: String,
    /// The address that the agent reports for every gateway.
    pub(crate) address: Ipv4Addr,
    /// The agent's second heartbeat comes after this fraction of an interval.
    pub(crate) phase: f64,
}

pub(crate) async fn connect(admin: &Client, account: ObjectId) -> Client {
    let token = admin.request_token(&account, Duration::from_secs(7200)).await.expect("the account exists");
    Client::with_token(admin.endpoint(), &token).await.expect("the token is text")
}

/// Runs the agent. It signals `watching` once it has listed its mailbox.
pub(crate) async fn run(FakeAgent { hub, mailbox, address, phase }: FakeAgent, watching: oneshot::Sender<()>) {
    let ((sender, mut updates), mut watching) = (mpsc::channel(64), Some(watching));
    for kind in [Kind::Delivery, Kind::Secret] {
        hub.watch(Query::all(kind).within(Some(&mailbox)), kind, sender.clone());
    }
    let lease = ObjectId::new(Kind::Lease, Key::new(&mailbox, names::AGENT));
    let deadline = Instant::now() + HEARTBEAT;
    let beat = async || {
        let spec = json!({"holderIdentity": names::AGENT, "renewTime": format!("{:.6}", Timestamp::now())});
        let patch = json!({"metadata": {"annotations": {names::SILENT: null}}, "spec": spec});
        hub.merge(&lease, &patch).await
    };
    // The API server honours a new RoleBinding a moment after it has stored it.
    let mut tries = interval(Duration::from_millis(50));
    while let Err(error) = beat().await {
        assert!(tries.tick().await < deadline, "the hub takes no heartbeat: {error}");
    }
    let mut beats = interval_at(Instant::now() + HEARTBEAT.mul_f64(phase), HEARTBEAT);
    loop {
        tokio::select! {
            _ = beats.tick() => {
                beat().await.expect("the hub takes a heartbeat");
            }
            Some((kind, update)) = updates.recv() => match (kind, update) {
                (Kind::Delivery, Update::Listed(_)) => {
                    if let Some(watching) = watching.take() {
                        let _ = watching.send(());
                    }
                }
                (Kind::Delivery, Update::Written(it) | Update::Found(it)) => report(&hub, &it, address).await,
                _ => {}
            },
        }
    }
}

async fn report(hub: &Client, delivery: &Value, address: Ipv4Addr) {
    let generation = delivery["metadata"]["generation"].as_i64().unwrap_or_default();
    if delivery["status"]["observedGeneration"] == generation {
        return;
    }
    let conditions = |kinds: [&str; 3]| {
        let holding = kinds.map(|kind| Condition::new(kind, true, kind, "all is well"));
        Condition::stamp(holding.into(), &[], generation, Timestamp::now())
    };
    let objects = items(&delivery["spec"]["objects"]);
    let applied = |it: &Value| {
        let Key { namespace, name } = Key::of(it);
        json!({"kind": it["kind"], "namespace": namespace, "name": name, "state": "Applied"})
    };
    let listener = |it: &Value| {
        let conditions = conditions(["Accepted", "Programmed", "ResolvedRefs"]);
        json!({"name": it["name"], "attachedRoutes": 1, "conditions": conditions})
    };
    let status = json!({
        "observedGeneration": generation,
        "conditions": conditions(["Applied", "Accepted", "Programmed"]),
        "objects": objects.iter().map(applied).collect::<Value>(),
        "addresses": [{"value": address}],
        "listeners": objects.iter().flat_map(|it| items(&it["spec"]["listeners"])).map(listener).collect::<Value>(),
    });
    let (id, version) = (ObjectId::new(Kind::Delivery, Key::of(delivery)), &delivery["metadata"]["resourceVersion"]);
    // After a conflict, the watch delivers the newer version, which is then reported.
    if let Err(error) = hub.set_field(&id, text(version), "status", &status).await {
        assert!(error.is_conflict() || error.is_not_found(), "{error}");
    }
}
