//! Fetches, pushes and verifies plugins. The hub and the previews both load through [`PluginFetcher`].
//!
//! ```text
//! Plugin ─► admin's rules ─┬─ ConfigMap ───────────────────────────────────────┐
//!                          ├─ URL ───────────────► cached? ─► download ────────┼─► compile ─► cache
//!                          └─ tag ─► manifest ───► cached? ─► verify, download ┘
//! ```
//!
//! Every call blocks, so none may be made from async code. Every address that is dialled, a
//! redirect's and a token server's too, passes an [`AddressPolicy`](pilotage_egress::AddressPolicy). Behind a proxy, a
//! name is checked only if it resolves here, and the proxy may resolve it differently.

mod artifact;
mod clients;
mod credentials;
mod ecr;
mod fetch;
mod http;
mod keys;
mod manifest;
mod network;
mod repository;
mod signatures;

use pilotage_planner::PluginError;
use sha2::{Digest, Sha256};

pub use self::artifact::{Artifact, Upload};
pub use self::credentials::Credentials;
pub use self::fetch::{FetchedPlugin, PluginFetcher, PluginRules, Requester, to_plugin_error};
pub use self::http::Progress;
pub use self::keys::PublicKey;
pub use self::network::Network;
pub use self::repository::Repository;

type Result<T, E = PluginError> = std::result::Result<T, E>;

fn digest_of(bytes: &[u8]) -> String {
    format!("sha256:{}", hex::encode(Sha256::digest(bytes)))
}
