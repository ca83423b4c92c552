//! `pilotage plugin bench`: runs the planner on fleets of several sizes, and measures each call to the plugin.

use std::collections::{BTreeMap, BTreeSet};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use indicatif::{BinaryBytes, HumanCount};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_engine::wasm::{Inspected, Limits, Usage};
use pilotage_model::text::{counted, some_of};
use pilotage_planner::evaluator::{Hook, Plugin, PluginState};
use pilotage_planner::{Detail, Registration};
use pilotage_preview::manifests::{self, Document};
use pilotage_preview::{Finding, Objects, Simulation, SimulationInput, Simulator, read_plugin_file};
use serde::Serialize;
use serde_json::json;

use super::project;
use crate::flags::{SimulatorFlags, between};
use crate::output::{Exit, Format, eprint, table};

/// Each fleet is planned this many times, unless that takes longer than [`MAX_TIME`].
const ROUNDS: usize = 20;
const MAX_TIME: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .wasm file, or the folder of a project that is built
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Clusters, a gateway and a policy that calls the plugin. Repeatable [default: the project's deploy and tests]
    #[arg(short = 'f', long = "filename", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The sizes of the fleets, which are made by copying the clusters
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "10,100,1000", value_parser = between(1, 1_000_000))]
    clusters: Vec<usize>,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    simulator: SimulatorFlags,
}

/// The measurements of one hook on one fleet.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    hook: String,
    clusters: usize,
    /// The number of calls needed to plan every gateway once.
    calls: usize,
    /// The median time of a call.
    seconds: f64,
    /// The most fuel that any call used.
    fuel: u64,
    memory_bytes: usize,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let (path, flags) = (project::built_file(&args.path)?, &args.simulator.decisions.plugins);
    let Some(plugin) = project::load(&read_plugin_file(&path, &flags.limits())?, &path, flags)? else {
        return Ok(Exit::Failure);
    };
    let (plugin, simulator) = (Arc::new(plugin), args.simulator.build());
    let documents = read_manifests(args, &path)?;

    let (mut rows, mut exit) = (Vec::new(), Exit::Success);
    for &size in BTreeSet::from_iter(&args.clusters) {
        let errors = measure(&simulation(&simulator, &documents, size, &plugin)?, size, &plugin, &mut rows)?;
        if !errors.is_empty() {
            eprint(format_args!("with {}:", counted(size, "cluster")));
            errors.iter().for_each(eprint);
            exit = Exit::Failure;
            break;
        }
    }
    if !rows.is_empty() {
        print(&rows, &flags.limits(), args.output)?;
    } else if exit == Exit::Success {
        bail!("the plugin was never called; `pilotage explain` on the same manifests shows why");
    }
    Ok(exit)
}

/// Reads the manifests without their Plugin objects, so that nothing is downloaded.
fn read_manifests(args: &Args, file: &Path) -> anyhow::Result<Vec<Document>> {
    let mut paths = args.paths.clone();
    if paths.is_empty() {
        paths = ["deploy", "tests"].map(|folder| file.with_file_name(folder)).into();
        ensure!(
            paths.iter().all(|path| path.is_dir()),
            "{} is in no project with the folders deploy and tests; give its policy, a gateway and clusters with -f",
            file.display()
        );
    }
    let mut read = manifests::read(&paths, &args.simulator.limits());
    if !read.errors.is_empty() {
        read.errors.into_iter().map(Finding::from).for_each(eprint);
        bail!("cannot read the manifests");
    }
    read.documents.retain(|document| ObjectId::of(document.value()).is_none_or(|id| id.kind != Kind::Plugin));
    Ok(read.documents)
}

