//! Builds the manifests that the tests plan from.

use pilotage_crds::names;
use serde_json::{Value, json};

pub(crate) fn yaml(text: &str) -> Value {
    serde_saphyr::from_str(text).unwrap_or_else(|error| panic!("{text} is not YAML: {error}"))
}

/// Edits that can be chained.
pub(crate) trait Edit: Sized {
    /// Sets the field at a path such as `spec/listeners/0/port`, and makes the maps on the way.
    fn with(self, path: &str, value: impl Into<Value>) -> Self;

    fn label(self, key: &str, value: &str) -> Self {
        self.with(&format!("metadata/labels/{}", key.replace('/', "~1")), value)
    }

    fn annotate(self, key: &str, value: &str) -> Self {
        self.with(&format!("metadata/annotations/{}", key.replace('/', "~1")), value)
    }

    fn in_namespace(self, namespace: &str) -> Self {
        self.with("metadata/namespace", namespace)
    }

    /// Adds the decision labels of these clusters to a Gateway.
    fn placed_on(self, clusters: &[&str]) -> Self {
        clusters.iter().fold(self, |gateway, cluster| gateway.label(&names::decision_label(cluster), "true"))
    }
}

impl Edit for Value {
    fn with(mut self, path: &str, value: impl Into<Value>) -> Self {
        *path.split('/').fold(&mut self, |parent, step| match step.parse::<usize>() {
            Ok(index) => &mut parent[index],
            Err(_) => &mut parent[step.replace("~1", "/")],
        }) = value.into();
        self
    }
}

/// An object in the namespace `shop`.
pub(crate) fn object(api_version: &str, kind: &str, name: &str) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"namespace": "shop", "name": name}})
}

/// An object of one of Pilotage's kinds. `spec` has the entries of a YAML map, without the braces.
pub(crate) fn pilotage_object(kind: &str, name: &str, spec: &str) -> Value {
    object("pilotage.dev/v1alpha1", kind, name).with("spec", yaml(&format!("{{{spec}}}")))
}

/// A policy on every gateway of `shop`.
pub(crate) fn policy(kind: &str, name: &str, spec: &str) -> Value {
    pilotage_object(kind, name, spec).with("spec/targetSelector", json!({}))
}

pub(crate) fn placement(spec: &str) -> Value {
    policy("PlacementPolicy", "rule", spec)
}

pub(crate) fn transform(name: &str, spec: &str) -> Value {
    policy("TransformPolicy", name, spec)
}

/// A cluster with labels such as `region=eu cost=3`.
pub(crate) fn cluster(name: &str, labels: &str) -> Value {
    let labels = labels.split_whitespace().filter_map(|label| label.split_once('='));
    labels.fold(object("v1", "Secret", name).label(names::CLUSTER, "true"), |it, (key, value)| it.label(key, value))
}

/// The Gateway `shop/web`, with one HTTP listener and no placement annotation.
pub(crate) fn gateway() -> Value {
    let spec = "{gatewayClassName: pilotage, listeners: [{name: http, protocol: HTTP, port: 80}]}";
    object("gateway.networking.k8s.io/v1", "Gateway", "web").with("spec", yaml(spec))
}

/// The Gateway `shop/web` with this placement annotation.
pub(crate) fn gateway_selecting(selector: &str) -> Value {
    gateway().annotate(names::PLACEMENT, selector)
}

/// A listener that terminates TLS with this Secret.
pub(crate) fn https(name: &str, hostname: &str, secret: &str) -> Value {
    let tls = json!({"certificateRefs": [{"name": secret}]});
    json!({"name": name, "protocol": "HTTPS", "port": 443, "hostname": hostname, "tls": tls})
}

/// A TLS Secret with a new key.
pub(crate) fn tls_secret(name: &str, host: &str) -> Value {
    let pair = rcgen::generate_simple_self_signed([host.to_owned()]).expect("a key can be made");
    let data = json!({"tls.crt": pair.cert.pem(), "tls.key": pair.signing_key.serialize_pem()});
    object("v1", "Secret", name).with("type", "kubernetes.io/tls").with("stringData", data)
}

/// Pilotage's GatewayClass, and the ConfigMap that gives it these parameters.
pub(crate) fn class(parameters: Value) -> [Value; 2] {
    let reference = json!({"group": "", "kind": "ConfigMap", "namespace": "admin", "name": "class"});
    let spec = json!({"controllerName": names::DEFAULT_CONTROLLER, "parametersRef": reference});
    let class = object("gateway.networking.k8s.io/v1", "GatewayClass", "pilotage").with("spec", spec);
    [class, object("v1", "ConfigMap", "class").in_namespace("admin").with("data", parameters)]
}

/// The clusters `eu-1`, `eu-2`, `lab` and `us-1`, and the `others`.
pub(crate) fn with_four_clusters(others: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let fleet = [
        cluster("eu-1", "region=eu cost=30 tier=gold"),
        cluster("eu-2", "region=eu cost=20"),
        cluster("lab", "cost=5"),
        cluster("us-1", "region=us cost=40 tier=gold"),
    ];
    fleet.into_iter().chain(others).collect()
}

pub(crate) fn zone(domain: &str) -> Value {
    pilotage_object("ManagedZone", &domain.replace('.', "-"), &format!("domainName: {domain}"))
}

/// The gateway `web` on every cluster, with an HTTP listener for each host.
pub(crate) fn gateway_with_hosts(hosts: &[&str]) -> Value {
    let listener =
        |(index, host)| json!({"name": format!("l{index}"), "protocol": "HTTP", "port": 80, "hostname": host});
    gateway_selecting("!none").with("spec/listeners", hosts.iter().enumerate().map(listener).collect::<Value>())
}

pub(crate) fn namespace(name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
}

pub(crate) fn created_in(object: Value, year: u16) -> Value {
    object.with("metadata/creationTimestamp", format!("{year}-01-01T00:00:00Z"))
}
