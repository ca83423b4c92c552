//! Confirms to an agent which gateways have been withdrawn from its cluster, and why.
//!
//! A missing Delivery proves nothing, since anyone with the right can delete one, or its CRD. So the agent lists such
//! gateways on its Lease, and removes only those that the hub confirms there.

use std::time::Duration;

use pilotage_crds::{Cause, Key, names};
use pilotage_planner::Progress;
use serde_json::json;

use super::{MailboxController, lease_id};
use crate::cache::AgentLease;
use crate::context::Context;
use crate::error::ReconcileResult;

/// How soon to look again at a gateway that has no Delivery and has not been withdrawn.
const RECHECK_DELAY: Duration = Duration::from_secs(2);

impl MailboxController {
    pub(super) async fn confirm_withdrawals(
        &self,
        mailbox: &str,
        cluster: &Key,
        lease: &AgentLease,
    ) -> ReconcileResult {
        let undelivered = lease.undelivered.iter().flat_map(|list| list.split(',')).take(names::MAX_UNDELIVERED);
        let (mut confirmed, mut has_unconfirmed) = (Vec::new(), false);
        for gateway in undelivered.filter_map(Key::parse) {
            match self.withdrawal_cause(&gateway, mailbox, cluster) {
                Some(cause) => confirmed.push(format!("{gateway}={cause}")),
                None => has_unconfirmed = true,
            }
        }
        let withdrawn = confirmed.join(",");
        if withdrawn != lease.withdrawn.as_deref().unwrap_or_default() {
            let annotations = json!({names::WITHDRAWN: (!withdrawn.is_empty()).then_some(withdrawn)});
            let patch = json!({"metadata": {"resourceVersion": lease.resource_version, "annotations": annotations}});
            self.context.writer.merge(&lease_id(mailbox), &patch).await?;
        }
        Ok((has_unconfirmed && !lease.is_silent).then_some(RECHECK_DELAY))
    }

    fn withdrawal_cause(&self, gateway: &Key, mailbox: &str, cluster: &Key) -> Option<Cause> {
        let Context { cache, plans, settings, .. } = &*self.context;
        // The agent of a tenant's own cluster gets one answer for all other tenants' gateways, and so learns nothing.
        if cluster.namespace != gateway.namespace && cluster.namespace != settings.shared_cluster_namespace() {
            return Some(Cause::GatewayDeleted);
        }
        let planned = {
            let catalog = cache.catalog();
            if let Some(cause) = catalog.cause_to_release(gateway) {
                return Some(cause);
            }
            plans.get(gateway)?
        };
        Progress::new(&planned.plan, &cache.observed(gateway)).cause_to_leave(mailbox, Some(cluster))
    }
}
