//! The spec of a Gateway or a ListenerSet, and the Secrets and ConfigMaps that it names.

use pilotage_crds::{Key, Kind, ObjectId};
use serde_json::Value;

use crate::json::items;
use crate::listener::{AllowedNamespaces, Listener};
use crate::manifest::ManifestExt;
use crate::reference::ObjectRef;

/// A view of the spec of a Gateway or a ListenerSet. The fields that only the other kind has read as absent.
#[derive(Clone, Copy, Debug)]
pub struct GatewaySpec<'a>(&'a Value);

impl<'a> GatewaySpec<'a> {
    /// Views the spec of a whole object.
    pub fn of(object: &'a Value) -> Self {
        Self(object.spec())
    }

    /// The list `spec.listeners` of a whole object, for editing.
    pub fn listeners_mut(object: &mut Value) -> Option<&mut Vec<Value>> {
        object.pointer_mut("/spec/listeners")?.as_array_mut()
    }

    /// The name of the GatewayClass.
    pub fn class_name(self) -> Option<&'a str> {
        self.0["gatewayClassName"].as_str()
    }

    /// The listeners, in order.
    pub fn listeners(self) -> impl ExactSizeIterator<Item = Listener<'a>> + Clone + use<'a> {
        items(&self.0["listeners"]).iter().map(Listener)
    }

    /// The listener at this index. Past the end, every field of the result reads as absent.
    pub fn listener(self, index: usize) -> Listener<'a> {
        Listener(&self.0["listeners"][index])
    }

    /// The Gateway that a ListenerSet asks to join.
    pub fn parent_ref(self) -> ObjectRef<'a> {
        ObjectRef(&self.0["parentRef"])
    }

    /// Whether the Gateway has the field `allowedListeners` at all, which older CRDs lack.
    pub fn has_allowed_listeners(self) -> bool {
        !self.0["allowedListeners"].is_null()
    }

    /// The namespaces whose ListenerSets may join.
    pub fn listener_set_namespaces(self) -> AllowedNamespaces<'a> {
        AllowedNamespaces::of(&self.0["allowedListeners"]["namespaces"], AllowedNamespaces::None)
    }

    /// The type and the value of each requested address.
    pub fn addresses(self) -> impl Iterator<Item = (Option<&'a str>, Option<&'a str>)> {
        items(&self.0["addresses"]).iter().map(|address| (address["type"].as_str(), address["value"].as_str()))
    }

    /// The `infrastructure`, with the labels and annotations for the data plane's own objects.
    pub fn infrastructure(self) -> &'a Value {
        &self.0["infrastructure"]
    }

    /// The client certificate that the gateway shows to backends.
    pub fn backend_certificate_ref(self) -> Option<ObjectRef<'a>> {
        self.0["tls"]["backend"].get("clientCertificateRef").map(ObjectRef)
    }

    fn frontend_tls(self) -> &'a Value {
        &self.0["tls"]["frontend"]
    }

    /// Whether the Gateway has settings for validating clients' certificates.
    pub fn has_frontend_tls(self) -> bool {
        !self.frontend_tls().is_null()
    }

    /// Whether this port has its own settings for validating clients' certificates, in place of the default ones.
    pub fn has_frontend_tls_for(self, port: Option<u64>) -> bool {
        items(&self.frontend_tls()["perPort"]).iter().any(|entry| entry["port"].as_u64() == port)
    }

    /// The CAs for clients' certificates: the default ones, then those of each port. Each comes with its port and with
    /// its place in the object, as a JSON Pointer.
    pub fn client_ca_refs(self) -> Vec<(Option<u64>, String, ObjectRef<'a>)> {
        let mut found = Vec::new();
        let mut add = |port: Option<u64>, path: &str, tls: &'a Value| {
            for (index, reference) in ObjectRef::list(&tls["validation"]["caCertificateRefs"]).enumerate() {
                found.push((
                    port,
                    format!("/spec/tls/frontend/{path}/validation/caCertificateRefs/{index}"),
                    reference,
                ));
            }
        };
        add(None, "default", &self.frontend_tls()["default"]);
        for (index, entry) in items(&self.frontend_tls()["perPort"]).iter().enumerate() {
            add(entry["port"].as_u64(), &format!("perPort/{index}/tls"), &entry["tls"]);
        }
        found
    }

    /// Every Secret and ConfigMap that the spec uses, when it belongs to an object in `namespace`.
    pub fn references(self, namespace: &str) -> Vec<DataReference> {
        let mut found = Vec::new();
        let mut add = |role: ReferenceRole, pointer: String, reference: ObjectRef<'_>| {
            found.extend(reference.key(namespace).map(|key| DataReference::new(role, pointer, reference, key)));
        };
        for (index, listener) in self.listeners().enumerate().filter(|(_, listener)| listener.terminates_tls()) {
            for (position, reference) in listener.certificate_refs().enumerate() {
                let pointer = format!("/spec/listeners/{index}/tls/certificateRefs/{position}");
                add(ReferenceRole::Listener(index), pointer, reference);
            }
        }
        if let Some(reference) = self.backend_certificate_ref() {
            add(ReferenceRole::Backend, "/spec/tls/backend/clientCertificateRef".into(), reference);
        }
        for (port, pointer, reference) in self.client_ca_refs() {
            add(ReferenceRole::ClientCa(port), pointer, reference);
        }
        found
    }
}

/// What a [`DataReference`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReferenceRole {
    /// A certificate of the listener with this index.
    Listener(usize),
    /// The client certificate for backends.
    Backend,
    /// A CA for clients' certificates, on one port or by default.
    ClientCa(Option<u64>),
}

/// A reference from a Gateway or a ListenerSet to a Secret or a ConfigMap.
#[derive(Clone, Debug)]
pub struct DataReference {
    /// What the referenced object is for.
    pub role: ReferenceRole,
    /// Where the reference is in its object, as a JSON Pointer.
    pub pointer: String,
    /// The referenced object, with the kind that the role needs.
    pub target: ObjectId,
    /// The kind that the reference names instead, if it names another.
    pub wrong_kind: Option<String>,
}

impl DataReference {
    fn new(role: ReferenceRole, pointer: String, reference: ObjectRef<'_>, key: Key) -> Self {
        let kind = if matches!(role, ReferenceRole::ClientCa(_)) { Kind::ConfigMap } else { Kind::Secret };
        let wrong_kind = match (reference.group().unwrap_or_default(), reference.kind().unwrap_or_default()) {
            ("", named) if named == kind.name() => None,
            ("", named) => Some(named.to_owned()),
            (group, named) => Some(format!("{named}.{group}")),
        };
        Self { role, pointer, target: ObjectId::new(kind, key), wrong_kind }
    }

    /// Where the reference is, as messages write it: `spec.listeners[0].tls.certificateRefs[0]`.
    pub fn field(&self) -> String {
        crate::reference::field_of(&self.pointer)
    }
}
