//! A compiled expression, and its evaluation once or over a fleet.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::Ordering;

use cel_interpreter::ExecutionError;
use cel_interpreter::common::types::CelBool;
use cel_interpreter::common::value::CowVal;
use cel_interpreter::context::VariableResolver;
use pilotage_crds::CelVariable;
use pilotage_model::text::{printable, truncate};
use pilotage_planner::evaluator::{
    Answers, CompileError, Expression, Failure, FailureKind, FalseTerm, Meter, Variables,
};
use pilotage_planner::fleet::{Field, Fleet, FleetView};
use serde_json::Value;

use super::check::Reads;
use super::compile::{Compiled, Dialect, Request, compile};
use super::errors::describe;
use super::groups::Groups;
use super::mentions::Mentions;
use super::meter::{self, Session};
use super::paths::Path;
use super::rewrite::{MARK, Rewritten};
use super::shown_values::ShownValues;
use super::values::{Map, charge_use, from_input};
use super::{Limits, runtime, terms};

/// The most fields that clusters are grouped by. With more, few clusters are alike, and the columns are not worth
/// building.
const MAX_COLUMNS: usize = 16;
/// The cost of one cluster's cell in a column. It is charged even if the column is cached, so that costs are
/// deterministic.
const CELL_COST: u64 = 60;
/// The cost of formatting an error.
const ERROR_COST: u64 = 1_000;
/// An explanation cuts a term to this size.
const MAX_TERM_BYTES: usize = 160;

pub(super) struct Program {
    rewritten: Rewritten,
    /// What the expression reads, or `None` if its names were not checked.
    reads: Option<Reads>,
    mentions: Mentions,
    dialect: Dialect,
    limits: Limits,
    source: Box<str>,
    variables: Box<[CelVariable]>,
    /// The terms that `&&` joins. They are compiled when the first explanation is asked for, which a hub never does.
    terms: OnceLock<Vec<Program>>,
}

impl Program {
    pub(super) fn compile(request: &Request<'_>, limits: &Limits) -> Result<Self, CompileError> {
        let Compiled { rewritten, reads, mentions } = compile(request, limits)?;
        Ok(Self {
            rewritten,
            reads,
            mentions,
            dialect: request.dialect,
            limits: limits.clone(),
            source: request.text.into(),
            variables: request.variables.into(),
            terms: OnceLock::new(),
        })
    }

    /// The fields to group clusters by, or `None` if grouping is impossible or not worthwhile.
    fn columns(&self) -> Option<Vec<Field<'_>>> {
        let mut fields = self.cluster_fields().filter(|fields| !fields.contains(&Field::Name))?;
        fields.dedup();
        (fields.len() <= MAX_COLUMNS).then_some(fields)
    }

    fn terms(&self, variables: &Variables<'_>) -> &[Self] {
        self.terms.get_or_init(|| {
            let names: Vec<&str> = variables.iter().map(|(name, _)| *name).chain(["cluster"]).collect();
            let compile = |text: &String| {
                let (dialect, variables) = (self.dialect, &*self.variables);
                let request = Request { text, dialect, names: Some(&names), variables, types: None, coverage: None };
                Self::compile(&request, &self.limits).ok()
            };
            terms::split(&self.source).iter().filter_map(compile).collect()
        })
    }

    /// Moves the clusters for which this term is false from `clusters` to `found`.
    fn take_false(
        &self,
        variables: &Variables<'_>,
        fleet: &FleetView,
        clusters: &mut Vec<u32>,
        found: &mut Vec<FalseTerm>,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let Answers { outcomes, of_cluster } = self.eval_each(variables, fleet, clusters, meter)?;
        let mut is_false = of_cluster.iter().map(|index| outcomes[*index as usize] == Ok(Value::Bool(false)));
        let rejected: Vec<u32> = clusters.extract_if(.., |_| is_false.next() == Some(true)).collect();
        let Some(reads) = &self.reads else { return Ok(()) };
        if rejected.is_empty() {
            return Ok(());
        }
        let term = truncate(&printable(&self.source), MAX_TERM_BYTES);
        let mut session = Session::new(&self.limits, meter);
        let shown = session.run(|| ShownValues::new(&reads.paths, variables))?;
        for cluster in rejected {
            let values = session.run(|| shown.for_cluster(fleet, cluster))?;
            found.push(FalseTerm { cluster, term: term.clone(), values });
        }
        Ok(())
    }

    fn run(&self, scope: &Scope<'_>, error_formatter: &mut ErrorFormatter<'_>) -> Result<Value, String> {
        meter::spend(self.rewritten.cost);
        runtime::run(&self.rewritten, scope).map_err(|error| error_formatter.format(&error))
    }

    fn error_formatter<'a>(&'a self, variables: &'a Variables<'a>, fleet: Option<&'a Fleet>) -> ErrorFormatter<'a> {
        ErrorFormatter { reads: self.reads.as_ref(), variables, fleet, hints: BTreeMap::new() }
    }
}

