//! Reads the `clusters`, `certificates` and `endpoints` of a test file. The first two stand for Secrets.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use pilotage_crds::{ClusterState, names};
use pilotage_planner::{SECRET_FACTS, Settings};
use serde_json::{Value, json};

use super::field::{Field, TestResult};
use crate::manifests::Document;
use crate::what_if::EndpointHistory;

pub(super) const CLUSTER_FIELDS: [&str; 8] =
    ["labels", "annotations", "properties", "shared", "ready", "state", "since", "gateways"];
pub(super) const CERTIFICATE_FIELDS: [&str; 5] = ["dnsNames", "notBefore", "notAfter", "issuer", "keyType"];
pub(super) const ENDPOINT_FIELDS: [&str; 3] = ["since", "flaps", "latency"];
pub(super) const KEY_TYPES: [&str; 4] = ["RSA", "ECDSA", "Ed25519", "Other"];

#[derive(Clone)]
pub(super) struct Cluster {
    pub(super) secret: Document,
    pub(super) is_shared: bool,
    pub(super) is_ready: bool,
    /// The gateway's state there, and when that began.
    pub(super) standing: Option<(ClusterState, Option<Timestamp>)>,
    /// The tenant's earlier gateways there.
    pub(super) gateways: Vec<String>,
}

fn secret(name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}})
}

pub(super) fn cluster(name: &str, given: &Field<'_>, settings: &Settings) -> TestResult<Cluster> {
    let (mut secret, mut is_shared, mut is_ready) = (secret(name), false, true);
    secret["metadata"]["labels"][names::CLUSTER] = json!("true");
    let (mut state, mut since, mut gateways) = (None, None, Vec::new());
    for (key, field) in given.fields(&CLUSTER_FIELDS)? {
        match key {
            "state" => state = Some(field.parse("a state as in status, such as Programmed or Unhealthy")?),
            "since" => since = Some(time(&field)?),
            "gateways" => gateways = field.items()?.iter().map(gateway_name).collect::<TestResult<_>>()?,
            "properties" => {
                for (key, value) in field.entries()? {
                    secret["metadata"]["annotations"][format!("{}{key}", names::PROPERTY_PREFIX)] =
                        json!(value.string()?);
                }
            }
            "shared" => is_shared = field.parse("true or false")?,
            "ready" => is_ready = field.parse("true or false")?,
            section => {
                for (key, value) in field.entries()? {
                    secret["metadata"][section][key] = json!(value.string()?);
                }
            }
        }
    }
    if is_shared {
        secret["metadata"]["namespace"] = json!(settings.shared_cluster_namespace());
    }
    let standing = state.or(since.map(|_| ClusterState::Programmed)).map(|state| (state, since));
    Ok(Cluster { secret: given.to_document().with_generated_value(secret), is_shared, is_ready, standing, gateways })
}

fn gateway_name(field: &Field<'_>) -> TestResult<String> {
    let name = Some(field.text()?).filter(|name| pilotage_model::hostname::is_subdomain(name));
    name.map(str::to_owned).ok_or_else(|| field.error("must be a Gateway's name"))
}

/// Reads a time, or a date for its start in UTC.
pub(super) fn time(field: &Field<'_>) -> TestResult<Timestamp> {
    const WANTED: &str = "a time, as in 2030-01-01T00:00:00Z, or a date, as in 2030-01-31";
    field.parse(WANTED).or_else(|_| {
        let start = field.parse::<Date>(WANTED)?.to_zoned(TimeZone::UTC);
        start.map(|start| start.timestamp()).map_err(|_| field.error(format!("must be {WANTED}")))
    })
}

pub(super) fn duration(field: &Field<'_>) -> TestResult<SignedDuration> {
    const WANTED: &str = "a duration, as in 20ms or 1h30m";
    Some(field.parse::<SignedDuration>(WANTED)?)
        .filter(|time| !time.is_negative())
        .ok_or_else(|| field.error(format!("must be {WANTED}")))
}

/// Returns a TLS Secret that has the facts of a certificate in place of one, so that test files need no keys.
pub(super) fn certificate(name: &str, given: &Field<'_>) -> TestResult<Document> {
    given.require("dnsNames")?;
    let mut facts = json!({"notBefore": Timestamp::UNIX_EPOCH, "notAfter": "4096-01-01T00:00:00Z", "issuer": "CN=test", "keyType": "ECDSA"});
    for (key, field) in given.fields(&CERTIFICATE_FIELDS)? {
        facts[key] = match key {
            "dnsNames" => field.texts()?.into_iter().map(str::to_ascii_lowercase).collect(),
            "notBefore" | "notAfter" => json!(time(&field)?),
            "keyType" if !KEY_TYPES.contains(&field.text()?) => {
                return Err(field.error(format!("must be one of {}", KEY_TYPES.join(", "))));
            }
            _ => json!(field.text()?),
        };
    }
    let mut secret = secret(name);
    secret["type"] = json!("kubernetes.io/tls");
    secret[SECRET_FACTS] = json!({"keys": ["tls.crt", "tls.key"], "certificate": facts});
    Ok(given.to_document().with_generated_value(secret))
}

pub(super) fn endpoint(given: &Field<'_>) -> TestResult<EndpointHistory> {
    let mut endpoint = EndpointHistory::default();
    for (key, field) in given.fields(&ENDPOINT_FIELDS)? {
        match key {
            "since" => endpoint.since = Some(time(&field)?),
            "flaps" => endpoint.flaps = Some(field.parse("a whole number from 0 to 255")?),
            _ => endpoint.latency_millis = Some(duration(&field)?.as_millis().try_into().unwrap_or(u32::MAX)),
        }
    }
    Ok(endpoint)
}
