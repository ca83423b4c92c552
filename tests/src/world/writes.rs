//! Every write of a sandbox, from etcd's own stream.
//!
//! All API servers of a sandbox share one etcd. So this misses nothing, however briefly it was so, and
//! whichever API server was down.

use std::fs::File;
use std::io::{BufRead, BufReader};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::{World, block_on, items, text};

const PROCESS: &str = "history";

/// The stream. A world can have only one at a time.
pub struct Writes {
    world: &'static World,
    log: BufReader<File>,
    /// The start of a line whose end is not written yet.
    line: String,
    /// Of the last write that was read.
    pub revision: u64,
}

/// One object was stored or deleted.
pub struct Write {
    /// etcd's count of writes, which is the object's resource version.
    pub revision: u64,
    /// `/SERVER/[GROUP/]RESOURCE/NAMESPACE/NAME`.
    pub key: String,
    /// What was stored: JSON for a custom resource, and otherwise Protobuf. `None` for a deletion.
    pub value: Option<Vec<u8>>,
}

impl Write {
    /// The last three parts of a key: the resource, the namespace and the name.
    pub fn place_of(key: &str) -> [&str; 3] {
        let mut segments = key.rsplit('/');
        let [name, namespace, resource] = std::array::from_fn(|_| segments.next().unwrap_or_default());
        [resource, namespace, name]
    }

    /// What was stored, or null if that is not JSON.
    pub fn object(&self) -> Option<Value> {
        self.value.as_ref().map(|bytes| serde_json::from_slice(bytes).unwrap_or_default())
    }
}

impl Writes {
    /// It begins a moment later, so it is whole only from the first write that it shows.
    pub fn start(world: &'static World) -> Self {
        // What an earlier one has left is of no use, and large.
        drop(File::options().write(true).truncate(true).open(world.sandbox.log(PROCESS)));
        block_on(world.sandbox.record_writes(PROCESS)).expect("etcdctl comes with etcd");
        let log = BufReader::new(File::open(world.sandbox.log(PROCESS)).expect("a process has a log"));
        Self { world, log, line: String::new(), revision: 0 }
    }

    /// The writes since the last call.
    pub fn read(&mut self) -> Vec<Write> {
        let mut writes = Vec::new();
        while self.log.read_line(&mut self.line).expect("the log is text") > 0 && self.line.ends_with('\n') {
            let line = std::mem::take(&mut self.line);
            let batch: Value = serde_json::from_str(&line).unwrap_or_else(|_| panic!("etcdctl says: {line}"));
            for event in items(&batch["Events"]) {
                let revision = event["kv"]["mod_revision"].as_u64().expect("a write has a revision");
                assert!(self.revision == 0 || revision <= self.revision + 1, "the history has a gap before {revision}");
                self.revision = revision;
                let decode = |field: &str| STANDARD.decode(text(&event["kv"][field])).expect("etcdctl prints base64");
                let key = String::from_utf8_lossy(&decode("key")).into_owned();
                writes.push(Write { revision, key, value: event["type"].is_null().then(|| decode("value")) });
            }
        }
        writes
    }
}

impl Drop for Writes {
    fn drop(&mut self) {
        drop(block_on(self.world.sandbox.kill(PROCESS)));
    }
}
