//! Stand-ins for the agents and their data planes. They report on each Delivery, and answer probes, as real ones would.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use fastrand::Rng;
use jiff::Timestamp;
use pilotage_crds::{Condition, Key, Kind, ObjectId};
use pilotage_tests::world::{Backend, NamespaceClient, Write, block_on, items, text};
use serde_json::{Value, json};

use super::revision::{CLUSTERS, Revision, Setting, main_host};

/// The address of each of [`CLUSTERS`].
const ADDRESSES: [&str; 4] = ["127.0.4.1", "127.0.4.2", "127.0.4.3", "127.0.4.4"];
/// How long a data plane can take to act on a new revision.
const MAX_LAG_MILLIS: u64 = 300;

pub(super) struct Agents {
    hub: NamespaceClient,
    pub(super) backend: Backend,
    /// Each gateway in each cluster, by the key of its Delivery in etcd.
    gateways: BTreeMap<String, ClusterGateway>,
    rng: Rng,
}

/// One gateway in one cluster.
struct ClusterGateway {
    delivery: Value,
    resource_version: u64,
    /// The revision that the data plane has last acted on.
    programmed: Option<Revision>,
    /// When the data plane acts on the delivered revision, if it has yet to.
    due: Option<Instant>,
    needs_report: bool,
}

impl Agents {
    pub(super) fn new(hub: &NamespaceClient) -> Self {
        Self { hub: hub.clone(), backend: Backend::on(&ADDRESSES), gateways: BTreeMap::new(), rng: Rng::new() }
    }

    pub(super) fn observe(&mut self, write: &Write) {
        if Write::split_key(&write.key)[0] != "deliveries" {
            return;
        }
        let before = self.gateways.remove(&write.key);
        let Some(delivery) = write.object() else { return };
        let (programmed, due) = before.map_or((None, None), |before| (before.programmed, before.due));
        let lag = Duration::from_millis(self.rng.u64(..MAX_LAG_MILLIS));
        let due = (programmed != Some(Revision::delivered(&delivery))).then(|| due.unwrap_or(Instant::now() + lag));
        let gateway =
            ClusterGateway { delivery, resource_version: write.revision, programmed, due, needs_report: true };
        self.gateways.insert(write.key.clone(), gateway);
    }

    /// Lets the data planes that are due act, and writes each status that is out of date.
    pub(super) fn work(&mut self) {
        for gateway in self.gateways.values_mut() {
            if gateway.due.take_if(|due| *due <= Instant::now()).is_some() {
                gateway.program(&self.backend);
            }
            if std::mem::take(&mut gateway.needs_report) {
                gateway.report(&self.hub);
            }
        }
    }
}

impl ClusterGateway {
    fn address(&self) -> &'static str {
        let index = CLUSTERS.iter().position(|cluster| self.delivery["spec"]["cluster"] == *cluster);
        ADDRESSES[index.expect("it is one of the tenant's clusters")]
    }

    fn program(&mut self, backend: &Backend) {
        let revision = Revision::delivered(&self.delivery);
        // The agent refuses an unknown class, so the cluster goes on serving what it had.
        let serves = matches!(revision.mistake(), None | Some(Setting::Class | Setting::ExtraListener));
        let host = main_host(text(&self.delivery["spec"]["gateway"]["name"]));
        backend.answer(self.address(), &host, if serves { 200 } else { 503 });
        (self.programmed, self.needs_report) = (Some(revision), true);
    }

    fn report(&self, hub: &NamespaceClient) {
        let status = self.status();
        if status == self.delivery["status"] {
            return;
        }
        let id = ObjectId::new(Kind::Delivery, Key::of(&self.delivery));
        // After a conflict, the history brings the newer version, which is then reported.
        if let Err(error) = block_on(hub.client.set_field(&id, &self.resource_version.to_string(), "status", &status)) {
            assert!(error.is_conflict() || error.is_not_found(), "{error}");
        }
    }

    fn status(&self) -> Value {
        let (gateway, before) = (&self.delivery["spec"]["objects"][0], &self.delivery["status"]);
        let generation = self.delivery["metadata"]["generation"].as_i64().expect("a Delivery has a generation");
        let stamp = |conditions: Vec<Condition>, before: &Value| {
            let before: Vec<Condition> = serde_json::from_value(before["conditions"].clone()).unwrap_or_default();
            json!(Condition::stamp(conditions, &before, generation, Timestamp::now()))
        };
        let mistake = Revision::delivered(&self.delivery).mistake();
        let is_refused = mistake == Some(Setting::Class);
        let is_pending = is_refused || self.due.is_some();

        let listener = |spec: &Value| {
            let before = items(&before["listeners"]).iter().find(|listener| listener["name"] == spec["name"]);
            // Until the data plane has seen the new Gateway, the agent passes on the old counts without conditions.
            if is_pending {
                return before.map(|old| json!({"name": old["name"], "attachedRoutes": old["attachedRoutes"]}));
            }
            let (routes, programmed) = listener_verdict(text(&spec["name"]), mistake);
            let conditions = stamp(vec![programmed], before.unwrap_or(&Value::Null));
            Some(json!({"name": spec["name"], "attachedRoutes": routes, "conditions": conditions}))
        };
        let Key { namespace, name } = Key::of(gateway);
        let state = if is_refused { "Failed" } else { "Applied" };
        let mut conditions = vec![Condition::new("Applied", !is_refused, state, "")];
        if is_pending {
            conditions.push(Condition::new("Programmed", false, "Pending", ""));
        } else {
            conditions.extend(gateway_verdict(mistake));
        }
        json!({
            "observedGeneration": generation,
            "conditions": stamp(conditions, before),
            "objects": [{"kind": "Gateway", "namespace": namespace, "name": name, "state": state}],
            "addresses": [{"type": "IPAddress", "value": self.address()}],
            "listeners": items(&gateway["spec"]["listeners"]).iter().filter_map(listener).collect::<Value>(),
        })
    }
}

/// What a data plane says of a Gateway. Like Traefik, it withholds `Programmed` over one bad listener.
fn gateway_verdict(mistake: Option<Setting>) -> [Condition; 2] {
    let refusal = match mistake {
        Some(Setting::Port | Setting::ExtraListener) => Some("ListenersNotValid"),
        Some(Setting::Transform | Setting::SharedTransform) => Some("InvalidParameters"),
        _ => None,
    };
    ["Accepted", "Programmed"].map(|kind| Condition::new(kind, refusal.is_none(), refusal.unwrap_or(kind), ""))
}

/// How many routes a listener has, and whether the data plane has programmed it.
fn listener_verdict(listener: &str, mistake: Option<Setting>) -> (u8, Condition) {
    let (routes, is_programmed) = match (listener, mistake) {
        (_, Some(Setting::Namespace)) | ("main", Some(Setting::Hostname)) => (0, true),
        ("main", Some(Setting::Port)) | ("extra", Some(Setting::ExtraListener)) => (0, false),
        (_, Some(Setting::Transform | Setting::SharedTransform)) => (1, false),
        _ => (1, true),
    };
    (routes, Condition::new("Programmed", is_programmed, if is_programmed { "Programmed" } else { "Invalid" }, ""))
}
