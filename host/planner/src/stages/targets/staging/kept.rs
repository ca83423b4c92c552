//! Brings an earlier revision up to date with what never waits: keys, CAs, attached policies and revocations.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use pilotage_crds::{DeliverySpec, Key, Kind, ObjectId, PackedObject, names};
use pilotage_model::{AllowedNamespaces, GatewaySpec, ManifestExt};
use serde_json::{Value, json};

use crate::fleet::Cluster;
use crate::gateway::DeliveredListener;
use crate::problem::FieldError;
use crate::route::Route;
use crate::stages::context::Context;
use crate::stages::listeners::Listeners;
use crate::stages::render::{RenderedDelivery, short_digest};

/// A result of [`render`], with what it was made from.
pub(super) struct Cached {
    earlier: DeliverySpec,
    new: Arc<RenderedDelivery>,
    result: Arc<RenderedDelivery>,
}

/// Renders `earlier` for a cluster whose rendering would otherwise be `new`.
pub(super) fn render(
    context: &Context<'_>,
    listeners: &Listeners,
    cluster: &Cluster,
    earlier: &DeliverySpec,
    new: Option<&Arc<RenderedDelivery>>,
    cache: &mut Option<Cached>,
) -> Arc<RenderedDelivery> {
    let mut earlier = DeliverySpec { cluster: String::new(), previous: None, baseline: None, ..earlier.clone() };
    if let (Some(cached), Some(new)) = (&cache, new)
        && Arc::ptr_eq(&cached.new, new)
        && cached.earlier == earlier
    {
        return cached.result.clone();
    }
    let input = earlier.clone();
    // Without a new rendering, the stored Delivery has the latest policies that the cluster was given.
    let latest = new.map(|new| &new.objects).or(context.observed.delivery(cluster).map(|stored| &stored.objects));
    earlier.objects = with_latest_policies(context, &earlier.objects, latest.map_or(&[], Vec::as_slice));
    earlier.delivered_secrets_only = new.map_or(earlier.delivered_secrets_only, |new| new.delivered_secrets_only);
    revoke_neighbours(context, listeners, &mut earlier);
    let has_same_selectors = new.is_some_and(|new| new.route_selectors == earlier.route_selectors);
    remove_neighbours_routes(context, listeners, has_same_selectors, &mut earlier.objects);
    DeliverySpec::sort_routes(&mut earlier.objects);
    let mut result = RenderedDelivery::of_earlier(context, cluster, &earlier);
    let kept: HashSet<&PackedObject> = earlier.objects.iter().collect();
    let newer = new.iter().flat_map(|new| &new.objects).filter(|object| object.is_route() && !kept.contains(object));
    result.old_copies.extend(newer.filter_map(PackedObject::original));
    let result = Arc::new(result);
    *cache = new.map(|new| Cached { earlier: input, new: new.clone(), result: result.clone() });
    result
}

/// Replaces the attached policies and the CAs among `earlier` with those among `latest`.
fn with_latest_policies(context: &Context<'_>, earlier: &[PackedObject], latest: &[PackedObject]) -> Vec<PackedObject> {
    let is_policy = |object: &PackedObject| context.inputs.settings.attached_kinds.iter().any(|kind| object.is(*kind));
    // The new revision may have other namespaces in the cluster, and a policy has to stay beside its target.
    let mut namespaces: HashMap<&str, &str> = HashMap::new();
    for object in earlier.iter().filter(|object| {
        object.is(Kind::Gateway) || object.is(Kind::ListenerSet) || object.is_route() || is_policy(object)
    }) {
        if let Some((source, id)) = object.source().zip(object.id()) {
            namespaces.entry(&source.namespace).or_insert(&id.key.namespace);
        }
    }
    let home = |policy: &PackedObject| namespaces.get(policy.source()?.namespace.as_str()).copied();
    let identity =
        |object: &PackedObject| (object.id().map(|id| (id.kind, id.key.name.clone())), object.source().cloned());
    let updates = latest.iter().filter(|object| is_policy(object) || object.is(Kind::ConfigMap));
    let mut updates: HashMap<_, &PackedObject> = updates.map(|object| (identity(object), object)).collect();

    let mut objects = Vec::new();
    for old in earlier {
        match updates.remove(&identity(old)) {
            Some(new) => {
                objects.extend(retargeted(old, new));
                let namespace = if is_policy(old) { home(old) } else { old.id().map(|id| id.key.namespace.as_str()) };
                objects.push(moved(new, namespace));
            }
            // The edit that deletes an AuthPolicy may also remove the listener that it protects, which is still here.
            None if is_policy(old) && !old.is(Kind::AuthPolicy) => {}
            None => objects.push(old.clone()),
        }
    }
    for new in latest.iter().filter(|object| is_policy(object) && updates.contains_key(&identity(object))) {
        objects.push(moved(new, home(new)));
    }
    let mut ids = HashSet::new();
    objects.retain(|object| ids.insert((object.id().cloned(), object.source().cloned())));
    objects
}

