//! Decides which removals the tenant has asked for. Any other removal means that a broken policy or an outage took
//! something away.
//!
//! Between two catch-ups the test cannot know how far the hub has read, and the hub's watch of one kind may be behind
//! its watch of another. So the hub may act on any mix of the versions that the objects have had since the last
//! catch-up. A removal is allowed if one such mix asks for it, and the deciding hook is valid in that mix. A broken
//! version allows no removal, and neither does an outage.
//!
//! A rollout that has not reached every cluster at a catch-up can still go on, or be taken back. So for what is rolled
//! out in stages, the versions count from the last catch-up at which the gateway had no such rollout. These gateways
//! have no routes, so no rollout has a reason to take a cluster out of DNS.

use std::collections::BTreeSet;

use super::history::{Feature, PlacedFeature};
use super::intent::{Annotation, Cluster, GATEWAYS, Gateway, Hook, Intent, Listener, Plugin, Policy, Regions, Taint};

pub(super) struct AllowedRemovals {
    intents: Vec<Intent>,
    /// The index in `intents` of the intent at the last catch-up.
    caught_up: usize,
    /// For each gateway, the index in `intents` of the last catch-up at which it was rolled out.
    rolled_out: [usize; 3],
    /// Like `rolled_out`, for a catch-up at which the gateway's transform was valid too. Later edits may not have been
    /// delivered yet.
    delivered: [usize; 3],
    /// Each gateway and cluster that was draining at the last catch-up.
    draining: BTreeSet<(usize, usize)>,
}

/// The versions of the intent that can affect one gateway on one cluster.
#[derive(Clone, Copy)]
struct Versions<'a> {
    intents: &'a [Intent],
    gateway: usize,
    cluster: usize,
}

impl AllowedRemovals {
    pub(super) fn new(intent: Intent) -> Self {
        Self { intents: vec![intent], caught_up: 0, rolled_out: [0; 3], delivered: [0; 3], draining: BTreeSet::new() }
    }

    pub(super) fn latest(&self) -> &Intent {
        self.intents.last().expect("there is a first one")
    }

    /// Records an edit. Call this before the edit is sent.
    pub(super) fn add(&mut self, intent: Intent) {
        self.intents.push(intent);
    }

    /// `is_rolled_out` says for each gateway whether its latest rollout has reached all of its clusters.
    pub(super) fn catch_up(&mut self, draining: BTreeSet<(usize, usize)>, is_rolled_out: [bool; 3]) {
        (self.caught_up, self.draining) = (self.intents.len() - 1, draining);
        for gateway in (0..GATEWAYS.len()).filter(|gateway| is_rolled_out[*gateway]) {
            self.rolled_out[gateway] = self.caught_up;
            if !self.latest().is_broken(gateway, Hook::Transform) {
                self.delivered[gateway] = self.caught_up;
            }
        }
    }

    pub(super) fn allows(&self, PlacedFeature { gateway, cluster, feature }: PlacedFeature) -> bool {
        let recent = Versions { intents: &self.intents[self.caught_up..], gateway, cluster };
        let staged = Versions { intents: &self.intents[self.rolled_out[gateway]..], ..recent };
        let undelivered = Versions { intents: &self.intents[self.delivered[gateway]..], ..recent };
        if recent.gateways().any(|it| !it.exists) || recent.clusters().any(|it| it.is_removed) {
            return true;
        }
        let leaves = || self.draining.contains(&(gateway, cluster)) || recent.moves_away();
        let can_render = staged.valid(Hook::Transform).next().is_some();
        let is_filtered = |listener| listener != Listener::Plain && staged.cel_excludes(Hook::Transform);
        match feature {
            Feature::Placement => leaves(),
            Feature::Transform => staged.valid(Hook::Transform).any(|it| matches!(it, None | Some(Policy::Plugin(_)))),
            Feature::Listener(listener) => (can_render && undelivered.lacks(listener)) || is_filtered(listener),
            // A listener that is removed and added again has to wait for a new certificate.
            Feature::Key(listener) => {
                (can_render && undelivered.lacks(listener)) || (listener == Listener::Own && undelivered.changes_keys())
            }
            Feature::Name(listener) => {
                leaves()
                    || staged.lacks(listener)
                    || is_filtered(listener)
                    || recent.cel_excludes(Hook::Health)
                    || recent.clusters().any(|it| it.fails_probes)
            }
        }
    }
}

