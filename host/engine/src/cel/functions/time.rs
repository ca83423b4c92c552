//! Parses timestamps and durations.

use cel_interpreter::common::types::{CelString, CelTimestamp};

use super::{Arg, CallResult};
use crate::cel::errors::{error, quoted};
use crate::cel::runtime::call_upstream;

pub(super) fn overloads<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let [Arg::Text(text)] = args else { return None };
    Some(if name == "timestamp" { timestamp(text) } else { duration(text) })
}

/// Parses a duration. The text is checked first, because the cel crate ignores whatever follows the last unit, and
/// would read `1h30` as one hour.
pub(in crate::cel) fn duration<'v>(text: &str) -> CallResult<'v> {
    let ascii = text.replace(['µ', 'μ'], "u");
    let parsed = if is_duration(&ascii) { call_upstream("duration", &CelString::from(ascii)).ok() } else { None };
    parsed.ok_or_else(|| error(format!("{} is not a duration, such as 1h30m, or is out of range", quoted(text))))
}

/// Whether `text` is `0`, or a series of numbers that each have a unit.
fn is_duration(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_unit = |c: char| c.is_ascii_alphabetic();
    let mut numbers = unsigned.split(is_unit).filter(|number| !number.is_empty());
    let mut units = unsigned.split(|c: char| c.is_ascii_digit() || c == '.').filter(|unit| !unit.is_empty());
    unsigned == "0"
        || unsigned.ends_with(is_unit)
            && numbers.all(|number| number.parse::<f64>().is_ok())
            && units.all(|unit| ["ns", "us", "ms", "s", "m", "h"].contains(&unit))
}

/// Parses RFC 3339 text, and converts it to UTC. The cel crate would keep the text's offset, and answer `getHours()` in
/// that zone.
pub(in crate::cel) fn timestamp<'v>(text: &str) -> CallResult<'v> {
    let parsed = call_upstream("timestamp", &CelString::from(text)).ok();
    match parsed.as_ref().and_then(|parsed| parsed.downcast_ref::<CelTimestamp>()) {
        Some(time) => Ok(Box::new(CelTimestamp::from(time.inner().to_utc().fixed_offset()))),
        None => Err(error(format!("{} is not a timestamp, such as 2030-01-31T12:00:00Z", quoted(text)))),
    }
}
