//! Measures how long agents take to report on changed Deliveries.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use pilotage_crds::Key;
use pilotage_telemetry::Histogram;
use serde_json::Value;

static SYNC_LAG: Histogram<0> =
    Histogram::seconds("pilotage_sync_lag_seconds", "From a Delivery's change to its agent's report on it", []);

/// The Deliveries whose status is behind their spec, each with the time when this replica first saw that.
#[derive(Default)]
pub(crate) struct UnsyncedDeliveries(HashMap<Key, Instant>);

impl UnsyncedDeliveries {
    pub(super) fn set(&mut self, key: &Key, delivery: Option<&Value>) {
        let Some(delivery) = delivery else {
            self.0.remove(key);
            return;
        };
        if delivery["status"]["observedGeneration"] != delivery["metadata"]["generation"] {
            self.0.entry(key.clone()).or_insert_with(Instant::now);
        } else if let Some(since) = self.0.remove(key) {
            SYNC_LAG.time([], since.elapsed());
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn longest_wait(&self) -> Duration {
        self.0.values().min().map(Instant::elapsed).unwrap_or_default()
    }
}
