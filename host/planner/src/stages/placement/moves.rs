//! How a placement differs from the last decision.

use std::collections::BTreeSet;

use pilotage_crds::GatewayPlacementSpec;

use crate::evaluator::Choice;
use crate::fleet::FleetView;

/// The clusters that a gateway moves to and from.
pub struct Moves {
    /// The chosen clusters that were not chosen last time.
    pub added: Vec<String>,
    /// The clusters that were chosen last time, and are not chosen now.
    pub removed: Vec<String>,
    /// The chosen clusters that were added by this move or an unfinished earlier one. Those that leave wait for them.
    pub(crate) awaited: BTreeSet<String>,
    /// The registered clusters that were chosen or draining last time, and are not chosen now.
    pub(crate) leaving: BTreeSet<u32>,
}

impl Moves {
    pub(super) fn between(last: &GatewayPlacementSpec, chosen: &[Choice], view: &FleetView) -> Self {
        let fleet = view.fleet();
        let is_chosen = |index: &u32| chosen.binary_search_by_key(index, |choice| choice.cluster).is_ok();
        let is_still_chosen = |name: &&String| fleet.index_of(name).as_ref().is_some_and(is_chosen);
        let last_names = || last.clusters.iter().map(|cluster| &cluster.name);

        let added = chosen.iter().filter(|choice| !view.is_placed(choice.cluster));
        let added: Vec<String> = added.map(|choice| fleet.cluster(choice.cluster).name.clone()).collect();
        let had_gateway = last_names().chain(&last.draining).filter_map(|name| fleet.index_of(name));
        Self {
            removed: last_names().filter(|name| !is_still_chosen(name)).cloned().collect(),
            awaited: last.awaited.iter().filter(is_still_chosen).chain(&added).cloned().collect(),
            leaving: had_gateway.filter(|index| !is_chosen(index)).collect(),
            added,
        }
    }
}
