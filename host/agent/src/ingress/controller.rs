//! The Ingress controller's loop. It owns the watches, and calls the [`IngressReconciler`] when there is work.

use std::collections::BTreeSet;
use std::sync::Arc;

use pilotage_client::{Client, Query, Update};
use pilotage_crds::Kind;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

use super::cache::WATCHED_KINDS;
use super::gateway::DesiredGateways;
use super::manifests::DELEGATED_BY;
use super::reconciler::IngressReconciler;
use super::status::DelegationStatus;
use crate::credentials::Credentials;

/// How many updates may wait to be handled. Each is a whole parsed object.
const MAX_QUEUED_UPDATES: usize = 64;

/// The session's ends of the channels to the controller. Each has `None` until its first message.
pub(crate) struct Channels {
    pub(crate) desired: watch::Sender<Option<Arc<DesiredGateways>>>,
    pub(crate) status: watch::Receiver<Option<Arc<DelegationStatus>>>,
}

struct Controller<'a> {
    cluster: &'a Client,
    credentials: &'a Credentials,
    desired: watch::Receiver<Option<Arc<DesiredGateways>>>,
    status: watch::Sender<Option<Arc<DelegationStatus>>>,
}

/// Returns the session's channels, and the future that runs the controller until it is dropped.
pub(crate) fn task<'a>(cluster: &'a Client, credentials: &'a Credentials) -> (Channels, impl Future<Output = ()>) {
    let (desired_sender, desired_receiver) = watch::channel(None);
    let (status_sender, status_receiver) = watch::channel(None);
    let controller = Controller { cluster, credentials, desired: desired_receiver, status: status_sender };
    (Channels { desired: desired_sender, status: status_receiver }, controller.run())
}

impl Controller<'_> {
    /// The cache keeps only the Ingresses of the classes that it was made for. So the controller starts over, with a
    /// new cache and new watches, whenever it needs another class.
    async fn run(mut self) {
        let mut classes = BTreeSet::new();
        // The first message always starts the watches, because an earlier run may have left objects behind.
        let mut is_idle = false;
        while let Some(desired) = self.wait_for_work(is_idle).await {
            classes.extend(desired.classes().cloned());
            let updates = self.start_watches(!classes.is_empty());
            let (manager, controller_name) = (self.credentials.field_manager(), &self.credentials.controller_name);
            let reconciler = IngressReconciler::new(self.cluster, manager, controller_name, desired, classes);
            classes = self.run_reconciler(reconciler, updates).await;
            is_idle = classes.is_empty();
        }
    }

    /// Returns the current gateways. An idle controller first waits until there is at least one.
    async fn wait_for_work(&mut self, is_idle: bool) -> Option<Arc<DesiredGateways>> {
        let is_work = |desired: &Option<Arc<DesiredGateways>>| {
            desired.as_ref().is_some_and(|desired| !is_idle || !desired.gateways.is_empty())
        };
        self.desired.wait_for(is_work).await.ok()?.clone()
    }

    /// Without any class to serve there is only cleaning up to do, and for that the agent's own objects are enough.
    fn start_watches(&self, has_classes: bool) -> mpsc::Receiver<(Kind, Update)> {
        let (sender, receiver) = mpsc::channel(MAX_QUEUED_UPDATES);
        let own_objects = format!("{DELEGATED_BY}={}", self.credentials.field_manager().agent_id);
        for kind in WATCHED_KINDS {
            let mut query = Query::all(kind);
            if kind == Kind::Namespace {
                query = query.metadata();
            }
            if kind == Kind::Secret || !has_classes {
                query = query.labelled(&own_objects);
            }
            self.cluster.watch(query, kind, sender.clone());
        }
        receiver
    }

    /// Runs until the reconciler needs a class that its cache lacks, or has nothing left to do. Returns the classes to
    /// watch next, which in the second case are none.
    async fn run_reconciler(
        &mut self,
        mut reconciler: IngressReconciler<Client>,
        mut updates: mpsc::Receiver<(Kind, Update)>,
    ) -> BTreeSet<String> {
        let mut batch = Vec::new();
        loop {
            let has_queued_work = reconciler.has_queued_work();
            let retry_at = reconciler.retry_at();
            let mut is_due = tokio::select! {
                biased;
                Ok(()) = self.desired.changed() => {
                    reconciler.set_desired(self.desired.borrow_and_update().clone().unwrap_or_default());
                    true
                }
                () = sleep_until(retry_at.unwrap_or_else(Instant::now)), if retry_at.is_some() => {
                    reconciler.queue_retries();
                    true
                }
                _ = updates.recv_many(&mut batch, MAX_QUEUED_UPDATES) => has_queued_work,
                () = tokio::task::yield_now(), if has_queued_work => true,
            };
            for (kind, update) in batch.drain(..) {
                is_due |= reconciler.cache.observe(kind, update);
            }
            if !is_due {
                continue;
            }
            let needed = reconciler.needed_classes();
            if !needed.iter().all(|class| reconciler.cache.watched_classes.contains(*class)) {
                return needed.into_iter().cloned().collect();
            }
            if let Some(status) = reconciler.reconcile().await {
                self.publish(status);
                if reconciler.is_idle() {
                    return BTreeSet::new();
                }
            }
        }
    }

    fn publish(&self, status: DelegationStatus) {
        if self.status.borrow().as_deref() != Some(&status) {
            self.status.send_replace(Some(Arc::new(status)));
        }
    }
}
