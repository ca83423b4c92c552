//! An object whose next version cannot be applied yet goes on serving, and needs what it names.

use std::collections::{BTreeSet, HashMap};

use pilotage_crds::{Key, Kind, ObjectId, PackedObject};
use serde_json::Value;

use crate::dispatch::Outcomes;
use crate::live::Live;
use crate::references::{items, named_by, opened_by};
use crate::view::View;

/// What must not be pruned, given the `outcomes` of each Delivery's objects.
pub(crate) fn still_needed(view: &View, outcomes: &Outcomes) -> BTreeSet<ObjectId> {
    let mut stuck: HashMap<(Kind, Option<Key>), &PackedObject> = HashMap::new();
    for (parcel, outcomes) in outcomes.iter().filter_map(|(name, all)| Some((view.parcels.get(name)?, all))) {
        for (index, id) in parcel.to_apply().filter(|(index, _)| !outcomes[*index].is_applied()) {
            if !matches!(id.kind, Kind::Secret | Kind::ConfigMap | Kind::ReferenceGrant | Kind::Limitador) {
                let next = &parcel.objects()[index];
                stuck.insert((id.kind, next.source().cloned()), next);
            }
        }
    }
    let mut needed = BTreeSet::new();
    for (id, incumbent) in &view.objects {
        if let Some(next) = stuck.get(&(id.kind, incumbent.source())) {
            // What the next version names too, and is not sent, has been revoked.
            needed.extend((&named_by(&incumbent.unpack()) - &named_by(&next.unpack())).into_iter().chain([id.clone()]));
        }
    }
    with_grants(view, needed)
}

/// These objects, and the grants that open them.
pub(crate) fn with_grants(view: &View, mut needed: BTreeSet<ObjectId>) -> BTreeSet<ObjectId> {
    let opens_one =
        |(_, grant): &(_, &Live)| !needed.is_empty() && opened_by(&grant.unpack()).any(|it| needed.contains(&it));
    let grants: Vec<_> = view.of_kind(Kind::ReferenceGrant).filter(opens_one).map(|(id, _)| id.clone()).collect();
    needed.extend(grants);
    needed
}

/// These Gateways, with all that may have come with them: what they name, their sets, and their policies.
pub(crate) fn with_followers(view: &View, gateways: BTreeSet<ObjectId>) -> BTreeSet<ObjectId> {
    let mut needed = BTreeSet::new();
    let may_follow =
        |kind| !gateways.is_empty() && !matches!(kind, Kind::Secret | Kind::ConfigMap | Kind::ReferenceGrant);
    for (id, live) in view.objects.iter().filter(|(id, _)| may_follow(id.kind)) {
        let object = live.unpack();
        let is_one = |target: &Value| {
            let field = |name: &str| target[name].as_str();
            let key = Key::new(field("namespace").unwrap_or(&id.key.namespace), field("name").unwrap_or_default());
            // Which gateway a route belongs to is not known here.
            field("kind") == Some("HTTPRoute") || gateways.contains(&ObjectId::new(Kind::Gateway, key))
        };
        let spec = &object["spec"];
        let mut targets = items(&spec["targetRefs"]).iter().chain([&spec["targetRef"], &spec["parentRef"]]);
        if gateways.contains(id) || id.kind == Kind::Limitador || targets.any(is_one) {
            needed.extend(named_by(&object).into_iter().chain([id.clone()]));
        }
    }
    with_grants(view, needed)
}
