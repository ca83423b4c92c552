//! What the Deliveries ask for, object by object. Gateways can share a Secret, or clash over a name.

use std::collections::BTreeMap;

use pilotage_crds::{Key, Kind, ObjectId, PackedObject};
use serde_json::Value;

use crate::live::Live;
use crate::parcel::Parcel;
use crate::view::View;

/// One Delivery's wish for one object.
#[derive(Clone, Copy)]
pub(crate) struct Claim<'a> {
    pub(crate) parcel: &'a Parcel,
    /// The object's place in it.
    pub(crate) index: usize,
    pub(crate) object: &'a PackedObject,
    /// For a Secret, its data, once the copy has arrived.
    pub(crate) data: Option<&'a Value>,
}

/// The claims on each object, with the one that prevails first.
pub(crate) type Claims<'a> = BTreeMap<&'a ObjectId, Vec<Claim<'a>>>;

impl Claim<'_> {
    /// The object on the hub that it stands for.
    pub(crate) fn source(&self) -> Option<&Key> {
        self.object.source()
    }

    /// Whether granting this claim also gives another Delivery the `object` that it asks for.
    pub(crate) fn provides(&self, object: &PackedObject) -> bool {
        self.object == object
    }
}

pub(crate) fn claims(view: &View) -> Claims<'_> {
    let mut claims = Claims::new();
    for parcel in view.parcels.values() {
        for (index, id) in parcel.to_apply() {
            let object = &parcel.objects()[index];
            let data = if id.kind == Kind::Secret { view.data(parcel, object) } else { None };
            claims.entry(id).or_default().push(Claim { parcel, index, object, data });
        }
    }
    for (id, claims) in claims.iter_mut().filter(|(_, claims)| claims.len() > 1) {
        let incumbent = view.objects.get(id).and_then(Live::source);
        claims.sort_by_key(|claim| {
            (
                claim.source() != incumbent.as_ref(),
                claim.data.is_none(),
                claim.parcel.delivery.metadata.creation_timestamp.as_ref().map(|time| time.0),
            )
        });
    }
    claims
}
