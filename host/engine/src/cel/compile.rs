//! Takes an expression, and the policy's variables that it reads, from source to trees that are ready to run.

use std::collections::BTreeSet;

use pilotage_crds::CelVariable;
use pilotage_planner::evaluator::{CompileError, Meter, Source};

use super::Limits;
use super::check::{Reads, check};
use super::coverage::{Coverage, Recorder};
use super::desugar::desugar;
use super::mentions::Mentions;
use super::meter::Session;
use super::parse::{Parsed, parse};
use super::rewrite::{Rewriter, Rewritten};
use super::types::check_types;

/// By which rules an expression is compiled and run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// The CEL specification's.
    Standard,
    /// A policy's: ints and doubles mix in arithmetic, and the inputs that are times are typed. The type checker decides
    /// where mixing is allowed.
    Policy,
}

/// What to compile.
pub(super) struct Request<'a> {
    pub(super) text: &'a str,
    pub(super) dialect: Dialect,
    /// The inputs that may be read, or `None` to leave unknown names to the evaluation.
    pub(super) names: Option<&'a [&'a str]>,
    pub(super) variables: &'a [CelVariable],
    /// What to check the types against.
    pub(super) types: Option<&'a Source<'a>>,
    pub(super) coverage: Option<&'a Coverage>,
}

pub(super) struct Compiled {
    pub(super) rewritten: Rewritten,
    /// What the expression reads, or `None` if its names were not checked.
    pub(super) reads: Option<Reads>,
    pub(super) mentions: Mentions,
}

/// The expression or one of the variables, parsed.
pub(super) struct Unit {
    pub(super) parsed: Parsed,
    /// The variable's index, or `None` for the expression.
    pub(super) variable: Option<usize>,
    /// The variables that it reads itself.
    needs: BTreeSet<usize>,
    reads: Reads,
}

impl Unit {
    pub(super) fn locate(&self, error: CompileError) -> CompileError {
        CompileError { variable: self.variable, ..error }
    }
}

pub(super) fn compile(request: &Request<'_>, limits: &Limits) -> Result<Compiled, CompileError> {
    let sources = request.variables.iter().enumerate().map(|(index, variable)| (Some(index), &*variable.expression));
    let read = |(variable, text)| {
        within(limits, || read_unit(request, variable, text, limits))
            .map_err(|error| CompileError { variable, ..error })
    };
    let mut units: Vec<Unit> = sources.chain([(None, request.text)]).map(read).collect::<Result<_, _>>()?;
    let mut needed = BTreeSet::<usize>::new();
    for unit in units.iter().rev() {
        if unit.variable.is_none_or(|index| needed.contains(&index)) {
            needed.extend(&unit.needs);
        }
    }
    units.retain(|unit| unit.variable.is_none_or(|index| needed.contains(&index)));
    // A variable is checked only with the expressions that read it, because another may have the guard that it needs.
    if let Some(source) = request.types {
        // Whether a policy is well typed must not depend on how small a budget its evaluations have.
        within(&Limits::default(), || check_types(&mut units, source))?;
    }

    // Constants are built now, regular expressions among them, within the limits of one evaluation.
    let rewritten = within(limits, || {
        let mut rewriter = Rewriter::new(request.dialect);
        for unit in &units {
            rewriter.add(unit, recorder(request, unit)).map_err(|error| unit.locate(error))?;
        }
        Ok(rewriter.finish())
    })?;
    let (mut reads, mut mentions) = (Reads::default(), Mentions::default());
    for unit in units {
        mentions.add(&unit.parsed.tree);
        reads.merge(unit.reads);
    }
    Ok(Compiled { rewritten, reads: request.names.map(|_| reads), mentions })
}

fn read_unit(
    request: &Request<'_>,
    variable: Option<usize>,
    text: &str,
    limits: &Limits,
) -> Result<Unit, CompileError> {
    let mut parsed = parse(text, limits)?;
    let Some(names) = request.names else {
        return Ok(Unit { parsed, variable, needs: BTreeSet::new(), reads: Reads::default() });
    };
    let declared: Vec<&str> = request.variables.iter().map(|variable| variable.name.as_str()).collect();
    let needs = desugar(&mut parsed, &declared, variable.unwrap_or(declared.len()))?;
    Ok(Unit { reads: check(&parsed, names, request.dialect)?, parsed, variable, needs })
}

fn recorder<'a>(request: &Request<'a>, unit: &Unit) -> Option<Recorder<'a>> {
    let (coverage, source) = request.coverage.zip(request.types)?;
    let field = unit.variable.map_or_else(|| source.field.to_owned(), CompileError::field_of_variable);
    Some(Recorder { coverage, policy: source.policy, field })
}

fn within<T>(limits: &Limits, work: impl FnOnce() -> Result<T, CompileError>) -> Result<T, CompileError> {
    let one_evaluation = Limits { decision_cost: u64::MAX, ..limits.clone() };
    let result = Session::new(&one_evaluation, &mut Meter::default()).run(work);
    result.unwrap_or_else(|failure| Err(CompileError::new(failure.message)))
}
