//! Zones and records, on the embedded name server and on moto's Route53.

use std::net::TcpListener;

use pilotage_crds::{Kind, names};
use pilotage_tests::world::{Tenant, command, condition, eventually, items, run, text};
use serde_json::{Value, json};

use crate::tenant;

#[test]
fn records_follow_their_listener_and_go_with_their_gateway() {
    let shop = tenant("records");
    let a = shop.cluster("a", "");
    shop.zone(json!({}));
    shop.gateway("web", "name=a");
    a.report_served("web", &["192.0.2.1", "2001:db8::1"]);
    shop.until_resolves("web", "192.0.2.1");
    shop.world.until_resolves("web.records.test AAAA", "2001:db8::1");
    let status = json!({"provider": "Embedded", "nameServers": ["ns.records.test"], "recordCount": 2});
    shop.until_has(Kind::ManagedZone, "zone", json!({"status": status}));
    shop.until(Kind::Gateway, "web", |web| condition(&web["status"]["listeners"][0], "DNSReady")["status"] == "True");

    let deleted = shop.get(Kind::DNSRecord, &shop.record_name("web"));
    shop.delete(Kind::DNSRecord, &shop.record_name("web"));
    assert_eq!(shop.world.dig("web.records.test"), "192.0.2.1");
    shop.until(Kind::DNSRecord, &shop.record_name("web"), |it| {
        it.is_object() && it["metadata"]["uid"] != deleted["metadata"]["uid"]
    });

    shop.apply(Kind::ManagedZone, "other", json!({"spec": {"domainName": "other-records.test"}}));
    let listeners = ["other-records.test", "*.other-records.test"].iter().enumerate();
    let listeners = listeners
        .map(|(index, host)| json!({"name": format!("l{index}"), "protocol": "HTTP", "port": 80, "hostname": host}));
    shop.gateway_with("web", "name=a", json!({"listeners": listeners.collect::<Value>()}));
    a.until_delivered("web", json!({"spec": {"listeners": [{"name": "l0"}]}}));
    a.report_served("web", &["192.0.2.1"]);
    shop.world.until_resolves("other-records.test", "192.0.2.1");
    shop.world.until_resolves("any.thing.other-records.test", "192.0.2.1");
    shop.until_resolves("web", "");

    shop.delete(Kind::ManagedZone, "other");
    shop.until_condition(Kind::ManagedZone, "other", "Ready=False/InUse", "records/web");
    assert_eq!(shop.world.dig("other-records.test"), "192.0.2.1");
    shop.delete(Kind::Gateway, "web");
    shop.until_gone(Kind::ManagedZone, "other");
    assert_eq!((shop.world.dig("other-records.test"), shop.list(Kind::DNSRecord)), (String::new(), vec![]));
}

#[test]
fn the_records_of_the_last_cluster_go_when_it_is_deregistered() {
    let shop = tenant("lastrecord");
    let a = shop.cluster("a", "");
    shop.zone(json!({}));
    shop.gateway("web", "name=a");
    a.report_served("web", &["192.0.2.1"]);
    shop.until_resolves("web", "192.0.2.1");
    shop.pilotage("cluster remove a").ok();
    shop.until_resolves("web", "");
}

#[test]
fn the_gateway_that_has_a_host_keeps_it_until_it_lets_go() {
    let shop = tenant("claims");
    let (a, b) = (shop.cluster("a", ""), shop.cluster("b", ""));
    shop.zone(json!({}));
    // This gateway is older and sorts first by name, and still must not take the host away.
    shop.gateway("first", "name=b");
    shop.gateway("web", "name=a");
    a.report_served("web", &["192.0.2.1"]);
    shop.until_resolves("web", "192.0.2.1");
    shop.gateway_with("first", "name=b", json!({"listeners": [shop.http("web")]}));
    b.until_delivered("first", json!({"spec": {"listeners": [{"name": "web"}]}}));
    b.report_served("first", &["192.0.2.2"]);
    let first = shop.until_programmed("first");
    let told = condition(&first["status"]["listeners"][0], "DNSReady");
    assert!(told["reason"] == "HostClaimed" && text(&told["message"]).contains("the Gateway web"), "{told}");
    assert_eq!(shop.world.dig("web.claims.test"), "192.0.2.1");
    shop.delete(Kind::Gateway, "web");
    shop.until_resolves("web", "192.0.2.2");
}

#[test]
fn a_shared_zone_serves_a_tenants_subdomain_and_refuses_a_grab() {
    let shop = tenant("subdomain");
    let admin = shop.in_namespace(names::DEFAULT_HUB_NAMESPACE);
    admin.apply(Kind::ManagedZone, "apps", json!({"spec": {"domainName": "apps.test"}}));
    shop.label(Kind::Namespace, "subdomain", names::TENANT, "true");
    shop.until_has(
        Kind::Namespace,
        "subdomain",
        json!({"metadata": {"annotations": {names::SUBDOMAINS: "subdomain.apps.test"}}}),
    );
    let a = shop.cluster("a", "");
    let listener =
        |name: &str| json!({"name": name, "protocol": "HTTP", "port": 80, "hostname": format!("www.{name}.apps.test")});
    shop.gateway_with("web", "name=a", json!({"listeners": [listener("subdomain"), listener("bank")]}));
    shop.zone(json!({"domainName": "bank.apps.test"}));
    a.report_served("web", &["192.0.2.1"]);
    shop.world.until_resolves("www.subdomain.apps.test", "192.0.2.1");
    shop.until_condition(Kind::ManagedZone, "zone", "Ready=False/Refused", "owns only subdomain.apps.test");
    assert_eq!((shop.world.dig("www.bank.apps.test"), shop.list(Kind::DNSRecord)), (String::new(), vec![]));
    assert!(
        shop.kubectl("patch managedzone zone --type=merge -p {\"spec\":{\"domainName\":\"x.test\"}}", "")
            .err
            .contains("cannot change")
    );
}

