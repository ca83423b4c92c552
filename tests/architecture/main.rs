//! Checks on the shape of the source code. They read files and compile nothing.

mod cycles;
mod module_graph;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::module_graph::ModuleGraph;

fn tests_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The root source file of each Cargo target of these kinds in a workspace, whose folder is relative to `tests/`.
fn target_roots(workspace: &str, kinds: &[&str]) -> Vec<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(tests_folder().join(workspace));
    let output = cargo.output().expect("cargo runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).expect("cargo prints JSON");

    let mut roots = Vec::new();
    for package in metadata["packages"].as_array().expect("a workspace has packages") {
        for target in package["targets"].as_array().expect("a package has targets") {
            if kinds.iter().any(|kind| target["kind"][0] == *kind) {
                roots.push(target["src_path"].as_str().expect("a target has a source file").into());
            }
        }
    }
    roots
}

#[test]
fn no_crate_has_a_cycle_among_its_top_level_modules() {
    let mut report = String::new();
    for workspace in ["..", "../plugins"] {
        let roots = target_roots(workspace, &["lib", "rlib", "cdylib", "proc-macro", "bin"]);
        assert!(!roots.is_empty(), "{workspace} has no crates");
        for root in roots {
            for cycle in cycles::find(&ModuleGraph::read(&root)) {
                report += &format!("\n{} has a cycle:\n{cycle}", root.display());
            }
        }
    }
    assert!(report.is_empty(), "{report}");
}

/// The test tiers run every suite that Cargo knows, but Cargo does not discover the folders of `tests/` by itself.
#[test]
fn every_suite_is_listed_in_the_manifest() {
    let suites = target_roots("..", &["test"]);
    for entry in std::fs::read_dir(tests_folder()).unwrap() {
        let main = entry.unwrap().path().join("main.rs");
        assert!(!main.exists() || suites.contains(&main), "tests/Cargo.toml has no [[test]] for {}", main.display());
    }
}

/// The compiler finds the Rust code that a new kind of policy needs, and this finds the YAML.
#[test]
fn the_chart_and_argo_cd_know_every_kind_of_policy() {
    let read = |path: &str| std::fs::read_to_string(tests_folder().join(path)).unwrap();
    let (roles, health) = (read("../host/chart/files/roles.yaml"), read("../deploy/argocd/health.yaml"));
    for kind in pilotage_crds::Kind::POLICIES {
        assert!(roles.contains(&format!("{}/status", kind.plural())), "the hub's role cannot report on a {kind}");
        assert!(health.contains(&format!("pilotage.dev_{kind}:")), "Argo CD has no health check for a {kind}");
    }
}
