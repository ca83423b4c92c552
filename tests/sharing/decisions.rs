//! The decisions that deployers follow, and SIG Multicluster's APIs.

use pilotage_crds::Kind::{ClusterDecision, ClusterProfile, Gateway, PlacementDecision, Secret};
use pilotage_crds::{Kind, names};
use pilotage_sandbox::Sandbox;
use pilotage_tests::fixtures;
use pilotage_tests::world::{CommandOutput, Tenant, World, command, eventually, items, run, text};
use serde_json::{Value, json};

use crate::tenant;

/// Runs the commands of one section of the manual, with the tenant's namespace in place of the manual's.
fn run_manual(t: &Tenant, section: &str) -> CommandOutput {
    let mut sections = include_str!("../../docs/routes.md").split("\n## ");
    let section = sections.find(|it| it.starts_with(section)).expect("the manual has the section");
    let blocks = section.split("```sh\n").skip(1).filter_map(|block| block.split("```").next());
    let mut script = String::from_iter(blocks).replace("shop.web", &format!("{}.web", t.namespace));
    for (before, after) in [("-n argocd", "-n %"), ("-n shop", "-n %"), (" argocd:", " %:")] {
        script = script.replace(before, &after.replace('%', &t.namespace));
    }
    let mut bash = command("bash");
    bash.env("KUBECTL", Sandbox::kubectl().expect("there is a kubectl")).env("KUBECONFIG", &t.kubeconfig);
    bash.env("HOME", t.world.sandbox.state_dir());
    run(bash.args(["-euc", &format!("kubectl() {{ \"$KUBECTL\" \"$@\"; }}\n{script}")]), "")
}

/// Installs a CRD that takes any object, in place of a deployer's own.
fn define(t: &Tenant, kind: &str, group: &str, version: &str) {
    let plural = format!("{}s", kind.to_lowercase());
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    let versions = json!([{"name": version, "served": true, "storage": true, "schema": schema}]);
    let definition = json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}")},
        "spec": {"group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural}, "versions": versions},
    });
    t.kubectl("create -f -", &definition.to_string()).ok();
    eventually(|| t.kubectl(&format!("get {plural}"), "").err, |error| error.starts_with("No resources"));
}

#[test]
fn the_manuals_application_set_finds_the_clusters_with_the_manuals_rights() {
    let t = tenant("appset");
    t.cluster("a", "argocd.argoproj.io/secret-type=cluster");
    t.gateway("web", "name=a");
    define(&t, "ApplicationSet", "argoproj.io", "v1alpha1");
    run_manual(&t, "Argo CD").ok();

    // These are the steps of Argo CD's generator: it reads the ConfigMap, and lists that kind by name.
    let set = t.kubectl("get applicationset shop -o json", "").json();
    let generator = &set["spec"]["generators"][0]["clusterDecisionResource"];
    let keys = t.get(Kind::ConfigMap, text(&generator["configMapRef"]))["data"].take();
    t.apply(Kind::ServiceAccount, "argocd-applicationset-controller", json!({}));
    let argo = t.as_account("argocd-applicationset-controller");
    let list = format!(
        "get --raw /apis/{}/namespaces/appset/{}?fieldSelector=metadata.name={}",
        text(&keys["apiVersion"]),
        text(&keys["kind"]),
        text(&generator["name"])
    );
    let clusters = || {
        let listed: Value = serde_json::from_str(&argo.kubectl(&list, "").out).unwrap_or_default();
        let decisions = items(&listed["items"][0]["status"][text(&keys["statusListKey"])]);
        Value::from_iter(decisions.iter().map(|decision| decision[text(&keys["matchKey"])].clone()))
    };
    eventually(clusters, |clusters| *clusters == json!(["a"]));
}

#[test]
fn the_manuals_kustomizations_follow_a_move() {
    let t = tenant("flux");
    let (a, b) = (t.cluster("a", ""), t.cluster("b", ""));
    define(&t, "Kustomization", "kustomize.toolkit.fluxcd.io", "v1");
    let kustomizations = || t.kubectl("get kustomizations -o jsonpath={.items[*].metadata.name}", "").ok();
    let follow = |clusters: &str| {
        eventually(|| t.labelled("web"), |labelled| labelled == clusters);
        run_manual(&t, "Flux").ok();
        kustomizations()
    };
    t.gateway("web", "name=a");
    a.report_served("web", &[]);
    assert_eq!(follow("a"), "shop-a");
    t.gateway("web", "name=b");
    assert_eq!(follow("a b"), "shop-a shop-b");
    b.report_served("web", &[]);
    assert_eq!(follow("b"), "shop-b");

    t.delete(Gateway, "web");
    t.until_gone(Kind::GatewayPlacement, "web");
    assert_ne!(run_manual(&t, "Flux").code, Some(0));
    t.gateway("web", "name=none");
    t.until_has(Kind::GatewayPlacement, "web", json!({}));
    assert_ne!(run_manual(&t, "Flux").code, Some(0));
    assert_eq!(kustomizations(), "shop-b");
}

