//! Compiles a policy's CEL, and says what it can read.

use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::{Body, Params, Policy, Rule};
use crate::evaluator::{CompileError, Evaluator, Expression, ResultKind, Source};
use crate::hold::{Blocker, Hold};
use crate::problem::{Problem, ProblemExt};
use crate::shape::Shape;

/// One CEL field of a policy. It is compiled on first use, so that this happens on a thread that runs tenants' code.
pub(crate) struct Cel {
    pub(crate) field: &'static str,
    result: ResultKind,
    source: String,
    compiled: OnceLock<Result<Arc<dyn Expression>, CompileError>>,
}

impl Cel {
    pub(super) fn new(field: &'static str, result: ResultKind, source: String) -> Self {
        Self { field, result, source, compiled: OnceLock::new() }
    }
}

impl Policy {
    /// Returns everything that is wrong with the policy itself. This compiles its CEL.
    pub fn check(&self, evaluator: &dyn Evaluator) -> Vec<Problem> {
        let mut problems = match &self.body {
            Ok(body) => body.rule.expressions().iter().filter_map(|cel| self.compiled(cel, evaluator).err()).collect(),
            Err(problems) => problems.clone(),
        };
        // A mistake in a variable is found once for each expression.
        problems.dedup();
        problems
    }

    /// Fails unless all of the policy's CEL compiles, even the expressions that this decision would not run.
    pub(crate) fn ensure_valid(&self, evaluator: &dyn Evaluator) -> Result<(), Blocker> {
        let first = self.check(evaluator).into_iter().next();
        first.map_or(Ok(()), |problem| Err(Blocker::held(Hold::INVALID_POLICY, problem)))
    }

    /// Checks the types again, now that `params` has the entries from ConfigMaps, whose digest is given.
    pub(crate) fn check_with(&self, digest: &str, params: &Value, evaluator: &dyn Evaluator) -> Result<(), Blocker> {
        let body = self.body()?;
        let known = body.checked.lock().clone().filter(|(checked, _)| checked == digest);
        let (_, problem) = known.unwrap_or_else(|| {
            let mut expressions = body.rule.expressions().into_iter();
            let problem = expressions
                .find_map(|cel| Some(self.problem(cel, &self.compile(body, cel, Some(params), evaluator).err()?)));
            body.checked.lock().insert((digest.to_owned(), problem)).clone()
        });
        problem.map_or(Ok(()), |problem| Err(Blocker::held(Hold::INVALID_PARAMS, problem)))
    }

    /// One of the policy's own expressions, compiled.
    pub(crate) fn compiled<'a>(&self, cel: &'a Cel, evaluator: &dyn Evaluator) -> Result<&'a dyn Expression, Problem> {
        let body = self.body.as_ref().map_err(|problems| problems[0].clone())?;
        let compile = || {
            // `params` that are too large to parse hold the gateway when the hook runs.
            let params = body.params.parse(&self.id, &mut { Params::BUDGET }).ok();
            self.compile(body, cel, params.as_ref(), evaluator)
        };
        cel.compiled.get_or_init(compile).as_deref().map_err(|error| self.problem(cel, error))
    }

    fn compile(
        &self,
        body: &Body,
        cel: &Cel,
        params: Option<&Value>,
        evaluator: &dyn Evaluator,
    ) -> Result<Arc<dyn Expression>, CompileError> {
        let hook = body.rule.hook().expect("only a rule with a hook has expressions");
        let mut inputs = hook.inputs(if let Rule::Transform(rule) = &body.rule { &rule.kinds } else { &[] });
        inputs.extend(body.tick.map(|_| ("now", Shape::Timestamp)));
        let sources = body.params.sources().iter().map(|source| source.name.as_str());
        let source = Source {
            policy: &self.id.to_string(),
            field: cel.field,
            variables: &body.variables,
            params,
            unread_params: sources.filter(|name| params.is_some_and(|params| params.get(name).is_none())).collect(),
            result: cel.result,
            ..Source::new(hook, &cel.source, inputs)
        };
        evaluator.compile(&source)
    }

    fn problem(&self, cel: &Cel, error: &CompileError) -> Problem {
        self.id
            .error(error.variable.map_or_else(|| cel.field.to_owned(), CompileError::field_of_variable), &error.message)
    }

    fn valid_expressions(&self, evaluator: &dyn Evaluator) -> Vec<&dyn Expression> {
        let all = self.body.iter().flat_map(|body| body.rule.expressions());
        all.filter_map(|cel| self.compiled(cel, evaluator).ok()).collect()
    }

    /// Whether the policy's code may read a field with this name. A plugin may read any.
    pub(crate) fn may_read(&self, field: &str, evaluator: &dyn Evaluator) -> bool {
        self.plugin().is_some() || self.valid_expressions(evaluator).iter().any(|expression| expression.names(field))
    }

    /// The keys of the properties that the policy's code may read, or `None` if it may read any.
    pub(crate) fn property_keys(&self, evaluator: &dyn Evaluator) -> Option<Vec<&str>> {
        let keys = self.valid_expressions(evaluator).into_iter().map(Expression::property_keys);
        let keys: Vec<Vec<&str>> = keys.collect::<Option<_>>()?;
        self.plugin().is_none().then(|| keys.concat())
    }
}