/// moto, running as a process of the sandbox. The tenant's Secret `aws` has its address and credentials.
struct Moto<'a> {
    tenant: &'a Tenant,
    url: String,
}

impl<'a> Moto<'a> {
    fn start(tenant: &'a Tenant) -> Self {
        let port = TcpListener::bind("127.0.0.1:0")
            .and_then(|free| free.local_addr())
            .expect("a port is free")
            .port()
            .to_string();
        let moto = Self { tenant, url: format!("http://127.0.0.1:{port}") };
        tenant
            .world
            .sandbox
            .spawn(&moto.process(), "moto_server", ["-H", "127.0.0.1", "-p", &port])
            .expect("`./dev test` installs moto");
        eventually(|| moto.call("/hostedzone", None), |answer| answer.contains("HostedZones"));
        let data = json!({"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_ENDPOINT_URL": moto.url});
        tenant.apply(Kind::Secret, "aws", json!({"stringData": data}));
        moto
    }

    fn process(&self) -> String {
        format!("{}-moto", self.tenant.namespace)
    }

    fn call(&self, path: &str, body: Option<&str>) -> String {
        let authorization = "Authorization: AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/route53/aws4_request";
        let mut curl = command("curl");
        curl.args(["-q", "-s", "--noproxy", "*", "-H", authorization, &format!("{}/2013-04-01{path}", self.url)]);
        run(curl.args(body.iter().flat_map(|body| ["-H", "Content-Type: text/xml", "--data-binary", body])), "").out
    }

    /// Applies a ManagedZone that uses moto, and returns the zone once it is ready.
    fn zone(&self, name: &str, domain: &str, id: Option<&str>) -> Value {
        let mut provider = json!({"type": "Route53", "secretRef": {"name": "aws"}});
        if let Some(id) = id {
            provider["id"] = json!(id);
        }
        self.tenant.apply(Kind::ManagedZone, name, json!({"spec": {"domainName": domain, "provider": provider}}));
        self.tenant.until_condition(Kind::ManagedZone, name, "Ready=True", "")
    }

    fn records(&self, zone: &Value) -> String {
        self.call(&format!("/hostedzone/{}/rrset", text(&zone["status"]["id"])), None)
    }
}

#[test]
fn route53_zones_are_made_delegated_adopted_and_cleared() {
    let shop = tenant("route53");
    let moto = Moto::start(&shop);
    let request = r#"<CreateHostedZoneRequest xmlns="https://route53.amazonaws.com/doc/2013-04-01/"><Name>route53.test</Name><CallerReference>theirs</CallerReference></CreateHostedZoneRequest>"#;
    let created = moto.call("/hostedzone", Some(request));
    let id = created.split("/hostedzone/").nth(1).and_then(|rest| rest.split('<').next()).unwrap();
    let (parent, child) = (moto.zone("parent", "route53.test", Some(id)), moto.zone("child", "eu.route53.test", None));
    assert!(!items(&child["status"]["nameServers"]).is_empty());
    eventually(|| moto.records(&parent), |records| records.contains("<Name>eu.route53.test.</Name>"));

    let a = shop.cluster("a", "");
    shop.gateway_with("web", "name=a", json!({"listeners": [shop.http("web"), shop.http("web.eu")]}));
    a.report_served("web", &["192.0.2.1"]);
    for listener in ["web", "web.eu"] {
        shop.until_condition(Kind::DNSRecord, &shop.record_name(listener), "Ready=True/Published", "");
    }
    assert!(moto.records(&parent).contains("192.0.2.1") && moto.records(&child).contains("192.0.2.1"));

    // The credentials go first, as they may when a namespace is deleted.
    shop.delete(Kind::Secret, "aws");
    shop.until_condition(Kind::ManagedZone, "child", "Ready=False/ProviderError", "the Secret aws does not exist");
    shop.delete(Kind::Namespace, "route53");
    shop.until_gone(Kind::ManagedZone, "parent");
    shop.until_gone(Kind::ManagedZone, "child");
    let (zones, records) = (moto.call("/hostedzone", None), moto.records(&parent));
    assert!(zones.contains(id) && !zones.contains("eu.route53.test"), "{zones}");
    assert!(records.contains("SOA") && !records.contains("192.0.2.1") && !records.contains("pilotage"), "{records}");
    shop.world.kill(&moto.process());
}

#[test]
fn a_provider_that_fails_during_deletion_is_named_with_the_way_out() {
    let shop = tenant("blocked");
    let moto = Moto::start(&shop);
    moto.zone("zone", "blocked.test", None);
    shop.world.kill(&moto.process());
    shop.delete(Kind::ManagedZone, "zone");
    shop.until_condition(
        Kind::ManagedZone,
        "zone",
        "Ready=False/DeletionBlocked",
        "annotate it pilotage.dev/abandon=true",
    );
    shop.annotate(Kind::ManagedZone, "zone", names::ABANDON, "true");
    shop.until_gone(Kind::ManagedZone, "zone");
}
