//! The JSON form of a plan. Programs depend on every field.

use std::fmt;

use pilotage_crds::{Key, PackedObject, Rejection};
use pilotage_planner::{Listener, Problem, Severity, Target, Zone};
use serde::Serialize;
use serde_json::{Value, json};

use super::Preview;
use crate::manifests::{Document, ReadError};

#[derive(Serialize)]
pub(crate) struct Report<'a> {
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
}

#[derive(Serialize)]
struct Cluster<'a> {
    name: &'a str,
    score: Value,
    weight: u8,
    objects: &'a [PackedObject],
}

/// A problem, with its place in the files.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Finding {
    pub(crate) severity: &'static str,
    pub(crate) file: Option<String>,
    pub(crate) line: Option<usize>,
    pub(crate) object: Option<String>,
    pub(crate) field: Option<String>,
    pub(crate) message: String,
}

impl<'a> Report<'a> {
    pub(crate) fn new(previews: &'a [Preview], problems: &'a [Finding], explain: bool) -> Self {
        let gateway = |preview: &'a Preview| {
            let (plan, key) = (&preview.plan, preview.plan.gateway.key());
            Gateway {
                namespace: &key.namespace,
                name: &key.name,
                held: !plan.holds.is_empty(),
                added: &plan.added,
                removed: &plan.removed,
                draining: preview.rollout().draining().iter().map(|target| target.cluster.name.as_str()).collect(),
                clusters: plan.chosen.iter().map(cluster).collect(),
                rejected: explain.then_some(&plan.rejected),
                listeners: plan.listeners().iter().map(|it| listener(preview, it)).collect(),
            }
        };
        Self { gateways: previews.iter().map(gateway).collect(), problems }
    }
}

/// A score as a person would write it: 3, not 3.0.
pub(super) fn score(target: &Target) -> Value {
    if target.score.fract() == 0.0 && target.score.abs() < 1e15 {
        json!(target.score as i64)
    } else {
        json!(target.score)
    }
}

fn cluster(target: &Target) -> Cluster<'_> {
    let objects = target.parcel.as_ref().map_or(&[][..], |parcel| &parcel.objects);
    Cluster { name: &target.cluster.name, score: score(target), weight: target.weight, objects }
}

fn listener(preview: &Preview, listener: &Listener) -> Value {
    let host = listener.hostname.as_ref().filter(|_| listener.is_accepted());
    let published = preview.endpoints(host).iter().filter(|endpoint| endpoint.weight > 0);
    json!({
        "name": listener.own_name(),
        "source": listener.source(),
        "accepted": listener.is_accepted(),
        "reason": listener.reason(),
        "hostname": listener.hostname,
        "zone": host.and_then(|host| preview.plan.zone_of(host)).map(Zone::domain),
        "certificate": listener.certificate.as_ref().map(|(secret, names)| json!({"secret": secret, "dnsNames": names})),
        "targets": published.map(|it| json!({"cluster": it.cluster, "address": it.address, "weight": it.weight, "share": it.share})).collect::<Value>(),
    })
}

impl Finding {
    pub(super) fn of_problem(problem: &Problem, document: Option<&Document>) -> Self {
        Self {
            severity: if problem.severity == Severity::Error { "error" } else { "warning" },
            file: document.map(|document| document.file.clone()),
            line: document.map(|document| document.line_of(&problem.field)),
            object: Some(problem.object.to_string()),
            field: Some(problem.field.clone()).filter(|field| !field.is_empty()),
            message: problem.message.clone(),
        }
    }

    /// An error in a document that is no valid object.
    pub(super) fn of_document(document: &Document, namespace: &str, field: &str, message: String) -> Self {
        let key = Key::of(&document.value);
        let namespace = if key.namespace.is_empty() { namespace } else { &key.namespace };
        Self {
            severity: "error",
            file: Some(document.file.clone()),
            line: Some(document.line_of(field)),
            object: document.value["kind"].as_str().map(|kind| format!("{kind}/{namespace}/{}", key.name)),
            field: Some(field.to_owned()),
            message,
        }
    }

    /// A warning about no object.
    pub(crate) fn warning(message: String) -> Self {
        Self { severity: "warning", file: None, line: None, object: None, field: None, message }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == "error"
    }
}

impl From<ReadError> for Finding {
    fn from(ReadError { file, line, message }: ReadError) -> Self {
        Self { severity: "error", file: Some(file), line, object: None, field: None, message }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place =
            self.file.as_ref().map(|file| self.line.map_or_else(|| file.clone(), |line| format!("{file}:{line}")));
        write!(f, "{}: ", self.severity)?;
        [&place, &self.object, &self.field].into_iter().flatten().try_for_each(|part| write!(f, "{part}: "))?;
        f.write_str(&self.message)
    }
}
