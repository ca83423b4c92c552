//! Points in time as they are stored.

use std::time::Duration;

use jiff::Timestamp;

pub(crate) fn stamp(time: Timestamp) -> String {
    format!("{time:.3}")
}

/// The end of a period that began at a stored time. A time that cannot be read counts as long past.
pub(crate) fn after(start: &str, period: Duration) -> Timestamp {
    start
        .parse::<Timestamp>()
        .map_or(Timestamp::UNIX_EPOCH, |start| start.saturating_add(period).unwrap_or(Timestamp::MAX))
}
