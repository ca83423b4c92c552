//! Which plugins the hub loads, and for which tenants.

use pilotage_crds::Kind::{Plugin, Secret};
use pilotage_tests::guests::{self, assemble, placement_text};
use pilotage_tests::world::{Tenant, eventually};
use serde_json::json;

use crate::registry::{PASSWORD, Registry};
use crate::server::{STALL, Server};
use crate::{ExclusiveHub, PluginTenant, WORLD, choosing, digest_of, install, share_hub, tenant, until_ready};

pub(crate) fn log_in(tenant: &Tenant, registry: &Registry, password: &str) {
    let data = json!({".dockerconfigjson": registry.docker_config(password)});
    tenant.apply(Secret, "login", json!({"type": "kubernetes.io/dockerconfigjson", "stringData": data}));
}

#[test]
fn what_oras_pushed_and_cosign_signed_loads_with_a_pull_secret_and_the_right_key() {
    let (_hub, t, registry) = (share_hub(), tenant("private"), Registry::private());
    registry.write("p.wasm", choosing("b"));
    registry.run("oras push --plain-http HOST/shop/rule:1 p.wasm:application/wasm").ok();
    let digest = registry.run("oras resolve --plain-http HOST/shop/rule:1").ok().trim().to_owned();
    let [right, wrong] = ["right", "wrong"].map(|name| registry.key(name));
    let trusting = |key: &str| json!({"pullSecretRef": {"name": "login"}, "verify": {"publicKeys": [key]}});

    install(&t, &registry, "shop/rule:1", trusting(&right));
    until_ready(&t, "False/DownloadFailed", "the Secret login does not exist");
    log_in(&t, &registry, "mistyped");
    until_ready(&t, "False/DownloadFailed", "the credentials in the Secret login");
    log_in(&t, &registry, PASSWORD);
    until_ready(&t, "False/VerificationFailed", "has no signature");
    registry.cosign(3, "sign", "right", &format!("shop/rule@{digest}"));
    let status = until_ready(&t, "True/Loaded", "");
    assert_eq!([&status["manifestDigest"], &status["digest"]], [&digest, &digest_of(&choosing("b"))]);
    t.until_placed("web", "b");

    // A plugin that is already in the cache must be verified too.
    let mut spec = trusting(&wrong);
    spec["digest"] = status["digest"].clone();
    install(&t, &registry, "shop/rule:1", spec);
    until_ready(&t, "False/VerificationFailed", "is signed, but not by a key of spec.verify");
    t.until_held("web", "is signed, but");
    assert_eq!(t.placed("web"), "b");
    assert!(["mistyped", PASSWORD, "YWxpY2U6"].iter().all(|secret| !WORLD.log("hub").contains(secret)));
}

#[test]
fn a_private_plugin_is_not_served_to_a_tenant_that_only_knows_its_digests() {
    let (_hub, mut registry) = (share_hub(), Registry::private());
    let (owner, other, file) = (tenant("owner"), tenant("other"), choosing("a"));
    let name = format!("shop/rule@{}", registry.push("shop/rule:1", &file));
    log_in(&owner, &registry, PASSWORD);
    install(&owner, &registry, &name, json!({"digest": digest_of(&file), "pullSecretRef": {"name": "login"}}));
    until_ready(&owner, "True", "");
    install(&other, &registry, &name, json!({"digest": digest_of(&file)}));
    until_ready(&other, "False/DownloadFailed", "if it is private set spec.pullSecretRef");
    registry.stop();
    until_ready(&other, "False/DownloadFailed", "cannot reach");
    assert_eq!(other.placed("web"), "");
}

