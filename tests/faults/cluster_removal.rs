//! Removes a cluster just as its agent takes its first Delivery. The hub and the agent must each see the other's
//! annotation on the Lease.

use pilotage_crds::Kind::{Gateway, Lease, Namespace, Secret};
use pilotage_crds::names::{AGENT, CLOSING, OCCUPIED};
use serde_json::{Value, json};

use crate::tenant;

#[test]
fn an_agent_puts_no_key_into_an_empty_cluster_while_its_mailbox_is_closing() {
    let (_guard, t) = tenant("closing-agent");
    let a = t.cluster("a", "");
    a.register();
    t.certificate("tls", "web");
    t.gateway_with("web", "name=a", json!({"listeners": [t.https("web", "tls")]}));
    a.until_delivered("web", json!({}));
    t.world.kill("hub");
    a.mailbox.annotate(Lease, AGENT, CLOSING, "true");

    a.start_agent(&[]);
    let claimed = a.mailbox.until_has(Lease, AGENT, json!({"metadata": {"annotations": {OCCUPIED: "true"}}}));
    // By the time the agent renews the Lease again, it has seen the answer to its first write.
    a.mailbox.until(Lease, AGENT, |lease| lease["spec"]["renewTime"] != claimed["spec"]["renewTime"]);
    assert_eq!([a.downstream.get(Secret, "tls"), a.downstream.get(Gateway, "web")], [Value::Null, Value::Null]);

    // The cluster is still registered, so the hub removes the annotation.
    t.world.restart_hub(&[]);
    t.until_programmed("web");
}

#[test]
fn the_hub_marks_the_lease_before_it_deletes_a_mailbox_that_seems_unoccupied() {
    let (_guard, t) = tenant("closing-hub");
    let a = t.cluster("a", "");
    let mailbox = &a.mailbox.namespace;
    t.gateway("web", "name=a");
    a.until_delivered("web", json!({}));
    a.mailbox.until_has(Lease, AGENT, json!({}));
    let skipped = t.world.writes().len();

    t.annotate(Secret, "a", pilotage_crds::names::REMOVED, "true");
    t.until_gone(Namespace, mailbox);
    let writes = t.world.writes().split_off(skipped);
    let last = |resource: &str| {
        writes.iter().rposition(|write| write["resource"] == resource && write["namespace"] == *mailbox)
    };
    let (marked, deleted) = (last("leases"), last("namespaces"));
    assert!(marked.is_some() && marked < deleted, "{writes:#?}");
}

#[test]
fn remove_marks_the_lease_without_the_hub_and_warns_of_an_agent_that_has_claimed_its_cluster() {
    let (_guard, t) = tenant("closing-cli");
    let a = t.cluster("a", "");
    a.register();
    a.mailbox.until_has(Lease, AGENT, json!({}));
    t.world.kill("hub");

    a.mailbox.annotate(Lease, AGENT, OCCUPIED, "true");
    let removed = t.pilotage("cluster remove a");
    assert_eq!(a.mailbox.get(Lease, AGENT)["metadata"]["annotations"][CLOSING], "true");
    assert!(removed.err.contains("may still have gateways"), "{removed:?}");
    t.world.restart_hub(&[]);
}
