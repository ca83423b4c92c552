//! Finds the Secrets and ConfigMaps that an object refers to, and those that a ReferenceGrant permits.

use std::collections::BTreeSet;

use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_model::{GatewaySpec, ManifestExt, ObjectRef, ReferencesExt, RouteSpec};
use serde_json::Value;

/// Returns the Secret or the ConfigMap that a reference names, when it stands in an object of `own_namespace`.
pub(crate) fn resolve(reference: ObjectRef<'_>, own_namespace: &str) -> Option<ObjectId> {
    let kind = match reference.kind() {
        Some("ConfigMap") => Kind::ConfigMap,
        None | Some("Secret") => Kind::Secret,
        Some(_) => return None,
    };
    Some(ObjectId::new(kind, reference.key(own_namespace)?))
}

/// Returns the objects to which a delivered ReferenceGrant permits references.
pub(crate) fn granted_by(grant: &Value) -> impl Iterator<Item = ObjectId> {
    grant.granted_to().filter_map(|reference| resolve(reference, grant.namespace()))
}

/// Returns the Services without which some request to a route would fail.
pub(crate) fn needed_services(route: &Value) -> BTreeSet<Key> {
    let backends = RouteSpec::of(route).backends(route.namespace()).into_iter();
    backends.filter(|backend| backend.is_needed && backend.is_service()).map(|backend| backend.key).collect()
}

/// Returns the Gateways and ListenerSets that a route attaches to.
pub(crate) fn parents_of(route: &Value) -> impl Iterator<Item = ObjectId> {
    route.parent_refs().filter_map(|parent| parent.parent(route.namespace()))
}

/// Returns the Secrets and ConfigMaps that a Gateway, a ListenerSet or a Limitador refers to.
///
/// Unlike [`GatewaySpec::references`], this includes the certificates of listeners that do not terminate TLS.
pub(crate) fn referenced_by(object: &Value) -> BTreeSet<ObjectId> {
    let spec = GatewaySpec::of(object);
    let mut references: Vec<_> = spec.listeners().flat_map(|listener| listener.certificate_refs()).collect();
    references.extend(spec.client_ca_refs().into_iter().map(|(_, _, reference)| reference));
    references.extend(spec.backend_certificate_ref());
    references.extend(object.pointer("/spec/storage/redis/configSecretRef").map(ObjectRef));
    references.into_iter().filter_map(|reference| resolve(reference, object.namespace())).collect()
}
