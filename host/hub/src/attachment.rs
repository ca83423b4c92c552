//! Writes the status of attached policies, and of the ListenerSets that no gateway of ours admits.
//!
//! These are separate work items in their own namespace's share of the queue, so that no number of them slows a
//! gateway down. The gateway controller writes the status of the ListenerSets that it admits.

use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::{Progress, status};

use crate::context::Context;
use crate::error::ReconcileResult;
use crate::work::Work;

pub(crate) struct AttachmentController {
    context: Arc<Context>,
}

impl AttachmentController {
    pub(crate) fn new(context: Arc<Context>) -> Self {
        Self { context }
    }

    pub(crate) async fn reconcile_listener_set(&self, key: &Key) -> ReconcileResult {
        let (set, status) = {
            let catalog = self.context.cache.catalog();
            let Some(set) = catalog.listener_sets().get(key) else {
                // The routes of a set that is gone may still have a status for it.
                self.context.queues.add(Work::RouteStatuses(ObjectId::new(Kind::ListenerSet, key.clone())));
                return Ok(None);
            };
            let Some(status) = status::unplanned_set(set, catalog.admission(&set.item), Timestamp::now()) else {
                return Ok(None);
            };
            (set.clone(), status)
        };
        let id = ObjectId::new(Kind::ListenerSet, key.clone());
        self.context.writer.update_status(&id, &set.meta, &set.status, status).await?;
        Ok(None)
    }

    pub(crate) async fn reconcile_policy(&self, id: &ObjectId) -> ReconcileResult {
        let Context { cache, plans, writer, settings, .. } = &*self.context;
        let (policy, reach, planned) = {
            let catalog = cache.catalog();
            let Some(policy) = catalog.attached().get(id).cloned() else { return Ok(None) };
            let reach = catalog.reach_of(&policy.item);
            let planned: Option<Vec<_>> = reach.ours.iter().map(|gateway| plans.get(gateway)).collect();
            (policy, reach, planned)
        };
        // A gateway that has no plan yet queues this policy again when it gets one.
        let Some(planned) = planned else { return Ok(None) };
        let observed: Vec<_> = reach.ours.iter().map(|gateway| cache.observed(gateway)).collect();
        let gateways: Vec<_> =
            planned.iter().zip(&observed).map(|(planned, observed)| Progress::new(&planned.plan, observed)).collect();
        if let Some(fields) = status::attached(&policy, &reach, &gateways, settings, Timestamp::now())
            && fields.as_object().is_some_and(|fields| !fields.is_empty())
        {
            writer.update_status(id, &policy.meta, &policy.status, fields).await?;
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::{NO_WRITES, TestHub, in_tenant, target_refs};
    use crate::work::Work;

    #[tokio::test]
    async fn a_listener_set_that_its_gateway_does_not_admit_is_told_so() {
        let (hub, id) = (TestHub::leader(), in_tenant(Kind::ListenerSet, "extra"));
        let work = Work::ListenerSet(id.key.clone());
        hub.add_gateway();
        let listeners = json!([{"name": "extra", "protocol": "HTTP", "port": 8080}]);
        hub.apply(&id, json!({"spec": {"parentRef": {"name": "web"}, "listeners": listeners}}));
        assert_eq!(hub.reconcile(&work).await, ["status ListenerSet"]);
        assert_eq!(hub.condition(&id, "Accepted"), "False/NotAllowed");
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }

    #[tokio::test]
    async fn an_attached_policy_gets_its_status_once_its_gateway_is_planned() {
        let (hub, id) = (TestHub::leader(), in_tenant(Kind::AuthPolicy, "login"));
        let work = Work::AttachedPolicy(id.clone());
        hub.add_cluster("eu").await;
        let gateway = hub.add_gateway();
        hub.apply(&id, json!({"spec": {"targetRef": target_refs()[0]}}));
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);

        hub.settle(&gateway).await;
        assert_eq!(hub.reconcile(&work).await, ["status AuthPolicy"]);
        assert_eq!(hub.condition(&id, "Accepted"), "True/Accepted");
        assert_eq!(hub.condition(&id, "Applied"), "False/Pending");
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }
}