/// Builds a simulation with exactly `size` clusters. `plugin` takes the place of the one Plugin that the policies call
/// and that no `--plugin` flag replaces.
fn simulation(
    simulator: &Arc<Simulator>,
    documents: &[Document],
    size: usize,
    plugin: &Arc<Inspected>,
) -> anyhow::Result<Simulation> {
    let is_cluster = |document: &&Document| {
        document.value()["kind"] == "Secret" && Registration::of(document.value(), &simulator.settings).is_some()
    };
    let (clusters, others): (Vec<_>, Vec<_>) = documents.iter().partition(is_cluster);
    ensure!(!clusters.is_empty(), "the manifests have no cluster to copy; add some with -f");
    let mut read = manifests::Manifests::default();
    read.documents.extend(others.iter().map(|document| document.with_generated_value(document.value().clone())));
    let mut addresses = Vec::new();
    for (index, original) in clusters.iter().cycle().take(size).enumerate() {
        let (mut copy, mut name) = (original.value().clone(), Key::of(original.value()).name);
        if index >= clusters.len() {
            name = format!("{name}-copy-{index}");
            copy["metadata"]["name"] = json!(name);
        }
        read.documents.push(original.with_generated_value(copy));
        // The health hook is called only for clusters that have an address.
        if plugin.exports(Hook::Health) {
            addresses.push((name, vec![Ipv4Addr::from_bits((10 << 24) + 1 + index as u32).to_string()]));
        }
    }
    let mut input = SimulationInput::new(Objects::from_manifests(read, "default", &simulator.settings), "default");
    input.what_if.addresses.extend(addresses);
    input.plugin_files.clone_from(&simulator.plugins.files);
    let mut simulation = Simulation::new(simulator, input)?;

    let is_given =
        |key: &Key| simulator.plugins.files.iter().any(|(name, _)| *name == key.name || *name == key.to_string());
    let called = simulation.catalog.policies().values().filter_map(|policy| policy.item.plugin());
    let called: BTreeSet<Key> = called.filter(|key| !is_given(key)).cloned().collect();
    ensure!(
        called.len() <= 1,
        "the policies call the plugins {}; give all but the one to measure with --plugin NAME=FILE",
        some_of(called.iter().map(Key::to_string))
    );
    let key = called.first().context("the manifests have no policy that calls a plugin; add it with -f")?;
    simulation.catalog.set_plugin_state(key, PluginState::Ready(plugin.clone()));
    Ok(simulation)
}

/// Adds a row for each hook that is called, and returns the errors of the plans.
fn measure(
    simulation: &Simulation,
    clusters: usize,
    plugin: &Inspected,
    rows: &mut Vec<Row>,
) -> anyhow::Result<Vec<Finding>> {
    let started = Instant::now();
    let mut errors = simulation.findings(&simulation.previews(Detail::Brief)?, |_| true);
    errors.retain(Finding::is_error);
    let mut rounds = 1;
    while errors.is_empty() && rounds < ROUNDS && started.elapsed() < MAX_TIME {
        simulation.previews(Detail::Brief)?;
        rounds += 1;
    }
    let mut by_hook: BTreeMap<Hook, Vec<Usage>> = BTreeMap::new();
    for usage in plugin.take_usage() {
        by_hook.entry(usage.hook).or_default().push(usage);
    }
    rows.extend(by_hook.into_iter().map(|(hook, mut calls)| {
        calls.sort_by_key(|call| call.time);
        Row {
            hook: hook.to_string(),
            clusters,
            calls: calls.len() / rounds,
            seconds: calls[calls.len() / 2].time.as_secs_f64(),
            fuel: calls.iter().map(|call| call.fuel).max().unwrap_or(0),
            memory_bytes: calls.iter().map(|call| call.memory_bytes).max().unwrap_or(0),
        }
    }));
    Ok(errors)
}

fn print(rows: &[Row], limits: &Limits, format: Format) -> anyhow::Result<()> {
    let Limits { deadline, fuel, memory_bytes, .. } = *limits;
    let bounds = json!({"seconds": deadline.as_secs_f64(), "fuel": fuel, "memoryBytes": memory_bytes});
    format.print(&json!({"results": rows, "limits": bounds}), || {
        let share = |used: f64, limit: f64| format!("({:.1}%)", 100.0 * used / limit.max(f64::MIN_POSITIVE));
        let bytes = |count: usize| BinaryBytes(count as u64);
        let cells = rows.iter().map(|row| {
            [
                row.hook.clone(),
                row.clusters.to_string(),
                row.calls.to_string(),
                format!("{:.1?} {}", Duration::from_secs_f64(row.seconds), share(row.seconds, deadline.as_secs_f64())),
                format!("{} {}", HumanCount(row.fuel), share(row.fuel as f64, fuel as f64)),
                format!("{} {}", bytes(row.memory_bytes), share(row.memory_bytes as f64, memory_bytes as f64)),
            ]
        });
        let table = table(["HOOK", "CLUSTERS", "CALLS", "TIME", "FUEL", "MEMORY"], cells);
        format!("{table}\nLimits of a call: {deadline:?}, {} fuel, {}\n", HumanCount(fuel), bytes(memory_bytes))
    })
}
