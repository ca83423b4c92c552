//! `pilotage eval`: evaluates one CEL expression within the hub's limits.

use std::collections::BTreeMap;
use std::io::Read;

use anyhow::{Context, ensure};
use pilotage_preview::manifests::{self, Limits, escape_controls};
use serde_json::Value;

use crate::flags::{CelLimits, pair};
use crate::output::{Exit, Format, print_refusal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The expression, or - to read it from standard input
    #[arg(allow_hyphen_values = true)]
    expr: String,
    /// A variable: NAME=JSON, or NAME=@FILE for a JSON or YAML file. Repeatable
    #[arg(long = "var", value_name = "NAME=JSON|@FILE", value_parser = pair)]
    variables: Vec<(String, String)>,
    /// Let unknown names fail when they are reached, not at compile time as on the hub
    #[arg(long)]
    unchecked: bool,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    limits: CelLimits,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut values = BTreeMap::new();
    for (name, text) in &args.variables {
        let is_identifier = !name.starts_with(|c: char| c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        ensure!(is_identifier, "--var {name}: a variable's name has only letters, digits and _");
        values.insert(name.as_str(), value(text).with_context(|| format!("--var {name}"))?);
    }
    let mut source = args.expr.clone();
    if source == "-" {
        source.clear();
        std::io::stdin()
            .take(Limits::default().bytes)
            .read_to_string(&mut source)
            .context("cannot read the expression")?;
    }
    let variables: Vec<_> = values.iter().map(|(name, value)| (*name, value)).collect();
    match args.limits.engine().eval_once(&source, &variables, !args.unchecked) {
        Ok(value) => args.output.print(&value, || escape_controls(&format!("{value}\n"))).map(|()| Exit::Success),
        Err(error) => Ok(print_refusal(error)),
    }
}

fn value(text: &str) -> anyhow::Result<Value> {
    match text.strip_prefix('@') {
        Some(path) => manifests::read_value(path.as_ref(), &Limits::default()),
        None => serde_json::from_str(text).context(r#"is not JSON (a string needs its quotes, as in name='"text"')"#),
    }
}
