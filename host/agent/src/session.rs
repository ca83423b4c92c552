//! The agent's loop. After any change it goes over everything: apply, delegate, report, prune.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pilotage_client::{Client, Error, Query, Update};
use pilotage_crds::{Cause, Delivery, Key, Kind, ObjectId, names};
use pilotage_telemetry::{Counter, Gauge, Histogram};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tracing::Instrument;

use crate::apply::Applier;
use crate::dispatch::{Outcomes, counterpart, dispatch};
use crate::heartbeat::Occupancy;
use crate::incumbents::still_needed;
use crate::ingress::{Link, Orders, VirtualGateway};
use crate::live::Live;
use crate::outcome::RETRY;
use crate::ownership::{Author, Marks};
use crate::parcel::Parcel;
use crate::strays::Strays;
use crate::view::{Feed, View};
use crate::withdrawals::{Inquiry, Withdrawn};
use crate::{Credentials, Options, report};

/// A pass is followed by a rest as long as itself, up to this, so that a stream of changes makes few passes.
const LONGEST_REST: Duration = Duration::from_millis(500);

static PASSES: Counter<1> = Counter::new("pilotage_agent_passes", "Passes over the mailbox", ["result"]);
static PASS_TIME: Histogram<0> = Histogram::seconds("pilotage_agent_pass_seconds", "The time of one pass", []);
static OBJECTS: Gauge<1> =
    Gauge::new("pilotage_agent_objects", "Delivered objects, by whether they are applied", ["state"]);

pub(crate) struct Session<'a> {
    hub: &'a Client,
    pub(crate) cluster: &'a Client,
    pub(crate) author: &'a Author,
    mailbox: &'a str,
    pub(crate) marks: Marks,
    /// The UIDs of the Deliveries that were there when the mailbox's was last read.
    vouched: HashSet<String>,
    pub(crate) view: View,
    applier: Applier<'a>,
    delegator: Link,
    strays: Strays,
    inquiry: Inquiry,
}

pub(crate) async fn run(
    hub: &Client,
    cluster: &Client,
    credentials: &Credentials,
    options: &Options,
    delegator: Link,
    mut occupancy: Occupancy,
) {
    let (instance, mailbox) = (credentials.instance(), credentials.mailbox.as_str());
    let view = View::new(options.kinds());
    let (sender, mut updates) = mpsc::channel(256);
    for feed in view.feeds() {
        let (client, query) = match feed {
            Feed::Deliveries => (hub, Query::all(Kind::Delivery).within(Some(mailbox))),
            Feed::Copies => (hub, Query::all(Kind::Secret).within(Some(mailbox))),
            Feed::Cluster(Kind::Limitador) => (cluster, Query::all(Kind::Limitador).optional()),
            Feed::Cluster(kind) => (cluster, Query::all(kind).labelled(instance.selector()).optional()),
        };
        client.watch(query, feed, sender.clone());
    }
    let author = Author::new(cluster, credentials);
    let mut session = Session {
        hub,
        cluster,
        author: &author,
        mailbox,
        marks: Marks { instance, mailbox_uid: String::new(), agent: options.credentials.to_string(), is_on_hub: false },
        vouched: HashSet::new(),
        view,
        applier: Applier::new(cluster, &author),
        delegator,
        strays: Strays::default(),
        inquiry: Inquiry::new(mailbox),
    };

    let (mut batch, mut due_at, mut rested_at) = (Vec::new(), None, Instant::now());
    loop {
        let mut is_news = tokio::select! {
            _ = updates.recv_many(&mut batch, 1024) => false,
            Ok(()) = session.delegator.findings.changed() => true,
            Ok(()) = occupancy.granted.changed() => true,
            () = sleep_until(due_at.unwrap_or(rested_at)), if due_at.is_some() => false,
        };
        for (feed, update) in batch.drain(..) {
            is_news |= session.view.observe(feed, update);
        }
        if is_news {
            due_at = Some(rested_at);
        }
        let began = Instant::now();
        if due_at.take_if(|due_at| *due_at <= began).is_none() || !session.view.is_complete() {
            continue;
        }
        pilotage_telemetry::set_readiness(Ok(()));
        let has_mail = !session.view.parcels.is_empty();
        if has_mail {
            // The Lease comes first, or the mailbox could be closed with a key on its way into the cluster.
            occupancy.tell(true);
            if !*occupancy.granted.borrow() && session.has_objects() != Some(true) {
                continue;
            }
        }
        let result = session.pass().instrument(tracing::info_span!("pass")).await;
        PASSES.add([result.as_ref().map_or("error", |is_done| if *is_done { "done" } else { "unfinished" })], 1);
        PASS_TIME.time([], began.elapsed());
        let is_done = result.unwrap_or_else(|error| {
            if !error.is_conflict() && !error.is_not_found() {
                tracing::warn!(%error, "trying again");
            }
            false
        });
        rested_at = Instant::now() + began.elapsed().min(LONGEST_REST);
        due_at = (!is_done).then(|| Instant::now() + RETRY);
        match session.has_objects() {
            Some(true) => occupancy.tell(true),
            Some(false) if is_done && !has_mail => occupancy.tell(false),
            _ => {}
        }
    }
}

