//! Brings the `pilotage` binary and the compiled plugins up to date, so that no test runs stale code.
//!
//! Cargo builds a binary only for the tests of its own package, and the plugins are a workspace of their own. So a test
//! process asks for each build the first time that it needs the result. A suite that needs neither builds neither.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

/// The path of an up-to-date `pilotage`, in the profile that this test was built in.
pub(crate) fn pilotage() -> PathBuf {
    static BUILD: OnceLock<Result<(), String>> = OnceLock::new();
    let test = std::env::current_exe().expect("a test knows its own path");
    let [_, _, profile_folder, target_folder, ..] = test.ancestors().collect::<Vec<_>>()[..] else {
        panic!("{} is not in TARGET/PROFILE/deps", test.display());
    };
    let profile = if profile_folder.ends_with("debug") { Some("dev".as_ref()) } else { profile_folder.file_name() };
    // One package alone would have other features, and its dependencies would be built again.
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--workspace", "--bins", "--profile"]).args(profile).arg("--target-dir").arg(target_folder);
    build_once(&BUILD, cargo);
    profile_folder.join("pilotage")
}

/// The folder that has an up-to-date `.wasm` for each package in `plugins/`.
pub(crate) fn plugins() -> PathBuf {
    static BUILD: OnceLock<Result<(), String>> = OnceLock::new();
    build_once(&BUILD, Command::new(repository().join("scripts/build-plugins.sh")));
    repository().join("plugins/target/wasm32-unknown-unknown/release")
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("tests/ is in the repository")
}

/// Runs a build unless `result` has its result already. If the build failed, every caller panics with its output.
fn build_once(result: &OnceLock<Result<(), String>>, mut build: Command) {
    let result = result.get_or_init(|| {
        // Cargo describes the test's package in these variables. Some build scripts watch them, and would run again.
        for (name, _) in std::env::vars_os() {
            if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
                build.env_remove(name);
            }
        }
        let output = build.current_dir(repository()).output().map_err(|error| error.to_string())?;
        if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into_owned()) }
    });
    if let Err(error) = result {
        panic!("{} failed:\n{error}", build.get_program().display());
    }
}
