//! Runs the cases of PolicyTest files through the planner.
//!
//! Users keep these files, so the fields of a version never change their meaning. No case passes by being skipped: an
//! unknown field, a name that matches nothing and an expectation that checks nothing are all errors.

mod expect;
mod field;
mod inputs;

mod of_snapshot;
mod schema;
mod shorthand;
mod steps;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use pilotage_crds::ObjectId;
use pilotage_engine::cel::{Branch, Coverage};
use pilotage_planner::{Detail, Effect};
use serde::Serialize;

use self::expect::Actual;
use self::field::{Field, TestResult};
use self::inputs::{CaseInputs, INPUTS};
pub use self::schema::schema;
use crate::finding::Finding;
use crate::manifests::{self, Document};
use crate::preview::Preview;
use crate::simulator::Simulator;

const GROUP: &str = "test.pilotage.dev/";
pub(crate) const API_VERSION: &str = "test.pilotage.dev/v1";
/// The `kind` of a test file.
pub const KIND: &str = "PolicyTest";

/// Whether a case passed.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CaseStatus {
    /// Every expectation was met.
    Passed,
    /// An expectation was not met, or there was no case to run.
    Failed,
    /// The case could not be run, because of a mistake in its file or its inputs.
    Invalid,
}

/// The result of one case. A file or path with no case that can be run also gets one.
#[derive(Serialize)]
pub struct CaseResult {
    /// The test file, or the path in which no test was found.
    pub file: String,
    /// The line at which the case starts, or the line of the mistake in an invalid file.
    pub line: Option<usize>,
    /// The name of the case.
    pub name: String,
    /// Whether the case passed.
    pub result: CaseStatus,
    /// Why the case did not pass. Empty if it did.
    pub message: String,
    /// How long the case took.
    #[serde(skip)]
    pub time: Duration,
}

/// The results of all the test files.
pub struct TestRun {
    /// The results, in the order in which the cases ran. This is never empty, because running no case is a failure.
    pub results: Vec<CaseResult>,
    /// The policies that were among the inputs, but had no effect in any case.
    pub untested_policies: Vec<ObjectId>,
    /// The branches of the other policies' CEL that ran in no case.
    pub unreached_branches: Vec<Branch>,
}

/// Runs the test files in `paths`, but only the cases that have `filter` in their name.
pub fn run(simulator: &Simulator, paths: &[PathBuf], filter: &str) -> TestRun {
    let coverage = Arc::<Coverage>::default();
    let mut runner = Runner {
        simulator: simulator.recording(coverage.clone()),
        filter,
        results: Vec::new(),
        policies: BTreeMap::new(),
    };
    for path in paths {
        runner.run_path(path);
    }
    if runner.results.is_empty() {
        runner.record_no_tests("--run", format!("no case has {filter:?} in its name"));
    }
    runner.policies.retain(|_, has_effect| !*has_effect);
    let untested: BTreeSet<String> = runner.policies.keys().map(ToString::to_string).collect();
    let unreached =
        coverage.branches().into_iter().filter(|(branch, has_run)| !has_run && !untested.contains(&branch.policy));
    TestRun {
        results: runner.results,
        untested_policies: runner.policies.into_keys().collect(),
        unreached_branches: unreached.map(|(branch, _)| branch).collect(),
    }
}

struct Runner<'a> {
    simulator: Arc<Simulator>,
    filter: &'a str,
    results: Vec<CaseResult>,
    /// Every policy in the inputs of any case, and whether it had an effect in at least one case.
    policies: BTreeMap<ObjectId, bool>,
}

/// Whether the file has a name such as `gold.test.yaml`.
fn is_test_file(path: &Path) -> bool {
    path.file_stem().map(Path::new).and_then(Path::extension).is_some_and(|it| it.eq_ignore_ascii_case("test"))
}

