//! The one way in which a policy's hook is called, whether it is built in, CEL or a plugin.
//!
//! A stage makes a [`PolicyHook`] for its policy, and calls [`PolicyHook::run`] for each decision. The hook validates
//! the policy, finds the plugin, supplies `gateway`, `params` and `now`, keeps the logs, and stops calling code that has run
//! out of budget. The stage supplies its own variables and checks the result.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Key, ObjectId};
use pilotage_model::text::type_name;
use serde_json::{Value, json};

use crate::catalog::Observed;
use crate::evaluator::{
    Called, Evaluator, Expression, Failure, FailureKind, Hook, Meter, Plugin, PluginState, Variables,
};
use crate::gateway::Gateway;
use crate::hold::{Blocker, Hold};
use crate::object_data::Lookup;
use crate::policy::{Cel, Form, HookRule, Params, Policy};
use crate::time::ticks_around;

/// How many log lines of plugins one decision keeps.
const MAX_LOG_LINES: usize = 200;

/// The field that messages name when a plugin fails.
pub(crate) const PLUGIN_FIELD: &str = "spec.plugin";

/// A compiled expression, with the values of its variables.
pub(crate) type BoundExpression<'a> = (&'a dyn Expression, Vec<(&'a str, &'a Value)>);

/// What a hook was given in one call.
#[derive(Clone, Debug, PartialEq)]
pub struct HookInput {
    /// The hook.
    pub hook: Hook,
    /// The policy that was called.
    pub policy: ObjectId,
    /// The variables, by name.
    pub variables: Value,
}

/// The ticks of the hooks that one decision has run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ticks {
    /// The latest `now` that a hook was given.
    pub(crate) last: Option<Timestamp>,
    /// When the first of them changes.
    pub(crate) next: Option<Timestamp>,
}

/// What the hooks of one decision share.
pub(crate) struct HookRunner<'a> {
    pub(crate) evaluator: &'a dyn Evaluator,
    /// Finds the ConfigMaps that `params` come from.
    config_maps: &'a Lookup<'a>,
    observed: &'a Observed,
    ticks: Cell<Ticks>,
    inputs: RefCell<Vec<HookInput>>,
    gateway: &'a Gateway,
    plugins: &'a BTreeMap<Key, PluginState>,
    /// The `gateway` variable as text, for plugins.
    gateway_json: OnceCell<String>,
    /// The memory that is left for the parsed `params` of the tenant's policies.
    params_budget: RefCell<usize>,
    logs: RefCell<Vec<(ObjectId, String)>>,
}

impl<'a> HookRunner<'a> {
    pub(crate) fn new(
        evaluator: &'a dyn Evaluator,
        gateway: &'a Gateway,
        plugins: &'a BTreeMap<Key, PluginState>,
        config_maps: &'a Lookup<'a>,
        observed: &'a Observed,
    ) -> Self {
        let (gateway_json, logs, ticks, inputs) = Default::default();
        let params_budget = RefCell::new(Params::BUDGET);
        Self { evaluator, config_maps, observed, ticks, inputs, gateway, plugins, gateway_json, params_budget, logs }
    }

    pub(crate) fn ticks(&self) -> Ticks {
        self.ticks.get()
    }

    pub(crate) fn take_inputs(&self) -> Vec<HookInput> {
        self.inputs.take()
    }

    /// The policy's `params`, with those from ConfigMaps.
    pub(crate) fn params_of<'p>(&self, policy: &'p Policy) -> Result<Cow<'p, Params>, Blocker> {
        policy.body()?.params.complete(&policy.id, self.config_maps)
    }

    /// Why a well-formed policy's `params` or its plugin cannot be used.
    pub(crate) fn unusable(&self, policy: &Policy) -> Option<Blocker> {
        policy.body().ok()?;
        match self.params_of(policy) {
            Ok(params) => policy.ready_plugin(policy.plugin()?, self.plugins, Some(&params)).err(),
            Err(blocker) => Some(blocker),
        }
    }

    /// The policy's `now`, if it has a tick. The decision then depends on that.
    pub(crate) fn now_of(&self, policy: &Policy) -> Option<Timestamp> {
        let (last, next) = ticks_around(self.observed.now, policy.body().ok()?.tick?);
        let known = self.ticks.get();
        self.ticks.set(Ticks {
            last: known.last.max(Some(last)),
            next: Some(known.next.map_or(next, |known| known.min(next))),
        });
        Some(last)
    }

    pub(crate) fn take_logs(&self) -> Vec<(ObjectId, String)> {
        self.logs.take()
    }
}