impl Versions<'_> {
    fn gateways(self) -> impl Iterator<Item = Gateway> {
        self.intents.iter().map(move |intent| intent.gateways[self.gateway])
    }

    fn clusters(self) -> impl Iterator<Item = Cluster> {
        self.intents.iter().map(move |intent| intent.clusters[self.cluster])
    }

    /// The versions of a hook's policy that can give a result. `None` is no policy.
    fn valid(self, hook: Hook) -> impl Iterator<Item = Option<Policy>> {
        let has_plugin = self.intents.iter().any(|intent| intent.plugins[hook as usize] == Plugin::Valid);
        self.gateways().map(move |gateway| gateway.policies[hook as usize]).filter(move |policy| match policy {
            Some(Policy::Broken(_)) => false,
            Some(Policy::Plugin(_)) => has_plugin,
            _ => true,
        })
    }

    fn lies_outside(self, regions: Regions) -> bool {
        self.clusters().any(|cluster| !regions.has(cluster.region))
    }

    fn cel_excludes(self, hook: Hook) -> bool {
        self.valid(hook).any(|policy| matches!(policy, Some(Policy::Cel(regions)) if self.lies_outside(regions)))
    }

    fn moves_away(self) -> bool {
        let by_policy = |policy| match policy {
            Some(Policy::BuiltIn(regions) | Policy::Cel(regions) | Policy::Plugin(regions)) => {
                self.lies_outside(regions)
            }
            policy => policy == Some(Policy::Best),
        };
        let is_evicted = self.clusters().any(|cluster| cluster.taint == Some(Taint::NoExecute));
        self.valid(Hook::Placement).any(|policy| {
            self.gateways().any(|gateway| match gateway.annotation {
                Annotation::Malformed => false,
                Annotation::Absent => policy.is_some() && (is_evicted || by_policy(policy)),
                Annotation::Selects(regions) => is_evicted || by_policy(policy) || self.lies_outside(regions),
            })
        })
    }

    fn lacks(self, listener: Listener) -> bool {
        self.gateways().any(|gateway| !gateway.has(listener))
    }

    /// Whether the listener has been pointed at another Secret. It loses its key if that Secret has none. Deleting a
    /// Secret allows no removal.
    fn changes_keys(self) -> bool {
        let key = |intent: &Intent| intent.gateways[self.gateway].own_key;
        self.intents.windows(2).any(|pair| key(&pair[0]) != key(&pair[1]))
    }
}

#[cfg(test)]
mod tests {
    use super::super::intent::{Defect, TlsSecret};
    use super::*;

    const BROKEN: Option<Policy> = Some(Policy::Broken(Defect::Syntax));
    /// Every region except that of the first cluster.
    const ELSEWHERE: Regions = Regions(0b110);

    fn edit(allowed: &mut AllowedRemovals, change: impl FnOnce(&mut Intent)) {
        let mut intent = allowed.latest().clone();
        change(&mut intent);
        allowed.add(intent);
    }

    /// The features that the last gateway may lose on the first cluster. That gateway's policies call plugins.
    fn may_lose(allowed: &AllowedRemovals) -> Vec<Feature> {
        let of_listeners = [Feature::Listener, Feature::Key, Feature::Name].map(|feature| feature(Listener::Own));
        let features = [Feature::Placement].into_iter().chain(of_listeners);
        features.filter(|feature| allowed.allows(PlacedFeature { gateway: 2, cluster: 0, feature: *feature })).collect()
    }

    #[test]
    fn broken_edits_allow_no_removal() {
        let mut allowed = AllowedRemovals::new(Intent::fully_deployed());
        edit(&mut allowed, |it| it.plugins = [Plugin::Traps; 4]);
        edit(&mut allowed, |it| it.gateways[2].policies = [BROKEN; 4]);
        edit(&mut allowed, |it| it.gateways[2].annotation = Annotation::Malformed);
        edit(&mut allowed, |it| it.clusters[0].taint = Some(Taint::Malformed));
        assert_eq!(may_lose(&allowed), []);
    }

    #[test]
    fn a_good_edit_counts_only_while_the_hub_may_not_know_that_the_hook_is_broken() {
        let mut allowed = AllowedRemovals::new(Intent::fully_deployed());
        edit(&mut allowed, |it| it.plugins = [Plugin::Traps; 4]);
        edit(&mut allowed, |it| it.gateways[2].annotation = Annotation::Selects(ELSEWHERE));
        assert_eq!(may_lose(&allowed), [Feature::Placement, Feature::Name(Listener::Own)]);
        allowed.catch_up(BTreeSet::new(), [true; 3]);
        edit(&mut allowed, |it| it.clusters[0].taint = Some(Taint::NoExecute));
        assert_eq!(may_lose(&allowed), []);
        edit(&mut allowed, |it| it.gateways[2].own_key = None);
        assert!(!may_lose(&allowed).contains(&Feature::Listener(Listener::Own)));
        allowed.catch_up(BTreeSet::new(), [true; 3]);
        edit(&mut allowed, |it| it.plugins = [Plugin::Valid; 4]);
        assert_eq!(may_lose(&allowed).len(), 4);
    }

    #[test]
    fn an_edit_allows_its_removals_until_it_has_been_rolled_out() {
        let mut allowed = AllowedRemovals::new(Intent::fully_deployed());
        edit(&mut allowed, |it| it.gateways[2].policies[Hook::Transform as usize] = Some(Policy::Cel(ELSEWHERE)));
        edit(&mut allowed, |it| *it = Intent::fully_deployed());
        allowed.catch_up(BTreeSet::new(), [false; 3]);
        assert_eq!(may_lose(&allowed), [Feature::Listener(Listener::Own), Feature::Name(Listener::Own)]);
        allowed.catch_up(BTreeSet::new(), [true; 3]);
        assert_eq!(may_lose(&allowed), []);
    }

    #[test]
    fn a_deleted_key_allows_no_removal_and_a_removed_cluster_allows_all() {
        let mut intent = Intent::fully_deployed();
        intent.gateways[2].policies = [BROKEN; 4];
        let mut allowed = AllowedRemovals::new(intent);
        edit(&mut allowed, |it| it.keys[0] = TlsSecret::Absent);
        assert_eq!(may_lose(&allowed), []);
        edit(&mut allowed, |it| it.clusters[0].is_removed = true);
        assert_eq!(may_lose(&allowed).len(), 4);
    }
}
