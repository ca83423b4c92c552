//! Golden tests of the planner. README.md in this folder describes how to write a case.
//!
//! Each `TOPIC/CLAIM.yaml` runs on a simulated hub, in this process. A case passes if its expected facts are true and
//! its output equals `TOPIC/CLAIM.out.yaml`. `PILOTAGE_GENERATE=1` rewrites the output files, and never the facts.

mod agent;
mod api;
mod case;
mod expect;
mod keys;
mod output;
mod planner;
mod random_edits;
mod simulation;
mod yaml;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use libtest_mimic::{Arguments, Trial};
use similar::TextDiff;

use crate::case::Case;
use crate::output::Transcript;
use crate::simulation::Simulation;

const REFRESH: &str = "PILOTAGE_GENERATE=1 cargo test --workspace --test golden";

fn main() -> anyhow::Result<ExitCode> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("golden");
    let refresh = std::env::var("PILOTAGE_GENERATE").is_ok_and(|value| value == "1");
    let mut trials = Vec::new();
    for topic in entries(&root)?.into_iter().filter(|path| path.is_dir()) {
        for file in entries(&topic)? {
            let name = file.strip_prefix(&root)?.to_string_lossy().into_owned();
            if let Some(claim) = name.strip_suffix(".out.yaml") {
                if !root.join(format!("{claim}.yaml")).exists() {
                    trials.push(trial(&name, move || reject_orphan(&file, refresh)));
                }
            } else if let Some(claim) = name.strip_suffix(".yaml") {
                trials.push(trial(claim, move || check(&file, refresh)));
            } else {
                trials.push(trial(&name, || bail!("a case's file name must end in .yaml")));
            }
        }
    }
    ensure!(!trials.is_empty(), "{} has no cases", root.display());
    for seed in 0..random_edits::SEEDS {
        trials.push(trial(&format!("random_edits/seed_{seed}"), move || random_edits::check(seed)));
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn entries(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn trial(name: &str, test: impl FnOnce() -> anyhow::Result<()> + Send + 'static) -> Trial {
    Trial::test(name, move || test().map_err(|error| format!("{error:#}").into()))
}

fn reject_orphan(output_file: &Path, refresh: bool) -> anyhow::Result<()> {
    ensure!(refresh, "this output file has no case; delete it, or run `{REFRESH}`");
    Ok(fs::remove_file(output_file)?)
}

fn check(case_file: &Path, refresh: bool) -> anyhow::Result<()> {
    let case = Case::read(case_file)?;
    let mut simulation = Simulation::new(&case.flags, case.explain)?;
    let mut transcript = Transcript::default();
    let mut failures = Vec::new();
    for (number, step) in (1..).zip(&case.steps) {
        let state = simulation.run(step).with_context(|| format!("in step {number}"))?;
        failures.extend(step.expect.unmet(&state).into_iter().map(|fact| format!("step {number}: {fact}")));
        transcript.add(number, state)?;
    }

    let output_file = case_file.with_extension("out.yaml");
    let committed = fs::read_to_string(&output_file).unwrap_or_default();
    if committed != transcript.text {
        if refresh {
            fs::write(&output_file, &transcript.text)?;
        } else {
            let diff = TextDiff::from_lines(&committed, &transcript.text);
            failures.push(format!(
                "{} is missing or differs; if the change is intended, run `{REFRESH}`\n{}",
                output_file.display(),
                diff.unified_diff().header("committed", "actual"),
            ));
        }
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}
