//! Accidents that happen to a Delivery, and to the objects from which it is made.

use pilotage_crds::Kind::{CustomResourceDefinition, Delivery, Gateway, Lease, Namespace, Secret, TransformPolicy};
use pilotage_crds::names;
use pilotage_tests::world::{Cluster, eventually};
use serde_json::json;

use crate::{BOTH, exclusive_tenant, serve, shared_clusters, tenant, uids};

/// Waits until the agent has reacted to the missing Delivery of the gateway `web`.
fn until_missed(cluster: &Cluster) {
    let has_acted = || {
        cluster.mailbox.get(Lease, names::AGENT)["metadata"]["annotations"][names::UNDELIVERED].is_string()
            || cluster.downstream.get(Gateway, "web").is_null()
    };
    eventually(has_acted, |has_acted| *has_acted);
}

#[test]
fn a_deleted_delivery_or_crd_leaves_the_same_gateway() {
    let (_guard, t) = exclusive_tenant("undelivered");
    let clusters = shared_clusters(&t);
    let traffic = serve(&t, BOTH, &clusters);
    let before = uids(&clusters);
    let until_applied = || {
        for cluster in &clusters {
            cluster.mailbox.until_condition(Delivery, &cluster.delivery_name("web"), "Programmed=True", "");
        }
    };

    // The hub is paused, so that it cannot recreate the Delivery before the agent has noticed the loss.
    t.world.sandbox.pause("hub").unwrap();
    clusters[0].mailbox.delete(Delivery, &clusters[0].delivery_name("web"));
    until_missed(&clusters[0]);
    t.world.ensure_running("hub");
    until_applied();
    assert_eq!(uids(&clusters), before);

    let name = "deliveries.pilotage.dev";
    let definition = t.kubectl(&format!("get crd {name} -o yaml"), "").ok();
    t.delete(CustomResourceDefinition, name);
    t.until_gone(CustomResourceDefinition, name);
    t.kubectl("create -f -", &definition).ok();
    t.kubectl(&format!("wait --for condition=Established --timeout 5m crd/{name}"), "").ok();
    until_applied();
    assert_eq!(uids(&clusters), before);
    traffic.assert_unbroken();
}

#[test]
fn a_key_outlasts_its_secret_even_when_its_delivery_goes_too() {
    let (_guard, t) = tenant("lost-key");
    let [a, _] = shared_clusters(&t);
    a.route("web");
    let trusted = t.world.file("lost-key.pem", t.certificate("tls", "web").pem);
    t.gateway_with("web", "name=cluster-1", json!({"listeners": [t.https("web", "tls")]}));
    let traffic = t.world.traffic(t.world.sandbox.dns_address(), &t.host("web"), Some(trusted));
    let key = a.downstream.get(Secret, "tls");

    t.delete(Secret, "tls");
    t.until_condition(Gateway, "web", "Held=True/MissingReference", "lost-key/tls");
    a.mailbox.delete(Delivery, &a.delivery_name("web"));
    a.until_delivered("web", json!({"kind": "Secret"}));
    a.catch_up();
    // A mailbox that is made again has no copy of the key either, and the cluster must still take edits.
    a.mailbox.delete(Secret, &names::secret_copy(&t.id(Gateway, "web").key, &t.id(Secret, "tls").key));
    t.label(Gateway, "web", "team", "checkout");
    a.downstream.until_has(Gateway, "web", json!({"metadata": {"labels": {"team": "checkout"}}}));
    t.until_states("web", "cluster-1=Programmed");
    assert_eq!(a.downstream.get(Secret, "tls"), key);
    traffic.assert_unbroken();
    drop(traffic);

    a.until_answers("web", Some(&t.certificate("tls", "web")));
}

#[test]
fn a_mistyped_class_holds_the_gateway() {
    let (_guard, t) = tenant("mistyped");
    let clusters = shared_clusters(&t);
    let traffic = serve(&t, BOTH, &clusters);
    t.patch(Gateway, "web", json!({"spec": {"gatewayClassName": "pilotgae"}}));
    t.until_held("web", "the GatewayClass does not exist");
    clusters.iter().for_each(Cluster::catch_up);
    traffic.assert_unbroken();
}

#[test]
fn a_patch_that_has_lost_its_null_is_refused_with_the_fix() {
    let (_guard, t) = tenant("nulls");
    let patch = json!({"metadata": {"labels": {"secret": null, "shaped": "yes"}}});
    let policy = t.manifest(TransformPolicy, "web", json!({"spec": {"targetSelector": {}, "mergePatch": patch}}));
    t.kubectl("apply -f -", &policy.to_string()).ok();
    t.until_condition(TransformPolicy, "web", "Accepted=False", "--server-side");
    t.delete(TransformPolicy, "web");

    t.label(Namespace, "nulls", names::ADMISSION, json!(null));
    let is_refused = |said: &String| said.contains("dropped a null") && said.contains("--server-side");
    eventually(|| t.kubectl("apply --dry-run=server -f -", &policy.to_string()).err, is_refused);
    t.kubectl("apply --server-side -f -", &policy.to_string()).ok();
    t.until_condition(TransformPolicy, "web", "Accepted=True", "");
    assert_eq!(t.get(TransformPolicy, "web")["spec"]["mergePatch"], patch);
}

#[test]
fn a_host_stays_in_dns_and_follows_its_clusters_until_they_have_had_the_edit_that_takes_it_out() {
    let (_guard, t) = tenant("lingering");
    let clusters = shared_clusters(&t);
    let traffic = serve(&t, BOTH, &clusters);
    t.policy(TransformPolicy, "web", json!({"jsonPatch": [{"op": "remove", "path": "/spec/nothing"}]}));
    t.until_states("web", "cluster-1=Held cluster-2=Held");
    t.gateway_with("web", "name=cluster-2", json!({"listeners": [t.http("other")]}));
    t.until_states("web", "cluster-2=Held");
    t.until_resolves("web", &clusters[1].address());
    traffic.assert_unbroken();

    t.delete(TransformPolicy, "web");
    t.until_resolves("web", "");
}
