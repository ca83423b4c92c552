//! The inputs that grow, each in one dimension or in two together.

use std::net::Ipv4Addr;

use pilotage_crds::{Kind, names};
use pilotage_tests::bench::size;
use pilotage_tests::fixtures::object;
use pilotage_tests::scale::{self, PLUGIN, ScaleGateway};
use serde_json::{Value, json};

const NAMESPACE: &str = "default";
/// `plan -o json` prints this for each cluster of each gateway.
const CHOSEN: &str = r#""score": "#;
/// `plan -o json` prints this for each address that DNS would answer with.
const PUBLISHED: &str = r#""share": "#;

pub(crate) struct Shape {
    pub(crate) name: &'static str,
    /// The smaller of the two sizes, in percent of the benchmarks' size.
    pub(crate) percent: usize,
    pub(crate) input: fn(usize) -> Input,
    /// The target for the memory at the larger size.
    pub(crate) max_mib: Option<f64>,
}

pub(crate) struct Input {
    pub(crate) objects: Vec<Value>,
    pub(crate) arguments: Vec<String>,
    /// A text, and how often a right output has it.
    pub(crate) expected: (&'static str, usize),
}

const fn shape(name: &'static str, percent: usize, input: fn(usize) -> Input) -> Shape {
    Shape { name, percent, input, max_mib: None }
}

pub(crate) const SHAPES: [Shape; 11] = [
    shape("clusters", 100, |count| fleet(count, size())),
    Shape { max_mib: Some(200.0), ..shape("gateways", 100, |count| fleet(size(), count)) },
    shape("PlacementPolicies of one gateway", 20, |count| competing_policies(1, count)),
    shape("transforms, in explain", 10, |count| transforms(count, 1)),
    shape("gateways with one host", 20, one_host),
    shape("ListenerSets and hosts, on 100 clusters", 10, sets),
    shape("routes", 20, routes),
    shape("clusters and addresses of a move", 80, wide_move),
    shape("entries in params", 500, params),
    shape("gateways, and PlacementPolicies that select them all", 10, |count| competing_policies(count, count)),
    shape("transforms, and the annotations that they add, in explain", 10, |count| transforms(count, count)),
];

/// The objects of the scale benchmark.
pub(crate) fn fleet(clusters: usize, gateways: usize) -> Input {
    let scale_gateways = (0..gateways).flat_map(|index| ScaleGateway::new(index, clusters).objects(443));
    let objects = scale::clusters(clusters).into_iter().chain(scale::tenants(gateways).concat()).chain(scale_gateways);
    let mut arguments = plan(0);
    arguments.push(format!("--plugin={PLUGIN}=plugin.wasm"));
    Input { objects: objects.chain([scale::zone()]).collect(), arguments, expected: (CHOSEN, 3 * gateways) }
}

fn competing_policies(gateways: usize, policies: usize) -> Input {
    let policy = |index| owned(Kind::PlacementPolicy, index, json!({"targetSelector": {}, "count": 2}));
    let objects = (0..gateways).map(|index| gateway(index, index)).chain((0..policies).map(policy));
    Input { objects: with_clusters(3, objects), arguments: plan(0), expected: (CHOSEN, 2 * gateways) }
}

fn transforms(count: usize, annotations: usize) -> Input {
    let transform = |index| {
        let patch = json!({"metadata": {"annotations": {name(index % annotations): name(index)}}});
        owned(Kind::TransformPolicy, index, json!({"targetSelector": {}, "mergePatch": patch}))
    };
    let objects = with_clusters(3, (0..count).map(transform).chain([gateway(0, 0)]));
    Input { objects, arguments: vec!["explain".into(), name(0)], expected: (", on Gateway ", count + 1) }
}

fn one_host(count: usize) -> Input {
    let objects = with_clusters(3, (0..count).map(|index| gateway(index, 0)));
    Input { objects, arguments: plan(3), expected: (PUBLISHED, 3) }
}

fn sets(count: usize) -> Input {
    let mut parent = gateway(0, 0);
    parent["spec"]["allowedListeners"] = json!({"namespaces": {"from": "Same"}});
    let set = |index| {
        owned(Kind::ListenerSet, index, json!({"parentRef": {"name": name(0)}, "listeners": [listener(index)]}))
    };
    let objects = with_clusters(100, (1..=count).map(set).chain([parent]));
    let mut arguments = plan(100);
    arguments.push(format!("--max-tenant-delivery-bytes={}", 1 << 30));
    Input { objects, arguments, expected: (PUBLISHED, 100 * (count + 1)) }
}

fn routes(count: usize) -> Input {
    let mut parent = gateway(0, 0);
    parent["metadata"]["annotations"][names::ROUTES] = json!("Deliver");
    let route = |index| {
        let rule = json!({"matches": [{"path": {"value": format!("/{index}")}}], "backendRefs": [{"name": "app", "port": 80}]});
        owned(Kind::HTTPRoute, index, json!({"parentRefs": [{"name": name(0)}], "rules": [rule]}))
    };
    let objects = with_clusters(3, (0..count).map(route).chain([parent]));
    Input { objects, arguments: plan(3), expected: (r#""backendRefs""#, 3 * count) }
}

/// The gateway moves from one half of the clusters to the other.
fn wide_move(count: usize) -> Input {
    let mut moving = gateway(0, 0);
    moving["metadata"]["annotations"][names::PLACEMENT] = json!("half=1");
    let before: Value = (0..count).step_by(2).map(|index| json!({"name": name(index)})).collect();
    let objects = with_clusters(count, [moving, owned(Kind::GatewayPlacement, 0, json!({"clusters": before}))]);
    Input { objects, arguments: plan(count), expected: (CHOSEN, count / 2) }
}

fn params(count: usize) -> Input {
    let prices: Value = (0..count).map(|index| (name(index), index)).collect();
    let cel = json!({"score": "params.prices[cluster.name]"});
    let spec = json!({"targetSelector": {}, "count": 2, "params": {"prices": prices}, "cel": cel});
    let objects = with_clusters(3, [gateway(0, 0), owned(Kind::PlacementPolicy, 0, spec)]);
    Input { objects, arguments: plan(0), expected: (CHOSEN, 2) }
}

/// The arguments of `plan`, with an address for each of the first clusters.
fn plan(addresses: usize) -> Vec<String> {
    let address = |index| format!("--address={}={}", name(index), Ipv4Addr::from_bits((10 << 24) + 1 + index as u32));
    ["plan".into(), "--output=json".into()].into_iter().chain((0..addresses).map(address)).collect()
}

/// Adds the tenant's own clusters and zone to its other objects.
fn with_clusters(count: usize, others: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let cluster = |index: usize| {
        let labels = json!({names::CLUSTER: "true", "half": (index % 2).to_string()});
        object(Kind::Secret, NAMESPACE, &name(index), json!({"metadata": {"labels": labels}}))
    };
    let zone = owned(Kind::ManagedZone, 0, json!({"domainName": "example.com"}));
    (0..count).map(cluster).chain([zone]).chain(others).collect()
}

fn gateway(index: usize, host: usize) -> Value {
    let mut gateway =
        owned(Kind::Gateway, index, json!({"gatewayClassName": "pilotage", "listeners": [listener(host)]}));
    gateway["metadata"]["annotations"] = json!({names::PLACEMENT: "half"});
    gateway
}

fn listener(host: usize) -> Value {
    json!({"name": "http", "protocol": "HTTP", "port": 80, "hostname": format!("{}.example.com", name(host))})
}

fn owned(kind: Kind, index: usize, spec: Value) -> Value {
    object(kind, NAMESPACE, &name(index), json!({"spec": spec}))
}

fn name(index: usize) -> String {
    format!("n{index:05}")
}
