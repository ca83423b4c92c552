//! Certificates from the embedded CA, and from a stand-in for cert-manager's controller.

use pilotage_crds::{Kind, names};
use pilotage_tests::fixtures::required_test_data;
use pilotage_tests::world::{Certificate, Tenant, eventually, text};
use serde_json::{Value, json};

use crate::tenant;

fn issued(shop: &Tenant) -> Value {
    let secrets =
        shop.list(Kind::Secret).into_iter().filter(|secret| secret["metadata"]["labels"][names::ISSUED].is_string());
    secrets.map(|secret| secret["metadata"]["name"].clone()).collect()
}

#[test]
fn gateways_share_an_issued_wildcard_until_the_last_one_goes() {
    let shop = tenant("wildcard");
    let a = shop.cluster_in("cluster-1", "a", "");
    let authority =
        Certificate { pem: std::fs::read_to_string(shop.world.sandbox.ca_file()).unwrap(), secret: Value::Null };
    shop.zone(json!({"issuerRef": {"kind": "Embedded"}}));
    shop.policy(Kind::CertificatePolicy, "all", json!({"targetSelector": {}, "names": ["*.a.wildcard.test"]}));
    shop.until_condition(Kind::CertificatePolicy, "all", "Accepted=True", "");
    for (gateway, listener) in [("one", "1.a"), ("two", "2.a")] {
        // Both gateways name the same Secret, which does not exist.
        shop.gateway_with(gateway, "name=a", json!({"listeners": [shop.https(listener, "tls")]}));
        a.route(gateway);
        a.until_answers(listener, Some(&authority));
        shop.until_resolves(listener, "127.0.0.11");
    }
    let shared = issued(&shop);
    assert_eq!((shared.as_array().map(Vec::len), shop.get(Kind::Secret, "tls")), (Some(1), Value::Null));

    shop.policy(
        Kind::CertificatePolicy,
        "all",
        json!({"targetSelector": {}, "cel": {"select": "{'issue': ['bank.test', host]}"}}),
    );
    shop.until_held("two", "bank.test is outside the tenant's zones");
    shop.delete(Kind::Gateway, "one");
    shop.until_gone(Kind::Gateway, "one");
    a.until_answers("2.a", Some(&authority));
    assert_eq!(issued(&shop), shared);

    let own = shop.certificate("tls", "2.a");
    a.until_answers("2.a", Some(&own));
    eventually(|| issued(&shop), |left| *left == json!([]));
    a.downstream.until_gone(Kind::Secret, text(&shared[0]));
    assert_eq!(shop.get(Kind::Secret, "tls")["data"], own.secret["data"]);
}

#[test]
#[ignore = "needs test data crds/cert-manager.io_certificates.yaml"]
fn dns_waits_for_cert_managers_first_certificate_and_no_later_one() {
    let crd = required_test_data("crds/cert-manager.io_certificates.yaml");
    let shop = tenant("certmanager");
    let a = shop.cluster("a", "");
    shop.kubectl("apply --server-side -f -", &std::fs::read_to_string(crd).unwrap()).ok();
    shop.kubectl("wait crd/certificates.cert-manager.io --for=condition=Established --timeout=120s", "").ok();
    shop.zone(json!({"issuerRef": {"kind": "ClusterIssuer", "name": "acme"}}));
    let mut second = shop.https("web", "tls");
    (second["name"], second["port"]) = (json!("second"), json!(8443));
    shop.gateway_with("web", "name=a", json!({"listeners": [shop.https("web", "tls"), second]}));
    let requests = |count: usize| {
        eventually(|| json!(shop.list(Kind::Certificate)), |all| all.as_array().map(Vec::len) == Some(count))
    };
    let request = requests(1)[0]["spec"].clone();
    assert_eq!(request["dnsNames"], json!(["web.certmanager.test"]));
    assert_eq!(request["issuerRef"], json!({"group": "cert-manager.io", "kind": "ClusterIssuer", "name": "acme"}));
    a.report_served("web", &["192.0.2.1"]);
    shop.until_programmed("web");
    assert_eq!(shop.list(Kind::DNSRecord), [] as [Value; 0]);

    let failed = json!({"type": "Issuing", "status": "False", "reason": "Failed", "message": "too many certificates"});
    shop.set_status(Kind::Certificate, text(&request["secretName"]), json!({"conditions": [failed]}));
    shop.until_event("NotIssued", "is not issued: too many certificates");
    shop.until(Kind::Gateway, "web", |it| it["status"]["listeners"].to_string().contains("too many certificates"));

    let issue = |request: &Value| {
        let mut secret = Certificate::new(text(&request["dnsNames"][0])).secret;
        secret["metadata"] = request["secretTemplate"].clone();
        shop.apply(Kind::Secret, text(&request["secretName"]), secret.clone());
        eventually(
            || a.mailbox.list(Kind::Secret).iter().any(|copy| copy["data"] == secret["data"]),
            |arrived| *arrived,
        );
    };
    issue(&request);
    a.until_delivered("web", json!({"kind": "Secret"}));
    a.report_served("web", &["192.0.2.1"]);
    shop.until_resolves("web", "192.0.2.1");
    issue(&request);

    // The old certificate keeps serving until the new one is issued.
    shop.policy(Kind::CertificatePolicy, "web", json!({"names": ["*.certmanager.test"]}));
    let both = requests(2);
    let wildcard = [&both[0]["spec"], &both[1]["spec"]].into_iter().find(|other| **other != request).unwrap();
    a.until_delivered("web", json!({"kind": "Secret", "metadata": {"name": request["secretName"]}}));
    assert_eq!(shop.world.dig("web.certmanager.test"), "192.0.2.1");
    issue(wildcard);
    // The old certificate is kept until the cluster is proven with the new one.
    a.until_delivered("web", json!({"kind": "Secret", "metadata": {"name": wildcard["secretName"]}}));
    a.report_served("web", &["192.0.2.1"]);
    assert_eq!(requests(1)[0]["spec"], *wildcard);
    shop.until_gone(Kind::Secret, text(&request["secretName"]));
}

#[test]
fn a_certificate_that_clients_would_refuse_does_not_replace_a_good_one() {
    let shop = tenant("badswap");
    let a = shop.cluster_in("cluster-1", "a", "");
    let naming = |secret| shop.gateway_with("web", "name=a", json!({"listeners": [shop.https("web", secret)]}));
    let good = shop.certificate("tls", "web");
    shop.zone(json!({}));
    a.route("web");
    naming("tls");
    let trusted = shop.world.file("badswap.pem", &good.pem);
    let traffic = shop.world.traffic(shop.world.sandbox.dns_address(), &shop.host("web"), Some(trusted));
    let keeps_the_good_one = |flaw: &str| {
        shop.until_condition(Kind::Gateway, "web", "Held=True/InvalidCertificate", flaw);
        assert_eq!(Vec::from_iter(a.mailbox.list(Kind::Secret).iter().map(|it| &it["data"])), [&good.secret["data"]]);
        traffic.assert_unbroken();
    };
    for (unfit, flaw) in Certificate::unfit_for(&shop.host("web")) {
        shop.apply(Kind::Secret, "tls", unfit.secret);
        keeps_the_good_one(flaw);
    }
    let [(expired, flaw), ..] = Certificate::unfit_for(&shop.host("web"));
    shop.apply(Kind::Secret, "other", expired.secret);
    naming("other");
    keeps_the_good_one(flaw);

    drop(traffic);
    a.until_answers("web", Some(&shop.certificate("other", "web")));
    shop.until_condition(Kind::Gateway, "web", "Held=False", "");
}
