//! The CustomResourceDefinitions, generated from the types.

use kube::CustomResourceExt;
use serde_json::{Value, json};

use crate::{
    CertificatePolicy, ClusterDecision, DNSHealthCheck, DNSRecord, Delivery, DeliveryPart, GatewayPlacement, Kind,
    ManagedZone, PlacementPolicy, Plugin, PolicyKind, ProbeSet, RolloutPolicy, TenantView, TransformPolicy, ZoneCopy,
};

/// Every CustomResourceDefinition of Pilotage.
pub fn definitions() -> Vec<Value> {
    let policies = Kind::POLICIES.into_iter().filter_map(Kind::policy).map(|kind| match kind {
        PolicyKind::Placement => PlacementPolicy::crd(),
        PolicyKind::Transform => TransformPolicy::crd(),
        PolicyKind::Certificate => CertificatePolicy::crd(),
        PolicyKind::Health => DNSHealthCheck::crd(),
        PolicyKind::Rollout => RolloutPolicy::crd(),
    });
    let others = [
        Plugin::crd(),
        ManagedZone::crd(),
        DNSRecord::crd(),
        GatewayPlacement::crd(),
        Delivery::crd(),
        DeliveryPart::crd(),
        ClusterDecision::crd(),
        TenantView::crd(),
        ZoneCopy::crd(),
        ProbeSet::crd(),
    ];
    let mut definitions: Vec<Value> = policies.chain(others).map(|definition| json!(definition)).collect();
    for definition in &mut definitions {
        tidy(&mut definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]);
        // Argo CD needs the list of decisions in every version of the object, so it is written with the rest.
        if definition["spec"]["names"]["kind"] == Kind::ClusterDecision.name() {
            definition["spec"]["versions"][0]["subresources"] = json!({});
        }
    }
    definitions
}

/// Removes from a generated schema the artefacts of Rust's types, such as nullable fields and unsigned formats.
fn tidy(schema: &mut Value) {
    let Some(schema) = schema.as_object_mut() else { return };
    // Without `nullable`, the API server drops a null instead of storing it, as it does for built-in kinds.
    if schema.contains_key("type") {
        schema.remove("nullable");
    }
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    // The API server warns about formats that it does not know.
    if schema.get("format").and_then(Value::as_str).is_some_and(|format| format.starts_with("uint")) {
        schema.insert("format".into(), json!("int32"));
    }
    for bound in ["minimum", "maximum"] {
        if let Some(bound) = schema.get_mut(bound) {
            *bound = json!(bound.as_f64().map(|number| number as i64));
        }
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.values_mut().for_each(tidy);
    }
    for inner in ["items", "additionalProperties"] {
        if let Some(inner) = schema.get_mut(inner) {
            tidy(inner);
        }
    }
}
