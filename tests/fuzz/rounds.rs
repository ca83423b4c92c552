//! Runs a check on generated inputs. The tests of the engine and of the preview library include this file too.
//!
//! Each round has a seed of its own, so a failure can be run again alone.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use fastrand::Rng;

/// The variable that sets the seed of the first round. Each later round uses the next number.
const SEED: &str = "PILOTAGE_FUZZ_SEED";
/// The variable that makes each check go on for this many seconds, if its usual rounds take less.
const SECONDS: &str = "PILOTAGE_FUZZ_SECONDS";

/// How often each kind of outcome was seen.
#[derive(Default)]
pub(crate) struct Tally(BTreeMap<&'static str, u64>);

impl Tally {
    pub(crate) fn note(&mut self, outcome: &'static str) {
        *self.0.entry(outcome).or_default() += 1;
    }

    /// Asserts that each outcome was at least 2% of all, which catches a generator that has stopped producing it.
    #[track_caller]
    pub(crate) fn expect(&self, outcomes: &[&str]) {
        let all: u64 = self.0.values().sum();
        for outcome in outcomes {
            assert!(self.0.get(outcome).is_some_and(|count| 50 * count >= all), "{outcome:?} is rare in {:?}", self.0);
        }
    }
}

/// Checks at least `rounds` generated inputs. `check` panics on a fault, and otherwise records the outcome.
pub(crate) fn fuzz<T: Debug>(
    rounds: u64,
    generate: impl Fn(&mut Rng) -> T,
    mut check: impl FnMut(&T, &mut Tally),
) -> Tally {
    let setting = |name| std::env::var(name).map_or(0, |text| text.parse().expect("the setting is a whole number"));
    let (first, end) = (setting(SEED), Instant::now() + Duration::from_secs(setting(SECONDS)));
    let mut tally = Tally::default();
    for round in (0..).take_while(|round| *round < rounds || Instant::now() < end) {
        let seed = first.wrapping_add(round);
        let input = generate(&mut Rng::with_seed(seed));
        if catch_unwind(AssertUnwindSafe(|| check(&input, &mut tally))).is_err() {
            panic!("{SEED}={seed} starts with this input, which fails: {:.4000}", format!("{input:?}"));
        }
    }
    println!("{}: {:?}", std::thread::current().name().unwrap_or_default(), tally.0);
    tally
}

pub(crate) fn pick<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

/// Returns `text` after a few random edits. Each edit deletes some characters, repeats them, or inserts one of
/// `tokens`.
pub(crate) fn mutate(random: &mut Rng, text: &str, tokens: &[&str]) -> String {
    let mut text: Vec<char> = text.chars().collect();
    for _ in 0..pick(random, &[1, 1, 1, 2, 3]) {
        let start = random.usize(..=text.len());
        let end = text.len().min(start + pick(random, &[0, 0, 1, 1, 2, 8]));
        let replacement = match random.u8(..4) {
            0 => Vec::new(),
            1 => text[start..end].repeat(2),
            _ => pick(random, tokens).chars().collect(),
        };
        text.splice(start..end, replacement);
    }
    text.into_iter().collect()
}
