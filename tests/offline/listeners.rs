//! Listeners in a preview: the exit code for a bad one, real key formats, and the secrecy of Secrets' data.

use std::process::Command;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

use crate::plugins::installed;
use crate::*;

const HOST: &str = "a.example.com";

/// Plans a Gateway that has the listener `http` and these `listeners`.
fn plan_listeners(listeners: &[Value], others: &[Value]) -> PlanOutput {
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
        let planned = plan_listeners(&[("one", pair[0]), ("two", pair[1])].map(listener), &[]);
        assert_eq!(["one", "two"].map(|name| text(&planned.listener(name)["reason"])), reasons, "{pair:?}");
        let accepted = items(&planned.gateway()["listeners"]).iter().filter(|it| it["accepted"] == true);
        assert_eq!(names_in(&planned.objects("a")[0]["spec"]["listeners"]), names_in(&accepted.cloned().collect()));
        assert_eq!(planned.listener("http")["reason"], "Accepted");
        assert_eq!(planned.code, i32::from(reasons != ["Accepted"; 2]), "{pair:?}");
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
    // LibreSSL and OpenSSL 1 write PKCS#1 by default, and do not know the flag `-traditional`.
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
            plan_listeners(&[https("s", HOST, "key")], &[object("v1", "Secret", "key").with("data", data)])
        };
        assert_eq!(with(&certificate).listener("s")["certificate"], json!({"secret": "key", "dnsNames": [HOST]}));
        with(text(&earlier)).assert_problem("is not the key of its tls.crt");
        earlier = json!(certificate);
    }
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

    // This plugin traps if it can read the annotation `key` on any cluster. It must see `note`, and not kubectl's copy
    // of the Secret.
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
