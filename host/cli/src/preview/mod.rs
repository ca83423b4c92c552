//! `pilotage plan` and `pilotage explain`: the hub's planner, over files.

mod explain;
mod kinds;
mod report;
mod table;
mod what_if;
mod world;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::bail;
use pilotage_crds::{Endpoint, Key, ObjectId};
use pilotage_planner::text::did_you_mean;
use pilotage_planner::{Detail, Observed, Plan, Rollout, Routing};
use serde_json::json;

use self::report::{Finding, Report};
use self::what_if::WhatIf;
use self::world::World;
use crate::flags::{Decisions, between, pair, size};
use crate::manifests::Limits;
use crate::output::{Answer, Format, documents, tell};

#[derive(clap::Args)]
struct Input {
    /// A file, a folder, or - for standard input. Repeatable
    #[arg(short = 'f', long = "filename", value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The namespace of objects that name none
    #[arg(short, long, default_value = "default")]
    namespace: String,
    /// A .wasm file that stands for the Plugin of that name. Repeatable
    #[arg(long = "plugin", value_name = "NAME=FILE", value_parser = pair)]
    plugins: Vec<(String, String)>,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    /// The most input, over all files
    #[arg(long, help_heading = "Limits", value_name = "SIZE", default_value_t = Limits::default().bytes as usize, value_parser = size)]
    max_input_bytes: usize,
    /// The most documents, over all files
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Limits::default().documents)]
    max_documents: usize,
    /// The deepest document, up to 500
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Limits::default().nesting, value_parser = between(1, 500))]
    max_input_nesting: usize,
    #[command(flatten)]
    what_if: WhatIf,
    #[command(flatten)]
    decisions: Decisions,
}

#[derive(clap::Args)]
pub(crate) struct PlanArgs {
    /// Also say why each other cluster is left out
    #[arg(long)]
    explain: bool,
    /// Print the objects that this cluster would get, less the data of Secrets
    #[arg(long, value_name = "CLUSTER", conflicts_with = "explain")]
    objects: Option<String>,
    #[command(flatten)]
    input: Input,
}

#[derive(clap::Args)]
pub(crate) struct ExplainArgs {
    /// The gateway, as NAME or NAMESPACE/NAME
    gateway: String,
    #[command(flatten)]
    input: Input,
}

/// One gateway's plan, with the past that it was made from.
struct Preview {
    plan: Plan,
    observed: Observed,
    routing: Routing,
}

impl Preview {
    fn rollout(&self) -> Rollout<'_> {
        Rollout::new(&self.plan, &self.observed)
    }

    /// A host's endpoints, published or not.
    fn endpoints(&self, host: Option<&String>) -> &[Endpoint] {
        self.routing.records.values().find(|record| Some(&record.host) == host).map_or(&[], |record| &record.endpoints)
    }
}

pub(crate) fn plan(args: &PlanArgs) -> anyhow::Result<Answer> {
    let world = World::load(&args.input)?;
    let detail = if args.explain { Detail::Explain } else { Detail::Brief };
    let previews: Vec<_> = world.catalog.gateways().keys().filter_map(|key| world.preview(key, detail)).collect();
    let findings = world.findings(&previews, |_| true);
    let format = args.input.output;
    match &args.objects {
        Some(_) if !world.is_complete => {}
        Some(cluster) => print_objects(&world, &previews, cluster, format)?,
        None => {
            format.print(&Report::new(&previews, &findings, args.explain), || table::render(&previews, args.explain))?
        }
    }
    if world.catalog.gateways().is_empty() && world.is_complete {
        tell("warning: there is no Gateway in the input");
    }
    Ok(conclude(&world, &previews, &findings, format == Format::Text || args.objects.is_some()))
}

pub(crate) fn explain(args: &ExplainArgs) -> anyhow::Result<Answer> {
    let world = World::load(&args.input)?;
    let key = find_gateway(&world, &args.gateway, &args.input.namespace).inspect_err(|_| {
        world.findings(&[], |_| false).iter().for_each(tell);
    })?;
    let previews: Vec<_> = world.preview(&key, Detail::Explain).into_iter().collect();
    let findings = world.findings(&previews, |object| world.bears_on(object, &key, previews.first()));
    let format = args.input.output;
    format.print(&Report::new(&previews, &findings, true), || previews.iter().map(explain::render).collect())?;
    Ok(conclude(&world, &previews, &findings, format == Format::Text))
}

fn conclude(world: &World, previews: &[Preview], findings: &[Finding], for_people: bool) -> Answer {
    for (policy, line) in previews.iter().flat_map(|preview| preview.plan.logs.iter().chain(&preview.routing.logs)) {
        tell(format_args!("log of {policy}: {line}"));
    }
    if for_people || !world.is_complete {
        findings.iter().for_each(tell);
    }
    match findings.iter().any(Finding::is_error) {
        _ if !world.is_complete => Answer::None,
        true => Answer::No,
        false => Answer::Yes,
    }
}

fn find_gateway(world: &World, wanted: &str, namespace: &str) -> anyhow::Result<Key> {
    let gateways = world.catalog.gateways();
    let key = Key::parse(wanted).unwrap_or_else(|| Key::new(namespace, wanted));
    let namesakes: Vec<_> = gateways.keys().filter(|other| other.name == wanted).collect();
    match namesakes[..] {
        _ if gateways.contains_key(&key) => Ok(key),
        [only] => Ok(only.clone()),
        [] => bail!(
            "there is no Gateway {wanted} in the input{}",
            did_you_mean(&key.name, gateways.keys().map(|key| key.name.as_str()))
        ),
        [first, ..] => bail!("{} namespaces have a Gateway {wanted}; name one, as in {first}", namesakes.len()),
    }
}

fn print_objects(world: &World, previews: &[Preview], cluster: &str, format: Format) -> anyhow::Result<()> {
    let known = || world.catalog.registrations().keys();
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
        let rollout = preview.rollout();
        let targets = rollout
            .targets()
            .filter(|target| world.catalog.cluster_of_mailbox(&target.cluster.mailbox).is_some_and(is_meant));
        let delivered =
            targets.filter_map(|target| target.parcel.as_ref()).flat_map(|parcel| &parcel.objects).map(Arc::as_ref);
        objects.extend(delivered.filter(|object| seen.insert(ObjectId::of(object), *object) != Some(*object)));
    }
    if objects.is_empty() {
        tell(format_args!("{cluster} would get nothing"));
    }
    let format = if format == Format::Yaml { Format::Text } else { format };
    format.print(&json!({"apiVersion": "v1", "kind": "List", "items": objects}), || documents(objects.iter().copied()))
}
