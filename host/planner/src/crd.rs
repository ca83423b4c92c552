//! Validates and parses objects of Pilotage's own kinds, by the same schemas that the API server has.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::time::Duration;

use jiff::SignedDuration;
use pilotage_crds::{IssuerReference, Kind, ObjectId};
use pilotage_model::ManifestExt;
use pilotage_model::text::{did_you_mean, quote};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::metadata::check_metadata;
use crate::problem::{Problem, ProblemExt};
use crate::quota;
use crate::schema::Schema;

static SCHEMAS: LazyLock<BTreeMap<String, Schema>> = LazyLock::new(|| {
    let schema_of = |definition: &Value| {
        let kind = definition.pointer("/spec/names/kind").and_then(Value::as_str);
        let schema = definition.pointer("/spec/versions/0/schema/openAPIV3Schema");
        let (kind, schema) = kind.zip(schema).expect("a generated CRD has a kind and a schema");
        (kind.to_owned(), Schema::new(schema))
    };
    pilotage_crds::definitions().iter().map(schema_of).collect()
});

/// Adds the defaults to an object of one of Pilotage's kinds, and returns what the API server would refuse in it.
pub(crate) fn admit_resource(id: &ObjectId, object: &mut Value) -> Vec<Problem> {
    if let Some(refusal) = quota::refusal(id, object) {
        return vec![refusal];
    }
    let mut problems = check_metadata(id, object.metadata());
    problems.extend(SCHEMAS[id.kind.name()].admit(id, object));
    problems
}

/// Validates an object of one of Pilotage's kinds, and parses its spec.
pub(crate) fn parse_spec<T: DeserializeOwned>(id: &ObjectId, object: &Value) -> Result<T, Problem> {
    let mut object = object.clone();
    match admit_resource(id, &mut object).into_iter().next() {
        Some(problem) => Err(problem),
        None => parse_field(id, "spec", object.spec()),
    }
}

pub(crate) fn parse_field<T: DeserializeOwned>(id: &ObjectId, field: &str, value: &Value) -> Result<T, Problem> {
    T::deserialize(value).map_err(|error| id.error(field, error.to_string()))
}

pub(crate) fn duration_within(text: &str, allowed: RangeInclusive<Duration>) -> Option<Duration> {
    Duration::try_from(text.parse::<SignedDuration>().ok()?).ok().filter(|time| allowed.contains(time))
}

/// Validates an issuer and gives it one spelling, since the names of Secrets are derived from it.
pub(crate) fn read_issuer(id: &ObjectId, issuer: Option<IssuerReference>) -> Result<Option<IssuerReference>, Problem> {
    let Some(mut issuer) = issuer else { return Ok(None) };
    if issuer.is_embedded() {
        return Ok(Some(IssuerReference { kind: issuer.kind, ..IssuerReference::default() }));
    }
    if issuer.group.is_empty() {
        issuer.group = Kind::Certificate.group().to_owned();
    }
    if issuer.group == Kind::Certificate.group() && !["Issuer", "ClusterIssuer"].contains(&issuer.kind.as_str()) {
        let hint = did_you_mean(&issuer.kind, ["Embedded", "Issuer", "ClusterIssuer"]);
        let message = format!("must be Embedded, Issuer or ClusterIssuer, not {}{hint}", quote(&issuer.kind));
        return Err(id.error("spec.issuerRef.kind", message));
    }
    let is_kind = issuer.kind.len() <= 63 && issuer.kind.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if !is_kind || issuer.kind.is_empty() || issuer.group.len() > 253 || issuer.name.len() > 253 {
        return Err(id.error(
            "spec.issuerRef",
            "needs a kind of up to 63 letters and digits, and a group and a name of up to 253",
        ));
    }
    if issuer.name.is_empty() {
        return Err(id.error("spec.issuerRef.name", "is required, unless kind is Embedded"));
    }
    Ok(Some(issuer))
}
