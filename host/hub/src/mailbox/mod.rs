//! Reconciles mailboxes. Each registered cluster has one: a Namespace on the hub that only its agent can read.
//!
//! The hub and the agent also talk through the annotations of the mailbox's Lease, which the agent renews.

mod beat;
mod withdrawals;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use k8s_openapi::api::rbac::v1::{RoleBinding, RoleRef, Subject};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use parking_lot::Mutex;
use pilotage_crds::{Cause, Key, Kind, ObjectId, names};
use pilotage_planner::fleet::Absence;
use serde_json::json;

use crate::cache::{AgentLease, Mailbox, NamespacePhase, registration_digest};
use crate::context::Context;
use crate::error::{Error, ReconcileResult};
use crate::time::remaining;

/// How long the live agent of a removed cluster gets to delete its gateways and keys before the mailbox goes.
const CLOSING_TIME: Duration = Duration::from_secs(15);

/// See the fields of the same names in [`crate::Options`].
pub(crate) struct MailboxOptions {
    pub(crate) agent_role: String,
    pub(crate) lease_period: Duration,
    pub(crate) leader_lease: Duration,
    pub(crate) deregistration_grace: Duration,
}

pub(crate) struct MailboxController {
    context: Arc<Context>,
    options: MailboxOptions,
    /// When this replica began to wait for the agent of each closing mailbox.
    closing_since: Mutex<HashMap<String, Instant>>,
}

impl MailboxController {
    pub(crate) fn new(context: Arc<Context>, options: MailboxOptions) -> Self {
        Self { context, options, closing_since: Mutex::default() }
    }

    /// Forgets the mailboxes that are gone. A standby reconciles none, so it would never notice their deletion.
    pub(crate) fn step_down(&self) {
        let cache = self.context.cache.lock();
        self.closing_since.lock().retain(|name, _| cache.mailboxes.get(name).is_some());
    }

    pub(crate) async fn reconcile(&self, name: &str) -> ReconcileResult {
        let (mailbox, cluster, is_watching_leases) = {
            let cache = self.context.cache.lock();
            let mailbox = cache.mailboxes.get(name).cloned().unwrap_or_default();
            (mailbox, cache.catalog.cluster_of_mailbox(name).cloned(), cache.is_watching(Kind::Lease))
        };
        if cluster.is_none() && mailbox.namespace == Some(NamespacePhase::Active) {
            return self.close(name, mailbox.lease.as_ref()).await;
        }
        self.closing_since.lock().remove(name);
        let Some(cluster) = cluster else { return Ok(None) };
        let cannot_open = match mailbox.namespace {
            Some(NamespacePhase::Active) => false,
            Some(NamespacePhase::Terminating) => true,
            None => self.context.cache.catalog().unseen_refusal(&cluster).is_some(),
        };
        if cannot_open {
            return Ok(None);
        }

        let grace_left = self.open(name, &cluster, &mailbox).await?;
        let Some(lease) = mailbox.lease else { return Ok(None) };
        // The closing annotation is also what ends the registration of a cluster whose Secret stayed missing.
        let should_close = grace_left == Some(Duration::ZERO);
        if should_close || lease.is_closing {
            return self.set_closing(name, should_close).await;
        }
        let recheck_withdrawals = self.confirm_withdrawals(name, &cluster, &lease).await?;
        let recheck_silence = self.mark_if_silent(name, &cluster, &lease, is_watching_leases).await?;
        let next_beat = self.beat(name).await?;
        Ok([grace_left, recheck_withdrawals, recheck_silence, next_beat].into_iter().flatten().min())
    }

