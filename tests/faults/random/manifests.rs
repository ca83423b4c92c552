//! Turns an [`Intent`] into the objects that the tenant applies.

use std::collections::BTreeMap;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_crds::{Kind, names};
use pilotage_tests::world::{Certificate, Tenant};
use serde_json::{Value, json};

use super::intent::{
    Annotation, CLUSTERS, Defect, GATEWAYS, Gateway, Hook, Intent, KEYS, Listener, Plugin, Policy, REGIONS, Taint,
    TlsSecret,
};

pub(super) const TENANT: &str = "random";
pub(super) const DOMAIN: &str = "random.test";
/// The name of the objects that [`Manifests::markers`] gives.
pub(super) const MARKER: &str = "marker";
/// The annotation that every valid transform adds, except for the plugin.
pub(super) const TRANSFORMED: &str = "shaped";
pub(super) const INVALID_KEY: &str = "no certificate";

/// The top-level fields of each object.
pub(super) type Objects = BTreeMap<(Kind, &'static str), Value>;

pub(super) struct Manifests {
    http_port: u16,
    https_port: u16,
    probe_port: u16,
    registry: String,
    certificates: [Certificate; 4],
}

pub(super) fn host(gateway: usize, listener: Listener) -> String {
    format!("{}.{}.{DOMAIN}", GATEWAYS[gateway], listener.name())
}

impl Manifests {
    pub(super) fn new(tenant: &Tenant, registry: &str, probe_port: u16) -> Self {
        let sandbox = &tenant.world.sandbox;
        Self {
            http_port: sandbox.http_port(),
            https_port: sandbox.https_port(),
            probe_port,
            registry: registry.to_owned(),
            certificates: std::array::from_fn(|_| Certificate::new(&format!("*.{}.{DOMAIN}", Listener::Own.name()))),
        }
    }

    pub(super) fn of(&self, intent: &Intent) -> Objects {
        let mut objects = Objects::new();
        for (name, cluster) in CLUSTERS.into_iter().zip(intent.clusters).filter(|(_, it)| !it.is_removed) {
            let taints = cluster.taint.map_or(json!({}), |taint| match taint {
                Taint::Malformed => json!({names::TAINTS: "busy:Sometimes"}),
                effect => json!({names::TAINTS: format!("busy:{effect:?}")}),
            });
            let labels = json!({names::CLUSTER: "true", "name": name, "region": REGIONS[cluster.region]});
            objects.insert((Kind::Secret, name), json!({"metadata": {"labels": labels, "annotations": taints}}));
        }
        for (name, key) in KEYS.into_iter().zip(intent.keys) {
            objects.extend(self.key(key).map(|fields| ((Kind::Secret, name), fields)));
        }
        for hook in Hook::ALL {
            let tag = match intent.plugins[hook as usize] {
                Plugin::Absent => continue,
                Plugin::Valid => hook.plugin(),
                Plugin::Traps => "traps",
                Plugin::NotPushed => "not-pushed",
            };
            let source = json!({"oci": format!("{}/plugins:{tag}", self.registry)});
            objects.insert((Kind::Plugin, hook.plugin()), json!({"spec": {"source": source}}));
        }
        for (index, (name, gateway)) in GATEWAYS.into_iter().zip(&intent.gateways).enumerate() {
            objects.extend(gateway.exists.then(|| ((Kind::Gateway, name), self.gateway(index, gateway))));
            for (hook, policy) in Hook::ALL.into_iter().zip(gateway.policies) {
                objects.extend(policy.map(|policy| ((hook.kind(), name), targeting(name, self.policy(hook, policy)))));
            }
        }
        objects
    }

    /// One marker object of each kind that the script edits, with a gateway that goes to every cluster. The objects
    /// differ for each `round`. A watch delivers events in order, so a process that has acted on the markers has seen
    /// every earlier edit.
    pub(super) fn markers(&self, round: usize) -> Objects {
        let listener = self.https(MARKER, format!("{MARKER}.example"), MARKER);
        let gateway = json!({
            "metadata": {"annotations": {"round": round.to_string()}},
            "spec": {"gatewayClassName": "pilotage", "listeners": [listener]},
        });
        let mut objects = Objects::from([
            ((Kind::Gateway, MARKER), gateway),
            ((Kind::Secret, MARKER), Certificate::new(&format!("{MARKER}.example")).secret),
            ((Kind::Plugin, MARKER), json!({"spec": {"source": {"configMap": {"name": format!("absent-{round}")}}}})),
        ]);
        // The markers only show how far each process has read, so they do not wait for stages.
        objects.insert((Kind::RolloutPolicy, MARKER), targeting(MARKER, json!({"strategy": "AllAtOnce"})));
        for hook in Hook::ALL {
            let mut spec = match hook {
                Hook::Placement => json!({"tolerations": [{"operator": "Exists"}]}),
                Hook::Transform => json!({"mergePatch": {}}),
                Hook::Certificate | Hook::Health => json!({}),
            };
            spec["params"] = json!({"round": round});
            objects.insert((hook.kind(), MARKER), targeting(MARKER, spec));
        }
        objects
    }

    fn key(&self, key: TlsSecret) -> Option<Value> {
        let invalid = STANDARD.encode(INVALID_KEY);
        match key {
            TlsSecret::Absent => None,
            TlsSecret::Version(version) => Some(self.certificates[version].secret.clone()),
            TlsSecret::Invalid => {
                Some(json!({"type": "kubernetes.io/tls", "data": {"tls.crt": invalid, "tls.key": invalid}}))
            }
        }
    }

    fn https(&self, name: &str, host: String, secret: &str) -> Value {
        let tls = json!({"mode": "Terminate", "certificateRefs": [{"name": secret}]});
        json!({"name": name, "protocol": "HTTPS", "port": self.https_port, "hostname": host, "tls": tls})
    }

    fn gateway(&self, index: usize, gateway: &Gateway) -> Value {
        let listener = |listener: Listener| {
            let (name, host) = (listener.name(), host(index, listener));
            match (listener, gateway.own_key) {
                (Listener::Plain, _) => {
                    json!({"name": name, "protocol": "HTTP", "port": self.http_port, "hostname": host})
                }
                (Listener::Own, Some(key)) => self.https(name, host, KEYS[key]),
                _ => self.https(name, host, "never-made"),
            }
        };
        let listeners: Value = Listener::ALL.into_iter().filter(|it| gateway.has(*it)).map(listener).collect();
        let annotations = match gateway.annotation {
            Annotation::Absent => json!({}),
            Annotation::Selects(regions) => {
                json!({names::PLACEMENT: format!("region in ({})", regions.names().join(","))})
            }
            Annotation::Malformed => json!({names::PLACEMENT: "region in (eu"}),
        };
        json!({"metadata": {"annotations": annotations}, "spec": {"gatewayClassName": "pilotage", "listeners": listeners}})
    }

    fn policy(&self, hook: Hook, policy: Policy) -> Value {
        let mut spec = match policy {
            Policy::BuiltIn(regions) => built_in(hook, &regions.names()),
            Policy::Cel(regions) => cel(hook, &valid_expression(hook, &regions.names())),
            Policy::Plugin(regions) => {
                json!({"plugin": {"name": hook.plugin()}, "params": params(hook, &regions.names())})
            }
            Policy::Best => json!({"count": 1, "cel": {"score": "cluster.labels.region == 'eu' ? 1 : 0"}}),
            Policy::Broken(Defect::Syntax) => cel(hook, "params.region =="),
            Policy::Broken(Defect::MissingKey) => cel(hook, "gateway.metadata.nothing"),
            Policy::Broken(Defect::WrongType) => cel(hook, "dyn([gateway.metadata.name])"),
            Policy::Broken(Defect::Forbidden) => forbidden(hook),
            Policy::Broken(Defect::NoSuchPlugin) => json!({"plugin": {"name": "nobody"}}),
            Policy::Broken(Defect::Params) if hook == Hook::Certificate => json!({"plugin": {"name": MARKER}}),
            Policy::Broken(Defect::Params) => json!({"plugin": {"name": hook.plugin()}, "params": {"typo": 1}}),
        };
        if hook == Hook::Health {
            let probe = json!({
                "path": "/", "port": self.probe_port, "protocol": "HTTP",
                "interval": "500ms", "timeout": "1m", "failureThreshold": 2,
            });
            for (field, value) in probe.as_object().into_iter().flatten() {
                spec[field] = value.clone();
            }
        }
        spec
    }
}

fn targeting(gateway: &str, mut spec: Value) -> Value {
    spec["targetRefs"] = json!([{"name": gateway}]);
    json!({"spec": spec})
}

fn built_in(hook: Hook, regions: &[&str]) -> Value {
    match hook {
        Hook::Placement => {
            json!({"clusterSelector": {"matchExpressions": [{"key": "region", "operator": "In", "values": regions}]}})
        }
        Hook::Transform => json!({"mergePatch": {"metadata": {"annotations": {TRANSFORMED: regions.join(" ")}}}}),
        Hook::Certificate | Hook::Health => json!({}),
    }
}

fn cel(hook: Hook, expression: &str) -> Value {
    json!({"cel": {["filter", "mergePatch", "select", "weight"][hook as usize]: expression}})
}

fn valid_expression(hook: Hook, regions: &[&str]) -> String {
    let is_within = format!("cluster.labels.region in {regions:?}");
    match hook {
        Hook::Placement => is_within,
        Hook::Transform => format!(
            "{{'metadata': dyn({{'annotations': {{'{TRANSFORMED}': cluster.labels.region}}}}), \
              'spec': dyn({{'listeners': object.spec.listeners.filter(it, it.protocol == 'HTTP' || {is_within})}})}}"
        ),
        Hook::Certificate => format!("{{'issue': ['*.' + listener.name + '.{DOMAIN}']}}"),
        Hook::Health => format!("endpoint.healthy && endpoint.{is_within} ? 100 : 0"),
    }
}

fn params(hook: Hook, regions: &[&str]) -> Value {
    match hook {
        Hook::Placement => json!({"regions": regions}),
        Hook::Transform => json!({"ports": {"1": 2}}),
        Hook::Certificate => json!({}),
        Hook::Health => json!({"percent": 50}),
    }
}

fn forbidden(hook: Hook) -> Value {
    match hook {
        Hook::Placement => cel(hook, "cluster.name == 'nobody'"),
        Hook::Transform => json!({"mergePatch": {"metadata": {"name": "other"}}}),
        Hook::Certificate => cel(hook, "{'issue': ['bank.example']}"),
        Hook::Health => cel(hook, "-1"),
    }
}
