//! Expands the `clusters` and `certificates` of a test file into the Secrets that they stand for.

use jiff::civil::Date;
use pilotage_crds::names;
use pilotage_planner::Settings;
use serde_json::{Value, json};

use super::field::{Field, TestResult};
use crate::manifests::Document;

#[derive(Clone)]
pub(super) struct Cluster {
    pub(super) secret: Document,
    pub(super) is_shared: bool,
    pub(super) is_ready: bool,
}

fn secret(name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}})
}

pub(super) fn cluster(name: &str, given: &Field<'_>, settings: &Settings) -> TestResult<Cluster> {
    let (mut secret, mut is_shared, mut is_ready) = (secret(name), false, true);
    secret["metadata"]["labels"][names::CLUSTER] = json!("true");
    for (key, field) in given.fields(&["labels", "annotations", "shared", "ready"])? {
        match key {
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
    Ok(Cluster { secret: given.to_document().with_generated_value(secret), is_shared, is_ready })
}

/// Returns a TLS Secret with a self-signed certificate. The key is generated here, so that test files contain no keys.
pub(super) fn certificate(name: &str, given: &Field<'_>) -> TestResult<Document> {
    given.fields(&["dnsNames", "notAfter"])?;
    let names = given.require("dnsNames")?;
    let dns_names: Vec<String> = names.texts()?.into_iter().map(str::to_owned).collect();
    let mut wanted = rcgen::CertificateParams::new(dns_names).map_err(|error| names.error(error))?;
    if let Some(field) = given.get("notAfter") {
        let date: Date = field.parse("a date, as in 2030-01-31")?;
        if date.year() < 2000 {
            return Err(field.error("must be in the year 2000 or later"));
        }
        wanted.not_after = rcgen::date_time_ymd(date.year().into(), date.month() as u8, date.day() as u8);
    }
    let key = rcgen::KeyPair::generate().map_err(|error| given.error(error))?;
    let certificate = wanted.self_signed(&key).map_err(|error| given.error(error))?;
    let mut secret = secret(name);
    secret["type"] = json!("kubernetes.io/tls");
    secret["stringData"] = json!({"tls.crt": certificate.pem(), "tls.key": key.serialize_pem()});
    Ok(given.to_document().with_generated_value(secret))
}