#[test]
fn argo_cds_clusters_get_a_decision_with_their_names_there() {
    let (t, thief) = (tenant("argo"), tenant("argo-thief"));
    let (a, b) = (t.cluster("a", "argocd.argoproj.io/secret-type=cluster"), t.cluster("b", ""));
    t.annotate(Secret, "a", names::ARGO_NAME, "Prod (EU)");
    t.gateway("web", "name=none");
    let until_decided = |names: &[&str]| {
        let decisions = json!(Vec::from_iter(names.iter().map(|name| json!({"clusterName": name}))));
        t.until(ClusterDecision, "argo.web", |decision| decision["status"]["decisions"] == decisions)
    };
    let real = until_decided(&[]);
    let marks = json!({"labels": real["metadata"]["labels"], "annotations": real["metadata"]["annotations"]});
    thief.apply(ClusterDecision, "argo.web", json!({"metadata": marks, "spec": real["spec"]}));
    let forged = thief.get(ClusterDecision, "argo.web");

    t.gateway("web", "name=a");
    until_decided(&["Prod (EU)"]);
    a.report_served("web", &[]);
    t.gateway("web", "name=b");
    until_decided(&["Prod (EU)", "b"]);
    assert_eq!(t.labelled("web"), "a b");
    b.report_served("web", &[]);
    until_decided(&["b"]);

    t.delete(ClusterDecision, "argo.web");
    until_decided(&["b"]);
    t.label(ClusterDecision, "argo.web", names::INSTANCE, json!(null));
    t.until(ClusterDecision, "argo.web", |decision| decision["metadata"]["labels"][names::INSTANCE].is_string());
    t.delete(Gateway, "web");
    t.until_gone(ClusterDecision, "argo.web");
    assert_eq!(thief.get(ClusterDecision, "argo.web"), forged);
}

/// This has a hub of its own, which starts without the CRDs.
#[test]
#[ignore = "needs test data crds"]
fn profiles_are_read_and_decisions_are_written_once_the_crds_are_installed() {
    let t = Box::leak(Box::new(World::start(0))).tenant("sig");
    let names = Vec::from_iter((0..102).map(|n| format!("c{n:03}")));
    for name in &names {
        t.cluster(name, "");
    }
    t.gateway("web", "region=eu");
    t.until_condition(Gateway, "web", "Programmed=False/NoClusters", "");
    for kind in [ClusterProfile, PlacementDecision] {
        let file = fixtures::required_test_data(&format!("crds/{}_{}.yaml", kind.group(), kind.plural()));
        t.kubectl(&format!("apply --server-side -f {}", file.display()), "").ok();
    }
    let slices = || {
        let listed = t.kubectl("get placementdecisions -l multicluster.x-k8s.io/decision-key=web -o json", "");
        let listed = serde_json::from_str::<Value>(&listed.out).unwrap_or_default();
        let slice = |slice: &Value| {
            let names = items(&slice["decisions"]).iter().map(|it| text(&it["clusterProfileRef"]["name"]).to_owned());
            format!("[{}]", Vec::from_iter(names).join(" "))
        };
        Vec::from_iter(items(&listed["items"]).iter().map(slice)).concat()
    };
    eventually(slices, |slices| slices == "[]");

    let profile = json!({"metadata": {"labels": {"region": "eu"}}, "spec": {"clusterManager": {"name": "test"}}});
    t.apply(ClusterProfile, "c101", profile);
    eventually(slices, |slices| slices == "[c101]");
    assert_eq!(t.get(PlacementDecision, "pilotage-web-0")["decisions"][0]["clusterProfileRef"]["namespace"], "sig");
    assert_eq!(t.pilotage("plan --live -o json").json()["gateways"][0]["clusters"][0]["name"], "c101");

    // The cluster that is there already keeps its slice, although it sorts last.
    t.gateway("web", "name");
    eventually(slices, |slices| *slices == format!("[{} c101][c099 c100]", names[..99].join(" ")));
    t.delete(Gateway, "web");
    eventually(slices, String::is_empty);
}
