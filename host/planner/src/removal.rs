//! The one decision on whether something that serves may go, and for what cause.
//!
//! Each answer is `None` unless an explicit act lies behind it. The hub deletes nothing without an answer, and an
//! agent removes no gateway until the hub has passed one on.

use pilotage_crds::{Cause, DNSRecordSpec, Key};

use crate::dns::Host;
use crate::{Catalog, Plan, Rollout, Target};

impl Catalog {
    /// Why all that was made for a gateway goes.
    pub fn cause_to_release(&self, gateway: &Key) -> Option<Cause> {
        match self.gateways().get(gateway) {
            Some(stored) if !stored.meta.deleting => (!self.is_ours(gateway)).then_some(Cause::HandedOver),
            _ => Some(Cause::GatewayDeleted),
        }
    }
}

impl Rollout<'_> {
    /// Why the gateway leaves the cluster with this mailbox. `cluster` is the key of that cluster's Secret.
    pub fn cause_to_leave(&self, mailbox: &str, cluster: Option<&Key>) -> Option<Cause> {
        let Some(cluster) = cluster else { return Some(Cause::ClusterRemoved) };
        let is_it = |target: &&Target| target.cluster.mailbox == mailbox;
        if let Some(target) = self.targets().find(is_it) {
            return target.is_barred.then_some(Cause::Revoked);
        }
        if self.plan.leaving.iter().find(is_it).is_some_and(|target| self.plan.evicted.contains(&target.index)) {
            return Some(Cause::Evicted);
        }
        if self.plan.lacks_shared_clusters && cluster.namespace != self.plan.gateway.key().namespace {
            return Some(Cause::Revoked);
        }
        // A shared cluster hides a tenant's own of the same name, and takes its place like any replacement.
        let namesake = self.targets().find(|target| target.cluster.name == cluster.name);
        namesake.is_none_or(|target| self.serves(target)).then_some(Cause::Moved)
    }
}

impl Plan {
    /// Why a record of the gateway's goes that its routing no longer has.
    pub fn cause_to_unpublish(&self, record: &DNSRecordSpec) -> Cause {
        let host = record.host.as_str();
        match self.hosts.by_name.get(host) {
            Some(Host::Ours(_)) => Cause::Replaced,
            Some(Host::Denied(..)) => Cause::Revoked,
            None if self.listeners().iter().any(|it| it.is_accepted() && it.hostname.as_deref() == Some(host)) => {
                Cause::ZoneDeleted
            }
            None => Cause::Edited,
        }
    }
}
