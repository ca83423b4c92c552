//! Whether a name server hears from the leader.

use std::time::Duration;

use jiff::Timestamp;
use tokio::time::Instant;

#[derive(Clone, Copy, Default)]
pub(super) struct Contact {
    /// From when the server counts as cut off. This is `None` until it knows anything of the leader.
    pub(super) ends: Option<Instant>,
    /// When the leader was first heard after the last gap.
    pub(super) resumed: Option<Instant>,
    /// Whether this process has ever heard a live leader.
    has_begun: bool,
    /// Whether the last gap that has ended began before this process did.
    was_first_gap: bool,
    last_beat: Option<Timestamp>,
}

impl Contact {
    pub(super) fn is_lost(&self) -> bool {
        self.ends.is_some_and(|end| end <= Instant::now())
    }

    /// Whether this gap, or else the last, began before this process did. The stored verdicts can then be of any age.
    pub(super) fn is_first_gap(&self) -> bool {
        if self.is_lost() { !self.has_begun } else { self.was_first_gap }
    }

    /// A sign of life counts from when it is first seen, by this process's clock. The first may have been stored for
    /// long, so for that one alone the sender's clock is trusted.
    pub(super) fn hear(&mut self, beat: Timestamp, patience: Duration) {
        match self.last_beat.replace(beat) {
            Some(last) if last == beat => {}
            None if Timestamp::now().duration_since(beat).as_secs_f64() > patience.as_secs_f64() => self.lose(),
            _ => {
                if self.is_lost() {
                    (self.resumed, self.was_first_gap) = (Some(Instant::now()), !self.has_begun);
                }
                (self.ends, self.has_begun) = (Instant::now().checked_add(patience), true);
            }
        }
    }

    pub(super) fn lose(&mut self) {
        self.ends = Some(Instant::now());
    }
}
