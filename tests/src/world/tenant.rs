//! Writes a tenant's objects on the hub, and waits for their status.

use std::collections::BTreeSet;
use std::ops::Deref;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_crds::{Kind, names};
use serde_json::{Map, Value, json};

use super::{Cluster, NamespaceClient, eventually, items, text};

/// A tenant's namespace on the hub, with an admin's credentials.
pub struct Tenant {
    pub(super) ns: NamespaceClient,
    /// Whether a failing test prints the hub's log lines about this namespace.
    pub(super) shows_log: bool,
}

impl Deref for Tenant {
    type Target = NamespaceClient;

    fn deref(&self) -> &NamespaceClient {
        &self.ns
    }
}

impl Drop for Tenant {
    fn drop(&mut self) {
        if self.shows_log && std::thread::panicking() {
            let log = self.world.log("hub");
            let own = format!("{}/", self.namespace);
            for line in log.lines().filter(|line| line.contains(&own)).take(30) {
                eprintln!("hub: {line}");
            }
        }
    }
}

/// A self-signed certificate.
pub struct Certificate {
    /// The certificate, as PEM.
    pub pem: String,
    /// The fields of a TLS Secret that holds it.
    pub secret: Value,
}

impl Certificate {
    /// A certificate for this host, with a new key.
    pub fn new(host: &str) -> Self {
        Self::edited(host, |_| ())
    }

    /// A certificate for each flaw that would make clients of this host refuse it, with part of the hub's message about
    /// that flaw.
    pub fn unfit_for(host: &str) -> [(Self, &'static str); 4] {
        let for_clients = vec![rcgen::ExtendedKeyUsagePurpose::ClientAuth];
        [
            (Self::edited(host, |it| it.not_after = rcgen::date_time_ymd(2001, 1, 1)), "expired at 2001"),
            (Self::edited(host, |it| it.not_before = rcgen::date_time_ymd(3000, 1, 1)), "is not valid before 3000"),
            (Self::edited(host, |it| it.extended_key_usages = for_clients), "is not for servers"),
            (Self::new(&format!("other.{host}")), "and not for"),
        ]
    }

    fn edited(host: &str, edit: impl FnOnce(&mut rcgen::CertificateParams)) -> Self {
        let mut params = rcgen::CertificateParams::new([host.to_owned()]).expect("the host is a name");
        edit(&mut params);
        let signing_key = rcgen::KeyPair::generate().expect("a key can be made");
        let made =
            rcgen::CertifiedKey { cert: params.self_signed(&signing_key).expect("it can be signed"), signing_key };
        let pem = made.cert.pem();
        let data =
            json!({"tls.crt": STANDARD.encode(&pem), "tls.key": STANDARD.encode(made.signing_key.serialize_pem())});
        Self { pem, secret: json!({"type": "kubernetes.io/tls", "data": data}) }
    }
}

impl Tenant {
    /// Registers a cluster whose agent has never called. The cluster has the label `name`, and `labels` such as
    /// `region=eu,tier=gold`.
    pub fn unseen_cluster(&self, name: &str, labels: &str) -> Cluster {
        let pairs = labels.split(',').filter_map(|pair| pair.split_once('='));
        let labels: Map<_, _> =
            pairs.chain([("name", name), (names::CLUSTER, "true")]).map(|(k, v)| (k.to_owned(), json!(v))).collect();
        self.apply(Kind::Secret, name, json!({"metadata": {"labels": labels}}));
        let server = self.world.sandbox.cluster_names().into_iter().next();
        Cluster::of(self, name, server.as_deref().unwrap_or(pilotage_sandbox::HUB))
    }

    /// Registers a cluster without an agent, and [sends its first heartbeat](Cluster::send_heartbeat) so that it takes
    /// gateways.
    pub fn cluster(&self, name: &str, labels: &str) -> Cluster {
        let cluster = self.unseen_cluster(name, labels);
        cluster.send_heartbeat();
        cluster
    }

    /// Registers a cluster, and starts a real agent for it against `server`, such as `cluster-1`.
    pub fn cluster_in(&self, server: &str, name: &str, labels: &str) -> Cluster {
        self.unseen_cluster(name, labels);
        let cluster = Cluster::of(self, name, server);
        cluster.register();
        cluster.start_agent(&[]);
        cluster.mailbox.until(Kind::Lease, names::AGENT, |lease| lease["spec"]["renewTime"].is_string());
        cluster
    }

    /// A hostname that no other tenant has.
    pub fn host(&self, name: &str) -> String {
        format!("{name}.{}.test", self.namespace)
    }

    /// An HTTP listener with this name, whose hostname is [`host(name)`](Self::host).
    pub fn http(&self, name: &str) -> Value {
        json!({"name": name, "protocol": "HTTP", "port": self.world.sandbox.http_port(), "hostname": self.host(name)})
    }

    /// An HTTPS listener with this name, whose hostname is [`host(name)`](Self::host) and whose key is in this Secret.
    pub fn https(&self, name: &str, secret: &str) -> Value {
        json!({
            "name": name, "protocol": "HTTPS", "port": self.world.sandbox.https_port(), "hostname": self.host(name),
            "tls": {"mode": "Terminate", "certificateRefs": [{"name": secret}]},
        })
    }

