//! Holds a gateway whose placement hook moves it back and forth.
//!
//! Only a hook that reads what changes by itself can do that: properties, the gateway's state, or the time. An edit of
//! the policy or of its ConfigMaps starts the count anew.

use std::time::Duration;

use jiff::Timestamp;
use pilotage_crds::{DecidedBy, Departures};

use crate::evaluator::Choice;
use crate::hold::{Blocker, Hold};
use crate::policy::Policy;
use crate::problem::ProblemExt;
use crate::stages::context::Context;
use crate::time::{after, second_stamp};

/// A gateway does not return to a cluster that it has left this often within the window.
const MAX_DEPARTURES: usize = 3;
const WINDOW: Duration = Duration::from_secs(3600);
/// The most clusters whose departures are stored.
const MAX_CLUSTERS: usize = 64;

/// The departures within the window.
pub(super) struct RecentDepartures {
    list: Vec<Departures>,
    now: Timestamp,
}

impl RecentDepartures {
    /// The stored departures that this version of the policy has caused.
    pub(super) fn of(context: &Context<'_>, decided_by: Option<&DecidedBy>) -> Self {
        let (now, is_same_policy) = (context.observed.now, context.last.decided_by.as_ref() == decided_by);
        let mut list = if is_same_policy { context.last.departures.clone() } else { Vec::new() };
        list.retain_mut(|departures| {
            departures.times.retain(|time| after(time, WINDOW) > now);
            !departures.times.is_empty()
        });
        Self { list, now }
    }

    /// The hold on a result that returns to a cluster once too often, and when that hold ends.
    pub(super) fn hold(
        &self,
        context: &Context<'_>,
        policy: &Policy,
        chosen: &[Choice],
    ) -> Option<(Blocker, Timestamp)> {
        let is_added = |name: &str| {
            let index = context.view.fleet().index_of(name).filter(|index| !context.view.is_placed(*index));
            index.is_some_and(|index| chosen.binary_search_by_key(&index, |choice| choice.cluster).is_ok())
        };
        let Departures { cluster, times } = self
            .list
            .iter()
            .find(|departures| departures.times.len() >= MAX_DEPARTURES && is_added(&departures.cluster))?;
        let end = after(&times[times.len() - MAX_DEPARTURES], WINDOW);
        let message = format!(
            "it moves the gateway back and forth: it has left {cluster} {MAX_DEPARTURES} times within an hour, and would \
             return; the gateway stays until {end}, or until the policy is edited, as by favouring cluster.placed"
        );
        Some((Blocker::held(Hold::FLAPPING, policy.id.error("spec", message)), end))
    }

    /// The list to store, once the gateway has left these clusters too.
    pub(super) fn with<'a>(mut self, left: impl Iterator<Item = &'a String>) -> Vec<Departures> {
        for cluster in left.take(MAX_CLUSTERS) {
            let earlier = self.list.extract_if(.., |departures| departures.cluster == *cluster).last();
            let mut times = earlier.map(|departures| departures.times).unwrap_or_default();
            times.push(second_stamp(self.now));
            let times = times.split_off(times.len().saturating_sub(MAX_DEPARTURES));
            self.list.push(Departures { cluster: cluster.clone(), times });
        }
        self.list.split_off(self.list.len().saturating_sub(MAX_CLUSTERS))
    }
}
