//! The same four examples in Rust, Go, Python and JavaScript.
//!
//! An interpreter takes half a minute to build and compile, so each language gets one plugin with all its examples.

use std::fs;

use pilotage_tests::guests::built;
use pilotage_tests::world::{CommandOutput, items};
use serde_json::{Value, json};

use crate::{HOOKS, TestDir, assert_ends, assert_says};

/// The packages in `plugins/` that the Rust projects are copies of, in the order of [`HOOKS`].
const EXAMPLES: [&str; 4] = ["in-regions", "remap-ports", "wildcards", "panic-threshold"];

#[test]
fn every_rust_project_builds_and_passes_its_cases() {
    let dir = TestDir::empty();
    for hook in HOOKS {
        let name = format!("rust-{hook}");
        dir.start(&name, hook, "rust");
        assert_eq!(dir.pilotage(&format!("plugin build {name} -o json")).json()["hooks"], json!([hook]));
        assert_says(&dir.pilotage_with_long_deadline(&format!("test {name}")).ok(), "ok    ");
        assert_says(&dir.pilotage_with_long_deadline(&format!("plugin bench {name} --clusters 5")).ok(), hook);
    }
}

#[test]
#[ignore = "needs ./dev test --all"]
fn go_decides_as_rust_does_and_reaches_nothing_of_the_machine() {
    let source = include_str!("guests/plugin.go");
    let dir = build_examples("go", "go", source);
    decides_as_rust_does(&dir);
    fits_the_limits(&dir, 10_000);

    let line = 1 + source.lines().position(|line| line.contains("panic(")).unwrap();
    assert_ends(
        &misbehave(&dir, "fail"),
        1,
        &["about to fail on ap-1", &format!("panicked: no luck (plugin.go:{line})")],
    );
    let [first, second] = [(); 2].map(|()| misbehave(&dir, "reach-out"));
    assert_ends(&first, 0, &["true true 0 0 ", &second.err]);
    assert!(first.out.contains("1.5") && first.out.contains(" 7"), "{}", first.out);
    assert_ends(&misbehave(&dir, "churn"), 0, &[]);
    assert_ends(&misbehave(&dir, "sleep"), 1, &["slept until its fuel"]);
    assert_ends(&misbehave(&dir, "wait"), 1, &["ran out of fuel", "at main.misbehave"]);
    assert_ends(&misbehave(&dir, "flood"), 1, &["ran out of fuel", "--max-plugin-log-lines"]);
    assert_ends(&misbehave(&dir, "exit"), 1, &["exited with the code 3"]);
    assert_ends(&observe(&dir), 0, &["3 ap 1970 true"]);
}

#[test]
#[ignore = "needs ./dev test --all"]
fn python_decides_as_rust_does_and_says_why_it_fails() {
    let dir = build_examples("python", "py", include_str!("guests/plugin.py"));
    decides_as_rust_does(&dir);
    fits_the_limits(&dir, 10_000);
    says_why_it_fails(&dir, "py", "raise RuntimeError", "RuntimeError");
    assert_ends(&misbehave(&dir, "read-file"), 1, &["plugins have no files", "(plugin.py:"]);
    assert_ends(&misbehave(&dir, "import"), 1, &["csv was not loaded", "import it at the top"]);
}

#[test]
#[ignore = "needs ./dev test --all"]
fn javascript_decides_as_rust_does_and_says_why_it_fails() {
    let dir = build_examples("js", "js", include_str!("guests/plugin.js"));
    decides_as_rust_does(&dir);
    fits_the_limits(&dir, 10_000);
    says_why_it_fails(&dir, "js", "throw new Error", "Error");
    assert_ends(&misbehave(&dir, "promise"), 1, &["must not be async"]);
}

/// Creates a project for each hook, named after the hook, and builds the project `all` from their sources.
fn build_examples(language: &str, extension: &str, source: &str) -> TestDir {
    let dir = TestDir::empty();
    dir.start("all", "placement", language);
    for hook in HOOKS {
        dir.start(hook, hook, language);
        let example = dir.read(&format!("{hook}/plugin.{extension}"));
        dir.write(&format!("all/{hook}.{extension}"), example.replace("func main() {}", ""));
    }
    dir.write(&format!("all/plugin.{extension}"), source);
    if language != "go" {
        dir.edit("all/wit/world.wit", "export placement;", &HOOKS.map(|hook| format!("export {hook};")).concat());
    }
    assert_eq!(dir.pilotage("plugin build all -o json").json()["hooks"], json!(HOOKS));
    for hook in HOOKS {
        fs::hard_link(dir.path("all/plugin.wasm"), dir.path(&format!("{hook}/plugin.wasm"))).expect("it is built");
        assert_says(&dir.pilotage_with_long_deadline(&format!("test {hook}")).ok(), "ok    ");
    }
    dir
}

