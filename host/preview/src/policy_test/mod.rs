//! Runs the cases of PolicyTest files through the planner.
//!
//! Users keep these files, so the fields of a version never change their meaning. No case passes by being skipped: an
//! unknown field, a name that matches nothing and an expectation that checks nothing are all errors.

mod expect;
mod field;
mod inputs;

mod shorthand;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use pilotage_crds::ObjectId;
use pilotage_planner::{Detail, Effect};
use serde::Serialize;

use self::expect::Actual;
use self::field::{Field, TestResult};
use self::inputs::{CaseInputs, INPUTS};
use crate::finding::Finding;
use crate::manifests::{self, Document};
use crate::simulator::Simulator;

const GROUP: &str = "test.pilotage.dev/";
const API_VERSION: &str = "test.pilotage.dev/v1";
const KIND: &str = "PolicyTest";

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
}

/// Runs the test files in `paths`, but only the cases that have `filter` in their name.
pub fn run(simulator: Arc<Simulator>, paths: &[PathBuf], filter: &str) -> TestRun {
    let mut runner = Runner { simulator, filter, results: Vec::new(), policies: BTreeMap::new() };
    for path in paths {
        runner.run_path(path);
    }
    if runner.results.is_empty() {
        runner.record_no_tests("--run", format!("no case has {filter:?} in its name"));
    }
    runner.policies.retain(|_, has_effect| !*has_effect);
    TestRun { results: runner.results, untested_policies: runner.policies.into_keys().collect() }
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
fn is_meant_as_test(Document { value, file, .. }: &Document) -> bool {
    value["apiVersion"].as_str().is_some_and(|version| version.starts_with(GROUP))
        || value["kind"] == KIND
        || (is_test_file(file.as_ref()) && value.get("cases").is_some())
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
            case.fields(&[&["name", "expect"], &INPUTS[..]].concat())?;
            let (name, expect) = (case.require("name")?, case.require("expect")?);
            if !names.insert(name.text()?) {
                return Err(name.error("an earlier case has this name; give each its own"));
            }
            cases.push((name.text()?, case, expect));
        }
        if cases.is_empty() {
            self.record_no_tests(&test.document.file, "no test is found here: cases is empty".to_owned());
        }
        let shared_inputs = CaseInputs::default().with(test, &self.simulator)?;
        let filter = self.filter;
        for (name, case, expect) in cases.iter().filter(|(name, ..)| name.contains(filter)) {
            let began = Instant::now();
            let (result, message) = match self.run_case(&shared_inputs, case, expect) {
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
        expect: &Field<'_>,
    ) -> TestResult<Option<String>> {
        let (simulation, gateway) =
            shared_inputs.clone().with(case, &self.simulator)?.simulation(case, &self.simulator)?;
        let preview =
            simulation.preview(&gateway, Detail::Explain).map_err(|error| case.error(format!("{error:#}")))?;
        let mut preview =
            preview.ok_or_else(|| case.error(format!("the Gateway {gateway} is not the hub's; check its class")))?;
        // The stages are those of the change from the file's inputs to the case's.
        if expect.get("stages").is_some() {
            let (before, _) = shared_inputs.clone().simulation(case, &self.simulator)?;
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
        let mismatch = Actual { preview: &preview, findings: &findings }.mismatch(expect)?;
        Ok(mismatch.map(|diff| {
            let warnings = findings.iter().filter(|finding| !finding.is_error()).map(ToString::to_string);
            let notes: String = warnings.chain(preview.logs()).map(|note| note + "\n").collect();
            format!("{}:{}: - is expected, + came out\n{diff}{notes}", expect.document.file, expect.line())
        }))
    }
}
