//! All of the tenant's objects at one time: on the hub, in the clusters and at the DNS provider.

use std::collections::BTreeMap;

use pilotage_client::Query;
use pilotage_crds::{Key, Kind, names};
use pilotage_planner::{Registration, Settings};
use pilotage_tests::world::{Record, Space, Tenant, block_on, items, text};
use serde_json::Value;

use super::intent::{CLUSTERS, Hook};
use super::manifests::TENANT;
use super::parts::{Parts, site};

/// Objects by kind and name.
#[derive(Clone, Default)]
pub(super) struct Shelf(pub(super) BTreeMap<(Kind, String), Value>);

#[derive(Clone, Default)]
pub(super) struct Snapshot {
    /// The tenant's namespace on the hub.
    pub(super) hub: Shelf,
    /// The clusters, in the order of [`CLUSTERS`].
    pub(super) sites: [Site; 3],
    /// The mailboxes of earlier registrations, each with whether it is being deleted.
    pub(super) old_mailboxes: Vec<(String, bool)>,
    pub(super) records: Vec<Record>,
}

#[derive(Clone, Default)]
pub(super) struct Site {
    pub(super) name: &'static str,
    pub(super) address: String,
    /// The objects in the cluster's mailbox. There are none if the cluster is not registered.
    pub(super) mailbox: Shelf,
    /// The tenant's namespace in the cluster.
    pub(super) objects: Shelf,
}

impl Shelf {
    fn read(space: &Space, kinds: &[Kind]) -> Result<Self, String> {
        let mut shelf = Self::default();
        for kind in kinds {
            for object in list(space, Query::all(*kind).within(Some(&space.namespace)))? {
                shelf.0.insert((*kind, Key::of(&object).name), object);
            }
        }
        Ok(shelf)
    }

    /// An object, or null.
    pub(super) fn get(&self, kind: Kind, name: &str) -> &Value {
        self.0.get(&(kind, name.to_owned())).unwrap_or(&Value::Null)
    }

    pub(super) fn all(&self, kind: Kind) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().filter(move |((own, _), _)| *own == kind).map(|((_, name), object)| (name.as_str(), object))
    }
}

fn list(space: &Space, query: Query) -> Result<Vec<Value>, String> {
    block_on(space.client.list(&query)).map_err(|error| error.to_string())
}

impl Site {
    /// A gateway's Delivery, or null.
    pub(super) fn delivery(&self, gateway: &str) -> &Value {
        self.mailbox.get(Kind::Delivery, &names::delivery(&Key::new(TENANT, gateway)))
    }
}

impl Snapshot {
    pub(super) fn take(tenant: &Tenant, parts: &Parts) -> Result<Self, String> {
        let kinds = [Kind::Gateway, Kind::GatewayPlacement, Kind::DNSRecord, Kind::Secret, Kind::Plugin];
        let hub = Shelf::read(tenant, &[&kinds[..], &Hook::ALL.map(Hook::kind)].concat())?;
        let mut snapshot = Self { hub, records: parts.name_server.records()?, ..Self::default() };
        let instance = names::Instance::new(names::DEFAULT_CONTROLLER);
        let mut mailboxes = list(tenant, Query::all(Kind::Namespace).metadata().labelled(instance.selector()))?;
        mailboxes.retain(|it| text(&it["metadata"]["annotations"][names::SOURCE]).starts_with(&format!("{TENANT}/")));
        for (index, name) in CLUSTERS.into_iter().enumerate() {
            let registration = Registration::of(snapshot.hub.get(Kind::Secret, name), &Settings::default());
            let mailbox = registration.and_then(|it| it.cluster).map_or("none".to_owned(), |it| it.mailbox.clone());
            mailboxes.retain(|namespace| namespace["metadata"]["name"] != mailbox);
            snapshot.sites[index] = Site {
                name,
                address: tenant.world.sandbox.address(&site(index)).expect("it is a cluster").to_string(),
                mailbox: Shelf::read(&tenant.beside(&mailbox), &[Kind::Delivery, Kind::Secret])?,
                objects: Shelf::read(&parts.clusters[index].site, &[Kind::Gateway, Kind::Secret])?,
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

    /// Whether the gateway and the cluster both exist, and the stored decision places the gateway there or is draining
    /// it.
    pub(super) fn belongs(&self, gateway: &str, site: &Site) -> bool {
        let (chosen, draining) = self.decision(gateway);
        self.hub.get(Kind::Gateway, gateway).is_object()
            && self.hub.get(Kind::Secret, site.name).is_object()
            && (chosen.contains(&site.name) || draining.contains(&site.name))
    }
}
