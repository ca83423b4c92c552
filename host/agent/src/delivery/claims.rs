//! Groups the objects of all Deliveries by their id in the cluster.
//!
//! Several Deliveries can ask for one id. Either they share the object, as gateways do with a Secret, or their names
//! collide and only one of them gets its way.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use pilotage_crds::{Kind, ObjectId, PackedObject};
use pilotage_model::ManifestExt;
use pilotage_model::json::items;
use serde_json::Value;

use super::cache::Cache;
use super::parsed::ParsedDelivery;

/// One Delivery's request for one object.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub(super) delivery: &'a ParsedDelivery,
    /// The index of the object in the Delivery.
    pub(super) index: usize,
    pub(super) object: &'a PackedObject,
    /// The data for a Secret, once it has reached the mailbox.
    pub(super) secret_data: Option<&'a Value>,
}

impl<'a> Claim<'a> {
    /// The namespace of the object's original on the hub.
    pub(super) fn tenant(&self) -> &'a str {
        self.object.source().map_or("", |source| &source.namespace)
    }
}

/// The claims on one id. There is at least one.
#[derive(Default)]
pub(super) struct Claims<'a> {
    all: Vec<Claim<'a>>,
    /// For a route of several gateways, the winner's version with the parents of all.
    merged: OnceCell<PackedObject>,
}

impl<'a> Claims<'a> {
    /// The claim that is applied.
    pub(super) fn winner(&self) -> &Claim<'a> {
        &self.all[0]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Claim<'a>> {
        self.all.iter()
    }

    /// Whether applying the winner also satisfies a claim for `object`.
    pub(super) fn satisfies(&self, object: &PackedObject) -> bool {
        let winner = self.winner().object;
        winner == object || (self.is_same_route(object) && without_parents(winner) == without_parents(object))
    }

    /// Whether `object` is a copy of the same route as the winner, in whichever version.
    pub(super) fn is_same_route(&self, object: &PackedObject) -> bool {
        object.is_route() && object.source() == self.winner().object.source()
    }

    /// The object to apply.
    pub(super) fn manifest(&self) -> &PackedObject {
        self.merged.get().unwrap_or(self.winner().object)
    }

    /// Gives a route that several gateways deliver the parents of each claim that `may_attach`.
    pub(super) fn merge_parents(&self, may_attach: impl Fn(&Claim<'_>) -> bool) {
        if self.all.len() > 1 && self.winner().object.is_route() {
            let attached = self.iter().filter(|claim| self.is_same_route(claim.object) && may_attach(claim));
            let parents = attached.flat_map(|claim| items(&claim.object.unpack().spec()["parentRefs"]).to_vec());
            let mut route = self.winner().object.unpack();
            route.spec_mut()["parentRefs"] = parents.collect();
            self.merged.get_or_init(|| PackedObject::of(&route));
        }
    }
}

fn without_parents(route: &PackedObject) -> Value {
    let mut route = route.unpack();
    route.spec_mut()["parentRefs"].take();
    route
}

pub(super) fn collect_claims(cache: &Cache) -> BTreeMap<&ObjectId, Claims<'_>> {
    let mut by_id: BTreeMap<_, Claims<'_>> = BTreeMap::new();
    for delivery in cache.deliveries.values() {
        for (index, id) in delivery.to_apply() {
            let object = &delivery.objects()[index];
            let secret_data = if id.kind == Kind::Secret { cache.secret_data(delivery, object) } else { None };
            by_id.entry(id).or_default().all.push(Claim { delivery, index, object, secret_data });
        }
    }
    for (id, Claims { all: claims, .. }) in by_id.iter_mut().filter(|(_, claims)| claims.all.len() > 1) {
        // The claim for what is already in the cluster wins, then a claim that has its data, then the oldest Delivery.
        let current_source = cache.objects.get(*id).and_then(|live| live.source.as_ref());
        claims.sort_by_key(|claim| {
            let created = claim.delivery.resource.metadata.creation_timestamp.as_ref().map(|time| time.0);
            // Among a route's gateways the first by name wins, in every cluster, so that their rollouts cannot wait for each other.
            let created = if id.kind.is_route() { None } else { created };
            (claim.object.source() != current_source, claim.secret_data.is_none(), created)
        });
    }
    by_id
}
