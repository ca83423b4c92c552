//! Names a rendering's revision, by a hash of the part of it that is rolled out in stages.
//!
//! The hash leaves out what must not wait: keys, CAs and attached policies. It also leaves out whatever other namespaces
//! add, or a neighbour could restart or fail the owner's rollout.

use pilotage_crds::{Key, Kind, PackedObject, names};
use pilotage_model::{AllowedNamespaces, GatewaySpec, Listener, ManifestExt};

use super::input::RenderInput;
use super::transform::Transform;
use crate::gateway::Gateway;

/// Revisions, and the versions of their sources, have this many hex digits.
const DIGITS: usize = 8;

pub(crate) fn short_digest<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut digest = names::digest(parts);
    digest.truncate(DIGITS);
    digest
}

/// What a cluster's transforms add to its revision besides their result.
pub(super) struct TransformDigests {
    /// The transforms of ListenerSets and routes. They may change only those of other namespaces, which the hash leaves out.
    of_joined: Vec<String>,
    pub(super) shared: String,
}

impl TransformDigests {
    pub(super) fn of(transforms: &[&Transform<'_>]) -> Self {
        let kinds = [Kind::ListenerSet, Kind::HTTPRoute, Kind::GRPCRoute];
        let of_joined = transforms.iter().filter(|transform| kinds.into_iter().any(|kind| transform.covers(kind)));
        let shared: Vec<String> =
            transforms.iter().filter(|transform| transform.is_shared()).map(|transform| transform.version()).collect();
        Self {
            of_joined: of_joined.map(|transform| transform.version()).collect(),
            shared: if shared.is_empty() { String::new() } else { short_digest(shared) },
        }
    }
}

/// `objects` begin with the Gateway.
pub(super) fn name(objects: &[PackedObject], input: &RenderInput<'_>, transforms: &TransformDigests) -> String {
    let namespace = &input.gateway.key().namespace;
    let is_own = |object: &&PackedObject| {
        (object.is(Kind::ListenerSet) || object.is_route())
            && object.source().is_some_and(|source| source.namespace == *namespace)
    };
    let gateway = without_neighbours(&objects[0], &input.merged_sets);
    let mut own: Vec<PackedObject> = [&gateway].into_iter().chain(objects.iter().filter(is_own)).cloned().collect();
    // The namespaces that a selector comes down to depend on the neighbours' routes, so the selector itself counts.
    if input.routes.are_delivered {
        for object in own.iter_mut().filter(|object| !object.is_route()) {
            *object = without_route_selectors(object);
        }
    }
    let selectors = route_selectors(input);
    let classes = input.delegation.iter().flat_map(|delegation| [&delegation.gateway_class, &delegation.ingress_class]);
    let others = classes.chain(&transforms.of_joined).chain(&selectors).map(String::as_str);
    short_digest(own.iter().map(PackedObject::json).chain(others))
}

/// The selectors by which the listeners of the gateway's own namespace admit the routes that it delivers.
fn route_selectors(input: &RenderInput<'_>) -> Vec<String> {
    let is_own =
        |object: &Gateway| input.routes.are_delivered && object.key().namespace == input.gateway.key().namespace;
    let own = input.listeners.sources.iter().filter(|source| is_own(&source.object));
    let selector = |listener: Listener<'_>| match listener.route_namespaces() {
        AllowedNamespaces::Selector(selector) => Some(selector.to_string()),
        _ => None,
    };
    own.flat_map(|source| source.object.listeners()).filter_map(selector).collect()
}

pub(super) fn route_selectors_digest(input: &RenderInput<'_>) -> String {
    let selectors = route_selectors(input);
    if selectors.is_empty() { String::new() } else { short_digest(selectors) }
}

fn without_route_selectors(object: &PackedObject) -> PackedObject {
    let mut object = object.unpack();
    for listener in GatewaySpec::listeners_mut(&mut object).into_iter().flatten() {
        if let Some(names) = listener.pointer_mut("/allowedRoutes/namespaces/selector/matchExpressions/0/values") {
            names.take();
        }
    }
    PackedObject::of(&object)
}

fn without_neighbours(gateway: &PackedObject, merged_sets: &[Key]) -> PackedObject {
    const FIELD: &str = "allowedListeners";
    if merged_sets.is_empty() && !gateway.json().contains(FIELD) {
        return gateway.clone();
    }
    let mut gateway = gateway.unpack();
    if let Some(spec) = gateway.spec_mut().as_object_mut() {
        spec.remove(FIELD);
    }
    if let Some(listeners) = GatewaySpec::listeners_mut(&mut gateway) {
        listeners.retain(|listener| !merged_sets.iter().any(|set| names::is_from_set(Listener(listener).name(), set)));
    }
    PackedObject::of(&gateway)
}
