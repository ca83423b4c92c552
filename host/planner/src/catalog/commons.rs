//! What gateways compete for: names on the shared clusters, and room within their tenant's quotas.
//!
//! Plans are made side by side, so each notes what it asked here and what it was told. It counts only once
//! [`Catalog::reserve`] has found those answers still true.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use parking_lot::RwLock;
use pilotage_crds::{DeliverySpec, Key, Kind, names};

use super::Catalog;
use super::changes::Change;
use crate::hostnames::{Claims, Denial, Question, Standing, Titles};
use crate::render::Delivered;
use crate::usage::{self, Demand, Excess, Usage};
use crate::{Plan, Settings};

#[derive(Default)]
pub(super) struct Book {
    claims: Claims,
    usage: Usage,
    /// The names that each gateway's plan has set aside.
    reserved: HashMap<Key, Vec<String>>,
    /// The names in each Delivery to a shared cluster.
    delivered: HashMap<Key, Vec<String>>,
    /// The gateways that have been refused a name or room.
    waiting: BTreeSet<Key>,
}

impl Book {
    fn replace_names(
        &mut self,
        gateway: &Key,
        standing: Standing,
        old: &[String],
        new: &[String],
        change: &mut Change,
    ) {
        let (rivals, has_released) = self.claims.replace(gateway, standing, old, new);
        let waiting = self.waiting.iter().filter(|_| has_released);
        rivals
            .iter()
            .chain(waiting)
            .filter(|other| *other != gateway)
            .for_each(|other| change.object(Kind::Gateway, other));
    }

    fn offer_room(&self, gateway: &Key, change: &mut Change) {
        let siblings = self.waiting.range(Key::new(&gateway.namespace, "")..);
        let siblings = siblings.take_while(|other| other.namespace == gateway.namespace);
        siblings.filter(|other| *other != gateway).for_each(|other| change.object(Kind::Gateway, other));
    }
}

/// A plan's view of the commons. It changes under the plan, so it is no part of what makes inputs equal.
#[derive(Clone)]
pub(crate) struct Commons {
    titles: Arc<Titles>,
    book: Arc<RwLock<Book>>,
}

impl PartialEq for Commons {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// What a plan has asked of the commons, and the answers.
#[derive(Default)]
pub(crate) struct Asked {
    pub(crate) names: BTreeMap<Question, Option<Denial>>,
    pub(crate) demands: Vec<Demand>,
    pub(crate) excesses: BTreeMap<String, Excess>,
}

impl Commons {
    pub(crate) fn deny(&self, gateway: &Key, question: &Question) -> Option<Denial> {
        self.book.read().claims.deny(&self.titles, &gateway.namespace, question)
    }

    pub(crate) fn ration(&self, settings: &Settings, gateway: &Key, demands: &[Demand]) -> BTreeMap<String, Excess> {
        self.book.read().usage.ration(settings, gateway, demands)
    }

    /// Whether a plan would be told the same now.
    pub(crate) fn confirms(&self, plan: &Plan) -> bool {
        let (gateway, Asked { names, demands, excesses }) = (plan.gateway.key(), &plan.asked);
        names.iter().all(|(question, answer)| self.deny(gateway, question) == *answer)
            && self.ration(&plan.settings, gateway, demands) == *excesses
    }
}

impl Catalog {
    pub(super) fn commons(&self) -> Commons {
        Commons { titles: self.settled_zones().titles.clone(), book: self.book.clone() }
    }

    /// Sets aside a plan's names and room. `None` if another plan has come between, so that it has to be made again.
    pub fn reserve(&self, plan: &Plan) -> Option<Change> {
        if !self.commons().confirms(plan) {
            return None;
        }
        let Asked { names, demands, excesses } = &plan.asked;
        let granted = demands.iter().filter(|demand| !excesses.contains_key(&demand.cluster.mailbox));
        let granted = granted.map(|demand| (&demand.cluster.mailbox, demand.bytes)).collect();
        let waits = !excesses.is_empty() || names.values().any(Option::is_some);
        Some(self.set_reservation(plan.gateway.key(), plan.names_on(plan.chosen.iter()), &granted, waits))
    }

    /// Gives back what a gateway's plan has set aside.
    pub fn unreserve(&self, gateway: &Key) -> Change {
        self.set_reservation(gateway, Vec::new(), &HashMap::new(), false)
    }

    /// Gives back what all plans have set aside.
    pub fn unreserve_all(&self) {
        let book = self.book.read();
        let gateways: Vec<Key> = self.gateways.keys().chain(book.reserved.keys()).cloned().collect();
        drop(book);
        gateways.iter().for_each(|gateway| drop(self.unreserve(gateway)));
    }

    fn set_reservation(
        &self,
        gateway: &Key,
        names: Vec<String>,
        room: &HashMap<&String, usize>,
        waits: bool,
    ) -> Change {
        let (mut book, mut change) = (self.book.write(), Change::default());
        let old = book.reserved.remove(gateway).unwrap_or_default();
        book.replace_names(gateway, Standing::Decided, &old, &names, &mut change);
        book.reserved.extend((!names.is_empty()).then(|| (gateway.clone(), names)));
        if book.usage.reserve(gateway, room) {
            book.offer_room(gateway, &mut change);
        }
        book.waiting.remove(gateway);
        book.waiting.extend(waits.then(|| gateway.clone()));
        change
    }

    pub(super) fn book_placement(&self, gateway: &Key, old: &[String], new: &[String], change: &mut Change) {
        self.book.write().replace_names(gateway, Standing::Decided, old, new, change);
    }

    /// Notes what a gateway's Delivery in this mailbox has now.
    pub(super) fn book_delivery(&self, gateway: &Key, mailbox: &str, change: &mut Change) {
        let spec = self.deliveries.get(gateway).and_then(|all| all.get(mailbox)).map(|delivery| &delivery.spec);
        let is_shared = || {
            self.clusters
                .of_mailbox(mailbox)
                .is_some_and(|key| key.namespace == self.settings.shared_cluster_namespace())
        };
        let names = match spec {
            Some(DeliverySpec { names: Some(names), .. }) => names.clone(),
            // A Delivery that was stored without its names claims those of its listeners.
            Some(spec) if is_shared() => spec
                .objects
                .iter()
                .flat_map(Delivered::all_in)
                .map(|(host, _)| host)
                .filter(|host| !host.is_empty())
                .collect(),
            _ => Vec::new(),
        };
        let (mut book, key) = (self.book.write(), Key::new(mailbox, names::delivery(gateway)));
        let old = book.delivered.remove(&key).unwrap_or_default();
        book.replace_names(gateway, Standing::Delivered, &old, &names, change);
        book.delivered.extend((!names.is_empty()).then_some((key, names)));
        let bytes = spec.map_or(0, |spec| usage::weight(&spec.objects, spec.names.as_ref()));
        if book.usage.set_delivered(gateway, mailbox, bytes) {
            book.offer_room(gateway, change);
        }
    }
}
