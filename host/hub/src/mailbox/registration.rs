//! A cluster's Secret. It has no status, so what is wrong with it becomes an Event.

use pilotage_client::Notice;
use pilotage_crds::ObjectId;
use pilotage_planner::fleet::Absence;
use serde_json::json;

use crate::{Hub, Outcome};

pub(crate) async fn reconcile(hub: &Hub, id: &ObjectId) -> Outcome {
    let (registration, refusal, inheritance) = {
        let catalog = &hub.state.lock().catalog;
        (
            catalog.registrations().get(&id.key).cloned(),
            catalog.unseen_refusal(&id.key),
            catalog.missing_inheritance(&id.key),
        )
    };
    let Some(registration) = registration else { return Ok(None) };
    // Whoever reads the Secret has to arrive at the mailbox that it has taken over.
    if let Some(annotations) = inheritance {
        let patch = json!({"metadata": {"uid": registration.uid, "annotations": annotations}});
        hub.record(id, hub.client.merge(id, &patch).await)?;
    }
    let invalid =
        registration.problems.first().or(refusal.as_ref()).map(|problem| ("InvalidCluster", problem.detail()));
    let missing = registration.is_absent(Absence::Missing).then(|| {
        let message = "its Secret or its label is gone, so it keeps its gateways only for --deregistration-grace; \
                       put that back, or run `pilotage cluster remove`";
        ("ClusterMissing", message.to_owned())
    });
    for (reason, message) in invalid.iter().chain(&missing) {
        tracing::warn!(cluster = %id.key, message);
        hub.client
            .notify(Notice { object: id, uid: &registration.uid, warning: true, reason, message, occasion: "" })
            .await;
    }
    Ok(None)
}
