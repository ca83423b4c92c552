//! A stable and an unstable hub on one API server.

use pilotage_crds::Kind::{
    AuthPolicy, DNSRecord, Delivery, Gateway, GatewayClass, GatewayPlacement, HTTPRoute, ManagedZone, Namespace,
    PlacementPolicy, Plugin, RateLimitPolicy, RoleBinding, Secret,
};
use pilotage_crds::names::{self, DEFAULT_CONTROLLER, DEFAULT_HUB_NAMESPACE, Instance};
use pilotage_crds::{Key, Kind};
use pilotage_tests::guests;
use pilotage_tests::world::{Cluster, NamespaceClient, Tenant, World, condition, eventually, items, text};
use serde_json::{Value, json};

use crate::policies::until_entry;

const UNSTABLE: &str = "kuadrant.io/traffic-controller/unstable";
const HOME: &str = "unstable-system";

fn start_unstable(world: &'static World) -> Tenant {
    let home = world.tenant(HOME);
    let subject = json!({"kind": "Group", "name": format!("system:serviceaccounts:{DEFAULT_HUB_NAMESPACE}")});
    let role = json!({"apiGroup": Kind::Role.group(), "kind": "ClusterRole", "name": "cluster-admin"});
    home.apply(RoleBinding, "hub", json!({"roleRef": role, "subjects": [subject]}));
    home.apply(GatewayClass, "unstable", json!({"spec": {"controllerName": UNSTABLE}}));
    let (name, namespace) = (format!("--controller-name={UNSTABLE}"), format!("--hub-namespace={HOME}"));
    world.spawn_hub("unstable", &[&name, &namespace, "--named-zones-only", "--dns-listen=127.0.0.1:0"]);
    home.until_has(Namespace, HOME, json!({"metadata": {"labels": {names::HUB: Instance::new(UNSTABLE).id()}}}));
    home
}

fn mailbox(t: &Tenant, controller: &str) -> NamespaceClient {
    let secret = t.get(Secret, "a");
    t.in_namespace(&Instance::new(controller).mailbox(&Key::of(&secret), text(&secret["metadata"]["uid"]), None))
}

fn until_delivered(mailbox: &NamespaceClient, gateways: &str) {
    let names = || {
        mailbox
            .list(Delivery)
            .iter()
            .map(|it| text(&it["spec"]["gateway"]["name"]).to_owned())
            .collect::<Vec<_>>()
            .join(" ")
    };
    eventually(names, |found| found == gateways);
}

/// Returns once both hubs have handled every earlier change. To know that, the test adds and deletes a gateway of each.
fn catch_up(t: &Tenant) {
    for class in ["pilotage", "unstable"] {
        t.gateway_with(
            "marker",
            "name=a",
            json!({"gatewayClassName": class, "listeners": [{"name": "m", "protocol": "HTTP", "port": 80}]}),
        );
        t.until_states("marker", "a=Pending");
        t.delete(Gateway, "marker");
        t.until_gone(Gateway, "marker");
    }
}

