//! A serving fleet goes from the last release to this version: the hub first, then the agents.

use std::path::PathBuf;

use pilotage_crds::Kind::{DNSRecord, Gateway, Namespace, PlacementPolicy, Plugin, Secret};
use pilotage_crds::names;
use pilotage_tests::fixtures::required_test_data;
use pilotage_tests::world::{Cluster, NameServer, World, eventually};
use serde_json::json;

const ADDRESSES: &str = "127.0.0.11 127.0.0.12";

#[test]
#[ignore = "needs ./dev test --all and test data ../released/in-regions.wasm"]
fn an_upgrade_from_the_last_release_costs_no_request_object_or_record() {
    let release =
        PathBuf::from(std::env::var_os("PILOTAGE_TEST_RELEASE").expect("`./dev test --all` builds the release"));
    let plugin = required_test_data("../released/in-regions.wasm");
    let world = &*Box::leak(Box::new(World::start_release(release.join("pilotage"), &release.join("chart"), 2, &[])));
    let (admin, t, mut bind) = (world.admin(), world.tenant("shop"), NameServer::start(world, &["shop.test"]));
    t.label(Namespace, "shop", names::TENANT, "true");
    let own = t.cluster_in("cluster-1", "own", "region=eu");
    let mut shared = admin.cluster_in("cluster-2", "shared", "region=eu");
    shared.downstream = shared.downstream.in_namespace("shop");
    let clusters = [own, shared];
    for cluster in clusters.iter() {
        cluster.route("web");
    }

    t.zone(json!({"provider": bind.provider_in(&t), "issuerRef": {"kind": "Embedded"}}));
    t.plugin("regions", &std::fs::read(plugin).unwrap());
    t.apply(
        PlacementPolicy,
        "all",
        json!({"spec": {"targetSelector": {}, "plugin": {"name": "regions"}, "params": {"regions": ["eu"]}}}),
    );
    let trusted = [world.sandbox.ca_file(), world.file("keyed.pem", t.certificate("key", "keyed").pem)];
    t.gateway_with("web", "", json!({"listeners": [t.https("issued", "tls"), t.https("keyed", "key")]}));
    let hosts = ["issued", "keyed"].map(|listener| t.host(listener));
    for host in hosts.iter() {
        bind.until_resolves(host, ADDRESSES);
    }
    let clients =
        Vec::from_iter(hosts.iter().zip(trusted).map(|(host, it)| world.traffic(bind.address, host, Some(it))));
    let keys = |cluster: &Cluster| {
        Vec::from_iter(cluster.downstream.list(Secret).iter().map(|key| json!([key["metadata"]["uid"], key["data"]])))
    };
    let served = || clusters.each_ref().map(|it| (it.downstream.uid(Gateway, "web"), keys(it), it.token()));
    let marks = |bind: &NameServer| Vec::from_iter(bind.records().unwrap().into_iter().filter(|it| it.kind == "TXT"));
    let (before, old_marks) = (served(), marks(&bind));
    assert!(old_marks.len() == 2 && old_marks.iter().all(|mark| !mark.data.contains(names::UPGRADED)));

    // Adding and deleting a gateway exercises the plugin, both sides of each mailbox, and removal.
    let mut assert_works = |round: &str| {
        t.gateway(round, "");
        t.until_states(round, "own=Programmed shared=Programmed");
        t.delete(Gateway, round);
        for cluster in clusters.iter() {
            cluster.downstream.until_gone(Gateway, round);
        }
        t.until_condition(Plugin, "regions", "Ready=True", "");
        t.until_condition(Gateway, "web", "Held=False", "");
        eventually(|| marks(&bind).iter().filter(|it| it.data.contains(names::UPGRADED)).count(), |count| *count == 2);
        t.until_condition(DNSRecord, &t.record_name("issued"), "Ready=True", "");
        assert_eq!(Vec::from_iter(bind.withdrawals().unwrap().into_iter().filter(|it| hosts.contains(&it.name))), []);
        assert!(served() == before, "a Gateway, a key or a token is not the one from before");
        assert!(clients.iter().all(|client| client.assert_unbroken() > 0));
    };
    world.upgrade_program();
    admin.helm("upgrade pilotage CHART --reset-then-reuse-values --disable-openapi-validation").ok();
    world.restart_hub(&[]);
    assert_works("old-agents");

    clusters.iter().for_each(Cluster::kill_agent);
    for cluster in clusters.iter() {
        cluster.start_agent(&[]);
    }
    assert_works("new-agents");
    drop(clients);
    pilotage_sandbox::Sandbox::down(world.sandbox.dir()).unwrap();
}
