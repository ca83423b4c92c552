//! How the time and the memory of `pilotage plan` grow with ten times the clusters, and ten times the gateways.

use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use pilotage_tests::bench::{Target, print_figure, print_ratio, size};
use pilotage_tests::scale::{self, PLUGIN, ScaleGateway};
use pilotage_tests::world::{command, items, memory_mib};
use pilotage_tests::{fixtures, guests};
use serde_json::Value;

const ROUNDS: usize = 3;

fn main() -> Result<()> {
    let (dir, size) = (tempfile::tempdir()?, size());
    std::fs::write(dir.path().join("plugin.wasm"), guests::built(PLUGIN))?;
    println!("\n`pilotage plan -o json` from one file (wall time, best of {ROUNDS}; peak resident memory)");
    let base = measure(dir.path(), size, size)?;
    let grown =
        [("clusters", measure(dir.path(), size * 10, size)?), ("gateways", measure(dir.path(), size, size * 10)?)];
    for (what, (time, mib)) in grown {
        print_ratio(&format!("ten times the {what}, time"), time, base.0, Target::AtMost(12.0));
        print_figure(&format!("ten times the {what}, memory"), mib / base.1, Target::AtMost(12.0));
    }
    Ok(())
}

fn measure(dir: &Path, clusters: usize, gateways: usize) -> Result<(Duration, f64)> {
    let scale_gateways = (0..gateways).flat_map(|index| ScaleGateway::new(index, clusters).objects(443));
    let objects = scale::clusters(clusters).into_iter().chain(scale::tenants(gateways).concat()).chain(scale_gateways);
    let documents = objects.chain([scale::zone()]).map(|it| Ok(format!("---\n{}", serde_saphyr::to_string(&it)?)));
    std::fs::write(dir.join("all.yaml"), documents.collect::<Result<String>>()?)?;

    let runs = (0..ROUNDS).map(|_| run(dir)).collect::<Result<Vec<_>>>()?;
    let plan: Value = serde_json::from_slice(&std::fs::read(dir.join("plan.json"))?)?;
    let placed = items(&plan["gateways"]).iter().filter(|it| it["held"] == false && items(&it["clusters"]).len() == 3);
    ensure!(placed.count() == gateways, "not every gateway has three clusters: {}", plan["problems"][0]);
    let (time, mib) = runs.into_iter().min_by_key(|(time, _)| *time).unwrap_or_default();
    println!("  {clusters} clusters, {gateways} gateways: {time:.2?}, {mib:.0} MiB");
    Ok((time, mib))
}

/// The first run compiles the plugin, and the others find it in the cache.
fn run(dir: &Path) -> Result<(Duration, f64)> {
    let mut plan = command(fixtures::pilotage());
    plan.args(["plan", "-f", "all.yaml", "-o", "json", "--plugin", &format!("{PLUGIN}=plugin.wasm")]);
    plan.current_dir(dir).env("XDG_CACHE_HOME", dir).stdin(Stdio::null());
    let (started, mut peak) = (Instant::now(), f64::NAN);
    let mut child = plan.stdout(std::fs::File::create(dir.join("plan.json"))?).spawn()?;
    // The peak memory cannot be read once the process has ended, so it is polled until then.
    while child.try_wait()?.is_none() {
        peak = memory_mib(child.id(), "VmHWM").unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok((started.elapsed(), peak))
}
