//! `pilotage ui`, over HTTP and in headless Chromium, and `pilotage completions`.
//!
//! With `PILOTAGE_SCREENSHOTS=FOLDER`, the tests leave pictures of the page there, light and dark.

#[cfg(test)]
mod browser;
#[cfg(test)]
mod completions;
#[cfg(test)]
mod edits;
#[cfg(test)]
mod files;
#[cfg(test)]
mod guards;
#[cfg(test)]
mod live;
#[cfg(test)]
mod reasons;
#[cfg(test)]
mod rollouts;
#[cfg(test)]
mod served;
#[cfg(test)]
mod window;
