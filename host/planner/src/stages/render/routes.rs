//! Renders a gateway's routes, and the ReferenceGrants that their backends need.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use pilotage_crds::names::{self, BACKEND_GRANT_PREFIX};
use pilotage_crds::{Key, Kind, ObjectId, PackedObject};
use pilotage_model::{ManifestExt, MetadataFilter, RouteSpec};
use serde_json::{Value, json};

use super::attached::spare_owner;
use super::built_in;
use super::checks::{check_route_size, check_targets};
use super::extras::ExtraObjects;
use super::input::RenderInput;
use super::transform::TransformChain;
use crate::fleet::Cluster;
use crate::gateway::Grant;
use crate::hold::{Blocker, Hold};
use crate::problem::ProblemExt;
use crate::stages::context::Context;
use crate::stages::routes::{CheckedRoute, grant_for};

/// Renders the routes for one cluster. `old_policies` are the attached objects that the cluster does not get anew.
pub(super) fn render_routes(
    context: &Context<'_>,
    input: &RenderInput<'_>,
    old_policies: &[ObjectId],
    cluster: &Cluster,
    chain: &mut TransformChain<'_, '_>,
) -> Result<ExtraObjects, Blocker> {
    let stored = context.observed.delivery(cluster).map_or(&[][..], |delivery| &delivery.objects);
    let old_copies = LazyCell::new(|| routes_by_original(stored));
    // A route is never delivered without the AuthPolicy that it was written with.
    let is_unprotected = |id: &ObjectId| id.kind == Kind::AuthPolicy && old_policies.contains(id);
    let policies = context.inputs.attached.iter().map(|attachment| &attachment.policy);
    let unprotected: HashSet<&ObjectId> =
        policies.filter(|it| is_unprotected(&it.id)).flat_map(|it| &it.targets).collect();

    let (mut extras, mut grants) = (ExtraObjects::default(), BTreeSet::new());
    for checked in input.routes.all.iter().filter(|checked| checked.is_let_in) {
        let id = &checked.route.id;
        let rendered = match checked.is_admitted() && !unprotected.contains(id) {
            true => render_route(context, input, checked, chain)
                .map(Some)
                .or_else(|blocker| spare_owner(blocker, id, input, chain).map(|()| None))?,
            false => None,
        };
        if let Some((route, needed)) = rendered {
            extras.objects.push(route);
            grants.extend(needed);
        } else {
            extras.objects.extend(old_copies.get(id).map(|copy| PackedObject::clone(copy)));
            extras.old_copies.push(id.clone());
        }
    }
    for grant in grants {
        let manifest = grant.manifest(BACKEND_GRANT_PREFIX, |namespace| input.parameters.namespace(namespace));
        extras.add(manifest, &grant.source());
    }
    let mut of_old_copies = ExtraObjects::default();
    if !extras.old_copies.is_empty() {
        let kept: Vec<_> = extras.old_copies.iter().filter_map(|id| old_copies.get(id).copied()).collect();
        let is_needed =
            |grant: &&PackedObject| grant.is_backend_grant() && !is_revoked(context, grant) && opens_any(grant, &kept);
        of_old_copies.objects.extend(stored.iter().filter(is_needed).cloned());
    }
    Ok(extras.join([of_old_copies]))
}

fn render_route<'a>(
    context: &Context<'a>,
    input: &RenderInput<'_>,
    checked: &CheckedRoute,
    chain: &mut TransformChain<'_, '_>,
) -> Result<(PackedObject, Vec<&'a Grant>), Blocker> {
    let (id, parameters) = (&checked.route.id, input.parameters);
    let mut base = built_in::copy(&checked.route.object.unpack(), parameters, MetadataFilter::STRICT);
    base.spec_mut()["parentRefs"] = parent_refs(input, checked);
    let targets = json!({"spec": {"parentRefs": base.spec()["parentRefs"]}});
    // A transform sees, and writes, the namespaces of backends as they are on the hub.
    let needed_grants = |object: &Value| -> Result<Vec<&'a Grant>, String> {
        let backends = RouteSpec::of(object).backends(&id.key.namespace);
        let foreign = backends.iter().filter(|backend| backend.key.namespace != id.key.namespace);
        let grants = foreign.map(|backend| grant_for(&context.inputs.routes.grants, id, backend));
        grants.collect::<Result<_, _>>().map_err(|error| format!("{}: {}", error.field, error.message))
    };
    let mut object =
        chain.run(id.kind, base, |object| check_targets(object, &targets).and(needed_grants(object).map(drop)))?;
    let grants = needed_grants(&object).unwrap_or_default();
    for backend in RouteSpec::of(&object).backends(&id.key.namespace) {
        if let Some(namespace) = object.pointer_mut(&format!("{}/namespace", backend.pointer)) {
            *namespace = json!(parameters.namespace(&backend.key.namespace));
        }
    }
    let route = PackedObject::of(&built_in::mark(object, &id.key));
    check_route_size(&route, context.inputs.settings.max_delivery_bytes)
        .map_err(|why| Blocker::held(Hold::LIMIT_EXCEEDED, id.error("spec", why)))?;
    Ok((route, grants))
}

/// The `parentRefs` of a route's copy: only what this gateway admits, in the cluster's terms.
fn parent_refs(input: &RenderInput<'_>, checked: &CheckedRoute) -> Value {
    let mut sections: BTreeMap<&ObjectId, BTreeSet<Option<&str>>> = BTreeMap::new();
    for parent in &checked.parents {
        for listener in parent.listeners.iter().flatten().map(|position| &input.listeners.all[*position]) {
            let (object, name) = match input.parameters.merges_sets {
                true => (&input.listeners.sources[0].object.id, &listener.name),
                false => (&parent.parent.id, &listener.own_name),
            };
            sections.entry(object).or_default().insert(parent.names_each_listener.then_some(name));
        }
    }
    let mut references = Vec::new();
    for (ObjectId { kind, key: Key { namespace, name } }, sections) in sections {
        let is_whole = sections.contains(&None);
        for section in sections.into_iter().filter(|section| section.is_none() == is_whole) {
            let mut reference = json!({"group": names::GATEWAY_GROUP, "kind": kind.name(), "name": name});
            json_patch::merge(
                &mut reference,
                &json!({"namespace": input.parameters.namespace(namespace), "sectionName": section}),
            );
            references.push(reference);
        }
    }
    references.into()
}

/// The routes among some delivered objects, by the id of their originals.
pub(crate) fn routes_by_original(objects: &[PackedObject]) -> HashMap<ObjectId, &PackedObject> {
    objects.iter().filter(|object| object.is_route()).filter_map(|route| Some((route.original()?, route))).collect()
}

/// Whether this is the copy of a grant for a backend that the hub no longer has.
pub(crate) fn is_revoked(context: &Context<'_>, object: &PackedObject) -> bool {
    object.is_backend_grant()
        && !context.inputs.routes.grants.iter().any(|grant| Some(&grant.source()) == object.source())
}

/// Whether a delivered grant opens a backend to any of these delivered routes.
fn opens_any(grant: &PackedObject, routes: &[&PackedObject]) -> bool {
    let grants = Grant::all_of(&grant.unpack());
    routes.iter().filter_map(|route| Some((route.id()?, route))).any(|(id, route)| {
        grants.iter().any(|grant| grant.is_for(id))
            && RouteSpec::of(&route.unpack())
                .backends(&id.key.namespace)
                .iter()
                .any(|backend| grant_for(&grants, id, backend).is_ok())
    })
}
