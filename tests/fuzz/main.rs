//! Generated input for what Pilotage reads itself, each kind against a second opinion.

mod cel;
mod results;
mod rounds;
mod scene;
mod selectors;
mod taints;
