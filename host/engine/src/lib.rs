//! Runs tenants' CEL expressions and WebAssembly plugins within limits.
//!
//! Every call here blocks. Make calls from a dedicated thread with [`STACK_BYTES`] of stack, and never from an async
//! runtime's thread.

pub mod cel;
pub mod wasm;

/// The stack that a thread needs to compile or run tenant code at the default limits.
pub const STACK_BYTES: usize = 32 << 20;
