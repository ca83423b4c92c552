//! Compares metered CEL with the stock cel crate, and measures the time and memory that runaway expressions can take.

#[path = "../../host/engine/tests/cel/runaway_cases.rs"]
mod runaway_cases;

use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use cel_interpreter::{Context, Env, Value as StockValue};
use pilotage_engine::STACK_BYTES;
use pilotage_engine::cel::{Cel, Limits};
use pilotage_planner::evaluator::{Evaluator, Hook, Meter, Source};
use pilotage_planner::fleet::{Cluster, FleetView};
use pilotage_tests::bench::{self, FILTER, FLEET_SIZES, Target};
use serde_json::{Value, json};

/// The argument that makes this program evaluate its standard input and report on itself.
const CHILD: &str = "--runaway-child";
const MAX_TIME: Duration = Duration::from_secs(1);
const MAX_MIB: f64 = 128.0;

fn main() -> Result<()> {
    let work = if std::env::args().any(|arg| arg == CHILD) { run_child } else { run_all };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?.join().ok().context("the benchmark panicked")?
}

fn run_all() -> Result<()> {
    bench::print_heading("CEL filter");
    let (metered, stock) = filter("three labels", FILTER)?;
    // The name is tested first, so that it is read for every cluster.
    let (named, named_stock) =
        filter("name and three labels", &format!(r#"cluster.name != "cluster-00007" && {FILTER}"#))?;
    bench::print_ratio("labels only, stock / metered at 10,000", stock, metered, Target::AtLeast(10.0));
    bench::print_ratio("with the name, metered / stock at 10,000", named, named_stock, Target::AtMost(1.5));

    println!("\nRunaway CEL, each case in a process of its own:");
    match shared_cases()? {
        Some(cases) => runaway("cel-runaway.json", &cases)?,
        None => println!("  SKIPPED: cel-runaway.json is absent; set PILOTAGE_TEST_DATA to its folder"),
    }
    runaway("each function in a loop", &runaway_cases::cases())?;
    runaway("outsized sources and results", &runaway_cases::outsized())
}

/// Prints the times of one filter. Returns the engine's and the stock crate's time on the largest fleet.
fn filter(name: &str, source: &str) -> Result<(Duration, Duration)> {
    let expression =
        Cel::new(Limits::default()).compile(&Source::new(Hook::Placement, source, Hook::Placement.inputs(&[])))?;
    let env = Arc::new(Env::stdlib());
    let program = env.compile(source).map_err(|errors| anyhow::anyhow!("{errors}"))?;
    let root = Context::with_env(env);
    let empty = json!({});
    let (mut metered_times, mut stock_times) = (Vec::new(), Vec::new());
    for size in FLEET_SIZES {
        let fleet = FleetView::new(bench::fleet(size), []);
        let everyone: Vec<u32> = (0..size as u32).collect();
        let metered = || -> Result<Vec<u32>> {
            let variables = [("gateway", &empty), ("params", &empty)];
            let answers = expression.eval_each(&variables, &fleet, &everyone, &mut Meter::default())?;
            let passes: Vec<bool> =
                answers.outcomes.iter().map(|answer| matches!(answer, Ok(Value::Bool(true)))).collect();
            Ok((0..)
                .zip(&answers.of_cluster)
                .filter(|(_, answer)| passes[**answer as usize])
                .map(|(index, _)| index)
                .collect())
        };
        // The stock crate gets every cluster converted and bound beforehand.
        let bound = |cluster: &Arc<Cluster>| {
            let mut scope = root.new_inner_scope();
            scope.add_variable_from_value("cluster", converted(cluster));
            scope
        };
        let scopes: Vec<Context<'_, '_>> = fleet.fleet().clusters().iter().map(bound).collect();
        let stock = || -> Vec<u32> {
            let passes = |scope| matches!(program.execute(scope), Ok(StockValue::Bool(true)));
            (0..).zip(&scopes).filter(|(_, scope)| passes(scope)).map(|(index, _)| index).collect()
        };
        ensure!(metered()? == stock() && !stock().is_empty(), "the two forms choose different clusters, or none");
        metered_times.push(bench::measure(metered));
        stock_times.push(bench::measure(stock));
    }
    bench::print_row(&format!("{name}, metered"), &metered_times);
    bench::print_row(&format!("{name}, stock cel crate"), &stock_times);
    metered_times.pop().zip(stock_times.pop()).context("there is no fleet size")
}

fn converted(cluster: &Cluster) -> StockValue {
    let strings = |map: &BTreeMap<String, String>| StockValue::from(map.clone().into_iter().collect::<HashMap<_, _>>());
    StockValue::from(HashMap::from([
        ("name", StockValue::from(cluster.name.as_str())),
        ("labels", strings(&cluster.labels)),
        ("annotations", strings(&cluster.annotations)),
        ("shared", cluster.shared.into()),
        ("placed", false.into()),
        ("ready", cluster.ready.into()),
    ]))
}

/// The name and source of each case in the shared test data, if that is there.
fn shared_cases() -> Result<Option<Vec<(String, String)>>> {
    let Some(path) = pilotage_tests::fixtures::test_data("cel-runaway.json") else { return Ok(None) };
    let cases: Vec<BTreeMap<String, String>> = serde_json::from_str(&std::fs::read_to_string(path)?)?;
    Ok(Some(cases.iter().map(|case| (case["name"].clone(), case["expr"].clone())).collect()))
}

/// Runs each case in its own process, and prints the worst time and memory. With `--verbose`, prints every case.
fn runaway(title: &str, cases: &[(String, String)]) -> Result<()> {
    let (mut slowest, mut largest) = ((Duration::ZERO, ""), (None, ""));
    for (name, source) in cases {
        let mut child =
            Command::new(std::env::current_exe()?).arg(CHILD).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        child.stdin.take().context("the child has a pipe")?.write_all(source.as_bytes())?;
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "{name} ended its process: {}", output.status);
        let (time, mib, end): (Duration, Option<f64>, String) = serde_json::from_slice(&output.stdout)?;
        if std::env::args().any(|arg| arg == "--verbose") {
            println!("    {:6.3} s {:6.1} MiB  {name:60.60}  {end:.45}", time.as_secs_f64(), mib.unwrap_or(f64::NAN));
        }
        slowest = slowest.max((time, name));
        if mib > largest.0 {
            largest = (mib, name);
        }
    }
    let verdict = |met| if met { "met" } else { "MISSED" };
    println!("  {title}, {} cases", cases.len());
    let (time, name) = slowest;
    println!(
        "    worst CPU time: {:.2} s (at most {MAX_TIME:?}: {}), by {name}",
        time.as_secs_f64(),
        verdict(time <= MAX_TIME)
    );
    match largest {
        (Some(mib), name) => {
            println!("    peak RSS: {mib:.0} MiB (at most {MAX_MIB}: {}), by {name}", verdict(mib <= MAX_MIB))
        }
        (None, _) => println!("    peak RSS: SKIPPED, it is read from Linux's /proc"),
    }
    Ok(())
}

/// Compiles and evaluates one expression. Prints the CPU time, the peak RSS in MiB, and how it ended.
fn run_child() -> Result<()> {
    let source = std::io::read_to_string(std::io::stdin())?;
    let obj = runaway_cases::input();
    let start = bench::cpu_time();
    let result = Cel::new(Limits::default()).eval_once(&source, &[("obj", &obj)], true);
    let time = bench::cpu_time() - start;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
    let end = result.map_or_else(|error| error.to_string(), |_| "a value".to_owned());
    println!("{}", json!([time, kib.map(|kib| kib / 1024.0), end.lines().next()]));
    Ok(())
}
