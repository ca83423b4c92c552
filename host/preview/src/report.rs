//! The JSON form of a plan. Users' programs depend on every field.

use pilotage_crds::{Endpoint, PackedObject, Rejection};
use pilotage_planner::{CheckedListener, HookInput, Target, Zone};
use serde::Serialize;
use serde_json::{Value, json};

use crate::finding::Finding;
use crate::preview::Preview;

/// The plans of some gateways and their problems, as `pilotage plan -o json` prints them.
#[derive(Serialize)]
pub struct Report<'a> {
    gateways: Vec<Gateway<'a>>,
    problems: &'a [Finding],
}

#[derive(Serialize)]
struct Gateway<'a> {
    namespace: &'a str,
    name: &'a str,
    held: bool,
    added: &'a [String],
    removed: &'a [String],
    draining: Vec<&'a str>,
    clusters: Vec<Cluster<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rejected: Option<&'a [Rejection]>,
    listeners: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    inputs: Option<Vec<Value>>,
}

#[derive(Serialize)]
struct Cluster<'a> {
    name: &'a str,
    score: Value,
    weight: u8,
    objects: &'a [PackedObject],
}

impl<'a> Report<'a> {
    /// Builds the report. With `explain`, it also lists the clusters that were rejected.
    pub fn new(previews: &'a [Preview], problems: &'a [Finding], explain: bool) -> Self {
        let gateway = |preview: &'a Preview| {
            let (plan, key) = (&preview.plan, preview.plan.gateway.key());
            Gateway {
                namespace: &key.namespace,
                name: &key.name,
                held: !plan.diagnostics.holds.is_empty(),
                added: &plan.placement.moves.added,
                removed: &plan.placement.moves.removed,
                draining: preview.progress().draining().iter().map(|target| target.cluster.name.as_str()).collect(),
                clusters: plan.targets.chosen.iter().map(cluster).collect(),
                rejected: explain.then_some(&plan.placement.rejected),
                listeners: plan.listeners().iter().map(|it| listener(preview, it)).collect(),
                inputs: preview.observed.keeps_hook_inputs.then(|| preview.hook_inputs().map(hook_input).collect()),
            }
        };
        Self { gateways: previews.iter().map(gateway).collect(), problems }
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

fn cluster(target: &Target) -> Cluster<'_> {
    let objects = target.rendered.as_ref().map_or(&[][..], |rendered| &rendered.objects);
    Cluster { name: &target.cluster.name, score: score(target), weight: target.weight, objects }
}

fn hook_input(input: &HookInput) -> Value {
    json!({"hook": input.hook.to_string(), "policy": input.policy.to_string(), "variables": input.variables})
}

fn dns_target(endpoint: &Endpoint) -> Value {
    let Endpoint { cluster, address, weight, share, .. } = endpoint;
    json!({"cluster": cluster, "address": address, "weight": weight, "share": share})
}

fn listener(preview: &Preview, listener: &CheckedListener) -> Value {
    let host = if listener.is_accepted() { listener.hostname.as_ref() } else { None };
    let published = preview.endpoints(host).iter().filter(|endpoint| endpoint.weight > 0);
    json!({
        "name": listener.own_name,
        "source": listener.origin.to_string(),
        "accepted": listener.is_accepted(),
        "reason": listener.reason(),
        "hostname": listener.hostname,
        "zone": host.and_then(|host| preview.plan.zone_of(host)).map(Zone::domain),
        "certificate": listener.certificate.as_ref().map(|(secret, names)| json!({"secret": secret, "dnsNames": names})),
        "targets": published.map(dns_target).collect::<Value>(),
    })
}
