//! The facts that a step expects. They are written by hand, so a refresh of the output cannot bless a broken claim.

use std::collections::BTreeMap;

use pilotage_tests::world::{items, text};
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// Facts about the gateway `shop/web`, and about the whole state. A fact that is left out is not checked.
#[derive(Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Facts {
    /// The clusters in the GatewayPlacement's spec.
    chosen: Option<Value>,
    /// The clusters that have a Delivery.
    delivered: Option<Value>,
    /// The reason of the condition `Held`, or `false`.
    held: Option<Value>,
    /// Every cluster's state in the GatewayPlacement's status.
    states: Option<Value>,
    /// The step of the rollout in the GatewayPlacement's status, or null.
    #[serde(deserialize_with = "even_null")]
    rollout: Option<Value>,
    /// The clusters that lack the latest revision.
    behind: Option<Value>,
    /// For some clusters that are left out: `Reason: message`, or its start.
    rejected: BTreeMap<String, String>,
    /// For some listeners: the reason that the plan gives.
    listeners: BTreeMap<String, Value>,
    /// For some clusters: every delivered object, as `Kind/namespace/name`.
    objects: BTreeMap<String, Value>,
    /// For some clusters: the hostname, or else the name, of every delivered listener.
    hosts: BTreeMap<String, Value>,
    /// For some hosts: each published address as `cluster=weight`, or null if there is no DNSRecord.
    dns: BTreeMap<String, Value>,
    /// Text that some line of the state has. A line is `path.to.field: value`, and `...` matches anything within it.
    says: Vec<String>,
    /// Text that no line has.
    never: Vec<String>,
    /// Facts about other gateways, by `NAMESPACE/NAME`.
    of: BTreeMap<String, Facts>,
}

impl Facts {
    /// Describes each fact that is not true of `state`.
    pub(crate) fn unmet(&self, state: &Value) -> Vec<String> {
        self.unmet_for("shop/web", state)
    }

    fn unmet_for(&self, gateway_name: &str, state: &Value) -> Vec<String> {
        let gateway = &state["gateways"][gateway_name];
        let (spec, status) = (&gateway["placement"]["spec"], &gateway["placement"]["status"]);
        let objects_of = |cluster: &str| items(&gateway["deliveries"][cluster]["objects"]).iter();
        let mut unmet = Vec::new();
        let mut compare = |fact: &str, expected: Option<&Value>, actual: Value| {
            if let Some(expected) = expected.filter(|expected| **expected != actual) {
                unmet.push(format!("{gateway_name}: expected {fact} to be {expected}, but it is {actual}"));
            }
        };

        let chosen = items(&spec["clusters"]).iter().map(|cluster| cluster["name"].clone());
        compare("chosen", self.chosen.as_ref(), chosen.collect());
        let delivered = gateway["deliveries"].as_object().into_iter().flat_map(Map::keys).cloned();
        compare("delivered", self.delivered.as_ref(), delivered.collect());
        compare("held", self.held.as_ref(), hold_reason(status));
        let states =
            items(&status["clusters"]).iter().map(|cluster| (text(&cluster["name"]), cluster["state"].clone()));
        compare("states", self.states.as_ref(), states.collect());
        compare("rollout", self.rollout.as_ref(), status["rollout"]["step"].clone());
        let behind = items(&status["clusters"]).iter().filter(|cluster| cluster["behind"] == true);
        compare("behind", self.behind.as_ref(), behind.map(|cluster| cluster["name"].clone()).collect());
        for (cluster, start) in &self.rejected {
            let rejection = named(&status["rejected"], cluster);
            let actual = format!("{}: {}", text(&rejection["reason"]), text(&rejection["message"]));
            if !actual.starts_with(start) {
                compare(&format!("the rejection of {cluster}"), Some(&json!(start)), json!(actual));
            }
        }
        for (name, reason) in &self.listeners {
            let actual = named(&gateway["plan"]["listeners"], name)["reason"].clone();
            compare(&format!("the listener {name}"), Some(reason), actual);
        }
        for (cluster, ids) in &self.objects {
            compare(&format!("the objects of {cluster}"), Some(ids), objects_of(cluster).map(object_id).collect());
        }
        for (cluster, hosts) in &self.hosts {
            let listeners = objects_of(cluster).flat_map(|object| items(&object["spec"]["listeners"]));
            let actual = listeners.map(|listener| listener.get("hostname").unwrap_or(&listener["name"]).clone());
            compare(&format!("the hosts of {cluster}"), Some(hosts), actual.collect());
        }
        for (host, weights) in &self.dns {
            compare(&format!("the record of {host}"), Some(weights), published(&state["records"][host]));
        }

        let mut lines = Vec::new();
        flatten("", state, &mut lines);
        let find = |pattern: &str| lines.iter().find(|line| matches(line, pattern));
        for pattern in self.says.iter().filter(|pattern| find(pattern).is_none()) {
            unmet.push(format!("no line says `{pattern}`"));
        }
        for pattern in &self.never {
            unmet.extend(find(pattern).map(|line| format!("no line may say `{pattern}`, but this does: {line}")));
        }
        for (other, facts) in &self.of {
            if state["gateways"][other].is_null() {
                unmet.push(format!("there is no gateway {other}"));
            }
            unmet.extend(facts.unmet_for(other, state));
        }
        unmet
    }
}

/// Reads a fact for which null is an expectation, and not the lack of one.
fn even_null<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    items(list).iter().find(|item| item["name"] == name).unwrap_or(&Value::Null)
}

fn object_id(object: &Value) -> String {
    [&object["kind"], &object["metadata"]["namespace"], &object["metadata"]["name"]].map(text).join("/")
}

fn hold_reason(status: &Value) -> Value {
    let held = items(&status["conditions"]).iter().find_map(|condition| text(condition).strip_prefix("Held="));
    match held.map(|held| held.strip_prefix("True ")) {
        Some(Some(rest)) => json!(rest.split(':').next()),
        Some(None) => json!(false),
        None => Value::Null,
    }
}

fn published(record: &Value) -> Value {
    if record.is_null() {
        return Value::Null;
    }
    let endpoints = items(&record["spec"]["endpoints"]).iter().filter(|endpoint| endpoint["weight"] != 0);
    let weights = endpoints.map(|endpoint| format!("{}={}", text(&endpoint["cluster"]), endpoint["weight"]));
    json!(Vec::from_iter(weights).join(" "))
}

/// Adds a line `path: value` for each scalar. The line ends in `$`, so that a pattern can match a whole value.
fn flatten(path: &str, value: &Value, lines: &mut Vec<String>) {
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            for (field, value) in fields {
                flatten(&format!("{path}.{field}"), value, lines);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                flatten(&format!("{path}.{index}"), item, lines);
            }
        }
        Value::String(text) => lines.push(format!("{path}: {text}$")),
        scalar => lines.push(format!("{path}: {scalar}$")),
    }
}

fn matches(line: &str, pattern: &str) -> bool {
    pattern.split("...").try_fold(line, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}
