//! Accidents that happen to zones, to the labels and grants that zones depend on, and to the hub that writes them.

use pilotage_crds::Kind::{DNSRecord, Gateway, GatewayPlacement, ManagedZone, Namespace, Secret};
use pilotage_crds::names::{self, Instance};
use pilotage_tests::world::{Cluster, Tenant, Traffic, World, text};
use serde_json::{Value, json};

use crate::{BOTH, BOTH_ADDRESSES, bind, exclusive_tenant, make_tenant, serve, shared_clusters, tenant, uids};

/// Applies a Gateway with one listener, for this host.
fn gateway_for(t: &Tenant, name: &str, selector: &str, mut listener: Value, host: &str) {
    listener["hostname"] = json!(host);
    t.gateway_with(name, selector, json!({"listeners": [listener]}));
}

/// Serves `www` in a zone of the tenant's own, on the shared clusters.
fn serve_own_zone(t: &Tenant, domain: &str) -> Traffic {
    t.annotate(Namespace, &t.namespace, names::DOMAINS, domain);
    t.zone(json!({"domainName": domain, "issuerRef": {"kind": "Embedded"}}));
    for cluster in shared_clusters(t).iter() {
        cluster.route("web");
    }
    let (host, sandbox) = (format!("www.{domain}"), &t.world.sandbox);
    gateway_for(t, "web", BOTH, t.https("web", "tls"), &host);
    t.world.until_resolves(&host, BOTH_ADDRESSES);
    t.world.traffic(sandbox.dns_address(), &host, Some(sandbox.ca_file()))
}

/// Asserts that the zone is held: its host still follows a move, and the zone takes no new host.
fn assert_held(t: &Tenant, domain: &str, traffic: &Traffic, why: &str) {
    t.until_condition(ManagedZone, "zone", "Ready=False", why);
    gateway_for(t, "new", BOTH, t.http("new"), &format!("new.{domain}"));
    t.until_has(Gateway, "new", json!({"status": {"listeners": [{}]}}));
    traffic.assert_unbroken();
    t.annotate(Gateway, "web", names::PLACEMENT, "name=cluster-2");
    t.world.until_resolves(&format!("www.{domain}"), "127.0.0.12");
    t.until_states("web", "cluster-2=Programmed");
    assert_eq!(t.list(DNSRecord).len(), 1);
    traffic.assert_unbroken();
}

#[test]
fn a_namespace_that_loses_its_tenant_label_is_held_and_one_that_says_false_is_revoked() {
    let (_guard, t) = tenant("unlabelled");
    let clusters = shared_clusters(&t);
    let traffic = serve(&t, BOTH, &clusters);
    let before = uids(&clusters);
    t.label(Namespace, "unlabelled", names::TENANT, Value::Null);
    t.gateway("new", BOTH);
    t.until_states("new", "");
    traffic.assert_unbroken();
    t.until_condition(Gateway, "web", "Held=True/MissingLabel", names::TENANT);

    t.label(Namespace, "unlabelled", names::TENANT, "true");
    t.until_programmed("new");
    assert_eq!(uids(&clusters), before);
    traffic.assert_unbroken();

    t.label(Namespace, "unlabelled", names::TENANT, "false");
    for cluster in clusters.iter() {
        cluster.downstream.until_gone(Gateway, "web");
    }
    t.until_resolves("web", "");
}

#[test]
fn a_zone_that_loses_its_grant_is_held() {
    let (_guard, t) = tenant("ungranted");
    let traffic = serve_own_zone(&t, "ungranted.dev");
    t.annotate(Namespace, "ungranted", names::DOMAINS, Value::Null);
    assert_held(&t, "ungranted.dev", &traffic, "needs the admin's grant");
}

#[test]
fn a_zone_under_a_new_shared_one_is_held() {
    let (_guard, t) = tenant("below");
    let traffic = serve_own_zone(&t, "live.above.dev");
    t.world.admin().apply(ManagedZone, "above", json!({"spec": {"domainName": "above.dev"}}));
    assert_held(&t, "live.above.dev", &traffic, "owns only below.above.dev");
}

#[test]
fn an_older_zone_that_is_fixed_does_not_displace_a_served_one() {
    let (_guard, other) = tenant("older");
    // Both tenants have the same grant, so the hub can decide only by which zone is being served.
    other.annotate(Namespace, "older", names::DOMAINS, "bank.dev");
    other.zone(json!({"domainName": "x.bank.dev", "provider": {"type": "Route53"}}));
    other.until_condition(ManagedZone, "zone", "Ready=False/Refused", "secretRef");
    // Creation times have whole seconds and ties go by name, so the younger tenant has a name that sorts last.
    let bank = make_tenant("younger");
    let traffic = serve_own_zone(&bank, "bank.dev");

    other.patch(ManagedZone, "zone", json!({"spec": {"provider": {"secretRef": {"name": "nothing"}}}}));
    let mended = other.until_condition(ManagedZone, "zone", "Ready=False", "");
    traffic.assert_unbroken();
    assert!(mended["status"].to_string().contains("overlaps a zone of another tenant"), "{mended}");
    bank.until_condition(ManagedZone, "zone", "Ready=True", "");
}

