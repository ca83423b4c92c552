//! Leader election and failover among the replicas of one install.

use std::net::TcpListener;
use std::sync::mpsc::{TryRecvError, channel};

use pilotage_crds::Kind::{DNSRecord, Gateway, GatewayPlacement, Lease, ManagedZone, PlacementPolicy, Plugin, Secret};
use pilotage_crds::names::DEFAULT_HUB_NAMESPACE;
use pilotage_tests::guests;
use pilotage_tests::world::{eventually, text};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::replica::Replica;
use crate::{lease_name, tenant};

const A: &str = "192.0.2.1";
const B: &str = "192.0.2.2";

#[test]
fn killing_the_leader_in_a_move_loses_nothing_and_dns_keeps_answering() {
    let (_guard, t) = tenant("killed");
    let leader = Replica::leader(&t, "one", &["--leader-lease=6s"]);
    let (a, b) = (t.cluster("a", "region=eu"), t.cluster("b", ""));
    t.zone(json!({}));
    t.plugin("regions", &guests::built("in-regions"));
    t.policy(PlacementPolicy, "steady", json!({"plugin": {"name": "regions"}, "params": {"regions": ["eu"]}}));
    for (gateway, selector) in [("steady", ""), ("web", "name=a")] {
        t.gateway(gateway, selector);
        a.report_served(gateway, &[A]);
        t.until_condition(DNSRecord, &t.record_name(gateway), "Ready=True", "");
    }
    let cache = t.world.sandbox.state_dir().join("standby-cache");
    let standby = Replica::standby(&t, "two", &[&format!("--plugin-cache={}", cache.display())]);
    let files = || std::fs::read_dir(&cache).into_iter().flatten().flatten().flat_map(|it| it.path().read_dir());
    eventually(|| files().flatten().count(), |compiled| *compiled > 0);

    let answers = std::thread::scope(|scope| {
        let (stop, stopped) = channel::<()>();
        let (standby, t) = (&standby, &t);
        let ask = move || ["steady", "web"].map(|name| standby.dig(&t.host(name)));
        let asker = scope.spawn(move || {
            let mut answers = vec![ask()];
            while stopped.try_recv() == Err(TryRecvError::Empty) {
                answers.push(ask());
                answers.dedup();
            }
            answers
        });

        t.gateway("web", "name=b");
        t.until_states("web", "a=Draining b=Pending");
        let kept = || {
            let [steady, web] = ["steady", "web"].map(|name| t.get(DNSRecord, &t.record_name(name)));
            (a.delivery("steady"), steady, [b.delivery("web"), web].map(|mut it| it["metadata"]["uid"].take()))
        };
        let before = kept();
        assert!(leader.is_leading());
        leader.signal(Signal::KILL);

        t.gateway("new", "name=b");
        t.until_states("new", "b=Pending");
        assert!(standby.is_leading() && a.delivery("web").is_object());
        b.report_served("web", &[B]);
        a.until_withdrawn("web");
        t.until_states("web", "b=Programmed");
        assert_eq!(kept(), before);
        drop(stop);
        asker.join().unwrap()
    });
    let is_right = |[steady, web]: &[String; 2]| steady == A && [A, &format!("{A} {B}"), B].contains(&web.as_str());
    assert!(answers.iter().all(is_right) && answers[0][1] == A, "{answers:?}");
    assert_eq!(standby.dig(&t.host("web")), B);
}

