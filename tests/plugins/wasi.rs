//! Tries every function of WASI that the host links, from guests that are written in WebAssembly text.

use pilotage_planner::evaluator::{Called, FailureKind, Placed};
use pilotage_tests::guests::assemble;
use wit_component::{ComponentEncoder, StringEncoding, embed_component_metadata};
use wit_parser::Resolve;

use crate::{assert_says, load, view};

const NOW: f64 = 1_893_456_000.0;
/// Stands for a result that is neither zero nor different in a second call.
const DRAWN: f64 = f64::INFINITY;

/// One call: the import as `interface#function`, its signature, the instructions before it, those after it that leave
/// an i64, and that value. The text `hi\n` is at 8, a vector with it at 16, and 64 is for results.
type Row = (&'static str, &'static str, &'static str, &'static str, f64);

const RESULT: &str = "i64.extend_i32_u";
const OUT: &str = "i32.const 64";
const BYTE: &str = "(i64.load8_u (i32.const 64))";
const LENGTH: &str = "(i64.load32_u (i32.const 68))";
const WORD: &str = "(i64.load (i32.const 64))";
const ERRNO_AND_WORD: &str = "i64.extend_i32_u (i64.load (i32.const 64)) i64.add";
const NOTHING: &str = "i64.const 0";

#[rustfmt::skip]
const PREVIEW1: &[Row] = &[
    ("args_sizes_get", "ii>i", "i32.const 64 i32.const 68", ERRNO_AND_WORD, 0.0),
    ("args_get", "ii>i", "i32.const 64 i32.const 68", RESULT, 0.0),
    ("environ_sizes_get", "ii>i", "i32.const 64 i32.const 68", ERRNO_AND_WORD, 0.0),
    ("environ_get", "ii>i", "i32.const 64 i32.const 68", RESULT, 0.0),
    ("clock_res_get", "ii>i", "i32.const 0 i32.const 64", ERRNO_AND_WORD, 1.0),
    ("clock_time_get", "iIi>i", "i32.const 0 i64.const 0 i32.const 64", ERRNO_AND_WORD, NOW * 1e9),
    ("poll_oneoff", "iiii>i", "(i64.store (i32.const 536) (i64.const 1000)) i32.const 512 i32.const 128 i32.const 1 i32.const 64", "drop (i64.load32_u (i32.const 64))", 1.0),
    ("clock_time_get", "iIi>i", "i32.const 1 i64.const 0 i32.const 64", ERRNO_AND_WORD, 1001.0),
    ("random_get", "ii>i", "i32.const 64 i32.const 8", ERRNO_AND_WORD, DRAWN),
    ("sched_yield", ">i", "", RESULT, 0.0),
    ("fd_read", "iiii>i", "i32.const 0 i32.const 16 i32.const 1 i32.const 68", "drop (i64.load32_u (i32.const 68))", 0.0),
    ("fd_read", "iiii>i", "i32.const 3 i32.const 16 i32.const 1 i32.const 68", RESULT, 8.0),
    ("fd_write", "iiii>i", "i32.const 1 i32.const 16 i32.const 1 i32.const 68", "drop (i64.load32_u (i32.const 68))", 3.0),
    ("fd_write", "iiii>i", "i32.const 2 i32.const 16 i32.const 1 i32.const 68", RESULT, 0.0),
    ("fd_write", "iiii>i", "i32.const 3 i32.const 16 i32.const 1 i32.const 68", RESULT, 8.0),
    ("fd_fdstat_get", "ii>i", "i32.const 1 i32.const 64", ERRNO_AND_WORD, 2.0),
    ("fd_fdstat_get", "ii>i", "i32.const 3 i32.const 64", RESULT, 8.0),
    ("fd_prestat_get", "ii>i", "i32.const 3 i32.const 64", RESULT, 8.0),
    ("path_open", "iiiiiIIii>i", "i32.const 3 i32.const 0 i32.const 8 i32.const 2 i32.const 0 i64.const 2 i64.const 0 i32.const 0 i32.const 64", RESULT, 8.0),
    ("sock_accept", "iii>i", "i32.const 3 i32.const 0 i32.const 64", RESULT, 8.0),
];

