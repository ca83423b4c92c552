//! Resolves the Secrets and ConfigMaps that a Gateway or a ListenerSet names, as far as ReferenceGrants permit.

use std::sync::Arc;

use pilotage_crds::{Kind, ObjectId};
use pilotage_model::text::quote;
use pilotage_model::{DataReference, ManifestExt, ReferenceRole, ReferencesExt};
use serde_json::Value;

use crate::object_data::{Lookup, ObjectData};
use crate::problem::FieldError;

/// Permits the Gateways, or the ListenerSets, of one namespace to name objects in another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grant {
    pub(crate) from_kind: Kind,
    pub(crate) from: String,
    kind: String,
    namespace: String,
    /// The one object that may be named, or `None` for all of that kind.
    name: Option<String>,
}

impl Grant {
    /// Reads the parts of a ReferenceGrant that concern Gateways and ListenerSets.
    pub(crate) fn all_of(object: &Value) -> Vec<Self> {
        let mut grants = Vec::new();
        for from in object.granted_from() {
            let from_kind = from.kind_among(&[Kind::Gateway, Kind::ListenerSet]);
            let Some((from_kind, from)) = from_kind.zip(from.namespace()) else { continue };
            for to in object.granted_to().filter(|to| to.group() == Some("")) {
                grants.push(Self {
                    from_kind,
                    from: from.to_owned(),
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
            kind: target.kind.name().to_owned(),
            namespace: target.key.namespace.clone(),
            name: Some(target.key.name.clone()),
        }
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
            || self.grants.iter().any(|grant| {
                grant.namespace == target.key.namespace
                    && grant.kind == target.kind.name()
                    && grant.name.as_ref().is_none_or(|name| *name == target.key.name)
            })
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
