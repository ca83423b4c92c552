//! A one-to-many index.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use pilotage_crds::Key;

/// Maps each key to a sorted set of values. A key is dropped with its last value.
pub(super) struct Index<T, V = Key>(HashMap<T, BTreeSet<V>>);

impl<T, V> Default for Index<T, V> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Hash + Eq, V: Clone + Ord> Index<T, V> {
    pub(super) fn insert(&mut self, key: T, value: &V) {
        self.0.entry(key).or_default().insert(value.clone());
    }

    pub(super) fn remove(&mut self, key: &T, value: &V) {
        if self.0.get_mut(key).is_some_and(|values| values.remove(value) && values.is_empty()) {
            self.0.remove(key);
        }
    }

    pub(super) fn get(&self, key: &T) -> impl Iterator<Item = &V> + use<'_, T, V> {
        self.0.get(key).into_iter().flatten()
    }

    /// The keys, in no particular order.
    pub(super) fn keys(&self) -> impl Iterator<Item = &T> {
        self.0.keys()
    }
}
