//! Turns stored points in time into requeue delays.

use std::time::Duration;

use jiff::Timestamp;

/// The time from now until `then`, or zero if `then` is past.
pub(crate) fn until(then: Timestamp) -> Duration {
    Duration::try_from(then.duration_since(Timestamp::now())).unwrap_or_default()
}

/// What is left of a period that began at `start`.
pub(crate) fn remaining(start: Timestamp, period: Duration) -> Duration {
    until(start.saturating_add(period).unwrap_or(Timestamp::MAX))
}
