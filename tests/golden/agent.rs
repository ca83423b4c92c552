//! Stands in for a cluster's agent and its data plane: the heartbeat, and the status of each Delivery.

use std::collections::BTreeMap;
use std::net::IpAddr;

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_tests::world::{items, text};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::api::ApiServer;

/// What an agent does, from the step that says so until another does.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Agent {
    /// It sends heartbeats and writes no status, so its last reports stay.
    #[default]
    Idle,
    /// It has never called.
    Unseen,
    /// Its heartbeats have stopped.
    Silent,
    /// It reports on every Delivery as soon as that changes.
    #[serde(untagged)]
    Reports(Report),
}

/// What a cluster reports. Whatever is left out is in good order.
///
/// A condition is written `STATUS REASON` or `STATUS REASON: MESSAGE`, and `absent` leaves the condition out.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Report {
    addresses: Vec<String>,
    /// The properties in its heartbeat. Without them the last report stays.
    properties: Option<Value>,
    /// The Delivery's conditions, by type.
    conditions: BTreeMap<String, String>,
    /// The conditions of listeners, by name and then type.
    listeners: BTreeMap<String, BTreeMap<String, String>>,
    /// The routes attached to each listener. The default is 1.
    routes: BTreeMap<String, u32>,
    /// The delivered routes that are not served, by name, each as `TYPE REASON` or `TYPE REASON: MESSAGE`.
    unserved: BTreeMap<String, String>,
    /// What is reported of the delivered objects, by kind.
    objects: BTreeMap<String, ObjectReport>,
    /// What to report in place of this, while the JSON of the delivered objects has some text.
    when: BTreeMap<String, Report>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ObjectReport {
    state: Option<String>,
    message: String,
    conditions: BTreeMap<String, String>,
}

impl Agent {
    pub(crate) fn run(&self, api: &mut ApiServer, mailbox: &str) {
        let lease = ObjectId::new(Kind::Lease, Key::new(mailbox, names::AGENT));
        let renewed = (!matches!(self, Self::Unseen)).then_some("2030-01-01T00:00:00Z");
        let silent = matches!(self, Self::Silent).then_some("true");
        let heartbeat = json!({"metadata": {"annotations": {names::SILENT: silent}}, "spec": {"renewTime": renewed}});
        api.merge_patch(&lease, &heartbeat);

        if let Self::Reports(report) = self {
            if let Some(properties) = &report.properties {
                api.merge_patch(
                    &lease,
                    &json!({"metadata": {"annotations": {names::PROPERTIES: properties.to_string()}}}),
                );
            }
            for (id, delivery) in api.list(Kind::Delivery) {
                if id.key.namespace == mailbox {
                    api.set_status(&id, report.status_of(&delivery));
                }
            }
        }
    }
}

impl Report {
    fn status_of(&self, delivery: &Value) -> Value {
        let objects = items(&delivery["spec"]["objects"]);
        let json = delivery["spec"]["objects"].to_string();
        if let Some((_, report)) = self.when.iter().find(|(text, _)| json.contains(*text)) {
            return Self { addresses: self.addresses.clone(), ..report.clone() }.status_of(delivery);
        }
        let (routes, others): (Vec<_>, Vec<_>) =
            objects.iter().partition(|object| Kind::of(object).is_some_and(Kind::is_route));
        let faults = Value::from_iter(routes.iter().filter_map(|route| self.route_fault(route)));
        let addresses = self.addresses.iter().map(|address| {
            json!({"type": if address.parse::<IpAddr>().is_ok() { "IPAddress" } else { "Hostname" }, "value": address})
        });
        json!({
            "observedGeneration": delivery["metadata"]["generation"],
            "conditions": conditions(&["Applied", "Accepted", "Programmed"], &self.conditions),
            "addresses": addresses.collect::<Value>(),
            "listeners": objects.iter().flat_map(listener_names).map(|name| self.listener(&name)).collect::<Value>(),
            "objects": others.into_iter().map(|object| self.object(object)).collect::<Value>(),
            "routes": (!routes.is_empty()).then_some(json!({"faults": faults})),
        })
    }

    fn route_fault(&self, route: &Value) -> Option<Value> {
        let written = self.unserved.get(&Key::of(route).name)?;
        let (head, message) = written.split_once(": ").unwrap_or((written, ""));
        let (kind, reason) = head.split_once(' ').expect("a fault has a type and a reason");
        let id = format!("{}/{}", text(&route["kind"]), text(&route["metadata"]["annotations"][names::SOURCE]));
        Some(json!({"route": id, "type": kind, "reason": reason, "message": message}))
    }

    fn listener(&self, name: &str) -> Value {
        let overrides = self.listeners.get(name).cloned().unwrap_or_default();
        let routes = self.routes.get(name).unwrap_or(&1);
        json!({"name": name, "attachedRoutes": routes, "conditions": conditions(&["Programmed"], &overrides)})
    }

    fn object(&self, object: &Value) -> Value {
        let (kind, key) = (text(&object["kind"]), Key::of(object));
        let report = self.objects.get(kind).cloned().unwrap_or_default();
        let usual: &[&str] = if kind.ends_with("Policy") { &["Accepted", "Enforced"] } else { &[] };
        json!({
            "kind": kind,
            "namespace": key.namespace,
            "name": key.name,
            "state": report.state.as_deref().unwrap_or("Applied"),
            "message": report.message,
            "conditions": conditions(usual, &report.conditions),
        })
    }
}

/// The names by which an agent reports the listeners of a delivered object.
fn listener_names(object: &Value) -> Vec<String> {
    let source = Key::parse(text(&object["metadata"]["annotations"][names::SOURCE]));
    let name = |listener: &Value| match &source {
        Some(set) if object["kind"] == "ListenerSet" => names::set_listener(set, text(&listener["name"])),
        _ => text(&listener["name"]).to_owned(),
    };
    items(&object["spec"]["listeners"]).iter().map(name).collect()
}

/// The `usual` conditions, which are true, with the `overrides` of a case laid over them.
fn conditions(usual: &[&str], overrides: &BTreeMap<String, String>) -> Vec<Value> {
    let mut all: BTreeMap<_, _> = usual.iter().map(|kind| ((*kind).to_owned(), format!("True {kind}"))).collect();
    all.extend(overrides.clone());
    all.retain(|_, written| written != "absent");
    let condition = |(kind, written): (&String, &String)| {
        let (head, message) = written.split_once(": ").unwrap_or((written, ""));
        let (status, reason) = head.split_once(' ').expect("a condition has a status and a reason");
        json!({"type": kind, "status": status, "reason": reason, "message": message, "lastTransitionTime": ""})
    };
    all.iter().map(condition).collect()
}
