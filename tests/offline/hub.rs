//! Runs the planner in this process, for tests that need one decision after another.

use std::sync::LazyLock;

use pilotage_crds::{Key, ObjectId, names};
use pilotage_engine::cel::{Cel, Limits};
use pilotage_planner::{Catalog, Detail, Plan, Progress, Settings, plan};
use serde_json::{Value, json};

use crate::{Edit, object};

pub(crate) static CEL: LazyLock<Cel> = LazyLock::new(|| Cel::new(Limits::default()));

pub(crate) fn web() -> Key {
    Key::new("shop", "web")
}

pub(crate) struct Hub {
    pub(crate) catalog: Catalog,
}

impl Hub {
    /// A hub that has Pilotage's GatewayClass and these objects.
    pub(crate) fn new(objects: &[Value]) -> Self {
        Self::with(Settings::default(), objects)
    }

    pub(crate) fn with(settings: Settings, objects: &[Value]) -> Self {
        let mut hub = Self { catalog: Catalog::new(settings) };
        let class = json!({"apiVersion": "gateway.networking.k8s.io/v1", "kind": "GatewayClass"});
        hub.apply(&class.with("metadata/name", "pilotage").with("spec/controllerName", names::DEFAULT_CONTROLLER));
        for object in objects {
            hub.apply(object);
        }
        hub
    }

    pub(crate) fn apply(&mut self, object: &Value) {
        self.catalog.set(&ObjectId::of(object).expect("the kind is known"), Some(object));
    }

    pub(crate) fn delete(&mut self, object: &Value) {
        self.catalog.set(&ObjectId::of(object).expect("the kind is known"), None);
    }

    pub(crate) fn plan(&self) -> Plan {
        let inputs = self.catalog.inputs(&web()).expect("the gateway is ours");
        plan(&inputs, &self.catalog.observed(&web()), &|_| None, &*CEL, Detail::Explain)
    }

    /// Plans the gateway, stores its GatewayPlacement and its Deliveries, and returns those in that order.
    pub(crate) fn reconcile(&mut self) -> Vec<Value> {
        let (plan, observed) = (self.plan(), self.catalog.observed(&web()));
        let progress = Progress::new(&plan, &observed);
        let mut stored =
            vec![Self::pilotage_object("GatewayPlacement", "web").with("spec", json!(progress.decision()))];
        for target in progress.targets() {
            let Some(spec) = target.delivery(&plan.gateway) else { continue };
            stored.push(Self::delivery(&target.cluster.mailbox).with("spec", json!(spec)));
        }
        for mailbox in observed.deliveries.keys() {
            self.delete(&Self::delivery(mailbox));
        }
        for object in &stored {
            self.apply(object);
        }
        stored
    }

    /// The clusters that have a Delivery, by name.
    pub(crate) fn delivered(&self) -> Vec<String> {
        let deliveries = self.catalog.observed(&web()).deliveries;
        let mut clusters: Vec<_> = deliveries.values().map(|delivery| delivery.spec.cluster.clone()).collect();
        clusters.sort();
        clusters
    }

    fn pilotage_object(kind: &str, name: &str) -> Value {
        object("pilotage.dev/v1alpha1", kind, name)
    }

    fn delivery(mailbox: &str) -> Value {
        Self::pilotage_object("Delivery", &names::delivery(&web())).in_namespace(mailbox)
    }
}
