//! Keeps the keys and CAs that clusters have when their originals go missing on the hub.
//!
//! A missing object is an accident and not a request to remove it, so look-ups get a placeholder in its place.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, PackedObject};
use pilotage_model::ManifestExt;
use serde_json::Value;

use crate::catalog::Observed;
use crate::hold::{Blocker, Hold};
use crate::object_data::{Lookup, ObjectData, TLS_SECRET};
use crate::problem::ProblemExt;

/// Wraps the look-up of the hub's Secrets and ConfigMaps.
pub(crate) struct DeliveredFallback<'a> {
    lookup: &'a Lookup<'a>,
    observed: &'a Observed,
    /// The copies that clusters have, by the id of their original.
    copies: OnceCell<HashMap<ObjectId, PackedObject>>,
    /// The originals that were looked up and found missing.
    missing: RefCell<BTreeSet<ObjectId>>,
    /// The placeholders for Secrets that exist, but must not replace the clusters' copies.
    withheld: RefCell<HashMap<ObjectId, Arc<ObjectData>>>,
}

impl<'a> DeliveredFallback<'a> {
    pub(crate) fn new(lookup: &'a Lookup<'a>, observed: &'a Observed) -> Self {
        let (copies, missing, withheld) = Default::default();
        Self { lookup, observed, copies, missing, withheld }
    }

    /// Looks an object up on the hub, without any placeholder.
    pub(crate) fn original(&self, id: &ObjectId) -> Option<Arc<ObjectData>> {
        (self.lookup)(id)
    }

    /// The look-up that [`Self::original`] uses.
    pub(crate) fn originals(&self) -> &'a Lookup<'a> {
        self.lookup
    }

    /// Makes later look-ups of a Secret return a placeholder, so that the clusters keep their copy.
    pub(crate) fn withhold(&self, id: &ObjectId, why: String) {
        self.withheld.borrow_mut().insert(id.clone(), Arc::new(ObjectData::withheld(why)));
    }

    /// Looks an object up. If it is missing or unusable and a cluster has a copy, this returns a placeholder.
    pub(crate) fn lookup(&self, id: &ObjectId) -> Option<Arc<ObjectData>> {
        if let Some(placeholder) = self.withheld.borrow().get(id) {
            return Some(placeholder.clone());
        }
        let original = self.original(id);
        if original.as_ref().is_some_and(|data| data.is_deliverable_as(id.kind)) {
            return original;
        }
        let placeholder = match self.copy_of(id) {
            Some(copy) if id.kind == Kind::ConfigMap => ObjectData::of(&copy),
            Some(copy) if copy.secret_type() == Some(TLS_SECRET) => ObjectData::lost(),
            None if id.kind == Kind::Secret && self.is_in_last_decision(&id.key) => ObjectData::lost(),
            _ => return original,
        };
        self.missing.borrow_mut().insert(id.clone());
        Some(Arc::new(placeholder))
    }

    /// Runs `work` without a hold for what it finds missing. An object that only an earlier revision names may be gone.
    pub(crate) fn tolerating_missing<T>(&self, work: impl FnOnce() -> T) -> T {
        let missing = self.missing.borrow().clone();
        let result = work();
        self.missing.replace(missing);
        result
    }

    fn copy_of(&self, original: &ObjectId) -> Option<Value> {
        let index = || {
            let objects = self.observed.deliveries.values().flat_map(|delivery| &delivery.spec.objects);
            let entry =
                |copy: &PackedObject| Some((ObjectId::new(copy.id()?.kind, copy.source()?.clone()), copy.clone()));
            objects.filter_map(entry).collect()
        };
        self.copies.get_or_init(index).get(original).map(PackedObject::unpack)
    }

    /// The last decision still lists the keys that clusters have when their Deliveries have gone missing too.
    fn is_in_last_decision(&self, secret: &Key) -> bool {
        self.observed.placement.as_ref().is_some_and(|last| last.spec.secrets.contains(&secret.to_string()))
    }

    /// The hold for the first missing object of this kind that `is_relevant` accepts.
    pub(crate) fn hold_for_missing(
        &self,
        gateway: &ObjectId,
        kind: Kind,
        is_relevant: impl Fn(&Key) -> bool,
    ) -> Option<Blocker> {
        let missing = self.missing.borrow();
        let key = &missing.iter().find(|id| id.kind == kind && is_relevant(&id.key))?.key;
        let message = format!(
            "the {kind} {key} is gone or cannot be used, so the clusters keep their copy; put it back, or stop naming it"
        );
        Some(Blocker::held(Hold::MISSING_REFERENCE, gateway.error("spec", message)))
    }
}
