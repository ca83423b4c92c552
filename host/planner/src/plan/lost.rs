//! The keys and CAs that clusters have, and that have gone missing on the hub. That is no wish to be rid of them.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, PackedObject};
use serde_json::Value;

use crate::certificate::Certificates;
use crate::meta::items;
use crate::plan::Stop;
use crate::problem::Blame;
use crate::render::TLS;
use crate::{Gateway, Hold, Lookup, Observed, Source};

/// Stands between the planner and the hub's Secrets and ConfigMaps.
pub(super) struct Lost<'a> {
    lookup: &'a Lookup<'a>,
    observed: &'a Observed,
    /// The copies that clusters have, by their original.
    delivered: OnceCell<HashMap<ObjectId, &'a PackedObject>>,
    /// The originals that have been missed.
    missed: RefCell<BTreeSet<ObjectId>>,
    /// The stand-ins for Secrets that must not replace their copies.
    kept: RefCell<HashMap<ObjectId, Arc<Source>>>,
}

impl<'a> Lost<'a> {
    pub(super) fn new(lookup: &'a Lookup<'a>, observed: &'a Observed) -> Self {
        Self { lookup, observed, delivered: OnceCell::new(), missed: RefCell::default(), kept: RefCell::default() }
    }

    /// An object as the hub has it.
    pub(super) fn original(&self, id: &ObjectId) -> Option<Arc<Source>> {
        (self.lookup)(id)
    }

    /// Leaves the clusters with their copy of a Secret, for this reason.
    pub(super) fn keep_copy(&self, id: &ObjectId, why: String) {
        self.kept.borrow_mut().insert(id.clone(), Arc::new(Source::withheld(why)));
    }

    /// Looks an object up, and stands in for one that is of no use now and that a cluster has.
    pub(super) fn lookup(&self, id: &ObjectId) -> Option<Arc<Source>> {
        if let Some(stand_in) = self.kept.borrow().get(id) {
            return Some(stand_in.clone());
        }
        let source = (self.lookup)(id);
        if source
            .as_ref()
            .is_some_and(|it| if id.kind == Kind::Secret { it.has_key_pair() } else { it.ca_bundle().is_ok() })
        {
            return source;
        }
        let delivered = self.delivered.get_or_init(|| {
            let objects = self.observed.deliveries.values().flat_map(|delivery| &delivery.spec.objects);
            objects
                .filter_map(|object| Some((ObjectId::new(object.id()?.kind, object.source()?.clone()), object)))
                .collect()
        });
        let stand_in = match delivered.get(id).map(|copy| copy.unpack()) {
            Some(copy) if id.kind == Kind::ConfigMap => Source::of(&copy),
            Some(copy) if copy["type"] == TLS => Source::lost(),
            None if id.kind == Kind::Secret && self.was_decided(&id.key) => Source::lost(),
            _ => return source,
        };
        self.missed.borrow_mut().insert(id.clone());
        Some(Arc::new(stand_in))
    }

    /// Whether the last decision says that clusters have this key, although their Deliveries may be missing too.
    fn was_decided(&self, secret: &Key) -> bool {
        self.observed.placement.as_ref().is_some_and(|last| last.spec.secrets.contains(&secret.to_string()))
    }

    /// The failure of the certificate hook for a listener that a cluster serves with a key, if the decision that
    /// chose that key is gone. Only the Delivery still knows it, so that has to stay as it is.
    pub(super) fn choice(&self, gateway: &Gateway, certificates: &Certificates) -> Option<Stop> {
        let listeners = items(&gateway.spec()["listeners"]);
        let mut unchosen =
            certificates.stops.iter().filter(|(position, _)| !certificates.chosen.contains_key(position));
        let served = unchosen.find(|(position, _)| listeners.get(**position).is_some_and(|it| self.has_key_for(it)));
        served.map(|(_, stop)| stop.clone())
    }

    fn has_key_for(&self, listener: &Value) -> bool {
        self.observed.deliveries.values().any(|delivery| {
            let objects = &delivery.spec.objects;
            let secrets = || objects.iter().filter(|object| object.is(Kind::Secret)).filter_map(PackedObject::id);
            let is_keyed = |delivered: &Value| {
                ["name", "hostname"].iter().all(|field| delivered[field] == listener[field])
                    && secrets().any(|id| delivered["tls"]["certificateRefs"][0]["name"] == id.key.name)
            };
            objects.first().is_some_and(|gateway| items(&gateway.unpack()["spec"]["listeners"]).iter().any(is_keyed))
        })
    }

    /// The hold for the first missed object of this kind that `is_meant`.
    pub(super) fn stop(&self, gateway: &ObjectId, kind: Kind, is_meant: impl Fn(&Key) -> bool) -> Option<Stop> {
        let missed = self.missed.borrow();
        let key = &missed.iter().find(|id| id.kind == kind && is_meant(&id.key))?.key;
        let message = format!(
            "the {kind} {key} is gone or cannot be used, so the clusters keep their copy; put it back, or stop naming it"
        );
        Some(Stop::held(Hold::MISSING_REFERENCE, gateway.error("spec", message)))
    }
}