/// Handles are numbered from 1 in the order in which these rows get them.
#[rustfmt::skip]
const PREVIEW2: &[Row] = &[
    ("cli/stdin#get-stdin", ">i", "", RESULT, 1.0),
    ("cli/stdout#get-stdout", ">i", "", RESULT, 2.0),
    ("cli/stderr#get-stderr", ">i", "", RESULT, 3.0),
    ("sockets/instance-network#instance-network", ">i", "", RESULT, 4.0),
    ("io/streams#[method]input-stream.subscribe", "i>i", "i32.const 1", RESULT, 5.0),
    ("io/streams#[method]output-stream.subscribe", "i>i", "i32.const 2", RESULT, 6.0),
    ("clocks/monotonic-clock#subscribe-duration", "I>i", "i64.const 1000", RESULT, 7.0),
    ("clocks/monotonic-clock#subscribe-instant", "I>i", "i64.const 1500", RESULT, 8.0),
    ("clocks/monotonic-clock#now", ">I", "", "", 1500.0),
    ("clocks/monotonic-clock#resolution", ">I", "", "", 1.0),
    ("clocks/wall-clock#now", "i>", OUT, WORD, NOW),
    ("clocks/wall-clock#resolution", "i>", OUT, WORD, 0.0),
    ("io/poll#[method]pollable.ready", "i>i", "i32.const 7", RESULT, 1.0),
    ("io/poll#[method]pollable.block", "i>", "i32.const 7", NOTHING, 0.0),
    ("io/poll#poll", "iii>", "(i32.store (i32.const 128) (i32.const 7)) i32.const 128 i32.const 1 i32.const 64", LENGTH, 1.0),
    ("cli/environment#get-environment", "i>", OUT, LENGTH, 0.0),
    ("cli/environment#get-arguments", "i>", OUT, LENGTH, 0.0),
    ("cli/environment#initial-cwd", "i>", OUT, BYTE, 0.0),
    ("cli/terminal-stdin#get-terminal-stdin", "i>", OUT, BYTE, 0.0),
    ("cli/terminal-stdout#get-terminal-stdout", "i>", OUT, BYTE, 0.0),
    ("cli/terminal-stderr#get-terminal-stderr", "i>", OUT, BYTE, 0.0),
    ("filesystem/preopens#get-directories", "i>", OUT, LENGTH, 0.0),
    ("sockets/tcp-create-socket#create-tcp-socket", "ii>", "i32.const 0 i32.const 64", BYTE, 1.0),
    ("sockets/udp-create-socket#create-udp-socket", "ii>", "i32.const 0 i32.const 64", BYTE, 1.0),
    ("sockets/ip-name-lookup#resolve-addresses", "iiii>", "i32.const 4 i32.const 8 i32.const 2 i32.const 64", BYTE, 1.0),
    ("io/streams#[method]input-stream.read", "iIi>", "i32.const 1 i64.const 9 i32.const 64", BYTE, 1.0),
    ("io/streams#[method]input-stream.blocking-read", "iIi>", "i32.const 1 i64.const 9 i32.const 64", BYTE, 1.0),
    ("io/streams#[method]output-stream.check-write", "ii>", "i32.const 2 i32.const 64", BYTE, 0.0),
    ("io/streams#[method]output-stream.write", "iiii>", "i32.const 2 i32.const 8 i32.const 3 i32.const 64", BYTE, 0.0),
    ("io/streams#[method]output-stream.blocking-write-and-flush", "iiii>", "i32.const 3 i32.const 8 i32.const 2 i32.const 64", BYTE, 0.0),
    ("io/streams#[method]output-stream.flush", "ii>", "i32.const 2 i32.const 64", BYTE, 0.0),
    ("io/streams#[method]output-stream.blocking-flush", "ii>", "i32.const 2 i32.const 64", BYTE, 0.0),
    ("random/random#get-random-u64", ">I", "", "", DRAWN),
    ("random/insecure#get-insecure-random-u64", ">I", "", "", DRAWN),
    ("random/insecure-seed#insecure-seed", "i>", OUT, WORD, DRAWN),
    ("random/random#get-random-bytes", "Ii>", "i64.const 8 i32.const 64", "(i64.load (i32.load (i32.const 64)))", DRAWN),
    ("random/insecure#get-insecure-random-bytes", "Ii>", "i64.const 8 i32.const 64", "(i64.load (i32.load (i32.const 64)))", DRAWN),
];

