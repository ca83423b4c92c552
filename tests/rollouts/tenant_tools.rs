//! A tenant with the role `pilotage-gateway-admin`, on shared clusters and a shared zone, gets the answers that the admin
//! gets, and nothing of other tenants.

use std::io::Read;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_crds::Kind::{
    ClusterRole, ConfigMap, Gateway, HTTPRoute, ManagedZone, PlacementPolicy, ReferenceGrant, RoleBinding, Secret,
    ServiceAccount, TenantView, TransformPolicy,
};
use pilotage_crds::{Kind, names};
use pilotage_tests::guests::built;
use pilotage_tests::world::{Certificate, NamespaceClient, eventually, run, text};
use serde_json::{Value, json};

use crate::shop::Shop;
use crate::{WORLD, share_sandbox};

fn gateway_admin(shop: &Shop) -> NamespaceClient {
    shop.apply(ServiceAccount, "user", json!({}));
    let role = json!({"apiGroup": ClusterRole.group(), "kind": "ClusterRole", "name": "pilotage-gateway-admin"});
    let subject = json!({"kind": "ServiceAccount", "namespace": shop.namespace, "name": "user"});
    shop.apply(RoleBinding, "user", json!({"roleRef": role, "subjects": [subject]}));
    let user = shop.as_account("user");
    eventually(|| user.kubectl("auth can-i create tenantviews", "").out, |answer| answer.starts_with("yes"));
    user
}

/// All that the hub answers to a TenantView with this spec.
fn view(user: &NamespaceClient, name: &str, mut spec: Value) -> String {
    spec["controllerName"] = json!(names::DEFAULT_CONTROLLER);
    user.kubectl("create -f -", &user.manifest(TenantView, name, json!({"spec": spec})).to_string()).ok();
    let status = user.until(TenantView, name, |view| view["status"].is_object())["status"].take();
    let (gzipped, mut objects) = (STANDARD.decode(text(&status["objects"])).expect("it is base64"), String::new());
    flate2::read::GzDecoder::new(&gzipped[..]).read_to_string(&mut objects).expect("it is gzipped text");
    objects
}

