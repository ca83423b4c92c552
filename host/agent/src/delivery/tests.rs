//! Tests of the Delivery reconciler against an in-memory cluster.

use pilotage_crds::names::{self, Instance};
use pilotage_crds::{Cause, Condition, Delivery, DeliveryGateway, ObjectState, PackedObject};
use pilotage_model::ManifestExt;
use serde_json::{Value, json};

use super::*;
use crate::cluster_api::fake::{FakeCluster, list_updates};
use crate::field_manager::FieldManager;
use crate::kinds::apply_order;
use crate::manifest::ObjectExt;

const CONTROLLER: &str = "example.test/hub";
const NO_WRITES: [&str; 0] = [];

fn id(kind: Kind, name: &str) -> ObjectId {
    ObjectId::new(kind, Key::new("shop", name))
}

/// Returns an object as the hub delivers it.
fn delivered(kind: Kind, name: &str, fields: Value) -> Value {
    let mut object = id(kind, name).manifest_with(fields);
    object.set_annotation(names::SOURCE, &format!("shop/{name}"));
    object
}

fn gateway_using(secret: &str) -> Value {
    let listener = json!({"name": "https", "tls": {"certificateRefs": [{"name": secret}]}});
    let mut gateway =
        delivered(Kind::Gateway, "web", json!({"spec": {"gatewayClassName": "istio", "listeners": [listener]}}));
    gateway.set_label("team", "a");
    gateway
}

fn secret(name: &str) -> Value {
    delivered(Kind::Secret, name, json!({}))
}

fn auth_policy() -> Value {
    delivered(Kind::AuthPolicy, "auth", json!({"spec": {"targetRef": {"kind": "Gateway", "name": "web"}}}))
}

fn delivery(gateway: &str, objects: &[Value]) -> Delivery {
    let mut delivery = Delivery::new(&names::delivery(&Key::new("shop", gateway)), Default::default());
    delivery.spec.gateway = DeliveryGateway { namespace: "shop".into(), name: gateway.into(), generation: 1 };
    delivery.spec.objects = objects.iter().map(PackedObject::of).collect();
    delivery
}

fn plain_gateway(name: &str) -> Value {
    delivered(Kind::Gateway, name, json!({"spec": {"gatewayClassName": "istio", "listeners": [{"name": "http"}]}}))
}

/// An agent whose mailbox usually has just the Delivery of the gateway `shop/web`.
struct Agent {
    cluster: FakeCluster,
    reconciler: DeliveryReconciler<FakeCluster>,
    withdrawn: Withdrawn,
    status: Option<DeliveryStatus>,
}

impl Agent {
    fn start(cluster: &FakeCluster, mailbox_uid: &str) -> Self {
        cluster.put(ObjectId::new(Kind::GatewayClass, Key::global("istio")).manifest());
        let manager = FieldManager::new(CONTROLLER, &Key::new("fleet", "east"));
        let mut marks = Marks::new(Instance::new(CONTROLLER), manager, &Key::new("system", "credentials"));
        marks.mailbox_uid = mailbox_uid.to_owned();
        let reconciler = DeliveryReconciler::new(cluster, marks, apply_order(&[]));
        Self { cluster: cluster.clone(), reconciler, withdrawn: Withdrawn::new(), status: None }
    }

    fn new() -> Self {
        Self::start(&FakeCluster::default(), "mailbox-1")
    }

    /// Returns an agent that has applied a Gateway and its Secret `tls`.
    async fn serving() -> Self {
        let mut agent = Self::new();
        agent.deliver(&[gateway_using("tls"), secret("tls")], &["tls"]);
        agent.pass().await;
        agent
    }

    fn list(&mut self, watch: Watch, objects: Vec<Value>) {
        for update in list_updates(objects) {
            self.reconciler.cache.observe(watch, update);
        }
    }

