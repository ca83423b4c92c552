//! Stands between the planner and the engines. It measures each call, since the planner has no clock, and
//! answers from memory a call that has run out of budget before: budgets are deterministic, so it would again.

use std::cell::Cell;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use pilotage_engine::cel::Cel;
use pilotage_planner::evaluator::{
    Answers, Called, CompileError, Evaluator, Expression, Failure, FailureKind, Hook, Meter, Placed, Plugin, Variables,
};
use pilotage_planner::fleet::{Field, FleetView};
use pilotage_telemetry::{Counter, Histogram};
use serde_json::Value;

/// For one expression or plugin.
const MOST_REMEMBERED: usize = 1024;

const HOOKS: [(Hook, &str); 4] = [
    (Hook::Placement, "placement"),
    (Hook::Transform, "transform"),
    (Hook::Certificate, "certificate"),
    (Hook::Health, "health"),
];

static CALLS: Counter<3> = Counter::new("pilotage_policy_calls", "Calls of tenants' code", ["hook", "form", "result"]);
static TIME: Histogram<2> =
    Histogram::seconds("pilotage_policy_seconds", "The time of one call of tenants' code", ["hook", "form"]);
static BUDGET: Histogram<2> =
    Histogram::amounts("pilotage_policy_budget_units", "The CEL cost or the fuel of one call", ["hook", "form"]);

thread_local! {
    static RAN_OUT: Cell<bool> = const { Cell::new(false) };
}

/// Whether code has spent a whole budget on this thread. Each job has a thread of its own.
pub(crate) fn ran_out() -> bool {
    RAN_OUT.get()
}

/// The CEL compiler, with its expressions metered.
pub(crate) struct MeteredCel(pub(crate) Cel);

pub(crate) fn plugin(plugin: Arc<dyn Plugin>) -> Arc<dyn Plugin> {
    Arc::new(MeteredPlugin { plugin, memory: Memory::default() })
}

fn hook_name(is_meant: impl Fn(Hook) -> bool) -> &'static str {
    HOOKS.into_iter().find(|(hook, _)| is_meant(*hook)).map_or("other", |(_, name)| name)
}

/// A result, and the budget that it took.
type Spent<T> = (Result<T, Failure>, u64);

/// The calls that ran out of budget.
#[derive(Default)]
struct Memory {
    /// Keyed at random, so that nobody can make two inputs collide.
    hasher: RandomState,
    /// By the hash of the input but for its fleet.
    failures: Mutex<HashMap<u64, Exhaustion>>,
}

#[derive(Clone)]
struct Exhaustion {
    /// The hash of the fleet. That takes long, so it is compared last.
    fleet: Option<u64>,
    failure: Failure,
    spent: u64,
}

impl Memory {
    fn call<T>(
        &self,
        [hook, form]: [&'static str; 2],
        input: impl Hash,
        fleet: Option<&FleetView>,
        call: impl FnOnce() -> Spent<T>,
    ) -> Spent<T> {
        let key = || self.hasher.hash_one((hook, &input));
        let fleet = || fleet.map(|fleet| self.hash_fleet(fleet));
        let has_failed = !self.failures.lock().is_empty();
        let known = has_failed.then(key).and_then(|key| self.failures.lock().get(&key).cloned());
        if let Some(Exhaustion { failure, spent, .. }) = known.filter(|known| known.fleet == fleet()) {
            CALLS.add([hook, form, "remembered"], 1);
            return (Err(failure), spent);
        }

        let started = Instant::now();
        let (result, spent) = call();
        TIME.time([hook, form], started.elapsed());
        BUDGET.observe([hook, form], spent as f64);
        let ending = match &result {
            Ok(_) => "done",
            Err(failure) if failure.kind == FailureKind::Budget => {
                let (key, entry) = (key(), Exhaustion { fleet: fleet(), failure: failure.clone(), spent });
                let mut failures = self.failures.lock();
                if failures.len() >= MOST_REMEMBERED {
                    failures.clear();
                }
                failures.insert(key, entry);
                RAN_OUT.set(true);
                "budget"
            }
            Err(failure) if failure.kind == FailureKind::Deadline => "deadline",
            Err(_) => "error",
        };
        CALLS.add([hook, form, ending], 1);
        (result, spent)
    }

    /// Of all that tenants' code can read of a fleet.
    fn hash_fleet(&self, view: &FleetView) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        for (index, it) in (0..).zip(view.fleet().clusters()) {
            (&it.name, &it.labels, &it.annotations, it.shared, it.ready, view.is_placed(index)).hash(&mut hasher);
        }
        hasher.finish()
    }
}

impl Evaluator for MeteredCel {
    fn compile(&self, source: &str, variables: &[&str]) -> Result<Arc<dyn Expression>, CompileError> {
        let (expression, hook) = (self.0.compile(source, variables)?, hook_name(|hook| hook.variables() == variables));
        Ok(Arc::new(MeteredExpression { expression, hook, memory: Memory::default() }))
    }
}

