//! When the hub looks a tag up, and what survives an outage or a restart.

use pilotage_crds::Kind::{PlacementPolicy, Plugin, Secret};
use pilotage_tests::guests;
use pilotage_tests::world::{Tenant, block_on, eventually, text};
use serde_json::json;

use crate::hub::log_in;
use crate::registry::{PASSWORD, Registry};
use crate::{ExclusiveHub, WORLD, choosing, digest_of, install, share_hub, tenant, until_ready};

/// Shows that the hub has the plugin loaded, by asking it about a new gateway.
#[track_caller]
fn assert_decides(tenant: &Tenant, gateway: &str, cluster: &str) {
    tenant.policy(PlacementPolicy, gateway, json!({"plugin": {"name": "rule"}}));
    tenant.gateway(gateway, "");
    tenant.until_placed(gateway, cluster);
}

#[test]
fn a_tag_stays_pinned_through_restarts_and_outages_until_the_spec_changes() {
    let (_hub, t, mut registry) = (ExclusiveHub::take(), tenant("pinned"), Registry::private());
    let first = registry.push("shop/rule:1", &choosing("a"));
    log_in(&t, &registry, PASSWORD);
    install(&t, &registry, "shop/rule:1", json!({"pullSecretRef": {"name": "login"}}));
    t.until_placed("web", "a");
    let before = t.get(Plugin, "rule");
    assert_eq!(before["status"]["manifestDigest"], first);
    registry.push("shop/rule:1", &choosing("b"));

    registry.stop();
    t.delete(Secret, "login");
    assert_decides(&t, "in-outage", "a");
    WORLD.restart_hub(&[]);
    assert_decides(&t, "from-disk", "a");
    assert_eq!(t.get(Plugin, "rule"), before);

    log_in(&t, &registry, PASSWORD);
    WORLD.restart_hub(&[&format!("--plugin-cache={}", registry.path("empty").display())]);
    assert_eq!(until_ready(&t, "False/DownloadFailed", "cannot reach")["manifestDigest"], first);
    assert_eq!(t.placed("web"), "a");
    registry.start();
    assert_decides(&t, "by-digest", "a");
    assert!(registry.log().contains(&first) && !registry.log().contains("manifests/1"), "{}", registry.log());

    let spec = json!({"pullSecretRef": {"name": "login"}, "digest": digest_of(&choosing("b"))});
    install(&t, &registry, "shop/rule:1", spec);
    t.until_placed("web", "b");
}

#[test]
fn at_an_interval_a_tags_new_version_takes_over_only_if_it_works() {
    let (_hub, t, mut registry) = (share_hub(), tenant("following"), Registry::open());
    let first = registry.push("shop/rule:1", &choosing("a"));
    install(&t, &registry, "shop/rule:1", json!({"interval": "1s"}));
    t.until_placed("web", "a");

    registry.stop();
    until_ready(&t, "True/LookupFailed", "cannot reach");
    registry.start();
    until_ready(&t, "True/Loaded", "");

    registry.write("p.wasm", "text");
    registry.run("oras push --plain-http HOST/shop/rule:1 p.wasm").ok();
    assert_eq!(until_ready(&t, "False/LoadFailed", "not WebAssembly")["manifestDigest"], first);
    let lookups = || registry.log().matches("\"HEAD /v2/shop/rule/manifests/1 ").count();
    let seen = lookups();
    eventually(lookups, |count| *count > seen + 1);
    assert_eq!(registry.log().matches(&format!("\"GET /v2/shop/rule/blobs/{}", digest_of(b"text"))).count(), 1);

    let needs_params = registry.push("shop/rule:1", &guests::built("in-regions"));
    until_ready(&t, "False/LoadFailed", "PlacementPolicy/following/web: spec.params");
    assert_decides(&t, "meanwhile", "a");
    for policy in ["web", "meanwhile"] {
        t.policy(PlacementPolicy, policy, json!({"plugin": {"name": "rule"}, "params": {"regions": ["us"]}}));
    }
    t.until_placed("web", "b");
    assert_eq!(until_ready(&t, "True/Loaded", "")["manifestDigest"], needs_params);
}

#[test]
fn a_standby_loads_the_pinned_version_and_takes_over_during_an_outage() {
    let (_hub, t, mut registry) = (ExclusiveHub::take(), tenant("stood-by"), Registry::open());
    registry.push("shop/rule:1", &choosing("a"));
    install(&t, &registry, "shop/rule:1", json!({}));
    t.until_placed("web", "a");
    registry.push("shop/rule:1", &choosing("b"));
    let cache = format!("--plugin-cache={}", registry.path("standby").display());
    WORLD.spawn_hub("standby", &["--identity=standby", &cache]);
    let is_loaded = |line: &str| line.contains("stood-by/rule") && line.contains(&digest_of(&choosing("a")));
    eventually(|| WORLD.log("standby"), |log| log.lines().any(is_loaded));

    registry.stop();
    block_on(WORLD.sandbox.stop("hub")).unwrap();
    assert_decides(&t, "taken-over", "a");
    block_on(WORLD.sandbox.stop("standby")).unwrap();
}

#[test]
fn the_pin_of_another_hub_is_followed_and_its_status_left_alone() {
    let (_hub, t, registry) = (share_hub(), tenant("two-hubs"), Registry::open());
    let theirs = registry.push("shop/rule:1", &choosing("b"));
    registry.push("shop/rule:1", &choosing("a"));
    install(&t, &registry, "shop/rule:1", json!({}));
    t.until_placed("web", "a");

    let mut plugin = t.get(Plugin, "rule");
    let mut status = plugin["status"].take();
    status["controllerName"] = json!("kuadrant.io/traffic-controller/other");
    (status["manifestDigest"], status["digest"]) = (json!(theirs), json!(digest_of(&choosing("b"))));
    let version = text(&plugin["metadata"]["resourceVersion"]);
    block_on(t.client.set_field(&t.id(Plugin, "rule"), version, "status", &status)).unwrap();
    t.until_placed("web", "b");
    assert_eq!(t.get(Plugin, "rule")["status"], status);
}

#[test]
fn a_preview_follows_the_pin_and_without_one_the_tag() {
    let (_hub, t, registry) = (share_hub(), tenant("previewed"), Registry::private());
    registry.push("shop/rule:1", &choosing("a"));
    log_in(&t, &registry, PASSWORD);
    install(&t, &registry, "shop/rule:1", json!({"pullSecretRef": {"name": "login"}}));
    t.until_placed("web", "a");
    registry.push("shop/rule:1", &choosing("b"));
    let chosen = |input: &str| {
        let planned = registry.run(&format!("pilotage plan -n previewed -o json {input}"));
        assert_eq!(planned.code, Some(0), "{planned:?}");
        planned.json()["gateways"][0]["clusters"][0]["name"].take()
    };
    assert_eq!(chosen(&format!("--live --kubeconfig {}", t.kubeconfig.display())), "a");

    // The same objects as files. They include no pull Secret, so `pilotage` uses Docker's login.
    let mut objects = t.kubectl("get gateway/web placementpolicy/web plugin/rule secret/a secret/b -o json", "").json();
    objects["items"][2]["status"].take();
    registry.write("objects.json", objects.to_string());
    assert_eq!(chosen("-f objects.json"), "b");
}
