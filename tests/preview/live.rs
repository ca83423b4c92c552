//! `--live`, on a real API server with a running hub.

use std::sync::LazyLock;

use pilotage_crds::Kind;
use pilotage_crds::names::{self, DEFAULT_HUB_NAMESPACE};
use pilotage_sandbox::HUB;
use pilotage_tests::guests::built;
use pilotage_tests::world::{Cluster, NamespaceClient, Tenant, World, eventually, items, text};
use serde_json::{Value, json};

use crate::*;

static WORLD: LazyLock<World> = LazyLock::new(|| World::start(0));

impl TestDir {
    fn live(&self, user: &NamespaceClient, arguments: &str) -> CommandOutput {
        self.run(&format!("{arguments} --live -n {} --kubeconfig {}", user.namespace, user.kubeconfig.display()))
    }
}

/// Creates a tenant that has applied the starter's whole folder, including its test file.
fn started(namespace: &str) -> (Tenant, TestDir) {
    let (tenant, dir) = (WORLD.tenant(namespace), TestDir::new());
    // The Gateway comes last, so that it is never placed without its policies and its route, or on half of its clusters.
    let apply = |path| tenant.kubectl(&format!("apply -f {}", dir.path(path).display()), "").ok();
    apply("old/clusters.yaml");
    let clusters =
        tenant.list(Kind::Secret).into_iter().map(|it| Cluster::of(&tenant, text(&it["metadata"]["name"]), HUB));
    let last = Vec::from_iter(clusters.inspect(Cluster::send_heartbeat)).pop().expect("the starter has clusters");
    // A watch delivers events in order, so a hub that has seen the last heartbeat has seen them all.
    tenant.gateway("marker", names::CLUSTER);
    last.until_delivered("marker", json!({}));
    tenant.delete(Kind::Gateway, "marker");
    tenant.until_gone(Kind::Gateway, "marker");
    apply("old/policies.yaml");
    apply("old/routes.yaml");
    apply("old");
    for (name, address) in [("eu-2", "192.0.2.1"), ("us-1", "192.0.2.2")] {
        Cluster::of(&tenant, name, HUB).report_served("web", &[address]);
    }
    tenant.until_states("web", "eu-2=Programmed us-1=Programmed");
    (tenant, dir)
}

/// Creates a user who can list objects only in the tenant's namespace, and get only the objects with these names.
fn confined(tenant: &Tenant, account: &str, gettable: &[&str]) -> NamespaceClient {
    let rules = json!([
        {"apiGroups": ["*"], "resources": ["*"], "verbs": ["list"]},
        {"apiGroups": [""], "resources": ["*"], "verbs": ["get"], "resourceNames": gettable},
    ]);
    tenant.apply(Kind::ServiceAccount, account, json!({}));
    tenant.apply(Kind::Role, account, json!({"rules": rules}));
    let role = json!({"apiGroup": Kind::Role.group(), "kind": "Role", "name": account});
    let subject = json!({"kind": "ServiceAccount", "namespace": tenant.namespace, "name": account});
    tenant.apply(Kind::RoleBinding, account, json!({"roleRef": role, "subjects": [subject]}));
    let user = tenant.as_account(account);
    eventually(|| user.kubectl("auth can-i list secrets", "").out, |answer| answer.trim() == "yes");
    user
}

#[test]
fn the_same_objects_give_the_same_plan_offline_and_live_and_on_the_hub() {
    let (tenant, dir) = started("same");
    let class = tenant.get(Kind::GatewayClass, "pilotage");
    let [namespace, name] = ["namespace", "name"].map(|field| text(&class["spec"]["parametersRef"][field]));
    dir.write("class.json", json!([class, tenant.in_namespace(namespace).get(Kind::ConfigMap, name)]).to_string());
    let mut offline = dir.run("plan -f old -f class.json -n same --explain -o json").json();
    assert_eq!(offline["gateways"][0]["added"].take(), json!(["eu-2", "us-1"]));
    offline["gateways"][0]["added"] = json!([]);
    for command in ["plan --explain", "plan --explain -f old", "explain web"] {
        assert_eq!(dir.live(&tenant, &format!("{command} -o json")).ends(0, "").json(), offline, "{command}");
    }
    for cluster in items(&offline["gateways"][0]["clusters"]) {
        let on_hub = Cluster::of(&tenant, text(&cluster["name"]), HUB);
        assert_eq!(on_hub.delivery("web")["spec"]["objects"], cluster["objects"]);
    }
    dir.live(&tenant, "diff -f old").ends(0, "0 of 1");
    let kubeconfig = tenant.kubeconfig.display();
    dir.run(&format!("explain same/web --live --kubeconfig {kubeconfig}")).ends(0, "Gateway same/web");
    let all = dir.run(&format!("plan --live -A -o json --plugin-deadline 2m --kubeconfig {kubeconfig}")).json();
    assert!(items(&all["gateways"]).iter().any(|gateway| gateway["namespace"] == "same"));

    // kubectl refuses a test file that it comes across, and applies nothing from inside it.
    let test = library().join("tests/data-residency.test.yaml");
    tenant.kubectl(&format!("apply -f {}", test.display()), "").ends(1, "PolicyTest");
    assert_eq!(tenant.list(Kind::PlacementPolicy).len(), 1);
}

