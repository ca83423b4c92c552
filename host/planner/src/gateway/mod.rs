//! Gateways and ListenerSets, validated and with Gateway API's defaults.

mod admission;
mod conflicts;
mod delivered;
mod packed;
mod references;
mod sets;

use std::collections::BTreeMap;

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::{DataReference, GatewaySpec, Listener, ManifestExt, Meta};
use serde_json::{Value, json};

use self::admission::admit_gateway;
pub(crate) use self::admission::{LABEL, MAX_LISTENERS, admit_gateway_changes, schema_of};
pub(crate) use self::conflicts::{
    HOSTNAME_CONFLICT, PROTOCOL_CONFLICT, UsedPorts, listener_refusals, listener_refusals_with,
};
pub(crate) use self::delivered::DeliveredListener;
pub use self::packed::PackedGateway;
pub(crate) use self::references::{Grant, Resolver};
pub use self::sets::ListenerSet;
pub(crate) use self::sets::{AllowedDomains, CandidateSet};
use crate::metadata::check_metadata;
use crate::problem::Problem;
use crate::quota;

/// The part of a Gateway that decisions depend on. It stays equal while only the status, the finalizers or the decision
/// labels change. A [`ListenerSet`] is kept in this form too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gateway {
    pub(crate) id: ObjectId,
    pub(crate) generation: i64,
    pub(crate) uid: String,
    /// The labels, without the decision labels, because a policy must not select gateways by its own result.
    pub(crate) labels: BTreeMap<String, String>,
    /// The object with its defaults. Hooks see this as `gateway`, and the clusters' copies are made from it.
    pub(crate) json: Value,
    pub(crate) problems: Vec<Problem>,
}

impl Gateway {
    pub(crate) fn of(kind: Kind, object: &Value) -> Self {
        let Meta { key, uid, generation, mut labels, annotations, .. } = Meta::of(object);
        labels.retain(|label, _| names::decided_cluster(label).is_none());
        let mut json = json!({
            "apiVersion": kind.api_version(),
            "kind": kind.name(),
            "metadata": {"namespace": key.namespace, "name": key.name, "labels": labels, "annotations": annotations},
            "spec": object.spec(),
        });
        let id = ObjectId::new(kind, key);
        let problems = match quota::refusal(&id, object) {
            Some(refusal) => vec![refusal],
            None => [check_metadata(&id, object.metadata()), admit_gateway(&id, &mut json)].concat(),
        };
        Self { id, generation, uid, labels, json, problems }
    }

    /// The namespace and the name.
    pub fn key(&self) -> &Key {
        &self.id.key
    }

    /// The name of the GatewayClass.
    pub fn class_name(&self) -> &str {
        self.spec().class_name().unwrap_or_default()
    }

    /// The text of the placement annotation.
    pub fn selector(&self) -> Option<&str> {
        self.annotation(names::PLACEMENT).or_else(|| self.annotation(names::PLACEMENT_ALIAS))
    }

    pub(crate) fn annotation(&self, key: &str) -> Option<&str> {
        self.json.annotation(key)
    }

    pub(crate) fn spec(&self) -> GatewaySpec<'_> {
        GatewaySpec::of(&self.json)
    }

    pub(crate) fn listeners(&self) -> impl ExactSizeIterator<Item = Listener<'_>> {
        self.spec().listeners()
    }

    /// The listeners of an object that is not refused, for editing.
    pub(crate) fn listeners_mut(&mut self) -> &mut Vec<Value> {
        GatewaySpec::listeners_mut(&mut self.json).expect("validation requires a list of listeners")
    }

    /// The hostnames of the listeners.
    pub(crate) fn hosts(&self) -> impl Iterator<Item = &str> {
        self.listeners().filter_map(Listener::hostname)
    }

    /// The Secrets and ConfigMaps that the object names.
    pub(crate) fn references(&self) -> Vec<DataReference> {
        self.spec().references(&self.key().namespace)
    }

    /// The name of one of this object's listeners among all the listeners of its gateway.
    pub(crate) fn qualified_name(&self, listener: Listener<'_>) -> String {
        if self.id.kind == Kind::ListenerSet {
            names::set_listener(self.key(), listener.name())
        } else {
            listener.name().to_owned()
        }
    }

    /// The first problem for which an API server would refuse the object.
    pub(crate) fn refusal(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.is_error())
    }
}
