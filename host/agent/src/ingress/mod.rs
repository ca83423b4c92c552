//! The delegator, which serves virtual Gateways: for each Ingress of their class it keeps a copy for
//! the cluster's own ingress controller, and the listener's key beside it.
//!
//! ```text
//! session ── Orders ──► delegator ──► IngressClass, copies, Secrets, the originals' status
//!         ◄─ Findings ─┘
//! ```
//!
//! It has a loop of its own, so that a thousand Ingresses hold up no Gateway, and it watches
//! nothing while there is neither a virtual Gateway nor anything to clean up.

mod copies;
mod findings;
mod gateway;
mod reconcile;
mod routing;
mod site;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use futures::future::join_all;
use pilotage_client::{Client, Query};
use pilotage_crds::{Cause, Key, Kind, ObjectId, ObjectState};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

pub use self::copies::DELEGATED_BY;
pub(crate) use self::findings::Findings;
pub(crate) use self::gateway::VirtualGateway;
use self::reconcile::{Memo, Round};
use self::site::{KINDS, Site};
use crate::outcome::{Outcome, retry_pause};
use crate::ownership::Author;
use crate::withdrawals::Withdrawn;
use crate::{AT_ONCE, Credentials};

/// How many updates may wait. Each is a whole object.
const BACKLOG: usize = 64;

/// All the virtual Gateways of a mailbox.
#[derive(Default, PartialEq)]
pub(crate) struct Orders {
    pub(crate) mailbox_uid: String,
    pub(crate) gateways: Vec<VirtualGateway>,
    /// The copies of any other gateway that is not among them stay as they are.
    pub(crate) withdrawn: Withdrawn,
}

impl Orders {
    pub(crate) fn has(&self, gateway: &Key) -> bool {
        self.gateways.iter().any(|it| it.key == *gateway)
    }

    fn classes(&self) -> impl Iterator<Item = &String> {
        self.gateways.iter().map(|gateway| &gateway.class)
    }
}

/// The session's end of the channels.
pub(crate) struct Link {
    pub(crate) orders: watch::Sender<Option<Arc<Orders>>>,
    pub(crate) findings: watch::Receiver<Option<Arc<Findings>>>,
}

struct Delegator<'a> {
    author: &'a Author,
    controller: &'a str,
    orders: Arc<Orders>,
    site: Site,
    memos: BTreeMap<Key, Memo>,
    /// What to look at again at `retry_at`.
    unfinished: BTreeSet<Key>,
    retry_at: Option<Instant>,
}

pub(crate) async fn run(
    cluster: &Client,
    credentials: &Credentials,
    mut inbox: watch::Receiver<Option<Arc<Orders>>>,
    findings: watch::Sender<Option<Arc<Findings>>>,
) {
    let (author, controller) = (&Author::new(cluster, credentials), &credentials.controller_name);
    let publish = |new: Findings| {
        if findings.borrow().as_deref() != Some(&new) {
            findings.send_replace(Some(Arc::new(new)));
        }
    };
    // The first orders always start a look round, for what an earlier run has left.
    let (mut classes, mut is_idle) = (BTreeSet::new(), false);
    loop {
        let is_work =
            |orders: &Option<Arc<Orders>>| orders.as_ref().is_some_and(|it| !is_idle || !it.gateways.is_empty());
        let Ok(Some(orders)) = inbox.wait_for(is_work).await.map(|orders| orders.clone()) else { return };
        classes.extend(orders.classes().cloned());
        let (site, memos, unfinished) = (Site::watching(classes), BTreeMap::new(), BTreeSet::new());
        let delegator = Delegator { author, controller, orders, site, memos, unfinished, retry_at: None };
        classes = delegator.serve(&mut inbox, publish).await;
        is_idle = classes.is_empty();
    }
}

