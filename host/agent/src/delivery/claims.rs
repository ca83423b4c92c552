//! Groups the objects of all Deliveries by their id in the cluster.
//!
//! Several Deliveries can ask for one id. Either they share the object, as gateways do with a Secret, or their names
//! collide and only one of them gets its way.

use std::collections::BTreeMap;

use pilotage_crds::{Kind, ObjectId, PackedObject};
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

/// The claims on one id. There is at least one.
pub(super) struct Claims<'a>(Vec<Claim<'a>>);

impl<'a> Claims<'a> {
    /// The claim that is applied.
    pub(super) fn winner(&self) -> &Claim<'a> {
        &self.0[0]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Claim<'a>> {
        self.0.iter()
    }

    /// Whether applying the winner also satisfies a claim for `object`.
    pub(super) fn satisfies(&self, object: &PackedObject) -> bool {
        self.winner().object == object
    }
}

pub(super) fn collect_claims(cache: &Cache) -> BTreeMap<&ObjectId, Claims<'_>> {
    let mut by_id = BTreeMap::new();
    for delivery in cache.deliveries.values() {
        for (index, id) in delivery.to_apply() {
            let object = &delivery.objects()[index];
            let secret_data = if id.kind == Kind::Secret { cache.secret_data(delivery, object) } else { None };
            by_id.entry(id).or_insert(Claims(Vec::new())).0.push(Claim { delivery, index, object, secret_data });
        }
    }
    for (id, Claims(claims)) in by_id.iter_mut().filter(|(_, claims)| claims.0.len() > 1) {
        // The claim for what is already in the cluster wins, then a claim that has its data, then the oldest Delivery.
        let current_source = cache.objects.get(*id).and_then(|live| live.source.as_ref());
        claims.sort_by_key(|claim| {
            let created = claim.delivery.resource.metadata.creation_timestamp.as_ref().map(|time| time.0);
            (claim.object.source() != current_source, claim.secret_data.is_none(), created)
        });
    }
    by_id
}
