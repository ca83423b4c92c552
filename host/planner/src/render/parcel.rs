//! What one cluster gets of a gateway.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_crds::{Delegation, DeliverySpec, Key, Kind, ObjectId, PackedObject, names};
use serde_json::Value;

use super::built_in::source_of;
use crate::gateway::{Resolver, is_hostname};
use crate::meta::items;
use crate::source::Source;
use crate::usage;
use crate::zone::normalise;

pub(crate) const TLS: &str = "kubernetes.io/tls";
pub(super) const OPAQUE: &str = "Opaque";
/// The entry that Limitador reads of its Redis Secret.
pub(super) const REDIS_URL: &str = "URL";

/// What one cluster gets of a gateway.
#[derive(Default)]
#[non_exhaustive]
pub struct Parcel {
    /// The Gateway, then what it names and what follows it, which clusters share. Secrets have no data here.
    pub objects: Vec<PackedObject>,
    /// The data of those Secrets.
    pub secrets: Vec<SecretCopy>,
    /// The generation of the Gateway that this was made from.
    pub generation: i64,
    /// The policies that shaped it, in order.
    pub transformed_by: Vec<String>,
    pub(crate) delegation: Option<Delegation>,
    /// On a shared cluster, the names that it claims.
    pub(crate) names: Option<Vec<String>>,
    /// Whether a Secret that someone else has made in the cluster must not serve its listeners.
    pub(crate) delivered_secrets_only: bool,
    /// The sets and policies of other namespaces that a transform fails on, and that stay as they were.
    pub(crate) held: Vec<ObjectId>,
    /// By hostname, where the empty one is none.
    pub(super) listeners: OnceLock<BTreeMap<String, Vec<Delivered>>>,
}

/// A listener as one cluster has it.
pub(crate) struct Delivered {
    /// The name that its agent reports it by.
    pub(crate) name: String,
    pub(crate) port: Option<u16>,
    pub(crate) is_https: bool,
    pub(crate) is_udp: bool,
    /// Whether it is in the Gateway itself there, rather than in a ListenerSet.
    pub(crate) is_in_gateway: bool,
}

/// A Secret of the hub that a cluster needs.
#[derive(Clone)]
#[non_exhaustive]
pub struct SecretCopy {
    /// Which one.
    pub key: Key,
    /// Its data.
    pub source: Arc<Source>,
    /// The type of the copy: a key pair, or else the address of a Redis.
    pub kind: &'static str,
    /// Whether the hub has had it issued.
    pub(crate) is_issued: bool,
}

impl SecretCopy {
    pub(super) fn new(key: Key, source: Arc<Source>, kind: &'static str) -> Self {
        Self { key, is_issued: source.is_issued(), source, kind }
    }

    /// Whether there is anything to send. If not, a cluster keeps the copy that it has.
    pub fn has_data(&self) -> bool {
        !self.source.is_lost()
    }

    /// Leaves the cluster with the copy that it has.
    pub(crate) fn freeze(&mut self) {
        self.source = Arc::new(Source::lost());
    }

    /// The hostnames that a data plane could serve with this key.
    pub(super) fn names(&self) -> impl Iterator<Item = String> {
        let names = self.source.certificate().into_iter().flat_map(|it| it.dns_names.iter().chain(&it.common_name));
        names.map(|name| normalise(name)).filter(|name| name.contains('.') && is_hostname(name))
    }

    /// Whether it may replace an earlier copy. A botched rotation must not take a working key away.
    pub fn is_sound(&self) -> bool {
        self.has_data() && (self.kind != TLS || self.source.dns_names().is_ok())
    }

    /// The entries that go to the cluster, in base64. No other entry ever leaves the hub.
    pub fn data(&self) -> BTreeMap<&'static str, String> {
        if self.kind == TLS {
            return self.source.tls_data();
        }
        self.source.get(REDIS_URL).map(|url| (REDIS_URL, STANDARD.encode(url))).into_iter().collect()
    }
}

