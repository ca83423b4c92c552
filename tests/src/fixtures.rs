//! Finds the `pilotage` binary and the outside test data, and builds manifests.

use std::path::{Path, PathBuf};

use pilotage_crds::{Key, Kind, ObjectId};
use serde_json::Value;

/// The `pilotage` binary. The first call builds it, if its sources have changed.
pub fn pilotage() -> PathBuf {
    crate::artifacts::pilotage()
}

/// A file or folder of the test data that is kept outside the repository, if this machine has it.
pub fn test_data(name: &str) -> Option<PathBuf> {
    let beside_repository = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    let path = std::env::var_os("PILOTAGE_TEST_DATA").map_or_else(beside_repository, PathBuf::from).join(name);
    path.exists().then_some(path)
}

/// Like [`test_data`], for a test that cannot do without it. Mark that test `#[ignore = "needs test data NAME"]`, and
/// `./dev test` runs it wherever the data is present.
#[track_caller]
pub fn required_test_data(name: &str) -> PathBuf {
    test_data(name).unwrap_or_else(|| panic!("the test data has no {name}; set PILOTAGE_TEST_DATA to its folder"))
}

/// A manifest with these top-level fields. `fields` may have further metadata, such as labels.
pub fn object(kind: Kind, namespace: &str, name: &str, fields: Value) -> Value {
    let id = ObjectId::new(kind, Key::new(namespace, name));
    let mut manifest = id.manifest_with(fields);
    for (field, value) in id.manifest()["metadata"].as_object().into_iter().flatten() {
        manifest["metadata"][field] = value.clone();
    }
    manifest
}
