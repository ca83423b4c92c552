//! The defaults and the validation that Gateway API's CRDs apply to a Gateway and a ListenerSet.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::LazyLock;

use pilotage_crds::names::GATEWAY_GROUP;
use pilotage_crds::{Kind, ObjectId};
use pilotage_model::hostname::is_hostname;
use pilotage_model::json::entries;
use pilotage_model::label::{check_key, check_label};
use pilotage_model::text::quote;
use pilotage_model::{AllowedNamespaces, GatewaySpec, Listener, Protocol, TlsConfig, TlsMode};
use serde_json::{Value, json};

use crate::problem::{Problem, ProblemExt, field_path};
use crate::schema::Schema;

pub(crate) const LABEL: &str = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";

/// The most listeners that a Gateway, or a ListenerSet, can have.
pub(crate) const MAX_LISTENERS: usize = 64;

pub(crate) fn schema_of(kind: Kind) -> &'static Schema {
    static SCHEMAS: LazyLock<[Schema; 2]> = LazyLock::new(|| schemas().map(|schema| Schema::new(&schema)));
    &SCHEMAS[usize::from(kind == Kind::ListenerSet)]
}

/// Adds the defaults to a Gateway, and returns what an API server would refuse in it.
pub(crate) fn admit_gateway(id: &ObjectId, gateway: &mut Value) -> Vec<Problem> {
    let mut problems = schema_of(id.kind).admit(id, gateway);
    problems.extend(check_rules(id, GatewaySpec::of(gateway)));
    problems
}

/// Like [`admit_gateway`], for an object that a transform has made from the valid object `admitted`. Unchanged fields are not
/// checked again, and the caller has to check the depth.
pub(crate) fn admit_gateway_changes(id: &ObjectId, gateway: &mut Value, admitted: &Value) -> Vec<Problem> {
    let mut problems = schema_of(id.kind).admit_changes(id, gateway, admitted);
    problems.extend(check_rules(id, GatewaySpec::of(gateway)));
    problems
}

/// Checks the rules that a schema cannot express.
fn check_rules(id: &ObjectId, spec: GatewaySpec<'_>) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut names = BTreeSet::new();
    for (index, listener) in spec.listeners().enumerate() {
        let repeated = !listener.name().is_empty() && !names.insert(listener.name());
        let mistake =
            if repeated { Some(("name", "another listener has this name")) } else { listener_mistake(listener) };
        problems.extend(mistake.map(|(field, message)| id.error(format!("spec.listeners[{index}].{field}"), message)));
    }
    if lacks_selector(spec.listener_set_namespaces()) {
        problems.push(id.error("spec.allowedListeners.namespaces.selector", NO_SELECTOR));
    }
    // The data plane copies these onto its Pods and its Service, which the cluster would refuse if they were invalid.
    for section in ["labels", "annotations"] {
        for (key, value) in entries(&spec.infrastructure()[section]) {
            let checked = match value.as_str() {
                Some(value) if section == "labels" => check_label(key, value),
                _ => check_key(&key.to_ascii_lowercase()),
            };
            let field = || field_path(&format!("spec.infrastructure.{section}"), key);
            problems.extend(checked.err().map(|message| id.error(field(), message)));
        }
    }
    let mut addresses = BTreeSet::new();
    for (index, address) in spec.addresses().enumerate() {
        let (Some(kind), Some(value)) = address else { continue };
        let mistake = match kind {
            "IPAddress" if value.parse::<IpAddr>().is_err() => "is not an IP address; for a name, set type: Hostname",
            "Hostname" if !is_hostname(value) => "is not a hostname",
            "IPAddress" | "Hostname" if !addresses.insert(value) => "is listed twice",
            _ => continue,
        };
        problems.push(id.error(format!("spec.addresses[{index}].value"), format!("{} {mistake}", quote(value))));
    }
    problems
}

const NO_SELECTOR: &str = "is required with `from: Selector`, which would otherwise admit nothing";

fn lacks_selector(allowed: AllowedNamespaces<'_>) -> bool {
    allowed == AllowedNamespaces::Selector(&Value::Null)
}

/// Returns the field of the first mistake in a listener, and the message for it.
fn listener_mistake(listener: Listener<'_>) -> Option<(&'static str, &'static str)> {
    let mode = listener.tls().and_then(TlsConfig::mode);
    let has_key = listener.certificate_refs().len() > 0 || listener.tls().is_some_and(TlsConfig::has_options);
    Some(match listener.protocol() {
        // The schema has already reported a protocol that is missing.
        Protocol::Other("") => return None,
        Protocol::Http | Protocol::Tcp | Protocol::Udp if listener.tls().is_some_and(|tls| tls.0.is_object()) => {
            ("tls", "HTTP, TCP and UDP listeners take no tls; remove it")
        }
        Protocol::Tcp | Protocol::Udp if listener.hostname().is_some() => {
            ("hostname", "TCP and UDP listeners take no hostname; remove it")
        }
        Protocol::Https if mode == Some(TlsMode::Passthrough) => {
            ("tls.mode", "HTTPS terminates TLS; to pass it through, use protocol TLS")
        }
        Protocol::Tls if listener.tls().is_none() => ("tls", "a TLS listener needs tls.mode"),
        _ if mode == Some(TlsMode::Terminate) && !has_key => ("tls", "mode Terminate needs certificateRefs or options"),
        _ if lacks_selector(listener.route_namespaces()) => ("allowedRoutes.namespaces.selector", NO_SELECTOR),
        _ => return None,
    })
}

