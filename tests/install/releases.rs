//! Helm's releases on real API servers.

use pilotage_crds::Key;
use pilotage_crds::Kind::{CustomResourceDefinition, Deployment, GatewayClass, Namespace, RoleBinding, Secret};
use pilotage_crds::names::{self, DEFAULT_HUB_NAMESPACE, Instance};
use pilotage_planner::ObjectData;
use pilotage_sandbox::HUB;
use pilotage_tests::world::{Cluster, block_on, chart, command, eventually, items, run, text};
use serde_json::{Value, json};

use crate::{in_repository, world};

#[test]
fn crds_are_upgraded_with_the_release_and_outlive_it() {
    let (_guard, world) = world();
    let older = world.sandbox.state_dir().join("older-chart");
    run(command("cp").arg("-RL").args([&chart(), &older]), "").ok();
    let file = older.join("files/crds/placementpolicies.pilotage.dev.yaml");
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replace("minClusters:", "formerField:")).unwrap();

    // A workload cluster stands in for a new hub cluster.
    let downstream = world.namespace_on("cluster-1", "fresh");
    let has_field = || {
        let definition = downstream.get(CustomResourceDefinition, "placementpolicies.pilotage.dev");
        definition.to_string().contains("\"minClusters\":")
    };
    let empty = downstream.pilotage("check");
    assert!(empty.code == Some(1) && empty.out.contains("no CRD serves") && empty.out.contains("no hub"), "{empty:?}");
    downstream.helm(&format!("install pilotage {} --create-namespace", older.display())).ok();
    assert!(!has_field());
    downstream.helm("upgrade pilotage CHART").ok();
    assert!(has_field());

    let second =
        downstream.in_namespace("other").helm("install pilotage CHART --create-namespace --set crds.install=false");
    assert!(second.code == Some(1) && second.err.contains("cannot be imported"), "{second:?}");
    downstream.helm("uninstall pilotage").ok();
    assert!(has_field() && downstream.list(Deployment).is_empty());
}

#[test]
fn the_pods_meet_the_restricted_security_standard() {
    let (_guard, world) = world();
    for server in [HUB, "cluster-1"] {
        let ns = world.namespace_on(server, DEFAULT_HUB_NAMESPACE);
        ns.label(Namespace, DEFAULT_HUB_NAMESPACE, "pod-security.kubernetes.io/enforce", "restricted");
        let spec = ns.list(Deployment)[0]["spec"]["template"]["spec"].clone();
        let mut pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "trial"}, "spec": spec});
        let try_out = |pod: &Value| ns.kubectl("create --dry-run=server --validate=false -f -", &pod.to_string());
        let context = pod["spec"]["securityContext"].take();
        eventually(|| try_out(&pod).err, |err| err.contains("violates PodSecurity"));
        pod["spec"]["securityContext"] = context;
        try_out(&pod).ok();
    }
}

#[test]
fn a_second_hub_runs_under_its_own_account_and_roles() {
    let (_guard, world) = world();
    let home = world.namespace_on(HUB, "pilotage-unstable");
    let values = in_repository("deploy/values/unstable.yaml");
    home.helm(&format!("install pilotage CHART --create-namespace -f {}", values.display())).ok();
    let pod = home.get(Deployment, "pilotage-unstable-hub")["spec"]["template"]["spec"].take();
    let account = home.as_account(text(&pod["serviceAccountName"]));
    let is_local =
        |arg: &&str| ["-listen=", "--plugin-cache=", "--identity=", "--linger="].iter().any(|it| arg.contains(it));
    let kubeconfig = format!("--kubeconfig={}", account.kubeconfig.display());
    let args = items(&pod["containers"][0]["args"])[1..].iter().map(text).filter(|arg| !is_local(arg));
    world.spawn_hub("unstable", &args.chain([kubeconfig.as_str()]).collect::<Vec<_>>());

    // `cluster register` ends only once the agent's token can read its mailbox.
    let controller = "kuadrant.io/traffic-controller/unstable";
    let flags = format!("--controller-name {controller} --hub-namespace pilotage-unstable");
    home.pilotage(&format!("cluster register shared {flags} --timeout 5m")).ok();
    let secret = home.get(Secret, "shared");
    let mailbox = Instance::new(controller).mailbox(&Key::of(&secret), text(&secret["metadata"]["uid"]), None);
    assert_eq!(
        home.in_namespace(&mailbox).get(RoleBinding, names::AGENT)["roleRef"]["name"],
        "pilotage-unstable-agent"
    );
    home.until_condition(GatewayClass, "pilotage-unstable", "Accepted=True", "");
    home.pilotage("check").ok();

    // Removing the second hub must not damage the first.
    block_on(world.sandbox.stop("unstable")).unwrap();
    home.helm("uninstall pilotage").ok();
    let cleaned = home.in_namespace("").pilotage(&format!("cleanup {flags}")).ok();
    home.until_gone(Namespace, &mailbox);
    let first = &Cluster::of(&world.tenant("default"), "cluster-1", "cluster-1").mailbox;
    assert!(!cleaned.contains(&first.namespace) && first.get(RoleBinding, names::AGENT).is_object(), "{cleaned}");
    home.in_namespace(DEFAULT_HUB_NAMESPACE).pilotage("check").ok();
}

#[test]
fn the_sandbox_gives_its_redis_to_the_admin_and_the_default_tenant() {
    let (_guard, world) = world();
    let url = |namespace| {
        ObjectData::of(&world.namespace_on(HUB, namespace).get(Secret, "pilotage-redis")).get("URL").map(<[u8]>::to_vec)
    };
    assert!(url("default").is_some_and(|url| url.starts_with(b"redis://")));
    assert_eq!(url("default"), url(DEFAULT_HUB_NAMESPACE));
}