#[test]
fn sigterm_hands_over_at_once_and_standbys_follow_the_records() {
    let (_guard, t) = tenant("handover");
    let first = Replica::leader(&t, "one", &["--linger=1h"]);
    let (a, host) = (t.cluster("a", ""), t.host("web"));
    t.zone(json!({}));
    t.gateway("web", "name=a");
    a.report_served("web", &[A]);
    first.until_resolves(&host, A);
    let second = Replica::standby(&t, "two", &[]);
    assert_eq!(second.dig(&host), A);

    // The Lease lasts an hour, so only a handover can make the second replica lead in time.
    first.signal(Signal::TERM);
    second.until_leading();
    assert_eq!(first.endpoints.get("/readyz"), "ending\n503");
    let lease = t.in_namespace(DEFAULT_HUB_NAMESPACE).get(Lease, &lease_name())["spec"].take();
    assert_eq!((text(&lease["holderIdentity"]), &lease["leaseTransitions"]), (&*second.name, &json!(1)));
    a.report_served("web", &[B]);
    first.until_resolves(&host, B);

    // A replica with the leader's identity counts as that leader after a restart. The two must not keep taking the
    // Lease from each other.
    let same_identity = Replica::leader(&t, "three", &[&format!("--identity={}", second.name)]);
    eventually(|| second.log(), |log| log.contains("lost the Lease"));

    // A name stays in DNS after its DNSRecord is deleted, until a leader has had time to recreate the record.
    same_identity.signal(Signal::STOP);
    let syncs = || second.endpoints.metric(r#"pilotage_provider_calls_total{provider="Embedded",call="sync""#);
    let before = syncs();
    t.delete(DNSRecord, &t.record_name("web"));
    eventually(syncs, |syncs| *syncs > before);
    assert_eq!(second.dig(&host), B);
    same_identity.signal(Signal::CONT);
    t.until_has(DNSRecord, &t.record_name("web"), json!({}));

    t.delete(Gateway, "web");
    second.until_resolves(&host, "");
    t.delete(ManagedZone, "zone");
    eventually(|| second.dig("handover.test SOA +noshort +comments"), |answer| answer.contains("status: REFUSED"));
    assert!(same_identity.is_leading() && second.endpoints.metric("pilotage_leader_terms_total") == 1.0);
}

#[test]
fn a_leader_that_wakes_from_a_pause_writes_nothing_and_can_lead_again() {
    let (_guard, t) = tenant("paused");
    let paused = Replica::leader(&t, "one", &["--leader-lease=4s", "--dns-resync=2s"]);
    let [a, b] = ["a", "b"].map(|name| t.cluster(name, ""));
    t.gateway("web", "name=a");
    t.until_states("web", "a=Pending");

    // This provider hangs up, so a leader calls it again and again.
    let provider = TcpListener::bind("127.0.0.1:0").unwrap();
    provider.set_nonblocking(true).unwrap();
    let calls = || provider.incoming().map_while(Result::ok).count();
    let server = provider.local_addr().unwrap().to_string();
    let data = json!({"RFC2136_SERVER": server, "RFC2136_TSIG_KEY_NAME": "key", "RFC2136_TSIG_SECRET": "c2VjcmV0"});
    t.apply(Secret, "key", json!({"stringData": data}));
    t.zone(json!({"domainName": "outside.test", "provider": {"type": "RFC2136", "secretRef": {"name": "key"}}}));
    let has_failed = |zone: &Value| zone["status"]["conditions"][0]["reason"] == "ProviderError";
    eventually(|| (calls(), t.get(ManagedZone, "zone")).1, has_failed);
    eventually(calls, |calls| *calls > 0);
    paused.signal(Signal::STOP);

    // The successor moves the gateway, and is then paused with an hour of its Lease left.
    let successor = Replica::leader(&t, "two", &[]);
    t.gateway("web", "name=b");
    b.report_served("web", &[]);
    a.until_withdrawn("web");
    t.until_states("web", "b=Programmed");
    t.until_condition(Gateway, "web", "Programmed=True", "");
    t.until_placed("web", "b");
    successor.signal(Signal::STOP);
    t.gateway("new", "name=a");
    let written = || {
        let writes = t.world.writes().into_iter().filter(|write| write["resource"] != "leases");
        writes.filter(|write| write["resource"] != "events").collect::<Vec<_>>()
    };
    let (before, _) = (written().len(), calls());

    paused.signal(Signal::CONT);
    eventually(|| paused.log(), |log| log.contains("lost the Lease"));
    // Once the old leader knows of a cluster that was created later, it has seen every change that it could have acted
    // on.
    let clusters = || paused.endpoints.metric("pilotage_clusters");
    let known = clusters();
    t.unseen_cluster("c", "");
    eventually(clusters, |clusters| *clusters > known);
    assert_eq!((&written()[before..], calls(), paused.is_leading()), (&[][..], 0, false));
    assert!(t.get(GatewayPlacement, "new").is_null());

    // The plan from the old leader's first term must not come back.
    let delivery = b.delivery("web");
    t.world.kill(&successor.name);
    t.in_namespace(DEFAULT_HUB_NAMESPACE).patch(Lease, &lease_name(), json!({"spec": {"holderIdentity": null}}));
    t.until_states("new", "a=Pending");
    eventually(calls, |calls| *calls > 0);
    assert_eq!((a.delivery("web"), b.delivery("web")), (Value::Null, delivery));
    t.annotate(ManagedZone, "zone", pilotage_crds::names::ABANDON, "true");
    t.delete(ManagedZone, "zone");
    t.until_gone(ManagedZone, "zone");
}

#[test]
fn a_download_that_a_standby_began_is_reported_once_it_leads() {
    let (_guard, t) = tenant("downloading");
    let leader = Replica::leader(&t, "one", &["--leader-lease=6s"]);
    let _standby = Replica::standby(&t, "two", &["--registry-timeout=1h"]);
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let source = json!({"url": format!("http://{}/", silent.local_addr().unwrap())});
    drop(leader);
    t.apply(Plugin, "rule", json!({"spec": {"source": source, "digest": format!("sha256:{}", "0".repeat(64))}}));
    t.until_condition(Plugin, "rule", "Ready=False/Loading", "");
    t.delete(Plugin, "rule");
}
