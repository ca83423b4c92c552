//! Measures what a tenant that exceeds every quota adds to the peak memory of the hub and of a shared cluster's agent,
//! for several shapes of JSON. Another tenant's gateway must still move in the meantime.

use std::time::{Duration, Instant};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_crds::{Kind, names};
use pilotage_tests::bench::{Target, print_figure};
use pilotage_tests::world::{Certificate, NamespaceClient, Tenant, World, block_on, eventually, memory_mib, metric};
use serde_json::{Map, Value, json};

const AGENT: &str = "cluster-1-agent";
/// With this many clusters of its own, the tenant exceeds its quota on the shared cluster before its quota on all
/// Deliveries.
const OWN_CLUSTERS: usize = 6;
const UNSEEN_CLUSTERS: usize = 200;
/// How long hub and agent must have done nothing to count as settled.
const QUIET: Duration = Duration::from_secs(3);

/// A way to fill the quotas.
struct Shape {
    name: &'static str,
    gateways: usize,
    /// The selector in each gateway's `allowedRoutes`, which no schema limits.
    selector: fn() -> Value,
    /// The size in bytes of each gateway's certificate chain, if it has one.
    chain: Option<usize>,
    /// The number of TransformPolicies. Each has `params`.
    policies: usize,
    params: fn() -> Value,
}

fn repeated(item: &Value, bytes: usize) -> Value {
    Value::from(vec![item.clone(); bytes / (item.to_string().len() + 1)])
}

fn short_keys(count: usize, value: &Value) -> Value {
    (0..count).map(|index| (format!("k{index:x}"), value.clone())).collect::<Map<_, _>>().into()
}

fn values(item: &str, bytes: usize) -> Value {
    json!({"matchExpressions": [{"key": "a", "operator": "In", "values": repeated(&json!(item), bytes)}]})
}

const LONG_STRINGS: Shape = Shape {
    name: "long strings",
    gateways: 17,
    selector: || values(&"x".repeat(63), 700_000),
    chain: None,
    policies: 18,
    params: || json!("x".repeat(1_000_000)),
};

const SHAPES: [Shape; 6] = [
    LONG_STRINGS,
    Shape {
        name: "lists of single characters",
        gateways: 34,
        selector: || values("a", 120_000),
        params: || repeated(&json!(0), 900_000),
        ..LONG_STRINGS
    },
    Shape {
        name: "small maps",
        gateways: 24,
        selector: || json!({"matchExpressions": repeated(&json!({"key": "a", "operator": "Exists"}), 120_000)}),
        chain: None,
        policies: 30,
        params: || repeated(&json!({"a": {"a": [0]}}), 250_000),
    },
    Shape {
        name: "short keys",
        gateways: 40,
        selector: || json!({"matchLabels": short_keys(15_000, &json!("a"))}),
        chain: None,
        policies: 24,
        params: || short_keys(40_000, &json!([])),
    },
    Shape { name: "large certificates", gateways: 60, selector: || json!({}), chain: Some(600_000), ..LONG_STRINGS },
    Shape { name: "many small gateways", gateways: 2600, selector: || json!({}), ..LONG_STRINGS },
];

fn main() {
    if memory_mib(std::process::id(), "VmHWM").is_none() {
        return println!("\nSKIPPED: memory is read from /proc");
    }
    let only = std::env::var("PILOTAGE_BENCH_SHAPE").unwrap_or_default();
    SHAPES.iter().filter(|shape| shape.name.contains(&only)).for_each(measure);
}

/// Each shape gets a new sandbox, because an API server keeps gigabytes of the objects that it has seen.
fn measure(shape: &Shape) {
    let world = &*Box::leak(Box::new(World::start_with(2, &["--shared"])));
    let [neighbour, heavy] = ["neighbour", "heavy"].map(|name| world.tenant(name));
    for tenant in [&neighbour, &heavy] {
        tenant.label(Kind::Namespace, &tenant.namespace, names::TENANT, "true");
    }
    for server in ["cluster-1", "cluster-2"] {
        world.admin().label(Kind::Secret, server, "name", server);
    }
    move_gateway(&neighbour);
    let peaks = || ["hub", AGENT].map(|process| world.memory_mib(process, "VmHWM").expect("it is running"));
    let alone = peaks();

    // No data plane serves this class, so the machine is left to the hub and the agent.
    world.namespace_on("cluster-1", "default").unserved_class("none");
    heavy.class(json!({"downstreamClass": "none"}));
    let own = Vec::from_iter((0..OWN_CLUSTERS).map(|index| heavy.cluster(&format!("own-{index}"), "")));
    for index in 0..UNSEEN_CLUSTERS {
        heavy.unseen_cluster(&format!("unseen-{index}"), "");
    }
    fill(&heavy, shape);
    let (filled, moved) = (peaks(), move_gateway(&neighbour));
    restart(world);
    until_settled(&heavy);
    move_gateway(&neighbour);
    let restarted = peaks();

    println!("\nBeside a tenant past every quota, with {}", shape.name);
    let (shared, own) =
        (count(&world.namespace_on("cluster-1", "heavy"), Kind::Gateway), count(&own[0].mailbox, Kind::Delivery));
    println!("  of its {} gateways, the shared cluster has {shared}, and one of its own {own}", shape.gateways);
    println!("  refused: {}", refusals(&heavy));
    println!("  the neighbour's gateway moves there and back in {moved:.1} s");
    for (index, (process, limit)) in [("hub", 256.0), ("agent", 64.0)].into_iter().enumerate() {
        let added = filled[index].max(restarted[index]) - alone[index];
        print_figure(
            &format!("MiB added to the {process}'s {:.0}", alone[index]),
            added.round(),
            Target::AtMost(limit),
        );
    }
    pilotage_sandbox::Sandbox::down(world.sandbox.dir()).expect("the sandbox ends");
}

