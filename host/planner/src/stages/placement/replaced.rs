//! Ranks the clusters that were replaced below all others, so that a spare takes their place and keeps it.

use std::collections::HashMap;

use pilotage_crds::{GatewayPlacementSpec, Trouble};

use crate::fleet::FleetView;

/// The tier of each replaced cluster. A lower tier wins whatever the scores, and every other cluster is in tier 0.
#[derive(Default)]
pub(super) struct Tiers(HashMap<u32, u8>);

impl Tiers {
    pub(super) fn of(last: &GatewayPlacementSpec, view: &FleetView) -> Self {
        let replaced = last.troubled.iter().filter(|cluster| cluster.replaced).filter_map(|cluster| {
            let index = view.fleet().index_of(&cluster.name)?;
            let is_alive = view.fleet().cluster(index).ready;
            // A gateway leaves one broken cluster for another only if that one has shown that it is mended.
            let tier = match cluster.trouble {
                Trouble::Silent | Trouble::Recovered if is_alive && !view.is_placed(index) => 1,
                _ if is_alive && view.is_placed(index) => 2,
                _ if is_alive => 3,
                _ => 4,
            };
            Some((index, tier))
        });
        Self(replaced.collect())
    }

    pub(super) fn of_cluster(&self, cluster: u32) -> u8 {
        // Nearly every gateway has no replaced cluster, and ranking asks for each of thousands.
        if self.0.is_empty() { 0 } else { self.0.get(&cluster).copied().unwrap_or(0) }
    }
}
