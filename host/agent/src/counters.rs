//! Points the cluster's Limitador at the shared Redis.
//!
//! The Kuadrant operator owns that object. Only its storage is ever written, and only where no one else has set one.

use pilotage_client::Error;
use pilotage_crds::{ObjectId, ObjectState};
use serde_json::{Value, json};

use crate::outcome::Outcome;
use crate::ownership::{Author, others_have_set};

/// Returns the Limitador as it was stored, if it was written.
pub(crate) async fn point(
    author: &Author,
    id: &ObjectId,
    wanted: &Value,
    live: &Value,
) -> Result<Result<Option<Value>, Outcome>, Error> {
    let (storage, present) = (&wanted["spec"]["storage"], &live["spec"]["storage"]);
    let is_set = present.as_object().is_some_and(|kinds| kinds.values().any(Value::is_object));
    if is_set && present != storage && others_have_set(live, &author.manager, &["spec", "storage"]) {
        if author.has_applied(live) {
            // Beside ours, theirs might not take effect.
            release(author, id, live).await?;
        }
        let message = "someone else has set its spec.storage; to share the counters, remove that";
        return Ok(Err(Outcome::blocking(ObjectState::Conflict, message)));
    }
    if present == storage && author.has_applied(live) {
        return Ok(Ok(None));
    }
    apply(author, id, live, json!({"spec": {"storage": storage}})).await.map(|written| Ok(Some(written)))
}

/// Takes our storage out again.
pub(crate) async fn release(author: &Author, id: &ObjectId, live: &Value) -> Result<Value, Error> {
    apply(author, id, live, json!({})).await
}

async fn apply(author: &Author, id: &ObjectId, live: &Value, fields: Value) -> Result<Value, Error> {
    let mut manifest = id.manifest_with(fields);
    // With a UID, apply fails rather than create.
    for guard in ["uid", "resourceVersion"] {
        manifest["metadata"][guard] = live["metadata"][guard].clone();
    }
    author.client.apply(&manifest, false).await
}
