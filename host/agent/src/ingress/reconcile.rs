//! Brings one Ingress's copy, its Secrets and its status in line with the listeners.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use pilotage_client::{Error, Notice};
use pilotage_crds::{Cause, Key, Kind, ObjectId};
use pilotage_planner::text::some_of;
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::gateway::{Certificate, VirtualGateway};
use super::routing::{Applicant, Complaint, NO_LISTENER, Routing};
use super::site::{Addresses, Made, Original, Site};
use super::{Orders, copies};
use crate::ownership::{Author, overwrite};
use crate::strays;

/// For each Ingress at a time, however many of its hosts are refused.
const MAX_WARNINGS: usize = 5;

/// What is remembered of one Ingress.
#[derive(Clone, Default)]
pub(super) struct Memo {
    /// The ids of the listeners that admit it.
    pub(super) listeners: Vec<Arc<str>>,
    /// The Secrets that it needs.
    pub(super) secrets: Vec<String>,
    /// The addresses that its status last had from us.
    addresses: Addresses,
    told: Vec<Complaint>,
    /// Whether other agents have had their time to serve a host that we have no listener for.
    has_waited: bool,
}

/// What came of one Ingress.
#[derive(Default)]
pub(super) struct Step {
    pub(super) memo: Memo,
    /// Objects as they were stored, each with the digest of its manifest.
    pub(super) written: Vec<(Value, Option<String>)>,
    pub(super) deleted: Option<ObjectId>,
    pub(super) is_unfinished: bool,
    complaints: BTreeSet<Complaint>,
}

/// Why a write was not made. With no complaint, it is only a matter of time.
#[derive(Clone)]
pub(super) struct Setback(Option<Complaint>);

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        let passes = error.is_conflict() || error.is_unreachable() || error.is_not_found();
        Self((!passes).then(|| Complaint { reason: "Failed", message: error.to_string() }))
    }
}

/// A few Ingresses that are worked on side by side.
pub(super) struct Round<'a> {
    pub(super) author: &'a Author,
    pub(super) site: &'a Site,
    pub(super) orders: &'a Orders,
    /// Those of the orders whose IngressClass is not another controller's.
    pub(super) gateways: &'a [&'a VirtualGateway],
    /// What came of each Secret that has been written, since Ingresses share them.
    pub(super) secrets: Mutex<HashMap<Key, Result<(), Setback>>>,
}

