//! How the CPU time and the memory of `pilotage plan` and `pilotage explain` grow with ten times the input.

mod shapes;

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use pilotage_tests::bench::{Target, print_figure, print_ratio, size};
use pilotage_tests::scale::PLUGIN;
use pilotage_tests::world::{command, memory_mib};
use pilotage_tests::{fixtures, guests};
use serde_json::Value;

use self::shapes::{Input, SHAPES};

/// The kernel reports the CPU time of children in hundredths of a second, so a quick command is repeated for this long.
const MIN_CPU_TIME: Duration = Duration::from_secs(1);

fn main() -> Result<()> {
    if !cfg!(target_os = "linux") {
        println!("SKIPPED: CPU time and memory are read from /proc");
        return Ok(());
    }
    let dir = tempfile::tempdir()?;
    std::fs::write(dir.path().join("plugin.wasm"), guests::built(PLUGIN))?;
    // The first run compiles the plugin, and the others find it in the cache.
    measure(dir.path(), &shapes::fleet(3, 3))?;
    for shape in SHAPES {
        println!("\nTen times the {}", shape.name);
        let base = size() * shape.percent / 100;
        let (small, large) =
            (measure(dir.path(), &(shape.input)(base))?, measure(dir.path(), &(shape.input)(base * 10))?);
        for (count, (time, mib)) in [(base, small), (base * 10, large)] {
            println!("  {count}: {time:.2?}, {mib:.0} MiB");
        }
        print_ratio("CPU time", large.0, small.0, Target::AtMost(12.0));
        print_figure("peak resident memory", large.1 / small.1, Target::AtMost(12.0));
        if let Some(max_mib) = shape.max_mib {
            print_figure("peak resident memory, in MiB", large.1.ceil(), Target::AtMost(max_mib));
        }
    }
    Ok(())
}

/// Returns the mean CPU time of a command and its peak memory in MiB, once its output has been found right.
fn measure(dir: &Path, input: &Input) -> Result<(Duration, f64)> {
    let documents = input.objects.iter().map(|object| Ok(format!("---\n{}", serde_saphyr::to_string(object)?)));
    std::fs::write(dir.join("all.yaml"), documents.collect::<Result<String>>()?)?;
    let (start, mut runs, mut peak) = (cpu_time_of_children()?, 0, f64::NAN);
    while cpu_time_of_children()? - start < MIN_CPU_TIME {
        (runs, peak) = (runs + 1, peak.max(run(dir, &input.arguments)?));
    }
    let (text, expected) = input.expected;
    let found = std::fs::read_to_string(dir.join("output"))?.matches(text).count();
    ensure!(found == expected, "the output has {text:?} {found} times instead of {expected}");
    Ok(((cpu_time_of_children()? - start) / runs, peak))
}

/// Runs `pilotage`, and returns its peak memory in MiB.
fn run(dir: &Path, arguments: &[String]) -> Result<f64> {
    let mut pilotage = command(fixtures::pilotage());
    pilotage.args(arguments).args(["-f", "all.yaml"]).current_dir(dir).env("XDG_CACHE_HOME", dir).stdin(Stdio::null());
    pilotage.stdout(std::fs::File::create(dir.join("output"))?).stderr(std::fs::File::create(dir.join("errors"))?);
    let (mut child, mut peak) = (pilotage.spawn()?, f64::NAN);
    // The peak memory cannot be read once the process has ended, so it is polled until then.
    while child.try_wait()?.is_none() {
        peak = memory_mib(child.id(), "VmHWM").unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    if !child.wait()?.success() {
        let output = serde_json::from_slice::<Value>(&std::fs::read(dir.join("output"))?).unwrap_or_default();
        bail!("pilotage has failed: {} {:.1000}", output["problems"][0], std::fs::read_to_string(dir.join("errors"))?);
    }
    Ok(peak)
}

/// The CPU time of the children that this process has waited for.
fn cpu_time_of_children() -> Result<Duration> {
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(13).take(2);
    Ok(Duration::from_millis(fields.map(str::parse::<u64>).sum::<Result<u64, _>>()? * 10))
}