/// A core module that makes these calls, and returns a choice for each whose score is the row's value.
fn module(rows: &[Row]) -> Vec<u8> {
    let types = |letters: &str| letters.replace('i', " i32").replace('I', " i64");
    let (mut imports, mut body) = (String::new(), String::new());
    for (index, (import, signature, before, after, _)) in rows.iter().enumerate() {
        let first = rows.iter().position(|row| row.0 == *import).expect("the row is there");
        if first == index {
            let (from, name) = match import.split_once('#') {
                Some((interface, name)) => (format!("wasi:{interface}@0.2.3"), name),
                None => ("wasi_snapshot_preview1".to_owned(), *import),
            };
            let (params, results) = signature.split_once('>').expect("a signature has an arrow");
            imports += &format!(
                r#"(import "{from}" "{name}" (func $f{index} (param{}) (result{})))"#,
                types(params),
                types(results)
            );
        }
        body +=
            &format!("i32.const {} {before} call $f{first} {after} f64.convert_i64_u f64.store\n", 4104 + 24 * index);
    }
    assemble(&format!(
        r#"(module {imports}
          (memory (export "memory") 1)
          (data (i32.const 8) "hi\n") (data (i32.const 16) "\08\00\00\00\03")
          (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) (i32.const 1024))
          (func $decide (export "pilotage:policy/placement@0.1.0#place") (param i32 i32 i32 i32) (result i32)
            {body}
            (i32.store (i32.const 36) (i32.const 4096)) (i32.store (i32.const 40) (i32.const {})) (i32.const 32)))"#,
        rows.len()
    ))
}

fn component(rows: &[Row]) -> Vec<u8> {
    let (mut module, mut resolve) = (module(rows), Resolve::new());
    resolve.push_str("policy.wit", include_str!("../../plugins/wit/policy.wit")).expect("the contract parses");
    let package = resolve.push_str("wasi.wit", include_str!("wasi.wit")).expect("the WIT parses");
    let world = resolve.select_world(&[package], None).expect("it has one world");
    embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8).expect("the world can be encoded");
    ComponentEncoder::default().module(&module).and_then(|mut it| it.encode()).expect("the module fits the world")
}

fn call(file: &[u8]) -> Called<Placed> {
    load(file).place(
        r#"{"params": {"now": "1999-01-01T00:00:00Z"}, "now": "2030-01-01T00:00:00Z"}"#,
        &view([], &[]),
        &[],
    )
}

#[test]
fn no_function_reaches_a_file_a_socket_the_environment_the_clock_or_randomness() {
    for (rows, file) in [(PREVIEW1, module(PREVIEW1)), (PREVIEW2, component(PREVIEW2))] {
        let [first, second] = [(); 2].map(|()| call(&file));
        assert_eq!((first.fuel, &first.logs), (second.fuel, &vec!["hi".to_owned(); 2]));
        let [first, second] = [first, second].map(|called| called.result.unwrap().choices);
        assert_eq!((first.len(), &first), (rows.len(), &second));
        for ((import, .., expected), choice) in rows.iter().zip(first) {
            assert!(
                choice.score == *expected || (*expected == DRAWN && choice.score > 1e9),
                "{import}: {}",
                choice.score
            );
        }
    }
}

#[test]
fn a_guest_that_exits_sleeps_or_calls_what_is_not_there_fails_with_that_reason() {
    use FailureKind::{Budget, Error};
    let sleep = "(i64.store (i32.const 536) (i64.const -1)) i32.const 512 i32.const 128 i32.const 1 i32.const 64";
    for (import, signature, before, after, kind, reason) in [
        ("proc_exit", "i>", "i32.const 3", NOTHING, Error, "exited with the code 3"),
        ("poll_oneoff", "iiii>i", sleep, RESULT, Budget, "slept until its fuel"),
        ("cli/exit#exit", "i>", "i32.const 1", NOTHING, Error, "exited with the code 1"),
        ("clocks/monotonic-clock#subscribe-duration", "I>i", "i64.const -1", RESULT, Budget, "slept until its fuel"),
        ("random/random#get-random-bytes", "Ii>", "i64.const -1 i32.const 64", NOTHING, Budget, "--plugin-memory"),
        ("http/outgoing-handler#handle", ">", "", NOTHING, Error, "called wasi:http/outgoing-handler@0.2.3#handle"),
    ] {
        let rows = [(import, signature, before, after, 0.0)];
        let called = call(&if import.contains('#') { component(&rows) } else { module(&rows) });
        let failure = called.result.unwrap_err();
        assert_eq!(failure.kind, kind, "{failure}");
        assert_says(failure, reason);
        assert_eq!(called.logs.last().map(String::as_str), Some("at decide"));
    }
}

