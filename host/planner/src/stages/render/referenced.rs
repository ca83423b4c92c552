//! The objects that a Gateway or a ListenerSet refers to, and that go to a cluster with it: TLS Secrets, CA ConfigMaps,
//! and the ReferenceGrants that they need.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pilotage_crds::names::{self, GATEWAY_GROUP};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_model::{DataReference, GatewaySpec, ManifestExt, ReferenceRole};
use serde_json::{Value, json};

use super::built_in::new_object;
use super::extras::ExtraObjects;
use super::rendered::SecretCopy;
use super::transform::TransformChain;
use crate::class::Parameters;
use crate::gateway::{Gateway, Resolver};
use crate::hold::Blocker;
use crate::object_data::{CA_CERTIFICATE, ObjectData, TLS_SECRET};
use crate::problem::{Problem, ProblemExt};

/// The most objects that one ReferenceGrant can name.
const MAX_GRANTED: usize = 16;

pub(super) struct ReferencedObjects<'a> {
    gateway: &'a Gateway,
    parameters: &'a Parameters,
    resolver: Resolver<'a>,
    /// The objects that the original on the hub names, each with the hostnames of the listeners that use it.
    named: BTreeMap<ObjectId, BTreeSet<Option<&'a str>>>,
}

/// The hostname of the listener that has this reference.
fn hostname<'a>(spec: GatewaySpec<'a>, reference: &DataReference) -> Option<&'a str> {
    match reference.role {
        ReferenceRole::Listener(index) => spec.listener(index).hostname(),
        ReferenceRole::Backend | ReferenceRole::ClientCa(_) => None,
    }
}

impl<'a> ReferencedObjects<'a> {
    pub(super) fn new(gateway: &'a Gateway, parameters: &'a Parameters, resolver: Resolver<'a>) -> Self {
        let mut named: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for reference in gateway.references() {
            named.entry(reference.target.clone()).or_default().insert(hostname(gateway.spec(), &reference));
        }
        Self { gateway, parameters, resolver, named }
    }

    /// Refuses a transformed object that names a Secret or a ConfigMap which the original was not permitted to name.
    pub(super) fn check_permitted(&self, object: &Value) -> Result<(), String> {
        let beyond = |reference: &DataReference| {
            !self.named.contains_key(&reference.target) && !self.resolver.permits(&reference.target)
        };
        match self.references(object).into_iter().find(beyond) {
            Some(reference) => Err(format!(
                "{} names {}, which no ReferenceGrant opens to the {}'s namespace",
                reference.field(),
                reference.target,
                self.gateway.id.kind,
            )),
            None => Ok(()),
        }
    }

    /// Rewrites the references in `object` to the cluster's namespaces, and renders the objects that they name.
    pub(super) fn render(
        &self,
        object: &mut Value,
        chain: &mut TransformChain<'_, '_>,
    ) -> Result<ExtraObjects, Blocker> {
        let gathered = self.gather(object, chain.warnings());
        let mut extras = ExtraObjects::default();
        for (id, data) in &gathered {
            let key = self.downstream(&id.key);
            let copy = if id.kind == Kind::Secret {
                extras.secrets.push(SecretCopy::new(id.key.clone(), data.clone(), TLS_SECRET));
                new_object(id.kind, key, json!({"type": TLS_SECRET}))
            } else {
                let fields = json!({"data": {CA_CERTIFICATE: data.ca_bundle().unwrap_or_default()}});
                chain.run(id.kind, new_object(id.kind, key, fields), |_| Ok(()))?
            };
            extras.add(copy, &id.key);
        }
        self.add_grants(gathered.keys(), &mut extras);
        Ok(extras)
    }

    fn gather(&self, object: &mut Value, warnings: &mut BTreeSet<Problem>) -> BTreeMap<ObjectId, Arc<ObjectData>> {
        let mut gathered = BTreeMap::new();
        for reference in self.references(object) {
            if !self.resolver.permits(&reference.target) {
                continue;
            }
            if let Some(namespace) = object.pointer_mut(&format!("{}/namespace", reference.pointer)) {
                *namespace = json!(self.parameters.namespace(&reference.target.key.namespace));
            }
            let hostnames = self.named.get(&reference.target);
            if reference.target.kind == Kind::Secret
                && hostnames.is_some_and(|all| !all.contains(&hostname(GatewaySpec::of(object), &reference)))
            {
                let message =
                    format!("{} is not sent for a listener whose hostname a transform has changed", reference.target);
                warnings.insert(self.gateway.id.warning("spec.listeners", message));
                continue;
            }
            if let (None, Err(fault)) = (hostnames, self.resolver.resolve(&reference)) {
                warnings.insert(self.gateway.id.warning("", format!("after its transforms, {}", fault.message)));
            }
            if let Ok(data) = self.resolver.find(&reference)
                && data.is_deliverable_as(reference.target.kind)
            {
                gathered.insert(reference.target, data);
            }
        }
        gathered
    }

    /// Maps the key of an object on the hub to its key in the cluster.
    fn downstream(&self, source: &Key) -> Key {
        Key::new(self.parameters.namespace(&source.namespace), &source.name)
    }

    /// Builds the ReferenceGrants that permit these references in the cluster.
    ///
    /// Gateways share one grant for each referenced object. A ListenerSet has grants of its own that cover many objects
    /// each, because a thousand grants would not fit in a Delivery.
    fn add_grants<'b>(&self, sources: impl Iterator<Item = &'b ObjectId>, extras: &mut ExtraObjects) {
        let (user, from) = (&self.gateway.id, self.parameters.namespace(self.resolver.namespace));
        let mut by_namespace: BTreeMap<String, Vec<&ObjectId>> = BTreeMap::new();
        for source in sources {
            by_namespace.entry(self.downstream(&source.key).namespace).or_default().push(source);
        }
        by_namespace.remove(&from);
        let is_set = user.kind == Kind::ListenerSet;

        for (namespace, sources) in &by_namespace {
            for (position, sources) in sources.chunks(if is_set { MAX_GRANTED } else { 1 }).enumerate() {
                let (name, origin) = match sources {
                    [source] if !is_set => (names::digest([&from, source.kind.name(), &source.key.name]), &source.key),
                    _ => (names::digest([user.to_string(), position.to_string()]), &user.key),
                };
                let to = sources
                    .iter()
                    .map(|source| json!({"group": "", "kind": source.kind.name(), "name": source.key.name}));
                let spec = json!({
                    "from": [{"group": GATEWAY_GROUP, "kind": user.kind.name(), "namespace": from}],
                    "to": to.collect::<Value>(),
                });
                let key = Key::new(namespace, format!("pilotage-{name}"));
                extras.add(new_object(Kind::ReferenceGrant, key, json!({"spec": spec})), origin);
            }
        }
    }

    /// The references in a transformed object, in the hub's terms. A transform sees the object in the cluster's
    /// namespace, so a reference to that namespace means the tenant's own.
    fn references(&self, object: &Value) -> Vec<DataReference> {
        let own = self.resolver.namespace;
        let mut references = GatewaySpec::of(object).references(own);
        for reference in &mut references {
            if object.namespace() == reference.target.key.namespace && !self.named.contains_key(&reference.target) {
                own.clone_into(&mut reference.target.key.namespace);
            }
        }
        references
    }
}
