//! What the benchmarks share: a generated fleet, a CPU clock and the format of their reports.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_engine::cel::{self, Cel};
use pilotage_planner::evaluator::{Plugin, PluginState};
use pilotage_planner::fleet::{Cluster, Fleet};
use pilotage_planner::{Catalog, Detail, Lookup, Plan, Settings, plan};
use rustix::time::{ClockId, clock_gettime};
use serde_json::{Value, json};

/// The fleet sizes that every benchmark reports.
pub const FLEET_SIZES: [usize; 3] = [100, 1_000, 10_000];

/// The placement rule that the benchmarks run as a selector, as CEL and as a plugin. It reads three labels, which have
/// 20, 4 and 3 distinct values.
pub const FILTER: &str = r#"cluster.labels.region in ["region-1", "region-2", "region-3", "region-4", "region-5"] && cluster.labels.tier != "tier-0" && cluster.labels.env == "env-1""#;

/// [`FILTER`] as a label selector.
pub const SELECTOR: &str = "region in (region-1,region-2,region-3,region-4,region-5),tier!=tier-0,env=env-1";

/// The part of [`FILTER`] that reads the region, for native code.
#[inline]
pub fn wanted_region(region: Option<&str>) -> bool {
    matches!(region, Some("region-1" | "region-2" | "region-3" | "region-4" | "region-5"))
}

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

/// The Gateway `shop/web`, with this many HTTPS listeners. Each names a Secret of its own, from `tls-0` up.
pub fn gateway(listeners: u16) -> Value {
    let listener = |n| {
        json!({
            "name": format!("https-{n}"), "protocol": "HTTPS", "port": 443, "hostname": format!("app-{n}.example.com"),
            "allowedRoutes": {"namespaces": {"from": "Same"}},
            "tls": {"mode": "Terminate", "certificateRefs": [{"group": "", "kind": "Secret", "name": format!("tls-{n}")}]},
        })
    };
    json!({
        "apiVersion": "gateway.networking.k8s.io/v1", "kind": "Gateway",
        "metadata": {"name": "web", "namespace": "shop"},
        "spec": {"gatewayClassName": "pilotage", "listeners": (0..listeners).map(listener).collect::<Value>()},
    })
}

/// The inputs from which the planner decides on [`gateway`].
pub struct PlanFixture {
    catalog: Catalog,
    cel: Cel,
}

impl PlanFixture {
    /// Stores the clusters, the gateway and the policies. Each policy is a kind and a spec, and is made to target the
    /// gateway. A policy can call `plugin` under the name `plugin`.
    pub fn new(clusters: &[Cluster], gateway: Value, policies: &[(&str, Value)], plugin: &Arc<dyn Plugin>) -> Self {
        let secrets = clusters.iter().map(|cluster| {
            let mut metadata = json!({"namespace": "shop", "name": cluster.name, "labels": cluster.labels});
            metadata["labels"][names::CLUSTER] = json!("true");
            for (key, value) in &cluster.properties {
                metadata["annotations"][format!("{}{key}", names::PROPERTY_PREFIX)] = json!(value);
            }
            json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata})
        });
        let policies = policies.iter().cloned().map(|(kind, mut spec)| {
            spec["targetRefs"] = json!([{"name": "web"}]);
            let metadata = json!({"namespace": "shop", "name": "rule"});
            json!({"apiVersion": "pilotage.dev/v1alpha1", "kind": kind, "metadata": metadata, "spec": spec})
        });
        let class = ObjectId::new(Kind::GatewayClass, Key::global("pilotage"));
        let class = class.manifest_with(json!({"spec": {"controllerName": names::DEFAULT_CONTROLLER}}));
        let mut catalog = Catalog::new(Settings::default());
        for object in secrets.chain(policies).chain([class, gateway]) {
            catalog.set(&ObjectId::of(&object).expect("the kind is known"), Some(&object));
        }
        catalog.set_plugin_state(&Key::new("shop", "plugin"), PluginState::Ready(plugin.clone()));
        Self { catalog, cel: Cel::new(cel::Limits::default()) }
    }

    /// Makes one whole plan, from gathering its inputs to rendering the objects of each chosen cluster.
    pub fn plan(&self, lookup: &Lookup<'_>) -> Plan {
        let key = Key::new("shop", "web");
        let inputs = self.catalog.inputs(&key).expect("the gateway is ours");
        let mut observed = self.catalog.observed(&key);
        observed.now = jiff::Timestamp::now();
        plan(&inputs, &observed, lookup, &self.cel, Detail::Brief)
    }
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

/// A bound on a figure.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// The figure should be this or more.
    AtLeast(f64),
    /// The figure should be this or less.
    AtMost(f64),
}

/// Prints `numerator / denominator` beside its target, and whether it is met.
pub fn print_ratio(name: &str, numerator: Duration, denominator: Duration, target: Target) {
    print_figure(name, numerator.as_secs_f64() / denominator.as_secs_f64(), target);
}

/// Prints a figure beside its target, and whether it is met.
pub fn print_figure(name: &str, figure: f64, target: Target) {
    let (met, wanted) = match target {
        Target::AtLeast(bound) => (figure >= bound, format!("at least {bound}")),
        Target::AtMost(bound) => (figure <= bound, format!("at most {bound}")),
    };
    let decimals = if figure.fract() == 0.0 { 0 } else { 2 };
    println!("  {name}: {figure:.decimals$} ({wanted}: {})", if met { "met" } else { "MISSED" });
}

/// A percentile of `times`, which must be sorted.
pub fn percentile(times: &[Duration], percent: usize) -> Duration {
    times[(times.len() * percent).div_ceil(100) - 1]
}

/// The number in `PILOTAGE_BENCH_SIZE`, or else 1,000.
pub fn size() -> usize {
    std::env::var("PILOTAGE_BENCH_SIZE").ok().and_then(|text| text.parse().ok()).unwrap_or(1000)
}
