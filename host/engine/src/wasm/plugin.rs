//! Calls a loaded plugin, each time in a new instance.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use pilotage_planner::evaluator::{Called, Choice, Failure, FailureKind, Hook, Placed, Plugin};
use pilotage_planner::fleet::FleetView;
use wasmtime::UpdateDeadline;
use wasmtime::component::{ComponentExportIndex, ComponentNamedList, Lift, Lower};

use super::contract::{self, Linked, Returned};
use super::failure;
use super::runtime::Runtime;
use super::state::State;
use super::wasi::World;

type Rejections = BTreeMap<u32, String>;

pub(super) struct WasmPlugin {
    pub(super) digest: String,
    pub(super) linked: Linked,
    pub(super) runtime: Arc<Runtime>,
}

impl WasmPlugin {
    /// Calls one export in a new instance. `finish` converts its result and the reasons that it gave for rejections.
    fn run<P: ComponentNamedList + Lower, R: Lift, T>(
        &self,
        function: &ComponentExportIndex,
        params: P,
        input: &str,
        fleet: Option<&FleetView>,
        finish: impl FnOnce(R, Rejections) -> T,
    ) -> Called<T> {
        let Runtime { engine, call_limiter, limits, last_memory_bytes, .. } = &*self.runtime;
        let _permit = call_limiter.acquire();

        let world = if self.linked.has_other_imports { World::of(input) } else { World::default() };
        let now = world.now_nanos();
        let mut store = State::new(limits, fleet.cloned(), world).into_store(engine, limits);
        // A tick only triggers a check of the clock, so late or bunched ticks cannot end a call early.
        let (started, deadline) = (Instant::now(), limits.deadline);
        store.epoch_deadline_callback(move |_| {
            Ok(if started.elapsed() < deadline { UpdateDeadline::Continue(1) } else { UpdateDeadline::Interrupt })
        });

        let outcome = self.linked.pre.instantiate(&mut store).and_then(|instance| {
            if let Some(set_clock) = &self.linked.set_clock {
                instance.get_typed_func::<(u64,), ()>(&mut store, set_clock)?.call(&mut store, (now,))?;
            }
            instance.get_typed_func::<P, Returned<R>>(&mut store, function)?.call(&mut store, params)
        });

        let fuel = limits.fuel - store.get_fuel().expect("the engine meters fuel");
        let State { log, rejections, growth_budget, .. } = store.into_data();
        last_memory_bytes.store(limits.memory_bytes - growth_budget.memory_bytes, Ordering::Relaxed);
        let backtrace = outcome.as_ref().err().map(failure::backtrace).unwrap_or_default();
        let result = match outcome {
            Ok((Ok(value),)) => Ok(finish(value, rejections)),
            Ok((Err(message),)) => Err(failure::returned(&message)),
            Err(error) => Err(failure::interrupted(&error, log.panic.as_deref(), limits)),
        };
        Called { result, logs: [log.into_lines(), backtrace].concat(), fuel }
    }
}

impl Plugin for WasmPlugin {
    fn digest(&self) -> &str {
        &self.digest
    }

    fn exports(&self, hook: Hook) -> bool {
        self.linked.hook(hook).is_some()
    }

    fn check_params(&self, params: &str) -> Called<()> {
        match &self.linked.check {
            Some(check) => self.run(check, (params,), "", None, |(), _| ()),
            None => without_call(Ok(())),
        }
    }

    fn place(&self, input: &str, fleet: &FleetView, candidates: &[u32]) -> Called<Placed> {
        let Some(place) = self.linked.hook(Hook::Placement) else {
            return not_exported(Hook::Placement);
        };
        self.run(place, (input, candidates), input, Some(fleet), |choices: Vec<_>, rejections| {
            let choice = |contract::Choice { cluster, score, weight }| Choice { cluster, score, weight };
            Placed { choices: choices.into_iter().map(choice).collect(), rejections: rejections.into_iter().collect() }
        })
    }

    fn call(&self, hook: Hook, input: &str) -> Called<String> {
        match hook {
            Hook::Placement => {
                without_call(Err(Failure::new(FailureKind::Error, "the placement hook takes a fleet, not JSON alone")))
            }
            Hook::Transform | Hook::Certificate | Hook::Health => match self.linked.hook(hook) {
                Some(function) => self.run(function, (input,), input, None, |output, _| output),
                None => not_exported(hook),
            },
        }
    }
}

fn not_exported<T>(hook: Hook) -> Called<T> {
    let message = format!("the plugin does not export the {hook} hook; export it, or name another plugin");
    without_call(Err(Failure::new(FailureKind::Error, message)))
}

fn without_call<T>(result: Result<T, Failure>) -> Called<T> {
    Called { result, logs: Vec::new(), fuel: 0 }
}
