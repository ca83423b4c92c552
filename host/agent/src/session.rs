//! The agent's main loop. After any change it makes one pass over the whole mailbox: it applies the Deliveries, reports
//! their status, hands the virtual Gateways to the Ingress controller, and prunes.
//!
//! The session makes the requests about Deliveries to the hub, and [`DeliveryReconciler`] makes those to the cluster.
//! Nothing is removed on the evidence of a watch alone: a fresh list from the hub must confirm it.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pilotage_client::{Client, Error, Query, Update};
use pilotage_crds::{Cause, Delivery, Key, Kind, ObjectId, names};
use pilotage_model::ManifestExt;
use pilotage_telemetry::{Counter, Gauge, Histogram};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tracing::Instrument;

use crate::apply_result::RETRY_DELAY;
use crate::credentials::Credentials;
use crate::delivery::{ApplyResults, DeliveryReconciler, Marks, ParsedDelivery, Watch};
use crate::heartbeat::Occupancy;
use crate::ingress::{self, DesiredGateways, VirtualGateway};
use crate::kinds;
use crate::lease::AgentLease;
use crate::options::Options;
use crate::withdrawals::{WithdrawalQuery, Withdrawn};

/// After a pass the loop pauses for as long as the pass took, up to this limit, so that changes are handled in batches.
const MAX_PAUSE: Duration = Duration::from_millis(500);

static PASSES: Counter<1> = Counter::new("pilotage_agent_passes", "Passes over the mailbox", ["result"]);
static PASS_TIME: Histogram<0> = Histogram::seconds("pilotage_agent_pass_seconds", "The time of one pass", []);
static OBJECTS: Gauge<1> =
    Gauge::new("pilotage_agent_objects", "Delivered objects, by whether they are applied", ["state"]);

struct Session<'a> {
    hub: &'a Client,
    cluster: &'a Client,
    mailbox: &'a str,
    /// The UIDs of the Deliveries that are known to come from the mailbox whose UID is in the marks.
    verified_deliveries: HashSet<String>,
    reconciler: DeliveryReconciler<Client>,
    ingress: ingress::Channels,
    withdrawals: WithdrawalQuery<'a>,
}

/// Runs the loop until the future is dropped.
pub(crate) async fn run(
    hub: &Client,
    cluster: &Client,
    credentials: &Credentials,
    options: &Options,
    ingress: ingress::Channels,
    mut occupancy: Occupancy,
) {
    let marks = Marks::new(credentials.instance(), credentials.field_manager(), &options.credentials);
    let mut session = Session {
        hub,
        cluster,
        mailbox: &credentials.mailbox,
        verified_deliveries: HashSet::new(),
        reconciler: DeliveryReconciler::new(cluster, marks, kinds::apply_order(&options.attached_kinds)),
        ingress,
        withdrawals: WithdrawalQuery::new(AgentLease::new(hub, &credentials.mailbox)),
    };
    let mut updates = session.start_watches();

    let mut batch = Vec::new();
    let mut next_pass: Option<Instant> = None;
    let mut pause_ends = Instant::now();
    loop {
        let mut has_changed = tokio::select! {
            _ = updates.recv_many(&mut batch, 1024) => false,
            Ok(()) = session.ingress.status.changed() => true,
            Ok(()) = occupancy.confirmed.changed() => true,
            () = sleep_until(next_pass.unwrap_or(pause_ends)), if next_pass.is_some() => false,
        };
        for (watch, update) in batch.drain(..) {
            has_changed |= session.reconciler.cache.observe(watch, update);
        }
        if has_changed {
            next_pass = Some(pause_ends);
        }
        let began = Instant::now();
        let is_due = next_pass.take_if(|due| *due <= began).is_some();
        if !is_due || !session.reconciler.cache.is_synced() {
            continue;
        }
        pilotage_telemetry::set_readiness(Ok(()));
        let has_deliveries = !session.reconciler.cache.deliveries.is_empty();
        if has_deliveries {
            // The Lease must be marked first, or the hub could delete the mailbox while a key is being applied.
            occupancy.request(true);
            if !*occupancy.confirmed.borrow() && session.has_objects() != Some(true) {
                continue;
            }
        }
        let result = session.pass().instrument(tracing::info_span!("pass")).await;
        record_pass(&result, began.elapsed());
        let is_done = matches!(result, Ok(true));
        pause_ends = Instant::now() + began.elapsed().min(MAX_PAUSE);
        next_pass = (!is_done).then(|| Instant::now() + RETRY_DELAY);
        match session.has_objects() {
            Some(true) => occupancy.request(true),
            Some(false) if is_done && !has_deliveries => occupancy.request(false),
            _ => {}
        }
    }
}

fn record_pass(result: &Result<bool, Error>, duration: Duration) {
    let label = match result {
        Ok(true) => "done",
        Ok(false) => "unfinished",
        Err(_) => "error",
    };
    PASSES.add([label], 1);
    PASS_TIME.time([], duration);
    // A conflict or a missing object only means that the cache was behind.
    if let Err(error) = result
        && !error.is_conflict()
        && !error.is_not_found()
    {
        tracing::warn!(%error, "trying again");
    }
}

