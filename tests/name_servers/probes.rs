//! `probeFrom: Agent`.

use pilotage_crds::Kind::{DNSHealthCheck, Gateway, Lease, ProbeSet, Secret};
use pilotage_crds::names;
use pilotage_tests::world::{Backend, eventually, items};
use serde_json::json;

use crate::world;

#[test]
fn an_agent_probes_what_the_hub_cannot_reach() {
    let (_guard, world) = world();
    let (t, [near, far]) = (world.tenant("remote"), ["127.0.2.1", "127.0.2.2"]);
    let backend = Backend::on(&[near, far]);
    // This hub may connect to no address at all, so every verdict is an agent's.
    world.restart_hub_without("--allow-loopback");
    let clusters = [t.cluster_in("cluster-1", "a", ""), t.cluster("b", "")];
    let [a, b] = &clusters;
    a.route("web");
    a.kill_agent();
    a.start_agent(&["--allow-loopback", "--only-loopback"]);
    for (name, address) in [("a", near), ("b", far)] {
        t.annotate(Secret, name, names::ADDRESSES, address);
    }
    // Only b's own verdict can call this address healthy. The name servers do probe it, since the hub has just been away.
    backend.answer(far, "", 503);
    t.zone(json!({}));
    t.health_check("web", &backend, json!({"probeFrom": "Agent"}));
    t.gateway("web", "name");
    b.report_served("web", &[]);
    let asked = b.mailbox.until_has(ProbeSet, "remote.web", json!({"spec": {"probes": [{"address": far}]}}));
    let verdict = json!({"id": asked["spec"]["probes"][0]["id"], "healthy": true});
    b.mailbox.set_status(ProbeSet, "remote.web", json!({"verdicts": [verdict]}));
    t.until_endpoint("web", json!({"address": near, "healthy": true}));
    t.until_endpoint("web", json!({"address": far, "healthy": true}));
    let own = a.mailbox.get(ProbeSet, "remote.web");
    assert_eq!(Vec::from_iter(items(&own["spec"]["probes"]).iter().map(|probe| &probe["address"])), [near]);
    backend.answer(far, "", 200);

    backend.answer(near, "", 503);
    t.until_endpoint("web", json!({"healthy": false, "message": "answered 503, which is not an expected status"}));
    // A verdict that changes while the hub is away is found when it returns.
    world.kill("hub");
    backend.answer(near, "", 200);
    a.mailbox.until_has(ProbeSet, "remote.web", json!({"status": {"verdicts": [{"healthy": true}]}}));
    world.restart_hub(&[]);
    t.until_resolves("web", &format!("{near} {far}"));

    b.mailbox.annotate(Lease, names::AGENT, names::SILENT, "true");
    t.until_endpoint("web", json!({"address": far, "healthy": false, "message": "the agent that probes it is silent"}));

    t.health_check("web", &backend, json!({"probeFrom": "Agent", "headersSecretRef": {"name": "token"}}));
    t.until_condition(DNSHealthCheck, "web", "Accepted=False", "an agent cannot send them");
    t.health_check("web", &backend, json!({}));
    eventually(|| clusters.iter().map(|it| it.mailbox.list(ProbeSet).len()).sum::<usize>(), |count| *count == 0);
    t.delete(Gateway, "web");
}