    /// Creates or repairs the Namespace, the Lease and the RoleBinding. If the cluster's Secret is missing, returns
    /// what is left of the grace period.
    async fn open(&self, name: &str, cluster: &Key, mailbox: &Mailbox) -> Result<Option<Duration>, Error> {
        let Context { cache, writer, .. } = &*self.context;
        let (snapshot, is_missing) = {
            let catalog = cache.catalog();
            if catalog.cluster_of_mailbox(name) != Some(cluster) {
                return Ok(None);
            }
            (catalog.snapshot_of(cluster), catalog.registrations()[cluster].is_absent(Absence::Missing))
        };
        let missing_since = is_missing.then(|| mailbox.missing_since.unwrap_or_else(Timestamp::now));
        let digest = registration_digest(&cluster.to_string(), snapshot.as_deref().unwrap_or_default());
        let mut annotations = json!({
            names::SOURCE: cluster.to_string(),
            names::REGISTRATION: snapshot,
            names::MISSING_SINCE: missing_since,
        });
        let id = namespace_id(name);
        if mailbox.namespace.is_none() {
            if let Some(annotations) = annotations.as_object_mut() {
                annotations.retain(|_, value| !value.is_null());
            }
            let mut manifest = writer.manifest(&id);
            manifest["metadata"]["annotations"] = annotations;
            writer.write(&id, &manifest).await?;
            tracing::info!(%cluster, mailbox = name, "opened");
        } else if digest != mailbox.registration_digest || missing_since != mailbox.missing_since {
            writer.annotate(&id, annotations).await?;
        }
        if mailbox.lease.is_none() {
            // The hub creates the Lease, because RBAC cannot limit an agent's right to create Leases to one name.
            writer.write(&lease_id(name), &writer.manifest(&lease_id(name))).await?;
        }
        self.bind_agent(name, cluster, mailbox.role_binding.as_ref()).await?;
        Ok(missing_since.map(|since| remaining(since, self.options.deregistration_grace)))
    }

    /// Gives the agent's ServiceAccount its role in the mailbox.
    async fn bind_agent(&self, name: &str, cluster: &Key, mut stored: Option<&RoleBinding>) -> Result<(), Error> {
        let Context { writer, instance, .. } = &*self.context;
        let id = ObjectId::new(Kind::RoleBinding, Key::new(name, names::AGENT));
        // Kubernetes does not allow a binding's role to be changed.
        if stored.is_some_and(|stored| stored.role_ref.name != self.options.agent_role) {
            writer.remove(&id, Cause::Replaced).await?;
            stored = None;
        }
        let subjects = Some(vec![Subject {
            kind: Kind::ServiceAccount.name().to_owned(),
            namespace: Some(cluster.namespace.clone()),
            name: name.to_owned(),
            api_group: None,
        }]);
        if stored.is_some_and(|stored| stored.subjects == subjects) {
            return Ok(());
        }
        let binding = RoleBinding {
            metadata: ObjectMeta {
                namespace: Some(id.key.namespace.clone()),
                name: Some(id.key.name.clone()),
                labels: Some([(names::INSTANCE.to_owned(), instance.id().to_owned())].into()),
                resource_version: stored.and_then(|stored| stored.metadata.resource_version.clone()),
                ..ObjectMeta::default()
            },
            role_ref: RoleRef {
                api_group: Kind::ClusterRole.group().to_owned(),
                kind: Kind::ClusterRole.name().to_owned(),
                name: self.options.agent_role.clone(),
            },
            subjects,
        };
        writer.write(&id, &json!(binding)).await
    }

    /// Annotates the Lease of an agent that has not renewed it for a whole period. The annotation outlasts a restart of
    /// the hub, which a timer would not.
    async fn mark_if_silent(
        &self,
        name: &str,
        cluster: &Key,
        lease: &AgentLease,
        is_watching: bool,
    ) -> ReconcileResult {
        let period = self.options.lease_period;
        if lease.is_silent {
            return Ok(None);
        }
        // While our own watch is down, a renewal that we have not seen says nothing about the agent.
        if !is_watching {
            return Ok(Some(period));
        }
        let silent_for = lease.last_renewal_seen.elapsed();
        if silent_for < period {
            return Ok(Some(period - silent_for));
        }
        tracing::warn!(%cluster, "its agent is silent; it takes no new gateways");
        let patch =
            json!({"metadata": {"resourceVersion": lease.resource_version, "annotations": {names::SILENT: "true"}}});
        self.context.writer.merge(&lease_id(name), &patch).await?;
        Ok(None)
    }

    /// The changed Lease queues the mailbox again, so this needs no requeue.
    async fn set_closing(&self, name: &str, is_closing: bool) -> ReconcileResult {
        self.context.writer.annotate(&lease_id(name), json!({names::CLOSING: is_closing.then_some("true")})).await?;
        Ok(None)
    }

