//! Decides whether something that serves may be removed, and for what cause.
//!
//! A cause exists only where an explicit act lies behind the removal. The hub deletes nothing without a cause, and an
//! agent removes no gateway until the hub has passed the cause on.

use pilotage_crds::{Cause, DNSRecordSpec, Key};

use crate::catalog::Catalog;
use crate::plan::Plan;
use crate::progress::Progress;
use crate::stages::hosts::Host;
use crate::stages::targets::Target;

impl Catalog {
    /// The cause for removing everything that was made for a gateway, if there is one.
    pub fn cause_to_release(&self, gateway: &Key) -> Option<Cause> {
        match self.gateways().get(gateway) {
            Some(stored) if !stored.meta.deleting => (!self.is_ours(gateway)).then_some(Cause::HandedOver),
            _ => Some(Cause::GatewayDeleted),
        }
    }
}

impl Progress<'_> {
    /// The cause for taking the gateway off the cluster with this mailbox, if there is one. `cluster` is the key of
    /// that cluster's Secret.
    pub fn cause_to_leave(&self, mailbox: &str, cluster: Option<&Key>) -> Option<Cause> {
        let Some(cluster) = cluster else { return Some(Cause::ClusterRemoved) };
        let matches_target = |target: &&Target| target.cluster.mailbox == mailbox;
        if let Some(target) = self.targets().find(matches_target) {
            return target.is_denied.then_some(Cause::Revoked);
        }
        if self
            .plan
            .targets
            .leaving
            .iter()
            .find(matches_target)
            .is_some_and(|target| self.plan.placement.evicted.contains(&target.index))
        {
            return Some(Cause::Evicted);
        }
        if self.plan.placement.lacks_shared_clusters && cluster.namespace != self.plan.gateway.key().namespace {
            return Some(Cause::Revoked);
        }
        // A shared cluster hides a tenant's own cluster of the same name. It replaces that one like any other would.
        let namesake = self.targets().find(|target| target.cluster.name == cluster.name);
        namesake.is_none_or(|target| self.serves(target)).then_some(Cause::Moved)
    }
}

impl Plan {
    /// The cause for deleting a record of this gateway that its routing no longer has.
    pub fn cause_to_unpublish(&self, record: &DNSRecordSpec) -> Cause {
        let host = record.host.as_str();
        match self.hosts.by_name.get(host) {
            Some(Host::Ours(_)) => Cause::Replaced,
            Some(Host::Denied { .. }) => Cause::Revoked,
            None if self
                .listeners()
                .iter()
                .any(|listener| listener.is_accepted() && listener.hostname.as_deref() == Some(host)) =>
            {
                Cause::ZoneDeleted
            }
            None => Cause::Edited,
        }
    }
}
