//! Reconciles the Secrets that register clusters. A Secret has no status, so its problems are reported as Events.

use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::fleet::Absence;
use serde_json::json;

use crate::context::Context;
use crate::error::ReconcileResult;

const MISSING: &str = "its Secret or its label is gone, so it keeps its gateways only for --deregistration-grace; \
                       put that back, or run `pilotage cluster remove`";

pub(crate) struct RegistrationController {
    context: Arc<Context>,
}

impl RegistrationController {
    pub(crate) fn new(context: Arc<Context>) -> Self {
        Self { context }
    }

    pub(crate) async fn reconcile(&self, key: &Key) -> ReconcileResult {
        let (registration, refusal, inheritance) = {
            let catalog = self.context.cache.catalog();
            (catalog.registrations().get(key).cloned(), catalog.unseen_refusal(key), catalog.missing_inheritance(key))
        };
        let Some(registration) = registration else { return Ok(None) };
        let id = ObjectId::new(Kind::Secret, key.clone());
        // A Secret that replaces an earlier one takes over its mailbox. These annotations let the CLI, and a hub after
        // a restart, work out the name of that mailbox from the new Secret.
        if let Some(annotations) = inheritance {
            let patch = json!({"metadata": {"uid": registration.uid, "annotations": annotations}});
            self.context.writer.merge(&id, &patch).await?;
        }
        if let Some(problem) = registration.problems.first().or(refusal.as_ref()) {
            self.warn(&id, &registration.uid, "InvalidCluster", &problem.detail()).await;
        }
        if registration.is_absent(Absence::Missing) {
            self.warn(&id, &registration.uid, "ClusterMissing", MISSING).await;
        }
        Ok(None)
    }

    async fn warn(&self, id: &ObjectId, uid: &str, reason: &str, message: &str) {
        tracing::warn!(cluster = %id.key, message);
        self.context.writer.warn(id, uid, reason, message).await;
    }
}

#[cfg(test)]
mod tests {
    use pilotage_crds::names;

    use super::*;
    use crate::testing::{NO_WRITES, TestHub, cluster_secret};
    use crate::work::Work;

    #[tokio::test]
    async fn an_invalid_and_a_missing_secret_each_get_one_event() {
        let (hub, secret) = (TestHub::leader(), cluster_secret("eu"));
        let work = Work::Registration(secret.key.clone());
        hub.add_cluster("eu").await;
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);

        hub.apply(&secret, json!({"metadata": {"annotations": {names::TAINTS: "key:NoSuchEffect"}}}));
        assert_eq!(hub.reconcile(&work).await, ["event InvalidCluster"]);
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);

        hub.delete(&secret);
        assert_eq!(hub.reconcile(&work).await, ["event ClusterMissing"]);
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }
}
