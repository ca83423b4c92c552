//! Checks that Gateway API's CRDs and our own are installed.

use pilotage_client::Client;
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_model::text::{counted, some_of};
use serde_json::Value;

use super::{CheckResults, UPGRADE};
use crate::fields::{condition, items, text};

/// Returns a kind's CRD and the schema of the version that we use, or `None` if that version is not served.
async fn served(client: &Client, kind: Kind) -> anyhow::Result<Option<(Value, Value)>> {
    let name = format!("{}.{}", kind.plural(), kind.group());
    let definition = client.get(&ObjectId::new(Kind::CustomResourceDefinition, Key::global(name))).await?;
    Ok(definition.filter(|crd| condition(crd, "Established")["status"] == "True").and_then(|definition| {
        let is_ours = |version: &&Value| version["name"] == kind.version() && version["served"] == true;
        let schema = items(&definition["spec"]["versions"]).iter().find(is_ours)?["schema"]["openAPIV3Schema"].clone();
        Some((definition, schema))
    }))
}

pub(super) async fn gateway_api(client: &Client, results: &mut CheckResults) -> anyhow::Result<String> {
    let mut version = String::new();
    for kind in [Kind::GatewayClass, Kind::Gateway] {
        match served(client, kind).await? {
            Some((definition, _)) => {
                text(&definition["metadata"]["annotations"]["gateway.networking.k8s.io/bundle-version"])
                    .clone_into(&mut version);
            }
            None => results.fail(
                format_args!("{kind} is not served as {}", kind.api_version()),
                "install Gateway API's standard CRDs, v1.0 or later",
            ),
        }
    }
    let sets = if served(client, Kind::ListenerSet).await?.is_some() { "with" } else { "without" };
    Ok(format!("{}, {sets} ListenerSets", if version.is_empty() { "served" } else { &version }))
}

/// Checks our own CRDs. Extra fields are fine, but a missing field fails, because the API server would drop its values.
pub(super) async fn own(client: &Client, results: &mut CheckResults) -> anyhow::Result<String> {
    let (definitions, mut absent) = (pilotage_crds::definitions(), Vec::new());
    for wanted in &definitions {
        let is_meant =
            |kind: &&Kind| wanted["spec"]["group"] == kind.group() && wanted["spec"]["names"]["kind"] == kind.name();
        let kind = *Kind::ALL.iter().find(is_meant).expect("each of our CRDs is a kind");
        let Some((_, schema)) = served(client, kind).await? else {
            absent.push(kind.name());
            continue;
        };
        let lacking = missing_fields(&wanted["spec"]["versions"][0]["schema"]["openAPIV3Schema"], &schema, "");
        if !lacking.is_empty() {
            results.fail(format_args!("the CRD of {kind} is older, and lacks {}", some_of(lacking)), UPGRADE);
        }
    }
    if !absent.is_empty() {
        results.fail(format_args!("no CRD serves {}", some_of(absent)), format_args!("{UPGRADE}, and crds.install"));
    }
    Ok(format!("{} with every field of this version", counted(definitions.len(), "kind")))
}

fn missing_fields(wanted: &Value, found: &Value, path: &str) -> Vec<String> {
    let mut missing = Vec::new();
    for (name, field) in wanted["properties"].as_object().into_iter().flatten() {
        let path = format!("{path}.{name}");
        match &found["properties"][name] {
            Value::Null => missing.push(path),
            found => missing.extend(missing_fields(field, found, &path)),
        }
    }
    if wanted["items"].is_object() {
        missing.extend(missing_fields(&wanted["items"], &found["items"], path));
    }
    missing
}
