//! The stages of a plan. Each reads the [`Context`](context::Context) and the results of earlier stages, and returns a
//! result of its own. `pipeline` calls them in this order:
//!
//! | Stage | Decides |
//! |---|---|
//! | [`placement`] | Which clusters get the gateway |
//! | [`attachments`] | Which attached policies go with it |
//! | [`sources`] | Which ListenerSets, and which of their listeners, join it |
//! | [`certificates`] | Which certificate serves each listener |
//! | [`listeners`] | Whether each listener is valid, and its references resolve |
//! | [`hosts`] | Which hostnames it publishes in DNS |
//! | [`routes`] | Which routes go with it |
//! | [`render`] | What the objects look like for each cluster |
//! | [`targets`] | Whether each cluster gets its new rendering or keeps its last good one |
//!
//! A stage never fails. Where it cannot decide, its result has a `Blocker` and whatever was decided last time.

pub(crate) mod attachments;
pub(crate) mod certificates;
pub(crate) mod context;
pub(crate) mod fallback;
pub(crate) mod hosts;
pub(crate) mod listeners;
pub(crate) mod placement;
pub(crate) mod render;
pub(crate) mod routes;
pub(crate) mod sources;
pub(crate) mod targets;
