//! `pilotage test`: runs PolicyTest files, and prints their results.

mod report;

use std::path::PathBuf;

use pilotage_preview::policy_test::{self, TestRun};

use self::report::TestReport;
use crate::flags::SimulatorFlags;
use crate::output::{Exit, Format, eprint};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Test files, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run only the cases with this text in their name
    #[arg(long, value_name = "TEXT")]
    run: Option<String>,
    /// Also write the results here, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    simulator: SimulatorFlags,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let filter = args.run.as_deref().unwrap_or_default();
    let TestRun { results, mut untested_policies, mut unreached_branches } =
        policy_test::run(&args.simulator.build(), &args.paths, filter);
    let report = TestReport(results);
    // A policy or a branch may seem untested only because its cases were filtered out or could not be run.
    if args.run.is_some() || report.exit() != Exit::Success {
        (untested_policies, unreached_branches) = Default::default();
    }
    args.output.print(&report.json(&untested_policies, &unreached_branches), || report.text())?;
    for policy in untested_policies {
        eprint(format_args!("warning: {policy} has no effect in any case"));
    }
    for branch in unreached_branches {
        eprint(format_args!(
            "warning: {}: {}: no case reaches {}{}",
            branch.policy,
            branch.field,
            branch.name,
            branch.excerpt()
        ));
    }
    if let Some(path) = &args.junit {
        report.write_junit(path)?;
    }
    Ok(report.exit())
}