/// A module with this initialiser. Its hook counts its calls at 200, runs `hook`, and returns as the score of one choice
/// the number at 200 plus the wall clock's seconds.
fn reactor(initialiser: &str, hook: &str) -> Vec<u8> {
    assemble(&format!(
        r#"(module
        (import "wasi_snapshot_preview1" "clock_time_get" (func $clock (param i32 i64 i32) (result i32)))
        (import "a \"library\"" "unused.function" (func $missing (param f64) (result i64)))
        (memory (export "memory") 1)
        (global $count (mut i64) (i64.const 0))
        (func $seconds (result i64)
          (drop (call $clock (i32.const 0) (i64.const 0) (i32.const 64)))
          (i64.div_u (i64.load (i32.const 64)) (i64.const 1000000000)))
        (func $start (export "_initialize") {initialiser})
        (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) (i32.const 1024))
        (func (export "pilotage:policy/placement@0.1.0#place") (param i32 i32 i32 i32) (result i32)
          (i64.store (i32.const 200) (i64.add (i64.load (i32.const 200)) (i64.const 1)))
          {hook}
          (f64.store (i32.const 4104)
            (f64.convert_i64_u (i64.add (i64.add (i64.load (i32.const 200)) (global.get $count)) (call $seconds))))
          (i32.store (i32.const 36) (i32.const 4096)) (i32.store (i32.const 40) (i32.const 1)) (i32.const 32)))"#
    ))
}

const COUNT_TO_A_MILLION: &str = "(loop (global.set $count (i64.add (global.get $count) (i64.const 1)))
    (br_if 0 (i64.lt_u (global.get $count) (i64.const 1000000))))";

#[test]
fn the_initialisation_runs_once_and_every_call_starts_from_its_state() {
    let initialiser =
        format!("{COUNT_TO_A_MILLION} (i64.store (i32.const 200) (i64.add (call $seconds) (i64.const 6)))");
    let plugin = load(&reactor(&initialiser, ""));
    for _ in 0..2 {
        let called = plugin.place(r#"{"now": "2030-01-01T00:00:00Z"}"#, &view([], &[]), &[]);
        assert_eq!(called.result.unwrap().choices[0].score, NOW + 1_000_007.0);
        assert!(called.fuel < 10_000, "{}", called.fuel);
    }
}

#[test]
fn an_initialisation_that_cannot_be_kept_runs_in_every_call() {
    let fill = "(drop (memory.grow (i32.const 64))) (memory.fill (i32.const 65536) (i32.const 1) (i32.const 4000000))";
    let called = call(&reactor(&format!("{COUNT_TO_A_MILLION} {fill}"), ""));
    assert_eq!(called.result.unwrap().choices[0].score, NOW + 1_000_001.0);
    assert!(called.fuel > 1_000_000, "{}", called.fuel);

    for (initialiser, reason) in [("unreachable", "trapped"), ("(loop (br 0))", "ran out of fuel")] {
        let called = call(&reactor(initialiser, ""));
        assert_says(called.result.unwrap_err(), reason);
        assert_eq!(called.logs[0], "at start");
    }
}

#[test]
fn a_core_modules_unknown_import_fails_only_the_call_that_uses_it() {
    let called = call(&reactor("", "(drop (call $missing (f64.const 0)))"));
    assert_says(called.result.unwrap_err(), "called a \"library\"#unused.function, which plugins do not have");
}

#[test]
fn a_flood_of_output_costs_fuel_and_keeps_little() {
    let flood = "(i32.store (i32.const 20) (i32.const 60000))
        (loop (drop (call $f0 (i32.const 1) (i32.const 16) (i32.const 1) (i32.const 68))) (br 0)) unreachable";
    let called = call(&module(&[("fd_write", "iiii>i", flood, RESULT, 0.0)]));
    assert_says(called.result.unwrap_err(), "ran out of fuel");
    assert!(called.logs.len() < 110 && called.logs.iter().all(|line| line.len() <= 1024), "{}", called.logs.len());
}
