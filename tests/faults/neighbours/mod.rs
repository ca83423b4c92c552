//! Two tenants share clusters. The shop serves traffic and edits nothing, the bank tries to take the shop's names, and
//! the objects of both are deleted and damaged at random.
//!
//! ```text
//! seed ─► script ─► run ─► the sandbox
//! ```
//!
//! At all times, [`invariants`] checks every write, and a client's requests must succeed. At each catch-up, everything
//! must return to its first state, and BIND must have withdrawn no record.

mod attacker;
mod fleet;
mod invariants;
mod run;
mod script;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Instant;

use pilotage_sandbox::Sandbox;
use pilotage_tests::world::World;

use self::fleet::Fleet;
use self::run::Run;
use self::script::script;
use crate::seeds::{explain, report, seeds, steps};

#[test]
#[ignore = "needs ./dev test --all"]
fn random_edits_by_a_neighbour_and_accidents_take_nothing_from_a_tenant() {
    // This scenario has a sandbox of its own, so it runs beside the other tests.
    let world = &*Box::leak(Box::new(World::start_with(2, &["--shared"])));
    let mut run = Run::on(Fleet::start(world));
    for seed in seeds() {
        let (script, started, mut taken) = (script(seed, steps()), Instant::now(), 0);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            for step in &script {
                taken += 1;
                run.take(step);
            }
        }));
        // Each seed starts from the state that the previous seed left, so no seed can run after a failure.
        if let Err(panic) = outcome {
            explain(world, "random_edits_by", seed, &script[..taken]);
            resume_unwind(panic);
        }
        report("neighbours", seed, started, &run.summary());
    }
    drop(run);
    Sandbox::down(world.sandbox.dir()).unwrap();
}
