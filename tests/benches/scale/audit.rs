//! Reads the writes in the API server's audit log, including the refused ones.

use std::collections::BTreeMap;

use jiff::Timestamp;
use pilotage_crds::Key;
use pilotage_tests::world::{World, text};
use serde_json::Value;

pub(crate) struct Write {
    pub(crate) user: String,
    pub(crate) verb: String,
    /// The resource's plural name.
    pub(crate) resource: String,
    pub(crate) is_status: bool,
    pub(crate) key: Key,
    pub(crate) began: Timestamp,
    pub(crate) ended: Timestamp,
}

impl Write {
    pub(crate) fn is_by_hub(&self) -> bool {
        self.user.ends_with("hub")
    }
}

/// Every write since that time except those to Leases, in the order in which they began.
pub(crate) fn writes_since(world: &World, since: Timestamp) -> Vec<Write> {
    // The server rotates its log, and keeps the previous file beside the current one.
    let folder = std::fs::read_dir(world.sandbox.state_dir()).expect("the sandbox has a folder");
    let logs = folder.flatten().filter(|file| file.file_name().to_string_lossy().starts_with("audit"));
    let log: String = logs.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect();
    let since = format!("{since:.6}");
    let is_recent =
        |line: &&str| line.split_once(r#""requestReceivedTimestamp":""#).is_some_and(|(_, at)| *at >= *since);
    let entries = log.lines().filter(is_recent).filter_map(|line| serde_json::from_str(line).ok());
    let mut writes: Vec<_> = entries.map(read).filter(|write| write.resource != "leases").collect();
    writes.sort_by_key(|write| write.began);
    writes
}

fn read(entry: Value) -> Write {
    let (object, time) = (&entry["objectRef"], |field: &str| text(&entry[field]).parse().expect("it is a time"));
    Write {
        user: text(&entry["user"]["username"]).to_owned(),
        verb: text(&entry["verb"]).to_owned(),
        resource: text(&object["resource"]).to_owned(),
        is_status: object["subresource"] == "status",
        key: Key::new(text(&object["namespace"]), text(&object["name"])),
        began: time("requestReceivedTimestamp"),
        ended: time("stageTimestamp"),
    }
}

/// The largest number of these writes that were in flight at the same time.
pub(crate) fn concurrency<'a>(writes: impl Iterator<Item = &'a Write>) -> usize {
    let mut steps: Vec<_> = writes.flat_map(|write| [(write.began, 1), (write.ended, -1)]).collect();
    steps.sort();
    let under_way = steps.into_iter().scan(0_usize, |count, (_, step)| {
        *count = count.saturating_add_signed(step);
        Some(*count)
    });
    under_way.max().unwrap_or_default()
}

/// Counts the writes by resource, as in `3 secrets, 1 gateways/status`.
pub(crate) fn count_by_resource<'a>(writes: impl Iterator<Item = &'a Write>) -> String {
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for write in writes {
        *counts.entry(format!("{}{}", write.resource, if write.is_status { "/status" } else { "" })).or_default() += 1;
    }
    Vec::from_iter(counts.iter().map(|(what, count)| format!("{count} {what}"))).join(", ")
}
