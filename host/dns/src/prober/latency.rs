//! Turns the times of a probe's attempts into a latency that seldom changes.

use std::time::Duration;

/// This many attempts in a row have to be on one side of the latency before it changes.
const STREAK: usize = 3;

#[derive(Default)]
pub(super) struct LatencyTracker {
    /// The latency, as a step.
    pub(super) millis: Option<u32>,
    /// The steps of the latest attempts, oldest first.
    recent: [u32; STREAK],
}

impl LatencyTracker {
    /// Records the time of an attempt that has passed.
    pub(super) fn record(&mut self, time: Duration) {
        let step = step_of(time);
        if self.millis.is_none() {
            self.recent = [step; STREAK];
        }
        self.recent.rotate_left(1);
        self.recent[STREAK - 1] = step;
        let (least, most) =
            self.recent.iter().fold((step, step), |(least, most), step| (least.min(*step), most.max(*step)));
        self.millis = Some(self.millis.unwrap_or(step).clamp(least, most));
    }
}

/// Rounds up to 1, 2, 5, 10, 20, 50 and so on, in milliseconds.
fn step_of(time: Duration) -> u32 {
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
    steps.find(|step| time <= Duration::from_millis((*step).into())).unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latency_moves_only_after_three_attempts_on_one_side() {
        let mut tracker = LatencyTracker::default();
        let seen = [17, 900, 18, 21, 19, 30, 400, 45, 60, 3, 4, 1].map(|millis| {
            tracker.record(Duration::from_millis(millis));
            tracker.millis.unwrap()
        });
        assert_eq!(seen, [20, 20, 20, 20, 20, 20, 20, 50, 50, 50, 50, 5]);
    }
}
