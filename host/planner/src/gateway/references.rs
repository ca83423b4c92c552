//! Resolves the Secrets and ConfigMaps that a Gateway or a ListenerSet names, as far as ReferenceGrants permit.

use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::text::quote;
use pilotage_model::{DataReference, ManifestExt, ReferenceRole, ReferencesExt};
use serde_json::{Value, json};

use crate::object_data::{Lookup, ObjectData};
use crate::problem::FieldError;

/// Permits the objects of one kind and namespace to name objects in another namespace.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Grant {
    pub(crate) from_kind: Kind,
    pub(crate) from: String,
    group: String,
    kind: String,
    pub(crate) namespace: String,
    /// The one object that may be named, or `None` for all of that kind.
    name: Option<String>,
}

impl Grant {
    /// Reads the parts of a ReferenceGrant that concern Gateways, ListenerSets and routes.
    pub(crate) fn all_of(object: &Value) -> Vec<Self> {
        let mut grants = Vec::new();
        for from in object.granted_from() {
            let from_kind = from.kind_among(&[Kind::Gateway, Kind::ListenerSet, Kind::HTTPRoute, Kind::GRPCRoute]);
            let Some((from_kind, from)) = from_kind.zip(from.namespace()) else { continue };
            for to in object.granted_to() {
                let Some(group) = to.group() else { continue };
                grants.push(Self {
                    from_kind,
                    from: from.to_owned(),
                    group: group.to_owned(),
                    kind: to.kind().unwrap_or_default().to_owned(),
                    namespace: object.namespace().to_owned(),
                    // A name that is not a string must match nothing, and not everything.
                    name: (!to.0["name"].is_null()).then(|| to.name().unwrap_or_default().to_owned()),
                });
            }
        }
        grants
    }

    /// A grant that the planner itself makes, which permits `user` to name one object.
    pub(crate) fn of_one(user: &ObjectId, target: &ObjectId) -> Self {
        Self {
            from_kind: user.kind,
            from: user.key.namespace.clone(),
            group: target.kind.group().to_owned(),
            kind: target.kind.name().to_owned(),
            namespace: target.key.namespace.clone(),
            name: Some(target.key.name.clone()),
        }
    }

    /// Whether the grant covers the object of this group and kind with this key.
    pub(crate) fn opens(&self, group: &str, kind: &str, key: &Key) -> bool {
        (&*self.group, &*self.kind, &self.namespace) == (group, kind, &key.namespace)
            && self.name.as_ref().is_none_or(|name| *name == key.name)
    }

    /// Whether the grant is for objects such as `user`.
    pub(crate) fn is_for(&self, user: &ObjectId) -> bool {
        self.from_kind == user.kind && self.from == user.key.namespace
    }

    /// A ReferenceGrant that has just this grant, with its namespaces mapped by `namespace`. The name is `prefix` and a
    /// digest of the spec.
    pub(crate) fn manifest(&self, prefix: &str, namespace: impl Fn(&str) -> String) -> Value {
        let from =
            json!({"group": self.from_kind.group(), "kind": self.from_kind.name(), "namespace": namespace(&self.from)});
        let mut to = json!({"group": self.group, "kind": self.kind});
        json_patch::merge(&mut to, &json!({"name": self.name}));
        let spec = json!({"from": [from], "to": [to]});
        let key = Key::new(namespace(&self.namespace), format!("{prefix}{}", names::digest([spec.to_string()])));
        ObjectId::new(Kind::ReferenceGrant, key).manifest_with(json!({"spec": spec}))
    }

    /// Identifies the grant within its namespace on the hub, whichever namespaces its copies are in.
    pub(crate) fn source(&self) -> Key {
        let parts =
            [self.from_kind.name(), &self.from, &self.group, &self.kind].into_iter().chain(self.name.as_deref());
        Key::new(&self.namespace, names::digest(parts))
    }
}

/// Resolves the references of one Gateway or ListenerSet.
#[derive(Clone, Copy)]
pub(crate) struct Resolver<'a> {
    kind: Kind,
    pub(crate) namespace: &'a str,
    grants: &'a [Grant],
    lookup: &'a Lookup<'a>,
}

impl<'a> Resolver<'a> {
    /// `grants` are those that apply to `user`.
    pub(crate) fn new(user: &'a ObjectId, grants: &'a [Grant], lookup: &'a Lookup<'a>) -> Self {
        Self { kind: user.kind, namespace: &user.key.namespace, grants, lookup }
    }

    pub(crate) fn permits(&self, target: &ObjectId) -> bool {
        target.key.namespace == self.namespace
            || self.grants.iter().any(|grant| grant.opens(target.kind.group(), target.kind.name(), &target.key))
    }

    /// Finds the object that a reference names. The permission is checked before the look-up, so that an error never
    /// reveals whether another tenant's object exists.
    pub(crate) fn find(&self, reference: &DataReference) -> Result<Arc<ObjectData>, FieldError> {
        let ObjectId { kind, key } = &reference.target;
        if let Some(named) = &reference.wrong_kind {
            return Err(invalid_reference(reference, format!("must name a {kind}, not a {}", quote(named))));
        }
        if !self.permits(&reference.target) {
            let message = format!(
                "the {kind} {key} is in another namespace; add a ReferenceGrant there for {}s from {}",
                self.kind, self.namespace
            );
            return Err(FieldError::new(FieldError::REF_NOT_PERMITTED, reference.field(), message));
        }
        let data = (self.lookup)(&reference.target);
        data.ok_or_else(|| invalid_reference(reference, format!("the {kind} {key} does not exist")))
    }

    /// Like [`Self::find`], and also checks that the object has the key pair or the CA that the reference is for.
    pub(crate) fn resolve(&self, reference: &DataReference) -> Result<Arc<ObjectData>, FieldError> {
        let data = self.find(reference)?;
        let defect = match reference.role {
            ReferenceRole::ClientCa(_) => data.ca_bundle().err(),
            ReferenceRole::Listener(_) | ReferenceRole::Backend => data.certificate().err().map(str::to_owned),
        };
        let ObjectId { kind, key } = &reference.target;
        match defect {
            Some(why) => Err(invalid_reference(reference, format!("the {kind} {key} cannot be used: {why}"))),
            None => Ok(data),
        }
    }
}

fn invalid_reference(reference: &DataReference, message: String) -> FieldError {
    let reason = match reference.role {
        ReferenceRole::Listener(_) => "InvalidCertificateRef",
        ReferenceRole::Backend => "InvalidClientCertificateRef",
        ReferenceRole::ClientCa(_) if reference.wrong_kind.is_some() => "InvalidCACertificateKind",
        ReferenceRole::ClientCa(_) => "InvalidCACertificateRef",
    };
    FieldError::new(reason, reference.field(), message)
}