    /// Puts a Delivery of `objects` in the mailbox, and the data for the Secrets with these names.
    fn deliver(&mut self, objects: &[Value], secrets_with_data: &[&str]) {
        let gateway = Key::new("shop", "web");
        self.list(Watch::Deliveries, vec![json!(delivery("web", objects))]);
        let data = |name: &&str| {
            let name = names::secret_copy(&gateway, &Key::new("shop", *name));
            json!({"metadata": {"name": name}, "data": {"tls.key": "a2V5"}})
        };
        self.list(Watch::MailboxSecrets, secrets_with_data.iter().map(data).collect());
    }

    /// Lists the cluster as the watches would, makes a pass as the session would, and returns the writes.
    async fn pass(&mut self) -> Vec<String> {
        for kind in apply_order(&[]) {
            let is_watched = |object: &Value| kind == Kind::Limitador || object.label(names::INSTANCE).is_some();
            for update in self.cluster.list(kind, is_watched) {
                self.reconciler.cache.observe(Watch::Cluster(kind), update);
            }
        }
        let mut results = self.reconciler.apply().await;
        let still_in_use = self.reconciler.still_in_use(&results);
        self.status = results.pop_first().map(|(name, results)| {
            self.reconciler.status(&self.reconciler.cache.deliveries[&name], results, Timestamp::UNIX_EPOCH)
        });
        self.reconciler.prune(&[], &still_in_use, &self.withdrawn).await.unwrap();
        self.reconciler.report_orphans().await.unwrap();
        self.cluster.take_writes()
    }

    fn states(&self) -> Vec<ObjectState> {
        self.status.as_ref().unwrap().objects.iter().map(|object| object.state).collect()
    }

    fn condition(&self, kind: &str) -> &Condition {
        Condition::find(&self.status.as_ref().unwrap().conditions, kind).unwrap()
    }
}

/// If one of these values changes, an upgraded agent rewrites or disowns the objects in every cluster.
#[tokio::test]
async fn objects_are_applied_in_order_with_marks_that_never_change() {
    let mut agent = Agent::new();
    agent.deliver(&[gateway_using("tls"), secret("tls"), auth_policy()], &["tls"]);
    assert_eq!(agent.pass().await, ["apply Secret/shop/tls", "apply AuthPolicy/shop/auth", "apply Gateway/shop/web"]);

    let gateway = agent.cluster.object(&id(Kind::Gateway, "web"));
    assert_eq!(gateway.spec(), gateway_using("tls").spec());
    let labels = json!({"team": "a", "pilotage.dev/instance": "e0132a12f0", "pilotage.dev/mailbox": "mailbox-1"});
    assert_eq!(*gateway.labels(), labels);
    let annotations = json!({
        "pilotage.dev/source": "shop/web",
        "pilotage.dev/applied-by": "system/credentials",
        "pilotage.dev/digest": "2735163b7c296faed946e0e451682984",
    });
    assert_eq!(*gateway.annotations(), annotations);
    assert_eq!(gateway["metadata"]["managedFields"][0]["manager"], "pilotage-e0132a12f0");
    assert_eq!(agent.cluster.object(&id(Kind::Secret, "tls"))["data"], json!({"tls.key": "a2V5"}));
    assert_eq!(agent.states(), [ObjectState::Applied; 3]);
}

#[tokio::test]
async fn neither_a_second_pass_nor_a_restart_writes_anything() {
    let mut agent = Agent::serving().await;
    assert_eq!(agent.pass().await, NO_WRITES);

    let mut restarted = Agent::start(&agent.cluster, "mailbox-1");
    restarted.deliver(&[gateway_using("tls"), secret("tls")], &["tls"]);
    assert_eq!(restarted.pass().await, NO_WRITES);
    assert_eq!(restarted.states(), [ObjectState::Applied; 2]);
}

#[tokio::test]
async fn a_field_that_a_user_adds_is_removed_again() {
    let mut agent = Agent::serving().await;
    let gateway = id(Kind::Gateway, "web");
    agent.cluster.put(gateway.manifest_with(json!({"spec": {"addresses": [{"value": "192.0.2.1"}]}})));
    assert_eq!(agent.pass().await, ["set spec of Gateway/shop/web", "force-apply Gateway/shop/web"]);
    assert_eq!(agent.cluster.object(&gateway).spec(), gateway_using("tls").spec());
}

