//! The Secrets and ConfigMaps that a Gateway names, and whether it may have them.

use std::sync::Arc;

use pilotage_crds::names::GATEWAY_GROUP;
use pilotage_crds::{Key, Kind, ObjectId};
use serde_json::Value;

use crate::meta::items;
use crate::source::{Lookup, Source};
use crate::text::quote;

/// Why part of a Gateway cannot work, in Gateway API's words and in ours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) reason: &'static str,
    pub(crate) field: String,
    pub(crate) message: String,
}

impl Fault {
    pub(crate) const REF_NOT_PERMITTED: &str = "RefNotPermitted";
    pub(crate) const HOSTNAME_NOT_PERMITTED: &str = "HostnameNotPermitted";

    pub(crate) fn new(reason: &'static str, field: impl Into<String>, message: impl Into<String>) -> Self {
        Self { reason, field: field.into(), message: message.into() }
    }
}

/// What a reference is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A certificate of the listener with this index.
    Listener(usize),
    /// The client certificate for backends.
    Backend,
    /// The CA for clients' certificates, on one port or by default.
    ClientCa(Option<u64>),
}

/// One reference in a Gateway.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub(crate) role: Role,
    /// Where it is in the Gateway, as a JSON Pointer.
    pub(crate) pointer: String,
    pub(crate) target: ObjectId,
    /// The group and kind that it names, if they are not those that its role needs.
    wrong_kind: Option<String>,
}

impl Reference {
    pub(crate) fn field(&self) -> String {
        let parts = self.pointer.split('/').skip(2);
        parts.fold("spec".to_owned(), |path, part| match part.parse::<usize>() {
            Ok(index) => format!("{path}[{index}]"),
            Err(_) => format!("{path}.{part}"),
        })
    }

    pub(crate) fn is_well_formed(&self) -> bool {
        self.wrong_kind.is_none()
    }

    /// A fault in the object that this names.
    pub(crate) fn invalid(&self, message: &str) -> Fault {
        let reason = match self.role {
            Role::Listener(_) => "InvalidCertificateRef",
            Role::Backend => "InvalidClientCertificateRef",
            Role::ClientCa(_) if self.wrong_kind.is_some() => "InvalidCACertificateKind",
            Role::ClientCa(_) => "InvalidCACertificateRef",
        };
        Fault::new(reason, self.field(), message)
    }
}

/// Every reference in the spec of a Gateway in `namespace`.
pub(crate) fn references(spec: &Value, namespace: &str) -> Vec<Reference> {
    let mut found = Vec::new();
    let mut add = |role: Role, pointer: String, reference: &Value| {
        let field = |name: &str| reference[name].as_str();
        let Some(name) = field("name") else { return };
        let kind = if matches!(role, Role::ClientCa(_)) { Kind::ConfigMap } else { Kind::Secret };
        let wrong_kind = match (field("group").unwrap_or_default(), field("kind").unwrap_or_default()) {
            ("", named) if named == kind.name() => None,
            ("", named) => Some(named.to_owned()),
            (group, named) => Some(format!("{named}.{group}")),
        };
        let target = ObjectId::new(kind, Key::new(field("namespace").unwrap_or(namespace), name));
        found.push(Reference { role, pointer, target, wrong_kind });
    };
    for (index, listener) in items(&spec["listeners"]).iter().enumerate() {
        // Gateway API ignores the certificates of a listener that passes TLS through.
        if listener["tls"]["mode"] == "Terminate" {
            for (position, reference) in items(&listener["tls"]["certificateRefs"]).iter().enumerate() {
                add(
                    Role::Listener(index),
                    format!("/spec/listeners/{index}/tls/certificateRefs/{position}"),
                    reference,
                );
            }
        }
    }
    add(
        Role::Backend,
        "/spec/tls/backend/clientCertificateRef".into(),
        &spec["tls"]["backend"]["clientCertificateRef"],
    );
    let frontend = &spec["tls"]["frontend"];
    let per_port = items(&frontend["perPort"]).iter().enumerate();
    let per_port =
        per_port.map(|(index, entry)| (entry["port"].as_u64(), format!("perPort/{index}/tls"), &entry["tls"]));
    for (port, path, tls) in [(None, "default".to_owned(), &frontend["default"])].into_iter().chain(per_port) {
        for (position, reference) in items(&tls["validation"]["caCertificateRefs"]).iter().enumerate() {
            add(
                Role::ClientCa(port),
                format!("/spec/tls/frontend/{path}/validation/caCertificateRefs/{position}"),
                reference,
            );
        }
    }
    found
}

