//! Loses the hub, then a cluster, while a client resolves through Unbound. The test has a network namespace of its own,
//! where port 53 is free and nftables can drop packets.

use std::net::SocketAddr;

use pilotage_crds::Kind::{DNSHealthCheck, DNSRecord, ManagedZone, Namespace, Secret};
use pilotage_crds::names;
use pilotage_tests::world::{Cluster, Tenant, World, command, eventually, items, run};
use serde_json::json;

use crate::WITH_NAME_SERVERS;

const CLUSTERS: [&str; 3] = ["cluster-1", "cluster-2", "cluster-3"];
const AGENTS: [&str; 3] = ["127.0.0.11", "127.0.0.12", "127.0.0.13"];
const HUB: &str = "127.0.0.2";
const STANDBY: &str = "127.0.0.3";
const RESOLVER: &str = "127.0.0.4";
const ALL: &str = "127.0.0.11 127.0.0.12 127.0.0.13";

fn on_port_53(address: &str) -> SocketAddr {
    SocketAddr::new(address.parse().expect("it is an address"), 53)
}

fn dig(server: &str, host: &str) -> String {
    World::dig_at(on_port_53(server), &format!("+recurse +tries=1 {host}.shop.test"))
}

#[track_caller]
fn until_all_answer(servers: &[&str], host: &str, addresses: &str) {
    for server in servers {
        eventually(|| format!("{server}: {}", dig(server, host)), |found| *found == format!("{server}: {addresses}"));
    }
}

fn nft(args: &str) -> String {
    run(command("nft").arg(args), "").ok()
}

/// Serves `web` everywhere, `far` on the last two clusters, and `pair` on the first with the others as standbys.
fn serve(world: &'static World) -> Tenant {
    let t = world.tenant("shop");
    t.label(Namespace, "shop", names::TENANT, "true");
    t.zone(json!({}));
    let check = json!({"path": "/", "interval": "500ms", "timeout": "3s", "failureThreshold": 3});
    for (gateway, selector) in [("web", "name"), ("far", "name!=cluster-1"), ("pair", "name")] {
        let mut check = check.clone();
        if gateway == "pair" {
            let rule = "endpoint.healthy && !endpoints.exists(e, e.healthy && e.cluster.name < endpoint.cluster.name)";
            check["cel"] = json!({"weight": format!("{rule} ? 100 : 0")});
        }
        t.policy(DNSHealthCheck, gateway, check);
        for name in CLUSTERS {
            world.admin().label(Secret, name, "name", name);
            Cluster::shared(&t, name).route(gateway);
        }
        t.gateway(gateway, selector);
    }
    t.until(ManagedZone, "zone", |zone| items(&zone["status"]["nameServers"]).len() == 4);
    t.until_endpoint("pair", json!({"cluster": "cluster-3", "healthy": true, "standby": {"rank": 2}}));
    t
}

/// Starts Unbound with a parent zone that delegates as the ManagedZone's status says.
fn start_resolver(world: &World) {
    let servers =
        CLUSTERS.map(|name| format!("pilotage-ns-{name}")).into_iter().zip(AGENTS).chain([("ns".into(), HUB)]);
    let glue: String =
        servers.map(|(name, address)| format!("shop NS {name}.shop\n{name}.shop A {address}\n")).collect();
    let parent = format!("$ORIGIN test.\n$TTL 60\n@ SOA ns admin 1 60 60 600 60\n@ NS ns\nns A 127.0.0.5\n{glue}");
    let config = format!(
        "server:\n interface: {RESOLVER}\n username: \"\"\n chroot: \"\"\n directory: \"\"\n pidfile: \"\"\n use-syslog: no\n \
         do-ip6: no\n \
         do-not-query-localhost: no\n module-config: iterator\n local-zone: test. nodefault\n\
         auth-zone:\n name: test.\n zonefile: {}\n for-downstream: no\n for-upstream: yes\n",
        world.file("parent.zone", parent).display()
    );
    let config = world.file("unbound.conf", config).display().to_string();
    world.sandbox.spawn("unbound", "unbound", ["-dd", "-c", &config]).expect("`./dev test` provides unbound");
}

