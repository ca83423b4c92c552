//! Where the tests find the binary and the outside test data, and how they write an object.

use std::io::Write;
use std::path::{Path, PathBuf};

use pilotage_crds::{Key, Kind, ObjectId};
use serde_json::Value;

/// The `pilotage` binary of the profile that this test was built in.
pub fn pilotage() -> PathBuf {
    let test = std::env::current_exe().expect("a test knows its own path");
    let binary = test.ancestors().nth(2).expect("a test is in PROFILE/deps").join("pilotage");
    assert!(binary.is_file(), "{} is missing; run `./dev test`, which builds it", binary.display());
    binary
}

/// A file or folder of the outside test data; or nothing, with a message that the harness does not capture.
pub fn test_data(name: &str) -> Option<PathBuf> {
    let beside_repository = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    let path = std::env::var_os("PILOTAGE_TEST_DATA").map_or_else(beside_repository, PathBuf::from).join(name);
    if !path.exists() {
        writeln!(std::io::stderr(), "SKIPPED: {name} is absent; set PILOTAGE_TEST_DATA to its folder")
            .expect("stderr is open");
        return None;
    }
    Some(path)
}

/// A manifest with these further fields, which may have more metadata.
pub fn object(kind: Kind, namespace: &str, name: &str, fields: Value) -> Value {
    let id = ObjectId::new(kind, Key::new(namespace, name));
    let mut manifest = id.manifest_with(fields);
    for (field, value) in id.manifest()["metadata"].as_object().into_iter().flatten() {
        manifest["metadata"][field] = value.clone();
    }
    manifest
}
