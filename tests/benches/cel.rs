//! CEL benchmarks.

fn main() {}
