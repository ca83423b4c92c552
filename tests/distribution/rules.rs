//! The admin's allow-list, keys and quotas.

use pilotage_crds::Kind::Plugin;
use pilotage_tests::guests::gzip;
use serde_json::json;

use crate::registry::Registry;
use crate::{ExclusiveHub, PluginTenant, WORLD, choosing, digest_of, install, tenant, until_ready};

#[test]
fn no_source_and_no_key_of_a_tenants_gets_round_the_admins_rules() {
    let (_hub, t, registry, file) = (ExclusiveHub::take(), tenant("ruled"), Registry::with_tls(), choosing("a"));
    let (_admins, own) = (registry.key("admins"), registry.key("own"));
    let digest = registry.push("shop/rule:1", &file);
    registry.push("shopping/rule:1", &file);
    registry.cosign(2, "sign", "own", &format!("shop/rule@{digest}"));
    let ca = format!("--registry-ca={}", registry.path("ca.crt").display());
    let own_key = json!({"verify": {"publicKeys": [own]}});
    let refuses_other_sources = |flag: &str| {
        let url = format!("https://{}/v2/shop/rule/blobs/{}", registry.host, digest_of(&file));
        t.apply(Plugin, "rule", json!({"spec": {"source": {"url": url}, "digest": digest_of(&file)}}));
        until_ready(&t, "False/NotAllowed", flag);
        t.plugin("rule", &file);
        until_ready(&t, "False/NotAllowed", flag);
    };

    WORLD.restart_hub(&[&ca, &format!("--allow-registry={}/shop", registry.host)]);
    refuses_other_sources("--allow-registry");
    let planned = t.pilotage("plan --live");
    assert!(planned.code == Some(1) && format!("{planned:?}").contains("--allow-registry"), "{planned:?}");
    install(&t, &registry, "shopping/rule:1", json!({}));
    until_ready(&t, "False/NotAllowed", "--allow-registry");
    install(&t, &registry, "shop/rule:1", own_key.clone());
    t.until_placed("web", "a");

    // By now the plugin is pinned and in the cache, which must not exempt it.
    WORLD.restart_hub(&[
        &ca,
        "--require-signatures",
        &format!("--plugin-key={}", registry.path("admins.pub").display()),
    ]);
    until_ready(&t, "False/VerificationFailed", "not by a key of the hub's --plugin-key");
    refuses_other_sources("--require-signatures");
    registry.cosign(3, "sign", "admins", &format!("shop/rule@{digest}"));
    install(&t, &registry, "shop/rule:1", own_key);
    until_ready(&t, "True/Loaded", "");
}

#[test]
fn a_plugin_over_its_tenants_quota_waits_for_room_and_displaces_none() {
    let (_hub, t, neighbour) = (ExclusiveHub::take(), PluginTenant::new("full"), PluginTenant::new("roomy"));
    let (small, flags) = (choosing("a"), ["--max-plugins=2", "--max-plugin-total-bytes=20000"]);
    // A custom section of 16,383 bytes, which gzip makes tiny.
    let large = gzip(&[small.clone(), vec![0, 0xff, 0x7f], vec![0; 16_383]].concat());
    let until = |name, wanted: &str, words| t.until_condition(Plugin, name, &format!("Ready={wanted}"), words);
    WORLD.restart_hub(&flags);
    t.plugin("z-large", &large);
    assert_eq!(until("z-large", "True", "")["status"]["size"], small.len() + 16_386);
    t.plugin("large", &large);
    until("large", "False/QuotaExceeded", "--max-plugin-total-bytes");
    t.plugin("z-small", &small);
    until("z-small", "True", "");
    t.plugin("a-small", &small);
    until("a-small", "False/QuotaExceeded", "--max-plugins");
    neighbour.plugin("rule", &large);
    until_ready(&neighbour, "True", "");

    let already_loaded = || ["z-large", "z-small"].map(|name| t.get(Plugin, name));
    let before = already_loaded();
    WORLD.restart_hub(&flags);
    until("large", "False/QuotaExceeded", "--max-plugins");
    assert_eq!(already_loaded(), before);
    t.delete(Plugin, "z-small");
    until("a-small", "True", "");
    t.delete(Plugin, "z-large");
    until("large", "True", "");
}
