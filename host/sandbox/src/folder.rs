//! The sandbox's folder, which may also contain the user's own files.
//!
//! Internal files are under `.sandbox/state`. Any file that the sandbox creates elsewhere is first added to a list
//! there, so that a fresh start deletes exactly those files.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Component, Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::error::StepContext;
use crate::{Error, Result};

const TAIL_BYTES: u64 = 8 * 1024;
const TAIL_LINES: usize = 15;

#[derive(Clone, Debug)]
pub(crate) struct Folder {
    root: PathBuf,
}

/// An exclusive lock on a file, which the system releases if the holder dies.
pub(crate) struct Lock(File);

impl Lock {
    pub(crate) fn try_take(path: &Path) -> Result<Option<Self>> {
        let file = open_to_append(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error).on("lock", path),
        }
    }

    /// Returns a handle for a child process, which keeps the lock even if this process is killed.
    pub(crate) fn share(&self) -> Result<File> {
        self.0.try_clone().during("share a lock")
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing the file would not release the lock while another thread's child, between fork and exec, has a copy.
        let _ = self.0.unlock();
    }
}

impl Folder {
    pub(crate) fn at(dir: &Path) -> Result<Self> {
        let root = dir.canonicalize().or_else(|_| std::path::absolute(dir)).on("find the folder", dir)?;
        utf8(root.as_os_str())?;
        Ok(Self { root })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn state(&self) -> PathBuf {
        self.root.join(".sandbox/state")
    }

    pub(crate) fn kubeconfig(&self, name: &str) -> PathBuf {
        self.root.join(format!("{name}.kubeconfig"))
    }

    pub(crate) fn log(&self, process: &str) -> PathBuf {
        self.root.join(format!("logs/{process}.log"))
    }

    pub(crate) fn audit_log(&self) -> PathBuf {
        self.state().join("audit.log")
    }

    /// Locks the folder against a second `up`.
    pub(crate) fn lock(&self) -> Result<Lock> {
        fs::create_dir_all(&self.root).on("create", &self.root)?;
        create_private_dir(&self.root.join(".sandbox"))?;
        Lock::try_take(&self.root.join(".sandbox/lock"))?.ok_or_else(|| Error::AlreadyRunning(self.root.clone()))
    }

    /// Deletes the files that an earlier sandbox created.
    pub(crate) fn reset(&self) -> Result<()> {
        for file in self.created_files()? {
            let path = self.root.join(file);
            if_present(fs::remove_file(&path)).on("delete", &path)?;
        }
        if_present(fs::remove_dir_all(self.state())).on("delete", &self.state())?;
        create_private_dir(&self.state())?;
        let logs = self.root.join("logs");
        fs::create_dir_all(&logs).on("create", &logs)
    }

    /// Records that the sandbox owns a path in the folder. This fails if someone else's file is already there.
    pub(crate) fn claim(&self, path: &Path) -> Result<()> {
        let relative = path.strip_prefix(&self.root).expect("only paths in the folder are claimed");
        if self.created_files()?.iter().any(|created_files| created_files == relative) {
            return Ok(());
        }
        if path.symlink_metadata().is_ok() {
            return Err(Error::ForeignFile(path.into()));
        }
        append_line(&self.state().join("made"), &relative.to_string_lossy())
    }

    fn created_files(&self) -> Result<Vec<PathBuf>> {
        let inside = |path: &PathBuf| path.components().all(|part| matches!(part, Component::Normal(_)));
        Ok(read_lines(&self.state().join("made"))?.into_iter().map(PathBuf::from).filter(inside).collect())
    }

    /// The last lines of a process's log, for an error message.
    pub(crate) fn log_tail(&self, process: &str) -> String {
        let mut bytes = Vec::new();
        let read = File::open(self.log(process)).and_then(|mut file| {
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
            file.take(TAIL_BYTES).read_to_end(&mut bytes)
        });
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<_> = text.lines().map(|line| format!("  {line}")).collect();
        match read {
            Err(error) => format!("  (cannot be read: {error})"),
            Ok(0) => "  (empty)".into(),
            Ok(_) => lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n"),
        }
    }
}

pub(crate) fn utf8(text: &std::ffi::OsStr) -> Result<&str> {
    text.to_str().ok_or_else(|| Error::Invalid(format!("{text:?} is not valid UTF-8; choose another name")))
}

/// Turns "not found" into `None`.
pub(crate) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

pub(crate) fn create_private_dir(path: &Path) -> Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path).on("create", path)
}

/// Replaces a file atomically, so that no reader sees half of it. Only the user can read the file.
pub(crate) fn write_private(path: &Path, text: &str) -> Result<()> {
    let draft = path.with_added_extension(format!("{}.draft", std::process::id()));
    let file = OpenOptions::new().write(true).create(true).truncate(true).mode(0o600).open(&draft);
    file.and_then(|mut file| file.write_all(text.as_bytes())).and_then(|()| fs::rename(&draft, path)).on("write", path)
}

pub(crate) fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    write_private(path, &(serde_json::to_string_pretty(value).on("write", path)? + "\n"))
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let bytes = if_present(fs::read(path)).on("read", path)?;
    bytes.map(|bytes| serde_json::from_slice(&bytes).on("read", path)).transpose()
}

pub(crate) fn open_to_append(path: &Path) -> Result<File> {
    OpenOptions::new().create(true).append(true).mode(0o600).open(path).on("open", path)
}

/// Appends in one write, so that the lines of several writers do not mix.
pub(crate) fn append_line(path: &Path, line: &str) -> Result<()> {
    open_to_append(path)?.write_all(format!("{line}\n").as_bytes()).on("write", path)
}

pub(crate) fn read_lines(path: &Path) -> Result<Vec<String>> {
    let text = if_present(fs::read_to_string(path)).on("read", path)?.unwrap_or_default();
    Ok(text.lines().map(String::from).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starting_afresh_deletes_only_claimed_files() {
        let dir = tempfile::tempdir().unwrap();
        let folder = Folder::at(dir.path()).unwrap();
        folder.reset().unwrap();
        let (ours, theirs) = (folder.log("etcd"), folder.log("mine"));
        folder.claim(&ours).unwrap();
        fs::write(&ours, "").unwrap();
        fs::write(&theirs, "").unwrap();
        folder.claim(&ours).unwrap();
        assert!(matches!(folder.claim(&theirs), Err(Error::ForeignFile(path)) if path == theirs));

        folder.reset().unwrap();
        assert!(!ours.exists());
        assert!(theirs.exists());
    }

    #[test]
    fn one_up_at_a_time_holds_the_folder() {
        let dir = tempfile::tempdir().unwrap();
        let folder = Folder::at(dir.path()).unwrap();
        let lock = folder.lock().unwrap();
        assert!(matches!(folder.lock(), Err(Error::AlreadyRunning(_))));
        drop(lock);
        folder.lock().unwrap();
    }
}
