//! Which plugins load, which are refused and why, and how they are cached.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pilotage_engine::wasm::{LoadError, Loader};
use pilotage_planner::evaluator::Hook;
use pilotage_tests::guests::{self, assemble, built, gzip, loader, placement, placement_text};
use serde_json::json;

use crate::{assert_says, load, loader_with, place, refusal, view};

/// A component with one part of its text changed.
fn edited(from: &str, to: &str) -> Vec<u8> {
    let text = placement_text("");
    assert!(text.contains(from), "{from}");
    assemble(&text.replace(from, to))
}

/// A core module with the WIT that the SDK embeds in a placement plugin.
fn with_wit(module: &str) -> Vec<u8> {
    let (donor, mut module) = (built("filter-json"), assemble(module));
    let mut rest = &donor[8..];
    while !rest.is_empty() {
        let digits = 1 + rest[1..].iter().take_while(|byte| **byte >= 0x80).count();
        let size = rest[1..=digits].iter().rev().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        let (section, next) = rest.split_at(1 + digits + size);
        if section[0] == 0 {
            module.extend(section);
        }
        rest = next;
    }
    module
}

#[test]
fn the_digest_is_that_of_the_wasm_gzipped_or_not() {
    // This is the output of `printf '\0asm\1\0\0\0' | sha256sum`.
    let empty = "sha256:93a44bbb96c751218e4c00d479e4c14358122a389acca16205b1e4d0dc5f9476";
    let error = loader().load(&gzip(b"\0asm\x01\0\0\0"), Some("sha256:00")).err().unwrap();
    assert_eq!(error, LoadError::WrongDigest { expected: "sha256:00".into(), actual: empty.into() });

    let file = placement("");
    let plugin = load(&file);
    assert!(Arc::ptr_eq(&plugin, &loader().load(&gzip(&file), Some(plugin.digest())).unwrap()));
    assert!(matches!(loader().load(&file, Some(empty)), Err(LoadError::WrongDigest { .. })));
}

#[test]
fn what_is_not_whole_webassembly_is_refused() {
    for file in [&b""[..], b"(component)", b"AGFzbQEAAAA=", &gzip(b"hello"), &gzip(&gzip(&placement("")))] {
        assert_eq!(refusal(loader(), file), LoadError::NotWasm);
    }
    let zipped = gzip(&placement(""));
    assert!(matches!(refusal(loader(), &zipped[..zipped.len() - 1]), LoadError::Gzip(_)));
    for file in [placement(""), built("filter")] {
        for length in [4, file.len() / 2, file.len() - 1] {
            assert!(matches!(refusal(loader(), &file[..length]), LoadError::Invalid(_)), "{length}");
        }
    }
}

#[test]
fn damaged_files_load_or_are_refused_as_the_plugins_fault() {
    let (sound, mut random) = (placement(""), fastrand::Rng::with_seed(1));
    for _ in 0..40 {
        let mut file = sound.clone();
        file[random.usize(8..sound.len())] = random.u8(..);
        match loader().load(&file, None) {
            Ok(plugin) => {
                place(&*plugin, &view([], &[]), json!({}));
            }
            Err(error) => assert!(!error.is_transient() && !error.to_string().contains(char::is_control), "{error}"),
        }
    }
}

#[test]
fn size_is_bounded_before_and_after_inflation() {
    let file = placement("");
    assert!(loader_with(|limits| limits.file_bytes = file.len()).load(&gzip(&file), None).is_ok());
    let strict = loader_with(|limits| limits.file_bytes = 1024);
    for file in [file, gzip(&[0; 500_000])] {
        assert_says(refusal(&strict, &file), "limit of 1 KiB (--max-plugin-bytes)");
    }
}

#[test]
fn a_plugin_needs_its_wit_and_a_hook() {
    assert_eq!(refusal(loader(), &assemble("(module)")), LoadError::NoWit);
    assert_eq!(refusal(loader(), &assemble("(component)")), LoadError::NoHook);
    assert_eq!(refusal(loader(), &edited("pilotage:policy/placement", "other:policy/placement")), LoadError::NoHook);
}

