//! Formats the results of `pilotage test` as text, JSON and JUnit XML.

use std::path::Path;

use anyhow::Context;
use pilotage_crds::ObjectId;
use pilotage_engine::cel::Branch;
use pilotage_preview::manifests::escape_controls;
use pilotage_preview::policy_test::{CaseResult, CaseStatus};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};

use crate::output::{Exit, indented};

pub(super) struct TestReport(pub(super) Vec<CaseResult>);

impl TestReport {
    fn count(&self, status: CaseStatus) -> usize {
        self.0.iter().filter(|case| case.result == status).count()
    }

    fn by_file(&self) -> impl Iterator<Item = &[CaseResult]> {
        self.0.chunk_by(|a, b| a.file == b.file)
    }

    pub(super) fn exit(&self) -> Exit {
        match (self.count(CaseStatus::Invalid), self.count(CaseStatus::Failed)) {
            (0, 0) => Exit::Success,
            (0, _) => Exit::Failure,
            _ => Exit::NoAnswer,
        }
    }

    pub(super) fn json(&self, untested_policies: &[ObjectId], unreached_branches: &[Branch]) -> Value {
        let policies: Value = untested_policies.iter().map(ToString::to_string).collect();
        let branch = |branch: &Branch| json!({"policy": branch.policy, "field": branch.field, "branch": format!("{}{}", branch.name, branch.excerpt())});
        let unreached =
            json!({"policies": policies, "branches": unreached_branches.iter().map(branch).collect::<Value>()});
        let [passed, failed, invalid] =
            [CaseStatus::Passed, CaseStatus::Failed, CaseStatus::Invalid].map(|status| self.count(status));
        json!({"passed": passed, "failed": failed, "invalid": invalid, "cases": self.0, "unreached": unreached})
    }

    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        for results in self.by_file() {
            text += &(indented(&results[0].file, "") + "\n");
            for CaseResult { name, result, message, .. } in results {
                let word = match result {
                    CaseStatus::Passed => "ok",
                    CaseStatus::Failed => "FAIL",
                    CaseStatus::Invalid => "ERROR",
                };
                text += &format!("  {word:<5} {}\n", indented(&format!("{name}\n{message}"), "        "));
            }
        }
        text += &format!("\n{} passed, {} failed", self.count(CaseStatus::Passed), self.count(CaseStatus::Failed));
        match self.count(CaseStatus::Invalid) {
            0 => text + "\n",
            invalid => text + &format!(", {invalid} invalid\n"),
        }
    }

    pub(super) fn write_junit(&self, path: &Path) -> anyhow::Result<()> {
        let mut report = Report::new("pilotage");
        for results in self.by_file() {
            let mut suite = TestSuite::new(xml_text(&results[0].file));
            suite.set_time(results.iter().map(|case| case.time).sum());
            suite.add_test_cases(results.iter().map(junit_case));
            report.add_test_suite(suite);
        }
        report.set_time(self.0.iter().map(|case| case.time).sum());
        let write = |xml| {
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            std::fs::write(path, xml)
        };
        write(report.to_string()?).with_context(|| format!("--junit: cannot write {}", path.display()))
    }
}

/// Escapes the control characters that XML cannot contain.
fn xml_text(text: &str) -> String {
    escape_controls(&indented(text, ""))
}

fn junit_case(result: &CaseResult) -> TestCase {
    let mut status = match result.result {
        CaseStatus::Passed => TestCaseStatus::success(),
        CaseStatus::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        CaseStatus::Invalid => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let (message, file) = (xml_text(&result.message), xml_text(&result.file));
    status.set_message(message.lines().next().unwrap_or_default()).set_description(&message);
    let mut case = TestCase::new(xml_text(&result.name), status);
    case.set_classname(&file).set_time(result.time);
    case.extra.insert("file".into(), file.into());
    if let Some(line) = result.line {
        case.extra.insert("line".into(), line.to_string().into());
    }
    case
}
