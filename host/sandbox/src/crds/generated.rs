//! Stand-ins for Gateway API's and Kuadrant's CRDs, so that a sandbox needs no download.
//!
//! They keep unknown fields and validate almost nothing. Their schemas give only the defaults, which Traefik relies on,
//! and the keys of the lists that server-side apply merges.

use serde_json::{Map, Value, json};

use super::{LIMITADOR_GROUP, POLICY_GROUP};
use crate::GATEWAY_GROUP;

struct Kind {
    name: &'static str,
    plural: &'static str,
    short_names: &'static [&'static str],
    /// The served versions. The first is the storage version.
    versions: &'static [&'static str],
    spec: fn() -> Value,
    status: Option<fn() -> Value>,
    /// The printer columns, each as a heading and a JSONPath.
    columns: &'static [(&'static str, &'static str)],
}

const WITH_BETA: &[&str] = &["v1", "v1beta1"];
const ACCEPTED: (&str, &str) = ("Accepted", r#".status.conditions[?(@.type=="Accepted")].status"#);
const PROGRAMMED: (&str, &str) = ("Programmed", r#".status.conditions[?(@.type=="Programmed")].status"#);
const HOSTNAMES: (&str, &str) = ("Hostnames", ".spec.hostnames");

const ROUTE: Kind =
    Kind { name: "", plural: "", short_names: &[], versions: &["v1"], spec: route, status: Some(any), columns: &[] };

const KINDS: [Kind; 10] = [
    Kind {
        name: "GatewayClass",
        plural: "gatewayclasses",
        short_names: &["gc"],
        versions: WITH_BETA,
        spec: any,
        status: Some(|| pending_status(&["Accepted"])),
        columns: &[("Controller", ".spec.controllerName"), ACCEPTED],
    },
    Kind {
        name: "Gateway",
        plural: "gateways",
        short_names: &["gtw"],
        versions: WITH_BETA,
        spec: gateway,
        status: Some(gateway_status),
        columns: &[("Class", ".spec.gatewayClassName"), ("Address", ".status.addresses[*].value"), PROGRAMMED],
    },
    Kind {
        name: "ListenerSet",
        plural: "listenersets",
        short_names: &["lset"],
        versions: &["v1"],
        spec: || object([("parentRef", reference(GATEWAY_GROUP, "Gateway")), ("listeners", listeners())]),
        status: Some(gateway_status),
        columns: &[ACCEPTED, PROGRAMMED],
    },
    Kind {
        name: "HTTPRoute",
        plural: "httproutes",
        versions: WITH_BETA,
        spec: http_route,
        columns: &[HOSTNAMES],
        ..ROUTE
    },
    Kind { name: "GRPCRoute", plural: "grpcroutes", spec: grpc_route, columns: &[HOSTNAMES], ..ROUTE },
    Kind { name: "TLSRoute", plural: "tlsroutes", columns: &[HOSTNAMES], ..ROUTE },
    Kind { name: "TCPRoute", plural: "tcproutes", ..ROUTE },
    Kind { name: "UDPRoute", plural: "udproutes", ..ROUTE },
    Kind {
        name: "ReferenceGrant",
        plural: "referencegrants",
        short_names: &["refgrant"],
        versions: WITH_BETA,
        spec: any,
        status: None,
        columns: &[],
    },
    Kind {
        name: "BackendTLSPolicy",
        plural: "backendtlspolicies",
        short_names: &["btlspolicy"],
        versions: &["v1"],
        spec: any,
        status: Some(any),
        columns: &[],
    },
];

const POLICIES: [Kind; 2] = [
    Kind { name: "RateLimitPolicy", plural: "ratelimitpolicies", spec: any, ..ROUTE },
    Kind { name: "AuthPolicy", plural: "authpolicies", spec: any, ..ROUTE },
];

const LIMITADOR: Kind = Kind {
    name: "Limitador",
    plural: "limitadors",
    versions: &["v1alpha1"],
    spec: || object([("storage", object([("redis", object([("configSecretRef", any())]))]))]),
    ..ROUTE
};

pub(super) fn all() -> impl Iterator<Item = Value> {
    let groups = [(GATEWAY_GROUP, &KINDS[..]), (POLICY_GROUP, &POLICIES), (LIMITADOR_GROUP, &[LIMITADOR])];
    groups.into_iter().flat_map(|(group, kinds)| kinds.iter().map(move |kind| crd(group, kind)))
}

fn crd(group: &str, kind: &Kind) -> Value {
    let mut schema = json!({"type": "object", "properties": {"spec": (kind.spec)()}});
    let mut subresources = json!({});
    if let Some(status) = kind.status {
        schema["properties"]["status"] = status();
        subresources["status"] = json!({});
    }
    let columns: Vec<_> = (kind.columns.iter())
        .map(|(name, path)| json!({"name": name, "type": "string", "jsonPath": path}))
        .chain([json!({"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"})])
        .collect();
    let versions = kind.versions.iter().enumerate().map(|(index, version)| {
        json!({
            "name": version,
            "served": true,
            "storage": index == 0,
            "schema": {"openAPIV3Schema": schema},
            "subresources": subresources,
            "additionalPrinterColumns": columns,
        })
    });
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {
            "name": format!("{}.{group}", kind.plural),
            // The API server requires this annotation on every CRD under k8s.io.
            "annotations": {"api-approved.kubernetes.io": "unapproved, a stand-in for local use"},
        },
        "spec": {
            "group": group,
            "scope": if kind.name == "GatewayClass" { "Cluster" } else { "Namespaced" },
            "names": {
                "kind": kind.name,
                "plural": kind.plural,
                "shortNames": kind.short_names,
                "categories": [if group == GATEWAY_GROUP { "gateway-api" } else { "kuadrant" }],
            },
            "versions": versions.collect::<Vec<_>>(),
        },
    })
}