impl Round<'_> {
    /// `key` is the copy's.
    pub(super) async fn reconcile(&self, key: &Key, memo: Memo) -> Step {
        let mut step = Step { memo, ..Step::default() };
        (step.memo.listeners, step.memo.secrets) = Default::default();
        let (original, copy) = (self.site.originals.get(key), self.site.copies.get(key));
        let result = match original {
            Some(original) => self.follow(key, original, copy, &mut step).await,
            None => self.delete(copy, &mut step).await,
        };
        if let Err(Setback(complaint)) = result {
            step.is_unfinished = true;
            step.complaints.extend(complaint);
        }
        if let Some(original) = original {
            self.warn(key, original, copy.is_some(), &mut step).await;
        }
        step
    }

    async fn follow(
        &self,
        key: &Key,
        original: &Original,
        copy: Option<&Made>,
        step: &mut Step,
    ) -> Result<(), Setback> {
        let kept_secrets = || copy.iter().flat_map(|copy| copy.secrets.clone());
        let is_stray = copy.is_some_and(|copy| self.is_stray(copy));
        let is_in_doubt = copy.is_some_and(|copy| {
            copy.gateways().any(|it| !self.orders.has(&it) && !self.orders.withdrawn.contains_key(&it))
        });
        let Some(namespace_labels) = self.site.namespaces.get(&key.namespace).filter(|_| !is_stray && !is_in_doubt)
        else {
            step.memo.secrets.extend(kept_secrets());
            let message = format!("the copy {}: {}", key.name, strays::MESSAGE);
            step.complaints.extend(is_stray.then_some(Complaint { reason: strays::REASON, message }));
            return Ok(());
        };
        let gateways: Vec<_> = self.gateways.iter().filter(|gateway| gateway.class == original.class).collect();
        let listeners: Vec<_> = gateways.iter().flat_map(|gateway| &gateway.listeners).collect();
        let applicant = Applicant { key: &original.meta.key, namespace_labels, listeners: &listeners };
        let routing = applicant.route(&original.spec());
        if !gateways.is_empty() || copy.is_some() {
            step.complaints.extend(routing.refusals.iter().cloned());
        }
        if copy.is_some_and(|copy| copy.addresses == original.addresses) {
            step.memo.addresses.clone_from(&original.addresses);
        }

        let attached = routing.routes.values().flat_map(|route| &route.listeners);
        let first = attached.clone().find_map(|it| gateways.iter().find(|gateway| gateway.key == it.gateway));
        step.memo.listeners = Vec::from_iter(attached.map(|it| it.id.clone()).collect::<BTreeSet<_>>());
        let served = match first {
            Some(gateway) => self.serve(key, original, &gateway.delegate, &routing, step).await,
            None => Ok(()),
        };
        // A copy that cannot be updated goes on serving, but only for as long as it is allowed to.
        let may_stay = |copy: &&Made| served.is_ok() || copy.hosts.iter().all(|host| applicant.may_serve(host));
        match copy.filter(|_| first.is_some()).filter(may_stay) {
            Some(copy) => {
                step.memo.secrets.extend(kept_secrets().filter(|_| served.is_err()));
                let shown = self.show(original, &copy.addresses, step).await;
                served.and(shown)
            }
            None => {
                // The status goes first, since only the copy shows after a restart that it is ours.
                let shown = self.show(original, &Addresses::new(), step).await;
                if !matches!(shown, Err(Setback(None))) {
                    self.delete(copy, step).await?;
                }
                served.and(shown)
            }
        }
    }

    /// Whether another mailbox left it, for a gateway that this one has not been sent.
    fn is_stray(&self, copy: &Made) -> bool {
        !copy.came_through(&self.orders.mailbox_uid) && copy.gateways().any(|gateway| !self.orders.has(&gateway))
    }

    async fn serve(
        &self,
        key: &Key,
        original: &Original,
        delegate: &str,
        routing: &Routing<'_>,
        step: &mut Step,
    ) -> Result<(), Setback> {
        let (id, copy) = (ObjectId::new(Kind::Ingress, key.clone()), self.site.copies.get(key));
        let manifest = copies::ingress(&self.author.id, &self.orders.mailbox_uid, original, delegate, routing);
        // Looked at first, so that an Ingress whose copy has no place gets no key either.
        let place = match copy.filter(|copy| copy.is(&manifest)) {
            Some(_) => None,
            None => Some(self.read_own(&id).await?),
        };
        let certificates = routing.routes.values().filter_map(|route| route.certificate());
        let certificates: BTreeMap<_, _> =
            certificates.map(|it| (copies::secret_name(&self.author.id, it), it)).collect();
        step.memo.secrets.extend(certificates.keys().cloned());
        for (name, certificate) in certificates {
            self.provide(Key::new(&key.namespace, name), certificate, step).await?;
        }
        let Some(live) = place else { return Ok(()) };
        self.write(&id, live, manifest, step).await?;
        if copy.is_none_or(|copy| !copy.hosts.iter().eq(routing.routes.keys())) {
            let message = format!("{} serves {}", key.name, some_of(routing.routes.keys()));
            self.notify(original, false, "Delegated", &message).await;
        }
        Ok(())
    }

    async fn provide(&self, key: Key, certificate: &Certificate, step: &mut Step) -> Result<(), Setback> {
        let known = self.site.secrets.get(&key);
        let Some(data) = &certificate.data else { return known.map(drop).ok_or(Setback(None)) };
        let manifest = copies::secret(&self.author.id, &key, &certificate.source, data);
        if known.is_some_and(|known| known.is(&manifest)) {
            return Ok(());
        }
        let mut results = self.secrets.lock().await;
        if let Some(result) = results.get(&key) {
            return result.clone();
        }
        let id = ObjectId::new(Kind::Secret, key.clone());
        let result = async { Ok(self.write(&id, self.read_own(&id).await?, manifest, step).await?) }.await;
        results.entry(key).or_insert(result).clone()
    }

    /// The object that is there, provided that it is ours to change.
    async fn read_own(&self, id: &ObjectId) -> Result<Option<Value>, Setback> {
        match self.author.client.get(id).await? {
            Some(live) if !self.author.has_applied(&live) => {
                let message = format!("{id} is in the way, and Pilotage did not make it; delete or rename it");
                Err(Setback(Some(Complaint { reason: "Conflict", message })))
            }
            Some(live) if live["metadata"]["deletionTimestamp"].is_string() => Err(Setback(None)),
            live => Ok(live),
        }
    }

    async fn write(&self, id: &ObjectId, live: Option<Value>, manifest: Value, step: &mut Step) -> Result<(), Error> {
        let Author { client, manager, .. } = self.author;
        let digest = copies::digest_of(&manifest).map(str::to_owned);
        let written = match live {
            Some(live) => overwrite(client, manager, id, &live, manifest).await?,
            // Without force, so that an object that has appeared in the meantime is a conflict.
            None => client.apply(&manifest, false).await?,
        };
        tracing::info!(object = %id, "applied");
        step.written.push((written, digest));
        Ok(())
    }

    async fn delete(&self, copy: Option<&Made>, step: &mut Step) -> Result<(), Setback> {
        if let Some(copy) = copy.filter(|copy| !copy.meta.deleting) {
            let id = ObjectId::new(Kind::Ingress, copy.meta.key.clone());
            let cause = copy.gateways().find_map(|gateway| self.orders.withdrawn.get(&gateway).copied());
            self.author.client.remove(&id, Some(&copy.meta.resource_version), cause.unwrap_or(Cause::Edited)).await?;
            step.deleted = Some(id);
        }
        Ok(())
    }

    /// Puts addresses in the original's status. Those of another controller are replaced once at
    /// most, and never cleared, so that the two cannot take turns for ever.
    async fn show(&self, original: &Original, addresses: &Addresses, step: &mut Step) -> Result<(), Setback> {
        let (present, last) = (&original.addresses, &step.memo.addresses);
        let is_ours_to_set =
            if addresses.is_empty() { present == last } else { present.is_empty() || addresses != last };
        if addresses != present && is_ours_to_set {
            let entries: Vec<Value> = addresses.iter().filter_map(|entry| serde_json::from_str(entry).ok()).collect();
            let id = ObjectId::new(Kind::Ingress, original.meta.key.clone());
            let status = json!({"loadBalancer": {"ingress": entries}});
            let written = self.author.client.set_field(&id, &original.meta.resource_version, "status", &status).await?;
            step.written.push((written, None));
            step.memo.addresses.clone_from(addresses);
        }
        Ok(())
    }

    /// Makes an Event of each complaint that is new.
    async fn warn(&self, key: &Key, original: &Original, had_copy: bool, step: &mut Step) {
        let mut complaints = Vec::from_iter(std::mem::take(&mut step.complaints));
        // Where a cluster is registered several times, the listener may be another agent's.
        if complaints.iter().any(|it| it.reason == NO_LISTENER) {
            let may_be_early = !std::mem::replace(&mut step.memo.has_waited, true) && !had_copy;
            step.is_unfinished |= may_be_early;
            if may_be_early || self.site.others.values().any(|shadowed| shadowed == key) {
                complaints.retain(|it| it.reason != NO_LISTENER);
            }
        }
        complaints.truncate(MAX_WARNINGS);
        for Complaint { reason, message } in complaints.iter().filter(|it| !step.memo.told.contains(it)) {
            tracing::warn!(ingress = %original.meta.key, reason, "{message}");
            self.notify(original, true, reason, message).await;
        }
        step.memo.told = complaints;
    }

    async fn notify(&self, original: &Original, warning: bool, reason: &str, message: &str) {
        let (meta, object) = (&original.meta, &ObjectId::new(Kind::Ingress, original.meta.key.clone()));
        let notice = Notice { object, uid: &meta.uid, warning, reason, message, occasion: &meta.resource_version };
        self.author.client.notify(notice).await;
    }
}