fn moved(object: &PackedObject, namespace: Option<&str>) -> PackedObject {
    match namespace.filter(|namespace| object.id().is_some_and(|id| id.key.namespace != *namespace)) {
        Some(namespace) => {
            let mut object = object.unpack();
            object.set_namespace(namespace.to_owned());
            PackedObject::of(&object)
        }
        None => object.clone(),
    }
}

/// If an AuthPolicy has got another target, returns its old version under a name of its own. The old target is still
/// served in this revision, and must not be left unprotected.
fn retargeted(old: &PackedObject, new: &PackedObject) -> Option<PackedObject> {
    if !old.is(Kind::AuthPolicy) || old == new {
        return None;
    }
    let targets = |policy: &Value| json!(["targetRef", "targetRefs"].map(|field| &policy.spec()[field])).to_string();
    let mut policy = old.unpack();
    let old_targets = targets(&policy);
    if old_targets == targets(&new.unpack()) {
        return None;
    }
    let name = format!("{}-{}", Key::of(&policy).name, short_digest([old_targets]));
    policy.metadata_mut()["name"] = json!(names::shorten(&name, 253));
    Some(PackedObject::of(&policy))
}

/// Removes the routes of other namespaces that are gone, no longer name the gateway, or whose Namespace has lost the
/// labels that a selector asks for. None of that must wait for the Gateway's rollout. An edit of a listener does wait.
fn remove_neighbours_routes(
    context: &Context<'_>,
    listeners: &Listeners,
    has_same_selectors: bool,
    objects: &mut Vec<PackedObject>,
) {
    let (namespace, candidates) = (&context.inputs.gateway.key().namespace, &context.inputs.routes);
    let parents: HashMap<_, _> = listeners.sources.iter().map(|source| (&source.object.id, &source.object)).collect();
    let is_revoked = |route: &Route| {
        let labels = || candidates.labels.get(&route.id.key.namespace).cloned().unwrap_or_default();
        let mut is_refused_by_selector = false;
        for parent in &route.parents {
            let all = parents.get(&parent.id).into_iter().flat_map(|object| object.listeners());
            for listener in all.filter(|listener| parent.selects(*listener) && listener.takes(route.id.kind)) {
                if parent.allows(listener, &route.id, labels) {
                    return false;
                }
                is_refused_by_selector |= matches!(listener.route_namespaces(), AllowedNamespaces::Selector(_));
            }
        }
        is_refused_by_selector && has_same_selectors
    };
    let stays = |id: ObjectId| {
        let position = candidates.routes.binary_search_by(|route| route.id.cmp(&id));
        id.key.namespace == *namespace || position.is_ok_and(|position| !is_revoked(&candidates.routes[position]))
    };
    objects.retain(|object| !object.is_route() || object.original().is_none_or(stays));
}

/// Removes the listeners of other namespaces whose ListenerSet is gone, or is no longer allowed to have them.
fn revoke_neighbours(context: &Context<'_>, listeners: &Listeners, earlier: &mut DeliverySpec) {
    let namespace = &context.inputs.gateway.key().namespace;
    let allowed = context.inputs.sets.iter().filter(|candidate| candidate.is_allowed);
    let allowed: HashSet<&Key> = allowed.map(|candidate| candidate.set.object.key()).collect();
    let is_revoked = |set: &Key| set.namespace != *namespace && !allowed.contains(set);
    earlier.objects.retain(|object| !object.is(Kind::ListenerSet) || !object.source().is_some_and(is_revoked));

    let revoked_sets: Vec<Key> =
        earlier.merged_sets.iter().filter_map(|set| Key::parse(set)).filter(is_revoked).collect();
    earlier.merged_sets.retain(|set| !revoked_sets.iter().any(|revoked| revoked.to_string() == *set));
    let forbidden = listeners.all.iter().filter(|listener| {
        listener.origin.key.namespace != *namespace
            && listener.refusal.as_ref().is_some_and(|error| error.reason == FieldError::HOSTNAME_NOT_PERMITTED)
    });
    let forbidden: HashSet<&str> = forbidden.map(|listener| listener.name.as_str()).collect();
    if revoked_sets.is_empty() && forbidden.is_empty() {
        return;
    }
    let stays = |name: &str| !forbidden.contains(name) && !revoked_sets.iter().any(|set| names::is_from_set(name, set));
    earlier.objects.retain_mut(|packed| {
        let verdicts: Vec<bool> =
            DeliveredListener::all_in(packed).iter().map(|(_, listener)| stays(&listener.name)).collect();
        if !verdicts.contains(&false) {
            return true;
        }
        let (mut object, mut remaining) = (packed.unpack(), verdicts.iter());
        if let Some(listeners) = GatewaySpec::listeners_mut(&mut object) {
            listeners.retain(|_| remaining.next() == Some(&true));
        }
        *packed = PackedObject::of(&object);
        verdicts.contains(&true) || packed.is(Kind::Gateway)
    });
}