/// This test has a sandbox of its own, because it counts every write.
#[test]
fn two_hubs_keep_to_their_own_and_both_settle() {
    let world: &'static World = Box::leak(Box::new(World::start(1)));
    let (home, t, markers) = (start_unstable(world), world.tenant("shop"), world.tenant("markers"));
    let admin = t.in_namespace(DEFAULT_HUB_NAMESPACE);
    let a = t.cluster("a", "region=eu");
    markers.cluster("a", "");
    for tenant in [&t, &markers] {
        Cluster::send_heartbeat_to(&mailbox(tenant, UNSTABLE));
    }
    t.label(Namespace, "shop", names::TENANT, "true");
    admin.apply(ManagedZone, "shared", json!({"spec": {"domainName": "stable.example"}}));
    home.apply(ManagedZone, "shared", json!({"spec": {"domainName": "unstable.example"}}));
    t.zone(json!({}));
    t.apply(ManagedZone, "next", json!({"spec": {"domainName": "next.test", "controllerName": UNSTABLE}}));
    let guardrail = json!({"targetSelector": {}, "namespaceSelector": {"matchLabels": {names::TENANT: "true"}}});
    home.policy(PlacementPolicy, "guardrail", guardrail);
    t.plugin("regions", &guests::built("in-regions"));
    let rule = json!({"targetSelector": {}, "plugin": {"name": "regions"}, "params": {"regions": ["eu"]}});
    t.policy(PlacementPolicy, "all", rule);
    t.gateway("one", "");
    t.gateway_with("two", "", json!({"gatewayClassName": "unstable", "listeners": [t.http("two")]}));
    t.apply(HTTPRoute, "both", json!({"spec": {"parentRefs": [{"name": "one"}, {"name": "two"}]}}));
    let target = json!({"group": names::GATEWAY_GROUP, "kind": "HTTPRoute", "name": "both"});
    let limits = json!({"all": {"rates": [{"limit": 5, "window": "1m"}]}});
    t.apply(RateLimitPolicy, "both", json!({"spec": {"targetRef": target, "limits": limits}}));
    let rules = json!({"authentication": {"anyone": {"anonymous": {}}}});
    t.apply(AuthPolicy, "both", json!({"spec": {"targetRef": target, "rules": rules}}));

    let [stable, unstable] = [DEFAULT_CONTROLLER, UNSTABLE].map(|controller| mailbox(&t, controller));
    until_delivered(&stable, "one");
    until_delivered(&unstable, "two");
    a.until_delivered("one", json!({"kind": "AuthPolicy"}));
    t.until_condition(RateLimitPolicy, "both", "Accepted=False/SpansInstances", "counters");
    t.until(AuthPolicy, "both", |policy| items(&policy["status"]["conditions"]).len() == 6);
    t.until_condition(Plugin, "regions", "Ready=True", "");
    home.until_condition(PlacementPolicy, "guardrail", "Accepted=True", "");
    until_entry(&home, PlacementPolicy, "guardrail", "two", "Enforced");
    let entry = |gateway: &str, controller: &str| json!({"ancestorRef": {"name": gateway}, "controllerName": controller, "conditions": [{"reason": "Enforced"}]});
    t.until_has(
        PlacementPolicy,
        "all",
        json!({"status": {"ancestors": [entry("one", DEFAULT_CONTROLLER), entry("two", UNSTABLE)]}}),
    );
    t.until(PlacementPolicy, "all", |policy| items(&policy["status"]["ancestors"]).len() == 2);
    t.until_has(
        Namespace,
        "shop",
        json!({"metadata": {"annotations": {names::SUBDOMAINS: "shop.stable.example,shop.unstable.example"}}}),
    );
    for (ns, zone, controller) in [
        (&admin, "shared", DEFAULT_CONTROLLER),
        (&*home, "shared", UNSTABLE),
        (&*t, "zone", DEFAULT_CONTROLLER),
        (&*t, "next", UNSTABLE),
    ] {
        let zone = ns.until_condition(ManagedZone, zone, "Ready=True", "");
        assert_eq!(zone["metadata"]["finalizers"], json!([Instance::new(controller).finalizer()]));
    }
    a.report_served("one", &["192.0.2.1"]);
    t.until(Gateway, "one", |it| condition(&it["status"]["listeners"][0], "DNSReady")["status"] == "True");
    assert_eq!(t.list(DNSRecord).len(), 1);

    catch_up(&markers);
    let skipped = world.writes().len();
    catch_up(&markers);
    catch_up(&markers);
    let counts = |write: &Value| {
        write["resource"] != "leases" && write["namespace"] != "markers" && !text(&write["name"]).contains("marker")
    };
    assert_eq!(Value::from_iter(world.writes().into_iter().skip(skipped).filter(counts)), json!([]));

    // A gateway that changes its class moves to the other hub, and the first hub leaves nothing behind.
    t.patch(Gateway, "one", json!({"spec": {"gatewayClassName": "unstable"}}));
    until_delivered(&stable, "");
    until_delivered(&unstable, "one two");
    t.until(Gateway, "one", |it| it["metadata"]["finalizers"] == json!([Instance::new(UNSTABLE).finalizer()]));
    t.until_has(
        GatewayPlacement,
        "one",
        json!({"metadata": {"labels": {names::INSTANCE: Instance::new(UNSTABLE).id()}}}),
    );
    t.until_placed("one", "a");
    t.until_resolves("one", "");
    t.until_condition(RateLimitPolicy, "both", "Accepted=True", "");
    t.until(AuthPolicy, "both", |policy| items(&policy["status"]["conditions"]).len() == 3);
}
