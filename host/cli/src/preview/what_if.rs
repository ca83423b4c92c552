//! The flags that say what the files cannot: who serves where, and what probes would find.

use std::collections::BTreeMap;

use anyhow::ensure;
use pilotage_planner::text::did_you_mean;
use pilotage_planner::{Catalog, Observed, Plan, Verdict, is_address};

use crate::flags::pair;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "What if")]
pub(super) struct WhatIf {
    /// The cluster serves its gateways at this IP address or hostname, and certificates are ready. Repeatable
    #[arg(long = "address", value_name = "CLUSTER=ADDR", value_parser = address)]
    addresses: Vec<(String, String)>,
    /// The cluster fails its health checks. Repeatable
    #[arg(long, value_name = "CLUSTER")]
    unhealthy: Vec<String>,
}

fn address(text: &str) -> Result<(String, String), String> {
    let (cluster, address) = pair(text)?;
    if is_address(&address) {
        Ok((cluster, address))
    } else {
        Err("give an IP address or a hostname, without a port".into())
    }
}

impl WhatIf {
    /// A misspelt cluster would give a plan that looks right and is not.
    pub(super) fn check(&self, catalog: &Catalog) -> anyhow::Result<()> {
        let known = || catalog.registrations().keys().map(|key| key.name.as_str());
        let named = self.addresses.iter().map(|(cluster, _)| ("--address", cluster));
        for (flag, cluster) in named.chain(self.unhealthy.iter().map(|cluster| ("--unhealthy", cluster))) {
            ensure!(
                known().any(|name| name == cluster),
                "{flag}: there is no cluster {cluster} in the input{}",
                did_you_mean(cluster, known())
            );
        }
        Ok(())
    }

    pub(super) fn suppose(&self, plan: &Plan, observed: &mut Observed) {
        let mut by_cluster: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (cluster, address) in &self.addresses {
            by_cluster.entry(cluster).or_default().push(address.clone());
        }
        for (cluster, addresses) in by_cluster {
            observed.suppose_serving(plan, cluster, &addresses);
        }
    }

    pub(super) fn verdict(&self, cluster: &str) -> Option<Verdict> {
        let is_unhealthy = self.unhealthy.iter().any(|name| name == cluster);
        let is_named = is_unhealthy || self.addresses.iter().any(|(name, _)| name == cluster);
        is_named.then(|| Verdict { healthy: !is_unhealthy, message: "--unhealthy".into() })
    }
}
