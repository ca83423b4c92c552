//! The harness that the test suites and the benchmarks share.
//!
//! - [`world`] starts a sandbox, acts on it as a user would, and waits for conditions.
//! - [`fixtures`] and [`guests`] provide the `pilotage` binary, outside test data and plugins.
//! - [`mod@bench`] and [`scale`] generate the benchmarks' inputs and print their reports.

mod artifacts;
pub mod bench;
pub mod fixtures;
pub mod guests;
pub mod scale;
pub mod world;
