//! What one cluster gets of a gateway.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_crds::{Delegation, DeliverySpec, Key, Kind, ObjectId, PackedObject, names};
use pilotage_model::hostname::{is_hostname, normalise};
use pilotage_model::{GatewaySpec, ManifestExt, ReferenceRole};

use super::routes::is_revoked;
use crate::fleet::Cluster;
use crate::gateway::{DeliveredListener, Resolver};
use crate::object_data::{OPAQUE_SECRET, ObjectData, TLS_SECRET};
use crate::stages::certificates::has_become_unfit;
use crate::stages::context::Context;
use crate::usage::delivery_bytes;

/// The entry of a Redis Secret that Limitador reads.
pub(super) const REDIS_URL: &str = "URL";

/// The contents of one Delivery, with the data of its Secrets. Many clusters can share one.
#[derive(Clone, Default, PartialEq)]
pub struct RenderedDelivery {
    /// The Gateway, followed by the objects that go with it. The Secrets among them have no data.
    pub objects: Vec<PackedObject>,
    /// The data of those Secrets.
    pub secrets: Vec<SecretCopy>,
    /// The generation of the Gateway that this was made from.
    pub generation: i64,
    /// The TransformPolicies that were applied, in order.
    pub transformed_by: Vec<String>,
    pub(crate) delegation: Option<Delegation>,
    /// The hash of the part that is rolled out in stages.
    pub(crate) revision: String,
    /// A digest of the shared transforms that were applied.
    pub(crate) shared_transforms: String,
    /// The sets of other namespaces whose listeners are in the Gateway.
    pub(crate) merged_sets: Vec<String>,
    /// A digest of the selectors by which the gateway's own listeners admit routes, or nothing if they have none.
    pub(crate) route_selectors: String,
    /// The names that this claims, on a shared cluster.
    pub(crate) names: Option<Vec<String>>,
    /// Whether the listeners must not use a Secret that someone else has created in the cluster.
    pub(crate) delivered_secrets_only: bool,
    /// The sets, routes and policies that could not be rendered, and whose copies come from the cluster's last Delivery.
    pub(crate) old_copies: Vec<ObjectId>,
    /// The listeners by hostname, parsed on first use. The empty key has those without a hostname.
    pub(super) listeners: OnceLock<BTreeMap<String, Vec<DeliveredListener>>>,
}

/// A Secret on the hub that a cluster needs.
#[derive(Clone)]
pub struct SecretCopy {
    /// The Secret's key on the hub.
    pub key: Key,
    /// The Secret's data.
    pub source: Arc<ObjectData>,
    /// The type of the copy: TLS for a key pair, or opaque for the address of a Redis.
    pub kind: &'static str,
    /// Whether the Secret was issued at the hub's request.
    pub(crate) is_issued: bool,
}

/// Two copies are equal only if their data is from the same reading of the Secret.
impl PartialEq for SecretCopy {
    fn eq(&self, other: &Self) -> bool {
        (&self.key, self.kind, self.is_issued) == (&other.key, other.kind, other.is_issued)
            && Arc::ptr_eq(&self.source, &other.source)
    }
}

impl SecretCopy {
    pub(super) fn new(key: Key, source: Arc<ObjectData>, kind: &'static str) -> Self {
        Self { key, is_issued: source.is_issued(), source, kind }
    }

    /// Whether there is anything to send. If not, a cluster keeps the copy that it has.
    pub fn has_data(&self) -> bool {
        !self.source.is_placeholder()
    }

    /// Whether the data may replace an earlier copy. A botched rotation must not take a working key away.
    pub fn is_valid(&self) -> bool {
        self.has_data() && (self.kind != TLS_SECRET || self.source.dns_names().is_ok())
    }

    /// The entries that go to the cluster, in base64. No other entry ever leaves the hub.
    pub fn data(&self) -> BTreeMap<&'static str, String> {
        if self.kind == TLS_SECRET {
            return self.source.tls_data();
        }
        self.source.get(REDIS_URL).map(|url| (REDIS_URL, STANDARD.encode(url))).into_iter().collect()
    }

    /// The hostnames that a data plane could serve with this key.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        let certificate = self.source.certificate().into_iter();
        let names = certificate.flat_map(|certificate| certificate.dns_names.iter().chain(&certificate.common_name));
        names.map(|name| normalise(name)).filter(|name| name.contains('.') && is_hostname(name))
    }
}

impl RenderedDelivery {
    /// Reads an earlier Delivery back, for this cluster. Its Secrets are looked up again, so that a held cluster's keys still
    /// rotate, and a key whose grant was revoked is still taken away.
    pub(crate) fn of_earlier(context: &Context<'_>, cluster: &Cluster, delivery: &DeliverySpec) -> Self {
        let mut last = Self {
            revision: delivery.revision.clone(),
            shared_transforms: delivery.shared_transforms.clone(),
            merged_sets: delivery.merged_sets.clone(),
            route_selectors: delivery.route_selectors.clone(),
            generation: delivery.gateway.generation,
            transformed_by: delivery.transformed_by.clone(),
            delegation: delivery.delegation.clone(),
            delivered_secrets_only: delivery.delivered_secrets_only,
            ..Self::default()
        };
        let secrets = KeptSecrets { context, cluster, users: LazyCell::new(|| listeners_by_secret(delivery)) };
        for object in &delivery.objects {
            if object.is(Kind::Secret)
                && let Some(key) = object.source()
            {
                let Some(secret) = secrets.current(object, key) else { continue };
                last.secrets.push(secret);
            }
            if !is_revoked(context, object) {
                last.objects.push(object.clone());
            }
        }
        last.withhold_secrets(|secret| has_become_unfit(&secret.key, &secret.source, context.observed));
        last
    }

