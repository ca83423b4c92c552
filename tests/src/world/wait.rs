//! Waits for conditions, and helps to state them about JSON.

use std::fmt::Display;
use std::time::{Duration, Instant};

use serde_json::Value;

/// How long a test waits for a condition. Only a failing test should reach it. `PILOTAGE_TEST_PATIENCE` sets it, in
/// seconds.
fn timeout() -> Duration {
    Duration::from_secs(std::env::var("PILOTAGE_TEST_PATIENCE").ok().and_then(|text| text.parse().ok()).unwrap_or(300))
}

/// Polls until `is_wanted` accepts the value, and returns that value. At the timeout, it panics and shows the last
/// value.
#[track_caller]
pub fn eventually<T: Display>(mut poll: impl FnMut() -> T, is_wanted: impl Fn(&T) -> bool) -> T {
    let (deadline, mut pause) = (Instant::now() + timeout(), Duration::from_millis(20));
    loop {
        let seen = poll();
        if is_wanted(&seen) {
            return seen;
        }
        assert!(Instant::now() < deadline, "timed out; last seen: {seen}");
        std::thread::sleep(pause);
        pause = (pause * 3 / 2).min(Duration::from_millis(250));
    }
}

/// Whether `value` has all of `part`: each field of an object, and each item of a list, in any order.
/// A null stands for a field that is absent.
pub fn has(value: &Value, part: &Value) -> bool {
    match part {
        Value::Object(fields) => value.is_object() && fields.iter().all(|(key, part)| has(&value[key], part)),
        Value::Array(parts) if !parts.is_empty() => {
            parts.iter().all(|part| items(value).iter().any(|it| has(it, part)))
        }
        _ => value == part,
    }
}

/// The condition of this type in a status, or null.
pub fn condition<'a>(status: &'a Value, kind: &str) -> &'a Value {
    items(&status["conditions"]).iter().find(|condition| condition["type"] == kind).unwrap_or(&Value::Null)
}

/// The items of a list; none if it is absent.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A string; empty if it is absent.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