#[test]
fn an_unknown_import_is_named() {
    let component = edited("pilotage:policy/host@0.1.0", "pilotage:policy/secrets@0.1.0");
    assert_eq!(refusal(loader(), &component), LoadError::UnknownImport("pilotage:policy/secrets@0.1.0".into()));
    let module = with_wit(r#"(module (import "env" "base" (global i32)))"#);
    assert_says(refusal(loader(), &module), "only allowed to import functions");
}

#[test]
fn a_newer_contract_is_refused_unless_it_uses_nothing_new() {
    assert_eq!(refusal(loader(), &edited("@0.1.0", "@0.2.0")), LoadError::NewerContract("0.2.0".into()));
    assert_eq!(
        refusal(loader(), &edited("placement@0.1.0", "placement@1.0.0")),
        LoadError::NewerContract("1.0.0".into())
    );

    let later = placement_text("").replace("@0.1.0", "@0.1.7");
    assert!(load(&assemble(&later)).exports(Hook::Placement));
    let grown = later.replace(r#"(instance $host "#, r#"(instance $host (export "now" (func (result u64)))"#);
    assert_eq!(refusal(loader(), &assemble(&grown)), LoadError::NewerContract("0.1.7".into()));
}

#[test]
fn a_wrong_signature_is_named() {
    let cases = [
        (edited("(field \"score\" f64)", "(field \"score\" f32)"), "placement.place"),
        (edited("(export \"place\" (func $place))", "(export \"choose\" (func $place))"), "no function place"),
        (edited("(param \"message\" string)", "(param \"message\" (list u8))"), "log"),
        (with_wit(r#"(module (func (export "pilotage:policy/placement@0.1.0#place")))"#), "place"),
        (with_wit("(module)"), "place"),
    ];
    for (file, part) in cases {
        let error = refusal(loader(), &file);
        assert!(matches!(error, LoadError::WrongSignature(_)), "{error}");
        assert_says(error, part);
    }
}

#[test]
fn a_plugin_that_could_never_be_instantiated_is_refused() {
    let error = refusal(loader(), &edited("(memory (export \"memory\") 4)", "(memory (export \"memory\") 2048)"));
    assert_says(error, "starts with 128 MiB of memory, over the limit of 64 MiB (--plugin-memory)");
    for parts in ["(memory 1) (memory 1)", "(table 300000 funcref)", &"(table 1 funcref)".repeat(8)] {
        let error = refusal(loader(), &edited("(table $table", &format!("{parts} (table $table")));
        assert!(matches!(error, LoadError::TooManyParts(_)), "{error}");
    }
}

#[test]
fn callers_share_one_plugin_and_the_last_frees_it() {
    let (loader, file) = (loader_with(|_| {}), placement(""));
    let plugins = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| loader.load(&file, None).unwrap())).map(|thread| thread.join().unwrap())
    });
    assert!(plugins.iter().all(|plugin| Arc::ptr_eq(plugin, &plugins[0])));
    let weak = Arc::downgrade(&plugins[0]);
    drop(plugins);
    assert!(weak.upgrade().is_none());

    let again = loader.load(&file, None).unwrap();
    drop(loader);
    place(&*again, &view([], &[]), json!({})).result.unwrap();
}

fn only_entry(cache: &Path) -> PathBuf {
    let entries = fs::read_dir(cache.join("compiled-plugins")).expect("the cache has its folder");
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("the folder can be read").path()).collect();
    assert_eq!(paths.len(), 1, "{paths:?}");
    paths.remove(0)
}

#[test]
fn the_disk_cache_spares_a_compilation_and_repairs_itself() {
    let (cache, file) = (tempfile::tempdir().unwrap(), built("filter"));
    let load = |compile_memory_bytes| {
        let mut limits = guests::limits();
        limits.compile_memory_bytes = compile_memory_bytes;
        let plugin = Loader::new(limits, Some(cache.path().into())).unwrap().load(&file, None);
        plugin.map(|plugin| place(&*plugin, &view([], &[]), json!({})).result.is_ok())
    };
    let (ample, none) = (1 << 30, 1 << 20);
    assert_eq!(load(ample), Ok(true));
    assert_eq!(load(none), Ok(true));

    let entry = only_entry(cache.path());
    assert_eq!(fs::metadata(&entry).unwrap().mode() & 0o777, 0o600);
    let mut code = fs::read(&entry).unwrap();
    code[10_000] ^= 1;
    fs::write(&entry, code).unwrap();
    assert_eq!(load(none), Err(LoadError::CompileMemory { limit: none }));
    assert_eq!(load(ample), Ok(true));
    assert_eq!(load(none), Ok(true));
}

#[test]
fn an_unusable_folder_costs_only_the_cache() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let loader = Loader::new(guests::limits(), Some(not_a_folder.path().into())).unwrap();
    assert!(loader.load(&placement(""), None).is_ok());
}
