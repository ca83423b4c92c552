//! The memory that 3,000 HTTPS probes take, and how soon they notice a failure.
//!
//! The endpoints are a second process, so that their memory is not counted. On its word, a third of
//! them fall silent and a third answer 503.

#[path = "../tests/dns/endpoint.rs"]
mod endpoint;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use pilotage_dns::{AddressPolicy, Probe, Prober};

const CHILD: &str = "--endpoints";
const GROUPS: [&str; 3] = ["well", "failing", "silent"];
const ENDPOINTS: usize = 3_000;
const MAX_CONCURRENT: usize = 512;
const INTERVAL: Duration = Duration::from_secs(10);
const TIMEOUT: Duration = Duration::from_secs(2);
const THRESHOLD: u32 = 2;
const TARGET_MIB: f64 = 50.0;

#[tokio::main]
async fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == CHILD) {
        return serve().await;
    }
    // It ends when its input closes, so it cannot outlive us.
    let mut child =
        Command::new(std::env::current_exe()?).arg(CHILD).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (input, output) = child.stdin.take().zip(child.stdout.take()).context("the child has pipes")?;
    let port = BufReader::new(output).lines().next().context("the endpoints did not start")??.parse()?;
    let result = tokio::time::timeout(Duration::from_secs(120), measure(port, input)).await;
    child.wait()?;
    result.context("the verdicts did not come")?
}

async fn serve() -> Result<()> {
    static BROKEN: AtomicBool = AtomicBool::new(false);
    let port = endpoint::serve(true, |name, _| match name.filter(|_| BROKEN.load(Ordering::Relaxed)) {
        Some(name) if name.ends_with(".silent") => String::new(),
        Some(name) if name.ends_with(".failing") => endpoint::status(503),
        _ => endpoint::status(200),
    });
    println!("{}", port.await?);
    std::io::stdin().lines().for_each(|_| BROKEN.store(true, Ordering::Relaxed));
    Ok(())
}

async fn measure(port: u16, mut endpoints: impl Write) -> Result<()> {
    let before = memory_mib("VmRSS:")?;
    let policy = AddressPolicy::LOOPBACK;
    let (prober, mut changes) = Prober::new(policy, MAX_CONCURRENT);
    let start = Instant::now();
    for key in 0..ENDPOINTS {
        prober.set("shop", key, vec![probe(format!("host-{key}.{}", GROUPS[key % 3]), port)]);
    }
    for _ in 0..ENDPOINTS {
        let key = changes.recv().await.context("the prober is there")?;
        let health = prober.health(&key).remove(0);
        ensure!(health.healthy == Some(true), "a working endpoint was judged unhealthy: {}", health.message);
    }
    println!("{ENDPOINTS} HTTPS endpoints, every {INTERVAL:?}, over at most {MAX_CONCURRENT} connections");
    println!("  first verdicts of all: {:.1?}", start.elapsed());

    writeln!(endpoints, "break")?;
    let (start, mut slowest) = (Instant::now(), [Duration::ZERO; 3]);
    for _ in 0..ENDPOINTS / 3 * 2 {
        let key = changes.recv().await.context("the prober is there")?;
        ensure!(key % 3 != 0, "a working endpoint was judged unhealthy: {}", prober.health(&key)[0].message);
        slowest[key % 3] = start.elapsed();
    }
    let bound = INTERVAL * (THRESHOLD + 1) + TIMEOUT;
    let judged = |is_met| if is_met { "met" } else { "MISSED" };
    for (group, time) in GROUPS.iter().zip(slowest).skip(1) {
        println!("  last of the {group} third noticed: {time:.1?} (target {bound:?}: {})", judged(time <= bound));
    }
    let more = memory_mib("VmHWM:")? - before;
    println!("  peak memory: {more:.1} MiB more (target {TARGET_MIB} MiB: {})", judged(more < TARGET_MIB));
    Ok(())
}

fn probe(host: String, port: u16) -> Probe {
    Probe {
        address: "127.0.0.1".into(),
        host,
        port,
        https: true,
        path: Some("/healthz".into()),
        headers: vec![("Authorization".into(), format!("Bearer {}", "x".repeat(64)))],
        expected_status: vec![200],
        interval: INTERVAL,
        timeout: TIMEOUT,
        failure_threshold: THRESHOLD,
        success_threshold: 1,
        initial: None,
        is_urgent: false,
        is_timed: false,
        epoch: None,
    }
}

fn memory_mib(field: &str) -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status").context("this benchmark needs Linux")?;
    let line = status.lines().find_map(|line| line.strip_prefix(field)).context("the kernel reports memory")?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}
