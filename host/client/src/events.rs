//! Records Kubernetes Events, without duplicates.

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{Event, EventSource, ObjectReference};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time};
use pilotage_crds::{Key, Kind, ObjectId, names};

use crate::Client;

const MAX_MESSAGE_BYTES: usize = 1024;

/// A Kubernetes Event to record about an object.
pub struct NewEvent<'a> {
    /// The object that the Event is about.
    pub object: &'a ObjectId,
    /// The object's UID, by which `kubectl describe` finds its Events.
    pub uid: &'a str,
    /// Whether the Event's type is `Warning` and not `Normal`.
    pub warning: bool,
    /// What happened, as one word in UpperCamelCase.
    pub reason: &'a str,
    /// What happened, for people to read.
    pub message: &'a str,
    /// Distinguishes separate occurrences of the same thing. Only one Event is created for each combination of object,
    /// reason, message and this key.
    pub dedup_key: &'a str,
}

impl NewEvent<'_> {
    /// The Event's name is a digest of its content, so that the API server refuses a duplicate.
    fn key(&self) -> Key {
        let digest = names::digest([self.uid, self.reason, self.message, self.dedup_key]);
        let name = format!("{}.{digest}", names::shorten(&self.object.key.name, 200));
        Key::new(&self.object.key.namespace, name)
    }

    fn to_event(&self, now: Timestamp) -> Event {
        let Self { object, uid, warning, reason, message, .. } = *self;
        let Key { namespace, name } = self.key();
        Event {
            metadata: ObjectMeta { namespace: Some(namespace), name: Some(name), ..ObjectMeta::default() },
            involved_object: ObjectReference {
                api_version: Some(object.kind.api_version().to_string()),
                kind: Some(object.kind.name().to_owned()),
                namespace: Some(object.key.namespace.clone()),
                name: Some(object.key.name.clone()),
                uid: Some(uid.to_owned()),
                ..ObjectReference::default()
            },
            type_: Some(if warning { "Warning" } else { "Normal" }.to_owned()),
            reason: Some(reason.to_owned()),
            message: Some(message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)].to_owned()),
            source: Some(EventSource { component: Some("pilotage".to_owned()), host: None }),
            count: Some(1),
            first_timestamp: Some(Time(now)),
            last_timestamp: Some(Time(now)),
            ..Event::default()
        }
    }
}

impl Client {
    /// Records an Event. Nothing depends on Events, so a failure is only logged.
    pub async fn record_event(&self, new_event: NewEvent<'_>) {
        let id = ObjectId::new(Kind::Event, new_event.key());
        if let Err(error) = self.store(&id, &new_event.to_event(Timestamp::now()), false).await
            && !error.is_conflict()
            && !error.is_fenced()
        {
            tracing::warn!(%error, "an Event was lost");
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_event_names_its_object_and_has_a_bounded_message() {
        let object = &ObjectId::new(Kind::Gateway, Key::new("shop", "web"));
        let message = &"é".repeat(600);
        let new_event = NewEvent { object, uid: "u1", warning: true, reason: "Held", message, dedup_key: "7" };
        let event = new_event.to_event("2030-01-31T12:00:00.9Z".parse().unwrap());
        let expected = json!({
            "apiVersion": "v1",
            "kind": "Event",
            "metadata": {"namespace": "shop", "name": format!("web.{}", names::digest(["u1", "Held", message, "7"]))},
            "involvedObject": {
                "apiVersion": "gateway.networking.k8s.io/v1",
                "kind": "Gateway",
                "namespace": "shop",
                "name": "web",
                "uid": "u1",
            },
            "type": "Warning",
            "reason": "Held",
            "message": "é".repeat(512),
            "source": {"component": "pilotage"},
            "count": 1,
            "firstTimestamp": "2030-01-31T12:00:00Z",
            "lastTimestamp": "2030-01-31T12:00:00Z",
        });
        assert_eq!(serde_json::to_value(event).unwrap(), expected);
    }
}
