//! The JSON form of a plan. Users' programs depend on every field.

use pilotage_crds::{Endpoint, PackedObject, Rejection};
use pilotage_planner::{CheckedListener, HookInput, Target};
use serde::Serialize;
use serde_json::{Value, json};

use crate::finding::Finding;
use crate::preview::Preview;

/// The plans of some gateways and their problems, as `pilotage plan -o json` prints them.
#[derive(Serialize)]
pub struct Report<'a> {
    /// The gateways, ordered by namespace and name.
    pub gateways: Vec<GatewayReport>,
    /// The problems, errors first.
    pub problems: &'a [Finding],
}

/// One gateway in a [`Report`]. It borrows nothing from the plan, which is many times larger and can thus be dropped.
#[derive(Serialize)]
pub struct GatewayReport {
    namespace: String,
    name: String,
    held: bool,
    added: Vec<String>,
    removed: Vec<String>,
    draining: Vec<String>,
    clusters: Vec<Cluster>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rejected: Option<Vec<Rejection>>,
    listeners: Vec<Listener>,
    #[serde(skip_serializing_if = "Option::is_none")]
    inputs: Option<Vec<Value>>,
}

#[derive(Serialize)]
struct Cluster {
    name: String,
    score: Value,
    weight: u8,
    objects: Vec<PackedObject>,
}

#[derive(Serialize)]
struct Listener {
    accepted: bool,
    certificate: Option<Certificate>,
    hostname: Option<String>,
    name: String,
    reason: String,
    source: String,
    targets: Vec<DnsTarget>,
    zone: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Certificate {
    dns_names: Vec<String>,
    secret: String,
}

#[derive(Serialize)]
struct DnsTarget {
    address: String,
    cluster: String,
    share: Option<f64>,
    weight: u8,
}

impl GatewayReport {
    /// Builds the report. With `explain`, it also lists the clusters that were rejected.
    pub fn new(preview: &Preview, explain: bool) -> Self {
        let (plan, key) = (&preview.plan, preview.plan.gateway.key());
        Self {
            namespace: key.namespace.clone(),
            name: key.name.clone(),
            held: !plan.diagnostics.holds.is_empty(),
            added: plan.placement.moves.added.clone(),
            removed: plan.placement.moves.removed.clone(),
            draining: preview.progress().draining().iter().map(|target| target.cluster.name.clone()).collect(),
            clusters: plan.targets.chosen.iter().map(cluster).collect(),
            rejected: explain.then(|| plan.placement.rejected.clone()),
            listeners: plan.listeners().iter().map(|it| listener(preview, it)).collect(),
            inputs: preview.observed.keeps_hook_inputs.then(|| preview.hook_inputs().map(hook_input).collect()),
        }
    }
}

/// Returns the cluster's score as a JSON number, written as 3 rather than 3.0 if it is whole.
pub fn score(target: &Target) -> Value {
    if target.score.fract() == 0.0 && target.score.abs() < 1e15 {
        json!(target.score as i64)
    } else {
        json!(target.score)
    }
}

fn cluster(target: &Target) -> Cluster {
    let objects = target.rendered.as_ref().map(|rendered| rendered.objects.clone()).unwrap_or_default();
    Cluster { name: target.cluster.name.clone(), score: score(target), weight: target.weight, objects }
}

fn hook_input(input: &HookInput) -> Value {
    json!({"hook": input.hook.to_string(), "policy": input.policy.to_string(), "variables": input.variables})
}

fn dns_target(endpoint: &Endpoint) -> DnsTarget {
    let Endpoint { cluster, address, weight, share, .. } = endpoint;
    DnsTarget { address: address.clone(), cluster: cluster.clone(), share: *share, weight: *weight }
}

fn listener(preview: &Preview, listener: &CheckedListener) -> Listener {
    let host = if listener.is_accepted() { listener.hostname.as_ref() } else { None };
    let published = preview.endpoints(host).iter().filter(|endpoint| endpoint.weight > 0);
    Listener {
        accepted: listener.is_accepted(),
        certificate: listener.certificate.clone().map(|(secret, dns_names)| Certificate { dns_names, secret }),
        hostname: listener.hostname.clone(),
        name: listener.own_name.clone(),
        reason: listener.reason().to_owned(),
        source: listener.origin.to_string(),
        targets: published.map(dns_target).collect(),
        zone: host.and_then(|host| preview.plan.zone_of(host)).map(|zone| zone.domain().to_owned()),
    }
}
