//! Real plugins, well-behaved and not, loaded from files and from ConfigMaps.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_tests::guests::{self, built, gzip, misbehaving};
use pilotage_tests::world::COMPILE_TIME;

use crate::*;

/// A Plugin, and the ConfigMap with its file.
pub(crate) fn in_config_map(name: &str, file: &[u8]) -> [Value; 2] {
    let map = object("v1", "ConfigMap", name).with("binaryData/plugin.wasm", STANDARD.encode(file));
    [pilotage_object("Plugin", name, &format!("source: {{configMap: {{name: {name}}}}}")), map]
}

pub(crate) fn installed(name: &str) -> [Value; 2] {
    in_config_map(name, &built(name))
}

/// A gateway that is placed on `lab`, and a policy that asks the plugin `p` for the region `us`.
fn with_plugin_policy(others: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let policy = placement("plugin: {name: p}, params: {regions: [us]}");
    with_four_clusters([gateway().placed_on(&["lab"]), policy].into_iter().chain(others))
}

#[test]
fn a_file_stands_for_the_plugin_of_its_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, built("in-regions")).unwrap();
    let flag = format!("p={}", file.path().display());
    let planned = plan_with(&with_plugin_policy(in_config_map("p", b"stale")), &["--plugin", &flag]);
    assert_eq!(planned.assert_chosen(&["us-1"]).rejection("eu-1"), r#"Plugin: region "eu" is not wanted"#);
    let missing = run_on(&with_plugin_policy([]), &["plan", "--plugin", &format!("{flag}.gone")]);
    assert!(missing.code == 2 && missing.stderr.contains("cannot read"), "{}", missing.stderr);
}

#[test]
fn a_config_map_holds_the_file_plain_or_gzipped_under_one_digest() {
    let file = built("in-regions");
    let digest = guests::loader().load(&file, None).unwrap().digest().to_owned();
    for stored in [file.clone(), gzip(&file)] {
        let [plugin, map] = in_config_map("p", &stored);
        plan(&with_plugin_policy([plugin.with("spec/digest", digest.as_str()), map])).assert_chosen(&["us-1"]);
    }
}

#[test]
fn a_plugin_is_the_tenants_own_or_shared() {
    let shared = in_config_map("p", &guests::placement("")).map(|object| object.in_namespace("pilotage-system"));
    let calling = |reference: &str| {
        let policy = placement(&format!("plugin: {reference}, minClusters: 0"));
        plan(&with_four_clusters(shared.clone().into_iter().chain([gateway().placed_on(&["lab"]), policy])))
    };
    calling("{name: p, shared: true}").assert_chosen(&[]);
    calling("{name: p}").assert_held(&["lab"], "the Plugin shop/p does not exist");
}

#[test]
fn a_plugin_that_cannot_be_used_holds() {
    let [plugin, map] = in_config_map("p", &guests::placement(""));
    let changed = |path: &str, value: &str| [plugin.clone().with(path, value), map.clone()];
    for (objects, why) in [
        (changed("spec/digest", &format!("sha256:{}", "0".repeat(64))), "the plugin's digest is sha256:"),
        (changed("spec/source/configMap/name", "gone"), "the ConfigMap gone does not exist"),
        (changed("spec/source/configMap/key", "plugin.wsam"), r#"did you mean "plugin.wasm""#),
        (in_config_map("p", b"text"), "not WebAssembly"),
        (in_config_map("p", &gzip(&built("in-regions"))[..100]), "damaged or cut short"),
        (in_config_map("p", &built("set-class")), "does not export the placement hook"),
        (in_config_map("p", &built("probe")), "spec.params"),
    ] {
        plan(&with_plugin_policy(objects)).assert_held(&["lab"], why);
    }
}

#[test]
fn every_misbehaving_guest_ends_as_a_held_gateway_beside_a_sound_one() {
    let guests = misbehaving();
    let mut objects = vec![cluster("a", "region=eu"), cluster("b", "region=eu"), gateway_selecting("region=eu")];
    for guest in &guests {
        let spec = format!("targetRefs: [{{name: {0}}}], plugin: {{name: {0}}}", guest.name);
        objects.push(pilotage_object("PlacementPolicy", guest.name, &spec));
        objects.push(gateway().with("metadata/name", guest.name).placed_on(&["a"]));
        objects.extend(in_config_map(guest.name, &guest.file));
    }
    let compile_time = format!("{}s", COMPILE_TIME.as_secs());
    let planned = plan_with(&objects, &["--plugin-deadline", "2m", "--plugin-compile-time", &compile_time]);
    assert_eq!(names_in(&named(&planned.json["gateways"], "web")["clusters"]), ["a", "b"]);
    for guest in &guests {
        let gateway = named(&planned.json["gateways"], guest.name);
        assert_eq!((&gateway["held"], names_in(&gateway["clusters"])), (&json!(true), vec!["a"]), "{}", guest.name);
        let (problems, blamed) = (planned.problems(), format!("error: PlacementPolicy/shop/{}:", guest.name));
        assert!(
            problems.lines().any(|it| it.starts_with(&blamed) && it.contains(guest.reason)),
            "{blamed}\n{problems}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_plugin_runs_where_the_address_space_is_too_small_for_the_pool() {
    let stream: String = with_plugin_policy(in_config_map("p", &built("in-regions")))
        .iter()
        .map(|object| format!("---\n{object}\n"))
        .collect();
    let (mut shell, cache) = (pilotage_tests::world::command("sh"), tempfile::tempdir().unwrap());
    shell.args(["-c", r#"ulimit -v 25165824 && exec "$0" plan --plugin-deadline=2m -f -"#]);
    shell.arg(pilotage_tests::fixtures::pilotage()).env("XDG_CACHE_HOME", cache.path());
    assert!(pilotage_tests::world::run(&mut shell, &stream).ok().contains("us-1"));
}
