//! The progress bar of `push` and `pull`.

use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use pilotage_registry::Progress;

/// Shows a progress bar while `transfer` runs, if stderr is a terminal.
pub(super) fn with_progress<T>(verb: &'static str, bytes: usize, transfer: impl FnOnce(Option<Progress>) -> T) -> T {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {bytes_per_sec}");
    let bar = ProgressBar::new(bytes as u64).with_style(style.expect("the template is valid")).with_message(verb);
    let moved = bar.clone();
    let result = transfer(Some(Arc::new(move |done| moved.set_position(done))));
    bar.finish_and_clear();
    result
}
