//! Decides where Pilotage's gateways go, without I/O.

pub mod evaluator;
pub mod fleet;
mod taint;
pub mod text;

pub use taint::Taint;
