//! Rust plugins that use the standard library's clock, files and output, and common crates that do.

use pilotage_tests::world::{CommandOutput, command, run};

use crate::{TestDir, assert_ends, assert_says, use_wasm_compiler};

/// A project with these dependencies, whose hook runs `statements` before it places as the example does.
fn project(name: &str, dependencies: &str, statements: &str) -> TestDir {
    let dir = TestDir::empty();
    dir.start(name, "placement", "rust");
    dir.edit(&format!("{name}/Cargo.toml"), "[dependencies]", &format!("[dependencies]\n{dependencies}"));
    dir.edit(&format!("{name}/src/lib.rs"), "let mut choices", &format!("{statements} let mut choices"));
    dir.edit(&format!("{name}/deploy/policy.yaml"), "  params:", "  tick: 1h\n  params:");
    dir
}

fn plan(dir: &TestDir, name: &str, file: &str) -> CommandOutput {
    dir.pilotage_with_long_deadline(&format!(
        "plan -o json -f {name}/deploy -f {name}/tests/fleet.yaml --plugin {name}={file} --now 2030-01-01T00:00:00Z"
    ))
}

#[test]
#[ignore = "needs ./dev test --all"]
fn chrono_and_rand_work_with_both_versions_of_wasi() {
    let dir = project(
        "worldly",
        "chrono = \"0.4\"\nrand = \"0.9\"",
        r#"println!("at {} with no file: {}", chrono::Utc::now(), std::fs::read("/etc/passwd").is_err());
        println!("drew {}", rand::random::<u64>());"#,
    );
    let rustc = std::env::var_os("WASI_RUSTC").expect("`./dev test --all` provides the WASI targets");
    run(dir.command("plugin build worldly").env("RUSTC", &rustc), "").ok();

    let mut cargo = command("cargo");
    use_wasm_compiler(&mut cargo);
    cargo.env("RUSTC", &rustc).current_dir(dir.path("worldly"));
    run(cargo.args(["build", "--release", "--target", "wasm32-wasip2"]), "").ok();
    let component = concat!(env!("CARGO_MANIFEST_DIR"), "/../plugins/target/wasm32-wasip2/release/worldly.wasm");
    std::fs::copy(component, dir.path("component.wasm")).unwrap();

    let decisions = ["worldly/plugin.wasm", "component.wasm"].map(|file| {
        let [first, second] = [(); 2].map(|()| plan(&dir, "worldly", file));
        assert_ends(&first, 0, &["at 2030-01-01 00:00:00 UTC with no file: true", "drew ", &second.err]);
        first.json()["gateways"][0]["clusters"].take()
    });
    assert_says(&decisions[0].to_string(), "eu-1");
    assert_eq!(decisions[0], decisions[1]);
}

#[test]
#[ignore = "needs ./dev test --all"]
fn chrono_loads_without_wasi_too() {
    let statements = r#"let now: chrono::DateTime<chrono::Utc> = input.now().unwrap_or_default().parse()?;
        pilotage_sdk::log(&format!("it is {}", now.format("%A")));
        if input.params.regions.is_empty() { pilotage_sdk::log(&chrono::Utc::now().to_string()); }"#;
    let dir = project("dated", "chrono = \"0.4\"", statements);
    let mut cargo = command("cargo");
    use_wasm_compiler(&mut cargo);
    run(cargo.current_dir(dir.path("dated")).args(["build", "--release", "--target", "wasm32-unknown-unknown"]), "")
        .ok();
    let module = concat!(env!("CARGO_MANIFEST_DIR"), "/../plugins/target/wasm32-unknown-unknown/release/dated.wasm");
    std::fs::copy(module, dir.path("dated.wasm")).unwrap();
    assert_ends(&plan(&dir, "dated", "dated.wasm"), 0, &["it is Tuesday"]);

    dir.edit("dated/deploy/policy.yaml", "[eu, us]", "[]");
    let failed = plan(&dir, "dated", "dated.wasm");
    assert_ends(&failed, 1, &["at the missing import __wbindgen"]);
    assert_says(&failed.out, "which plugins do not have; build it for wasm32-wasip1");
}
