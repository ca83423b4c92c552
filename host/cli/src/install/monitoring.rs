//! The manifests for the Prometheus operator and Grafana.

use pilotage_crds::Kind;
use serde_json::{Value, json};

use super::Release;
use super::pod::METRICS_PORT;
use super::release::{INSTANCE_LABEL, add_labels};
use super::values::{chart_file, is_set};

const ALERTS: &str = include_str!("../../chart/files/monitoring/alerts.yaml");
const DASHBOARD: &str = include_str!("../../chart/files/monitoring/dashboard.json");

impl Release {
    pub(super) fn monitoring(&self) -> Vec<Value> {
        let section = &self.values["monitoring"];
        let for_prometheus = |kind: &str, spec: Value| {
            let fields = json!({"apiVersion": "monitoring.coreos.com/v1", "kind": kind, "spec": spec});
            // ConfigMap is a placeholder that supplies the metadata. `fields` overrides the kind and the API version.
            let mut object = self.object(Kind::ConfigMap, "", fields);
            add_labels(&mut object, &section["labels"]);
            object
        };
        let mut objects = Vec::new();
        if is_set(&section["serviceMonitor"]) {
            let spec = json!({
                "jobLabel": INSTANCE_LABEL,
                "selector": {"matchLabels": self.selector()},
                "endpoints": [{"port": "metrics"}],
            });
            objects.push(self.service("-metrics", &[("metrics", METRICS_PORT, "TCP")]));
            objects.push(for_prometheus("ServiceMonitor", spec));
        }
        if is_set(&section["alerts"]) {
            objects.push(for_prometheus("PrometheusRule", chart_file(ALERTS)));
        }
        if is_set(&section["dashboard"]) {
            let mut dashboard =
                self.object(Kind::ConfigMap, "-dashboard", json!({"data": {"pilotage.json": DASHBOARD}}));
            add_labels(&mut dashboard, &json!({"grafana_dashboard": "1"}));
            objects.push(dashboard);
        }
        objects
    }
}