/// Whether a document is meant as a test. The API group or the kind alone is enough, so that a typo in the other is
/// reported. The file name alone is not enough, because the manifests of a test environment may be named that way.
fn is_meant_as_test(document: &Document) -> bool {
    let (value, file) = (document.value(), &document.file);
    value["apiVersion"].as_str().is_some_and(|version| version.starts_with(GROUP))
        || value["kind"] == KIND
        || (is_test_file(file.as_ref()) && value.get("cases").is_some())
}

/// The steps of a case, or none if it has an `expect` of its own.
fn read_steps<'a>(case: &Field<'a>) -> TestResult<Vec<Field<'a>>> {
    let Some(list) = case.get("steps") else { return case.require("expect").map(|_| Vec::new()) };
    if let Some(expect) = case.get("expect") {
        return Err(expect.error("a case with steps has no expect of its own; move this into a step"));
    }
    let steps = list.items()?;
    for step in &steps {
        step.fields(&[&["after", "expect"], &INPUTS[..]].concat())?;
    }
    // Earlier steps may only set the scene, but a last step that expects nothing would be run in vain.
    steps.last().ok_or_else(|| list.error("checks nothing; give a step"))?.require("expect")?;
    Ok(steps)
}

impl Runner<'_> {
    fn run_path(&mut self, path: &Path) {
        let read = manifests::read(&[path.into()], &self.simulator.limits);
        // A folder may contain other files that are not valid YAML, such as a chart's templates. Ignore their errors.
        let matters = |file: &Path| read.limit_exceeded || file == path || is_test_file(file) || file.is_dir();
        let errors: Vec<_> = read.errors.into_iter().filter(|error| matters(error.file.as_ref())).collect();
        let tests: Vec<_> = read.documents.into_iter().filter(is_meant_as_test).collect();
        if tests.is_empty() && errors.is_empty() {
            let message = format!("no test is found here; a test is a file NAME.test.yaml of kind {KIND}");
            self.record_no_tests(&path.display().to_string(), message);
        }
        for error in errors {
            self.record_invalid(error.file.clone(), &error.into());
        }
        for test in &tests {
            if let Err(finding) = self.run_test(&Field::root(test)) {
                self.record_invalid(test.file.clone(), &finding);
            }
        }
    }

    fn record_no_tests(&mut self, place: &str, message: String) {
        let (file, name) = (place.to_owned(), "has tests".to_owned());
        self.results.push(CaseResult {
            file,
            line: None,
            name,
            result: CaseStatus::Failed,
            message,
            time: Duration::ZERO,
        });
    }

    fn record_invalid(&mut self, file: String, finding: &Finding) {
        let (line, name, message) = (finding.line, "can be read".to_owned(), finding.to_string());
        self.results.push(CaseResult { file, line, name, result: CaseStatus::Invalid, message, time: Duration::ZERO });
    }

    fn run_test(&mut self, test: &Field<'_>) -> TestResult<()> {
        test.entries()?;
        for (key, wanted) in [("apiVersion", API_VERSION), ("kind", KIND)] {
            let field = test.require(key)?;
            if field.text()? != wanted {
                let hint =
                    if field.text()?.starts_with(GROUP) { "; a later version needs a later pilotage" } else { "" };
                return Err(field.error(format!("must be {wanted}{hint}")));
            }
        }
        test.fields(&[&["apiVersion", "kind", "cases"], &INPUTS[..]].concat())?;
        let (list, mut names) = (test.require("cases")?, BTreeSet::new());
        let mut cases = Vec::new();
        for case in list.items()? {
            case.fields(&[&["name", "expect", "steps"], &INPUTS[..]].concat())?;
            let (name, steps) = (case.require("name")?, read_steps(&case)?);
            if !names.insert(name.text()?) {
                return Err(name.error("an earlier case has this name; give each its own"));
            }
            cases.push((name.text()?, case, steps));
        }
        if cases.is_empty() {
            self.record_no_tests(&test.document.file, "no test is found here: cases is empty".to_owned());
        }
        let shared_inputs = CaseInputs::default().with(test, &self.simulator)?;
        let filter = self.filter;
        for (name, case, steps) in cases.iter().filter(|(name, ..)| name.contains(filter)) {
            let began = Instant::now();
            let (result, message) = match self.run_case(&shared_inputs, case, steps) {
                Ok(None) => (CaseStatus::Passed, String::new()),
                Ok(Some(mismatch)) => (CaseStatus::Failed, mismatch),
                Err(finding) => (CaseStatus::Invalid, finding.to_string()),
            };
            let (file, line, name) = (test.document.file.clone(), Some(case.line()), (*name).to_owned());
            self.results.push(CaseResult { file, line, name, result, message, time: began.elapsed() });
        }
        Ok(())
    }

    /// Runs one case. Returns the failure message, or `None` if the case passes.
    fn run_case<'a>(
        &mut self,
        shared_inputs: &CaseInputs<'a>,
        case: &Field<'a>,
        steps: &[Field<'a>],
    ) -> TestResult<Option<String>> {
        let mut inputs = shared_inputs.clone().with(case, &self.simulator)?;
        if steps.is_empty() {
            return Ok(self.run_step(shared_inputs, &inputs, case)?.1);
        }
        for (number, step) in (1..).zip(steps) {
            let own = inputs.clone().with(step, &self.simulator)?;
            let (preview, failure) = self.run_step(&inputs, &own, step)?;
            if let Some(failure) = failure {
                return Ok(Some(format!("in step {number}, {failure}")));
            }
            inputs = own.after(&preview);
        }
        Ok(None)
    }

    /// Runs a case without steps, or one step. `before` are the inputs without its own. Returns the plan, and the
    /// failure message if an expectation is not met.
    fn run_step<'a>(
        &mut self,
        before: &CaseInputs<'a>,
        inputs: &CaseInputs<'a>,
        case: &Field<'a>,
    ) -> TestResult<(Preview, Option<String>)> {
        let (simulation, gateway) = inputs.simulation(case, &self.simulator)?;
        let preview =
            simulation.preview(&gateway, Detail::Explain).map_err(|error| case.error(format!("{error:#}")))?;
        let mut preview =
            preview.ok_or_else(|| case.error(format!("the Gateway {gateway} is not the hub's; check its class")))?;
        // The stages are those of the change that the case or the step makes.
        if case.get("expect").is_some_and(|expect| expect.get("stages").is_some()) {
            let (before, _) = before.simulation(case, &self.simulator)?;
            let changed = before
                .preview_settled(&gateway, None)
                .and_then(|old| simulation.preview_settled(&gateway, old.as_ref()));
            let changed = changed.map_err(|error| case.error(format!("{error:#}")))?;
            preview.stages = changed.map(|changed| changed.stages).unwrap_or_default();
        }
        let findings = simulation
            .findings(std::slice::from_ref(&preview), |id| simulation.is_relevant_to(id, &gateway, Some(&preview)));
        for policy in simulation.catalog.policies().keys() {
            let effect = preview.plan.diagnostics.effects.get(policy).map(|(_, effect)| effect);
            *self.policies.entry(policy.clone()).or_default() |=
                !matches!(effect, None | Some(Effect::Conflicted(_) | Effect::Idle(_)));
        }
        let Some(expect) = case.get("expect") else { return Ok((preview, None)) };
        let mismatch = Actual { simulation: &simulation, preview: &preview, findings: &findings }.mismatch(&expect)?;
        let failure = mismatch.map(|diff| {
            let warnings = findings.iter().filter(|finding| !finding.is_error()).map(ToString::to_string);
            let notes: String = warnings.chain(preview.logs()).map(|note| note + "\n").collect();
            format!("{}:{}: - is expected, + came out\n{diff}{notes}", expect.document.file, expect.line())
        });
        Ok((preview, failure))
    }
}
