//! Plugins for the tests: those built from `plugins/`, and misbehaving ones written here.

use std::io::Write;
use std::sync::LazyLock;
use std::time::Duration;

use pilotage_engine::wasm::{Limits, Loader, run_compiler_if_asked};

use crate::world::{command, run};

/// The SDK plugin with the logic of [`FILTER`](crate::bench::FILTER), for [`built`].
pub const FILTER_PLUGIN: &str = "filter";

/// The engine compiles a plugin by starting its own executable again, and expects `main` to notice that. The test
/// harness owns `main`, so every binary that links this crate runs the check before `main`.
// SAFETY: The section holds pointers to C functions, and this is one. The standard library is usable when the function
// runs, and already has the process's arguments.
#[allow(unsafe_code)]
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = {
    extern "C" fn hook() {
        run_compiler_if_asked();
    }
    hook
};

/// The default limits, but with a deadline that a loaded machine does not reach.
pub fn limits() -> Limits {
    Limits { deadline: Duration::from_secs(120), ..Limits::default() }
}

/// A loader with [`limits`] that the whole test binary shares.
pub fn loader() -> &'static Loader {
    static LOADER: LazyLock<Loader> = LazyLock::new(|| Loader::new(limits(), None).expect("the engine starts"));
    &LOADER
}

/// The `.wasm` of a package in `plugins/`, such as `cheapest` or `set-class`. The first call builds the plugins, if
/// their sources have changed.
pub fn built(name: &str) -> Vec<u8> {
    let path = crate::artifacts::plugins().join(format!("{}.wasm", name.replace('-', "_")));
    std::fs::read(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()))
}

/// The `.wasm` of a folder in `plugins/go/examples`, which this builds.
pub fn built_in_go(name: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().expect("a file can be made");
    let mut go = std::process::Command::new("go");
    go.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../plugins/go/examples"))
        .envs([("GOOS", "wasip1"), ("GOARCH", "wasm")]);
    go.args(["build", "-buildmode=c-shared", "-o"]).arg(file.path()).arg(format!("./{name}"));
    assert!(go.status().expect("`./dev` provides go").success(), "{name} does not build");
    std::fs::read(file.path()).expect("go has written the file")
}

/// The `.wasm` of a new placement project in this language, whose `file` has been replaced by `source`.
pub fn built_from(language: &str, file: &str, source: &str) -> Vec<u8> {
    let dir = tempfile::tempdir().expect("a folder can be made");
    let pilotage = |args: &[&str]| run(command(crate::fixtures::pilotage()).current_dir(&dir).args(args), "").ok();
    pilotage(&["plugin", "new", "rule", "--hook", "placement", "--lang", language]);
    std::fs::write(dir.path().join("rule").join(file), source).expect("the folder is writable");
    pilotage(&["plugin", "build", "rule"]);
    std::fs::read(dir.path().join("rule/plugin.wasm")).expect("the build has written the file")
}

/// `bytes`, gzipped.
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("a Vec takes every write")
}

/// A placement plugin that misbehaves, so that a gateway that uses it must be held.
pub struct Misbehaving {
    /// A name that is valid for a Kubernetes object.
    pub name: &'static str,
    /// The plugin, plain or gzipped. It is small enough for a ConfigMap.
    pub file: Vec<u8>,
    /// The step at which the host stops the plugin.
    pub caught: Caught,
    /// Part of the message that the host gives, with [`COMPILE_TIME`](crate::world::COMPILE_TIME) and otherwise the default limits.
    pub reason: &'static str,
}

/// Where a misbehaving plugin is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caught {
    /// The plugin does not load.
    Loading,
    /// The call fails.
    Calling,
    /// The call succeeds, and the planner refuses the result.
    Planning,
}

