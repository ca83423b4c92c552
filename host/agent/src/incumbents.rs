//! A Gateway whose next version cannot be applied yet goes on serving, and needs what it names.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{Key, Kind, ObjectId, ObjectState};
use serde_json::Value;

use crate::apply::Outcome;
use crate::view::View;
use crate::wanted::{id_of, source_of};

/// What must not be pruned, given the `outcomes` of each Delivery's objects.
pub(crate) fn still_needed(view: &View, outcomes: &BTreeMap<String, Vec<Outcome>>) -> BTreeSet<ObjectId> {
    let of_kind = |kind| view.objects.iter().filter(move |(id, _)| id.kind == kind);
    let delivered =
        outcomes.iter().filter_map(|(name, all)| Some(view.deliveries.get(name)?.spec.objects.iter().zip(all)));
    let stuck = delivered.flatten().filter(|(object, outcome)| {
        outcome.state != ObjectState::Applied && id_of(object).is_some_and(|id| id.kind == Kind::Gateway)
    });
    let mut needed = BTreeSet::new();
    for (next, _) in stuck {
        for (id, incumbent) in of_kind(Kind::Gateway).filter(|(_, live)| source_of(live) == source_of(next)) {
            // What the next version names too, and is not sent, has been revoked.
            let replaced = &named_by(incumbent) - &named_by(next);
            let opens_one = |(id, grant): &(&ObjectId, &Value)| {
                let is_opened = |it: &ObjectId| {
                    it.key.namespace == id.key.namespace && grant["spec"]["to"][0]["name"] == it.key.name
                };
                replaced.iter().any(is_opened)
            };
            needed.extend(of_kind(Kind::ReferenceGrant).filter(opens_one).map(|(id, _)| id.clone()));
            needed.extend(replaced.into_iter().chain([id.clone()]));
        }
    }
    needed
}

/// The Secrets and ConfigMaps that a Gateway refers to.
fn named_by(gateway: &Value) -> BTreeSet<ObjectId> {
    let items = |list: &'_ Value| list.as_array().cloned().unwrap_or_default();
    let (spec, own) = (&gateway["spec"], Key::of(gateway).namespace);
    let frontend = &spec["tls"]["frontend"];
    let per_port = items(&frontend["perPort"]).into_iter().map(|port| port["tls"].clone());
    let authorities =
        per_port.chain([frontend["default"].clone()]).flat_map(|tls| items(&tls["validation"]["caCertificateRefs"]));
    let keys = items(&spec["listeners"]).into_iter().flat_map(|listener| items(&listener["tls"]["certificateRefs"]));
    let target = |reference: Value| {
        let kind = if reference["kind"] == "ConfigMap" { Kind::ConfigMap } else { Kind::Secret };
        Some(ObjectId::new(
            kind,
            Key::new(reference["namespace"].as_str().unwrap_or(&own), reference["name"].as_str()?),
        ))
    };
    keys.chain(authorities).chain([spec["tls"]["backend"]["clientCertificateRef"].clone()]).filter_map(target).collect()
}
