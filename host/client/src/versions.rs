//! Keeps a cache from going back to an older version of an object.
//!
//! A cache is fed by a watch and by the responses to our own writes, and the two race. A response can arrive before the
//! watch has delivered earlier versions, or after it has delivered the object's deletion.

use std::collections::HashMap;

use pilotage_crds::Key;
use serde_json::Value;

use crate::Update;

/// The resource version of each object of one kind in a cache.
#[derive(Default)]
pub struct Versions {
    known: HashMap<Key, Option<u64>>,
    /// The resource version of the latest deletion since the last list. The watch has delivered every earlier change,
    /// so an unknown object with an older version must have been deleted.
    last_deletion: Option<u64>,
    listed: bool,
    lost: bool,
    /// Whether the list that is in progress, and the last complete one, found the kind to have no CRD.
    finds_no_crd: bool,
    found_no_crd: bool,
}

impl Versions {
    /// Records an update, and returns the changes to make in the cache: an object to store, or `None` to remove the
    /// key. A stale update gives no changes.
    pub fn admit(&mut self, update: Update) -> Vec<(Key, Option<Value>)> {
        let version_of = |object: &Value| object["metadata"]["resourceVersion"].as_str()?.parse::<u64>().ok();
        let (object, is_authoritative, exists) = match update {
            Update::Written(object) => (object, false, true),
            Update::Found(object) => (object, true, true),
            Update::Deleted(object) => (object, false, false),
            Update::Listed(keys) => {
                (self.listed, self.lost, self.last_deletion) = (true, false, None);
                self.found_no_crd = std::mem::take(&mut self.finds_no_crd);
                return self.known.extract_if(|key, _| !keys.contains(key)).map(|(key, _)| (key, None)).collect();
            }
            Update::NoCrd => {
                self.finds_no_crd = true;
                return Vec::new();
            }
            Update::Lost => {
                self.lost = true;
                return Vec::new();
            }
        };
        let (key, version) = (Key::of(&object), version_of(&object));
        if !exists {
            self.last_deletion = self.last_deletion.max(version);
        } else if !is_authoritative
            && !self.known.contains_key(&key)
            && version.is_some()
            && version <= self.last_deletion
        {
            return Vec::new();
        }
        // Skip a version that the cache has already, and an older one unless it comes from a list.
        if let (Some(Some(known)), Some(version)) = (self.known.get(&key), version)
            && ((version == *known && exists) || (version < *known && !is_authoritative))
        {
            return Vec::new();
        }
        if exists {
            self.known.insert(key.clone(), version);
        } else {
            self.known.remove(&key);
        }
        vec![(key, exists.then_some(object))]
    }

    /// Notes that an object was removed from the cache ahead of the watch.
    pub fn forget(&mut self, key: &Key) {
        self.known.remove(key);
    }

    /// Forgets every known version, so that the next list yields every object, changed or not.
    pub fn invalidate(&mut self) {
        for version in self.known.values_mut() {
            *version = None;
        }
    }

    /// Whether a list has ever been completed. Until then, an object that is missing from the cache may still exist.
    pub fn is_listed(&self) -> bool {
        self.listed
    }

    /// Whether the last list has found the kind's CRD.
    pub fn is_installed(&self) -> bool {
        self.listed && !self.found_no_crd
    }

    /// Whether the cache has been listed and its watch is connected.
    pub fn is_live(&self) -> bool {
        self.listed && !self.lost
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn object(name: &str, version: u64) -> Value {
        json!({"metadata": {"name": name, "resourceVersion": version.to_string()}})
    }

    #[test]
    fn a_late_event_does_not_undo_our_own_write() {
        let mut versions = Versions::default();
        assert_eq!(versions.admit(Update::Written(object("a", 9))).len(), 1);
        assert_eq!(versions.admit(Update::Written(object("a", 8))), []);
        assert_eq!(versions.admit(Update::Deleted(object("a", 8))), []);
        assert_eq!(versions.admit(Update::Deleted(object("a", 10))), [(Key::global("a"), None)]);
    }

    #[test]
    fn a_late_answer_does_not_bring_a_deleted_object_back() {
        let mut versions = Versions::default();
        versions.admit(Update::Written(object("a", 9)));
        versions.admit(Update::Deleted(object("a", 10)));
        assert_eq!(versions.admit(Update::Written(object("a", 9))), []);
        assert_eq!(versions.admit(Update::Written(object("a", 11))).len(), 1);
        // After etcd is restored from a backup, versions start lower.
        versions.admit(Update::Listed([].into()));
        assert_eq!(versions.admit(Update::Written(object("b", 3))).len(), 1);
    }

    #[test]
    fn a_list_after_a_restore_takes_the_cache_back() {
        let mut versions = Versions::default();
        versions.admit(Update::Written(object("a", 9)));
        assert_eq!(versions.admit(Update::Found(object("a", 3))), [(Key::global("a"), Some(object("a", 3)))]);
    }

    #[test]
    fn only_a_complete_list_removes_anything() {
        let mut versions = Versions::default();
        versions.admit(Update::Found(object("a", 1)));
        versions.admit(Update::Found(object("b", 2)));
        assert_eq!(versions.admit(Update::Lost), []);
        assert_eq!(versions.admit(Update::Found(object("b", 2))), []);
        assert!(!versions.is_listed());
        assert_eq!(versions.admit(Update::Listed([Key::global("b")].into())), [(Key::global("a"), None)]);
        assert!(versions.is_live());
    }
}
