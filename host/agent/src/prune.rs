//! Removes what this mailbox applied and no longer wants.

use std::collections::BTreeSet;

use futures::future::join_all;
use pilotage_client::{Error, Update};
use pilotage_crds::{Kind, ObjectId};
use serde_json::Value;

use crate::parcel::Parcel;
use crate::references::named_by;
use crate::session::Session;
use crate::view::Feed;
use crate::{AT_ONCE, counters};

impl Session<'_> {
    /// Leaves what is `needed`. Returns whether it is done.
    pub(crate) async fn prune(&mut self, needed: &BTreeSet<ObjectId>) -> Result<bool, Error> {
        if self.surplus(self.view.parcels.values(), needed).is_empty() {
            return Ok(true);
        }
        let Some(fresh) = self.fresh_parcels().await? else { return Ok(false) };
        let mut surplus = self.surplus(self.view.parcels.values().chain(&fresh), needed);

        // Objects go before what they name. One that the cluster will not let go keeps no other.
        let mut result = Ok(true);
        for kind in self.view.kinds.clone().into_iter().rev() {
            let doomed: Vec<ObjectId> = surplus.extract_if(.., |id| id.kind == kind).collect();
            for chunk in doomed.chunks(AT_ONCE) {
                for (removed, id) in join_all(chunk.iter().map(|id| self.remove(id))).await.into_iter().zip(chunk) {
                    match removed {
                        Ok(None) => self.view.forget(id),
                        Ok(Some(rest)) => drop(self.view.observe(Feed::Cluster(kind), Update::Written(rest))),
                        // After a conflict the Gateway is still there, and its keys stay until the next try.
                        Err(error) if error.is_unreachable() || error.is_conflict() => return Err(error),
                        Err(error) => {
                            if kind == Kind::Limitador {
                                surplus = &surplus - &named_by(&self.view.objects[id]);
                            }
                            result = Err(error);
                            continue;
                        }
                    }
                    tracing::info!(object = %id, "pruned");
                }
            }
        }
        result
    }

    fn surplus<'p>(
        &self,
        parcels: impl Iterator<Item = &'p Parcel>,
        needed: &BTreeSet<ObjectId>,
    ) -> BTreeSet<ObjectId> {
        let wanted: BTreeSet<&ObjectId> = parcels.flat_map(Parcel::to_apply).map(|(_, id)| id).collect();
        let is_surplus = |(id, object): &(&ObjectId, &Value)| {
            !wanted.contains(id)
                && !needed.contains(id)
                && self.marks.own(object)
                && object["metadata"]["deletionTimestamp"].is_null()
        };
        let mut surplus: BTreeSet<_> = self.view.objects.iter().filter(is_surplus).map(|(id, _)| id.clone()).collect();
        for (id, limitador) in self.view.of_kind(Kind::Limitador).filter(|(_, live)| self.author.has_applied(live)) {
            // It has no mark of a mailbox, but its Secret has.
            let secrets = named_by(limitador);
            let is_anothers = secrets.iter().filter_map(|id| self.view.objects.get(id)).any(|it| !self.marks.own(it));
            if wanted.contains(id) || is_anothers {
                surplus = &surplus - &secrets;
            } else {
                surplus.insert(id.clone());
            }
        }
        surplus
    }

    /// Returns what is left of an object that is ours only in part.
    async fn remove(&self, id: &ObjectId) -> Result<Option<Value>, Error> {
        let live = &self.view.objects[id];
        match id.kind {
            Kind::Limitador => counters::release(self.author, id, live).await.map(Some),
            _ => self.cluster.delete(id, live["metadata"]["resourceVersion"].as_str()).await.map(|()| None),
        }
    }
}
