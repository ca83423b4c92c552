//! A compiled expression, and its evaluation once or over a fleet.

use std::collections::BTreeMap;

use cel_interpreter::ExecutionError;
use cel_interpreter::common::value::CowVal;
use cel_interpreter::context::VariableResolver;
use pilotage_planner::evaluator::{Answers, CompileError, Expression, Failure, FailureKind, Meter, Variables};
use pilotage_planner::fleet::{Field, Fleet, FleetView};
use serde_json::Value;

use super::check::{Reads, check};
use super::errors::describe;
use super::groups::Groups;
use super::meter::{self, Session};
use super::parse::{at, parse};
use super::paths::Path;
use super::rewrite::{Rewritten, rewrite};
use super::values::{Boxed, Dates, Map, from_json, touch};
use super::{Limits, runtime};

/// With more fields than this, few clusters look alike and the columns are not worth building.
const MAX_COLUMNS: usize = 16;
/// The cost of one cluster's cell in a column, as if the fleet had to build it.
const CELL_COST: u64 = 60;
/// The cost of wording an error.
const ERROR_COST: u64 = 1_000;

pub(super) struct Program {
    rewritten: Rewritten,
    /// Absent if names were not checked.
    reads: Option<Reads>,
    limits: Limits,
}

impl Program {
    /// Compiles `source`. With no `variables`, its names are not checked.
    pub(super) fn compile(source: &str, variables: Option<&[&str]>, limits: &Limits) -> Result<Self, CompileError> {
        let compile = || {
            let (tree, places) = parse(source, limits)?;
            let reads = variables.map(|variables| check(&tree, &places, variables)).transpose()?;
            let rewritten = rewrite(&tree).map_err(|(id, problem)| {
                at(source, places.offset_for(id).map_or(0, |(start, _)| start as usize), &problem)
            })?;
            Ok(Self { rewritten, reads, limits: limits.clone() })
        };
        // Constants are built now, regular expressions among them, within the limits of one evaluation.
        let for_constants = Limits { decision_cost: u64::MAX, ..limits.clone() };
        let compiled = Session::new(&for_constants, &mut Meter::default()).run(compile);
        compiled.unwrap_or_else(|failure| Err(CompileError { message: failure.message }))
    }

    /// The columns that settle the result, if a few do.
    fn columns(&self) -> Option<Vec<Field<'_>>> {
        let mut fields = self.cluster_fields().filter(|fields| !fields.contains(&Field::Name))?;
        fields.dedup();
        (fields.len() <= MAX_COLUMNS).then_some(fields)
    }

    fn run(&self, scope: &Scope<'_>, wording: &mut Wording<'_>) -> Result<Value, String> {
        meter::spend(self.rewritten.cost);
        runtime::run(&self.rewritten.tree, scope).map_err(|error| wording.of(&error))
    }

    fn wording<'a>(&'a self, variables: &'a Variables<'a>, fleet: Option<&'a Fleet>) -> Wording<'a> {
        Wording { reads: self.reads.as_ref(), variables, fleet, hints: BTreeMap::new() }
    }
}

impl Expression for Program {
    fn eval(&self, variables: &Variables<'_>, meter: &mut Meter) -> Result<Value, Failure> {
        let scope = Scope { constants: &self.rewritten.constants, variables, cluster: None };
        let outcome = Session::new(&self.limits, meter).run(|| self.run(&scope, &mut self.wording(variables, None)))?;
        outcome.map_err(|message| Failure::new(FailureKind::Error, message))
    }

    fn eval_each(
        &self,
        variables: &Variables<'_>,
        fleet: &FleetView,
        clusters: &[u32],
        meter: &mut Meter,
    ) -> Result<Answers, Failure> {
        let rows = fleet.fleet().clusters();
        let mut session = Session::new(&self.limits, meter);
        let groups = match self.columns() {
            Some(fields) => {
                session.run(|| meter::spend_each(fields.len() * rows.len(), CELL_COST))?;
                Groups::by(&fields, fleet, clusters)
            }
            None => Groups::singles(clusters),
        };
        let mut wording = self.wording(variables, Some(fleet.fleet()));
        let mut outcomes = Vec::with_capacity(groups.firsts.len());
        for index in groups.firsts {
            let cluster = Map::cluster(&rows[index as usize], fleet.is_placed(index));
            let scope = Scope { constants: &self.rewritten.constants, variables, cluster: Some(cluster) };
            outcomes.push(session.run(|| self.run(&scope, &mut wording))?);
        }
        Ok(Answers { outcomes, of_cluster: groups.of_cluster })
    }

    fn cluster_fields(&self) -> Option<Vec<Field<'_>>> {
        self.reads.as_ref()?.of_cluster.iter().map(Path::field).collect()
    }
}

/// The variables of one evaluation.
struct Scope<'a> {
    constants: &'a [Boxed<'static>],
    variables: &'a Variables<'a>,
    cluster: Option<Map<'a>>,
}

impl VariableResolver for Scope<'_> {
    fn resolve<'b>(&'b self, name: &str) -> Option<CowVal<'b, 'b>> {
        if let Some(index) = name.strip_prefix('@') {
            return Some(CowVal::Borrowed(self.constants.get(index.parse::<usize>().ok()?)?.as_ref()));
        }
        if let (Some(cluster), "cluster") = (&self.cluster, name) {
            return Some(CowVal::Borrowed(cluster));
        }
        let value = from_json(lookup(self.variables, name)?, Dates::of_variable(name));
        touch(value.as_ref());
        Some(CowVal::Owned(value))
    }
}

fn lookup<'a>(variables: &Variables<'a>, name: &str) -> Option<&'a Value> {
    variables.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
}

/// Words the errors of one call.
struct Wording<'a> {
    reads: Option<&'a Reads>,
    variables: &'a Variables<'a>,
    fleet: Option<&'a Fleet>,
    /// The suggestion for each key that has been missed.
    hints: BTreeMap<&'a str, String>,
}

impl Wording<'_> {
    fn of(&mut self, error: &ExecutionError) -> String {
        meter::spend(ERROR_COST);
        let mut message = describe(error);
        if let ExecutionError::NoSuchKey(missed) = error
            && let Some((quoted, maps)) = self.reads.and_then(|reads| reads.keys.get_key_value(missed.as_str()))
        {
            let key = &quoted[1..quoted.len() - 1];
            let suggest = |map: &Path| match self.fleet {
                Some(fleet) if map.variable == "cluster" => Some(map.suggest_label(key, fleet)),
                _ => Some(map.suggest(key, lookup(self.variables, &map.variable)?)),
            };
            let hint = || maps.iter().filter_map(suggest).find(|hint| !hint.is_empty()).unwrap_or_default();
            message.push_str(self.hints.entry(quoted).or_insert_with(hint));
        }
        meter::retain(message.len());
        message
    }
}
