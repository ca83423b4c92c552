//! Certificates in a preview, where no issuer runs and the tenant's Secrets come from files.

use pilotage_tests::guests::built;

use crate::*;

fn objects_with(hosts: &[&str], more: &[Value]) -> Vec<Value> {
    let listeners = hosts
        .iter()
        .enumerate()
        .map(|(index, host)| https(&format!("l{index}"), host, "own").with("port", 443 + index));
    let gateway = gateway_selecting("!none").with("spec/listeners", listeners.collect::<Value>());
    [&[cluster("a", ""), zone("b.com").with("spec/issuerRef/kind", "Embedded"), gateway], more].concat()
}

fn certificate(spec: &str) -> Value {
    policy("CertificatePolicy", "rule", spec)
}

fn policy_selecting(expression: &str) -> Value {
    certificate("").with("spec/cel/select", expression)
}

fn names_of(planned: &PlanOutput, listener: &str) -> Vec<String> {
    items(&planned.listener(listener)["certificate"]["dnsNames"]).iter().map(|name| text(name).to_owned()).collect()
}

#[test]
fn a_listener_in_a_zone_names_the_secret_that_would_be_issued() {
    let planned = plan(&objects_with(&["1.a.b.com", "1.a.b.com", "elsewhere.org"], &[]));
    let secret = &planned.assert_chosen(&["a"]).listener("l0")["certificate"]["secret"];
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
fn cel_sees_the_tenants_valid_certificates_and_no_others() {
    let secrets = [
        tls_secret("wild", "*.b.com"),
        tls_secret("foreign", "*.b.com").in_namespace("bank"),
        tls_secret("opaque", "*.b.com").with("type", "Opaque"),
        tls_secret("broken", "*.b.com").with("stringData/tls.key", "no"),
    ];
    let all_is_well = "certificates.map(c, c.name) == ['wild'] && certificates[0].notAfter > timestamp('2100-01-01T00:00:00Z') \
                       && certificates[0].keyType == 'ECDSA' && zone == 'b.com' && listener.port == 443";
    let rule = policy_selecting(&format!("{all_is_well} ? {{'use': certificates[0].name}} : {{}}"));
    let planned = plan(&objects_with(&["x.b.com"], &[&secrets[..], &[rule]].concat()));
    assert_eq!(
        planned.assert_chosen(&["a"]).listener("l0")["certificate"],
        json!({"secret": "wild", "dnsNames": ["*.b.com"]})
    );
    assert_eq!(planned.object_ids("a"), ["Gateway/shop/web", "Secret/shop/wild"]);
}

#[test]
fn a_bad_answer_is_held_and_keeps_the_last_certificate() {
    let good = plan(&objects_with(&["1.a.b.com"], &[])).listener("l0")["certificate"].clone();
    let stored = good.clone().with("listener", "l0").with("issuerRef/kind", "Embedded");
    let last =
        pilotage_object("GatewayPlacement", "web", "clusters: [{name: a}]").with("spec/certificates", json!([stored]));
    for (expression, why) in [
        ("{'issue': ['*.b.com']}", "does not cover 1.a.b.com"),
        ("{'issue': []}", "does not cover"),
        ("{'issue': [host, 'bank.com']}", "bank.com is outside the tenant's zones"),
        ("{'issue': [host, 'a.*.b.com']}", "is not a DNS name"),
        ("{'use': 'nothing'}", "is not one of the tenant's valid TLS Secrets"),
        ("{'use': 'other'}", "does not cover"),
        ("[host]", "the result must be"),
        ("{'issue': [gateway.metadata.labels.name]}", "no such key"),
        ("{'issue': [hots]}", "did you mean"),
    ] {
        let more = [policy_selecting(expression), tls_secret("other", "other.b.com")];
        let first = plan_with(&objects_with(&["1.a.b.com"], &more), &["--address=a=192.0.2.1"]);
        assert_eq!(
            (&first.assert_held(&["a"], why).listener("l0")["certificate"], &first.listener("l0")["targets"]),
            (&Value::Null, &json!([]))
        );
        let later = plan(&objects_with(&["1.a.b.com"], &[&more[..], std::slice::from_ref(&last)].concat()));
        assert_eq!(later.assert_held(&["a"], why).listener("l0")["certificate"], good);
    }
}

#[test]
fn a_plugin_chooses_certificates() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("wildcards.wasm");
    std::fs::write(&file, built("wildcards")).unwrap();
    let objects =
        objects_with(&["1.a.b.com", "x.b.com"], &[certificate("plugin: {name: w}"), tls_secret("wild", "*.b.com")]);
    let planned = plan_with(&objects, &[&format!("--plugin=w={}", file.display())]);
    assert_eq!(names_of(planned.assert_chosen(&["a"]), "l0"), ["*.a.b.com"]);
    assert_eq!(planned.listener("l1")["certificate"]["secret"], "wild");
}
