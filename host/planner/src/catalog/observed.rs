//! A gateway's stored state: its last decision, its Deliveries with the clusters' reports, and its records.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{
    ChosenCluster, DNSRecord, Delivery, DeliverySpec, GatewayPlacement, GatewayPlacementSpec, Key, names,
};

use super::Catalog;
use super::inputs::Inputs;
use crate::fleet::{Cluster, Fleet};

/// What the hub and the agents have stored about one gateway.
#[derive(Clone, Default)]
pub struct Observed {
    /// The GatewayPlacement.
    pub placement: Option<Arc<GatewayPlacement>>,
    /// The Deliveries, by mailbox.
    pub deliveries: BTreeMap<String, Arc<Delivery>>,
    /// The DNSRecords.
    pub records: BTreeMap<Key, Arc<DNSRecord>>,
    /// The current time. The planner has no clock, so the caller sets this.
    pub now: Timestamp,
    /// When this hub began to lead. The stored verdicts of probes may be stale until it has had time to probe again.
    pub leading_since: Timestamp,
    /// Why an issuer has failed, by the name of the certificate's Secret. The hub fills this in.
    pub failed_issuances: BTreeMap<String, String>,
    /// What the gateway's last plan was made from, if the hub remembers. Only the causes in the history depend on it.
    pub earlier_inputs: Option<Inputs>,
    /// Whether to keep what each hook is given, for `pilotage explain --inputs`.
    pub keeps_hook_inputs: bool,
    /// Whether a preview supposes that every address has settled, and that every rollout runs to its end unless it has
    /// failed or was undone.
    pub(crate) waits_supposed_over: bool,
    /// Whether a preview supposes that every certificate has been issued.
    pub(crate) certificates_supposed: bool,
    /// The clusters that a preview supposes to have the gateway, although their Deliveries are not at hand.
    pub(crate) supposed_clusters: BTreeSet<String>,
    /// For each cluster, when a preview supposes that its addresses' verdict last changed, and how often it has of late.
    pub(crate) supposed_verdicts: BTreeMap<String, (Option<Timestamp>, Option<u8>)>,
    /// The clusters that the Gateway's decision labels name.
    labelled: BTreeSet<String>,
}

impl Observed {
    /// Whether the gateway has been delivered to this cluster.
    pub(crate) fn has_gateway(&self, cluster: &Cluster) -> bool {
        self.deliveries.contains_key(&cluster.mailbox) || self.supposed_clusters.contains(&cluster.name)
    }

    /// The spec of this cluster's Delivery.
    pub(crate) fn delivery(&self, cluster: &Cluster) -> Option<&DeliverySpec> {
        self.deliveries.get(&cluster.mailbox).map(|delivery| &delivery.spec)
    }

    /// The last decision. Without a GatewayPlacement it is rebuilt from the decision labels and the Deliveries.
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

    /// What is stored about a gateway, whether or not the Gateway still exists.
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
