//! The certificate hook.

use pilotage_tests::guests::built;

use super::zones::zone;
use super::*;

fn world(hosts: &[&str], more: &[Value]) -> Vec<Value> {
    let listeners = hosts
        .iter()
        .enumerate()
        .map(|(index, host)| https(&format!("l{index}"), host, "own").with("port", 443 + index));
    let gateway = selecting("!none").with("spec/listeners", listeners.collect::<Value>());
    [&[cluster("a", ""), zone("b.com").with("spec/issuerRef/kind", "Embedded"), gateway], more].concat()
}

fn certificate(spec: &str) -> Value {
    policy("CertificatePolicy", "rule", spec)
}

fn selecting_by(expression: &str) -> Value {
    certificate("").with("spec/cel/select", expression)
}

fn names_of(planned: &Planned, listener: &str) -> Vec<String> {
    items(&planned.listener(listener)["certificate"]["dnsNames"]).iter().map(|name| text(name).to_owned()).collect()
}

#[test]
fn a_listener_in_a_zone_is_delivered_with_a_secret_of_our_own() {
    let planned = plan(&world(&["1.a.b.com", "1.a.b.com", "elsewhere.org"], &[]));
    let secret = &planned.chooses(&["a"]).listener("l0")["certificate"]["secret"];
    assert_eq!(
        (names_of(&planned, "l0"), &planned.listener("l0")["reason"]),
        (vec!["1.a.b.com".to_owned()], &json!("Accepted"))
    );
    assert_eq!(
        planned.listener("l1")["certificate"],
        planned.listener("l0")["certificate"],
        "one host has one certificate"
    );
    let named =
        |index: usize| &planned.objects("a")[0]["spec"]["listeners"][index]["tls"]["certificateRefs"][0]["name"];
    assert_eq!([named(0), named(1), named(2)], [secret, secret, &json!("own")]);
    assert_ne!(secret, "own");
    assert_eq!(planned.listener("l2")["certificate"], Value::Null);
}

#[test]
fn a_wildcard_serves_one_label_and_gateways_share_it() {
    let mut objects =
        world(&["1.a.b.com", "x.1.a.b.com", "a.b.com", "*.a.b.com"], &[certificate("names: ['*.a.b.com']")]);
    objects.push(
        objects[2]
            .clone()
            .with("metadata/name", "zoo")
            .with("spec/listeners", json!([https("l0", "2.a.b.com", "own")])),
    );
    let planned = plan(&objects);
    assert_eq!(
        ["l0", "l1", "l2", "l3"].map(|name| names_of(&planned, name).join(" ")),
        ["*.a.b.com", "x.1.a.b.com", "a.b.com", "*.a.b.com"]
    );
    assert_eq!(planned.json["gateways"][1]["listeners"][0]["certificate"], planned.listener("l0")["certificate"]);
}

#[test]
fn the_hook_leaves_a_users_own_secret_alone() {
    let broken = selecting_by("{'issue': ['evil.org']}");
    let planned = plan(&world(&["x.b.com"], &[tls_secret("own", "x.b.com"), broken.clone()]));
    assert_eq!(planned.chooses(&["a"]).listener("l0")["certificate"]["secret"], "own");
    let mut objects = world(&["x.b.com"], &[broken]);
    objects[2] = objects[2].clone().with("spec/listeners/0/tls/options/pilotage.dev~1certificate", "Own");
    assert_eq!(
        plan(&objects).chooses(&["a"]).says("the Secret shop/own does not exist").listener("l0")["certificate"],
        Value::Null
    );
}

#[test]
fn the_issuer_is_the_policys_then_the_zones_and_with_neither_dns_waits() {
    let secret = |objects: &[Value]| plan(objects).listener("l0")["certificate"]["secret"].clone();
    let acme = certificate("issuerRef: {kind: ClusterIssuer, name: acme}");
    assert_ne!(secret(&world(&["x.b.com"], std::slice::from_ref(&acme))), secret(&world(&["x.b.com"], &[])));
    let mut objects = world(&["x.b.com"], &[]);
    objects[1] = zone("b.com");
    assert_eq!(plan(&objects).says("until the ManagedZone shop/b-com or a CertificatePolicy has an issuerRef").code, 0);
    assert_eq!(secret(&objects), Value::Null);
    assert!(secret(&[&objects[..], &[acme]].concat()).is_string());
}

