//! The `pilotage` command.

fn main() {}
