//! Follows every write in etcd, and finds each one that takes something away from a gateway.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::names;
use pilotage_tests::world::{World, Write, WriteLog, items, text};
use serde_json::Value;

use super::intent::{CLUSTERS, GATEWAYS, Hook, Listener, index_of};
use super::manifests::{TENANT, TRANSFORMED, host};
use super::processes::server_name;

/// One feature that a gateway has on a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PlacedFeature {
    pub(super) gateway: usize,
    pub(super) cluster: usize,
    pub(super) feature: Feature,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feature {
    Placement,
    /// The annotation that a transform has added.
    Transform,
    Listener(Listener),
    Key(Listener),
    /// The cluster's address in the DNS record of the listener's host.
    Name(Listener),
}

impl Feature {
    /// The hook that decides whether a gateway has this feature.
    pub(super) fn hook(self) -> Hook {
        match self {
            Self::Placement => Hook::Placement,
            Self::Transform | Self::Listener(_) => Hook::Transform,
            Self::Key(_) => Hook::Certificate,
            Self::Name(_) => Hook::Health,
        }
    }
}

/// A feature that a write has taken away.
#[derive(Debug, PartialEq)]
pub(super) struct Removal {
    pub(super) placed: PlacedFeature,
    /// A description of the write.
    pub(super) by: String,
}

/// The tenant's objects as etcd has them, by their keys there. A Secret is not JSON, and is null here.
#[derive(Default)]
pub(super) struct Store {
    objects: BTreeMap<String, Value>,
}

pub(super) struct History {
    pub(super) writes: WriteLog,
    pub(super) store: Store,
    /// The revision of the last write to one of the tenant's objects.
    pub(super) last_change: u64,
}

impl History {
    /// Starts the history. The tenant must have no gateway until the history has shown its first write.
    pub(super) fn start(world: &'static World) -> Self {
        Self { writes: WriteLog::start(world), store: Store::default(), last_change: 0 }
    }

    /// Reads the writes since the last call, and returns what they have removed.
    pub(super) fn read(&mut self) -> Vec<Removal> {
        let mut removals = Vec::new();
        for write in self.writes.read().iter().filter(|write| is_followed(&write.key)) {
            self.last_change = write.revision;
            let lost = self.store.write(&write.key, write.object());
            let by = format!("the write to {} at revision {}", write.key, write.revision);
            removals.extend(lost.into_iter().map(|placed| Removal { placed, by: by.clone() }));
        }
        removals
    }
}

fn is_followed(key: &str) -> bool {
    let [resource, namespace, name] = Write::split_key(key);
    ["gateways", "gatewayplacements", "deliveries", "dnsrecords", "secrets"].contains(&resource)
        && (namespace == TENANT || (names::is_mailbox(namespace) && name.starts_with(&format!("{TENANT}."))))
}

impl Store {
    /// Stores or deletes an object, and returns what that takes away. The loss of a placement implies the loss of every
    /// feature on that cluster, so those are left out.
    fn write(&mut self, key: &str, object: Option<Value>) -> Vec<PlacedFeature> {
        let before = self.placed_features();
        match object {
            Some(object) => self.objects.insert(key.to_owned(), object),
            None => self.objects.remove(key),
        };
        let lost = &before - &self.placed_features();
        let goes_with = |(key, placed): &(String, PlacedFeature), feature| {
            placed.feature != feature && lost.contains(&(key.clone(), PlacedFeature { feature, ..*placed }))
        };
        let is_implied = |entry: &(String, PlacedFeature)| {
            goes_with(entry, Feature::Placement)
                || matches!(entry.1.feature, Feature::Key(listener) if goes_with(entry, Feature::Listener(listener)))
        };
        lost.iter().filter(|entry| !is_implied(entry)).map(|(_, placed)| *placed).collect()
    }

    /// Every feature that the stored objects give, with the object's key. One feature can appear in the decision, in
    /// the Delivery and in the cluster.
    pub(super) fn placed_features(&self) -> BTreeSet<(String, PlacedFeature)> {
        let of_object = |(key, object): (&String, &Value)| {
            let placed_features = self.placed_features_in(key, object).unwrap_or_default();
            Vec::from_iter(placed_features.into_iter().map(|placed| (key.clone(), placed)))
        };
        self.objects.iter().flat_map(of_object).collect()
    }