fn decides_as_rust_does(dir: &TestDir) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut what_ifs = String::new();
    let clusters = (0..40).map(|n| {
        let mut labels = json!({"pilotage.dev/cluster": "true", "env": "prod"});
        if let Some(region) = ["eu", "us", "ap", ""].get(random.usize(..5)) {
            labels["region"] = json!(region);
        }
        what_ifs += &format!(" --address c-{n}=192.0.2.{}", n + 1);
        if random.u8(..4) == 0 {
            what_ifs += &format!(" --unhealthy c-{n}");
        }
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": format!("c-{n}"), "labels": labels}})
    });
    dir.write(
        "more.json",
        json!({"apiVersion": "v1", "kind": "List", "items": Value::from_iter(clusters)}).to_string(),
    );
    dir.write("fleet.yaml", dir.read("all/tests/fleet.yaml").replace("placement: region", "placement: env"));
    dir.edit("placement/deploy/policy.yaml", "count: 1", "count: 12");

    let plan = |file_of: &dyn Fn(&str) -> String| {
        let plugins = HOOKS.map(|hook| format!(" -f {hook}/deploy --plugin {hook}={}", file_of(hook))).concat();
        dir.pilotage_with_long_deadline(&format!(
            "plan --explain -o json -f fleet.yaml -f more.json{plugins}{what_ifs}"
        ))
        .ok()
    };
    for (hook, example) in HOOKS.iter().zip(EXAMPLES) {
        dir.write(&format!("{hook}.wasm"), built(example));
    }
    let by_rust = plan(&|hook| format!("{hook}.wasm"));
    assert_eq!(plan(&|_| "all/plugin.wasm".into()), by_rust);

    // These show that every hook had an effect. Otherwise the two plans could be equal because no plugin ran.
    let plan: Value = serde_json::from_str(&by_rust).expect("the plan is JSON");
    let (gateway, https) = (&plan["gateways"][0], &plan["gateways"][0]["listeners"][1]);
    assert_eq!(items(&gateway["clusters"]).len(), 12);
    assert!((1..12).contains(&items(&https["targets"]).len()), "{https}");
    for mark in [r#"region \"ap\" is not wanted"#, "8443", "*.example.com"] {
        assert_says(&by_rust, mark);
    }
}

/// Checks the manual's claim that the example decides on this many clusters with the default fuel and memory.
fn fits_the_limits(dir: &TestDir, clusters: usize) {
    println!("{}", dir.pilotage_with_long_deadline(&format!("plugin bench all --clusters {clusters}")).ok());
}

/// Plans with `params.do` set to `action`, which tells the test plugin how to misbehave.
fn misbehave(dir: &TestDir, action: &str) -> CommandOutput {
    let policy = dir.read("all/deploy/policy.yaml").replace("regions: [eu, us]", &format!("do: {action}"));
    dir.write("policy.yaml", policy);
    dir.pilotage_with_long_deadline(
        "plan --explain -f policy.yaml -f all/tests/fleet.yaml --plugin all=all/plugin.wasm --now 2030-01-01T00:00:00Z",
    )
}

/// Gives the policy a tick and the first cluster a property, and has the plugin print what it sees of those.
fn observe(dir: &TestDir) -> CommandOutput {
    dir.edit("all/deploy/policy.yaml", "  params:", "  tick: 1h\n  params:");
    dir.edit("all/tests/fleet.yaml", "name: ap-1", "name: ap-1\n  annotations: {property.pilotage.dev/nodes: '3'}");
    misbehave(dir, "observe")
}

/// Checks the message for each kind of failure. `statement` is the start of the plugin's line that raises `exception`.
fn says_why_it_fails(dir: &TestDir, extension: &str, statement: &str, exception: &str) {
    let source = dir.read(&format!("all/plugin.{extension}"));
    let line = 1 + source.lines().position(|line| line.contains(statement)).expect("the guest has the statement");
    let place = format!("(plugin.{extension}:{line})");
    let reason = format!("{exception}: no luck {place}");
    assert_ends(&misbehave(dir, "fail"), 1, &["about to fail on ap-1", &format!("at place {place}"), &reason]);

    let described = misbehave(dir, "describe");
    assert_ends(&described, 0, &["ap-1 pilotage.dev/cluster region ", " false false true web"]);
    assert_says(&described.out, "1.5");
    assert_ends(&misbehave(dir, "read-clock"), 0, &["the year is 1970"]);
    assert_ends(&observe(dir), 0, &["3 [] 1970-01-01T00:00:00Z 0 20"]);
    assert_ends(&misbehave(dir, "overweigh"), 1, &["from 0 to 255, not 256"]);
    assert_ends(&misbehave(dir, "return-names"), 1, &["place must return", "cluster.choose()"]);
    assert_ends(&misbehave(dir, "read-clock"), 0, &["the year is 2030"]);
    assert_ends(&misbehave(dir, "loop"), 1, &["--plugin-fuel"]);
}
