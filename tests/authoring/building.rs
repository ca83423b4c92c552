//! What `plugin build` says when it cannot build.

use std::fs;
use std::os::unix::fs::symlink;

use pilotage_tests::world::{command, run};

use crate::{TestDir, assert_ends};

#[test]
fn a_missing_wasm_target_gives_the_command_that_installs_it() {
    let dir = TestDir::empty();
    dir.start("mine", "placement", "rust");
    // The script runs the real compiler with a sysroot that has no library for any target. A shell writes the script,
    // because Linux cannot run a file that a thread of this process has open for writing.
    let script = r#"printf '#!/bin/sh\nexec rustc --sysroot "%s" "$@"\n' "$PWD" >bare-rustc && chmod +x bare-rustc"#;
    run(command("sh").args(["-c", script]).current_dir(dir.path("")), "").ok();
    let ran = run(dir.command("plugin build mine").env("RUSTC", dir.path("bare-rustc")), "");
    assert_ends(&ran, 2, &["is not installed", "rustup target add wasm32-wasip1"]);
}

#[test]
fn a_missing_tool_gives_the_way_to_install_it() {
    let dir = TestDir::empty();
    fs::create_dir(dir.path("bin")).unwrap();
    let build = |name: &str| {
        let mut command = dir.command(&format!("plugin build {name}"));
        run(command.env("PATH", dir.path("bin")).env_remove("RUSTC"), "")
    };
    for language in ["rust", "go", "python", "js"] {
        dir.start(language, "placement", language);
    }
    assert_ends(&build("rust"), 2, &["cannot find rustc", "rustup"]);
    assert_ends(&build("go"), 2, &["cannot find go", "install Go"]);
    assert_ends(&build("python"), 2, &["cannot find componentize-py", "python/.venv/bin/pip install"]);
    assert_ends(&build("js"), 2, &["cannot find node", "install Node.js"]);
    symlink(run(command("node").args(["-p", "process.execPath"]), "").ok().trim(), dir.path("bin/node")).unwrap();
    assert_ends(&build("js"), 2, &["cannot find componentize-js", "npm install --prefix"]);
}

#[test]
fn a_folder_that_is_no_project_is_named() {
    let dir = TestDir::empty();
    assert_ends(&dir.pilotage("plugin build"), 2, &["no Cargo.toml, go.mod, plugin.py or plugin.js", "plugin new"]);
    assert_ends(&dir.pilotage("plugin build absent"), 2, &["absent is no folder"]);
    dir.start("mine", "placement", "python");
    assert_ends(&dir.pilotage("plugin inspect mine"), 2, &["pilotage plugin build mine"]);
    dir.write("mine/plugin.js", "");
    assert_ends(&dir.pilotage("plugin build mine"), 2, &["both plugin.py and plugin.js"]);
}

#[test]
fn a_build_that_fails_says_why_and_keeps_the_last_file() {
    let dir = TestDir::empty();
    dir.start("broken", "placement", "rust");
    dir.write("broken/plugin.wasm", "the last build");
    dir.write("broken/src/lib.rs", "fn place() { missing }");
    assert_ends(&dir.pilotage("plugin build broken"), 1, &["src/lib.rs:1", "does not compile"]);
    dir.write("broken/src/lib.rs", "");
    assert_ends(&dir.pilotage("plugin build broken"), 1, &["export a hook"]);
    dir.edit("broken/Cargo.toml", "cdylib", "rlib");
    assert_ends(&dir.pilotage("plugin build broken"), 2, &["makes no .wasm", "cdylib"]);
    assert_eq!(dir.read("broken/plugin.wasm"), "the last build");
}
