//! `pilotage plugin inspect`: shows a plugin's hooks, contract version, size and digest.

use std::path::{Path, PathBuf};

use indicatif::BinaryBytes;
use pilotage_engine::wasm::Inspected;
use pilotage_model::text::printable;
use pilotage_planner::evaluator::Plugin;
use pilotage_preview::read_plugin_file;
use serde::Serialize;

use super::project;
use crate::flags::PluginLimits;
use crate::output::{Exit, Format};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .wasm file, plain or gzipped, or the folder of a project that is built
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    limits: PluginLimits,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    file: String,
    hooks: Vec<String>,
    checks_params: bool,
    contract: String,
    size: usize,
    digest: &'a str,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let path = project::built_file(&args.path)?;
    let bytes = read_plugin_file(&path, &args.limits.limits())?;
    let Some(plugin) = project::load(&bytes, &path, &args.limits)? else { return Ok(Exit::Failure) };
    print(&plugin, &path, args.output)?;
    Ok(Exit::Success)
}

pub(super) fn print(plugin: &Inspected, path: &Path, format: Format) -> anyhow::Result<()> {
    let report = Report {
        file: path.display().to_string(),
        hooks: plugin.hooks().map(|hook| hook.to_string()).collect(),
        checks_params: plugin.checks_params(),
        contract: plugin.contract(),
        size: plugin.size(),
        digest: plugin.digest(),
    };
    format.print(&report, || {
        let rows = [
            ("File:", printable(&report.file)),
            ("Hooks:", report.hooks.join(", ")),
            ("Params:", if report.checks_params { "checked" } else { "not checked" }.to_owned()),
            ("Contract:", report.contract.clone()),
            ("Size:", BinaryBytes(report.size as u64).to_string()),
            ("Digest:", report.digest.to_owned()),
        ];
        rows.iter().map(|(name, value)| format!("{name:<10}{value}\n")).collect()
    })
}