impl Session<'_> {
    /// Returns whether nothing is left to try again.
    async fn pass(&mut self) -> Result<bool, Error> {
        let identified = self.identify_mailbox().await;
        if self.marks.mailbox_uid.is_empty() {
            return identified;
        }
        let outcomes = dispatch(&mut self.view, &mut self.applier, &self.marks).await;
        let (applied, unapplied): (Vec<_>, Vec<_>) = outcomes.values().flatten().partition(|it| it.is_applied());
        OBJECTS.replace([(["applied"], applied.len() as f64), (["unapplied"], unapplied.len() as f64)]);
        let all_applied = unapplied.is_empty();
        // Drift is repaired while the hub is away; the rest waits for the list that follows its return.
        if !self.view.hub_is_live() {
            return Ok(all_applied);
        }
        let needed = still_needed(&self.view, &outcomes);
        let reported = self.report(outcomes).await;
        let mut undelivered: BTreeSet<Key> = self.undelivered(self.view.parcels.values()).into_values().collect();
        undelivered.extend(self.undelivered_virtual_gateways());
        let answered = self.inquiry.ask(self.hub, &undelivered).await;
        let withdrawn = answered.as_ref().cloned().unwrap_or_default();
        let delegated = if matches!(identified, Ok(true)) { self.delegate(&withdrawn).await } else { identified };
        let pruned = self.prune(&needed, &withdrawn).await? && undelivered.iter().all(|it| withdrawn.contains_key(it));
        let pruned = pruned && answered.is_ok() && undelivered.len() <= names::MAX_UNDELIVERED;
        self.strays.report(self.cluster, &self.view, &self.marks).await?;
        reported.and(answered).and(delegated).map(|delegated| delegated && all_applied && pruned)
    }

    /// Whether the cluster has anything of ours, once that is known.
    fn has_objects(&self) -> Option<bool> {
        let is_ours = |(id, live): (&ObjectId, &Live)| match id.kind {
            Kind::Limitador => self.author.has_applied(&live.head),
            _ => self.marks.own(&live.head),
        };
        let delegated = self.delegator.findings.borrow().as_ref().map(|findings| findings.has_objects);
        self.view.objects.iter().any(is_ours).then_some(true).or(delegated)
    }

    /// A new Delivery may be in a mailbox that was made anew, under the same name. Returns whether
    /// the UID in our marks is known to be that of every Delivery's mailbox.
    async fn identify_mailbox(&mut self) -> Result<bool, Error> {
        let uids: HashSet<_> = self.view.parcels.values().filter_map(|it| it.delivery.metadata.uid.clone()).collect();
        let is_known = !self.marks.mailbox_uid.is_empty() && uids.is_subset(&self.vouched);
        let is_identified = is_known || (self.view.hub_is_live() && self.mailbox_is_open().await?);
        if is_identified {
            self.vouched = uids;
        }
        Ok(is_identified)
    }

    /// Reads the mailbox afresh, and notes its UID.
    async fn mailbox_is_open(&mut self) -> Result<bool, Error> {
        let id = ObjectId::new(Kind::Namespace, Key::global(self.mailbox));
        let namespace = self.hub.get(&id).await?.unwrap_or_default();
        let uid =
            namespace["metadata"]["uid"].as_str().filter(|_| namespace["metadata"]["deletionTimestamp"].is_null());
        if let Some(uid) = uid.filter(|uid| *uid != self.marks.mailbox_uid) {
            self.marks.is_on_hub = self.cluster.get(&id).await?.is_some_and(|here| here["metadata"]["uid"] == uid);
        }
        Ok(uid.map(|uid| uid.clone_into(&mut self.marks.mailbox_uid)).is_some())
    }

    /// The Deliveries from a new list, if one that is not among them is surely gone.
    ///
    /// The watch may be behind. And a mailbox that is being deleted, or was made anew, is empty for
    /// reasons of its own, which is why it is read after the list.
    pub(crate) async fn fresh_parcels(&mut self) -> Result<Option<Vec<Parcel>>, Error> {
        let (mut parcels, query) = (Vec::new(), Query::all(Kind::Delivery).within(Some(self.mailbox)));
        let read = |delivery| Some(Parcel::new(Delivery::deserialize(delivery).ok()?, &self.view.kinds));
        self.hub.for_each(&query, |delivery| parcels.push(read(delivery))).await?;
        let uid = self.marks.mailbox_uid.clone();
        if !self.mailbox_is_open().await? || self.marks.mailbox_uid != uid {
            return Ok(None);
        }
        Ok(parcels.into_iter().collect())
    }

    /// The virtual Gateways that the delegator has made copies for, and that have no Delivery.
    fn undelivered_virtual_gateways(&self) -> BTreeSet<Key> {
        let findings = self.delegator.findings.borrow();
        let known = findings.iter().flat_map(|findings| &findings.copied_for);
        known.filter(|gateway| !self.view.parcels.contains_key(&names::delivery(gateway))).cloned().collect()
    }

    /// Hands the virtual Gateways to the delegator, which removes whatever they do not call for.
    /// Returns whether that is done.
    async fn delegate(&mut self, withdrawn: &Withdrawn) -> Result<bool, Error> {
        let gateways = self.view.parcels.values().filter_map(|parcel| VirtualGateway::of(parcel, &self.view));
        // A gateway that is delivered as a real one is withdrawn as a virtual one.
        let real = self.view.parcels.values().filter(|parcel| !parcel.is_virtual());
        let copied_for = self.delegator.findings.borrow().as_ref().map(|it| it.copied_for.clone()).unwrap_or_default();
        let edited =
            real.map(|parcel| parcel.delivery.spec.gateway.key()).filter(|gateway| copied_for.contains(gateway));
        let withdrawn = withdrawn.clone().into_iter().chain(edited.map(|gateway| (gateway, Cause::Edited))).collect();
        let orders = Orders { mailbox_uid: self.marks.mailbox_uid.clone(), gateways: gateways.collect(), withdrawn };
        let last = self.delegator.orders.borrow().clone();
        if last.as_deref() == Some(&orders) {
            return Ok(true);
        }
        let only_adds = |last: Arc<Orders>| {
            last.mailbox_uid == orders.mailbox_uid && last.gateways.iter().all(|gateway| orders.has(&gateway.key))
        };
        if !last.is_some_and(only_adds) {
            let is_known = |parcel: &Parcel| !parcel.is_virtual() || orders.has(&parcel.delivery.spec.gateway.key());
            if !self.fresh_parcels().await?.is_some_and(|fresh| fresh.iter().all(is_known)) {
                return Ok(false);
            }
        }
        self.delegator.orders.send_replace(Some(Arc::new(orders)));
        Ok(true)
    }

    async fn report(&mut self, mut outcomes: Outcomes) -> Result<(), Error> {
        let findings = self.delegator.findings.borrow().clone();
        let mut result = Ok(());
        for name in Vec::from_iter(self.view.parcels.keys().cloned()) {
            let (view, now) = (&self.view, Timestamp::now());
            let Some(parcel) = view.parcels.get(&name) else { continue };
            let status = match (outcomes.remove(&name), findings.as_ref().and_then(|it| it.of(parcel))) {
                (Some(outcomes), _) => report::status(
                    parcel,
                    outcomes,
                    |index| counterpart(view, &self.marks, parcel, index).map(Live::with_status),
                    now,
                ),
                (None, Some(served)) => report::status(
                    parcel,
                    served.outcomes(parcel, view),
                    |index| (index == 0).then(|| served.gateway.clone()),
                    now,
                ),
                (None, None) => continue,
            };
            if parcel.delivery.status.as_ref() == Some(&status) {
                continue;
            }
            let id = ObjectId::new(Kind::Delivery, Key::new(self.mailbox, name));
            let version = parcel.delivery.metadata.resource_version.as_deref().unwrap_or_default();
            match self.hub.set_field(&id, version, "status", &json!(status)).await {
                Ok(written) => drop(self.view.observe(Feed::Deliveries, Update::Written(written))),
                Err(error) if error.is_unreachable() => return Err(error),
                Err(error) => result = Err(error),
            }
        }
        result
    }
}
