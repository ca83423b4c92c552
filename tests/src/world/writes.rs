//! Records every write in a sandbox, from an etcd watch.
//!
//! All API servers of a sandbox share one etcd. The record therefore has every state of every object, however brief,
//! and whichever API server was down.

use std::fs::File;
use std::io::{BufRead, BufReader};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::{World, block_on, items, text};

const PROCESS: &str = "history";

/// Reads the writes in order. A sandbox can have only one recording at a time.
pub struct WriteLog {
    world: &'static World,
    log: BufReader<File>,
    /// The start of a line whose end has not been written yet.
    line: String,
    /// The revision of the last write that was read.
    pub revision: u64,
}

/// A write that stored or deleted one object.
pub struct Write {
    /// etcd's revision, which is also the object's resource version.
    pub revision: u64,
    /// The object's key in etcd: `/SERVER/[GROUP/]RESOURCE/NAMESPACE/NAME`.
    pub key: String,
    /// What was stored: JSON for a custom resource, and otherwise Protobuf. `None` for a deletion.
    pub value: Option<Vec<u8>>,
}

impl Write {
    /// The last three parts of a key: the resource, the namespace and the name.
    pub fn split_key(key: &str) -> [&str; 3] {
        let mut segments = key.rsplit('/');
        let [name, namespace, resource] = std::array::from_fn(|_| segments.next().unwrap_or_default());
        [resource, namespace, name]
    }

    /// The stored object, which is null if it is not JSON. `None` for a deletion.
    pub fn object(&self) -> Option<Value> {
        self.value.as_ref().map(|bytes| serde_json::from_slice(bytes).unwrap_or_default())
    }
}

impl WriteLog {
    /// Starts recording. The watch begins a moment after this returns, so the record is complete only from its first
    /// write.
    pub fn start(world: &'static World) -> Self {
        // The log of an earlier recording is large and of no use.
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

impl Drop for WriteLog {
    fn drop(&mut self) {
        drop(block_on(self.world.sandbox.kill(PROCESS)));
    }
}
