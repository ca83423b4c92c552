//! The defaults that Gateway API's CRDs give a route, and the types of the fields that Pilotage reads. The rest is left
//! to the API servers to validate.

use std::sync::LazyLock;

use pilotage_crds::Kind;
use pilotage_crds::names::GATEWAY_GROUP;
use serde_json::{Value, json};

use crate::gateway::LABEL;
use crate::schema::Schema;

/// The most items that `parentRefs` can have.
pub(crate) const MAX_PARENTS: usize = 32;

pub(crate) fn schema_of(kind: Kind) -> &'static Schema {
    static SCHEMAS: LazyLock<[Schema; 2]> = LazyLock::new(|| Kind::ROUTES.map(|kind| Schema::new(&schema(kind))));
    &SCHEMAS[usize::from(kind == Kind::GRPCRoute)]
}

fn schema(kind: Kind) -> Value {
    let object = |properties: Value| json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true, "properties": properties});
    let with = |mut schema: Value, key: &str, value: Value| {
        schema[key] = value;
        schema
    };
    let list = |item: Value| json!({"type": "array", "items": item});
    let text = |default: &str| json!({"type": "string", "default": default});
    let number = |default: u32| json!({"type": "integer", "minimum": 0, "maximum": i32::MAX, "default": default});
    let shaped = |pattern: String, hint: &str| json!({"type": "string", "pattern": pattern, "patternHint": hint});
    let reference = |group: &str, kind: &str, more: Value| {
        let mut properties = json!({
            "group": text(group),
            "kind": text(kind),
            "name": {"type": "string", "minLength": 1},
            "namespace": shaped(format!("^{LABEL}$"), "a namespace's name"),
            "port": {"type": "integer", "minimum": 1, "maximum": 65535},
        });
        json_patch::merge(&mut properties, &more);
        with(object(properties), "required", json!(["name"]))
    };

    let service = reference("", "Service", json!({}));
    let filters = list(object(json!({
        "requestRedirect": object(json!({"statusCode": number(302)})),
        "requestMirror": object(json!({"backendRef": service, "fraction": object(json!({"denominator": number(100)}))})),
        "externalAuth": object(json!({"backendRef": service})),
        "cors": object(json!({"maxAge": number(5)})),
    })));
    let backends = list(reference("", "Service", json!({"weight": number(1), "filters": filters})));
    let exact = object(json!({"type": text("Exact")}));
    let rules_with =
        |matches: Value| list(object(json!({"matches": matches, "filters": filters, "backendRefs": backends})));
    let rules = if kind == Kind::GRPCRoute {
        rules_with(list(object(json!({"method": exact, "headers": list(exact.clone())}))))
    } else {
        let path = with(object(json!({"type": text("PathPrefix"), "value": text("/")})), "default", json!({}));
        let matches = list(object(json!({"path": path, "headers": list(exact.clone()), "queryParams": list(exact)})));
        with(rules_with(with(matches, "default", json!([{}]))), "default", json!([{}]))
    };
    let parents = list(reference(GATEWAY_GROUP, "Gateway", json!({"sectionName": {"type": "string", "minLength": 1}})));
    let hostname =
        shaped(format!(r"^(\*\.)?{LABEL}(\.{LABEL})*$"), "a lower-case domain name, which may start with *.");
    let spec = object(json!({
        "parentRefs": with(parents, "maxItems", json!(MAX_PARENTS)),
        "hostnames": with(list(hostname), "maxItems", json!(16)),
        "rules": rules,
    }));
    with(object(json!({"spec": spec})), "required", json!(["spec"]))
}
