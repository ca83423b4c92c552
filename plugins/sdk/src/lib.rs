//! Write Pilotage plugins as plain functions.
//!
//! A hook is a function from its input to a [`Result`], and [`export!`] makes it a plugin:
//!
//! ```
//! use pilotage_sdk::{Choice, Cluster, NoParams, Placement, Result};
//!
//! fn place(input: &Placement) -> Result<Vec<Choice>> {
//!     let gold = input.candidates().filter(|cluster| cluster.label("tier") == Some("gold"));
//!     Ok(gold.map(|cluster| cluster.choose()).collect())
//! }
//!
//! pilotage_sdk::export!(placement: place);
//!
//! // Hooks run natively too, so `cargo test` needs no WebAssembly.
//! let input = Placement::new(NoParams {}, [Cluster::new("a"), Cluster::new("b").with_label("tier", "gold")]);
//! assert_eq!(input.names(&place(&input).unwrap()), ["b"]);
//! ```

#[doc(hidden)]
pub mod abi;
#[cfg(any(target_arch = "wasm32", test))]
mod arena;
mod certificate;
mod cluster;
mod columns;
mod health;
mod input;
mod placement;
mod transform;

#[doc(inline)]
pub use abi::log;
pub use certificate::{Certificate, CertificateRequest, IssuerRef, Selection};
pub use cluster::Cluster;
pub use health::{Endpoint, Health};
pub use input::NoParams;
pub use placement::{Candidate, Choice, Placement};
pub use serde_json::{Value, json};
pub use transform::{Patch, Transform};

/// What a hook returns. An error holds the last good result, and its text reaches the Gateway's status.
///
/// `?` works on any error, and `Err("text".into())` makes one.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
