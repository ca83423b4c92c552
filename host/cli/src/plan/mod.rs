//! `pilotage plan` and `pilotage explain`: prints what the hub's planner makes of files or of the hub's own objects.

mod explain;
mod table;

use std::collections::BTreeMap;

use anyhow::bail;
use pilotage_crds::Key;
use pilotage_model::text::did_you_mean;
use pilotage_planner::Detail;
use pilotage_preview::{Finding, Preview, Report, Simulation};
use serde_json::json;

pub(crate) use self::table::delivery_note;
use crate::flags::PreviewFlags;
use crate::output::{Exit, Format, documents, eprint};

#[derive(clap::Args)]
pub(crate) struct PlanArgs {
    /// Also say why each other cluster is left out
    #[arg(long)]
    explain: bool,
    /// Print the objects that this cluster would get, less the data of Secrets
    #[arg(long, value_name = "CLUSTER", conflicts_with = "explain")]
    objects: Option<String>,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    input: PreviewFlags,
}

#[derive(clap::Args)]
pub(crate) struct ExplainArgs {
    /// The gateway, as NAME or NAMESPACE/NAME
    gateway: String,
    /// Also print what each hook was given
    #[arg(long)]
    inputs: bool,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    input: PreviewFlags,
}

pub(crate) fn plan(args: &PlanArgs) -> anyhow::Result<Exit> {
    let simulation = args.input.load()?;
    let detail = if args.explain { Detail::Explain } else { Detail::Brief };
    let previews = simulation.previews(detail)?;
    let findings = simulation.findings(&previews, |_| true);
    let format = args.output;
    match &args.objects {
        Some(_) if !simulation.is_complete => {}
        Some(cluster) => print_objects(&simulation, &previews, cluster, format)?,
        None => {
            format.print(&Report::new(&previews, &findings, args.explain), || table::render(&previews, args.explain))?
        }
    }
    if simulation.gateways().next().is_none() && simulation.is_complete {
        eprint("warning: there is no Gateway in the input");
    }
    Ok(finish(&simulation, &previews, &findings, format == Format::Text || args.objects.is_some()))
}

pub(crate) fn explain(args: &ExplainArgs) -> anyhow::Result<Exit> {
    let (simulation, key) = args.input.clone().load_gateway(&args.gateway)?;
    let preview =
        if args.inputs { simulation.preview_with_inputs(&key) } else { simulation.preview(&key, Detail::Explain) };
    let previews = Vec::from_iter(preview?);
    let findings = simulation.findings(&previews, |object| simulation.is_relevant_to(object, &key, previews.first()));
    let format = args.output;
    format.print(&Report::new(&previews, &findings, true), || previews.iter().map(explain::render).collect())?;
    Ok(finish(&simulation, &previews, &findings, format == Format::Text))
}

/// Prints the plugins' logs and the findings, and chooses the exit code. `print_findings` is false if the findings were
/// already part of the JSON or YAML output.
fn finish(simulation: &Simulation, previews: &[Preview], findings: &[Finding], print_findings: bool) -> Exit {
    previews.iter().flat_map(Preview::logs).for_each(eprint);
    if print_findings || !simulation.is_complete {
        findings.iter().for_each(eprint);
    }
    if !simulation.is_complete {
        Exit::NoAnswer
    } else if findings.iter().any(Finding::is_error) {
        Exit::Failure
    } else {
        Exit::Success
    }
}

fn print_objects(simulation: &Simulation, previews: &[Preview], cluster: &str, format: Format) -> anyhow::Result<()> {
    let known = || simulation.catalog.registrations().keys();
    let is_meant = |key: &Key| key.name == cluster || key.to_string() == cluster;
    if !known().any(is_meant) {
        bail!(
            "there is no cluster {cluster} in the input{}",
            did_you_mean(cluster, known().map(|key| key.name.as_str()))
        );
    }
    // Gateways can share a Secret, which the cluster gets once.
    let mut seen = BTreeMap::new();
    let mut objects = Vec::new();
    for preview in previews {
        let progress = preview.progress();
        let targets = progress
            .targets()
            .filter(|target| simulation.catalog.cluster_of_mailbox(&target.cluster.mailbox).is_some_and(is_meant));
        let delivered = targets.filter_map(|target| target.rendered.as_ref()).flat_map(|rendered| &rendered.objects);
        for object in delivered {
            if seen.insert(object.id(), object) != Some(object) {
                objects.push(object.unpack());
            }
        }
    }
    if objects.is_empty() {
        eprint(format_args!("{cluster} would get nothing"));
    }
    let format = if format == Format::Yaml { Format::Text } else { format };
    format.print(&json!({"apiVersion": "v1", "kind": "List", "items": objects}), || documents(&objects))
}