impl Parcel {
    /// The last Delivery as a parcel. Its keys still rotate, and still go with their grant.
    /// `redis` is the one Secret that this cluster may have for its counters.
    pub(crate) fn last_good(delivery: &DeliverySpec, resolver: Resolver<'_>, redis: &ObjectId) -> Self {
        let mut secrets = Vec::new();
        let mut objects = delivery.objects.clone();
        objects.retain(|object| {
            let Some(key) = object.source().filter(|_| object.is(Kind::Secret)) else { return true };
            let id = ObjectId::new(Kind::Secret, key.clone());
            let (kind, is_permitted) =
                if object.unpack()["type"] == OPAQUE { (OPAQUE, id == *redis) } else { (TLS, resolver.permits(&id)) };
            let source = is_permitted.then(|| (resolver.lookup)(&id)).flatten();
            let source = source.filter(|source| kind == OPAQUE || source.has_key_pair());
            source.map(|source| secrets.push(SecretCopy::new(id.key, source, kind))).is_some()
        });
        Self {
            objects,
            secrets,
            generation: delivery.gateway.generation,
            transformed_by: delivery.transformed_by.clone(),
            delegation: delivery.delegation.clone(),
            delivered_secrets_only: delivery.delivered_secrets_only,
            ..Self::default()
        }
    }

    /// The same with these objects and keys, which claim these names.
    pub(super) fn with(&self, objects: Vec<PackedObject>, secrets: Vec<SecretCopy>, names: Vec<String>) -> Self {
        Self {
            objects,
            secrets,
            names: Some(names),
            generation: self.generation,
            transformed_by: self.transformed_by.clone(),
            delegation: self.delegation.clone(),
            delivered_secrets_only: self.delivered_secrets_only,
            held: self.held.clone(),
            listeners: OnceLock::new(),
        }
    }

    /// What it counts for in the quotas on Deliveries.
    pub(crate) fn weight(&self) -> usize {
        usage::weight(&self.objects, self.names.as_ref())
            + self.secrets.iter().map(|it| it.source.bytes()).sum::<usize>()
    }

    pub(crate) fn listeners(&self) -> impl Iterator<Item = &Delivered> {
        self.by_host().values().flatten()
    }

    /// The hostnames of its listeners.
    pub(crate) fn hosts(&self) -> impl Iterator<Item = Option<&str>> {
        self.by_host().keys().map(|host| Some(host.as_str()).filter(|host| !host.is_empty()))
    }

    pub(crate) fn listeners_of(&self, host: Option<&str>) -> &[Delivered] {
        self.by_host().get(host.unwrap_or_default()).map_or(&[], Vec::as_slice)
    }

    /// The copy of one of the hub's objects.
    pub(crate) fn copy_of(&self, id: &ObjectId) -> Option<&PackedObject> {
        self.objects.iter().find(|object| object.is_copy_of(id))
    }

    fn by_host(&self) -> &BTreeMap<String, Vec<Delivered>> {
        self.listeners.get_or_init(|| {
            let mut by_host: BTreeMap<String, Vec<Delivered>> = BTreeMap::new();
            for (host, listener) in self.objects.iter().flat_map(Delivered::all_in) {
                by_host.entry(host).or_default().push(listener);
            }
            by_host
        })
    }
}

impl Delivered {
    /// The listeners of a delivered object, each with its hostname.
    pub(crate) fn all_in(object: &PackedObject) -> Vec<(String, Self)> {
        if object.is(Kind::Gateway) || object.is(Kind::ListenerSet) {
            Self::all_of(&object.unpack())
        } else {
            Vec::new()
        }
    }

    /// Those of a Gateway or a ListenerSet.
    pub(super) fn all_of(object: &Value) -> Vec<(String, Self)> {
        let set = source_of(object).filter(|_| object["kind"] == Kind::ListenerSet.name());
        items(&object["spec"]["listeners"])
            .iter()
            .map(|listener| {
                let [name, host] = ["name", "hostname"].map(|field| listener[field].as_str().unwrap_or_default());
                let delivered = Self {
                    name: set.as_ref().map_or_else(|| name.to_owned(), |set| names::set_listener(set, name)),
                    port: listener["port"].as_u64().and_then(|port| port.try_into().ok()),
                    is_https: listener["protocol"] != "HTTP",
                    is_udp: listener["protocol"] == "UDP",
                    is_in_gateway: set.is_none(),
                };
                (host.to_owned(), delivered)
            })
            .collect()
    }
}
