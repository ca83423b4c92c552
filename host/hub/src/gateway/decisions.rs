//! Publishes a gateway's clusters for deployers: as a ClusterDecision beside the clusters of Argo CD, and as
//! PlacementDecisions where that CRD is installed.

use std::collections::BTreeSet;

use pilotage_crds::{Cause, Key, Kind, ObjectId};
use pilotage_model::json::entries;
use pilotage_planner::Progress;
use serde_json::Value;

use super::GatewayController;
use crate::context::Context;
use crate::error::Error;

impl GatewayController {
    pub(super) async fn publish_decisions(&self, progress: &Progress<'_>) -> Result<(), Error> {
        let Context { cache, writer, .. } = &*self.context;
        let gateway = progress.plan().gateway.key();
        let (mut stored, mut wanted) = (self.context.cache.lock().decisions.of(gateway), Vec::new());
        let of_kind = |kind: Kind| stored.iter().filter(move |(id, _)| id.kind == kind);
        {
            let contents = cache.lock();
            if contents.is_installed(Kind::ClusterDecision) {
                // A decision that exists is kept up to date, even if no cluster beside it has Argo CD's label any more.
                let existing = of_kind(Kind::ClusterDecision).map(|(id, _)| id.key.namespace.as_str());
                let namespaces: BTreeSet<&str> = contents.catalog.argo_namespaces(gateway).chain(existing).collect();
                wanted.extend(namespaces.into_iter().map(|namespace| progress.cluster_decision(namespace)));
            }
            if contents.is_installed(Kind::PlacementDecision) {
                wanted.extend(progress.placement_decisions(of_kind(Kind::PlacementDecision).map(|(_, slice)| slice)));
            }
        }
        for manifest in wanted {
            let id = ObjectId::of(&manifest).expect("the kind is known");
            match stored.remove(&id) {
                Some(old) => {
                    let new = updated(&old, &manifest);
                    if new != old {
                        writer.write(&id, &new).await?;
                    }
                }
                None => self.create_decision(&id, &manifest).await?,
            }
        }
        for id in stored.keys() {
            writer.remove(id, Cause::Moved).await?;
        }
        Ok(())
    }

    /// An object of this name may be a user's, or one of ours that has lost the label by which it is watched.
    async fn create_decision(&self, id: &ObjectId, manifest: &Value) -> Result<(), Error> {
        let Context { api, writer, .. } = &*self.context;
        match writer.write_without_reclaiming(id, manifest).await {
            Err(error) if error.is_conflict() => match api.get(id).await? {
                Some(old) if writer.has_written(&old) => writer.write(id, &updated(&old, manifest)).await,
                Some(_) => Err(Error::Other(format!("{id} is in the way, and is not this hub's"))),
                None => Err(error),
            },
            // The CRD has been deleted since it was listed.
            Err(error) if error.is_not_found() => Ok(()),
            result => result,
        }
    }

    pub(super) async fn remove_decisions(&self, gateway: &Key, cause: Cause) -> Result<(), Error> {
        let stored = self.context.cache.lock().decisions.of(gateway);
        for id in stored.keys() {
            self.context.writer.remove(id, cause).await?;
        }
        Ok(())
    }
}

/// A stored object with the content of `manifest`, and with its marks beside any labels and annotations of users.
fn updated(stored: &Value, manifest: &Value) -> Value {
    let mut object = stored.clone();
    for (field, value) in entries(manifest).filter(|(field, _)| *field != "metadata") {
        object[field] = value.clone();
    }
    for section in ["labels", "annotations"] {
        for (key, value) in entries(&manifest["metadata"][section]) {
            object["metadata"][section][key] = value.clone();
        }
    }
    object
}
