//! The files of a new plugin project. Most templates are symbolic links into `plugins/`, so every project starts as a
//! tested example.

use clap::ValueEnum;
use pilotage_planner::evaluator::Hook;

use super::project::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum HookChoice {
    /// Which clusters get a gateway
    Placement,
    /// The form in which one cluster gets an object
    Transform,
    /// Which certificate serves a listener
    Certificate,
    /// The share of a host's traffic that each endpoint gets
    Health,
}

/// This conversion makes a new hook of the planner fail to compile until it has an example project.
impl From<Hook> for HookChoice {
    fn from(hook: Hook) -> Self {
        match hook {
            Hook::Placement => Self::Placement,
            Hook::Transform => Self::Transform,
            Hook::Certificate => Self::Certificate,
            Hook::Health => Self::Health,
        }
    }
}

macro_rules! template {
    ($($part:literal),+) => {
        include_str!(concat!("../../templates/", $($part),+))
    };
}

/// The parts of a project that depend on its hook.
struct Example {
    hook: &'static str,
    kind: &'static str,
    /// The lines that are appended to the policy's spec.
    spec: &'static str,
    cases: &'static str,
    rust: &'static str,
    /// The source file and its unit test.
    go: [&'static str; 2],
    python: [&'static str; 2],
    js: [&'static str; 2],
}

macro_rules! example {
    ($hook:literal, $name:literal, $kind:literal, $spec:literal) => {
        Example {
            hook: $hook,
            kind: $kind,
            spec: $spec,
            cases: template!("cases/", $hook, ".yaml.tmpl"),
            rust: template!("rust/examples/", $name, ".rs"),
            go: [template!("go/examples/", $name, "/plugin.go"), template!("go/examples/", $name, "/plugin_test.go")],
            python: [
                template!("python/examples/", $name, "/plugin.py"),
                template!("python/examples/", $name, "/test_plugin.py"),
            ],
            js: [template!("js/examples/", $name, "/plugin.js"), template!("js/examples/", $name, "/plugin.test.js")],
        }
    };
}

impl HookChoice {
    fn example(self) -> Example {
        match self {
            Self::Placement => {
                example!("placement", "in-regions", "PlacementPolicy", "  params: {regions: [eu, us]}\n  count: 1\n")
            }
            Self::Transform => {
                example!("transform", "remap-ports", "TransformPolicy", "  params: {ports: {\"443\": 8443}}\n")
            }
            Self::Certificate => example!("certificate", "wildcards", "CertificatePolicy", ""),
            Self::Health => {
                example!("health", "panic-threshold", "DNSHealthCheck", "  params: {percent: 50}\n  path: /healthz\n")
            }
        }
    }
}

macro_rules! rust_sdk {
    ($($module:literal),+) => {
        [$((concat!("sdk/src/", $module, ".rs"), template!("rust/sdk/", $module, ".rs"))),+]
    };
}

const RUST_SDK: [(&str, &str); 10] =
    rust_sdk!("abi", "arena", "certificate", "cluster", "columns", "health", "input", "lib", "placement", "transform");
macro_rules! go_sdk {
    ($($path:literal),+) => {
        [$((concat!("sdk/", $path), template!("go/sdk/", $path))),+]
    };
}

const GO_SDK: [(&str, &str); 13] = go_sdk!(
    "go.mod",
    "sdk.go",
    "internal/abi/call.go",
    "internal/abi/memory_wasip1.go",
    "placement/placement.go",
    "placement/fleet.go",
    "placement/host_wasip1.go",
    "transform/transform.go",
    "transform/host_wasip1.go",
    "certificate/certificate.go",
    "certificate/host_wasip1.go",
    "health/health.go",
    "health/host_wasip1.go"
);

const WIT: &str = template!("wit/policy.wit");

/// Returns the path and content of each file. `reference` is the OCI reference that the Plugin object points to.
pub(super) fn files(name: &str, hook: HookChoice, language: Language, reference: &str) -> Vec<(&'static str, String)> {
    let example = hook.example();
    let (source, unit_test, ignored) = match language {
        Language::Rust => ("src/lib.rs", "cargo test", "/target\n"),
        Language::Go => ("plugin.go", "go test", ""),
        Language::Python => ("plugin.py", "python3 -m unittest", "/.venv\n__pycache__\n"),
        Language::Js => ("plugin.js", "node --test", "/node_modules\n"),
    };
    let values = [
        ("{{name}}", name),
        ("{{hook}}", example.hook),
        ("{{kind}}", example.kind),
        ("{{source}}", source),
        ("{{unit-test}}", unit_test),
        ("{{reference}}", reference),
    ];
    let fill = |text: &str| values.iter().fold(text.to_owned(), |text, (mark, value)| text.replace(mark, value));

    let mut files = vec![
        (".gitignore", format!("/plugin.wasm\n{ignored}")),
        ("README.md", fill(template!("README.md.tmpl"))),
        ("deploy/plugin.yaml", fill(template!("plugin.yaml.tmpl"))),
        ("deploy/policy.yaml", fill(template!("policy.yaml.tmpl")) + example.spec),
        ("tests/fleet.yaml", template!("fleet.yaml").to_owned()),
        ("tests/plugin.test.yaml", fill(template!("test.yaml.tmpl")) + &fill(example.cases)),
    ];
    let wit_world = ("wit/world.wit", fill(template!("world.wit.tmpl")));
    let copied = match language {
        Language::Rust => {
            files.extend([("Cargo.toml", fill(template!("rust/Cargo.toml.tmpl"))), ("Cargo.lock", lock_file())]);
            let own = [
                (source, example.rust),
                ("sdk/Cargo.toml", template!("rust/sdk.toml.tmpl")),
                ("sdk/wit/policy.wit", WIT),
            ];
            [&own[..], &RUST_SDK].concat()
        }
        Language::Go => {
            files.push(("go.mod", fill(template!("go.mod.tmpl"))));
            [&[(source, example.go[0]), ("plugin_test.go", example.go[1])][..], &GO_SDK].concat()
        }
        Language::Python => {
            files.push(wit_world);
            vec![
                (source, example.python[0]),
                ("test_plugin.py", example.python[1]),
                ("pilotage_sdk/__init__.py", template!("python/pilotage_sdk/__init__.py")),
                ("pilotage_sdk/component.py", template!("python/pilotage_sdk/component.py")),
                ("wit/policy.wit", WIT),
            ]
        }
        Language::Js => {
            files.extend([wit_world, ("package.json", fill(template!("package.json.tmpl")))]);
            vec![
                (source, example.js[0]),
                ("plugin.test.js", example.js[1]),
                ("sdk/index.js", template!("js/sdk/index.js")),
                ("sdk/component.js", template!("js/sdk/component.js")),
                ("wit/policy.wit", WIT),
            ]
        }
    };
    files.extend(copied.into_iter().map(|(path, text)| (path, text.to_owned())));
    files
}

/// Returns a Cargo.lock with the dependency versions that the SDK is tested with. Local packages are left out, and
/// cargo adds the project's own on its first run.
fn lock_file() -> String {
    let entries = template!("rust/Cargo.lock.tmpl").split_inclusive("\n\n");
    entries.filter(|entry| !entry.starts_with("[[package]]") || entry.contains("\nsource = ")).collect()
}
