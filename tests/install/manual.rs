//! Follows docs/install.md and docs/operations.md, command by command, while a gateway serves.

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;

use pilotage_crds::Kind::{
    ConfigMap, Delivery, Deployment, Gateway, GatewayClass, GatewayPlacement, ManagedZone, Namespace, Secret,
    ServiceAccount,
};
use pilotage_crds::names::{self, DEFAULT_HUB_NAMESPACE};
use pilotage_sandbox::{HUB, Sandbox};
use pilotage_tests::world::{Cluster, World, eventually, text};
use serde_json::{Value, json};

use crate::in_repository;

const PAGES: [&str; 2] = [include_str!("../../docs/install.md"), include_str!("../../docs/operations.md")];

struct ManualRunner {
    world: &'static World,
    /// The commands that have not been run yet, by the heading of their section.
    not_run: BTreeMap<&'static str, String>,
}

impl ManualRunner {
    fn new(world: &'static World) -> Self {
        let sections = PAGES.into_iter().flat_map(|page| page.split("\n## ")).filter_map(|section| {
            let blocks = section.split("```sh\n").skip(1).map(|block| block.split("```").next().expect("a block ends"));
            Some((section.lines().next()?, blocks.collect::<String>())).filter(|(_, commands)| !commands.is_empty())
        });
        for folder in ["host", "deploy"] {
            symlink(in_repository(folder), world.sandbox.state_dir().join(folder)).expect("the folder is writable");
        }
        Self { world, not_run: sections.collect() }
    }

    /// Runs the commands of a section, and returns them.
    #[track_caller]
    fn run_section(&mut self, heading: &str) -> String {
        let commands = self.not_run.remove(heading).expect("the section has commands");
        self.world.shell(&commands);
        commands
    }
}

#[test]
fn traffic_goes_on_through_an_upgrade_an_uninstall_and_a_restore() {
    let world = &*Box::leak(Box::new(World::start(2)));
    let (mut manual, hub) = (ManualRunner::new(world), world.namespace_on(HUB, DEFAULT_HUB_NAMESPACE));
    // The manual assumes that the second cluster has no agent yet.
    world.kill("cluster-2-agent");
    world.shell("pilotage cluster remove cluster-2; kubectl --context cluster-2 delete secrets -A -l app.kubernetes.io/component=agent");
    manual.run_section("The hub");
    manual.run_section("Agents");
    let argo = world.tenant("argocd");
    argo.apply(ConfigMap, "argocd-cm", json!({}));
    manual.run_section("Argo CD");
    assert_eq!(argo.get(ConfigMap, "argocd-cm")["data"].as_object().unwrap().len(), 9);
    manual.run_section("Several hubs on one cluster");
    hub.in_namespace("pilotage-unstable").helm("uninstall pilotage").ok();

    let t = world.tenant("shop");
    let a = t.cluster_in("cluster-1", "a", "");
    let zone = json!({"issuerRef": {"kind": "Embedded"}});
    t.zone(zone.clone());
    t.gateway_with("web", "name=a", json!({"listeners": [t.http("web"), t.https("secure", "tls")]}));
    t.until_resolves("secure", "127.0.0.11");
    let issued = t.get(GatewayPlacement, "web")["spec"]["certificates"][0]["secret"].take();
    let certificate = t.get(Secret, text(&issued))["data"].take();
    a.route("web");
    a.until_answers("web", None);
    t.until_resolves("web", "127.0.0.11");
    let served = a.downstream.get(Gateway, "web")["metadata"]["uid"].take();
    manual.run_section("Check");
    let upgrade = manual.run_section("Upgrade");
    manual.run_section("Back up");
    let authority = hub.get(Secret, names::CA_SECRET)["data"].take();

    let early = hub.in_namespace("").pilotage("cleanup");
    assert!(early.code == Some(2) && early.err.contains("uninstall it first"), "{early:?}");
    // The hub's and the agent's processes outlive their Deployments here, as slow Pods would.
    manual.run_section("Uninstall");
    world.kill("hub");
    assert_eq!(t.get(Gateway, "web")["metadata"]["finalizers"], Value::Null);
    assert!(hub.get(GatewayClass, "pilotage").is_null() && t.get(ServiceAccount, &a.mailbox.namespace).is_null());
    assert!(a.downstream.in_namespace(DEFAULT_HUB_NAMESPACE).list(Deployment).is_empty());
    hub.until_gone(Namespace, &a.mailbox.namespace);
    assert_eq!(a.request("web", None), "a");

    // After these deletions the hub's API server stands in for a new cluster, where the users have applied their
    // objects again.
    a.kill_agent();
    world.shell("kubectl delete -f clusters.yaml -f certificates.yaml --ignore-not-found");
    manual.run_section("Restore");
    assert!(t.get(GatewayPlacement, "web").is_object() && t.get(ManagedZone, "zone").is_null());
    t.zone(zone);
    let account = hub.as_account("pilotage-hub");
    world.restart_hub(&[&format!("--kubeconfig={}", account.kubeconfig.display())]);
    world.shell(&upgrade);
    let restored = Cluster::of(&t, "a", "cluster-1");
    restored.register();
    restored.start_agent(&[]);
    restored.mailbox.until_condition(Delivery, "shop.web", "Programmed=True", "");
    t.until_resolves("web", "127.0.0.11");
    assert_eq!(a.downstream.get(Gateway, "web")["metadata"]["uid"], served);
    assert_eq!(hub.get(Secret, names::CA_SECRET)["data"], authority);
    assert!(certificate.is_object() && t.get(Secret, text(&issued))["data"] == certificate);
    eventually(|| hub.pilotage("check").out, |out| out.contains("it refuses") && !out.contains("FAILED"));
    assert!(manual.not_run.is_empty(), "{:?}", manual.not_run);
    Sandbox::down(world.sandbox.dir()).unwrap();
}
