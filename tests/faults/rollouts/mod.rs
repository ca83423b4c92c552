//! Makes valid but wrong edits to gateways that serve on four clusters, mends them, and kills the leader during the
//! rollouts.
//!
//! ```text
//! seed ─► script ─► run ─► revision, hubs ─► the sandbox ◄─► agents
//! ```
//!
//! At all times, [`history`] checks that a wrong revision gets no further than the first stage, and that a cluster is
//! out of DNS while a wrong revision disrupts it. Unless the next edit interrupts it, each rollout must also end: with
//! the latest revision everywhere if that is good, and otherwise with the last good one.

mod agents;
mod history;
mod hubs;
mod revision;
mod run;
mod script;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use pilotage_crds::Kind;
use pilotage_sandbox::Sandbox;
use pilotage_tests::world::World;
use serde_json::json;

use self::revision::{Choice, Revision, Setting};
use self::run::{Environment, Run, RunCounts};
use self::script::{Edit, script};
use crate::seeds::{Step, explain, report, seeds, steps};

#[test]
#[ignore = "needs ./dev test --all"]
fn random_edits_that_are_wrong_stop_at_the_first_stage_although_the_leader_is_killed() {
    // This scenario has a sandbox of its own, so it runs beside the other tests.
    let world = &*Box::leak(Box::new(World::start(0)));
    let mut env = Environment::start(world);
    assert_checks_fail_without_stages(&mut env);

    let mut failed = Vec::new();
    for seed in seeds() {
        let started = Instant::now();
        let mut run = Run::on(&mut env, &format!("seed-{seed}"), script(seed, steps()));
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            run.start();
            run.play();
            assert!(run.violations.is_empty(), "{}", run.violations.join("\n"));
            let RunCounts { wrong_edits, kills, .. } = run.counts;
            assert!(wrong_edits > 0 && kills > 0, "the seed has tested nothing: {}", summary(&run));
        }));
        report("rollouts", seed, started, &if outcome.is_ok() { summary(&run) } else { "FAILED".into() });
        if outcome.is_err() {
            let step = |action| Step { action, pause: Duration::ZERO, catches_up: false };
            explain(world, "random_edits_that_are_wrong", seed, &Vec::from_iter(run.taken.iter().map(step)));
            failed.push(seed);
        }
        run.clean_up();
    }
    drop(env);
    Sandbox::down(world.sandbox.dir()).unwrap();
    assert!(failed.is_empty(), "the seeds {failed:?} failed");
}

/// Shows that the checks see what a real hub does: under `AllAtOnce`, a wrong edit must break their rules.
fn assert_checks_fail_without_stages(env: &mut Environment) {
    let spec = json!({"strategy": "AllAtOnce", "targetRefs": [{"name": "unstaged-0"}]});
    env.tenant.policy(Kind::RolloutPolicy, "unstaged", spec);
    let revision = Revision::default().with(Setting::Port, Choice::Wrong);
    let edit = Edit { setting: Setting::Port, revision, kill: None, interrupted_at: None };
    let mut run = Run::on(env, "unstaged", vec![vec![edit]]);
    run.start();
    run.play();
    run.until(|run| {
        let is_found = |words: &&str| run.violations.iter().any(|violation| violation.contains(words));
        let missing =
            ["has reached both", "at the same time", "while it is in DNS"].into_iter().find(|it| !is_found(it));
        missing.map(|words| format!("no violation says {words:?}: {:#?}", run.violations)).unwrap_or_default()
    });
    run.clean_up();
}

fn summary(run: &Run<'_>) -> String {
    let RunCounts { good_edits, wrong_edits, interruptions, failed, completed, kills, killed_steps } = &run.counts;
    format!(
        "{wrong_edits} wrong edits ({} tried out of DNS), {good_edits} good edits; {failed} rollouts taken back, \
         {completed} completed, {interruptions} interrupted; {kills} kills of the leader during rollouts, at {}",
        run.disruptive_trials(),
        Vec::from_iter(killed_steps.iter().map(|(step, count)| format!("{count} {step}"))).join(", "),
    )
}
