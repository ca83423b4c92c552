//! The Secrets and ConfigMaps that an object names, or that a grant opens.

use std::collections::BTreeSet;

use pilotage_crds::{Key, Kind, ObjectId};
use serde_json::Value;

/// The items of a list; none if it is absent.
pub(crate) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The Secret or ConfigMap that a reference in an object of `namespace` leads to.
pub(crate) fn target(reference: &Value, namespace: &str) -> Option<ObjectId> {
    let kind = if reference["kind"] == "ConfigMap" { Kind::ConfigMap } else { Kind::Secret };
    let key = Key::new(reference["namespace"].as_str().unwrap_or(namespace), reference["name"].as_str()?);
    Some(ObjectId::new(kind, key))
}

/// The objects that a delivered ReferenceGrant opens.
pub(crate) fn opened_by(grant: &Value) -> impl Iterator<Item = ObjectId> {
    let namespace = grant["metadata"]["namespace"].as_str().unwrap_or_default();
    items(&grant["spec"]["to"]).iter().filter_map(move |to| target(to, namespace))
}

/// The Secrets and ConfigMaps that a Gateway, a ListenerSet or a Limitador refers to.
pub(crate) fn named_by(object: &Value) -> BTreeSet<ObjectId> {
    let (spec, own) = (&object["spec"], object["metadata"]["namespace"].as_str().unwrap_or_default());
    let frontend = &spec["tls"]["frontend"];
    let per_port = items(&frontend["perPort"]).iter().map(|port| &port["tls"]);
    let authorities =
        per_port.chain([&frontend["default"]]).flat_map(|tls| items(&tls["validation"]["caCertificateRefs"]));
    let keys = items(&spec["listeners"]).iter().flat_map(|listener| items(&listener["tls"]["certificateRefs"]));
    let others = [&spec["tls"]["backend"]["clientCertificateRef"], &spec["storage"]["redis"]["configSecretRef"]];
    keys.chain(authorities).chain(others).filter_map(|reference| target(reference, own)).collect()
}