/// Leave for the Gateways, or the ListenerSets, of one namespace to name objects in another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grant {
    pub(crate) from_kind: Kind,
    pub(crate) from: String,
    kind: String,
    namespace: String,
    name: Option<String>,
}

impl Grant {
    /// What a ReferenceGrant allows Gateways and ListenerSets to do.
    pub(crate) fn all_of(object: &Value) -> Vec<Self> {
        let namespace = Key::of(object).namespace;
        let sources = items(&object["spec"]["from"]).iter();
        let sources = sources.filter(|from| from["group"] == GATEWAY_GROUP).filter_map(|from| {
            let kind = [Kind::Gateway, Kind::ListenerSet].into_iter().find(|kind| from["kind"] == kind.name())?;
            Some((kind, from["namespace"].as_str()?))
        });
        let mut grants = Vec::new();
        for (from_kind, from) in sources {
            for to in items(&object["spec"]["to"]).iter().filter(|to| to["group"] == "") {
                grants.push(Self {
                    from_kind,
                    from: from.to_owned(),
                    kind: to["kind"].as_str().unwrap_or_default().to_owned(),
                    namespace: namespace.clone(),
                    // A name that is no string must match nothing rather than everything.
                    name: (!to["name"].is_null()).then(|| to["name"].as_str().unwrap_or_default().to_owned()),
                });
            }
        }
        grants
    }

    /// Leave that the planner itself gives `user` to name one object.
    pub(crate) fn of_one(user: &ObjectId, target: &ObjectId) -> Self {
        Self {
            from_kind: user.kind,
            from: user.key.namespace.clone(),
            kind: target.kind.name().to_owned(),
            namespace: target.key.namespace.clone(),
            name: Some(target.key.name.clone()),
        }
    }
}

/// Resolves the references of a Gateway, or a ListenerSet, in one namespace.
#[derive(Clone, Copy)]
pub(crate) struct Resolver<'a> {
    pub(crate) kind: Kind,
    pub(crate) namespace: &'a str,
    /// The grants to that namespace.
    pub(crate) grants: &'a [Grant],
    pub(crate) lookup: &'a Lookup<'a>,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(user: &'a ObjectId, grants: &'a [Grant], lookup: &'a Lookup<'a>) -> Self {
        Self { kind: user.kind, namespace: &user.key.namespace, grants, lookup }
    }

    pub(crate) fn permits(&self, target: &ObjectId) -> bool {
        target.key.namespace == self.namespace
            || self.grants.iter().any(|grant| {
                grant.namespace == target.key.namespace
                    && grant.kind == target.kind.name()
                    && grant.name.as_ref().is_none_or(|name| *name == target.key.name)
            })
    }

    /// The object that a reference names. Nothing is looked up without leave, so a fault never
    /// tells whether another tenant's object exists.
    pub(crate) fn find(&self, reference: &Reference) -> Result<Arc<Source>, Fault> {
        let ObjectId { kind, key } = &reference.target;
        if let Some(named) = &reference.wrong_kind {
            return Err(reference.invalid(&format!("must name a {kind}, not a {}", quote(named))));
        }
        if !self.permits(&reference.target) {
            let message = format!(
                "the {kind} {key} is in another namespace; add a ReferenceGrant there for {}s from {}",
                self.kind, self.namespace
            );
            return Err(Fault::new(Fault::REF_NOT_PERMITTED, reference.field(), message));
        }
        (self.lookup)(&reference.target).ok_or_else(|| reference.invalid(&format!("the {kind} {key} does not exist")))
    }

    /// The object that a reference names, if it also holds what the reference is for.
    pub(crate) fn resolve(&self, reference: &Reference) -> Result<Arc<Source>, Fault> {
        let source = self.find(reference)?;
        let checked = match reference.role {
            Role::ClientCa(_) => source.ca_bundle().map(drop),
            Role::Listener(_) | Role::Backend => source.dns_names().map(drop).map_err(str::to_owned),
        };
        let ObjectId { kind, key } = &reference.target;
        checked.map_err(|why| reference.invalid(&format!("the {kind} {key} cannot be used: {why}")))?;
        Ok(source)
    }
}
