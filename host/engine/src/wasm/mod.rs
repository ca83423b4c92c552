//! Sandboxed WebAssembly plugins.
//!
//! ```text
//! file ─► inflate, digest ─► loaded already? ─► on disk? ─► compile in a capped child process
//!                                                                │
//!      call ◄─ new instance from a pool ◄─ check the contract ◄──┘
//! ```
//!
//! Fuel is the main limit on a call, because it gives the same answer on every machine. The deadline is a backstop,
//! for work that fuel undercounts and for an overloaded machine.

mod call_limiter;
mod compiler;
mod contract;
mod disk_cache;
mod error;
mod failure;
mod file;
mod imports;
mod inspection;
mod limits;
mod loader;
mod plugin;
mod runtime;
mod state;
mod wasi;

pub use compiler::run_compiler_if_asked;
pub use error::LoadError;
pub use inspection::{Inspected, Usage};
pub use limits::Limits;
pub use loader::Loader;
