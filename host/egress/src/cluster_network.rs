//! Learns from an API server which addresses belong to its cluster's Pods and Services.
//!
//! No one kind has them all. ServiceCIDRs came with Kubernetes 1.33, and many network plugins ignore the ranges of the
//! Nodes and give Pods addresses of the surrounding network. So the Services and Pods themselves are watched too.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Once;

use ipnet::IpNet;
use parking_lot::RwLock;
use pilotage_client::{Client, Query, Update, Versions};
use pilotage_crds::{Key, Kind};
use pilotage_model::json::items;
use serde_json::Value;
use tokio::sync::{mpsc, watch};

const KINDS: [Kind; 4] = [Kind::ServiceCIDR, Kind::Service, Kind::Node, Kind::Pod];

/// The addresses of one cluster's Pods and Services.
#[derive(Debug)]
pub struct ClusterNetwork {
    ranges: RwLock<Ranges>,
    start: Once,
    is_listed: watch::Sender<bool>,
}

#[derive(Debug, Default)]
struct Ranges {
    by_object: HashMap<(Kind, Key), Vec<IpNet>>,
    /// How many objects have each range.
    counts: HashMap<IpNet, usize>,
}

impl ClusterNetwork {
    /// Makes an empty network that lasts as long as the process, so that an address policy can stay `Copy`.
    pub fn leak() -> &'static Self {
        Box::leak(Box::new(Self {
            ranges: RwLock::default(),
            start: Once::new(),
            is_listed: watch::Sender::new(false),
        }))
    }

    pub(crate) fn contains(&self, address: IpAddr) -> bool {
        let ranges = self.ranges.read();
        let around = std::iter::successors(Some(IpNet::from(address)), IpNet::supernet);
        around.into_iter().any(|range| ranges.counts.contains_key(&range))
    }

    pub(crate) async fn learn(&'static self, cluster: &Client) {
        self.start.call_once(|| {
            let (sender, updates) = mpsc::channel(16);
            for kind in KINDS {
                cluster.watch(Query::all(kind).optional(), kind, sender.clone());
            }
            tokio::spawn(self.follow(updates));
        });
        // The wait fails only when the sender is dropped, and `self` has the sender.
        let _ = self.is_listed.subscribe().wait_for(|is_listed| *is_listed).await;
    }

    async fn follow(&self, mut updates: mpsc::Receiver<(Kind, Update)>) {
        let mut versions = HashMap::from(KINDS.map(|kind| (kind, Versions::default())));
        while let Some((kind, update)) = updates.recv().await {
            for (key, object) in versions.entry(kind).or_default().admit(update) {
                self.set(kind, key, object.as_ref());
            }
            self.is_listed.send_replace(versions.values().all(Versions::is_listed));
        }
    }

    fn set(&self, kind: Kind, key: Key, object: Option<&Value>) {
        let Ranges { by_object, counts } = &mut *self.ranges.write();
        let (id, new) = ((kind, key), object.map(|object| ranges_of(kind, object)).unwrap_or_default());
        for range in by_object.remove(&id).unwrap_or_default() {
            if let Some(count @ 2..) = counts.remove(&range) {
                counts.insert(range, count - 1);
            }
        }
        for range in &new {
            *counts.entry(*range).or_default() += 1;
        }
        if !new.is_empty() {
            by_object.insert(id, new);
        }
    }
}

fn ranges_of(kind: Kind, object: &Value) -> Vec<IpNet> {
    let (spec, status) = (&object["spec"], &object["status"]);
    // A Pod on its Node's network has the Node's address, at which a gateway may rightly be served. One that has ended
    // has given its address back.
    let has_own_address = spec["hostNetwork"] != true && status["phase"] != "Succeeded" && status["phase"] != "Failed";
    let listed = match kind {
        Kind::ServiceCIDR => &spec["cidrs"],
        Kind::Service => &spec["clusterIPs"],
        Kind::Node => &spec["podCIDRs"],
        _ if has_own_address => &status["podIPs"],
        _ => &Value::Null,
    };
    let texts = items(listed).iter().filter_map(|item| item.as_str().or(item["ip"].as_str()));
    let parse = |text: &str| text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from));
    texts.filter_map(parse).map(|range| range.trunc()).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::AddressPolicy;

    #[test]
    fn pods_and_services_are_refused_for_as_long_as_an_object_has_their_address() {
        let network = ClusterNetwork::leak();
        let policy = AddressPolicy { own_cluster: Some(network), ..AddressPolicy::default() };
        let set = |kind, name: &str, object: Value| network.set(kind, Key::global(name), Some(&object));
        let is_allowed = |address: &str| policy.check(address.parse().unwrap()).is_ok();
        set(Kind::ServiceCIDR, "all", json!({"spec": {"cidrs": ["10.96.0.0/16", "fd00:96::/108"]}}));
        set(Kind::Service, "old", json!({"spec": {"clusterIPs": ["172.20.0.7", "None"]}}));
        set(Kind::Node, "a", json!({"spec": {"podCIDRs": ["10.244.1.0/24"]}}));
        set(Kind::Pod, "proxy", json!({"spec": {"hostNetwork": true}, "status": {"podIPs": [{"ip": "10.0.0.1"}]}}));
        set(Kind::Pod, "done", json!({"status": {"phase": "Succeeded", "podIPs": [{"ip": "10.0.0.2"}]}}));
        for name in ["old", "new"] {
            set(Kind::Pod, name, json!({"status": {"podIPs": [{"ip": "10.0.0.3"}]}}));
        }
        network.set(Kind::Pod, Key::global("old"), None);

        for address in ["10.96.3.4", "::ffff:10.96.3.4", "fd00:96::a", "172.20.0.7", "10.244.1.9", "10.0.0.3"] {
            assert!(!is_allowed(address), "{address}");
            assert!(policy.for_admin().check(address.parse().unwrap()).is_ok(), "{address}");
        }
        network.set(Kind::Pod, Key::global("new"), None);
        for address in ["10.97.0.1", "172.20.0.8", "10.244.2.9", "10.0.0.1", "10.0.0.2", "10.0.0.3"] {
            assert!(is_allowed(address), "{address}");
        }
    }
}
