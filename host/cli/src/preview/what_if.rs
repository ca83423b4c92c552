//! What the files cannot say: who serves where, what probes would find, and which clusters are lost.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Context;
use jiff::Timestamp;
use pilotage_crds::{ChosenCluster, DNSRecord, GatewayPlacement, GatewayPlacementSpec};
use pilotage_planner::{Observed, Plan, Verdict, is_address};

use super::World;
use crate::flags::pair;

/// Stands for the address of a cluster that has yet to report one, where no other cluster's can.
const UNKNOWN_ADDRESS: &str = "192.0.2.0";

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "What if")]
pub(crate) struct WhatIf {
    /// The cluster is deregistered. Repeatable
    #[arg(long, value_name = "CLUSTER")]
    pub(crate) without: Vec<String>,
    /// The cluster serves its gateways at this IP address or hostname, and certificates are ready. Repeatable
    #[arg(long = "address", value_name = "CLUSTER=ADDR", value_parser = address)]
    pub(crate) addresses: Vec<(String, String)>,
    /// The cluster fails its health checks. Repeatable
    #[arg(long, value_name = "CLUSTER")]
    pub(crate) unhealthy: Vec<String>,
    /// The last decision.
    #[arg(skip)]
    pub(crate) placed: Option<Vec<String>>,
    #[arg(skip)]
    pub(crate) now: Option<Timestamp>,
}

fn address(text: &str) -> Result<(String, String), String> {
    let (cluster, address) = pair(text)?;
    WhatIf::check_address(&address).map(|()| (cluster, address))
}

impl WhatIf {
    pub(crate) fn check_address(text: &str) -> Result<(), String> {
        if is_address(text) { Ok(()) } else { Err("give an IP address or a hostname, without a port".into()) }
    }

    /// A misspelt cluster would give a plan that looks right and is not.
    pub(super) fn check(&self, world: &World) -> anyhow::Result<()> {
        self.without.iter().try_for_each(|cluster| world.check_cluster(cluster)).context("--without")?;
        self.addresses.iter().try_for_each(|(cluster, _)| world.check_cluster(cluster)).context("--address")?;
        self.unhealthy.iter().try_for_each(|cluster| world.check_cluster(cluster)).context("--unhealthy")
    }

    pub(super) fn suppose_past(&self, observed: &mut Observed) {
        observed.now = self.now.unwrap_or_else(Timestamp::now);
        if let Some(placed) = &self.placed {
            let chosen = |name: &String| ChosenCluster { name: name.clone(), ..ChosenCluster::default() };
            let clusters = placed.iter().collect::<BTreeSet<_>>().into_iter().map(chosen).collect();
            let spec = GatewayPlacementSpec { clusters, ..GatewayPlacementSpec::default() };
            observed.placement = Some(Arc::new(GatewayPlacement::new("", spec)));
        }
    }

    fn addresses(&self) -> BTreeMap<&str, Vec<String>> {
        let mut by_cluster: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (cluster, address) in &self.addresses {
            by_cluster.entry(cluster).or_default().push(address.clone());
        }
        by_cluster
    }

    pub(super) fn suppose_serving(&self, plan: &Plan, observed: &mut Observed) {
        for (cluster, addresses) in self.addresses() {
            observed.suppose_serving(plan, cluster, &addresses);
        }
    }

    /// What if every move were over, and every chosen cluster served?
    pub(super) fn suppose_settled(&self, plan: &Plan, observed: &mut Observed) {
        let is_chosen = |name: &String| plan.chosen.binary_search_by(|target| target.cluster.name.cmp(name)).is_ok();
        let mut known: BTreeMap<String, Vec<String>> = BTreeMap::new();
        // A new cluster most likely gets the kind of address that the others have.
        let mut endpoints = observed.records.values().flat_map(|record| &record.spec.endpoints);
        let unknown = vec![endpoints.find(|it| it.weight > 0).map_or(UNKNOWN_ADDRESS, |it| &it.address).to_owned()];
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
        let given = self.addresses();
        for cluster in plan.chosen.iter().map(|target| target.cluster.name.as_str()) {
            observed.suppose_serving(plan, cluster, given.get(cluster).or(known.get(cluster)).unwrap_or(&unknown));
        }
    }

    /// The verdict on a cluster that the flags name, or on any if it is `supposed` to serve.
    pub(super) fn verdict(&self, cluster: &str, supposed: bool) -> Option<Verdict> {
        let is_unhealthy = self.unhealthy.iter().any(|name| name == cluster);
        let is_known = supposed || is_unhealthy || self.addresses.iter().any(|(name, _)| name == cluster);
        is_known.then(|| if is_unhealthy { Verdict::Fails("--unhealthy".into()) } else { Verdict::Passes })
    }
}
