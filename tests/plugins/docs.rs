//! Checks that the manual's code comes from examples that are built, and that its limits are the defaults.

use pilotage_engine::wasm::Limits;

const GUIDE: &str = include_str!("../../docs/plugins.md");
const LIMITS: &str = include_str!("../../docs/limits.md");
const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

#[test]
fn the_guides_code_is_from_the_sources() {
    let sources = [
        include_str!("../../plugins/examples/in-regions/src/lib.rs"),
        include_str!("../../plugins/examples/remap-ports/src/lib.rs"),
        include_str!("../../plugins/go/examples/in-regions/plugin.go"),
        include_str!("../../plugins/python/examples/in-regions/plugin.py"),
        include_str!("../../plugins/js/examples/in-regions/plugin.js"),
    ];
    let blocks = [GUIDE, TUTORIAL].into_iter().flat_map(|page| page.split("```").filter_map(|it| it.split_once('\n')));
    let is_code = |language| ["rust", "go", "python", "js"].contains(&language);
    let blocks: Vec<_> = blocks.filter_map(|(language, block)| is_code(language).then_some(block)).collect();
    assert!(blocks.len() >= 6);
    for block in blocks {
        assert!(sources.iter().any(|source| source.contains(block)), "no example has this code:\n{block}");
    }
}

#[test]
fn the_guides_limits_are_the_defaults() {
    let limits = Limits::default();
    let mib = |bytes: usize| format!("{} MiB", bytes >> 20);
    for (flag, default) in [
        ("max-plugin-bytes", mib(limits.file_bytes)),
        ("plugin-memory", mib(limits.memory_bytes)),
        ("plugin-fuel", format!("{} million", limits.fuel / 1_000_000)),
        ("plugin-deadline", format!("{} s", limits.deadline.as_secs())),
        ("max-plugin-result-bytes", mib(limits.result_bytes)),
        ("max-plugin-log-lines", limits.log_lines.to_string()),
        ("plugin-compile-time", format!("{} s", limits.compile_time.as_secs())),
        ("plugin-compile-memory", mib(limits.compile_memory_bytes)),
    ] {
        crate::assert_says(LIMITS, &format!("| {default} | `--{flag}` |"));
    }
}
