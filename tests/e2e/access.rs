//! What an agent's token gives access to, and how it is renewed.

use pilotage_client::{Error, Query};
use pilotage_crds::Kind::{Delivery, Gateway, Lease, Secret, ServiceAccount};
use pilotage_crds::names;
use pilotage_tests::world::{block_on, command, eventually, run, text};
use serde_json::{Value, json};

use crate::tenant;

#[test]
fn an_agents_token_reaches_its_own_mailbox_and_nothing_else() {
    let t = tenant("token");
    let (a, b) = (t.cluster("a", ""), t.cluster("b", ""));
    a.register();
    b.register();
    t.certificate("tls", "web");
    t.gateway_with("web", names::CLUSTER, json!({"listeners": [t.https("web", "tls")]}));
    let [delivery, _] = [&a, &b].map(|cluster| cluster.until_delivered("web", json!({"kind": "Secret"})));
    let (agent, name) = (a.mailbox.with_token(&a.token()), a.delivery_name("web"));
    assert_eq!([Delivery, Secret].map(|kind| agent.list(kind).len()), [1, 1]);

    let (client, own) = (&agent.client, agent.id(Delivery, &name));
    let list = |kind, namespace| block_on(client.list(&Query::all(kind).within(namespace))).map(Value::from);
    let hour = std::time::Duration::from_secs(3600);
    let attempts: [(&str, Result<Value, Error>); 12] = [
        ("another's Deliveries", list(Delivery, Some(&b.mailbox.namespace))),
        ("another's keys", list(Secret, Some(&b.mailbox.namespace))),
        ("another's Lease", block_on(client.merge(&b.mailbox.id(Lease, names::AGENT), &json!({})))),
        (
            "another's token",
            block_on(client.request_token(&t.id(ServiceAccount, &b.mailbox.namespace), hour)).map(Value::from),
        ),
        ("all Deliveries", list(Delivery, None)),
        ("the tenant's Secrets", list(Secret, Some("token"))),
        ("the tenant's key", block_on(client.get(&t.id(Secret, "tls"))).map(Value::from)),
        ("the tenant's Gateways", list(Gateway, Some("token"))),
        ("a patch", block_on(client.merge(&own, &json!({"spec": {"objects": []}})))),
        ("a replacement", block_on(client.replace(&delivery))),
        (
            "a new Delivery",
            block_on(client.create(&agent.manifest(Delivery, "new", json!({"spec": delivery["spec"]})))),
        ),
        ("a deletion", block_on(client.delete(&own, None)).map(Value::from)),
    ];
    for (what, answer) in attempts {
        assert!(answer.is_err_and(|error| error.is_denied()), "{what}");
    }
    // The agent may write the status, and the API server drops a spec that is sent with it.
    let path = format!("/apis/{}/namespaces/{}/deliveries/{name}/status", Delivery.api_version(), agent.namespace);
    let (endpoint, patch) = (client.endpoint(), json!({"spec": {"objects": []}, "status": {"observedGeneration": 7}}));
    let mut curl = command("curl");
    curl.args(["-q", "-sSf", "--noproxy", "*", "-XPATCH", "-HContent-Type: application/merge-patch+json", "-d@-"]);
    curl.arg("--cacert").arg(t.world.file("hub-ca.pem", endpoint.ca.as_ref().unwrap()));
    run(curl.args(["--oauth2-bearer", &a.token(), &format!("{}{path}", endpoint.server)]), &patch.to_string()).ok();
    let after = a.delivery("web");
    assert_eq!((&after["spec"], &after["status"]["observedGeneration"]), (&delivery["spec"], &json!(7)));
}

#[test]
fn a_renewed_token_is_kept_across_a_restart() {
    let t = tenant("renewal");
    let a = t.cluster("a", "");
    a.register();
    let first = a.token();
    a.start_agent(&["--renew-token-after=1s"]);
    let second = eventually(|| a.token(), |token| *token != first);
    eventually(|| a.token(), |token| *token != second);
    a.kill_agent();

    a.start_agent(&[]);
    t.gateway("web", "name=a");
    t.until_programmed("web");
    assert!(![first, second].contains(&a.token()));
    let delivery = &a.mailbox.with_token(&a.token()).list(Delivery)[0];
    assert_eq!(text(&delivery["spec"]["cluster"]), "a");
}
