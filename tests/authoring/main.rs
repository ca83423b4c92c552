//! Writes plugins as their authors do: with the real binary and the real compilers, outside the checkout.

mod building;
mod inspecting;
mod languages;
#[path = "../distribution/registry.rs"]
mod registry;
mod rust_crates;
mod starting;
mod test_dir;
mod tutorial;

use std::path::Path;
use std::process::Command;

use pilotage_tests::world::{CommandOutput, run};

use crate::test_dir::TestDir;

const HOOKS: [&str; 4] = ["placement", "transform", "certificate", "health"];

impl TestDir {
    fn command(&self, args: &str) -> Command {
        let mut pilotage = self.pilotage_command(args);
        use_wasm_compiler(&mut pilotage);
        pilotage
    }

    fn pilotage(&self, args: &str) -> CommandOutput {
        run(&mut self.command(args), "")
    }

    /// Like [`pilotage`](Self::pilotage), with a deadline that a loaded machine does not reach.
    fn pilotage_with_long_deadline(&self, args: &str) -> CommandOutput {
        self.pilotage(&format!("{args} --plugin-deadline=2m"))
    }

    /// Runs `pilotage plugin new`. Rust projects share a target folder, so each project that is built needs a unique
    /// name.
    fn start(&self, name: &str, hook: &str, language: &str) {
        self.pilotage(&format!("plugin new {name} --hook {hook} --lang {language}")).ok();
    }
}

/// Makes a command build Rust plugins in the examples' target folder, where the SDK's dependencies are already built.
fn use_wasm_compiler(command: &mut Command) {
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_MANIFEST_DIR")).join("../plugins/target"));
    command.envs(std::env::var_os("WASM_RUSTC").map(|rustc| ("RUSTC", rustc)));
}

#[track_caller]
fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

/// Asserts that the program ended with this code, and printed all of `parts` on stderr.
#[track_caller]
fn assert_ends(ran: &CommandOutput, code: i32, parts: &[&str]) {
    assert_eq!(ran.code, Some(code), "{}{}", ran.err, ran.out);
    for part in parts {
        assert_says(&ran.err, part);
    }
}
