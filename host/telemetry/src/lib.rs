//! Metrics, logs, traces and health endpoints of the Pilotage hub and agent.
//!
//! A process has only one registry, logger and readiness state, so they are global. A metric is a `static` beside the
//! code that it measures.

mod endpoints;
mod error;
mod logs;
mod metrics;

pub use endpoints::{serve, set_readiness};
pub use error::Error;
pub use logs::{Collector, LogFormat, Traces, start_logging};
pub use metrics::{Counter, Gauge, Histogram, Metric, before_each_scrape};
