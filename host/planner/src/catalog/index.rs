//! A one-to-many index.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use pilotage_crds::Key;

/// Maps each key to a sorted set of values. A key is dropped with its last value.
pub(super) struct Index<T, V = Key>(HashMap<T, Values<V>>);

/// Most keys have one value, for which a set would allocate the room for eleven.
enum Values<V> {
    One(V),
    Many(BTreeSet<V>),
}

impl<T, V> Default for Index<T, V> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Hash + Eq, V: Clone + Ord> Index<T, V> {
    pub(super) fn insert(&mut self, key: T, value: &V) {
        let values = self.0.entry(key).or_insert_with(|| Values::One(value.clone()));
        match values {
            Values::One(only) if only == value => {}
            Values::One(only) => *values = Values::Many([only.clone(), value.clone()].into()),
            Values::Many(many) => {
                many.insert(value.clone());
            }
        }
    }

    pub(super) fn remove(&mut self, key: &T, value: &V) {
        let was_last = match self.0.get_mut(key) {
            Some(Values::One(only)) => only == value,
            Some(Values::Many(many)) => many.remove(value) && many.is_empty(),
            None => false,
        };
        if was_last {
            self.0.remove(key);
        }
    }

    pub(super) fn get(&self, key: &T) -> impl Iterator<Item = &V> + use<'_, T, V> {
        let (one, many) = match self.0.get(key) {
            Some(Values::One(only)) => (Some(only), None),
            Some(Values::Many(many)) => (None, Some(many)),
            None => (None, None),
        };
        one.into_iter().chain(many.into_iter().flatten())
    }

    /// The keys, in no particular order.
    pub(super) fn keys(&self) -> impl Iterator<Item = &T> {
        self.0.keys()
    }
}