#[test]
fn a_private_ca_serves_a_registry_and_a_url() {
    let (_hub, t, registry) = (share_hub(), tenant("own-ca"), Registry::with_tls());
    registry.push("shop/rule:a", &choosing("a"));
    registry.push("shop/rule:b", &choosing("b"));
    install(&t, &registry, "shop/rule:a", json!({}));
    until_ready(&t, "False/DownloadFailed", "trust its CA with spec.caSecretRef");
    t.apply(Secret, "ca", json!({"stringData": {"ca.crt": String::from_utf8(registry.read("ca.crt")).unwrap()}}));
    install(&t, &registry, "shop/rule:a", json!({"caSecretRef": {"name": "ca"}}));
    t.until_placed("web", "a");

    let digest = digest_of(&choosing("b"));
    let url = format!("https://{}/v2/shop/rule/blobs/{digest}", registry.host);
    t.apply(Plugin, "rule", json!({"spec": {"source": {"url": url}, "digest": digest, "caSecretRef": {"name": "ca"}}}));
    t.until_placed("web", "b");
}

#[test]
fn each_bad_version_says_why_and_the_last_results_stay() {
    let (_hub, t, registry) = (share_hub(), tenant("bad-versions"), Registry::open());
    registry.push("shop/rule:good", &choosing("b"));
    install(&t, &registry, "shop/rule:good", json!({}));
    t.until_placed("web", "b");
    let stays = |reason: &str, words: &str| {
        until_ready(&t, &format!("False/{reason}"), words);
        t.until_held("web", words);
        assert_eq!(t.placed("web"), "b");
    };
    install(&t, &registry, "shop/rule:good", json!({"digest": digest_of(b"")}));
    stays("LoadFailed", "check the source, or set the digest");
    install(&t, &registry, "shop/rule:absent", json!({}));
    stays("DownloadFailed", "has no tag absent; push the plugin");

    let edited = |from, to| assemble(&placement_text("").replace(from, to));
    for (tag, file, words) in [
        ("text", b"text".to_vec(), "not WebAssembly; give the built .wasm"),
        ("no-hook", assemble("(component)"), "exports no hook; export placement"),
        ("import", edited("pilotage:policy/host@0.1.0", "pilotage:policy/files@0.1.0"), "drop what needs that import"),
        ("newer", edited("@0.1.0", "@0.2.0"), "upgrade Pilotage"),
    ] {
        registry.write("p.wasm", file);
        registry.run(&format!("oras push --plain-http HOST/shop/rule:{tag} p.wasm")).ok();
        install(&t, &registry, &format!("shop/rule:{tag}"), json!({}));
        stays("LoadFailed", words);
    }

    let file = choosing("a");
    registry.push("shop/rule:next", &file);
    std::fs::write(registry.blob(&digest_of(&file)), &file[..100]).unwrap();
    install(&t, &registry, "shop/rule:next", json!({}));
    stays("DownloadFailed", "is cut short or damaged");
    std::fs::write(registry.blob(&digest_of(&file)), &file).unwrap();
    t.until_placed("web", "a");
}

#[test]
fn a_long_compilation_or_a_silent_server_holds_up_no_other_tenant_and_no_gateway() {
    let _hub = ExclusiveHub::take();
    WORLD.restart_hub(&["--plugin-compile-time=1h", "--registry-timeout=1h"]);
    let silent = Server::start(|_| STALL.to_vec());
    let stuck = ["stuck-1", "stuck-2", "stuck-3"].map(PluginTenant::new);
    for t in &stuck {
        let spec = json!({"source": {"url": format!("http://{}/", silent.host)}, "digest": digest_of(b"")});
        t.apply(Plugin, "rule", json!({"spec": spec}));
    }
    eventually(|| silent.requests().len(), |requests| *requests == stuck.len());
    let (heavy, quiet) = (tenant("heavy"), tenant("quiet"));
    heavy.plugin("rule", &guests::gzip(&guests::slow_to_compile()));
    until_ready(&heavy, "False/Loading", "");
    // The second plugin differs only by an empty custom section. The same tenant must not get the compiler's other slot
    // for it.
    heavy.plugin("second", &guests::gzip(&[guests::slow_to_compile(), vec![0, 1, 0]].concat()));

    heavy.gateway("plain", "region=us");
    heavy.until_placed("plain", "b");
    quiet.plugin("rule", &guests::placement("(nop) (return (call $ok (global.get $zeros) (i32.const 1)))"));
    quiet.until_placed("web", "a");
    for t in stuck.iter().chain([&heavy]) {
        until_ready(t, "False/Loading", "");
    }
}