#[tokio::test]
async fn a_gateway_keeps_its_class_until_the_cluster_has_the_new_one() {
    let mut agent = Agent::serving().await;
    let mut gateway = gateway_using("tls");
    gateway["spec"]["gatewayClassName"] = json!("cilium");
    let objects = [gateway, secret("tls")];
    agent.deliver(&objects, &["tls"]);
    assert_eq!(agent.pass().await, NO_WRITES);
    assert!(agent.condition("Applied").message.contains("this cluster has no GatewayClass cilium"));

    agent.cluster.put(ObjectId::new(Kind::GatewayClass, Key::global("cilium")).manifest());
    // A restart spares the test the delay before a refused object is tried again.
    let mut agent = Agent::start(&agent.cluster, "mailbox-1");
    agent.deliver(&objects, &["tls"]);
    assert_eq!(agent.pass().await, ["force-apply Gateway/shop/web"]);
}

#[tokio::test]
async fn a_users_gateway_is_left_alone_and_gets_no_policy() {
    let mut agent = Agent::new();
    agent.cluster.put(id(Kind::Gateway, "web").manifest_with(json!({"spec": {"gatewayClassName": "theirs"}})));
    agent.deliver(&[gateway_using("tls"), auth_policy()], &[]);
    assert_eq!(agent.pass().await, NO_WRITES);
    assert_eq!(agent.states()[0], ObjectState::Conflict);
    assert!(agent.condition("Applied").message.ends_with("annotate it pilotage.dev/adopt=shop/web"));
}

#[tokio::test]
async fn a_users_gateway_is_adopted_only_by_the_gateway_that_it_is_offered_to() {
    for (offered_to, state) in [("shop/web", ObjectState::Applied), ("bank/web", ObjectState::Conflict)] {
        let mut agent = Agent::new();
        let mut theirs = id(Kind::Gateway, "web").manifest_with(json!({"spec": {"gatewayClassName": "theirs"}}));
        theirs.set_annotation(names::ADOPT, offered_to);
        agent.cluster.put(theirs);
        agent.deliver(&[gateway_using("tls")], &[]);
        assert_eq!(agent.pass().await.is_empty(), state == ObjectState::Conflict);
        assert_eq!(agent.states(), [state]);
    }
}

#[tokio::test]
async fn a_users_copy_of_an_applied_object_is_not_pruned() {
    let mut agent = Agent::serving().await;
    let mut copy = id(Kind::Secret, "backup").manifest_with(json!({"data": {"tls.key": "a2V5"}}));
    *copy.labels_mut() = agent.cluster.object(&id(Kind::Secret, "tls")).labels().clone();
    agent.cluster.put(copy);
    assert_eq!(agent.pass().await, NO_WRITES);
}

#[tokio::test]
async fn a_gateway_is_not_created_without_its_auth_policy() {
    let mut agent = Agent::new();
    agent.cluster.put(id(Kind::AuthPolicy, "auth").manifest_with(json!({"spec": {"rules": {}}})));
    agent.deliver(&[gateway_using("tls"), auth_policy()], &[]);
    assert_eq!(agent.pass().await, NO_WRITES);
    assert!(agent.condition("Applied").message.contains("not made without its AuthPolicy shop/auth"));
}

#[tokio::test]
async fn the_old_secret_stays_until_the_gateway_can_use_the_new_one() {
    let mut agent = Agent::serving().await;
    let next = [gateway_using("next"), secret("next")];
    agent.deliver(&next, &[]);
    assert_eq!(agent.pass().await, NO_WRITES);
    assert_eq!(agent.states(), [ObjectState::Pending; 2]);

    agent.deliver(&next, &["next"]);
    let writes = ["apply Secret/shop/next", "force-apply Gateway/shop/web", "delete Secret/shop/tls (Edited)"];
    assert_eq!(agent.pass().await, writes);
}

