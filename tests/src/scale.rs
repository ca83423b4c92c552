//! The objects of the benchmarks at scale: shared clusters, and gateways that each name some of them.
//!
//! Every cluster is in a region of its own, so no two look alike to CEL, and an edit can move just one.

use pilotage_crds::names::{self, DEFAULT_HUB_NAMESPACE};
use pilotage_crds::{Key, Kind};
use serde_json::{Value, json};

use crate::bench;
use crate::fixtures::object;

/// The name of the shared Plugin that a third of the gateways call. It is also the name of the example that it runs.
pub const PLUGIN: &str = "in-regions";

const GATEWAYS_PER_TENANT: usize = 50;
const DOMAIN: &str = "scale.test";

/// The Secrets of this many shared clusters, each with ten labels.
pub fn clusters(count: usize) -> Vec<Value> {
    let secret = |(index, mut cluster): (usize, pilotage_planner::fleet::Cluster)| {
        cluster.labels.extend([("region".into(), region(index)), (names::CLUSTER.into(), "true".into())]);
        object(Kind::Secret, DEFAULT_HUB_NAMESPACE, &cluster.name, json!({"metadata": {"labels": cluster.labels}}))
    };
    bench::clusters(count).into_iter().enumerate().map(secret).collect()
}

fn region(cluster: usize) -> String {
    format!("region-{cluster}")
}

/// The shared zone that has every gateway's host.
pub fn zone() -> Value {
    object(Kind::ManagedZone, DEFAULT_HUB_NAMESPACE, "zone", json!({"spec": {"domainName": DOMAIN, "ttl": 1}}))
}

/// The tenants' Namespaces for this many gateways, and for each tenant the wildcard TLS Secret that its gateways share.
pub fn tenants(gateways: usize) -> [Vec<Value>; 2] {
    let tenant = |first: usize| {
        let name = ScaleGateway::new(first, 1).key.namespace;
        let certificate = crate::world::Certificate::new(&format!("*.{name}.{DOMAIN}"));
        let namespace = object(Kind::Namespace, "", &name, json!({"metadata": {"labels": {names::TENANT: "true"}}}));
        (namespace, object(Kind::Secret, &name, "tls", certificate.secret))
    };
    let (namespaces, secrets) = (0..gateways).step_by(GATEWAYS_PER_TENANT).map(tenant).unzip();
    [namespaces, secrets]
}

/// One gateway, with an HTTPS listener in the shared zone.
#[derive(Clone)]
pub struct ScaleGateway {
    /// The key of the Gateway, and of its policy if it has one.
    pub key: Key,
    /// The clusters that the gateway selects, as indexes into [`clusters`].
    pub clusters: Vec<usize>,
    index: usize,
}

impl ScaleGateway {
    /// The gateway with this index, on three of `fleet` clusters.
    pub fn new(index: usize, fleet: usize) -> Self {
        Self::wide(index, fleet, 3)
    }

    /// The gateway with this index, on `width` of `fleet` clusters.
    pub fn wide(index: usize, fleet: usize, width: usize) -> Self {
        let key = Key::new(format!("tenant-{}", index / GATEWAYS_PER_TENANT), format!("web-{index}"));
        Self { key, clusters: (0..width).map(|nth| (index * width + nth) % fleet).collect(), index }
    }

    /// The hostname of the gateway's listener.
    pub fn host(&self) -> String {
        format!("{}.{}.{DOMAIN}", self.key.name, self.key.namespace)
    }

    /// The object that has the gateway's placement rule. A third of the gateways each use an annotation, CEL and the
    /// plugin.
    pub fn rule(&self) -> Value {
        let regions: Vec<String> = self.clusters.iter().copied().map(region).collect();
        let Key { namespace, name } = &self.key;
        let (form, code) = match self.index % 3 {
            0 => {
                let annotations = json!({names::PLACEMENT: format!("region in ({})", regions.join(","))});
                return object(Kind::Gateway, namespace, name, json!({"metadata": {"annotations": annotations}}));
            }
            1 => ("cel", json!({"filter": "cluster.labels.region in params.regions"})),
            _ => ("plugin", json!({"name": PLUGIN, "shared": true})),
        };
        let spec = json!({"targetRefs": [{"name": name}], "params": {"regions": regions}, form: code});
        object(Kind::PlacementPolicy, namespace, name, json!({"spec": spec}))
    }

    /// The Gateway, and its policy if it has one.
    pub fn objects(&self, port: u16) -> Vec<Value> {
        let Key { namespace, name } = &self.key;
        let listener = json!({
            "name": "https", "protocol": "HTTPS", "port": port, "hostname": self.host(),
            "tls": {"certificateRefs": [{"name": "tls"}]},
        });
        let (mut rule, spec) = (self.rule(), json!({"gatewayClassName": "pilotage", "listeners": [listener]}));
        if rule["kind"] == "Gateway" {
            rule["spec"] = spec;
            return vec![rule];
        }
        vec![object(Kind::Gateway, namespace, name, json!({"spec": spec})), rule]
    }
}
