//! Tests of the Ingress reconciler against an in-memory cluster.

use std::sync::Arc;

use pilotage_crds::{Cause, Key, Kind, ObjectId, names};
use pilotage_model::ManifestExt;
use serde_json::{Value, json};

use super::cache::WATCHED_KINDS;
use super::gateway::{AdmittedNamespaces, Certificate, VirtualListener};
use super::reconciler::IngressReconciler;
use super::*;
use crate::cluster_api::fake::FakeCluster;
use crate::field_manager::FieldManager;
use crate::manifest::ObjectExt;

const CONTROLLER: &str = "example.test/hub";
const COPY: &str = "site-a47c38f330";
const SECRET: &str = "tls-b8cc09daa1";
const NO_WRITES: [&str; 0] = [];

fn id(kind: Kind, name: &str) -> ObjectId {
    ObjectId::new(kind, if kind.is_namespaced() { Key::new("shop", name) } else { Key::global(name) })
}

/// Returns the gateway `shop/web` of the class `edge`, whose listener for `a.test` admits one namespace.
fn gateway_admitting(namespace: &str) -> DesiredGateways {
    let key = Key::new("shop", "web");
    let listener = VirtualListener {
        id: "shop/web/https".into(),
        gateway: key.clone(),
        name: "https".into(),
        port: 443,
        hostname: "a.test".into(),
        namespaces: AdmittedNamespaces::One(namespace.into()),
        certificate: Some(Certificate { source: Key::new("shop", "tls"), data: Some(json!({"tls.key": "a2V5"})) }),
        ..VirtualListener::default()
    };
    let gateway = VirtualGateway {
        key,
        spec_version: String::new(),
        class: "edge".into(),
        delegate_class: "traefik".into(),
        listeners: vec![listener],
    };
    DesiredGateways { gateways: vec![gateway], ..no_gateways() }
}

fn no_gateways() -> DesiredGateways {
    DesiredGateways { mailbox_uid: "mailbox-1".into(), ..DesiredGateways::default() }
}

/// Returns rules with fields that Kubernetes does not have today.
fn rules() -> Value {
    let backend = json!({"service": {"name": "web"}, "newBackendField": 1});
    let path = json!({"path": "/", "pathType": "Prefix", "backend": backend, "newPathField": true});
    json!([{"host": "a.test", "http": {"paths": [path]}}])
}

fn ingress(name: &str, class: &str) -> Value {
    let mut ingress =
        id(Kind::Ingress, name).manifest_with(json!({"spec": {"ingressClassName": class, "rules": rules()}}));
    ingress.set_label("team", "a");
    ingress.set_annotation("cert-manager.io/issuer", "theirs");
    ingress
}

fn status_with(ip: &str) -> Value {
    json!({"loadBalancer": {"ingress": [{"ip": ip, "ports": [{"port": 443, "protocol": "TCP"}]}]}})
}

/// Returns a cluster with the original `shop/site`.
fn cluster() -> FakeCluster {
    let cluster = FakeCluster::default();
    cluster.put(id(Kind::Namespace, "shop").manifest());
    cluster.put(ingress("site", "edge"));
    cluster
}

struct Agent {
    cluster: FakeCluster,
    reconciler: IngressReconciler<FakeCluster>,
}

impl Agent {
    fn start(cluster: &FakeCluster) -> Self {
        let manager = FieldManager::new(CONTROLLER, &Key::new("fleet", "east"));
        let desired = Arc::new(gateway_admitting("shop"));
        let reconciler = IngressReconciler::new(cluster, manager, CONTROLLER, desired, ["edge".into()].into());
        Self { cluster: cluster.clone(), reconciler }
    }

    /// Returns an agent whose copy of `shop/site` has an address, which the original shows too.
    async fn serving() -> Self {
        let mut agent = Self::start(&cluster());
        agent.pass().await;
        agent.cluster.put_status(&id(Kind::Ingress, COPY), status_with("192.0.2.1"));
        agent.pass().await;
        agent
    }

    /// Lists the cluster as the watches would, reconciles every Ingress, and returns the writes.
    async fn pass(&mut self) -> Vec<String> {
        for kind in WATCHED_KINDS {
            for update in self.cluster.list(kind, |_| true) {
                self.reconciler.cache.observe(kind, update);
            }
        }
        self.reconciler.cache.queue_all();
        for _ in 0..10 {
            if self.reconciler.reconcile().await.is_some() {
                return self.cluster.take_writes();
            }
        }
        panic!("the queue does not empty: {:?}", self.cluster.take_writes());
    }
}

