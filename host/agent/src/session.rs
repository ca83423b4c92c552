//! The agent's loop. After any change it goes over everything: apply, report, prune.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use jiff::Timestamp;
use pilotage_client::{Client, Error, Notice, Query, Update};
use pilotage_crds::{Delivery, Key, Kind, ObjectId, ObjectState, names};
use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

use crate::apply::{Applier, Outcome, RETRY};
use crate::incumbents::still_needed;
use crate::ownership::Marks;
use crate::view::{Feed, View};
use crate::wanted::{Claim, claims, id_of, source_of};
use crate::{Credentials, KINDS, report};

struct Session<'a> {
    hub: &'a Client,
    cluster: &'a Client,
    mailbox: &'a str,
    marks: Marks,
    /// The UIDs of the Deliveries that were there when the mailbox's was last read.
    vouched: HashSet<String>,
    view: View,
    applier: Applier<'a>,
    /// The Gateways of other mailboxes that have been reported.
    strays: HashSet<ObjectId>,
}

pub(crate) async fn run(
    hub: &Client,
    cluster: &Client,
    credentials: &Credentials,
    occupied: watch::Sender<Option<bool>>,
) {
    let (instance, mailbox) = (credentials.instance(), credentials.mailbox.as_str());
    let (sender, mut updates) = mpsc::channel(256);
    for feed in Feed::all() {
        let (client, query) = match feed {
            Feed::Deliveries => (hub, Query::all(Kind::Delivery).within(Some(mailbox))),
            Feed::Copies => (hub, Query::all(Kind::Secret).within(Some(mailbox))),
            Feed::Cluster(kind) => (cluster, Query::all(kind).labelled(instance.selector()).optional()),
        };
        client.watch(query, feed, sender.clone());
    }
    let marks = Marks { instance, mailbox_uid: String::new() };
    let mut session = Session {
        hub,
        cluster,
        mailbox,
        marks,
        vouched: HashSet::new(),
        view: View::default(),
        applier: Applier::new(cluster),
        strays: HashSet::new(),
    };

    let (mut batch, mut retry_at) = (Vec::new(), None);
    loop {
        let mut is_due = tokio::select! {
            _ = updates.recv_many(&mut batch, 1024) => false,
            () = sleep_until(retry_at.unwrap_or_else(Instant::now)), if retry_at.is_some() => true,
        };
        for (feed, update) in batch.drain(..) {
            is_due |= session.view.observe(feed, update);
        }
        if is_due && session.view.is_complete() {
            let is_done = session.pass().await.unwrap_or_else(|error| {
                if !error.is_conflict() && !error.is_not_found() {
                    tracing::warn!(%error, "trying again");
                }
                false
            });
            retry_at = (!is_done).then(|| Instant::now() + RETRY);
            let has_objects = session.view.objects.values().any(|object| session.marks.own(object));
            occupied.send_if_modified(|occupied| occupied.replace(has_objects) != Some(has_objects));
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
        let outcomes = self.apply().await;
        let all_applied = outcomes.values().flatten().all(|outcome| outcome.state == ObjectState::Applied);
        // Drift is repaired while the hub is away; the rest waits for the list that follows its return.
        if !self.view.hub_is_live() {
            return Ok(all_applied);
        }
        let needed = still_needed(&self.view, &outcomes);
        let reported = self.report(outcomes).await;
        let pruned = self.prune(&needed).await?;
        self.report_strays().await;
        reported.and(identified).map(|identified| identified && all_applied && pruned)
    }

    /// A new Delivery may be in a mailbox that was made anew, under the same name. Returns whether
    /// the UID in our marks is known to be that of every Delivery's mailbox.
    async fn identify_mailbox(&mut self) -> Result<bool, Error> {
        let uids: HashSet<String> = self.view.deliveries.values().filter_map(|it| it.metadata.uid.clone()).collect();
        let is_known = !self.marks.mailbox_uid.is_empty() && uids.is_subset(&self.vouched);
        let is_identified = is_known || (self.view.hub_is_live() && self.mailbox_is_open().await?);
        if is_identified {
            self.vouched = uids;
        }
        Ok(is_identified)
    }

    /// Reads the mailbox afresh, and notes its UID.
    async fn mailbox_is_open(&mut self) -> Result<bool, Error> {
        let namespace =
            self.hub.get(&ObjectId::new(Kind::Namespace, Key::global(self.mailbox))).await?.unwrap_or_default();
        let uid =
            namespace["metadata"]["uid"].as_str().filter(|_| namespace["metadata"]["deletionTimestamp"].is_null());
        Ok(uid.map(|uid| uid.clone_into(&mut self.marks.mailbox_uid)).is_some())
    }

    /// Returns, for each Delivery, what became of each of its objects.
    async fn apply(&mut self) -> BTreeMap<String, Vec<Outcome>> {
        let claims = claims(&self.view);
        self.applier.retain(|id| claims.contains_key(id));
        let mut outcomes: BTreeMap<&ObjectId, Outcome> = BTreeMap::new();
        let mut written = Vec::new();
        let outcome_for = |outcomes: &BTreeMap<&ObjectId, Outcome>, object: &Value| match id_of(object) {
            Some(id) if claims[&id][0].object != object => Some(Outcome::rival()),
            Some(id) => outcomes.get(&id).cloned(),
            None => Some(Outcome {
                blocks: false,
                ..Outcome::blocking(ObjectState::Failed, "this agent does not apply that kind; upgrade it")
            }),
        };
        for (id, claims) in KINDS.iter().flat_map(|kind| claims.iter().filter(move |(id, _)| id.kind == *kind)) {
            let Claim { delivery, .. } = claims[0];
            let is_blocking = |object: &&Value| outcome_for(&outcomes, object).is_some_and(|outcome| outcome.blocks);
            let outcome = match delivery
                .spec
                .objects
                .iter()
                .find(is_blocking)
                .filter(|_| id.kind == Kind::Gateway)
                .and_then(id_of)
            {
                Some(needed) => Outcome::blocking(ObjectState::Pending, format!("it waits for {needed}")),
                None => {
                    let (outcome, object) = self.applier.sync(id, claims, self.view.objects.get(id), &self.marks).await;
                    written.extend(object.map(|object| (id.kind, object)));
                    outcome
                }
            };
            outcomes.insert(id, outcome);
        }
        let of_delivery = |delivery: &Delivery| {
            delivery.spec.objects.iter().filter_map(|object| outcome_for(&outcomes, object)).collect()
        };
        let by_delivery =
            self.view.deliveries.iter().map(|(name, delivery)| (name.clone(), of_delivery(delivery))).collect();
        for (kind, object) in written {
            self.view.observe(Feed::Cluster(kind), Update::Written(object));
        }
        by_delivery
    }

    async fn report(&mut self, outcomes: BTreeMap<String, Vec<Outcome>>) -> Result<(), Error> {
        let mut result = Ok(());
        for (name, outcomes) in outcomes {
            let Some(delivery) = self.view.deliveries.get(&name) else { continue };
            let wanted = delivery.spec.objects.iter().find(|object| Kind::of(object) == Some(Kind::Gateway));
            let gateway = wanted.and_then(|wanted| {
                let live = self.view.objects.get(&id_of(wanted)?)?;
                (self.marks.own(live) && source_of(live) == source_of(wanted)).then_some(live)
            });
            let status = report::status(delivery, outcomes, gateway, Timestamp::now());
            if delivery.status.as_ref() == Some(&status) {
                continue;
            }
            let id = ObjectId::new(Kind::Delivery, Key::new(self.mailbox, name));
            let version = delivery.metadata.resource_version.as_deref().unwrap_or_default();
            match self.hub.set_field(&id, version, "status", &json!(status)).await {
                Ok(written) => drop(self.view.observe(Feed::Deliveries, Update::Written(written))),
                Err(error) if error.is_unreachable() => return Err(error),
                Err(error) => result = Err(error),
            }
        }
        result
    }

    /// Deletes what this mailbox applied and no longer wants, unless it is `needed`. Returns whether that is done.
    async fn prune(&mut self, needed: &BTreeSet<ObjectId>) -> Result<bool, Error> {
        let wanted = claims(&self.view);
        let is_surplus = |(id, object): &(&ObjectId, &Value)| {
            self.marks.own(object)
                && !wanted.contains_key(id)
                && !needed.contains(id)
                && object["metadata"]["deletionTimestamp"].is_null()
        };
        let version = |object: &Value| object["metadata"]["resourceVersion"].as_str().map(str::to_owned);
        let mut surplus: BTreeMap<_, _> =
            self.view.objects.iter().filter(is_surplus).map(|(id, object)| (id.clone(), version(object))).collect();
        if surplus.is_empty() {
            return Ok(true);
        }
        // The watch may be behind. And a mailbox that is being deleted, or was made anew, is empty for
        // reasons of its own, which is why it is read after the list.
        let deliveries = self.hub.list(&Query::all(Kind::Delivery).within(Some(self.mailbox))).await?;
        let uid = self.marks.mailbox_uid.clone();
        if !self.mailbox_is_open().await? || self.marks.mailbox_uid != uid {
            return Ok(false);
        }
        for id in
            deliveries.iter().filter_map(|delivery| delivery["spec"]["objects"].as_array()).flatten().filter_map(id_of)
        {
            surplus.remove(&id);
        }
        // Gateways go before what they name. One object that the cluster will not let go keeps no other.
        let mut result = Ok(true);
        for (id, version) in KINDS.iter().rev().flat_map(|kind| surplus.iter().filter(move |(id, _)| id.kind == *kind))
        {
            match self.cluster.delete(id, version.as_deref()).await {
                Ok(()) => {
                    self.view.forget(id);
                    tracing::info!(object = %id, "pruned");
                }
                // After a conflict the Gateway is still there, and its keys stay until the next try.
                Err(error) if error.is_unreachable() || error.is_conflict() => return Err(error),
                Err(error) => result = Err(error),
            }
        }
        result
    }

    /// What another mailbox left is not ours to delete, but someone should know of it.
    async fn report_strays(&mut self) {
        let wanted = claims(&self.view);
        self.strays.retain(|id| self.view.objects.contains_key(id));
        for (id, gateway) in
            self.view.objects.iter().filter(|(id, _)| id.kind == Kind::Gateway && !wanted.contains_key(id))
        {
            if gateway["metadata"]["labels"][names::MAILBOX] != self.marks.mailbox_uid && self.strays.insert(id.clone())
            {
                let message = "it came through another mailbox, and is left as it is; if no agent serves that mailbox any more, \
                               place the gateway here again or delete it";
                tracing::warn!(object = %id, "{message}");
                let uid = gateway["metadata"]["uid"].as_str().unwrap_or_default();
                self.cluster
                    .notify(Notice { object: id, uid, warning: true, reason: "OtherMailbox", message, occasion: "" })
                    .await;
            }
        }
    }
}
