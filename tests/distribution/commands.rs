//! `plugin push` and `plugin pull`, beside oras and cosign.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use pilotage_tests::guests::{self, gzip};
use pilotage_tests::world::{run, text};
use serde_json::json;

use crate::registry::{PASSWORD, Registry};
use crate::{assert_fails, choosing, digest_of};

#[test]
fn oras_pulls_what_we_push_and_finds_the_cncf_layout() {
    let (registry, file) = (Registry::private(), choosing("a"));
    let digest = registry.push("shop/rule:1", &gzip(&file));
    registry.run("oras pull --plain-http HOST/shop/rule:1").ok();
    assert_eq!(registry.read("plugin.wasm"), file);
    assert_eq!(registry.run("oras resolve --plain-http HOST/shop/rule:1").ok().trim(), digest);
    assert_eq!(registry.push("shop/copy:2", &file), digest);

    let manifest = registry.run("oras manifest fetch --plain-http HOST/shop/rule:1").json();
    assert_eq!(manifest["config"]["mediaType"], "application/vnd.wasm.config.v0+json");
    assert_eq!(manifest["layers"][0]["mediaType"], "application/wasm");
    let config = registry.run("oras manifest fetch-config --plain-http HOST/shop/rule:1").json();
    assert_eq!([&config["architecture"], &config["os"]], ["wasm", "wasip2"]);
    assert_eq!(config["layerDigests"], json!([digest_of(&file)]));
    assert_eq!(config["component"]["exports"], json!(["pilotage:policy/placement@0.1.0"]));

    registry.push("shop/module:1", &guests::built("identity"));
    let config = registry.run("oras manifest fetch-config --plain-http HOST/shop/module:1").json();
    assert_eq!((text(&config["os"]), config.get("component")), ("wasip1", None));
}

#[test]
fn we_pull_what_oras_pushes_under_each_layer_type() {
    let (registry, file) = (Registry::private(), choosing("a"));
    registry.write("p.wasm", &file);
    registry.write("q.wasm", choosing("b"));
    registry.write("notes.txt", "text");
    let pull = |files: &str| {
        registry.run(&format!("oras push --plain-http HOST/shop/rule:1 {files}")).ok();
        registry.run("pilotage plugin pull HOST/shop/rule:1")
    };
    for files in ["p.wasm", "notes.txt p.wasm:application/wasm", "p.wasm:application/vnd.wasm.content.layer.v1+wasm"] {
        pull(files).ok();
        assert_eq!(registry.read("rule.wasm"), file);
        fs::remove_file(registry.path("rule.wasm")).unwrap();
    }
    assert_fails(pull("notes.txt"), 1, "has no layer of the type application/wasm");
    assert_fails(pull("p.wasm q.wasm"), 1, "more than one WebAssembly layer");
    assert_fails(pull("notes.txt:application/wasm"), 1, "not WebAssembly");
    assert!(!registry.path("rule.wasm").exists());

    registry.write("rule.wasm", "precious");
    assert_fails(pull("p.wasm"), 2, "rule.wasm exists and differs");
    assert_eq!(registry.read("rule.wasm"), b"precious");
    registry.run("pilotage plugin pull HOST/shop/rule:1 rule.wasm").ok();
    assert_eq!(registry.read("rule.wasm"), file);
}

#[test]
fn a_signature_by_cosign_3_or_2_verifies_and_a_wrong_key_fails() {
    let registry = Registry::private();
    let _keys = ["right", "wrong"].map(|name| registry.key(name));
    for version in [3, 2] {
        let name = format!("shop/v{version}");
        let pull = |tag, keys: &str| registry.run(&format!("pilotage plugin pull HOST/{name}:{tag} out.wasm {keys}"));
        let signed = registry.push(&format!("{name}:1"), &choosing("a"));
        assert_fails(pull(1, "--key right.pub"), 1, "has no signature");
        registry.cosign(version, "sign", "right", &format!("{name}@{signed}"));
        pull(1, "--key right.pub").ok();
        pull(1, "--key wrong.pub --key right.pub").ok();
        assert_fails(pull(1, "--key wrong.pub"), 1, "is signed, but not by a key of --key");

        // This files the signature of one version under the digest of another.
        let other = registry.push(&format!("{name}:2"), &choosing("b"));
        let tag = |digest: &str| digest.replace(':', "-") + if version == 2 { ".sig" } else { "" };
        registry.run(&format!("oras tag --plain-http HOST/{name}:{} {}", tag(&signed), tag(&other))).ok();
        assert_fails(pull(2, "--key right.pub"), 1, "has no signature");
    }
    assert_fails(registry.run("pilotage plugin pull HOST/shop/v3:1 --key right.key"), 2, "the content of cosign.pub");
}