fn count(ns: &NamespaceClient, kind: Kind) -> usize {
    block_on(ns.client.list(&ns.all(kind).metadata())).expect("the server answers").len()
}

/// Counts how often a status or an Event names each quota. A shape that never reaches a quota has measured too little.
/// The shared cluster's quota is left out: no status names it once the quota on all Deliveries is exceeded too, and it
/// shows in that cluster's count of gateways.
fn refusals(heavy: &Tenant) -> String {
    let kinds = [Kind::GatewayPlacement, Kind::TransformPolicy, Kind::Event];
    let objects = kinds.into_iter().flat_map(|kind| heavy.list(kind));
    let said = Vec::from_iter(objects.map(|it| json!([it["status"], it["message"]]).to_string()));
    let flags = ["--max-tenant-bytes", "--max-tenant-delivery-bytes", "--max-unseen-clusters"];
    let counts = flags.map(|flag| (flag, said.iter().filter(|text| text.contains(flag)).count()));
    counts
        .map(|(flag, count)| if count > 0 { format!("{count} by {flag}") } else { format!("NONE by {flag}") })
        .join(", ")
}

/// Moves the neighbour's gateway to the other cluster and back, and returns the time in seconds.
fn move_gateway(neighbour: &Tenant) -> f64 {
    let started = Instant::now();
    for server in ["cluster-2", "cluster-1"] {
        neighbour.gateway("web", &format!("name={server}"));
        neighbour.until_states("web", &format!("{server}=Programmed"));
    }
    started.elapsed().as_secs_f64()
}

fn restart(world: &World) {
    for process in ["hub", AGENT] {
        world.kill(process);
        world.ensure_running(process);
    }
}

fn fill(heavy: &Tenant, shape: &Shape) {
    let name = |index: usize| format!("g{index:04}");
    let allowed = json!({"namespaces": {"from": "Selector", "selector": (shape.selector)()}});
    for index in 0..shape.gateways {
        let mut listener = heavy.http(&name(index));
        if let Some(bytes) = shape.chain {
            let Certificate { pem, mut secret } = Certificate::new(&heavy.host(&name(index)));
            secret["data"]["tls.crt"] = json!(STANDARD.encode(pem.repeat(bytes / pem.len())));
            heavy.apply(Kind::Secret, &name(index), secret);
            listener = heavy.https(&name(index), &name(index));
        }
        listener["allowedRoutes"] = allowed.clone();
        heavy.gateway_with(
            &name(index),
            "name,name!=cluster-2",
            json!({"gatewayClassName": "heavy", "listeners": [listener]}),
        );
    }
    until_settled(heavy);
    // Each of these policies runs for every cluster, and reads its params.
    for index in 0..shape.policies {
        let patch = "{'metadata': {'labels': {'read': string(has(params.all))}}}";
        let target = json!([{"name": name(index % shape.gateways)}]);
        let spec = json!({"targetRefs": target, "cel": {"mergePatch": patch}, "params": {"all": (shape.params)()}});
        heavy.policy(Kind::TransformPolicy, &format!("p{index:02}"), spec);
    }
    until_settled(heavy);
}

/// Waits until the hub and the agent have nothing left to do.
fn until_settled(heavy: &Tenant) {
    let world = heavy.world;
    let series = |name| metric(world.sandbox.metrics_address(), name);
    let mut last = None;
    let is_quiet = || {
        std::thread::sleep(QUIET);
        let now = (series("pilotage_decisions_total"), world.log(AGENT).len(), series("pilotage_queue_depth"));
        last.replace(now) == Some(now) && now.2 == Some(0.0)
    };
    eventually(is_quiet, |is_quiet| *is_quiet);
}
