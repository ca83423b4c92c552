//! Runs the planner in this process, on the Gateway `shop/web`.

use std::sync::{Arc, LazyLock};

use pilotage_crds::{Condition, Key, ObjectId, names};
use pilotage_engine::cel::{Cel, Limits};
use pilotage_planner::{Catalog, Detail, ObjectData, Plan, Progress, Routing, Settings, plan, route};
use serde_json::{Value, json};

static CEL: LazyLock<Cel> = LazyLock::new(|| Cel::new(Limits::default()));

pub(crate) fn ours(kind: &str, name: &str, spec: Value) -> Value {
    let metadata = json!({"namespace": "shop", "name": name});
    json!({"apiVersion": "pilotage.dev/v1alpha1", "kind": kind, "metadata": metadata, "spec": spec})
}

pub(crate) fn policy(kind: &str, mut spec: Value) -> Value {
    spec["targetSelector"] = json!({});
    ours(kind, "rule", spec)
}

pub(crate) fn cluster(name: &str, mut labels: Value) -> Value {
    labels[names::CLUSTER] = json!("true");
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"namespace": "shop", "name": name, "labels": labels}})
}

/// The Gateway `shop/web`, with this one listener and no placement annotation.
pub(crate) fn gateway(listener: Value) -> Value {
    json!({
        "apiVersion": "gateway.networking.k8s.io/v1", "kind": "Gateway",
        "metadata": {"namespace": "shop", "name": "web"},
        "spec": {"gatewayClassName": "pilotage", "listeners": [listener]},
    })
}

pub(crate) fn http() -> Value {
    json!({"name": "http", "protocol": "HTTP", "port": 80, "hostname": "x.a.b.com"})
}

pub(crate) struct PlanFixture {
    pub(crate) catalog: Catalog,
    /// The Secrets that the planner can look up.
    pub(crate) sources: Vec<(ObjectId, Arc<ObjectData>)>,
}

impl PlanFixture {
    pub(crate) fn new(objects: impl IntoIterator<Item = Value>) -> Self {
        let mut fixture = Self { catalog: Catalog::new(Settings::default()), sources: Vec::new() };
        fixture.apply(&json!({
            "apiVersion": "gateway.networking.k8s.io/v1", "kind": "GatewayClass",
            "metadata": {"name": "pilotage"}, "spec": {"controllerName": names::DEFAULT_CONTROLLER},
        }));
        for object in objects {
            fixture.apply(&object);
        }
        fixture
    }

    pub(crate) fn apply(&mut self, object: &Value) {
        self.catalog.set(&ObjectId::of(object).expect("the kind is known"), Some(object));
    }

    pub(crate) fn plan(&self) -> Plan {
        let inputs = self.catalog.inputs(&web()).expect("the gateway is ours");
        let lookup = |id: &ObjectId| self.sources.iter().find(|(known, _)| known == id).map(|(_, it)| it.clone());
        let mut observed = self.catalog.observed(&web());
        observed.now = jiff::Timestamp::now();
        observed.suppose_rolled_out();
        plan(&inputs, &observed, &lookup, &*CEL, Detail::Explain)
    }

    pub(crate) fn route(&self) -> Routing {
        route(&Progress::new(&self.plan(), &self.catalog.observed(&web())), &|_, _, _| None, &*CEL)
    }

    /// Plans, and stores the result as the hub would, with each chosen cluster serving at an address of its own.
    pub(crate) fn settle(&mut self) -> Plan {
        let plan = self.plan();
        assert!(
            plan.diagnostics.holds.is_empty() && !plan.targets.chosen.is_empty(),
            "{:?}",
            plan.diagnostics.problems
        );
        let decision = Progress::new(&plan, &self.catalog.observed(&web())).decision();
        self.apply(&ours("GatewayPlacement", "web", json!(decision)));
        for (target, host) in plan.targets.chosen.iter().zip(1..) {
            let mut delivery = ours("Delivery", &names::delivery(&web()), json!(target.delivery(&plan.gateway)));
            delivery["metadata"]["namespace"] = json!(target.cluster.mailbox);
            delivery["status"] = json!({
                "conditions": (["Applied", "Accepted", "Programmed"].map(|kind| Condition::new(kind, true, kind, ""))),
                "addresses": [{"type": "IPAddress", "value": format!("192.0.2.{host}")}],
            });
            self.apply(&delivery);
        }
        plan
    }
}

fn web() -> Key {
    Key::new("shop", "web")
}
