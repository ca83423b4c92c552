//! `pilotage plan` and `pilotage explain`: prints what the hub's planner makes of files or of the hub's own objects.

mod explain;
mod table;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::bail;
use pilotage_crds::{Key, PackedObject};
use pilotage_model::text::did_you_mean;
use pilotage_planner::Detail;
use pilotage_preview::{Finding, GatewayReport, Preview, Report, Simulation};
use serde_json::json;

pub(crate) use self::table::delivery_note;
use crate::flags::PreviewFlags;
use crate::output::{Exit, Format, documents, eprint, print};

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

/// What the plans have to say, apart from their results.
struct Remarks {
    /// The lines that plugins logged.
    logs: Vec<String>,
    findings: Vec<Finding>,
}

pub(crate) fn plan(args: &PlanArgs) -> anyhow::Result<Exit> {
    let simulation = args.input.load()?;
    let (format, explain) = (args.output, args.explain);
    let remarks = if let Some(cluster) = &args.objects {
        let (objects, remarks) = plan_all(&simulation, explain, |preview| objects_for(&simulation, preview, cluster))?;
        if simulation.is_complete {
            print_objects(&simulation, &objects.concat(), cluster, format)?;
        }
        remarks
    } else if format == Format::Text {
        let (rows, remarks) = plan_all(&simulation, explain, |preview| table::Rows::of(preview, explain))?;
        print(&table::render(rows))?;
        remarks
    } else {
        let (gateways, remarks) = plan_all(&simulation, explain, |preview| GatewayReport::new(preview, explain))?;
        format.print(&Report { gateways, problems: &remarks.findings }, String::new)?;
        remarks
    };
    if simulation.gateways().next().is_none() && simulation.is_complete {
        eprint("warning: there is no Gateway in the input");
    }
    Ok(finish(&simulation, &remarks, format == Format::Text || args.objects.is_some()))
}

/// Plans every gateway, and keeps of each plan only its remarks and what `keep` makes of it.
fn plan_all<T>(
    simulation: &Simulation,
    explain: bool,
    keep: impl Fn(&Preview) -> T,
) -> anyhow::Result<(Vec<T>, Remarks)> {
    let mut problems = BTreeSet::new();
    let planned = simulation.map_previews(if explain { Detail::Explain } else { Detail::Brief }, |preview| {
        let kept = (keep(&preview), Vec::from_iter(preview.logs()));
        problems.extend(preview.plan.diagnostics.problems);
        kept
    })?;
    let (kept, logs): (Vec<_>, Vec<_>) = planned.into_iter().unzip();
    Ok((kept, Remarks { logs: logs.concat(), findings: simulation.findings_with(&problems, |_| true) }))
}

pub(crate) fn explain(args: &ExplainArgs) -> anyhow::Result<Exit> {
    let (simulation, key) = args.input.clone().load_gateway(&args.gateway)?;
    let preview =
        if args.inputs { simulation.preview_with_inputs(&key) } else { simulation.preview(&key, Detail::Explain) };
    let previews = Vec::from_iter(preview?);
    let findings = simulation.findings(&previews, |object| simulation.is_relevant_to(object, &key, previews.first()));
    let format = args.output;
    let gateways = previews.iter().map(|preview| GatewayReport::new(preview, true)).collect();
    format.print(&Report { gateways, problems: &findings }, || previews.iter().map(explain::render).collect())?;
    let logs = previews.iter().flat_map(Preview::logs).collect();
    Ok(finish(&simulation, &Remarks { logs, findings }, format == Format::Text))
}

/// Prints the plugins' logs and the findings, and chooses the exit code. `print_findings` is false if the findings were
/// already part of the JSON or YAML output.
fn finish(simulation: &Simulation, Remarks { logs, findings }: &Remarks, print_findings: bool) -> Exit {
    logs.iter().for_each(eprint);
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

/// Whether `NAME` or `NAMESPACE/NAME` refers to a cluster.
fn refers_to(name: &str, cluster: &Key) -> bool {
    cluster.name == name || cluster.to_string() == name
}

fn objects_for(simulation: &Simulation, preview: &Preview, cluster: &str) -> Vec<PackedObject> {
    let progress = preview.progress();
    let targets = progress.targets().filter(|target| {
        simulation.catalog.cluster_of_mailbox(&target.cluster.mailbox).is_some_and(|key| refers_to(cluster, key))
    });
    targets.filter_map(|target| target.rendered.as_ref()).flat_map(|rendered| rendered.objects.clone()).collect()
}

fn print_objects(
    simulation: &Simulation,
    delivered: &[PackedObject],
    cluster: &str,
    format: Format,
) -> anyhow::Result<()> {
    let known = || simulation.catalog.registrations().keys();
    if !known().any(|key| refers_to(cluster, key)) {
        bail!(
            "there is no cluster {cluster} in the input{}",
            did_you_mean(cluster, known().map(|key| key.name.as_str()))
        );
    }
    // Gateways can share a Secret, which the cluster gets once.
    let mut seen = BTreeMap::new();
    let distinct = delivered.iter().filter(|object| seen.insert(object.id(), *object) != Some(*object));
    let objects: Vec<_> = distinct.map(PackedObject::unpack).collect();
    if objects.is_empty() {
        eprint(format_args!("{cluster} would get nothing"));
    }
    let format = if format == Format::Yaml { Format::Text } else { format };
    format.print(&json!({"apiVersion": "v1", "kind": "List", "items": objects}), || documents(&objects))
}