    fn placed_features_in(&self, key: &str, object: &Value) -> Option<Vec<PlacedFeature>> {
        let ([resource, _, name], spec) = (Write::split_key(key), &object["spec"]);
        let on = |gateway, cluster: &Value, feature| {
            Some(PlacedFeature { gateway, cluster: index_of(&CLUSTERS, text(cluster))?, feature })
        };
        Some(match resource {
            "gatewayplacements" => {
                let gateway = index_of(&GATEWAYS, name)?;
                items(&spec["clusters"]).iter().filter_map(|it| on(gateway, &it["name"], Feature::Placement)).collect()
            }
            "dnsrecords" => {
                let (gateway, listener) = listener_of(text(&spec["host"]))?;
                let published = items(&spec["endpoints"]).iter().filter(|endpoint| endpoint["weight"] != 0);
                published.filter_map(|it| on(gateway, &it["cluster"], Feature::Name(listener))).collect()
            }
            "deliveries" => {
                let (gateway, objects) =
                    (index_of(&GATEWAYS, text(&spec["gateway"]["name"]))?, items(&spec["objects"]));
                let is_sent =
                    |name: &str| objects.iter().any(|it| it["kind"] == "Secret" && it["metadata"]["name"] == name);
                features_in(objects.first()?, is_sent)
                    .into_iter()
                    .filter_map(|it| on(gateway, &spec["cluster"], it))
                    .collect()
            }
            "gateways" => {
                let cluster =
                    (0..CLUSTERS.len()).find(|cluster| key.starts_with(&format!("/{}/", server_name(*cluster))))?;
                let gateway = index_of(&GATEWAYS, name)?;
                let is_there = |name: &str| {
                    self.objects.contains_key(&format!("/{}/secrets/{TENANT}/{name}", server_name(cluster)))
                };
                features_in(object, is_there)
                    .into_iter()
                    .map(|feature| PlacedFeature { gateway, cluster, feature })
                    .collect()
            }
            _ => return None,
        })
    }
}

/// The gateway and the listener that have a host.
pub(super) fn listener_of(name: &str) -> Option<(usize, Listener)> {
    let mut all = (0..GATEWAYS.len()).flat_map(|gateway| Listener::ALL.map(|listener| (gateway, listener)));
    all.find(|(gateway, listener)| host(*gateway, *listener) == name)
}

fn features_in(gateway: &Value, has_secret: impl Fn(&str) -> bool) -> Vec<Feature> {
    let mut features = vec![Feature::Placement];
    features.extend(gateway["metadata"]["annotations"][TRANSFORMED].is_string().then_some(Feature::Transform));
    for spec in items(&gateway["spec"]["listeners"]) {
        let Some(listener) = Listener::ALL.into_iter().find(|listener| spec["name"] == listener.name()) else {
            continue;
        };
        let has_key = spec["tls"]["certificateRefs"][0]["name"].as_str().is_some_and(&has_secret);
        features.extend([Feature::Listener(listener)].into_iter().chain(has_key.then_some(Feature::Key(listener))));
    }
    features
}

#[test]
fn each_kind_of_loss_is_seen_in_the_write_that_causes_it() {
    use serde_json::json;

    let mut store = Store::default();
    let mut write = |key: &str, object| Vec::from_iter(store.write(key, object).into_iter().map(|lost| lost.feature));
    let own = json!({"name": "own", "tls": {"certificateRefs": [{"name": "key-1"}]}});
    let shaped =
        json!({"metadata": {"annotations": {TRANSFORMED: ""}}, "spec": {"listeners": [{"name": "plain"}, own]}});
    let (gateway, secret) = ("/cluster-2/g/gateways/random/web", "/cluster-2/secrets/random/key-1");
    assert_eq!([write(secret, Some(Value::Null)), write(gateway, Some(shaped.clone()))], [[], []]);
    assert_eq!(write(secret, None), [Feature::Key(Listener::Own)]);
    assert_eq!(
        write(gateway, Some(json!({"spec": {"listeners": [own]}}))),
        [Feature::Transform, Feature::Listener(Listener::Plain)]
    );
    assert_eq!(write(gateway, None), [Feature::Placement]);

    let key = json!({"kind": "Secret", "metadata": {"name": "key-1"}});
    let delivery = |objects| Some(json!({"spec": {"gateway": {"name": "web"}, "cluster": "b", "objects": objects}}));
    write("/hub/p/deliveries/m/random.web", delivery(json!([shaped, key])));
    assert_eq!(write("/hub/p/deliveries/m/random.web", delivery(json!([shaped]))), [Feature::Key(Listener::Own)]);
    write("/hub/p/gatewayplacements/random/web", Some(json!({"spec": {"clusters": [{"name": "a"}]}})));
    assert_eq!(write("/hub/p/gatewayplacements/random/web", Some(json!({}))), [Feature::Placement]);
    let record = |weight| {
        Some(json!({"spec": {"host": host(0, Listener::Own), "endpoints": [{"cluster": "a", "weight": weight}]}}))
    };
    write("/hub/p/dnsrecords/random/r", record(1));
    assert_eq!(write("/hub/p/dnsrecords/random/r", record(0)), [Feature::Name(Listener::Own)]);
}