    /// Deletes the mailbox of a removed cluster. The gateway controller withdraws the Deliveries meanwhile. An agent
    /// prunes nothing once its mailbox is terminating, so a live agent that still has objects gets some time first.
    async fn close(&self, name: &str, lease: Option<&AgentLease>) -> ReconcileResult {
        // The closing and occupied annotations are on the same object. So either we see that the agent has applied
        // something, or the agent sees that the mailbox is closing before it does.
        if lease.is_some_and(|lease| !lease.is_closing) {
            return self.set_closing(name, true).await;
        }
        let since = *self.closing_since.lock().entry(name.to_owned()).or_insert_with(Instant::now);
        let time_left = CLOSING_TIME.saturating_sub(since.elapsed());
        if !time_left.is_zero() && lease.is_some_and(|lease| lease.is_occupied && !lease.is_silent) {
            return Ok(Some(time_left));
        }
        self.context.writer.remove(&namespace_id(name), Cause::ClusterRemoved).await?;
        Ok(None)
    }
}

fn namespace_id(mailbox: &str) -> ObjectId {
    ObjectId::new(Kind::Namespace, Key::global(mailbox))
}

fn lease_id(mailbox: &str) -> ObjectId {
    ObjectId::new(Kind::Lease, Key::new(mailbox, names::AGENT))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{NO_WRITES, TestHub, cluster_secret};
    use crate::work::Work;

    #[tokio::test]
    async fn a_registered_cluster_gets_a_mailbox_that_its_agent_can_read() {
        let hub = TestHub::leader();
        let mailbox = hub.register_cluster("eu");
        let work = Work::Mailbox(mailbox.clone());
        assert_eq!(hub.reconcile(&work).await, ["create Namespace", "create Lease", "create RoleBinding"]);
        let binding = hub.get(&hub.only(Kind::RoleBinding, &mailbox));
        let account = json!({"kind": "ServiceAccount", "namespace": names::DEFAULT_HUB_NAMESPACE, "name": mailbox});
        assert_eq!((&binding["subjects"], &binding["roleRef"]["name"]), (&json!([account]), &json!(names::AGENT)));
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }

    #[tokio::test]
    async fn an_agent_that_misses_its_period_is_marked_silent() {
        let hub = TestHub::leader_with(|options| options.lease_period = Duration::ZERO);
        let mailbox = hub.register_cluster("eu");
        let work = Work::Mailbox(mailbox.clone());
        hub.reconcile(&work).await;
        assert_eq!(hub.reconcile(&work).await, ["patch Lease"]);
        assert_eq!(hub.get(&lease_id(&mailbox))["metadata"]["annotations"][names::SILENT], "true");
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }

    #[tokio::test]
    async fn only_a_gateway_that_is_really_gone_is_confirmed_as_withdrawn() {
        let hub = TestHub::leader();
        let mailbox = hub.add_cluster("eu").await;
        let (work, lease) = (Work::Mailbox(mailbox.clone()), lease_id(&mailbox));
        hub.settle(&hub.add_gateway()).await;
        hub.apply(&lease, json!({"metadata": {"annotations": {names::UNDELIVERED: "shop/web,shop/gone"}}}));
        assert_eq!(hub.reconcile(&work).await, ["patch Lease"]);
        let expected = format!("shop/gone={}", Cause::GatewayDeleted);
        assert_eq!(hub.get(&lease)["metadata"]["annotations"][names::WITHDRAWN], expected);
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }

    #[tokio::test]
    async fn a_removed_clusters_agent_is_told_before_its_mailbox_is_deleted() {
        let hub = TestHub::leader();
        let mailbox = hub.add_cluster("eu").await;
        let work = Work::Mailbox(mailbox.clone());
        hub.apply(&cluster_secret("eu"), json!({"metadata": {"annotations": {names::REMOVED: "true"}}}));
        assert_eq!(hub.reconcile(&work).await, ["patch Lease"]);
        assert_eq!(hub.get(&lease_id(&mailbox))["metadata"]["annotations"][names::CLOSING], "true");
        assert_eq!(hub.reconcile(&work).await, ["delete Namespace"]);
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }
}
