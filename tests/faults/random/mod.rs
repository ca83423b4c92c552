//! Makes random edits, valid and broken, while every process is killed, paused and restarted.
//!
//! ```text
//! seed ─► script ─► run ─► manifests, processes ─► the sandbox
//! ```
//!
//! At all times, [`history`] finds what each write removes, and [`removals`] checks that the tenant asked for that. At
//! each catch-up, [`settled`] checks a [`snapshot`] of the fleet, and compares it with `pilotage plan`.

mod history;
mod intent;
mod manifests;

mod processes;
mod removals;
mod run;
mod script;
mod settled;
mod snapshot;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use pilotage_tests::world::Backend;

use self::intent::Intent;
use self::manifests::{Manifests, Objects, TENANT};
use self::processes::{Processes, server_name};
use self::run::{Environment, Run, RunCounts};
use self::script::{Action, Component, Fault, Step, script};
use crate::seeds::{explain, report, seeds, steps};

#[test]
#[ignore = "needs ./dev test --all"]
fn random_edits_and_outages_remove_nothing_unasked_and_end_as_planned() {
    let (_guard, tenant) = crate::tenant(TENANT);
    let addresses = std::array::from_fn(|index| tenant.world.sandbox.address(&server_name(index)).unwrap().to_string());
    let (processes, backend) = (Processes::start(&tenant), Backend::on(&addresses.each_ref().map(String::as_str)));
    let manifests = Manifests::new(&tenant, &processes.registry.host, backend.port);
    let mut env = Environment { tenant: &tenant, processes, manifests, backend, addresses, rounds: 0 };
    env.write(&Objects::new(), &env.manifests.of(&Intent::bare()));

    let mut failed = Vec::new();
    for seed in seeds() {
        let (script, started, mut taken) = (script(seed, steps()), Instant::now(), 0);
        let mut run = Run::on(&mut env);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            run.start();
            for step in &script {
                taken += 1;
                run.take(step);
            }
            run.finish();
        }));
        let verdict = if outcome.is_ok() { summary(&script, &run.counts) } else { "FAILED".into() };
        report("outages", seed, started, &verdict);
        if outcome.is_err() {
            explain(tenant.world, "random_edits_and_outages", seed, &script[..taken]);
            failed.push(seed);
            run.abandon();
        }
    }
    drop(env);
    assert!(failed.is_empty(), "the seeds {failed:?} failed");
}

fn summary(script: &[Step], counts: &RunCounts) -> String {
    let count = |is_one: fn(&Action) -> bool| script.iter().filter(|step| is_one(&step.action)).count();
    format!(
        "{} edits ({} broken), {} kills ({} of API servers), {} pauses, {} catch-ups; \
         {} removals, all asked for; {} steps with something to keep under a broken policy; {} clusters swept",
        count(|it| matches!(it, Action::Edit { .. })),
        count(|it| matches!(it, Action::Edit { is_broken: true, .. })),
        count(|it| matches!(it, Action::Fail(_, Fault::Kill | Fault::Terminate))),
        count(|it| matches!(it, Action::Fail(Component::HubApiServer | Component::ApiServer(_), Fault::Kill))),
        count(|it| matches!(it, Action::Fail(_, Fault::Pause))),
        counts.catch_ups,
        counts.removals,
        counts.guarded_steps,
        counts.manual_cleanups,
    )
}
