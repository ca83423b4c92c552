//! Gateways, carried as JSON so that fields we have never heard of pass through.

mod admission;
mod conflicts;
mod listeners;
mod parts;
mod references;
mod sets;

use std::collections::BTreeMap;

use pilotage_crds::{Key, Kind, ObjectId, names};
use serde_json::{Value, json};

pub(crate) use self::admission::{admit, admit_changes, is_hostname};
pub(crate) use self::conflicts::refusals;
pub use self::listeners::Listener;
pub(crate) use self::listeners::{Readiness, Validity};
pub(crate) use self::parts::Part;
pub(crate) use self::references::{Fault, Grant, Reference, Resolver, Role, references};
pub use self::sets::ListenerSet;
pub(crate) use self::sets::{Applicant, Domains, admits};
use crate::meta::{self, Meta};
use crate::problem::Problem;
use crate::quota;

/// What of a Gateway bears on a decision. It stays equal while only status, finalizers or decision
/// labels change. A [`ListenerSet`] is carried in one too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gateway {
    pub(crate) id: ObjectId,
    pub(crate) generation: i64,
    pub(crate) uid: String,
    /// Its labels, less the decision labels: a policy must not select by its own result.
    pub(crate) labels: BTreeMap<String, String>,
    /// The `gateway` variable, with Gateway API's defaults.
    pub(crate) variable: Value,
    pub(crate) problems: Vec<Problem>,
}

impl Gateway {
    pub(crate) fn of(kind: Kind, object: &Value) -> Self {
        let Meta { key, uid, generation, mut labels, annotations, .. } = Meta::of(object);
        labels.retain(|label, _| names::decided_cluster(label).is_none());
        let mut variable = json!({
            "apiVersion": kind.api_version(),
            "kind": kind.name(),
            "metadata": {"namespace": key.namespace, "name": key.name, "labels": labels, "annotations": annotations},
            "spec": object["spec"],
        });
        let id = ObjectId::new(kind, key);
        let problems = match quota::refusal(&id, object) {
            Some(refusal) => vec![refusal],
            None => [meta::check(&id, &object["metadata"]), admit(&id, &mut variable)].concat(),
        };
        Self { id, generation, uid, labels, variable, problems }
    }

    /// Its namespace and name.
    pub fn key(&self) -> &Key {
        &self.id.key
    }

    /// The name of its GatewayClass.
    pub fn class_name(&self) -> &str {
        self.spec()["gatewayClassName"].as_str().unwrap_or_default()
    }

    /// The text of its placement annotation.
    pub fn selector(&self) -> Option<&str> {
        self.annotation(names::PLACEMENT).or_else(|| self.annotation(names::PLACEMENT_ALIAS))
    }

    /// A copy with a change to its JSON.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut Value)) -> Self {
        let mut copy = self.clone();
        edit(&mut copy.variable);
        copy
    }

    /// The hostnames of its listeners.
    pub(crate) fn hosts(&self) -> impl Iterator<Item = &str> {
        self.listeners().iter().filter_map(|listener| listener["hostname"].as_str())
    }

    pub(crate) fn listeners(&self) -> &[Value] {
        meta::items(&self.spec()["listeners"])
    }

    pub(crate) fn spec(&self) -> &Value {
        &self.variable["spec"]
    }

    pub(crate) fn annotation(&self, key: &str) -> Option<&str> {
        self.variable["metadata"]["annotations"][key].as_str()
    }

    /// The first reason for which an API server would refuse it.
    pub(crate) fn refusal(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.is_error())
    }
}