#[tokio::test]
async fn a_new_mailbox_without_the_key_takes_over_the_clusters_copy() {
    let mut agent = Agent::start(&Agent::serving().await.cluster, "mailbox-2");
    agent.deliver(&[gateway_using("tls"), secret("tls")], &[]);
    assert_eq!(agent.pass().await, ["force-apply Secret/shop/tls", "force-apply Gateway/shop/web"]);
    assert_eq!(agent.states(), [ObjectState::Applied; 2]);

    agent.deliver(&[gateway_using("tls"), secret("tls")], &["tls"]);
    assert_eq!(agent.pass().await, NO_WRITES, "the cluster still has the same data");
}

#[tokio::test]
async fn a_gateway_without_a_delivery_stays_until_the_hub_withdraws_it() {
    let mut agent = Agent::serving().await;
    agent.list(Watch::Deliveries, Vec::new());
    assert_eq!(agent.pass().await, NO_WRITES);
    assert_eq!(agent.reconciler.undelivered_gateways(), [Key::new("shop", "web")].into());

    agent.withdrawn.insert(Key::new("shop", "web"), Cause::Moved);
    assert_eq!(agent.pass().await, ["delete Gateway/shop/web (Moved)", "delete Secret/shop/tls (Edited)"]);
    assert!(!agent.reconciler.has_objects());
}

#[tokio::test]
async fn another_mailboxs_gateway_is_reported_once_and_not_pruned() {
    let mut agent = Agent::start(&Agent::serving().await.cluster, "mailbox-2");
    agent.withdrawn.insert(Key::new("shop", "web"), Cause::Moved);
    assert_eq!(agent.pass().await, ["event OtherMailbox on Gateway/shop/web"]);
    assert_eq!(agent.pass().await, NO_WRITES);
}

#[tokio::test]
async fn a_new_mailbox_takes_over_a_gateway_that_has_lost_the_name_of_its_source() {
    let mut agent = Agent::start(&Agent::serving().await.cluster, "mailbox-2");
    let mut unmarked = id(Kind::Gateway, "web").manifest();
    unmarked["metadata"]["annotations"] = json!({});
    agent.cluster.put(unmarked);
    agent.deliver(&[gateway_using("tls"), secret("tls")], &["tls"]);
    agent.pass().await;
    assert_eq!(agent.states(), [ObjectState::Applied; 2]);
}

#[tokio::test]
async fn two_mailboxes_do_not_take_a_gateway_from_each_other_for_ever() {
    let cluster = FakeCluster::default();
    let [mut first, mut second] = ["mailbox-1", "mailbox-2"].map(|uid| Agent::start(&cluster, uid));
    first.deliver(&[gateway_using("tls")], &[]);
    second.deliver(&[gateway_using("tls")], &[]);
    first.pass().await;
    assert_eq!(second.pass().await, ["force-apply Gateway/shop/web"]);
    assert_eq!(first.pass().await, ["force-apply Gateway/shop/web"]);
    assert_eq!(second.pass().await, NO_WRITES);
    assert_eq!(second.states(), [ObjectState::Conflict]);
}

#[tokio::test]
async fn only_conditions_of_the_current_generation_are_reported() {
    let mut agent = Agent::serving().await;
    let gateway = id(Kind::Gateway, "web");
    let mut generation = gateway.manifest();
    generation["metadata"]["generation"] = json!(2);
    agent.cluster.put(generation);
    for (observed, is_programmed) in [(1, false), (2, true)] {
        let programmed = Condition::new("Programmed", true, "Programmed", "");
        let conditions = [Condition { observed_generation: Some(observed), ..programmed }];
        agent.cluster.put_status(&gateway, json!({"conditions": conditions, "addresses": [{"value": "192.0.2.1"}]}));
        assert_eq!(agent.pass().await, NO_WRITES);
        assert_eq!(agent.condition("Programmed").is_true(), is_programmed);
        assert_eq!(agent.status.as_ref().unwrap().addresses[0].value, "192.0.2.1");
    }
}

fn redis_storage() -> Value {
    json!({"redis": {"configSecretRef": {"name": "redis"}}})
}

