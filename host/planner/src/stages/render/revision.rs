//! Names a rendering's revision, by a hash of the part of it that is rolled out in stages.
//!
//! The hash leaves out what must not wait: keys, CAs and attached policies. It also leaves out whatever other namespaces
//! add, or a neighbour could restart or fail the owner's rollout.

use pilotage_crds::{Key, Kind, PackedObject, names};
use pilotage_model::{GatewaySpec, Listener, ManifestExt};

use super::input::RenderInput;
use super::transform::Transform;

/// Revisions, and the versions of their sources, have this many hex digits.
const DIGITS: usize = 8;

pub(crate) fn short_digest<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut digest = names::digest(parts);
    digest.truncate(DIGITS);
    digest
}

/// What a cluster's transforms add to its revision besides their result.
pub(super) struct TransformDigests {
    /// The transforms of ListenerSets. They may change only the sets of other namespaces, which the hash leaves out.
    of_sets: Vec<String>,
    pub(super) shared: String,
}

impl TransformDigests {
    pub(super) fn of(transforms: &[&Transform<'_>]) -> Self {
        let of_sets = transforms.iter().filter(|transform| transform.covers(Kind::ListenerSet));
        let shared: Vec<String> =
            transforms.iter().filter(|transform| transform.is_shared()).map(|transform| transform.version()).collect();
        Self {
            of_sets: of_sets.map(|transform| transform.version()).collect(),
            shared: if shared.is_empty() { String::new() } else { short_digest(shared) },
        }
    }
}

/// `objects` begin with the Gateway.
pub(super) fn name(objects: &[PackedObject], input: &RenderInput<'_>, transforms: &TransformDigests) -> String {
    let namespace = &input.gateway.key().namespace;
    let is_own_set = |object: &&PackedObject| {
        object.is(Kind::ListenerSet) && object.source().is_some_and(|source| source.namespace == *namespace)
    };
    let gateway = without_neighbours(&objects[0], &input.merged_sets);
    let classes = input.delegation.iter().flat_map(|delegation| [&delegation.gateway_class, &delegation.ingress_class]);
    let sets = objects.iter().filter(is_own_set).map(PackedObject::json);
    short_digest([gateway.json()].into_iter().chain(sets).chain(classes.chain(&transforms.of_sets).map(String::as_str)))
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
        listeners.retain(|listener| !merged_sets.iter().any(|set| is_from_set(Listener(listener).name(), set)));
    }
    PackedObject::of(&gateway)
}

/// Whether a listener with this name among all the gateway's listeners comes from this ListenerSet.
pub(crate) fn is_from_set(listener: &str, set: &Key) -> bool {
    listener.ends_with(&names::set_listener(set, ""))
}
