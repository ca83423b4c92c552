//! Keeps compiled plugins between runs.
//!
//! An entry is native code, so only a folder and files that nobody else can write are trusted.
//! Each file is the code and then a checksum of its name and the code. Any fault is a miss.

use std::fs::{self, DirBuilder, File, Metadata};
use std::hash::{Hash, Hasher};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

const CAPACITY_BYTES: u64 = 512 << 20;
const CHECKSUM_BYTES: usize = 32;

pub(super) struct DiskCache {
    /// A folder of our own, so that its mode is ours to set and its files ours to remove.
    folder: PathBuf,
    engine: String,
    capacity: u64,
}

impl DiskCache {
    /// `engine` stands for all that compiled code depends on besides the plugin.
    pub(super) fn new(parent: &Path, engine: impl Hash) -> Self {
        let mut hasher = std::hash::DefaultHasher::new();
        (engine, env!("CARGO_PKG_VERSION")).hash(&mut hasher);
        let engine = format!("{:016x}", hasher.finish());
        Self { folder: parent.join("compiled-plugins"), engine, capacity: CAPACITY_BYTES }
    }

    pub(super) fn get(&self, digest: &str) -> Option<Vec<u8>> {
        self.read(&self.name(digest))
            .inspect_err(|error| tracing::debug!(digest, %error, "the plugin is not in the cache"))
            .ok()
    }

    pub(super) fn put(&self, digest: &str, code: &[u8]) {
        if let Err(error) = self.write(&self.name(digest), code) {
            tracing::warn!(folder = ?self.folder, %error, "cannot cache a plugin, so it will be compiled again");
        }
    }

    fn name(&self, digest: &str) -> String {
        format!("{}-{}", digest.trim_start_matches("sha256:"), self.engine)
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        ensure_private(&fs::symlink_metadata(&self.folder)?)?;
        let file = File::open(self.folder.join(name))?;
        // Of the open file, in case the folder was swapped meanwhile.
        let metadata = file.metadata()?;
        ensure_private(&metadata)?;
        let mut code = Vec::with_capacity(metadata.len().min(self.capacity) as usize);
        (&file).take(self.capacity).read_to_end(&mut code)?;
        let stored = code.split_off(code.len().saturating_sub(CHECKSUM_BYTES));
        if stored != checksum(name, &code) {
            return Err(io::Error::other("its checksum does not match"));
        }
        // Marks it as used. A read-only cache still serves.
        let _ = file.set_modified(SystemTime::now());
        Ok(code)
    }

    fn write(&self, name: &str, code: &[u8]) -> io::Result<()> {
        if (code.len() + CHECKSUM_BYTES) as u64 > self.capacity {
            return Err(io::Error::other("it is larger than the whole cache"));
        }
        DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
        ensure_private(&fs::symlink_metadata(&self.folder)?)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(code)?;
        file.write_all(&checksum(name, code))?;
        file.as_file().set_modified(SystemTime::now())?;
        file.persist(self.folder.join(name))?;
        self.evict()
    }

    /// Removes the files used longest ago, a crash's leftovers among them, until the rest fit.
    fn evict(&self) -> io::Result<()> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let entry = entry.ok()?;
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len(), entry.path()))
        };
        let mut files: Vec<_> = fs::read_dir(&self.folder)?.filter_map(describe).collect();
        files.sort_unstable();
        let mut kept = 0;
        for (_, bytes, path) in files.into_iter().rev() {
            kept += bytes;
            if kept > self.capacity {
                // Another process may have got there first.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

fn checksum(name: &str, code: &[u8]) -> [u8; CHECKSUM_BYTES] {
    Sha256::new().chain_update(name).chain_update(code).finalize().into()
}

fn ensure_private(metadata: &Metadata) -> io::Result<()> {
    if metadata.is_symlink() || metadata.uid() != rustix::process::geteuid().as_raw() || metadata.mode() & 0o022 != 0 {
        return Err(io::Error::other("it is a link, or another user could write to it"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn an_entry_serves_only_its_own_digest_and_engine() {
        let parent = tempfile::tempdir().unwrap();
        let cache = DiskCache::new(parent.path(), 1);
        cache.put("sha256:a", b"code");
        assert_eq!(cache.get("sha256:a").unwrap(), b"code");
        assert_eq!(DiskCache::new(parent.path(), 2).get("sha256:a"), None);

        fs::rename(cache.folder.join(cache.name("a")), cache.folder.join(cache.name("b"))).unwrap();
        assert_eq!(cache.get("sha256:b"), None);
    }

    #[test]
    fn any_damage_is_a_miss() {
        let parent = tempfile::tempdir().unwrap();
        let cache = DiskCache::new(parent.path(), 1);
        cache.put("a", b"code");
        let path = cache.folder.join(cache.name("a"));
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 1;
            for damaged in [&flipped[..], &whole[..at]] {
                fs::write(&path, damaged).unwrap();
                assert_eq!(cache.get("a"), None);
            }
        }
    }

    #[test]
    fn what_others_could_write_is_not_trusted() {
        let parent = tempfile::tempdir().unwrap();
        let cache = DiskCache::new(parent.path(), 1);
        cache.put("a", b"code");
        for path in [cache.folder.clone(), cache.folder.join(cache.name("a"))] {
            let private = fs::metadata(&path).unwrap().permissions();
            assert_eq!(private.mode() & 0o077, 0);
            fs::set_permissions(&path, fs::Permissions::from_mode(private.mode() | 0o020)).unwrap();
            assert_eq!(cache.get("a"), None);
            fs::set_permissions(&path, private).unwrap();
            assert!(cache.get("a").is_some());
        }
    }

    #[test]
    fn a_full_cache_drops_what_was_used_longest_ago() {
        let parent = tempfile::tempdir().unwrap();
        let cache = DiskCache { capacity: 300, ..DiskCache::new(parent.path(), 1) };
        cache.put("a", &[0; 100]);
        cache.put("b", &[0; 100]);
        cache.get("a").unwrap();
        cache.put("c", &[0; 100]);
        cache.put("huge", &[0; 300]);
        assert_eq!(["a", "b", "c", "huge"].map(|name| cache.get(name).is_some()), [true, false, true, false]);
    }
}