    /// Reads a cluster's stored Delivery back.
    pub(crate) fn last_good(context: &Context<'_>, cluster: &Cluster) -> Option<Self> {
        Some(Self::of_earlier(context, cluster, context.observed.delivery(cluster)?))
    }

    /// Stops sending the data of these Secrets, so that the cluster keeps the copies that it has.
    pub(crate) fn withhold_secrets(&mut self, is_withheld: impl Fn(&SecretCopy) -> bool) {
        for secret in self.secrets.iter_mut().filter(|secret| is_withheld(secret)) {
            secret.source = Arc::new(ObjectData::lost());
        }
    }

    /// A copy with other objects and Secrets, which claims these names.
    pub(crate) fn with_contents(
        &self,
        objects: Vec<PackedObject>,
        secrets: Vec<SecretCopy>,
        names: Vec<String>,
    ) -> Self {
        Self {
            objects,
            secrets,
            names: Some(names),
            generation: self.generation,
            revision: self.revision.clone(),
            shared_transforms: self.shared_transforms.clone(),
            merged_sets: self.merged_sets.clone(),
            route_selectors: self.route_selectors.clone(),
            transformed_by: self.transformed_by.clone(),
            delegation: self.delegation.clone(),
            delivered_secrets_only: self.delivered_secrets_only,
            old_copies: self.old_copies.clone(),
            listeners: OnceLock::new(),
        }
    }

    /// The bytes that this counts for in the quotas on Deliveries.
    pub(crate) fn quota_bytes(&self) -> usize {
        let secrets: usize = self.secrets.iter().map(|secret| secret.source.bytes()).sum();
        delivery_bytes(&self.objects, self.names.as_ref()) + secrets
    }

    pub(crate) fn listeners(&self) -> impl Iterator<Item = &DeliveredListener> {
        self.by_host().values().flatten()
    }

    /// The distinct hostnames of the listeners. `None` stands for the listeners that have none.
    pub(crate) fn hosts(&self) -> impl Iterator<Item = Option<&str>> {
        self.by_host().keys().map(|host| (!host.is_empty()).then_some(host.as_str()))
    }

    pub(crate) fn listeners_of(&self, host: Option<&str>) -> &[DeliveredListener] {
        self.by_host().get(host.unwrap_or_default()).map_or(&[], Vec::as_slice)
    }

    /// The copy of one of the hub's objects.
    pub(crate) fn copy_of(&self, id: &ObjectId) -> Option<&PackedObject> {
        self.objects.iter().find(|object| object.is_copy_of(id))
    }

    fn by_host(&self) -> &BTreeMap<String, Vec<DeliveredListener>> {
        self.listeners.get_or_init(|| {
            let mut by_host: BTreeMap<String, Vec<DeliveredListener>> = BTreeMap::new();
            for (host, listener) in self.objects.iter().flat_map(DeliveredListener::all_in) {
                by_host.entry(host).or_default().push(listener);
            }
            by_host
        })
    }
}

/// Decides which Secrets of a stored Delivery its cluster may still have.
struct KeptSecrets<'a, F> {
    context: &'a Context<'a>,
    cluster: &'a Cluster,
    /// The names of the stored listeners that use each Secret. Few Deliveries need this, and it parses every listener.
    users: LazyCell<HashMap<ObjectId, Vec<String>>, F>,
}

impl<F: FnOnce() -> HashMap<ObjectId, Vec<String>>> KeptSecrets<'_, F> {
    /// The current data for a delivered copy of the hub's Secret `key`, if the cluster may still have it.
    fn current(&self, copy: &PackedObject, key: &Key) -> Option<SecretCopy> {
        let Context { inputs, all_grants, lookup, .. } = self.context;
        let id = ObjectId::new(Kind::Secret, key.clone());
        let is_redis = copy.unpack().secret_type() == Some(OPAQUE_SECRET);
        let is_permitted = if is_redis {
            id == self.context.redis_of(self.cluster)
        } else {
            Resolver::new(&inputs.gateway.id, all_grants, *lookup).permits(&id) || self.serves_allowed_set(copy, &id)
        };
        if !is_permitted {
            return None;
        }
        let data = lookup(&id).filter(|data| is_redis || data.has_key_pair())?;
        Some(SecretCopy::new(id.key, data, if is_redis { OPAQUE_SECRET } else { TLS_SECRET }))
    }

    /// Whether a stored listener uses this Secret, and comes from a set that is still allowed and may still name it.
    /// The set itself may have stopped naming the Secret, in the very edit that is being held.
    fn serves_allowed_set(&self, copy: &PackedObject, original: &ObjectId) -> bool {
        let Some(listeners) = copy.id().and_then(|id| self.users.get(id)) else { return false };
        self.context.inputs.sets.iter().filter(|candidate| candidate.is_allowed).any(|candidate| {
            let set = &candidate.set.object;
            Resolver::new(&set.id, &candidate.grants, self.context.lookup).permits(original)
                && listeners.iter().any(|name| names::is_from_set(name, set.key()))
        })
    }
}

fn listeners_by_secret(delivery: &DeliverySpec) -> HashMap<ObjectId, Vec<String>> {
    let mut users: HashMap<ObjectId, Vec<String>> = HashMap::new();
    for object in delivery.objects.iter().filter(|object| object.is(Kind::Gateway) || object.is(Kind::ListenerSet)) {
        let object = object.unpack();
        let listeners = DeliveredListener::all_of(&object);
        for reference in GatewaySpec::of(&object).references(object.namespace()) {
            if let ReferenceRole::Listener(index) = reference.role {
                users.entry(reference.target).or_default().push(listeners[index].1.name.clone());
            }
        }
    }
    users
}
