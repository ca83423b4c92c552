//! Runs each language's compiler, and says how to install a compiler that is missing.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{fs, io};

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::project::Language;
use crate::output::{eprint, shell_quote};

/// Rust's targets, the better first. Only with WASI does the standard library have a clock, randomness and output.
const TARGETS: [&str; 2] = ["wasm32-wasip1", "wasm32-unknown-unknown"];
const GET_RUST: &str = "install Rust with rustup, from https://rustup.rs";

/// Compiles the project in `dir`, which must be a canonical path, and returns the path of the `.wasm`. That path is
/// `scratch`, except for Rust, where cargo chooses it. Returns `None` if the compiler failed and printed its errors.
pub(super) fn compile(language: Language, dir: &Path, scratch: &Path) -> anyhow::Result<Option<PathBuf>> {
    match language {
        Language::Rust => cargo(dir),
        Language::Go => Ok(go(dir, scratch)?.then(|| scratch.to_owned())),
        Language::Python => Ok(python(dir, scratch)?.then(|| scratch.to_owned())),
        Language::Js => Ok(js(dir, scratch)?.then(|| scratch.to_owned())),
    }
}

fn go(dir: &Path, output: &Path) -> anyhow::Result<bool> {
    let mut go = Command::new("go");
    go.envs([("GOOS", "wasip1"), ("GOARCH", "wasm"), ("CGO_ENABLED", "0")]);
    // Without paths and version control's state, the same source gives the same digest anywhere.
    go.args(["build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-o"]).arg(output);
    let fix = "install Go 1.24 or later, from https://go.dev/dl";
    Ok(run(go.current_dir(dir).stdout(io::stderr()), fix)?.status.success())
}

fn python(dir: &Path, output: &Path) -> anyhow::Result<bool> {
    let own = dir.join(".venv/bin/componentize-py");
    let mut command = Command::new(if own.exists() { &own } else { Path::new("componentize-py") });
    command.args(["--quiet", "--wit-path", "wit", "--world", "plugin"]);
    command.args(["componentize", "pilotage_sdk.component", "--output"]).arg(output);
    // A backtrace of the compiler itself would bury the user's syntax error.
    command.env_remove("RUST_BACKTRACE");
    let venv = shell_quote(&dir.join(".venv"));
    let fix = format!("install it with: python3 -m venv {venv} && {venv}/bin/pip install 'componentize-py==0.25.*'");
    Ok(run(command.current_dir(dir).stdout(io::stderr()), &fix)?.status.success())
}

fn js(dir: &Path, output: &Path) -> anyhow::Result<bool> {
    /// The exit code of `build.js` when it cannot find componentize-js.
    const NOT_INSTALLED: i32 = 127;

    let mut node = Command::new("node");
    node.args(["--input-type=module", "--eval", include_str!("../../templates/js/build.js")]).arg(output);
    let fix = "install Node.js 20 or later, from https://nodejs.org";
    let status = run(node.current_dir(dir).stdout(io::stderr()), fix)?.status;
    ensure!(
        status.code() != Some(NOT_INSTALLED),
        "cannot find componentize-js; install it with: npm install --prefix {}",
        shell_quote(dir)
    );
    Ok(status.success())
}

fn cargo(dir: &Path) -> anyhow::Result<Option<PathBuf>> {
    let target = installed_target(dir)?;
    let mut cargo = Command::new("cargo");
    cargo.current_dir(dir).args(["build", "--release", "--lib", "--target", target]);
    let output = run(cargo.arg("--message-format=json-render-diagnostics"), GET_RUST)?;
    if !output.status.success() {
        if target != TARGETS[0] && fs::read_to_string(dir.join("Cargo.lock")).is_ok_and(|it| it.contains("getrandom")) {
            eprint(format_args!("random numbers need WASI; install it with: rustup target add {}", TARGETS[0]));
        }
        return Ok(None);
    }
    // Cargo's settings can move the target folder, so only cargo knows where the file is.
    let manifest = dir.join("Cargo.toml");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map_while(Result::ok);
    let own = messages.filter(|message| message["manifest_path"].as_str().map(Path::new) == Some(&manifest));
    let mut files = own.flat_map(|message| Vec::<PathBuf>::deserialize(&message["filenames"]).unwrap_or_default());
    match files.find(|file| file.extension().is_some_and(|extension| extension == "wasm")) {
        Some(file) => Ok(Some(file)),
        None => bail!(
            "{} makes no .wasm; it must be a package with crate-type = [\"cdylib\"] under [lib]",
            manifest.display()
        ),
    }
}

/// Finds a target that is installed. Cargo would bury the lack of one among dozens of errors in dependencies.
fn installed_target(dir: &Path) -> anyhow::Result<&'static str> {
    let chosen = ["RUSTC", "CARGO_BUILD_RUSTC"].into_iter().find_map(std::env::var_os);
    let rustc = chosen.unwrap_or_else(|| OsString::from("rustc"));
    for target in TARGETS {
        // Run in the project's folder, because rustup picks the toolchain by folder.
        let mut command = Command::new(&rustc);
        let output = run(command.current_dir(dir).args(["--print", "target-libdir", "--target", target]), GET_RUST)?;
        ensure!(output.status.success(), "rustc does not run; its message is above");
        if Path::new(String::from_utf8_lossy(&output.stdout).trim_end()).is_dir() {
            return Ok(target);
        }
    }
    bail!(
        "Rust's target {0} is not installed; install it with: rustup target add {0}\n\
         Without rustup, install your distribution's package for that target, or set RUSTC to a compiler that has it",
        TARGETS[0]
    )
}

/// Runs a program, passing its stderr through to the user. `fix` says how to install the program if it is missing.
fn run(command: &mut Command, fix: &str) -> anyhow::Result<Output> {
    let result = command.stderr(Stdio::inherit()).output();
    let program = command.get_program().display();
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => bail!("cannot find {program}; {fix}"),
        result => result.with_context(|| format!("cannot run {program}")),
    }
}
