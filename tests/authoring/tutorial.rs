//! Follows the tutorial, block by block, with a copy of the binary that lies outside the checkout.

use std::fs;

use pilotage_client::Client;
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_sandbox::{HUB, Sandbox};
use pilotage_tests::fixtures;
use pilotage_tests::world::{block_on, command, eventually, run};
use serde_json::Value;

use crate::registry::Registry;
use crate::{TestDir, assert_says, use_wasm_compiler};

const PAGE: &str = include_str!("../../docs/tutorial.md");

/// A script that runs `$1` with the variables that earlier blocks exported. It makes this test the owner of the
/// tutorial's sandbox, so that the sandbox ends with the test.
const SHELL: &str = r#"
pilotage() {
    if [ "$1 ${2:-}" = "sandbox up" ]; then set -- "$@" --owner "$TEST_PID" --hub-arg=--plugin-deadline=2m; fi
    command pilotage "$@"
}
source ../exports
eval "$1"
export -p >../exports
"#;

struct Block {
    commands: &'static str,
    /// The output that the page shows for the commands.
    output: &'static str,
}

fn blocks() -> Vec<Block> {
    let mut blocks = Vec::new();
    for (language, text) in PAGE.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        match (language, blocks.last_mut()) {
            ("sh", _) => blocks.push(Block { commands: text, output: "" }),
            ("text output", Some(last)) => last.output = text,
            _ => {}
        }
    }
    blocks
}

/// The Gateway `web` as this API server has it, or null.
fn gateway_on(sandbox: &Sandbox, server: &str) -> Value {
    let client = block_on(Client::connect(Some(&sandbox.kubeconfig(server)), None)).expect("the kubeconfig is sound");
    let id = ObjectId::new(Kind::Gateway, Key::new("default", "web"));
    block_on(client.get(&id)).expect("the server answers").unwrap_or_default()
}

#[test]
fn five_commands_move_a_live_gateway_and_the_hub_is_the_same_process() {
    follow_in("rust");
}

#[test]
#[ignore = "needs ./dev test --all"]
fn the_same_commands_work_in_go() {
    follow_in("go");
}

#[expect(clippy::unwrap_used, reason = "this is the body of two tests")]
fn follow_in(language: &str) {
    let (dir, registry) = (TestDir::empty(), Registry::open());
    for folder in ["bin", "empty"] {
        fs::create_dir(dir.path(folder)).unwrap();
    }
    dir.write("exports", "");
    // `cp` makes the copy, because Linux cannot run a file that a thread of this process has open for writing.
    run(command("cp").arg(fixtures::pilotage()).arg(dir.path("bin")), "").ok();
    let kubectl = Sandbox::kubectl().expect("run `./dev test`, which provides the sandbox's programs");
    std::os::unix::fs::symlink(kubectl, dir.path("bin/kubectl")).unwrap();
    let follow = |block: &Block| {
        let mut shell = command("bash");
        let commands = block.commands.replace("--lang rust", &format!("--lang {language}"));
        shell.args(["-euo", "pipefail", "-c", SHELL, "tutorial", &commands]).current_dir(dir.path("empty"));
        shell.env("PATH", format!("{}:{}", dir.path("bin").display(), std::env::var("PATH").unwrap()));
        shell.env("REGISTRY", &registry.host).env("TEST_PID", std::process::id().to_string());
        shell.env("DOCKER_CONFIG", dir.path("docker")).env("KUBECACHEDIR", dir.path("kubectl-cache"));
        use_wasm_compiler(&mut shell);
        let output = run(&mut shell, "").ok();
        for line in block.output.lines() {
            assert_says(&output, line);
        }
    };

    let blocks = blocks();
    let [set_up, steps @ .., watch, clean_up] = &blocks[..] else { panic!("the page has lost its shape") };
    let verbs =
        ["pilotage plugin new", "pilotage plugin build", "pilotage test", "pilotage plugin push", "kubectl apply"];
    assert_eq!(steps.len(), verbs.len());

    follow(set_up);
    let sandbox = Sandbox::attach(dir.path("empty/sandbox")).unwrap();
    let (hub, uid) = (sandbox.pid("hub").unwrap(), gateway_on(&sandbox, HUB)["metadata"]["uid"].clone());
    assert!(gateway_on(&sandbox, "cluster-1").is_object() && gateway_on(&sandbox, "cluster-2").is_null());

    for (step, verb) in steps.iter().zip(verbs) {
        assert!(step.commands.starts_with(verb) && step.commands.lines().count() == 1, "{}", step.commands);
        follow(step);
    }
    follow(watch);

    eventually(|| gateway_on(&sandbox, "cluster-1"), Value::is_null);
    assert!(gateway_on(&sandbox, "cluster-2").is_object());
    assert_eq!(gateway_on(&sandbox, HUB)["metadata"]["uid"], uid);
    assert_says(&registry.log(), "GET /v2/near-customers/blobs/");
    assert_eq!(sandbox.pid("hub"), Some(hub));
    sandbox.check_running().unwrap();
    follow(clean_up);
}
