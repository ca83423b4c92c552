//! Points in time as they are stored.

use std::time::Duration;

use jiff::Timestamp;

/// How long a cluster has to look proven before it gets requests. A data plane can report a route before it serves it:
/// Traefik applies a change up to 2 s after it has written the status.
pub(crate) const SETTLE_TIME: Duration = Duration::from_secs(3);

/// What hooks are told of a time that was never recorded.
pub(crate) const EPOCH: &str = "1970-01-01T00:00:00Z";

/// The last multiple of `tick` since the Unix epoch, and the next.
pub(crate) fn ticks_around(now: Timestamp, tick: Duration) -> (Timestamp, Timestamp) {
    let seconds = tick.as_secs() as i64;
    let last = now.as_second() - now.as_second().rem_euclid(seconds);
    let at =
        |second| Timestamp::from_second(second).unwrap_or(if second < 0 { Timestamp::MIN } else { Timestamp::MAX });
    (at(last), at(last + seconds))
}

/// A time in whole seconds, for a field that hooks read.
pub(crate) fn second_stamp(time: Timestamp) -> String {
    format!("{time:.0}")
}

pub(crate) fn stamp(time: Timestamp) -> String {
    format!("{time:.3}")
}

/// The end of a period that began at a stored time. A time that cannot be read counts as long past.
pub(crate) fn after(start: &str, period: Duration) -> Timestamp {
    start
        .parse::<Timestamp>()
        .map_or(Timestamp::UNIX_EPOCH, |start| start.saturating_add(period).unwrap_or(Timestamp::MAX))
}
