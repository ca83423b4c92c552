//! The Pod template that the hub and the agent share.

use serde_json::{Value, json};

use super::Release;
use super::release::add_labels;
use super::values::{flags, insert_if_set};
use crate::fields::{items, text};

pub(super) const METRICS_PORT: u16 = 8080;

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
