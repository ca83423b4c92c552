//! The compiler's child process.

use pilotage_tests::guests::{assemble, placement_text};

use crate::{assert_says, loader_with, refusal};

#[test]
fn a_compilation_is_bounded_in_memory() {
    let huge = assemble(&placement_text(&"(loop (call $recurse) (br_if 0 (local.get $length)))".repeat(5_000)));
    let error = refusal(&loader_with(|limits| limits.compile_memory_bytes = 16 << 20), &huge);
    assert_says(error, "limit of 16 MiB of memory (--plugin-compile-memory)");
}

/// These tests watch processes through `/proc`.
#[cfg(target_os = "linux")]
mod process {
    use std::fs;
    use std::path::Path;
    use std::process::{Child, Command, Stdio};
    use std::time::{Duration, Instant};

    use pilotage_tests::guests::{loader, placement, slow_to_compile};
    use rustix::process::{Pid, Signal, kill_process};

    use crate::loader_with;

    const AS_PARENT: &str = "PILOTAGE_TEST_AS_PARENT";

    /// Runs one test of this module as a process of its own, in which [`AS_PARENT`] is set.
    fn start_parent(binary: &Path, test: &str) -> Child {
        let mut command = Command::new(binary);
        command.args(["--exact", &format!("compiler::process::{test}")]).env(AS_PARENT, "1").stdout(Stdio::piped());
        command.spawn().expect("the test binary starts")
    }

    fn this_binary() -> std::path::PathBuf {
        std::env::current_exe().expect("the test binary has a path")
    }

    fn assert_passes(parent: Child) {
        let output = parent.wait_with_output().expect("the parent can be waited for");
        crate::assert_says(String::from_utf8_lossy(&output.stdout), "ok. 1 passed");
    }

    fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            if let Some(found) = check() {
                return found;
            }
            assert!(started.elapsed() < Duration::from_secs(45), "timed out waiting for {what}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// The fields of `/proc/PID/stat` that follow the process's name. The first is the state.
    fn stat(pid: u32) -> Option<Vec<String>> {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        Some(stat.rsplit_once(") ")?.1.split(' ').map(str::to_owned).collect())
    }

    /// Waits for the compiler that `parent` has started to limit its memory and lower its priority, and returns its id.
    fn compiler_of(parent: u32) -> u32 {
        wait_for("the compiler to start", || {
            let mut pids =
                fs::read_dir("/proc").ok()?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
            pids.find(|pid| {
                let capped =
                    fs::read_to_string(format!("/proc/{pid}/oom_score_adj")).is_ok_and(|score| score == "1000\n");
                capped
                    && stat(*pid).is_some_and(|stat| {
                        stat[1] == parent.to_string() && stat[16].parse().is_ok_and(|nice: i32| nice >= 10)
                    })
            })
        })
    }

    #[test]
    fn the_compiler_has_no_environment_and_dies_with_its_parent() {
        if std::env::var_os(AS_PARENT).is_some() {
            return drop(loader().load(&slow_to_compile(), None));
        }
        let mut parent = start_parent(&this_binary(), "the_compiler_has_no_environment_and_dies_with_its_parent");
        let compiler = compiler_of(parent.id());
        let environment = fs::read(format!("/proc/{compiler}/environ"));
        parent.kill().unwrap();
        parent.wait().unwrap();
        assert_eq!(environment.unwrap(), b"");
        wait_for("the compiler to end", || stat(compiler).is_none_or(|stat| stat[0] == "Z").then_some(()));
    }

    #[test]
    fn a_slow_compilation_delays_no_other_and_being_killed_is_transient() {
        if std::env::var_os(AS_PARENT).is_none() {
            let test = "a_slow_compilation_delays_no_other_and_being_killed_is_transient";
            return assert_passes(start_parent(&this_binary(), test));
        }
        let slow = std::thread::spawn(|| loader().load(&slow_to_compile(), None).err());
        let compiler = compiler_of(std::process::id());
        assert!(loader().load(&placement(""), None).is_ok());
        assert!(!slow.is_finished());

        kill_process(Pid::from_raw(compiler as i32).unwrap(), Signal::KILL).unwrap();
        let error = slow.join().unwrap().unwrap();
        assert!(error.is_transient(), "{error}");
    }

    #[test]
    fn compiling_works_after_the_binary_is_replaced() {
        if std::env::var_os(AS_PARENT).is_none() {
            let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
            let link = folder.path().join("binary");
            fs::hard_link(this_binary(), &link).unwrap();
            return assert_passes(start_parent(&link, "compiling_works_after_the_binary_is_replaced"));
        }
        let link = this_binary();
        assert!(link.ends_with("binary"));
        fs::remove_file(&link).unwrap();
        fs::write(&link, "a newer release").unwrap();
        assert!(loader_with(|_| {}).load(&placement(""), None).is_ok());
    }
}
