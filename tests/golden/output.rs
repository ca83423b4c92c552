//! What a case's output file says: the whole state after the first step, and what each later step changed.

use anyhow::ensure;
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_tests::world::{items, text};
use serde_json::{Map, Value, json};

use crate::api::ApiServer;
use crate::simulation::START;
use crate::yaml;

/// Adds what is stored to what the hub has `described` of itself.
pub(crate) fn state(api: &ApiServer, described: Value) -> Value {
    let mut state = without_empties(described);
    for (id, object) in api.all() {
        let (name, spec, status) = (id.key.to_string(), &object["spec"], abbreviate_status(&object["status"]));
        match id.kind {
            Kind::Delivery => add_delivery(&mut state, api, id, spec),
            Kind::GatewayPlacement => {
                // The history in the status has the same entries.
                let mut spec = spec.clone();
                json_patch::merge(&mut spec, &json!({"recent": null}));
                state["gateways"][name]["placement"] = json!({"spec": spec, "status": status});
            }
            Kind::DNSRecord => {
                state["records"][text(&spec["host"])] = json!({"name": name, "spec": spec, "status": status});
            }
            _ if is_empty(&status) => {}
            Kind::Gateway => state["gateways"][name]["status"] = status,
            _ => state["statuses"][id.to_string()] = status,
        }
    }
    state
}

fn add_delivery(state: &mut Value, api: &ApiServer, id: &ObjectId, spec: &Value) {
    let mailbox = &id.key.namespace;
    let gateway = Key::new(text(&spec["gateway"]["namespace"]), text(&spec["gateway"]["name"]));
    let mut delivery = spec.as_object().cloned().unwrap_or_default();
    let cluster = delivery.remove("cluster").unwrap_or_default();
    let mut delivery = Value::Object(delivery);
    for object in delivery["objects"].as_array_mut().into_iter().flatten() {
        if let Some(authority) = object.pointer_mut("/data/ca.crt") {
            *authority = json!(format!("<{}>", first_line(text(authority))));
        }
    }
    for (secret, copy) in api.secret_copies.get(&(gateway.clone(), mailbox.clone())).into_iter().flatten() {
        delivery["secretCopies"][secret.to_string()] = json!(describe_copy(copy));
    }
    let deliveries = &mut state["gateways"][gateway.to_string()]["deliveries"];
    // A shared cluster and a tenant's own can have the same name.
    let is_taken = deliveries.get(text(&cluster)).is_some();
    deliveries[if is_taken { format!("{} in {mailbox}", text(&cluster)) } else { text(&cluster).to_owned() }] =
        delivery;
}

/// Names a copy's type, its entries and its certificate, and shows none of its data.
fn describe_copy(copy: &Value) -> String {
    let entries: Vec<&str> = copy["data"].as_object().into_iter().flat_map(Map::keys).map(String::as_str).collect();
    let certificate = STANDARD.decode(text(&copy["data"]["tls.crt"])).unwrap_or_default();
    let caption = first_line(str::from_utf8(&certificate).unwrap_or_default());
    format!("{caption} ({} with {})", text(&copy["type"]), entries.join(" ")).trim_start().to_owned()
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim_end()
}

/// Writes each condition, each entry of a history and each of Gateway API's route kinds as one string. No information is lost.
fn abbreviate_status(status: &Value) -> Value {
    let abbreviate_field = |(field, value): (&String, &Value)| {
        let value = match field.as_str() {
            "conditions" => items(value).iter().map(abbreviate_condition).collect(),
            "history" => items(value)
                .iter()
                .enumerate()
                .map(|(index, entry)| (format!("{index:02}"), abbreviate_entry(entry)))
                .collect(),
            "supportedKinds" => items(value).iter().map(abbreviate_route_kind).collect(),
            _ => abbreviate_status(value),
        };
        (field.clone(), value)
    };
    match status {
        Value::Object(fields) => fields.iter().map(abbreviate_field).collect(),
        Value::Array(items) => items.iter().map(abbreviate_status).collect(),
        scalar => scalar.clone(),
    }
}

