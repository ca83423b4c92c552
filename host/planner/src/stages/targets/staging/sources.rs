//! Tracks the objects that revisions are made from, so that a rollout can name its cause.

use std::collections::{BTreeMap, HashMap};

use pilotage_crds::{DeliverySpec, Edit, Key, Kind, ObjectId, PackedObject};
use pilotage_model::json::entries;
use pilotage_model::{ManifestExt, MetadataFilter};

use crate::edit::{MAX_EDITS, compare};
use crate::policy::Params;
use crate::precedence::EffectivePolicies;
use crate::stages::context::Context;
use crate::stages::render::{RenderedDelivery, short_digest};

/// Returns the version of each object, and a digest of them all. While the Gateway or its class is invalid, these are
/// the versions of the last decision.
pub(super) fn versions(
    context: &Context<'_>,
    policies: &EffectivePolicies<'_>,
    has_routes: bool,
) -> (BTreeMap<String, String>, String) {
    let versions = current_versions(context, policies, has_routes).unwrap_or_else(|| context.last.sources.clone());
    let digest = short_digest(versions.iter().flat_map(|(object, version)| [object, version]));
    (versions, digest)
}

fn current_versions(
    context: &Context<'_>,
    policies: &EffectivePolicies<'_>,
    has_routes: bool,
) -> Option<BTreeMap<String, String>> {
    let (gateway, parameters) = (&context.inputs.gateway, context.parameters.as_ref().ok()?);
    let metadata = entries(gateway.json.labels()).chain(entries(gateway.json.annotations()));
    let copied =
        metadata.filter(|(key, _)| MetadataFilter::STRICT.copies(key)).map(|(key, value)| format!("{key}={value}"));
    let mut versions = BTreeMap::from([
        (gateway.id.to_string(), short_digest(copied.chain([gateway.json.spec().to_string()]))),
        (ObjectId::new(Kind::GatewayClass, Key::global(gateway.class_name())).to_string(), parameters.version()),
    ]);
    for transform in &policies.transforms {
        let params = context.hooks.params_of(transform).ok();
        let parts = [Some(transform.digest.as_str()), params.as_deref().and_then(Params::digest)];
        versions.insert(transform.id.to_string(), short_digest(parts.into_iter().flatten()));
    }
    // A gateway can have a thousand sets, so they share one entry.
    let namespace = &gateway.key().namespace;
    let own_sets = context
        .inputs
        .sets
        .iter()
        .map(|candidate| &candidate.set.object)
        .filter(|set| set.key().namespace == *namespace);
    let own_sets: Vec<String> = own_sets.map(|set| format!("{} {}", set.key(), set.generation)).collect();
    if !own_sets.is_empty() {
        versions.insert(format!("{}/{namespace}/*", Kind::ListenerSet), short_digest(own_sets));
    }
    let own_routes = context.inputs.routes.routes.iter().filter(|route| route.id.key.namespace == *namespace);
    let own_routes: Vec<String> = own_routes.map(|route| format!("{} {}", route.id, route.generation)).collect();
    if has_routes && !own_routes.is_empty() {
        versions.insert(format!("{}/{namespace}/*", Kind::HTTPRoute), short_digest(own_routes));
    }
    Some(versions)
}

/// The first fields in which a cluster's Gateway, ListenerSets and routes differ between two revisions.
pub(super) fn edits(old: &DeliverySpec, new: &RenderedDelivery) -> Vec<Edit> {
    let earlier: HashMap<ObjectId, &PackedObject> = old.objects.iter().filter_map(with_original).collect();
    let later: BTreeMap<ObjectId, &PackedObject> = new.objects.iter().filter_map(with_original).collect();
    let mut edits = Vec::new();
    for (original, object) in &later {
        match earlier.get(original) {
            Some(before) if before == object => {}
            Some(before) => compare(&original.to_string(), "", &before.unpack(), &object.unpack(), &mut edits),
            None => edits.push(Edit { object: original.to_string(), new: Some("{…}".to_owned()), ..Edit::default() }),
        }
    }
    for (original, _) in old.objects.iter().filter_map(with_original).filter(|(id, _)| !later.contains_key(id)) {
        edits.push(Edit { object: original.to_string(), old: Some("{…}".to_owned()), ..Edit::default() });
    }
    // The hub chooses another certificate for another hostname, which is no edit of the user's.
    let renamed = edits.iter().filter_map(|edit| edit.field.strip_suffix(".hostname"));
    let references: Vec<String> = renamed.map(|listener| format!("{listener}.tls.certificateRefs")).collect();
    edits.retain(|edit| !references.iter().any(|field| edit.field.starts_with(field)));
    edits.truncate(MAX_EDITS);
    edits
}

/// A delivered Gateway, ListenerSet or route, with the id of its original on the hub.
fn with_original(object: &PackedObject) -> Option<(ObjectId, &PackedObject)> {
    let is_staged = object.is(Kind::Gateway) || object.is(Kind::ListenerSet) || object.is_route();
    Some((object.original().filter(|_| is_staged)?, object))
}