#[test]
fn a_restore_without_the_records_withdraws_none_before_every_cluster_has_reported() {
    let (_guard, t) = exclusive_tenant("restored");
    let (mut bind, host) = (bind(), "restored.bind.example");
    let zone = json!({"domainName": "bind.example", "provider": bind.provider_in(&t)});
    let clusters = [t.cluster_in("cluster-1", "a", "own=yes"), t.cluster_in("cluster-2", "b", "own=yes")];
    for cluster in clusters.iter() {
        cluster.route("web");
    }
    let apply = || {
        t.zone(zone.clone());
        gateway_for(&t, "web", "own=yes", t.http("web"), host);
    };
    apply();
    bind.until_resolves(host, BOTH_ADDRESSES);
    let (traffic, before) = (t.world.traffic(bind.address, host, None), uids(&clusters));
    bind.withdrawals().unwrap();

    let backup = t.kubectl("get secret/a secret/b gatewayplacement/web -o yaml", "").ok();
    let record = Instance::new(names::DEFAULT_CONTROLLER).record(host);
    t.world.kill("hub");
    for (kind, name) in [(Gateway, "web"), (GatewayPlacement, "web"), (ManagedZone, "zone"), (DNSRecord, &record)] {
        t.force_delete(kind, name);
    }
    for cluster in &clusters {
        t.delete(Secret, &cluster.name);
        t.delete(Namespace, &cluster.mailbox.namespace);
    }
    for cluster in clusters.iter() {
        t.until_gone(Namespace, &cluster.mailbox.namespace);
    }
    apply();
    t.kubectl("create -f -", &backup).ok();
    t.world.restart_hub(&[]);

    t.until_condition(ManagedZone, "zone", "Ready=True", "");
    for (cluster, server) in clusters.iter().zip(["cluster-1", "cluster-2"]) {
        Cluster::of(&t, &cluster.name, server).issue_credentials();
        let endpoint = json!({"spec": {"endpoints": [{"cluster": cluster.name}]}});
        t.until_has(DNSRecord, &record, endpoint);
        t.until(DNSRecord, &record, |it| {
            it["status"]["conditions"][0]["observedGeneration"] == it["metadata"]["generation"]
        });
    }
    t.until_condition(DNSRecord, &record, "Ready=True", "");
    assert_eq!(Vec::from_iter(bind.withdrawals().unwrap()), []);
    assert_eq!(uids(&clusters), before);
    traffic.assert_unbroken();
    delete_all(&t, &["web"]);
}

/// Deletes a tenant's gateways and zone, because only one tenant at a time can have BIND's zone.
fn delete_all(t: &Tenant, gateways: &[&str]) {
    for gateway in gateways.iter() {
        t.delete(Gateway, gateway);
    }
    t.delete(ManagedZone, "zone");
    t.until_gone(ManagedZone, "zone");
}

#[test]
fn two_hubs_with_the_same_zone_leave_each_others_records_alone() {
    let second = Box::leak(Box::new(World::start(0))).tenant("twin");
    let (_guard, first) = tenant("twin");
    let mut bind = bind();
    let publish = |t: &Tenant, name: &str, address: &str| {
        t.zone(json!({"domainName": "bind.example", "provider": bind.provider_in(t)}));
        let own = t.cluster("own", "");
        gateway_for(t, name, "name=own", t.http(name), &format!("{name}.bind.example"));
        own.report_served(name, &[address]);
        let record = Instance::new(names::DEFAULT_CONTROLLER).record(&format!("{name}.bind.example"));
        let is_settled =
            |it: &Value| ["Published", "Conflict"].contains(&text(&it["status"]["conditions"][0]["reason"]));
        t.until(DNSRecord, &record, is_settled)["status"]["conditions"][0].take()
    };
    publish(&first, "web", "127.0.1.1");
    publish(&second, "api", "127.0.1.2");
    let said = publish(&second, "web", "127.0.1.2");
    assert!(text(&said["message"]).contains("which has this ManagedZone too"), "{said}");

    delete_all(&second, &["web", "api"]);
    let withdrawn = bind.withdrawals().unwrap().into_iter().map(|record| record.name);
    assert_eq!(Vec::from_iter(withdrawn.filter(|name| !name.starts_with("restored"))), ["api.bind.example"]);
    assert_eq!(World::dig_at(bind.address, "web.bind.example"), "127.0.1.1");
    delete_all(&first, &["web"]);
    pilotage_sandbox::Sandbox::down(second.world.sandbox.dir()).unwrap();
}
