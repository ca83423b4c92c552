//! Chooses the seeds of a fault run, and reports the result of each.

use std::fmt::Display;
use std::io::Write as _;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use pilotage_tests::world::World;

const SEEDS: &str = "PILOTAGE_FAULT_SEEDS";
const STEPS: &str = "PILOTAGE_FAULT_STEPS";

/// One step of a seed's script.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step<A> {
    pub(crate) action: A,
    /// How long the run pauses before the next step.
    pub(crate) pause: Duration,
    /// Whether a catch-up follows: every process is started again, and the run waits until the fleet has settled.
    pub(crate) catches_up: bool,
}

fn setting(variable: &str, default: &str) -> String {
    std::env::var(variable).unwrap_or_else(|_| default.to_owned())
}

pub(crate) fn seeds() -> RangeInclusive<u64> {
    let text = setting(SEEDS, "1");
    let (first, last) = text.split_once('-').unwrap_or((&text, &text));
    let seeds = first.parse().ok().zip(last.parse().ok()).map(|(first, last)| first..=last);
    seeds.filter(|seeds| !seeds.is_empty()).unwrap_or_else(|| panic!("{SEEDS} must be a seed or a range, as 7 or 1-20"))
}

pub(crate) fn steps() -> usize {
    setting(STEPS, "40").parse().unwrap_or_else(|_| panic!("{STEPS} must be a number"))
}

/// Writes to stderr directly, because the test harness shows `eprintln!` only for tests that fail.
pub(crate) fn report(scenario: &str, seed: u64, started: Instant, verdict: &str) {
    writeln!(std::io::stderr(), "{scenario}, seed {seed}, {} s: {verdict}", started.elapsed().as_secs())
        .expect("stderr is open");
}

/// Prints the steps that led to a failure and the command that repeats them, and keeps the logs. `test` is the start of
/// the test's name.
pub(crate) fn explain(world: &World, test: &str, seed: u64, taken: &[Step<impl Display>]) {
    eprintln!("seed {seed} failed after these steps:");
    for (step, number) in taken.iter().zip(1..) {
        eprintln!("{number:4} {}{}", step.action, if step.catches_up { "; then all catch up" } else { "" });
    }
    eprintln!(
        "to take them again: {SEEDS}={seed} {STEPS}={} cargo test --workspace --test faults -- --include-ignored {test}",
        steps()
    );
    // The sandbox's own folder is removed when this process ends.
    let kept = tempfile::Builder::new().prefix("pilotage-faults-").tempdir().expect("a folder can be made").keep();
    for log in std::fs::read_dir(world.sandbox.dir().join("logs")).expect("a sandbox has logs").flatten() {
        std::fs::copy(log.path(), kept.join(log.file_name())).expect("the folder is writable");
    }
    eprintln!("the logs of all parts, and every write in history.log, are in {}", kept.display());
}
