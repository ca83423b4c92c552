//! The JSON Schema of a test file, for editors.

use serde_json::{Value, json};

use super::shorthand::KEY_TYPES;
use super::{API_VERSION, KIND};

/// The JSON Schema of a PolicyTest.
pub fn schema() -> Value {
    let step =
        object(&[], with_inputs(json!({"after": text("The time since the last step, as in 1h."), "expect": expect()})));
    let case = json!({
        "name": text("What the case shows."),
        "expect": expect(),
        "steps": list("Steps in sequence, each of which starts from the last one's result.", step),
    });
    let cases = list("The cases, which add their inputs to the file's.", object(&["name"], with_inputs(case)));
    let file = json!({"apiVersion": {"const": API_VERSION}, "kind": {"const": KIND}, "cases": cases});
    object(&["apiVersion", "kind", "cases"], with_inputs(file))
}

fn with_inputs(mut own: Value) -> Value {
    let cluster = json!({
        "labels": map("Its labels.", string()),
        "annotations": map("Its annotations.", string()),
        "properties": map("Its properties.", string()),
        "shared": {"description": "Whether the admin offers it to all tenants.", "type": "boolean"},
        "ready": {"description": "Whether its agent is alive.", "type": "boolean"},
        "state": text("The gateway's state there, as in status."),
        "since": text("When that state began."),
        "gateways": list("The tenant's earlier gateways there.", string()),
    });
    let certificate = json!({
        "dnsNames": list("The names that it serves.", string()),
        "notBefore": text("When it becomes valid, as a date or a time."),
        "notAfter": text("When it expires, as a date or a time."),
        "issuer": text("The issuer's name, as in CN=test."),
        "keyType": {"enum": KEY_TYPES},
    });
    let endpoint = json!({
        "since": text("When the verdict last changed."),
        "flaps": {"description": "How often it has changed in the last hour.", "type": "integer", "minimum": 0, "maximum": 255},
        "latency": text("How long a probe takes, as in 20ms."),
    });
    let inputs = json!({
        "files": list("Files and folders of manifests, relative to this file.", string()),
        "objects": list("Manifests.", json!({"type": "object", "required": ["apiVersion", "kind"]})),
        "clusters": map("Clusters by name.", object(&[], cluster)),
        "certificates": map("TLS Secrets by name.", object(&["dnsNames"], certificate)),
        "patches": map("Merge patches by Kind/name. Null deletes the object.", json!({"type": ["object", "null"]})),
        "plugins": map("The .wasm file that stands for each Plugin.", string()),
        "namespace": text("The namespace of objects that name none."),
        "gateway": text("The Gateway under test, if there are several."),
        "placed": list("The clusters of the last decision.", string()),
        "without": list("Clusters that are deregistered.", string()),
        "addresses": map("The addresses at which each cluster serves.", json!({"type": ["string", "array"], "items": string()})),
        "unhealthy": list("Clusters that fail their probes.", string()),
        "endpoints": map("What the probes of each cluster's addresses have seen.", object(&[], endpoint)),
        "now": text("The time, as in 2030-01-01T00:00:00Z."),
    });
    json_patch::merge(&mut own, &inputs);
    own
}

fn expect() -> Value {
    let issuer = object(&[], json!({"group": string(), "kind": string(), "name": string()}));
    let certificate = json!({"dnsNames": list("Its names.", string()), "secret": string(), "issuerRef": issuer, "keyType": {"enum": KEY_TYPES}});
    let weight = json!({"type": "integer", "minimum": 0});
    let checks = json!({
        "clusters": list("Exactly the chosen clusters.", string()),
        "draining": list("Exactly the draining clusters.", string()),
        "weights": map("The weights of chosen clusters.", weight.clone()),
        "scores": map("The scores of chosen clusters.", json!({"type": "number"})),
        "rejected": map("Words from the reason why each cluster is left out.", string()),
        "objects": map("Parts of the objects that each cluster gets.", json!({"type": "array", "items": {"type": "object"}})),
        "certificates": map("The certificate of each listener, or null for none.", json!({"anyOf": [object(&[], certificate), {"type": "null"}]})),
        "targets": map("The DNS weights of each host, by cluster.", map("Weights by cluster.", weight)),
        "stages": list("The clusters of each stage of the rollout.", list("One stage.", string())),
        "failure": object(&[], json!({"reason": string(), "object": string(), "message": string()})),
        "warnings": list("Words from each expected warning.", string()),
    });
    object(&[], checks)
}

fn object(required: &[&str], properties: Value) -> Value {
    json!({"type": "object", "required": required, "properties": properties, "additionalProperties": false})
}

fn map(description: &str, values: Value) -> Value {
    json!({"description": description, "type": "object", "additionalProperties": values})
}

fn list(description: &str, items: Value) -> Value {
    json!({"description": description, "type": "array", "items": items})
}

fn text(description: &str) -> Value {
    json!({"description": description, "type": "string"})
}

fn string() -> Value {
    json!({"type": "string"})
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::expect::{CERTIFICATE_CHECKS, CHECKS};
    use super::super::inputs::INPUTS;
    use super::super::shorthand::{CERTIFICATE_FIELDS, CLUSTER_FIELDS, ENDPOINT_FIELDS};
    use super::*;

    #[test]
    fn the_schema_has_the_fields_that_the_reader_takes() {
        let (inputs, expect) = (with_inputs(json!({})), &expect()["properties"]);
        let entry = |field: &str| &inputs[field]["additionalProperties"]["properties"];
        for (properties, read) in [
            (&inputs, &INPUTS[..]),
            (expect, &CHECKS.map(|(name, _)| name)),
            (&expect["certificates"]["additionalProperties"]["anyOf"][0]["properties"], &CERTIFICATE_CHECKS),
            (entry("clusters"), &CLUSTER_FIELDS),
            (entry("certificates"), &CERTIFICATE_FIELDS),
            (entry("endpoints"), &ENDPOINT_FIELDS),
        ] {
            let known: BTreeSet<&str> = properties.as_object().unwrap().keys().map(String::as_str).collect();
            assert_eq!(known, read.iter().copied().collect());
        }
    }
}
