//! `pilotage diff`: what each gateway gains and loses by a change.

pub(crate) mod text;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::ensure;
use pilotage_preview::diff::Comparison;
use pilotage_preview::{Finding, Preview};

use crate::flags::{PreviewFlags, pair};
use crate::output::{Exit, Format, eprint};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The files as they were. With --live, what they have and -f lacks counts as deleted. Repeatable
    #[arg(long, value_name = "PATH")]
    from: Vec<PathBuf>,
    /// Like --plugin, before the change. Repeatable
    #[arg(long = "from-plugin", value_name = "NAME=FILE", value_parser = pair)]
    from_plugins: Vec<(String, String)>,
    /// Print one line for each gateway that changes
    #[arg(long, conflicts_with = "output")]
    summary: bool,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    input: PreviewFlags,
}

impl Args {
    /// Checks that the flags name both a state before and a change.
    fn validate(&self) -> anyhow::Result<()> {
        let PreviewFlags { paths, live, what_if, simulator, .. } = &self.input;
        ensure!(*live || !self.from.is_empty(), "give what to compare with: --from PATH, --live or both");
        let has_stdin = |paths: &[PathBuf]| paths.iter().any(|path| path.as_os_str() == "-");
        ensure!(!has_stdin(&self.from) || !has_stdin(paths), "only one of --from and -f can be standard input");
        let has_what_if = !what_if.without.is_empty() || !what_if.unhealthy.is_empty() || what_if.now.is_some();
        ensure!(
            !paths.is_empty() || has_what_if || !simulator.plugins.is_empty(),
            "give a change: --filename (-f), --without, --unhealthy, --now or --plugin"
        );
        Ok(())
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    args.validate()?;
    let [before, after] = args.input.loader()?.load_change(&args.from, &args.from_plugins)?;
    // Stop if a file is unreadable, because its objects would look as if the change added or deleted them.
    if !before.is_complete || !after.is_complete {
        let findings: BTreeSet<_> =
            [before, after].iter().flat_map(|simulation| simulation.findings(&[], |_| false)).collect();
        findings.iter().for_each(eprint);
        return Ok(Exit::NoAnswer);
    }
    let comparison = Comparison::between(&before, &after)?;
    let render = if args.summary { text::summaries } else { text::render };
    args.output.print(&comparison.json(), || render(&comparison))?;
    comparison.previews.iter().flat_map(Preview::logs).for_each(eprint);
    let has_failed = comparison.findings.iter().any(Finding::is_error);
    if args.output == Format::Text {
        comparison.findings.iter().for_each(eprint);
        match comparison.compared {
            0 => eprint("warning: there is no Gateway in the input"),
            _ if has_failed => {
                eprint("what fails keeps its last result, so the change may do more once the errors are fixed")
            }
            compared => eprint(format_args!("gateways that change: {} of {compared}", comparison.gateways.len())),
        }
    }
    Ok(if has_failed {
        Exit::NoAnswer
    } else if comparison.gateways.is_empty() {
        Exit::Success
    } else {
        Exit::Failure
    })
}
