//! Prometheus metrics. A label's value is a `&'static str`, so nothing that a tenant writes can add a series.

use std::fmt::Debug;
use std::sync::atomic::AtomicU64;
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use prometheus_client::encoding::{EncodeMetric, text};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::{TypedMetric, counter, gauge, histogram};
use prometheus_client::registry::Registry;

static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(Mutex::default);
static REFRESHERS: Mutex<Vec<Box<dyn Fn() + Send>>> = Mutex::new(Vec::new());

static BUILD: Gauge<1> = Gauge::new("pilotage_build_info", "Always 1", ["version"]);
static RESIDENT: Gauge<0> = Gauge::new("process_resident_memory_bytes", "Resident memory", []);

/// A metric with `N` labels. Each series is exported from its first use.
pub struct Metric<M, const N: usize> {
    name: &'static str,
    help: &'static str,
    labels: [&'static str; N],
    new_series: fn() -> M,
    family: OnceLock<Family<[(&'static str, &'static str); N], M>>,
}

/// A count that only grows. Its exported name ends in `_total`.
pub type Counter<const N: usize> = Metric<counter::Counter, N>;
/// A value that can go up and down.
pub type Gauge<const N: usize> = Metric<gauge::Gauge<f64, AtomicU64>, N>;
/// A distribution of observed values.
pub type Histogram<const N: usize> = Metric<histogram::Histogram, N>;

impl<M: Clone + Debug + EncodeMetric + TypedMetric + Send + Sync + 'static, const N: usize> Metric<M, N> {
    const fn of(name: &'static str, help: &'static str, labels: [&'static str; N], new_series: fn() -> M) -> Self {
        Self { name, help, labels, new_series, family: OnceLock::new() }
    }

    fn series(&self, values: [&'static str; N]) -> M {
        let family = self.family.get_or_init(|| {
            let family = Family::new_with_constructor(self.new_series);
            REGISTRY.lock().register(self.name, self.help, family.clone());
            family
        });
        family.get_or_create_owned(&std::array::from_fn(|index| (self.labels[index], values[index])))
    }
}

impl<const N: usize> Counter<N> {
    /// Declares a counter with these label names.
    pub const fn new(name: &'static str, help: &'static str, labels: [&'static str; N]) -> Self {
        Self::of(name, help, labels, counter::Counter::default)
    }

    /// Adds to the series with these label values.
    pub fn add(&self, values: [&'static str; N], count: u64) {
        self.series(values).inc_by(count);
    }
}

impl<const N: usize> Gauge<N> {
    /// Declares a gauge with these label names.
    pub const fn new(name: &'static str, help: &'static str, labels: [&'static str; N]) -> Self {
        Self::of(name, help, labels, gauge::Gauge::default)
    }

    /// Sets the series with these label values.
    pub fn set(&self, values: [&'static str; N], value: f64) {
        self.series(values).set(value);
    }

    /// Replaces all the series of the gauge with these.
    pub fn replace(&self, series: impl IntoIterator<Item = ([&'static str; N], f64)>) {
        if let Some(family) = self.family.get() {
            family.clear();
        }
        for (values, value) in series {
            self.set(values, value);
        }
    }
}

impl<const N: usize> Histogram<N> {
    /// Declares a histogram of durations, with buckets from 0.1 ms to a minute.
    pub const fn seconds(name: &'static str, help: &'static str, labels: [&'static str; N]) -> Self {
        Self::of(name, help, labels, || {
            histogram::Histogram::new([0.0001, 0.001, 0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 15.0, 60.0])
        })
    }

    /// Declares a histogram of amounts, with buckets in powers of ten from a thousand to ten billion.
    pub const fn amounts(name: &'static str, help: &'static str, labels: [&'static str; N]) -> Self {
        Self::of(name, help, labels, || histogram::Histogram::new(histogram::exponential_buckets(1e3, 10.0, 8)))
    }

    /// Records an amount.
    pub fn observe(&self, values: [&'static str; N], amount: f64) {
        self.series(values).observe(amount);
    }

    /// Records a duration.
    pub fn time(&self, values: [&'static str; N], time: Duration) {
        self.observe(values, time.as_secs_f64());
    }
}

/// Registers a function that sets gauges before each scrape, so that they cost nothing between scrapes.
pub fn before_each_scrape(refresh: impl Fn() + Send + 'static) {
    REFRESHERS.lock().push(Box::new(refresh));
}

/// Renders every metric as OpenMetrics text.
pub(crate) fn scrape() -> String {
    // The lock is kept until the end, so that one scrape never sees gauges that another has half replaced.
    let refreshers = REFRESHERS.lock();
    for refresh in refreshers.iter() {
        refresh();
    }
    BUILD.set([env!("CARGO_PKG_VERSION")], 1.0);
    RESIDENT.replace(resident_bytes().map(|bytes| ([], bytes)));
    let mut exposition = String::new();
    text::encode(&mut exposition, &REGISTRY.lock()).expect("a String takes every write");
    exposition
}

/// The process's resident memory, which is known only on Linux.
fn resident_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
    Some(kib.parse::<f64>().ok()? * 1024.0)
}