fn gateway_with_limitador() -> [Value; 3] {
    let limitador = delivered(Kind::Limitador, "limitador", json!({"spec": {"storage": redis_storage()}}));
    [gateway_using("tls"), limitador, secret("redis")]
}

#[tokio::test]
async fn a_limitador_gets_only_its_storage_and_loses_only_that() {
    let mut agent = Agent::new();
    let limitador = id(Kind::Limitador, "limitador");
    agent.cluster.put(limitador.manifest_with(json!({"spec": {"replicas": 2}})));
    agent.deliver(&gateway_with_limitador(), &["redis"]);
    agent.pass().await;
    let stored = agent.cluster.object(&limitador);
    assert_eq!(*stored.spec(), json!({"replicas": 2, "storage": redis_storage()}));
    assert_eq!(stored["metadata"]["managedFields"][1]["manager"], "pilotage-agent-a47c38f330");
    assert_eq!(agent.pass().await, NO_WRITES);

    agent.deliver(&[gateway_using("tls")], &[]);
    assert_eq!(agent.pass().await, ["apply Limitador/shop/limitador", "delete Secret/shop/redis (Edited)"]);
    assert_eq!(*agent.cluster.object(&limitador).spec(), json!({"replicas": 2}));
}

#[tokio::test]
async fn a_limitador_keeps_the_storage_that_a_user_has_set() {
    let mut agent = Agent::new();
    let limitador = id(Kind::Limitador, "limitador");
    agent.cluster.put(limitador.manifest_with(json!({"spec": {"storage": {"disk": {}}}})));
    let before = agent.cluster.object(&limitador);
    agent.deliver(&gateway_with_limitador(), &["redis"]);
    agent.pass().await;
    assert_eq!(agent.cluster.object(&limitador), before);
    assert_eq!(agent.states(), [ObjectState::Applied, ObjectState::Conflict, ObjectState::Applied]);
}

#[tokio::test]
async fn a_route_of_two_gateways_stays_on_both_while_they_disagree_on_its_auth_policy() {
    let with_realm = |gateway: &str, realm: &str| {
        let route = delivered(Kind::HTTPRoute, "app", json!({"spec": {"parentRefs": [{"name": gateway}]}}));
        let spec =
            json!({"targetRef": {"group": names::GATEWAY_GROUP, "kind": "HTTPRoute", "name": "app"}, "realm": realm});
        let auth = delivered(Kind::AuthPolicy, "auth", json!({"spec": spec}));
        json!(delivery(gateway, &[plain_gateway(gateway), auth, route]))
    };
    let mut agent = Agent::new();
    agent.list(Watch::MailboxSecrets, Vec::new());
    for realms in [["old", "old"], ["new", "old"], ["old", "new"], ["new", "new"]] {
        agent.list(Watch::Deliveries, vec![with_realm("a", realms[0]), with_realm("b", realms[1])]);
        agent.pass().await;
        let route = agent.cluster.object(&id(Kind::HTTPRoute, "app"));
        assert_eq!(route.spec()["parentRefs"], json!([{"name": "a"}, {"name": "b"}]), "{realms:?}");
    }
}

#[tokio::test]
async fn a_route_into_a_closed_namespace_is_told_nothing_of_its_services() {
    let mut agent = Agent::new();
    agent.cluster.put(ObjectId::new(Kind::Namespace, Key::global("shop")).manifest());
    let spec = json!({"parentRefs": [{"name": "web"}], "rules": [{"backendRefs": [{"name": "theirs", "port": 80}]}]});
    let mut shared = delivery("web", &[plain_gateway("web"), delivered(Kind::HTTPRoute, "app", json!({"spec": spec}))]);
    shared.spec.names = Some(Vec::new());
    agent.list(Watch::MailboxSecrets, Vec::new());
    agent.list(Watch::Deliveries, vec![json!(shared)]);
    agent.pass().await;
    let status = json!(agent.status).to_string();
    assert!(status.contains("did not make the namespace shop") && !status.contains("theirs"), "{status}");
}
