//! How the hub, the agent and the CLI talk to API servers.
//!
//! Objects are plain JSON, so that no object that a tenant can write fails a whole list.

mod connect;
mod error;
mod events;
mod fence;
mod object;
mod requests;
mod versions;
mod watch;

pub use connect::{ApiServerAddress, Client};
pub use error::Error;
pub use events::NewEvent;
pub use fence::{Deadline, Fence};
pub use object::parse_bounded;
pub use versions::Versions;
pub use watch::{Query, Update};