struct MeteredExpression {
    expression: Arc<dyn Expression>,
    hook: &'static str,
    memory: Memory,
}

impl MeteredExpression {
    fn run<T>(
        &self,
        input: impl Hash,
        fleet: Option<&FleetView>,
        meter: &mut Meter,
        eval: impl FnOnce(&mut Meter) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        // What is left of the decision's budget is input too.
        let before = meter.spent;
        let (result, spent) =
            self.memory.call([self.hook, "cel"], (input, before), fleet, || (eval(meter), meter.spent - before));
        meter.spent = before + spent;
        result
    }
}

impl Expression for MeteredExpression {
    fn eval(&self, variables: &Variables<'_>, meter: &mut Meter) -> Result<Value, Failure> {
        self.run(variables, None, meter, |meter| self.expression.eval(variables, meter))
    }

    fn eval_each(
        &self,
        variables: &Variables<'_>,
        fleet: &FleetView,
        clusters: &[u32],
        meter: &mut Meter,
    ) -> Result<Answers, Failure> {
        let eval = |meter: &mut Meter| self.expression.eval_each(variables, fleet, clusters, meter);
        self.run((variables, clusters), Some(fleet), meter, eval)
    }

    fn cluster_fields(&self) -> Option<Vec<Field<'_>>> {
        self.expression.cluster_fields()
    }
}

struct MeteredPlugin {
    plugin: Arc<dyn Plugin>,
    memory: Memory,
}

impl MeteredPlugin {
    fn run<T>(
        &self,
        hook: &'static str,
        input: impl Hash,
        fleet: Option<&FleetView>,
        call: impl FnOnce() -> Called<T>,
    ) -> Called<T> {
        let mut logs = Vec::new();
        let (result, fuel) = self.memory.call([hook, "plugin"], input, fleet, || {
            let called = call();
            logs = called.logs;
            (called.result, called.fuel)
        });
        Called { result, logs, fuel }
    }
}

impl Plugin for MeteredPlugin {
    fn digest(&self) -> &str {
        self.plugin.digest()
    }

    fn exports(&self, hook: Hook) -> bool {
        self.plugin.exports(hook)
    }

    fn check_params(&self, params: &str) -> Called<()> {
        self.run("params", params, None, || self.plugin.check_params(params))
    }

    fn place(&self, input: &str, fleet: &FleetView, candidates: &[u32]) -> Called<Placed> {
        self.run("placement", (input, candidates), Some(fleet), || self.plugin.place(input, fleet, candidates))
    }

    fn call(&self, hook: Hook, input: &str) -> Called<String> {
        self.run(hook_name(|other| other == hook), input, None, || self.plugin.call(hook, input))
    }
}

#[cfg(test)]
mod tests {
    use pilotage_engine::cel::Limits;
    use pilotage_planner::fleet::{Cluster, Fleet};
    use serde_json::json;

    use super::*;

    /// Whatever is asked in whatever order, the answer and its cost are the engine's own.
    #[test]
    fn memory_changes_no_answer_and_no_input_runs_out_twice_in_a_row() {
        let source = "lists.range(int(cluster.labels.size) * params).all(i, i >= 0) || cluster.placed";
        let mut limits = Limits::default();
        (limits.evaluation_cost, limits.decision_cost) = (200_000, 300_000);
        let cel = Cel::new(limits);
        let evaluators: [&dyn Evaluator; 2] = [&cel, &MeteredCel(cel.clone())];
        let [plain, metered] = evaluators.map(|it| it.compile(source, Hook::Placement.variables()).unwrap());
        let (mut random, mut exhaustions) = (fastrand::Rng::with_seed(7), 0);
        for _ in 0..300 {
            let labels = [("size".to_owned(), [1, 50, 5000][random.usize(..3)].to_string())].into();
            let fleet = Arc::new(Fleet::new([Arc::new(Cluster { labels, ..Cluster::default() })]));
            let view = FleetView::new(fleet, random.bool().then_some(0));
            let (params, spent) = (json!(random.i64(0..3)), [0, 295_000][random.usize(..2)]);
            let ask = |expression: &dyn Expression| {
                let mut meter = Meter { spent };
                let answers = expression.eval_each(&[("params", &params)], &view, &[0], &mut meter);
                (answers.map(|answers| answers.outcomes), meter.spent)
            };
            let expected = ask(&*plain);
            assert_eq!(ask(&*metered), expected);
            exhaustions += usize::from(RAN_OUT.take());
            assert_eq!((ask(&*metered), ran_out()), (expected, false));
        }
        assert!((10..290).contains(&exhaustions), "{exhaustions}");
    }
}
