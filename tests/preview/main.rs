//! Previews and policy tests, through the real binary.

mod diff;
mod live;
mod replay;
#[path = "../authoring/test_dir.rs"]
mod test_dir;
mod test_files;

use std::path::{Path, PathBuf};

use pilotage_tests::world::{CommandOutput, run};

use crate::test_dir::TestDir;

impl TestDir {
    /// Creates a folder that has the files of `pilotage init` in both `old` and `new`.
    fn new() -> Self {
        let dir = Self::empty();
        for folder in ["old", "new"] {
            dir.run(&format!("init {folder}")).ok();
        }
        dir
    }

    fn run(&self, arguments: &str) -> CommandOutput {
        run(&mut self.pilotage_command(arguments), "")
    }
}

fn library() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../policies")
}

/// A YAML document of one of Pilotage's kinds. `spec` has the fields of its spec, as YAML without the braces.
fn ours(kind: &str, name: &str, spec: &str) -> String {
    format!("---\n{{apiVersion: pilotage.dev/v1alpha1, kind: {kind}, metadata: {{name: {name}}}, spec: {{{spec}}}}}\n")
}

trait Ended {
    /// Asserts the exit code, and that these words are in the output or the errors.
    fn ends(self, code: i32, words: &str) -> Self;
}

impl Ended for CommandOutput {
    #[track_caller]
    fn ends(self, code: i32, words: &str) -> Self {
        let all = format!("{}{}", self.out, self.err);
        assert!(self.code == Some(code) && all.contains(words), "not {code} with {words:?}: {:?}\n{all}", self.code);
        self
    }
}
