//! The objects that the admin and the shop have written. They keep the manifests, and apply them again after an
//! accident.

use std::collections::BTreeMap;

use pilotage_crds::{Kind, ObjectId, names};
use pilotage_tests::guests;
use pilotage_tests::world::{
    Backend, Certificate, Cluster, NameServer, NamespaceClient, Tenant, World, block_on, eventually,
};
use serde_json::{Value, json};

pub(super) const CLUSTERS: [&str; 2] = ["cluster-1", "cluster-2"];
pub(super) const EVERYWHERE: &str = "pilotage.dev/cluster=true";
/// The hosts of the shop's gateway `web`: three in its subdomain, one in its own zone, and one that it was the first to
/// claim.
pub(super) const HOSTS: [&str; 5] =
    ["www.shop.apps.test", ISSUED_HOST, "own.shop.apps.test", ZONE_HOST, "shop.first.invalid"];
pub(super) const ISSUED_HOST: &str = "issued.shop.apps.test";
pub(super) const ZONE_HOST: &str = "www.shop.example";
pub(super) const API_HOST: &str = "api.shop.apps.test";

pub(super) struct Fleet {
    pub(super) admin: Tenant,
    pub(super) shop: Tenant,
    pub(super) bank: Tenant,
    pub(super) bind: NameServer,
    /// The certificate that the shop provides itself.
    pub(super) key: Certificate,
    /// The manifests as the users wrote them, as if in a Git repository.
    pub(super) repository: BTreeMap<ObjectId, Value>,
}

/// An HTTP listener, or an HTTPS listener if `secret` is given.
pub(super) fn listener(world: &World, name: &str, host: &str, secret: Option<&str>) -> Value {
    let Some(secret) = secret else {
        return json!({"name": name, "protocol": "HTTP", "port": world.sandbox.http_port(), "hostname": host});
    };
    let tls = json!({"mode": "Terminate", "certificateRefs": [{"name": secret}]});
    json!({"name": name, "protocol": "HTTPS", "port": world.sandbox.https_port(), "hostname": host, "tls": tls})
}

impl Fleet {
    pub(super) fn start(world: &'static World) -> Self {
        let (admin, [shop, bank]) = (world.admin(), ["shop", "bank"].map(|name| world.tenant(name)));
        // With a plugin cache, a hub that is killed and started again has no plugin to compile.
        let cache = format!("--plugin-cache={}", world.sandbox.state_dir().join("compiled").display());
        world.restart_hub(&[&cache]);
        let bind = NameServer::start(world, &["apps.test", "shop.example"]);
        for tenant in [&shop, &bank] {
            tenant.label(Kind::Namespace, &tenant.namespace, names::TENANT, "true");
            tenant.annotate(
                Kind::Namespace,
                &tenant.namespace,
                names::DOMAINS,
                format!("{}.example", tenant.namespace),
            );
        }
        let issuer = json!({"kind": "Embedded"});
        admin.zone(json!({"domainName": "apps.test", "provider": bind.provider_in(&admin), "issuerRef": issuer}));
        admin.policy(
            Kind::PlacementPolicy,
            "shared-only",
            json!({"targetSelector": {}, "cel": {"filter": "cluster.shared"}}),
        );

        let key = Certificate::new(HOSTS[2]);
        shop.apply(Kind::Secret, "key", key.secret.clone());
        shop.zone(json!({"domainName": "shop.example", "provider": bind.provider_in(&shop)}));
        shop.plugin("ports", &guests::built("remap-ports"));
        // Each policy has the same result as no policy, so deleting it must remove nothing.
        shop.policy(Kind::PlacementPolicy, "web", json!({"cel": {"filter": "true"}}));
        shop.policy(Kind::TransformPolicy, "web", json!({"plugin": {"name": "ports"}, "params": {"ports": {"1": 2}}}));
        shop.policy(Kind::CertificatePolicy, "web", json!({"cel": {"select": "{'issue': [host]}"}}));
        shop.policy(Kind::RolloutPolicy, "web", json!({}));
        let backend = Backend::on(&["127.0.0.11", "127.0.0.12"]);
        shop.health_check("web", &backend, json!({"protocol": "HTTP", "interval": "1s", "timeout": "1m"}));
        // The routes come first, because a cluster without a route leaves DNS as soon as another cluster has one.
        for server in CLUSTERS {
            for gateway in ["web", "api"] {
                Cluster::shared(&shop, server).route(gateway);
            }
        }
        let secrets = [None, Some("never-made"), Some("key"), None, None];
        let listeners =
            (0..HOSTS.len()).map(|index| listener(world, &format!("l{index}"), HOSTS[index], secrets[index]));
        shop.gateway_with("web", EVERYWHERE, json!({"listeners": listeners.collect::<Value>()}));
        shop.gateway_with("api", EVERYWHERE, json!({"listeners": [listener(world, "api", API_HOST, None)]}));

        let mut fleet = Self { admin, shop, bank, bind, key, repository: BTreeMap::new() };
        fleet.repository = fleet.written_by_users();
        fleet
    }

    fn written_by_users(&self) -> BTreeMap<ObjectId, Value> {
        use Kind::{
            ConfigMap, CustomResourceDefinition, Gateway, GatewayClass, ManagedZone, Namespace, Plugin, Secret,
        };
        let admins = [
            (CustomResourceDefinition, "deliveries.pilotage.dev"),
            (Namespace, "shop"),
            (Namespace, "bank"),
            (GatewayClass, "pilotage"),
            (ConfigMap, "pilotage"),
            (Secret, names::CA_SECRET),
            (Secret, CLUSTERS[0]),
            (Secret, CLUSTERS[1]),
            (Secret, "tsig"),
            (ManagedZone, "zone"),
            (Kind::PlacementPolicy, "shared-only"),
        ];
        let shops = [(Secret, "key"), (Secret, "tsig"), (ManagedZone, "zone"), (ConfigMap, "ports"), (Plugin, "ports")];
        let shops = shops
            .into_iter()
            .chain([(Gateway, "web"), (Gateway, "api")])
            .chain(Kind::POLICIES.map(|kind| (kind, "web")));
        let all = admins.into_iter().map(|it| (&self.admin, it)).chain(shops.map(|it| (&self.shop, it)));
        all.map(|(ns, (kind, name))| (ns.id(kind, name), as_written(ns, kind, name))).collect()
    }

    /// Applies an object from the repository again. If the object is still being deleted, this waits until it is gone.
    pub(super) fn reapply(&self, id: &ObjectId) {
        let attempt = || match block_on(self.admin.client.apply(&self.repository[id], true)) {
            Ok(stored) if stored["metadata"]["deletionTimestamp"].is_string() => format!("{id} is being deleted"),
            Ok(_) => String::new(),
            Err(error) => error.to_string(),
        };
        eventually(attempt, String::is_empty);
    }
}

/// An object without what its API server and the hub have added.
fn as_written(ns: &NamespaceClient, kind: Kind, name: &str) -> Value {
    let mut object = ns.get(kind, name);
    let mut metadata = object["metadata"].take();
    if let Some(labels) = metadata["labels"].as_object_mut() {
        labels.retain(|label, _| names::decided_cluster(label).is_none());
    }
    object["metadata"] = json!({"labels": metadata["labels"], "annotations": metadata["annotations"]});
    object.as_object_mut().expect("it exists").remove("status");
    ns.manifest(kind, name, object)
}
