//! The fleet, the clock and the report format of the benchmarks.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use pilotage_planner::fleet::{Cluster, Fleet};
use rustix::time::{ClockId, clock_gettime};

/// The fleet sizes that every benchmark reports.
pub const FLEET_SIZES: [usize; 3] = [100, 1_000, 10_000];

/// The rule that every form implements. It reads three labels, of 20, 4 and 3 values.
pub const FILTER: &str = r#"cluster.labels.region in ["region-1", "region-2", "region-3", "region-4", "region-5"] && cluster.labels.tier != "tier-0" && cluster.labels.env == "env-1""#;

/// [`FILTER`] as a label selector.
pub const SELECTOR: &str = "region in (region-1,region-2,region-3,region-4,region-5),tier!=tier-0,env=env-1";

/// Each label, and how many values it takes.
const LABELS: [(&str, u32); 10] = [
    ("region", 20),
    ("tier", 4),
    ("env", 3),
    ("cloud", 3),
    ("zone", 60),
    ("team", 50),
    ("version", 8),
    ("arch", 2),
    ("cost", 100),
    ("rack", 500),
];

/// The same `size` clusters every time, each with ten labels such as `region=region-7`.
pub fn clusters(size: usize) -> Vec<Cluster> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..size)
        .map(|index| Cluster {
            name: format!("cluster-{index:05}"),
            labels: LABELS
                .iter()
                .map(|(key, values)| ((*key).to_owned(), format!("{key}-{}", random.u32(..values))))
                .collect(),
            ready: true,
            ..Cluster::default()
        })
        .collect()
}

/// [`clusters`] as a fleet.
pub fn fleet(size: usize) -> Arc<Fleet> {
    Arc::new(Fleet::new(clusters(size).into_iter().map(Arc::new)))
}

/// The CPU time that this thread has used.
pub fn cpu_time() -> Duration {
    let now = clock_gettime(ClockId::ThreadCPUTime);
    Duration::new(now.tv_sec as u64, now.tv_nsec as u32)
}

/// The CPU time of one call of `work`: the mean of the best of 15 rounds of at least 20 ms.
pub fn measure<T>(mut work: impl FnMut() -> T) -> Duration {
    let mut round = |calls: u32| {
        let start = cpu_time();
        for _ in 0..calls {
            black_box(work());
        }
        cpu_time() - start
    };
    let mut calls = 1;
    while round(calls) < Duration::from_millis(20) {
        calls *= 2;
    }
    (0..15).map(|_| round(calls) / calls).min().unwrap_or_default()
}

/// Prints a heading and the column titles for [`print_row`].
pub fn print_heading(title: &str) {
    let sizes: String = FLEET_SIZES.iter().map(|size| format!("{size:>12}")).collect();
    println!("\n{:<52}{sizes}", format!("{title} (µs), clusters:"));
}

/// Prints one line of times, in microseconds.
pub fn print_row(name: &str, times: &[Duration]) {
    let cells: String = times.iter().map(|time| format!("{:>12.1}", time.as_secs_f64() * 1e6)).collect();
    println!("  {name:<50}{cells}");
}

/// A bound on a ratio.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// The ratio should be this or more.
    AtLeast(f64),
    /// The ratio should be this or less.
    AtMost(f64),
}

/// Prints `numerator / denominator` beside its target, and whether it is met.
pub fn print_ratio(name: &str, numerator: Duration, denominator: Duration, target: Target) {
    let ratio = numerator.as_secs_f64() / denominator.as_secs_f64();
    let (met, wanted) = match target {
        Target::AtLeast(bound) => (ratio >= bound, format!("at least {bound}")),
        Target::AtMost(bound) => (ratio <= bound, format!("at most {bound}")),
    };
    println!("  {name}: {ratio:.2} ({wanted}: {})", if met { "met" } else { "MISSED" });
}
