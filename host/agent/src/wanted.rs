//! What the Deliveries ask for, object by object. Gateways can share a Secret, or clash over a name.

use std::collections::BTreeMap;

use pilotage_crds::{Delivery, Key, Kind, ObjectId, names};
use serde_json::Value;

use crate::KINDS;
use crate::view::View;

/// One Delivery's wish for one object.
#[derive(Clone, Copy)]
pub(crate) struct Claim<'a> {
    pub(crate) delivery: &'a Delivery,
    pub(crate) object: &'a Value,
    /// For a Secret, its data, once the copy has arrived.
    pub(crate) data: Option<&'a Value>,
}

impl Claim<'_> {
    /// The object on the hub that it stands for.
    pub(crate) fn source(&self) -> Option<&str> {
        source_of(self.object)
    }
}

pub(crate) fn source_of(object: &Value) -> Option<&str> {
    object["metadata"]["annotations"][names::SOURCE].as_str()
}

/// The id of a delivered object, if it is one that an agent applies.
pub(crate) fn id_of(object: &Value) -> Option<ObjectId> {
    ObjectId::of(object).filter(|id| KINDS.contains(&id.kind))
}

/// The claims on each object, with the one that prevails first.
pub(crate) fn claims(view: &View) -> BTreeMap<ObjectId, Vec<Claim<'_>>> {
    let mut claims: BTreeMap<ObjectId, Vec<Claim<'_>>> = BTreeMap::new();
    for delivery in view.deliveries.values() {
        for (id, object) in delivery.spec.objects.iter().filter_map(|object| Some((id_of(object)?, object))) {
            let source = source_of(object).and_then(Key::parse).filter(|_| id.kind == Kind::Secret);
            let data =
                source.and_then(|source| view.copies.get(&names::secret_copy(&delivery.spec.gateway.key(), &source)));
            claims.entry(id).or_default().push(Claim { delivery, object, data });
        }
    }
    for (id, claims) in &mut claims {
        let incumbent = view.objects.get(id).and_then(source_of);
        claims.sort_by_key(|claim| {
            (
                claim.source() != incumbent,
                claim.data.is_none(),
                claim.delivery.metadata.creation_timestamp.as_ref().map(|time| time.0),
            )
        });
    }
    claims
}