#[test]
fn an_attestation_is_no_signature() {
    let registry = Registry::private();
    registry.key("right");
    registry.write("scan.json", "{}");
    let digest = registry.push("shop/rule:1", &choosing("a"));
    registry.cosign(3, "attest --predicate scan.json --type custom", "right", &format!("shop/rule@{digest}"));
    assert_fails(registry.run("pilotage plugin pull HOST/shop/rule:1 --key right.pub"), 1, "has no signature");
}

#[test]
fn keys_of_other_types_verify_or_are_refused_as_such() {
    let registry = Registry::private();
    let import = |name: &str, algorithm: &str| {
        registry.run(&format!("openssl genpkey -out key.pem -algorithm {algorithm}")).ok();
        registry.run(&format!("cosign-3 import-key-pair --key key.pem --output-key-prefix {name}")).ok();
    };
    for (key, algorithm) in [("rsa", "RSA"), ("p384", "EC -pkeyopt ec_paramgen_curve:P-384")] {
        import(key, algorithm);
        for version in [3, 2] {
            let digest = registry.push(&format!("{key}/v{version}:1"), &choosing("a"));
            registry.cosign(version, "sign", key, &format!("{key}/v{version}@{digest}"));
            registry.run(&format!("pilotage plugin pull HOST/{key}/v{version}:1 --key {key}.pub")).ok();
        }
    }
    import("ed25519", "ED25519");
    assert_fails(registry.run("pilotage plugin pull HOST/rsa/v3:1 --key ed25519.pub"), 2, "cosign generate-key-pair");
}

#[test]
fn the_login_is_dockers_from_its_file_or_its_helper() {
    let registry = Registry::private();
    registry.push("shop/rule:1", &choosing("a"));
    for config in ["{}".to_owned(), "not json".to_owned(), registry.docker_config("mistyped")] {
        registry.write("config.json", config);
        assert_fails(registry.run("pilotage plugin pull HOST/shop/rule:1"), 2, "docker login 127.0.0.1:");
        assert_fails(registry.run("pilotage plugin push pushed.wasm HOST/shop/rule:2"), 2, "401 Unauthorized");
    }
    let answer = json!({"Username": "alice", "Secret": PASSWORD});
    let helper = registry.write("docker-credential-vault", format!("#!/bin/sh\nread -r _\necho '{answer}'\n"));
    fs::set_permissions(helper, fs::Permissions::from_mode(0o755)).unwrap();
    registry.write("config.json", json!({"credsStore": "vault"}).to_string());
    let mut pull = registry.command(pilotage_tests::fixtures::pilotage());
    pull.env("PATH", registry.path("")).args(["plugin", "pull", &format!("{}/shop/rule:1", registry.host)]);
    run(&mut pull, "").ok();
}

#[test]
fn each_mistake_names_its_fix() {
    let (mut registry, file) = (Registry::with_tls(), choosing("a"));
    let digest = registry.push("shop/rule:1", &file);
    registry.write("empty.wasm", guests::assemble("(component)"));
    for (line, code, words) in [
        ("pull HOST/shop/rule:1", 2, "trust its CA"),
        ("pull HOST/shop/rule:1 --registry-ca tls.key", 2, "is not a list of CA certificates"),
        ("pull HOST/shop/rule:2 --registry-ca ca.crt", 2, "has no tag 2; push the plugin"),
        ("pull HOST/shop/rule:1 --registry-ca ca.crt --max-plugin-bytes 100", 1, "(--max-plugin-bytes)"),
        ("push empty.wasm HOST/shop/rule:1", 1, "exports no hook"),
        ("push absent.wasm HOST/shop/rule:1", 2, "cannot read absent.wasm"),
        (&format!("push pushed.wasm HOST/shop/rule@{digest}"), 2, "push to a tag"),
    ] {
        assert_fails(registry.run(&format!("pilotage plugin {line}")), code, words);
    }
    let pull = "pilotage plugin pull HOST/shop/rule:1 --registry-ca ca.crt";
    for damaged in [&file[..100], &choosing("b")] {
        fs::write(registry.blob(&digest_of(&file)), damaged).unwrap();
        assert_fails(registry.run(pull), 2, "is cut short or damaged");
    }
    registry.stop();
    assert_fails(registry.run(pull), 2, "check its address, and that it is up");
}