/// One guest for each way to misbehave.
pub fn misbehaving() -> Vec<Misbehaving> {
    use Caught::{Calling, Loading, Planning};

    let guest = |name, caught, reason, file| Misbehaving { name, file, caught, reason };
    let calling = |name, reason, body| guest(name, Calling, reason, placement(body));
    vec![
        calling("loop", "--plugin-fuel", "(loop (br 0))"),
        calling(
            "loop-on-host-call",
            "--plugin-fuel",
            "(loop (call $read-column (global.get $labels) (i32.const 6) (global.get $region) (i32.const 6) (i32.const 0))
                   (br 0))",
        ),
        calling("grow", "--plugin-memory", "(loop (drop (memory.grow (i32.const 16))) (br 0))"),
        calling("recurse", "overflowed its stack", "(call $recurse)"),
        calling("trap", "trapped: wasm `unreachable`", "unreachable"),
        calling(
            "too-many-choices",
            "--max-plugin-result-bytes",
            "(drop (memory.grow (i32.const 400))) (return (call $ok (global.get $zeros) (i32.const 1000000)))",
        ),
        calling(
            "too-long-an-error",
            "--max-plugin-result-bytes",
            "(drop (memory.grow (i32.const 400))) (return (call $err (global.get $zeros) (i32.const 20000000)))",
        ),
        // The plugin passes the same 3 MB of memory as the reason for one cluster after another.
        calling(
            "aliased-reasons",
            "--plugin-fuel",
            "(drop (memory.grow (i32.const 64)))
             (loop (call $reject (local.get $i) (global.get $zeros) (i32.const 3000000))
                   (local.set $i (i32.add (local.get $i) (i32.const 1)))
                   (br 0))",
        ),
        guest("aliased-result", Loading, "does not match the contract", aliased_result()),
        guest(
            "no-candidate",
            Planning,
            "candidate",
            placement(
                "(i32.store (global.get $zeros) (i32.const 999999)) (return (call $ok (global.get $zeros) (i32.const 1)))",
            ),
        ),
        guest("slow-to-compile", Loading, "--plugin-compile-time", gzip(&slow_to_compile())),
    ]
}

/// A component whose `place` runs these instructions, and then chooses nothing.
pub fn placement(body: &str) -> Vec<u8> {
    assemble(&placement_text(body))
}

/// WebAssembly text as a binary.
pub fn assemble(text: &str) -> Vec<u8> {
    wat::parse_str(text).unwrap_or_else(|error| panic!("a guest does not assemble: {error}"))
}