impl Expression for Program {
    fn eval(&self, variables: &Variables<'_>, meter: &mut Meter) -> Result<Value, Failure> {
        let scope = Scope { program: self, variables, cluster: None };
        let outcome =
            Session::new(&self.limits, meter).run(|| self.run(&scope, &mut self.error_formatter(variables, None)))?;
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
            None => Groups::singletons(clusters),
        };
        let mut error_formatter = self.error_formatter(variables, Some(fleet.fleet()));
        let mut outcomes = Vec::with_capacity(groups.representatives.len());
        for index in groups.representatives {
            let cluster = Map::cluster(fleet, index);
            let scope = Scope { program: self, variables, cluster: Some(cluster) };
            outcomes.push(session.run(|| self.run(&scope, &mut error_formatter))?);
        }
        Ok(Answers { outcomes, of_cluster: groups.of_cluster })
    }

    fn why_false(
        &self,
        variables: &Variables<'_>,
        fleet: &FleetView,
        clusters: &[u32],
        meter: &mut Meter,
    ) -> Vec<FalseTerm> {
        let (mut left, mut found) = (clusters.to_vec(), Vec::new());
        for term in self.terms(variables) {
            if left.is_empty() || term.take_false(variables, fleet, &mut left, &mut found, meter).is_err() {
                break;
            }
        }
        found
    }

    fn cluster_fields(&self) -> Option<Vec<Field<'_>>> {
        self.reads.as_ref()?.paths.iter().filter(|path| path.variable == "cluster").map(Path::field).collect()
    }

    fn names(&self, field: &str) -> bool {
        self.mentions.words.contains(field)
    }

    fn property_keys(&self) -> Option<Vec<&str>> {
        let Mentions { property_keys, reads_all_properties, .. } = &self.mentions;
        (!reads_all_properties).then(|| property_keys.iter().map(String::as_str).collect())
    }
}

/// The variables of one evaluation.
struct Scope<'a> {
    program: &'a Program,
    variables: &'a Variables<'a>,
    cluster: Option<Map<'a>>,
}

impl VariableResolver for Scope<'_> {
    fn resolve<'b>(&'b self, name: &str) -> Option<CowVal<'b, 'b>> {
        let Rewritten { constants, marks, .. } = &self.program.rewritten;
        if let Some(index) = name.strip_prefix(MARK) {
            marks.get(index.parse::<usize>().ok()?)?.store(true, Ordering::Relaxed);
            return Some(CowVal::owned(CelBool::from(true)));
        }
        if let Some(index) = name.strip_prefix('@') {
            return Some(CowVal::Borrowed(constants.get(index.parse::<usize>().ok()?)?.as_ref()));
        }
        if let (Some(cluster), "cluster") = (&self.cluster, name) {
            return Some(CowVal::Borrowed(cluster));
        }
        let value = from_input(name, lookup(self.variables, name)?, self.program.dialect);
        charge_use(value.as_ref());
        Some(CowVal::Owned(value))
    }
}

fn lookup<'a>(variables: &Variables<'a>, name: &str) -> Option<&'a Value> {
    variables.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
}

/// Formats the errors of one session, with suggestions for missing keys.
struct ErrorFormatter<'a> {
    reads: Option<&'a Reads>,
    variables: &'a Variables<'a>,
    fleet: Option<&'a Fleet>,
    /// The suggestion for each missing key, so that it is computed only once.
    hints: BTreeMap<&'a str, String>,
}

impl ErrorFormatter<'_> {
    fn format(&mut self, error: &ExecutionError) -> String {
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
