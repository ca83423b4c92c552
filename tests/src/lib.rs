//! What the end-to-end tests and the benchmarks share.

mod artifacts;
pub mod bench;
pub mod fixtures;
pub mod guests;
pub mod scale;
pub mod world;
