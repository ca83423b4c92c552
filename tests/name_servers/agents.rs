//! How zones reach the agents, and leave them.

use pilotage_crds::Kind::{ConfigMap, DNSRecord, Gateway, Lease, ManagedZone, ZoneCopy};
use pilotage_crds::names;
use pilotage_tests::world::{Backend, Cluster, World, condition, eventually, items, text};
use serde_json::{Value, json};

use crate::{agent_address, world};

#[track_caller]
fn until_agent_answers(world: &World, question: &str, answer: &str) {
    eventually(|| World::dig_at(agent_address(world), question), |found| found == answer);
}

#[test]
fn only_a_shared_clusters_agent_gets_the_zones_and_is_listed_in_them() {
    let (_guard, world) = world();
    let t = world.tenant("listed");
    let (own, shared) = (t.cluster("own", ""), Cluster::shared(&t, "cluster-1"));
    own.mailbox.annotate(Lease, names::AGENT, names::NAME_SERVER, "192.0.2.53");
    t.zone(json!({}));
    t.gateway("web", "name=own");
    own.report_served("web", &["192.0.2.1"]);

    let agent = "pilotage-ns-cluster-1.listed.test";
    let zone = t.until_condition(ManagedZone, "zone", "Delegable=True", &format!("the glue 127.0.0.11 for {agent}"));
    assert_eq!(zone["status"]["nameServers"], json!(["ns.listed.test", agent]));
    for (question, answer) in [
        ("web.listed.test", "192.0.2.1".to_owned()),
        ("listed.test NS", format!("ns.listed.test. {agent}.")),
        (agent, "127.0.0.11".to_owned()),
        ("ns.listed.test", "127.0.0.1".to_owned()),
    ] {
        world.until_resolves(question, &answer);
        until_agent_answers(world, question, &answer);
    }
    assert_eq!(own.mailbox.list(ZoneCopy), [Value::Null; 0]);

    // The agent lists its mailbox anew while the copy is missing and no hub can write it again.
    world.kill("hub");
    shared.mailbox.delete(ZoneCopy, "listed.zone");
    world.restart_agent("cluster-1", &[]);
    until_agent_answers(world, "web.listed.test", "192.0.2.1");
    world.ensure_running("hub");
    shared.mailbox.until_has(ZoneCopy, "listed.zone", json!({"status": {}}));
    assert!(!world.log("cluster-1-agent").contains("zone-listed.test"), "the agent has removed the zone");

    t.delete(Gateway, "web");
    t.delete(ManagedZone, "zone");
    until_agent_answers(world, "listed.test NS", "");
    let stored = || Value::from(shared.downstream.in_namespace(names::DEFAULT_HUB_NAMESPACE).list(ConfigMap));
    eventually(stored, |all| !all.to_string().contains("listed.test"));
}

#[test]
fn a_change_is_published_once_the_agent_has_it() {
    let (_guard, world) = world();
    let t = world.tenant("behind");
    let (a, b) = (t.cluster("a", ""), t.cluster("b", ""));
    t.zone(json!({}));
    t.gateway("web", "name=a");
    a.report_served("web", &["192.0.2.1"]);
    until_agent_answers(world, "web.behind.test", "192.0.2.1");
    t.until(ManagedZone, "zone", |zone| items(&zone["status"]["nameServers"]).len() == 2);

    world.kill("cluster-1-agent");
    t.gateway("web", "name=b");
    b.report_served("web", &["192.0.2.2"]);
    t.until_endpoint("web", json!({"cluster": "b", "weight": 100}));
    t.until_condition(DNSRecord, &t.record_name("web"), "Ready=False/Pending", "the name server of cluster-1");
    assert!(a.delivery("web").is_object());
    world.ensure_running("cluster-1-agent");
    a.until_withdrawn("web");
    assert_eq!(World::dig_at(agent_address(world), "web.behind.test"), "192.0.2.2");
}

#[test]
fn without_the_hub_an_agent_fails_over_in_the_strategys_order() {
    let (_guard, world) = world();
    let (t, addresses) = (world.tenant("order"), ["127.0.1.1", "127.0.1.2", "127.0.1.3"]);
    let backend = Backend::on(&addresses);
    t.zone(json!({}));
    t.gateway("web", "name");
    // The order of the strategy is not that of the names.
    for (name, priority, address) in [("a", 1, addresses[0]), ("b", 3, addresses[1]), ("c", 2, addresses[2])] {
        t.cluster(name, &format!("priority={priority}")).report_served("web", &[address]);
    }
    let rule = "endpoint.healthy && !endpoints.exists(e, e.healthy && \
                int(e.cluster.labels.priority) < int(endpoint.cluster.labels.priority)) ? 100 : 0";
    t.health_check("web", &backend, json!({"cel": {"weight": rule}, "whenAllUnhealthy": "Withdraw"}));
    t.until_endpoint("web", json!({"cluster": "b", "healthy": true, "standby": {"rank": 2}}));
    t.until(ManagedZone, "zone", |zone| items(&zone["status"]["nameServers"]).len() == 2);
    let record = t.until_condition(DNSRecord, &t.record_name("web"), "Ready=True", "");
    assert_eq!(text(&condition(&record["status"], "Ready")["reason"]), "Published");

    world.kill("hub");
    // When nothing is healthy the hub's last answer stands, although the check says to withdraw.
    for (failing, answer) in [(0, 2), (2, 1), (1, 0)] {
        backend.answer(addresses[failing], "", 503);
        until_agent_answers(world, "web.order.test", addresses[answer]);
    }
    backend.answer(addresses[1], "", 200);
    until_agent_answers(world, "web.order.test", addresses[1]);
    world.ensure_running("hub");
    t.until_endpoint("web", json!({"cluster": "b", "weight": 100}));
    t.delete(Gateway, "web");
}

#[test]
fn check_warns_of_a_zone_that_one_cluster_serves_or_that_no_resolver_finds() {
    let (_guard, world) = world();
    let t = world.tenant("checked");
    t.zone(json!({}));
    let until_says = |flags: &str, state: &str, words: &str| {
        let is_meant =
            |it: &Value| it["check"] == "dns" && it["state"] == state && text(&it["message"]).contains(words);
        let report = || world.admin().pilotage(&format!("check -o json{flags}")).json();
        eventually(report, |report| items(&report["checks"]).iter().any(is_meant));
    };
    // A name server answers for its own zones as a resolver would.
    until_says(&format!(" --resolver={}", agent_address(world)), "ok", "a resolver finds");
    until_says(" --resolver=127.0.0.1:1", "warning", "clients may not find checked.test: the resolver does not answer");

    world.kill("cluster-1-agent");
    Cluster::shared(&t, "cluster-1").mailbox.annotate(Lease, names::AGENT, names::NAME_SERVER, Value::Null);
    until_says("", "warning", "are in the hub's cluster");
    world.until_resolves("checked.test NS", "ns.checked.test.");
}
