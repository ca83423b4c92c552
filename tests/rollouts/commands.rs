//! The commands by which a user follows and steers a rollout, and learns why a gateway moved.

use std::process::{Child, Stdio};

use pilotage_crds::Kind::{Gateway, GatewayPlacement, PlacementPolicy, RolloutPolicy, Secret};
use pilotage_tests::world::{eventually, has, items};
use serde_json::json;

use crate::shop::Shop;
use crate::{CLUSTERS, shop};

/// A command that runs until this value is dropped, and prints to a file.
struct Running {
    child: Child,
    file: std::path::PathBuf,
}

impl Running {
    fn start(shop: &Shop, args: &str) -> Self {
        let file = shop.world.file(&format!("{} {args}", shop.namespace), "");
        let output = std::fs::File::create(&file).expect("the file is writable");
        let child = shop.pilotage_command(args).stdin(Stdio::null()).stdout(output).spawn();
        Self { child: child.expect("the command starts"), file }
    }

    #[track_caller]
    fn until_prints(&self, words: &str) {
        eventually(|| std::fs::read_to_string(&self.file).expect("the file is text"), |out| out.contains(words));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}

/// The clusters that answer for the host of a listener.
fn answering<'a>(shop: &'a Shop, listener: &str) -> Vec<&'a str> {
    let clusters = shop.clusters.iter().filter(|cluster| cluster.request(listener, None) == cluster.name);
    clusters.map(|cluster| &*cluster.name).collect()
}

#[test]
fn a_rollout_waits_for_approval_and_is_promoted_and_undone() {
    let (_guard, shop) = shop("approval");
    let canary = json!({"clusterSelector": {"matchLabels": {"name": "cluster-2"}}, "approval": true});
    shop.policy(RolloutPolicy, "web", json!({"stages": [canary]}));
    shop.route_everywhere(&["web", "more"]);
    let traffic = shop.serve();
    let watch = Running::start(&shop, "status -w");
    watch.until_prints("approval/web");

    shop.set_listeners(&[shop.http("web"), shop.http("more")]);
    shop.until_has(GatewayPlacement, "web", json!({"status": {"rollout": {"step": "AwaitingApproval"}}}));
    watch.until_prints("stage 1 of 2");
    let status = shop.pilotage("rollout status web").ok();
    assert!(status.contains("stage 1 of 2") && status.contains("pilotage rollout promote"), "{status}");
    assert_eq!(status.matches("(behind)").count(), 2, "{status}");
    shop.until_condition(Gateway, "web", "RolledOut=False", "");
    shop.until_resolves("more", &shop.addresses(&["cluster-2"]));
    eventually(|| answering(&shop, "more").join(" "), |clusters| clusters == "cluster-2");

    shop.pilotage("rollout promote web").ok();
    shop.pilotage("rollout status web --wait").ok();
    assert!(has(&shop.get(GatewayPlacement, "web"), &json!({"status": {"rollout": {"step": "Complete"}}})));
    shop.until_resolves("more", &shop.addresses(&CLUSTERS));
    eventually(|| answering(&shop, "more").len(), |count| *count == CLUSTERS.len());
    traffic.assert_unbroken();

    shop.pilotage("rollout undo web").ok();
    shop.until_condition(Gateway, "web", "Held=True/RolloutUndone", "");
    shop.until_resolves("more", "");
    eventually(|| answering(&shop, "more").len(), |count| *count == 0);
    shop.until_in_dns(&CLUSTERS);
    let history = shop.until_prints("rollout history web", "undo");
    assert!(history.contains("spec.listeners[more]"), "{history}");

    shop.set_listeners(&[shop.http("web")]);
    shop.until_rolled_out();
    traffic.assert_unbroken();
}

#[test]
fn the_history_and_an_event_name_the_label_that_moved_a_gateway() {
    let (_guard, shop) = shop("costly");
    let set_cost = |cluster, cost| shop.world.admin().label(Secret, cluster, "cost", cost);
    for (cluster, cost) in CLUSTERS.into_iter().zip(["10", "20", "30"]) {
        set_cost(cluster, cost);
    }
    shop.policy(PlacementPolicy, "web", json!({"count": 1, "cel": {"score": "-double(cluster.labels.cost)"}}));
    shop.until_condition(PlacementPolicy, "web", "Accepted=True", "");
    shop.set_listeners(&[shop.http("web")]);
    let traffic = shop.start_client(&["cluster-1"], None);

    set_cost("cluster-1", "99");
    shop.until_served_by(&["cluster-2"]);
    let cause = r#"cluster-1's label cost went from "10" to "99", so its score fell below cluster-2's"#;
    shop.until_event("Moved", cause);
    let history = shop.until_prints("rollout history web", "cluster-2 entered DNS");
    assert!(history.contains(&format!("added cluster-2; removed cluster-1: {cause}")), "{history}");
    let history = shop.pilotage("rollout history web -o json").json();
    let edit = json!({"kind": "Placement", "edits": [{"object": "Cluster/cluster-1"}]});
    assert!(items(&history["history"]).iter().any(|entry| has(entry, &edit)), "{history}");

    shop.clusters[0].downstream.until_gone(Gateway, "web");
    traffic.assert_unbroken();
}
