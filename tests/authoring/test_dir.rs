//! A temporary working folder with its own plugin cache. The `preview` suite uses this file too.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use pilotage_tests::fixtures;
use pilotage_tests::world::command;
use tempfile::TempDir;

pub(crate) struct TestDir(TempDir);

impl TestDir {
    pub(crate) fn empty() -> Self {
        Self(tempfile::Builder::new().prefix("pilotage-test-").tempdir().expect("a folder can be made"))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, content));
        written.unwrap_or_else(|error| panic!("{name}: {error}"));
        self
    }

    /// Replaces a text that the file must have.
    #[track_caller]
    pub(crate) fn edit(&self, name: &str, from: &str, to: &str) -> &Self {
        let text = self.read(name);
        assert!(text.contains(from), "{name} has no {from:?}:\n{text}");
        self.write(name, text.replace(from, to))
    }

    /// A `pilotage` command that runs in this folder. The arguments are split at spaces.
    pub(crate) fn pilotage_command(&self, args: &str) -> Command {
        let mut pilotage = command(fixtures::pilotage());
        pilotage.args(args.split(' ')).current_dir(self.0.path()).env("XDG_CACHE_HOME", self.path(".cache"));
        pilotage
    }
}
