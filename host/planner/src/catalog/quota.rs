//! Checks each tenant's objects against its quota on their way into the catalog.

use std::collections::BTreeMap;

use pilotage_crds::{Kind, ObjectId};
use pilotage_model::{ManifestExt, Meta};
use serde_json::Value;

use super::Catalog;
use super::changes::Change;
use crate::problem::{Problem, ProblemExt};
use crate::quota;
use crate::quota::{Entry, Stub};
use crate::registration::Registration;
use crate::stored::Stored;

impl Catalog {
    /// Adds or replaces an object, or removes it if `object` is `None`. Kinds that affect no decision are ignored.
    pub fn set(&mut self, id: &ObjectId, object: Option<&Value>) -> Change {
        let mut change = Change::default();
        if !self.is_charged(id) {
            self.put(id, object, &mut change);
            return change;
        }
        let counted = object.filter(|object| id.kind != Kind::Secret || Registration::is_cluster(object));
        let counted = counted.map(|object| {
            let meta = Meta::of(object);
            (quota::charge(id.kind, &meta, object.spec()), meta, object)
        });
        let entry = counted.as_ref().and_then(|(charge, meta, object)| {
            Some((meta.created, object.status(), Entry { bytes: (*charge)?, stub: Stub::of(object.spec()) }))
        });
        let changed = self.ledger.set(id, entry, self.settings.max_tenant_bytes);
        self.unread.remove(id);
        let refused = counted.filter(|(charge, ..)| charge.is_none() || self.ledger.refused(id).is_some());
        let stub = refused.map(|(charge, meta, object)| {
            let why = quota::describe(charge, &self.settings);
            Stub::of(object.spec()).object(id, &meta, object.status(), why, &self.settings)
        });
        self.put_or_refuse(id, stub.as_ref().or(object), &mut change);
        for other in changed {
            if let Some(stub) = self.stub_of_stored(&other) {
                self.unread.remove(&other);
                self.put_or_refuse(&other, Some(&stub), &mut change);
            } else {
                change.object(other.kind, &other.key);
                self.unread.insert(other);
            }
        }
        change
    }

    /// Whether an object fits its quota again. Only its stub was kept, so the caller has to [set](Self::set) it once
    /// more.
    pub fn is_unread(&self, id: &ObjectId) -> bool {
        self.unread.contains(id)
    }

    /// Why each object that is over its quota is refused.
    pub fn over_quota(&self) -> &BTreeMap<ObjectId, Problem> {
        &self.over_quota
    }

    /// Why this object, which is not stored yet, would take its tenant over the quota.
    pub fn would_exceed_quota(&self, id: &ObjectId, object: &Value) -> Option<Problem> {
        let charge = quota::charge(id.kind, &Meta::of(object), object.spec());
        let exceeds = charge.is_none_or(|bytes| self.ledger.would_exceed(id, bytes, self.settings.max_tenant_bytes));
        (self.is_charged(id) && exceeds).then(|| id.error("", quota::describe(charge, &self.settings)))
    }

    fn is_charged(&self, id: &ObjectId) -> bool {
        quota::is_charged(id.kind, &self.settings) && !self.settings.is_admin_namespace(&id.key.namespace)
    }

    fn put_or_refuse(&mut self, id: &ObjectId, object: Option<&Value>, change: &mut Change) {
        self.over_quota.remove(id);
        self.over_quota.extend(object.and_then(|object| quota::refusal(id, object)).map(|why| (id.clone(), why)));
        self.put(id, object, change);
    }

    /// Builds the stub of a stored object that another object has pushed over the quota.
    fn stub_of_stored(&self, id: &ObjectId) -> Option<Value> {
        fn parts<T>(stored: Option<&Stored<T>>) -> Option<(&Meta, &Value)> {
            stored.map(|stored| (&stored.meta, &stored.status))
        }
        let (stub, key) = (self.ledger.refused(id)?, &id.key);
        let stored = match id.kind {
            Kind::Gateway => parts(self.gateways.get(key)),
            Kind::ListenerSet => parts(self.sets.by_key.get(key)),
            Kind::Plugin => parts(self.plugins.get(key)),
            kind if kind.is_route() => parts(self.routes.by_id.get(id)),
            Kind::ManagedZone => parts(self.dns.zones.get(key).or(self.dns.foreign.get(key))),
            _ => parts(self.policies.by_id.get(id)).or(parts(self.attached().get(id))),
        };
        let uid = match self.registrations().get(key) {
            Some(registration) if id.kind == Kind::Secret => registration.uid.clone(),
            _ => String::new(),
        };
        let bare = Meta { uid, ..Meta::default() };
        let (meta, status) = stored.unwrap_or((&bare, &Value::Null));
        Some(stub.object(id, meta, status, quota::describe(Some(0), &self.settings), &self.settings))
    }
}
