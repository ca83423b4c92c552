//! The objects that a Delivery has besides its Gateway.

use std::collections::HashSet;

use pilotage_crds::{Key, Kind, ObjectId, PackedObject};
use pilotage_model::{GatewaySpec, ManifestExt, ObjectRef, ReferencesExt};
use serde_json::Value;

use super::built_in::mark;
use super::rendered::{RenderedDelivery, SecretCopy};

#[derive(Clone, Default)]
pub(super) struct ExtraObjects {
    pub(super) objects: Vec<PackedObject>,
    pub(super) secrets: Vec<SecretCopy>,
    /// See [`RenderedDelivery::old_copies`].
    pub(super) old_copies: Vec<ObjectId>,
}

impl ExtraObjects {
    /// Adds a copy of the hub's object `source`.
    pub(super) fn add(&mut self, object: Value, source: &Key) {
        self.objects.push(PackedObject::of(&mark(object, source)));
    }

    /// Takes a set or a policy from a cluster's last Delivery, with its Secrets and its grants.
    pub(super) fn old_copy(id: &ObjectId, last: Option<&RenderedDelivery>) -> Self {
        let mut extras = Self { old_copies: vec![id.clone()], ..Self::default() };
        let Some(last) = last else { return extras };
        let Some(copy) = last.copy_of(id).map(PackedObject::unpack) else { return extras };
        let references = GatewaySpec::of(&copy).references(copy.namespace());
        for object in &last.objects {
            let is_referenced = id.kind == Kind::ListenerSet
                && references.iter().any(|reference| Some(&reference.target) == object.id());
            let is_its_grant = object.is(Kind::ReferenceGrant)
                && object.source() == Some(&id.key)
                && object.unpack().granted_from().next().and_then(ObjectRef::kind) == Some(id.kind.name());
            if is_referenced {
                extras
                    .secrets
                    .extend(last.secrets.iter().filter(|secret| Some(&secret.key) == object.source()).cloned());
            }
            if is_referenced || is_its_grant || object.is_copy_of(id) {
                extras.objects.push(object.clone());
            }
        }
        extras
    }

    /// Appends other objects. A Secret that several sets or the Gateway share is kept only once.
    pub(super) fn join(mut self, others: impl IntoIterator<Item = Self>) -> Self {
        let has_any = |other: &Self| !other.objects.is_empty() || !other.old_copies.is_empty();
        let mut others = others.into_iter().filter(has_any).peekable();
        if others.peek().is_none() {
            return self;
        }
        let identity = |object: &PackedObject| (object.id().cloned(), object.source().cloned());
        let mut seen_objects: HashSet<_> = self.objects.iter().map(identity).collect();
        let mut seen_secrets: HashSet<_> = self.secrets.iter().map(|secret| secret.key.clone()).collect();
        for other in others {
            self.objects.extend(other.objects.into_iter().filter(|object| seen_objects.insert(identity(object))));
            self.secrets.extend(other.secrets.into_iter().filter(|secret| seen_secrets.insert(secret.key.clone())));
            self.old_copies.extend(other.old_copies);
        }
        self
    }
}
