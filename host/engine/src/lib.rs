//! Runs tenants' CEL expressions and WebAssembly plugins within limits.
//!
//! Every call here blocks, so make it from a thread of your own with [`STACK_BYTES`] of stack,
//! never from an async runtime's.

pub mod cel;
pub mod wasm;

/// The stack that a thread needs to compile or run tenant code at the default limits.
pub const STACK_BYTES: usize = 32 << 20;
