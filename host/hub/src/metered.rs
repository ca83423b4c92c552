//! Wraps the CEL and plugin engines for the planner.
//!
//! The wrappers record metrics for each call, which the planner cannot do without a clock. They also answer a call that
//! has used up its budget before from a cache: budgets are deterministic, so the call would fail in the same way again.

use std::cell::Cell;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use pilotage_engine::cel::Cel;
use pilotage_planner::evaluator::{
    Answers, Called, CompileError, Evaluator, Expression, Failure, FailureKind, Hook, Meter, Placed, Plugin, Source,
    Variables,
};
use pilotage_planner::fleet::{Field, FleetView, VolatileReads};
use pilotage_telemetry::{Counter, Histogram};
use serde_json::Value;

/// The most failed calls that are cached for one expression or plugin.
const MAX_CACHED_EXHAUSTIONS: usize = 1024;

static CALLS: Counter<3> = Counter::new("pilotage_policy_calls", "Calls of tenants' code", ["hook", "form", "result"]);
static TIME: Histogram<2> =
    Histogram::seconds("pilotage_policy_seconds", "The time of one call of tenants' code", ["hook", "form"]);
static BUDGET: Histogram<2> =
    Histogram::amounts("pilotage_policy_budget_units", "The CEL cost or the fuel of one call", ["hook", "form"]);

thread_local! {
    /// Carries one flag from a wrapper up to [`run`], past the planner. Compiled expressions and plugins are shared by
    /// all jobs, and the planner passes them nothing that belongs to one job.
    static EXHAUSTED_BUDGET: Cell<bool> = const { Cell::new(false) };
}

/// The result of a job that may have run tenant code.
pub(crate) struct Metered<T> {
    pub(crate) value: T,
    /// Whether a call ran until its budget was used up. An answer from the cache does not count, since it costs
    /// nothing.
    pub(crate) exhausted_budget: bool,
}

/// Runs a job on the current thread, and notes whether tenant code used up a budget in it.
pub(crate) fn run<T>(job: impl FnOnce() -> T) -> Metered<T> {
    EXHAUSTED_BUDGET.set(false);
    let value = job();
    Metered { value, exhausted_budget: EXHAUSTED_BUDGET.take() }
}

/// The CEL compiler, with its expressions wrapped.
pub(crate) struct MeteredCel(pub(crate) Cel);

pub(crate) fn plugin(plugin: Arc<dyn Plugin>) -> Arc<dyn Plugin> {
    Arc::new(MeteredPlugin { plugin, exhaustions: ExhaustionCache::default() })
}

/// The result of a call, and the cost or fuel that it spent.
type Spent<T> = (Result<T, Failure>, u64);

/// The calls of one expression or plugin that used up their budget.
#[derive(Default)]
struct ExhaustionCache {
    /// The hasher has a random key, so that no tenant can make two inputs collide.
    hasher: RandomState,
    /// By the hash of the hook and the input, without the fleet.
    entries: Mutex<HashMap<u64, Exhaustion>>,
}

#[derive(Clone)]
struct Exhaustion {
    /// Hashing a fleet is slow, so this is compared only when the rest of the input matches.
    fleet_hash: Option<(VolatileReads, u64)>,
    failure: Failure,
    spent: u64,
}