/// If one of these values changes, an upgraded agent rewrites or disowns the objects in every cluster.
#[tokio::test]
async fn an_ingress_gets_a_copy_and_a_secret_whose_manifests_never_change() {
    let cluster = cluster();
    cluster.put(ingress("of-another-class", "traefik"));
    let writes = [
        "apply IngressClass/edge".to_owned(),
        format!("apply Secret/shop/{SECRET}"),
        format!("apply Ingress/shop/{COPY}"),
        "event Delegated on Ingress/shop/site".to_owned(),
    ];
    assert_eq!(Agent::start(&cluster).pass().await, writes);

    let copy = cluster.object(&id(Kind::Ingress, COPY));
    let tls = json!([{"hosts": ["a.test"], "secretName": SECRET}]);
    assert_eq!(*copy.spec(), json!({"ingressClassName": "traefik", "rules": rules(), "tls": tls}));
    assert_eq!(*copy.labels(), json!({"team": "a", DELEGATED_BY: "a47c38f330", "pilotage.dev/mailbox": "mailbox-1"}));
    assert_eq!(copy.annotation("cert-manager.io/issuer"), None);
    assert_eq!(copy.owner_references()[0]["uid"], "uid-site");
    assert_eq!(copy["metadata"]["managedFields"][0]["manager"], "pilotage-agent-a47c38f330");
    for (id, digest) in [
        (id(Kind::IngressClass, "edge"), "af32e1a8290c40d9fe993bdf4dd69555"),
        (id(Kind::Secret, SECRET), "42affdcbfef4c93b3a3840f1f3443516"),
        (id(Kind::Ingress, COPY), "436a2930a95b679c52881208ce609e48"),
    ] {
        assert_eq!(cluster.object(&id).annotation(names::DIGEST), Some(digest), "{id}");
    }
}

#[tokio::test]
async fn neither_a_second_pass_nor_a_restart_writes_anything() {
    let mut agent = Agent::serving().await;
    assert_eq!(agent.pass().await, NO_WRITES);
    assert_eq!(Agent::start(&agent.cluster).pass().await, NO_WRITES);
}

#[tokio::test]
async fn the_original_gets_the_address_of_its_copy_but_not_against_another_controller() {
    let mut agent = Agent::serving().await;
    let original = id(Kind::Ingress, "site");
    assert_eq!(*agent.cluster.object(&original).status(), status_with("192.0.2.1"));

    agent.cluster.put_status(&original, status_with("192.0.2.99"));
    assert_eq!(agent.pass().await, NO_WRITES);
}

#[tokio::test]
async fn ingresses_of_one_namespace_share_a_secret_that_is_written_once() {
    let cluster = cluster();
    cluster.put(ingress("second", "edge"));
    let writes = Agent::start(&cluster).pass().await;
    let count = |prefix: &str| writes.iter().filter(|write| write.contains(prefix)).count();
    assert_eq!((count("apply Secret/"), count("apply Ingress/")), (1, 2));
}

#[tokio::test]
async fn a_users_ingress_with_the_name_of_the_copy_is_left_alone_and_no_key_is_written() {
    let cluster = cluster();
    cluster.put(ingress(COPY, "traefik"));
    let mut agent = Agent::start(&cluster);
    assert_eq!(agent.pass().await, ["apply IngressClass/edge", "event Conflict on Ingress/shop/site"]);
    assert!(agent.reconciler.retry_at().is_some());
    assert_eq!(agent.pass().await, NO_WRITES);
}

#[tokio::test]
async fn a_users_secret_with_the_agents_name_and_label_is_left_alone() {
    let cluster = cluster();
    let mut theirs = id(Kind::Secret, SECRET).manifest_with(json!({"data": {"password": "b3du"}}));
    theirs.set_label(DELEGATED_BY, "a47c38f330");
    cluster.put(theirs);
    assert_eq!(Agent::start(&cluster).pass().await, ["apply IngressClass/edge", "event Conflict on Ingress/shop/site"]);
}

#[tokio::test]
async fn another_controllers_class_and_its_ingresses_are_left_alone() {
    let cluster = cluster();
    cluster.put(id(Kind::IngressClass, "edge").manifest_with(json!({"spec": {"controller": "example.test/other"}})));
    assert_eq!(Agent::start(&cluster).pass().await, NO_WRITES);
}

#[tokio::test]
async fn an_ingress_that_loses_its_listener_loses_its_status_its_copy_and_the_key() {
    let mut agent = Agent::serving().await;
    agent.reconciler.set_desired(Arc::new(gateway_admitting("bank")));
    let writes = [
        "set status of Ingress/shop/site".to_owned(),
        format!("delete Ingress/shop/{COPY} (Edited)"),
        "event NotAllowedByListeners on Ingress/shop/site".to_owned(),
        format!("delete Secret/shop/{SECRET} (Edited)"),
    ];
    assert_eq!(agent.pass().await, writes);
    assert_eq!(*agent.cluster.object(&id(Kind::Ingress, "site")).status(), json!({"loadBalancer": {"ingress": []}}));
}

#[tokio::test]
async fn copies_stay_without_a_delivery_until_the_hub_withdraws_their_gateway() {
    let mut agent = Agent::serving().await;
    agent.reconciler.set_desired(Arc::new(no_gateways()));
    assert_eq!(agent.pass().await, NO_WRITES);
    assert!(!agent.reconciler.is_idle());

    let withdrawn = [(Key::new("shop", "web"), Cause::GatewayDeleted)].into();
    agent.reconciler.set_desired(Arc::new(DesiredGateways { withdrawn, ..no_gateways() }));
    let mut deletions = agent.pass().await;
    deletions.retain(|write| write.starts_with("delete"));
    let expected = [
        format!("delete Ingress/shop/{COPY} (GatewayDeleted)"),
        format!("delete Secret/shop/{SECRET} (Edited)"),
        "delete IngressClass/edge (Edited)".to_owned(),
    ];
    assert_eq!(deletions, expected);
    assert!(agent.reconciler.is_idle());
}
