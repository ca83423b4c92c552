//! An object whose next version cannot be applied yet goes on serving, and needs what it names.

use std::collections::{BTreeSet, HashMap};

use pilotage_crds::{Kind, ObjectId};
use serde_json::Value;

use crate::dispatch::Outcomes;
use crate::references::{named_by, opened_by};
use crate::view::View;
use crate::wanted::source_of;

/// What must not be pruned, given the `outcomes` of each Delivery's objects.
pub(crate) fn still_needed(view: &View, outcomes: &Outcomes) -> BTreeSet<ObjectId> {
    let mut stuck: HashMap<(Kind, Option<&str>), &Value> = HashMap::new();
    for (parcel, outcomes) in outcomes.iter().filter_map(|(name, all)| Some((view.parcels.get(name)?, all))) {
        for (index, id) in parcel.to_apply().filter(|(index, _)| !outcomes[*index].is_applied()) {
            if !matches!(id.kind, Kind::Secret | Kind::ConfigMap | Kind::ReferenceGrant | Kind::Limitador) {
                let next = &parcel.objects()[index];
                stuck.insert((id.kind, source_of(next)), next);
            }
        }
    }
    let mut needed = BTreeSet::new();
    for (id, incumbent) in &view.objects {
        if let Some(next) = stuck.get(&(id.kind, source_of(incumbent))) {
            // What the next version names too, and is not sent, has been revoked.
            needed.extend((&named_by(incumbent) - &named_by(next)).into_iter().chain([id.clone()]));
        }
    }
    let opens_one = |(_, grant): &(_, &Value)| opened_by(grant).any(|opened| needed.contains(&opened));
    let grants: Vec<_> = view.of_kind(Kind::ReferenceGrant).filter(opens_one).map(|(id, _)| id.clone()).collect();
    needed.extend(grants);
    needed
}