impl Delegator<'_> {
    /// Returns the classes to watch next: more than it does, or none.
    async fn serve(
        mut self,
        inbox: &mut watch::Receiver<Option<Arc<Orders>>>,
        publish: impl Fn(Findings),
    ) -> BTreeSet<String> {
        let (sender, mut updates) = mpsc::channel(BACKLOG);
        for kind in KINDS {
            let query = if kind == Kind::Namespace { Query::all(kind).metadata() } else { Query::all(kind) };
            let only_ours = kind == Kind::Secret || self.site.watched.is_empty();
            let query = if only_ours { query.labelled(format!("{DELEGATED_BY}={}", self.author.id)) } else { query };
            self.author.client.watch(query, kind, sender.clone());
        }
        let mut batch = Vec::new();
        loop {
            let has_work = self.site.is_listed() && !self.site.dirty.is_empty();
            let mut is_due = tokio::select! {
                biased;
                Ok(()) = inbox.changed() => {
                    self.orders = inbox.borrow_and_update().clone().unwrap_or_default();
                    self.site.touch_all();
                    true
                }
                () = sleep_until(self.retry_at.unwrap_or_else(Instant::now)), if self.retry_at.is_some() => {
                    self.retry_at = None;
                    self.site.dirty.append(&mut self.unfinished);
                    true
                }
                _ = updates.recv_many(&mut batch, BACKLOG) => has_work,
                () = tokio::task::yield_now(), if has_work => true,
            };
            for (kind, update) in batch.drain(..) {
                is_due |= self.site.observe(self.author, kind, update);
            }
            if !is_due {
                continue;
            }
            let needed = self.needed_classes();
            if !needed.iter().all(|class| self.site.watched.contains(*class)) {
                return needed.into_iter().cloned().collect();
            }
            let orders = self.orders.clone();
            if let Some(kind) = self.site.unlisted() {
                let message = format!("the agent cannot list {}; run `pilotage cluster register` again", kind.plural());
                let failed = orders.gateways.iter().map(|it| (it, Outcome::blocking(ObjectState::Failed, &message)));
                publish(Findings::new(failed, &orders.mailbox_uid, &self.site, &self.memos));
            }
            if !self.site.is_listed() {
                continue;
            }
            let outcomes = self.keep_classes().await;
            let gateways = || orders.gateways.iter().map(|gateway| (gateway, outcomes[&gateway.class].clone()));
            let usable = gateways().filter(|(_, outcome)| outcome.state != ObjectState::Conflict);
            self.advance(&Vec::from_iter(usable.map(|(gateway, _)| gateway))).await;
            if self.site.dirty.is_empty() {
                self.sweep().await;
                publish(Findings::new(gateways(), &orders.mailbox_uid, &self.site, &self.memos));
                if orders.gateways.is_empty() && !self.site.has_objects() {
                    return BTreeSet::new();
                }
            }
        }
    }

    /// The classes of the virtual Gateways, and of the Ingresses that still have a copy.
    fn needed_classes(&self) -> BTreeSet<&String> {
        self.orders.classes().chain(self.site.copies.values().filter_map(|copy| copy.class())).collect()
    }

    fn try_again(&mut self) {
        self.retry_at.get_or_insert_with(|| Instant::now() + retry_pause(self.unfinished.len()));
    }

    /// Returns what became of each class of the orders.
    async fn keep_classes(&mut self) -> BTreeMap<String, Outcome> {
        let mut outcomes = BTreeMap::new();
        for name in BTreeSet::from_iter(self.orders.classes().cloned()) {
            let outcome = match self.site.classes.get(&name) {
                Some(class) if class.controller == self.controller => Outcome::applied(),
                Some(class) => {
                    let owner = &class.controller;
                    let message =
                        format!("the IngressClass {name} belongs to {owner}; give the GatewayClass another name");
                    Outcome::blocking(ObjectState::Conflict, message)
                }
                None => {
                    match self.author.client.apply(&copies::class(&self.author.id, &name, self.controller), false).await
                    {
                        Ok(class) => {
                            self.site.wrote(self.author, class, None);
                            Outcome::applied()
                        }
                        Err(error) => {
                            self.try_again();
                            let state = if error.is_conflict() { ObjectState::Pending } else { ObjectState::Failed };
                            Outcome::blocking(state, error.to_string())
                        }
                    }
                }
            };
            outcomes.insert(name, outcome);
        }
        outcomes
    }

    /// Works on the next few Ingresses.
    async fn advance(&mut self, gateways: &[&VirtualGateway]) {
        let keys: Vec<Key> = std::iter::from_fn(|| self.site.dirty.pop_first()).take(AT_ONCE).collect();
        let round =
            Round { author: self.author, site: &self.site, orders: &self.orders, gateways, secrets: <_>::default() };
        let steps =
            join_all(keys.iter().map(|key| round.reconcile(key, self.memos.remove(key).unwrap_or_default()))).await;
        for (key, step) in keys.into_iter().zip(steps) {
            step.written.into_iter().for_each(|(object, digest)| self.site.wrote(self.author, object, digest));
            step.deleted.into_iter().for_each(|id| self.site.forget(self.author, id));
            if step.is_unfinished {
                self.unfinished.insert(key.clone());
            }
            if self.site.originals.contains_key(&key) {
                self.memos.insert(key, step.memo);
            }
        }
    }

    /// Deletes the Secrets and the IngressClasses that nothing needs any more.
    async fn sweep(&mut self) {
        let secrets = self.memos.iter().flat_map(|(key, memo)| memo.secrets.iter().map(|name| (&key.namespace, name)));
        let (secrets, classes): (HashSet<_>, _) = (secrets.collect(), self.needed_classes());
        let secrets = (self.site.secrets.iter())
            .filter(|(key, secret)| !secrets.contains(&(&key.namespace, &key.name)) && !secret.meta.deleting)
            .map(|(key, secret)| (ObjectId::new(Kind::Secret, key.clone()), secret.meta.resource_version.clone()));
        let classes =
            (self.site.classes.iter().filter(|(name, _)| !classes.contains(name))).filter_map(|(name, class)| {
                Some((ObjectId::new(Kind::IngressClass, Key::global(name)), class.ours.clone()?))
            });
        let mut is_done = self.unfinished.is_empty();
        for (id, version) in Vec::from_iter(secrets.chain(classes)) {
            match self.author.client.remove(&id, Some(&version), Cause::Edited).await {
                Ok(()) => self.site.forget(self.author, id),
                Err(error) => {
                    tracing::warn!(%error, "trying again");
                    is_done = false;
                }
            }
        }
        if !is_done {
            self.try_again();
        }
    }
}