fn abbreviate_condition(condition: &Value) -> String {
    let [kind, status, reason, message, since] =
        ["type", "status", "reason", "message", "lastTransitionTime"].map(|field| text(&condition[field]));
    let mut line = format!("{kind}={status} {reason}: {message}");
    if condition["observedGeneration"] != 1 {
        line += &format!(" [generation {}]", condition["observedGeneration"]);
    }
    if since != START {
        line += &format!(" [since {}]", since.trim_start_matches("2030-01-01T"));
    }
    line
}

fn abbreviate_entry(entry: &Value) -> String {
    let time = text(&entry["time"]).trim_start_matches("2030-01-01T").replace(".000Z", "");
    let mut line = format!("{time} {}: {}", text(&entry["kind"]), text(&entry["message"]));
    if let Some(cause) = entry["cause"].as_str() {
        line += &format!(": {cause}");
    }
    for edit in items(&entry["edits"]) {
        let parts = ["object", "field", "old", "new"].map(|field| text(&edit[field]));
        line += &format!(" [{}]", parts.join("|").trim_end_matches('|'));
    }
    line
}

fn abbreviate_route_kind(kind: &Value) -> Value {
    if kind["group"] == names::GATEWAY_GROUP { kind["kind"].clone() } else { kind.clone() }
}

fn is_empty(value: &Value) -> bool {
    value.is_null() || *value == "" || *value == json!([]) || *value == json!({})
}

fn without_empties(value: Value) -> Value {
    match value {
        Value::Object(fields) => {
            let fields = fields.into_iter().map(|(field, value)| (field, without_empties(value)));
            fields.filter(|(_, value)| !is_empty(value)).collect()
        }
        Value::Array(items) => items.into_iter().map(without_empties).collect(),
        scalar => scalar,
    }
}

/// The JSON merge patch that turns `before` into `after`.
pub(crate) fn changes(before: &Value, after: &Value) -> Value {
    let (Value::Object(before), Value::Object(after)) = (before, after) else { return after.clone() };
    let mut patch = Map::new();
    for field in before.keys().filter(|field| !after.contains_key(*field)) {
        patch.insert(field.clone(), Value::Null);
    }
    for (field, value) in after.iter().filter(|(field, value)| before.get(*field) != Some(value)) {
        patch.insert(field.clone(), changes(before.get(field).unwrap_or(&Value::Null), value));
    }
    Value::Object(patch)
}

/// The text of an output file, with one YAML document for each step.
#[derive(Default)]
pub(crate) struct Transcript {
    pub(crate) text: String,
    last_state: Value,
}

impl Transcript {
    pub(crate) fn add(&mut self, step: usize, mut state: Value) -> anyhow::Result<()> {
        ensure!(!state.to_string().contains("PRIVATE KEY"), "step {step} has a private key in its output");
        fold_equal_deliveries(&mut state);
        // Removals are events of one step, so they are not compared with those of the step before.
        let removed = state.as_object_mut().and_then(|state| state.remove("removed"));
        let mut document = changes(&self.last_state, &state);
        if let Some(removed) = removed {
            document["removed"] = removed;
        }
        let written = yaml::write(&document);
        ensure!(serde_saphyr::from_str::<Value>(&written)? == document, "this YAML reads back differently:\n{written}");
        self.text += &match step {
            1 => format!("# The state after step 1.\n{written}"),
            _ => format!("---\n# What step {step} changes. Null stands for a field that is gone.\n{written}"),
        };
        self.last_state = state;
        Ok(())
    }
}

fn fold_equal_deliveries(state: &mut Value) {
    let gateways = state.get_mut("gateways").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut);
    for deliveries in gateways.filter_map(|gateway| gateway.get_mut("deliveries")?.as_object_mut()) {
        let originals = deliveries.clone();
        for (cluster, delivery) in deliveries {
            if let Some((first, _)) = originals.iter().find(|(_, other)| *other == delivery)
                && first != cluster
            {
                *delivery = json!(format!("the same as {first}"));
            }
        }
    }
}