/// A policy's rule in the form that is ready to run.
pub(crate) enum Program<'a, R: HookRule> {
    BuiltIn(&'a R::BuiltIn),
    Cel(&'a R::Cel),
    Plugin(Arc<dyn Plugin>),
}

/// One policy's hook, for the length of one decision. Nothing is compiled or parsed until it is needed.
pub(crate) struct PolicyHook<'a, R: HookRule> {
    pub(crate) policy: &'a Policy,
    runner: &'a HookRunner<'a>,
    program: OnceCell<Result<Program<'a, R>, Blocker>>,
    params: OnceCell<Result<Cow<'a, Params>, Blocker>>,
    parsed_params: OnceCell<Result<Value, Blocker>>,
    now: OnceCell<Option<Value>>,
    exhaustions: Cell<u8>,
    /// The failure that every further call gets, once the code has run out of budget too often.
    disabled: OnceCell<Blocker>,
}

impl<'a, R: HookRule> PolicyHook<'a, R> {
    pub(crate) fn new(runner: &'a HookRunner<'a>, policy: &'a Policy) -> Self {
        let (program, params, parsed_params, now, exhaustions, disabled) = Default::default();
        Self { policy, runner, program, params, parsed_params, now, exhaustions, disabled }
    }

    /// The policy's rule, if the policy is valid and all of its CEL compiles.
    pub(crate) fn rule(&self) -> Result<&'a R, Blocker> {
        self.policy.ensure_valid(self.runner.evaluator)?;
        Ok(self.policy.rule().expect("a stage is given only policies of its own kind"))
    }

    /// Makes one decision with the policy's program.
    pub(crate) fn run<T>(&self, decide: impl FnOnce(&Program<'a, R>) -> Result<T, Blocker>) -> Result<T, Blocker> {
        if let Some(blocker) = self.disabled.get() {
            return Err(blocker.clone());
        }
        let program = self.program.get_or_init(|| self.prepare()).as_ref().map_err(Blocker::clone)?;
        decide(program).inspect_err(|blocker| self.count_failure(blocker))
    }

    /// Counts a failure towards the limit on exhausted budgets. Each such call costs a whole budget, and one decision
    /// can have thousands of calls.
    pub(crate) fn count_failure(&self, blocker: &Blocker) {
        if blocker.is_exhaustion() {
            self.exhaustions.set(self.exhaustions.get().saturating_add(1));
            if self.exhaustions.get() >= R::HOOK.max_exhaustions() {
                self.disabled.get_or_init(|| blocker.clone());
            }
        }
    }

    fn prepare(&self) -> Result<Program<'a, R>, Blocker> {
        Ok(match self.rule()?.form() {
            Form::BuiltIn(built_in) => Program::BuiltIn(built_in),
            Form::Cel(expressions) => {
                if let Some(digest) = self.params()?.digest() {
                    self.policy.check_with(digest, self.parsed_params()?, self.runner.evaluator)?;
                }
                Program::Cel(expressions)
            }
            Form::Plugin(key) => {
                Program::Plugin(self.policy.ready_plugin(key, self.runner.plugins, Some(self.params()?))?)
            }
        })
    }

    /// Compiles one of the policy's expressions, and adds `gateway`, `params` and `now` to the stage's `own` variables.
    pub(crate) fn bind<'v>(&'v self, cel: &'v Cel, own: &Variables<'v>) -> Result<BoundExpression<'v>, Blocker> {
        let expression = self.policy.compiled(cel, self.runner.evaluator);
        let expression = expression.map_err(|problem| Blocker::held(Hold::INVALID_POLICY, problem))?;
        Ok((expression, self.with_common(own)?))
    }

    fn with_common<'v>(&'v self, own: &Variables<'v>) -> Result<Vec<(&'v str, &'v Value)>, Blocker> {
        let common = [("gateway", &self.runner.gateway.json), ("params", self.parsed_params()?)];
        Ok(own.iter().copied().chain(common).chain(self.now().map(|now| ("now", now))).collect())
    }

    pub(crate) fn keeps_inputs(&self) -> bool {
        self.runner.observed.keeps_hook_inputs
    }

    /// Keeps what a call is given, if that was asked for. The expressions of one call count as one.
    pub(crate) fn keep_input(&self, own: &Variables<'_>) {
        let Some(Ok(variables)) = self.keeps_inputs().then(|| self.with_common(own)) else { return };
        let variables = variables.into_iter().map(|(name, value)| (name, value.clone())).collect();
        let input = HookInput { hook: R::HOOK, policy: self.policy.id.clone(), variables };
        let mut inputs = self.runner.inputs.borrow_mut();
        if inputs.last() != Some(&input) {
            inputs.push(input);
        }
    }

    fn now(&self) -> Option<&Value> {
        self.now.get_or_init(|| self.runner.now_of(self.policy).map(|now| json!(now))).as_ref()
    }

    /// The `params`, with those from ConfigMaps.
    pub(crate) fn params(&self) -> Result<&Params, Blocker> {
        self.params.get_or_init(|| self.runner.params_of(self.policy)).as_deref().map_err(Blocker::clone)
    }

    /// Evaluates one of the policy's expressions.
    pub(crate) fn eval(&self, cel: &Cel, own: &Variables<'_>, meter: &mut Meter) -> Result<Value, Blocker> {
        self.keep_input(own);
        let (expression, variables) = self.bind(cel, own)?;
        expression.eval(&variables, meter).map_err(|failure| self.failed(cel.field, failure))
    }

    fn parsed_params(&self) -> Result<&Value, Blocker> {
        let parse = || {
            // A shared policy has a budget of its own, so that a tenant cannot use it up.
            let (mut own_budget, mut tenants_budget) = (Params::BUDGET, self.runner.params_budget.borrow_mut());
            let budget = if self.policy.shared { &mut own_budget } else { &mut *tenants_budget };
            self.params()?.parse(&self.policy.id, budget)
        };
        self.parsed_params.get_or_init(parse).as_ref().map_err(Blocker::clone)
    }

    /// Calls a plugin's hook that takes and returns JSON. A result that is not JSON reads as null, which no stage
    /// accepts.
    pub(crate) fn call(&self, plugin: &dyn Plugin, own: &Variables<'_>) -> Result<Value, Blocker> {
        self.keep_input(own);
        let result = self.call_with(own, |input| plugin.call(R::HOOK, input))?;
        Ok(serde_json::from_str(&result).unwrap_or_default())
    }

    /// Builds a plugin's input from the stage's `own` variables, passes it to `call`, and keeps the logs.
    pub(crate) fn call_with<T>(&self, own: &Variables<'_>, call: impl FnOnce(&str) -> Called<T>) -> Result<T, Blocker> {
        let called = call(&self.plugin_input(own)?);
        let mut logs = self.runner.logs.borrow_mut();
        let kept = MAX_LOG_LINES.saturating_sub(logs.len());
        logs.extend(called.logs.into_iter().take(kept).map(|line| (self.policy.id.clone(), line)));
        called.result.map_err(|failure| self.failed(PLUGIN_FIELD, failure))
    }

    /// Joins the variables into one JSON object. `gateway` and `params` are already text, and are only copied.
    fn plugin_input(&self, own: &Variables<'_>) -> Result<String, Blocker> {
        let to_json = |value: &Value| serde_json::to_string(value).expect("a value is JSON");
        let mut input = String::new();
        for name in R::HOOK.plugin_fields() {
            input.extend([if input.is_empty() { "{\"" } else { ",\"" }, name, "\":"]);
            match *name {
                "gateway" => input += self.runner.gateway_json.get_or_init(|| to_json(&self.runner.gateway.json)),
                "params" => {
                    input += self.params()?.json();
                    input.extend(self.now().map(|now| format!(",\"now\":{now}")));
                }
                _ => {
                    let (_, value) = own.iter().find(|(own, _)| own == name).expect("the stage supplies its variables");
                    input += &to_json(value);
                }
            }
        }
        Ok(input + "}")
    }

    /// The hold for code in this field of the policy that failed.
    pub(crate) fn failed(&self, field: &str, failure: Failure) -> Blocker {
        Blocker::failed(&self.policy.id, field, failure)
    }

    /// The hold for code in this field of the policy whose result cannot be used.
    pub(crate) fn invalid_result(&self, field: &str, message: impl Into<String>) -> Blocker {
        self.failed(field, Failure::new(FailureKind::InvalidResult, message))
    }
}

/// Reads a DNS weight, which the placement hook and the health hook both return.
pub(crate) fn read_weight(value: &Value) -> Result<u8, String> {
    match value.as_f64() {
        Some(weight) if weight.fract() == 0.0 && (0.0..=255.0).contains(&weight) => Ok(weight as u8),
        Some(_) => Err(format!("the result must be a whole number from 0 to 255, not {value}")),
        None => Err(format!("the result must be a whole number from 0 to 255, not {}", type_name(value))),
    }
}

/// Reads the result of an expression that decides whether something applies.
pub(crate) fn read_bool(value: &Value) -> Result<bool, String> {
    value.as_bool().ok_or_else(|| format!("the result must be a boolean, not {}", type_name(value)))
}
