//! Listeners, and the Secrets and ConfigMaps that they name.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

use crate::plugins::installed;
use crate::*;

const HOST: &str = "a.example.com";

/// The plan for the listener `http` and these others.
fn listening(listeners: &[Value], others: &[Value]) -> Planned {
    let gateway = gateway().with("spec/listeners", [items(&gateway()["spec"]["listeners"]), listeners].concat());
    plan(&[&[cluster("a", ""), placement(""), gateway], others].concat())
}

#[test]
fn a_bad_listener_stops_no_good_one() {
    for (pair, reasons) in [
        (["HTTP, port: 81", "HTTP, port: 81"], ["HostnameConflict"; 2]),
        (["HTTP, port: 81, hostname: a.example.com", "HTTP, port: 81, hostname: '*.example.com'"], ["Accepted"; 2]),
        (["HTTP, port: 81", "TCP, port: 81"], ["ProtocolConflict"; 2]),
        (["HTTP, port: 81", "TLS, port: 81, tls: {mode: Passthrough}"], ["ProtocolConflict"; 2]),
        (["UDP, port: 53", "TCP, port: 53"], ["Accepted"; 2]),
        (["http, port: 81", "example.com/quic, port: 82"], ["UnsupportedProtocol", "Accepted"]),
        (["HTTP, port: 81, hostname: 192.0.2.1", "HTTP, port: 82, hostname: '*.com'"], ["UnsupportedValue"; 2]),
    ] {
        let listener = |(name, rest)| yaml(&format!("{{name: {name}, protocol: {rest}}}"));
        let planned = listening(&[("one", pair[0]), ("two", pair[1])].map(listener), &[]);
        assert_eq!(["one", "two"].map(|name| text(&planned.listener(name)["reason"])), reasons, "{pair:?}");
        let accepted = items(&planned.gateway()["listeners"]).iter().filter(|it| it["accepted"] == true);
        assert_eq!(names_in(&planned.objects("a")[0]["spec"]["listeners"]), names_in(&accepted.cloned().collect()));
        assert_eq!(planned.listener("http")["reason"], "Accepted");
        assert_eq!(planned.code, i32::from(reasons != ["Accepted"; 2]), "{pair:?}");
    }
}

#[test]
fn an_unusable_secret_is_named_with_its_fault() {
    let sound = || tls_secret("key", HOST);
    for (secret, why) in [
        (tls_secret("another", HOST), "the Secret shop/key does not exist"),
        (object("v1", "Secret", "key"), "it has no tls.crt"),
        (sound().with("stringData/tls.crt", "Hello"), "tls.crt is not a certificate"),
        (sound().with("stringData/tls.key", "Hello"), "tls.key is not an unencrypted"),
        (sound().with("stringData/tls.key", sound()["stringData"]["tls.key"].clone()), "is not the key of its tls.crt"),
        (object("v1", "Secret", "key").with("data", json!({"tls.crt": "%", "tls.key": "%"})), "not a certificate"),
    ] {
        let planned = listening(&[https("s", HOST, "key")], &[secret]);
        let listener = planned.chooses(&["a"]).says(why).listener("s");
        assert_eq!((text(&listener["reason"]), &listener["certificate"]), ("InvalidCertificateRef", &Value::Null));
    }
}

