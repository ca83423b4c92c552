//! Expands the paths of a command line into the list of files to read.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::ReadError;

const STDIN: &str = "-";

/// A file to read, or standard input.
pub(super) struct Source(pub(super) PathBuf);

impl Source {
    pub(super) fn name(&self) -> String {
        if self.0 == Path::new(STDIN) { "<stdin>".into() } else { self.0.display().to_string() }
    }

    /// Reads the file, or returns `None` if it has more than `max_bytes`.
    pub(super) fn read(&self, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        let stream: Box<dyn Read> = if self.0 == Path::new(STDIN) {
            Box::new(io::stdin())
        } else if fs::metadata(&self.0)?.len() > max_bytes {
            return Ok(None);
        } else {
            Box::new(File::open(&self.0)?)
        };
        let mut bytes = Vec::new();
        let length = stream.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
        Ok((length as u64 <= max_bytes).then_some(bytes))
    }
}

pub(super) fn unreadable(file: String, error: &io::Error) -> ReadError {
    let message = format!("cannot read it: {error}; check the path and its permissions");
    ReadError { file, line: None, column: None, message }
}

/// Lists each file once, in the order of `paths`. The files within a folder are sorted by name.
pub(super) fn list(paths: &[PathBuf], errors: &mut Vec<ReadError>) -> Vec<Source> {
    let mut pending: Vec<_> = paths.iter().rev().cloned().collect();
    let (mut seen, mut sources) = (HashSet::new(), Vec::new());
    while let Some(path) = pending.pop() {
        let is_stdin = path == Path::new(STDIN);
        // A pipe, such as `<(helm template)`, has no canonical path.
        let canonical = if is_stdin { None } else { path.canonicalize().ok() };
        if !seen.insert(canonical.unwrap_or_else(|| path.clone())) {
            continue;
        }
        if is_stdin || !path.is_dir() {
            sources.push(Source(path));
            continue;
        }
        match entries(&path) {
            Ok(entries) => pending.extend(entries.into_iter().rev()),
            Err(error) => {
                errors.push(unreadable(path.display().to_string(), &error));
            }
        }
    }
    sources
}

fn entries(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(dir)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| is_wanted(path));
    paths.sort();
    Ok(paths)
}

fn is_wanted(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name.starts_with('.') || name == "target" || name == "node_modules" {
        return false;
    }
    let extension = path.extension().unwrap_or_default();
    let is_manifest = ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    // A broken link is kept so that it is reported. A pipe is skipped, because reading it might never end.
    path.is_dir() || (is_manifest && (path.is_file() || !path.exists()))
}
