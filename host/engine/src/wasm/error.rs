//! Why a plugin cannot be loaded.

use std::time::Duration;

use pilotage_model::text::{printable, truncate};
use serde::{Deserialize, Serialize};

use super::contract::{PACKAGE, VERSION};
use super::limits::size;

/// Why a plugin cannot be loaded. The text gives the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum LoadError {
    #[error(
        "the file is not WebAssembly; give the built .wasm, plain or gzipped (in a ConfigMap, under binaryData and \
         base64-encoded once)"
    )]
    NotWasm,
    #[error("the gzipped file is damaged or cut short ({0}); upload it again")]
    Gzip(String),
    #[error(
        "the plugin's digest is {actual}, not {expected}; check the source, or set the digest to that of the .wasm \
         before it is gzipped"
    )]
    WrongDigest { expected: String, actual: String },
    #[error(
        "the plugin is larger than the limit of {} (--max-plugin-bytes); build it for release and strip it",
        size(*.limit)
    )]
    TooLarge { limit: usize },
    #[error("the plugin is not valid ({0}); check that the file is complete, or build it again")]
    Invalid(String),
    #[error(
        "the module has no WIT embedded; export a hook with pilotage-sdk or wit-bindgen, and keep its component-type \
         section when you strip it"
    )]
    NoWit,
    #[error("the plugin exports no hook; export placement, transform, certificate or health of {PACKAGE}@{VERSION}")]
    NoHook,
    #[error("the plugin imports {0}, which is no part of {PACKAGE}@{VERSION}; drop what needs that import")]
    UnknownImport(String),
    #[error(
        "the plugin is built for {PACKAGE}@{0}, which is newer than this Pilotage's {VERSION}; upgrade Pilotage, or \
         build the plugin against {VERSION}"
    )]
    NewerContract(String),
    #[error("the plugin does not match the contract ({0}); build it against an unchanged {PACKAGE}@{VERSION}")]
    WrongSignature(String),
    #[error(
        "the plugin starts with {} of memory, over the limit of {} (--plugin-memory); link it with less",
        size(*.needed),
        size(*.limit)
    )]
    StartsTooLarge { needed: usize, limit: usize },
    #[error("the plugin has more parts than an instance can hold ({0}); build it as one module")]
    TooManyParts(String),
    #[error(
        "compiling the plugin took more than the limit of {limit:?} of CPU time (--plugin-compile-time); make it \
         smaller, or split its largest functions"
    )]
    CompileTime { limit: Duration },
    #[error(
        "compiling the plugin took more than the limit of {} of memory (--plugin-compile-memory); make it smaller, \
         or split its largest functions",
        size(*.limit)
    )]
    CompileMemory { limit: usize },
    #[error("this machine could not {step} ({cause}); the plugin is not at fault, so try again")]
    Machine { step: String, cause: String },
}

impl LoadError {
    /// Whether the machine is at fault, so that the same file may load later.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Machine { .. })
    }

    pub(super) fn crash() -> Self {
        Self::Invalid("it crashes the compiler".to_owned())
    }

    pub(super) fn machine(step: &str, cause: impl ToString) -> Self {
        Self::Machine { step: step.to_owned(), cause: quote(cause) }
    }
}

/// Makes text that a plugin may control safe to show in a status or a terminal.
pub(super) fn quote(text: impl ToString) -> String {
    clip(&text.to_string(), 512)
}

/// Puts `text` on one line of at most `limit` bytes.
pub(super) fn clip(text: &str, limit: usize) -> String {
    truncate(&printable(&text[..text.ceil_char_boundary(limit + 1)]), limit)
}

/// Whether wasmtime failed for lack of memory, file descriptors or a free slot in the pool.
pub(super) fn is_machine_fault(error: &wasmtime::Error) -> bool {
    error.is::<wasmtime::OutOfMemory>()
        || error.chain().any(|cause| {
            cause.is::<std::io::Error>()
                || cause.is::<rustix::io::Errno>()
                || cause.is::<wasmtime::PoolConcurrencyLimitError>()
        })
}
