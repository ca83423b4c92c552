//! Certificates that clients would refuse.

use pilotage_tests::world::Certificate;

use super::zones::zone;
use super::*;

const HOST: &str = "x.b.com";

fn secret(name: &str, certificate: &Certificate) -> Value {
    object("v1", "Secret", name).with("type", "kubernetes.io/tls").with("data", certificate.secret["data"].clone())
}

fn keyed(host: &str, secret: &str) -> Value {
    selecting("!none").with("spec/listeners", json!([https("https", host, secret)]))
}

/// The decision of a hub whose cluster has a good key, from the Secret `tls`, that lasts until this year.
fn decided(year: u16) -> Value {
    let key = format!("{{listener: https, hostname: {HOST}, secret: shop/tls, notAfter: '{year}-01-01T00:00:00Z'}}");
    ours("GatewayPlacement", "web", &format!("clusters: [{{name: a}}], secrets: [shop/tls], keys: [{key}]"))
}

#[test]
fn an_unfit_certificate_is_delivered_with_a_warning_only_where_there_is_no_good_one() {
    for (certificate, flaw) in Certificate::unfit_for(HOST) {
        let objects = |name| vec![cluster("a", ""), secret(name, &certificate), keyed(HOST, name)];
        for past in [vec![], vec![decided(2001)]] {
            let planned = plan(&[objects("tls"), past].concat());
            planned.chooses(&["a"]).says(flaw).says("clients will refuse it");
            assert_eq!(planned.ids("a"), ["Gateway/shop/web", "Secret/shop/tls"]);
        }
        for name in ["tls", "renamed"] {
            plan(&[objects(name), vec![decided(9000)]].concat()).holds(&["a"], flaw).says("keep the last good key");
        }
    }
}

#[test]
fn a_listener_can_change_its_hostname_with_its_key() {
    let objects = [cluster("a", ""), tls_secret("tls", "y.b.com"), keyed("y.b.com", "tls"), decided(9000)];
    assert_eq!(plan(&objects).chooses(&["a"]).problems(), "");
}

#[test]
fn a_policy_sees_no_unusable_certificate() {
    let unfit =
        Certificate::unfit_for(HOST).into_iter().zip(1..).map(|((it, _), index)| secret(&format!("s{index}"), &it));
    let select = "{'issue': [host] + certificates.map(c, c.name + '.b.com')}";
    let objects = [
        cluster("a", ""),
        zone("b.com").with("spec/issuerRef/kind", "Embedded"),
        keyed(HOST, "absent"),
        policy("CertificatePolicy", "rule", "").with("spec/cel/select", select),
    ];
    let planned = plan(&unfit.chain(objects).collect::<Vec<_>>());
    // The fourth is good for another name.
    assert_eq!(planned.listener("https")["certificate"]["dnsNames"], json!(["s4.b.com", HOST]));
}

#[test]
fn a_name_is_not_ordered_beside_the_wildcard_that_covers_it() {
    let rule = policy("CertificatePolicy", "rule", "")
        .with("spec/cel/select", "{'issue': [host, '*.b.com', 'b.com', 'y.x.b.com']}");
    let planned =
        plan(&[cluster("a", ""), zone("b.com").with("spec/issuerRef/kind", "Embedded"), keyed(HOST, "absent"), rule]);
    assert_eq!(planned.listener("https")["certificate"]["dnsNames"], json!(["*.b.com", "b.com", "y.x.b.com"]));
}
