//! Feeds generated input to each of Pilotage's own parsers and evaluators, and compares the result with an independent
//! implementation.

mod cel;
mod fixture;
mod results;
mod rounds;
mod selectors;
mod taints;
