//! Runs a new user's first commands in a folder outside the checkout.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn pilotage(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_pilotage")).args(arguments).current_dir(folder).output().expect("the binary runs")
}

#[test]
fn the_starter_files_plan_without_a_problem() {
    let home = tempfile::tempdir().unwrap();
    let init = pilotage(home.path(), &["init", "my $fleet"]);
    assert!(init.status.success() && init.stdout.is_empty());
    assert!(String::from_utf8_lossy(&init.stderr).contains("pilotage plan -f 'my $fleet'"));

    let plan = pilotage(home.path(), &["plan", "-f", "my $fleet", "-o", "json"]);
    let report: Value = serde_json::from_slice(&plan.stdout).unwrap();
    assert_eq!((&report["gateways"][0]["added"], &report["problems"]), (&json!(["eu-2", "us-1"]), &json!([])));
    assert!(plan.status.success() && pilotage(home.path(), &["explain", "web", "-f", "my $fleet"]).status.success());

    let test = pilotage(home.path(), &["test", "my $fleet"]);
    assert!(test.status.success() && test.stderr.is_empty(), "{test:?}");
    assert!(String::from_utf8_lossy(&test.stdout).ends_with("\n4 passed, 0 failed\n"));
}

#[test]
fn init_can_be_repeated_but_overwrites_no_edit() {
    let home = tempfile::tempdir().unwrap();
    let init = || pilotage(home.path(), &["init", "."]).status.code();
    assert_eq!([init(), init()], [Some(0); 2]);
    std::fs::write(home.path().join("policies.yaml"), "mine").unwrap();
    std::fs::remove_file(home.path().join("clusters.yaml")).unwrap();
    assert_eq!(init(), Some(2));
    assert_eq!(std::fs::read_to_string(home.path().join("policies.yaml")).unwrap(), "mine");
    assert!(!home.path().join("clusters.yaml").exists());
}
