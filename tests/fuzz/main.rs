//! Feeds generated input to each of Pilotage's own parsers and evaluators, and compares the result with an independent
//! implementation.

mod cel;
mod results;
mod rounds;
mod scene;
mod selectors;
mod taints;