#[test]
fn a_tenant_gets_the_admins_answers_and_nothing_of_its_neighbour() {
    let (_guard, admin) = (share_sandbox(), WORLD.admin());
    let [shop, rival] = ["viewer", "rival"].map(|name| Shop::new(&WORLD, name));
    let only = |shop: &Shop| json!({"matchLabels": {"kubernetes.io/metadata.name": shop.namespace}});
    admin.apply(ManagedZone, "views", json!({"spec": {"domainName": "views.example"}}));
    admin.apply(ConfigMap, "barred", json!({"data": {"name": "cluster-3"}}));
    let params = json!([{"name": "barred", "configMap": {"name": "barred", "key": "name"}}]);
    let guardrail = json!({"namespaceSelector": only(&shop), "targetSelector": {}, "paramsFrom": params, "cel": {"filter": "cluster.name != params.barred"}});
    admin.policy(PlacementPolicy, "views-guardrail", guardrail);
    admin.plugin("views-ports", &built("remap-ports"));
    let plugin = json!({"plugin": {"name": "views-ports"}, "params": {"ports": {"80": WORLD.sandbox.http_port()}}});
    admin.policy(TransformPolicy, "views-ports", json!({"namespaceSelector": only(&shop), "targetSelector": {}, "plugin": plugin["plugin"], "params": plugin["params"]}));
    let label = json!({"metadata": {"labels": {"about": "rival"}}});
    admin.policy(
        TransformPolicy,
        "for-rival",
        json!({"namespaceSelector": only(&rival), "targetSelector": {}, "mergePatch": label}),
    );
    let wildcard = Certificate::new("*.viewer.views.example");
    for secret in ["lent", "private"] {
        admin.apply(Secret, secret, wildcard.secret.clone());
    }
    let from = json!({"group": names::GATEWAY_GROUP, "kind": "Gateway", "namespace": "viewer"});
    admin.apply(
        ReferenceGrant,
        "lent",
        json!({"spec": {"from": [from], "to": [{"group": "", "kind": "Secret", "name": "lent"}]}}),
    );
    admin.until_condition(TransformPolicy, "views-ports", "Accepted=True", "");

    let taken =
        json!({"name": "taken", "protocol": "HTTP", "port": WORLD.sandbox.http_port(), "hostname": "first.invalid"});
    rival.set_listeners(std::slice::from_ref(&taken));
    rival.until_programmed("web");
    rival.apply(HTTPRoute, "stranger", json!({"spec": {"parentRefs": [{"namespace": "viewer", "name": "web"}]}}));
    let mut https = shop.https("secure", "lent");
    https["hostname"] = json!("www.viewer.views.example");
    https["tls"]["certificateRefs"][0]["namespace"] = json!(admin.namespace);
    let http = json!({"name": "web", "protocol": "HTTP", "port": 80, "hostname": "www.viewer.views.example"});
    shop.set_listeners(&[http.clone(), https.clone()]);
    shop.until_states("web", "cluster-1=Programmed cluster-2=Programmed");
    let user = gateway_admin(&shop);

    let mut edited = json!({"metadata": {"annotations": {names::PLACEMENT: "name!=cluster-1"}}});
    edited["spec"] = json!({"gatewayClassName": "viewer", "listeners": [http, https, taken]});
    let edited = shop.manifest(Gateway, "web", edited).to_string();
    let answer = |who: &NamespaceClient, args: &str| {
        let ran = run(&mut who.pilotage_command(args), &edited);
        format!("{:?}\n{}{}", ran.code, ran.out, ran.err)
    };
    for (args, words) in [
        ("diff --live -f -", "a name that another tenant has"),
        ("diff --live -f - -o json", "cluster-1"),
        ("plan --live -o json", "127.0.0.12"),
        ("explain web --live", "views-guardrail"),
        ("status", "Programmed"),
    ] {
        // The hub may act between the two runs.
        let both = || format!("{}\n=====\n{}", answer(&user, args), answer(&shop, args));
        let both = eventually(both, |both| {
            both.split_once("\n=====\n").is_some_and(|(own, admins)| own == admins && own.contains(words))
        });
        assert!(!both.contains("cannot read"), "{both}");
    }
    for who in [&user, &shop] {
        let listed = who.pilotage("cluster list -o json").json()["clusters"][0].take();
        assert_eq!(json!([listed["name"], listed["shared"], listed["agent"]]), json!(["cluster-1", true, "Alive"]));
    }
    let snapshot = user.pilotage("snapshot web").ok();
    let replayed = run(
        pilotage_tests::world::command(pilotage_tests::fixtures::pilotage()).args(["plan", "-o", "json", "-f", "-"]),
        &snapshot,
    );
    assert_eq!(
        replayed.json()["gateways"][0]["clusters"],
        shop.pilotage("plan --live -o json").json()["gateways"][0]["clusters"]
    );
    assert!(shop.list(TenantView).is_empty());

    // Only the name of its GatewayClass, which is the admin's object, says that the neighbour exists.
    let seen = view(&user, "all", json!({}));
    assert!(seen.contains("views-guardrail"), "{seen}");
    let objects = serde_json::Deserializer::from_str(&seen).into_iter::<Value>().map(Result::unwrap);
    for object in objects.filter(|object| Kind::of(object) != Some(Kind::GatewayClass)) {
        assert!(!object.to_string().contains("rival") && object["data"].is_null(), "{object}");
    }
    let source = |name: &str, id: &str| view(&user, name, json!({"source": id}));
    let lent = source("lent", "Secret/pilotage-system/lent");
    assert!(
        lent.contains("*.viewer.views.example") && !lent.contains(text(&wildcard.secret["data"]["tls.key"])),
        "{lent}"
    );
    admin.apply(ConfigMap, "private", json!({"data": {"a": "b"}}));
    for (n, id) in [
        "Secret/pilotage-system/private",
        "ConfigMap/pilotage-system/private",
        "Secret/pilotage-system/",
        "Gateway/rival/web",
    ]
    .iter()
    .enumerate()
    {
        assert_eq!(source(&format!("refused-{n}"), id), "", "{id}");
    }
}
