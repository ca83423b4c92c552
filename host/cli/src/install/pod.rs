//! The Pod template that the hub and the agent share.

use pilotage_crds::Kind;
use serde_json::{Value, json};

use super::Release;
use super::release::add_labels;
use super::values::{flags, insert_if_set, is_set};
use crate::fields::{items, text};

pub(super) const METRICS_PORT: u16 = 8080;

const DNS_PORT: u16 = 5353;
/// AWS's load balancer controller needs this for a Service that has one port for both TCP and UDP.
const AWS_TCP_AND_UDP: &str = "service.beta.kubernetes.io/aws-load-balancer-enable-tcp-udp-listener";

/// The parts of the template that differ between the hub and the agent.
#[derive(Default)]
pub(super) struct Pod {
    pub(super) args: Vec<String>,
    pub(super) ports: Vec<Value>,
    pub(super) volumes: Vec<Value>,
    pub(super) mounts: Vec<Value>,
}

pub(super) fn port(name: &str, number: u16, protocol: &str) -> Value {
    json!({"name": name, "containerPort": number, "protocol": protocol})
}

impl Release {
    pub(super) fn pod_template(&self, pod: Pod) -> Value {
        let section = &self.values["pod"];
        let mut spec = json!({"serviceAccountName": self.deployment().key.name, "containers": [self.container(&pod)]});
        for field in ["securityContext", "nodeSelector", "tolerations", "affinity", "priorityClassName"] {
            insert_if_set(&mut spec, field, &section[field]);
        }
        let pull_secrets = items(&self.values["imagePullSecrets"]).iter().map(|name| json!({"name": name}));
        insert_if_set(&mut spec, "imagePullSecrets", &pull_secrets.collect());
        insert_if_set(&mut spec, "volumes", &joined(&pod.volumes, &section["volumes"]));

        let mut template = json!({"metadata": {"labels": self.selector()}, "spec": spec});
        add_labels(&mut template, &section["labels"]);
        insert_if_set(&mut template["metadata"], "annotations", &section["annotations"]);
        template
    }

    /// Makes the Pod a name server, and returns its Service. `dns` is the section of the values that describes that.
    pub(super) fn name_server(&self, dns: &Value, pod: &mut Pod) -> Value {
        pod.args.push(self.listen("dns", DNS_PORT));
        pod.args.extend(flags("name-server", &dns["nameServers"]));
        pod.args.extend(flags("name-server-address", &dns["addresses"]));
        // Two container ports with one number collide in a strategic merge, so the Pod names only one.
        pod.ports.push(port("dns-tcp", DNS_PORT, "TCP"));
        let mut service = self.service("-dns", &[("dns-udp", 53, "UDP"), ("dns-tcp", 53, "TCP")]);
        for index in 0..2 {
            service["spec"]["ports"][index]["targetPort"] = json!(DNS_PORT);
        }
        service["spec"]["type"] = dns["serviceType"].clone();
        let mut annotations =
            if dns["serviceType"] == "LoadBalancer" { json!({AWS_TCP_AND_UDP: "true"}) } else { json!({}) };
        json_patch::merge(&mut annotations, dns.get("serviceAnnotations").unwrap_or(&json!({})));
        insert_if_set(&mut service["metadata"], "annotations", &annotations);
        service
    }

    /// Returns the NetworkPolicy, if there is to be one. It opens the Pod's ports, and the metrics only to their readers.
    pub(super) fn network_policy(&self, pod: &Pod) -> Option<Value> {
        let section = Some(&self.values["networkPolicy"]).filter(|section| is_set(&section["enabled"]))?;
        let mut ports = Vec::new();
        for own in &pod.ports {
            ports.push(json!({"port": own["containerPort"], "protocol": "TCP"}));
            ports.extend((own["name"] == "dns-tcp").then(|| json!({"port": DNS_PORT, "protocol": "UDP"})));
        }
        let mut metrics = json!({"ports": [{"port": METRICS_PORT, "protocol": "TCP"}]});
        insert_if_set(&mut metrics, "from", &section["metricsFrom"]);
        let ingress = Vec::from_iter([metrics].into_iter().chain((!ports.is_empty()).then(|| json!({"ports": ports}))));
        let mut spec =
            json!({"podSelector": {"matchLabels": self.selector()}, "policyTypes": ["Ingress"], "ingress": ingress});
        if is_set(&section["egress"]) {
            (spec["policyTypes"], spec["egress"]) = (json!(["Ingress", "Egress"]), section["egress"].clone());
        }
        Some(self.object(Kind::NetworkPolicy, "", json!({"spec": spec})))
    }

    pub(super) fn listen(&self, what: &str, port: u16) -> String {
        format!("--{what}-listen={}:{port}", text(&self.values["listenAddress"]))
    }

    fn container(&self, pod: &Pod) -> Value {
        let (values, role) = (&self.values, text(&self.values["role"]));
        let args = [
            vec![role.to_owned()],
            pod.args.clone(),
            vec![self.listen("metrics", METRICS_PORT)],
            flags("log-format", &values["logFormat"]),
            flags("otlp-endpoint", &values["otlpEndpoint"]),
            flags("attached-kind", &values["attachedKinds"]),
        ];
        let args: Vec<_> = args.into_iter().flatten().map(Value::from).collect();
        let pod_name =
            json!({"name": "POD_NAME", "valueFrom": {"fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.name"}}});
        let mut container = json!({
            "name": role,
            "image": self.image(),
            "imagePullPolicy": values["imagePullPolicy"],
            "args": joined(&args, &values[role]["extraArgs"]),
            "env": joined(&[pod_name], &values["pod"]["env"]),
            "ports": joined(&[port("metrics", METRICS_PORT, "TCP")], &json!(pod.ports)),
            "livenessProbe": {"httpGet": {"path": "/healthz", "port": "metrics"}, "timeoutSeconds": 5, "failureThreshold": 6},
            "readinessProbe": {"httpGet": {"path": "/readyz", "port": "metrics"}, "timeoutSeconds": 5, "periodSeconds": 5},
            "securityContext": {"allowPrivilegeEscalation": false, "readOnlyRootFilesystem": true, "capabilities": {"drop": ["ALL"]}},
        });
        insert_if_set(&mut container, "resources", &values[role]["resources"]);
        insert_if_set(&mut container, "volumeMounts", &joined(&pod.mounts, &values["pod"]["volumeMounts"]));
        container
    }

    fn image(&self) -> String {
        let image = text(&self.values["image"]);
        let is_pinned = image.rsplit('/').next().is_some_and(|name| name.contains([':', '@']));
        if is_pinned { image.to_owned() } else { format!("{image}:{}", env!("CARGO_PKG_VERSION")) }
    }
}

fn joined(first: &[Value], more: &Value) -> Value {
    first.iter().chain(items(more)).cloned().collect()
}