fn gateway() -> Value {
    object([
        ("addresses", list(typed("IPAddress"))),
        ("allowedListeners", object([("namespaces", default_to_empty(object([("from", text("None"))])))])),
        ("listeners", listeners()),
    ])
}

fn listeners() -> Value {
    let allowed_routes = object([
        ("namespaces", default_to_empty(object([("from", text("Same"))]))),
        ("kinds", list(object([("group", text(GATEWAY_GROUP))]))),
    ]);
    let tls = object([("mode", text("Terminate")), ("certificateRefs", list(reference("", "Secret")))]);
    keyed_list("name", object([("allowedRoutes", default_to_empty(allowed_routes)), ("tls", tls)]))
}

fn gateway_status() -> Value {
    let listener =
        object([("conditions", conditions()), ("supportedKinds", list(object([("group", text(GATEWAY_GROUP))])))]);
    let mut status = pending_status(&["Accepted", "Programmed"]);
    status["properties"]["addresses"] = list(typed("IPAddress"));
    status["properties"]["listeners"] = keyed_list("name", listener);
    status
}

fn pending_status(types: &[&str]) -> Value {
    let pending = types.iter().map(|condition| {
        json!({
            "type": condition,
            "status": "Unknown",
            "reason": "Pending",
            "message": "Waiting for controller",
            "lastTransitionTime": "1970-01-01T00:00:00Z",
        })
    });
    default_to_empty(object([("conditions", with_default(conditions(), pending.collect()))]))
}

fn conditions() -> Value {
    keyed_list("type", any())
}

fn route() -> Value {
    route_with(list(object([("backendRefs", backends())])))
}

fn http_route() -> Value {
    let path = default_to_empty(object([("type", text("PathPrefix")), ("value", text("/"))]));
    let matching = object([("path", path), ("headers", list(typed("Exact"))), ("queryParams", list(typed("Exact")))]);
    let filter = object([("requestRedirect", object([("statusCode", integer(302))]))]);
    let rule = object([("matches", one_by_default(matching)), ("filters", list(filter)), ("backendRefs", backends())]);
    route_with(one_by_default(rule))
}

fn grpc_route() -> Value {
    let matching = object([("method", typed("Exact")), ("headers", list(typed("Exact")))]);
    route_with(list(object([("matches", list(matching)), ("backendRefs", backends())])))
}

fn route_with(rules: Value) -> Value {
    object([("parentRefs", list(reference(GATEWAY_GROUP, "Gateway"))), ("rules", rules)])
}

fn backends() -> Value {
    list(object([("group", text("")), ("kind", text("Service")), ("weight", integer(1))]))
}

fn reference(group: &str, kind: &str) -> Value {
    object([("group", text(group)), ("kind", text(kind))])
}

fn typed(default: &str) -> Value {
    object([("type", text(default))])
}

fn any() -> Value {
    json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true})
}

fn object<const N: usize>(properties: [(&str, Value); N]) -> Value {
    let mut schema = any();
    schema["properties"] =
        properties.into_iter().map(|(name, field)| (name.into(), field)).collect::<Map<_, _>>().into();
    schema
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn keyed_list(key: &str, mut items: Value) -> Value {
    items["properties"][key] = json!({"type": "string"});
    items["required"] = json!([key]);
    json!({"type": "array", "items": items, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": [key]})
}

fn text(default: &str) -> Value {
    json!({"type": "string", "default": default})
}

fn integer(default: u16) -> Value {
    json!({"type": "integer", "default": default})
}

fn with_default(mut schema: Value, default: Value) -> Value {
    schema["default"] = default;
    schema
}

/// Makes an object default to `{}`, so that the defaults of its fields apply even if it is absent.
fn default_to_empty(object: Value) -> Value {
    with_default(object, json!({}))
}

fn one_by_default(item: Value) -> Value {
    with_default(list(item), json!([{}]))
}