impl ExhaustionCache {
    /// Answers from the cache, or else makes the call and records its metrics.
    fn call<T>(
        &self,
        [hook, form]: [&'static str; 2],
        input: impl Hash,
        fleet: Option<&FleetView>,
        call: impl FnOnce() -> Spent<T>,
    ) -> Spent<T> {
        let input = (hook, input);
        if let Some(Exhaustion { failure, spent, .. }) = self.get(&input, fleet) {
            CALLS.add([hook, form, "remembered"], 1);
            return (Err(failure), spent);
        }

        let started = Instant::now();
        let (result, spent) = call();
        TIME.time([hook, form], started.elapsed());
        BUDGET.observe([hook, form], spent as f64);
        let result_label = match &result {
            Ok(_) => "done",
            Err(failure) if failure.kind == FailureKind::Budget => {
                self.insert(&input, fleet, failure.clone(), spent);
                EXHAUSTED_BUDGET.set(true);
                "budget"
            }
            Err(failure) if failure.kind == FailureKind::Deadline => "deadline",
            Err(_) => "error",
        };
        CALLS.add([hook, form, result_label], 1);
        (result, spent)
    }

    fn get(&self, input: impl Hash, fleet: Option<&FleetView>) -> Option<Exhaustion> {
        // Most code has never used up a budget, and its input need not be hashed.
        if self.entries.lock().is_empty() {
            return None;
        }
        let key = self.hasher.hash_one(input);
        let exhaustion = self.entries.lock().get(&key).cloned()?;
        let is_same = |((reads, hash), fleet)| self.hash_fleet(fleet, reads) == hash;
        exhaustion.fleet_hash.zip(fleet).is_none_or(is_same).then_some(exhaustion)
    }

    fn insert(&self, input: impl Hash, fleet: Option<&FleetView>, failure: Failure, spent: u64) {
        let hash_fleet = |fleet: &FleetView| (fleet.volatile_reads(), self.hash_fleet(fleet, fleet.volatile_reads()));
        let (key, fleet_hash) = (self.hasher.hash_one(input), fleet.map(hash_fleet));
        let mut entries = self.entries.lock();
        if entries.len() >= MAX_CACHED_EXHAUSTIONS {
            entries.clear();
        }
        entries.insert(key, Exhaustion { fleet_hash, failure, spent });
    }

    /// Leaves out the states, neighbours and properties that the call has not read, since holding the gateway changes some.
    fn hash_fleet(&self, view: &FleetView, reads: VolatileReads) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        view.hash_contents(reads, &mut hasher);
        hasher.finish()
    }
}

impl Evaluator for MeteredCel {
    fn compile(&self, source: &Source<'_>) -> Result<Arc<dyn Expression>, CompileError> {
        let (expression, hook) = (self.0.compile(source)?, source.hook.name());
        Ok(Arc::new(MeteredExpression { expression, hook, exhaustions: ExhaustionCache::default() }))
    }
}

struct MeteredExpression {
    expression: Arc<dyn Expression>,
    hook: &'static str,
    exhaustions: ExhaustionCache,
}

impl MeteredExpression {
    fn run<T>(
        &self,
        input: impl Hash,
        fleet: Option<&FleetView>,
        meter: &mut Meter,
        eval: impl FnOnce(&mut Meter) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        // The same call may succeed with more of the decision's budget left, so the meter is part of the input.
        let before = meter.spent;
        let (result, spent) =
            self.exhaustions.call([self.hook, "cel"], (input, before), fleet, || (eval(meter), meter.spent - before));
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

    fn names(&self, field: &str) -> bool {
        self.expression.names(field)
    }

    fn property_keys(&self) -> Option<Vec<&str>> {
        self.expression.property_keys()
    }
}

struct MeteredPlugin {
    plugin: Arc<dyn Plugin>,
    exhaustions: ExhaustionCache,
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
        let (result, fuel) = self.exhaustions.call([hook, "plugin"], input, fleet, || {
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
        self.run(Hook::Placement.name(), (input, candidates), Some(fleet), || {
            self.plugin.place(input, fleet, candidates)
        })
    }

    fn call(&self, hook: Hook, input: &str) -> Called<String> {
        self.run(hook.name(), input, None, || self.plugin.call(hook, input))
    }
}

#[cfg(test)]
mod tests {
    use pilotage_engine::cel::Limits;
    use pilotage_planner::fleet::{Cluster, Fleet};
    use serde_json::json;

    use super::*;

    #[test]
    fn the_cache_changes_no_answer_or_cost_and_no_input_exhausts_a_budget_twice_in_a_row() {
        let source = "lists.range(int(cluster.labels.size) * params).all(i, i >= 0) || cluster.placed";
        let limits = Limits { evaluation_cost: 200_000, decision_cost: 300_000, ..Limits::default() };
        let cel = Cel::new(limits);
        let evaluators: [&dyn Evaluator; 2] = [&cel, &MeteredCel(cel.clone())];
        let source = Source::new(Hook::Placement, source, Hook::Placement.inputs(&[]));
        let [plain, metered] = evaluators.map(|cel| cel.compile(&source).unwrap());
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
            let (first, second) = (run(|| ask(&*metered)), run(|| ask(&*metered)));
            assert_eq!(first.value, expected);
            assert_eq!((second.value, second.exhausted_budget), (expected, false));
            exhaustions += usize::from(first.exhausted_budget);
        }
        assert!((10..290).contains(&exhaustions), "{exhaustions}");
    }
}
