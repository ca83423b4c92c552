//! `plugin new`, and the unit tests that a project comes with.

use std::fs;

use pilotage_tests::guests::built;
use pilotage_tests::world::{command, run};

use crate::{HOOKS, TestDir, assert_ends, assert_says};

#[test]
fn python_and_javascript_projects_pass_their_unit_tests_with_nothing_installed() {
    let dir = TestDir::empty();
    let runners = [
        ("python", "python3", &["-m", "unittest"][..], "Ran 1 test"),
        ("js", "node", &["--test", "--test-reporter=tap"], "# pass 1"),
    ];
    for (language, program, args, proof) in runners {
        for hook in HOOKS {
            let name = format!("{language}-{hook}");
            dir.start(&name, hook, language);
            assert_says(&dir.read(&format!("{name}/wit/world.wit")), &format!("export {hook};"));
            let ran = run(command(program).args(args).current_dir(dir.path(&name)), "");
            assert_ends(&ran, 0, &[]);
            assert_says(&(ran.out + &ran.err), proof);
        }
    }
}

#[test]
#[ignore = "needs ./dev test --all"]
fn a_rust_project_passes_its_unit_tests_natively_inside_another_workspace() {
    let dir = TestDir::empty();
    dir.write("Cargo.toml", "[workspace]\n");
    dir.start("native", "placement", "rust");
    let mut cargo = command("cargo");
    cargo.arg("test").current_dir(dir.path("native")).env_remove("CARGO_TARGET_DIR");
    assert_says(&run(&mut cargo, "").ok(), "test other_regions_are_left_out ... ok");
}

#[test]
fn nothing_is_overwritten() {
    let dir = TestDir::empty();
    fs::create_dir(dir.path("mine")).unwrap();
    dir.start("mine", "health", "python");
    dir.write("mine/plugin.py", "my work");
    dir.write("file", "my work");
    for name in ["mine", "file"] {
        assert_ends(&dir.pilotage(&format!("plugin new {name}")), 2, &["already exists", "choose another name"]);
    }
    assert_eq!([dir.read("mine/plugin.py"), dir.read("file")], ["my work"; 2]);
    assert!(!dir.path("mine/Cargo.toml").exists());
}

#[test]
fn a_name_or_a_registry_that_would_not_work_is_refused() {
    let dir = TestDir::empty();
    for name in ["Mine", "my_plugin", "a/b", "9lives", "dash-", &"a".repeat(64)] {
        assert_ends(&dir.pilotage(&format!("plugin new {name}")), 2, &["lower-case letters"]);
    }
    for registry in ["https://ghcr.io/shop", "ghcr.io/Shop", "ghcr.io/shop:1", "a\"b", "/"] {
        assert_ends(&dir.pilotage(&format!("plugin new mine --registry {registry}")), 2, &["--registry: "]);
    }
    assert_eq!(fs::read_dir(dir.path("")).unwrap().count(), 0);
}

#[test]
fn a_name_that_yaml_reads_as_a_boolean_stays_a_name() {
    let dir = TestDir::empty();
    dir.pilotage("plugin new no --registry registry.example/shop/").ok();
    assert_says(&dir.read("no/deploy/plugin.yaml"), r#"oci: "registry.example/shop/no:0.1.0""#);
    dir.write("no/plugin.wasm", built("in-regions"));
    dir.pilotage_with_long_deadline("test no").ok();
}
