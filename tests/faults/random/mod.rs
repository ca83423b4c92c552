//! Random edits, good and broken, while every part is killed, paused and restarted.
//!
//! ```text
//! seed ─► script ─► run ─┬─ manifests, parts ─► the sandbox
//!                        ├─ at all times: history ─► removals
//!                        └─ at each catch-up: snapshot, `pilotage plan` ─► settled
//! ```

mod history;
mod intent;
mod manifests;
mod name_server;
mod parts;
mod removals;
mod run;
mod script;
mod settled;
mod snapshot;

use std::io::Write;
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use pilotage_tests::world::{Backend, World};

use self::intent::Intent;
use self::manifests::{Manifests, Objects, TENANT};
use self::parts::{Parts, site};
use self::run::{Run, Stage, Tally};
use self::script::{Action, Fault, Part, Step, script};

const SEEDS: &str = "PILOTAGE_FAULT_SEEDS";
const STEPS: &str = "PILOTAGE_FAULT_STEPS";

#[test]
fn random_edits_and_outages_remove_nothing_unasked_and_end_as_planned() {
    let (seeds, steps) = (seeds(), setting(STEPS, "75").parse().unwrap_or_else(|_| panic!("{STEPS} must be a number")));
    let (_turn, tenant) = crate::tenant(TENANT);
    let addresses = std::array::from_fn(|index| tenant.world.sandbox.address(&site(index)).unwrap().to_string());
    let (parts, backend) = (Parts::start(&tenant), Backend::on(&addresses.each_ref().map(String::as_str)));
    let manifests = Manifests::new(&tenant, &parts.registry.host, backend.port);
    let mut stage = Stage { tenant: &tenant, parts, manifests, backend, addresses, rounds: 0 };
    stage.write(&Objects::new(), &stage.manifests.of(&Intent::bare()));

    let mut failed = Vec::new();
    for seed in seeds {
        let (script, started, mut taken) = (script(seed, steps), Instant::now(), 0);
        let mut run = Run::on(&mut stage);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            run.start();
            for step in &script {
                taken += 1;
                run.take(step);
            }
            run.finish();
        }));
        let verdict = if outcome.is_ok() { summary(&script, &run.tally) } else { "FAILED".into() };
        // Past the harness, which shows the output only of tests that fail.
        writeln!(std::io::stderr(), "seed {seed}, {} s: {verdict}", started.elapsed().as_secs()).unwrap();
        if outcome.is_err() {
            explain(tenant.world, seed, &script, taken);
            failed.push(seed);
            run.abandon();
        }
    }
    drop(stage);
    assert!(failed.is_empty(), "the seeds {failed:?} failed");
}

fn setting(variable: &str, default: &str) -> String {
    std::env::var(variable).unwrap_or_else(|_| default.to_owned())
}

fn seeds() -> RangeInclusive<u64> {
    let text = setting(SEEDS, "1");
    let (first, last) = text.split_once('-').unwrap_or((&text, &text));
    let seeds = first.parse().ok().zip(last.parse().ok()).map(|(first, last)| first..=last);
    seeds.filter(|seeds| !seeds.is_empty()).unwrap_or_else(|| panic!("{SEEDS} must be a seed or a range, as 7 or 1-20"))
}

fn summary(script: &[Step], tally: &Tally) -> String {
    let count = |is_one: fn(&Action) -> bool| script.iter().filter(|step| is_one(&step.action)).count();
    format!(
        "{} edits ({} broken), {} kills ({} of API servers), {} pauses, {} catch-ups; \
         {} removals, all asked for; {} steps with something to keep under a broken policy; {} clusters swept",
        count(|it| matches!(it, Action::Edit { .. })),
        count(|it| matches!(it, Action::Edit { is_broken: true, .. })),
        count(|it| matches!(it, Action::Fail(_, Fault::Kill | Fault::Terminate))),
        count(|it| matches!(it, Action::Fail(Part::HubApiServer | Part::ApiServer(_), Fault::Kill))),
        count(|it| matches!(it, Action::Fail(_, Fault::Pause))),
        tally.catch_ups,
        tally.removals,
        tally.guarded_steps,
        tally.sweeps,
    )
}

/// Tells how a failure came about, and how to get there again.
fn explain(world: &World, seed: u64, script: &[Step], taken: usize) {
    eprintln!("seed {seed} failed after these steps:");
    script[..taken].iter().zip(1..).for_each(|(step, number)| eprintln!("{number:4} {step}"));
    let steps = script.len();
    eprintln!("to take them again: {SEEDS}={seed} {STEPS}={steps} cargo test --workspace --test faults random_edits");
    // The sandbox's own folder goes with this process.
    let kept = tempfile::Builder::new().prefix("pilotage-faults-").tempdir().expect("a folder can be made").keep();
    for log in std::fs::read_dir(world.sandbox.dir().join("logs")).expect("a sandbox has logs").flatten() {
        std::fs::copy(log.path(), kept.join(log.file_name())).expect("the folder is writable");
    }
    eprintln!("the logs of all parts, and every write in history.log, are in {}", kept.display());
}