/// Cuts the first agent off from every cluster but its own. Only a client at 127.0.0.99 still reaches the others.
fn partition(world: &World) {
    let rule =
        format!("ip saddr != 127.0.0.99 ip daddr {{ 127.0.0.12, 127.0.0.13 }} tcp dport {}", world.sandbox.http_port());
    nft(&format!(
        "add table ip cut; add chain ip cut in {{ type filter hook input priority 0; }}; add rule ip cut in {rule} counter drop"
    ));
    until_all_answer(&AGENTS[..1], "web", AGENTS[0]);
    let dropped = || {
        let rules = nft("list table ip cut");
        let count = rules.split_once("packets ").and_then(|(_, rest)| rest.split(' ').next()?.parse::<usize>().ok());
        count.expect("the rule has a counter")
    };
    let enough = dropped() + 300;
    // One address of `far` may fail its probes before the other does. When both have, the answer is whole again.
    let is_whole = || {
        let answer = dig(AGENTS[0], "far");
        assert!(answer.starts_with("127.0.0.1"), "{answer:?}");
        dropped() >= enough && answer == "127.0.0.12 127.0.0.13"
    };
    eventually(is_whole, |is_whole| *is_whole);
    let url = format!("http://127.0.0.12:{}/", world.sandbox.http_port());
    run(
        command("curl").args(["-qf", "--noproxy", "*", "--interface", "127.0.0.99", "-H", "Host: far.shop.test", &url]),
        "",
    )
    .ok();
    nft("delete table ip cut");
    until_all_answer(&AGENTS, "web", ALL);
    until_all_answer(&AGENTS, "pair", AGENTS[0]);
}

#[test]
#[ignore = "needs ./dev test --all and a network namespace"]
fn traffic_fails_over_while_the_hub_is_gone_and_does_not_flap_when_it_returns() {
    const INSIDE: &str = "PILOTAGE_TEST_ISOLATED";
    if std::env::var_os(INSIDE).is_none() {
        let mut unshare = command("unshare");
        unshare.args(["-rn", "sh", "-c", r#"ip link set lo up && exec "$0" --ignored --nocapture outage::"#]);
        let out = run(unshare.arg(std::env::current_exe().unwrap()).env(INSIDE, "1"), "").ok();
        return assert!(out.contains("1 passed"), "{out}");
    }
    let world = &*Box::leak(Box::new(World::start_with(CLUSTERS.len(), &WITH_NAME_SERVERS)));
    let hub_flags = [&format!("--dns-listen={HUB}:53"), &*format!("--name-server-address={HUB}")];
    world.restart_hub(&hub_flags);
    for (name, address) in CLUSTERS.into_iter().zip(AGENTS) {
        world.restart_agent(name, &[&format!("--dns-listen={address}:53")]);
    }
    let t = serve(world);
    world.spawn_hub("standby", &[&format!("--dns-listen={STANDBY}:53"), hub_flags[1]]);
    start_resolver(world);
    let everyone = [&AGENTS[..], &[HUB, STANDBY, RESOLVER]].concat();
    for (host, addresses) in [("web", ALL), ("far", "127.0.0.12 127.0.0.13"), ("pair", AGENTS[0])] {
        until_all_answer(&everyone, host, addresses);
    }
    let check = world.admin().pilotage(&format!("check --resolver={RESOLVER}:53")).out;
    assert!(check.contains("ok       dns          a resolver finds 1 zone"), "{check}");

    // Without their API server, the hub's replicas fail over as the agents do.
    world.kill("hub-apiserver");
    world.kill("cluster-3-traefik");
    until_all_answer(&everyone, "web", "127.0.0.11 127.0.0.12");
    world.ensure_running("cluster-3-traefik");
    until_all_answer(&everyone, "web", ALL);

    let traffic = world.traffic(on_port_53(RESOLVER), "web.shop.test", None);
    world.kill("hub");
    world.kill("standby");
    for _ in 0..10 {
        traffic.assert_unbroken();
    }
    drop(traffic);
    partition(world);

    let (survivors, left) = ([&AGENTS[..], &[RESOLVER]].concat(), "127.0.0.12 127.0.0.13");
    world.kill("cluster-1-traefik");
    until_all_answer(&survivors, "web", left);
    until_all_answer(&survivors, "pair", AGENTS[1]);
    let clients = ["web", "pair"].map(|host| world.traffic(on_port_53(RESOLVER), &t.host(host), None));
    world.restart_agent("cluster-2", &["--dns-listen=127.0.0.12:53"]);
    assert_eq!(eventually(|| dig(AGENTS[1], "web"), |answer| answer.starts_with("127.")), left);

    // The hub has stored the dead address as healthy. No name server may give it again, the hub's included.
    world.ensure_running("hub-apiserver");
    world.restart_hub(&hub_flags);
    let has_handed_back = || {
        for (server, host) in everyone.iter().flat_map(|server| [(server, "web"), (server, "pair")]) {
            let answer = dig(server, host);
            assert!(!answer.contains(AGENTS[0]), "{server} answers {host} with {answer}");
        }
        let last_word = |name: &&str| {
            let log = world.log(&format!("{name}-agent"));
            let last = log.lines().rfind(|line| line.contains("web.shop.test") && line.contains("answering"));
            last.is_some_and(|line| line.contains("as the hub does"))
        };
        CLUSTERS.iter().all(last_word)
    };
    eventually(has_handed_back, |has| *has);
    t.until_has(DNSRecord, &t.record_name("pair"), json!({"status": {"published": ["cluster-2"]}}));
    until_all_answer(&[HUB], "web", left);
    for client in clients {
        client.assert_unbroken();
    }
}