#[test]
fn a_diff_foretells_what_the_hub_then_does() {
    let (tenant, dir) = started("foretold");
    tenant.apply(Kind::ManagedZone, "z", json!({"spec": {"domainName": "shop.example.com"}}));
    let published =
        || json!(tenant.list(Kind::DNSRecord).iter().map(|it| &it["status"]["published"]).collect::<Vec<_>>());
    eventually(published, |published| *published == json!([["eu-2", "us-1"]]));
    dir.live(&tenant, "diff -f new").ends(0, "");
    dir.live(&tenant, "diff --without us-1 --summary").ends(1, "loses 1 cluster (us-1)");

    // Applying a file does not remove a taint that a command has added, and a new policy does not outrank an old one.
    tenant.pilotage("cluster cordon eu-1").ok();
    dir.write("new/more.yaml", ours("PlacementPolicy", "a-rival", "targetRefs: [{name: web}]"));
    dir.edit("new/clusters.yaml", r#"cost: "30""#, r#"cost: "1""#).live(&tenant, "diff -f new").ends(0, "");

    // Applying a file does remove a label that an earlier version of the file set.
    dir.edit("new/clusters.yaml", r#"region: us, cloud: aws"#, "region: us").edit(
        "new/clusters.yaml",
        r#""90""#,
        r#""24""#,
    );
    let objects = dir.live(&tenant, "plan -f new/clusters.yaml --without us-2 --objects us-1").ends(0, "kind: Gateway");
    assert!(!objects.out.contains("nlb"), "{objects:?}");
    let diff = dir.live(&tenant, "diff -f new -o json").ends(1, "").json();
    let [gained, lost, records] = ["gained", "lost", "records"].map(|field| &diff["gateways"][0][field]);
    assert_eq!([gained, lost], [&json!(["us-2"]), &json!(["us-1"])]);
    assert_eq!(records[0]["after"]["targets"], json!({"eu-2": 100, "us-2": 100}));
    assert_eq!(tenant.placed("web"), "eu-2 us-1", "a preview writes nothing");

    tenant.kubectl(&format!("apply -f {}", dir.path("new").display()), "").ok();
    tenant.until_placed("web", "eu-2 us-2");
    dir.live(&tenant, "diff -f new").ends(0, "");
    dir.live(&tenant, "diff --from new -f new/clusters.yaml -f new/policies.yaml --summary")
        .ends(1, "loses 2 clusters");
}

#[test]
fn a_tenant_gets_a_plan_from_its_own_namespace_and_no_key_is_shown() {
    let (tenant, dir) = (WORLD.tenant("confined"), TestDir::new());
    let certificate = tenant.certificate("tls", "web");
    tenant.certificate("unrelated", "other");
    let secret = json!({"metadata": {"labels": {names::CLUSTER: "true"}}, "stringData": {"token": "hunter2"}});
    tenant.kubectl("apply -f -", &tenant.manifest(Kind::Secret, "a", secret).to_string()).ok();
    Cluster::of(&tenant, "a", HUB).send_heartbeat();
    tenant.gateway_with("web", names::CLUSTER, json!({"listeners": [tenant.https("web", "tls")]}));
    tenant.gateway_with(
        "foreign",
        names::CLUSTER,
        json!({"gatewayClassName": "other", "listeners": [tenant.http("x")]}),
    );
    tenant.until_states("web", "a=Pending");

    let user = confined(&tenant, "reader", &["tls"]);
    let own = dir.live(&user, "plan -o json").ends(0, "you cannot read ").ends(0, "Gateway/confined/foreign").json();
    assert_eq!(items(&own["gateways"]).len(), 1);
    assert_eq!(own["gateways"][0]["listeners"], dir.live(&tenant, "plan -o json").json()["gateways"][0]["listeners"]);
    assert_eq!(own["gateways"][0]["listeners"][0]["certificate"]["dnsNames"], json!([tenant.host("web")]));

    dir.write("foreign.json", tenant.get(Kind::Gateway, "foreign").to_string());
    dir.live(&user, "diff -f foreign.json").ends(0, "skipped: ");

    let copy = "targetSelector: {}, cel: {mergePatch: '{\"metadata\": {\"annotations\": {\"x\": cluster.annotations.map(k, cluster.annotations[k]).join()}}}'}";
    dir.write("copy.yaml", ours("TransformPolicy", "copy", copy));
    for command in ["plan -o json", "plan --objects a", "explain web", "diff", "diff -o json"] {
        let ran =
            dir.live(&user, &format!("{command} -f copy.yaml")).ends(i32::from(command.starts_with("diff")), "Gateway");
        for secret in ["hunter2", "aHVudGVyMg", "PRIVATE", &text(&certificate.secret["data"]["tls.key"])[60..90]] {
            assert!(!ran.out.contains(secret) && !ran.err.contains(secret), "{command}: {ran:?}");
        }
    }

    // A Secret that the user cannot read must not count as missing.
    assert_eq!(
        dir.live(&confined(&tenant, "blind", &["none"]), "plan").ends(2, "cannot read Secret/confined/tls").out,
        ""
    );
    assert_eq!(dir.live(&user.in_namespace("default"), "plan").ends(2, "no plan is made from a partial list").out, "");
    dir.run(&format!("plan --live -A --kubeconfig {}", user.kubeconfig.display())).ends(2, "partial list");
}

#[test]
fn a_tenant_gets_no_plan_while_something_unseen_has_a_say() {
    let (tenant, dir, shared) =
        (WORLD.tenant("served"), TestDir::new(), WORLD.namespace_on(HUB, DEFAULT_HUB_NAMESPACE));
    let user = confined(&tenant, "reader", &["served"]);
    tenant.label(Kind::Namespace, "served", names::TENANT, "true");
    dir.live(&user, "plan -f old").ends(2, "served can use the shared clusters");

    let cluster = json!({"metadata": {"labels": {names::CLUSTER: "true"}}});
    tenant.world.admin().cluster("common", "");
    tenant.cluster("own", "");
    tenant.gateway("web", names::CLUSTER);
    tenant.until_states("web", "common=Pending own=Pending");
    assert_eq!(dir.live(&user, "plan").ends(2, "the hub has 2 clusters for served/web, and you can see 1").out, "");
    dir.write("admin/cluster.json", shared.manifest(Kind::Secret, "common", cluster).to_string());
    dir.live(&user, "diff -f admin --without own --summary").ends(1, "served/web loses 1 cluster (own)\n");

    let selector = json!({"matchLabels": {"kubernetes.io/metadata.name": "served"}});
    let spec =
        json!({"spec": {"targetSelector": {}, "namespaceSelector": selector, "cel": {"filter": "cluster.shared"}}});
    dir.write("rail.json", shared.manifest(Kind::PlacementPolicy, "rail", spec.clone()).to_string());
    let kubeconfig = tenant.kubeconfig.display();
    // The admin names no namespace, and sees every gateway that the shared policy moves.
    let ran =
        dir.run(&format!("diff --live -f rail.json -o json --plugin-deadline 2m --kubeconfig {kubeconfig}")).json();
    let moved = |gateway: &Value| json!([gateway["namespace"], gateway["lost"]]);
    assert_eq!(items(&ran["gateways"]).iter().map(moved).collect::<Value>(), json!([["served", ["own"]]]));
    shared.apply(Kind::PlacementPolicy, "rail", spec);
    tenant.until_states("web", "common=Pending");
    dir.live(&user, "plan -f admin").ends(2, "is not what the visible objects give");
    dir.live(&user, "plan -f admin -f rail.json --explain").ends(0, "Guardrail");
}

#[test]
fn a_new_build_of_a_plugin_is_compared_with_the_one_on_the_hub() {
    let (tenant, dir) = (WORLD.tenant("built"), TestDir::new());
    tenant.cluster("a", "region=eu");
    tenant.cluster("b", "region=us");
    tenant.plugin("p", &pilotage_tests::guests::placement(""));
    tenant.policy(Kind::PlacementPolicy, "web", json!({"plugin": {"name": "p"}, "params": {"regions": ["us"]}}));
    tenant.gateway("web", "");
    dir.write("p.wasm", built("in-regions"));
    dir.live(&tenant, "diff --plugin p=p.wasm --plugin-deadline 2m --summary")
        .ends(1, "built/web gains 1 cluster (b)\n");
}

#[test]
fn a_secret_of_another_namespace_is_planned_with_the_gateways_there() {
    let (shop, dir) = (WORLD.tenant("elsewhere"), TestDir::new());
    let a = shop.cluster("a", "");
    shop.certificate("tls", "web");
    shop.gateway_with("web", "name", json!({"listeners": [shop.https("web", "tls")]}));
    a.until_delivered("web", json!({"kind": "Secret"}));
    let [(expired, flaw), ..] = pilotage_tests::world::Certificate::unfit_for(&shop.host("web"));
    let file = WORLD.file("expired.json", shop.manifest(Kind::Secret, "tls", expired.secret).to_string());
    let diff = dir.live(&shop.in_namespace("default"), &format!("diff -f {}", file.display())).ends(2, flaw);
    assert!(!diff.out.contains("- certificate"), "the cluster keeps it: {diff:?}");
}
