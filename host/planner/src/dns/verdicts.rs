//! What is remembered of an address's verdicts, for a strategy that starts slowly or holds a flapping address down.

use std::time::Duration;

use jiff::Timestamp;
use pilotage_crds::{Endpoint, Withheld};

use crate::time::{after, second_stamp};

/// A change counts as a flap for this long.
const WINDOW: Duration = Duration::from_secs(3600);
const MAX_CHANGES: usize = 60;

#[derive(Clone, Default)]
pub(super) struct Verdicts {
    /// When the verdict last changed, or `None` if that was before anything kept track.
    pub(super) since: Option<String>,
    pub(super) changes: Vec<String>,
}

impl Verdicts {
    /// Adds an address's present verdict to what its stored endpoint has.
    pub(super) fn of(stored: Option<&Endpoint>, is_healthy: bool, now: Timestamp) -> Self {
        let Some(stored) = stored else { return Self { since: Some(second_stamp(now)), changes: Vec::new() } };
        let mut verdicts = Self { since: stored.since.clone(), changes: stored.changes.clone() };
        let was_unprobed = stored.healthy.is_none() && stored.withheld == Some(Withheld::Unprobed);
        if stored.healthy.unwrap_or(!was_unprobed) != is_healthy {
            verdicts.since = Some(second_stamp(now));
            verdicts.changes.retain(|time| after(time, WINDOW) > now);
            // An address's first verdict is no change.
            verdicts.changes.extend((!was_unprobed).then(|| second_stamp(now)));
            verdicts.changes.drain(..verdicts.changes.len().saturating_sub(MAX_CHANGES));
        }
        verdicts
    }

    /// Replaces what is known by what a preview supposes. The flaps count as having just happened.
    pub(super) fn suppose(&mut self, (since, flaps): (Option<Timestamp>, Option<u8>), now: Timestamp) {
        self.since = since.map(second_stamp).or(self.since.take());
        if let Some(flaps) = flaps {
            self.changes = vec![second_stamp(now); flaps.into()];
        }
    }

    /// When each change that still counts as a flap stops doing so.
    pub(super) fn flap_ends(&self, now: Timestamp) -> impl Iterator<Item = Timestamp> {
        self.changes.iter().map(|time| after(time, WINDOW)).filter(move |end| *end > now)
    }
}
