//! The manifests of a hub's release.

use std::collections::BTreeMap;

use pilotage_crds::Kind;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Release;
use super::pod::{Pod, port};
use super::values::{flags, is_set};
use crate::fields::{items, text};

const CACHE: &str = "/var/cache/pilotage";
const TRUST: &str = "/etc/pilotage";
/// The group of the image's user.
const IMAGE_GROUP: u32 = 65532;

impl Release {
    pub(super) fn hub(&self) -> Vec<Value> {
        let values = &self.values;
        let mut objects = if is_set(&values["crds"]["install"]) { definitions() } else { Vec::new() };
        objects.extend(self.hub_roles());
        let mut pod = Pod {
            args: self.hub_args(),
            volumes: vec![self.cache_volume()],
            mounts: vec![json!({"name": "cache", "mountPath": CACHE})],
            ..Pod::default()
        };
        objects.extend(self.trust(&mut pod));
        if is_set(&values["dns"]["enabled"]) {
            objects.push(self.name_server(&values["dns"], &mut pod));
        }
        if is_set(&values["webhook"]["enabled"]) {
            objects.extend(self.webhook(&mut pod));
        }
        objects.extend(self.network_policy(&pod));
        objects.extend(self.replicas(pod));
        if is_set(&values["gatewayClass"]["create"]) {
            objects.extend(self.class());
        }
        objects
    }

    fn cache_volume(&self) -> Value {
        let plugins = &self.values["plugins"];
        if is_set(&plugins["cacheClaim"]) {
            json!({"name": "cache", "persistentVolumeClaim": {"claimName": plugins["cacheClaim"]}})
        } else {
            json!({"name": "cache", "emptyDir": {"sizeLimit": plugins["cacheVolumeSize"]}})
        }
    }

    fn hub_args(&self) -> Vec<String> {
        let (hub, plugins) = (&self.values["hub"], &self.values["plugins"]);
        let always = vec![
            format!("--controller-name={}", self.controller_name()),
            format!("--hub-namespace={}", self.namespace),
            "--identity=$(POD_NAME)".to_owned(),
            format!("--agent-role={}-agent", self.name),
            format!("--plugin-cache={CACHE}"),
        ];
        [
            always,
            flags("linger", &hub["linger"]),
            flags("cluster-namespace", &hub["clusterNamespace"]),
            flags("gateway-selector", &hub["gatewaySelector"]),
            flags("namespace-selector", &hub["namespaceSelector"]),
            flags("named-zones-only", &hub["namedZonesOnly"]),
            flags("no-tenant-clusters", &json!(!is_set(&hub["tenantClusters"]))),
            flags("require-domain-grants", &hub["requireDomainGrants"]),
            flags("allow-registry", &plugins["allowedRegistries"]),
            flags("require-signatures", &json!(is_set(&plugins["publicKeys"]))),
        ]
        .concat()
    }

    /// Mounts the admin's plugin keys and registry CA, and returns their ConfigMap. Each file is named after the hash
    /// of its content, so that a change restarts the Pods.
    fn trust(&self, pod: &mut Pod) -> Option<Value> {
        let plugins = &self.values["plugins"];
        let keys = items(&plugins["publicKeys"]).iter().map(|key| ("plugin-key", key));
        let mut files = BTreeMap::new();
        for (flag, pem) in keys.chain([("registry-ca", &plugins["registryCA"])]).filter(|(_, pem)| is_set(pem)) {
            let file = format!("{}.pem", hex::encode(&Sha256::digest(text(pem))[..8]));
            pod.args.push(format!("--{flag}={TRUST}/{file}"));
            files.insert(file, pem);
        }
        if files.is_empty() {
            return None;
        }
        let config_map = self.object(Kind::ConfigMap, "-trust", json!({"data": files}));
        pod.volumes.push(json!({"name": "trust", "configMap": {"name": config_map["metadata"]["name"]}}));
        pod.mounts.push(json!({"name": "trust", "mountPath": TRUST, "readOnly": true}));
        Some(config_map)
    }

    /// Returns the webhook's Service and an empty configuration. The hub fills that in, with a certificate that it
    /// issues.
    fn webhook(&self, pod: &mut Pod) -> [Value; 2] {
        let number = self.values["webhook"]["port"].as_u64().and_then(|port| port.try_into().ok()).unwrap_or_default();
        pod.args.extend([
            self.listen("webhook", number),
            format!("--webhook-service={}-webhook", self.name),
            format!("--webhook-configuration={}", self.name),
        ]);
        pod.ports.push(port("webhook", number, "TCP"));
        [
            self.service("-webhook", &[("webhook", 443, "TCP")]),
            self.object(Kind::ValidatingWebhookConfiguration, "", json!({})),
        ]
    }

    fn replicas(&self, pod: Pod) -> [Value; 2] {
        let selector = json!({"matchLabels": self.selector()});
        let mut template = self.pod_template(pod);
        let security = &self.values["pod"]["securityContext"];
        // A new volume belongs to root, and only an fsGroup lets the hub write to it.
        if is_set(&self.values["plugins"]["cacheClaim"]) && !is_set(&security["fsGroup"]) {
            let group = security.get("runAsGroup").cloned().unwrap_or(json!(IMAGE_GROUP));
            template["spec"]["securityContext"]["fsGroup"] = group;
        }
        let spread = |key: &str| json!({"maxSkew": 1, "topologyKey": key, "whenUnsatisfiable": "ScheduleAnyway", "labelSelector": selector});
        template["spec"]["topologySpreadConstraints"] =
            json!([spread("kubernetes.io/hostname"), spread("topology.kubernetes.io/zone")]);
        let spec = json!({
            "replicas": self.values["hub"]["replicas"],
            "strategy": {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}},
            "selector": selector,
            "template": template,
        });
        [
            self.object(Kind::Deployment, "-hub", json!({"spec": spec})),
            self.object(
                Kind::PodDisruptionBudget,
                "-hub",
                json!({"spec": {"maxUnavailable": 1, "selector": selector}}),
            ),
        ]
    }

    fn class(&self) -> [Value; 2] {
        let spec = json!({
            "controllerName": self.controller_name(),
            "parametersRef": {"group": "", "kind": "ConfigMap", "namespace": self.namespace, "name": self.name},
        });
        [
            self.object(Kind::ConfigMap, "", json!({"data": self.values["gatewayClass"]["parameters"]})),
            self.object(Kind::GatewayClass, "", json!({"spec": spec})),
        ]
    }
}

/// Returns the CRDs, annotated so that neither Helm nor Argo CD deletes them, which would delete users' objects too.
fn definitions() -> Vec<Value> {
    let keep =
        json!({"helm.sh/resource-policy": "keep", "argocd.argoproj.io/sync-options": "Prune=false,Delete=false"});
    let mut definitions = pilotage_crds::definitions();
    for definition in &mut definitions {
        definition["metadata"]["annotations"] = keep.clone();
    }
    definitions
}
