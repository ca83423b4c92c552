//! All of the tenant's objects at one time: on the hub, in the clusters and at the DNS provider.

use std::collections::BTreeMap;

use pilotage_client::Query;
use pilotage_crds::{Key, Kind, names};
use pilotage_planner::{Registration, Settings};
use pilotage_tests::world::{NamespaceClient, Record, Tenant, block_on, items, text};
use serde_json::Value;

use super::intent::{CLUSTERS, Hook};
use super::manifests::TENANT;
use super::processes::{Processes, server_name};

/// Objects by kind and name.
#[derive(Clone, Default)]
pub(super) struct ObjectSet(pub(super) BTreeMap<(Kind, String), Value>);

#[derive(Clone, Default)]
pub(super) struct Snapshot {
    /// The tenant's namespace on the hub.
    pub(super) hub: ObjectSet,
    /// The clusters, in the order of [`CLUSTERS`].
    pub(super) clusters: [ClusterSnapshot; 3],
    /// The mailboxes of earlier registrations, each with whether it is being deleted.
    pub(super) old_mailboxes: Vec<(String, bool)>,
    pub(super) records: Vec<Record>,
}

#[derive(Clone, Default)]
pub(super) struct ClusterSnapshot {
    pub(super) name: &'static str,
    pub(super) address: String,
    /// The objects in the cluster's mailbox. There are none if the cluster is not registered.
    pub(super) mailbox: ObjectSet,
    /// The tenant's namespace in the cluster.
    pub(super) objects: ObjectSet,
}

impl ObjectSet {
    fn read(ns: &NamespaceClient, kinds: &[Kind]) -> Result<Self, String> {
        let mut objects = Self::default();
        for kind in kinds {
            for object in list(ns, Query::all(*kind).within(Some(&ns.namespace)))? {
                objects.0.insert((*kind, Key::of(&object).name), object);
            }
        }
        Ok(objects)
    }

    /// An object, or null.
    pub(super) fn get(&self, kind: Kind, name: &str) -> &Value {
        self.0.get(&(kind, name.to_owned())).unwrap_or(&Value::Null)
    }

    pub(super) fn all(&self, kind: Kind) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().filter(move |((own, _), _)| *own == kind).map(|((_, name), object)| (name.as_str(), object))
    }
}

fn list(ns: &NamespaceClient, query: Query) -> Result<Vec<Value>, String> {
    block_on(ns.client.list(&query)).map_err(|error| error.to_string())
}

impl ClusterSnapshot {
    /// A gateway's Delivery, or null.
    pub(super) fn delivery(&self, gateway: &str) -> &Value {
        self.mailbox.get(Kind::Delivery, &names::delivery(&Key::new(TENANT, gateway)))
    }
}

impl Snapshot {
    pub(super) fn take(tenant: &Tenant, processes: &Processes) -> Result<Self, String> {
        let kinds = [Kind::Gateway, Kind::GatewayPlacement, Kind::DNSRecord, Kind::Secret, Kind::Plugin];
        let hub = ObjectSet::read(tenant, &[&kinds[..], &Hook::ALL.map(Hook::kind)].concat())?;
        let mut snapshot = Self { hub, records: processes.name_server.records()?, ..Self::default() };
        let instance = names::Instance::new(names::DEFAULT_CONTROLLER);
        let mut mailboxes = list(tenant, Query::all(Kind::Namespace).metadata().labelled(instance.selector()))?;
        mailboxes.retain(|it| text(&it["metadata"]["annotations"][names::SOURCE]).starts_with(&format!("{TENANT}/")));
        for (index, name) in CLUSTERS.into_iter().enumerate() {
            let registration = Registration::of(snapshot.hub.get(Kind::Secret, name), &Settings::default());
            let mailbox = registration.and_then(|it| it.cluster).map_or("none".to_owned(), |it| it.mailbox.clone());
            mailboxes.retain(|namespace| namespace["metadata"]["name"] != mailbox);
            snapshot.clusters[index] = ClusterSnapshot {
                name,
                address: tenant.world.sandbox.address(&server_name(index)).expect("it is a cluster").to_string(),
                mailbox: ObjectSet::read(&tenant.in_namespace(&mailbox), &[Kind::Delivery, Kind::Secret])?,
                objects: ObjectSet::read(&processes.clusters[index].downstream, &[Kind::Gateway, Kind::Secret])?,
            };
        }
        let old = |it: &Value| (Key::of(it).name, it["metadata"]["deletionTimestamp"].is_string());
        snapshot.old_mailboxes = mailboxes.iter().map(old).collect();
        Ok(snapshot)
    }

    /// The clusters that a gateway's stored decision has chosen, and those that are draining.
    pub(super) fn decision(&self, gateway: &str) -> (Vec<&str>, Vec<&str>) {
        let spec = &self.hub.get(Kind::GatewayPlacement, gateway)["spec"];
        let chosen = items(&spec["clusters"]).iter().map(|cluster| text(&cluster["name"]));
        (chosen.collect(), items(&spec["draining"]).iter().map(text).collect())
    }

    /// Whether a gateway's latest rollout, if it has had one, has reached all of its clusters.
    pub(super) fn is_rolled_out(&self, gateway: &str) -> bool {
        let placement = self.hub.get(Kind::GatewayPlacement, gateway);
        matches!(text(&placement["spec"]["rollout"]["step"]), "" | "Complete")
            && !items(&placement["status"]["clusters"]).iter().any(|cluster| cluster["behind"] == true)
    }

    /// Whether the gateway and the cluster both exist, and the stored decision places the gateway there or is draining
    /// it.
    pub(super) fn belongs(&self, gateway: &str, downstream: &ClusterSnapshot) -> bool {
        let (chosen, draining) = self.decision(gateway);
        self.hub.get(Kind::Gateway, gateway).is_object()
            && self.hub.get(Kind::Secret, downstream.name).is_object()
            && (chosen.contains(&downstream.name) || draining.contains(&downstream.name))
    }
}