/// Builds the schema of a Gateway and the schema of a ListenerSet.
fn schemas() -> [Value; 2] {
    let object = |required: &[&str], properties: Value| {
        json!({
            "type": "object",
            "x-kubernetes-preserve-unknown-fields": true,
            "required": required,
            "properties": properties,
        })
    };
    let with = |mut schema: Value, key: &str, value: Value| {
        schema[key] = value;
        schema
    };
    let list = |item: Value, max: usize| json!({"type": "array", "items": item, "maxItems": max});
    let text = |max: usize| json!({"type": "string", "minLength": 1, "maxLength": max});
    let shaped = |max: usize, pattern: &str, hint: &str| {
        let pattern = format!("^({pattern})$");
        json!({"type": "string", "maxLength": max, "pattern": pattern, "patternHint": hint})
    };
    let choice = |values: &[&str]| json!({"type": "string", "enum": values, "default": values[0]});
    let strings =
        |max: usize| json!({"type": "object", "additionalProperties": {"type": "string"}, "maxProperties": max});

    let domain = format!(r"{LABEL}(\.{LABEL})*");
    let port = json!({"type": "integer", "minimum": 1, "maximum": 65535});
    let group = shaped(253, &format!("|{domain}"), "an API group");
    let reference = |required: &[&str], group: Value, kind: Value| {
        let namespace = shaped(63, LABEL, "a namespace's name");
        object(required, json!({"group": group, "kind": kind, "name": text(253), "namespace": namespace}))
    };
    let secret =
        reference(&["name"], with(group.clone(), "default", json!("")), with(text(63), "default", json!("Secret")));
    let any_object = reference(&["group", "kind", "name"], group.clone(), text(63));
    let namespaces = |from: &[&str]| {
        let namespaces = object(&[], json!({"from": choice(from), "selector": object(&[], json!({}))}));
        with(namespaces, "default", json!({}))
    };
    let client_validation = object(
        &[],
        json!({"validation": object(&["caCertificateRefs"], json!({
            "caCertificateRefs": with(list(any_object.clone(), 16), "minItems", json!(1)),
            "mode": choice(&["AllowValidOnly", "AllowInsecureFallback"]),
        }))}),
    );
    let own_group = with(group, "default", json!(GATEWAY_GROUP));
    let parent = reference(&["name"], own_group.clone(), with(text(63), "default", json!("Gateway")));
    let route_kind = object(&["kind"], json!({"group": own_group, "kind": text(63)}));
    let allowed_routes =
        object(&[], json!({"kinds": list(route_kind, 8), "namespaces": namespaces(&["Same", "All", "Selector"])}));
    let listener = object(
        &["name", "port", "protocol"],
        json!({
            "name": shaped(253, &domain, "lower-case letters, digits, '-' and '.'"),
            "hostname": shaped(253, &format!(r"(\*\.)?{domain}"), "a lower-case domain name, which may start with *."),
            "port": port,
            "protocol": text(255),
            "allowedRoutes": with(allowed_routes, "default", json!({})),
            "tls": object(&[], json!({
                "mode": choice(&["Terminate", "Passthrough"]),
                "certificateRefs": list(secret.clone(), 64),
                "options": strings(16),
            })),
        }),
    );
    let listeners = with(list(listener, MAX_LISTENERS), "minItems", json!(1));
    let set = object(&["parentRef", "listeners"], json!({"parentRef": parent, "listeners": listeners}));
    let address =
        object(&[], json!({"type": with(text(253), "default", json!("IPAddress")), "value": {"type": "string"}}));
    let spec = object(
        &["gatewayClassName", "listeners"],
        json!({
            "gatewayClassName": text(253),
            "listeners": listeners,
            "addresses": list(address, 16),
            "allowedListeners": object(&[], json!({"namespaces": namespaces(&["None", "Same", "All", "Selector"])})),
            "infrastructure": object(&[], json!({"labels": strings(8), "annotations": strings(16), "parametersRef": any_object})),
            "tls": object(&[], json!({
                "backend": object(&[], json!({"clientCertificateRef": secret})),
                "frontend": object(&["default"], json!({
                    "default": client_validation,
                    "perPort": list(object(&["port", "tls"], json!({"port": port, "tls": client_validation})), 64),
                })),
            })),
        }),
    );
    [spec, set].map(|spec| object(&["spec"], json!({"spec": spec})))
}
