//! Caches compiled and downloaded plugins on disk, between runs.
//!
//! An entry may be native code, so the folder and its files are trusted only if no other user can write to them. Each
//! file has the content, followed by a checksum of the file's name and the content. Any error counts as a cache miss.

use std::collections::HashSet;
use std::fs::{self, DirBuilder, File, Metadata};
use std::hash::{Hash, Hasher};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustix::process::{getegid, geteuid, getgroups};
use sha2::{Digest, Sha256};

/// The least space that a file takes on disk.
const BLOCK_BYTES: u64 = 4096;
const CHECKSUM_BYTES: usize = 32;
const SET_GROUP_ID: u32 = 0o2000;

/// The kinds of entry that are cached for a plugin.
#[derive(Clone, Copy)]
pub(super) enum EntryKind<'a> {
    Code,
    File,
    /// An empty entry, which records that the file was downloaded under this cache key.
    DownloadKey(&'a str),
}

pub(super) struct DiskCache {
    /// A subfolder that only this cache uses, so that we may set its mode and delete its files.
    folder: PathBuf,
    engine: String,
    capacity: u64,
}

impl DiskCache {
    /// Opens a cache below `parent`. `engine` must cover everything that compiled code depends on, apart from the
    /// plugin.
    pub(super) fn new(parent: &Path, engine: impl Hash, capacity: u64) -> Self {
        let mut hasher = std::hash::DefaultHasher::new();
        (engine, env!("CARGO_PKG_VERSION")).hash(&mut hasher);
        let engine = format!("{:016x}", hasher.finish());
        Self { folder: parent.join("compiled-plugins"), engine, capacity }
    }

    pub(super) fn get(&self, digest: &str, kind: EntryKind<'_>) -> Option<Vec<u8>> {
        self.read(&self.name(digest, kind))
            .inspect_err(|error| tracing::debug!(digest, %error, "the plugin is not in the cache"))
            .ok()
    }

    /// Stores an entry. If the cache is full, the entries of the digests in `in_use` are evicted last.
    pub(super) fn put(&self, digest: &str, kind: EntryKind<'_>, content: &[u8], in_use: &HashSet<String>) {
        if let Err(error) = self.write(&self.name(digest, kind), content).and_then(|()| self.evict(in_use)) {
            tracing::warn!(folder = ?self.folder, %error, "cannot cache a plugin, so a restart will load it anew");
        }
    }

    /// The file name of an entry. A digest may come from an object's status, so any character that could form a path is
    /// removed.
    fn name(&self, digest: &str, kind: EntryKind<'_>) -> String {
        let stem = digest.trim_start_matches("sha256:").replace(|c: char| !c.is_ascii_alphanumeric(), "");
        match kind {
            EntryKind::Code => format!("{stem}-{}", self.engine),
            EntryKind::File => format!("{stem}-file"),
            EntryKind::DownloadKey(text) => format!("{stem}-for-{}", hex::encode(Sha256::digest(text))),
        }
    }

    /// Checks that the folder is private, and returns the group that may write to it all the same, if there is one.
    ///
    /// For a Pod's `fsGroup`, the kubelet gives a whole volume to that group, lets it write, and marks the folders as
    /// set-group-ID. It does so at every mount, and the group has no members but the Pod's own containers.
    fn check_folder(&self) -> io::Result<Option<u32>> {
        let folder = fs::symlink_metadata(&self.folder)?;
        let mut own_groups = getgroups()?.into_iter().chain([getegid()]);
        let is_volume = folder.mode() & SET_GROUP_ID != 0 && own_groups.any(|group| group.as_raw() == folder.gid());
        let pod_group = is_volume.then_some(folder.gid());
        ensure_private(&folder, pod_group)?;
        Ok(pod_group)
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let pod_group = self.check_folder()?;
        let file = File::open(self.folder.join(name))?;
        // Check the open file too, in case the folder was replaced after the check above.
        let metadata = file.metadata()?;
        ensure_private(&metadata, pod_group)?;
        let mut content = Vec::with_capacity(metadata.len().min(self.capacity) as usize);
        (&file).take(self.capacity).read_to_end(&mut content)?;
        let stored = content.split_off(content.len().saturating_sub(CHECKSUM_BYTES));
        if stored != checksum(name, &content) {
            return Err(io::Error::other("its checksum does not match"));
        }
        // Mark the entry as recently used. A failure is ignored, so that a read-only cache still works.
        let _ = file.set_modified(SystemTime::now());
        Ok(content)
    }

    fn write(&self, name: &str, content: &[u8]) -> io::Result<()> {
        if (content.len() + CHECKSUM_BYTES) as u64 > self.capacity {
            return Err(io::Error::other("it is larger than the whole cache"));
        }
        DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
        self.check_folder()?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(content)?;
        file.write_all(&checksum(name, content))?;
        file.as_file().set_modified(SystemTime::now())?;
        file.persist(self.folder.join(name))?;
        Ok(())
    }

