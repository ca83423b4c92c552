//! Watches what the cluster's properties are made from. It needs only the right to read.

mod report;

use std::collections::{BTreeMap, HashMap, HashSet};

use pilotage_client::{Client, Query, Update};
use pilotage_crds::{Key, Kind, names};
use pilotage_model::json::entries;
use pilotage_model::{ManifestExt, Quantity};
use serde_json::Value;
use tokio::sync::{mpsc, watch};

pub(crate) use self::report::Facts;
use self::report::NodeTotals;

const REGION_LABEL: &str = "topology.kubernetes.io/region";

/// What counts of one Node.
struct Node {
    millicores: i64,
    bytes: i64,
    region: Option<String>,
}

impl Node {
    /// Returns `None` for a Node that is cordoned. Readiness is ignored, since it comes and goes.
    fn of(object: &Value) -> Option<Self> {
        let amount = |resource: &str| {
            let text = object.status()["allocatable"][resource].as_str();
            text.and_then(Quantity::parse).map_or(0.0, Quantity::as_float)
        };
        (object.spec()["unschedulable"] != true).then(|| Self {
            millicores: (amount("cpu") * 1000.0).round() as i64,
            bytes: amount("memory") as i64,
            region: object.label(REGION_LABEL).map(str::to_owned),
        })
    }
}

/// What counts of the objects of one watch.
struct Source<T> {
    items: HashMap<Key, T>,
    is_listed: bool,
    /// Whether the first list has either ended or failed.
    has_answered: bool,
}

impl<T> Source<T> {
    fn new() -> Self {
        Self { items: HashMap::new(), is_listed: false, has_answered: false }
    }

    fn observe(&mut self, update: Update, read: impl Fn(&Value) -> Option<T>) {
        match update {
            Update::Found(object) | Update::Written(object) => {
                self.items.remove(&Key::of(&object));
                self.items.extend(read(&object).map(|item| (Key::of(&object), item)));
            }
            Update::Deleted(object) => {
                self.items.remove(&Key::of(&object));
            }
            Update::Listed(keys) => self.keep_listed(&keys),
            Update::Lost => self.has_answered = true,
            Update::NoCrd => {}
        }
    }

    fn keep_listed(&mut self, keys: &HashSet<Key>) {
        self.items.retain(|key, _| keys.contains(key));
        (self.is_listed, self.has_answered) = (true, true);
    }

    fn listed(&self) -> Option<&HashMap<Key, T>> {
        self.is_listed.then_some(&self.items)
    }
}

/// Returns a channel that has the cluster's facts once each source has been asked, and the future that fills it.
/// `namespace` is the agent's own.
pub(crate) fn task(cluster: &Client, namespace: &str) -> (watch::Receiver<Option<Facts>>, impl Future<Output = ()>) {
    let (sender, receiver) = watch::channel(None);
    (receiver, run(cluster, namespace, sender))
}

async fn run(cluster: &Client, namespace: &str, facts: watch::Sender<Option<Facts>>) {
    let (sender, mut updates) = mpsc::channel(64);
    cluster.watch(Query::all(Kind::Node), Kind::Node, sender.clone());
    cluster.watch(Query::all(Kind::GatewayClass).metadata().optional(), Kind::GatewayClass, sender.clone());
    let config_map = Query::all(Kind::ConfigMap).within(Some(namespace)).named(names::PROPERTIES_CONFIG_MAP);
    cluster.watch(config_map, Kind::ConfigMap, sender);

    let (mut nodes, mut classes, mut config_maps) = (Source::new(), Source::new(), Source::new());
    let (mut version, mut batch) = (None, Vec::new());
    while updates.recv_many(&mut batch, 64).await > 0 {
        for (kind, update) in batch.drain(..) {
            // An upgrade of the API server ends every watch, so a new list is the time to ask again.
            if kind == Kind::ConfigMap && matches!(update, Update::Listed(_)) {
                version = cluster.server_version().await.ok().or(version);
            }
            match kind {
                Kind::Node => nodes.observe(update, Node::of),
                Kind::GatewayClass => classes.observe(update, |_| Some(())),
                _ => config_maps.observe(update, own_entries),
            }
        }
        if nodes.has_answered && classes.has_answered && config_maps.has_answered {
            let new = Some(Facts {
                version: version.clone(),
                nodes: nodes.listed().map(|nodes| totals(nodes.values())),
                classes: classes.listed().map(|classes| classes.keys().map(|key| key.name.clone()).collect()),
                custom: config_maps.listed().map(|found| found.values().next().cloned().unwrap_or_default()),
            });
            facts.send_if_modified(|current| std::mem::replace(current, new.clone()) != new);
        }
    }
}

/// A ConfigMap that an agent has applied comes from a tenant, who must not speak for the cluster.
fn own_entries(config_map: &Value) -> Option<BTreeMap<String, String>> {
    let entry = |(key, value): (&String, &Value)| Some((key.clone(), value.as_str()?.trim().to_owned()));
    config_map.label(names::INSTANCE).is_none().then(|| entries(&config_map["data"]).filter_map(entry).collect())
}

fn totals<'a>(nodes: impl Iterator<Item = &'a Node>) -> NodeTotals {
    let (mut totals, mut regions) = (NodeTotals::default(), BTreeMap::<&String, usize>::new());
    for node in nodes {
        totals.count += 1;
        totals.millicores = totals.millicores.saturating_add(node.millicores);
        totals.bytes = totals.bytes.saturating_add(node.bytes);
        if let Some(region) = &node.region {
            *regions.entry(region).or_default() += 1;
        }
    }
    // Of equal counts `max_by_key` takes the last, which is thus the first by name.
    totals.region = regions.into_iter().rev().max_by_key(|(_, count)| *count).map(|(region, _)| region.clone());
    totals
}
