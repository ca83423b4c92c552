//! Metered, deterministic CEL.
//!
//! ```text
//! source ─ parse, desugar ─► tree ─ check names, check types ─► tree ─ rewrite ─► program ─ interpreter ─► JSON
//! ```
//!
//! The interpreter is the cel crate's, and has no limits of its own. They come from three rules, all of which must stay true:
//!
//! - The rewritten tree charges for its nodes, and for each iteration of a loop.
//! - Every list and map is one of ours (`values`). Those are ordered, are cheap to copy, and charge for each element
//!   that they yield.
//! - No function runs unless `functions` has a cost rule for it.

mod check;
mod compile;
mod coverage;
mod desugar;
mod errors;
mod functions;
mod groups;
mod macros;
mod mentions;
mod meter;
mod parse;
mod paths;
mod program;
mod rewrite;
mod runtime;
mod shown_values;
mod terms;
mod tree;
mod types;
mod values;

use std::sync::Arc;

use pilotage_planner::evaluator::{CompileError, Evaluator, Expression, Failure, Meter, Source, Variables};
use serde_json::Value;

use self::compile::{Dialect, Request};
pub use self::coverage::{Branch, Coverage};
pub use self::parse::pointing_at;
use self::program::Program;

/// The limits on an expression. A unit of cost is about a nanosecond of optimised code.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The length of the source (`--max-expression-bytes`).
    pub expression_bytes: usize,
    /// How deep brackets, or a chain of operators and calls, may go (`--max-expression-nesting`).
    pub nesting: usize,
    /// The cost of one evaluation (`--cel-evaluation-budget`).
    pub evaluation_cost: u64,
    /// The cost of all evaluations that share a [`Meter`] (`--cel-decision-budget`).
    pub decision_cost: u64,
    /// The size of all values that one evaluation makes (`--cel-memory`).
    pub memory_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            expression_bytes: 10 << 10,
            nesting: 64,
            evaluation_cost: 300_000_000,
            decision_cost: 2_000_000_000,
            memory_bytes: 64 << 20,
        }
    }
}

/// Why [`Cel::eval_once`] gave no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvalError {
    /// The expression does not compile.
    #[error(transparent)]
    Compile(#[from] CompileError),
    /// The expression compiled, but then failed or ran out of budget.
    #[error(transparent)]
    Run(#[from] Failure),
}

/// The CEL compiler.
#[derive(Clone, Debug)]
pub struct Cel {
    limits: Limits,
    coverage: Option<Arc<Coverage>>,
}

impl Cel {
    /// A compiler whose expressions run within `limits`.
    pub fn new(limits: Limits) -> Self {
        Self { limits, coverage: None }
    }

    /// A compiler whose policies also record in `coverage` which of their branches run.
    pub fn recording(&self, coverage: Arc<Coverage>) -> Self {
        Self { limits: self.limits.clone(), coverage: Some(coverage) }
    }

    /// Compiles and evaluates `source` as the CEL specification says, with a budget of its own.
    ///
    /// Without `check_names`, an unknown name is an error only if evaluation depends on it.
    pub fn eval_once(&self, source: &str, variables: &Variables<'_>, check_names: bool) -> Result<Value, EvalError> {
        let names: Vec<&str> = variables.iter().map(|(name, _)| *name).collect();
        let names = check_names.then_some(&*names);
        let request =
            Request { text: source, dialect: Dialect::Standard, names, variables: &[], types: None, coverage: None };
        let program = Program::compile(&request, &self.limits)?;
        Ok(program.eval(variables, &mut Meter::default())?)
    }
}

impl Evaluator for Cel {
    fn compile(&self, source: &Source<'_>) -> Result<Arc<dyn Expression>, CompileError> {
        let names: Vec<&str> = source.inputs.iter().map(|(name, _)| *name).chain(["params"]).collect();
        let request = Request {
            text: source.text,
            dialect: Dialect::Policy,
            names: Some(&names),
            variables: source.variables,
            types: Some(source),
            coverage: self.coverage.as_deref(),
        };
        Ok(Arc::new(Program::compile(&request, &self.limits)?))
    }
}
