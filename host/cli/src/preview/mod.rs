//! `pilotage plan` and `pilotage explain`: the hub's planner, over files or the hub's own objects.
//!
//! ```text
//! files ─► Objects ─┬─► World ─► Preview ─► table, Report
//! Hub ───► Objects ─┘     └ also what `diff`, `test` and `ui` are made of
//! ```

mod applied;
mod explain;
mod input;
mod kinds;
mod live;
mod objects;
mod problems;
mod report;
mod table;
mod what_if;
mod world;

use std::collections::BTreeMap;

use anyhow::bail;
use pilotage_crds::{Endpoint, Key, PackedObject};
use pilotage_planner::text::did_you_mean;
use pilotage_planner::{Detail, Observed, Plan, Rollout, Routing};
use serde_json::json;

pub(crate) use self::input::{Input, Rules};
pub(crate) use self::objects::Objects;
pub(crate) use self::report::{Finding, Report};
pub(crate) use self::table::note;
pub(crate) use self::what_if::WhatIf;
pub(crate) use self::world::{Scene, Setup, World};
use crate::output::{Answer, Format, documents, tell};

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
    input: Input,
}

#[derive(clap::Args)]
pub(crate) struct ExplainArgs {
    /// The gateway, as NAME or NAMESPACE/NAME
    gateway: String,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    input: Input,
}

/// One gateway's plan, with the past that it was made from.
pub(crate) struct Preview {
    pub(crate) plan: Plan,
    pub(crate) observed: Observed,
    pub(crate) routing: Routing,
}

impl Preview {
    pub(crate) fn rollout(&self) -> Rollout<'_> {
        Rollout::new(&self.plan, &self.observed)
    }

    /// A host's endpoints, published or not.
    pub(crate) fn endpoints(&self, host: Option<&String>) -> &[Endpoint] {
        self.routing.records.values().find(|record| Some(&record.host) == host).map_or(&[], |record| &record.endpoints)
    }

    /// What plugins logged, line by line.
    pub(crate) fn logs(&self) -> impl Iterator<Item = String> {
        self.plan.logs.iter().chain(&self.routing.logs).map(|(policy, line)| format!("log of {policy}: {line}"))
    }
}

pub(crate) fn plan(args: &PlanArgs) -> anyhow::Result<Answer> {
    let world = World::load(&args.input)?;
    let detail = if args.explain { Detail::Explain } else { Detail::Brief };
    let previews = world.previews(detail)?;
    let findings = world.findings(&previews, |_| true);
    let format = args.output;
    match &args.objects {
        Some(_) if !world.is_complete => {}
        Some(cluster) => print_objects(&world, &previews, cluster, format)?,
        None => {
            format.print(&Report::new(&previews, &findings, args.explain), || table::render(&previews, args.explain))?
        }
    }
    if world.gateways().next().is_none() && world.is_complete {
        tell("warning: there is no Gateway in the input");
    }
    Ok(conclude(&world, &previews, &findings, format == Format::Text || args.objects.is_some()))
}

pub(crate) fn explain(args: &ExplainArgs) -> anyhow::Result<Answer> {
    let mut input = args.input.clone();
    if input.paths.is_empty() && !input.all_namespaces {
        input.namespace = Key::parse(&args.gateway).map(|key| key.namespace).or(input.namespace);
    }
    let world = World::load(&input)?;
    let key = world.find_gateway(&args.gateway).inspect_err(|_| {
        world.findings(&[], |_| false).iter().for_each(tell);
    })?;
    let previews: Vec<_> = world.preview(&key, Detail::Explain)?.into_iter().collect();
    let findings = world.findings(&previews, |object| world.bears_on(object, &key, previews.first()));
    let format = args.output;
    format.print(&Report::new(&previews, &findings, true), || previews.iter().map(explain::render).collect())?;
    Ok(conclude(&world, &previews, &findings, format == Format::Text))
}

fn conclude(world: &World, previews: &[Preview], findings: &[Finding], for_people: bool) -> Answer {
    previews.iter().flat_map(Preview::logs).for_each(tell);
    if for_people || !world.is_complete {
        findings.iter().for_each(tell);
    }
    match findings.iter().any(Finding::is_error) {
        _ if !world.is_complete => Answer::None,
        true => Answer::No,
        false => Answer::Yes,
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
        let delivered = targets.filter_map(|target| target.parcel.as_ref()).flat_map(|parcel| &parcel.objects);
        objects.extend(
            delivered.filter(|object| seen.insert(object.id(), *object) != Some(*object)).map(PackedObject::unpack),
        );
    }
    if objects.is_empty() {
        tell(format_args!("{cluster} would get nothing"));
    }
    let format = if format == Format::Yaml { Format::Text } else { format };
    format.print(&json!({"apiVersion": "v1", "kind": "List", "items": objects}), || documents(&objects))
}
