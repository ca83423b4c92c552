//! Removes what this mailbox applied and no longer wants.

use std::collections::{BTreeMap, BTreeSet};

use futures::future::join_all;
use pilotage_client::{Error, Update};
use pilotage_crds::{Cause, Key, Kind, ObjectId};
use serde_json::Value;

use crate::incumbents::with_followers;
use crate::live::Live;
use crate::parcel::Parcel;
use crate::references::named_by;
use crate::session::Session;
use crate::view::Feed;
use crate::withdrawals::Withdrawn;
use crate::{AT_ONCE, counters};

impl Session<'_> {
    /// The gateways on the hub that the cluster has of ours, and that none of these parcels is for.
    pub(crate) fn undelivered<'p>(&self, parcels: impl Iterator<Item = &'p Parcel>) -> BTreeMap<ObjectId, Key> {
        let delivered: BTreeSet<Key> = parcels.map(|parcel| parcel.delivery.spec.gateway.key()).collect();
        let ours = self.view.of_kind(Kind::Gateway).filter(|(id, live)| self.may_remove(id, live));
        let sources = ours.map(|(id, live)| (id.clone(), live.source().unwrap_or_else(|| id.key.clone())));
        sources.filter(|(_, source)| !delivered.contains(source)).collect()
    }

    /// Leaves what is `needed`, and the gateways without a Delivery that are not `withdrawn`. Returns whether it is done.
    pub(crate) async fn prune(&mut self, needed: &BTreeSet<ObjectId>, withdrawn: &Withdrawn) -> Result<bool, Error> {
        if self.surplus(&[], needed, withdrawn).is_empty() {
            return Ok(true);
        }
        let Some(fresh) = self.fresh_parcels().await? else { return Ok(false) };
        let mut surplus = self.surplus(&fresh, needed, withdrawn);
        // Objects go before what they name. One that the cluster will not let go keeps no other, but for its AuthPolicy.
        let mut result = Ok(true);
        for kind in self.view.kinds.clone().into_iter().rev() {
            let doomed: Vec<(ObjectId, Cause)> = surplus.extract_if(.., |id, _| id.kind == kind).collect();
            for chunk in doomed.chunks(AT_ONCE) {
                let removals = join_all(chunk.iter().map(|(id, cause)| self.remove(id, *cause))).await;
                for (removed, (id, _)) in removals.into_iter().zip(chunk) {
                    match removed {
                        Ok(None) => self.view.forget(id),
                        Ok(Some(rest)) => drop(self.view.observe(Feed::Cluster(kind), Update::Written(rest))),
                        // After a conflict the Gateway is still there, and its keys stay until the next try.
                        Err(error) if error.is_unreachable() || error.is_conflict() => return Err(error),
                        Err(error) => {
                            let named = named_by(&self.view.objects[id].unpack());
                            surplus.retain(|other, _| match kind {
                                Kind::Limitador => !named.contains(other),
                                Kind::Gateway => other.kind != Kind::AuthPolicy,
                                _ => true,
                            });
                            result = Err(error);
                        }
                    }
                }
            }
        }
        result
    }

    fn may_remove(&self, id: &ObjectId, live: &Live) -> bool {
        self.marks.own(&live.head) && !live.is_deleting() && !self.marks.is_original(id, live.source().as_ref())
    }

    /// What neither the known parcels nor the `fresh` ones ask for, each with why.
    fn surplus(
        &self,
        fresh: &[Parcel],
        needed: &BTreeSet<ObjectId>,
        withdrawn: &Withdrawn,
    ) -> BTreeMap<ObjectId, Cause> {
        let parcels = || self.view.parcels.values().chain(fresh);
        let wanted: BTreeSet<&ObjectId> = parcels().flat_map(Parcel::to_apply).map(|(_, id)| id).collect();
        let undelivered = self.undelivered(parcels());
        let in_doubt =
            undelivered.iter().filter(|(_, source)| !withdrawn.contains_key(source)).map(|(id, _)| id.clone());
        let kept = with_followers(&self.view, in_doubt.collect());
        let is_wanted = |id: &ObjectId| wanted.contains(id) || needed.contains(id) || kept.contains(id);
        let ours = self.view.objects.iter().filter(|(id, live)| !is_wanted(id) && self.may_remove(id, live));
        // Whatever else is not wanted has left a Delivery that is still there, or went with a withdrawn gateway.
        let cause = |id: &ObjectId| {
            undelivered.get(id).and_then(|source| withdrawn.get(source)).copied().unwrap_or(Cause::Edited)
        };
        let mut surplus: BTreeMap<_, _> = ours.map(|(id, _)| (id.clone(), cause(id))).collect();
        for (id, limitador) in
            self.view.of_kind(Kind::Limitador).filter(|(_, live)| self.author.has_applied(&live.head))
        {
            // It has no mark of a mailbox, but its Secret has.
            let secrets = named_by(&limitador.unpack());
            let is_anothers =
                secrets.iter().filter_map(|id| self.view.objects.get(id)).any(|it| !self.marks.own(&it.head));
            if is_wanted(id) || is_anothers {
                surplus.retain(|id, _| !secrets.contains(id));
            } else {
                surplus.insert(id.clone(), Cause::Edited);
            }
        }
        surplus
    }

    /// Returns what is left of an object that is ours only in part.
    async fn remove(&self, id: &ObjectId, cause: Cause) -> Result<Option<Value>, Error> {
        let head = &self.view.objects[id].head;
        match id.kind {
            Kind::Limitador => counters::release(self.author, id, head).await.map(Some),
            _ => self.cluster.remove(id, head["metadata"]["resourceVersion"].as_str(), cause).await.map(|()| None),
        }
    }
}
