//! Each bound on a call, with a guest that exceeds it.

use std::sync::Barrier;
use std::time::Duration;

use pilotage_planner::evaluator::{Called, Failure, FailureKind, Hook, Placed};
use pilotage_planner::fleet::{Cluster, FleetView};
use pilotage_tests::bench;
use pilotage_tests::guests::{self, Caught, assemble, placement, placement_text};
use pilotage_tests::world::COMPILE_TIME;
use serde_json::json;

use crate::{assert_says, chosen, cluster, load, loader_with, place, refusal, view};

const READ_REGION: &str =
    "(call $read-column (global.get $labels) (i32.const 6) (global.get $region) (i32.const 6) (i32.const 0))";

fn fleet() -> FleetView {
    view([cluster("a", &[("region", "eu")]), cluster("b", &[])], &[])
}

fn run(body: &str) -> Called<Placed> {
    place(&*load(&placement(body)), &fleet(), json!({}))
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(called: Called<T>, kind: FailureKind, part: &str) {
    let failure = called.result.expect_err("the call fails");
    assert_eq!(failure.kind, kind, "{failure}");
    assert_says(failure, part);
}

#[test]
fn each_misbehaving_guest_is_stopped_the_same_way_every_time() {
    let loader = loader_with(|limits| limits.compile_time = COMPILE_TIME);
    let sound = loader.load(&placement(""), None).unwrap();
    for guest in guests::misbehaving() {
        assert!(guest.file.len() < 512 << 10, "{}", guest.name);
        if guest.caught == Caught::Loading {
            assert_says(refusal(&loader, &guest.file), guest.reason);
            continue;
        }
        let plugin = loader.load(&guest.file, None).unwrap();
        let [first, second] = [(); 2].map(|()| place(&*plugin, &fleet(), json!({})));
        assert_eq!(first.fuel, second.fuel, "{}", guest.name);
        if guest.caught == Caught::Planning {
            assert_eq!(chosen(&first.result.unwrap()), [999_999]);
            continue;
        }
        let failure = first.result.unwrap_err();
        assert_eq!(failure, second.result.unwrap_err());
        assert_eq!(failure.kind, if guest.name == "trap" { FailureKind::Error } else { FailureKind::Budget });
        assert!(!failure.message.contains("0x") && !failure.message.contains('\n'), "{failure}");
        assert_says(failure, guest.reason);
        assert!(place(&*sound, &fleet(), json!({})).result.is_ok());
    }
}

#[test]
fn a_failure_names_the_limit_its_value_and_its_flag() {
    let loader = loader_with(|limits| {
        (limits.fuel, limits.memory_bytes, limits.result_bytes) = (50_000, 1 << 20, 1000);
    });
    let run = |body: &str| place(&*loader.load(&placement(body), None).unwrap(), &fleet(), json!({}));
    let grow = |pages| run(&format!("(drop (memory.grow (i32.const {pages})))"));
    let fail = |bytes| run(&format!("(return (call $err (global.get $zeros) (i32.const {bytes})))"));

    assert_eq!(run("(loop (br 0))").fuel, 50_000);
    assert_fails(run("(loop (br 0))"), FailureKind::Budget, "limit of 50000 (--plugin-fuel)");
    assert!(grow(12).result.is_ok());
    assert_fails(grow(13), FailureKind::Budget, "limit of 1 MiB (--plugin-memory)");
    assert_fails(fail(1000), FailureKind::Error, r"\u{0}");
    assert_fails(fail(1001), FailureKind::Budget, "limit of 1000 bytes at once (--max-plugin-result-bytes)");
}

#[test]
fn the_deadline_stands_behind_the_fuel() {
    let loader = loader_with(|limits| (limits.fuel, limits.deadline) = (u64::MAX, Duration::from_millis(30)));
    for body in ["(loop (br 0))".to_owned(), format!("(loop {READ_REGION} (br 0))")] {
        let called = place(&*loader.load(&placement(&body), None).unwrap(), &fleet(), json!({}));
        assert_fails(called, FailureKind::Deadline, "deadline of 30ms (--plugin-deadline)");
    }
}

#[test]
fn every_host_call_burns_fuel() {
    let idle = run("").fuel;
    for call in [
        READ_REGION,
        "(call $log (i32.const 0) (i32.const 0))",
        "(call $label-keys (i32.const 0))",
        "(call $reject (i32.const 77) (i32.const 0) (i32.const 0))",
        "(call $read-value (i32.const 77) (global.get $labels) (i32.const 6) (i32.const 0) (i32.const 0) (i32.const 0))",
    ] {
        let called = run(call);
        assert!(called.result.is_ok() && called.fuel > idle + 1000, "{call}: {called:?}");
    }
}

#[test]
fn a_column_costs_by_the_fleets_size_whether_or_not_it_is_cached() {
    let plugin = load(&placement(READ_REGION));
    let large = FleetView::new(bench::fleet(1000), []);
    let [cold, warm] = [(); 2].map(|()| place(&*plugin, &large, json!({})).fuel);
    assert_eq!(cold, warm);
    assert!(cold > 10 * place(&*plugin, &fleet(), json!({})).fuel);
}

#[test]
fn a_column_that_cannot_fit_is_refused() {
    let loader = loader_with(|limits| limits.memory_bytes = 1 << 20);
    let fleet = view((0..9).map(|n| cluster(&n.to_string(), &[("region", &n.to_string().repeat(1 << 17))])), &[]);
    let called = place(&*loader.load(&placement(READ_REGION), None).unwrap(), &fleet, json!({}));
    assert_fails(called, FailureKind::Budget, "--plugin-memory");
}

#[test]
fn read_value_gives_one_cell_or_none() {
    let read = |cluster| {
        let called = run(&format!(
            "(call $read-value (i32.const {cluster}) (global.get $labels) (i32.const 6) (global.get $region) (i32.const 6) (i32.const 0))
             (if (i32.load8_u (i32.const 0)) (then (call $log (i32.load (i32.const 4)) (i32.load (i32.const 8)))))"
        ));
        called.result.map(|_| called.logs.concat())
    };
    assert_eq!([0, 1, -1].map(read), ["eu", "", ""].map(|text| Ok::<_, Failure>(text.to_owned())));
}

#[test]
fn a_misspelt_field_is_named() {
    let called = run(&READ_REGION.replacen("(i32.const 6)", "(i32.const 5)", 1));
    assert_fails(called, FailureKind::Error, r#"did you mean "labels"?"#);
}

#[test]
fn only_the_placement_hook_has_a_fleet() {
    let text = placement_text(READ_REGION)
        .replace("(param i32 i32) (result i32) (local $i i32)", "(result i32)")
        .replace(r#"(param "candidates" (list u32))"#, "")
        .replace("(list $choice)", "string")
        .replace(r#"(export "place" (func $place))"#, r#"(export "weigh" (func $place))"#)
        .replace("policy/placement", "policy/health");
    let plugin = load(&assemble(&text));
    assert_eq!([Hook::Placement, Hook::Health].map(|hook| plugin.exports(hook)), [false, true]);
    assert_fails(plugin.call(Hook::Health, "{}"), FailureKind::Error, "outside the placement hook");
    assert_fails(plugin.call(Hook::Certificate, "{}"), FailureKind::Error, "does not export the certificate hook");
    assert_fails(place(&*plugin, &fleet(), json!({})), FailureKind::Error, "does not export the placement hook");
    assert!(plugin.check_params("[1]").result.is_ok());
}

#[test]
fn logs_are_bounded_in_number_and_length_and_cannot_drive_a_terminal() {
    let called = run("(loop (call $log (global.get $zeros) (i32.const 5000))
        (br_if 0 (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 150))))");
    assert_eq!(called.logs.len(), 101);
    assert_eq!(called.logs[100], "dropped 50 more, past the limit of 100 lines (--max-plugin-log-lines)");
    assert!(called.logs.iter().all(|line| line.len() <= 1024 && !line.contains(char::is_control)));
}

#[test]
fn a_cluster_keeps_its_first_reason_cut_short() {
    let called = run("(call $reject (i32.const 1) (global.get $zeros) (i32.const 5000))
        (call $reject (i32.const 0) (global.get $region) (i32.const 6))
        (call $reject (i32.const 0) (global.get $labels) (i32.const 6))
        (call $reject (i32.const 2) (global.get $labels) (i32.const 6))");
    let [first, (1, long)] = &called.result.unwrap().rejections[..] else { panic!("one reason for each cluster") };
    assert_eq!(*first, (0, "region".to_owned()));
    assert!(long.len() <= 256 && long.ends_with('…'), "{long}");
}

#[test]
fn tables_and_handles_are_bounded() {
    let grow = "(loop (drop (table.grow $table (ref.null func) (i32.const 1000))) (br 0))";
    assert_fails(run(grow), FailureKind::Budget, "limit of 200000 elements");

    let text = placement_text("(loop (drop (call $new (i32.const 0))) (br 0))")
        .replace("(core module $main", "(type $r (resource (rep i32))) (core func $new (canon resource.new $r)) (core module $main (import \"host\" \"new\" (func $new (param i32) (result i32)))")
        .replace(r#"(export "log" (func $log))"#, r#"(export "log" (func $log)) (export "new" (func $new))"#);
    assert_fails(place(&*load(&assemble(&text)), &fleet(), json!({})), FailureKind::Budget, "10000 resource handles");
}

#[test]
fn all_memories_count_against_one_limit() {
    let text =
        placement_text("(drop (memory.grow (i32.const 600)))").replace("(table $table", "(memory 600) (table $table");
    assert_fails(place(&*load(&assemble(&text)), &fleet(), json!({})), FailureKind::Budget, "--plugin-memory");
}

#[test]
fn a_start_function_runs_in_a_call_and_within_its_limits() {
    let text = placement_text("").replace("(func $recurse", "(start $recurse) (func $recurse");
    assert_fails(place(&*load(&assemble(&text)), &fleet(), json!({})), FailureKind::Budget, "stack of 1 MiB");
}

#[test]
fn a_malformed_result_is_invalid() {
    for body in [
        "(return (i32.const -4))",
        "(return (call $result (i32.const 7) (i32.const 0) (i32.const 0)))",
        "(return (call $ok (i32.const -8) (i32.const 1)))",
        "(i32.store (i32.const 0) (i32.const -1)) (return (call $err (i32.const 0) (i32.const 4)))",
    ] {
        assert_fails(run(body), FailureKind::InvalidResult, "malformed value");
    }
}

#[test]
fn nan_has_one_bit_pattern() {
    let called =
        run("(f64.store offset=8 (global.get $zeros) (f64.div (f64.load (i32.const 0)) (f64.load (i32.const 0))))
        (return (call $ok (global.get $zeros) (i32.const 1)))");
    assert_eq!(called.result.unwrap().choices[0].score.to_bits(), 0x7ff8_0000_0000_0000);
}

#[test]
fn nothing_is_left_in_memory_for_the_next_call() {
    let plugin = load(&placement(
        "(drop (memory.grow (i32.const 64)))
         (loop (if (i32.load offset=131072 (local.get $i)) (then unreachable))
               (i32.store offset=131072 (local.get $i) (i32.const 1))
               (br_if 0 (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 4096))) (i32.const 4000000))))",
    ));
    for _ in 0..40 {
        place(&*plugin, &fleet(), json!({})).result.unwrap();
    }
}

#[test]
fn more_callers_than_the_pool_holds_wait_their_turn() {
    let loader = loader_with(|limits| (limits.fuel, limits.deadline) = (u64::MAX, Duration::from_millis(100)));
    let text = placement_text("(loop (br 0))").replace("(table $table", "(memory 1) (table $table");
    let plugin = loader.load(&assemble(&text), None).unwrap();
    let start = Barrier::new(48);
    std::thread::scope(|scope| {
        for _ in 0..48 {
            scope.spawn(|| {
                start.wait();
                let called = place(&*plugin, &view([Cluster::default()], &[]), json!({}));
                assert_fails(called, FailureKind::Deadline, "missed its deadline");
            });
        }
    });
}
