//! From a run of attempts to a verdict.

use super::Probe;
use super::attempt::Finding;

/// What is known of one probe's endpoint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Health {
    /// `None` until the first verdict.
    pub healthy: Option<bool>,
    /// The last result that agrees with the verdict. It holds no time or count, so it suits status.
    pub message: String,
    /// Whether the hub had no route or no resolver at the last attempt, so that the verdict may be outdated.
    pub is_out_of_reach: bool,
}

pub(super) struct Verdict {
    pub(super) health: Health,
    /// Results in a row that speak against the verdict.
    dissent: u32,
}

impl Verdict {
    pub(super) fn new(initial: Option<bool>) -> Self {
        Self {
            health: Health { healthy: initial, message: "not probed yet".into(), is_out_of_reach: false },
            dissent: 0,
        }
    }

    /// Returns whether the verdict changed.
    pub(super) fn count(&mut self, probe: &Probe, finding: Finding) -> bool {
        let (passed, message) = match finding {
            Finding::Pass(message) => (true, message),
            Finding::Fail(message) => (false, message),
            Finding::Unknown => return false,
            Finding::OutOfReach => return !std::mem::replace(&mut self.health.is_out_of_reach, true),
        };
        let was_out_of_reach = std::mem::take(&mut self.health.is_out_of_reach);
        let before = self.health.healthy;
        let needed = match (before, passed) {
            (Some(true), true) | (Some(false), false) | (None, true) => 1,
            (Some(false), true) => probe.success_threshold,
            (_, false) => probe.failure_threshold,
        };
        self.dissent += 1;
        if self.dissent >= needed {
            *self = Self { health: Health { healthy: Some(passed), message, is_out_of_reach: false }, dissent: 0 };
        } else if before.is_none() {
            self.health.message = message;
        }
        self.health.healthy != before || was_out_of_reach
    }
}