#[test]
fn cel_sees_the_tenants_valid_certificates_and_no_others() {
    let secrets = [
        tls_secret("wild", "*.b.com"),
        tls_secret("foreign", "*.b.com").within("bank"),
        tls_secret("opaque", "*.b.com").with("type", "Opaque"),
        tls_secret("broken", "*.b.com").with("stringData/tls.key", "no"),
    ];
    let all_is_well = "certificates.map(c, c.name) == ['wild'] && certificates[0].notAfter > timestamp('2100-01-01T00:00:00Z') \
                       && certificates[0].keyType == 'ECDSA' && zone == 'b.com' && listener.port == 443";
    let rule = selecting_by(&format!("{all_is_well} ? {{'use': certificates[0].name}} : {{}}"));
    let planned = plan(&world(&["x.b.com"], &[&secrets[..], &[rule]].concat()));
    assert_eq!(
        planned.chooses(&["a"]).listener("l0")["certificate"],
        json!({"secret": "wild", "dnsNames": ["*.b.com"]})
    );
    assert_eq!(planned.ids("a"), ["Gateway/shop/web", "Secret/shop/wild"]);
}

#[test]
fn repeated_names_are_issued_once() {
    let planned = plan(&world(&["x.b.com"], &[selecting_by("{'issue': [host, 'X.b.com.', zone, host]}")]));
    assert_eq!(names_of(&planned, "l0"), ["b.com", "x.b.com"]);
}

#[test]
fn a_bad_answer_is_held_and_keeps_the_last_certificate() {
    let good = plan(&world(&["1.a.b.com"], &[])).listener("l0")["certificate"].clone();
    let stored = good.clone().with("listener", "l0").with("issuerRef/kind", "Embedded");
    let last = ours("GatewayPlacement", "web", "clusters: [{name: a}]").with("spec/certificates", json!([stored]));
    for (expression, why) in [
        ("{'issue': ['*.b.com']}", "does not cover 1.a.b.com"),
        ("{'issue': []}", "does not cover"),
        ("{'issue': [host, 'bank.com']}", "bank.com is outside the tenant's zones"),
        ("{'issue': [host, 'a.*.b.com']}", "is not a DNS name"),
        ("{'use': 'nothing'}", "is not one of the tenant's valid TLS Secrets"),
        ("{'use': 'other'}", "does not cover"),
        ("[host]", "the result must be"),
        ("{'issue': [params.name]}", "no such key"),
        ("{'issue': [hots]}", "did you mean"),
    ] {
        let more = [selecting_by(expression), tls_secret("other", "other.b.com")];
        let first = plan_with(&world(&["1.a.b.com"], &more), &["--address=a=192.0.2.1"]);
        assert_eq!(
            (&first.holds(&["a"], why).listener("l0")["certificate"], &first.listener("l0")["targets"]),
            (&Value::Null, &json!([]))
        );
        let later = plan(&world(&["1.a.b.com"], &[&more[..], std::slice::from_ref(&last)].concat()));
        assert_eq!(later.holds(&["a"], why).listener("l0")["certificate"], good);
    }
}

#[test]
fn a_forged_last_certificate_is_not_issued() {
    let (issuer, dns_names) =
        (serde_json::from_value(json!({"kind": "Embedded"})).unwrap(), ["bank.com".to_owned(), "x.b.com".to_owned()]);
    let secret = names::Instance::new(names::DEFAULT_CONTROLLER).certificate(&issuer, &dns_names);
    let forged = json!([{"listener": "l0", "secret": secret, "dnsNames": dns_names, "issuerRef": issuer}]);
    let last = ours("GatewayPlacement", "web", "clusters: [{name: a}]").with("spec/certificates", forged);
    assert_eq!(plan(&world(&["x.b.com"], &[selecting_by("1 / 0"), last])).listener("l0")["certificate"], Value::Null);
}

#[test]
fn a_plugin_chooses() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("wildcards.wasm");
    std::fs::write(&file, built("wildcards")).unwrap();
    let objects = world(&["1.a.b.com", "x.b.com"], &[certificate("plugin: {name: w}"), tls_secret("wild", "*.b.com")]);
    let planned = plan_with(&objects, &[&format!("--plugin=w={}", file.display())]);
    assert_eq!(names_of(planned.chooses(&["a"]), "l0"), ["*.a.b.com"]);
    assert_eq!(planned.listener("l1")["certificate"]["secret"], "wild");
}
