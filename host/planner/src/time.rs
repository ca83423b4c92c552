//! Points in time as they are stored.

use std::time::Duration;

use jiff::Timestamp;

/// How long a cluster has to look proven before it gets requests. A data plane can report a route before it serves it:
/// Traefik applies a change up to 2 s after it has written the status.
pub(crate) const SETTLE_TIME: Duration = Duration::from_secs(3);

pub(crate) fn stamp(time: Timestamp) -> String {
    format!("{time:.3}")
}

/// The end of a period that began at a stored time. A time that cannot be read counts as long past.
pub(crate) fn after(start: &str, period: Duration) -> Timestamp {
    start
        .parse::<Timestamp>()
        .map_or(Timestamp::UNIX_EPOCH, |start| start.saturating_add(period).unwrap_or(Timestamp::MAX))
}