/// The text of [`placement`], for tests that change more than the body.
pub fn placement_text(body: &str) -> String {
    format!(
        r#"(component
  (import "pilotage:policy/host@0.1.0" (instance $host (export "log" (func (param "message" string)))))
  (import "pilotage:policy/fleet@0.1.0" (instance $fleet
    (type $record (record (field "values" (list string)) (field "codes" (list u32))))
    (export "column" (type $column (eq $record)))
    (export "read-column" (func (param "field" string) (param "key" string) (result $column)))
    (export "read-value" (func (param "cluster" u32) (param "field" string) (param "key" string) (result (option string))))
    (export "label-keys" (func (result (list string))))
    (export "reject" (func (param "cluster" u32) (param "reason" string)))))

  ;; Every allocation gets the same place, so a loop never runs out of memory.
  (core module $heap
    (memory (export "memory") 4)
    (func (export "realloc") (param i32 i32 i32 i32) (result i32) (i32.const 1024)))
  (core instance $heap (instantiate $heap))
  (alias core export $heap "memory" (core memory $memory))
  (alias core export $heap "realloc" (core func $realloc))
  (core func $log (canon lower (func $host "log") (memory $memory)))
  (core func $read-column (canon lower (func $fleet "read-column") (memory $memory) (realloc $realloc)))
  (core func $read-value (canon lower (func $fleet "read-value") (memory $memory) (realloc $realloc)))
  (core func $label-keys (canon lower (func $fleet "label-keys") (memory $memory) (realloc $realloc)))
  (core func $reject (canon lower (func $fleet "reject") (memory $memory)))

  (core module $main
    (import "heap" "memory" (memory 1))
    (import "host" "log" (func $log (param i32 i32)))
    (import "host" "read-column" (func $read-column (param i32 i32 i32 i32 i32)))
    (import "host" "read-value" (func $read-value (param i32 i32 i32 i32 i32 i32)))
    (import "host" "label-keys" (func $label-keys (param i32)))
    (import "host" "reject" (func $reject (param i32 i32 i32)))
    (table $table 1 funcref)
    (global $labels i32 (i32.const 100))
    (global $region i32 (i32.const 106))
    (global $zeros i32 (i32.const 131072))
    (data (i32.const 100) "labelsregion")
    (func $recurse (call $recurse))
    (func $result (param i32 i32 i32) (result i32)
      (i32.store (i32.const 16) (local.get 0))
      (i32.store (i32.const 20) (local.get 1))
      (i32.store (i32.const 24) (local.get 2))
      (i32.const 16))
    (func $ok (param i32 i32) (result i32) (call $result (i32.const 0) (local.get 0) (local.get 1)))
    (func $err (param i32 i32) (result i32) (call $result (i32.const 1) (local.get 0) (local.get 1)))
    (func (export "place") (param $input i32) (param $length i32) (param i32 i32) (result i32) (local $i i32)
      {body}
      (call $ok (global.get $zeros) (i32.const 0))))
  (core instance $main (instantiate $main
    (with "heap" (instance $heap))
    (with "host" (instance
      (export "log" (func $log))
      (export "read-column" (func $read-column))
      (export "read-value" (func $read-value))
      (export "label-keys" (func $label-keys))
      (export "reject" (func $reject))))))

  (type $choice (record (field "cluster" u32) (field "score" f64) (field "weight" (option u8))))
  (func $place (param "input" string) (param "candidates" (list u32)) (result (result (list $choice) (error string)))
    (canon lift (core func $main "place") (memory $memory) (realloc $realloc)))
  (instance $placement (export "choice" (type $choice)) (export "place" (func $place)))
  (export "pilotage:policy/placement@0.1.0" (instance $placement)))"#
    )
}

/// A plugin that returns one string of 128 KiB, 10,000 times over. It must fail to load, because no result in the
/// contract is a list of strings.
fn aliased_result() -> Vec<u8> {
    let body = "(loop
        (i64.store offset=131072 (local.get $i) (i64.const 0x0002000000000000))
        (br_if 0 (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 8))) (i32.const 80000))))
      (return (call $ok (global.get $zeros) (i32.const 10000)))";
    assemble(&placement_text(body).replace("(list $choice)", "(list string)"))
}

/// A valid plugin that takes minutes to compile, but little memory. It has many functions, each a deep nest of loops.
pub fn slow_to_compile() -> Vec<u8> {
    const FUNCTIONS: usize = 2_000;
    const DEPTH: usize = 400;

    let leb128 = |n: usize| (0..5).map(move |i| (n >> (7 * i)) as u8 & 0x7f | if i < 4 { 0x80 } else { 0 });
    let sized = |bytes: Vec<u8>| leb128(bytes.len()).chain(bytes).collect::<Vec<u8>>();
    let section = |id: u8, bytes| [vec![id], sized(bytes)].concat();
    let repeated = |item: &[u8]| [leb128(FUNCTIONS).collect(), item.repeat(FUNCTIONS)].concat();

    // No locals; `loop` ...; `local.get 0`, `br_if 0`, `end` ...; `end`.
    let body = [vec![0], [0x03, 0x40].repeat(DEPTH), [0x20, 0, 0x0d, 0, 0x0b].repeat(DEPTH), vec![0x0b]].concat();
    let one_type_taking_i32 = section(1, vec![1, 0x60, 1, 0x7f, 0]);
    let (functions, code) = (section(3, repeated(&[0])), section(10, repeated(&sized(body))));
    let module = [b"\0asm\x01\0\0\0".to_vec(), one_type_taking_i32, functions, code].concat();
    [placement(""), section(1, module)].concat()
}