#[test]
fn pkcs1_pkcs8_and_sec1_keys_all_work() {
    let folder = tempfile::tempdir().unwrap();
    let openssl = |arguments: &str| {
        let output = Command::new("openssl").args(arguments.split(' ')).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "openssl {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    // LibreSSL and OpenSSL 1 write PKCS#1 anyway, and do not know the flag.
    let pkcs1 = if openssl("genrsa 2048").contains("RSA PRIVATE") { "genrsa 2048" } else { "genrsa -traditional 2048" };
    let mut earlier = tls_secret("key", HOST)["stringData"]["tls.crt"].clone();
    for (command, header) in [
        (pkcs1, "BEGIN RSA PRIVATE KEY"),
        ("genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:2048", "BEGIN PRIVATE KEY"),
        ("ecparam -name prime256v1 -genkey", "BEGIN EC PRIVATE KEY"),
        ("ecparam -name secp384r1 -genkey -noout", "BEGIN EC PRIVATE KEY"),
    ] {
        let key = openssl(command);
        assert!(key.contains(header), "{command}");
        std::fs::write(folder.path().join("key"), &key).unwrap();
        let certificate = openssl(&format!("req -x509 -key key -subj /CN=a -addext subjectAltName=DNS:{HOST}"));
        let with = |certificate: &str| {
            let data = json!({"tls.crt": STANDARD.encode(certificate), "tls.key": STANDARD.encode(&key)});
            listening(&[https("s", HOST, "key")], &[object("v1", "Secret", "key").with("data", data)])
        };
        assert_eq!(with(&certificate).listener("s")["certificate"], json!({"secret": "key", "dnsNames": [HOST]}));
        with(text(&earlier)).says("is not the key of its tls.crt");
        earlier = json!(certificate);
    }
}

#[test]
fn a_secret_in_another_namespace_is_sent_only_under_a_grant() {
    let listener = [https("s", HOST, "key").with("tls/certificateRefs/0/namespace", "vault")];
    let spec =
        "{from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: shop}], to: [{group: '', kind: Secret}]}";
    let grant =
        || object("gateway.networking.k8s.io/v1beta1", "ReferenceGrant", "g").within("vault").with("spec", yaml(spec));
    let with = |grant: Value| {
        let [class, map] = class(json!({"downstreamNamespace": "edge-{namespace}"}));
        listening(&listener, &[class, map, grant, tls_secret("key", HOST).within("vault")])
    };
    for useless in [
        grant().within("shop"),
        grant().with("spec/from/0/namespace", "bank"),
        grant().with("spec/from/0/kind", "HTTPRoute"),
        grant().with("spec/to/0/kind", "ConfigMap"),
        grant().with("spec/to/0/name", "another"),
    ] {
        let planned = with(useless);
        assert_eq!(planned.listener("s")["reason"], "RefNotPermitted");
        assert_eq!(planned.ids("a"), ["Gateway/edge-shop/web"]);
    }
    for grant in [grant(), grant().with("spec/to/0/name", "key")] {
        let planned = with(grant);
        let [gateway, _, grant] = planned.objects("a") else { panic!("{:?}", planned.ids("a")) };
        assert_eq!(planned.ids("a")[1], "Secret/edge-vault/key");
        assert_eq!(gateway["spec"]["listeners"][1]["tls"]["certificateRefs"][0]["namespace"], "edge-vault");
        assert_eq!([&grant["spec"]["from"][0]["namespace"], &grant["spec"]["to"][0]["name"]], ["edge-shop", "key"]);
    }
}

#[test]
fn a_ca_config_map_travels_with_its_gateway_and_can_be_transformed() {
    let secret = tls_secret("key", HOST);
    let bundle = secret["stringData"]["tls.crt"].clone();
    let gateway = gateway().with("spec/listeners", json!([https("s", HOST, "key")])).with(
        "spec/tls/frontend/default/validation/caCertificateRefs",
        yaml("[{group: '', kind: ConfigMap, name: ca}]"),
    );
    let labelling = transform("t", "kinds: [ConfigMap], mergePatch: {metadata: {labels: {seen: it}}}");
    let mut objects = vec![cluster("a", ""), placement(""), gateway, secret, labelling];
    assert_eq!(plan(&objects).listener("s")["reason"], "NoValidCACertificate");
    objects.push(object("v1", "ConfigMap", "ca").with("data", json!({"ca.crt": bundle, "other": "stays behind"})));
    let planned = plan(&objects);
    let map = planned.chooses(&["a"]).objects("a").iter().find(|it| it["kind"] == "ConfigMap").unwrap();
    assert_eq!((&map["data"], &map["metadata"]["labels"]), (&json!({"ca.crt": bundle}), &json!({"seen": "it"})));
}

#[test]
fn secret_data_reaches_no_output_and_no_policy() {
    const TOKEN: &str = "s3cr3t-token";
    let copied = |object: Value| {
        let copies = [names::LAST_APPLIED, "kapp.k14s.io/original", "objectset.rio.cattle.io/applied"];
        copies.into_iter().fold(object, |object, key| object.annotate(key, TOKEN)).annotate("note", "visible")
    };
    let secret = copied(tls_secret("key", HOST));
    let key_line = text(&secret["stringData"]["tls.key"]).lines().nth(1).unwrap().to_owned();
    let mut objects = vec![
        copied(cluster("a", "")).with("stringData/config", TOKEN).with("data/server", STANDARD.encode(TOKEN)),
        copied(gateway()).with("spec/listeners", json!([https("s", HOST, "key")])),
        placement("cel: {filter: 'cluster.annotations.size() == 1'}"),
        transform("a", r#"cel: {mergePatch: '{"spec": {"cel": [cluster, gateway, object]}}'}"#),
        transform("b", "plugin: {name: identity}"),
        secret,
    ];
    objects.extend(installed("identity"));
    for command in [&["plan", "-o", "json"][..], &["plan", "--objects", "a"], &["explain", "web"]] {
        let Run { code, stdout, stderr } = run_on(&objects, command);
        assert!(code == 0 && stdout.contains("visible"), "{command:?}: {stderr}");
        let output = stdout + &stderr;
        for secret in [TOKEN, &STANDARD.encode(TOKEN), &key_line, "tls.key"] {
            assert!(!output.contains(secret), "{command:?} shows {secret}");
        }
    }

    // A plugin that traps if any cluster has kubectl's annotation.
    let guest = pilotage_tests::guests::placement_text(
        "(call $read-column (i32.const 200) (i32.const 11) (i32.const 211) (i32.const KEY_LENGTH) (i32.const 32))
         (if (i32.load (i32.const 36)) (then unreachable))",
    );
    for (key, code) in [("note", 1), (names::LAST_APPLIED, 0)] {
        let data = format!(r#""labelsregion") (data (i32.const 200) "annotations{key}")"#);
        let guest = guest.replace(r#""labelsregion")"#, &data).replace("KEY_LENGTH", &key.len().to_string());
        let [plugin, map] = plugins::in_config_map("spy", &pilotage_tests::guests::assemble(&guest));
        assert_eq!(plan(&[objects[0].clone(), gateway(), placement("plugin: {name: spy}"), plugin, map]).code, code);
    }
}

#[test]
fn a_gateway_with_no_usable_listener_is_blamed_rather_than_its_transform() {
    let broken = selecting("!none").with("spec/listeners/0/protocol", "GOPHER");
    let planned = plan(&[cluster("a", ""), broken, transform("innocent", "mergePatch: {}")]);
    planned.holds(&["a"], "Gateway/shop/web: spec: no listener can be served");
    assert!(!planned.problems().contains("innocent"), "{}", planned.problems());
}
