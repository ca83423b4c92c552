//! `plugin inspect` and `plugin bench`, on plugins that are built already.

use pilotage_tests::guests::{assemble, built, gzip, placement_text};
use pilotage_tests::world::items;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{TestDir, assert_ends, assert_says};

/// A project whose built file is `plugin`.
fn project_of(plugin: &str, hook: &str) -> TestDir {
    let dir = TestDir::empty();
    dir.start("mine", hook, "rust");
    dir.write("mine/plugin.wasm", built(plugin));
    dir
}

#[test]
fn inspect_describes_the_wasm_gzipped_or_not() {
    let (dir, wasm) = (TestDir::empty(), built("probe"));
    dir.write("probe.gz", gzip(&wasm));
    assert_eq!(
        dir.pilotage("plugin inspect probe.gz -o json").json(),
        json!({
            "file": "probe.gz", "hooks": ["placement", "transform"], "checksParams": true, "size": wasm.len(),
            "contract": "pilotage:policy@0.1.0", "digest": format!("sha256:{}", hex::encode(Sha256::digest(&wasm))),
        })
    );
    dir.write("later.wasm", assemble(&placement_text("").replace("@0.1.0", "@0.1.7")));
    assert_says(&dir.pilotage("plugin inspect later.wasm").ok(), "not checked\nContract: pilotage:policy@0.1.7\n");
}

#[test]
fn a_file_that_the_hub_would_refuse_gets_the_cause_and_the_fix() {
    let dir = TestDir::empty();
    let edited = |from: &str, to| assemble(&placement_text("").replace(from, to));
    let cases = [
        (b"fn place() {}".to_vec(), "not WebAssembly", "give the built .wasm"),
        (assemble("(component)"), "exports no hook", "export placement, transform, certificate or health"),
        (
            edited("pilotage:policy/host@0.1.0", "pilotage:policy/files@0.1.0"),
            "imports pilotage:policy/files",
            "drop what needs",
        ),
        (edited("@0.1.0", "@0.2.0"), "built for pilotage:policy@0.2.0", "upgrade Pilotage"),
    ];
    for (file, cause, fix) in cases {
        dir.write("bad.wasm", file);
        assert_ends(&dir.pilotage("plugin inspect bad.wasm"), 1, &["bad.wasm", cause, fix]);
    }
    assert_ends(&dir.pilotage("plugin inspect absent.wasm"), 2, &["cannot read absent.wasm"]);
}

#[test]
fn a_policy_that_calls_a_missing_hook_gets_the_cause_and_the_fix() {
    let ran = project_of("wildcards", "placement").pilotage_with_long_deadline("plugin bench mine");
    assert_ends(&ran, 1, &["does not export the placement hook", "export it"]);
}

#[test]
fn bench_gives_the_fuel_and_memory_at_which_the_limits_bite() {
    let dir = project_of("in-regions", "placement");
    let report = dir.pilotage_with_long_deadline("plugin bench mine --clusters 2,300 -o json").json();
    let [small, large] = items(&report["results"]) else { panic!("{report}") };
    assert_eq!([&small["clusters"], &large["clusters"], &large["calls"]], [2, 300, 1]);
    assert_eq!(report["limits"]["fuel"], 500_000_000);
    let fuel = large["fuel"].as_u64().unwrap();
    assert!(fuel > 2 * small["fuel"].as_u64().unwrap(), "{report}");

    let with = |flag: &str, limit: u64| {
        dir.pilotage_with_long_deadline(&format!("plugin bench mine --clusters 300 {flag} {limit}"))
    };
    assert_says(&with("--plugin-fuel", fuel + 1).ok(), "(100.0%)");
    assert_ends(&with("--plugin-fuel", fuel * 9 / 10), 1, &["300 clusters", "--plugin-fuel"]);
    let memory = large["memoryBytes"].as_u64().unwrap();
    assert_says(&with("--plugin-memory", memory).ok(), "(100.0%)");
    assert_ends(&with("--plugin-memory", memory - 1), 1, &["--plugin-memory"]);
}

#[test]
fn bench_counts_a_transform_for_each_cluster() {
    let report = project_of("remap-ports", "transform")
        .pilotage_with_long_deadline("plugin bench mine --clusters 7 -o json")
        .json();
    assert_eq!((&report["results"][0]["hook"], &report["results"][0]["calls"]), (&json!("transform"), &json!(7)));
}

#[test]
fn bench_that_would_measure_nothing_says_what_it_lacks() {
    let dir = project_of("in-regions", "placement");
    assert_ends(&dir.pilotage("plugin bench mine -f mine/tests/fleet.yaml"), 2, &["no policy that calls a plugin"]);
    assert_ends(&dir.pilotage("plugin bench mine -f mine/deploy"), 2, &["no cluster"]);
    dir.edit("mine/deploy/policy.yaml", "name: web", "name: other");
    assert_ends(&dir.pilotage("plugin bench mine"), 2, &["never called"]);
}

#[test]
fn a_rust_panic_and_the_log_before_it_reach_the_author() {
    let dir = project_of("probe", "placement");
    dir.edit("mine/deploy/policy.yaml", "{regions: [eu, us]}", "{log: 1, panic: no luck}");
    let ran =
        dir.pilotage_with_long_deadline("plan -f mine/deploy -f mine/tests/fleet.yaml --plugin mine=mine/plugin.wasm");
    assert_ends(&ran, 1, &["line 0", "panicked: no luck (", "src/lib.rs:"]);
    let ran = dir.pilotage_with_long_deadline("test mine");
    assert_eq!(ran.code, Some(1));
    assert_says(&ran.out, "line 0");
    assert_says(&ran.out, "panicked: no luck");
}
