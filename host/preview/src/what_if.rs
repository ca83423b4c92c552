//! Assumptions about what manifests cannot say: which clusters serve at which addresses, which fail their probes, and
//! which are deregistered.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{ChosenCluster, ClusterReport, ClusterState, DNSRecord, GatewayPlacement, GatewayPlacementSpec};
use pilotage_model::address::is_address;
use pilotage_planner::{Observed, Plan, ProbeResult};

/// The address assumed for a cluster that has reported none, if no other cluster has one to borrow.
const UNKNOWN_ADDRESS: &str = "192.0.2.0";

/// What a simulation assumes in addition to its objects.
#[derive(Clone, Default)]
pub struct WhatIf {
    /// The clusters that are deregistered.
    pub without: BTreeSet<String>,
    /// The addresses at which each of these clusters serves its gateways, with their certificates ready.
    pub addresses: BTreeMap<String, Vec<String>>,
    /// The clusters that fail their health checks.
    pub unhealthy: BTreeSet<String>,
    /// The clusters of the previous decision, instead of those in a GatewayPlacement.
    pub placed: Option<Vec<String>>,
    /// The current time, instead of the clock's.
    pub now: Option<Timestamp>,
    /// What a test says of the gateway's past, and of the tenant's other gateways.
    pub history: History,
}

/// What only a test file can assume.
#[derive(Clone, Default)]
pub struct History {
    /// The state that the last step has left.
    pub(crate) earlier: Option<Observed>,
    /// The gateway's state in a cluster, and when that began.
    pub(crate) standings: BTreeMap<String, (ClusterState, Option<Timestamp>)>,
    /// The tenant's earlier gateways, each with its clusters.
    pub(crate) neighbours: BTreeMap<String, Vec<String>>,
    pub(crate) endpoints: BTreeMap<String, EndpointHistory>,
}

/// What is assumed of the probes of one cluster's addresses.
#[derive(Clone, Copy, Default)]
pub(crate) struct EndpointHistory {
    pub(crate) since: Option<Timestamp>,
    pub(crate) flaps: Option<u8>,
    pub(crate) latency_millis: Option<u32>,
}

impl WhatIf {
    /// Checks that `text` is valid in [`Self::addresses`].
    pub fn check_address(text: &str) -> Result<(), String> {
        if is_address(text) { Ok(()) } else { Err("give an IP address or a hostname, without a port".into()) }
    }

    /// Sets the previous decision and the states that the planner sees.
    pub(crate) fn assume_history(&self, observed: &mut Observed) {
        let History { earlier, standings, endpoints, .. } = &self.history;
        if let Some(earlier) = earlier {
            (observed.placement, observed.deliveries) = (earlier.placement.clone(), earlier.deliveries.clone());
            observed.records.clone_from(&earlier.records);
        }
        if let Some(placed) = &self.placed {
            let chosen = |name: &String| ChosenCluster { name: name.clone(), ..ChosenCluster::default() };
            let clusters = placed.iter().collect::<BTreeSet<_>>().into_iter().map(chosen).collect();
            let spec = GatewayPlacementSpec { clusters, ..GatewayPlacementSpec::default() };
            observed.placement = Some(Arc::new(GatewayPlacement::new("", spec)));
        }
        let served = self.placed.iter().flatten().map(|name| (name, &(ClusterState::Programmed, None)));
        let assumed: BTreeMap<_, _> = served.chain(standings).collect();
        if !assumed.is_empty() {
            let placement = observed
                .placement
                .get_or_insert_with(|| Arc::new(GatewayPlacement::new("", GatewayPlacementSpec::default())));
            let reports = &mut Arc::make_mut(placement).status.get_or_insert_default().clusters;
            reports.retain(|report| !assumed.contains_key(&report.name));
            for (name, (state, since)) in assumed {
                let since = since.map(|since| since.to_string());
                reports.push(ClusterReport { name: name.clone(), state: *state, since, ..ClusterReport::default() });
            }
            reports.sort_by(|one, other| one.name.cmp(&other.name));
        }
        for (cluster, endpoint) in endpoints {
            observed.suppose_verdicts(cluster, endpoint.since, endpoint.flaps);
        }
    }

    /// Assumes that every move has finished, so that exactly the chosen clusters serve the gateway.
    pub(crate) fn assume_settled(&self, plan: &Plan, observed: &mut Observed) {
        let is_chosen =
            |name: &String| plan.targets.chosen.binary_search_by(|target| target.cluster.name.cmp(name)).is_ok();
        let mut known: BTreeMap<String, Vec<String>> = BTreeMap::new();
        // Borrow another cluster's address, because a new cluster most likely gets the same type of address.
        let mut endpoints = observed.records.values().flat_map(|record| &record.spec.endpoints);
        let unknown = vec![
            endpoints
                .find(|endpoint| endpoint.weight > 0)
                .map_or(UNKNOWN_ADDRESS, |endpoint| &endpoint.address)
                .to_owned(),
        ];
        for record in observed.records.values_mut() {
            let record: &mut DNSRecord = Arc::make_mut(record);
            record.status = None;
            record.spec.endpoints.retain(|endpoint| is_chosen(&endpoint.cluster));
            for endpoint in &record.spec.endpoints {
                known.entry(endpoint.cluster.clone()).or_default().push(endpoint.address.clone());
            }
        }
        if plan.listeners().iter().flat_map(|listener| &listener.hostname).all(|host| plan.zone_of(host).is_none()) {
            return;
        }
        let serving = plan.targets.chosen.iter().map(|target| {
            let name = &target.cluster.name;
            (name.clone(), self.addresses.get(name).or(known.get(name)).unwrap_or(&unknown).clone())
        });
        observed.suppose_serving(plan, &serving.collect());
    }

    /// Returns the assumed probe result for a cluster that the what-ifs name, or for any cluster if `assume_serving` is
    /// set. `None` means that nothing is assumed.
    pub(crate) fn probe_result(&self, cluster: &str, assume_serving: bool) -> Option<ProbeResult> {
        let is_unhealthy = self.unhealthy.contains(cluster);
        let is_known = assume_serving || is_unhealthy || self.addresses.contains_key(cluster);
        let latency = self.history.endpoints.get(cluster).and_then(|endpoint| endpoint.latency_millis);
        is_known
            .then(|| if is_unhealthy { ProbeResult::Fails("--unhealthy".into()) } else { ProbeResult::Passes(latency) })
    }
}
