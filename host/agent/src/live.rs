//! An object in the cluster, as the agent holds it: as text, with only what every pass reads of it parsed.

use pilotage_crds::{Key, Kind, names};
use serde_json::{Value, json};

use crate::ownership::content_field;
use crate::references::items;

pub(crate) struct Live {
    /// Its identity, our marks, and who has set which of its top fields.
    pub(crate) head: Value,
    /// Differs when anything that we apply does.
    pub(crate) fingerprint: String,
    body: Box<str>,
    status: Box<str>,
}

/// The entries of a map, and of the maps in it, down to this depth.
fn top(value: &Value, depth: usize) -> Value {
    let entries = value.as_object().filter(|_| depth > 0).into_iter().flatten().take(32);
    entries.map(|(key, value)| (key.clone(), top(value, depth - 1))).collect()
}

impl Live {
    pub(crate) fn new(kind: Kind, mut object: Value) -> Self {
        let (status, managers) = (object["status"].take(), object["metadata"]["managedFields"].take());
        let managers = items(&managers).iter().map(|entry| {
            let content = format!("f:{}", content_field(kind));
            let fields: Value =
                entry["fieldsV1"].get(&content).map(|fields| (content, top(fields, 1))).into_iter().collect();
            json!({"manager": entry["manager"], "operation": entry["operation"], "fieldsV1": fields})
        });
        let metadata = &object["metadata"];
        let mut head = json!({"metadata": {"managedFields": managers.collect::<Value>()}});
        for field in ["namespace", "name", "uid", "resourceVersion", "generation", "deletionTimestamp"] {
            head["metadata"][field] = metadata[field].clone();
        }
        for section in ["labels", "annotations"] {
            let ours =
                metadata[section].as_object().into_iter().flatten().filter(|(key, _)| key.starts_with(names::GROUP));
            head["metadata"][section] = ours.take(32).map(|(key, value)| (key.clone(), value.clone())).collect();
        }
        Self {
            head,
            fingerprint: fingerprint(kind, &object),
            body: object.to_string().into(),
            status: status.to_string().into(),
        }
    }

    /// All of it but its status.
    pub(crate) fn unpack(&self) -> Value {
        let mut object: Value = serde_json::from_str(&self.body).unwrap_or_default();
        object["metadata"]["managedFields"] = self.head["metadata"]["managedFields"].clone();
        object
    }

    /// Its status, with what tells which version that is about.
    pub(crate) fn with_status(&self) -> Value {
        let metadata = &self.head["metadata"];
        let mut object =
            json!({"metadata": {"namespace": metadata["namespace"], "generation": metadata["generation"]}});
        object["status"] = serde_json::from_str(&self.status).unwrap_or_default();
        object
    }

    /// The object on the hub that it stands for.
    pub(crate) fn source(&self) -> Option<Key> {
        Key::parse(self.head["metadata"]["annotations"][names::SOURCE].as_str()?)
    }

    pub(crate) fn is_deleting(&self) -> bool {
        self.head["metadata"]["deletionTimestamp"].is_string()
    }
}

pub(crate) fn fingerprint(kind: Kind, object: &Value) -> String {
    let metadata = &object["metadata"];
    names::digest(
        [&metadata["uid"], &metadata["labels"], &metadata["annotations"], &object[content_field(kind)]]
            .map(Value::to_string),
    )
}
