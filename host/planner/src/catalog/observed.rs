//! A gateway's past, and what its clusters report.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{
    Address, ChosenCluster, Condition, DNSRecord, Delivery, DeliveryStatus, GatewayPlacement, GatewayPlacementSpec,
    Key, Kind, ListenerReport, ObjectId, ObjectReport, ObjectState, PackedObject, names,
};

use super::Catalog;
use crate::fleet::Fleet;
use crate::plan::Plan;

/// What the hub and the agents have stored about one gateway.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Observed {
    /// Its GatewayPlacement.
    pub placement: Option<Arc<GatewayPlacement>>,
    /// Its Deliveries, by mailbox.
    pub deliveries: BTreeMap<String, Arc<Delivery>>,
    /// Its DNSRecords.
    pub records: BTreeMap<Key, Arc<DNSRecord>>,
    /// The time. The planner has no clock, so whoever asks for a plan sets this.
    pub now: Timestamp,
    /// Why an issuer has failed, by the name of the certificate's Secret. Only the hub knows.
    pub failed_issuances: BTreeMap<String, String>,
    /// Whether a what-if has it that certificates are ready.
    pub(crate) certificates_supposed: bool,
    /// The clusters in its decision labels.
    labelled: BTreeSet<String>,
}

impl Observed {
    /// What if this cluster served its part of the plan at these addresses, with all routes on every
    /// listener and its AuthPolicies enforced, and certificates were ready?
    pub fn suppose_serving(&mut self, plan: &Plan, cluster: &str, addresses: &[String]) {
        self.certificates_supposed = true;
        let target = plan.chosen.iter().chain(&plan.leaving).find(|target| target.cluster.name == cluster);
        let Some((target, spec)) = target.and_then(|target| Some((target, target.delivery(&plan.gateway)?))) else {
            return;
        };
        let programmed = vec![Condition::new("Programmed", true, "Programmed", "")];
        let names = target.parcel.iter().flat_map(|parcel| parcel.listeners()).map(|listener| listener.name.as_str());
        let reports = || self.deliveries.values().filter_map(|it| it.status.as_ref()).flat_map(|it| &it.listeners);
        let routes = |name: &str| reports().filter(|it| it.name == name).map(|it| it.attached_routes).fold(1, i32::max);
        let listener = |name: &str| ListenerReport {
            name: name.to_owned(),
            attached_routes: routes(name),
            conditions: programmed.clone(),
        };
        let address = |value: &String| {
            let kind = if value.parse::<IpAddr>().is_ok() { "IPAddress" } else { "Hostname" };
            Address { kind: kind.to_owned(), value: value.clone() }
        };
        let (listeners, addresses) = (names.map(listener).collect(), addresses.iter().map(address).collect());
        let policies = spec.objects.iter().filter(|it| it.is(Kind::AuthPolicy)).filter_map(PackedObject::id);
        let enforced = |id: &ObjectId| ObjectReport {
            kind: id.kind.name().to_owned(),
            namespace: id.key.namespace.clone(),
            name: id.key.name.clone(),
            state: ObjectState::Applied,
            conditions: vec![Condition::new("Enforced", true, "Enforced", "")],
            ..ObjectReport::default()
        };
        let objects = policies.map(enforced).collect();
        let status =
            DeliveryStatus { listeners, addresses, objects, conditions: programmed, ..DeliveryStatus::default() };
        self.deliveries.insert(
            target.cluster.mailbox.clone(),
            Arc::new(Delivery { status: Some(status), ..Delivery::new("", spec) }),
        );
    }

    /// The last decision: from the GatewayPlacement, or else from the labels and the Deliveries.
    pub(crate) fn last_decision(&self, fleet: &Fleet) -> GatewayPlacementSpec {
        if let Some(placement) = &self.placement {
            return placement.spec.clone();
        }
        let delivered = self.delivered(fleet).map(|index| &fleet.cluster(index).name);
        let names: BTreeSet<&String> = self.labelled.iter().chain(delivered).collect();
        let clusters = names.into_iter().map(|name| ChosenCluster { name: name.clone(), ..ChosenCluster::default() });
        GatewayPlacementSpec { clusters: clusters.collect(), ..GatewayPlacementSpec::default() }
    }

    /// The clusters of this fleet that have a Delivery.
    pub(crate) fn delivered<'a>(&'a self, fleet: &'a Fleet) -> impl Iterator<Item = u32> + 'a {
        self.deliveries.iter().filter_map(|(mailbox, delivery)| {
            fleet.index_of(&delivery.spec.cluster).filter(|index| fleet.cluster(*index).mailbox == *mailbox)
        })
    }
}

impl Catalog {
    /// A gateway's GatewayPlacement.
    pub fn placement(&self, key: &Key) -> Option<&GatewayPlacement> {
        self.placements.get(key).map(Arc::as_ref)
    }

    /// What is stored about a gateway, whether or not that still exists.
    pub fn observed(&self, key: &Key) -> Observed {
        let labels = self.gateways.get(key).into_iter().flat_map(|stored| &stored.meta.labels);
        let decisions =
            labels.filter(|(_, value)| *value == "true").filter_map(|(label, _)| names::decided_cluster(label));
        Observed {
            placement: self.placements.get(key).cloned(),
            deliveries: self.deliveries.get(key).cloned().unwrap_or_default(),
            labelled: decisions.map(str::to_owned).collect(),
            records: self
                .dns
                .records_of_gateway
                .get(key)
                .filter_map(|key| Some((key.clone(), self.dns.records.get(key)?.clone())))
                .collect(),
            ..Observed::default()
        }
    }
}