impl Session<'_> {
    fn start_watches(&self) -> mpsc::Receiver<(Watch, Update)> {
        let (sender, receiver) = mpsc::channel(256);
        let selector = self.reconciler.marks.instance.selector();
        for watch in self.reconciler.cache.watches() {
            let (client, query) = match watch {
                Watch::Deliveries => (self.hub, Query::all(Kind::Delivery).within(Some(self.mailbox))),
                Watch::DeliveryParts => {
                    (self.hub, Query::all(Kind::DeliveryPart).within(Some(self.mailbox)).optional())
                }
                Watch::MailboxSecrets => (self.hub, Query::all(Kind::Secret).within(Some(self.mailbox))),
                Watch::Cluster(Kind::Limitador) => (self.cluster, Query::all(Kind::Limitador).optional()),
                Watch::Cluster(kind) => (self.cluster, Query::all(kind).labelled(&selector).optional()),
            };
            client.watch(query, watch, sender.clone());
        }
        receiver
    }

    /// Makes one pass, and returns whether it left nothing to retry. Errors from reporting, asking and delegating are
    /// returned only at the end, so that they do not delay pruning.
    async fn pass(&mut self) -> Result<bool, Error> {
        let verified = self.verify_mailbox().await;
        if self.reconciler.marks.mailbox_uid.is_empty() {
            return verified;
        }
        let results = self.reconciler.apply().await;
        let (applied, unapplied): (Vec<_>, Vec<_>) = results.values().flatten().partition(|result| result.is_applied());
        OBJECTS.replace([(["applied"], applied.len() as f64), (["unapplied"], unapplied.len() as f64)]);
        let is_all_applied = unapplied.is_empty() && !self.reconciler.awaits_backends();
        // While the hub is unreachable the agent only repairs drift. The rest waits until it has listed the hub again.
        if !self.reconciler.cache.is_hub_connected() {
            return Ok(is_all_applied);
        }
        let still_in_use = self.reconciler.still_in_use(&results);
        let reported = self.report_status(results).await;

        let undelivered = self.undelivered_gateways();
        let answer = self.withdrawals.ask(&undelivered).await;
        let withdrawn = answer.as_ref().cloned().unwrap_or_default();
        let is_all_answered = undelivered.len() <= names::MAX_UNDELIVERED
            && undelivered.iter().all(|gateway| withdrawn.contains_key(gateway));

        let delegated = match verified {
            Ok(true) => self.delegate(&withdrawn).await,
            unverified => unverified,
        };
        let is_pruned = self.prune(&still_in_use, &withdrawn).await?;
        self.reconciler.report_orphans().await?;
        reported?;
        answer?;
        Ok(delegated? && is_all_applied && is_pruned && is_all_answered)
    }

    /// Whether the agent has any object in the cluster. This is unknown until the Ingress controller has reported.
    fn has_objects(&self) -> Option<bool> {
        if self.reconciler.has_objects() {
            return Some(true);
        }
        self.ingress.status.borrow().as_ref().map(|status| status.has_objects)
    }

    /// Returns whether every cached Delivery is known to come from the mailbox whose UID is in the marks.
    ///
    /// A mailbox can be recreated under the same name, so each new Delivery makes the agent read the UID again.
    async fn verify_mailbox(&mut self) -> Result<bool, Error> {
        let deliveries = self.reconciler.cache.deliveries.values();
        let uids: HashSet<_> = deliveries.filter_map(|delivery| delivery.resource.metadata.uid.clone()).collect();
        let is_known = !self.reconciler.marks.mailbox_uid.is_empty() && uids.is_subset(&self.verified_deliveries);
        let is_verified = is_known || (self.reconciler.cache.is_hub_connected() && self.refresh_mailbox_uid().await?);
        if is_verified {
            self.verified_deliveries = uids;
        }
        Ok(is_verified)
    }

    /// Reads the mailbox's UID into the marks. Returns `false` if the mailbox is gone or is being deleted.
    async fn refresh_mailbox_uid(&mut self) -> Result<bool, Error> {
        let id = ObjectId::new(Kind::Namespace, Key::global(self.mailbox));
        let namespace = self.hub.get(&id).await?.filter(|namespace| !namespace.is_deleting());
        let Some(uid) = namespace.as_ref().and_then(ManifestExt::uid) else { return Ok(false) };
        let marks = &mut self.reconciler.marks;
        if uid != marks.mailbox_uid {
            marks.is_hub_cluster = self.cluster.get(&id).await?.is_some_and(|local| local.uid() == Some(uid));
            marks.mailbox_uid = uid.to_owned();
        }
        Ok(true)
    }

    /// Lists the Deliveries on the hub, because the watch may be behind. Returns `None` unless the list proves that
    /// any other Delivery is gone.
    ///
    /// The list proves nothing if the mailbox is being deleted or was recreated, so the mailbox is read after it.
    async fn list_deliveries(&mut self) -> Result<Option<Vec<ParsedDelivery>>, Error> {
        let query = Query::all(Kind::Delivery).within(Some(self.mailbox));
        let cache = &self.reconciler.cache;
        let parse = |object| {
            let mut delivery = Delivery::deserialize(object).ok()?;
            cache.join_parts(&mut delivery).then(|| ParsedDelivery::new(delivery, &cache.kinds))
        };
        let mut deliveries = Vec::new();
        self.hub.for_each(&query, |object| deliveries.push(parse(object))).await?;
        let uid = self.reconciler.marks.mailbox_uid.clone();
        if !self.refresh_mailbox_uid().await? || self.reconciler.marks.mailbox_uid != uid {
            return Ok(None);
        }
        // One Delivery that cannot be read, or that lacks a part, makes the whole list `None`.
        Ok(deliveries.into_iter().collect())
    }

    /// Returns the gateways, real or virtual, that have objects in the cluster and no Delivery.
    fn undelivered_gateways(&self) -> BTreeSet<Key> {
        let mut undelivered = self.reconciler.undelivered_gateways();
        undelivered.extend(self.gateways_with_copies());
        undelivered.retain(|gateway| !self.reconciler.cache.has_delivery(&names::delivery(gateway)));
        undelivered
    }

    /// Returns the virtual Gateways for which the Ingress controller keeps copies of Ingresses.
    fn gateways_with_copies(&self) -> BTreeSet<Key> {
        self.ingress.status.borrow().as_ref().map(|status| status.gateways_with_copies.clone()).unwrap_or_default()
    }

    /// Removes the objects that no Delivery asks for. Returns `false` if the hub could not confirm that.
    async fn prune(&mut self, still_in_use: &BTreeSet<ObjectId>, withdrawn: &Withdrawn) -> Result<bool, Error> {
        if self.reconciler.has_unwanted_objects(still_in_use, withdrawn) {
            let Some(listed) = self.list_deliveries().await? else { return Ok(false) };
            self.reconciler.prune(&listed, still_in_use, withdrawn).await?;
        }
        Ok(true)
    }

    /// Sends the virtual Gateways to the Ingress controller, and returns whether it has the current ones.
    ///
    /// The controller removes what the gateways do not call for. So a fresh list must confirm any update that may drop
    /// a gateway.
    async fn delegate(&mut self, withdrawn: &Withdrawn) -> Result<bool, Error> {
        let desired = self.desired_gateways(withdrawn);
        let previous = self.ingress.desired.borrow().clone();
        if previous.as_deref() == Some(&desired) {
            return Ok(true);
        }
        if !previous.is_some_and(|previous| desired.includes_all_of(&previous)) {
            let Some(listed) = self.list_deliveries().await? else { return Ok(false) };
            if listed.iter().any(|delivery| delivery.is_virtual() && !desired.contains(&delivery.gateway_key())) {
                return Ok(false);
            }
        }
        self.ingress.desired.send_replace(Some(Arc::new(desired)));
        Ok(true)
    }

    fn desired_gateways(&self, withdrawn: &Withdrawn) -> DesiredGateways {
        let cache = &self.reconciler.cache;
        let gateways_with_copies = self.gateways_with_copies();
        let mut withdrawn = withdrawn.clone();
        // A gateway that is delivered as a real one is thereby withdrawn as a virtual one.
        for delivery in cache.deliveries.values().filter(|delivery| !delivery.is_virtual()) {
            let gateway = delivery.gateway_key();
            if gateways_with_copies.contains(&gateway) {
                withdrawn.insert(gateway, Cause::Edited);
            }
        }
        DesiredGateways {
            mailbox_uid: self.reconciler.marks.mailbox_uid.clone(),
            gateways: cache.deliveries.values().filter_map(|delivery| VirtualGateway::of(delivery, cache)).collect(),
            withdrawn,
        }
    }

    /// Writes each Delivery's status to the hub, if it has changed.
    async fn report_status(&mut self, mut results: ApplyResults) -> Result<(), Error> {
        let delegation = self.ingress.status.borrow().clone();
        let delivery_names: Vec<String> = self.reconciler.cache.deliveries.keys().cloned().collect();
        let mut last_result = Ok(());
        for name in delivery_names {
            let (cache, now) = (&self.reconciler.cache, Timestamp::now());
            let Some(delivery) = cache.deliveries.get(&name) else { continue };
            let status = match results.remove(&name) {
                Some(results) => Some(self.reconciler.status(delivery, results, now)),
                None => delegation.as_ref().and_then(|delegation| delegation.delivery_status(delivery, cache, now)),
            };
            if status.is_none() || status == delivery.resource.status {
                continue;
            }
            let id = ObjectId::new(Kind::Delivery, Key::new(self.mailbox, name));
            let version = delivery.resource.metadata.resource_version.as_deref().unwrap_or_default();
            match self.hub.set_field(&id, version, "status", &json!(status)).await {
                Ok(written) => {
                    self.reconciler.cache.observe(Watch::Deliveries, Update::Written(written));
                }
                Err(error) if error.is_unreachable() => return Err(error),
                Err(error) => last_result = Err(error),
            }
        }
        last_result
    }
}
