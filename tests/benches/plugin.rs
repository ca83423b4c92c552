//! Plugin benchmarks.

fn main() {}
