//! The planner in this process, for what files cannot show: status, agents' reports, and a second decision.

use std::sync::LazyLock;

use pilotage_crds::{Condition, GatewayPlacementStatus, Key, ObjectId, names};
use pilotage_engine::cel::{Cel, Limits};
use pilotage_planner::{Catalog, Detail, Plan, Rollout, Settings, Verdicts, plan, route, status};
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
    /// A live hub with our class and these objects.
    pub(crate) fn new(objects: &[Value]) -> Self {
        Self::with(Settings::default(), objects)
    }

    pub(crate) fn with(settings: Settings, objects: &[Value]) -> Self {
        let mut hub = Self { catalog: Catalog::new(settings) };
        let class = json!({"apiVersion": "gateway.networking.k8s.io/v1", "kind": "GatewayClass"});
        hub.apply(&class.with("metadata/name", "pilotage").with("spec/controllerName", names::DEFAULT_CONTROLLER));
        objects.iter().for_each(|object| hub.apply(object));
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

    /// Decides, stores the decision and the Deliveries, and returns them as `kubectl get` would.
    pub(crate) fn reconcile(&mut self) -> Vec<Value> {
        let (plan, observed) = (self.plan(), self.catalog.observed(&web()));
        let rollout = Rollout::new(&plan, &observed);
        let mut stored = vec![Self::ours("GatewayPlacement", "web").with("spec", json!(rollout.decision()))];
        for target in rollout.targets() {
            let Some(spec) = target.delivery(&plan.gateway) else { continue };
            let status = observed.deliveries.get(&target.cluster.mailbox).and_then(|it| it.status.as_ref());
            stored
                .push(Self::delivery(&target.cluster.mailbox).with("spec", json!(spec)).with("status", json!(status)));
        }
        observed.deliveries.keys().for_each(|mailbox| self.delete(&Self::delivery(mailbox)));
        stored.iter().for_each(|object| self.apply(object));
        stored
    }

    /// The clusters that have a Delivery, by name.
    pub(crate) fn delivered(&self) -> Vec<String> {
        let deliveries = self.catalog.observed(&web()).deliveries;
        let mut clusters: Vec<_> = deliveries.values().map(|delivery| delivery.spec.cluster.clone()).collect();
        clusters.sort();
        clusters
    }

    /// The agent of `cluster` reports that it serves the gateway at this address.
    pub(crate) fn serve(&mut self, cluster: &str, address: &str) {
        let conditions = ["Applied", "Accepted", "Programmed"].map(|kind| Condition::new(kind, true, kind, ""));
        self.report(cluster, json!({"conditions": conditions, "addresses": [{"type": "IPAddress", "value": address}]}));
    }

    /// The agent of `cluster` gives its Delivery this status.
    pub(crate) fn report(&mut self, cluster: &str, status: Value) {
        let mailbox = self.mailbox(cluster);
        let spec = json!(self.catalog.observed(&web()).deliveries[&mailbox].spec);
        self.apply(&Self::delivery(&mailbox).with("spec", spec).with("status", status));
    }

    /// Decides, routes and reports until nothing changes, with a provider that confirms at once and no resolvers' caches.
    pub(crate) fn settle(&mut self, verdicts: &Verdicts<'_>) -> GatewayPlacementStatus {
        let mut last = Vec::new();
        for _ in 0..10 {
            let before = self.catalog.placement(&web()).and_then(|placement| placement.status.clone());
            let mut stored = self.reconcile();
            self.apply(&stored[0].clone().with("status", json!(before)));
            let (plan, observed) = (self.plan(), self.catalog.observed(&web()));
            let rollout = Rollout::new(&plan, &observed);
            let status = status::placement(&rollout, observed.now);
            stored[0]["status"] = json!(status);
            for (key, spec) in route(&rollout, verdicts, &*CEL).records {
                let published = json!({"published": Vec::from_iter(spec.weights().into_keys())});
                stored.push(Self::ours("DNSRecord", &key.name).with("spec", json!(spec)).with("status", published));
            }
            stored.iter().for_each(|object| self.apply(object));
            if std::mem::replace(&mut last, stored) == last {
                return status;
            }
        }
        panic!("it does not settle: {last:?}")
    }

    /// The addresses in DNS, as in `192.0.2.1 192.0.2.2`.
    pub(crate) fn published(&self) -> String {
        let records = self.catalog.observed(&web()).records;
        let endpoints = records.values().flat_map(|record| &record.spec.endpoints).filter(|it| it.weight > 0);
        endpoints.map(|endpoint| endpoint.address.as_str()).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn silence(&mut self, cluster: &str) {
        let lease = object("coordination.k8s.io/v1", "Lease", names::AGENT).within(&self.mailbox(cluster));
        self.apply(&lease.annotate(names::SILENT, "true"));
    }

    fn mailbox(&self, cluster: &str) -> String {
        let registration = &self.catalog.registrations()[&Key::new("shop", cluster)];
        registration.cluster.as_ref().expect("the cluster is valid").mailbox.clone()
    }

    fn ours(kind: &str, name: &str) -> Value {
        object("pilotage.dev/v1alpha1", kind, name)
    }

    fn delivery(mailbox: &str) -> Value {
        Self::ours("Delivery", &names::delivery(&web())).within(mailbox)
    }
}
