//! Turns a probe's results into a verdict, by its thresholds for consecutive passes and failures.

use super::Probe;
use super::attempt::AttemptResult;
use super::latency::LatencyTracker;

/// What is known of one probe's endpoint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Health {
    /// The verdict, or `None` until there is one.
    pub healthy: Option<bool>,
    /// The message of the last result that agrees with the verdict. It contains no time or count, so that a status that
    /// shows it does not keep changing.
    pub message: String,
    /// Whether the hub had no route or no resolver at the last attempt, so that the verdict may be outdated.
    pub is_out_of_reach: bool,
    /// How many milliseconds attempts take, in coarse steps, if the probe is timed and has passed.
    pub latency_millis: Option<u32>,
}

pub(super) struct HealthTracker {
    pub(super) health: Health,
    /// The number of consecutive results that disagree with the verdict.
    streak: u32,
    latency: LatencyTracker,
}

impl HealthTracker {
    pub(super) fn new(initial: Option<bool>) -> Self {
        Self {
            health: Health {
                healthy: initial,
                message: "not probed yet".into(),
                is_out_of_reach: false,
                latency_millis: None,
            },
            streak: 0,
            latency: LatencyTracker::default(),
        }
    }

    /// Records an attempt's result. Returns whether the verdict, the latency or the endpoint's reachability changed.
    pub(super) fn record(&mut self, probe: &Probe, result: AttemptResult) -> bool {
        let (passed, message) = match result {
            AttemptResult::Pass(message, time) => {
                if probe.is_timed {
                    self.latency.record(time);
                }
                (true, message)
            }
            AttemptResult::Fail(message) => (false, message),
            AttemptResult::Unknown => return false,
            AttemptResult::OutOfReach => return !std::mem::replace(&mut self.health.is_out_of_reach, true),
        };
        let was_out_of_reach = std::mem::take(&mut self.health.is_out_of_reach);
        let before = self.health.healthy;
        let needed = match (before, passed) {
            (Some(true), true) | (Some(false), false) | (None, true) => 1,
            (Some(false), true) => probe.success_threshold,
            (None, false) if probe.is_urgent => 1,
            (_, false) => probe.failure_threshold,
        };
        self.streak += 1;
        if self.streak >= needed {
            (self.health.healthy, self.health.message, self.streak) = (Some(passed), message, 0);
        } else if before.is_none() {
            self.health.message = message;
        }
        let earlier_latency = std::mem::replace(&mut self.health.latency_millis, self.latency.millis);
        self.health.healthy != before || was_out_of_reach || earlier_latency != self.latency.millis
    }
}