    /// Deletes the least recently used files until the rest fit. That includes temporary files that a crash left
    /// behind.
    fn evict(&self, in_use: &HashSet<String>) -> io::Result<()> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let entry = entry.ok()?;
            let metadata = entry.metadata().ok()?;
            let digest = format!("sha256:{}", entry.file_name().to_string_lossy().split('-').next()?);
            Some((in_use.contains(&digest), metadata.modified().ok()?, metadata.len().max(BLOCK_BYTES), entry.path()))
        };
        let mut files: Vec<_> = fs::read_dir(&self.folder)?.filter_map(describe).collect();
        files.sort_unstable();
        let mut kept = 0;
        for (_, _, bytes, path) in files.into_iter().rev() {
            kept += bytes;
            if kept > self.capacity {
                // Another process may have deleted the file already.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

fn checksum(name: &str, content: &[u8]) -> [u8; CHECKSUM_BYTES] {
    Sha256::new().chain_update(name).chain_update(content).finalize().into()
}

fn ensure_private(metadata: &Metadata, pod_group: Option<u32>) -> io::Result<()> {
    let others_write = if pod_group == Some(metadata.gid()) { 0o002 } else { 0o022 };
    if metadata.is_symlink() || metadata.uid() != geteuid().as_raw() || metadata.mode() & others_write != 0 {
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
        let cache = DiskCache::new(parent.path(), 1, 1 << 20);
        cache.put("sha256:a", EntryKind::Code, b"code", &HashSet::new());
        assert_eq!(cache.get("sha256:a", EntryKind::Code).unwrap(), b"code");
        assert_eq!(DiskCache::new(parent.path(), 2, 1 << 20).get("sha256:a", EntryKind::Code), None);

        fs::rename(
            cache.folder.join(cache.name("a", EntryKind::Code)),
            cache.folder.join(cache.name("b", EntryKind::Code)),
        )
        .unwrap();
        assert_eq!(cache.get("sha256:b", EntryKind::Code), None);
    }

    #[test]
    fn any_damage_is_a_miss() {
        let parent = tempfile::tempdir().unwrap();
        let cache = DiskCache::new(parent.path(), 1, 1 << 20);
        cache.put("a", EntryKind::Code, b"code", &HashSet::new());
        let path = cache.folder.join(cache.name("a", EntryKind::Code));
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 1;
            for damaged in [&flipped[..], &whole[..at]] {
                fs::write(&path, damaged).unwrap();
                assert_eq!(cache.get("a", EntryKind::Code), None);
            }
        }
    }

    #[test]
    fn what_others_could_write_is_not_trusted() {
        let parent = tempfile::tempdir().unwrap();
        let cache = DiskCache::new(parent.path(), 1, 1 << 20);
        cache.put("a", EntryKind::Code, b"code", &HashSet::new());
        for path in [cache.folder.clone(), cache.folder.join(cache.name("a", EntryKind::Code))] {
            let private = fs::metadata(&path).unwrap().permissions();
            assert_eq!(private.mode() & 0o077, 0);
            fs::set_permissions(&path, fs::Permissions::from_mode(private.mode() | 0o020)).unwrap();
            assert_eq!(cache.get("a", EntryKind::Code), None);
            fs::set_permissions(&path, private).unwrap();
            assert!(cache.get("a", EntryKind::Code).is_some());
        }
    }

    #[test]
    fn a_volume_that_the_kubelet_gave_to_the_pods_group_is_trusted() {
        let parent = tempfile::tempdir().unwrap();
        let cache = DiskCache::new(parent.path(), 1, 1 << 20);
        cache.put("a", EntryKind::Code, b"code", &HashSet::new());
        let file = cache.folder.join(cache.name("a", EntryKind::Code));
        fs::set_permissions(&file, fs::Permissions::from_mode(0o660)).unwrap();
        for (mode, is_trusted) in [(0o2770, true), (0o770, false), (0o2777, false)] {
            fs::set_permissions(&cache.folder, fs::Permissions::from_mode(mode)).unwrap();
            assert_eq!(cache.get("a", EntryKind::Code).is_some(), is_trusted, "{mode:o}");
        }
    }

    #[test]
    fn a_full_cache_drops_what_was_used_longest_ago_unless_it_is_loaded() {
        let parent = tempfile::tempdir().unwrap();
        let cache = DiskCache::new(parent.path(), 1, 16_000);
        let put = |name, bytes| cache.put(name, EntryKind::File, &vec![0; bytes], &["sha256:loaded".to_owned()].into());
        for name in ["loaded", "a", "b"] {
            put(name, 5_000);
        }
        cache.get("a", EntryKind::File).unwrap();
        put("c", 5_000);
        put("huge", 16_000);
        let kept = ["loaded", "a", "b", "c", "huge"].map(|name| cache.get(name, EntryKind::File).is_some());
        assert_eq!(kept, [true, true, false, true, false]);
    }
}