    /// Writes a TLS Secret with a new certificate for the [`host`](Self::host) of this listener.
    pub fn certificate(&self, secret: &str, listener: &str) -> Certificate {
        let certificate = Certificate::new(&self.host(listener));
        self.apply(Kind::Secret, secret, certificate.secret.clone());
        certificate
    }

    /// Applies a Gateway with one [`http`](Self::http) listener, which has the Gateway's name.
    pub fn gateway(&self, name: &str, selector: &str) -> Value {
        self.gateway_with(name, selector, json!({"listeners": [self.http(name)]}))
    }

    /// Applies a Gateway, by default of the sandbox's class. `selector` becomes the placement annotation, unless it is
    /// empty.
    pub fn gateway_with(&self, name: &str, selector: &str, mut spec: Value) -> Value {
        if spec["gatewayClassName"].is_null() {
            spec["gatewayClassName"] = json!("pilotage");
        }
        let annotations = if selector.is_empty() { json!({}) } else { json!({names::PLACEMENT: selector}) };
        self.apply(Kind::Gateway, name, json!({"metadata": {"annotations": annotations}, "spec": spec}))
    }

    /// Applies a policy. Unless the spec says otherwise, it targets the Gateway of the same name.
    pub fn policy(&self, kind: Kind, name: &str, mut spec: Value) -> Value {
        if spec["targetRefs"].is_null() && spec["targetSelector"].is_null() {
            spec["targetRefs"] = json!([{"name": name}]);
        }
        self.apply(kind, name, json!({"spec": spec}))
    }

    /// Applies a Plugin, and the ConfigMap of the same name with its file.
    pub fn plugin(&self, name: &str, file: &[u8]) {
        self.apply(Kind::ConfigMap, name, json!({"binaryData": {"plugin.wasm": STANDARD.encode(file)}}));
        self.apply(Kind::Plugin, name, json!({"spec": {"source": {"configMap": {"name": name}}}}));
    }

    /// Applies a GatewayClass with these parameters. The class has the name of the tenant's namespace.
    pub fn class(&self, parameters: Value) {
        self.apply(Kind::ConfigMap, "class", json!({"data": parameters}));
        let reference = json!({"group": "", "kind": "ConfigMap", "namespace": self.namespace, "name": "class"});
        let spec = json!({"controllerName": names::DEFAULT_CONTROLLER, "parametersRef": reference});
        self.apply(Kind::GatewayClass, &self.namespace, json!({"spec": spec}));
    }

    /// Applies an AuthPolicy for the Gateway of the same name.
    pub fn auth_policy(&self, name: &str) -> Value {
        let target = json!({"group": Kind::Gateway.group(), "kind": "Gateway", "name": name});
        let rules = json!({"authentication": {"anyone": {"anonymous": {}}}});
        self.apply(Kind::AuthPolicy, name, json!({"spec": {"targetRef": target, "rules": rules}}))
    }

    /// The clusters in a Gateway's decision labels that are not draining, as in `a b`.
    pub fn placed(&self, gateway: &str) -> String {
        let labelled = self.labelled(gateway);
        let draining = self.get(Kind::GatewayPlacement, gateway)["spec"]["draining"].take();
        Vec::from_iter(labelled.split_whitespace().filter(|name| !items(&draining).contains(&json!(name)))).join(" ")
    }

    /// The clusters in a Gateway's decision labels, as in `a b`.
    pub fn labelled(&self, gateway: &str) -> String {
        let gateway = self.get(Kind::Gateway, gateway);
        let labels = gateway["metadata"]["labels"].as_object().into_iter().flatten();
        let clusters: BTreeSet<_> = labels.filter_map(|(label, _)| names::decided_cluster(label)).collect();
        Vec::from_iter(clusters).join(" ")
    }

    /// Waits until these are the [`placed`](Self::placed) clusters.
    #[track_caller]
    pub fn until_placed(&self, gateway: &str, clusters: &str) {
        eventually(|| self.placed(gateway), |placed| placed == clusters);
    }

    /// Waits until a GatewayPlacement has just these states, as in `a=Draining b=Pending`, and returns it.
    #[track_caller]
    pub fn until_states(&self, gateway: &str, states: &str) -> Value {
        self.until(Kind::GatewayPlacement, gateway, |placement| {
            let state = |cluster: &Value| format!("{}={}", text(&cluster["name"]), text(&cluster["state"]));
            placement["status"]["conditions"][0]["observedGeneration"] == placement["metadata"]["generation"]
                && placement.is_object()
                && items(&placement["status"]["clusters"]).iter().map(state).eq(states.split_whitespace())
        })
    }

    /// Waits until the data planes serve a Gateway's present generation, and returns it.
    #[track_caller]
    pub fn until_programmed(&self, gateway: &str) -> Value {
        self.until_condition(Kind::Gateway, gateway, "Programmed=True", "")
    }

    /// Waits until a Gateway is held with these words in the message, and returns it.
    #[track_caller]
    pub fn until_held(&self, gateway: &str, words: &str) -> Value {
        self.until_condition(Kind::Gateway, gateway, "Held=True", words)
    }
}
