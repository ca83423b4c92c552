//! Accidents that happen to a cluster's Secret.

use pilotage_crds::Kind::{Gateway, GatewayPlacement, Namespace, PlacementPolicy, Secret};
use pilotage_crds::names;
use pilotage_tests::world::{Cluster, Tenant, has};
use serde_json::json;

use crate::{exclusive_tenant, serve, tenant, uids};

fn own_clusters(t: &Tenant) -> [Cluster; 2] {
    [t.cluster_in("cluster-1", "a", "own=yes"), t.cluster_in("cluster-2", "b", "own=yes")]
}

#[test]
fn replacing_the_secrets_by_force_changes_nothing() {
    let (_guard, t) = tenant("replaced");
    let clusters = own_clusters(&t);
    let traffic = serve(&t, "own=yes", &clusters);
    let before = (uids(&clusters), t.uid(Secret, "a"));
    // The second round covers Secrets that have themselves replaced earlier ones.
    for _ in 0..2 {
        t.kubectl("replace --force -f -", &t.kubectl("get secrets a b -o yaml", "").ok()).ok();
        clusters.iter().for_each(Cluster::catch_up);
        t.until_states("web", "a=Programmed b=Programmed");
    }
    assert_ne!(t.uid(Secret, "a"), before.1);
    assert_eq!(uids(&clusters), before.0);
    traffic.assert_unbroken();
}

#[test]
fn a_cluster_whose_secret_or_label_is_gone_is_missing_until_it_is_back_or_removed() {
    let (_guard, t) = tenant("missing");
    let clusters = own_clusters(&t);
    let traffic = serve(&t, "own=yes", &clusters);
    let before = uids(&clusters);
    t.delete(Secret, "a");
    t.label(Secret, "b", names::CLUSTER, json!(null));
    t.until_states("web", "a=Missing b=Missing");
    t.until_event("ClusterMissing", "pilotage cluster remove");
    let listed = t.pilotage("cluster list -o json").json();
    assert!(has(&listed, &json!({"clusters": [{"name": "a", "agent": "Missing"}]})), "{listed}");

    t.label(Secret, "b", names::CLUSTER, "true");
    t.until_states("web", "a=Missing b=Programmed");
    assert_eq!(uids(&clusters), before);
    traffic.assert_unbroken();

    clusters[0].remove();
    clusters[0].downstream.until_gone(Gateway, "web");
    t.until_resolves("web", &clusters[1].address());
}

#[test]
fn a_missing_cluster_is_emptied_when_its_grace_is_over() {
    let (_guard, t) = exclusive_tenant("grace");
    let a = t.cluster_in("cluster-1", "a", "");
    t.gateway("web", "name=a");
    t.until_programmed("web");
    t.world.kill("hub");
    t.delete(Secret, "a");
    t.world.restart_hub(&[]);
    t.until_states("web", "a=Missing");
    assert!(a.downstream.get(Gateway, "web").is_object());

    t.world.restart_hub(&["--deregistration-grace=1s"]);
    a.downstream.until_gone(Gateway, "web");
    t.until_gone(Namespace, &a.mailbox.namespace);
}

#[test]
fn an_argo_cd_cluster_is_no_candidate_until_its_agent_has_called() {
    let (_guard, t) = tenant("argo");
    t.cluster("dear", "cost=9");
    t.apply(Secret, "cheap", json!({"metadata": {"labels": {names::ARGO_SECRET_TYPE: "cluster", "cost": "1"}}}));
    let cheap = Cluster::of(&t, "cheap", "cluster-1");
    t.until_has(Namespace, &cheap.mailbox.namespace, json!({}));
    t.policy(PlacementPolicy, "web", json!({"count": 1, "cel": {"score": "-int(cluster.labels.cost)"}}));
    t.gateway("web", "cost");
    let placement = t.until_has(GatewayPlacement, "web", json!({"status": {"clusters": [{}]}}));
    let expected = json!({"clusters": [{"name": "dear"}], "rejected": [{"name": "cheap", "reason": "NotReady"}]});
    assert!(has(&placement["status"], &expected), "{placement}");

    cheap.send_heartbeat();
    t.until_placed("web", "cheap");
}
